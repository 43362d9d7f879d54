"""The lab's checker passes any right solution, and knows the usual mistakes."""

import doctest
import re
import runpy
import sys

from support import LECTURES, InFolder, python

LAB = LECTURES / "lab"
sys.path.append(str(LAB))

import analysis  # noqa: E402
from steps import STEPS  # noqa: E402

KEY = (LAB / "solution.py").read_text("utf-8")
ANOTHER = """
import random, statistics
from math import log, tanh

STUDENT_ID = 2027001
print("a leftover print")

def sigmoid(z):
    return (1 + tanh(z / 2)) / 2

def log_likelihood(points, a, b):
    return sum(w * log(sigmoid(a + b * x) ** y * sigmoid(-a - b * x) ** (1 - y))
               for x, w, y in points)

def newton_step(points, a, b, h=1e-4):  # by finite differences
    L = lambda i, j: log_likelihood(points, a + i * h, b + j * h)
    ga, gb = (L(1, 0) - L(-1, 0)) / 2 / h, (L(0, 1) - L(0, -1)) / 2 / h
    aa = (2 * L(0, 0) - L(1, 0) - L(-1, 0)) / h / h
    bb = (2 * L(0, 0) - L(0, 1) - L(0, -1)) / h / h
    ab = (L(1, -1) + L(-1, 1) - L(1, 1) - L(-1, -1)) / 4 / h / h
    det = aa * bb - ab * ab
    return [(bb * ga - ab * gb) / det, (aa * gb - ab * ga) / det]

def fit(points):
    curve = [0, 0]
    for _ in range(9):
        curve = [old + new for old, new in zip(curve, newton_step(points, *curve))]
    return curve

def horizon(a, b, level):  # by bisection
    low, high = -60, 60
    for _ in range(60):
        middle = (low + high) / 2
        low, high = (middle, high) if sigmoid(a + b * middle) > level else (low, middle)
    return 2 ** low

def bootstrap_interval(points, statistic, draws, rng):
    samples = [[random.choice(points) for _ in points] for _ in range(draws)]
    cuts = statistics.quantiles(map(statistic, samples), n=40)
    return [cuts[0], cuts[-1]]

def doubling_time(years, horizons):
    agents = list(zip(years, horizons))
    pairs = [(t - s, log(h / g)) for t, h in agents for s, g in agents]
    return 365 * log(2) * sum(t * t for t, _ in pairs) / sum(t * h for t, h in pairs)
"""
MISTAKES = [  # the step, the hint, and the change to the key
    ("sigmoid", "sign of z", "    if z < 0:", "    z = -z\n    if z < 0:"),
    ("sigmoid", "too large", "if z < 0:", "if False:"),
    ("sigmoid", "Nothing came back", "return 1 / (1 +", "1 / (1 +"),
    ("log_likelihood", "sign is flipped", "return total", "return -total"),
    ("log_likelihood", "natural log", "math.log(sigmoid", "math.log2(sigmoid"),
    ("log_likelihood", "weight w", "total += w *", "total +="),
    ("newton_step", "sign is flipped", "(y - p)", "(p - y)"),
    (
        "newton_step",
        "Return the change",
        "return (g_a - h_ab * db) / h_aa, db",
        "return a + (g_a - h_ab * db) / h_aa, b + db",
    ),
    ("fit", "too soon", "range(100)", "range(2)"),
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
    ("bootstrap_interval", "imported", "rng.choices", "random.choices"),
    ("bootstrap_interval", "weight", "k=len", "[w for _, w, _ in points], k=len"),
    ("log_likelihood", "inside the loop", "    return total", "        return total"),
    ("bootstrap_interval", "90% interval", "0.025", "0.05"),
    ("bootstrap_interval", "ort the", "values = sorted(", "values = list("),
    ("doubling_time", "in months", "365.25 /", "12 /"),
    ("doubling_time", "in years", "365.25 /", "1 /"),
    ("doubling_time", "ln for log2", "math.log2(h)", "math.log(h)"),
]


class Steps(InFolder):
    def failure(self, source, step):
        path = self.save(source, "mine.py")
        return STEPS[step].failure(runpy.run_path(path)[step], path)

    def test_each_planted_mistake_gets_its_hint(self):
        for step, hint, old, new in MISTAKES:
            with self.subTest(step=step, hint=hint):
                self.assertIn(old, KEY)
                self.assertIn(hint, self.failure(KEY.replace(old, new), step).hint)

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

    def test_each_id_has_its_own_data_with_a_measurable_horizon(self):
        import reference

        horizons = set()
        for student in range(60):
            minutes = reference.horizon(
                *reference.fit(analysis.simulate(student)[-1]), 0.5
            )
            self.assertTrue(1 < minutes < 1000)
            horizons.add(minutes)
        self.assertEqual(len(horizons), 60)
        self.assertEqual(analysis.simulate(7), analysis.simulate(" 7"))


class Checker(InFolder):
    def check(self, *sources, seconds=60):
        paths = [self.save(text, f"{i}.py") for i, text in enumerate(sources)]
        done = python(LAB / "check.py", "--seconds", seconds, *paths)
        return done.returncode, (done.stdout + done.stderr).decode()

    def test_two_different_solutions_pass_and_get_their_own_answers(self):
        status, said = self.check(KEY, ANOTHER)
        self.assertEqual((status, said.count("7/7")), (0, 2))
        own = python(LAB / "solution.py").stdout.decode()
        self.assertIn("298 minutes", own)
        (row,) = [line for line in said.splitlines() if " key " in line]
        for number in re.findall(r"(?:horizon|time): +(\d+\.\d+)", own):
            self.assertIn(number, row)
        self.assertNotIn("leftover", said)

    def test_the_first_failure_is_explained(self):
        status, said = self.check(KEY.replace("365.25 /", "12 /"))
        self.assertEqual((status, said.count("passes")), (1, 6))
        self.assertRegex(
            said, r"(?s)input: +doubling_time\(.*came back.*expected.*months"
        )
        self.assertIn(
            "Next, write sigmoid", self.check((LAB / "starter.py").read_bytes())[1]
        )

    def test_a_file_that_crashes_or_never_ends_costs_only_its_own_row(self):
        endless = KEY.replace("    a = b = 0.0", "    while True:\n        pass")
        sources = ["def broken(:", endless, "import os; os._exit(3)", "input()", KEY]
        rows = self.check(*sources, "raise Exception('\\x1b[2J')", seconds=4)[
            1
        ].splitlines()
        expected = [
            "SyntaxError on line 1",
            "3/7.*fit never ended",
            "stopped",
            "EOFError",
        ]
        for row, pattern in zip(rows[-7:], [*expected, "7/7.*shared", r"\\x1b"]):
            self.assertRegex(row, pattern)
