"""Run a script, or a lesson part by part."""

from __future__ import annotations

import argparse
import contextlib
import errno
import io
import os
import re
import shutil
import stat
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from math import ceil
from pathlib import Path
from typing import NoReturn

from helpers import manual
from helpers.checks import InputError, require
from helpers.formats import printable
from helpers.language import Chinese, asked_for, english
from helpers.screen import Screen, Words, is_terminal, show, width

Part = Callable[[], None]  # the first line of its docstring is its question

PROMPT_LINES = 1

# The same bytes on every system, even in the refusal of a constant.
for output in (sys.stdout, sys.stderr):
    if isinstance(output, io.TextIOWrapper):
        output.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{printable(message)} (see --help).")

    def format_help(self) -> str:
        wording = asked_for()
        self.description = wording(self.description or "")
        self._positionals.title = wording("arguments")
        self._optionals.title = wording("options")
        for action in self._actions:
            action.help = wording(action.help or "")
        return super().format_help()

    def add_display_options(self) -> None:
        self.add_argument("--all", action="store_true", help="never wait for Enter")
        self.add_argument("--zh", action="store_true", help="print in Chinese")


def run_script(main: Callable[[], None]) -> None:
    """End quietly on Ctrl-C or a closed pipe, and in one line on other mishaps."""
    try:
        main()
        sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(130)
    except MemoryError:
        raise InputError(
            "Out of memory: close other programs, or ask for a smaller job."
        ) from None
    except OSError as error:
        if not is_closed_pipe(error):
            raise InputError(printable(str(error))) from None
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)


def is_closed_pipe(error: OSError) -> bool:
    """Windows says EINVAL for one, but also for a bad file name and much else."""
    if error.errno != errno.EINVAL or error.filename:
        return error.errno == errno.EPIPE
    try:
        return stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    except (AttributeError, OSError):  # an editor's console
        return False


def run(*parts: Part) -> None:
    """Run the parts that the command line asks for, or all of them."""
    run_script(lambda: run_parts(parts))


def heading(parts: Sequence[Part], number: int) -> Words:
    part = parts[number - 1]
    question = (part.__doc__ or part.__name__).strip().splitlines()[0]
    return Words(question, f"[{number}/{len(parts)}] {{}}")


def run_part(parts: Sequence[Part], number: int) -> None:
    Screen.started = time.monotonic()
    show("heading", heading(parts, number))
    parts[number - 1]()


class LessonParser(Parser):
    def __init__(self, parts: Sequence[Part]) -> None:
        question = (sys.modules["__main__"].__doc__ or "").strip().split("\n")[0]
        super().__init__(description=question)
        self.parts = parts
        self.add_argument("part", nargs="*", type=int, help="run only these parts")
        self.add_display_options()

    def format_help(self) -> str:
        wording, numbers = asked_for(), range(1, len(self.parts) + 1)
        headings = [heading(self.parts, number).worded(wording) for number in numbers]
        blocks = ["\n".join(words.as_text() for words in headings)]
        for table in manual.tables(Path(sys.argv[0]).read_text("utf-8-sig", "replace")):
            blocks.append(table.worded(wording).as_text())
        return "\n\n".join([super().format_help().rstrip(), *blocks]) + "\n"


def run_parts(parts: Sequence[Part]) -> None:
    numbers = range(1, len(parts) + 1)
    args = LessonParser(parts).parse_args()
    for number in args.part:
        require(number in numbers, "part", number, f"from 1 to {len(parts)}")
    present(parts, args.part or numbers, args)


def present(
    parts: Sequence[Part],
    chosen: Sequence[int],
    options: argparse.Namespace,
    above: str = "",
) -> None:
    """Show the chosen parts. `above` is what is already on the screen, unread."""
    Screen.wording = Chinese() if options.zh else english
    if options.all or not (is_terminal(sys.stdin) and is_terminal(sys.stdout)):
        for number in chosen:
            run_part(parts, number)
    else:
        page_through(parts, chosen, rows_taken(above))


def rows_taken(text: str) -> int:
    """On this terminal, where a long line wraps."""
    columns = shutil.get_terminal_size().columns
    return sum(max(ceil(width(line) / columns), 1) for line in text.splitlines())


def page_through(parts: Sequence[Part], chosen: Sequence[int], unread: int) -> None:
    """Wait for Enter before anything would scroll an unread row away."""
    for number in chosen:
        with contextlib.redirect_stdout(io.StringIO()) as output:
            run_part(parts, number)
        text = output.getvalue()
        room = shutil.get_terminal_size().lines - PROMPT_LINES
        if unread and unread + rows_taken(text) > room:
            if not wants(f"part {number}"):
                return
            unread = 0
        for piece in pieces(text, room):  # a part may not fit by itself
            if unread and unread + rows_taken(piece) > room:
                if not wants("more"):
                    return
                unread = 0
            print(piece, end="", flush=True)
            unread += rows_taken(piece)


def pieces(text: str, room: int) -> Iterator[str]:
    """Each paragraph, table and plot: whole if it fits the screen, or else by line."""
    for block in re.split(r"(?<=\n\n)", text):
        yield from [block] if rows_taken(block) <= room else block.splitlines(True)


def wants(what: str) -> bool:
    print(Screen.wording(f"-- Enter for {what}, or q to quit --"), end=" ", flush=True)
    answer = sys.stdin.readline()
    return bool(answer) and not answer.strip().lower().startswith("q")
