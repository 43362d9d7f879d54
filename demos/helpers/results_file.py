"""Read a results file into counts per agent and task, or stop at the first thing wrong with it.

The format is described in README.md, beside this file.
"""
from __future__ import annotations

import re
from collections.abc import Callable
from datetime import date
from typing import NamedTuple, TypeVar

from helpers.cells import Names, Numbers, date_readings, identity, is_blank, quote
from common import InputError
from helpers.rows import read_lines, read_rows, refuse, where

MAX_AGENTS = 500
MAX_TASKS = 50_000
MAX_PAIRS = 1_000_000  # of an agent and a task

# A name may hold a colon (llama3:8b), so the first form is YAML's own: a colon, then a space.
ENTRY_FORMS = (r"(.+?):(?:\s+(.*?))??(?:\s+#.*)?", r"(.+)[:：](.*)")

T = TypeVar("T")
Dated = dict[tuple[str, str], str]  # (agent, date as typed): where it first stands


class Task(NamedTuple):
    minutes: float
    family: str  # empty if none is given


class Agent(NamedTuple):
    name: str
    released: date | None
    counts: dict[int, tuple[int, int]]  # index of a task: attempts, successes


class Results(NamedTuple):
    tasks: list[Task]  # shortest first, so that the order of the rows cannot matter
    agents: list[Agent]  # by date, then name
    notes: list[str]  # on how the file was read


class Tally:
    """Everything read so far. It grows with agents and tasks, not with runs."""

    def __init__(self, path: str, point_is_decimal: bool) -> None:
        self.path, self.numbers = path, Numbers(point_is_decimal)
        self.agents, self.names = Names("agents", MAX_AGENTS), Names("tasks", MAX_TASKS)
        self.families = Names("families", MAX_TASKS)
        self.tasks: dict[str, tuple[Task, int]] = {}  # with the line that first gave it
        self.counts: dict[str, dict[str, tuple[int, int]]] = {}
        self.dates: Dated = {}
        self.name_column, self.pairs, self.repeats = "", 0, 0

    def add(self, number: int, row: dict[str, str]) -> None:
        at = where(self.path, number) + ", column "

        def cell(column: str, read: Callable[..., T], *more: object) -> T:
            try:
                return read(row[column], *more)
            except ValueError as cause:
                raise InputError(f"{at}{column}: {cause}.") from None

        def insist(holds: bool, column: str, cause: str) -> None:
            if not holds:
                raise InputError(f"{at}{column}: {quote(row.get(column, ''))} {cause}.")

        column = "alias" if "alias" in row else "model"
        self.name_column = self.name_column or column
        insist(column == self.name_column, "alias", "must be given on every line or on none")
        agent, name = cell(column, self.agents.add), cell("task_id", self.names.add)
        minutes = cell("human_minutes", self.numbers.read, at + "human_minutes")
        insist(minutes > 0, "human_minutes", "must be more than 0")
        insist(1e-6 <= minutes <= 1e9, "human_minutes", "is outside 0.000001 to 1,000,000,000")
        family = "" if is_blank(row.get("task_family", "")) else cell("task_family", self.families.add)
        task, first = self.tasks.setdefault(name, (Task(minutes, family), number))
        if task != (minutes, family):
            told = f"differs from line {first}: task {quote(row['task_id'])} has two"
            insist(abs(task.minutes / minutes - 1) < 1e-12, "human_minutes", f"{told} lengths")
            insist(task.family == family, "task_family", f"{told} families")
        if not is_blank(row.get("release_date", "")):
            cell("release_date", date_readings)
            self.dates.setdefault((agent, row["release_date"].strip()), at + "release_date")

        scores: dict[str, tuple[int, int]] = {c: (1, cell(c, self.numbers.outcome, at + c))
                                              for c in ("success", "score_binarized") if c in row}
        if "attempts" in row and "successes" in row:
            runs = cell("attempts", self.numbers.count, at + "attempts", 1)
            scores["successes"] = runs, cell("successes", self.numbers.count, at + "successes", 0)
            insist(scores["successes"][1] <= runs, "successes", "is more successes than attempts")
        elif "success" in row and not is_blank(row.get("attempts", "")):
            insist(cell("attempts", self.numbers.read, at + "attempts") == 1, "attempts",
                   "stands beside one run's success; rename success to successes, or drop attempts")
        (column, (runs, passes)), *others = scores.items()
        for other, score in others:
            insist(score == (runs, passes), other, f"disagrees with column {column}; keep one")
        counts = self.counts.setdefault(agent, {})
        runs_before, passes_before = counts.get(name, (0, 0))
        counts[name] = runs_before + runs, passes_before + passes
        self.repeats += runs_before > 0 and "successes" in scores
        self.pairs += runs_before == 0
        if self.pairs > MAX_PAIRS:
            raise refuse(self.path, number, f"past the limit of {MAX_PAIRS:,} agent-task pairs")


