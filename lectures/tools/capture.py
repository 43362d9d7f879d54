"""Run a demo and keep what it prints and plots. As a script: `capture.py 01` prints that as JSON."""
from __future__ import annotations

import ast
import contextlib
import io
import json
import sys
from math import inf, nan
from pathlib import Path
from types import ModuleType
from typing import Any

DEMOS = Path(__file__).resolve().parent.parent / "demos"
sys.path.insert(0, str(DEMOS))

import common  # noqa: E402
from svg import draw  # noqa: E402


def script(number: int) -> Path:
    return next(DEMOS.glob(f"{number:02}_*.py"))


def constants(tree: ast.Module) -> dict[str, ast.Assign | ast.AnnAssign]:
    """The assignments that students edit: top-level names in capitals."""
    found = {}
    for node in tree.body:
        if isinstance(node, (ast.Assign, ast.AnnAssign)):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            if isinstance(target, ast.Name) and target.id.isupper() and target.id[0] != "_":
                found[target.id] = node
    return found


def load(number: int, **edits: object) -> Any:
    """A demo as a module, as if a student had typed these values into its source."""
    path = script(number)
    tree = ast.parse(path.read_bytes())
    for name, value in edits.items():
        constants(tree)[name].value = ast.parse(repr(value), mode="eval").body
    module = sys.modules["demo"] = ModuleType("demo")
    module.__dict__.update(__file__=str(path), nan=nan, inf=inf)
    exec(compile(tree, str(path), "exec"), module.__dict__)
    return module


def capture(number: int, **edits: object) -> dict[str, str]:
    """A demo's output and, if it plots, the title and SVG of the very series it plotted."""
    module = load(number, **edits)
    result: dict[str, str] = {}

    def plot(title: str, x: common.Axis, y: common.Axis, series: list[common.Series]) -> None:
        common.plot(title, x, y, series)
        result.update(title=title, svg=draw(title, x, y, series))

    module.plot = plot
    arguments, sys.argv = sys.argv, [module.__file__]
    try:
        with contextlib.redirect_stdout(io.StringIO()) as output:
            module.main()
    finally:
        sys.argv = arguments
    return {**result, "text": output.getvalue().rstrip("\n") + "\n"}


if __name__ == "__main__":
    print(json.dumps(capture(int(sys.argv[1]))))
