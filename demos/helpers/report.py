"""Demo 07's results as text."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from common import bands
from helpers import formats, plots
from helpers.analysis import LEVELS, MIN_FAMILIES, Estimate
from helpers.axes import minutes_axis, year_axis
from helpers.growth import (
    BEYOND,
    FEW_LONGER,
    SHORTEST_SPAN_DAYS,
    Growth,
    Line,
    left_out,
    span_days,
)
from helpers.reader.results import Results
from helpers.screen import fits, say, table, takeaway

ROUGH_FAMILIES = 20

STATUSES = {
    "extrapolated": "* Outside the lengths of the tasks it ran; if far, only a bound",
    "all_succeeded": "* Every run succeeded, so longer than its longest task",
    "all_failed": "* Every run failed, so shorter than its shortest task",
    "not_decreasing": "No horizon, as success does not fall with length, or there "
    "is only one length",
}


def names(estimates: Sequence[Estimate]) -> str:
    return ", ".join(one.agent.name for one in estimates)


def strangers(estimates: Sequence[Estimate]) -> str | None:
    """A warning if some agent ran under half the tasks of the one that ran most."""
    machines = [one for one in estimates if not one.agent.is_baseline]
    if not machines:
        return None
    most = max(machines, key=lambda one: len(one.points)).agent
    apart = [
        one
        for one in machines
        if sum(task in most.counts for task in one.agent.counts) <= len(most.counts) / 2
    ]
    if not apart:
        return None
    return (
        "The agents ran largely different tasks, so a gap or a trend may come from "
        f"the tasks. These ran at most half of those of {most.name}: {names(apart)}."
    )


def cautions(
    results: Results, estimates: Sequence[Estimate], needed: int, draws: int
) -> list[str]:
    """What the shape of the data means for these results."""
    groups = {
        "Passes and failures split cleanly by length, so the data give only the gap "
        "between them, and the penalty picks a value in it": [
            one for one in estimates if one.splits()
        ],
        "Beyond or too near their longest tasks, so a trend may miss the real "
        "frontier": [
            one
            for one in estimates
            if one.agent.released and left_out(one, needed) in (BEYOND, FEW_LONGER)
        ],
        f"Too few task families (under {MIN_FAMILIES}) for an interval": [
            one for one in estimates if draws and one.families < MIN_FAMILIES
        ],
        f"Few task families (under {ROUGH_FAMILIES}), so only rough intervals": [
            one for one in estimates if one.draws and one.families < ROUGH_FAMILIES
        ],
    }
    found = [f"{words}: {names(group)}." for words, group in groups.items() if group]
    if warning := strangers(estimates):
        found.append(warning)
    if loose := sum(not task.family for task in results.tasks):
        found.append(
            f"Tasks with no task_family: {loose:,}. Each counts as a family of its "
            "own; if some are related, the intervals are too narrow."
        )
    return found


def horizon_cells(one: Estimate, level: float) -> list[str]:
    """A horizon and its interval, in minutes."""
    logs = one.interval(level)
    span = formats.horizon_span(one.curve, logs, formats.figure) if logs else "-"
    return [formats.horizon(one.curve, level, formats.figure), span]


def show_horizons(estimates: Sequence[Estimate]) -> None:
    """One row for each agent or, if the names are too long, a table for each level."""

    def cells(levels: Sequence[float]) -> list[list[str]]:
        rows = [["horizons in minutes"]] + [[one.agent.name] for one in estimates]
        for level in levels:
            rows[0] += [f"{level:.0%}", "95% interval"]
            for row, one in zip(rows[1:], estimates):
                row += horizon_cells(one, level)
        return rows

    tables = [cells(LEVELS)]
    if not fits(tables[0]):
        tables = [cells([level]) for level in LEVELS]
    for header, *rows in tables:
        table(header, rows)
    for status, meaning in STATUSES.items():
        group = [one for one in estimates if status in map(one.curve.status, LEVELS)]
        if group:
            say(f"{meaning}: {names(group)}.")


def show_agent(one: Estimate, label: str) -> None:
    """One agent's success by length against its curve."""
    observed = bands(one.points)
    rows = [
        (
            formats.duration(band.minutes),
            band.tasks,
            f"{band.weight:.0%}",
            f"{band.rate:.0%}",
            f"{one.curve.chance(band.minutes):.0%}",
        )
        for band in observed
    ]
    table(["typical length", "tasks", "weight", "success", "fitted curve"], rows)
    plots.plot_fit(f"{one.agent.name}: success by length{label}", observed, one.curve)


