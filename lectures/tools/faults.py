"""What is wrong with the pages that no rerun can mend."""

from __future__ import annotations

import re
from collections.abc import Mapping
from itertools import zip_longest
from pathlib import Path
from urllib.parse import unquote

from helpers.formats import as_typed
from helpers.language import TABLE, Chinese
from tools import named, outline, pages, plan
from tools.capture import Recording, scripts


def dead_links(path: Path) -> list[str]:
    """The local links of a page whose file or heading does not exist."""
    prose = re.sub(r"(?s)```.*?```", "", pages.read(path))
    dead = []
    for link in re.findall(r"\]\(([^)\s]+)\)", prose):
        file, _, anchor = unquote(link).partition("#")
        target = path.parent / file if file else path
        if ":" in file:
            continue
        if not target.exists():
            dead.append(link)
        elif anchor:
            headings = re.findall(r"^#+ (.*)", pages.read(target), re.MULTILINE)
            if anchor not in map(pages.anchor, headings):
                dead.append(link)
    return dead


def exercises(path: Path) -> set[str]:
    return set(re.findall(r"^- \*\*(\d+\.\d+)\*\*", pages.read(path), re.MULTILINE))


def answered(path: Path) -> set[str]:
    return set(re.findall(r"^## (\d+\.\d+)$", pages.read(path), re.MULTILINE))


def shared_blocks(path: Path) -> list[tuple[str, str]]:
    """What each language must quote alike, though in its own words."""
    return [(kind, key) for kind, key, _ in pages.blocks(path) if kind != "list"]


def unlike_decks() -> list[str]:
    """The first slide at which the two decks part ways."""
    paths = pages.in_each_language("slides")
    if len(paths) < 2 or len(pages.languages()) < 2:
        return []
    decks = [outline.written(pages.language_of(path)) for path in paths]
    for pair in zip_longest(*decks):
        if len({slide and slide.address for slide in pair}) > 1:
            places = [
                f"{named(path)}, line {slide.line}, has slide {as_typed(slide.address)}"
                if slide
                else f"{named(path)} has ended"
                for path, slide in zip(paths, pair)
            ]
            return [f"{' where '.join(places)}; give both the same slides"]
    return []


def faults(
    recordings: Mapping[str, Mapping[int, Recording]], chinese: Chinese
) -> list[str]:
    found = [
        f"{named(TABLE)} can read this in two ways, so reword it: {as_typed(sentence)}"
        for sentence in chinese.ambiguous
    ]
    for language in pages.languages():
        found += plan.faults(language, recordings[language])
    for path in pages.notes():
        quoted, sections = pages.quoted_demos(path), pages.sections(path)
        for number, script in scripts().items():
            if number not in sections or number not in quoted:
                found.append(
                    f"{named(path)}: no section {number} with the output of "
                    f"{as_typed(script.name)}"
                )
        key = path.with_name(path.name.replace("agent_evaluation", "answers"))
        if key.exists():
            for name in sorted(exercises(path) - answered(key)):
                found.append(f"{named(key)}: no answer to exercise {name}")
            for name in sorted(answered(key) - exercises(path)):
                found.append(f"{named(key)}: answer {name} has no exercise")
    for path in pages.every_page():
        found += [
            f"{named(path)}: dead link {as_typed(link)}" for link in dead_links(path)
        ]
    for pair in (pages.notes(), pages.answers()):
        if len(pair) == 2 and shared_blocks(pair[0]) != shared_blocks(pair[1]):
            found.append(f"{' and '.join(map(named, pair))}: their blocks differ")
    return found + unlike_decks()
