"""The computed box of each worked answer."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from datetime import date, timedelta
from functools import partial
from math import ceil, log, log2, sqrt
from pathlib import Path
from types import ModuleType
from typing import Any

from common import PENALTY, Point, climb, fit, logit
from helpers.checks import InputError
from helpers.screen import wrap
from tools import DEMOS
from tools.baseline import BASELINE
from tools.capture import edited, record

Rows = list[tuple[float, float]]  # minutes, success rate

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


def rerun(stem: str, part: int, **edits: object) -> str:
    """One part of a demo with an exercise's edit, and every constant behind it."""

    def settings(values: dict[str, object]) -> str:
        return ", ".join(f"{k}={v!r}" for k, v in values.items())

    others = {k: v for k, v in BASELINE[stem].items() if k not in edits}
    text = record(script(stem), {**others, **edits}, part).text()
    constants = wrap(f"Its other constants: {settings(others)}")
    return f"Demo {stem[:2]} with {settings(edits)}\n\n{text}{constants}"


def points_of(rows: Rows) -> list[Point]:
    return [Point(log2(minutes), 1 / len(rows), rate) for minutes, rate in rows]


def horizons(name: str, rows: Rows, penalty: float = PENALTY) -> str:
    curve = fit(points_of(rows), penalty)
    h50, h80 = curve.horizon(0.5), curve.horizon(0.8)
    return f"{name:26}50%: {h50:6.1f} min   80%: {h80:5.1f} min"


def versus(cases: dict[str, Rows], penalty: float = PENALTY) -> str:
    """The scratch agent's horizons, then those of each changed case."""
    changed = [horizons(name, rows, penalty) for name, rows in cases.items()]
    return "\n".join([horizons("as given", SCRATCH), *changed])


def boosted(band: float) -> Rows:
    return [(d, rate + 0.2 if d == band else rate) for d, rate in SCRATCH]


def doubled(from_minutes: float) -> Rows:
    return [(2 * d if d >= from_minutes else d, rate) for d, rate in SCRATCH]


def newton() -> str:
    """The lecture's three tasks, whose logits lie on a line."""
    path = climb(points_of([(1, 0.9), (4, 0.75), (16, 0.5)]), penalty=0)
    return "\n".join(
        f"step {step}:  a = {curve.a:.4f}   b = {curve.b:.4f}   "
        f"50% horizon = {2 ** curve.log_horizon():.2f} min"
        for step, curve in enumerate(path[1:5], 1)
    )


def read_curve(h50: float, slope: float, level: float) -> str:
    minutes = h50 / 2 ** (logit(level) / slope)
    return (
        f"slope {slope:.3f} per doubling, {slope / log(2):.3f} per ln unit; "
        f"{level:.0%} horizon {minutes:.2f} min"
    )


def mixed_bases() -> str:
    return f"right: {4 ** (log(2) / 0.6):.2f}   bases mixed: {4 ** (1 / 0.6):.2f}"


def missing_families() -> str:
    one, three = (78 / 79) ** 79, (76 / 79) ** 79
    return f"one family missing: {one:.1%}   three given ones all missing: {three:.1%}"


def gap_needed(correlation: float) -> str:
    sd = 0.5 * sqrt(2 - 2 * correlation)
    gap = 2 ** (1.96 * sd)
    return f"correlation {correlation}: sd {sd:.2f}, so a gap of {gap:.2f}x is needed"


def one_month(minutes: float, doubling: float) -> str:
    doublings = log2(167 * 60 / minutes)
    days = doublings * doubling
    arrival = date(2026, 2, 5) + timedelta(round(days))
    return (
        f"from {minutes} min: {doublings:.2f} doublings x {doubling} days = "
        f"{days:.0f} days: {arrival}"
    )


def eight_hours() -> str:
    p = 0.5 ** (1 / 480)
    hours = log(0.5) / log((1 + p) / 2) / 60
    return (
        f"p = {p:.5f}, one error in {1 / (1 - p):.0f} steps; "
        f"half the errors: {hours:.1f} h"
    )


def weibull() -> str:
    h80, h99 = (60 * (log(q) / log(0.5)) ** (1 / 0.6) for q in (0.8, 0.99))
    matched = 60 * (h80 / 60) ** (logit(0.99) / logit(0.8))
    return (
        f"Weibull:  50/80 ratio {60 / h80:.2f}, 80% horizon {h80:.2f} min, "
        f"99% horizon {60 * h99:.1f} s\nlogistic: 99% horizon {60 * matched:.1f} s"
    )


