"""Many fits in little time, by common.py's own Newton step.

A fit's cost is its number of points times its number of steps. So it is
started near its answer, and given pooled points: the tasks of one narrow band
of lengths become two points with the same sums of w, w x, w x^2, w y and w y x.
The likelihood sees the results only through the last two sums, and across a
narrow band the rest of it is nearly a parabola in x, which the first three fix.
Whenever a shortcut does not plainly work, common.fit takes over.
"""

from __future__ import annotations

from bisect import bisect
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate, compress
from math import comb, floor, inf, sqrt
from random import Random
from typing import cast

from common import (
    COIN_FLIP,
    LEAST_PENALTY,
    PENALTY,
    TOLERANCE,
    Curve,
    Fit,
    Point,
    fit,
    moved,
    newton_step,
)

BAND_LOGITS = 1.25  # the fitted curve falls this far across one band
WIDEST_BAND = 2.5  # in doublings, however flat the curve
FEWEST_MIXED = 3  # bands with passes and failures; fewer is too like a clean split
STEEPER = 2  # a draw whose curve is this many times as steep is not pooled
CLOSE_ENOUGH = 0.1  # Newton's next step would be about the square of this
MOST_STEPS = 25  # whole steps that have not settled by now need halving
NEARLY_FLAT = 0.01  # too gentle a slope to be sure, from a rough fit, that it falls
SATURATED = 1e-13  # a chance this near 0 or 1 gives Newton nothing to steer by
TABLE_RUNS = 200  # beyond this, a binomial is as good as normal

Bare = tuple[float, float, float]  # a Point, but quicker to make and to unpack


def settle(points: Sequence[Bare], start: Curve, penalty: float) -> Curve | None:
    """The falling curve at which whole Newton steps come to rest, if they do.

    L has a single peak, so steps that come to rest have found it, whether or
    not each went uphill. That saves computing L to see if a step needs halving.
    """
    curve, penalty = start, max(penalty, LEAST_PENALTY)
    for _ in range(MOST_STEPS):
        try:
            step = newton_step(cast("Sequence[Point]", points), curve, penalty)
        except ZeroDivisionError:  # it overshot to where every chance is 0 or 1
            return None
        curve = moved(curve, step)
        if abs(step.da) < CLOSE_ENOUGH and abs(step.db) < CLOSE_ENOUGH:
            return curve if curve.b < -NEARLY_FLAT else None
    return None


class Pooler:
    """Tasks (shortest first) in bands of length, each `width` doublings wide."""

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
    ) -> Curve | None:
        """The curve of the pooled tasks, if they pin down a falling one."""
        pooled, mixed = [], 0
        is_drawn = iter(copies)  # each band uses up its own stretch of this
        for origin, tasks in self.bands.items():
            total = total_x = total_xx = passed = passed_x = 0.0
            for task, x, weight in compress(tasks, is_drawn):
                w = weight * copies[task]
                wx = w * x
                total += w
                total_x += wx
                total_xx += wx * x
                rate = rates[task]
                passed += w * rate
                passed_x += wx * rate
            if not total:
                continue
            mean, rate = total_x / total, passed / total
            variance = total_xx / total - mean * mean
            if variance > TOLERANCE:
                sd = sqrt(variance)
                tilt = (passed_x / total - mean * rate) / sd
                pooled.append((origin + mean - sd, total * 0.5, rate - tilt))
                pooled.append((origin + mean + sd, total * 0.5, rate + tilt))
            else:  # all of one length
                pooled.append((origin + mean, total, rate))
            if 0.0 < rate < 1.0:
                mixed += 1
        return settle(pooled, start, penalty) if mixed >= FEWEST_MIXED else None


def quick_fit(points: Sequence[Point]) -> Fit:
    """fit(points) to within 1% of the horizon, by way of the pooled points."""
    xs, _, rates = zip(*points)
    pooler = Pooler(points, WIDEST_BAND)  # their order is no matter if all are drawn
    rough = pooler.fit([1] * len(xs), rates, PENALTY, COIN_FLIP)
    curve = rough and settle(points, rough, PENALTY)
    if curve is None:
        return fit(points)
    return Fit(curve.a, curve.b, 2 ** min(xs), 2 ** max(xs))


def is_gentle(curve: Fit) -> bool:
    """Is this curve a safe start, with a slope to steer by at every task?"""
    if curve.is_flat():
        return False
    ends = curve.chance(curve.shortest), curve.chance(curve.longest)
    return all(SATURATED < chance < 1 - SATURATED for chance in ends)


def is_mixed(points: Sequence[Point]) -> bool:
    """Are there passes, failures and two lengths? If not, no steps can settle."""
    xs, _, rates = zip(*points)
    return bool(min(rates) < 1 and max(rates) > 0 and min(xs) < max(xs))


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
        self.pooler = None
        if is_gentle(full):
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
            curve = self.pooler.fit(copies, rates, self.penalty, self.full)
            if curve and curve.b > STEEPER * self.full.b:
                return [curve.log_horizon(level) for level in levels]
        drawn = compress(zip(self.bare, copies, rates), copies)
        sample = cast("list[Point]", [(x, w * n, y) for (x, w, _), n, y in drawn])
        curve = None
        if is_mixed(sample):
            curve = settle(sample, self.full, self.penalty)
            curve = curve or settle(sample, COIN_FLIP, self.penalty)
        curve = curve or fit(sample, self.penalty)
        found = [curve.log_horizon(level) for level in levels]
        if curve.is_flat() or not splits(sample):
            return found
        ends = [-inf, *(x for x, _, _ in sample), inf]
        side = rng.randrange(2)
        return [ends[bisect(ends, x) - side] for x in found]


def quick_refit(
    rng: Random, points: Sequence[Point], runs: int | None = None
) -> Callable[[Sequence[int]], float]:
    """A statistic for the bootstrap: the log2 horizon on a draw of task numbers.

    Given `runs`, it redraws those too. On most draws it is just a quicker
    fit(resample(rng, drawn_points, runs)).log_horizon(). It differs where a
    draw splits cleanly, say with passes up to 5 minutes and failures from 60.
    The plain fit then lands near 17 minutes every time, which looks precise.
    This gives 5 or 60 at random, so that the interval spans the whole gap.
    """
    agent = Refitter(points, quick_fit(points), PENALTY)
    runs_of_each = [runs or 0] * len(points)

    def log_horizon(draw: Sequence[int]) -> float:
        copies = copies_in(draw, len(points))
        rates = agent.redraw_runs(rng, copies, runs_of_each) if runs else agent.rates
        return agent.log_horizons(rng, copies, rates, [0.5])[0]

    return log_horizon
