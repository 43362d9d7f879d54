"""The tasks of one file, and which of Inspect's samples are the same task."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from math import isclose
from typing import NamedTuple

from helpers.checks import InputError
from helpers.formats import as_typed, quote
from helpers.reader.cells import Cells, Names, identity
from helpers.reader.columns import TASK
from helpers.reader.inspect_logs import EXPORT, NO_IDS
from helpers.reader.lines import Place
from helpers.reader.units import MINUTES_IN

MAX_TASKS = 50_000


class Task(NamedTuple):
    minutes: float
    family: str  # empty if none is given


class Sample(NamedTuple):
    """A task as the file names it. Only Inspect's exports have evals and inputs."""

    task: Task
    line: int  # the first that has it
    eval_name: str
    id: str
    inputs: set[int]  # the hash of each, since an input can be very long

    def __str__(self) -> str:
        return f"sample {quote(self.id)} of {quote(self.eval_name)}"


class Clash(NamedTuple):
    """A task that is given a second length or family."""

    place: Place
    cause: str
    hint: str


class TaskList:
    """Each task must keep one length and one family."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.names = Names("tasks", MAX_TASKS)
        self.families = Names("families", MAX_TASKS)
        self.samples: dict[str, Sample] = {}
        self.clashes: dict[str, Clash] = {}
        self.wordings: dict[tuple[str | None, ...], str] = {}

    def add(self, cells: Cells, unit: str) -> str:
        """The row's task. Most rows repeat one word for word, and need no reading."""
        row = cells.row.cells
        wording = tuple(map(row.get, (*TASK, "task_name")))
        key = self.wordings.get(wording) or self.read(cells, unit)
        if len(self.wordings) < MAX_TASKS:
            self.wordings[wording] = key
        if "input" in row and cells.is_filled("input"):
            self.samples[key].inputs.add(hash(row["input"].strip()))
        return key

    def read(self, cells: Cells, unit: str) -> str:
        sample_id, eval_name = cells.text("task_id"), ""
        if cells.is_filled("task_name") and cells.is_filled("task_id"):
            eval_name = cells.text("task_name")  # every eval may have a sample 1
            cells.row.cells["task_id"] = f"{eval_name}/{sample_id}"
        key = cells.read("task_id", self.names.add)
        minutes = cells.minutes("human_minutes", MINUTES_IN[unit])
        family = ""
        if cells.is_filled("task_family"):
            family = cells.read("task_family", self.families.add)
        if key not in self.samples:
            task, line = Task(minutes, family), cells.row.line
            self.samples[key] = Sample(task, line, eval_name, sample_id, set())
        elif not isclose(self.samples[key].task.minutes, minutes, rel_tol=1e-12):
            self.clash(cells, key, "human_minutes", "lengths")
        elif self.samples[key].task.family != family:
            self.clash(cells, key, "task_family", "families")
        return key

    def clash(self, cells: Cells, key: str, column: str, things: str) -> None:
        if key not in self.clashes:
            cause = (
                f"{quote(cells.text(column))} differs from line "
                f"{self.samples[key].line}, so task {quote(cells.text('task_id'))} "
                f"has two {things}"
            )
            row, hint = cells.row.cells, ""
            if "eval_id" in row and "task_name" not in row:
                hint = f"; if two evals share sample ids, {EXPORT}"
            self.clashes[key] = Clash(cells.place(column), cause, hint)

    def refusal(self) -> InputError:
        """Of the first clash."""
        key, (place, cause, hint) = next(iter(self.clashes.items()))
        extent = f"tasks affected: {len(self.clashes):,} of {len(self.samples):,}"
        if spellings := self.names.variants(key):
            return place.refuse(
                f"{cause}, because the ids {spellings} were read as one (case and "
                f"spaces are ignored); if they are two tasks, rename one ({extent})"
                f"{hint}"
            )
        if len(self.samples[key].inputs) > 1:
            return place.refuse(
                f"{cause} and two inputs, so one id stands for different samples "
                f"({extent}){hint}; {NO_IDS}"
            )
        return place.refuse(
            f"{cause} ({extent}); give each task one length (METR takes the geometric "
            "mean of people's times) and one family, or different tasks different "
            f"ids (--column task_id=HEADING picks another column){hint}"
        )

    def true_tasks(self) -> dict[str, str]:
        """For each task, the first one with the same id, length, family and input."""
        if self.clashes:
            raise self.refusal()
        self.refuse_renumbering()
        alike = defaultdict(list)
        for key in sorted(self.samples):
            alike[identity(self.samples[key].id), self.samples[key].task].append(key)
        found = {}
        for keys in alike.values():
            self.refuse_missing_proof([self.samples[key] for key in keys])
            owners: dict[int, str] = {}  # by input
            for key in keys:
                inputs = self.samples[key].inputs
                found[key] = min((owners.get(one, key) for one in inputs), default=key)
                owners.update(dict.fromkeys(inputs, found[key]))
        return found

    def refuse_missing_proof(self, alike: list[Sample]) -> None:
        blank, *others = sorted(alike, key=lambda sample: len(sample.inputs))
        if others and not blank.inputs:
            raise Place(self.path, blank.line).refuse(
                f"{blank} and {others[0]} have the same length and family, and no "
                f"input shows whether they are one task; {EXPORT}"
            )

    def refuse_renumbering(self) -> None:
        """An input that each eval has only once should have one number in them all."""
        numbered = defaultdict(list)
        for _, sample in sorted(self.samples.items()):
            for one in sample.inputs if sample.id.isdecimal() else ():
                numbered[one].append(sample)
        for samples in numbered.values():
            if len({sample.eval_name for sample in samples}) < len(samples):
                continue  # a prompt that many tasks share
            firsts: dict[Task, Sample] = {}
            for sample in samples:
                first = firsts.setdefault(sample.task, sample)
                if first.id != sample.id:
                    raise Place(self.path, sample.line).refuse(
                        f"{first} and {sample} have the same input, length and "
                        f"family, but not the same id; {NO_IDS}"
                    )

    def notes(self, true_tasks: dict[str, str]) -> Iterator[str]:
        joined = Counter(
            (self.samples[first].eval_name, self.samples[key].eval_name)
            for key, first in true_tasks.items()
            if key != first
        )
        for (first, second), samples in sorted(joined.items()):
            yield (
                f"samples that {quote(first)} and {quote(second)} share, by id, "
                f"length, family and input, each read as one task: {samples:,}"
            )
        reworded = [key for key, one in self.samples.items() if len(one.inputs) > 1]
        if reworded:
            example = as_typed(self.names.shown(min(reworded)))
            yield (
                f"ids with several inputs, each read as one task: {len(reworded):,}, "
                f"such as {example}; if those are different tasks, give them "
                "different ids"
            )
        yield from self.names.notes() + self.families.notes()
