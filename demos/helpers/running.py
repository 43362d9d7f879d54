"""Run a script, or a lesson part by part."""

from __future__ import annotations

import argparse
import contextlib
import errno
import io
import os
import shutil
import sys
import time
from collections.abc import Callable, Sequence
from typing import NoReturn

from helpers.checks import InputError, require
from helpers.formats import printable
from helpers.screen import Clock, show

Part = Callable[[], None]  # the first line of its docstring is its question

PROMPT_LINES = 1


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{printable(message)} (see --help).")


def run_script(main: Callable[[], None]) -> None:
    """The same bytes on every system, and a quiet end on Ctrl-C or a closed pipe."""
    for output in (sys.stdout, sys.stderr):
        if isinstance(output, io.TextIOWrapper):
            output.reconfigure(
                encoding="utf-8", errors="backslashreplace", newline="\n"
            )
    try:
        main()
        sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows says EINVAL
            raise InputError(str(error)) from None
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)


def run(*parts: Part) -> None:
    """Run the parts that the command line asks for, or all of them."""
    run_script(lambda: run_parts(parts))


def heading(parts: Sequence[Part], number: int) -> str:
    part = parts[number - 1]
    question = (part.__doc__ or part.__name__).strip().splitlines()[0]
    return f"[{number}/{len(parts)}] {question}"


def run_part(parts: Sequence[Part], number: int) -> None:
    Clock.started = time.monotonic()
    show("heading", heading(parts, number), number, end="\n")
    parts[number - 1]()


def run_parts(parts: Sequence[Part]) -> None:
    numbers = range(1, len(parts) + 1)
    parser = Parser(
        description="\n".join(heading(parts, number) for number in numbers),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("part", nargs="*", type=int, help="run only these parts")
    parser.add_argument("--all", action="store_true", help="never wait for Enter")
    args = parser.parse_args()
    for number in args.part:
        require(number in numbers, "part", number, f"from 1 to {len(parts)}")
    chosen = args.part or numbers
    if args.all or len(chosen) == 1 or not at_a_terminal():
        for number in chosen:
            run_part(parts, number)
    else:
        page_through(parts, chosen)


def at_a_terminal() -> bool:
    """Ask the system, since some editors' consoles claim to be terminals."""
    try:
        return os.isatty(sys.stdin.fileno()) and os.isatty(sys.stdout.fileno())
    except (AttributeError, OSError, ValueError):
        return False


def page_through(parts: Sequence[Part], chosen: Sequence[int]) -> None:
    """Wait for Enter before a part that would scroll an unread one away."""
    unread = 0  # lines since the last wait
    for number in chosen:
        with contextlib.redirect_stdout(io.StringIO()) as output:
            run_part(parts, number)
        lines = output.getvalue().count("\n")
        room = shutil.get_terminal_size().lines - PROMPT_LINES
        if unread and unread + lines > room:
            if not wants_more(number):
                return
            unread = 0
        print(output.getvalue(), end="", flush=True)
        unread += lines


def wants_more(number: int) -> bool:
    print(f"-- Enter for part {number}, or q to quit -- ", end="", flush=True)
    answer = sys.stdin.readline()
    return bool(answer) and not answer.strip().lower().startswith("q")
