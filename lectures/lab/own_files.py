"""Recognise the lab's own files, which earn nothing."""

from __future__ import annotations

import sys
from functools import cache
from pathlib import Path

import search_path

LONGEST_OWN = 100_000  # bytes, more than any file of the lab's


@cache
def labs_own_files() -> list[list[bytes]]:
    """The words of each, so that other line ends do not hide one."""
    lab = Path(search_path.LAB)
    loaded = [
        getattr(module, "__file__", None) for module in list(sys.modules.values())
    ]
    paths = [
        Path(file) for file in loaded if file and Path(file).resolve().parent == lab
    ]
    paths += [lab / "starter.py", *lab.glob("README*.md")]
    return [path.read_bytes().split() for path in paths]


def is_labs_own(content: bytes) -> bool:
    return content.split() in labs_own_files()
