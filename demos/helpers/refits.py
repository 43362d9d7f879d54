"""Many fits in little time. Every one is still made by common.fit.

A fit's cost is its number of points times its number of steps. So it is
started near its answer, and given pooled points: the tasks of one narrow band
of lengths become two points with the same sums of w, w x, w x^2, w y and w y x.
The likelihood sees the results only through the last two sums, and across a
narrow band the rest of it is nearly a parabola in x, which the first three fix.
"""

from __future__ import annotations

from bisect import bisect
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, compress
from math import comb, floor, inf, sqrt
from random import Random
from typing import cast

from common import COIN_FLIP, PENALTY, TOLERANCE, Curve, Fit, Point, fit

BAND_LOGITS = 1.25  # the fitted curve falls this far across one band
WIDEST_BAND = 2.5  # in doublings, however flat the curve
FEWEST_MIXED = 3  # bands with passes and failures; fewer is too like a clean split
STEEPER = 2  # a draw whose curve is this many times as steep is not pooled
CLOSE_ENOUGH = 0.1  # Newton's next step would be about the square of this
SATURATED = 1e-13  # a chance this near 0 or 1 gives Newton nothing to steer by
TABLE_RUNS = 200  # beyond this, a binomial is as good as normal


class Pooler:
    """Tasks sorted into bands of length, each `width` doublings wide."""

    def __init__(self, points: Sequence[Point], width: float) -> None:
        self.bands: dict[float, list[tuple[int, float, float]]] = {}
        for task, (x, weight, _) in enumerate(points):
            start = floor(x / width) * width
            self.bands.setdefault(start, []).append((task, x - start, weight))

    def fit(
        self,
        copies: Sequence[int],
        rates: Sequence[float],
        penalty: float,
        start: Curve,
    ) -> Fit | None:
        """The curve of the pooled tasks, if they pin down a falling one."""
        pooled, mixed = [], 0
        for origin, tasks in self.bands.items():
            total = total_x = total_xx = passed = passed_x = 0.0
            for task, x, weight in tasks:
                if copies[task]:
                    w = weight * copies[task]
                    wx = w * x
                    total += w
                    total_x += wx
                    total_xx += wx * x
                    rate = rates[task]
                    if rate:
                        passed += w * rate
                        passed_x += wx * rate
            if not total:
                continue
            mean, rate = total_x / total, passed / total
            sd = sqrt(max(total_xx / total - mean * mean, 0.0))
            tilt = (passed_x / total - mean * rate) / sd if sd > TOLERANCE else 0.0
            pooled.append((origin + mean - sd, total / 2, rate - tilt))
            pooled.append((origin + mean + sd, total / 2, rate + tilt))
            mixed += 0 < rate < 1
        if mixed < FEWEST_MIXED:
            return None
        try:  # bare tuples are quicker to make than Points
            curve = fit(cast("list[Point]", pooled), penalty, start, CLOSE_ENOUGH)
        except (ZeroDivisionError, ValueError):  # tilted rates can leave 0 to 1
            return None
        return None if curve.is_flat() else curve


def quick_fit(points: Sequence[Point]) -> Fit:
    """fit(points), started from the fit of the pooled points."""
    rates = [point.rate for point in points]
    pooler = Pooler(points, WIDEST_BAND)
    rough = pooler.fit([1] * len(points), rates, PENALTY, COIN_FLIP)
    if rough is None or not is_gentle(rough):
        return fit(points)
    return fit(points, start=rough, tolerance=CLOSE_ENOUGH)


def is_gentle(curve: Fit) -> bool:
    """Is this curve a safe start, with a slope to steer by at every task?"""
    if curve.is_flat():
        return False
    ends = curve.chance(curve.shortest), curve.chance(curve.longest)
    return all(SATURATED < chance < 1 - SATURATED for chance in ends)


def splits(points: Sequence[Point]) -> bool:
    """Does no run fail on a task shorter than one that passed? Shortest first."""
    first_failure = next((x for x, _, y in points if y < 1), inf)
    last_pass = next((x for x, _, y in reversed(points) if y > 0), -inf)
    return -inf < last_pass <= first_failure < inf


