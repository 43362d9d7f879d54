"""Dates as people type them, and the file that --dates names."""

from __future__ import annotations

import csv
import re
import unicodedata
from collections.abc import Iterator
from datetime import date, timedelta
from functools import lru_cache

from common import DAYS_A_YEAR
from helpers.formats import quote
from helpers.reader.cells import identity, is_blank
from helpers.reader.lines import Place, read_lines
from helpers.reader.metr_yaml import LONGEST_ENTRY, is_filler, parse_entry
from helpers.reader.rows import SEPARATORS

MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
ORDERS = ("day first", "month first")
YEARS = range(1950, 2101)
DATE_HEADING = re.compile(r"\D*(date|release|日期)\D*", re.IGNORECASE)
FORM = "write one agent a line, as name: 2025-02-24 or name,2025-02-24"


def year_of(day: date) -> float:
    """A date as a number of years: 1 January 2024 is 2024.0."""
    return 2024 + (day - date(2024, 1, 1)).days / DAYS_A_YEAR


def date_fields(text: str) -> list[str]:
    plain = unicodedata.normalize("NFKC", text[:60]).strip().lower()
    if re.fullmatch(r"[1-3]\d{12}", plain):  # milliseconds, as pandas writes JSON
        plain = str(date(1970, 1, 1) + timedelta(milliseconds=int(plain)))
    plain = re.sub(r"[t ]\s*\d{1,2}:\d\d.*", "", plain)  # a time of day
    plain = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", plain)
    return re.split(r"[-/.,\s年月日]+", plain.rstrip("日. "))


def date_in(fields: list[str], order: str) -> date | None:
    """The date in a file of this order. A year first, or a month's name, overrides."""
    if len(fields) != 3:
        return None
    day, month, year = fields
    if len(day) == 4 and day.isdigit():
        year, day = day, year
    elif day[:3] in MONTHS or (order == "month first" and month[:3] not in MONTHS):
        day, month = month, day
    try:
        number = MONTHS.index(month[:3]) + 1 if month[:3] in MONTHS else int(month)
        return date(int(year), number, int(day)) if int(year) in YEARS else None
    except (ValueError, OverflowError):
        return None


@lru_cache(maxsize=4096)
def readings(text: str) -> dict[str, date]:
    """What a cell means in each order of day and month in which it has a meaning."""
    found = {order: date_in(date_fields(text), order) for order in ORDERS}
    return {order: day for order, day in found.items() if day}


class Dates:
    """The dates of one file. 03/04/2025 needs another to prove which is the month."""

    def __init__(self) -> None:
        self.orders = set(ORDERS)
        self.places: dict[str, Place] = {}  # where each text first stands

    def add(self, text: str, place: Place) -> None:
        if text in self.places:
            return
        if not readings(text):
            raise place.refuse(
                f"{quote(text)} is not a date from {YEARS[0]} to {YEARS[-1]} with a "
                "four-digit year; write it as 2025-02-24"
            )
        self.orders &= set(readings(text))
        if not self.orders:
            raise place.refuse(
                f"{quote(text)} has day and month in another order than earlier "
                "dates; write dates as 2025-02-24"
            )
        self.places[text] = place

    def meaning(self, text: str) -> date:
        """Ask only once every date has been added."""
        day, *others = {readings(text)[order] for order in self.orders}
        if others:
            raise self.places[text].refuse(
                f"{quote(text)} is ambiguous (day or month first?); "
                "write dates as 2025-02-24"
            )
        return day


class ReleaseDates:
    """One date for each agent, however often it is given."""

    def __init__(self) -> None:
        self.dates = Dates()
        self.given: dict[tuple[object, str], Place] = {}  # by agent and text

    def add(self, agent: object, text: str, place: Place) -> None:
        self.dates.add(text, place)
        self.given.setdefault((agent, text), place)

    def settle(self) -> dict[object, date]:
        settled: dict[object, date] = {}
        for (agent, text), place in self.given.items():
            day = self.dates.meaning(text)
            if settled.setdefault(agent, day) != day:
                raise place.refuse(
                    f"{quote(text)} is a second release date for this agent, after "
                    f"{settled[agent]}; keep one, or give each version its own name"
                )
        return settled


def splittings(text: str) -> Iterator[list[str]]:
    """Each way to read a line as a name and a date. A name may hold a colon."""
    if entry := parse_entry(text):
        yield [entry.key, entry.value]
    for separator in SEPARATORS:
        cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
        while len(cells) > 2 and not cells[-1].strip():
            cells.pop()
        if len(cells) == 2:
            yield cells[::-1] if readings(cells[0]) else cells
    if loose := re.fullmatch(r"(.+)[:：](.*)", text.strip()):
        yield list(loose.groups())


def is_header(pair: list[str]) -> bool:
    return any(DATE_HEADING.fullmatch(cell) for cell in pair) and all(
        cell.strip() and not readings(cell) for cell in pair
    )


def read_dates(path: str, encoding: str) -> dict[object, date]:
    """Dates by each name's identity, from `name: date` lines or two CSV columns."""
    released = ReleaseDates()
    fault = None  # so far only a title, if a header follows
    for number, text in enumerate(read_lines(path, encoding), 1):
        text, place = text[:LONGEST_ENTRY].rstrip("\n"), Place(path, number)
        if is_filler(text.strip(SEPARATORS)):
            continue
        pairs = list(splittings(text))
        dated = [pair for pair in pairs if pair[0].strip() and readings(pair[1])]
        indented = text[0].isspace() or text.startswith("- ")
        if indented and pairs and DATE_HEADING.fullmatch(pairs[0][0]):
            raise place.refuse(f"the dates are nested under each name; {FORM}")
        if dated:
            released.add(identity(dated[0][0]), dated[0][1].strip(), place)
        elif not released.given and any(map(is_header, pairs)):
            fault = None
        elif not any(is_blank(value) for _, value in pairs):
            fault = fault or place.refuse(line_fault(text, pairs, indented))
    if fault:
        raise fault
    if not released.given:
        raise Place(path).refuse(f"holds no dates; {FORM}")
    return released.settle()


def line_fault(text: str, pairs: list[list[str]], indented: bool) -> str:
    if not pairs or not pairs[0][0].strip():
        return f"{quote(text)} is not just a name and a date; {FORM}"
    nested = ", and nothing nested under a name is read" if indented else ""
    return f"{quote(pairs[0][1].strip())} is not a date{nested}; {FORM}"
