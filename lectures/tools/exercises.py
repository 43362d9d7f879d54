"""The boxes of the worked answers that need a fit or a demo to be run."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from math import log2
from pathlib import Path
from types import ModuleType
from typing import Any

from common import Point, climb, fit
from helpers.checks import InputError
from helpers.language import english, verbatim
from helpers.screen import Shown, Table, Words, prepare
from tools import DEMOS
from tools.baseline import BASELINE
from tools.capture import edited, record

Rows = list[tuple[float, float]]  # minutes, success rate
Box = list[Shown]  # which the build words in each page's language

PENALTY = 0.00001  # as in the lecture's scratch.py, whatever common.py has
SCRATCH: Rows = [(1, 1.0), (4, 1.0), (16, 0.9), (64, 0.8), (256, 0.6), (1024, 0.4)]


def script(stem: str) -> Path:
    path = DEMOS / f"{stem}.py"
    if not path.exists():
        raise InputError(f"demos/{path.name} is gone, so delete this answer too.")
    return path


def load(stem: str, **edits: object) -> Any:
    """A demo as a module, with the baseline's constants and then these edits."""
    path = script(stem)
    module = ModuleType(stem)
    tree = edited(path, {**BASELINE.get(stem, {}), **edits})
    exec(compile(tree, str(path), "exec"), module.__dict__)
    return module


def paragraph(text: str) -> Shown:
    return prepare("paragraph", Words(text), english)


def table(*cells: list[str]) -> Shown:
    return prepare("table", Table(list(cells)), english)


def settings(values: dict[str, object]) -> str:
    return verbatim(", ".join(f"{name}={value!r}" for name, value in values.items()))


def rerun(stem: str, part: int, **edits: object) -> Box:
    """One part of a demo with an exercise's edit, and every constant behind it."""
    others = {k: v for k, v in BASELINE[stem].items() if k not in edits}
    (run,) = record(script(stem), {**others, **edits}, part).parts
    return [
        paragraph(f"Demo {stem[:2]} with {settings(edits)}"),
        *run.items,
        paragraph(f"Its other constants: {settings(others)}"),
    ]


def points_of(rows: Rows) -> list[Point]:
    return [Point(log2(minutes), 1 / len(rows), rate) for minutes, rate in rows]


def horizons(rows: Rows, penalty: float = PENALTY) -> list[str]:
    curve = fit(points_of(rows), penalty)
    return [f"{curve.horizon(level):.1f} min" for level in (0.5, 0.8)]


def versus(cases: dict[str, Rows], penalty: float = PENALTY) -> Box:
    """The scratch agent's horizons, then those of each changed case."""
    header = ["the scratch agent", "50% horizon", "80% horizon"]
    changed = [[name, *horizons(rows, penalty)] for name, rows in cases.items()]
    return [table(header, ["as given", *horizons(SCRATCH)], *changed)]


def boosted(band: float) -> Rows:
    return [(d, rate + 0.2 if d == band else rate) for d, rate in SCRATCH]


def doubled(from_minutes: float) -> Rows:
    return [(2 * d if d >= from_minutes else d, rate) for d, rate in SCRATCH]


def newton() -> Box:
    """The lecture's three tasks, whose logits lie on a line."""
    path = climb(points_of([(1, 0.9), (4, 0.75), (16, 0.5)]), penalty=0)
    rows = []
    for step, curve in enumerate(path[1:5], 1):
        horizon = f"{2 ** curve.log_horizon():.2f} min"
        rows.append([str(step), f"{curve.a:.4f}", f"{curve.b:.4f}", horizon])
    return [table(["step", "a", "b", "50% horizon"], *rows)]


def ledger() -> Box:
    demo = load("12_measurement_ledger")
    complete = dict.fromkeys(("system", "harness", *demo.MUST_MATCH), "stated")
    mine = {**complete, "budget": None}
    cases = {
        "the original": complete,
        "another such copy": mine,
        "a claim with no tools": {**complete, "tools": "no tools"},
    }
    rows = []
    for name, other in cases.items():
        verdict = demo.compare(mine, other)
        rows.append([name, verdict.word, ", ".join(verdict.fields)])
    return [
        paragraph(f"Demo 12 with {settings({'MUST_MATCH': demo.MUST_MATCH})}"),
        table(["our copy, against", "verdict", "because of"], *rows),
    ]


ANSWERS: dict[str, Callable[[], Box]] = {
    "newton": newton,
    "1.2": partial(versus, {"80% on 1-minute tasks": [(1, 0.8), *SCRATCH[1:]]}),
    "1.3": partial(rerun, "01_time_horizon", 4, DOUBLING_MONTHS=3),
    "3.1": partial(rerun, "03_bootstrap_ci", 4, FAMILY_SPREAD=0),
    "4.2": partial(rerun, "04_trend_windows", 3, MODEL_SPREAD=0),
    "4.3": partial(rerun, "04_trend_windows", 5, MODEL_SPREAD=0.37),
    "6.1": partial(rerun, "06_missing_long_tasks", 2, CEILING=0.99),
    "6.2": partial(versus, {f"+20 points at {d} min": boosted(d) for d in (64, 1024)}),
    "7.1": partial(versus, {"penalty 0.1": SCRATCH}, penalty=0.1),
    "7.2": partial(
        versus,
        {"all lengths doubled": doubled(1), "the two longest doubled": doubled(256)},
    ),
    "9.2": partial(rerun, "09_budget_best_of_k", 2, HUMAN_LUCK=0),
    "10.2": partial(rerun, "10_productivity_trial", 3, FORESIGHT=0),
    "12.2": ledger,
    "13.2": partial(rerun, "13_progress_or_budget", 3, SKILL_GROWTH=0),
}


def compute(keys: Iterable[str]) -> dict[str, Box]:
    boxes = {}
    for key in keys:
        if key not in ANSWERS:
            continue  # the build refuses it, with every other lost block
        try:
            boxes[key] = ANSWERS[key]()
        except (InputError, Exception) as error:
            raise InputError(f"answer {key}: {str(error) or repr(error)}") from None
    return boxes
