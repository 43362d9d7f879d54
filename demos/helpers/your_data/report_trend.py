"""Demo 07's trend as text: who is in it, and what its record did."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence, Set
from datetime import date

from common import Agent
from helpers import formats, plots
from helpers.axes import minutes_axis, year_axis
from helpers.formats import count
from helpers.screen import result, say, table, takeaway
from helpers.your_data import entry, growth
from helpers.your_data.blocks import Block
from helpers.your_data.entry import Standing
from helpers.your_data.growth import Growth, Line
from helpers.your_data.report import names
from helpers.your_data.report_blocks import show_choices

POORLY_KNOWN = 3  # an interval whose slow end is this many times its fast end


def way_in(reason: str, shared: Set[int]) -> str:
    """What would bring an agent that was left out for this reason into the trend."""
    needed = entry.needed_each_side(len(shared))
    if reason == entry.OTHER_TASKS:
        return (
            f"An agent may lack at most a tenth of the "
            f"{count(len(shared), 'shared task')}, so run the missing ones."
        )
    if reason in entry.TOO_STRONG:
        return f"Add longer tasks for all agents, until {needed} are above its horizon."
    if reason in (entry.BELOW, entry.FEW_SHORTER):
        return (
            f"Add shorter tasks for all agents, until {needed} are below its horizon."
        )
    if reason == entry.NO_HORIZON:
        return "Check the scores and the lengths, or add tasks of other lengths."
    if reason == entry.NO_DATE:
        return "Give a release_date column, or --dates with the same names."
    return "People have no release date, so they never enter."


def show_left_out(field: Sequence[Standing], shared: Set[int]) -> None:
    groups = defaultdict(list)
    for one in field:
        if one.left_out:
            groups[one.left_out].append(one.own)
    for reason, group in groups.items():
        advice = way_in(reason, shared)
        say(f"Left out of the trend ({reason}): {names(group)}. {advice}")


def plot_trend(found: Growth, label: str) -> None:
    """Each line is drawn only if its growth may be stated."""
    leaders = found.frontier.agents
    behind = [agent for agent in found.everyone.agents if agent not in leaders]
    series = [
        plots.agent_dots("on the frontier", leaders),
        plots.agent_dots("behind it", behind),
    ]
    lines = {"line through all": found.everyone, "frontier's line": found.frontier}
    for name, line in lines.items():
        if line.trend and line.growth():
            series.append(plots.trend_line(name, line.trend, line.agents))
    title = f"Horizons by release date{label}"
    plots.plot(title, year_axis(), minutes_axis("50% horizon"), series)


def absent(field: Sequence[Standing]) -> list[str]:
    """Sentences that name the machines which the trend says nothing about."""
    left_out = [one for one in field if one.left_out not in (None, entry.BASELINE)]
    strong = [one.own for one in left_out if one.left_out in entry.TOO_STRONG]
    others = [one.own for one in left_out if one.left_out not in entry.TOO_STRONG]
    groups = {
        "Left out, as beyond what these tasks can measure": strong,
        "Left out, for the reasons in part 2": others,
    }
    return [f"{words}: {names(group)}." for words, group in groups.items() if group]


def no_trend(field: Sequence[Standing]) -> str:
    if not any(s.own.agent.released for s in field if s.left_out != entry.BASELINE):
        return "There is no trend, because no agent has a release date."
    return (
        f"There is no trend: it needs agents of {growth.FEWEST_DATES} release dates "
        "that may enter."
    )


def show_entrants(
    field: Sequence[Standing],
    found: Growth | None,
    blocks: Sequence[Block],
    used: str,
    label: str,
) -> None:
    if found:
        plot_trend(found, label)
        leaders = [found.entered[agent] for agent in found.frontier.agents]
        say(f"The frontier (unbeaten on their release day): {names(leaders)}.")
    show_left_out(field, blocks[0].tasks)
    show_choices(field, blocks)
    if found:
        result(
            f"The trend compares {len(found.entered)} agents on {used}, and has "
            f"{len(found.frontier.agents)} on the frontier."
        )
    else:
        result(no_trend(field))
    takeaway(
        "Compare agents only on the same tasks. Otherwise a gap between two agents "
        "may be only a gap between two suites."
    )


def line_row(name: str, line: Line) -> list[object]:
    rate = line.growth()
    doubling = "not clear" if rate is None else formats.days(rate, 1)
    spans = [
        formats.days_span(ends) if ends else "-"
        for ends in (line.tasks_only, line.tasks_and_agents)
    ]
    return [name, len(line.agents), doubling, *spans]


def show_rate(field: Sequence[Standing], found: Growth, label: str) -> None:
    say(
        f"Two lines{label}. The last two columns are 95% intervals, from redrawing "
        "the tasks, or both the tasks and the agents."
    )
    table(
        ["line through", "agents", "doubling time", "tasks only", "tasks and agents"],
        [line_row("frontier", found.frontier), line_row("all", found.everyone)],
    )
    result(conclusion(field, found))
    takeaway(
        "Records can rise by luck alone. Believe in growth if the agents improve as a "
        "whole, or if the record clearly doubles and then doubles again."
    )


# The closing words, which must be true whatever the verdict


def released(agent: Agent, found: Growth) -> date:
    day = found.entered[agent].agent.released
    assert day, "only dated agents enter"
    return day


def record(agent: Agent, found: Growth) -> str:
    horizon = formats.duration(agent.horizon())
    return f"{horizon} ({names([found.entered[agent]])}, {released(agent, found)})"


def afterwards(last: Agent, found: Growth) -> list[str]:
    """What came after the last record or, with draws, after the last clear one."""
    tested, leaders = found.frontier.tested, found.frontier.agents
    holder = growth.first_unbeaten(leaders, found.entered) if tested else last
    later = sum(agent.year > holder.year for agent in found.entered)
    if not later:
        return []
    outcome = "none is clearly ahead of it" if tested else "none set a record"
    if later == 1:
        outcome = "it is not clearly ahead" if tested else "it set no record"
    who = f"{names([found.entered[holder]])} ({released(holder, found)})"
    return [f"After {who} came {count(later, 'agent')}, and {outcome}."]


def conclusion(field: Sequence[Standing], found: Growth) -> str:
    leaders = found.frontier
    first = leaders.agents[0]
    last = max(leaders.agents, key=lambda agent: agent.log_horizon)  # first of equals

    subject = "The record"
    machines = [one for one in field if one.left_out != entry.BASELINE]
    if any(one.left_out or one.shared is not one.own for one in machines):
        subject = "Among the agents in the trend, on their shared tasks, the record"
    if last == first:
        sentences = [f"{subject} stayed at {record(first, found)}."]
    else:
        ends = f"from {record(first, found)} to {record(last, found)}"
        sentences = [f"{subject} rose {ends}."]
    if rate := leaders.growth():
        sentences += [pace(rate, found), certainty(leaders)]
        if leaders.agents[-1].year > last.year:
            sentences.append("That counts agents that only equalled the record.")
    else:
        sentences.append(f"There is no clear growth rate, because {leaders.doubt}.")
    return " ".join(sentences + afterwards(last, found) + absent(field))


def pace(rate: float, found: Growth) -> str:
    first, last = found.frontier.agents[0], found.frontier.agents[-1]
    period = f"From {released(first, found):%Y-%m} to {released(last, found):%Y-%m}"
    if not formats.is_growing(rate):
        return "At that pace, one doubling would take decades."
    if last.log_horizon - first.log_horizon < 1:
        return f"{period} it rose at a pace of one doubling in {formats.days(rate, 1)}."
    return f"{period} it doubled every {formats.days(rate, 1)}."


def certainty(line: Line) -> str:
    ends = line.tasks_and_agents
    if not line.tested:
        return "With --draws 0 that is untested, and it could be luck."
    if ends is None or line.tasks_only is None:
        return "That rate is poorly known, with too few task families for an interval."
    if ends.is_open() and not line.tasks_only.is_open():
        return (
            f"With so few records, that rate is poorly known (95% interval for just "
            f"these {len(line.agents)} agents: {formats.days_span(line.tasks_only)})."
        )
    if ends.is_open() or ends.high > POORLY_KNOWN * ends.low:
        return f"That rate is poorly known (95% interval: {formats.days_span(ends)})."
    return f"The 95% interval is {formats.days_span(ends)}."
