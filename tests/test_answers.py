"""The worked answers as printed, recomputed by other routes than the build's.

An answer's results are in bold, and each must be in its own place.
"""

import re
from datetime import date, timedelta
from math import ceil, comb, exp, log, log2

from by_hand import length_at, slope_through, solve
from reading import Near, Reader, number, numbers
from support import DEMOS, LECTURES, python
from test_common import even, slow_fit
from tools import pages

ANSWERS = LECTURES / "lecture14_answers.md"
NOTES = LECTURES / "lecture14_agent_evaluation.md"
ROWS = [(1, 1.0), (4, 1.0), (16, 0.9), (64, 0.8), (256, 0.6), (1024, 0.4)]


def horizons(rows, penalty=1e-5):
    a, b = slow_fit(even(*rows), penalty)
    return [2 ** (-a / b), 2 ** ((log(4) - a) / b)]


class Answers(Reader):
    def prose(self, key):
        page = pages.BLOCK.sub("", pages.read(ANSWERS))
        found = re.search(rf"(?ms)^## {re.escape(key)}$(.*?)(?=^## |\Z)", page)
        if not found:
            self.skipTest(f"the English answer {key} has been dropped")
        return found[1]

    def box(self, key):
        for block in pages.blocks(ANSWERS) + pages.blocks(NOTES):
            if (block.kind, block.key) == ("computed", key):
                return block.body
        self.skipTest(f"the English answer {key} has been dropped")

    def answers(self, key, results, working=()):
        """The bold results are exactly these, and the working has these in order."""
        text = self.prose(key)
        self.assertCells(re.findall(r"\*\*(.+?)\*\*", text), results)
        self.assertSays(text, *working)


class InProse(Answers):
    def test_1_1(self):
        slope = slope_through(32, 2, 0.9)
        h80 = length_at(0.8, 32, slope)
        working = [log(9), slope, log(4), log2(32 / h80)]
        self.answers("1.1", [slope, slope / log(2), h80], working)

    def test_2_1(self):
        slope = slope_through(719, 69.9, 0.8)
        h95 = length_at(0.95, 719, slope)
        working = [719 / 69.9, log(4) / slope, log(4), log(19), log2(719 / h95)]
        self.answers("2.1", [slope, h95], working)

    def test_2_2(self):
        ratios = [1 / length_at(0.8, 1, slope) for slope in (0.6 * log(2), 0.6)]
        self.answers("2.2", ratios, [0.6 / log(2)])

    def test_3_2(self):
        self.answers("3.2", [100 * exp(79 * log(1 - k / 79)) for k in (1, 3)])

    def test_3_3(self):
        one, two = ((0.25 + 0.25 - 2 * r * 0.25) ** 0.5 for r in (0, 0.9))
        working = [one, 1.96 * one, two, 1.96 * two]
        self.answers("3.3", [2 ** (1.96 * one), 2 ** (1.96 * two)], working)

    def test_4_1(self):
        results, working, months = [], [], []
        for minutes, doubling in ((719, 128.7), (384, 110)):
            doublings = solve(lambda n, start=minutes: start * 2**n, 167 * 60, high=99)
            day = date(2026, 2, 5) + timedelta(round(doublings * doubling))
            results += [doublings * doubling, [day.day, day.year]]
            working += [minutes, doublings, doubling]
            months.append(f"{day.day} {day:%B}")
        self.answers("4.1", results, working)
        self.assertRegex(self.prose("4.1"), "(?s)" + ".*".join(months))

    def test_5_1(self):
        p = solve(lambda p: p**480, 0.5, high=1)
        better = 1 - (1 - p) / 2
        results = [p, 1 / (1 - p), solve(lambda steps: better**steps, 0.5)]
        self.answers("5.1", results, [480, better])

    def test_5_2(self):
        h80, h99 = (solve(lambda d: 0.5 ** (d / 60) ** 0.6, q) for q in (0.8, 0.99))
        slope = slope_through(60, h80, 0.8)
        matched = length_at(0.99, 60, slope)
        working = [-log2(0.8), -log2(0.99), 60 / h80, slope, log2(60 / matched)]
        self.answers("5.2", [h80, h99, matched], working)

    def test_8_1(self):
        tasks = ceil(solve(lambda n: 1.96 * (0.21 / n) ** 0.5, 0.02))
        self.answers("8.1", [30 + 40, 30 + 40 / 2, tasks])
        self.assertIn(tasks, numbers(self.prose("8.1")))

    def test_8_2(self):
        accepted = solve(lambda share: 0.01 + 0.25 + 1 - share, 1)
        self.answers("8.2", [100 * accepted, 100 / (100 - 60)], [1 + accepted])

    def test_9_1(self):
        passes = [100 * comb(8, k) * 0.3**k * 0.7 ** (8 - k) for k in range(9)]
        self.answers("9.1", [sum(passes[1:]), passes[8], 30], [passes[0] / 100])

    def test_10_1(self):
        self.answers("10.1", [100 * 19 / 119, 119 / 80], [100 / 119])

    def test_11_1(self):
        self.answers("11.1", [100 * solve(lambda c: c + (1 - c) / 2, 0.8)])

    def test_11_2(self):
        items = (494 * 6 / 500 + 496 * 4 / 500) ** 0.5  # the gap's standard error
        self.answers("11.2", [items / 5, 2 / items], [items / 5, 2 / 5])

    def test_12_1(self):
        self.answers("12.1", [2700 / 320, 15100 / 870], [293 / 320, 719 / 870])

    def test_13_1(self):
        skill = log2(2 ** (365.25 / 110) / 4**0.5)
        self.answers("13.1", [365.25 / skill], [365.25 / 110, 1, skill])


