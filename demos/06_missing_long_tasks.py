"""What happens when the tasks are too short for the agent?

1. Simulate an agent's results on a whole suite.
2. Cut out the long tasks, and fit again.
3. Repeat on many suites. Scatter around the truth is noise; a shift is bias.

Parts 1 to 3 are simulated. Parts 4 and 5 are real (published_horizons.csv).

Try:
    HORIZON_MINUTES = 120       part 1: more of the cuts hide the horizon
    CEILING = 0.99              part 2: one slip in a hundred
    GROWING_HOURS = (8, 1000)   part 3: far beyond the suite
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import log2, sqrt
from statistics import fmean, median_low
from typing import NamedTuple

from common import (
    Fit,
    Interval,
    attempt,
    interval,
    logistic,
    logit,
    sigmoid,
    stream,
    task_suite,
)
from helpers import plots, published
from helpers.axes import minutes_axis, ratio_axis, year_axis
from helpers.checks import check
from helpers.formats import as_factor, duration, figure, listed, percent, span
from helpers.refits import quick_fit
from helpers.running import run
from helpers.screen import progress, say, table, takeaway

HORIZON_MINUTES = 30  # the true 50% horizon, under every curve
SLOPE = 0.6  # logits lost each time the human time doubles
CEILING = 0.95  # one curve never passes this success rate, however short the task
CAPS_MINUTES = (960, 240, 60, 10)  # keep tasks up to these lengths; 960 keeps all
GROWING_HOURS = (4, 16, 64, 256)  # true horizons of an agent that outgrows the suite
RUNS_PER_TASK = 8  # attempts at each task
REPEATS = 200  # fresh suites for each row
SEED = 1  # any value

check("HORIZON_MINUTES", HORIZON_MINUTES, 0.1, 10000)
check("SLOPE", SLOPE, 0.05, 5)
check("CEILING", CEILING, 0.6, 1)
check("CAPS_MINUTES", CAPS_MINUTES, 0.25, 960, most=12)
check("GROWING_HOURS", GROWING_HOURS, 0.01, 10000, most=12)
check("RUNS_PER_TASK", RUNS_PER_TASK, 1, 1000, whole=True)
check("REPEATS", REPEATS, 40, 20000, whole=True)

_CAPS = sorted(set(CAPS_MINUTES), reverse=True)
_WHOLE_SUITE = 960  # minutes of the longest task there can be


def step_curve(minutes: float) -> float:
    """p^n, with p set so that success is 50% at the horizon."""
    return float(0.5 ** (minutes / HORIZON_MINUTES))


def ceiling_curve(minutes: float) -> float:
    """A logistic under a ceiling, shifted so that it is still 50% at the horizon."""
    shift = logit(0.5 / CEILING)
    return CEILING * sigmoid(SLOPE * log2(HORIZON_MINUTES / minutes) + shift)


class Summary(NamedTuple):
    """Errors over many suites, each in doublings: log2(estimate / truth)."""

    median: float
    middle: Interval  # 95% of them
    outside: float  # the share of fits that are extrapolated or have no answer
    biased: bool  # is the median off by over 10%, and by more than chance?


def summarise(curves: list[Fit], truth: float) -> Summary:
    errors = [curve.log_horizon() - log2(truth) for curve in curves]
    median = median_low(errors)
    # The share of errors below the true median has standard error 0.5 / sqrt(n).
    plausible_medians = interval(errors, tail=0.5 - 3 * 0.5 / sqrt(len(errors)))
    biased = abs(median) > log2(1.1) and not plausible_medians.holds(0)
    outside = fmean(curve.status() != "ok" for curve in curves)
    return Summary(median, interval(errors), outside, biased)


def study(
    seed: object, chance: Callable[[float], float], truth: float, caps: Sequence[float]
) -> dict[float, Summary]:
    """Fit many fresh suites, each cut off at each of the caps."""
    rng = stream(seed, "suites")
    curves: dict[float, list[Fit]] = {cap: [] for cap in caps}
    for _ in progress(range(REPEATS)):
        points = attempt(rng, task_suite(rng), chance, RUNS_PER_TASK)
        for cap in caps:
            kept = [point for point in points if point.x <= log2(cap)]
            curves[cap].append(quick_fit(kept))
    return {cap: summarise(curves[cap], truth) for cap in caps}


def biases(found: dict[float, Summary]) -> str:
    """Where the estimate is clearly biased, in words."""
    places = []
    for cap, summary in found.items():
        if summary.biased:
            side = "high" if summary.median > 0 else "low"
            places.append(f"{side} at {duration(cap)}")
    return f"biased {listed(places)}" if places else "not clearly biased"


def right_curve() -> None:
    """With the right curve, what does losing long tasks do?"""
    say(
        f"SIMULATED: a logistic agent with a horizon of {duration(HORIZON_MINUTES)}, "
        f"on {REPEATS} fresh suites."
    )
    chance = logistic(HORIZON_MINUTES, SLOPE).chance
    found = study(SEED, chance, HORIZON_MINUTES, _CAPS)
    medians = [summary.median for summary in found.values()]
    middles = [summary.middle for summary in found.values()]
    plots.plot(
        "Cutting the long tasks (simulated)",
        minutes_axis("longest task kept"),
        ratio_axis("estimate / truth"),
        [plots.levels("truth", 1), *plots.in_doublings(_CAPS, medians, middles)],
    )
    most, least = max(_CAPS), min(_CAPS)
    takeaway(
        f"The estimates span {as_factor(found[most].middle.width())} with tasks up to "
        f"{duration(most)}, and {as_factor(found[least].middle.width())} up to "
        f"{duration(least)}. They are {biases(found)}."
    )


def wrong_curves() -> None:
    """And with a wrong curve?"""
    say("SIMULATED: the median of estimate / truth, when the truth is not logistic.")
    steps = study(SEED, step_curve, HORIZON_MINUTES, _CAPS)
    slips = study(SEED, ceiling_curve, HORIZON_MINUTES, _CAPS)
    rows = [
        [duration(cap), as_factor(steps[cap].median), as_factor(slips[cap].median)]
        for cap in _CAPS
    ]
    table(
        ["tasks up to", "truth is p^n", f"truth has a {percent(CEILING)} ceiling"], rows
    )
    takeaway(
        f"Under p^n the estimate is {biases(steps)}. Under the ceiling it is "
        f"{biases(slips)}."
    )


def outgrowing() -> None:
    """What if the agent outgrows the whole suite?"""
    say("SIMULATED: the right curve, and all tasks up to 16 h.")
    rows, lost = [], []
    for hours in sorted(set(GROWING_HOURS)):
        truth = 60 * hours
        chance = logistic(truth, SLOPE).chance
        found = study(SEED, chance, truth, [_WHOLE_SUITE])[_WHOLE_SUITE]
        errors = [as_factor(found.median), span(found.middle, as_factor)]
        rows.append([duration(truth), *errors, f"{found.outside:.0%}"])
        if found.outside > 0.25:
            lost.append(duration(truth))
    table(["true horizon", "median / truth", "95% of estimates", "extrapolated"], rows)
    if lost:
        takeaway(f"At {listed(lost)}, over a quarter of the fits are extrapolations.")
    else:
        takeaway("At each of these horizons, most fits lie inside the task lengths.")


def the_suite_changed() -> None:
    """What happened when the real suite changed?"""
    if not published.last_change_of_suite():
        takeaway("No agent in published_horizons.csv was measured on two suites.")
        return
    before, after = published.last_change_of_suite()
    shown = [edition for edition in published.editions() if edition.day <= after.day]
    shown = shown[-4:]
    say(
        f"REAL ({published.sources(shown)}): 50% horizons in minutes, by edition. The "
        f"last moves from {before.suite()} to {after.suite()}. {after.note()}"
    )
    old, new = before.horizons(), after.horizons()
    changes = {name: log2(new[name] / old[name]) for name in new if name in old}
    rows = []
    for name, change in changes.items():
        horizons = [edition.horizons().get(name) for edition in shown]
        cells = [figure(minutes) if minutes else "-" for minutes in horizons]
        rows.append([name, *cells, as_factor(change)])
    table(["agent", *[f"{edition.day:%Y-%m}" for edition in shown], "change"], rows)
    moved = max(changes, key=lambda name: abs(changes[name]))
    takeaway(
        f"{moved} moved most, from {figure(old[moved])} to {figure(new[moved])} "
        "minutes, with no change to the agent."
    )


def the_newest_agents() -> None:
    """How well are the newest agents measured?"""
    edition = published.latest_with_intervals()
    say(f"REAL: published horizons ({published.label(edition)}).")
    intervals = {
        row.agent(): row.p50_interval for row in edition.rows if row.p50_interval
    }
    agents = list(intervals)
    widths = {agent: log2(ends.high / ends.low) for agent, ends in intervals.items()}
    widest = max(agents, key=lambda agent: widths[agent])
    plots.plot(
        f"Horizons and their intervals, edition of {edition.day}",
        year_axis(),
        minutes_axis("50% horizon"),
        [
            plots.bars(
                "95% interval", [a.year for a in agents], list(intervals.values())
            ),
            plots.agent_dots("estimate", agents),
            plots.agent_names([agents[0], widest]),
        ],
    )
    takeaway(
        f"The median interval spans {as_factor(median_low(widths.values()))}. That of "
        f"{widest.name} spans {as_factor(widths[widest])}, from "
        f"{span(intervals[widest], duration)}."
    )


if __name__ == "__main__":
    run(right_curve, wrong_curves, outgrowing, the_suite_changed, the_newest_agents)
