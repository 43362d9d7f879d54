"""Demo 07's horizons as text."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence, Set
from math import floor

from helpers import formats, plots
from helpers.bands import bands
from helpers.language import verbatim
from helpers.reader.results import Results
from helpers.screen import fits, result, say, table, takeaway
from helpers.your_data import entry, growth
from helpers.your_data.analysis import LEVELS, MIN_FAMILIES, Estimate
from helpers.your_data.entry import Standing
from helpers.your_data.sample import AGENTS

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


def cautions(
    results: Results, field: Sequence[Standing], shared: Set[int], draws: int
) -> list[str]:
    """What the shape of the data means for these results."""
    estimates = [one.own for one in field]
    groups = {
        "Passes and failures split cleanly by length, so the data give only the gap "
        "between them, and the penalty picks a value in it": [
            one for one in estimates if one.splits()
        ],
        "Beyond or too near the longest shared tasks, so a trend may miss the real "
        "frontier": [
            own
            for own, _, why in field
            if own.agent.released and why in entry.TOO_STRONG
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
        f"{own.agent.name} ({formats.horizon(shared.curve, form=formats.figure)})"
        for own, shared, _ in field
        if shared and shared is not own and not own.agent.is_baseline
    ]
    if refits:
        found.append(
            "Agents are compared only on the shared tasks. These ran others too, and "
            "without those their 50% horizons in minutes are: "
            f"{verbatim(', '.join(refits))}."
        )
    gaps = [
        f"{one.agent.name} ({len(shared) - len(one.points):,})"
        for _, one, _ in field
        if one and len(one.points) < len(shared) and not one.agent.is_baseline
    ]
    if gaps:
        found.append(
            f"Of the {len(shared):,} shared tasks, these agents lack a few, which can "
            f"move a horizon: {verbatim(', '.join(gaps))}."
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


def tasks_used(shared: Set[int], results: Results) -> str:
    if len(shared) == len(results.tasks):
        return f"all {len(shared):,} tasks" if len(shared) > 1 else "the one task"
    return f"{len(shared):,} of the file's {len(results.tasks):,} tasks"


def why_not_first(one: Standing, shared: Set[int]) -> str:
    """Why an agent does not lead, though its horizon in the table may be longer."""
    if one.left_out == entry.BASELINE:
        return "Not compared, as people are a baseline"
    if one.shared is None:
        ran = len(shared & one.own.agent.counts.keys())
        return f"Not compared, having run only {ran:,} of those {len(shared):,} tasks"
    if one.left_out in entry.TOO_STRONG:
        return "Beyond what these tasks can measure"
    if one.left_out in (entry.BELOW, entry.FEW_SHORTER):
        return "Below what these tasks can measure"
    return "Longer in the table only because it counts other tasks too"


def margin(leader: Estimate, runner_up: Estimate) -> str:
    """Could the lead be luck?"""
    who = names([runner_up])
    if not leader.draws:
        return f"With --draws 0, its lead over {who} is untested."
    share = growth.share_ahead(leader, runner_up)
    verdict = "clearly ahead" if share >= growth.CONFIDENCE else "not clearly ahead"
    percent = floor(round(100 * share, 6))  # so that 94.9% does not read as enough
    return (
        f"That agent beats the runner-up, {who}, in {percent}% of the shared draws. "
        f"A clear lead needs {growth.CONFIDENCE:.0%}, so it is {verdict}."
    )


def longest(field: Sequence[Standing], shared: Set[int], used: str) -> str:
    """Who leads on the shared tasks, and why no longer horizon in the table does."""
    if len(field) == 1:
        return formats.reading(field[0].own.curve)
    measured = [one for _, one, why in field if one and why in (None, entry.NO_DATE)]
    measured.sort(key=lambda one: one.curve.horizon(), reverse=True)
    best = measured[0] if measured else None
    lead = f"On {used}, no 50% horizon is measured."
    if best:
        horizon = formats.horizon(best.curve)
        lead = f"On {used}, the longest measured 50% horizon is {horizon}, for "
        lead += f"{names([best])}."
    if len(measured) > 1:
        lead += f" {margin(*measured[:2])}"
    to_beat = best.curve.horizon() if best else 0
    passed_over = defaultdict(list)
    for one in field:
        curves = [each.curve for each in (one.own, one.shared) if each]
        horizons = [c.horizon() for c in curves if c.problem != "not_decreasing"]
        if max(horizons, default=0) > to_beat and not (best and one.shared is best):
            passed_over[why_not_first(one, shared)].append(one.own)
    others = [f"{why}: {names(group)}." for why, group in passed_over.items()]
    return " ".join([lead, *others])


def show_horizons(
    setup: str, field: Sequence[Standing], warnings: Sequence[str], leader: str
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
    result(leader)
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
