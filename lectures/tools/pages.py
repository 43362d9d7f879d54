"""The Markdown pages, and the marked blocks in them that the build owns.

    <!-- output 02.1 -->    part 1 of demo 02, with figures as pictures
    <!-- output 07 -->      a whole demo
    <!-- figure 04.1 -->    only the pictures
    <!-- computed 1.2 -->   a box from exercises.py
    <!-- list sections -->  also "list demos" and "list plan"

Each runs to the next <!-- end -->. The slides' sources use the first markers
too, but are never written to; outline.py reads them.
"""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from helpers.checks import InputError
from tools import DEMOS, LECTURES, ROOT, named
from tools.capture import Part, Recording

OPENING = re.compile(r"^<!-- (output|figure|computed|list) (\S+) -->\n", re.MULTILINE)
END = "<!-- end -->"
CHINESE = ".zh"  # in the name of a file
BLOCK = re.compile(rf"{OPENING.pattern}(?s:(.*?))^{END}", re.MULTILINE)
CONFLICT = re.compile(r"^(<{7}|\|{7}|={7}|>{7})( |$)", re.MULTILINE)


class Block(NamedTuple):
    kind: str
    key: str
    body: str


def read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig") if path.exists() else ""
    except UnicodeError:
        raise InputError(f"{named(path)} is not UTF-8; save it as UTF-8.") from None


def every_page() -> list[Path]:
    readmes = [folder / "README.md" for folder in (ROOT, DEMOS, ROOT / "tests")]
    return readmes + sorted(LECTURES.rglob("*.md"))


def refuse_a_conflict(path: Path) -> None:
    """One within a block does no harm, as the build replaces the block."""
    prose = BLOCK.sub(lambda block: "\n" * block[0].count("\n"), read(path))
    if marker := CONFLICT.search(prose):
        line = prose.count("\n", 0, marker.start()) + 1
        raise InputError(
            f"{named(path)}, line {line}: a merge left its marker here; keep one "
            "version, and delete the markers."
        )


def in_each_language(stem: str) -> list[Path]:
    paths = [LECTURES / f"{stem}{language}.md" for language in ("", CHINESE)]
    return [path for path in paths if path.exists()]


def language_of(page: Path) -> str:
    return CHINESE if page.name.endswith(f"{CHINESE}.md") else ""


def notes() -> list[Path]:
    return in_each_language("lecture14_agent_evaluation")


def languages() -> list[str]:
    """Those that the course is taught in, which is those with a lecture."""
    return [language_of(path) for path in notes()] or [""]


def answers() -> list[Path]:
    return in_each_language("lecture14_answers")


def with_blocks() -> list[Path]:
    paths = [ROOT / "README.md", *sorted(LECTURES.glob("*.md"))]
    sources = in_each_language("slides")
    return [path for path in paths if path not in sources and blocks(path)]


def blocks(path: Path) -> list[Block]:
    page = read(path)
    found = [Block(*match) for match in BLOCK.findall(page)]
    ends = len(re.findall(f"^{END}", page, re.MULTILINE))
    if not len(found) == len(OPENING.findall(page)) == ends:
        raise InputError(f"{named(path)}: a block lacks its opening or its {END}.")
    return found


def demo_number(block: Block) -> int | None:
    match = re.fullmatch(r"(\d\d)(\.\d+)?", block.key)
    return int(match[1]) if match and block.kind in ("output", "figure") else None


def quoted_demos(path: Path) -> set[int | None]:
    return {demo_number(block) for block in blocks(path) if block.kind == "output"}


def anchor(heading: str) -> str:
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def sections(path: Path) -> dict[int, str]:
    """The numbered headings of a lecture."""
    found = re.findall(r"^## ((\d+)\. .*)", read(path), re.MULTILINE)
    return {int(number): heading for heading, number in found}


def link(words: str, page: Path, target: Path, heading: str = "") -> str:
    address = Path(os.path.relpath(target, page.parent)).as_posix()
    if heading:
        address = ("" if page == target else address) + f"#{anchor(heading)}"
    return f"[{literal(words)}]({address.replace(' ', '%20')})"


def literal(words: str) -> str:
    return re.sub(r"([\\\[\]<>|*`$&])", r"\\\1", words)


def fenced(text: str) -> str:
    """Output as a code box, which nothing in the output can close."""
    fence = "```"
    while fence in text:
        fence += "`"
    text = re.sub(r"^<!--", " <!--", text.strip("\n"), flags=re.MULTILINE)
    return f"{fence}text\n{text}\n{fence}\n"


def quotation(page: Path, recording: Recording, part: Part, kind: str) -> str:
    """A part as it was printed, with a picture in place of each plot."""
    body = ""
    for is_figure, group in groupby(part.items, lambda item: item.kind == "figure"):
        if is_figure:
            for item in group:
                file = LECTURES / "figures" / recording.figure_name(part, item)
                body += f"!{link(item.content.title, page, file)}\n"
        elif kind == "output":
            body += fenced("".join(item.text for item in group))
    return body


def listing(page: Path, key: str, recordings: Mapping[int, Recording]) -> str | None:
    if key == "sections":
        links = [link(head, page, page, head) for head in sections(page).values()]
        return " · ".join(links) + "\n"
    if key != "demos":
        return None
    rows = ["| Demo | Question | Lecture |", "|---|---|---|"]
    for number, recording in recordings.items():
        demo = link(recording.script.stem, page, recording.script)
        places = [
            link(sections(path)[number], page, path, sections(path)[number])
            for path in notes()[:1]
            if number in sections(path)
        ]
        rows.append(f"| {demo} | {literal(recording.question)} | {''.join(places)} |")
    return "\n" + "\n".join(rows) + "\n\n"


def filled(
    page: Path,
    recordings: Mapping[int, Recording],
    computed: Mapping[str, str],
    plan: str,
) -> tuple[str, list[str]]:
    """A page with every block brought up to date, and the blocks that name nothing."""
    lost = []

    def body(block: Block) -> str | None:
        if block.kind == "computed":
            return fenced(computed[block.key]) if block.key in computed else None
        if block.kind == "list":
            return plan if block.key == "plan" else listing(page, block.key, recordings)
        recording = recordings.get(demo_number(block) or 0)
        wanted = block.key.partition(".")[2]
        if recording is None:
            return None
        parts = [p for p in recording.parts if wanted in ("", str(p.number))]
        quoted = [quotation(page, recording, part, block.kind) for part in parts]
        return "".join(quoted) if parts else None

    def replacement(match: re.Match[str]) -> str:
        block = Block(*match.groups())
        opening, text = f"<!-- {block.kind} {block.key} -->", body(block)
        if text is None:
            lost.append(f"{block.kind} {block.key}")
        return f"{opening}\n{text}{END}"

    return BLOCK.sub(replacement, read(page)), lost
