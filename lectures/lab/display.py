"""Print what the checker says, within the screen's width."""

from __future__ import annotations

from collections.abc import Sequence

from helpers.formats import as_typed, printable
from helpers.screen import COLUMNS, Screen, width, wrap


def tell(text: str, label: str = "", indent: int = 0) -> None:
    """Print text that is already worded, wrapped. Chinese takes two cells a letter."""
    lines = wrap(printable(text), COLUMNS - 1 - indent).split("\n")
    first = label + " " * (indent - width(label))
    print(first + f"\n{' ' * indent}".join(lines))


def remark(text: str) -> None:
    tell(Screen.wording(text))


def named(paths: Sequence[object]) -> str:
    return as_typed(", ".join(map(str, paths)))


def clipped(text: str, cells: int) -> str:
    """Both ends of a text, if the whole is too wide."""
    text = printable(text)
    if width(text) <= cells:
        return text
    kept = cells // 2
    while width(short := f"{text[:kept]}...{text[-kept:]}") > cells:
        kept -= 1
    return short
