"""End the process in which a student's code runs too long, and remember why.

A line or a call that never ends takes its process with it. So the process
notes each job before it starts. In the next process that job fails at once,
and everything after it is still checked.
"""

from __future__ import annotations

import contextlib
import faulthandler
import os
from collections.abc import Iterator
from pathlib import Path

from judge import Crash

OUT_OF_MEMORY = 99  # an exit status
ENDLESS = (
    "Look for a loop whose condition can never become false: one that does not "
    "update what it tests, or that has <= where it needs <."
)


class Stopped(Crash):
    """This job took an earlier process with it."""


class Watch:
    """Ends this process if a job takes too long or too much memory."""

    def __init__(self, folder: Path, seconds: float, stopped: dict[str, str]) -> None:
        self.folder = folder
        self.seconds = seconds
        self.stopped = stopped  # the jobs that ended earlier processes, and how

    @contextlib.contextmanager
    def job(self, name: str, times: int = 1) -> Iterator[None]:
        if name in self.stopped:
            raise Stopped(self.stopped[name], ENDLESS)
        seconds = self.seconds * times
        with open(self.folder / "job", "w", encoding="utf-8") as note:
            print(name, f"{seconds:g}", sep="\n", file=note, flush=True)
            faulthandler.dump_traceback_later(seconds, file=note, exit=True)
            try:
                yield
            except MemoryError:
                os._exit(OUT_OF_MEMORY)
            finally:
                faulthandler.cancel_dump_traceback_later()

    def learn(self, status: int) -> bool:
        """Note which job ended the last process. Is that news?"""
        note = self.folder / "job"
        if not note.exists():
            return False
        name, seconds, *timeout = note.read_text("utf-8").splitlines()
        if name in self.stopped:
            return False
        if timeout:
            self.stopped[name] = f"it never ended (in {seconds} seconds)"
        elif status == OUT_OF_MEMORY:
            self.stopped[name] = "it ran out of memory"
        else:
            self.stopped[name] = "it made Python stop"
        return True