def settle_dates(dated: Dated) -> dict[str, date]:
    """Each agent's date. 03/04/2025 needs another date in the file to prove which is the month."""
    orders = {"day first", "month first"}
    for (_, text), place in dated.items():
        orders &= set(date_readings(text))
        if not orders:
            raise InputError(f"{place}: {quote(text)} has day and month in another order than "
                             "earlier dates; write dates as 2025-02-24.")
    dates: dict[str, date] = {}
    for (agent, text), place in dated.items():
        day, *others = {date_readings(text)[order] for order in orders}
        if others:
            raise InputError(f"{place}: {quote(text)} is ambiguous (day or month first?); write "
                             "dates as 2025-02-24.")
        if dates.setdefault(agent, day) != day:
            raise InputError(f"{place}: {quote(text)} is a second release date for this agent; "
                             f"the first is {dates[agent]}.")
    return dates


def read_dates(path: str, encoding: str) -> dict[str, date]:
    """Lines of `name: date`, as in METR's release_dates.yaml."""
    dated: Dated = {}
    for number, text in enumerate(read_lines(path, encoding), 1):
        text = text[:1000].strip()
        if text.startswith("#") or text in ("", "---", "..."):
            continue
        entry = next(filter(None, (re.fullmatch(form, text) for form in ENTRY_FORMS)), None)
        if not entry:
            raise refuse(path, number, f"{quote(text)} is not of the form name: 2025-02-24")
        name, value = (part.strip().strip("'\"") for part in entry.groups(""))
        if not is_blank(value):
            try:
                date_readings(value)
            except ValueError as cause:
                raise refuse(path, number, str(cause)) from None
            dated.setdefault((identity(name), value), where(path, number))
    if not dated:
        raise refuse(path, 0, "no line of the form name: 2025-02-24")
    return settle_dates(dated)


def read_results(path: str, dates_path: str | None = None, encoding: str = "utf-8") -> Results:
    notes: list[str] = []
    rows, point_is_decimal = read_rows(path, encoding, notes)
    tally = Tally(path, point_is_decimal)
    for number, row in rows:
        tally.add(number, row)
    if not tally.counts:
        raise refuse(path, 0, "no rows of results below the header")
    if ambiguity := tally.numbers.ambiguity():
        raise InputError(ambiguity + ".")
    dates = settle_dates(tally.dates)
    listed = {} if dates_path is None else read_dates(dates_path, encoding)
    if listed and listed.keys().isdisjoint(tally.counts):
        notes.append("--dates names none of these agents")
    for key, day in listed.items():
        if dates.get(key, day) != day:
            notes.append(f"--dates moves {tally.agents.shown(key)} from {dates[key]} to {day}")
        dates[key] = day
    notes += tally.agents.merged() + tally.names.merged() + tally.families.merged()
    if tally.repeats:
        notes.append(f"rows of counts added to an earlier row's agent and task: {tally.repeats}")
    order = sorted(tally.tasks, key=lambda name: (tally.tasks[name][0], name))
    index = {name: i for i, name in enumerate(order)}
    agents = [Agent(tally.agents.shown(key), dates.get(key),
                    dict(sorted((index[name], count) for name, count in counts.items())))
              for key, counts in tally.counts.items()]
    agents.sort(key=lambda agent: (agent.released or date.max, identity(agent.name)))
    return Results([tally.tasks[name][0] for name in order], agents, notes)
