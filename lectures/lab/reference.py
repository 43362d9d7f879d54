"""The lab's steps, done by demos/common.py, for the checker to compare with."""

from __future__ import annotations

import copy
import inspect
from collections.abc import Callable
from functools import cache
from math import e, log2
from random import Random
from typing import Any

from analysis import Analysis, Answers, Points, Statistic

import common


def sigmoid(z: Any) -> Any:
    if isinstance(z, (int, float)):
        return common.sigmoid(z)
    return 1 / (1 + e**-z)  # a student's array of them


def as_points(points: Points) -> list[common.Point]:
    return [common.Point(*point) for point in points]


def log_likelihood(points: Points, a: float, b: float) -> float:
    return common.log_likelihood(as_points(points), common.Curve(a, b), penalty=0)


def newton_step(points: Points, a: float, b: float) -> tuple[float, float]:
    da, db = common.newton_step(as_points(points), common.Curve(a, b), penalty=0)
    return da, db


def fit(points: Points) -> tuple[float, float]:
    best = common.climb(as_points(points), penalty=0)[-1]
    return best.a, best.b


def horizon(a: float, b: float, level: float) -> float:
    return 2 ** common.Curve(a, b).log_horizon(level)


def bootstrap_interval(
    points: Points, statistic: Statistic, draws: int, rng: Random
) -> tuple[float, float]:
    samples = [rng.choices(points, k=len(points)) for _ in range(draws)]
    return common.interval([statistic(sample) for sample in samples])


def doubling_time(years: list[float], horizons: list[float]) -> float:
    agents = [common.Agent("", year, log2(h)) for year, h in zip(years, horizons)]
    trend = common.fit_trend(agents)
    assert trend, "the lab's agents have different dates"
    return common.DAYS_A_YEAR / trend.growth


def stand_in(step: str, own: Any, example: Any) -> Callable[..., Any]:
    """The right version of a step, which a student's code can call like its own.

    Their version may rename its arguments or add more. It may also answer with
    a list, an array or a named tuple, as `example` did.
    """
    right = globals()[step]
    signature = inspect.signature(right)
    needed = len(signature.parameters)
    if inspect.isfunction(own) and own.__code__.co_argcount >= needed:
        signature = inspect.signature(own)

    def call(*given: Any, **named: Any) -> Any:
        if named:
            given = signature.bind(*given, **named).args
        answer = right(*given[:needed])
        return packed_like(example, answer) if isinstance(answer, tuple) else answer

    return call


def packed_like(example: Any, pair: tuple[float, ...]) -> Any:
    try:
        if hasattr(example, "_make"):  # a named tuple
            return example._make(pair)
        packed = copy.copy(example)
        packed[:] = pair
        return packed
    except (TypeError, ValueError, LookupError):
        return pair


@cache
def answers(student: str) -> Answers:
    return Analysis(globals(), student).answers()
