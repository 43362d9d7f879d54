"""Unpack a student's zip, within limits that no honest one comes near."""

from __future__ import annotations

import io
import zipfile
from pathlib import Path

from marks import NotMarked

from helpers.formats import as_typed

MOST_BYTES = 100 * 2**20  # once unpacked
MOST_FILES = 5000
DEEPEST = 30  # folders, one inside another
LONGEST_INDEX = 400 * MOST_FILES  # bytes, of the zip's own list of its files
LONGEST_NAME = 255  # bytes, of one file or folder
KEPT_OF_A_NAME = 51  # characters, at the end of a longer one
ENCRYPTED = 0x1  # a flag of each file
# zipfile unpacks only these a piece at a time, and so in little memory.
USUAL_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
TOO_MANY = f"the zip holds more than the limit of {MOST_FILES:,} files"


class Limited(io.BufferedReader):
    """zipfile reads a whole index before we can count it, so stop that read."""

    def read(self, size: int | None = -1) -> bytes:
        if size and size > LONGEST_INDEX:
            raise NotMarked(TOO_MANY)
        return super().read(size)


def usable_name(name: str) -> str:
    """PowerShell writes backslashes. A garbled name may outgrow what a disk allows."""
    parts = name.replace("\\", "/").split("/")
    return "/".join(
        part if len(part.encode()) <= LONGEST_NAME else part[-KEPT_OF_A_NAME:]
        for part in parts
    )


def refuse_if_unfit(members: list[zipfile.ZipInfo]) -> None:
    """By what the index says. zipfile unpacks no more of a file than that."""
    if len(members) > MOST_FILES:
        raise NotMarked(TOO_MANY)
    if sum(member.file_size for member in members) > MOST_BYTES:
        raise NotMarked(f"the zip unpacks to over the limit of {MOST_BYTES >> 20} MB")
    for member in members:
        if member.filename.count("/") > DEEPEST:
            raise NotMarked(f"the zip's folders go deeper than the limit of {DEEPEST}")
        if member.flag_bits & ENCRYPTED:
            raise NotMarked("the zip is encrypted; unpack it with its password")
        if member.compress_type not in USUAL_METHODS:
            raise NotMarked("the zip is packed in an unusual way; unpack it yourself")


def unpack(path: Path, folder: Path) -> None:
    """zipfile keeps every file inside `folder`, whatever its name."""
    try:
        with Limited(io.FileIO(path)) as file, zipfile.ZipFile(file) as archive:
            for member in archive.infolist():
                member.filename = usable_name(member.filename)
            refuse_if_unfit(archive.infolist())
            written = set()
            for member in archive.infolist():
                place = archive.extract(member, folder).casefold()
                if place in written and not member.is_dir():
                    name = as_typed(member.filename)
                    raise NotMarked(f"the zip holds two files called {name}")
                written.add(place)
    except NotMarked:
        raise
    except Exception as error:  # damage shows itself as many kinds of error
        cause = as_typed(getattr(error, "strerror", None) or error)
        raise NotMarked(f"the zip is damaged or cannot be unpacked ({cause})") from None
