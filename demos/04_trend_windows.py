"""How fast is the horizon growing, and how far can we extend that?

1. Keep the agents released in a window of dates, less any whose horizon the
   publisher calls too long to measure.
2. Of those, keep the frontier: the ones unbeaten on their release day.
3. Fit a line to log2 horizon against date. Its slope gives the doubling time.

Parts 1 and 2 are real (published_horizons.csv), and parts 3 and 4 simulated.
Part 5 holds the real figures against simulated growth at a steady rate.

Guess first. Then find the constant below, and change it:
    WINDOWS to [("2026-01", "2024-01-01", None)]   part 1: how fast since 2024?
    MODEL_SPREAD to 0               part 3: is redrawing tasks enough now?
    MODEL_SPREAD to 1.5             part 4: how fast can luck alone raise a record?
    STEADY_DAYS to 700              part 5: do the verdicts change?
    BACKTEST_FROM to "2025-06-01"   part 5: does a shorter forecast miss by less?
"""

from __future__ import annotations

from datetime import date
from math import floor, fsum, inf, log2, sqrt
from random import Random
from statistics import fmean, median_low
from typing import NamedTuple

from common import (
    DAYS_A_YEAR,
    MIN_DRAWS,
    Agent,
    Interval,
    Trend,
    doubling_days,
    fit_trend,
    frontier,
    interval,
    logistic,
    scatter_agents,
    stream,
    task_suite,
    year_of,
)
from helpers import formats, published
from helpers.checks import check
from helpers.formats import (
    as_factor,
    count,
    days,
    days_span,
    duration,
    figure,
    listed,
    span,
)
from helpers.language import verbatim
from helpers.published import Window
from helpers.running import run
from helpers.screen import progress, result, say, table, takeaway
from helpers.window_plot import plot_windows

# part 1: an edition, a start (included) and an end (excluded, or None)
WINDOWS = (
    ("2026-03", "2019-01-01", None),
    ("2026-03", "2023-01-01", None),
    ("latest", "2024-05-01", None),
)
ONE_MONTH_MINUTES = 167 * 60  # parts 1 and 3: a working month

SLOPE = 0.6  # part 3: logits lost each time the human time doubles
RUNS_PER_TASK = 8  # part 3: attempts by each agent at each task
N_BOOT = 200  # part 3: bootstrap draws
DOUBLING_MONTHS = 7.0  # part 3: the true trend doubles the horizon this often
H0_MINUTES = 0.04  # part 3: the trend's horizon at T0
T0 = 2019.2  # part 3: a year
# part 3: the year in which each agent comes out
RELEASES = (2019.2, 2020.5, 2022.2, 2023.2, 2024.0, 2024.5, 2024.75, 2025.15)

MODEL_SPREAD = 0.6  # parts 3 to 5: sd, in doublings, of agents around the trend
WORLDS = 400  # parts 3 to 5: fresh worlds behind each simulated share or range
SEED = 1  # parts 3 to 5: any value

STEADY_DAYS = 130  # part 5: the doubling time of the steady growth
BACKTEST_EDITION = "2026-03"  # part 5: the edition whose agents it predicts
BACKTEST_FROM = "2025-01-01"  # part 5: it predicts the agents from this day on

_WINDOWS = published.read_windows("WINDOWS", WINDOWS)
check("ONE_MONTH_MINUTES", ONE_MONTH_MINUTES, 60, 1000000)
check("SLOPE", SLOPE, 0.05, 5)
check("RUNS_PER_TASK", RUNS_PER_TASK, 1, 1000, whole=True)
check("N_BOOT", N_BOOT, MIN_DRAWS, 20000, whole=True)
check("DOUBLING_MONTHS", DOUBLING_MONTHS, 1, 120)
check("H0_MINUTES", H0_MINUTES, 0.001, 10000)
check("T0", T0, 2000, 2060)
check("RELEASES", RELEASES, 2000, 2060, most=30)
check("MODEL_SPREAD", MODEL_SPREAD, 0, 5)
check("WORLDS", WORLDS, 40, 20000, whole=True)
check("STEADY_DAYS", STEADY_DAYS, 20, 2000)
_TYPICAL_MINUTES = 30  # part 3 measures every agent as well as one of this horizon
_STEADY_GROWTH = DAYS_A_YEAR / STEADY_DAYS  # doublings a year
_TESTED = published.read_edition("BACKTEST_EDITION", BACKTEST_EDITION)
_CUTOFF = published.read_cutoff("BACKTEST_FROM", BACKTEST_FROM, _TESTED)

