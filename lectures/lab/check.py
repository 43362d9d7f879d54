"""Check the lab. Checking a file runs it, with all your rights on this computer.

python lectures/lab/check.py FILE               which steps pass, and why not
python lectures/lab/check.py FOLDER             one row for each attempt in it
python lectures/lab/check.py FOLDER --csv OUT   the same, for a spreadsheet
python lectures/lab/check.py FILE --run         run it, from any folder
"""

from __future__ import annotations

import search_path  # noqa: F401

# isort: split
import argparse
import os
import runpy
import sys
from collections.abc import Sequence
from pathlib import Path

from display import named, remark
from gradebook import mark_class
from handed_in import Entry, files_under, handed_in
from loading import parse
from marker_view import summarise
from marks import Marks, NotMarked
from runner import mark, scratch_folder
from sheet import refuse_a_bad_target, write_sheet
from student_view import explain

from helpers.checks import InputError, check
from helpers.formats import as_typed, count
from helpers.language import asked_for
from helpers.running import Parser, run_script
from helpers.screen import Screen

SECONDS = 2  # for one call; a correct one needs a few thousandths


def run(file: Entry) -> None:
    """Run a file as a script, but with its classmates' files last on the path."""
    path = str(file.place)
    try:
        if file.trouble:
            raise NotMarked(file.trouble)
        parse(path)
    except NotMarked as cause:
        raise InputError(f"{as_typed(file.path)} cannot be run: {cause}") from None
    sys.path.append(os.path.dirname(os.path.abspath(path)))
    runpy.run_path(os.path.abspath(path), run_name="__main__")


def check_class(entries: Sequence[Entry], args: argparse.Namespace) -> list[Marks]:
    rows = mark_class(entries, args.seconds, with_numbers=bool(args.csv))
    if args.csv:
        write_sheet(args.csv, rows)
    summarise(rows)
    if hidden := [path for entry in entries for path in entry.passed_over]:
        remark(f"Passed over, as system files or the handout's: {named(hidden)}.")
    if args.csv:
        remark(f"Wrote {count(len(rows), 'row')} to {as_typed(args.csv)}")
    return [row.marks for row in rows]


def main() -> None:
    parser = Parser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+", metavar="FILE", help="or a folder of them")
    parser.add_argument(
        "--seconds",
        type=float,
        default=SECONDS,
        help=f"for each call of a function; default {SECONDS}",
    )
    either = parser.add_mutually_exclusive_group()
    either.add_argument(
        "--csv", type=Path, metavar="FILE", help="write the marks for a spreadsheet"
    )
    either.add_argument(
        "--run", action="store_true", help="run one file, wherever it is; no check"
    )
    parser.add_language_option()
    args = parser.parse_args()
    Screen.wording = asked_for()
    check("--seconds", args.seconds, 0.1, 3600)
    if args.csv:
        refuse_a_bad_target(args.csv)
    with scratch_folder() as scratch:
        entries = handed_in(args.files, scratch)
        first, *more = files_under(entries)
        if args.run:
            if more:
                parser.error("--run takes one file")
            return run(first)
        if entries == [first] and not args.csv and not first.trouble:
            everyone = [mark(str(first.path), args.seconds, with_numbers=False)]
            explain(everyone[0])
        else:
            everyone = check_class(entries, args)
    sys.stdout.flush()
    ids = [marks.known_student() for marks in everyone if marks.known_student()]
    sys.exit(len(set(ids)) < len(ids) or any(marks.unpassed() for marks in everyone))


if __name__ == "__main__":
    run_script(main)
