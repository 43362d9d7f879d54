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
DOUBT = 0.05  # growth is clear if no more than this share of draws fails to show it
SHORTEST_SPAN_DAYS = 56  # a gap between agents of one season is no growth rate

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
    longer = [point.x for point in one.points if point.x >= x - TOLERANCE]
    shorter = [point.x for point in one.points if point.x <= x + TOLERANCE]
    if len(longer) < needed:
        return FEW_LONGER
    if len(shorter) < needed:
        return "too few shorter tasks"
    if one.splits() and min(longer) - max(shorter) > log2(FAR):
        return "no task near its horizon"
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


def is_behind(agent: Sequence[Agent], leader: Sequence[Agent]) -> bool:
    """Given both on each draw: is the agent clearly the weaker?"""
    gaps = [
        ours.log_horizon - theirs.log_horizon for ours, theirs in zip(agent, leader)
    ]
    return interval(gaps).high < 0


def verdict_on(draws: Sequence[Sequence[Agent]]) -> str:
    """Given each agent on each draw: does the line through them clearly rise?"""
    growths = [growth_of(world) for world in zip(*draws)]
    return "clear" if interval(growths, DOUBT).low > TOLERANCE else "not clear"


def verdicts(found: dict[Agent, Estimate]) -> tuple[str, str]:
    """Is growth clear: at the frontier, and through all the agents?

    The frontier of noisy estimates rises even among equals, since it drops the
    unlucky. So its test keeps every agent that might truly be on it, and drops
    only those clearly behind the leader of their day.
    """
    draws = {a: redrawn(a, one, bounded=True) for a, one in found.items() if one.draws}
    if fit_trend(list(draws)) is None:
        return "untested", "untested"
    leaders, contenders = frontier(list(draws)), []
    for agent in draws:
        leader = [other for other in leaders if other.year <= agent.year][-1]
        if not is_behind(draws[agent], draws[leader]):
            contenders.append(draws[agent])
    of_leaders = verdict_on(contenders)
    if of_leaders != "clear" and leaders != frontier(list(found)):
        of_leaders = "untested"  # the rise rests on an agent with no interval
    return of_leaders, verdict_on(list(draws.values()))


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
