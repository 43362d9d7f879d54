"""Numbers as a reader wants them: rounded, with units, and never absurd."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from math import inf, log2

from common import Fit, Interval, doubling_days
from helpers.language import verbatim

SHORTEST_MINUTES = 0.001 / 60  # a millisecond
LONGEST_MINUTES = 100_000 * 60  # a working lifetime
LARGEST_RATIO = 1000
LONGEST_DOUBLING_DAYS = 10_000
YEARS = Interval(1950, 2300)
STAR = "A * marks a horizon outside the range of task lengths."

Format = Callable[[float], str]


def figure(value: float) -> str:
    """Three significant digits and no exponent: 0.0123, 4.5, 1,230."""
    rounded = float(f"{value:.3g}")
    return f"{rounded:,.12f}".rstrip("0").rstrip(".")


def percent(share: float) -> str:
    """A constant that is a share, with the digits that were typed: 99.9%."""
    return f"{round(100 * share, 4):g}%"


def duration(minutes: float) -> str:
    """Seconds, minutes or hours, whichever suits."""
    if minutes > LONGEST_MINUTES:
        return "> 100,000 h"
    if minutes < 0.99 * SHORTEST_MINUTES:
        return "< 0.001 s"
    if minutes < 0.9995:  # anything longer rounds to a minute
        return f"{figure(minutes * 60)} s"
    if minutes < 59.95:
        return f"{figure(minutes)} min"
    return f"{figure(minutes / 60)} h"


def as_factor(doublings: float) -> str:
    """A number of doublings as a factor: 3 is "8x"."""
    if doublings > log2(LARGEST_RATIO):
        return f"> {LARGEST_RATIO:,}x"
    if doublings < -log2(LARGEST_RATIO):
        return f"< {1 / LARGEST_RATIO}x"
    return f"{figure(2**doublings)}x"


def days(growth: float, digits: int = 0) -> str:
    """Growth in doublings a year, as a doubling time."""
    doubling = doubling_days(growth)
    if doubling == inf:
        return "no growth"
    if not is_growing(growth):
        return "almost no growth"
    if doubling < 1:
        return "< 1 day"
    return f"{doubling:,.{digits}f} days"


def is_growing(growth: float) -> bool:
    """Is this growth fast enough to have a doubling time worth stating?"""
    return doubling_days(growth) <= LONGEST_DOUBLING_DAYS


def days_span(growth: Interval) -> str:
    """An interval of growth as one of doubling times. The fast end comes first."""
    fast, slow = days(growth.high), days(growth.low)
    if not is_growing(growth.high):
        return fast
    if not is_growing(growth.low):
        return "unbounded" if doubling_days(growth.high) < 1 else f"{fast} or more"
    return slow if fast == slow else f"{fast.removesuffix(' days')} to {slow}"


def years_span(years: Interval) -> str:
    """An interval of dates, without any that is centuries away."""
    if not YEARS.holds(years.low):
        return "no date"
    if not YEARS.holds(years.high):
        return f"{years.low:.1f} or later"
    return span(years, lambda year: f"{year:.1f}")


def one_year(year: float) -> str:
    return years_span(Interval(year, year))


def span(ends: Interval, form: Format) -> str:
    """Both ends in the same format, or just one if they read the same."""
    low, high = form(ends.low), form(ends.high)
    return low if low == high else f"{low} to {high}"


def horizon_span(curve: Fit, logs: Interval, form: Format = duration) -> str:
    """An interval of log2 horizons. An end far outside the tasks is left open."""
    low, high = curve.to_minutes(logs.low), curve.to_minutes(logs.high)
    if low == inf:
        return f"> {form(curve.longest).removeprefix('> ')}"
    if high == 0:
        return f"< {form(curve.shortest).removeprefix('< ')}"
    if low == 0 and high == inf:
        return "unbounded"
    if high == inf:
        return f"{form(low)} or more"
    if low == 0:
        return f"{form(high)} or less"
    return span(Interval(low, high), form)


def horizon(curve: Fit, level: float = 0.5, form: Format = duration) -> str:
    """A horizon or its bound. A star marks one outside the task lengths."""
    if curve.problem == "not_decreasing":
        return "none"
    x = curve.log_horizon(level)
    text = horizon_span(curve, Interval(x, x), form)
    return text if curve.status(level) == "ok" else text + "*"


def reading(curve: Fit) -> str:
    """The horizon that a fit gives, or why it gives none, as a sentence."""
    if curve.problem == "all_succeeded":
        return "Every run succeeded, so the horizon is longer than the longest task."
    if curve.problem == "all_failed":
        return "Every run failed, so the horizon is shorter than the shortest task."
    if curve.problem == "not_decreasing":
        return "Success does not fall with length, so there is no horizon."
    value = horizon(curve).rstrip("*")
    if not curve.has_horizon():
        return f"The horizon is far outside the tasks, so we can say only {value}."
    where = "" if curve.status() == "ok" else ", which is outside the tasks"
    return f"The fitted curve crosses 50% at {value}{where}."


def count(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def listed(words: Iterable[str]) -> str:
    """A list as in a sentence: "a", "a and b", "a, b and c"."""
    *first, last = words
    return f"{', '.join(first)} and {last}" if first else last


@lru_cache(maxsize=64)
def printable(text: str) -> str:
    """Text that a terminal shows and does not obey."""
    joiners = "\u200c\u200d"  # invisible, but some scripts need them
    shown = []
    for letter in text:
        hidden = unicodedata.category(letter) in ("Cc", "Cf", "Cs", "Zl", "Zp")
        if hidden and letter not in joiners:
            letter = ascii(letter)[1:-1]
        shown.append(letter)
    return "".join(shown)


def as_typed(text: object) -> str:
    """A user's text, or Python's: safe to print, and the same in every language."""
    return verbatim(printable(str(text)))


def quote(text: str) -> str:
    """The start of a user's text, safe to put in a message."""
    more = "..." if len(text) > 60 else ""
    return as_typed(f"'{text[:60]}{more}'")


def fixed(value: float, digits: int) -> str:
    """This many decimals, and no minus sign on a zero."""
    return f"{round(value, digits) + 0.0:.{digits}f}"
