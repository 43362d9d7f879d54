"""Change several files together, or else none of them."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path

from helpers.checks import InputError
from helpers.formats import as_typed
from tools import named


def put(path: Path, content: bytes | None) -> None:
    """Replace a file in one step or, given None, remove it."""
    if content is None:
        path.unlink(missing_ok=True)
        return
    if path.exists():
        path.open("r+b").close()  # replacing it would get round a read-only mark
    path.parent.mkdir(exist_ok=True)
    draft = path.with_name(f".{path.name}.draft")
    try:
        draft.write_bytes(content)
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def put_all(changes: Mapping[Path, bytes | None]) -> None:
    """If one change fails, or on Ctrl-C, those already made are undone."""
    undo = {}
    try:
        for path, content in changes.items():
            undo[path] = path.read_bytes() if path.exists() else None
            put(path, content)
    except BaseException as error:
        for changed, old in undo.items():
            if old != (changed.read_bytes() if changed.exists() else None):
                put(changed, old)
        if not isinstance(error, OSError):
            raise
        raise InputError(
            f"{named(path)} cannot be written ({as_typed(error.strerror)}), so nothing "
            "was changed; close any program that has it open, and try again."
        ) from None
