"""Each agent's horizons by METR's method: weights, a fit, three levels of draws."""

from __future__ import annotations

from collections.abc import Sequence
from math import log2
from typing import NamedTuple

from common import (
    Fit,
    Interval,
    Point,
    draw_tasks,
    family_weights,
    fit,
    interval,
    stream,
)
from helpers.reader.results import Entrant, Results
from helpers.refits import Refitter, copies_in, splits
from helpers.screen import progress

LEVELS = (0.5, 0.8)
MIN_FAMILIES = 5  # with fewer, redrawing them says nothing: no interval is given
REFIT_COST = 100  # a refit costs about as much as this many more tasks

Draws = dict[float, list["float | None"]]  # by level; None: it drew no task of theirs


class Estimate(NamedTuple):
    agent: Entrant
    points: list[Point]
    curve: Fit
    families: int
    draws: Draws  # the log2 horizon on each draw; empty if there are none

    def has_interval(self) -> bool:
        return bool(self.draws) and self.families >= MIN_FAMILIES

    def interval(self, level: float) -> Interval | None:
        return interval(self.draws[level]) if self.has_interval() else None

    def splits(self) -> bool:
        return not self.curve.is_flat() and splits(self.points)


def families_of(results: Results, tasks: Sequence[int]) -> list[list[int]]:
    """These task numbers, by family. A task with none is a family of its own."""
    families: dict[object, list[int]] = {}
    for number in tasks:
        families.setdefault(results.tasks[number].family or number, []).append(number)
    return list(families.values())


def fit_agent(results: Results, agent: Entrant, penalty: float) -> Estimate:
    """Each task weighs 1 / sqrt(the tasks of its family that this agent ran)."""
    families = [results.tasks[number].family or number for number in agent.counts]
    points = []
    for (number, count), weight in zip(agent.counts.items(), family_weights(families)):
        x = log2(results.tasks[number].minutes)
        points.append(Point(x, weight, count.passes / count.runs))
    return Estimate(agent, points, fit(points, penalty), len(set(families)), draws={})


class Redrawer:
    """Refits one agent on a draw of the file's tasks."""

    def __init__(self, one: Estimate, penalty: float, seed: int) -> None:
        self.refitter = Refitter(one.points, one.curve, penalty)
        self.tasks = list(one.agent.counts)
        self.runs = [count.runs for count in one.agent.counts.values()]
        # Its own stream, which no new name, row order or other agent can change:
        self.rng = stream(seed, [tuple(count) for count in one.agent.counts.values()])

    def log_horizons(self, copies: list[int]) -> Sequence[float | None]:
        """One for each of the LEVELS, given how many times each task was drawn."""
        if len(self.tasks) < len(copies):
            copies = [copies[task] for task in self.tasks]
        if not any(copies):
            return [None] * len(LEVELS)
        rates = self.refitter.redraw_runs(self.rng, copies, self.runs)
        return self.refitter.log_horizons(self.rng, copies, rates, LEVELS)


def cost_of_a_draw(results: Results) -> int:
    return sum(len(agent.counts) + REFIT_COST for agent in results.agents)


def estimate(
    results: Results, tasks: Sequence[int], penalty: float, draws: int, seed: int
) -> list[Estimate]:
    """Fit each agent, and refit it on draws of these tasks that the seed fixes."""
    estimates = [fit_agent(results, agent, penalty) for agent in results.agents]
    wanted = [one for one in estimates if draws and not one.curve.is_flat()]
    if not wanted:
        return estimates
    redrawers = [Redrawer(one, penalty, seed) for one in wanted]
    families = families_of(results, tasks)
    if len(families) < MIN_FAMILIES:  # draws of tasks alone can still compare agents
        families = [list(tasks)]
    rng, by_draw = stream(seed, "tasks"), []
    for _ in progress(range(draws)):
        copies = copies_in(draw_tasks(rng, families), len(results.tasks))
        by_draw.append([redrawer.log_horizons(copies) for redrawer in redrawers])
    for one, its_draws in zip(wanted, zip(*by_draw)):
        one.draws.update(zip(LEVELS, map(list, zip(*its_draws))))
    return estimates
