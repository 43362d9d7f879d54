"""The lab's steps: the inputs that each is tried on, and its usual mistakes."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from math import exp, log, log2, log10
from random import Random
from typing import Any

import reference as right
from analysis import Points
from judge import Bootstrap, Function, Step

from common import DAYS_A_YEAR, logit, sigmoid


def some_points(rng: Random) -> Points:
    """Four tasks with unequal weights, on which success falls with length."""
    xs = sorted(rng.sample(range(-2, 9), 4))
    rates = sorted(rng.sample([0, 0.125, 0.25, 0.5, 0.625, 0.875, 1], 4), reverse=True)
    return list(zip(xs, rng.sample([0.1, 0.2, 0.3, 0.4], 4), rates))


def some_curve(rng: Random) -> tuple[float, float]:
    return round(rng.uniform(1.2, 2.8), 2), -round(rng.uniform(0.3, 0.9), 2)


def points_and_curve(rng: Random) -> tuple[Any, ...]:
    return (some_points(rng), *some_curve(rng))


def some_agents(rng: Random) -> tuple[Any, ...]:
    years = [2020 + quarter / 4 for quarter in sorted(rng.sample(range(24), 5))]
    logs = [1.5 * (year - 2020) + rng.uniform(-1, 1) for year in years]
    return years, [round(2**x, 1) for x in logs]


def unweighted(points: Points) -> Points:
    return [(x, 1 / len(points), y) for x, _, y in points]


def negated(pair: Sequence[float]) -> tuple[float, ...]:
    return tuple(-value for value in pair)


def gradient(points: Points, a: float, b: float) -> tuple[float, float]:
    errors = [(x, w * (y - sigmoid(a + b * x))) for x, w, y in points]
    return sum(error for _, error in errors), sum(error * x for x, error in errors)


def new_curve(points: Points, a: float, b: float) -> tuple[float, float]:
    da, db = right.newton_step(points, a, b)
    return a + da, b + db


def after_steps(steps: int, points: Points) -> tuple[float, float]:
    curve = 0.0, 0.0
    for _ in range(steps):
        curve = new_curve(points, *curve)
    return curve


def scaled(function: Function, factor: float) -> Function:
    return lambda *given: factor * function(*given)


WEIGHTS = "Each task's term must be multiplied by its weight w."
NATURAL = "Use the natural log here: math.log, and not math.log2 or math.log10."

SIGMOID = Step(
    sigmoid,
    lambda rng: (round(rng.uniform(-6, 6), 2),),
    1e-6,
    "It is 1 / (1 + e^-z): near 0 for very negative z, and near 1 for large z.",
    {
        "The sign of z is flipped: the exponent is -z.": lambda z: sigmoid(-z),
        "The base is e, and not 2: use math.exp.": lambda z: sigmoid(z * log(2)),
    },
    extremes=[(-1000,), (1000,)],
)

LOG_LIKELIHOOD = Step(
    right.log_likelihood,
    points_and_curve,
    1e-6,
    "For each (x, w, y), find p = sigmoid(a + b x), and add both terms times w.",
    {
        "The sign is flipped: a log-likelihood is never positive.": scaled(
            right.log_likelihood, -1
        ),
        NATURAL: scaled(right.log_likelihood, 1 / log(2)),
        "That is log10. " + NATURAL: scaled(right.log_likelihood, 1 / log(10)),
        WEIGHTS: lambda points, a, b: (
            len(points) * right.log_likelihood(unweighted(points), a, b)
        ),
        "Use the weights w, and not a plain mean.": lambda points, a, b: (
            right.log_likelihood(unweighted(points), a, b)
        ),
        "The logit is a + b x: b is already negative, so keep the plus sign.": (
            lambda points, a, b: right.log_likelihood(points, a, -b)
        ),
        "Only the first point was counted: is `return` inside the loop?": (
            lambda points, a, b: right.log_likelihood(points[:1], a, b)
        ),
        "The failures count too: add (1 - y) ln(1 - p).": lambda points, a, b: sum(
            w * y * log(sigmoid(a + b * x)) for x, w, y in points
        ),
    },
)

NEWTON_STEP = Step(
    right.newton_step,
    points_and_curve,
    1e-4,
    "Check the five sums. Then with det = H_aa H_bb - H_ab^2, the solution is "
    "da = (H_bb g_a - H_ab g_b) / det and db = (H_aa g_b - H_ab g_a) / det.",
    {
        "The sign is flipped: the gradient has y - p, and the step is added.": (
            lambda points, a, b: negated(right.newton_step(points, a, b))
        ),
        "Return the change (da, db), and not the new (a, b).": new_curve,
        "That is the gradient. Now solve the two equations with H.": gradient,
        WEIGHTS: lambda points, a, b: right.newton_step(unweighted(points), a, b),
    },
)

TOO_SOON = "It stopped too soon: keep stepping until both abs(da) and abs(db) are tiny."
FIT = Step(
    right.fit,
    lambda rng: (some_points(rng),),
    1e-3,
    "Add each step to (a, b), and stop when both abs(da) and abs(db) are below 1e-6.",
    {
        **{
            f"{TOO_SOON} This is the curve after Newton step {steps}.": partial(
                after_steps, steps
            )
            for steps in range(5)
        },
        "The sign of b is flipped: b itself is negative.": lambda points: (
            right.fit(points)[0],
            -right.fit(points)[1],
        ),
        WEIGHTS: lambda points: right.fit(unweighted(points)),
    },
)

HORIZON = Step(
    right.horizon,
    lambda rng: (*some_curve(rng), rng.choice([0.3, 0.6, 0.8, 0.9, 0.95])),
    1e-5,
    "Solve a + b x = ln(level / (1 - level)) for x, and turn x into minutes.",
    {
        "x is log2 of the minutes, and not ln: undo it with 2 ** x.": (
            lambda a, b, level: exp(log2(right.horizon(a, b, level)))
        ),
        "That is x, which is log2 of the minutes. Return 2 ** x.": (
            lambda a, b, level: log2(right.horizon(a, b, level))
        ),
        "That is the 50% horizon: use `level`, through its logit.": (
            lambda a, b, level: right.horizon(a, b, 0.5)
        ),
        "A sign is flipped: x = (logit - a) / b, and b is already negative.": (
            lambda a, b, level: 1 / right.horizon(a, b, level)
        ),
        "The logit's sign is flipped: the odds are level / (1 - level).": (
            lambda a, b, level: right.horizon(a, b, 1 - level)
        ),
        "The logit is the natural log of the odds: use ln there, and not log2.": (
            lambda a, b, level: 2 ** ((logit(level) / log(2) - a) / b)
        ),
    },
)

DOUBLING_TIME = Step(
    right.doubling_time,
    some_agents,
    1e-3,  # a year of 365 days will do
    "With t and h = log2(horizon) measured from their means, the slope is "
    "sum(t h) / sum(t^2) doublings a year. Use every agent.",
    {
        "That is in months. Return days: a year has 365.25.": scaled(
            right.doubling_time, 12 / DAYS_A_YEAR
        ),
        "That is in years. Return days: a year has 365.25.": scaled(
            right.doubling_time, 1 / DAYS_A_YEAR
        ),
        "You used ln for log2: a doubling is one unit of math.log2.": scaled(
            right.doubling_time, 1 / log(2)
        ),
        "You used log10 for log2: one unit must be one doubling.": scaled(
            right.doubling_time, 1 / log10(2)
        ),
        "The sign is flipped: growing horizons give a positive slope.": scaled(
            right.doubling_time, -1
        ),
        "That is the slope. One doubling takes 1 / slope years.": (
            lambda years, horizons: DAYS_A_YEAR / right.doubling_time(years, horizons)
        ),
        "Divide the 365.25 days by the slope, and do not multiply.": (
            lambda years, horizons: (
                DAYS_A_YEAR**2 / right.doubling_time(years, horizons)
            )
        ),
        "That uses only the first and last agents. Least squares uses them all.": (
            lambda years, horizons: right.doubling_time(years[::4], horizons[::4])
        ),
    },
)


STEPS: dict[str, Step | Bootstrap] = {
    "sigmoid": SIGMOID,
    "log_likelihood": LOG_LIKELIHOOD,
    "newton_step": NEWTON_STEP,
    "fit": FIT,
    "horizon": HORIZON,
    "bootstrap_interval": Bootstrap(),
    "doubling_time": DOUBLING_TIME,
}
