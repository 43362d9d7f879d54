"""Parts: running one alone, and waiting at a terminal."""

import os
import re
import subprocess
import sys

from support import DEMOS, InFolder, python, script

from helpers.sample import template_text

LESSON = '''
from helpers.running import run

def first():
    """Is this first?"""
    print("one\\n" * 9, end="")

def second():
    """Is this second?"""
    print("two\\n" * 9, end="")

def third():
    """Is this third?"""
    open("computed", "w").close()
    print("three\\n" * 9, end="")

run(first, second, third)
'''


class Running(InFolder):
    def lesson(self, *arguments):
        path = self.save(LESSON, "lesson.py")
        return python(path, *arguments, cwd=self.folder, PYTHONPATH=str(DEMOS))

    def test_one_part_computes_no_other(self):
        self.assertEqual(
            self.lesson(2).stdout, b"[2/3] Is this second?\n" + b"two\n" * 9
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

    def test_it_waits_only_before_a_part_that_would_scroll(self):
        self.assertRegex(self.at_a_terminal(b"\n"), r"(?s)one.*two.*part 3.*three")
        self.assertEqual(self.at_a_terminal(b"\n").count("Enter"), 1)
        self.assertEqual(self.at_a_terminal(b"\n\n", rows=15).count("Enter"), 2)
        self.assertNotIn("Enter", self.at_a_terminal(b"", rows=40))

    def test_a_wait_clears_the_screen_for_as_many_parts_as_fit(self):
        self.assertEqual(
            self.at_a_terminal(b"\n\n", "1", "2", "3", "1").count("Enter"), 1
        )

    def test_wrapped_lines_count_and_a_tall_part_waits_within_itself(self):
        self.assertNotIn("Enter", self.at_a_terminal(b"", rows=31))
        self.assertIn("Enter", self.at_a_terminal(b"\n", rows=31, columns=15))
        self.assertRegex(self.at_a_terminal(b"\n", "1", rows=8), "(?s)one.*more.*one")

    def test_a_question_never_scrolls_away_and_a_plot_is_shown_whole(self):
        shown = self.at_a_terminal(b"\n" * 9, "2", rows=24, path=script(1))
        pages = re.split("-- Enter.*-- ", shown.lstrip())
        self.assertLessEqual(max(page.count("\n") for page in pages), 23)
        self.assertRegex("\f".join(pages), r"100% \|[^\f]*fitted curve")

    def test_demo_07_waits_like_the_others(self):
        options = {"path": script(7), "rows": 35}
        shown = self.at_a_terminal(b"q\n", "--draws", "0", **options)
        self.assertTrue("Enter for part 2" in shown and "[2/3]" not in shown)
        self.assertIn("[3/3]", self.at_a_terminal(b"", "--all", "--draws=0", **options))

    def test_the_notes_on_a_file_do_not_scroll_away(self):
        header, *rows = template_text().splitlines(True)
        twice = self.save("".join([header, *rows, rows[0]]))
        options = {"rows": 8, "path": script(7), "piped": {"stderr": subprocess.PIPE}}
        shown = self.at_a_terminal(b"q\n", twice, "--draws=0", **options)
        self.assertIn("Enter for part 1", shown)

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
