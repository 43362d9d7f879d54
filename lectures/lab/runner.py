"""Mark a file in a process of its own, and start another if that one is ended."""

from __future__ import annotations

import search_path  # noqa: F401

# isort: split
import contextlib
import io
import os
import pickle
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from loading import written_id
from marks import Marks
from trying import Submission
from watch import Watch

from helpers.formats import as_typed

MOST_PRINTED = 500  # bytes
MEMORY_BYTES = 2 * 2**30
WHOLE_FILE = 40  # a file may take this many times as long as a call


class Listener(io.FileIO):
    """Keeps the start of what a student's code prints."""

    heard = b""

    def write(self, data: Any) -> int:
        self.heard += bytes(data)[: MOST_PRINTED - len(self.heard)]
        return len(data)


def limit_memory() -> None:
    """So that a runaway list stops this process. Only Linux enforces it."""
    with contextlib.suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))


def work(folder: str) -> None:
    """What the process does: read its orders, mark the file, and write the marks."""
    limit_memory()
    path, watch, with_numbers = pickle.loads(Path(folder, "orders").read_bytes())
    sys.path.append(os.path.dirname(path))  # a script can import from beside it
    listener = Listener(os.devnull, "w")
    screen = io.TextIOWrapper(listener, "utf-8", "replace", write_through=True)
    sys.stdout = screen
    marks = Submission(path, watch).mark(with_numbers)
    marks.printed = listener.heard.decode("utf-8", "replace")
    Path(folder, "marks").write_bytes(pickle.dumps(marks))
    os._exit(0)  # without waiting for anything that the file left running


@contextlib.contextmanager
def scratch_folder() -> Iterator[Path]:
    folder = tempfile.mkdtemp()
    try:
        yield Path(folder)
    finally:  # Windows cannot remove it if a file left a program running there
        shutil.rmtree(folder, ignore_errors=True)


def mark(path: str, seconds: float, with_numbers: bool) -> Marks:
    """Mark a file. `with_numbers` also does the student's analysis with it."""
    try:
        unmarked = Marks(path, written_id(path))
    except OSError as error:
        return Marks(path, trouble=f"it cannot be read: {as_typed(error.strerror)}")
    with scratch_folder() as folder:
        watch = Watch(folder, seconds, stopped={})
        orders = (os.path.abspath(path), watch, with_numbers)
        result, scratch = Path(folder, "marks"), Path(folder, "scratch")
        scratch.mkdir()  # for any files that the student's code writes
        deadline = time.monotonic() + WHOLE_FILE * seconds
        while not result.exists():
            Path(folder, "orders").write_bytes(pickle.dumps(orders))
            try:
                status = subprocess.call(
                    [sys.executable, os.path.abspath(__file__), folder],
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    cwd=scratch,
                    timeout=deadline - time.monotonic(),
                )
            except subprocess.TimeoutExpired:
                unmarked.trouble = f"it took over {WHOLE_FILE * seconds:g} seconds"
                return unmarked
            if not result.exists() and not watch.learn(status):
                unmarked.trouble = "it made Python stop"
                return unmarked
        marks: Marks = pickle.loads(result.read_bytes())
    marks.path = path
    return marks


if __name__ == "__main__":
    work(sys.argv[1])
