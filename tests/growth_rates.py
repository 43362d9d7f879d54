"""How often demo 07 states a doubling time, in simulated worlds of known growth.

python tests/growth_rates.py [WORLDS [DRAWS]]
"""

import sys
from datetime import date, timedelta
from math import inf
from random import Random
from statistics import fmean
from typing import NamedTuple

import support  # noqa: F401 (it puts demos/ on the path)

from common import PENALTY, log_uniform, logistic, success_rate
from helpers.reader.results import Count, Entrant, Results, Task
from helpers.your_data.entry import choose_blocks, standings
from helpers.your_data.growth import find_growth

SMALL = 3  # the doublings by which a small model is behind


class Kind(NamedTuple):
    """Tasks run from 1 minute to 16 hours, and horizons centre on 30 minutes."""

    doubling_days: float
    scatter: float  # sd, in doublings, of the agents around the trend
    roster: list  # each agent's day of release, and its doublings behind the trend
    tasks: int = 60
    runs: int = 4
    small_share: float = 0


def every(days, agents, start=0, behind=0):
    return [(start + days * number, behind) for number in range(agents)]


EIGHT, TWELVE, FOUR = every(90, 8), every(70, 12), every(180, 4)
WEAK_IMPROVE = [(0, -2), *((90 * n, 2.75 - n / 2) for n in range(1, 7)), (630, -2)]
KINDS = {
    "flat, few runs": Kind(inf, 0.6, EIGHT, 30, 1),
    "flat": Kind(inf, 0.6, EIGHT, 100),
    "flat, 20 agents": Kind(inf, 0.6, every(45, 20)),
    "flat, some small": Kind(inf, 0.3, TWELVE, small_share=0.4),
    "flat, a small one first": Kind(inf, 0.3, [(0, SMALL), *every(120, 5, 30)]),
    "flat, wide scatter": Kind(inf, 1, EIGHT),
    "flat, small then medium": Kind(inf, 0.3, [(0, 3), (90, 1.5), *every(90, 5, 180)]),
    "flat, those within a month": Kind(
        inf, 0.3, [(0, 3), (15, 1.5), *every(120, 5, 30)]
    ),
    "flat, three sizes a date": Kind(
        inf, 0.3, [(day, behind) for day, _ in FOUR for behind in (0, 1.5, SMALL)]
    ),
    "flat, three agents": Kind(inf, 0.6, every(300, 3)),
    "only weak agents improve": Kind(inf, 0, WEAK_IMPROVE),
    "180 days, few runs": Kind(180, 0.6, EIGHT, 30, 1),
    "365 days": Kind(365, 0.3, EIGHT),
    "180 days, some small": Kind(180, 0.3, TWELVE, small_share=0.4),
    "180 days, a small one last": Kind(180, 0.15, [*every(150, 5), (640, SMALL)]),
    "180 days, small ones between": Kind(180, 0.2, FOUR + every(180, 4, 60, SMALL)),
    "180 days, low settings": Kind(180, 0.15, FOUR + [(540, n) for n in (3, 4, 5)]),
    "180 days, three small last": Kind(180, 0.3, EIGHT + every(30, 3, 660, SMALL)),
    "365 days, a small one last": Kind(365, 0.3, [*EIGHT, (670, SMALL)]),
    "90 days, then a plateau": Kind(
        inf, 0.2, [(90 * n, max(2 - n, -2)) for n in range(10)]
    ),
    "three big steps": Kind(inf, 0.3, [(0, 3), (700, 0), (1050, -3)]),
}


def world(seed, kind):
    rng = Random(seed)
    tasks = sorted(Task(log_uniform(rng, 1, 960), "") for _ in range(kind.tasks))
    middle, agents = max(kind.roster)[0] / 2, []
    for number, (day, behind) in enumerate(sorted(kind.roster)):
        behind += SMALL * (rng.random() < kind.small_share)
        doublings = rng.gauss((day - middle) / kind.doubling_days, kind.scatter)
        chance = logistic(30 * 2 ** (doublings - behind), 0.6).chance
        rates = [success_rate(rng, kind.runs, chance(task.minutes)) for task in tasks]
        counts = [Count(kind.runs, round(rate * kind.runs)) for rate in rates]
        released = date(2023, 1, 1) + timedelta(day)
        agents.append(Entrant(str(number), released, dict(enumerate(counts))))
    return Results(tasks, agents, [])


def share_clear(kind, worlds, draws):
    found = []
    for seed in range(worlds):
        results = world(seed, kind)
        shared = choose_blocks(results, None, PENALTY)[0].tasks
        field = standings(results, shared, PENALTY, draws, seed)
        growth = find_growth(field, tested=True, seed=seed)
        found.append(bool(growth and growth.frontier.growth()))
    return fmean(found)


if __name__ == "__main__":
    worlds, draws = map(int, sys.argv[1:] + ["400", "100"][len(sys.argv) - 1 :])
    for name, kind in KINDS.items():
        print(f"{name}: {share_clear(kind, worlds, draws):.1%} clear", flush=True)
