"""What one cell of a results file means: a name, a number, an outcome or a date.

Each reader raises ValueError with the cause; results_file.py adds the file, line and column.
"""
from __future__ import annotations

import re
import unicodedata
from collections import Counter
from datetime import date, timedelta
from functools import lru_cache

MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
MISSING = ("", "na", "n/a", "#n/a", "nan")
BLANKS = (*MISSING, "nat", "null", "none")  # an agent may really be called "null"
OUTCOMES = {"true": 1, "false": 0, "yes": 1, "no": 0, "pass": 1, "fail": 0,
            "wahr": 1, "falsch": 0, "vrai": 1, "faux": 0, "verdadero": 1, "falso": 0}  # local Excels


@lru_cache(maxsize=64)
def printable(text: str) -> str:
    """Text that a terminal shows and does not obey. Joiners stay: some scripts need them."""
    return "".join(ascii(c)[1:-1] if unicodedata.category(c) in ("Cc", "Cf", "Cs", "Zl", "Zp")
                   and c not in "\u200c\u200d" else c for c in text)


def quote(text: str) -> str:
    return f"'{printable(text[:60])}{'...' * (len(text) > 60)}'"


def is_blank(text: str) -> bool:
    """Whether an optional cell is empty, in any of the ways that tools write that."""
    return text.strip().lower() in BLANKS


@lru_cache(maxsize=4096)
def identity(name: str) -> str:
    """What is left of a name without case, spaces and invisible characters."""
    return "".join(c for c in unicodedata.normalize("NFKC", name).casefold()
                   if not c.isspace() and unicodedata.category(c) not in ("Cc", "Cf"))


class Names:
    """The names in one column. Spellings with the same identity are one name."""

    def __init__(self, what: str, limit: int) -> None:
        self.what, self.limit = what, limit
        self.spellings: dict[str, Counter[str]] = {}

    def add(self, text: str) -> str:
        if len(text) > 300:
            raise ValueError(f"{quote(text)} is longer than 300 characters")
        key = identity(text)
        if key in MISSING:
            raise ValueError("the name is missing")
        if key not in self.spellings:
            if len(self.spellings) == self.limit:
                raise ValueError(f"the file has more than the limit of {self.limit:,} {self.what}")
            self.spellings[key] = Counter()
        self.spellings[key][" ".join(text.split())] += 1
        return key

    def shown(self, key: str) -> str:
        """The commonest spelling, safe to print."""
        counts = self.spellings[key]
        return printable(unicodedata.normalize("NFC", min(counts, key=lambda s: (-counts[s], s))))

    def merged(self) -> list[str]:
        return [f"{' and '.join(map(quote, sorted(counts)[:3]))} are read as one name"
                for counts in self.spellings.values() if len(counts) > 1]


@lru_cache(maxsize=4096)
def parse_number(text: str) -> tuple[float, str, bool]:
    """The value, its decimal mark, and whether that mark could as well group thousands."""
    plain = unicodedata.normalize("NFKC", text).strip()
    if grouped := re.fullmatch(r"([1-9]\d{0,2}([ '.,])\d{3}(?:\2\d{3})*)((?!\2)[.,]\d+)?", plain):
        whole, separator, fraction = grouped.groups("")
        if separator in ".," and whole.count(separator) == 1 and not fraction:
            return float(whole.replace(",", ".")), separator, True
        plain = whole.replace(separator, "") + fraction
    if not re.fullmatch(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)([eE][+-]?\d+)?", plain):
        raise ValueError(f"{quote(text)} is not a number" if plain else "the value is missing")
    return float(plain.replace(",", ".")), "," if "," in plain else "." * ("." in plain), False


class Numbers:
    """The numbers in one file. 1,250 is read as 1.25 only if the file proves a decimal comma."""

    def __init__(self, point_is_decimal: bool) -> None:
        self.proven = {"."} if point_is_decimal else set()
        self.seen: set[str] = set()
        self.doubtful: dict[str, tuple[str, str]] = {}  # mark: the first such cell, and its place

    def read(self, text: str, place: str) -> float:
        if len(text) > 400:
            raise ValueError(f"{quote(text)} is too long for a number")
        value, mark, doubtful = parse_number(text)
        if doubtful:
            self.doubtful.setdefault(mark, (text, place))
        elif mark:
            self.proven.add(mark)
            self.seen.add(mark)
        return value

    def count(self, text: str, place: str, least: int) -> int:
        value = self.read(text, place)
        _, mark, doubtful = parse_number(text)
        if doubtful and mark not in self.proven:
            raise ValueError(self.advice(text))
        if not (least <= value <= 1e6 and value.is_integer()):
            raise ValueError(f"{quote(text)} is not a whole number from {least} to 1,000,000")
        return int(value)

    def outcome(self, text: str, place: str) -> int:
        word = text.strip().lower()
        if word in BLANKS:
            raise ValueError("the score is missing")
        if word in OUTCOMES:
            return OUTCOMES[word]
        if word[0].isalpha() or (value := self.read(text, place)) not in (0, 1):
            raise ValueError(f"{quote(text)} is not 0, 1, TRUE or FALSE (counts go in columns "
                             "attempts and successes)")
        return int(value)

    def ambiguity(self) -> str:
        """Once the file is read: a message on a number that could mean two things, if any."""
        for mark, (text, place) in self.doubtful.items():
            if mark not in self.proven or self.seen - {mark}:
                return f"{place}: {self.advice(text)}"
        return ""

    @staticmethod
    def advice(text: str) -> str:
        return (f"{quote(text)} is ambiguous (decimals or thousands?); use one decimal mark "
                "throughout and no thousands separator, or add a fourth decimal")


@lru_cache(maxsize=4096)
def date_readings(text: str) -> dict[str, date]:
    """The date that a cell means in a "day first" and in a "month first" file, where it has one."""
    plain = unicodedata.normalize("NFKC", text[:60]).strip().lower()
    if re.fullmatch(r"[1-3]\d{12}", plain):  # milliseconds since 1970, as pandas writes JSON
        plain = str(date(1970, 1, 1) + timedelta(milliseconds=int(plain)))
    plain = re.sub(r"[t ]\s*\d{1,2}:\d\d.*", "", plain)  # a time of day
    plain = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", plain)
    parts = re.split(r"[-/.,\s年月日]+", plain.rstrip("日. "))
    orders: dict[str, list[str]] = {}
    if len(parts) == 3:
        first, second, third = (str(MONTHS.index(p[:3]) + 1) if p[:3] in MONTHS else p
                                for p in parts)
        orders = {"day first": [third, second, first], "month first": [third, first, second]}
        if len(first) == 4:
            orders = dict.fromkeys(orders, [first, second, third])
        elif [first, second] != parts[:2]:  # a month by name leaves no doubt
            orders = dict.fromkeys(orders, orders["day first" if first == parts[0] else "month first"])
    readings = {}
    for order, fields in orders.items():
        try:
            if 1950 <= int(fields[0]) <= 2100:
                readings[order] = date(*map(int, fields))
        except (ValueError, OverflowError):
            continue
    if not readings:
        raise ValueError(f"{quote(text)} is not a date from 1950 to 2100 with a four-digit year; "
                         "write it as 2025-02-24")
    return readings
