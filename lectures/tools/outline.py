"""Read a deck's source, slides.md or slides.zh.md, which the build never writes."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from html import escape
from pathlib import Path
from typing import NamedTuple

from helpers.checks import InputError
from helpers.formats import as_typed
from tools import LECTURES, markup, mathml, named, pages
from tools.capture import Part, Recording
from tools.mathml import Mistake

OPENING = re.compile(
    r"<!-- slide (?P<address>[A-Za-z0-9][A-Za-z0-9.-]*)"
    r"(?:, (?P<minutes>\d{1,3}) min)?(?:, objective (?P<objective>\d+))?"
    r"(?P<optional>, optional)? -->"
)
PART = r"\d\d(?:\.\d+)?"
QUOTING = ("output", "figure", "takeaway")  # the pieces that name a part
MORE_LINES = r"(?:\n(?! *<!--|#+ |```|\$\$|[>|]|!\[|Note[:：]{}) *\S.*)*"
PLAIN_LINES = MORE_LINES.format(r"|- |\d\d?[.)] ")
# In a block pasted from the lecture, the old output is passed over.
PASTED = r"(?:(?:\n(?!<!--).*)*\n<!-- end -->)?"
PATTERNS = {  # the first that matches decides what a piece is
    "blank": r"\s*\n|\s+\Z",
    "slide": r"(<!-- slide\b.*)",
    "output": rf"<!-- output ({PART}) -->{PASTED}",
    "figure": rf"<!-- figure ({PART}) -->{PASTED}",
    "takeaway": rf"<!-- takeaway ({PART}) -->",
    "pause": r"<!-- pause -->",
    "title": r"# (.+)",
    "heading": r"## (.+)",
    "code": r"```.*\n((?s:.*?))\n```",
    "formula": r"\$\$([^$]+)\$\$",
    "picture": r"!\[(.*)\]\((.+)\)",
    "table": r"(\|.*(?:\n\|.*)*)",
    "ask": r"(>.*(?:\n>.*)*)",
    "note": rf"Note[:：](.*{PLAIN_LINES})",
    "list": rf"((?:-|\d+[.)]) .*{MORE_LINES.format('')})",
    "unknown": r" *(<!--|#+ |```|\$\$|!\[).*",
    "paragraph": rf"(.+{PLAIN_LINES})",
}
UNKNOWN = {
    "<!--": "a slide's markers are slide, output, figure, takeaway and pause, each "
    "unindented and written as in <!-- output 03.4 -->",
    "```": "this ``` is not closed",
    "$$": "this $$ is not closed",
    "![": "write a picture as ![caption](file.png)",
}


class Piece(NamedTuple):
    kind: str  # a key of PATTERNS
    line: int
    text: str  # as written, without the marks around it
    html: str = ""


class Slide(NamedTuple):
    address: str
    line: int
    pieces: list[Piece]
    minutes: int | None = None
    objective: str = ""
    is_optional: bool = False  # a late teacher may skip it

    def of_kind(self, *kinds: str) -> list[Piece]:
        return [piece for piece in self.pieces if piece.kind in kinds]

    def demos(self) -> list[int]:
        """Those that it belongs to: by its address, or because it quotes them."""
        keys = [piece.text for piece in self.of_kind(*QUOTING)]
        found = [re.match(r"(\d\d)(\.|$)", key) for key in (self.address, *keys)]
        return sorted({int(match[1]) for match in found if match})


class Quoted(NamedTuple):
    recording: Recording
    part: Part


def source(language: str) -> Path:
    return LECTURES / f"slides{language}.md"


def refusal(path: Path, line: int, cause: object) -> InputError:
    return InputError(f"{named(path)}, line {line}: {cause}.")


def html_of(kind: str, found: re.Match[str]) -> str:
    if kind in ("blank", "slide", "output", "figure", "takeaway", "pause"):
        return ""
    text = found[1]
    if kind == "unknown":
        raise Mistake(UNKNOWN.get(text, "a heading begins with # or ##"))
    if kind == "code":
        return markup.tag("pre", escape(text))
    if kind == "formula":
        return mathml.displayed(text)
    if kind == "picture":
        return markup.picture(text, found[2])
    if kind == "table":
        return markup.table(text)
    if kind == "list":
        return markup.listing(text)
    if kind == "ask":
        return markup.tag("blockquote", markup.inline(re.sub(r"(?m)^>", "", text)))
    name = {"title": "h1", "heading": "h2", "note": "aside", "paragraph": "p"}[kind]
    return markup.tag(name, markup.inline(text))


def pieces(path: Path) -> Iterator[Piece]:
    page = re.sub(r"(?m)[ \t]+$", "", pages.read(path))
    patterns = {kind: re.compile(pattern) for kind, pattern in PATTERNS.items()}
    done, line = 0, 1
    while done < len(page):
        tries = ((kind, one.match(page, done)) for kind, one in patterns.items())
        kind, found = next((kind, found) for kind, found in tries if found)
        try:
            html = html_of(kind, found)
        except Mistake as mistake:
            before = found[0][: max(found[0].find(mistake.where), 0)]
            raise refusal(path, line + before.count("\n"), mistake) from None
        if kind != "blank":
            yield Piece(kind, line, found[1].strip() if found.groups() else "", html)
        done, line = found.end(), line + found[0].count("\n")


def fault_in(slide: Slide, earlier: list[Slide]) -> tuple[int, str] | None:
    headings, outputs = slide.of_kind("title", "heading"), slide.of_kind("output")
    for other in earlier:
        if other.address == slide.address:
            address = as_typed(slide.address)
            return slide.line, f"line {other.line} has the address {address} too"
    for several in (headings, outputs):
        if len(several) > 1:
            kind, opening = as_typed(several[1].kind), as_typed("<!-- slide ... -->")
            cause = f"a second {kind} needs a {opening} above it"
            return several[1].line, cause
    quoted = [piece.text for piece in outputs]
    if re.fullmatch(PART, slide.address) and quoted != [slide.address]:
        return slide.line, f"this slide needs <!-- output {slide.address} -->"
    if not headings and not outputs:
        return slide.line, "this slide needs a heading that begins with ##"
    return None


def written(language: str) -> list[Slide]:
    """Every slide of a source. A Chinese one takes its English twin's minutes."""
    path = source(language)
    twins = {slide.address: slide for slide in written("")} if language else {}
    slides: list[Slide] = []
    for piece in pieces(path):
        if slides and piece.kind != "slide":
            slides[-1].pieces.append(piece)
            continue
        opening = OPENING.fullmatch(piece.text)
        if not opening:
            cause = "begin a slide with a line such as <!-- slide my-name, 3 min -->"
            raise refusal(path, piece.line, cause)
        slide = Slide(opening["address"], piece.line, [])
        twin = twins.get(slide.address, slide)
        minutes = int(opening["minutes"]) if opening["minutes"] else twin.minutes
        objective = opening["objective"] or twin.objective
        is_optional = bool(opening["optional"]) or twin.is_optional
        slides.append(
            Slide(slide.address, slide.line, [], minutes, objective, is_optional)
        )
    for place, slide in enumerate(slides):
        if fault := fault_in(slide, slides[:place]):
            raise refusal(path, *fault)
    return slides


