"""METR's analysis of a set of results: weights, fits, the three-level bootstrap and the trend."""
from __future__ import annotations

from bisect import bisect
from collections import Counter
from math import fsum, inf, log2, nan
from random import Random
from typing import NamedTuple

from common import (Fit, Pair, Point, doubling, draw_tasks, fit, frontier, interval, line, progress,
                    resample, stream, year_of)
from helpers.results_file import Agent, Results

MIN_FAMILIES = 5  # with fewer, resampling them says nothing, and no interval is given
LEVELS = {"p50": 0.5, "p80": 0.8}


class Estimate(NamedTuple):
    agent: Agent
    curve: Fit
    families: int
    split: bool  # see splits()
    draws: dict[float, list[float]]  # success level: log2 horizon in each draw; may be empty

    def bounds(self, level: float) -> Pair | None:
        """The 95% interval in minutes, with 0 or inf for an open end."""
        if not self.draws:
            return None
        low, high = interval(self.draws[level])
        return self.curve.minutes(low), self.curve.minutes(high)


class Trend(NamedTuple):
    agents: dict[str, Pair]  # the frontier: year, log2 horizon
    others: list[Pair]  # the dated agents behind it
    intercept: float
    slope: float  # doublings a year
    tasks_only: Pair | None  # doubling times in days
    tasks_and_models: Pair | None


def families_of(results: Results) -> list[list[int]]:
    """The tasks in each family. A task with no family is a family of its own."""
    families: dict[object, list[int]] = {}
    for i, task in enumerate(results.tasks):
        families.setdefault(task.family or i, []).append(i)
    return list(families.values())


def weighted(results: Results, agent: Agent) -> tuple[list[Point], int]:
    """An agent's tasks, each weighing 1 / sqrt(those it ran of that family); and its families."""
    families = [results.tasks[i].family or i for i in agent.counts]
    sizes = Counter(families)
    weights = [sizes[family] ** -0.5 for family in families]
    total = fsum(weights)
    return [(log2(results.tasks[i].minutes), weight / total, passes / runs)
            for (i, (runs, passes)), weight in zip(agent.counts.items(), weights)], len(sizes)


def splits(points: list[Point]) -> bool:
    """Whether no run fails on a task shorter than one that passed. Points come shortest first."""
    first_failure = next((x for x, _, y in points if y < 1), None)
    last_pass = next((x for x, _, y in reversed(points) if y > 0), None)
    return first_failure is not None and last_pass is not None and last_pass <= first_failure


def redrawn_horizons(rng: Random, sample: list[Point], penalty: float, near: Fit) -> list[float]:
    """One draw's log2 horizon at each level.

    Where results split cleanly by length, the penalty alone places the curve in the gap, and at
    the same spot in every draw. Such a draw counts at either end of the gap instead.
    """
    if not sample:
        return [nan] * len(LEVELS)
    curve = fit(sample, penalty, near)
    crossings = [curve.crossing(level) for level in LEVELS.values()]
    if curve.problem or not splits(sample):
        return crossings
    ends, side = [-inf, *(x for x, _, _ in sample), inf], rng.randrange(2)
    return [ends[bisect(ends, crossing) - side] for crossing in crossings]


def estimate(results: Results, penalty: float, draws: int, seed: int) -> list[Estimate]:
    """Fit every agent, then refit all of them on each draw of families and tasks."""
    estimates, jobs = [], []
    for agent in results.agents:
        points, families = weighted(results, agent)
        curve = fit(points, penalty)
        wanted = draws and not curve.problem and families >= MIN_FAMILIES
        estimates.append(Estimate(agent, curve, families, not curve.problem and splits(points),
                                  {level: [] for level in LEVELS.values() if wanted}))
        if wanted:  # runs are redrawn from a stream that a new name or row order cannot change
            counts = list(agent.counts.values())
            jobs.append((estimates[-1], points, [n for n, _ in counts], stream(seed, counts)))
    suite, suite_rng = families_of(results), stream(seed, "tasks")
    for _ in progress(draws, "resampling"):
        copies = draw_tasks(suite_rng, suite)
        for (agent, curve, _, _, found), points, runs, rng in jobs:
            own = copies if len(points) == len(copies) else [copies[i] for i in agent.counts]
            sample = resample(rng, points, own, runs)
            for so_far, x in zip(found.values(), redrawn_horizons(rng, sample, penalty, curve)):
                so_far.append(x)
    return estimates


def left_out(one: Estimate) -> str:
    """Why an agent cannot enter the trend; empty if it can."""
    if not 0 < one.curve.horizon() < inf:
        return "no horizon"
    return "" if one.agent.released else "no date"


def doubling_interval(slopes: list[float]) -> Pair:
    low, high = interval(slopes)
    return doubling(high), doubling(low)


def trend(estimates: list[Estimate], seed: int) -> Trend | None:
    """The line through the frontier. The frontier is chosen once, from the full data."""
    dated = {e.agent.name: (year_of(e.agent.released), e.curve.crossing())
             for e in estimates if e.agent.released and not left_out(e)}
    agents = frontier(dated)
    others = [point for name, point in dated.items() if name not in agents]
    intercept, slope = line(list(agents.values()))
    if doubling(slope) == inf:
        return None
    draws = {e.agent.name: e.draws.get(0.5, []) for e in estimates}
    years = [year for year, _ in agents.values()]
    worlds = [list(zip(years, draw)) for draw in zip(*(draws[name] for name in agents))]
    if not worlds:
        return Trend(agents, others, intercept, slope, None, None)
    rng = stream(seed, "agents")
    return Trend(agents, others, intercept, slope, doubling_interval([line(w)[1] for w in worlds]),
                 doubling_interval([line(rng.choices(w, k=len(w)))[1] for w in worlds]))
