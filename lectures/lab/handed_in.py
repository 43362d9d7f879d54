"""What was handed in, as a tree of folders and files. A zip is read as a folder."""

from __future__ import annotations

import glob
import os
import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import search_path
from marks import NotMarked
from zips import unpack

from helpers.checks import InputError
from helpers.formats import as_typed

NOBODYS = re.compile(  # but ". Kiran" and ".gus.py" are students'
    r"\._.*|\.(?! |.*\.(py|zip|ipynb)$|.*_assignsubmission_).*|~\$.*|Thumbs\.db"
    r"|desktop\.ini|__MACOSX|__pycache__|submission_metadata\.yml"
)
OF_AN_ENVIRONMENT = re.compile(
    r"(?i)pyvenv\.cfg|cachedir\.tag|bin|scripts|lib|lib64|include|share|etc"
)


class Entry(NamedTuple):
    path: Path  # as the marker knows it, such as handed_in/ann.zip/mine.py
    place: Path  # where it can be read
    inside: Sequence[Entry] = ()  # if it is a folder or a zip
    passed_over: Sequence[Path] = ()  # at any depth
    trouble: str = ""  # why a zip was not unpacked

    def is_zip(self) -> bool:
        return self.path.suffix.lower() == ".zip"


def files_under(entries: Iterable[Entry]) -> list[Entry]:
    """At any depth. An empty folder stands for itself, as it may be somebody's."""
    return [file for one in entries for file in files_under(one.inside) or [one]]


def is_folder(path: Path) -> bool:
    return path.is_dir() and not os.path.islink(path)


def is_environment(path: Path) -> bool:
    return is_folder(path) and (path / "pyvenv.cfg").exists()


def is_handout(folder: Path) -> bool:
    return (folder / "lectures" / "lab").is_dir() and (folder / "demos").is_dir()


def worth_reading(folder: Path) -> list[Path]:
    """Without what a system added, or what a whole handout holds beside its lab."""
    paths = [path for path in folder.iterdir() if not NOBODYS.fullmatch(path.name)]
    if is_environment(folder):  # a student may have saved her work in it too
        paths = [path for path in paths if not OF_AN_ENVIRONMENT.fullmatch(path.name)]
    if is_handout(folder):
        demos, lectures = folder / "demos", folder / "lectures"
        others = set(paths) - {demos, lectures, folder / "README.md"}
        hers = added_to(folder, [demos, lectures])
        paths = [*others, lectures / "lab", *hers]
    return sorted(one for one in paths if not is_environment(one) or worth_reading(one))


def added_to(handout: Path, paths: Iterable[Path]) -> Iterator[Path]:
    """The attempts and documents that a student saved in it, outside its lab."""
    ours = Path(search_path.DEMOS).parent
    for path in paths:
        if is_folder(path):
            if path != handout / "lectures" / "lab":
                yield from added_to(handout, worth_reading(path))
        elif path.suffix == ".py":  # the exercises' scripts are no attempts
            if b"STUDENT_ID" in path.read_bytes():
                yield path
        elif not (ours / path.relative_to(handout)).exists():
            yield path


def read_entry(path: Path, place: Path, scratch: Path) -> Entry:
    """A zip is unpacked in `scratch`."""
    if Entry(path, place).is_zip() and place.is_file():
        if place != path:
            cause = "it is a zip inside a zip; unpack the outer one yourself"
            return Entry(path, place, trouble=cause)
        place = Path(tempfile.mkdtemp(dir=scratch))
        try:
            unpack(path, place)
        except NotMarked as cause:
            return Entry(path, path, trouble=str(cause))
    if not is_folder(place):
        return Entry(path, place)
    kept = worth_reading(place)
    inside = [read_entry(path / one.relative_to(place), one, scratch) for one in kept]
    passed_over = [path / one.name for one in sorted(set(place.iterdir()) - set(kept))]
    passed_over += [deeper for entry in inside for deeper in entry.passed_over]
    return Entry(path, place, inside, passed_over)


def handed_in(typed: Sequence[str], scratch: Path) -> list[Entry]:
    """Each file or folder once. Windows leaves *.py for us to expand."""
    found: dict[Path, Path] = {}
    for name in typed:
        matches = [] if os.path.exists(name) else sorted(glob.glob(name))
        found.update({path.absolute(): path for path in map(Path, matches or [name])})
    outermost = [found[one] for one in found if found.keys().isdisjoint(one.parents)]
    entries = [read_entry(path, path, scratch) for path in outermost]
    if not any(file.place.is_file() for file in files_under(entries)):
        raise InputError(f"{as_typed(typed[0])}: there is no file to check.")
    return entries
