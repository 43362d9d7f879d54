"""Demo 07's advice on --tasks-of, for each full run that it would bring in."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterator, Sequence

from helpers.language import verbatim
from helpers.reader.results import Entrant, Results
from helpers.your_data import entry
from helpers.your_data.analysis import fit_agent
from helpers.your_data.report import names

MOST_OFFERS = 5  # each costs a fit of every agent


def option_for(agent: Entrant) -> str:
    """As it is to be typed. Windows knows only double quotes."""
    name = shlex.quote(agent.name)
    if name != agent.name and not re.search(r'["$`\\!]', agent.name):
        name = f'"{agent.name}"'
    gap = "=" if agent.name.startswith("-") else " "
    return verbatim(f"--tasks-of{gap}{name}")


def offers(
    results: Results, field: Sequence[entry.Standing], penalty: float
) -> Iterator[str]:
    def is_measured(agent: Entrant, tasks: set[int]) -> bool:
        part = entry.on_shared_tasks(agent, tasks)
        if part is None or agent.is_baseline:
            return False
        refit = fit_agent(results, part, penalty)
        return not entry.unmeasured(refit, entry.needed_each_side(tasks))

    full = entry.full_runs(results.agents)
    waiting = [
        own
        for own, _, why in field
        if why not in (None, entry.NO_DATE)
        and own.agent in full
        and not entry.unmeasured(own, entry.needed_each_side(set(own.agent.counts)))
    ]
    for _ in range(MOST_OFFERS):
        if not waiting:
            return
        chosen = min(waiting, key=lambda one: len(one.agent.counts)).agent
        tasks = set(chosen.counts)
        measured = [agent for agent in results.agents if is_measured(agent, tasks)]
        brought_in = [one for one in waiting if one.agent in measured]
        waiting = [one for one in waiting if one.agent not in measured]
        yield (
            f"With {option_for(chosen)}, that agent's {len(tasks):,} tasks "
            f"would measure {len(measured)} of the {len(field)} agents, and "
            f"bring in: {names(brought_in)}."
        )
    if waiting:
        yield f"Each of these comes in if --tasks-of names it: {names(waiting)}."
