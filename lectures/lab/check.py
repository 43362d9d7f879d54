"""Check the lab. Checking a file runs it, with all your rights on this computer.

python lectures/lab/check.py FILE          which steps pass, and why not
python lectures/lab/check.py FILE FILE...  one row for each, with its answers
"""

from __future__ import annotations

import glob
import json
import os
import subprocess
import sys
import tempfile
import textwrap
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

import analysis
import reference
import runner
from judge import Failure
from steps import STEPS

from helpers.checks import InputError, check
from helpers.formats import printable
from helpers.running import Parser, run_script
from helpers.screen import progress, say, table

SECONDS = 10  # a correct file needs well under one


@dataclass
class Marks:
    path: str
    student: str | None = None
    trouble: str | None = None  # why the check did not get to the end
    printed: str = ""  # the start of what the file printed
    states: dict[str, str] = field(default_factory=dict)  # by step
    failures: dict[str, Failure] = field(default_factory=dict)

    def passed(self) -> int:
        return list(self.states.values()).count("passes")

    def first_unpassed(self) -> str | None:
        return next((name for name in STEPS if self.states.get(name) != "passes"), None)

    def known_student(self) -> str | None:
        cleaned = analysis.clean_id(self.student or "")
        return None if cleaned in ("", analysis.NO_ID) else cleaned


def run_steps(path: str, seconds: float) -> tuple[list[str], bool]:
    """The lines that runner.py reports on a file, and whether it ran out of time."""
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report")
        report.touch()
        command = [sys.executable, runner.__file__, os.path.abspath(path), str(report)]
        quiet, timed_out = subprocess.DEVNULL, False
        try:
            subprocess.run(
                command,
                stdin=quiet,
                stdout=quiet,
                stderr=quiet,
                cwd=folder,
                timeout=seconds,
            )
        except subprocess.TimeoutExpired:
            timed_out = True
        return report.read_text(encoding="utf-8").splitlines(), timed_out


def mark(path: str, seconds: float) -> Marks:
    marks = Marks(path)
    if not os.path.isfile(path):
        marks.trouble = "there is no such file"
        return marks
    lines, timed_out = run_steps(path, seconds)
    for verdict in map(json.loads, lines):
        marks.printed = verdict["printed"]
        if "crash" in verdict:
            marks.trouble = f"it crashed on loading, with {verdict['crash']}"
        elif "student" in verdict:
            marks.student = verdict["student"]
        else:
            marks.states[verdict["step"]] = verdict["state"]
            if verdict.get("failure"):
                marks.failures[verdict["step"]] = Failure(*verdict["failure"])
    if not marks.trouble and len(marks.states) < len(STEPS):
        where = "loading" if marks.student is None else list(STEPS)[len(marks.states)]
        marks.trouble = f"Python stopped during {where}"
        if timed_out:
            marks.trouble = f"{where} never ended (in {seconds:g} seconds)"
    return marks


def explain(marks: Marks) -> None:
    """One student's view."""
    if marks.student is None:
        raise InputError(printable(f"{marks.path}: {marks.trouble}."))
    rows = [
        [f"{number} {name}", marks.states.get(name, "not checked")]
        for number, name in enumerate(STEPS, 1)
    ]
    table(["step", "result"], rows)
    name = marks.first_unpassed()
    if name is None:
        say(f"All {len(STEPS)} steps pass. Run your file to see your own analysis.")
    elif name in marks.failures:
        print(f"The first step that fails is {name}.")
        labels = ("input", "came back", "expected", "hint")
        for label, words in zip(labels, marks.failures[name]):
            first, rest = f"  {label}:".ljust(13), " " * 13
            words = printable(words)
            print(
                textwrap.fill(words, 79, initial_indent=first, subsequent_indent=rest)
            )
    elif name in marks.states:
        say(f"Next, write {name}. Its docstring has the formula and an example.")
    else:
        say(
            f"{marks.trouble}. Hint: look for a loop whose condition cannot become "
            "false, such as a step that is never added or never halved."
        )
    if marks.printed.strip():
        print("Your code prints, so tidy that before you hand it in. It began:")
        for line in marks.printed.strip().splitlines()[:5]:
            print(f"  {printable(line)}")
    if marks.known_student() is None:
        say("STUDENT_ID is not set yet: put yours at the top of the file.")


def remarks(marks: Marks, ids: Counter[str | None]) -> str:
    found = []
    if marks.trouble:
        found.append(marks.trouble)
    elif name := marks.first_unpassed():
        found.append(f"{name}: {marks.states[name]}")
    if marks.student is not None and marks.known_student() is None:
        found.append("no STUDENT_ID")
    elif marks.known_student() and ids[marks.known_student()] > 1:
        found.append("STUDENT_ID is shared")
    return printable("; ".join(found))


def summarise(everyone: list[Marks]) -> None:
    """The instructor's view."""
    ids = Counter(marks.known_student() for marks in everyone)
    rows = []
    for marks in progress(everyone):
        answers = ["-"] * 4
        if student := marks.known_student():
            p50, p80, low, high, days = reference.answers(student)
            answers = [
                f"{p50:.2f}",
                f"{low:.1f} to {high:.1f}",
                f"{p80:.2f}",
                f"{days:.1f}",
            ]
        who = [printable(marks.path), printable(marks.student or "-")[:40]]
        steps_passed = f"{marks.passed()}/{len(STEPS)}"
        rows.append([*who, steps_passed, *answers, remarks(marks, ids)])
    say(
        "The numbers are what each ID should get, and not what its file gave, in "
        "minutes and days. Allow 0.1%, or about 10% for an interval's ends."
    )
    header = ["file", "student", "steps", "50%", "interval", "80%", "doubling", "note"]
    table(header, rows)


def main() -> None:
    parser = Parser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+", metavar="FILE")
    parser.add_argument(
        "--seconds", type=float, default=SECONDS, help="for each file; default 10"
    )
    args = parser.parse_args()
    check("--seconds", args.seconds, 0.1, 3600)
    paths = []
    for typed in args.files:  # Windows leaves *.py for us to expand
        paths += (
            [typed] if os.path.exists(typed) else sorted(glob.glob(typed)) or [typed]
        )
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        everyone = list(pool.map(lambda path: mark(path, args.seconds), paths))
    if len(everyone) > 1:
        summarise(everyone)
    else:
        explain(everyone[0])
    sys.stdout.flush()
    sys.exit(any(marks.first_unpassed() for marks in everyone))


if __name__ == "__main__":
    run_script(main)
