"""The lab's checker passes any right solution, and one slip costs one step."""

import csv
import doctest
import math
import re
import runpy
import shutil
import statistics
import sys
import unittest
import zipfile
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

from made_up_class import CLASS, CLASSES, KEY, PLAIN, changed, hand_in, student_id
from support import LECTURES, ROOT, InFolder, python

from helpers.language import Chinese, english
from helpers.screen import width

LAB = LECTURES / "lab"
sys.path.append(str(LAB))

import analysis  # noqa: E402
import gradebook  # noqa: E402
import reference  # noqa: E402
import runner  # noqa: E402
import sheet  # noqa: E402
from steps import OVERSHOOTS, STEPS  # noqa: E402
from trying import Submission  # noqa: E402
from watch import Watch  # noqa: E402

STARTER = (LAB / "starter.py").read_text("utf-8")
ENDLESS_FIT = changed(PLAIN, "    a, b = 0, 0\n", "    while True:\n        pass\n")
SHORT_ENDING = """
if __name__ == "__main__":
    from analysis import report

    report(globals())
"""
ENDS = """    first, *_, last = {}(zip(years, horizons))
    years, horizons = zip(first, last)
    mean_year ="""
MISTAKES = [  # the step, the hint, and the change to the key
    ("sigmoid", "sign of z", "    if z < 0:", "    z = -z\n    if z < 0:"),
    ("sigmoid", "too large", "if z < 0:", "if False:"),
    ("sigmoid", "Nothing came back", "return 1 / (1 +", "1 / (1 +"),
    ("log_likelihood", "sign is flipped", "return total", "return -total"),
    ("log_likelihood", "natural log", "math.log(sigmoid", "math.log2(sigmoid"),
    ("log_likelihood", "weight w", "total += w *", "total +="),
    ("newton_step", "sign is flipped", "(y - p)", "(p - y)"),
    ("newton_step", "Return the change", "return da, db", "return a + da, b + db"),
    ("newton_step", "That is the gradient", "return da, db", "return g_a, g_b"),
    ("newton_step", "weight w", "        v = w *", "        w = 1\n        v = w *"),
    ("sigmoid", "base is e", "math.exp(", "pow(2, "),
    ("log_likelihood", "is log10", "math.log(sigmoid", "math.log10(sigmoid"),
    ("log_likelihood", "plain mean", "total += w *", "total += 1 / len(points) *"),
    ("log_likelihood", "keep the plus", "z = a + b * x", "z = a - b * x"),
    ("log_likelihood", "failures count", "+ (1 - y) *", "+ 0 *"),
    ("fit", "sign of b", "return a, b", "return a, -b"),
    (
        "fit",
        "weight w",
        "a = b = 0.0",
        "a = b = 0; points = [(x, 1, y) for x, _, y in points]",
    ),
    ("horizon", "use `level`", "level / (1 - level)", "1"),
    ("horizon", "logit's sign", "level / (1 - level)", "(1 - level) / level"),
    ("doubling_time", "log10 for log2", "math.log2(h)", "math.log10(h)"),
    ("doubling_time", "sign is flipped", "365.25 /", "-365.25 /"),
    ("doubling_time", "That is the slope", "365.25 /", ""),
    ("doubling_time", "do not multiply", "365.25 /", "365.25 *"),
    ("doubling_time", "only two", "    mean_year =", ENDS.format("list")),
    ("doubling_time", "only two", "    mean_year =", ENDS.format("sorted")),
    *(("fit", f"step {n}", "range(100)", f"range({n})") for n in range(5)),
    ("fit", "wrong order", "return a, b", "return b, a"),
    ("horizon", "not ln", "return 2 ** (", "return math.e ** ("),
    ("horizon", "Return 2 ** x", "return 2 ** (", "return ("),
    ("horizon", "sign is flipped", "- a) / b)", "- a) / -b)"),
    ("horizon", "use ln there", "math.log(level", "math.log2(level"),
    ("bootstrap_interval", "without replacement", "rng.choices", "rng.sample"),
    ("bootstrap_interval", "as many points", "k=len(points)", "k=draws"),
    ("bootstrap_interval", "reseed", "rng.choices", "Random(1).choices"),
    ("bootstrap_interval", "equally likely", "choices(points,", "choices(points[1:],"),
    ("bootstrap_interval", "whole number", "int(0.025 * draws)", "0.025 * draws"),
    ("bootstrap_interval", "whole number", "values[tail]", "tuple(values)[0.5]"),
    ("bootstrap_interval", "whole number", "values[tail]", "values[0.5:][0]"),
    ("bootstrap_interval", "imported", "rng.choices", "random.choices"),
    ("bootstrap_interval", "weight", "k=len", "[w for _, w, _ in points], k=len"),
    ("log_likelihood", "inside the loop", "    return total", "        return total"),
    ("bootstrap_interval", "90% interval", "0.025", "0.05"),
    ("bootstrap_interval", "ort the", "values = sorted(", "values = list("),
    ("doubling_time", "in months", "365.25 /", "12 /"),
    ("doubling_time", "in years", "365.25 /", "1 /"),
    ("doubling_time", "ln for log2", "math.log2(h)", "math.log(h)"),
    ("sigmoid", "another input", "if z < 0:", "if z < -10: return 0\n    if z < 0:"),
    ("log_likelihood", "assumed", "return total", "return total / len(points) * 4"),
    ("log_likelihood", "Leave the list", "return total", "points.pop(); return total"),
    ("fit", "halve both", "da, db = da / 2, db / 2", "break"),
    ("fit", "too soon", "max(abs(da), abs(db))", "min(abs(da), abs(db))"),
    ("fit", "too soon", "max(abs(da), abs(db))", "max(da, db)"),
    ("horizon", "A sign", "- a) / b)", "- abs(a)) / b)"),
    ("bootstrap_interval", "set a seed", "    values =", "    rng.seed(7); values ="),
    ("bootstrap_interval", "set a seed", "    values =", "    rng=Random(); values ="),
    (
        "bootstrap_interval",
        "not a set",
        "    return values[",
        "    values = sorted(set(values)); draws = len(values)\n    return values[",
    ),
    ("bootstrap_interval", "cuts off", "int(0.025 * draws)", "25"),
    ("doubling_time", "Use every", "zip(years,", "zip(sorted(years),"),
    ("bootstrap_interval", "not round", "values[tail],", "round(values[tail], 2),"),
    ("horizon", "not round", "return 2 ** (", "return (lambda x: round(2**x, 2))("),
]


