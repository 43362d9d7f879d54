"""Who may enter demo 07's trend, and on which tasks."""

from __future__ import annotations

from collections.abc import Sequence, Set
from math import ceil
from typing import NamedTuple

from common import TOLERANCE
from helpers.reader.results import Entrant, Results
from helpers.your_data.analysis import Estimate, estimate, fit_agent
from helpers.your_data.blocks import Block, Blocks, is_small_gap

MOST_BLOCKS = 4  # that are shown
TASKS_EACH_SIDE = 5

# Why an agent is left out. The JSON has these words.
BASELINE = "human baseline"
NO_DATE = "no date"
OTHER_TASKS = "other tasks"
NO_HORIZON = "no horizon"
BEYOND, BELOW = "beyond its tasks", "below its tasks"
FEW_LONGER, FEW_SHORTER = "too few longer tasks", "too few shorter tasks"
TOO_STRONG = (BEYOND, FEW_LONGER)


class Standing(NamedTuple):
    own: Estimate  # on all the tasks that it ran
    shared: Estimate | None  # on the shared tasks alone, if it ran enough of them
    left_out: str | None  # why it may not enter the trend


def on_shared_tasks(agent: Entrant, shared: Set[int]) -> Entrant | None:
    """The agent without its other tasks, if it ran enough of these."""
    counts = {task: n for task, n in agent.counts.items() if task in shared}
    if is_small_gap(len(counts), len(shared)):
        return agent._replace(counts=counts)
    return None


def needed_each_side(tasks: int) -> int:
    return min(TASKS_EACH_SIDE, ceil(tasks / 10))


def unmeasured(one: Estimate, tasks: int) -> str | None:
    """A horizon is measured only with tasks on both sides of it.

    On METR's suite, that is METR's own rule of no horizon above 16 hours.
    """
    if one.curve.problem == "not_decreasing":
        return NO_HORIZON
    x, needed = one.curve.log_horizon(), needed_each_side(tasks)
    if not one.curve.has_horizon():
        return BEYOND if x > one.points[0].x else BELOW
    if sum(point.x >= x - TOLERANCE for point in one.points) < needed:
        return FEW_LONGER
    if sum(point.x <= x + TOLERANCE for point in one.points) < needed:
        return FEW_SHORTER
    return None


def is_measured(one: Estimate) -> bool:
    """By the tasks that it ran."""
    return unmeasured(one, len(one.points)) is None


def block_of(agent: Entrant, blocks: Blocks, results: Results, penalty: float) -> Block:
    """What --tasks-of picks: this agent's block, with any tasks that it needs.

    Its peers may have run only the short ones, which it has outgrown.
    """
    block = blocks.of(agent)
    part = on_shared_tasks(agent, block.tasks)
    if part and part != agent and not is_measured(fit_agent(results, part, penalty)):
        if is_measured(fit_agent(results, agent, penalty)):
            return blocks.on(agent.counts, agent)
    return block


def choose_blocks(
    results: Results, chooser: Entrant | None, penalty: float
) -> list[Block]:
    """The block to compare, and then the largest others that add a task or an agent."""
    blocks = Blocks(results)
    ranked = blocks.largest_first()
    found = [block_of(chooser, blocks, results, penalty) if chooser else ranked[0]]

    def adds_something(block: Block) -> bool:
        return len(found) < MOST_BLOCKS and not any(map(block.is_inside, found))

    for block in filter(adds_something, ranked):
        picked = block_of(block.chooser, blocks, results, penalty)
        if adds_something(picked):
            found.append(picked)
    return found


def standings(
    results: Results,
    shared: Set[int],
    penalty: float,
    draws: int,
    seed: int,
) -> list[Standing]:
    """Fit each agent on the shared tasks and, if it ran others, on all of its own."""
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
        reason = unmeasured(refit, len(shared))
        return reason or (None if agent.released else NO_DATE)

    on_shared = fits(trimmed, sorted(shared))
    on_own = {**on_shared, **fits(others, range(len(results.tasks)))}
    found = []
    for number, agent in enumerate(results.agents):
        refit = on_shared.get(number)
        found.append(Standing(on_own[number], refit, why_left_out(agent, refit)))
    return found
