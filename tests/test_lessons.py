"""What holds for every lesson: its shape, its help, its edits and its Chinese.

Each run is made once. `make sweep` tries many more edits.
"""

import ast
import re
import sys
import unittest
from collections import Counter
from functools import cache
from itertools import product
from unittest import mock

import sweep
from asked import ASKED
from reading import Reader, Seen
from support import LESSONS, demo, python, recording, script, small
from tools import capture, outline
from tools.baseline import BASELINE

from helpers import checks, manual
from helpers.language import Chinese, english
from helpers.screen import COLUMNS, Size, prepare, widest, width

NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
# Chinese writes a month as a number, some numbers as words, and 16 million as 1600 万.
MONTHS = re.compile(r"\d+\s*月|(?<=年\s)\d+(?=\s*月)")
REFUSED = [  # by a rule of the demo's own
    (2, "H80_HOURS", 18),
    (4, "WINDOWS", [8]),
    (4, "WINDOWS", [("2026", "2024-01-01", None)]),
    (4, "WINDOWS", [("latest", "2024-13-01", None)]),
    (4, "WINDOWS", [("2026-03", "2026-02-05", None)]),
    (4, "BACKTEST_FROM", "2020-05-28"),
    (10, "TASKS", 40),
    (11, "ABILITIES", (1, 1)),
    (12, "CLAIMS", [8]),
    (12, "CLAIMS", [{}]),
    (12, "CLAIMS", [{"headline": "a", "typo": "b"}]),
    (12, "CLAIMS", [{"headline": "a", "kind": "b"}]),
    (12, "CLAIMS", [{"headline": "\x1b[2J"}]),
    (12, "MUST_MATCH", ["tasks"]),
]


def quick(number, part=None, **edit):
    fixed = small(number)
    if number == 12:  # an instructor's own claims have no Chinese, and need more room
        fixed["CLAIMS"] = demo(12).CLAIMS[:7]
    return recording(number, part, **{**fixed, **edit})


as_given = cache(quick)


def strings(part):
    """Every sentence, cell and label of a part."""
    found = []
    for item in part.items:
        item.content.worded(lambda text: found.append(text) or text)
    return found


def numbers(text):
    return Counter(NUMBER.findall(MONTHS.sub("", text).replace("00 万", "")))


class Lessons(Reader):
    def is_sound_in_both_languages(self, run):
        self.assertEqual(sweep.output_fault(run), "")
        wording = Chinese()
        chinese = run.worded(".zh", wording)
        self.assertEqual(list(wording.missing), [])
        self.assertLessEqual(max(map(width, chinese.text().splitlines())), COLUMNS)
        for ours, theirs in zip(run.parts, chinese.parts):
            self.assertLessEqual(max(p.text().count("\n") for p in (ours, theirs)), 32)
            for one, other in zip(strings(ours), strings(theirs)):
                added = numbers(other).keys() - numbers(one)
                self.assertLessEqual(added, {"1", "50", "80"}, other)
                self.assertEqual(numbers(one) - numbers(other), Counter(), other)

    def test_each_part_has_five_pieces_and_is_the_same_alone(self):
        for number in LESSONS:
            self.is_sound_in_both_languages(as_given(number))
            self.assertTrue(script(number).read_bytes().isascii())
            for part in as_given(number).parts:
                with self.subTest(demo=number, part=part.number):
                    self.assertRegex(
                        " ".join(item.kind for item in part.items),
                        "^heading paragraph (table|figure) result takeaway$",
                    )
                    self.assertRegex(
                        part.text(), r"\A.*\?\n(SIMULATED|REAL|FORMULA|ASSUMED)"
                    )
                    self.assertEqual(quick(number, part.number).text(), part.text())

    def test_each_suggested_edits_result_has_the_number_that_it_asks_about(self):
        for number in LESSONS:
            edits = manual.suggested_edits(demo(number).__doc__)
            self.assertTrue(edits, number)
            for name, value, part, question in edits:
                with self.subTest(demo=number, name=name):
                    self.assertEqual(question[-1], "?")
                    edited = quick(number, part, **{name: ast.literal_eval(value)})
                    self.is_sound_in_both_languages(edited)
                    before = Seen(as_given(number).parts[int(part) - 1].items)
                    after = Seen(edited.parts[0].items)
                    asked = ASKED[f"{number}.{part} {name}"]
                    teaches_no_change = name == "STEADY_DAYS"
                    self.assertEqual(asked(after) == asked(before), teaches_no_change)
                    for seen in (before, after):
                        self.assertSays(seen.result, *asked(seen))

    def test_everything_follows_a_small_terminal_but_a_table_of_numbers(self):
        runs = [
            *map(as_given, LESSONS),
            *map(recording, {7} & capture.scripts().keys()),
        ]
        for run, wording in product(runs, (english, Chinese())):
            items = [item for part in run.parts for item in part.items]
            for item, columns in product(items, (60, 68, 80)):
                text = prepare("", item.source, wording, Size(columns, True)).text
                if item.kind != "table" or item.source.of_words:
                    self.assertLessEqual(widest(text), columns, text)

    def test_each_live_edit_in_the_slides_changes_the_part_that_it_runs(self):
        for slide in outline.written(""):
            if slide.address.endswith(".edit"):
                line, command = (piece.text for piece in slide.of_kind("code"))
                _, file, part = command.split()
                number, (name, _, value) = slide.demos()[0], line.rpartition(" = ")
                self.assertEqual(file, f"demos/{script(number).name}")
                edit = {name or "WINDOWS": ast.literal_eval(value)}
                before = as_given(number).parts[int(part) - 1]
                (after,) = quick(number, part, **edit).parts
                self.assertNotEqual(after.text(), before.text())
                for item, wording in product(after.items, (english, Chinese())):
                    text = prepare("", item.source, wording, Size(68, True)).text
                    self.assertLessEqual(widest(text), 68, text)

    def test_the_edits_that_a_class_will_make(self):
        for name, values in sweep.MUST_RUN.items():
            for value in values:
                self.assertEqual(sweep.output_fault(quick(1, **{name: value})), "")

    def test_the_judge_knows_nonsense(self):
        for text in ("nan h", "1e+15 h", "9,000,000,000,000 h", "x" * 81, "0 s", "0x"):
            self.assertTrue(sweep.text_fault(text), text)

    def test_the_command_prints_what_the_build_quotes(self):
        quoted = capture.record(script(1), part=2).worded(".zh", Chinese()).text()
        self.assertEqual(python(script(1), 2, "--zh").stdout.decode(), quoted)


