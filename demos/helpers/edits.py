"""How a demo's constants differ from those that the lecture was last built with."""

from __future__ import annotations

import ast
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import common
from helpers.manual import assignment, constants, value_shown
from helpers.screen import SavedPart

SHORT = 40  # characters; of a longer value, only the items that differ are shown
FEW = 3  # items added or deleted; any more make it a new value


class Built(NamedTuple):
    """What the build keeps of a demo, beside its output."""

    constants: dict[str, str]  # each one's value, as code
    results: dict[str, str]  # by each part's question


def file_of(script: Path) -> Path:
    return script.parent.resolve().parent / "lectures/outputs" / f"{script.stem}.json"


def typed_in(script: Path) -> dict[str, str]:
    """A demo's constants. Those of common.py are every demo's own."""
    found = {}
    for prefix, path in (("", script), ("common.", Path(common.__file__))):
        tree = ast.parse(path.read_bytes())
        for name, node in constants(tree, private=True).items():
            if node.value:
                found[prefix + name] = ast.unparse(node.value)
    return found


def as_built(script: Path) -> Built | None:
    """None for a copy under a new name, or one with no lecture beside it."""
    try:
        return Built(**json.loads(file_of(script).read_bytes()))
    except (OSError, ValueError, TypeError):
        return None


def parts_of(output: str) -> list[str]:
    """A saved output, cut at each heading such as [2/5]."""
    return [part for part in re.split(r"(?m)^(?=\[\d+/\d+\] )", output) if part]


def saved_parts(script: Path) -> dict[str, SavedPart]:
    """By each part's question."""
    built = as_built(script) or Built({}, {})
    output = file_of(script).with_suffix(".txt")
    parts = parts_of(output.read_text("utf-8", "replace")) if output.exists() else []
    return {
        question: SavedPart(result, part)
        for question, result in built.results.items()
        for part in parts
        if " ".join(part.split()[1:]).startswith(question)
    }


def items_of(code: str) -> dict[object, str]:
    """What a list holds, by position, or a dict, by key."""
    node = ast.parse(code, mode="eval").body
    if isinstance(node, ast.Dict):
        keys = [ast.unparse(key) if key else "**" for key in node.keys]
        return dict(zip(keys, map(ast.unparse, node.values)))
    return dict(enumerate(map(ast.unparse, getattr(node, "elts", []))))


def differences(name: str, new: str, old: str) -> Iterator[str]:
    if new == old:
        return
    now, before = items_of(new), items_of(old)
    added = [key for key in now if now[key] not in before.values()]
    gone = [key for key in before if before[key] not in now.values()]
    if len(old) > SHORT and now and now.keys() == before.keys():
        for key in now:
            yield from differences(f"{name}[{key}]", now[key], before[key])
    elif len(old) > SHORT and now and 0 < len(added + gone) <= FEW:
        for key in added:
            yield f"Added: {assignment(f'{name}[{key}]', now[key])}"
        for key in gone:
            yield f"Deleted: {assignment(f'{name}[{key}]', before[key])}"
    else:
        yield f"Edited: {assignment(name, new)} ({value_shown(old)} in the lecture)"


def notices(now: dict[str, str], before: dict[str, str]) -> list[str]:
    """One line for each edited constant. One of the student's own is none."""
    lines: list[str] = []
    for name, value in now.items():
        lines += differences(name, value, before.get(name, value))
    return lines


def since_built(script: Path) -> list[str]:
    built = as_built(script)
    return notices(typed_in(script), built.constants) if built else []