def ties() -> str:
    tasks = ceil(round(1.96**2 * 0.7 * 0.3 / 0.02**2, 6))
    return (
        f"wins + ties: {0.3 + 0.4:.0%}   ties as half: {0.3 + 0.4 / 2:.0%}   "
        f"tasks for +/- 2 points: {tasks:,}"
    )


def break_even() -> str:
    accepted, limit = 1 / 100 + 0.25, 1 / (1 - 0.6)
    return f"break-even acceptance: {accepted:.0%}   limit for the job: {limit:.1f}x"


def slower() -> str:
    rate, ratio = 1 / 1.19 - 1, 1.19 / 0.8
    return f"tasks per hour: {rate:+.0%}   measured time / believed time: {ratio:.2f}"


def two_scores() -> str:
    error = sqrt((0.988 * 0.012 + 0.992 * 0.008) / 500)
    return (
        f"standard error {100 * error:.2f} points; "
        f"the gap is {0.004 / error:.2f} standard errors"
    )


def ledger() -> str:
    demo = load("12_measurement_ledger")
    complete = dict.fromkeys(("system", "harness", *demo.MUST_MATCH), "stated")
    mine = {**complete, "budget": None}
    cases = {
        "against the original": complete,
        "against another copy": mine,
        "against one with no tools": {**complete, "tools": "no tools"},
    }
    lines = [wrap(f"Demo 12 with MUST_MATCH = {demo.MUST_MATCH}")]
    for name, other in cases.items():
        verdict = demo.compare(mine, other)
        lines.append(f"{name}: {verdict.word} ({', '.join(verdict.fields)})")
    return "\n".join(lines)


def budget_share() -> str:
    reported, bought = 365.25 / 110, 0.5 * log2(4)
    return (
        f"reported: {reported:.2f} doublings a year, of which {bought:.2f} bought; "
        f"frozen: {365.25 / (reported - bought):.0f} days"
    )


ANSWERS: dict[str, Callable[[], str]] = {
    "newton": newton,
    "1.1": partial(read_curve, 32, logit(0.9) / log2(32 / 2), 0.8),
    "1.2": partial(versus, {"80% on 1-minute tasks": [(1, 0.8), *SCRATCH[1:]]}),
    "1.3": partial(rerun, "01_time_horizon", 4, DOUBLING_MONTHS=3),
    "2.1": partial(read_curve, 719, log(4) / log2(719 / 69.9), 0.95),
    "2.2": mixed_bases,
    "3.1": partial(rerun, "03_bootstrap_ci", 4, FAMILY_SPREAD=0),
    "3.2": missing_families,
    "3.3": lambda: f"{gap_needed(0)}\n{gap_needed(0.9)}",
    "4.1": lambda: f"{one_month(719, 128.7)}\n{one_month(384, 110.0)}",
    "4.2": partial(rerun, "04_trend_windows", 3, MODEL_SPREAD=0),
    "5.1": eight_hours,
    "5.2": weibull,
    "6.1": partial(rerun, "06_missing_long_tasks", 2, CEILING=0.99),
    "6.2": partial(versus, {f"+20 points at {d} min": boosted(d) for d in (64, 1024)}),
    "7.1": partial(versus, {"penalty 0.1": SCRATCH}, penalty=0.1),
    "7.2": partial(versus, {"all doubled": doubled(1), "two doubled": doubled(256)}),
    "8.1": ties,
    "8.2": break_even,
    "9.1": lambda: f"at least one of 8: {1 - 0.7**8:.1%}   all 8: {0.3**8:.4%}",
    "9.2": partial(rerun, "09_budget_best_of_k", 2, AGENT_LUCK=1),
    "10.1": slower,
    "10.2": partial(rerun, "10_productivity_trial", 3, FORESIGHT=0),
    "11.1": lambda: f"leaked share: {(0.8 - 0.5) / (1 - 0.5):.0%}",
    "11.2": two_scores,
    "12.1": lambda: f"Opus 4.5: {293 / 320 - 1:+.0%}   Opus 4.6: {719 / 870 - 1:+.0%}",
    "12.2": ledger,
    "13.1": budget_share,
    "13.2": partial(rerun, "13_progress_or_budget", 3, SKILL_GROWTH=0),
}


def compute(keys: Iterable[str]) -> dict[str, str]:
    boxes = {}
    for key in keys:
        if key not in ANSWERS:
            raise InputError(f"lectures/tools/exercises.py computes no {key}.")
        try:
            boxes[key] = ANSWERS[key]()
        except (InputError, Exception) as error:
            raise InputError(f"answer {key}: {str(error) or repr(error)}") from None
    return boxes
