"""The other comparisons that demo 07 could make, and how to ask for each."""

from __future__ import annotations

import re
import shlex
from collections.abc import Sequence

from helpers.formats import count
from helpers.language import verbatim
from helpers.screen import say, table
from helpers.your_data import entry
from helpers.your_data.blocks import Block
from helpers.your_data.entry import Standing
from helpers.your_data.report import names


def option_for(block: Block) -> str:
    """As it is to be typed. Windows knows only double quotes."""
    name = block.chooser.name
    typed = shlex.quote(name)
    if typed != name and not re.search(r'["$`\\!]', name):
        typed = f'"{name}"'
    gap = "=" if name.startswith("-") else " "
    return verbatim(f"--tasks-of{gap}{typed}")


def ways_in(field: Sequence[Standing]) -> list[str]:
    """A sentence about those that are left out, though their own tasks measure them."""
    waiting = [
        own
        for own, _, why in field
        if why not in (None, entry.NO_DATE, entry.BASELINE) and entry.is_measured(own)
    ]
    if not waiting:
        return []
    return [
        "Each of these comes in if --tasks-of names it, though others may then drop "
        f"out: {names(waiting)}."
    ]


def show_choices(field: Sequence[Standing], blocks: Sequence[Block]) -> None:
    if len(blocks) > 1:
        say(
            "The agents did not all run the same tasks. Here are the largest blocks "
            "of agents that did, or nearly did."
        )
        rows = [[option_for(b), f"{len(b.tasks):,}", len(b.agents)] for b in blocks]
        rows[0][0] = "(in use)"
        table(["to compare it, add", "tasks", "agents"], rows)
    for sentence in ways_in(field):
        say(sentence)


def choices_as_notes(field: Sequence[Standing], blocks: Sequence[Block]) -> list[str]:
    """The same, for the JSON."""
    return [
        f"{option_for(block)} compares {count(len(block.agents), 'agent')} on "
        f"{count(len(block.tasks), 'task')}."
        for block in blocks[1:]
    ] + ways_in(field)
