"""Time each part of each demo, METR's job, and files up to ten times its size.

    python tests/bench.py [--before FOLDER] [PEER COMMAND ...]

FOLDER is another copy of this project, whose demo 07 is timed in turn with
ours. A peer is any other program for the same job. It is run with one thread,
and with the counts file and `--draws 1000` added to its command.
"""

import argparse
import json
import os
import platform
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

from support import METR, script
from tools import capture

from common import logistic

# Runs a command, then reports the peak memory of its largest process.
LAUNCH = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def seconds(*command):
    environment = {**os.environ, "OMP_NUM_THREADS": "1"}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # users have cached bytecode
    start = time.perf_counter()
    subprocess.run(
        list(map(str, command)), capture_output=True, check=True, env=environment
    )
    return time.perf_counter() - start


def megabytes(*command):
    if sys.platform != "linux":
        return ""
    launch = [sys.executable, "-c", LAUNCH, *map(str, command)]
    return f"{int(subprocess.check_output(launch)) / 1024:.0f} MB"


def time_parts():
    for path in capture.scripts().values():
        parts = [part.number for part in capture.record(path).parts]
        if path.stem.endswith("_your_data"):  # it takes a file, and no part number
            parts = [None]
        times = []
        for part in parts:
            command = [sys.executable, path, *filter(None, [part])]
            times.append(f"{median(seconds(*command) for _ in range(3)):.2f}")
        print(f"{path.name:32} seconds by part: {'  '.join(times)}", flush=True)


def compare(label, path, before, repeats, *flags):
    """Time demo 07 on a file, in turn with an earlier copy's. Returns our time."""
    ours = [sys.executable, script(7), path, "--json", *flags]
    commands = {"ours": ours}
    if before:
        old = Path(before, "demos", script(7).name)
        commands["before"] = [sys.executable, old, *ours[2:]]
    rounds = [[seconds(*one) for one in commands.values()] for _ in range(repeats)]
    times = dict(zip(commands, map(median, zip(*rounds))))
    found = "   ".join(f"{who} {taken:5.2f} s" for who, taken in times.items())
    print(f"{label:46} {found}   ours {megabytes(*ours)}", flush=True)
    return times["ours"]


def simulate(path, agents, runs, tasks, gaps=0):
    """A runs.jsonl of METR's shape: three tasks a family, and 500 bytes a line."""
    rng = Random(0)
    unused = {f"unused_field_{i}": 123.456 for i in range(14)}
    with open(path, "w", encoding="utf-8") as file:
        for agent in range(agents):
            chance = logistic(4 * 2 ** (7.5 * agent / agents), 0.6).chance
            for task in range(tasks):
                if gaps and rng.random() < gaps:
                    continue
                minutes = round(0.02 * 2 ** (16.5 * task / (tasks - 1)), 4)
                for _ in range(runs):
                    run = {
                        "alias": f"agent {agent}",
                        "task_id": f"task {task}",
                        "task_family": f"family {task // 3}",
                        "human_minutes": minutes,
                        "score_binarized": int(rng.random() < chance(minutes)),
                    }
                    print(json.dumps({**run, **unused}), file=file)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--before", metavar="FOLDER")
    parser.add_argument("peer", nargs=argparse.REMAINDER)
    args = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):  # so that no program can use a second core
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    print(f"Python {platform.python_version()} on {platform.system()}")
    time_parts()
    counts = METR / "metr_th11_counts.csv"
    if counts.exists():
        ours = compare("METR's 19 agents, 1,000 draws", counts, args.before, repeats=7)
        if args.peer:
            command = [*args.peer, counts, "--draws", 1000]
            theirs = median(seconds(*command) for _ in range(3))
            print(f"the peer: {theirs:.2f} s, which is {theirs / ours:.2f} times ours")
    else:
        print("METR's data is absent (set METR_DATA); a job of its size follows.")
    sizes = [(19, 5, 24), (19, 5, 228), (19, 50, 228), (190, 5, 228), (19, 5, 2280)]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "runs.jsonl")
        for agents, runs, tasks in sizes:
            simulate(path, agents, runs, tasks)
            size = path.stat().st_size / 1e6
            label = f"{agents} agents, {tasks} tasks, {runs} runs each, {size:.0f} MB"
            compare(label, path, args.before, repeats=3 if size < 50 else 1)
        simulate(path, 500, 1, 228, gaps=0.05)
        label = "500 agents that each lack 5% of 228 tasks, --draws 0"
        compare(label, path, args.before, 3, "--draws", 0)


if __name__ == "__main__":
    main()