class Fits(Answers):
    def fits(self, key, cases):
        """After the scratch agent as given, each labelled line has its own horizons."""
        lines = re.findall(r"(.*)  (\S+ min) +(\S+ min)", self.box(key))
        cases = {"as given": horizons(ROWS), **cases}
        self.assertEqual(len(lines), len(cases))
        for (label, *cells), (name, minutes) in zip(lines, cases.items()):
            self.assertIn(name, label)
            self.assertCells(cells, [Near(value, 0.05) for value in minutes])
        return cases.values()

    def test_the_scratch_script_runs_as_printed(self):
        self.box("newton")  # it is in the same section
        for path in pages.notes():
            scripts = re.findall(r"(?s)```python\n(.*?)```", pages.read(path))
            code = next(code for code in scripts if "rows = " in code)
            done = python("-c", code, cwd=DEMOS)
            self.assertEqual((done.returncode, done.stderr), (0, b""))
            found = [round(float(word), 1) for word in done.stdout.split()]
            self.assertEqual(found, [round(minutes, 1) for minutes in horizons(ROWS)])

    def test_the_fit_by_hand(self):
        # The lecture's g and H give the first step; the logits' line is the last.
        da, db = 6 * (5 / 3 * 13 / 60 - 1 / 12), 6 * (1 / 24 - 13 / 120)
        first, *_, last = re.findall(r"(?m)^\d .*", self.box("newton"))
        expected = [[1, da, db, 2 ** (-da / db)], [4, log(9), -log(3) / 2, 16]]
        self.assertCells([first, last], expected)

    def test_1_2_a_worse_agent_gets_a_longer_50_percent_horizon(self):
        given, worse = self.fits("1.2", {"80%": horizons([(1, 0.8), *ROWS[1:]])})
        self.assertTrue(worse[0] > given[0] and worse[1] < given[1])

    def test_6_2_each_length_games_the_horizon_near_it(self):
        cases = {
            f"{length} min": horizons([(m, y + 0.2 * (m == length)) for m, y in ROWS])
            for length in (64, 1024)
        }
        _, middle, longest = self.fits("6.2", cases)
        self.assertTrue(longest[0] > middle[0] and middle[1] > longest[1])

    def test_7_1_the_penalty_moves_the_horizons_apart(self):
        given, old = self.fits("7.1", {"0.1": horizons(ROWS, 0.1)})
        self.assertTrue(old[0] > given[0] and old[1] < given[1])

    def test_7_2_stretching_the_long_tasks_moves_the_50_percent_horizon_more(self):
        cases = {
            "all": [2 * minutes for minutes in horizons(ROWS)],
            "two": horizons([*ROWS[:4], (512, 0.6), (2048, 0.4)]),
        }
        given, _, two = self.fits("7.2", cases)
        self.assertTrue(two[0] / given[0] > 1.8 and 1 < two[1] / given[1] < 1.4)


