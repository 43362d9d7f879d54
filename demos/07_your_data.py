"""What are the horizons and the trend in your own results?

METR's whole analysis, for METR's own files or any CSV of results:

1. Count each agent's runs and passes on each task.
2. Weigh each task by 1 / sqrt(the size of its family), and fit the curve.
3. Redraw families, tasks and runs, for the intervals.
4. Compare the largest block of agents that ran nearly the same tasks.
5. If the record rose by more than luck explains, fit the frontier's line.

With no FILE it reads simulated_results.csv, the template. README.md, beside
this file, gives the formats; the modules in helpers/your_data/ do the work.

Try: --agent "Simulated F", --draws 0, --penalty 0.1, or --json.
"""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from common import MIN_DRAWS, PENALTY
from helpers import edits
from helpers.checks import InputError, check, require
from helpers.formats import as_typed, figure, quote
from helpers.language import asked_for, english, verbatim
from helpers.reader.cells import identity
from helpers.reader.results import Entrant, Results, read_results
from helpers.running import Parser, present, run_script
from helpers.your_data import report, report_trend
from helpers.your_data.analysis import cost_of_a_draw, families_of
from helpers.your_data.entry import choose_blocks, standings
from helpers.your_data.growth import find_growth
from helpers.your_data.report_blocks import choices_as_notes
from helpers.your_data.report_json import as_json
from helpers.your_data.sample import TEMPLATE, simulated_agents

_MOST_DRAWS = 20_000
_MOST_WORK = 2_000_000_000  # draws times tasks, over all agents
_MOST_NOTES = 10  # on the screen; the JSON has them all


def options() -> argparse.Namespace:
    parser = Parser(description="Time horizons and their trend, by METR's method.")
    add = parser.add_argument
    add("file", nargs="?", metavar="FILE", help="CSV, JSONL or METR's per-task YAML")
    add("--dates", metavar="FILE", help="lines of 'name: date', or a two-column CSV")
    add(
        "--column",
        action="append",
        default=[],
        metavar="NAME=HEADING",
        help="read column NAME from this heading of yours; may be repeated",
    )
    add(
        "--tasks-of",
        metavar="NAME",
        help="compare the agents that ran its tasks",
    )
    add(
        "--penalty",
        type=float,
        default=PENALTY,
        metavar="X",
        help=f"default {figure(PENALTY)}",
    )
    add("--draws", type=int, default=1000, metavar="N", help="default 1000; 0 for none")
    add("--seed", type=int, default=1, metavar="N", help="of the draws; default 1")
    add("--encoding", default="utf-8", metavar="NAME", help="of both files: gbk, ...")
    view = parser.add_mutually_exclusive_group().add_argument
    view("--agent", metavar="NAME", help="show one agent's results against its curve")
    view("--json", action="store_true", help="print only JSON, in minutes and days")
    parser.add_display_options()
    args = parser.parse_args()
    check("--penalty", args.penalty, 0, 10)
    require(
        args.draws == 0 or MIN_DRAWS <= args.draws <= _MOST_DRAWS,
        "--draws",
        args.draws,
        f"0 (no intervals), or from {MIN_DRAWS} to {_MOST_DRAWS}",
    )
    return args


def find_agent(results: Results, option: str, name: str) -> Entrant:
    """The agent of this name, or the only one whose name contains it."""
    wanted = identity(name)
    same = [agent for agent in results.agents if wanted == identity(agent.name)]
    near = [agent for agent in results.agents if wanted in identity(agent.name)]
    matches = same or near
    if len(matches) != 1:
        choices = ", ".join(agent.name for agent in matches or results.agents)
        typed = f"{verbatim(option)} {quote(name)}"
        raise InputError(f"{typed} must name one of: {verbatim(choices)}.")
    return matches[0]


def notes_text(notes: list[str]) -> str:
    if not notes:
        return ""
    shown = notes[:_MOST_NOTES]
    if len(notes) > _MOST_NOTES:
        more = len(notes) - _MOST_NOTES
        shown.append(f"and {more} more; --json lists them all")
    wording = asked_for()
    return "".join(wording(f"note: {note}.") + "\n" for note in shown)


def describe(results: Results, args: argparse.Namespace) -> str:
    runs = sum(count.runs for one in results.agents for count in one.counts.values())
    families = families_of(results, range(len(results.tasks)))
    return (
        f"Agents: {len(results.agents)}. Tasks: {len(results.tasks):,}. "
        f"Families: {len(families):,}. Runs: {runs:,}. "
        f"Penalty: {figure(args.penalty)}. Draws: {args.draws:,}."
    )


def main() -> None:
    args = options()
    path = str(TEMPLATE) if args.file is None else args.file
    results = read_results(path, args.dates, args.encoding, args.column)
    summary = describe(results, args)
    chooser = None
    if args.tasks_of is not None:
        chooser = find_agent(results, "--tasks-of", args.tasks_of)
        name = verbatim(chooser.name)
        results.notes.insert(0, f"the shared tasks are those of {name}'s block")
    blocks = choose_blocks(results, chooser, args.penalty)
    shared = blocks[0].tasks
    if args.agent is not None:
        results = results._replace(agents=[find_agent(results, "--agent", args.agent)])
    most_draws = _MOST_WORK // cost_of_a_draw(results)
    rule = f"at most {most_draws} for a file of this size"
    require(args.draws <= most_draws, "--draws", args.draws, rule)
    on_reading = notes_text(results.notes)
    print(on_reading, end="", file=sys.stderr)

    field = standings(results, shared, args.penalty, args.draws, args.seed)
    growth = find_growth(field, tested=args.draws > 0, seed=args.seed)
    cautions = report.cautions(results, field, shared, args.draws)
    used = report.tasks_used(shared, results)

    notices = edits.since_built(Path(__file__))
    simulated = simulated_agents(results)
    all_simulated = len(simulated) == len(results.agents)
    if simulated and not all_simulated:
        names = verbatim(", ".join(simulated))
        cautions.insert(0, f"SIMULATED, from the template: {names}.")
    if args.json:
        notes = ["SIMULATED data."] if all_simulated else []
        notes += notices + cautions
        if len(shared) < len(results.tasks):
            notes.append(f"Agents are compared on {used}.")
        notes += choices_as_notes(field, blocks)
        notes += [f"{note}." for note in results.notes]
        print(as_json(field, growth, list(map(english, notes))))
        return

    source = "SIMULATED results" if all_simulated else "Results"
    label = " (simulated)" if all_simulated else ""
    setup = f"{source} from {as_typed(Path(path).name)}. {summary}"

    def the_horizons() -> None:
        """How long a task can each agent do?"""
        leader = report.longest(field, shared, used)
        report.show_horizons(setup, field, cautions, leader)

    def one_agent() -> None:
        """How well does the curve describe this agent?"""
        report.show_agent(field[0].own, label)

    def the_frontier() -> None:
        """Which agents make the trend?"""
        report_trend.show_entrants(field, growth, blocks, used, label)

    def the_rate() -> None:
        """Is the horizon growing, and how fast?"""
        assert growth
        report_trend.show_rate(field, growth, label)

    parts = [the_horizons, the_frontier if args.agent is None else one_agent]
    if growth:
        parts.append(the_rate)
    present(parts, range(1, len(parts) + 1), args, on_reading, notices)


if __name__ == "__main__":
    run_script(main)
