"""What the tests share. Demos run with the constants in lectures/tools/baseline.py."""

import atexit
import contextlib
import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

ROOT = Path(__file__).resolve().parent.parent
DEMOS, LECTURES = ROOT / "demos", ROOT / "lectures"
METR = Path(os.environ.get("METR_DATA", ROOT.parent / "shared" / "data"))
sys.path[:0] = [str(DEMOS), str(LECTURES)]

# Subprocesses then compile each module once, outside the tree.
BYTECODE = tempfile.TemporaryDirectory()
atexit.register(BYTECODE.cleanup)
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ["PYTHONPYCACHEPREFIX"] = BYTECODE.name

from tools import capture, exercises  # noqa: E402
from tools.baseline import BASELINE  # noqa: E402

from helpers.language import Chinese, english  # noqa: E402

needs_metr = unittest.skipUnless(
    (METR / "metr_th11_counts.csv").exists(),
    "METR's data is not distributed with this project; set METR_DATA",
)
LESSONS = [n for n, path in capture.scripts().items() if path.stem in BASELINE]
FEWEST = {"REPEATS": 40, "SUITES": 40, "WORLDS": 40, "N_BOOT": 40, "TRIALS": 100}


def script(number):
    if number not in capture.scripts():
        raise unittest.SkipTest(f"demo {number} has been dropped")
    return capture.scripts()[number]


def demo(number, **edits):
    """A demo as a module."""
    return exercises.load(script(number).stem, **edits)


def small(number):
    """The fewest repeats that a demo allows."""
    fewest = {**FEWEST, "REPEATS": 1000} if number == 9 else FEWEST
    return {k: v for k, v in fewest.items() if k in BASELINE[script(number).stem]}


def recording(number, part=None, **edits):
    constants = {**BASELINE.get(script(number).stem, {}), **edits}
    return capture.record(script(number), constants, part)


def one_part(number, part, **edits):
    return recording(number, part, **edits).parts[0]


def prose(number, part, **edits):
    """A part's output on one line, so that a test need not know where it wraps."""
    return " ".join(one_part(number, part, **edits).text().split())


def printed(function, *args):
    with contextlib.redirect_stdout(io.StringIO()) as out:
        function(*args)
    return out.getvalue()


def python(*args, cwd=None, **environment):
    return subprocess.run(
        [sys.executable, *map(str, args)],
        capture_output=True,
        cwd=cwd,
        env={**os.environ, **environment},
    )


def copy_project(target):
    skipped = shutil.ignore_patterns(".git", "__pycache__", ".*_cache", "*.zip")
    shutil.copytree(ROOT, target, ignore=skipped, dirs_exist_ok=True)


class InFolder(unittest.TestCase):
    """Each test gets a scratch folder with spaces and Chinese in its name."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="第 14 讲 ")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def save(self, content, name="results.csv"):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return str(path)


class Refusing(InFolder):
    """Every refusal or note of such a test must have one reading in Chinese."""

    chinese = Chinese(careful=True)

    def setUp(self):
        super().setUp()
        patch = mock.patch("helpers.checks.asked_for", lambda: self.in_english)
        patch.start()
        self.addCleanup(patch.stop)

    def noted(self, results):
        for note in results.notes:
            self.in_english(f"note: {note}.")
        return results._replace(notes=list(map(english, results.notes)))

    def in_english(self, text):
        self.chinese(text)
        faults = [*self.chinese.missing, *self.chinese.ambiguous]
        self.chinese.missing, self.chinese.ambiguous = {}, {}
        self.assertEqual(faults, [])
        return english(text)


class Analysing(InFolder):
    """Demo 07, on files that a test makes up."""

    HEAD = "model,release_date,task_id,task_family,human_minutes,attempts,successes\n"

    def output(self, rows, *flags, head=HEAD):
        arguments = [self.save(head + "".join(rows)), "--draws", 100, *flags]
        with contextlib.redirect_stderr(io.StringIO()):
            text = capture.run_as_main(script(7), list(map(str, arguments)))
        return " ".join(text.split())

    def analyse(self, rows, *flags, **head):
        text = self.output(rows, "--json", *flags, **head)
        return json.loads(text, parse_constant=self.fail)
