"""Words of the lab and of demo 07's refusals and notes that have no Chinese.

No build prints these, so we read them from the source, a clause at a time.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from helpers.language import Chinese
from tools import DEMOS, LAB, name_of

CLAUSE = re.compile(r"[A-Za-z'-]+(?: [A-Za-z'-]+){2,}")  # of three words or more


def is_worded(node: ast.AST) -> bool:
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return False  # a docstring
    if isinstance(node, ast.Call):
        return not ast.unparse(node.func).endswith(".split")  # a list of words
    return not isinstance(node, ast.Assert)


def literals(node: ast.AST) -> Iterator[ast.Constant]:
    if isinstance(node, ast.Constant):
        yield node
    for child in filter(is_worded, ast.iter_child_nodes(node)):
        yield from literals(child)


def untranslated(chinese: Chinese) -> Iterator[str]:
    known = "\n".join(chinese.table)
    paths = [*DEMOS.glob("07_*.py"), *DEMOS.glob("helpers/reader/*.py")]
    for path in sorted([*paths, *LAB.glob("*.py")]):
        source = path.read_bytes()
        if b"\nSTUDENT_ID" in source:
            continue  # a student's file, or the teacher's try at the lab
        for node in literals(ast.parse(source)):
            text = node.value if isinstance(node.value, str) else ""
            if any(clause not in known for clause in CLAUSE.findall(text)):
                yield f"{text.strip()} ({name_of(path)}, line {node.lineno})"
