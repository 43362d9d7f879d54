"""What build.py and handout.py are made of."""

import sys
from pathlib import Path

LECTURES = Path(__file__).resolve().parent.parent
ROOT = LECTURES.parent
DEMOS, LAB = ROOT / "demos", LECTURES / "lab"

if str(DEMOS) not in sys.path:
    sys.path.insert(0, str(DEMOS))

from helpers.formats import as_typed  # noqa: E402


def name_of(path: Path) -> str:
    return (path.relative_to(ROOT) if path.is_relative_to(ROOT) else path).as_posix()


def named(path: Path) -> str:
    """For a message, in which it stays as it is in every language."""
    return as_typed(name_of(path))
