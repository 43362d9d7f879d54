"""Share a large job among the processor's cores."""

from __future__ import annotations

import multiprocessing
import os
import signal
from collections.abc import Callable, Sequence
from multiprocessing.connection import Connection
from typing import Any, TypeVar

MOST_WORKERS = 8

Job = TypeVar("Job")
Result = TypeVar("Result")


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return min(len(os.sched_getaffinity(0)), MOST_WORKERS)
    return min(os.cpu_count() or 1, MOST_WORKERS)


def serve(work: Callable[[Any], Any], jobs: Sequence[Any], pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # and shows progress and errors
    pipe.send(work(jobs))


def share_out(
    work: Callable[[Sequence[Job]], list[Result]], jobs: Sequence[Job], workers: int
) -> list[Result]:
    """work(jobs), where each job's result does not depend on the other jobs.

    This process does the first share, and any share whose worker fails.
    """
    size = -(-len(jobs) // workers)
    shares = [jobs[start : start + size] for start in range(0, len(jobs), size)]
    pipes = []
    for share in shares[1:]:
        ours, theirs = multiprocessing.Pipe(duplex=False)
        worker = multiprocessing.Process(
            target=serve, args=(work, share, theirs), daemon=True
        )
        try:
            worker.start()
        except OSError:
            pass  # its pipe closes empty
        theirs.close()
        pipes.append(ours)
    results = work(shares[0])
    for share, pipe in zip(shares[1:], pipes):
        with pipe:
            try:
                results += pipe.recv()
            except EOFError:
                results += work(share)
    return results
