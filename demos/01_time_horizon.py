"""How long a task can an agent do?

The 50% time horizon is the human task length at which an agent succeeds half
the time. We plant true horizons, and recover them from passes and failures:

1. Make tasks, from seconds to hours long.
2. Let each agent attempt each task several times.
3. Fit a curve of success against length, and read where it crosses 50%.

Parts 1 to 4 are simulated. Part 5 is real: one agent's results from METR, the
research organisation that defined the time horizon.

Try:
    RUNS_PER_TASK = 1      part 1: each task is just a pass or a failure
    SLOPE = 0.3            part 2: a flatter curve
    DOUBLING_MONTHS = 3    part 4: the agents outgrow the tasks
"""

from __future__ import annotations

from math import log2

from common import (
    PENALTY,
    Agent,
    Fit,
    Point,
    Trend,
    attempt,
    bands,
    climb,
    fit,
    log_likelihood,
    logistic,
    scatter_agents,
    stream,
    task_suite,
)
from helpers import formats
from helpers.checks import check
from helpers.formats import count, duration, fixed
from helpers.opus import OPUS
from helpers.plots import plot_fit
from helpers.running import run
from helpers.screen import say, table, takeaway

SLOPE = 0.6  # logits, ln(p / (1 - p)), lost each time the human time doubles
RUNS_PER_TASK = 8  # attempts by each agent at each task
DOUBLING_MONTHS = 7.0  # the true trend doubles the horizon this often
H0_MINUTES = 0.04  # the trend's horizon at T0
T0 = 2019.2  # a year
RELEASES = (2019.2, 2020.5, 2022.2, 2023.2, 2024.0, 2024.5, 2024.75, 2025.15)
MODEL_SPREAD = 0.6  # sd, in doublings, of an agent's horizon around the trend
SEED = 1  # any value; another gives another world

check("SLOPE", SLOPE, 0.05, 5)
check("RUNS_PER_TASK", RUNS_PER_TASK, 1, 1000, whole=True)
check("DOUBLING_MONTHS", DOUBLING_MONTHS, 1, 120)
check("H0_MINUTES", H0_MINUTES, 0.001, 10000)
check("T0", T0, 2000, 2060)
check("RELEASES", RELEASES, 2000, 2060, most=30)
check("MODEL_SPREAD", MODEL_SPREAD, 0, 5)


def simulate(seed: object) -> dict[Agent, list[Point]]:
    """Each agent, with its true horizon, and its result on every task."""
    tasks = task_suite(stream(seed, "tasks"))
    trend = Trend(T0, log2(H0_MINUTES), growth=12 / DOUBLING_MONTHS)
    agents = scatter_agents(stream(seed, "agents"), trend, RELEASES, MODEL_SPREAD)

    rng = stream(seed, "outcomes")
    results = {}
    for agent in agents:
        true_curve = logistic(agent.horizon(), SLOPE)
        results[agent] = attempt(rng, tasks, true_curve.chance, RUNS_PER_TASK)
    return results


def newest_agent() -> tuple[Agent, list[Point]]:
    results = simulate(SEED)
    agent = max(results, key=lambda agent: agent.year)
    return agent, results[agent]


def reading(curve: Fit) -> str:
    """The horizon that a fit gives, or why it gives none."""
    if curve.problem == "all_succeeded":
        return "Every run succeeded: the horizon is longer than the longest task."
    if curve.problem == "all_failed":
        return "Every run failed: the horizon is shorter than the shortest task."
    if curve.problem == "not_decreasing":
        return "Success does not fall with length, so there is no horizon."
    if not curve.has_horizon():
        bound = formats.horizon(curve).rstrip("*")
        return f"The horizon is far outside the tasks: we can say only {bound}."
    where = "" if curve.status() == "ok" else ", which is outside the tasks"
    return (
        f"The curve sigmoid({fixed(curve.a, 2)} - {-curve.b:.3f} log2 minutes) "
        f"crosses 50% at {duration(curve.horizon())}{where}."
    )


