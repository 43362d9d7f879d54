"""Print paragraphs and tables, and record them for the lecture and the slides."""

from __future__ import annotations

import os
import re
import sys
import time
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from typing import Any, NamedTuple, Protocol, TextIO, TypeVar

from helpers.language import HAN, Wording, english

COLUMNS, FEWEST_COLUMNS = 80, 60
PATIENCE_SECONDS = 2  # a part that has run this long starts to show its progress

# What a line may not be broken within: a word, or one Chinese character, with
# the marks that belong to it.
OPENS, CLOSES = "（“《", "，。；：、？！）”》"
UNBROKEN = re.compile(
    rf" *(?:[{OPENS}]*(?:[{HAN}]|[^ {HAN}{OPENS}{CLOSES}]+)[{CLOSES}]*|\S)"
)
SPARE_SPACE = re.compile(rf"(?<=\d) (?=[{HAN}])|(?<=[{HAN}]) (?=\d)")  # as in 3 倍

T = TypeVar("T")


class Size(NamedTuple):
    columns: int
    is_short: bool = False  # so that plots must be too


SAVED = Size(COLUMNS)  # of all output that does not go to a terminal


class Exhibit(Protocol):
    """Words, a Table or a Figure."""

    def worded(self, wording: Wording) -> Exhibit: ...

    def as_text(self, size: Size = SAVED) -> str: ...


class Words(NamedTuple):
    text: str
    label: str = "{}"  # what stands around the text

    def worded(self, wording: Wording) -> Words:
        return Words(wording(self.text), wording(self.label))

    def as_text(self, size: Size = SAVED) -> str:
        return wrap(self.label.format(self.text), size.columns - 1)


class Table(NamedTuple):
    cells: list[list[str]]  # the headings, and then each row
    of_words: bool = False

    def worded(self, wording: Wording) -> Table:
        return self._replace(cells=[list(map(wording, row)) for row in self.cells])

    def as_text(self, size: Size = SAVED) -> str:
        cells = wrapped(self.cells, size.columns) if self.of_words else self.cells
        lines = lay_out(cells, self.of_words)
        if max(map(width, lines)) > size.columns:
            tight = [  # the first column may hold users' own names
                [name, *(SPARE_SPACE.sub("", cell) for cell in others)]
                for name, *others in cells
            ]
            lines = lay_out(tight, self.of_words)
        return "\n".join(lines)


class Shown(NamedTuple):
    kind: str  # heading, paragraph, table, figure, result, takeaway or notice
    text: str  # exactly as printed
    content: Any  # the Exhibit, as worded
    source: Any  # and as the demo gave it


class SavedPart(NamedTuple):
    """A part as the lecture has it."""

    result: str
    text: str


class Screen:
    wording: Wording = english  # of this run
    shown: list[Shown] = []  # everything so far, in order
    started = time.monotonic()  # each part sets it again
    before: SavedPart | None = None  # this part, if the demo has been edited
    pager: Callable[[str], None] | None = None
    size = SAVED
    room = sys.maxsize  # columns that the window has, or that we have asked for


def prepare(kind: str, source: Exhibit, wording: Wording, size: Size = SAVED) -> Shown:
    content = source.worded(wording)
    end = "\n" if kind in ("heading", "result", "notice") else "\n\n"
    return Shown(kind, content.as_text(size) + end, content, source)


def show(kind: str, source: Exhibit, notice: Words | None = None) -> None:
    items = [prepare(kind, source, Screen.wording, Screen.size)]
    if kind in ("table", "figure") and widest(items[0].text) > Screen.room:
        Screen.room = max(widest(items[0].text), COLUMNS)
        notice = Words(f"To read that, make the window {Screen.room} columns wide.")
    if notice:
        items.append(prepare("notice", notice, Screen.wording, Screen.size))
    Screen.shown += items
    (Screen.pager or sys.stdout.write)("".join(item.text for item in items))


def say(text: str) -> None:
    """Print a paragraph."""
    show("paragraph", Words(text))


def result(text: str) -> None:
    """Print one sentence with this run's key number."""
    notice = compared(text, Screen.before) if Screen.before else None
    show("result", Words(text, "Result: {}"), notice)


