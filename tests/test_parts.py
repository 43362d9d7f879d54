"""Parts: running one alone, and waiting at a terminal."""

import os
import re
import subprocess
import sys

from support import DEMOS, InFolder, python, script

from helpers.your_data.sample import template_text

LESSON = '''
from helpers.running import run
from helpers.screen import say

def first():
    """Is this first?"""
    say("one" * 26 * 8)

def second():
    """Is this second?"""
    say("two" * 26 * 8)

def third():
    """Is this third?"""
    open("computed", "w").close()
    print("three")
    if "crash" in __file__:
        breakpoint()

run(first, second, third)
'''


class Running(InFolder):
    def lesson(self, *arguments):
        path = self.save(LESSON, "lesson.py")
        return python(path, *arguments, cwd=self.folder, PYTHONPATH=str(DEMOS))

    def test_one_part_computes_no_other(self):
        self.assertRegex(
            self.lesson(2).stdout, rb"\A\[2/3\] Is this second.\n[two\n]+\Z"
        )
        self.assertFalse((self.folder / "computed").exists())

    def test_help_lists_the_parts_and_a_bad_one_gets_one_line(self):
        self.assertIn(b"[3/3] Is this third?", self.lesson("--help").stdout)
        for bad in (0, 4, "x"):
            done = self.lesson(bad)
            self.assertEqual((done.returncode, done.stdout), (1, b""))
            self.assertEqual(done.stderr.count(b"\n"), 1)

    def at_a_terminal(
        self, typed, *arguments, rows=25, columns=80, piped=None, path=None
    ):
        if os.name != "posix":
            self.skipTest("needs a pseudo-terminal")
        ours, theirs = os.openpty()
        self.addCleanup(os.close, ours)
        os.write(ours, typed)
        size = {"LINES": str(rows), "COLUMNS": str(columns)}
        streams = {"stdin": theirs, "stdout": theirs, **(piped or {})}
        done = subprocess.run(
            [sys.executable, path or self.save(LESSON, "lesson.py"), *arguments],
            cwd=self.folder,
            env={**os.environ, "PYTHONPATH": str(DEMOS), **size},
            timeout=60,
            check=True,
            **streams,
        )
        os.write(theirs, b"END")
        shown = b""
        while not shown.endswith(b"END"):
            shown += os.read(ours, 4096)
        os.close(theirs)
        return (done.stdout or shown).decode()

    def test_it_waits_before_a_part_unless_a_tall_one_would_fit(self):
        for rows, waits in ((25, 2), (45, 1), (55, 0)):
            shown = self.at_a_terminal(b"\n\n", rows=rows)
            self.assertEqual(shown.count("Enter for part"), waits)

    def test_wrapped_lines_count_and_a_tall_part_waits_within_itself(self):
        self.assertNotIn("Enter", self.at_a_terminal(b"", "1", rows=10))
        for size in ({"rows": 9}, {"rows": 15, "columns": 40}):
            shown = self.at_a_terminal(b"\n", "1", **size)
            self.assertRegex(shown, "(?s)one.*for more.*one")

    def test_a_students_print_and_breakpoint_reach_the_screen(self):
        shown = self.at_a_terminal(b"c\n", "3", path=self.save(LESSON, "crash.py"))
        self.assertRegex(shown, r"(?s)three.*\(Pdb\)")

    def test_at_80_by_24_no_screen_overflows_or_waits_half_empty(self):
        shown = self.at_a_terminal(b"\n" * 9, "2", "5", rows=24, path=script(1))
        for page, what in re.findall(
            r"(?s)(.*?)-- Enter for (\w+).*?-- ", shown.lstrip()
        ):
            self.assertLessEqual(page.count("\n"), 23)
            self.assertTrue(what == "part" or page.count("\n") > 12)
        self.assertRegex(shown, r"(?s)\[2/5\]((?!Enter).)*o observed")

    def test_a_narrow_terminal_is_followed_or_told_once_how_wide_to_be(self):
        options = {"columns": 60, "path": script(3)}
        shown = self.at_a_terminal(b"", "2", "--all", **options)
        self.assertLessEqual(max(map(len, shown.splitlines())), 60)
        shown = self.at_a_terminal(b"", "1", "3", "1", "--all", **options)
        self.assertEqual(shown.count("make the window 80 columns wide"), 1)
        piped = {"stdout": subprocess.PIPE}
        shown = self.at_a_terminal(b"", "2", piped=piped, **options)
        self.assertGreater(max(map(len, shown.splitlines())), 75)

    def test_demo_07_waits_like_the_others(self):
        options = {"path": script(7), "rows": 35}
        shown = self.at_a_terminal(b"q\n", "--draws", "0", **options)
        self.assertTrue("Enter for part 2" in shown and "[2/3]" not in shown)
        self.assertIn("[3/3]", self.at_a_terminal(b"", "--all", "--draws=0", **options))

    def test_the_notes_on_a_file_do_not_scroll_away(self):
        header, *rows = template_text().splitlines(True)
        twice = self.save("".join([header, *rows, rows[0]]))
        options = {"rows": 4, "path": script(7), "piped": {"stderr": subprocess.PIPE}}
        shown = self.at_a_terminal(b"q\n", twice, "--draws=0", **options)
        self.assertRegex(shown, r"\[1/3\].*\s+-- Enter")

    def test_q_quits(self):
        self.assertNotIn("three", self.at_a_terminal(b"q\n"))

    def test_all_and_pipes_never_wait(self):
        for text in (
            self.at_a_terminal(b"", "--all"),
            self.at_a_terminal(b"", piped={"stdin": subprocess.DEVNULL}),
            self.at_a_terminal(b"", piped={"stdout": subprocess.PIPE}),
        ):
            self.assertIn("three", text)
            self.assertNotIn("Enter", text)
