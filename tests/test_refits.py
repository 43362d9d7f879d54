"""The speed-ups against the plain method that they stand in for."""

import unittest
from collections import Counter
from math import comb, log2
from random import Random
from statistics import fmean, median, pstdev

import support  # noqa: F401 (it puts demos/ on the path)

from common import Point, attempt, draw_tasks, fit, logistic, resample, task_suite
from helpers import refits


def results(rng, horizon, slope=0.6, runs=4):
    return attempt(rng, task_suite(rng), logistic(horizon, slope).chance, runs)


class Refits(unittest.TestCase):
    def test_quick_fit_is_the_fit(self):
        for seed in range(150):
            rng = Random(seed)
            points = results(rng, 2 ** rng.uniform(-5, 11), rng.choice((0.2, 0.6, 3)))
            quick, plain = refits.quick_fit(points), fit(points)
            self.assertEqual(
                (quick.shortest, quick.status()), (plain.shortest, plain.status())
            )
            if plain.status() == "ok":
                self.assertAlmostEqual(quick.horizon() / plain.horizon(), 1, delta=0.01)

    def test_a_pooled_refit_is_close_to_the_plain_one_on_the_same_draw(self):
        errors = []
        for seed in range(40):
            rng = Random(seed)
            points = results(rng, 2 ** (seed % 8), rng.choice((0.4, 0.6, 1.5)))
            draws = [draw_tasks(rng, [range(170)]) for _ in range(5)]
            for draw, quick in zip(draws, map(refits.quick_refit(rng, points), draws)):
                errors.append(abs(quick - fit([points[i] for i in draw]).log_horizon()))
        self.assertLess(median(errors), log2(1.003))
        self.assertLess(max(errors), log2(1.03))

    def test_redrawn_runs_vary_as_the_plain_ones_do(self):
        rng = Random(0)
        points = results(rng, 30)
        draws = [[*range(170)] * 3] * 150  # every task three times
        quick = list(map(refits.quick_refit(rng, points, runs=4), draws))
        plain = [
            refits.quick_fit(resample(rng, points * 3, 4)).log_horizon() for _ in draws
        ]
        self.assertAlmostEqual(pstdev(quick) / pstdev(plain), 1, delta=0.25)
        self.assertAlmostEqual(fmean(quick), fmean(plain), delta=0.05)

    def test_redrawn_rates_are_binomial(self):
        rng = Random(0)
        seen = Counter(refits.redraw_rate(rng, 4, 0.25) for _ in range(20000))
        for k in range(5):
            expected = comb(4, k) * 3 ** (4 - k) / 256
            self.assertAlmostEqual(seen[k / 4] / 20000, expected, delta=0.015)
        for runs in (200, 201, 10**6):
            rates = [refits.redraw_rate(rng, runs, 0.3) for _ in range(3000)]
            sd = (0.21 / runs) ** 0.5
            self.assertAlmostEqual(fmean(rates), 0.3, delta=sd / 10)
            self.assertAlmostEqual(pstdev(rates) / sd, 1, delta=0.07)

    def test_awkward_results_give_the_plain_fits_side_or_value(self):
        for seed in range(250):
            rng = Random(seed)
            size, reach = rng.choice((5, 40, 90)), rng.choice((0.1, 4, 20))
            curve = logistic(2 ** rng.uniform(-reach, reach), rng.choice((0.05, 1, 30)))
            tasks = sorted(
                2 ** round(rng.uniform(-reach, reach), 1) for _ in range(size)
            )
            points = attempt(rng, tasks, curve.chance, rng.choice((1, 3)))
            draw = draw_tasks(rng, [range(size)])
            drawn = sorted(points[i] for i in draw)
            quick = refits.quick_refit(rng, points)(draw)
            plain = fit(drawn)
            if plain.status() == "ok" and plain.b < -0.2 and not refits.splits(drawn):
                self.assertAlmostEqual(quick, plain.log_horizon(), delta=0.1, msg=seed)

    def test_a_clean_split_counts_at_either_end_of_its_gap(self):
        points = [Point(log2(d), 0.25, float(d < 9)) for d in (1, 5, 60, 480)]
        refit = refits.quick_refit(Random(0), points)
        self.assertEqual({round(2 ** refit(range(4))) for _ in range(40)}, {5, 60})
        self.assertAlmostEqual(fit(points).horizon(), 17.3, delta=0.1)

    def test_what_counts_as_a_clean_split(self):
        def splits(*rates):
            return refits.splits([Point(x, 1, y) for x, y in enumerate(rates)])

        self.assertTrue(splits(1, 0) and splits(1, 0.5, 0))
        self.assertFalse(splits(1, 1) or splits(0.5, 0.5) or splits(1, 0, 1))