def show_left_out(estimates: Sequence[Estimate], needed: int) -> None:
    groups = defaultdict(list)
    for one in estimates:
        if reason := left_out(one, needed):
            groups[reason].append(one)
    for reason, group in groups.items():
        if reason.startswith("too few"):
            reason += f"; a measured horizon needs {needed} on each side"
        say(f"Left out of the trend ({reason}): {names(group)}.")


def line_row(name: str, line: Line) -> list[object]:
    growth = line.growth()
    doubling = "no clear growth" if growth is None else formats.days(growth, 1)
    spans = [
        formats.days_span(ends) if ends else "-"
        for ends in (line.tasks_only, line.tasks_and_agents)
    ]
    return [name, len(line.agents), doubling, *spans]


def plot_trend(growth: Growth, label: str) -> None:
    leaders, everyone = growth
    series = []
    if everyone.trend:
        line = plots.trend_line("line through all", everyone.trend, everyone.agents)
        series.append(line)
    if leaders.trend and leaders.growth():
        series.append(plots.trend_line("frontier", leaders.trend, leaders.agents))
    else:
        series.append(plots.agent_dots("frontier", leaders.agents))
    title = f"Horizons by release date{label}"
    plots.plot(title, year_axis(), minutes_axis("50% horizon"), series)


def show_trend(
    estimates: Sequence[Estimate], growth: Growth | None, needed: int, label: str
) -> None:
    if not any(one.agent.released for one in estimates):
        if baselines := [one for one in estimates if one.agent.is_baseline]:
            say(f"A human baseline, and not an agent: {names(baselines)}.")
        say(
            "No trend: no agent has a date. Give a release_date column, or --dates "
            "with the same names."
        )
        return
    if growth is None:
        show_left_out(estimates, needed)
        say(
            "No trend: it needs two agents with measured horizons, released at least "
            f"{SHORTEST_SPAN_DAYS} days apart."
        )
        return
    leaders = growth.frontier
    plot_trend(growth, label)
    frontier_names = ", ".join(agent.name for agent in leaders.agents)
    say(f"The frontier (unbeaten on their release day): {frontier_names}.")
    show_left_out(estimates, needed)
    table(
        ["line", "agents", "doubling time", "95%, tasks only", "tasks and agents"],
        [line_row("frontier", leaders), line_row("all", growth.everyone)],
    )
    takeaway(conclusion(leaders))


def conclusion(leaders: Line) -> str:
    growth = leaders.growth()
    if growth is None:
        return f"There is no clear growth at the frontier: {why_not(leaders)}."
    sentence = (
        f"The horizon doubles every {formats.days(growth, 1)} across the "
        f"{len(leaders.agents)} frontier agents."
    )
    if leaders.verdict == "untested":
        return f"{sentence} This is untested: without intervals, it could be noise."
    if leaders.tasks_and_agents is None:
        return f"{sentence} It has no interval, because one of them has none."
    if leaders.tasks_and_agents.is_open():
        return f"{sentence} They are too few, or too uncertain, to forecast from."
    return sentence


def why_not(leaders: Line) -> str:
    if len({agent.log_horizon for agent in leaders.agents}) == 1:
        return f"no later agent beats {leaders.agents[0].name}"
    if span_days(leaders.agents) < SHORTEST_SPAN_DAYS:
        return f"its agents span under {SHORTEST_SPAN_DAYS} days, too short for a rate"
    return "its rise is within the noise, and the best of equals also rises by luck"
