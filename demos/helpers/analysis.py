"""Each agent's horizons by METR's method: weights, a fit, three levels of draws."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import partial
from math import fsum, log2, sqrt
from typing import NamedTuple

from common import Fit, Interval, Point, draw_tasks, fit, interval, stream
from helpers.reader.results import Entrant, Results
from helpers.refits import Refitter, copies_in, splits
from helpers.screen import progress

LEVELS = (0.5, 0.8)
MIN_FAMILIES = 5  # with fewer, redrawing them says nothing: no interval is given
REFIT_COST = 100  # a refit costs about as much as this many more tasks
WORTH_SHARING = 2_000_000  # in draws times tasks: about half a second

Draws = dict[float, list["float | None"]]  # by level; None: it drew no task of theirs


class Estimate(NamedTuple):
    agent: Entrant
    points: list[Point]
    curve: Fit
    families: int
    draws: Draws  # the log2 horizon on each draw; empty if there is no interval

    def interval(self, level: float) -> Interval | None:
        return interval(self.draws[level]) if self.draws else None

    def splits(self) -> bool:
        return not self.curve.is_flat() and splits(self.points)


def families_of(results: Results) -> list[list[int]]:
    """The task numbers in each family. A task with none is a family of its own."""
    families: dict[object, list[int]] = {}
    for number, task in enumerate(results.tasks):
        families.setdefault(task.family or number, []).append(number)
    return list(families.values())


def fit_agent(results: Results, agent: Entrant, penalty: float) -> Estimate:
    """Each task weighs 1 / sqrt(the tasks of its family that this agent ran)."""
    families = [results.tasks[number].family or number for number in agent.counts]
    sizes = Counter(families)
    weights = [1 / sqrt(sizes[family]) for family in families]
    total = fsum(weights)
    points = []
    for (number, count), weight in zip(agent.counts.items(), weights):
        x = log2(results.tasks[number].minutes)
        points.append(Point(x, weight / total, count.passes / count.runs))
    return Estimate(agent, points, fit(points, penalty), len(sizes), draws={})


class Redrawer:
    """Collects one agent's horizons, draw by draw."""

    def __init__(self, one: Estimate, penalty: float, seed: int) -> None:
        self.refitter = Refitter(one.points, one.curve, penalty)
        self.tasks = list(one.agent.counts)
        self.runs = [count.runs for count in one.agent.counts.values()]
        # Its own stream, which no new name, row order or other agent can change:
        self.rng = stream(seed, [tuple(count) for count in one.agent.counts.values()])
        self.draws: Draws = {level: [] for level in LEVELS}

    def add(self, copies: list[int]) -> None:
        if len(self.tasks) < len(copies):
            copies = [copies[task] for task in self.tasks]
        logs: Sequence[float | None] = [None] * len(LEVELS)
        if any(copies):
            rates = self.refitter.redraw_runs(self.rng, copies, self.runs)
            logs = self.refitter.log_horizons(self.rng, copies, rates, LEVELS)
        for level, log_horizon in zip(LEVELS, logs):
            self.draws[level].append(log_horizon)


def bootstrap(
    families: list[list[int]],
    penalty: float,
    draws: int,
    seed: int,
    estimates: Sequence[Estimate],
) -> list[Draws]:
    """Refit these agents on each draw. The seed alone fixes the draws of tasks."""
    redrawers = [Redrawer(one, penalty, seed) for one in estimates]
    rng, tasks = stream(seed, "tasks"), sum(map(len, families))
    for _ in progress(range(draws)):
        copies = copies_in(draw_tasks(rng, families), tasks)
        for redrawer in redrawers:
            redrawer.add(copies)
    return [redrawer.draws for redrawer in redrawers]


def cost_of_a_draw(results: Results) -> int:
    return sum(len(agent.counts) + REFIT_COST for agent in results.agents)


def estimate(results: Results, penalty: float, draws: int, seed: int) -> list[Estimate]:
    estimates = [fit_agent(results, agent, penalty) for agent in results.agents]
    wanted = [
        one
        for one in estimates
        if draws and not one.curve.is_flat() and one.families >= MIN_FAMILIES
    ]
    if not wanted:
        return estimates
    work = partial(bootstrap, families_of(results), penalty, draws, seed)
    if draws * cost_of_a_draw(results) < WORTH_SHARING:
        found = work(wanted)
    else:
        from helpers import workers  # slow to import, so small jobs go without

        found = workers.share_out(work, wanted, workers.cores())
    for one, logs in zip(wanted, found):
        one.draws.update(logs)
    return estimates
