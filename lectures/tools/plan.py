"""The plan of each class, which is its slides in order, with their minutes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from helpers.formats import as_typed
from tools import markup, named, outline, pages
from tools.capture import Recording
from tools.outline import Quoted, Slide

CLASS_MINUTES = 90
WORDS = {  # a class's heading, the table's, and the mark of an optional slide
    "": (
        "{} ({} minutes)",
        "Minutes | Number | Address | Slide | Objective | Note",
        "optional",
    ),
    pages.CHINESE: (
        "{}（{} 分钟）",
        "分钟 | 页码 | 地址 | 幻灯片 | 目标 | 备注",
        "可跳过",
    ),
}


def classes(slides: Sequence[Slide]) -> list[list[Slide]]:
    """A # title begins a class. If that slide has no minutes, it is an appendix."""
    groups: list[list[Slide]] = []
    for slide in slides:
        if slide.of_kind("title") or not groups:
            groups.append([])
        groups[-1].append(slide)
    return [group for group in groups if group[0].minutes is not None]


def faults(language: str, recordings: Mapping[int, Recording]) -> list[str]:
    found = []
    for slides in classes(outline.taught(language, recordings)):
        total = sum(slide.minutes or 0 for slide in slides)
        if total > CLASS_MINUTES:
            cause = f"this class takes {total} minutes, and has {CLASS_MINUTES}"
            found.append((slides[0].line, cause))
        for slide in slides:
            if slide.minutes is None:
                example = f"<!-- slide {slide.address}, 3 min -->"
                cause = f"give it minutes, as in {as_typed(example)}"
                found.append((slide.line, cause))
    name = named(outline.source(language))
    return [f"{name}, line {line}: {cause}" for line, cause in found]


def title(slide: Slide, parts: Mapping[str, Quoted]) -> str:
    if headings := slide.of_kind("title", "heading"):
        return headings[0].text
    return pages.literal(parts[slide.of_kind("output")[0].text].part.question)


def tables(language: str, recordings: Mapping[int, Recording]) -> str:
    """The plan as Markdown, for the block "list plan"."""
    parts, lines = outline.parts_by_address(recordings), []
    heading, columns, may_skip = WORDS[language]
    deck = outline.taught(language, recordings)
    for slides in classes(deck):
        total = sum(slide.minutes or 0 for slide in slides)
        lines += ["", "## " + heading.format(title(slides[0], parts), total), ""]
        lines += [f"| {columns} |", "|---" * 6 + "|"]
        start = 0
        for slide in slides:
            end = start + (slide.minutes or 0)
            notes = " ".join(markup.unwrapped(n.text) for n in slide.of_kind("note"))
            optional = f" ({may_skip})" if slide.is_optional else ""
            cells = [f"{start}–{end}{optional}", str(deck.index(slide) + 1)]
            cells += [slide.address, title(slide, parts), slide.objective, notes]
            lines.append(f"| {' | '.join(c.replace('|', '&#124;') for c in cells)} |")
            start = end
    return "\n".join(lines) + "\n\n"