def parts_by_address(recordings: Mapping[int, Recording]) -> dict[str, Quoted]:
    """A script that has no parts is known by its number alone."""
    found = {}
    for number, recording in recordings.items():
        for part in recording.parts:
            ending = f".{part.number}" if part.number else ""
            found[f"{number:02}{ending}"] = Quoted(recording, part)
    return found


def taught(language: str, recordings: Mapping[int, Recording]) -> list[Slide]:
    """The written slides, without those of a demo that has been dropped."""
    parts = parts_by_address(recordings)
    slides = [s for s in written(language) if set(s.demos()) <= set(recordings)]
    for slide in slides:
        for kind, line, key, _ in slide.of_kind(*QUOTING):
            if key not in parts:
                choices = ", ".join(other for other in parts if other[:2] == key[:2])
                cause = f"there is no part {key}; this demo has {as_typed(choices)}"
                raise refusal(source(language), line, cause)
            if kind != "output" and not parts[key].part.of_kind(kind):
                raise refusal(
                    source(language), line, f"part {key} has no {as_typed(kind)}"
                )
    return slides


def dropped(language: str, recordings: Mapping[int, Recording]) -> list[str]:
    """A note for each demo that slides belong to, but which is not there."""
    notes: dict[int, str] = {}
    for slide in written(language):
        for number in sorted(set(slide.demos()) - set(recordings)):
            place = f"{named(source(language))}, line {slide.line}"
            note = f"{place}: there is no demo {number:02}, so its slides are left out."
            notes.setdefault(number, note)
    return list(notes.values())
