"""Rerun the demos, and rewrite the outputs, figures, slides and marked blocks.

python lectures/build.py           write them; if anything fails, write nothing
python lectures/build.py --check   show what is out of date or broken
python lectures/build.py --accept  say that you have reread the prose that it listed
"""

from __future__ import annotations

import difflib
import sys
from pathlib import Path

from tools import name_of, named, outline, pages, reread
from tools.faults import faults
from tools.survey import Survey, survey
from tools.untranslated import untranslated
from tools.writing import put_all

from helpers.formats import as_typed
from helpers.language import TABLE, asked_for
from helpers.running import Parser, run_script

worded = asked_for()


def check(found: Survey) -> None:
    for path, text in found.stale.items():
        if path.suffix in (".txt", ".md"):
            old, new = pages.read(path).splitlines(True), text.splitlines(True)
            sys.stdout.writelines(difflib.unified_diff(old, new, name_of(path), "new"))
    problems = [
        f"{named(path)}: out of date; run python lectures/build.py"
        for path in found.outdated()
    ]
    problems += faults(found.recordings, found.chinese)
    lines = [*map(worded, problems), *found.review.with_advice()]
    if lines:
        raise SystemExit("\n".join(lines))


def write(files: dict[Path, str], obsolete: list[Path]) -> None:
    contents = {path: text.encode() for path, text in files.items()}
    put_all({**contents, **dict.fromkeys(obsolete)})
    for path in files:
        print(worded(f"wrote {named(path)}"))
    for path in obsolete:
        print(worded(f"removed {named(path)}"))


def main() -> None:
    parser = Parser(description="Regenerate the outputs, figures, slides and pages.")
    either = parser.add_mutually_exclusive_group().add_argument
    either("--check", action="store_true", help="write nothing")
    either("--accept", action="store_true", help="you have reread what was listed")
    parser.add_language_option()
    args = parser.parse_args()
    found = survey()
    review = found.review
    if args.accept:
        found.refuse_if_unbuilt()  # or it would accept a list that nobody has seen
        if review.unread:
            write({reread.FILE: reread.as_text(review.now)}, [])
    elif not args.check:
        write(found.stale, found.obsolete)

    for language, by_number in found.recordings.items():
        for note in outline.dropped(language, by_number):
            print(worded(f"note: {note}"))
    missing = list(found.chinese.missing)
    if args.check and pages.CHINESE in found.recordings:
        missing += untranslated(found.chinese)
    for sentence in map(as_typed, missing):
        print(worded(f"note: stays English, as {named(TABLE)} lacks it: {sentence}"))
    if args.check:
        check(found)
    if review.unread and args.accept:
        print(*review.unread, worded("You have accepted that."), sep="\n")
    elif review.unread:
        print(*review.with_advice(), sep="\n")
    is_done = not missing and (args.accept or not review.unread)
    but = "" if is_done else ", but for what is listed above"
    print(worded(f"The outputs, figures, slides and pages are up to date{but}."))


if __name__ == "__main__":
    run_script(main)
