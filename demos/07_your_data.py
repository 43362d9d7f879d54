"""What are the horizons and the trend in your own results? (Lecture section 7)

METR's whole analysis, for METR's runs.jsonl or any CSV of results. With no FILE it
reads simulated_results.csv, which is simulated and is the template to fill in.
README.md, beside this file, gives the format; analysis.py has the method.

Try: --draws 0, --penalty 0.1 (METR's until March 2026), or --json.
"""
from __future__ import annotations

import argparse
import json
import sys
from math import inf
from pathlib import Path
from typing import NoReturn

from helpers.analysis import LEVELS, MIN_FAMILIES, Estimate, Trend, estimate, families_of, left_out, trend
from helpers.cells import printable
from common import (MIN_DRAWS, PENALTY, InputError, Pair, Series, check, doubling, linear_axis, plot,
                    require, run, say, table, time_axis)
from helpers.results_file import Results, read_results

_SAMPLE = Path(__file__).resolve().with_name("simulated_results.csv")
_NOTES = {"extrapolated": "outside the lengths of the tasks it ran; far outside, only a bound",
          "all_succeeded": "every run succeeded, so longer than its longest task",
          "all_failed": "every run failed, so shorter than its shortest task",
          "not_decreasing": "success does not fall with length, or there is only one length"}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{printable(message)} (see --help).")


def options() -> argparse.Namespace:
    parser = Parser(description="Time horizons and their trend, by METR's method.")
    add = parser.add_argument
    add("file", nargs="?", metavar="FILE", help="CSV or JSONL (default: a simulated sample)")
    add("--dates", metavar="FILE", help="release dates, as lines of 'name: 2025-02-24'")
    add("--penalty", type=float, default=PENALTY, metavar="X", help="on the slope (default 0.00001)")
    add("--draws", type=int, default=1000, metavar="N", help="default 1000; 0 skips the intervals")
    add("--seed", type=int, default=1, metavar="N", help="of the draws (default 1)")
    add("--encoding", default="utf-8", metavar="NAME", help="of both files, such as gbk")
    add("--json", action="store_true", help="print only JSON, in minutes and days")
    args = parser.parse_args()
    check("--penalty", args.penalty, 0, 10)
    require(args.draws == 0 or MIN_DRAWS <= args.draws <= 20000, "--draws", args.draws,
            f"0 (no intervals) or from {MIN_DRAWS} (the least for a 95% interval) to 20000")
    return args


def cautions(results: Results, estimates: list[Estimate], draws: int) -> list[str]:
    """What the shape of the data means for these results."""
    found = []
    if split := [e.agent.name for e in estimates if e.split]:
        found.append("Passes and failures split cleanly by length, so the data give only the gap "
                     f"between them, and the penalty picks a value in it: {', '.join(split)}.")
    if above := [e.agent.name for e in estimates if e.agent.released
                 and e.curve.horizon() == inf and e.curve.problem != "not_decreasing"]:
        found.append(f"Beyond their tasks, so a trend may miss the real frontier: {', '.join(above)}.")
    if loose := sum(not task.family for task in results.tasks):
        found.append(f"Tasks with no task_family: {loose}. Each counts as a family of its own; if "
                     "some are related, the intervals are too narrow.")
    few = [e.agent.name for e in estimates if e.families < MIN_FAMILIES]
    if draws and few:
        found.append(f"Too few task families (under {MIN_FAMILIES}) for a meaningful interval, so "
                     f"none is given for: {', '.join(few)}.")
    if rough := [e.agent.name for e in estimates if e.draws and e.families < 20]:
        found.append(f"Few task families (under 20), so only rough intervals: {', '.join(rough)}.")
    return found


def as_json(estimates: list[Estimate], growth: Trend | None, notes: list[str]) -> str:
    def finite(*values: float) -> list[float | None]:
        return [float(f"{value:.10g}") if 0 < value < inf else None for value in values]

    models = []
    for e in estimates:
        model: dict[str, object] = {"model": e.agent.name, "status": e.curve.status()}
        for key, level in LEVELS.items():
            model.update(zip((key, f"{key}_low", f"{key}_high"),
                             finite(e.curve.horizon(level), *e.bounds(level) or (inf, inf))))
        shortest, longest, slope = finite(e.curve.shortest, e.curve.longest, -e.curve.b)
        models.append({**model, "p80_status": e.curve.status(0.8), "p50_text": e.curve.text(),
                       "p80_text": e.curve.text(0.8), "slope": slope, "families": e.families,
                       "shortest_task": shortest, "longest_task": longest,
                       "release_date": e.agent.released and e.agent.released.isoformat(),
                       "left_out_of_trend": left_out(e) or None})
    summary = growth and {
        "models": list(growth.agents), "doubling_days": finite(doubling(growth.slope))[0],
        "tasks_only": finite(*growth.tasks_only or (inf, inf)),
        "tasks_and_models": finite(*growth.tasks_and_models or (inf, inf))}
    return json.dumps({"models": models, "trend": summary, "notes": notes}, indent=1)


