"""Demo 07's trend: who may enter it, its intervals, and whether growth is clear."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil, inf, log2
from typing import NamedTuple

from common import (
    DAYS_A_YEAR,
    FAR,
    TOLERANCE,
    Agent,
    Interval,
    Trend,
    fit_trend,
    frontier,
    interval,
    stream,
)
from helpers.analysis import Estimate
from helpers.reader.dates import year_of

TASKS_EACH_SIDE = 5
SHORTEST_SPAN_DAYS = 28  # a gap between agents of one month is no growth rate
FALSE_ALARMS = 0.025  # allowed to each of the two tests of growth

BASELINE = "human baseline"
BEYOND = "beyond its tasks"
FEW_LONGER = "too few longer tasks"


class Line(NamedTuple):
    """A trend through some agents. Its intervals are of doublings a year."""

    agents: list[Agent]
    trend: Trend | None
    tasks_only: Interval | None
    tasks_and_agents: Interval | None
    verdict: str  # on its growth: "clear", "not clear" or "untested"

    def growth(self) -> float | None:
        """Doublings a year, if that may be stated."""
        if self.trend is None or self.verdict == "not clear":
            return None
        return self.trend.growth


class Growth(NamedTuple):
    frontier: Line
    everyone: Line


def tasks_needed(tasks_in_file: int) -> int:
    return min(TASKS_EACH_SIDE, ceil(tasks_in_file / 10))


def left_out(one: Estimate, needed: int) -> str | None:
    """Why an agent may not enter the trend, if it may not.

    A horizon is measured only where the agent ran tasks on both sides of it.
    On METR's suite, that is METR's own rule of no horizon above 16 hours.
    """
    if one.agent.is_baseline:
        return BASELINE
    if one.curve.problem == "not_decreasing":
        return "no horizon"
    x = one.curve.log_horizon()
    if not one.curve.has_horizon():
        return BEYOND if x > one.points[0].x else "below its tasks"
    if sum(point.x >= x - TOLERANCE for point in one.points) < needed:
        return FEW_LONGER
    if sum(point.x <= x + TOLERANCE for point in one.points) < needed:
        return "too few shorter tasks"
    return None if one.agent.released else "no date"


def growth_of(agents: Sequence[Agent]) -> float | None:
    trend = fit_trend(agents)
    return trend.growth if trend else None


def redrawn(agent: Agent, one: Estimate, bounded: bool) -> list[Agent]:
    """The agent on each draw. Unless `bounded`, one with no horizon spoils a line."""
    low, high = -inf, inf
    if bounded:
        low, high = log2(one.curve.shortest / FAR), log2(one.curve.longest * FAR)
    copies = []
    for x in one.draws.get(0.5, []):
        if x is None:  # none of its tasks was drawn, so nothing new was learned
            x = agent.log_horizon if bounded else inf
        copies.append(Agent(agent.name, agent.year, min(max(x, low), high)))
    return copies


def rises(agents: Sequence[Agent], found: dict[Agent, Estimate], tail: float) -> bool:
    """Does the line through these agents rise in all but a `tail` of the draws?"""
    worlds = zip(*(redrawn(agent, found[agent], bounded=True) for agent in agents))
    return interval([growth_of(world) for world in worlds], tail).low > TOLERANCE


def verdicts(found: dict[Agent, Estimate]) -> tuple[str, str]:
    """Is growth clear: along the frontier, and through all the agents?

    The frontier of noisy estimates rises even among equals, so the test is
    first of the line through everyone. That misses a rising frontier with many
    weak agents behind it, so the frontier is tested too, but more strictly:
    any of the later agents could have been the lucky one.
    """
    testable = [agent for agent, one in found.items() if one.draws]
    if fit_trend(testable) is None:
        return "untested", "untested"
    if rises(testable, found, FALSE_ALARMS):
        return "clear", "clear"
    if rises(frontier(testable), found, FALSE_ALARMS / (len(testable) - 1)):
        return "clear", "not clear"
    return "not clear", "not clear"


def line_through(
    agents: list[Agent], found: dict[Agent, Estimate], verdict: str, seed: int
) -> Line:
    trend = fit_trend(agents)
    if trend is None or trend.growth <= TOLERANCE:
        verdict = "not clear"
    worlds = list(zip(*(redrawn(one, found[one], bounded=False) for one in agents)))
    if verdict != "clear" or not worlds:
        return Line(agents, trend, None, None, verdict)
    rng = stream(seed, "agents")
    others = [rng.choices(world, k=len(world)) for world in worlds]
    tasks_only = interval([growth_of(world) for world in worlds])
    tasks_and_agents = interval([growth_of(world) for world in others])
    return Line(agents, trend, tasks_only, tasks_and_agents, verdict)


def span_days(agents: Sequence[Agent]) -> int:
    years = [agent.year for agent in agents]
    return round((max(years) - min(years)) * DAYS_A_YEAR)


def find_growth(estimates: list[Estimate], needed: int, seed: int) -> Growth | None:
    """The two lines. The frontier is chosen once, from the full data."""
    found = {}
    for one in estimates:
        if one.agent.released and not left_out(one, needed):
            year = year_of(one.agent.released)
            found[Agent(one.agent.name, year, one.curve.log_horizon())] = one
    everyone = list(found)
    if not everyone or span_days(everyone) < SHORTEST_SPAN_DAYS:
        return None
    leaders = frontier(everyone)
    of_leaders, of_everyone = verdicts(found)
    if span_days(leaders) < SHORTEST_SPAN_DAYS:
        of_leaders = "not clear"
    return Growth(
        line_through(leaders, found, of_leaders, seed),
        line_through(everyone, found, of_everyone, seed),
    )
