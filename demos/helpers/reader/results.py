"""Read a results file into counts for each agent and task, or refuse it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from helpers.formats import as_typed
from helpers.language import verbatim
from helpers.reader.cells import Cells, identity
from helpers.reader.columns import ResultColumns, on_offer
from helpers.reader.dates import ReleaseDates
from helpers.reader.dates_file import read_dates
from helpers.reader.inspect_logs import RENAMED, Logs, use_any_scorer
from helpers.reader.lines import Place, Row
from helpers.reader.roster import Key, Roster
from helpers.reader.rows import read_table
from helpers.reader.task_settings import without_task_settings
from helpers.reader.tasks import Task, TaskList

MAX_PAIRS = 1_000_000  # of an agent and a task


class Count(NamedTuple):
    runs: int
    passes: int

    def plus(self, other: Count) -> Count:
        return Count(self.runs + other.runs, self.passes + other.passes)


class Entrant(NamedTuple):
    """An agent, and what it did."""

    name: str
    released: date | None
    counts: dict[int, Count]  # by the task's number, rising
    is_baseline: bool = False  # people, and not a machine


class Results(NamedTuple):
    tasks: list[Task]  # shortest first, so that the order of rows cannot matter
    agents: list[Entrant]  # by date, then name
    notes: list[str]  # on how the file was read, not yet worded


def read_count(cells: Cells) -> Count:
    """The runs in one row, from every outcome column that it has."""
    row = cells.row.cells
    scores: dict[str, Count] = {}
    for column in ("success", "score_binarized"):
        if column in row:
            scores[column] = Count(1, cells.outcome(column))
    if "attempts" in row and "successes" in row:
        runs = cells.count("attempts")
        if runs == 0:
            raise cells.place("attempts").refuse(
                "0 attempts give no result; delete the rows of tasks that were not run"
            )
        passes = cells.count("successes")
        if passes > runs:
            raise cells.refuse("successes", f"is more successes than {runs} attempts")
        scores["successes"] = Count(runs, passes)
    elif "success" in row and cells.is_filled("attempts"):
        if cells.number("attempts") != 1:
            raise cells.refuse(
                "attempts",
                "stands beside one run's success; rename success to successes, "
                "or drop attempts",
            )
    first, *others = scores
    for other in others:
        if scores[other] != scores[first]:
            raise cells.refuse(
                other, f"disagrees with column {as_typed(first)}; keep one"
            )
    return scores[first]


class Tally:
    """Everything read so far. It grows with agents and tasks, not with runs."""

    def __init__(self, cells: Cells, columns: ResultColumns) -> None:
        self.cells, self.columns = cells, columns
        self.logs = Logs(columns.is_from_inspect())
        self.roster, self.released = Roster(), ReleaseDates()
        self.tasks = TaskList(cells.path)
        self.counts: dict[Key, dict[str, Count]] = {}
        self.pairs = 0
        self.repeats = 0  # rows of counts for a pair that already had some

    def add(self, row: Row) -> None:
        cells = self.cells
        cells.row = row
        agent, task = self.roster.add(cells), self.tasks.add(cells, self.columns.unit)
        if "eval_id" in row.cells:
            self.logs.add(cells, agent, task)
        text = cells.text("release_date").strip()
        if (agent, text) not in self.released.given and cells.is_filled("release_date"):
            self.released.add(agent, text, cells.place("release_date"))
        if self.columns.has_scorers and not cells.is_filled("success"):
            use_any_scorer(cells, self.columns.more_scorers)
        count = read_count(cells)
        counts = self.counts.setdefault(agent, {})
        if before := counts.get(task):
            if self.roster.unnamed:
                self.refuse_hidden_names()
            count = before.plus(count)
            self.repeats += "successes" in row.cells
        else:
            self.pairs += 1
        counts[task] = count
        if self.pairs > MAX_PAIRS:
            raise Place(cells.path, row.line).refuse(
                f"past the limit of {MAX_PAIRS:,} agent-task pairs"
            )

    def joined(
        self, true_keys: Mapping[Key, Key], true_tasks: Mapping[str, str]
    ) -> dict[Key, dict[str, Count]]:
        """The counts, with each agent and each task under one name."""
        joined: dict[Key, dict[str, Count]] = defaultdict(dict)
        for key, its_counts in self.counts.items():
            counts = joined[true_keys[key]]
            for name, count in its_counts.items():
                task = true_tasks[name]
                if task in counts and self.logs.lacks_solver:
                    raise Place(self.cells.path).refuse(RENAMED)
                counts[task] = counts[task].plus(count) if task in counts else count
        return joined

    def refuse_hidden_names(self) -> None:
        """A task has come twice with no model. Another column may say who ran it."""
        if self.columns.unused:
            raise self.cells.refuse(
                "task_id",
                "comes twice, and no column model says who ran it; if it is one "
                "agent, add that column with its name, or else name yours with "
                f"--column model=HEADING ({on_offer(list(self.columns.unused))})",
            )

    def notes(self, true_keys: Mapping[Key, Key]) -> list[str]:
        names = self.roster.shown()
        notes = self.logs.notes({key: names[true_keys[key]] for key in true_keys})
        if self.repeats:
            notes.append(
                "rows of counts added to an earlier row's agent and task: "
                f"{self.repeats:,}; if they were pasted twice, delete them, or the "
                "intervals will be too narrow"
            )
        return notes


def redate(
    dates: dict[object, date],
    roster: Roster,
    path: str,
    encoding: str,
    notes: list[str],
) -> None:
    """A date in the --dates file overrides the column's."""
    listed, used = read_dates(path, encoding), False
    for key, name in roster.shown().items():
        if day := roster.listed_date(key, name, listed, Place(path)):
            if dates.get(key, day) != day:
                who, before = verbatim(name), dates[key]
                notes.append(f"--dates moves {who} from {before} to {day}")
            dates[key], used = day, True
    if not used:
        notes.append("--dates names none of these agents")


def read_results(
    path: str,
    dates_path: str | None = None,
    encoding: str = "utf-8",
    choices: Sequence[str] = (),
) -> Results:
    """`choices` are the values of --column."""
    notes: list[str] = []
    columns = ResultColumns(choices)
    table = read_table(path, encoding, columns, notes)
    tally = Tally(Cells(path, table.point_is_decimal), columns)
    for row in table.rows:
        tally.add(row)
    if not tally.counts:
        raise Place(path).refuse("no rows of results below the header")
    tally.cells.finish()

    roster, samples = tally.roster, tally.tasks.samples
    true_tasks = tally.tasks.true_tasks()
    true_keys = without_task_settings(tally.counts, samples, true_tasks)
    roster.join(true_keys, Place(path))
    joined = tally.joined(true_keys, true_tasks)
    dates = tally.released.settle(true_keys.__getitem__)
    if dates_path is not None:
        redate(dates, roster, dates_path, encoding, notes)

    order = sorted(set(true_tasks.values()), key=lambda key: (samples[key].task, key))
    numbers = {key: number for number, key in enumerate(order)}
    agents = []
    for key, name in roster.shown().items():
        counts = {numbers[task]: count for task, count in joined[key].items()}
        counts = dict(sorted(counts.items()))
        agents.append(Entrant(name, dates.get(key), counts, roster.is_baseline(key)))
    agents.sort(key=lambda agent: (agent.released or date.max, identity(agent.name)))
    notes += columns.notes() + roster.notes() + tally.notes(true_keys)
    notes += tally.tasks.notes(true_tasks)
    return Results([samples[key].task for key in order], agents, notes)
