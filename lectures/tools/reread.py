"""What an edit leaves untrue: the build mends the boxes, but no prose.

accepted.json has each demo's constants, and each part's checksum and result, as they
were when the prose was last read against them. Whatever differs is listed until it
is undone or accepted.
"""

from __future__ import annotations

import ast
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from hashlib import sha256
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from helpers import edits
from helpers.checks import InputError
from helpers.formats import as_typed
from helpers.language import Wording, asked_for, wants_chinese
from tools import DEMOS, LAB, LECTURES, ROOT, name_of, named, outline, pages
from tools.capture import Recording, scripts

FILE = LECTURES / "outputs" / "accepted.json"
ADVICE = (
    "Mend that prose in each language, and then say so with: python "
    "lectures/build.py --accept (or make accept). Or undo the edit, and build again."
)
MENTION = re.compile(
    r"(?i:sections?|demos?|演示) ((?:\d|, | and | to | or |、| 和 )+)"
    r"|(?i:parts?|exercises?|习题) (\d+)\.\d"
    r"|第 ([\d、 和至]+)节|\b(0\d(?=\.\d)|\d\d(?=_[a-z]))"
)

GUIDE = "<!-- list sections -->"  # marks the section on how to read the lecture


class Snapshot(NamedTuple):
    """Of one demo. Its parts go by their addresses, such as 02.3."""

    constants: dict[str, str]
    parts: dict[str, str]  # the checksum of each
    results: dict[str, str] = {}  # a file need not have these


Snapshots = dict[str, Snapshot]  # by the demo's number


class Review(NamedTuple):
    unread: list[str]  # what to reread, in the language that was asked for
    kept: Snapshots  # what stays accepted until that is done
    now: Snapshots

    def with_advice(self) -> list[str]:
        return [*self.unread, asked_for()(ADVICE)] if self.unread else []


def snapshot(recording: Recording, output: str) -> Snapshot:
    def address(part: object) -> str:
        return recording.script.name[:2] + (f".{part}" if part else "")

    checksums = {}
    for text in edits.parts_of(output):
        heading = re.match(r"\[(\d+)/", text)
        checksum = sha256(text.encode()).hexdigest()[:12]
        checksums[address(heading and heading[1])] = checksum
    results = {address(part.number): part.result() for part in recording.parts}
    return Snapshot(edits.typed_in(recording.script), checksums, results)


def accepted() -> Snapshots:
    if not FILE.exists():
        return {}
    try:
        saved = json.loads(pages.read(FILE))
        found = {
            f"{int(number):02}": Snapshot(**saved[number]) for number in saved.keys()
        }
        for one in found.values():
            texts = [text for field in one for text in field.values()]
            if not all(isinstance(text, str) for text in texts):
                raise ValueError
            for code in one.constants.values():
                ast.parse(code, mode="eval")
    except (ValueError, TypeError, AttributeError, SyntaxError, RecursionError):
        cause = "is damaged; restore it, or reread everything and delete it"
        raise InputError(f"{named(FILE)} {cause}.") from None
    return found


def mentions(words: str, number: int) -> bool:
    """As in "section 9", "exercise 9.2", "demos 08 and 09" or "see 09.2"."""
    listed = " ".join(map("".join, MENTION.findall(" ".join(words.split()))))
    return number in map(int, re.findall(r"\d+", listed))


def other_files_on(number: int) -> Iterator[str]:
    manuals = [folder / "README.md" for folder in (ROOT, DEMOS, LECTURES, LAB)]
    for path in [*manuals, *scripts().values()]:
        if mentions(pages.BLOCK.sub("", pages.read(path)), number):
            yield name_of(path)


def headings_on(twins: list[Path], number: int) -> Iterator[str]:
    """The sections or answers that are this demo's, or that refer to it."""
    is_gone = number not in scripts()
    for page in twins:
        is_hers = page == twins[-1 if wants_chinese() else 0]
        text = pages.BLOCK.sub(r"<!-- \1 \2 -->", pages.read(page))
        for piece in re.split(r"(?m)^##? ", text)[1:]:
            if GUIDE in piece and not is_gone:
                continue  # it takes demos as examples, and repeats no result
            heading, words = piece.partition("\n")[0], re.sub("<!--.*?-->", "", piece)
            if heading.startswith(f"{number}.") or mentions(words, number):
                if numbered := re.match(r"\d+(\.\d+)?", heading):
                    yield numbered[0]
                elif is_hers:
                    yield f'"{heading}"'


def slides_on(number: int, parts: list[str]) -> Iterator[str]:
    """Those that quote a changed part, and those that speak of the demo in words."""
    demos = set(scripts())
    for slide in chain(*map(outline.written, pages.languages())):
        words = " ".join(piece.text for piece in slide.pieces)
        is_prose = number in slide.demos() and not slide.of_kind("output")
        is_about = number not in slide.demos() and mentions(words, number)
        if is_prose or is_about or set(re.findall(outline.PART, words)) & set(parts):
            if demos.issuperset(slide.demos()):  # or it has left the deck
                yield slide.address


def old_and_new(
    part: str, now: Snapshot, before: Snapshot, worded: Wording
) -> Iterator[str]:
    """What to look for in the prose."""
    old, new = before.results.get(part), now.results.get(part)
    if new and new == old:
        yield worded(f"  {part} has the same result, but something else in it changed.")
        return
    for label, result in ((f"  {part} was:", old), (f"  {part} is now:", new)):
        if result:
            yield f"{worded(label)} {worded(result)}"


def to_reread(
    number: int, now: Snapshot | None, before: Snapshot, worded: Wording
) -> list[str]:
    """The lines about one demo, which may have been dropped."""
    old, new = before.parts, now.parts if now else {}
    parts = sorted(key for key in {*old, *new} if old.get(key) != new.get(key))
    if not parts:
        return []
    places: dict[str, Iterable[str]] = {
        "sections": headings_on(pages.notes(), number),
        "answers": headings_on(pages.answers(), number),
        "slides": slides_on(number, parts),
        "files": [] if now else other_files_on(number),
    }
    found = {what: ", ".join(dict.fromkeys(places[what])) for what in places}
    where = "; ".join(
        f"{what} {as_typed(found[what])}" for what in found if found[what]
    )
    if not where:
        return []
    if not now:
        return [worded(f"Demo {number:02} is gone, so reread: {where}.")]
    lines = [f"{as_typed(', '.join(parts))} changed, so reread: {where}."]
    lines += [f"  {edit}" for edit in edits.notices(now.constants, before.constants)]
    lines = list(map(worded, lines))
    for part in parts:
        lines += old_and_new(part, now, before, worded)
    return lines


def review(
    recordings: Mapping[int, Recording], files: Mapping[Path, str], before: Snapshots
) -> Review:
    now = {
        f"{number:02}": snapshot(recording, files[recording.output_file()])
        for number, recording in recordings.items()
    }
    lines, kept, worded = [], dict(now), asked_for()
    for number in before:
        if its_lines := to_reread(int(number), now.get(number), before[number], worded):
            lines += its_lines
            kept[number] = before[number]
    return Review(lines, kept, now)


def as_text(kept: Snapshots) -> str:
    saved = {number: kept[number]._asdict() for number in sorted(kept)}
    return json.dumps(saved, indent=1) + "\n"
