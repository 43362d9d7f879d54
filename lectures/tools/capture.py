"""Run a demo as Python would, and keep what it prints and plots, part by part."""

from __future__ import annotations

import ast
import contextlib
import io
import json
import runpy
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from helpers.checks import InputError
from helpers.edits import Built, typed_in
from helpers.language import Wording
from helpers.manual import constants
from helpers.screen import Screen, Shown, prepare
from helpers.your_data.sample import TEMPLATE, template_text
from tools import DEMOS, LECTURES, named


class Part(NamedTuple):
    number: int | None  # None in a script that has no parts
    question: str
    items: list[Shown]  # what a bare print() wrote has the kind "raw"

    def text(self) -> str:
        return "".join(item.text for item in self.items)

    def result(self) -> str:
        """As the demo gave it, before any wording."""
        return " ".join(one.source.text for one in self.items if one.kind == "result")

    def of_kind(self, kind: str) -> list[Any]:
        return [item.content for item in self.items if item.kind == kind]


class Recording(NamedTuple):
    script: Path
    question: str
    parts: list[Part]
    language: str = ""  # as in the names of files: "" for English, or ".zh"

    def worded(self, language: str, wording: Wording) -> Recording:
        """The same run, as the demo prints it in another language."""
        items = [item for part in self.parts for item in part.items]
        parts = into_parts(reworded(items, wording), self.question)
        return self._replace(parts=parts, language=language)

    def text(self) -> str:
        return "".join(part.text() for part in self.parts)

    def output_file(self) -> Path:
        return LECTURES / "outputs" / f"{self.script.stem}{self.language}.txt"

    def as_json(self) -> str:
        """What an edited run is compared with."""
        results = {part.question: part.result() for part in self.parts if part.result()}
        built = Built(typed_in(self.script), results)
        return json.dumps(built._asdict(), indent=1) + "\n"

    def figures(self) -> dict[str, Any]:
        """Every figure, by the name of its file."""
        return {
            self.figure_name(part, item): item.content
            for part in self.parts
            for item in part.items
            if item.kind == "figure"
        }

    def figure_name(self, part: Part, item: Shown) -> str:
        """The script's name, the part's number, and a count if it has several."""
        words = [self.script.stem]
        if part.number:
            words.append(str(part.number))
        figures = [other for other in part.items if other.kind == "figure"]
        place = [other is item for other in figures].index(True)
        if place:
            words.append(f"plot{place + 1}")
        return "_".join(words) + f"{self.language}.svg"


def reworded(items: Sequence[Shown], wording: Wording) -> list[Shown]:
    return [
        item if item.kind == "raw" else prepare(item.kind, item.source, wording)
        for item in items
    ]


def scripts() -> dict[int, Path]:
    found: dict[int, Path] = {}
    for path in sorted(DEMOS.glob("[0-9][0-9]_*.py")):
        first = found.setdefault(int(path.name[:2]), path)
        if first != path:
            raise InputError(
                f"{named(first)} and {named(path)} share a number; rename one."
            )
    return found


def edited(script: Path, edits: Mapping[str, object]) -> ast.Module:
    """A script as if a student had typed these values into it."""
    tree = ast.parse(script.read_bytes(), script.name)
    assignments = constants(tree)
    for name, value in edits.items():
        if name not in assignments:
            raise InputError(f"{script.name} has no constant {name}.")
        assignments[name].value = ast.parse(repr(value), mode="eval").body
    return tree


def run_as_main(path: Path, arguments: Sequence[str]) -> str:
    Screen.shown.clear()
    before, sys.argv = sys.argv, [str(path), *arguments]
    try:
        with contextlib.redirect_stdout(io.StringIO()) as output:
            runpy.run_path(str(path), run_name="__main__")
    except SystemExit as stop:
        if stop.code:
            raise
    finally:
        sys.argv = before
    return output.getvalue()


def record(
    script: Path, edits: Mapping[str, object] = {}, part: int | None = None
) -> Recording:
    tree = edited(script, edits)
    with tempfile.TemporaryDirectory() as folder:
        path, arguments = script, [str(part)] if part else []
        if edits:
            path = Path(folder, script.name)
            path.write_text(ast.unparse(tree), encoding="utf-8")
        if script.stem.endswith("_your_data"):  # the template may hold private results
            shipped = Path(folder, TEMPLATE.name)
            shipped.write_text(template_text(), encoding="utf-8")
            arguments = [str(shipped)]
        text = run_as_main(path, arguments)
    question = (ast.get_docstring(tree) or script.stem).splitlines()[0]
    return Recording(script, question, into_parts(items_in(text), question))


def items_in(text: str) -> list[Shown]:
    """What was recorded, with whatever else was printed in between."""
    items = []
    for item in Screen.shown:
        raw, found, rest = text.partition(item.text)
        if found:
            items += [Shown("raw", raw, raw, raw), item]
            text = rest
    items.append(Shown("raw", text, text, text))
    return [item for item in items if item.text and item.kind != "notice"]


def into_parts(items: list[Shown], question: str) -> list[Part]:
    parts = [Part(None, question, [])]
    for item in items:
        if item.kind == "heading":
            number = int(item.text[1:].partition("/")[0])  # from "[2/5] ..."
            parts.append(Part(number, item.content.text, []))
        parts[-1].items.append(item)
    return [part for part in parts if part.items] or parts