def the_results() -> None:
    """What do an agent's results look like?"""
    agent, points = newest_agent()
    true_curve = logistic(agent.horizon(), SLOPE)
    say(
        f"SIMULATED: an agent whose true horizon is {duration(agent.horizon())} "
        f"gets {count(RUNS_PER_TASK, 'run')} on each of {len(points)} tasks. "
        "Here is every 24th task."
    )
    rows = []
    for point in points[::24]:
        minutes = 2**point.x
        passes = round(point.rate * RUNS_PER_TASK)
        chance = f"{true_curve.chance(minutes):.0%}"
        rows.append([duration(minutes), chance, f"{passes} of {RUNS_PER_TASK}"])
    table(["human time", "true chance", "runs passed"], rows)
    half = len(points) // 2
    shorter = sum(point.rate for point in points[:half]) / half
    longer = sum(point.rate for point in points[half:]) / half
    takeaway(
        f"It passes {shorter:.0%} of runs on the shorter half of the tasks, and "
        f"{longer:.0%} on the longer. A real test never shows the true chance."
    )


def the_curve() -> None:
    """Where does success fall to one half?"""
    agent, points = newest_agent()
    curve = fit(points)
    say(
        f"SIMULATED: the same results, grouped by length. The true horizon is "
        f"{duration(agent.horizon())}, and the true slope {SLOPE:g}."
    )
    plot_fit("Success by task length (simulated)", bands(points), curve)
    takeaway(reading(curve))


def the_steps() -> None:
    """How does Newton's method find the curve?"""
    _, points = newest_agent()
    best = fit(points)
    say("SIMULATED: from a flat curve, each step raises the log-likelihood L.")
    if best.is_flat():
        takeaway(f"There is no falling curve to find. {reading(best)}")
        return
    path = climb(points)
    rows = []
    for step, curve in enumerate(path):
        height = log_likelihood(points, curve, PENALTY)
        so_far = Fit(curve.a, curve.b, best.shortest, best.longest)
        horizon = formats.horizon(so_far) if curve.b < 0 else "none"
        numbers = [fixed(curve.a, 4), fixed(curve.b, 4), fixed(height, 6)]
        rows.append([step, *numbers, horizon])
    table(["step", "a", "b", "L", "50% horizon"], rows)
    steps = len(path) - 1
    takeaway(f"It takes {steps} steps to reach a horizon of {formats.horizon(best)}.")


def every_agent() -> None:
    """Does the fit recover the planted horizons?"""
    say("SIMULATED: every agent. A * marks a horizon outside the task lengths.")
    rows, misses = [], []
    for agent, points in simulate(SEED).items():
        curve = fit(points)
        estimates = [formats.horizon(curve, 0.5), formats.horizon(curve, 0.8)]
        rows.append([agent.name, duration(agent.horizon()), *estimates, curve.status()])
        if curve.status() == "ok":
            doublings_off = curve.log_horizon() - agent.log_horizon
            misses.append(abs(doublings_off))
    table(["released", "true 50%", "estimated 50%", "estimated 80%", "status"], rows)
    if misses:
        takeaway(
            f"{len(misses)} of {len(rows)} estimates lie inside the task lengths, "
            f"and the worst of those is off by {formats.as_factor(max(misses))}."
        )
    else:
        takeaway("These tasks cannot measure any of these agents.")


def a_real_agent() -> None:
    """Does it work on a real agent?"""
    say("REAL: Claude Opus 4.5 on METR's Time Horizon 1.1 (January 2026).")
    points = [Point(log2(band.minutes), band.weight, band.rate) for band in OPUS]
    curve = fit(points)
    plot_fit("Claude Opus 4.5: success by task length", OPUS, curve)
    takeaway(
        f"These {len(points)} groups give {curve.horizon():.0f} minutes. From all "
        "228 tasks, METR published 293 (3 March 2026)."
    )


if __name__ == "__main__":
    run(the_results, the_curve, the_steps, every_agent, a_real_agent)
