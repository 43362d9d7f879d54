"""The Markdown that a slide may use, as HTML. lectures/README.md lists it."""

from __future__ import annotations

import re
from base64 import b64encode
from collections.abc import Sequence
from html import escape

from helpers.formats import as_typed
from helpers.screen import width
from tools import LECTURES, mathml
from tools.mathml import Mistake

# As in Pandoc, a formula has no space just inside its signs, and no digit after
# them. So in "$5 and $50" both signs are prices.
SPAN = re.compile(
    r"\\(?P<escaped>[$*`|\\])|`(?P<code>[^`]+)`|\$(?!\s)(?P<math>[^$]+)(?<!\s)\$(?!\d)"
    r"|\*\*(?P<strong>.+?)\*\*|\*(?P<em>[^*\s][^*]*)\*|(?P<unclosed>\$(?!\d)|`|\*\*)",
    re.DOTALL,
)
STOPS = tuple(".,:;?)。，：；？）、")  # a line must not begin with one
ITEM = re.compile(r"^(-|\d+[.)]) ", re.MULTILINE)
PICTURES = {".svg": "svg+xml", ".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg"}


def tag(name: str, html: str, kind: str = "") -> str:
    attribute = f' class="{kind}"' if kind else ""
    return f"<{name}{attribute}>{html}</{name}>"


def unwrapped(text: str) -> str:
    """A line break is a space, except between Chinese characters."""

    def gap(found: re.Match[str]) -> str:
        return "" if width(found[1]) == width(found[2]) == 2 else " "

    return re.sub(r"(?<=(\S)) *\n *(?=(\S))", gap, text)


def inline(text: str) -> str:
    """Words, with their code, formulas and emphasis. All else stays text."""
    html, done = "", 0
    for span in SPAN.finditer(text):
        html += escape(text[done : span.start()])
        kind = str(span.lastgroup)
        inside, done = span[kind], span.end()
        if kind == "unclosed":
            cause = f"a {inside} is not closed; for the sign itself, write \\"
            raise Mistake(cause + inside[0], text[span.start() :])
        if kind == "escaped":
            html += inside
        elif kind == "math":
            stop = text[done : done + 1] if text.startswith(STOPS, done) else ""
            html += tag("span", mathml.inline(inside) + stop, "whole")
            done += len(stop)
        else:
            html += tag(kind, escape(inside) if kind == "code" else inline(inside))
    return unwrapped(html + escape(text[done:])).strip()


def listing(text: str) -> str:
    """Items keep their numbers. One that repeats the number before it counts on."""
    _, *pieces = ITEM.split(text)
    items, before = "", ""
    for mark, words in zip(pieces[::2], pieces[1::2]):
        value = "" if mark in ("-", before) else f' value="{int(mark[:-1])}"'
        items += f"<li{value}>{inline(words)}</li>"
        before = mark
    return tag("ul" if text.startswith("-") else "ol", items)


def grid(cells: Sequence[Sequence[str]], kind: str) -> str:
    """A table, from the HTML of its headings and then of each row."""
    header = tag("tr", "".join(tag("th", cell) for cell in cells[0]))
    rows = [tag("tr", "".join(tag("td", cell) for cell in row)) for row in cells[1:]]
    whole = tag("table", tag("thead", header) + tag("tbody", "\n".join(rows)), kind)
    return tag("div", whole, "table")


def table(text: str) -> str:
    cells: list[list[str]] = []
    for number, line in enumerate(text.splitlines()):
        row = re.split(r"(?<!\\)\|", line.strip().removesuffix("|"))[1:]
        if cells and len(row) != len(cells[0]):
            cause = f"this row has {len(row)} cells, and the first has {len(cells[0])}"
            raise Mistake(cause, line)
        is_rule = number == 1 and re.fullmatch(r"[-|: ]+", line)
        if not is_rule:
            cells.append([inline(cell) for cell in row])
    return grid(cells, "wordy")


def picture(caption: str, file: str) -> str:
    """The file itself goes into the deck, which then needs no other."""
    path = LECTURES / file
    if path.suffix.lower() not in PICTURES or not path.is_file():
        raise Mistake(f"lectures/ has no SVG, PNG or JPEG file {as_typed(file)}")
    content = b64encode(path.read_bytes()).decode()
    address = f"data:image/{PICTURES[path.suffix.lower()]};base64,{content}"
    image = f'<img alt="{escape(caption)}" src="{address}">'
    return tag("figure", image) + tag("p", inline(caption), "caption")
