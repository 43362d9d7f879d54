"""The lab's steps, done by demos/common.py, for the checker to compare with."""

from __future__ import annotations

from collections.abc import Callable
from math import log2
from random import Random

from analysis import Answers, Points, analyse

import common


def as_points(points: Points) -> list[common.Point]:
    return [common.Point(*point) for point in points]


def log_likelihood(points: Points, a: float, b: float) -> float:
    return common.log_likelihood(as_points(points), common.Curve(a, b), penalty=0)


def newton_step(points: Points, a: float, b: float) -> tuple[float, float]:
    return common.newton_step(as_points(points), common.Curve(a, b), penalty=0)


def fit(points: Points) -> tuple[float, float]:
    best = common.climb(as_points(points), penalty=0)[-1]
    return best.a, best.b


def horizon(a: float, b: float, level: float) -> float:
    return 2 ** common.Curve(a, b).log_horizon(level)


def bootstrap_interval(
    points: Points, statistic: Callable[[Points], float], draws: int, rng: Random
) -> tuple[float, float]:
    samples = [rng.choices(points, k=len(points)) for _ in range(draws)]
    return common.interval([statistic(sample) for sample in samples])


def doubling_time(years: list[float], horizons: list[float]) -> float:
    agents = [common.Agent("", year, log2(h)) for year, h in zip(years, horizons)]
    trend = common.fit_trend(agents)
    assert trend, "the lab's agents have different dates"
    return common.DAYS_A_YEAR / trend.growth


def answers(student: object) -> Answers:
    return analyse(globals(), student)