class Reruns(Answers):
    """Each box is of its exercise's edit, and shows what the prose says it does."""

    def rerun(self, key, edit, part):
        box = self.box(key)
        self.assertRegex(box, rf"Demo {int(key[:-2]):02} with {edit}\n\n\[{part}/")
        return box

    def rows(self, *exercise):
        lines = self.rerun(*exercise).split("--\n")[1].split("\n\n")[0].splitlines()
        return [re.split("  +", line) for line in lines]

    def test_1_3_only_the_later_agents_get_bounds(self):
        bounds = [">" in row[2] for row in self.rows("1.3", "DOUBLING_MONTHS=3", 4)]
        self.assertEqual(bounds, [False] * 4 + [True] * 4)

    def test_3_1_only_redrawing_all_three_is_too_wide(self):
        *others, three = (number(r[-1]) for r in self.rows("3.1", "FAMILY_SPREAD=0", 4))
        self.assertTrue(80 < min(others) and max(others) <= 96 < three)

    def test_4_2_tasks_alone_are_enough(self):
        tasks_only, *_ = self.rows("4.2", "MODEL_SPREAD=0", 3)
        self.assertSays(tasks_only[-1], Near(95, 3))

    def test_4_3_the_verdicts_stay(self):
        rows = self.rows("4.3", "MODEL_SPREAD=0.37", 5)
        verdicts = [(row[0], number(row[2]) > 1, row[-1]) for row in rows]
        self.assertEqual(
            verdicts,
            [("2019", True, "yes"), ("2023", True, "yes"), ("2024", False, "no")],
        )

    def test_6_1_slips_matter_only_without_the_long_tasks(self):
        whole, *_, least = (number(r[-2]) for r in self.rows("6.1", "CEILING=0.99", 2))
        self.assertTrue(0.9 < whole < 1.1 and least > 1.4)

    def test_9_2_the_agent_leads_at_32_hours(self):
        rows = {row[0]: row[1:] for row in self.rows("9.2", "HUMAN_LUCK=0", 2)}
        tries, average, best, *human = map(number, rows["32 h"])
        self.assertEqual((tries, human), (64, [4, 1, 1]))
        self.assertTrue(average < 0.5 and best > 1)

    def test_10_2_the_bias_goes_and_the_spread_grows(self):
        rows = self.rows("10.2", "FORESIGHT=0", 3)
        self.assertCells([row[1] for row in rows], [Near(19, 2)] * 4)
        nothing, *others = (high - low for low, high in (numbers(r[2]) for r in rows))
        self.assertLess(nothing, min(others))

    def test_12_2_each_rival_gets_its_verdict(self):
        self.assertRegex(
            self.box("12.2"),
            r"original +cannot tell +budget\n.*copy +cannot tell +budget\n"
            r".*no tools +not comparable +tools",
        )

    def test_13_2_the_trend_stops_at_the_cap(self):
        result = self.rerun("13.2", "SKILL_GROWTH=0", 3).split("Result:")[1]
        self.assertSays(result.split("Takeaway:")[0], 3 * 0.5, 0)
