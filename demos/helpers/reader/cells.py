"""What one cell means: a name, a number or an outcome.

Each reader raises ValueError with the cause, and Cells adds where it stands.
"""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, TypeVar

from helpers.checks import InputError
from helpers.formats import listed, printable, quote
from helpers.reader.lines import Place, Row

LONGEST_HEADING = 200
LONGEST_NAME = 300
LONGEST_NUMBER = 400
MOST_RUNS = 1_000_000

MISSING = ("", "na", "n/a", "#n/a", "nan")
BLANKS = (*MISSING, "nat", "null", "none")  # an agent may really be called "null"
# C (correct), I (incorrect) and N (no answer) are Inspect's. After them come Excel's
# words in other languages, and Chinese.
PASSES = "1 true yes y pass c wahr vrai verdadero 是 成功 通过".split()
FAILURES = "0 false no n fail i falsch faux falso 否 失败 未通过 不通过".split()
SEVERAL_SCORES = (
    "is a dictionary or a list of scores; put the one that means a pass in a column "
    "of its own, and name that with --column success=HEADING"
)

GROUPED = re.compile(  # 1,250 or 1 250 000 or 1.250,5
    r"(?P<whole>[1-9]\d{0,2}(?P<gap>[ '.,])\d{3}(?:(?P=gap)\d{3})*)"
    r"(?P<fraction>(?!(?P=gap))[.,]\d+)?"
)
PLAIN = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)([eE][+-]?\d+)?")

T = TypeVar("T")


def is_blank(text: str) -> bool:
    """Is an optional cell empty, in any of the ways that tools write that?"""
    return text.strip().lower() in BLANKS


@lru_cache(maxsize=4096)
def identity(name: str) -> str:
    """What is left of a name without case, spaces and invisible characters."""
    folded = "".join(unicodedata.normalize("NFKC", name).casefold().split())
    if folded.isprintable():
        return folded
    return "".join(c for c in folded if unicodedata.category(c) not in ("Cc", "Cf"))


@lru_cache(maxsize=1024)
def letters(heading: str) -> str:
    """A heading without case or punctuation, so that "Task ID" is task_id."""
    return re.sub(r"[\W_]", "", identity(heading[:LONGEST_HEADING]))


class Names:
    """The names in one column. Spellings with the same identity are one name."""

    def __init__(self, what: str, limit: int) -> None:
        self.what, self.limit = what, limit
        self.spellings: dict[str, Counter[str]] = {}

    def add(self, text: str) -> str:
        """Count this spelling, and return its identity."""
        if len(text) > LONGEST_NAME:
            raise ValueError(f"{quote(text)} is longer than {LONGEST_NAME} characters")
        key = identity(text)
        if key not in self.spellings:
            if key in MISSING:
                raise ValueError("the name is missing; fill it in, or delete the row")
            if len(self.spellings) == self.limit:
                raise ValueError(f"more than the limit of {self.limit:,} {self.what}")
            self.spellings[key] = Counter()
        self.spellings[key][" ".join(text.split())] += 1
        return key

    def shown(self, key: str) -> str:
        """The commonest spelling, safe to print."""
        counts = self.spellings[key]
        commonest = min(counts, key=lambda spelling: (-counts[spelling], spelling))
        return printable(unicodedata.normalize("NFC", commonest))

    def variants(self, key: str) -> str:
        """The first few spellings of a name that has several; or else nothing."""
        spellings = sorted(self.spellings[key])
        return listed(map(quote, spellings[:3])) if len(spellings) > 1 else ""

    def notes(self) -> list[str]:
        merged = filter(None, map(self.variants, self.spellings))
        return [f"{spellings} are read as one name" for spellings in merged]


class Number(NamedTuple):
    value: float
    mark: str  # its decimal point or comma, if it has one
    doubtful: bool  # could that mark as well group thousands?


