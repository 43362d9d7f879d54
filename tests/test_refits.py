"""The speed-ups against the plain method that they stand in for."""

import multiprocessing
import os
import unittest
from collections import Counter
from math import comb, log2
from random import Random
from statistics import fmean, median, pstdev
from unittest import mock

from support import Analysing

from common import Point, attempt, draw_tasks, fit, logistic, resample, task_suite
from helpers import refits, sample, workers


def results(rng, horizon, slope=0.6, runs=4):
    return attempt(rng, task_suite(rng), logistic(horizon, slope).chance, runs)


def fails_in_a_worker(jobs):
    if multiprocessing.parent_process():
        os._exit(1)
    return [2 * job for job in jobs]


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
            for draw, quick in zip(draws, refits.quick_bootstrap(rng, points, draws)):
                errors.append(abs(quick - fit([points[i] for i in draw]).log_horizon()))
        self.assertLess(median(errors), log2(1.003))
        self.assertLess(max(errors), log2(1.03))

    def test_redrawn_runs_vary_as_the_plain_ones_do(self):
        rng = Random(0)
        points = results(rng, 30)
        draws = [[*range(170)] * 3] * 150  # every task three times
        quick = refits.quick_bootstrap(rng, points, draws, runs=4)
        plain = [
            refits.quick_fit(resample(rng, points, d, 4)).log_horizon() for d in draws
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
            (quick,) = refits.quick_bootstrap(rng, points, [draw])
            plain = fit(drawn)
            if plain.status() == "ok" and plain.b < -0.2 and not refits.splits(drawn):
                self.assertAlmostEqual(quick, plain.log_horizon(), delta=0.1, msg=seed)

    def test_what_counts_as_a_clean_split(self):
        def splits(*rates):
            return refits.splits([Point(x, 1, y) for x, y in enumerate(rates)])

        self.assertTrue(splits(1, 0) and splits(1, 0.5, 0))
        self.assertFalse(splits(1, 1) or splits(0.5, 0.5) or splits(1, 0, 1))


class Workers(Analysing):
    def test_the_same_result_on_any_number_of_cores_and_under_spawn(self):
        rows = sample.template_text().splitlines(True)[1:]
        alone = self.analyse(rows)
        for method, cores in ((None, 2), ("spawn", 4)):
            context = multiprocessing.get_context(method)
            started = []

            def process(context=context, started=started, **options):
                started.append(context.Process(**options))
                return started[-1]

            with mock.patch.multiple(workers, cores=lambda cores=cores: cores):
                with mock.patch("helpers.analysis.WORTH_SHARING", 0):
                    with mock.patch("multiprocessing.Process", process):
                        self.assertEqual(self.analyse(rows), alone)
            for worker in started:
                worker.join()
            self.assertEqual({worker.exitcode for worker in started}, {0})

    def test_a_worker_that_dies_loses_nothing(self):
        self.assertEqual(workers.share_out(fails_in_a_worker, [1, 2, 3], 3), [2, 4, 6])