# Real, so not for editing: the doubling times that METR published, in days.
_QUOTED = {
    ("2026-01", "2019-01-01", None): 196.5,
    ("2026-01", "2023-01-01", None): 130.8,
    ("2026-01", "2024-01-01", "2025-02-25"): 88.6,
    ("2026-03", "2019-01-01", None): 187.8,
    ("2026-03", "2023-01-01", None): 128.7,
    ("2026-03", "2024-05-01", None): None,  # to set beside November's
    ("2026-05", "2023-01-01", None): 128.7,
    ("2026-11", "2024-05-01", None): 3.61 * DAYS_A_YEAR / 12,  # given in months
}
_QUOTED_WINDOWS = [published.read_window("_QUOTED", item) for item in _QUOTED]


def growth_of(agents: list[Agent]) -> float:
    """Doublings a year along the line through these agents. One alone shows none."""
    trend = fit_trend(agents)
    return trend.growth if trend else 0.0


# Part 1


def the_trend() -> None:
    """How fast has the horizon grown?"""
    trends = []
    for window in _WINDOWS:
        trend = fit_trend(frontier(window.agents()))
        assert trend  # read_windows has checked
        trends.append(trend)
    say(
        f"REAL ({published.sources(published.plotted(_WINDOWS))}): each line "
        "fits the frontier in one window."
    )
    plot_windows("The frontier, and each window's doubling time", _WINDOWS, trends)
    last, target = trends[-1], duration(ONE_MONTH_MINUTES)
    year = last.year_reaching(ONE_MONTH_MINUTES)
    if formats.YEARS.holds(year) and formats.is_growing(last.growth):
        result(
            f"The last window's line ({_WINDOWS[-1].label()}) doubles every "
            f"{days(last.growth, 1)}. If that holds, then in {year:.1f} it "
            f"reaches {target}."
        )
    else:
        result(f"The last window's line is too flat to give a date for {target}.")
    takeaway(
        "Horizons have doubled repeatedly, at a rate that depends on which years you "
        "fit. Any forecast from the line assumes that this rate continues."
    )


# Part 2


def doubling_at_80(window: Window) -> float | None:
    """The frontier's doubling time at 80%, if each agent has such a horizon."""
    horizons = {row.name: row.p80 for row in window.rows() if row.p80}
    agents = []
    for agent in frontier(window.agents()):
        if agent.name not in horizons:
            return None
        agents.append(Agent(agent.name, agent.year, log2(horizons[agent.name])))
    return doubling_days(growth_of(agents))


def metrs_figures() -> None:
    """Can we recompute METR's doubling times?"""
    rows, errors, too_long = [], [], []
    for window, quoted in zip(_QUOTED_WINDOWS, _QUOTED.values()):
        leaders = frontier(window.agents())
        ours = doubling_days(growth_of(leaders))
        theirs = f"{quoted:.1f}" if quoted else "-"
        where = [window.edition.day, window.dates()]
        at_80 = doubling_at_80(window)
        stricter = f"{at_80:.1f}" if at_80 else "-"
        rows.append([*where, len(leaders), f"{ours:.1f}", theirs, stricter])
        if quoted:
            errors.append(abs(ours / quoted - 1))
        too_long += [row.name for row in window.rows() if row.is_past_limit()]
    say(
        "REAL: doubling times in days. METR gave the last as 3.61 months. The trend "
        f"of May 2026 leaves out {verbatim(', '.join(too_long))}, whose horizon is too "
        "long to measure. The last column uses the same agents' 80% horizons."
    )
    doubling_times = ["ours", "METR's", "ours at 80%"]
    table(["edition", "agents released", "on the frontier", *doubling_times], rows)
    result(
        f"We match all {len(errors)} of METR's figures to within {max(errors):.1%}, "
        "using one method throughout."
    )
    takeaway(
        "One method gives very different doubling times for different windows of "
        "dates. Before you compare two of them, check that their windows match."
    )


# Part 3


def true_trend() -> Trend:
    return Trend(T0, log2(H0_MINUTES), growth=12 / DOUBLING_MONTHS)


