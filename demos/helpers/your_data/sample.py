"""The simulated results in the template, demos/simulated_results.csv."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from common import logistic, stream, success_rate
from helpers.reader.results import Results

TEMPLATE = Path(__file__).resolve().parents[2] / "simulated_results.csv"
HEADER = "model,release_date,task_id,task_family,human_minutes,attempts,successes"
SLOPE, RUNS, FAMILIES = 0.6, 8, 20
AGENTS = [  # name, release, and true horizon in minutes
    ("Simulated A", "2023-03-01", 2),
    ("Simulated B", "2023-10-01", 4),
    ("Simulated C", "2024-05-01", 8),
    ("Simulated D", "2024-09-01", 3),
    ("Simulated E", "2024-12-01", 16),
    ("Simulated F", "2025-07-01", 32),
]


class SampleRow(NamedTuple):
    model: str
    released: str
    task: str
    family: str
    minutes: float
    runs: int
    passes: int


def sample_rows() -> list[SampleRow]:
    rng = stream(1, "sample")
    tasks = []
    for number in range(FAMILIES):
        for part in "ab":
            minutes = round(0.1 * 1.55**number * rng.uniform(0.7, 1.4), 2)
            tasks.append((f"family{number + 1:02}", part, minutes))
    rows = []
    for name, day, horizon in AGENTS:
        for family, part, minutes in tasks:
            chance = logistic(horizon, SLOPE).chance(minutes)
            passes = round(RUNS * success_rate(rng, RUNS, chance))
            task = f"{family}/{part}"
            rows.append(SampleRow(name, day, task, family, minutes, RUNS, passes))
    return rows


def template_text() -> str:
    """The template as it is shipped, whatever has since been typed into the file."""
    lines = [",".join(map(str, row)) for row in sample_rows()]
    return "\n".join([HEADER, *lines]) + "\n"


def simulated_agents(results: Results) -> list[str]:
    """The agents whose every result is still the template's, in whatever file."""
    shipped = {(row.model, row.minutes, row.runs, row.passes) for row in sample_rows()}
    return [
        agent.name
        for agent in results.agents
        if all(
            (agent.name, results.tasks[task].minutes, *count) in shipped
            for task, count in agent.counts.items()
        )
    ]
