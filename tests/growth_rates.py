"""How often demo 07 finds clear growth, in worlds with and without any.

    python tests/growth_rates.py [WORLDS [DRAWS]]

A world has 8 agents 90 days apart, and 30 tasks with one run each.
"""

import sys
from datetime import date, timedelta
from math import inf
from random import Random
from statistics import fmean

import support  # noqa: F401 (it puts demos/ on the path)

from common import PENALTY, log_uniform, logistic
from helpers.analysis import estimate
from helpers.growth import find_growth, tasks_needed
from helpers.reader.results import Count, Entrant, Results, Task


def world(seed, doubling_days):
    """Tasks of 1 minute to 16 hours, and horizons that centre on 30 minutes."""
    rng = Random(seed)
    tasks = sorted(Task(log_uniform(rng, 1, 960), "") for _ in range(30))
    agents = []
    for number in range(8):
        curve = logistic(30 * 2 ** (90 * (number - 3.5) / doubling_days), 0.6)
        passed = [rng.random() < curve.chance(task.minutes) for task in tasks]
        counts = {task: Count(1, int(result)) for task, result in enumerate(passed)}
        day = date(2023, 1, 1) + timedelta(90 * number)
        agents.append(Entrant(str(number), day, counts))
    return Results(tasks, agents, [])


def share_clear(doubling_days, worlds, draws):
    found = []
    for seed in range(worlds):
        estimates = estimate(world(seed, doubling_days), PENALTY, draws, seed)
        growth = find_growth(estimates, tasks_needed(30), seed)
        found.append(bool(growth and growth.frontier.growth()))
    return fmean(found)


if __name__ == "__main__":
    worlds, draws = map(int, sys.argv[1:] + ["400", "1000"][len(sys.argv) - 1 :])
    for days in (inf, 180):
        print(
            f"true doubling {days} days: {share_clear(days, worlds, draws):.1%} clear"
        )
