"""Whose each file with no code is.

Attempts are never joined, so no mistake here can cost anyone a mark.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path

from handed_in import Entry, files_under, is_handout
from marks import Marks

# How a platform names each of a student's files or folders:
MOODLE = re.compile(r"(.+_\d+)_assignsubmission_.*")
GRADESCOPE = re.compile(r"(submission_\d+)")
CANVAS = re.compile(r"(?i)([^\d_]+)(?:_late)?_(\d{3,})_(?:\d{3,}_|text|link).*")

Files = Mapping[Path, Marks]
Group = list[Entry]  # of one student


def attempts_in(group: Group, files: Files) -> list[Path]:
    return [file.path for file in files_under(group) if files[file.path].is_attempt]


def has_two_ids(group: Group, files: Files) -> bool:
    ids = {files[path].known_student() for path in attempts_in(group, files)}
    return len(ids - {None}) > 1


def named_alike(entries: Sequence[Entry]) -> list[Group]:
    """Files and zips whose names are the same but for the extension."""
    groups = defaultdict(list)
    for entry in entries:
        if entry.is_zip() or not entry.place.is_dir():
            groups[entry.path.parent, entry.path.stem.casefold()].append(entry)
    return [group for group in groups.values() if len(group) > 1]


def named_by_platform(entries: Sequence[Entry]) -> list[Group]:
    """cs_101_2023002_bob.py looks like Canvas's name for a student called cs, so
    that counts only where the students' names differ.
    """
    names = {found[1] for one in entries if (found := CANVAS.fullmatch(one.path.name))}
    platforms = [MOODLE, GRADESCOPE] + ([CANVAS] if len(names) > 1 else [])
    students = defaultdict(list)
    for entry, platform in product(entries, platforms):
        if found := platform.fullmatch(entry.path.name):
            students[found.groups()].append(entry)
    return list(students.values())


def own_folders(entries: Sequence[Entry], files: Files) -> list[Group]:
    """Each of several, if no attempt lies loose beside them and none has two IDs."""
    unzipped = [entry for entry in entries if not entry.is_zip()]
    folders = [[entry] for entry in unzipped if entry.place.is_dir()]
    loose = [entry for entry in unzipped if not entry.place.is_dir()]
    is_mixed = any(has_two_ids(folder, files) for folder in folders)
    if len(folders) < 2 or attempts_in(loose, files) or is_mixed:
        return []
    return folders


def one_students(entries: Sequence[Entry], files: Files) -> Iterator[Group]:
    """The best proof first. Of two folders, the inner is the better."""
    yield from named_by_platform(entries)
    yield from (group for group in named_alike(entries) if attempts_in(group, files))
    for entry in entries:
        if entry.is_zip() or is_handout(entry.place):
            yield [entry]
        if entry.inside:
            yield from one_students(entry.inside, files)
    yield from own_folders(entries, files)


def attempts_beside(entries: Sequence[Entry], files: Files) -> dict[Path, list[Path]]:
    """The attempts that are known to be by the same student as each file."""
    found: dict[Path, list[Path]] = {}
    for group in one_students(entries, files):
        if not has_two_ids(group, files):
            attempts = attempts_in(group, files)
            for file in files_under(group):
                # A folder of documents may be a student who handed in no code. An
                # empty one, such as Feedback, goes with the nearest attempt above it.
                if attempts or not file.place.is_dir():
                    found.setdefault(file.path, attempts)
    return found
