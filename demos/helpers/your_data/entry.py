"""Which tasks demo 07 compares agents on, and who may enter its trend."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from common import TOLERANCE
from helpers.reader.results import Entrant, Results
from helpers.your_data.analysis import Estimate, estimate

SMOKE_TEST = 20  # tasks, at most
ENOUGH_SHARED = 0.8  # of the shared tasks, that an agent must have run
TASKS_EACH_SIDE = 5

# Why an agent is left out. The JSON has these words.
BASELINE = "human baseline"
NO_DATE = "no date"
OTHER_TASKS, FEW_TASKS = "other tasks", "too few tasks"
NO_HORIZON = "no horizon"
BEYOND, BELOW = "beyond its tasks", "below its tasks"
FEW_LONGER, FEW_SHORTER = "too few longer tasks", "too few shorter tasks"
TOO_STRONG = (BEYOND, FEW_LONGER)


class Standing(NamedTuple):
    own: Estimate  # on all the tasks that it ran
    shared: Estimate | None  # on the shared tasks alone, if it ran enough of them
    left_out: str | None  # why it may not enter the trend


def full_runs(agents: Sequence[Entrant]) -> list[Entrant]:
    """A smoke test is small in itself, and not only beside a larger run."""
    machines = [agent for agent in agents if not agent.is_baseline]
    longest = max((len(agent.counts) for agent in machines), default=0)
    return [one for one in machines if len(one.counts) > min(SMOKE_TEST, longest / 2)]


def shared_tasks(agents: Sequence[Entrant]) -> set[int]:
    """Those that over half of the full runs have; of the dated ones, if any is."""
    full = full_runs(agents)
    voters = [agent for agent in full if agent.released] or full
    votes = Counter(task for agent in voters for task in agent.counts)
    return {task for task in votes if votes[task] > len(voters) / 2}


def on_shared_tasks(agent: Entrant, shared: set[int]) -> Entrant | None:
    """The agent without its other tasks, if it ran enough of these."""
    counts = {task: n for task, n in agent.counts.items() if task in shared}
    if counts and len(counts) / len(shared) >= ENOUGH_SHARED:
        return agent._replace(counts=counts)
    return None


def needed_each_side(shared: set[int]) -> int:
    return min(TASKS_EACH_SIDE, ceil(len(shared) / 10))


def unmeasured(one: Estimate, needed: int) -> str | None:
    """A horizon is measured only with tasks on both sides of it.

    On METR's suite, that is METR's own rule of no horizon above 16 hours.
    """
    if one.curve.problem == "not_decreasing":
        return NO_HORIZON
    x = one.curve.log_horizon()
    if not one.curve.has_horizon():
        return BEYOND if x > one.points[0].x else BELOW
    if sum(point.x >= x - TOLERANCE for point in one.points) < needed:
        return FEW_LONGER
    if sum(point.x <= x + TOLERANCE for point in one.points) < needed:
        return FEW_SHORTER
    return None


def standings(
    results: Results,
    shared: set[int],
    eligible: Sequence[Entrant],
    penalty: float,
    draws: int,
    seed: int,
) -> list[Standing]:
    """Fit each agent on the shared tasks and, if it ran others, on all of its own.

    Where few tasks are shared, a smoke test may have them all. It is not `eligible`.
    """
    trimmed, others = {}, {}
    for number, agent in enumerate(results.agents):
        if part := on_shared_tasks(agent, shared):
            trimmed[number] = part
        if part != agent:
            others[number] = agent

    def fits(agents: dict[int, Entrant], tasks: Sequence[int]) -> dict[int, Estimate]:
        group = results._replace(agents=list(agents.values()))
        return dict(zip(agents, estimate(group, tasks, penalty, draws, seed)))

    def why_left_out(agent: Entrant, refit: Estimate | None) -> str | None:
        if agent.is_baseline:
            return BASELINE
        if refit is None:
            return OTHER_TASKS
        if agent not in eligible:
            return FEW_TASKS
        reason = unmeasured(refit, needed_each_side(shared))
        return reason or (None if agent.released else NO_DATE)

    on_shared = fits(trimmed, sorted(shared))
    on_own = {**on_shared, **fits(others, range(len(results.tasks)))}
    found = []
    for number, agent in enumerate(results.agents):
        refit = on_shared.get(number)
        found.append(Standing(on_own[number], refit, why_left_out(agent, refit)))
    return found
