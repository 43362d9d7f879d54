"""Run the demos and the exercises, each in a process of its own."""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from helpers.checks import InputError
from helpers.formats import as_typed
from helpers.language import asked_for
from tools import LECTURES, ROOT

POLL_SECONDS = 0.02
REFUSED = 97  # an exit status

# The child sees demos/ as its script's folder, and our tools only until it runs.
CHILD = f"""
import pickle, sys
sys.path[0] = sys.argv[1]
import tools
with open(sys.argv[2], "rb") as file:
    function, argument = pickle.load(file)
sys.path.remove(sys.argv[1])
try:
    result = function(argument)
except SystemExit as stop:  # a refusal, which the build words in its own language
    if hasattr(stop, "unworded"):
        print(stop.unworded, file=sys.stderr)
        sys.exit({REFUSED})
    raise
with open(sys.argv[2], "wb") as file:
    pickle.dump(result, file)
"""


class Job(NamedTuple):
    label: str
    function: Callable[[Any], Any]
    argument: object


class Child:
    """A job that has been started."""

    def __init__(self, job: Job, exchange: Path) -> None:
        self.job, self.exchange = job, exchange
        self.errors = exchange.with_suffix(".errors")
        exchange.write_bytes(pickle.dumps((job.function, job.argument)))
        with self.errors.open("wb") as errors:
            self.process = subprocess.Popen(
                [sys.executable, "-X", "utf8", "-c", CHILD, LECTURES, exchange],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=errors,
                cwd=ROOT,
            )

    def is_running(self) -> bool:
        """If it has failed in any way, a one-line refusal."""
        status = self.process.poll()
        if status:
            said = self.errors.read_text("utf-8", "replace").strip().splitlines()
            last = said[-1] if said else f"status {status}"
            cause = as_typed(asked_for()(last) if status == REFUSED else last)
            raise InputError(
                f"{self.job.label} failed, so nothing was changed: {cause}"
            )
        return status is None


def run_all(jobs: Sequence[Job]) -> list[Any]:
    """Each job's result. A failure, or Ctrl-C, stops them all at once."""
    children: list[Child] = []

    def wait_for_fewer_than(limit: int) -> None:
        while sum(child.is_running() for child in children) >= limit:
            time.sleep(POLL_SECONDS)

    with tempfile.TemporaryDirectory() as folder:
        try:
            for number, job in enumerate(jobs):
                wait_for_fewer_than(os.cpu_count() or 1)
                children.append(Child(job, Path(folder, str(number))))
            wait_for_fewer_than(1)
        finally:
            for child in children:
                child.process.kill()
                child.process.wait()
        return [pickle.loads(child.exchange.read_bytes()) for child in children]
