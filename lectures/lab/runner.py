"""Try every step of one file. check.py runs this in a process of its own.

    runner.py FILE REPORT

A line of JSON is added to REPORT after each step, so one that hangs loses none
of those before it.
"""

from __future__ import annotations

import contextlib
import io
import json
import runpy
import sys
from collections.abc import Iterator
from typing import Any

from judge import crash_text
from steps import STEPS

MOST_PRINTED = 500  # characters
MEMORY_BYTES = 2 * 2**30


class Listener(io.StringIO):
    """Keeps the start of what a student's code prints."""

    def write(self, text: str) -> int:
        return super().write(text) if self.tell() < MOST_PRINTED else len(text)


def limit_memory() -> None:
    """So that a runaway list stops this process, and not the machine."""
    with contextlib.suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))


def verdicts(path: str) -> Iterator[dict[str, Any]]:
    try:
        names = runpy.run_path(path, run_name="student")
    except BaseException as error:
        yield {"crash": crash_text(error, path)}
        return
    yield {"student": str(names.get("STUDENT_ID", ""))}
    for name, step in STEPS.items():
        try:
            if name not in names:
                raise NotImplementedError
            failure = step.failure(names[name], path)
        except NotImplementedError:
            yield {"step": name, "state": "to do"}
        else:
            state = "fails" if failure else "passes"
            yield {"step": name, "state": state, "failure": failure}


if __name__ == "__main__":
    limit_memory()
    with open(sys.argv[2], "w", encoding="utf-8") as report:
        sys.stdout = heard = Listener()
        for verdict in verdicts(sys.argv[1]):
            verdict["printed"] = heard.getvalue()[:MOST_PRINTED]
            print(json.dumps(verdict), file=report, flush=True)