def show_horizons(estimates: list[Estimate]) -> None:
    for level in LEVELS.values():
        table(["agent", f"{level:.0%} horizon", "95% interval"],
              [(e.agent.name, e.curve.text(level),
                e.curve.span(*ends) if (ends := e.bounds(level)) else "-") for e in estimates])
    for status, meaning in _NOTES.items():
        if names := [e.agent.name for e in estimates
                     if status in map(e.curve.status, LEVELS.values())]:
            mark = "No horizon" if status == "not_decreasing" else "* " + status.replace("_", " ")
            say(f"{mark} ({meaning}): {', '.join(names)}.")


def days(ends: Pair | None) -> str:
    if ends is None:
        return "-"
    if ends[1] < inf:
        return f"{ends[0]:,.0f} to {ends[1]:,.0f} days"
    return f"{ends[0]:,.0f} days or more" if 0 < ends[0] < inf else "cannot be bounded"


def show_trend(estimates: list[Estimate], growth: Trend | None, kind: str) -> None:
    if not any(e.agent.released for e in estimates):
        return say("No trend: no agent has a date. Give a release_date column, or --dates with "
                   "the same names.")
    for reason in ("no date", "no horizon"):
        if names := [e.agent.name for e in estimates if left_out(e) == reason]:
            say(f"Left out of the trend ({reason}): {', '.join(names)}.")
    if growth is None:
        return say("No trend: it needs two frontier agents with different dates and horizons.")
    best = [(year, 2 ** x) for year, x in growth.agents.values()]
    rest = [(year, 2 ** x) for year, x in growth.others]
    ends = [(year, 2 ** (growth.intercept + growth.slope * year)) for year, _ in (best[0], best[-1])]
    plot(f"The frontier trend{kind}", linear_axis("release", [t for t, _ in best + rest], least=1),
         time_axis("50% horizon", [h for _, h in best + rest]),
         [Series("trend", ".", ends, True), Series("other agents", "x", rest),
          Series("frontier", "o", best)])
    say(f"The horizon doubles every {doubling(growth.slope):,.1f} days across the {len(best)} "
        "frontier agents (of those with a horizon, the ones unbeaten on their release day).")
    if growth.tasks_only:
        table(["question", "resampled", "95% interval"],
              [("How fast did these agents improve?", "tasks only", days(growth.tasks_only)),
               ("How fast do such agents improve?", "tasks and agents",
                days(growth.tasks_and_models))])
    elif any(e.draws for e in estimates):
        say("The trend has no interval, because a frontier agent has none.")


def main() -> None:
    args = options()
    sample = args.file is None or Path(args.file).absolute() == _SAMPLE
    results = read_results(str(_SAMPLE) if args.file is None else args.file, args.dates,
                           args.encoding)
    work = sum(len(agent.counts) + 100 for agent in results.agents)
    require(args.draws * work <= 2e9, "--draws", args.draws,
            f"at most {int(2e9 / work)} for a file of this size")
    for note in results.notes[:10]:
        print(f"note: {note}.", file=sys.stderr)
    if len(results.notes) > 10:
        print(f"note: and {len(results.notes) - 10} more such notes.", file=sys.stderr)
    estimates = estimate(results, args.penalty, args.draws, args.seed)
    growth, notes = trend(estimates, args.seed), cautions(results, estimates, args.draws)
    if args.json:
        return print(as_json(estimates, growth, ["SIMULATED data."] * sample + notes))
    runs = sum(n for agent in results.agents for n, _ in agent.counts.values())
    say(f"SIMULATED: {_SAMPLE.name}. Give a FILE to analyse your own results." if sample else
        f"Results from {printable(Path(args.file).name)}")
    say(f"Agents: {len(estimates)}. Tasks: {len(results.tasks):,}. Families: "
        f"{len(families_of(results)):,}. Runs: {runs:,}. Penalty: {args.penalty:g}. Draws of "
        f"families, then tasks, then runs: {args.draws:,}.")
    show_horizons(estimates)
    for note in notes:
        say(note)
    show_trend(estimates, growth, " (simulated)" * sample)


if __name__ == "__main__":
    run(main)
