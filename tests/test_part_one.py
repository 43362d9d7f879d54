"""The lessons of demos 01 to 06, each over many seeds."""
import unittest
from math import log, log2
from random import Random
from statistics import fmean, median, pstdev

from support import demo, printed, prose

from helpers import published
from common import doubling, fit, line, logistic, world

RELEASES = (2019.2, 2020.5, 2022.2, 2023.2, 2024.0, 2024.5, 2024.75, 2025.15)


class TimeHorizon(unittest.TestCase):
    def test_the_fit_recovers_planted_horizons(self):
        errors = [[fit(points).crossing() - log2(truth) for _, truth, points
                   in world(seed, RELEASES, 2019.2, 0.04, 7, 0.6, 0.6, 8)] for seed in range(60)]
        for agent in zip(*errors):
            self.assertLess(abs(fmean(agent)), 0.15)
            self.assertLess(pstdev(agent), 0.45)

    def test_a_fast_trend_gives_true_bounds_not_billions(self):
        bounds = 0
        for seed in range(40):
            for _, truth, points in world(seed, RELEASES, 2019.2, 0.04, 3 + seed % 2, 0.6, 0.6, 8):
                text = fit(points).text()
                self.assertNotRegex(text, r"\d,\d{3}")
                if text.startswith(">"):
                    bounds += 1
                    self.assertGreater(truth, fit(points).longest)
        self.assertGreater(bounds, 40)

    def test_the_summary_of_opus(self):
        self.assertEqual(round(demo(1).opus_fit().horizon()), 298)

    def test_the_reading_follows_the_result(self):
        self.assertIn("Every run succeeded", prose(1, DOUBLING_MONTHS=1))
        self.assertIn("Every run failed", prose(1, T0=2060))


class Threshold(unittest.TestCase):
    def test_the_formulas_agree_with_the_curve(self):
        lesson = demo(2)
        for slope in (0.3, 0.6, 1):
            chance = logistic(lesson.HORIZON_MINUTES, slope)
            self.assertAlmostEqual(chance(lesson.HORIZON_MINUTES / lesson.ratio(slope)), 0.8)
            self.assertAlmostEqual(chance(lesson.horizon_at(0.99, slope)), 0.99)
            fitted = median(lesson.fitted_ratios(seed, slope, 1)[0] for seed in range(150))
            self.assertAlmostEqual(fitted / lesson.ratio(slope), 1, delta=0.07)

    def test_the_worked_example_and_the_published_range(self):
        text = prose(2, REPEATS=40, H50_HOURS=18, H80_HOURS=3.5)
        self.assertIn("ratio 5.143. That is a slope of 0.847 per ln unit, or 0.587 per doubling", text)
        self.assertIn("from 4.0 to 10.3", text)

    def test_half_is_not_a_coin_flip(self):
        lesson = demo(2)
        for seed in range(20):
            alike, varied = (lesson.at_the_horizon(seed, spread, 1000) for spread in (0, 4))
            self.assertAlmostEqual(varied[0], 0.5, delta=0.06)
            self.assertGreater(alike[2], 0.97)
            self.assertGreater(min(varied[1:]), 0.2)


class Intervals(unittest.TestCase):
    @staticmethod
    def study(suites, **edits):
        lesson = demo(3, HORIZON_MINUTES=30, **edits)
        found = [lesson.one_suite(Random(seed)) for seed in range(suites)]
        return ([fmean(i[name][0] <= log2(30) <= i[name][1] for i, _ in found) for name in found[0][0]],
                [fmean(v[name] for _, v in found) for name in found[0][1]])

    def test_only_three_levels_cover_and_only_a_shared_draw_has_power(self):
        (runs, tasks, all_three), (apart, separate, shared) = self.study(200)
        self.assertAlmostEqual(runs, 0.41, delta=0.12)
        self.assertAlmostEqual(tasks, 0.62, delta=0.12)
        self.assertAlmostEqual(all_three, 0.95, delta=0.05)
        self.assertLess(max(apart, separate), 0.25)
        self.assertGreater(shared, 0.6)

    def test_without_families_three_levels_are_too_wide_and_a_tie_stays_a_tie(self):
        (runs, tasks, all_three), wins = self.study(80, FAMILY_SPREAD=0, RIVAL_FACTOR=1)
        self.assertGreater(min(runs, tasks), 0.82)
        self.assertGreater(all_three, 0.97)
        self.assertLess(max(wins), 0.06)

    def test_n_boot_never_changes_the_data(self):
        def estimates(draws):
            rows = printed(demo(3, N_BOOT=draws).show_agents).split("\n\n")[1].splitlines()
            return [row.split()[:5] for row in rows[2:]]

        self.assertEqual(estimates(40), estimates(90))
        self.assertEqual(len(estimates(40)), 8)
        self.assertEqual(demo(4, N_BOOT=40).measured(1), demo(4, N_BOOT=90).measured(1))