@lru_cache(maxsize=4096)
def parse_number(text: str, form: str = "digits alone") -> Number:
    plain = unicodedata.normalize("NFKC", text).strip()
    if not plain:
        raise ValueError("the value is missing; fill it in, or delete the row")
    if grouped := GROUPED.fullmatch(plain):
        whole, gap, fraction = grouped.groups("")
        if gap in ".," and whole.count(gap) == 1 and not fraction:
            return Number(float(whole.replace(",", ".")), gap, doubtful=True)
        plain = whole.replace(gap, "") + fraction
    if not PLAIN.fullmatch(plain):
        raise ValueError(f"{quote(text)} is not a number; write {form}")
    mark = next((mark for mark in ",." if mark in plain), "")
    return Number(float(plain.replace(",", ".")), mark, doubtful=False)


def ambiguous(text: str) -> str:
    return (
        f"{quote(text)} is ambiguous (decimals or thousands?); use one decimal mark "
        "throughout and no thousands separator, or add a fourth decimal"
    )


class Cells:
    """Reads the cells of one file, a row at a time.

    1,250 is read as 1.25 only if the file proves a decimal comma, so call
    finish() after the last row.
    """

    def __init__(self, path: str, point_is_decimal: bool) -> None:
        self.path = path
        self.row = Row(0, {})
        self.proven = {"."} if point_is_decimal else set()  # to be decimal marks
        self.seen: set[str] = set()  # as decimal marks beyond doubt
        self.doubts: dict[str, InputError] = {}  # by mark

    def place(self, column: str) -> Place:
        return Place(self.path, self.row.line, column)

    def refuse(self, column: str, cause: str) -> InputError:
        """A refusal that begins with the cell's own text."""
        return self.place(column).refuse(f"{quote(self.text(column))} {cause}")

    def text(self, column: str) -> str:
        return self.row.cells.get(column, "")

    def is_filled(self, column: str) -> bool:
        return column in self.row.cells and not is_blank(self.row.cells[column])

    def read(self, column: str, reader: Callable[[str], T]) -> T:
        try:
            return reader(self.text(column))
        except ValueError as cause:
            raise self.place(column).refuse(str(cause)) from None

    def number(self, column: str, form: str = "digits alone") -> float:
        if len(self.text(column)) > LONGEST_NUMBER:
            raise self.refuse(column, "is too long for a number")
        value, mark, doubtful = self.read(column, lambda text: parse_number(text, form))
        if doubtful and mark not in self.doubts:
            self.doubts[mark] = self.place(column).refuse(ambiguous(self.text(column)))
        elif mark and not doubtful:
            self.proven.add(mark)
            self.seen.add(mark)
        return value

    def minutes(self, column: str, minutes_a_unit: float = 1) -> float:
        form = "the length in minutes, such as 90 for an hour and a half"
        if minutes_a_unit != 1:
            form = "the length as digits alone, in the unit that its heading names"
        value = self.number(column, form) * minutes_a_unit
        if value <= 0:
            raise self.refuse(column, "must be more than 0; give a length in minutes")
        if not 1e-6 <= value <= 1e9:
            raise self.refuse(column, "is outside 0.000001 to 1,000,000,000 minutes")
        return value

    def count(self, column: str) -> int:
        value = self.number(column)
        number = parse_number(self.text(column))
        if number.doubtful and number.mark not in self.proven:
            raise self.place(column).refuse(ambiguous(self.text(column)))
        if not (0 <= value <= MOST_RUNS and value.is_integer()):
            raise self.refuse(column, f"is not a whole number from 0 to {MOST_RUNS:,}")
        return int(value)

    def outcome(self, column: str) -> int:
        """1 for a pass, and 0 for a failure."""
        word = self.text(column).strip().lower()
        if word in PASSES or word in FAILURES:
            return int(word in PASSES)
        if word in BLANKS:
            raise self.place(column).refuse(
                "the score is missing; delete the rows of runs that were rerun or "
                "never scored, and put 0 only where the agent itself failed"
            )
        if word[0] in "{[":
            raise self.refuse(column, SEVERAL_SCORES)
        value = None if word[0].isalpha() else self.number(column)
        if value not in (0, 1):
            raise self.refuse(
                column,
                "is not 0, 1, TRUE, FALSE, yes, no, C, I or N; score each run as a "
                "pass or a failure, or put counts in columns attempts and successes",
            )
        return int(value == 1)

    def finish(self) -> None:
        """Refuse any number that could still mean two things."""
        for mark, refusal in self.doubts.items():
            if mark not in self.proven or self.seen - {mark}:
                raise refusal
