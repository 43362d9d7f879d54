"""Load a student's file as far as it will go, and say what went wrong."""

from __future__ import annotations
import __future__

import ast
import codecs
import importlib.machinery
import importlib.util
import inspect
import os
import re
import sys
import traceback
import unicodedata
from collections.abc import Container, Iterator
from pathlib import Path
from typing import Any

from judge import Crash
from marks import NotMarked
from steps import STEPS
from watch import Stopped, Watch

from helpers.formats import as_typed

IMPORT_TIMES = 5  # an import may take this many times as long as a call
HOLD_ANSWERS = {"reference", "solution", "steps", "common"}

DECLARES_ENCODING = re.compile(rb"[ \t\f]*#.*coding[:=]")  # see PEP 263
ID_LINE = re.compile(
    r"""^[ \t\ufeff]*STUDENT_ID\b[^=＝\n]*[=＝]\s*
    (?: ["'“”‘’]([^"'“”‘’\r\n]*) | ([\w-]+)[ \t\r]*(?:\#|$) )  # quoted, or bare
    """,
    re.MULTILINE | re.VERBOSE,
)
NOT_PYTHON = {  # how such a file begins
    rb"PK\x03\x04|Rar!|7z\xbc|\x1f\x8b": "it is a zip or another packed file",
    rb'(?s)(\xef\xbb\xbf)?\s*\{\s*"(cells|metadata|nbformat)"': "it is a notebook",
    rb"%PDF": "it is a PDF",
}
SAVE_AS_UTF8 = (
    "Save it as UTF-8: in VS Code, click the encoding at the bottom right and "
    "choose Save with Encoding; in Notepad, choose it under Save As."
)


def in_pythons_words(error: BaseException, line: int | None, message: str) -> str:
    name, said = type(error).__name__, message[:200]
    if not line:
        return as_typed(f"{name}: {said}".removesuffix(": "))
    return f"{as_typed(name)} on line {line}" + (f" ({as_typed(said)})" if said else "")


def crash_of(error: BaseException, path: str) -> Crash:
    if isinstance(error, Crash):
        return error
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == path]
    line = lines[-1] if lines else None
    return Crash(in_pythons_words(error, line, str(error)), crash_hint(error))


def is_fractional_position(error: BaseException) -> bool:
    """Python's words for it may change, so make the same slips and compare."""
    slips: list[tuple[Any, Any]] = [([], 0.5), ((), 0.5), ([], slice(0.5))]
    for items, position in slips:
        try:
            items[position]
        except TypeError as ours:
            if error.args == ours.args:
                return True
    return False


def crash_hint(error: BaseException) -> str:
    if isinstance(error, OverflowError):
        return (
            "Something grew too large. For a negative z, write sigmoid as "
            "e^z / (1 + e^z), which is the same number. If it is, check your signs."
        )
    if isinstance(error, NameError):
        return "Check that name's spelling, and that you imported or defined it."
    if isinstance(error, IndexError) or is_fractional_position(error):
        return (
            "A position must be a whole number inside the list, and the list can "
            "have any length: use len(...), and int(...) around a share of it."
        )
    if isinstance(error, EOFError):
        return "Use the function's arguments, and not input()."
    if "^" in str(error):
        return "In Python a power is **, and not ^."
    return ""


def syntax_trouble(error: SyntaxError, source: bytes) -> str:
    """Python's own words, and a hint that does not depend on them."""
    cause = in_pythons_words(error, error.lineno, error.msg)
    try:
        importlib.util.decode_source(source)
    except (SyntaxError, UnicodeError):
        return f"{cause}. {SAVE_AS_UTF8}"
    typed = (error.text or "")[(error.offset or 1) - 1 :][:1]
    lookalikes = str.maketrans("“”‘’。、【】《》—−", "\"\"''.,[]<>--")
    plain = unicodedata.normalize("NFKC", typed).translate(lookalikes)
    if plain.isascii() and plain != typed:
        return (
            f"{cause}. That is a full-width or typeset character. Switch your "
            f"keyboard to English, and type {as_typed(repr(plain))} in its place."
        )
    return cause


def written_id(path: str) -> str:
    """The ID in a file that cannot be run to find it."""
    source = Path(path).read_bytes()
    try:
        text = source.decode("utf-8")
    except UnicodeDecodeError:  # the two other ways in which Windows saves it
        is_utf16 = source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        text = source.decode("utf-16" if is_utf16 else "gbk", "replace")
    found = ID_LINE.findall(text)
    return "".join(found[-1]) if found else ""


def other_format(start: bytes) -> str:
    kinds = [kind for pattern, kind in NOT_PYTHON.items() if re.match(pattern, start)]
    return f"{kinds[0]}, and the lab needs one plain .py file" if kinds else ""