def fitting_error(tasks: list[float]) -> float:
    """The standard error, in doublings, of a fitted horizon well inside the tasks.

    Each run adds p (1 - p) to the curvature of the log-likelihood, and the logit
    is known to within 1 / sqrt(curvature). The slope turns logits into doublings.
    """
    curve = logistic(_TYPICAL_MINUTES, SLOPE)
    chances = [curve.chance(minutes) for minutes in tasks]
    curvature = RUNS_PER_TASK * fsum(p * (1 - p) for p in chances)
    return 1 / sqrt(curvature) / SLOPE


def blur(rng: Random, agents: list[Agent], error: float) -> list[Agent]:
    """A quick stand-in for fitting on other tasks: add noise of the same size."""
    return [
        Agent(agent.name, agent.year, rng.gauss(agent.log_horizon, error))
        for agent in agents
    ]


def bootstrap_world(
    rng: Random, error: float, draws: int
) -> dict[str, list[Trend | None]]:
    """Measure a fresh world's agents. Then fit a line to each draw, in two ways."""
    agents = scatter_agents(rng, true_trend(), RELEASES, MODEL_SPREAD)
    measured = blur(rng, agents, error)
    tasks_only, with_agents = [], []
    for _ in range(draws):
        refitted = blur(rng, measured, error)
        tasks_only.append(fit_trend(refitted))
        redrawn = rng.choices(refitted, k=len(refitted))
        with_agents.append(fit_trend(redrawn))
    return {"tasks only": tasks_only, "tasks and agents": with_agents}


def growth_interval(lines: list[Trend | None]) -> Interval:
    """A draw of only one date has no line, and counts against both ends."""
    return interval([line.growth if line else None for line in lines])


def coverage(rng: Random, error: float) -> dict[str, float]:
    """The share of fresh worlds in which each interval holds the true growth."""
    hits: dict[str, list[bool]] = {}
    for _ in progress(range(WORLDS)):
        for way, lines in bootstrap_world(rng, error, MIN_DRAWS).items():
            held = growth_interval(lines).holds(true_trend().growth)
            hits.setdefault(way, []).append(held)
    return {way: fmean(held) for way, held in hits.items()}


def two_intervals() -> None:
    """Which interval holds the true doubling time?"""
    error = fitting_error(task_suite(stream(SEED, "tasks")))
    say(
        f"SIMULATED: {count(len(RELEASES), 'agent')}, and a true doubling time of "
        f"{days(true_trend().growth)}. As a quick stand-in for refitting an agent on "
        f"a draw of tasks, we add noise of sd {figure(error)} doublings. The middle "
        "columns are 95% intervals in one world. The last is the share of "
        f"{WORLDS} fresh worlds in which the interval holds the true doubling time."
    )
    if len(set(RELEASES)) < 2:
        result("There is no trend: that needs horizons at two different dates.")
    else:
        held = coverage(stream(SEED, "worlds"), error)
        rows = []
        for way, lines in bootstrap_world(stream(SEED, "one"), error, N_BOOT).items():
            doubling = days_span(growth_interval(lines))
            years = [
                line.year_reaching(ONE_MONTH_MINUTES) if line else None
                for line in lines
            ]
            month = formats.years_span(interval(years))
            rows.append([way, doubling, month, f"{held[way]:.0%}"])
        truth = true_trend()
        true_date = formats.one_year(truth.year_reaching(ONE_MONTH_MINUTES))
        rows.append(["(the truth)", days(truth.growth), true_date, "-"])
        reaching = f"reaches {duration(ONE_MONTH_MINUTES)} in"
        table(["what is redrawn", "doubling time", reaching, "holds the truth"], rows)
        result(
            f"The interval holds the truth in {held['tasks only']:.0%} of worlds if we "
            f"redraw only tasks, and in {held['tasks and agents']:.0%} if we redraw "
            "agents too."
        )
    takeaway(
        "A growth rate depends on which agents were released, as well as on which "
        "tasks were set. If agents scatter around the trend by more than the error "
        "in measuring them, an interval that redraws only tasks is too narrow."
    )


# Part 4, whose worlds part 5 uses too


def frontier_growth(agents: list[Agent]) -> float:
    return growth_of(frontier(agents))


def steady_worlds(seed: object, years: list[float], growth: float) -> list[list[Agent]]:
    """Many worlds of agents with these dates, around a steady growth rate."""
    rng = stream(seed, "steady")
    trend = Trend(years[0], 0, growth)
    return [
        scatter_agents(rng, trend, years, MODEL_SPREAD) for _ in progress(range(WORLDS))
    ]


