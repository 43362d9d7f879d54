"""Demo 07's trend: whether growth is clear, and its intervals."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from math import fsum, inf, sqrt
from statistics import fmean
from typing import NamedTuple

from common import (
    DAYS_A_YEAR,
    TOLERANCE,
    Agent,
    Interval,
    Trend,
    fit_trend,
    frontier,
    interval,
    stream,
    year_of,
)
from helpers.t_distribution import t_multiplier
from helpers.your_data.analysis import Estimate
from helpers.your_data.entry import Standing

FEWEST_DATES = 3  # two points always lie on a line, and so show no scatter
CONFIDENCE = 0.95  # of each one-sided test
SHORTEST_SPAN_DAYS = 56  # small and large models of one season are no growth rate

# Why growth is not clear, in the words of the report.
NO_NEW_RECORD = "there was no second record"
TWO_DATES = f"a trend needs agents of {FEWEST_DATES} release dates"
ONE_SEASON = f"a rise in under {SHORTEST_SPAN_DAYS} days is too brief to give a rate"
LEADERS_CLOSE = f"the rise vanishes in over {1 - CONFIDENCE:.0%} of the draws"
UNSTEADY = (
    "the agents as a whole did not rise steadily enough, and there were no three "
    "records of which each clearly doubled the one before"
)

Entered = dict[Agent, Estimate]  # each agent in the trend, and its fit


class Line(NamedTuple):
    """A trend through some agents. Its intervals are of doublings a year."""

    agents: list[Agent]
    trend: Trend | None
    doubt: str | None  # why its growth is not clear
    tested: bool
    tasks_only: Interval | None = None
    tasks_and_agents: Interval | None = None

    def growth(self) -> float | None:
        """Doublings a year, if that may be stated."""
        return self.trend.growth if self.trend and not self.doubt else None

    def verdict(self) -> str:
        if self.doubt:
            return "not clear"
        return "clear" if self.tested else "untested"


class Growth(NamedTuple):
    frontier: Line
    everyone: Line
    entered: Entered


def growth_of(agents: Sequence[Agent]) -> float | None:
    trend = fit_trend(agents)
    return trend.growth if trend else None


def is_a_season_apart(early: Agent, late: Agent) -> bool:
    return round((late.year - early.year) * DAYS_A_YEAR) >= SHORTEST_SPAN_DAYS


def no_rate(agents: Sequence[Agent]) -> str | None:
    """Why these agents, oldest first, give no doubling time even before any test."""
    if (growth_of(agents) or 0) <= TOLERANCE:
        return NO_NEW_RECORD
    return None if is_a_season_apart(agents[0], agents[-1]) else ONE_SEASON


def rises_steadily(
    everyone: Sequence[Agent], one_of: Callable[[list[float]], float]
) -> bool:
    """A one-sided t-test of the slope, through one horizon for each release date.

    The frontier keeps the lucky, so it rises even without growth. This line
    keeps the unlucky dates too. The scatter around it holds both kinds of luck:
    noise in the estimates, and real differences that have nothing to do with the
    date. One model under several settings is lucky only once, so it counts once.
    """
    by_date = defaultdict(list)
    for agent in everyone:
        by_date[agent.year].append(agent.log_horizon)
    agents = [Agent("", year, one_of(heights)) for year, heights in by_date.items()]
    trend = fit_trend(agents)
    if trend is None or len(agents) < FEWEST_DATES:
        return False
    df = len(agents) - 2
    misses = fsum((agent.log_horizon - trend.at(agent.year)) ** 2 for agent in agents)
    spread_of_dates = fsum((agent.year - trend.year) ** 2 for agent in agents)
    standard_error = sqrt(misses / df / spread_of_dates)
    margin = t_multiplier(2 * CONFIDENCE - 1, df) * standard_error
    return trend.growth > max(margin, TOLERANCE)


def share_ahead(one: Estimate, other: Estimate) -> float:
    """The share of the shared draws in which `one` has the longer horizon."""
    pairs = zip(one.draws[0.5], other.draws[0.5])
    return fmean(a is not None and b is not None and a > b for a, b in pairs)


def beats(late: Agent, early: Agent, entered: Entered) -> bool:
    return share_ahead(entered[late], entered[early]) >= CONFIDENCE


def is_surely_ahead(late: Agent, early: Agent, entered: Entered) -> bool:
    return is_a_season_apart(early, late) and beats(late, early, entered)


def first_unbeaten(leaders: Sequence[Agent], entered: Entered) -> Agent:
    """The earliest record that no later agent beats. A plateau holds lucky records."""
    for leader in leaders:
        later = [agent for agent in reversed(entered) if agent.year > leader.year]
        if not any(beats(agent, leader, entered) for agent in later):
            return leader
    return leaders[-1]


def doubled_twice(leaders: Sequence[Agent], entered: Entered) -> bool:
    """Small models cannot hide this, and one weak first agent cannot fake it."""

    def doubles(late: Agent, early: Agent) -> bool:
        is_double = late.log_horizon - early.log_horizon >= 1 - TOLERANCE
        return is_double and is_surely_ahead(late, early, entered)

    return any(
        any(doubles(middle, early) for early in leaders)
        and any(doubles(late, middle) for late in leaders)
        for middle in leaders
    )


def doubt_about_frontier(leaders: Sequence[Agent], entered: Entered) -> str | None:
    if len({agent.year for agent in entered}) < FEWEST_DATES:
        return TWO_DATES
    if not is_surely_ahead(leaders[-1], leaders[0], entered):
        return LEADERS_CLOSE  # weak agents that improve do not lift the frontier
    if rises_steadily(list(entered), max) or doubled_twice(leaders, entered):
        return None
    return UNSTEADY


def redrawn(agent: Agent, one: Estimate) -> list[Agent]:
    """The agent on each draw. One that drew none of its tasks spoils a line."""
    logs = one.draws.get(0.5, [])
    return [Agent(agent.name, agent.year, inf if x is None else x) for x in logs]


def with_intervals(line: Line, entered: Entered, seed: int) -> Line:
    if line.doubt or not all(entered[agent].has_interval() for agent in line.agents):
        return line
    worlds = list(zip(*(redrawn(agent, entered[agent]) for agent in line.agents)))
    rng = stream(seed, "agents")
    others = [rng.choices(world, k=len(world)) for world in worlds]
    return line._replace(
        tasks_only=interval([growth_of(world) for world in worlds]),
        tasks_and_agents=interval([growth_of(world) for world in others]),
    )


def find_growth(field: Sequence[Standing], tested: bool, seed: int) -> Growth | None:
    """The two lines, or None without agents at two dates. `field` is oldest first."""
    entered = {}
    for _, one, left_out in field:
        if one and one.agent.released and not left_out:
            year = year_of(one.agent.released)
            entered[Agent(one.agent.name, year, one.curve.log_horizon())] = one
    everyone = list(entered)
    trend = fit_trend(everyone)
    if trend is None:
        return None
    leaders = frontier(everyone)  # chosen once, from the full data
    of_leaders, of_all = no_rate(leaders), no_rate(everyone)
    if tested:
        of_leaders = of_leaders or doubt_about_frontier(leaders, entered)
        if not rises_steadily(everyone, fmean):
            of_all = UNSTEADY
    lines = (
        Line(leaders, fit_trend(leaders), of_leaders, tested),
        Line(everyone, trend, of_all, tested),
    )
    of_frontier, of_everyone = (with_intervals(one, entered, seed) for one in lines)
    return Growth(of_frontier, of_everyone, entered)
