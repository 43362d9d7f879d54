"""Run a script, or a lesson part by part."""

from __future__ import annotations

import argparse
import errno
import io
import os
import shutil
import stat
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NoReturn

from helpers import edits, manual
from helpers.checks import InputError, require
from helpers.formats import printable
from helpers.language import Chinese, asked_for, english
from helpers.pager import Pager
from helpers.screen import (
    COLUMNS,
    FEWEST_COLUMNS,
    SavedPart,
    Screen,
    Size,
    Words,
    is_terminal,
    show,
)

Part = Callable[[], None]  # the first line of its docstring is its question

# The same bytes on every system, even in the refusal of a constant.
for output in (sys.stdout, sys.stderr):
    if isinstance(output, io.TextIOWrapper):
        output.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if "ipykernel" in Path(sys.argv[0]).name:  # those are the notebook's arguments
            raise InputError(
                "In a notebook, use %run, as in %run demos/01_time_horizon.py"
            )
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
        self.add_language_option()

    def add_language_option(self) -> None:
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
    script = Path(sys.argv[0])
    notices = edits.since_built(script)
    before = edits.saved_parts(script) if notices else {}
    present(parts, args.part or numbers, args, notices=notices, before=before)


def present(
    parts: Sequence[Part],
    chosen: Sequence[int],
    options: argparse.Namespace,
    above: str = "",
    notices: Sequence[str] = (),
    before: Mapping[str, SavedPart] = {},
) -> None:
    """Show the chosen parts. `above` is what is already on the screen, unread.

    An edited demo has `notices` of its edits, and each part as it was `before`.
    """
    waits = is_terminal(sys.stdin) and is_terminal(sys.stdout) and not options.all
    pager = Pager(above)
    Screen.wording = Chinese() if options.zh else english
    Screen.pager = pager.write if waits else None
    if is_terminal(sys.stdout):
        Screen.room = shutil.get_terminal_size().columns
        columns = min(max(Screen.room, FEWEST_COLUMNS), COLUMNS)
        Screen.size = Size(columns, waits and pager.is_short())
    for notice in notices:
        show("notice", Words(notice))
    for place, number in enumerate(chosen):
        if waits and place:
            pager.before_part(number)
        title = heading(parts, number)
        Screen.started = time.monotonic()
        Screen.before = before.get(title.text)
        show("heading", title)
        parts[number - 1]()
