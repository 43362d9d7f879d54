"""Draw a demo's plot as SVG, on a white card so that it reads on light and dark pages."""
from __future__ import annotations

from collections.abc import Sequence
from html import escape
from itertools import cycle
from math import isfinite

from common import Axis, Pair, Series

WIDTH, LEFT, RIGHT, TOP, BOTTOM = 960, 140, 905, 70, 490  # the card, and the axes within it
FONT, LETTER = 20, 11  # pixels: the font size, and a generous width for one letter
INK, GUIDE, GRID = "#1a1a1a", "#666666", "#e3e3e3"
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#1a1a1a", "#cc79a7")  # Okabe and Ito's palette
DASHES = ("none", "14 7", "3 7")  # lines and markers differ in shape too, never by colour alone
SHAPES = {"x": "m-9 0l9-9l9 9l-9 9z", "+": "m0-9l9 16h-18z"}
CIRCLE = "m-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0z"


def text(x: float, y: float, words: str, anchor: str = "middle", more: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"{more}>{escape(words)}</text>'


def stroke(spots: Sequence[Pair], colour: str, width: float, dash: str = "none") -> str:
    """A line through pixel positions; one that is not finite lifts the pen."""
    path, pen = "", "M"
    for u, v in spots:
        if isfinite(u) and isfinite(v):
            path, pen = f"{path}{pen}{u:.1f} {v:.1f}", "L"
        else:
            pen = "M"
    return (f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" '
            f'stroke-dasharray="{dash}"/>')


def markers(spots: Sequence[Pair], colour: str, mark: str) -> str:
    path = "".join(f"M{u:.1f} {v:.1f}{SHAPES.get(mark, CIRCLE)}" for u, v in spots)
    return f'<path d="{path}" fill="{colour}" stroke="#ffffff"/>'


def draw(title: str, x: Axis, y: Axis, series: Sequence[Series]) -> str:
    def across(value: float) -> float:
        return LEFT + x.place(value) * (RIGHT - LEFT)

    def up(value: float) -> float:
        return BOTTOM - y.place(value) * (BOTTOM - TOP)

    parts = [text(WIDTH / 2, 42, title, more=' font-size="26" font-weight="bold"'),
             text((LEFT + RIGHT) / 2, BOTTOM + 64, x.label),
             text(-(TOP + BOTTOM) / 2, 32, y.label, more=' transform="rotate(-90)"')]
    taken = 0.0  # the right edge of the last label, so that none overlaps it
    for tick, name in x.ticks.items():
        parts.append(stroke([(across(tick), TOP), (across(tick), BOTTOM)], GRID, 1))
        if across(tick) - len(name) * LETTER / 2 > taken:
            parts.append(text(across(tick), BOTTOM + 30, name))
            taken = across(tick) + len(name) * LETTER / 2 + 6
    taken = BOTTOM + FONT + 1
    for tick, name in y.ticks.items():
        parts.append(stroke([(LEFT, up(tick)), (RIGHT, up(tick))], GRID, 1))
        if up(tick) < taken - FONT:
            parts.append(text(LEFT - 12, (taken := up(tick)) + 7, name, "end"))
    parts.append(stroke([(LEFT, TOP), (LEFT, BOTTOM), (RIGHT, BOTTOM)], INK, 1.5))

    colours, dashes, key_x, key_y = cycle(COLOURS), cycle(DASHES), 40, BOTTOM + 102
    for label, mark, points, joined in (s for s in series if s.points):
        if key_x + 56 + len(label) * LETTER > WIDTH:
            key_x, key_y = 40, key_y + 32
        spots = [(across(u), up(v)) for u, v in points]
        colour = GUIDE if mark in "-|" else next(colours)
        if joined:
            dash, width = {"-": ("7 5", 2), "|": ("none", 3)}.get(mark) or (next(dashes), 4)
            sample = [(key_x + 22, key_y - 11), (key_x + 22, key_y + 11)] if mark == "|" else [
                (key_x, key_y), (key_x + 44, key_y)]
            parts += [f'<g clip-path="url(#axes)">{stroke(spots, colour, width, dash)}</g>',
                      stroke(sample, colour, width, dash)]
        else:
            inside = [(u, v) for u, v in spots if LEFT - 1 < u < RIGHT + 1 and TOP - 1 < v < BOTTOM + 1]
            parts.append(markers([*inside, (key_x + 22, key_y)], colour, mark))
        parts.append(text(key_x + 52, key_y + 7, label, "start"))
        key_x += 72 + len(label) * LETTER
    height = key_y + 28
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" '
        f'role="img" font-family="Helvetica, Arial, sans-serif" font-size="{FONT}" fill="{INK}">',
        f"<title>{escape(title)}</title>",
        f'<clipPath id="axes"><rect x="{LEFT - 3}" y="{TOP - 3}" width="{RIGHT - LEFT + 6}" '
        f'height="{BOTTOM - TOP + 6}"/></clipPath>',
        f'<rect width="{WIDTH}" height="{height}" rx="12" fill="#ffffff"/>', *parts, "</svg>\n"])