def compared(result: str, before: SavedPart) -> Words:
    if result != before.result:
        return Words(before.result, "Before the edit: {}")
    part = takewhile(lambda item: item.kind != "heading", reversed(Screen.shown))
    pieces = [item.source for item in part if item.kind != "notice"]
    if all(f"\n{one.worded(english).as_text()}\n\n" in before.text for one in pieces):
        return Words("The edit did not change this part.")
    return Words("The result is as before, but the edit changed what is above it.")


def takeaway(text: str) -> None:
    """Print the lesson, in fixed words that hold whatever the constants are."""
    show("takeaway", Words(text, "Takeaway: {}"))


def table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Print a table of numbers."""
    show("table", Table([list(map(str, row)) for row in (header, *rows)]))


def word_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Print a table of words, wrapping the widest columns to fit the screen."""
    show("table", Table([list(row) for row in (header, *rows)], of_words=True))


def wrap(text: str, size: int = COLUMNS - 1) -> str:
    """Break text into lines of at most `size` terminal cells."""
    lines, used = [""], 0
    for word in UNBROKEN.findall(text):
        for piece in [word] if width(word.lstrip()) <= size else word:
            if used and used + width(piece) > size:
                lines.append("")
                used = 0
            piece = piece if used else piece.lstrip(" ")
            lines[-1] += piece
            used += width(piece)
    return "\n".join(lines)


def width(text: str) -> int:
    """Terminal cells: a Chinese character takes two, a combining mark none."""
    if text.isascii():
        return len(text)
    cells = 0
    for letter in text:
        if unicodedata.category(letter) not in ("Mn", "Me", "Cf"):
            cells += 2 if unicodedata.east_asian_width(letter) in "WF" else 1
    return cells


def lay_out(cells: Sequence[Sequence[str]], words: bool = False) -> list[str]:
    """A table's lines. All but the first column go right, unless they are words."""
    widths = [max(map(width, column)) for column in zip(*cells)]
    rule = ["-" * size for size in widths]
    lines = []
    for row in [cells[0], rule, *cells[1:]]:
        padded = []
        for column, cell in enumerate(row):
            padding = " " * (widths[column] - width(cell))
            padded.append(cell + padding if words or column == 0 else padding + cell)
        lines.append("  ".join(padded).rstrip())
    return lines


def widest(text: str) -> int:
    return max(map(width, text.splitlines()))


def fits(cells: list[list[str]]) -> bool:
    return widest(Table(cells).worded(Screen.wording).as_text()) <= Screen.size.columns


def wrapped(cells: Sequence[Sequence[str]], columns: int) -> list[Sequence[str]]:
    """A table with its widest columns broken over several rows, to fit the screen."""
    widths = [max(1, *map(width, column)) for column in zip(*cells)]
    while sum(widths) + 2 * (len(widths) - 1) > columns:
        widths[widths.index(max(widths))] -= 1
    rows = [cells[0]]
    for row in cells[1:]:
        pieces = [wrap(cell, size).splitlines() for cell, size in zip(row, widths)]
        for line in range(max(map(len, pieces))):
            rows.append([p[line] if line < len(p) else "" for p in pieces])
    return rows


def is_terminal(stream: TextIO) -> bool:
    """Ask the system, since some editors' consoles claim to be terminals."""
    try:
        return os.isatty(stream.fileno())
    except (AttributeError, OSError, ValueError):
        return False


def progress(items: Sequence[T]) -> Iterator[T]:
    """The items, with a percentage on a terminal if the wait gets long."""
    watched = is_terminal(sys.stderr)
    shown = ""
    for done, item in enumerate(items):
        if watched and time.monotonic() > Screen.started + PATIENCE_SECONDS:
            text = f"working: {100 * done // len(items)}%"
            if text != shown:
                shown = text
                print(Screen.wording(shown), end="\r", file=sys.stderr, flush=True)
        yield item
    if shown:
        print(" " * width(Screen.wording(shown)), end="\r", file=sys.stderr, flush=True)
