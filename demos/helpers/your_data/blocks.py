"""Blocks of agents and tasks in which only small gaps stay, to compare like with like.

One agent's block is found in three steps.

1. Take its tasks, and the agents that ran four fifths of them.
2. Drop each task that a fifth or more of those agents lack.
3. Keep every agent that lacks at most a tenth of the tasks that remain.
"""

from __future__ import annotations

import sys
from array import array
from collections.abc import Collection, Iterable, Sequence
from datetime import date
from typing import NamedTuple

from helpers.reader.results import Entrant, Results


class Block(NamedTuple):
    chooser: Entrant  # --tasks-of picks the block by this agent's name
    tasks: frozenset[int]
    agents: frozenset[int]  # by their places in the results

    def is_inside(self, other: Block) -> bool:
        return self.tasks <= other.tasks and self.agents <= other.agents


def is_small_gap(ran: int, tasks: int) -> bool:
    return 10 * (tasks - ran) <= tasks


class Ticks:
    """A table of ticks, which quickly counts those in each column of any rows.

    A row is kept as one long number, with 16 bits for each column. So a single
    addition counts in all the columns at once. No column has 65,536 ticks, since
    a file may not hold that many tasks or agents.
    """

    def __init__(self, rows: Iterable[Iterable[int]], columns: int) -> None:
        self.size, self.rows = 2 * columns, []  # in bytes
        for ticked in rows:
            cells = array("H", bytes(self.size))
            for column in ticked:
                cells[column] = 1
            self.rows.append(int.from_bytes(cells, sys.byteorder))

    def count(self, rows: Iterable[int]) -> Sequence[int]:
        total = sum(self.rows[row] for row in rows)
        return array("H", total.to_bytes(self.size, sys.byteorder))


class Blocks:
    """Who ran what. People are a baseline, and belong to no block."""

    def __init__(self, results: Results) -> None:
        self.agents = results.agents
        runners: list[list[int]] = [[] for _ in results.tasks]
        for number, agent in enumerate(self.agents):
            for task in () if agent.is_baseline else agent.counts:
                runners[task].append(number)
        self.by_task = Ticks(runners, len(self.agents))
        self.by_agent = Ticks((one.counts for one in self.agents), len(results.tasks))

    def of(self, chooser: Entrant) -> Block:
        tasks = chooser.counts
        overlaps = enumerate(self.by_task.count(tasks))
        peers = [number for number, ran in overlaps if 5 * ran >= 4 * len(tasks)]
        runners = self.by_agent.count(peers)
        kept = [task for task in tasks if 5 * runners[task] > 4 * len(peers)]
        return self.on(kept or tasks, chooser)  # people may have no peers

    def on(self, tasks: Collection[int], chooser: Entrant) -> Block:
        overlaps = enumerate(self.by_task.count(tasks))
        agents = [number for number, ran in overlaps if is_small_gap(ran, len(tasks))]
        return Block(chooser, frozenset(tasks), frozenset(agents))

    def merit(self, block: Block) -> tuple[int, int, list[date], list[int]]:
        """Its size; in a tie, more agents, then newer ones, then longer tasks."""
        days = [self.agents[number].released or date.min for number in block.agents]
        size = len(block.agents) * len(block.tasks)
        newest_first = sorted(days, reverse=True)
        return size, len(block.agents), newest_first, sorted(block.tasks, reverse=True)

    def largest_first(self) -> list[Block]:
        """Each block once, with the chooser that ran the fewest tasks outside it."""
        machines = [agent for agent in self.agents if not agent.is_baseline]
        choosers: dict[frozenset[int], Entrant] = {}
        for agent in sorted(machines or self.agents, key=lambda one: len(one.counts)):
            choosers.setdefault(frozenset(agent.counts), agent)
        blocks: dict[frozenset[int], Block] = {}
        for block in map(self.of, choosers.values()):
            blocks.setdefault(block.tasks, block)
        return sorted(blocks.values(), key=self.merit, reverse=True)
