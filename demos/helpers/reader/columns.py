"""Which of a file's headings holds which column."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache

from helpers.checks import InputError
from helpers.formats import printable, quote
from helpers.reader.cells import identity

LONGEST_HEADING = 200
SYSTEM = ("model", "agent", "scaffold", "harness")  # together, they say who ran
SETTINGS = ("solver", "reasoning_effort", "temperature")  # noted if they vary
TASK = ("task_id", "task_family", "human_minutes")
OUTCOMES = ("attempts", "successes", "success", "score_binarized")
METR_WEIGHTS = ("equaltaskweight", "invsqrttaskweight")


@lru_cache(maxsize=1024)
def letters(heading: str) -> str:
    """A heading without case or punctuation, so that "Task ID" is task_id."""
    return re.sub(r"[\W_]", "", identity(heading[:LONGEST_HEADING]))


class Columns:
    """A table's columns, found by name. Each kind of table lists its own."""

    names: Sequence[str] = ()
    needed: dict[str, list[set[str]]] = {}  # what to call it: the sets that will do
    number = ""  # a column that holds a number in every row

    def headings_of(self, name: str) -> Sequence[str]:
        """The headings that mean this column, best first."""
        return [name]

    def find(self, headings: Sequence[str]) -> dict[str, list[int]]:
        """Each column that is present, with every position that claims it."""
        found = {}
        for name in self.names:
            for wanted in self.headings_of(name):
                places = [i for i, text in enumerate(headings) if same(text, wanted)]
                if places:
                    found[name] = places
                    break
        return found

    def lacking(self, found: dict[str, list[int]]) -> list[str]:
        return [
            need
            for need, ways in self.needed.items()
            if not any(way <= found.keys() for way in ways)
        ]

    def advice(self, headings: Sequence[str]) -> str:
        return "restore the header"

    def locate(self, headings: Sequence[str]) -> dict[str, int]:
        """Each column's position. Raises ValueError if the headings will not do."""
        found = self.find(headings)
        for name, places in found.items():
            if len(places) > 1:
                raise ValueError(f"column {name} is repeated; keep one")
        if lacking := self.lacking(found):
            missing = "; ".join(f"no column {need}" for need in lacking)
            raise ValueError(f"{missing}; {self.advice(headings)}")
        return {name: places[0] for name, places in found.items()}


def same(heading: str, wanted: str) -> bool:
    if letters(wanted):
        return letters(heading) == letters(wanted)
    return heading.strip() == wanted  # such as "#"


class ResultColumns(Columns):
    """The columns of a results file, with the user's --column choices."""

    names = ("alias", *SYSTEM, *SETTINGS, "release_date", *TASK, *OUTCOMES)
    needed = {
        "model (or agent, or alias)": [{"model"}, {"agent"}, {"alias"}],
        "task_id": [{"task_id"}],
        "human_minutes": [{"human_minutes"}],
        "attempts and successes (or success, or score_binarized)": [
            {"attempts", "successes"},
            {"success"},
            {"score_binarized"},
        ],
    }
    number = "human_minutes"
    synonyms = {"attempts": "n_runs", "successes": "n_successes"}

    def __init__(self, choices: Sequence[str] = ()) -> None:
        self.chosen: dict[str, str] = {}
        self.unused_weights: set[str] = set()
        for choice in choices:
            self.choose(choice)

    def choose(self, choice: str) -> None:
        typed, _, heading = choice.partition("=")
        name = next((name for name in self.names if same(typed, name)), None)
        if name is None or not heading.strip():
            raise InputError(
                f"--column {quote(choice)} is not NAME=HEADING, with a heading from "
                f"your file and one of these names: {', '.join(self.names)}."
            )
        if self.chosen.setdefault(name, heading.strip()) != heading.strip():
            raise InputError(f"--column gives {name} two headings; keep one.")

    def headings_of(self, name: str) -> Sequence[str]:
        if name in self.chosen:
            return [self.chosen[name]]
        if name in self.displaced():
            return []
        return [name, self.synonyms.get(name, name)]

    def displaced(self) -> set[str]:
        """An outcome that the user chose wins over any other in the file."""
        if self.chosen.keys() & {"success", "score_binarized"}:
            return {"successes", "success", "score_binarized"}
        if "successes" in self.chosen:
            return {"success", "score_binarized"}
        return set()

    def advice(self, headings: Sequence[str]) -> str:
        return f"name yours with --column NAME=HEADING ({on_offer(headings)})"

    def locate(self, headings: Sequence[str]) -> dict[str, int]:
        for name, wanted in self.chosen.items():
            if not any(same(heading, wanted) for heading in headings):
                raise ValueError(
                    f"no heading {quote(wanted)} for --column {name} "
                    f"({on_offer(headings)})"
                )
        places = super().locate(headings)
        for place, heading in enumerate(headings):
            weight = "weight" in letters(heading) and place not in places.values()
            if weight and letters(heading) not in METR_WEIGHTS:
                self.unused_weights.add(heading.strip())
        return places

    def notes(self) -> list[str]:
        return [
            f"column {quote(heading)} was not used: tasks get METR's weights, "
            "1 / sqrt(tasks in the family)"
            for heading in sorted(self.unused_weights)
        ]


def on_offer(headings: Sequence[str]) -> str:
    text = printable(", ".join(name.strip() for name in headings if name.strip()))
    more = "..." if len(text) > 300 else ""
    return f"the file has: {text[:300]}{more}"