def parse(path: str) -> list[ast.stmt]:
    """A file's statements, if Python would accept it as a script."""
    source = Path(path).read_bytes()
    if cause := other_format(source):
        raise NotMarked(cause)
    # A script must be UTF-8 until it says otherwise. compile() is more lenient.
    for number, line in enumerate(source.splitlines(), 1):
        declares = number <= 2 and DECLARES_ENCODING.match(line)
        if declares or line.startswith(codecs.BOM_UTF8):
            break
        try:
            line.decode("utf-8")
        except UnicodeDecodeError:
            raise NotMarked(
                f"line {number} is not UTF-8 (is it GBK?), so Python will not run "
                f"the file. {SAVE_AS_UTF8}"
            ) from None
    try:
        compile(source, path, "exec", dont_inherit=True)  # finds more than parsing
        return ast.parse(source).body
    except SyntaxError as error:
        raise NotMarked(syntax_trouble(error, source)) from None
    except ValueError as error:
        raise NotMarked(f"it is not Python code: {as_typed(error)}") from None


def calls_any(statement: ast.stmt, names: Container[str]) -> bool:
    calls = [node.func for node in ast.walk(statement) if isinstance(node, ast.Call)]
    return any(isinstance(call, ast.Name) and call.id in names for call in calls)


def names_set_by(statement: ast.stmt) -> Iterator[str]:
    for node in ast.walk(statement):
        if isinstance(node, ast.alias):
            yield node.asname or node.name.split(".")[0]
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id


def modules_imported(statements: list[ast.stmt]) -> Iterator[str]:
    for node in ast.walk(ast.Module(statements, type_ignores=[])):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module or ""


class Script:
    """The names that a student's file defines, and notes on what was left out."""

    def __init__(self, path: str, watch: Watch) -> None:
        self.path = os.path.abspath(path)
        self.watch = watch
        loader = importlib.machinery.SourceFileLoader("student", self.path)
        spec = importlib.machinery.ModuleSpec("student", loader)
        self.module = importlib.util.module_from_spec(spec)
        self.names = vars(self.module)
        self.names["__file__"] = self.path
        self.notes: list[str] = []
        # Names left undefined for want of something on this computer, and why.
        self.lacking: dict[str, str] = {}

    def load(self) -> None:
        """Run the file a statement at a time, and go on past those that fail."""
        sys.modules["student"] = self.module  # dataclasses look for it
        imports = (ast.Import, ast.ImportFrom)
        definitions = (*imports, ast.FunctionDef, ast.ClassDef)
        too_slow = {"report"}  # it prints the whole analysis
        statements = parse(self.path)
        for number, statement in enumerate(statements):
            defines = isinstance(statement, definitions)
            if not defines and calls_any(statement, too_slow):
                continue
            times = IMPORT_TIMES if isinstance(statement, imports) else 1
            try:
                with self.watch.job(f"load {number}", times):
                    self.execute_keeping_steps(statement)
            except BaseException as error:
                if isinstance(error, Stopped):
                    too_slow.update(STEPS)  # or it may be the same wait again
                self.leave_out(statement, error, defines)
        for name in sorted(set(modules_imported(statements)) - {"analysis"}):
            origin = getattr(sys.modules.get(name), "__file__", None) or ""
            imports_it = f"the file imports {as_typed(name)}"
            if name in HOLD_ANSWERS:
                self.notes.append(f"{imports_it}, which holds the answers")
            elif os.path.dirname(origin) == os.path.dirname(self.path):
                self.notes.append(f"{imports_it}, from beside it")
        if borrowed := [step for step in STEPS if self.is_borrowed(step)]:
            self.notes.append(
                f"imported, so not counted: {as_typed(', '.join(borrowed))}"
            )
        if not any(map(self.has_written, STEPS)):
            raise NotMarked("it defines none of the lab's functions")

    def has_written(self, step: str) -> bool:
        return step in self.names and not self.is_borrowed(step)

    def is_borrowed(self, step: str) -> bool:
        """Was this function written in some other file?"""
        function = self.names.get(step)
        if not callable(function):
            return False
        inner = inspect.unwrap(getattr(function, "func", function))  # of a partial
        return getattr(inner, "__module__", None) != self.module.__name__

    def execute_keeping_steps(self, statement: ast.stmt) -> None:
        """A scratch line such as `horizon = horizon(...)` must not lose a function."""
        before = {step: self.names.get(step) for step in STEPS}
        self.execute(statement)
        for step, function in before.items():
            if callable(function) and not callable(self.names.get(step, function)):
                self.names[step] = function
                cause = f"it overwrites the function {as_typed(step)}"
                raise Crash(f"{cause}; use another name")

    def execute(self, statement: ast.stmt) -> None:
        """Type hints are not evaluated, as ours may be an older Python than hers."""
        flags = __future__.annotations.compiler_flag
        alone = ast.Module([statement], type_ignores=[])
        exec(compile(alone, self.path, "exec", flags, dont_inherit=True), self.names)

    def leave_out(
        self, statement: ast.stmt, error: BaseException, defines: bool
    ) -> None:
        cause = str(crash_of(error, self.path))
        steps_to_come = not all(step in self.names for step in STEPS)
        if steps_to_come and (defines or isinstance(error, ImportError)):
            if isinstance(error, Stopped):
                cause = f"line {statement.lineno} was stopped: {cause}"
            raise NotMarked(cause)
        if isinstance(error, (ImportError, OSError, EOFError)):
            self.lacking.update(dict.fromkeys(names_set_by(statement), cause))
        if isinstance(error, EOFError):
            cause = "it waits for the keyboard"
        if isinstance(error, SystemExit):
            cause = "it ends the program"
        self.notes.append(f"line {statement.lineno} was left out: {cause}")
