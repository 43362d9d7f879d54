"""Which of a file's headings holds which column."""

from __future__ import annotations

from collections.abc import Sequence

from helpers.checks import InputError
from helpers.formats import as_typed, printable, quote
from helpers.language import verbatim
from helpers.reader.cells import letters
from helpers.reader.settings import (
    OF_A_LOG,
    SETTINGS,
    Holders,
    is_all_settings,
    may_hold,
)
from helpers.reader.units import unit_of

SYSTEM = ("model", "agent", "scaffold", "harness")  # together, they say who ran
NAMING = {"alias", "model", "agent"}  # a file with none of these holds one agent
TASK = ("task_id", "task_family", "human_minutes")
OUTCOMES = ("attempts", "successes", "success", "score_binarized")
INSPECT = ("task_name", "model_generate_config", "input")
SCORER = "score_"  # Inspect gives each scorer a column that begins so
METR_WEIGHTS = ("equaltaskweight", "invsqrttaskweight")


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

    def holders(self, headings: Sequence[str]) -> Holders:
        return Holders()

    def advice(self, headings: Sequence[str]) -> str:
        return "restore the header"

    def locate(self, headings: Sequence[str]) -> dict[str, int]:
        """Each column's position. Raises ValueError if the headings will not do."""
        found = self.find(headings)
        for name, places in found.items():
            if len(places) > 1:
                raise ValueError(f"column {verbatim(name)} is repeated; keep one")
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

    choosable = ("alias", *SYSTEM, *SETTINGS, "release_date", *TASK, *OUTCOMES)
    names: Sequence[str] = (*choosable, "eval_id")
    needed = {
        "task_id": [{"task_id"}],
        "human_minutes": [{"human_minutes"}],
        "attempts and successes (or success, or score_binarized)": [
            {"attempts", "successes"},
            {"success"},
            {"score_binarized"},
        ],
    }
    number = "human_minutes"
    synonyms = {
        "model": ["模型"],
        "release_date": ["发布日期"],
        "task_id": ["任务"],
        "task_family": ["metadata_task_family", "metadata_family", "任务族"],
        "human_minutes": ["人类用时（分钟）"],
        "attempts": ["n_runs", "运行次数"],
        "successes": ["n_successes", "成功次数"],
    }

    def __init__(self, choices: Sequence[str] = ()) -> None:
        self.chosen: dict[str, str] = {}
        self.more_scorers: list[str] = []  # for the rows that have no success
        self.unused: dict[str, None] = {}  # headings, in the file's order
        self.unit = "minutes"  # of the lengths
        for choice in choices:
            self.choose(choice)
        self.has_scorers = self.chosen.get("success", "").startswith(SCORER)
        if self.is_from_inspect():
            self.names = (*self.names, *INSPECT)

    def is_from_inspect(self) -> bool:
        return same(self.chosen.get("task_id", ""), "id")

    def is_export(self, headings: Sequence[str]) -> bool:
        return self.is_from_inspect() or {"eval_id", "epoch"} <= set(headings)

    def choose(self, choice: str) -> None:
        typed, _, heading = choice.partition("=")
        names = [
            name
            for name in self.choosable
            if any(same(typed, known) for known in (name, *self.synonyms.get(name, [])))
        ]
        if not names or not heading.strip():
            allowed = verbatim(", ".join(self.choosable))
            raise InputError(
                f"--column {quote(choice)} is not NAME=HEADING, with a heading from "
                f"your file and one of these names: {allowed}."
            )
        name = names[0]
        first = self.chosen.setdefault(name, heading.strip())
        if first != heading.strip():
            if name != "success" or not first.startswith(SCORER):
                raise InputError(
                    f"--column gives {verbatim(name)} two headings; keep one."
                )
            self.more_scorers.append(heading.strip())

    def headings_of(self, name: str) -> Sequence[str]:
        if name in self.chosen:
            return [self.chosen[name]]
        if name in self.displaced():
            return []
        return [name, *self.synonyms.get(name, [])]

    def displaced(self) -> set[str]:
        """An outcome that the user chose wins over any other in the file."""
        if self.chosen.keys() & {"success", "score_binarized"}:
            return {"successes", "success", "score_binarized"}
        if "successes" in self.chosen:
            return {"success", "score_binarized"}
        return set()

    def holders(self, headings: Sequence[str]) -> Holders:
        # A heading that is read as a column goes by that name, and by no other.
        places = self.locate(headings)
        names = {places[name]: name for name in (*places, *self.chosen)}
        is_export = self.is_export(headings)
        plain, nested = [], []
        for place, heading in enumerate(headings):
            if is_all_settings(names.get(place, heading)):
                plain.append((names.get(place, heading), place))
            elif is_export and OF_A_LOG.fullmatch(heading):
                plain.append((heading, place))
            elif place not in names and may_hold(heading):
                nested.append((heading, place))
        return Holders(plain, nested)

    def advice(self, headings: Sequence[str]) -> str:
        return f"name yours with --column NAME=HEADING ({on_offer(headings)})"

    def locate(self, headings: Sequence[str]) -> dict[str, int]:
        more = [("success", heading) for heading in self.more_scorers]
        for name, wanted in (*self.chosen.items(), *more):
            if not any(same(heading, wanted) for heading in headings):
                raise ValueError(
                    f"no heading {quote(wanted)} for --column {verbatim(name)} "
                    f"({on_offer(headings)})"
                )
        places = super().locate(headings)
        if self.has_scorers and self.is_export(headings):
            refuse_newer_scores([self.chosen["success"], *self.more_scorers], headings)
        self.unit = unit_of(headings[places["human_minutes"]])
        for place, heading in enumerate(headings):
            if heading.strip() and place not in places.values():
                self.unused[heading.strip()] = None
                if self.has_scorers and heading.startswith(SCORER):
                    places[SCORER + heading] = place  # apart from our own names
        return places

    def notes(self) -> list[str]:
        notes = [
            f"column {quote(heading)} was not used: tasks get METR's weights, "
            "1 / sqrt(tasks in the family)"
            for heading in sorted(self.unused)
            if "weight" in letters(heading) and letters(heading) not in METR_WEIGHTS
        ]
        if self.unit != "minutes":
            heading = quote(self.chosen["human_minutes"])
            notes.append(f"{heading} is read as {self.unit}, and turned into minutes")
        return notes


def refuse_newer_scores(chosen: Sequence[str], headings: Sequence[str]) -> None:
    """Inspect puts a scorer's second scores in score_match1, and so on upwards."""
    scores = {heading for heading in headings if heading.startswith(SCORER)}
    for first in sorted(scores):
        rounds = [first]
        while f"{first}{len(rounds)}" in scores:
            rounds.append(f"{first}{len(rounds)}")
        used = [one for one in rounds if letters(one) in map(letters, chosen)]
        if used and rounds[-1] not in used:
            old, new = as_typed(used[-1]), as_typed(rounds[-1])
            raise ValueError(
                f"{old} and {new} hold older and newer scores from one scorer, as "
                "inspect score appends by default; for the newer, give --column "
                f"success={new} instead, and for the older, add that option last"
            )


def on_offer(headings: Sequence[str]) -> str:
    text = printable(", ".join(name.strip() for name in headings if name.strip()))
    more = "..." if len(text) > 300 else ""
    return f"the file has: {verbatim(text[:300] + more)}"