@lru_cache(maxsize=4096)
def binomial_table(runs: int, chance: float) -> list[float]:
    """The chance of at most 0, 1, ... runs - 1 passes."""
    return list(
        accumulate(
            comb(runs, k) * chance**k * (1 - chance) ** (runs - k) for k in range(runs)
        )
    )


def redraw_rate(rng: Random, runs: int, rate: float) -> float:
    """common.success_rate, from one random number and not one for each run."""
    if runs <= TABLE_RUNS:
        return bisect(binomial_table(runs, rate), rng.random()) / runs
    redrawn = rng.gauss(rate, sqrt(rate * (1 - rate) / runs))
    return min(max(redrawn, 0.0), 1.0)


def copies_in(draw: Sequence[int], tasks: int) -> list[int]:
    """How many times each task was drawn."""
    copies = [0] * tasks
    for task in draw:
        copies[task] += 1
    return copies


class Refitter:
    """One agent's points (shortest first) and their fit, ready for many draws."""

    def __init__(self, points: Sequence[Point], full: Fit, penalty: float) -> None:
        self.bare = [(x, w, y) for x, w, y in points]  # quicker to unpack
        self.full, self.penalty = full, penalty
        self.rates = [point.rate for point in points]
        self.mixed = [task for task, y in enumerate(self.rates) if 0 < y < 1]
        self.start, self.pooler = COIN_FLIP, None
        if is_gentle(self.full):
            self.start = self.full
            pooler = Pooler(points, min(BAND_LOGITS / -self.full.b, WIDEST_BAND))
            if 3 * len(pooler.bands) < len(points):  # or else little is saved
                self.pooler = pooler

    def redraw_runs(
        self, rng: Random, copies: Sequence[int], runs: Sequence[int]
    ) -> list[float]:
        """Each task's rate, over the redrawn runs of all its copies."""
        rates = self.rates[:]
        for task in self.mixed:
            if copies[task]:
                rates[task] = redraw_rate(rng, runs[task] * copies[task], rates[task])
        return rates

    def log_horizons(
        self,
        rng: Random,
        copies: Sequence[int],
        rates: Sequence[float],
        levels: Sequence[float],
    ) -> list[float]:
        """A draw's log2 horizon at each level. The draw must hold some task.

        Where results split cleanly by length, the penalty alone places the
        curve in the gap, and at the same spot in every draw. Such a draw
        counts at either end of the gap instead.
        """
        if self.pooler:
            curve = self.pooler.fit(copies, rates, self.penalty, self.start)
            if curve and curve.b > STEEPER * self.full.b:
                return [curve.log_horizon(level) for level in levels]
        drawn = compress(zip(self.bare, copies, rates), copies)
        sample = cast("list[Point]", [(x, w * n, y) for (x, w, _), n, y in drawn])
        split = splits(sample)
        start = COIN_FLIP if split else self.start
        curve = fit(sample, self.penalty, start, CLOSE_ENOUGH)
        found = [curve.log_horizon(level) for level in levels]
        if curve.is_flat() or not split:
            return found
        ends = [-inf, *(x for x, _, _ in sample), inf]
        side = rng.randrange(2)
        return [ends[bisect(ends, x) - side] for x in found]


def quick_bootstrap(
    rng: Random,
    points: Sequence[Point],
    draws: Sequence[Sequence[int]],
    runs: int | None = None,
) -> list[float]:
    """The log2 horizon on each draw of tasks. Given `runs`, redraw those too.

    A quicker way to fit(resample(rng, points, draw, runs)).log_horizon().
    """
    agent = Refitter(points, fit(points), PENALTY)
    logs = []
    for draw in draws:
        copies = copies_in(draw, len(points))
        rates = agent.rates
        if runs:
            rates = agent.redraw_runs(rng, copies, [runs] * len(points))
        logs += agent.log_horizons(rng, copies, rates, [0.5])
    return logs