class Here(InFolder):
    """Marks files in this process, which is quick. None of them may hang."""

    def submission(self, source):
        watch = Watch(self.folder, seconds=600, stopped={})
        return Submission(self.save(source, "mine.py"), watch)

    def mark(self, source):
        return self.submission(source).mark(with_numbers=False)

    def failure(self, source, step):
        submission = self.submission(source)
        submission.load()
        return submission.failure(step)


class Steps(Here):
    def test_each_planted_mistake_gets_its_hint_and_each_hint_is_earned(self):
        chinese, earned = Chinese(careful=True), set()
        for step, hint, old, new in MISTAKES:
            with self.subTest(step=step, hint=hint):
                failure = self.failure(changed(KEY, old, new), step)
                self.assertIn(hint, failure.hint)
                earned.add((step, failure.hint))
                list(map(chinese, failure))
        known = {(s, h) for s in STEPS for h in getattr(STEPS[s], "mistakes", [])}
        self.assertEqual(known - earned, set())
        self.assertEqual((chinese.missing, chinese.ambiguous), ({}, {}))

    def test_any_one_number_that_is_half_a_percent_off_fails(self):
        for name in STEPS.keys() - {"bootstrap_interval"}:
            right = STEPS[name].reference
            for place in (0, 1):

                def off(*given, right=right, place=place):
                    if not isinstance(answer := right(*given), tuple):
                        return answer * (0.995, 1.005)[place]
                    return [
                        x * (1 + 0.005 * (i == place)) for i, x in enumerate(answer)
                    ]

                self.assertTrue(STEPS[name].failure(off), name)

    def test_the_examples_own_answers_pass_nothing(self):
        for step, answer in (
            ("sigmoid", "{0: 0.5, -1000: 0.0}.get(given[0], 0.8808)"),
            ("log_likelihood", -0.4383),
            ("newton_step", (1.6667, -0.4)),
            ("fit", (2.1972, -0.5493)),
            ("horizon", "64.0 if given[2] == 0.5 else 9.37"),
            ("bootstrap_interval", (0, 2)),
            ("doubling_time", 182.6),
        ):
            self.assertTrue(
                self.failure(f"{step} = lambda *given: {answer}", step), step
            )

    def test_the_overshoots_need_halving_and_allow_a_plain_logarithm(self):
        no_halving = changed(KEY, "da, db = da / 2, db / 2", "break")
        careless = runpy.run_path(self.save(no_halving, "careless.py"))
        plain = runpy.run_path(self.save(PLAIN, "plain.py"))
        for points in OVERSHOOTS:
            with self.assertRaises((ArithmeticError, ValueError)):
                careless["fit"](points)
            for got, expected in zip(plain["fit"](points), reference.fit(points)):
                self.assertAlmostEqual(got, expected, places=4)

    def test_a_slip_that_a_later_step_undoes_costs_only_its_own(self):
        source = changed(PLAIN, "(y - p)", "(p - y)")
        source = changed(source, "a + da, b + db", "a - da, b - db")
        self.assertEqual(self.mark(source).unpassed(), ["newton_step"])

    def test_a_right_version_is_called_and_answers_as_the_students_own_does(self):
        as_list = changed(PLAIN, "return (hbb", "return [(hbb")
        as_list = changed(as_list, "ga) / det", "ga) / -det]")
        as_list = changed(
            as_list,
            "da, db = newton_step(points, a, b)",
            "da, db = [] + newton_step(points, a, b)",
        )
        for step, source in (
            ("newton_step", as_list),
            ("newton_step", changed(CLASSES, "(y - p) /", "(p - y) /")),
            ("log_likelihood", changed(CLASSES, "fsum(w * (y", "fsum(-w * (y")),
        ):
            self.assertEqual(self.mark(source).unpassed(), [step])

    def test_a_scratch_line_that_overwrites_a_function_costs_nothing(self):
        marks = self.mark(PLAIN + "horizon = horizon(3, -0.5, 0.5)\n")
        self.assertEqual(marks.passed(), 7)
        self.assertIn("overwrites the function horizon", english(marks.notes[0]))

    def test_two_slips_cost_two_steps_and_a_skipped_step_one(self):
        source = changed(PLAIN, "exp(-z)", "exp(z)")
        source = changed(source, "after < before", "False")
        self.assertEqual(self.mark(source).unpassed(), ["sigmoid", "fit"])
        skipped = PLAIN + "def newton_step(*given):\n    raise NotImplementedError\n"
        for source in (skipped, PLAIN + "del newton_step\n"):
            marks = self.mark(source)
            self.assertEqual((marks.passed(), marks.state("newton_step")), (6, "to do"))

    def test_the_starter_loads_below_the_header_that_colab_adds(self):
        marks = self.mark(f'"""Untitled0.ipynb"""\n\n{STARTER}')
        self.assertEqual((marks.trouble, marks.state("fit")), ("", "to do"))

    def test_the_starters_examples_are_true_of_the_key(self):
        starter, key = (
            runpy.run_path(str(LAB / f)) for f in ("starter.py", "solution.py")
        )
        for step in STEPS:
            text = starter[step].__doc__
            examples = doctest.DocTestParser().get_doctest(
                text, dict(key), step, None, 0
            )
            failed, tried = doctest.DocTestRunner().run(examples)
            self.assertTrue(tried and not failed, step)


