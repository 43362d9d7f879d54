"""The worked answers as printed, recomputed by other routes than the build's."""

import re
import unittest
from math import comb, exp, log, log2

from support import DEMOS, python
from test_common import even, slow_fit
from tools import pages

PRINTED = {
    block.key: block.body
    for path in pages.answers() + pages.notes()
    for block in pages.blocks(path)
    if block.kind == "computed"
}
ROWS = [(1, 1.0), (4, 1.0), (16, 0.9), (64, 0.8), (256, 0.6), (1024, 0.4)]


def solve(f, target, low=1e-6, high=1e6):
    """Where a monotonic f meets the target."""
    for _ in range(100):
        middle = (low * high) ** 0.5
        low, high = (
            (middle, high)
            if (f(middle) > target) == (f(low) > target)
            else (low, middle)
        )
    return low


def through(h50, minutes, success):
    """The logistic, in natural logs, with this 50% horizon and one more point."""
    beta = solve(lambda beta: 1 / (1 + (minutes / h50) ** beta), success, high=10)
    return beta, lambda d: 1 / (1 + (d / h50) ** beta)


def horizons(rows, penalty=1e-5):
    a, b = slow_fit(even(*rows), penalty)
    return 2 ** (-a / b), 2 ** ((log(4) - a) / b)


def last_column(key):
    rows = PRINTED[key].split("--\n")[1].split("\n\n")[0].splitlines()
    return [float(row.split()[-1].strip("%x")) for row in rows]


class Answers(unittest.TestCase):
    def shows(self, key, *values):
        """Each value is in the printed answer, to the digits printed."""
        if key not in PRINTED:  # its section has been dropped
            return
        numbers = re.findall(r"-?\d+(?:\.(?:\d+))?", PRINTED[key].replace(",", ""))
        for value in values:
            self.assertTrue(
                any(
                    abs(float(n) - value) <= 0.51 * 10 ** -len(n.partition(".")[2])
                    and abs(float(n) / value - 1) < 0.06
                    for n in numbers
                ),
                (key, value),
            )

    def test_the_scratch_script_runs_as_printed(self):
        if "newton" not in PRINTED:
            self.skipTest("section 1 has been dropped")
        for path in pages.notes():
            code = re.search(r"(?s)```python\n(.*?)```", pages.read(path))[1]
            done = python("-c", code, cwd=DEMOS)
            self.assertEqual((done.returncode, done.stderr), (0, b""))
            found = [round(float(word), 1) for word in done.stdout.split()]
            self.assertEqual(found, [round(minutes, 1) for minutes in horizons(ROWS)])

    def test_the_fit_by_hand(self):
        # The lecture's g and H give the first step; the logits' line is the last.
        da, db = 6 * (5 / 3 * 13 / 60 - 1 / 12), 6 * (1 / 24 - 13 / 120)
        self.shows("newton", da, db, 2 ** (-da / db), log(9), -log(3) / 2, 16)

    def test_curves(self):
        beta, curve = through(32, 2, 0.9)
        self.shows("1.1", beta, beta * log(2), solve(curve, 0.8))
        beta, curve = through(719, 69.9, 0.8)
        self.shows("2.1", beta * log(2), solve(curve, 0.95))
        self.shows(
            "2.2",
            *(
                1 / solve(lambda d, b=b: 1 / (1 + d**b), 0.8)
                for b in (0.6, 0.6 / log(2))
            ),
        )
        self.shows(
            "5.1",
            solve(lambda p: p**480, 0.5, high=1),
            solve(lambda n: (1 - 1 / n) ** 480, 0.5, 2),
        )
        h80, h99 = (solve(lambda d: 0.5 ** (d / 60) ** 0.6, q) for q in (0.8, 0.99))
        self.shows("5.2", h80, 60 * h99, 60 * solve(through(60, h80, 0.8)[1], 0.99))

    def test_the_scratch_agent(self):
        h50, h80 = horizons(ROWS)
        worse, old = horizons([(1, 0.8), *ROWS[1:]]), horizons(ROWS, 0.1)
        middle, longest = (
            horizons([(m, y + 0.2 * (m == band)) for m, y in ROWS])
            for band in (64, 1024)
        )
        stretched = horizons([*ROWS[:4], (512, 0.6), (2048, 0.4)])
        for key, values in {
            "1.2": worse,
            "6.2": middle + longest,
            "7.1": old,
            "7.2": (2 * h50, 2 * h80, *stretched),
        }.items():
            self.shows(key, h50, h80, *values)
        self.assertTrue(min(worse[0], old[0]) > h50 and max(worse[1], old[1]) < h80)
        self.assertTrue(longest[0] > middle[0] and middle[1] > longest[1])

    def test_arithmetic(self):
        self.shows("3.2", *(100 * exp(79 * log(1 - k / 79)) for k in (1, 3)))
        self.shows(
            "3.3",
            *(2 ** (1.96 * (0.25 + 0.25 - 2 * r * 0.25) ** 0.5) for r in (0, 0.9)),
        )
        self.shows("4.1", solve(lambda t: 719 * 2 ** (t / 128.7), 10020, high=9999))
        self.shows("4.1", solve(lambda t: 384 * 2 ** (t / 110), 10020, high=9999))
        self.shows("13.1", 365.25 / log2(2 ** (365.25 / 110) / 4**0.5))
        self.shows("8.1", 70, 50, solve(lambda n: 1.96 * (0.21 / n) ** 0.5, 0.02))
        self.shows("8.2", 100 * solve(lambda s: 0.01 + 0.25 + 1 - s, 1), 100 / 40)
        self.shows(
            "9.1",
            100 * sum(comb(8, k) * 0.3**k * 0.7 ** (8 - k) for k in range(1, 9)),
            100 * 0.3**8,
        )
        self.shows("10.1", 100 * (100 / 119 - 1), 119 / 80)
        self.shows("11.1", 100 * solve(lambda c: c + (1 - c) / 2, 0.8))
        self.shows("11.2", 2 / (494 * 6 / 500 + 496 * 4 / 500) ** 0.5)
        self.shows("12.1", -2700 / 320, -15100 / 870)

    def test_the_prose_fits_the_quoted_runs(self):
        claims = {
            "1.3": lambda: "> 15" in PRINTED["1.3"],
            "3.1": lambda: last_column("3.1")[-1] > 96,
            "4.2": lambda: last_column("4.2")[0] > 88,
            "6.1": lambda: last_column("6.1")[-1] > 1.25,
            "9.2": lambda: "human\n" not in PRINTED["9.2"],
            "10.2": lambda: "no clear bias" in PRINTED["10.2"],
            "12.2": lambda: re.search(
                "(?s)cannot tell.*cannot tell.*not comp", PRINTED["12.2"]
            ),
            "13.2": lambda: re.search(r"from 2\d\d days to (no|>)", PRINTED["13.2"]),
        }
        for key in claims.keys() & PRINTED.keys():
            self.assertTrue(claims[key](), key)
