"""Dates as people type them, and as spreadsheets save them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from datetime import date, timedelta
from functools import cached_property, lru_cache
from typing import Any

from helpers.formats import quote
from helpers.reader.lines import Place

MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
ORDERS = ("day first", "month first")
YEARS = range(1950, 2101)
FIRST_AGENTS = 18  # none is older than 2018, so 14/02/19 does not begin with a year
LEAST_FIRSTS = 3  # fewer dates could fall on the first of a month by chance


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
    if re.fullmatch(r"\d\d", year):
        year = ("19" if int(year) >= YEARS[0] % 100 else "20") + year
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


def may_begin_with_year(text: str) -> bool:
    """25/02/24 is 25 February 2024 in Britain, and 24 February 2025 in China."""
    fields = date_fields(text)
    if not all(field.isdecimal() and len(field) <= 2 for field in fields):
        return False
    year, month, day = map(int, fields)
    return year >= FIRST_AGENTS and month <= 12 and day <= 31


def are_firsts_of_months(days: set[date]) -> bool:
    """Were these dates given only to the month, as the template's are?

    Read in the other order, all would fall in the first 12 days of January, in
    more than one year. No real list of releases does that.
    """
    years = {day.year for day in days}
    enough = len(days) >= LEAST_FIRSTS and len(years) > 1
    return enough and all(day.day == 1 for day in days)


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
                f"{quote(text)} is not a date from {YEARS[0]} to {YEARS[-1]}; "
                "write it as 2025-02-24"
            )
        self.orders &= set(readings(text))
        if not self.orders:
            raise place.refuse(
                f"{quote(text)} has day and month in another order than earlier "
                "dates; write dates as 2025-02-24"
            )
        self.places[text] = place

    @cached_property
    def likely_orders(self) -> set[str]:
        """The orders that the file as a whole leaves open."""
        in_doubt = [
            text for text in self.places if len(set(readings(text).values())) > 1
        ]
        for order in self.orders:
            if are_firsts_of_months({readings(text)[order] for text in in_doubt}):
                return {order}
        return self.orders

    @cached_property
    def year_may_be_first(self) -> bool:
        short = [text for text in self.places if not re.search(r"\d{4}", text)]
        return all(map(may_begin_with_year, short))

    def meaning(self, text: str) -> date:
        """Ask only once every date has been added."""
        if self.year_may_be_first and may_begin_with_year(text):
            raise self.places[text].refuse(
                f"{quote(text)} is ambiguous (day or year first?); "
                "write dates as 2025-02-24"
            )
        day, *others = {readings(text)[order] for order in self.likely_orders}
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
        self.given: dict[tuple[Any, str], Place] = {}  # by agent and text

    def add(self, agent: object, text: str, place: Place) -> None:
        self.dates.add(text, place)
        self.given.setdefault((agent, text), place)

    def settle(
        self, true_name: Callable[[Any], object] = lambda agent: agent
    ) -> dict[object, date]:
        settled: dict[object, date] = {}
        for (agent, text), place in self.given.items():
            day, agent = self.dates.meaning(text), true_name(agent)
            if settled.setdefault(agent, day) != day:
                raise place.refuse(
                    f"{quote(text)} is a second release date for this agent, after "
                    f"{settled[agent]}; keep one, or give each version its own name"
                )
        return settled