class Loading(Here):
    def test_a_line_that_fails_is_left_out_and_noted(self):
        for line in ("assert 1 == 2", "open('no such.csv')", "raise SystemExit"):
            marks = self.mark(changed(PLAIN, "def fit", f"{line}\ndef fit"))
            self.assertEqual((marks.passed(), len(marks.notes)), (7, 1), line)

    def test_what_the_marker_lacks_is_not_marked_but_a_typo_fails(self):
        uses = changed(PLAIN, "math.log(h, 2)", "arrays.log2(h)")
        inside = changed(
            uses, "    n = len", "    import no_such as arrays\n    n = len"
        )
        for source in (inside, uses + "import no_such as arrays\n"):
            marks = self.mark(source)
            self.assertEqual(marks.state("doubling_time"), "not marked")
            self.assertIn("no_such", marks.trouble)
        marks = self.mark(uses + "import no_such\n")
        self.assertEqual((marks.state("doubling_time"), marks.trouble), ("fails", ""))

    def test_an_encoding_is_accepted_only_if_python_accepts_it(self):
        body = "# 中文注释\ndef sigmoid(z): pass\n"
        for source in (
            body.encode("gbk"),
            body.encode("utf-16"),
            body.encode("utf-8-sig"),
            f"# coding: gbk\n{body}".encode("gbk"),
            f"# -*- coding: utf-8 -*-\n{body}".encode("gbk"),
            f"# -*- coding: utf-8 -*-\n{body}name = '张三'".encode("gbk"),
            f"\n\n# coding: gbk\n{body}".encode("gbk"),
        ):
            with self.subTest(source):
                trouble = self.mark(source).trouble
                runs = python(self.folder / "mine.py").returncode == 0
                self.assertRegex(trouble, "^$" if runs else "Save it as UTF-8")

    def test_full_width_punctuation_is_named_with_what_to_type(self):
        for typed, plain in zip("（），：＝。“\u3000", '(),:=." '):
            marks = self.mark(f"STUDENT_ID = '张三'\nx = f{typed}1\n")
            self.assertIn(f"type {plain!r}", english(marks.trouble))
            self.assertEqual(marks.student, "张三")

    def test_the_id_is_found_in_a_file_that_cannot_load(self):
        for line in ('= "007"  # me', "= 007", "＝“007”", ": str = '007'\r"):
            source = f"# STUDENT_ID = 1\n#\nSTUDENT_ID {line}\ndef broken(:\n"
            self.assertEqual(self.mark(source).student, "007", line)
        for encoding in ("gbk", "utf-16"):
            marks = self.mark("STUDENT_ID = '张三'".encode(encoding))
            self.assertEqual(marks.student, "张三")

    def test_a_step_counts_only_if_the_file_defines_it(self):
        copied = self.submission("from reference import *\nSTUDENT_ID = 1")
        marks = copied.mark(with_numbers=True)
        self.assertEqual((marks.score(), marks.own), ("not marked", {}))
        self.assertRegex(
            english(" ".join(marks.notes)), "imports reference.*not counted: sigm"
        )
        marks = self.mark(PLAIN + "from reference import fit")
        self.assertEqual(marks.unpassed(), ["fit"])
        cached = changed(
            PLAIN, "def sigmoid", "import functools as f\n@f.cache\ndef sigmoid"
        )
        self.assertEqual(self.mark(cached).passed(), 7)

    def test_a_hint_that_this_python_cannot_evaluate_costs_nothing(self):
        for hint in ("float | int", "list[float].of_a_later_python"):
            source = changed(PLAIN, "def sigmoid(z)", f"def sigmoid(z: {hint})")
            self.assertEqual(self.mark(source).passed(), 7)

    def test_a_file_without_the_functions_is_not_a_zero(self):
        causes = {"": "defines none", "PK\3\4": "a zip", '{\n "cells": []}': "notebook"}
        causes['\ufeff{"nbformat": 4}'] = causes['{"metadata": {}}'] = "notebook"
        for source, cause in causes.items():
            self.assertIn(cause, self.mark(source).trouble)

    def test_a_wrong_fit_that_is_slow_is_not_run_a_thousand_times(self):
        submission = self.submission(KEY)
        submission.load()  # no step has passed
        with mock.patch("time.monotonic", side_effect=[0, 60]):
            submission.analyse("key")
        self.assertEqual(submission.marks.own.keys(), {"p50", "p80", "doubling"})