class Constants(unittest.TestCase):
    def test_help_gives_each_constant_a_meaning_in_both_languages(self):
        wording = Chinese()
        for number in LESSONS:
            wording(as_given(number).question)
            source, shipped = (
                script(number).read_text("utf-8"),
                BASELINE[script(number).stem],
            )
            for table in manual.tables(source):
                table.worded(wording)
            for name, node in manual.constants(ast.parse(source)).items():
                self.assertRegex(source, rf"(?s)\A((?!{name} =).)*\n{name}\b")
                typed = ast.unparse(node.value)  # an edited line may have no comment
                if name in shipped and typed == repr(shipped[name]):
                    self.assertTrue(
                        manual.meaning(source.split("\n"), node.lineno - 1), name
                    )
        self.assertEqual(list(wording.missing), [])
        said = python(script(3), "--help", "--zh").stdout.decode()
        self.assertRegex(
            said, r"(?s)\[5/5\].*\nSEED = \d+ +随机种子.*\nN_BOOT = 2000 +2 "
        )

    def test_every_constant_is_checked_and_refused_in_the_language_asked_for(self):
        cases = [case for case in REFUSED if case[0] in LESSONS]
        for number in LESSONS:
            names = BASELINE[script(number).stem].keys() - {"SEED"}
            cases += [(number, name, "实测") for name in names]
        wording = Chinese()
        for number, name, value in cases:
            with mock.patch("helpers.checks.asked_for", lambda: wording):
                message = sweep.refusal(number, name, value)
            self.assertRegex(message, rf"\A不能设 .*{name}.*。\Z")
            self.assertEqual("'实测'" in message, value == "实测")
        self.assertEqual(list(wording.missing), [])
        with mock.patch.object(sys, "argv", ["demo", "--zh"]):
            self.assertIn("1 至 9 之间", str(checks.refusal("N", 0, "from 1 to 9")))

    def test_a_check_allows_its_ends_and_nothing_odd(self):
        for value in (2, 9, [2], (9, 2)):
            checks.check("N", value, 2, 9, True, 2 * isinstance(value, (list, tuple)))
        for value in (*sweep.ODD, 10):
            for typed, most in ((value, 0), ([value], 2), ([2] * 3, 2), ([], 2)):
                with self.assertRaisesRegex(checks.InputError, r"\AN = .*2 to 9\.\Z"):
                    checks.check("N", typed, 2, 9, whole=True, most=most)
