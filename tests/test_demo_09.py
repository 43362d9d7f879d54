"""Demo 09: each part's numbers, and the claim of its takeaway."""

from functools import cache
from math import exp
from random import Random
from statistics import NormalDist, fmean

from reading import Lesson, Near, about, look, numbers
from support import demo

HOURS = (0.5, 1, 2, 4, 8, 16, 32, 64)


@cache
def best_of(k, luck):
    """The mean of the largest of k lognormals of mean 1, from the largest's density."""
    normal, zs = NormalDist(), [step / 20 for step in range(-160, 161)]
    return sum(
        exp(luck * z - luck**2 / 2) * k * normal.pdf(z) * normal.cdf(z) ** (k - 1) / 20
        for z in zs
    )


def agent(hours):
    """The number of tries, an average try's score, and the best one's."""
    return 2 * hours, 0.48, 0.48 * best_of(2 * hours, 0.4)


def human(hours):
    k, average = max(hours / 8, 1), min(max(hours - 0.8, 0) / 7.2, 1)
    return k, average, average * best_of(k, 1)


class TheRace(Lesson):
    def test_both_lines_and_the_first_budget_that_the_human_wins(self):
        seen = look(9, 1, BUDGETS_HOURS=HOURS[::-1])
        for label, side in (("agent", agent), ("human", human)):
            self.assertSpots(
                seen.dots(label), [(60 * h, side(h)[2]) for h in HOURS], 0.01
            )
        first = min(hours for hours in HOURS if human(hours)[2] > agent(hours)[2])
        self.assertEqual(numbers(seen.result), [60 * first])
        self.assertEqual(numbers(look(9, 1, AGENT_LEVEL=1).result), [60 * 64])
        self.assertEqual(numbers(look(9, 1, AGENT_LEVEL=5).result), [])

    def test_the_fast_starter_leads_first_and_the_slow_one_later(self):
        rng = Random(0)
        for _ in range(12):
            edits = {
                "AGENT_LEVEL": rng.uniform(0.2, 0.6),
                "AGENT_HOURS": rng.uniform(0.3, 1),
            }
            seen = look(9, 1, BUDGETS_HOURS=(1, 32), **edits)
            short, long = zip(seen.dots("agent"), seen.dots("human"))
            self.assertGreater(*short)
            self.assertLess(*long)

    def test_the_race_has_re_benchs_shape(self):
        seen = look(9, 1, BUDGETS_HOURS=(2, 8, 32))
        scores = [a[1] / h[1] for a, h in zip(seen.dots("agent"), seen.dots("human"))]
        for ratio, (low, high) in zip(scores, ((3.5, 5), (0.85, 1), (0.43, 0.6))):
            self.assertTrue(low < ratio < high)


class ThePlans(Lesson):
    def test_each_side_has_its_three_columns_and_the_result_is_the_humans(self):
        seen = look(9, 2)
        self.assertRegex(
            " ".join(seen.headings), "agent.*average.*best.*human.*average.*best"
        )
        self.assertEqual(len(seen.rows), len(HOURS))
        for row, hours in zip(seen.rows, HOURS):
            plans = [about(value, 0.004) for value in (*agent(hours), *human(hours))]
            self.assertCells(row, [60 * hours, *plans])
        self.assertSays(seen.result, 60 * 64, plans[4], plans[3], plans[5])
        seen = look(9, 2, BUDGETS_HOURS=(2, 12))  # two tries, both cut short
        self.assertSays(
            seen.result, 60 * 12, *(float(seen.rows[1][n]) for n in (5, 4, 6))
        )

    def test_past_the_plateau_only_luck_raises_the_score(self):
        gains = []
        for luck in (0, 0.3, 0.6, 1.2):
            rows = look(9, 2, HUMAN_LUCK=luck, BUDGETS_HOURS=(8, 24, 64)).rows
            self.assertCells([row[-2] for row in rows], [1, 1, 1])
            gains.append(float(rows[-1][-1]))
        self.assertEqual((gains[0], gains), (1, sorted(set(gains))))

    def test_no_k_beats_the_one_called_best(self):
        for hours, budget in ((0.1, 1), (0.3, 2), (8, 2), (0.7, 1.7)):
            lesson = demo(9, AGENT_HOURS=hours, AGENT_LUCK=1.2, REPEATS=1000)
            for worker, total in ((lesson._AGENT, budget), (lesson._HUMAN, 9 * budget)):
                scores = [
                    lesson.mean_score(worker, total / k) * lesson.best_luck(worker, k)
                    for k in range(1, 25)
                ]
                self.assertEqual(lesson.best_plan(worker, total).score, max(scores))


class WinnersCurse(Lesson):
    def test_the_table_is_that_of_real_contests(self):
        seen, rng = look(9, 3, SCORE_NOISE=0.3, REPEATS=1000), Random(0)

        def contest(k):
            scores = [0.48 * rng.lognormvariate(-0.08, 0.4) for _ in range(k)]
            return max((rng.gauss(score, 0.3), score) for score in scores)

        self.assertCells(seen.column("attempts"), [1, 4, 16, 64])
        for k in (1, 4, 16, 64):
            judged, true = map(fmean, zip(*(contest(k) for _ in range(1000))))
            self.assertSays(seen.cell(f"^{k}$", "judge"), Near(judged, 0.05))
            self.assertSays(seen.cell(f"^{k}$", "true"), Near(true, 0.05))
        self.assertSays(
            seen.result, 64, seen.value("64", "judge"), seen.value("64", "true")
        )

    def test_noise_overstates_the_best_and_makes_it_truly_worse(self):
        noisy, exact = demo(9, REPEATS=1000), demo(9, REPEATS=1000, SCORE_NOISE=0)
        for seed in range(8):
            self.assertAlmostEqual(*noisy.noisy_pick(seed, 1), delta=0.03)
            reported, true = noisy.noisy_pick(seed, 16)
            self.assertGreater(reported, true + 0.15)
            perfect = exact.noisy_pick(seed, 16)
            self.assertEqual(*perfect)
            self.assertGreater(perfect.true, true + 0.05)