class Trend(unittest.TestCase):
    def test_the_published_doubling_times(self):
        lesson = demo(4)
        windows = [list(lesson.window(*w).values()) for w in lesson.WINDOWS]
        self.assertEqual([(len(w), round(doubling(line(w)[1]), 1)) for w in windows],
                         [(14, 196.5), (11, 130.8), (7, 88.6), (10, 94.1), (14, 128.7), (17, 187.8)])

    def test_only_resampling_agents_holds_the_truth(self):
        hits = demo(4).coverage("test", 300)
        for column in (0, 1):
            self.assertAlmostEqual(fmean(h[column] for h in hits["tasks only"]), 0.44, delta=0.1)
            self.assertAlmostEqual(fmean(h[column] for h in hits["tasks and agents"]), 0.93, delta=0.05)

    def test_the_shortcut_is_as_wide_as_the_bootstrap(self):
        for edits in ({}, {"RUNS_PER_TASK": 2, "SLOPE": 0.3}):
            lesson, ratios = demo(4, **edits), []
            for seed in range(12):
                agents = lesson.measured(seed)
                quick, full = (pstdev(line(draw)[1] for draw in way(Random(seed), agents, 80))
                               for way in (lesson.shortcut, lesson.bootstrap))
                ratios.append(quick / full)
            self.assertAlmostEqual(median(ratios), 1, delta=0.15)

    def test_a_short_window_wanders_more(self):
        lesson = demo(4)
        long, _, short = ([t for t, _ in lesson.window(*w).values()] for w in lesson.WINDOWS[:3])
        for seed in range(20):
            (a, b), (c, d) = (lesson.wander(Random(seed), years, 200) for years in (long, short))
            self.assertTrue(c < a < lesson.STEADY_DAYS < b < d)
            self.assertGreater(log(d / c), 4 * log(b / a))

    def test_the_backtest_never_sees_the_future(self):
        lesson = demo(4)
        before = lesson.backtest("2023-01-01")
        lesson.EDITIONS = {"2026-03": {name: (day, minutes * (2 if day >= lesson.BACKTEST_FROM else 1))
                                       for name, (day, minutes) in lesson.EDITIONS["2026-03"].items()}}
        self.assertEqual(len(before), 7)
        for name, ratio in before.items():
            self.assertAlmostEqual(lesson.backtest("2023-01-01")[name], 2 * ratio)


class Steps(unittest.TestCase):
    def test_simulation_meets_the_formula(self):
        lesson = demo(5)
        survived = [s for seed in range(50) for s in lesson.steps_survived(seed, 400)]
        for n in lesson.STEPS:
            self.assertAlmostEqual(fmean(s >= n for s in survived), lesson.STEP_SUCCESS ** n, delta=0.015)
        self.assertAlmostEqual((1 - 1 / lesson.steps_per_error(480, 0.8)) ** 480, 0.8)

    def test_each_variant_is_the_mechanism_it_names(self):
        def errors(rng, chance):
            return sum(rng.random() < chance() for _ in range(60))

        easy, hard = 0.04 / 21, 0.8 / 21
        mechanisms = [lambda r: errors(r, lambda: 0.02) == 0,
                      lambda r: errors(r, lambda: 0.02 * (r.random() > 0.5)) == 0,
                      lambda r: errors(r, lambda: 0.02) <= 2,
                      lambda r: errors(r, lambda: r.choice((easy, hard))) == 0,
                      lambda r: errors(r, r.choice((lambda: easy, lambda: hard))) == 0]
        for formula, mechanism in zip(demo(5).variants().values(), mechanisms):
            self.assertAlmostEqual(fmean(mechanism(Random(seed)) for seed in range(3000)), formula(60),
                                   delta=0.035)

    def test_what_keeps_the_ratio_and_what_breaks_it(self):
        for p in (0.9, 0.98, 0.9999):
            lesson = demo(5, STEP_SUCCESS=p)
            plain, fixed, spares, mixed, clustered = (
                round(lesson.steps_at(0.5, f) / lesson.steps_at(0.8, f), 3)
                for f in lesson.variants().values())
            self.assertTrue(spares < 3.106 == plain == fixed == mixed < clustered)

    def test_a_logistic_distorts_p_to_the_n(self):
        lesson = demo(5, STEP_SUCCESS=0.5 ** (1 / 30))
        curves = [lesson.logistic_fits(seed, 1)[0] for seed in range(200)]
        self.assertAlmostEqual(median(c.horizon() for c in curves) / 30, 0.81, delta=0.03)
        ratio = median(c.horizon() / c.horizon(0.8) for c in curves)
        self.assertTrue(2 < ratio < 3 < min(published.RATIOS.values()))


class MissingTasks(unittest.TestCase):
    def test_noise_with_the_right_curve_and_bias_with_a_wrong_one(self):
        lesson = demo(6)
        right, steps, ceiling = ([lesson.study("test", chance, 30, cap, repeats)
                                  for cap, repeats in ((960, 300), (10, 1200))]
                                 for chance in lesson.curves().values())
        for found, expected, within in zip(right + steps + ceiling, (1, 0.98, 0.81, 1.24, 0.8, 7.8),
                                           (0.03, 0.07, 0.03, 0.1, 0.04, 0.25)):
            self.assertAlmostEqual(2 ** found.median / expected, 1, delta=within)
        self.assertEqual([s.biased for s in right + steps + ceiling], [False] * 2 + [True] * 4)
        self.assertGreater(right[1].high - right[1].low, 3 * (right[0].high - right[0].low))

    def test_an_agent_outgrows_the_suite(self):
        inside, beyond = (demo(6).study("test", logistic(h, 0.6), h, 960, 200) for h in (240, 15360))
        self.assertEqual((inside.outside, beyond.outside), (0, 1))
        self.assertGreater(beyond.high - beyond.low, 4 * (inside.high - inside.low))