class Numbers(unittest.TestCase):
    def test_each_id_has_its_own_data_with_a_measurable_horizon(self):
        horizons = set()
        for student in range(60):
            minutes = reference.horizon(
                *reference.fit(analysis.simulate(student)[-1]), 0.5
            )
            self.assertTrue(1 < minutes < 1000)
            horizons.add(minutes)
        self.assertEqual(len(horizons), 60)
        self.assertEqual(analysis.simulate(7), analysis.simulate(" 7"))

    def test_four_times_the_tasks_halve_the_intervals_width(self):
        def width_with(tasks):
            with mock.patch.multiple(analysis, TASKS=tasks, DRAWS=80):
                answers = map(reference.answers.__wrapped__, range(10))  # uncached
                return statistics.fmean(math.log(a.high / a.low) for a in answers)

        self.assertAlmostEqual(width_with(240) / width_with(60), 0.5, delta=0.1)


class Processes(InFolder):
    def mark_all(self, paths, seconds):
        with ThreadPoolExecutor(2) as pool:
            return list(pool.map(lambda p: runner.mark(str(p), seconds, False), paths))

    def test_in_a_class_of_30_each_slip_costs_exactly_its_own_step(self):
        everyone = self.mark_all(hand_in(self.folder), seconds=1.5)
        chinese = Chinese(careful=True)
        for number, (student, marks) in enumerate(zip(CLASS, everyone), 1):
            with self.subTest(number):
                lost = {"": [], "marking": list(STEPS)}.get(
                    student.loses, [student.loses]
                )
                self.assertEqual(marks.unpassed(), lost)
                self.assertEqual(bool(marks.trouble), student.loses == "marking")
                self.assertEqual(marks.student, student_id(number))
                notes = gradebook.notes_on(marks)
                self.assertRegex(english("; ".join(notes)), student.note or "^$")
                list(map(chinese, notes))
        self.assertEqual((chinese.missing, chinese.ambiguous), ({}, {}))

    def test_what_stops_python_costs_no_more_than_its_own_step(self):
        cases = {
            ENDLESS_FIT + "fit([])\nprint(fit([]))\n": "never ended",
            changed(PLAIN, "a, b = 0, 0", "import os; os._exit(0)"): "Python stop",
        }
        if sys.platform == "linux":
            cases[changed(PLAIN, "a, b = 0, 0", "[0] * 2**29")] = "out of memory"
        paths = [self.save(source, f"{i}.py") for i, source in enumerate(cases)]
        for marks, cause in zip(self.mark_all(paths, seconds=1), cases.values()):
            self.assertEqual(marks.unpassed(), ["fit"])
            self.assertIn(cause, marks.failures["fit"].got)
            self.assertLessEqual(len(marks.notes), 1)

    def test_a_folder_that_windows_will_not_remove_stops_nothing(self):
        with mock.patch("os.rmdir", side_effect=PermissionError):
            with mock.patch("tempfile.tempdir", str(self.folder)):
                (marks,) = self.mark_all([self.save(KEY, "a.py")], seconds=60)
        self.assertEqual(marks.passed(), 7)


