"""What one student is told about one file."""

from __future__ import annotations

import sys
from pathlib import Path

from display import clipped, named, remark, tell
from marks import NOT_MARKED, TO_DO, Marks
from own_files import is_labs_own
from steps import STEPS

from helpers.checks import InputError
from helpers.formats import as_typed
from helpers.screen import COLUMNS, Screen, say, table

LABEL_WIDTH = 13


def explain(marks: Marks) -> None:
    if not marks.states:
        who = f" (ID {as_typed(marks.student)})" if marks.known_student() else ""
        cause = marks.trouble.removesuffix(".")
        raise InputError(f"{as_typed(marks.path)}{who} is not marked: {cause}.")
    steps = enumerate(STEPS, 1)
    rows = [[as_typed(f"{n} {step}"), marks.state(step)] for n, step in steps]
    table(["function", "result"], rows)
    if marks.unpassed():
        explain_step(marks, marks.unpassed()[0])
    else:
        say(f"All {len(STEPS)} steps pass. Run your file to see your own analysis.")
    for note in marks.notes:
        remark(f"In this check, {note}.")
    if marks.printed.strip():
        remark("Your code prints, so tidy that before you hand it in. It began:")
        for line in marks.printed.strip().splitlines()[:5]:
            print(f"  {clipped(line, COLUMNS - 2)}")
    if marks.known_student() is None:
        say("STUDENT_ID is not set yet: put yours at the top of the file.")
    for path in sorted(Path(marks.path).resolve().parent.glob("*.py")):
        module = sys.modules.get(path.stem)
        if module and Path(getattr(module, "__file__", None) or "").resolve() != path:
            if not is_labs_own(path.read_bytes()):
                remark(f"Rename {named([path.name])}: it hides a module that we need.")


def explain_step(marks: Marks, step: str) -> None:
    name = as_typed(step)
    if marks.state(step) == TO_DO:
        say(f"Next, write {name}. Its docstring has the formula and an example.")
    elif marks.state(step) == NOT_MARKED:
        remark(f"The file is not marked: {marks.trouble}.")
    else:
        remark(f"The first step that fails is {name}.")
        labels = ("input:", "came back:", "expected:", "hint:")
        for label, words in zip(labels, marks.failures[step]):
            tell(Screen.wording(words), f"  {Screen.wording(label)}", LABEL_WIDTH)
        if step != list(STEPS)[-1]:
            remark(f"The later steps were tried with a right {name}.")