def picking_the_frontier() -> None:
    """Can a frontier rise with no progress at all?"""
    years = [2024 + number * 90 / DAYS_A_YEAR for number in range(8)]
    say(
        f"SIMULATED: {len(years)} agents, released 90 days apart and scattered around "
        f"the trend by sd {MODEL_SPREAD:g} doublings. Each fitted doubling time is "
        f"the median of {WORLDS} worlds."
    )
    rows, picked = [], {}
    for growth in [0] + [DAYS_A_YEAR / doubling for doubling in (730, 365, 180, 90)]:
        worlds = steady_worlds(SEED, years, growth)
        picked[growth] = median_low([frontier_growth(agents) for agents in worlds])
        everyone = median_low([growth_of(agents) for agents in worlds])
        rows.append([days(growth), days(picked[growth]), days(everyone)])
    table(["true doubling time", "fitted to the frontier", "fitted to all"], rows)
    if formats.is_growing(picked[0]):
        result(f"With no true growth, the frontier doubles every {days(picked[0])}.")
    else:
        result("With no true growth and so little scatter, the frontier stays flat.")
    takeaway(
        "The frontier is the best horizon so far, and records never fall. If agents "
        "differ at random, it rises even with no progress, so check the trend through "
        "all the agents too."
    )


# Part 5


class Backtest(NamedTuple):
    growth: float  # of the line through the frontier before the cutoff
    miss: float  # mean doublings by which the later frontier beats that line


def backtest(agents: list[Agent]) -> Backtest | None:
    """Hide the later agents, and predict them. None if either side has too few."""
    cutoff = year_of(_CUTOFF)
    leaders = frontier(agents)
    trend = fit_trend([agent for agent in leaders if agent.year < cutoff])
    later = [agent for agent in leaders if agent.year >= cutoff]
    if trend is None or not later:
        return None
    misses = [agent.log_horizon - trend.at(agent.year) for agent in later]
    return Backtest(trend.growth, fmean(misses))


def misses_by_chance(seed: object, agents: list[Agent]) -> Interval:
    """Where steady growth puts 95% of the misses, for agents of these dates."""
    worlds = steady_worlds(seed, [agent.year for agent in agents], _STEADY_GROWTH)
    misses = [test.miss for test in map(backtest, worlds) if test]
    return interval(misses) if misses else Interval(-inf, inf)


def speeding_up() -> None:
    """Has it sped up?"""
    say(
        f"REAL ({published.label(_TESTED)}): we fit trend lines to the frontier before "
        f"{_CUTOFF}. We divide each later frontier agent's actual horizon by a line's "
        "prediction, and take the geometric mean. SIMULATED: the middle 95% of that "
        f"ratio if horizons double steadily every {STEADY_DAYS:g} days. This tests "
        "whether growth is steady, and the verdicts hardly depend on that rate."
    )
    windows: dict[int, list[Agent]] = {}  # by first year; two starts may share one
    for start in (date.min, date(2023, 1, 1), date(2024, 1, 1)):
        if agents := Window(_TESTED, start, date.max).agents():
            windows.setdefault(floor(agents[0].year), agents)
    rows, starts, misses, surprises = [], [], [], []
    for year, agents in windows.items():
        if real := backtest(agents):
            chance = misses_by_chance(SEED, agents)
            verdict = "no" if chance.holds(real.miss) else "yes"
            miss, expected = as_factor(real.miss), span(chance, as_factor)
            rows.append([year, days(real.growth), miss, expected, verdict])
            starts.append(str(year))
            misses.append(miss)
            if verdict == "yes":
                surprises.append(str(year))
    table(
        [
            "line from",
            "doubling time",
            "actual / predicted",
            "range if steady",
            "outside it",
        ],
        rows,
    )
    meaning = "Steady growth could explain that."
    if surprises:
        meaning = f"Steady growth cannot explain the miss from {listed(surprises)}."
    result(
        f"With the line starting in {listed(starts)}, the later agents came in at "
        f"{listed(misses)} its prediction. {meaning}"
    )
    takeaway(
        "Whether growth seems to have sped up can depend on the year in which the "
        "trend line starts. Try several, and believe in a speed-up only if later "
        "agents beat the line by more than chance would explain."
    )


if __name__ == "__main__":
    run(the_trend, metrs_figures, two_intervals, picking_the_frontier, speeding_up)
