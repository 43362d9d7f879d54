"""Mark a class: one row for each attempt, and then what has no known owner."""

from __future__ import annotations

import contextlib
import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import reference
import search_path
from display import named
from handed_in import Entry, files_under
from loading import other_format
from marks import FAILS, TO_DO, Marks
from own_files import LONGEST_OWN, is_labs_own
from owners import attempts_beside
from runner import mark
from sheet import Row
from steps import STEPS

from helpers.formats import as_typed
from helpers.screen import Screen, progress

MAY_HOLD_CODE = (".rar", ".7z", ".tar", ".tgz", ".gz", ".ipynb")
LABS_OWN = "it is the lab's own file, unchanged"


def marked(file: Entry, is_typed: bool, seconds: float, with_numbers: bool) -> Marks:
    """One file of a class. Only a .py file is run, unless it was named by itself."""
    path, suffix, content = str(file.path), file.path.suffix.lower(), b""
    if file.trouble:
        return Marks(path, trouble=file.trouble)
    if file.place.is_dir():
        cause = "the zip is empty" if file.is_zip() else "the folder is empty"
        return Marks(path, trouble=cause, is_attempt=False)
    with contextlib.suppress(OSError), file.place.open("rb") as opened:  # see mark()
        content = opened.read(LONGEST_OWN)
    if is_labs_own(content):
        is_renamed = not Path(search_path.LAB, file.path.name).exists()
        return Marks(path, trouble=LABS_OWN, is_attempt=is_renamed)
    has_code = b"def sigmoid" in content  # as mine.py.txt has
    if suffix == ".py" or (is_typed and has_code):
        return replace(mark(str(file.place), seconds, with_numbers), path=path)
    cause = "its name does not end in .py"
    if suffix in MAY_HOLD_CODE:
        return Marks(path, trouble=other_format(content) or cause)
    return Marks(path, trouble=cause, is_attempt=has_code)


def mark_files(
    entries: Sequence[Entry], seconds: float, with_numbers: bool
) -> dict[Path, Marks]:
    typed, files = {entry.path for entry in entries}, {}
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        jobs = {
            one.path: pool.submit(marked, one, one.path in typed, seconds, with_numbers)
            for one in files_under(entries)
        }
        for path in progress(list(jobs)):
            files[path] = jobs[path].result()
            if student := files[path].known_student():
                reference.answers(student)  # kept, while the next files are marked
    finally:
        pool.shutdown(cancel_futures=True)  # so that Ctrl-C starts no more files
    return files


def notes_on(marks: Marks) -> list[str]:
    found = [marks.trouble] if marks.trouble else []
    for step, failure in marks.failures.items():
        got, hint = Screen.wording(failure.got), Screen.wording(failure.hint)
        found.append(f"{as_typed(step)} {FAILS} [{as_typed(got)}]: {as_typed(hint)}")
    if unwritten := [step for step in STEPS if marks.state(step) == TO_DO]:
        found.append(f"{TO_DO}: {named(unwritten)}")
    found += marks.notes
    if marks.states and marks.known_student() is None:
        found.append("no STUDENT_ID")
    return found


def row_of(marks: Marks, same_id: Sequence[Marks], beside: Sequence[Marks]) -> Row:
    notes, student = notes_on(marks), marks.known_student()
    if student and (twins := [one.path for one in same_id if one is not marks]):
        notes.insert(0, f"the same ID is also in {named(twins)}")
    others = [Path(one.path).name for one in beside if one.trouble != LABS_OWN]
    if others:
        notes.append(f"other files: {named(others)}")
    if own := len(beside) - len(others):
        notes.append(f"the lab's own unchanged files, which earn nothing: {own}")
    note = "; ".join(Screen.wording(one).rstrip(".。") for one in notes)
    return Row(marks, reference.answers(student) if student else None, note)


def rows_without_owner(files: Sequence[Marks]) -> Iterator[Row]:
    """One for each file, but only one for all the lab's own files in a folder."""
    groups = defaultdict(list)
    for file in files:
        path = Path(file.path)
        groups[path.parent if file.trouble == LABS_OWN else path].append(file)
    for path, group in groups.items():
        if len(group) == 1:
            yield row_of(group[0], [], [])
        else:
            folder = Marks(str(path), trouble="it holds a copy of the lab")
            yield row_of(folder, [], group)


def mark_class(
    entries: Sequence[Entry], seconds: float, with_numbers: bool
) -> list[Row]:
    files = mark_files(entries, seconds, with_numbers)
    owners = attempts_beside(entries, files)
    by_id, beside, unowned = defaultdict(list), defaultdict(list), []
    for path, marks in files.items():
        if marks.is_attempt:
            by_id[marks.known_student()].append(marks)
        elif owners.get(path):
            for attempt in owners[path]:
                beside[attempt].append(marks)
        else:
            unowned.append(marks)
    rows = [
        row_of(marks, by_id[marks.known_student()], beside[path])
        for path, marks in files.items()
        if marks.is_attempt
    ]
    return [*rows, *rows_without_owner(unowned)]
