"""Run a demo, or the exercises, in a process of its own."""

from __future__ import annotations

import pickle
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from helpers.checks import InputError
from tools import LECTURES, ROOT

# The child sees demos/ as its script's folder, and our tools only until it runs.
CHILD = """
import pickle, sys
sys.path[0] = sys.argv[1]
import tools
with open(sys.argv[2], "rb") as file:
    function, argument = pickle.load(file)
sys.path.remove(sys.argv[1])
result = function(argument)
with open(sys.argv[2], "wb") as file:
    pickle.dump(result, file)
"""


def in_new_process(label: str, function: Any, argument: object) -> Any:
    """function(argument). If it fails in any way, a one-line refusal."""
    with tempfile.TemporaryDirectory() as folder:
        exchange = Path(folder, "exchange")
        exchange.write_bytes(pickle.dumps((function, argument)))
        done = subprocess.run(
            [sys.executable, "-X", "utf8", "-c", CHILD, str(LECTURES), str(exchange)],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            cwd=ROOT,
        )
        if done.returncode:
            said = done.stderr.strip().splitlines() or [f"status {done.returncode}"]
            raise InputError(f"{label} failed, so nothing was changed: {said[-1]}")
        return pickle.loads(exchange.read_bytes())
