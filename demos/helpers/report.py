"""Demo 07's horizons as text."""

from __future__ import annotations

from collections.abc import Sequence

from helpers import formats, plots
from helpers.analysis import LEVELS, MIN_FAMILIES, Estimate
from helpers.bands import bands
from helpers.entry import TOO_STRONG, Standing
from helpers.language import verbatim
from helpers.reader.results import Results
from helpers.sample import AGENTS
from helpers.screen import fits, result, say, table, takeaway

ROUGH_FAMILIES = 20

STATUSES = {
    "extrapolated": "* Outside the lengths of the tasks it ran; if far, only a bound",
    "all_succeeded": "* Every run succeeded, so longer than its longest task",
    "all_failed": "* Every run failed, so shorter than its shortest task",
    "not_decreasing": "No horizon, as success does not fall with length, or there "
    "is only one length",
}


def names(estimates: Sequence[Estimate]) -> str:
    """Users' names stay as they are in any language. The template's are our words."""
    listed = [one.agent.name for one in estimates]
    is_ours = {name for name, _, _ in AGENTS}.issuperset(listed)
    return ", ".join(listed) if is_ours else verbatim(", ".join(listed))


def cautions(results: Results, field: Sequence[Standing], draws: int) -> list[str]:
    """What the shape of the data means for these results."""
    estimates = [one.own for one in field]
    groups = {
        "Passes and failures split cleanly by length, so the data give only the gap "
        "between them, and the penalty picks a value in it": [
            one for one in estimates if one.splits()
        ],
        "Beyond or too near the longest shared tasks, so a trend may miss the real "
        "frontier": [
            own for own, _, why in field if own.agent.released and why in TOO_STRONG
        ],
        f"Too few task families (under {MIN_FAMILIES}) for an interval": [
            one for one in estimates if draws and one.families < MIN_FAMILIES
        ],
        f"Few task families (under {ROUGH_FAMILIES}), so only rough intervals": [
            one
            for one in estimates
            if one.has_interval() and one.families < ROUGH_FAMILIES
        ],
    }
    found = [f"{words}: {names(group)}." for words, group in groups.items() if group]
    refits = [
        f"{names([own])} ({formats.horizon(shared.curve)})"
        for own, shared, _ in field
        if shared and shared is not own and not own.agent.is_baseline
    ]
    if refits:
        found.append(
            "Agents are compared on the shared tasks, which over half of them ran. "
            f"These ran others too, and without those their 50% horizons are: "
            f"{', '.join(refits)}."
        )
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


def horizon_tables(estimates: Sequence[Estimate]) -> list[list[list[str]]]:
    """One row for each agent or, if the names are too long, a table for each level."""

    def cells(levels: Sequence[float]) -> list[list[str]]:
        rows = [["horizons in minutes"]] + [[names([one])] for one in estimates]
        for level in levels:
            rows[0] += [f"at {level:.0%}", "95% interval"]
            for row, one in zip(rows[1:], estimates):
                row += horizon_cells(one, level)
        return rows

    if fits(cells(LEVELS)):
        return [cells(LEVELS)]
    return [cells([level]) for level in LEVELS]


def longest(field: Sequence[Standing], shared: set[int]) -> str:
    """Who leads on the shared tasks."""
    if len(field) == 1:
        return formats.reading(field[0].own.curve)
    rivals = [
        one
        for _, one, _ in field
        if one and not one.agent.is_baseline and one.curve.problem != "not_decreasing"
    ]
    tasks = formats.count(len(shared), "shared task")
    if beyond := [one for one in rivals if one.curve.horizon() > one.curve.longest]:
        return f"The longest 50% horizon is beyond the {tasks}, for {names(beyond)}."
    if measured := [one for one in rivals if one.curve.status() == "ok"]:
        best = max(measured, key=lambda one: one.curve.horizon())
        return (
            f"On the {tasks}, the longest 50% horizon is "
            f"{formats.horizon(best.curve)}, for {names([best])}."
        )
    return "No agent has a 50% horizon on tasks that over half of the agents ran."


def show_horizons(
    setup: str, field: Sequence[Standing], shared: set[int], warnings: Sequence[str]
) -> None:
    estimates = [one.own for one in field]
    say(setup)
    for header, *rows in horizon_tables(estimates):
        table(header, rows)
    for status, meaning in STATUSES.items():
        group = [one for one in estimates if status in map(one.curve.status, LEVELS)]
        if group:
            say(f"{meaning}: {names(group)}.")
    for warning in warnings:
        say(warning)
    result(longest(field, shared))
    takeaway(
        "A horizon is measured only if there are tasks on both sides of it, and even "
        "then we know it only to within its interval."
    )


def show_agent(one: Estimate, label: str) -> None:
    """One agent's success by length against its curve."""
    observed = bands(one.points)
    rows, gaps = [], {}
    for band in observed:
        fitted, length = one.curve.chance(band.minutes), formats.duration(band.minutes)
        shares = [f"{share:.0%}" for share in (band.weight, band.rate, fitted)]
        rows.append([length, band.tasks, *shares])
        gaps[length] = abs(band.rate - fitted)
    table(["typical length", "tasks", "weight", "success", "fitted curve"], rows)
    plots.plot_fit(f"{names([one])}: success by length{label}", observed, one.curve)
    worst = max(gaps, key=lambda length: gaps[length])
    result(
        f"The largest gap between success and the curve is {100 * gaps[worst]:.0f} "
        f"percentage points, at {worst}."
    )
    takeaway(
        "A horizon sums up a curve in one number. Look at the results behind it "
        "before you quote it."
    )