class Command(InFolder):
    def check(self, *arguments):
        done = python(LAB / "check.py", "--seconds", 60, *arguments, cwd=self.folder)
        return done.returncode, (done.stdout + done.stderr).decode()

    def test_a_student_is_told_the_first_failure(self):
        source = changed(KEY, "365.25 /", "12 /") + "print('left over')"
        status, said = self.check(self.save(source, "mine.py"))
        self.assertEqual((status, said.count("passes")), (1, 6))
        self.assertRegex(
            said, r"(?s)input: +doubling_time\(.*came back.*expected.*months.*left over"
        )
        self.assertIn("下一步，请写 sigmoid", self.check(LAB / "starter.py", "--zh")[1])
        status, said = self.check(self.save("STUDENT_ID = 7\nf（)", "mine.py"))
        self.assertEqual((status, said.count("\n")), (1, 1))
        self.assertRegex(said, "ID 7.*not marked.*full-width")

    def test_the_markers_table_and_sheet(self):
        name = "张三" * 20
        self.save(KEY, "in/1.py")
        slip = changed(KEY, "    return a, b", "    return a - b, b")  # twice as long
        self.save(changed(slip, '"key"', '" KEY"'), "in/2.py")  # the same ID
        self.save(f"STUDENT_ID = '{name}'\nimport {name}", f"in/3{name}.py")
        self.save("STUDENT_ID = '=1+1'\nraise ImportError('\\x1b[2J')", "in/4.py")
        status, said = self.check("in/*.py", "in/1.py", "--csv", "marks.csv")
        self.assertEqual(status, 1)
        self.assertLessEqual(max(map(width, said.splitlines())), 80)
        self.assertRegex(
            said, r"(?s)7/7.*also in in.2.*6/7.*in.1.*fit fails.*not marked"
        )
        self.assertIn(f"3{name}.py", "".join(said.split()))  # no path is clipped
        self.assertRegex(said, r"(?i)key +152.07 +12\d.\d to 18\d.\d +43.10 +140.7")
        self.assertNotIn("\x1b", said)

        written = (self.folder / "marks.csv").read_text("utf-8")
        self.assertEqual(written[0], "\ufeff")
        right, slipped, chinese, formula = csv.DictReader(written[1:].splitlines())
        self.assertEqual((right["steps passed"], slipped["steps passed"]), ("7", "6"))
        self.assertEqual(slipped["fit"], "fails")
        for number in sheet.NUMBERS.values():
            own, due = (right[f"{s} {number.heading}"] for s in ("own", "reference"))
            self.assertAlmostEqual(float(own) / float(due), 1, places=2)
            factor = float(slipped[f"own {number.heading}"]) / float(due)
            self.assertAlmostEqual(
                factor, 1 if "days" in number.heading else 2, places=2
            )
        self.assertEqual((chinese["ID"], chinese["steps passed"]), (name, "not marked"))
        self.assertTrue(chinese["reference 50% horizon (min)"])
        self.assertEqual(formula["ID"], "'=1+1")

    def test_a_copied_id_fails_the_class_even_with_full_marks(self):
        files = [self.save(KEY, name) for name in ("a.py", "b.py")]
        status, said = self.check(*files)
        self.assertEqual((status, said.count("7/7")), (1, 2))

    def test_a_zip_is_marked_in_place_and_a_scratch_file_in_it_earns_no_zero(self):
        with zipfile.ZipFile(self.folder / "2027001-甲.zip", "w") as archive:
            archive.writestr("lab/mine.py", KEY)
            archive.writestr("lab/test.py", "from mine import *")
            archive.writestr("报告.docx", "")
        status, said = self.check("2027001-甲.zip")
        rows = r"甲.zip.lab.mine.py +key +7/7\s+other files: 报告.docx\s+"
        self.assertRegex(said, rows + r"2027001-甲.zip.lab.test.py +- +not marked")
        self.assertEqual(
            [path.name for path in self.folder.iterdir()], ["2027001-甲.zip"]
        )

    def test_a_full_disk_leaves_no_sheet(self):
        target, full = self.folder / "marks.csv", OSError(28, "No space left")
        with mock.patch("sheet.cells_of", side_effect=full):
            with self.assertRaisesRegex(SystemExit, "marks.csv cannot .* No space"):
                sheet.write_sheet(target, [None])
        self.assertFalse(target.exists())

    def test_text_stays_text(self):
        formulas = ["=A1", "+1", "-1", "@SUM(1)", " =1", "＝1"]
        values = ["007", "202700000001", "1-2", "2027E01", "TRUE", "Mar-1", "#N/A"]
        for text in formulas + values:
            self.assertEqual(sheet.as_text(text)[0], "'", text)
        for text in ("2027001", "张三", "Mark", "s007", "../in/a.py", ""):
            self.assertEqual(sheet.as_text(text), text)
        self.assertEqual(sheet.as_text("\t=1\r\n"), r"\t=1\r\n")

    def test_no_file_is_replaced_and_nothing_is_marked_before_that_is_said(self):
        self.save("", "a.py")
        self.assertIn("no file", self.check("none/*.py", "--csv", "marks.csv")[1])
        self.assertIn("Wrote 1 row", self.check("a.py", "--csv", "marks.csv")[1])
        for name in ("marks.csv", "a.py"):
            before = (self.folder / name).read_bytes()
            status, said = self.check("--csv", name, "a.py")
            self.assertEqual((status, said.count("\n")), (1, 1))
            self.assertEqual((self.folder / name).read_bytes(), before)

    def test_the_key_runs_from_handed_in_and_gives_the_model_answers_numbers(self):
        for folder in ("demos", "lectures/lab"):
            shutil.copytree(ROOT / folder, self.folder / folder)
        for name in ("handed_in/analysis.py", "lectures/lab/random.py"):
            self.save("raise SystemExit('hidden')", name)
        checker, key = (
            self.folder / "lectures/lab/check.py",
            self.save(KEY, "handed_in/key.py"),
        )
        self.assertRegex(
            python(checker, key).stdout.decode(), "All 7.*\\s+Rename analysis"
        )
        (self.folder / "lectures/lab/random.py").unlink()
        said = python(key).stdout.decode()
        self.assertIn("298 minutes", said)
        numbers = re.findall(r"\d+\.\d+", said.split("REAL")[0])
        self.assertEqual(len(numbers), 5)
        for number in numbers:
            self.assertIn(number, (LAB / "answers.md").read_text("utf-8"))
        self.assertEqual(*(text.split("if __name__")[1] for text in (KEY, STARTER)))

    def test_run_finds_the_lab_for_a_file_that_does_not_look_for_it(self):
        path = self.save("STUDENT_ID = ''" + SHORT_ENDING, "handed_in/one.py")
        for name in ("analysis.py", "random.py"):
            self.save("raise SystemExit('a classmate')", f"handed_in/{name}")
        status, said = self.check(path, "--run")
        self.assertEqual(status, 1)
        self.assertIn("Set STUDENT_ID", said)


@unittest.skipUnless((LAB / "README.zh.md").exists(), "the lab has one language")
class Pages(unittest.TestCase):
    def test_both_languages_give_the_same_commands_and_no_way_to_the_answers(self):
        pages = [(LAB / n).read_text("utf-8") for n in ("README.md", "README.zh.md")]
        boxes = [re.findall(r"(?s)```.*?```", p.replace(" --zh", "")) for p in pages]
        self.assertEqual(*boxes)
        for page in pages:
            self.assertNotRegex(page, r"answers\.md|solution\.py")
