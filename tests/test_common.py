"""The method: the fit against an independent solver, resampling, and the trend."""

import doctest
import unittest
from math import exp, inf, log, log2
from random import Random
from statistics import fmean, pstdev

import support  # noqa: F401 (it puts demos/ on the path)

import common
from common import Agent, Curve, Point, draw_tasks, fit, fit_trend, frontier, interval
from helpers import formats
from helpers.bands import bands


def slow_fit(points, penalty):
    """Nested golden-section search: no derivatives, and no code shared with the fit."""

    def score(a, b):
        return (
            sum(
                -w * (y * log(1 + exp(-a - b * x)) + (1 - y) * log(1 + exp(a + b * x)))
                for x, w, y in points
            )
            - penalty * b * b / 2
        )

    def top(f, low, high):
        for _ in range(42):
            left, right = high - 0.618034 * (high - low), low + 0.618034 * (high - low)
            low, high = (left, high) if f(left) < f(right) else (low, right)
        return (low + high) / 2

    b = top(lambda b: score(top(lambda a: score(a, b), -20, 20), b), -5, 5)
    return top(lambda a: score(a, b), -20, 20), b


def random_points(rng, n=12):
    chance = common.logistic(2 ** rng.uniform(-1, 6), rng.uniform(0.4, 1)).chance
    tasks = [(rng.uniform(-4, 10), rng.uniform(0.2, 1)) for _ in range(n)]
    total = sum(w for _, w in tasks)
    return [
        Point(x, w / total, common.success_rate(rng, 20, chance(2**x)))
        for x, w in tasks
    ]


def even(*rows):
    return [(log2(minutes), 1 / len(rows), rate) for minutes, rate in rows]


class Fitting(unittest.TestCase):
    def test_the_examples_in_the_docstrings(self):
        failed, tried = doctest.testmod(common)
        self.assertEqual(failed, 0)
        self.assertGreater(tried, 15)

    def test_agrees_with_an_independent_solver(self):
        for seed in range(12):
            points, penalty = random_points(Random(seed)), (0, 1e-5, 0.1)[seed % 3]
            curve, (a, b) = fit(points, penalty), slow_fit(points, penalty)
            self.assertAlmostEqual(curve.a, a, places=4)
            self.assertAlmostEqual(curve.b, b, places=4)

    def test_order_and_scale_of_times_do_not_matter(self):
        for seed in range(100):
            rng = Random(seed)
            points, shift = random_points(rng), rng.uniform(-20, 20)
            moved = fit([(x + shift, w, y) for x, w, y in rng.sample(points, 12)])
            for level in (0.5, 0.8):
                expected = fit(points).log_horizon(level) + shift
                self.assertAlmostEqual(moved.log_horizon(level), expected)

    def test_a_rate_is_the_same_as_its_single_runs(self):
        for seed in range(30):
            points = random_points(Random(seed))
            runs = [
                (x, w / 20, float(i < round(20 * y)))
                for x, w, y in points
                for i in range(20)
            ]
            self.assertAlmostEqual(fit(runs).log_horizon(), fit(points).log_horizon())

    def test_halving_reaches_the_top_from_a_poor_start(self):
        for seed in range(100):
            rng = Random(seed)
            points, start = (
                random_points(rng),
                Curve(rng.uniform(-6, 6), rng.uniform(-1, 1)),
            )
            path = common.climb(points, start=start)
            heights = [common.log_likelihood(points, c, common.PENALTY) for c in path]
            self.assertEqual(heights[:-1], sorted(heights[:-1]))
            self.assertAlmostEqual(path[-1].b, fit(points).b, places=5)

    def test_awkward_data_still_reach_the_top(self):
        for seed in range(1000):
            rng = Random(seed)
            scale, centre = rng.choice((0.01, 1, 10)), rng.uniform(-15, 15)
            rates = rng.choices((0.0, 0.0, 0.5, 1.0, 1.0), k=4)
            points = [(centre + scale * rng.randint(-2, 2), 0.25, y) for y in rates]
            penalty = rng.choice((1e-9, 1e-5, 0.1))
            curve = fit(points, penalty)
            if curve.is_flat():
                continue
            best = common.log_likelihood(points, curve, penalty)
            for da, db in (
                (0.2, 0),
                (-0.2, 0),
                (-centre / 50, 0.02),
                (centre / 50, -0.02),
            ):
                nearby = Curve(curve.a + da, curve.b + db)
                self.assertLess(
                    common.log_likelihood(points, nearby, penalty), best + 1e-4
                )

    def test_each_status(self):
        cases = [
            (even((1, 0.8), (4, 0.5), (16, 0.2)), "ok", "4 min"),
            (even((1, 0.9), (4, 0.75)), "extrapolated", "16 min*"),
            (even((1, 0.9), (4, 0.89)), "extrapolated", "> 4 min*"),
            (even((1, 0.11), (4, 0.1)), "extrapolated", "< 1 min*"),
            (even((1, 0.95), (4, 1.0)), "extrapolated", "> 4 min*"),
            (even((1, 0.8), (4, 0.82)), "extrapolated", "> 4 min*"),
            (even((1, 0.78), (4, 0.8)), "not_decreasing", "none"),
            (even((1, 0.0), (4, 0.05)), "extrapolated", "< 1 min*"),
            (even((1, 1.0), (4, 1.0)), "all_succeeded", "> 4 min*"),
            (even((1, 0.0), (4, 0.0)), "all_failed", "< 1 min*"),
            (even((1, 0.2), (4, 0.7)), "not_decreasing", "none"),
            (even((1, 0.3), (4, 0.3), (9, 0.3)), "not_decreasing", "none"),
            (even((4, 0.9), (4, 1.0)), "not_decreasing", "none"),
        ]
        for points, status, text in cases:
            curve = fit(points)
            self.assertEqual((curve.status(), formats.horizon(curve)), (status, text))

    def test_a_horizon_is_a_bound_beyond_ten_times_the_tasks(self):
        curves = [common.Fit(log2(h), -1, 1, 4) for h in (0.09, 0.11, 39, 41)]
        self.assertEqual([round(c.horizon(), 2) for c in curves], [0, 0.11, 39, inf])

    def test_a_clean_split_has_its_horizon_in_the_gap(self):
        for penalty in (0, 1e-5):
            curve = fit(even((1, 1.0), (4, 1.0), (16, 0.0), (64, 0.0)), penalty)
            self.assertAlmostEqual(curve.horizon(), 8, places=3)

    def test_no_horizon_counts_on_the_side_of_its_mean_success(self):
        curve = fit([(0, 0.8, 0.55), (2, 0.2, 0.95)])
        self.assertAlmostEqual(curve.chance(2), 0.63)  # by weight
        self.assertEqual((curve.log_horizon(0.5), curve.log_horizon(0.8)), (inf, -inf))

    def test_a_band_is_the_weighted_mean_of_its_tasks(self):
        points = [Point(2.0, 0.5, 0.0), Point(0.0, 0.125, 1.0), Point(1.0, 0.375, 0.2)]
        short, long = bands(points)
        self.assertEqual(long, (1, 4, 0.5, 0))
        for found, expected in zip(short, (2, 2**0.75, 0.5, 0.4)):
            self.assertAlmostEqual(found, expected)


class World(unittest.TestCase):
    def test_the_suite_has_its_three_kinds_of_task(self):
        suites = [common.task_suite(Random(seed)) for seed in range(20)]
        for tasks in suites:
            self.assertEqual((len(tasks), tasks.count(480)), (170, 7))
            self.assertTrue(2 / 60 <= tasks[0] and tasks[65] <= 0.5 and 1 <= tasks[66])
        below = fmean(d < 60**-0.5 for tasks in suites for d in tasks[:66])
        self.assertAlmostEqual(below, 0.5, delta=0.05)  # the geometric middle

    def test_agents_scatter_around_the_trend(self):
        trend = common.Trend(2020, 1, growth=2)
        agents = common.scatter_agents(Random(0), trend, [2023] * 2000, 0.6)
        logs = [agent.log_horizon for agent in agents]
        self.assertAlmostEqual(fmean(logs), 7, delta=0.05)
        self.assertAlmostEqual(pstdev(logs), 0.6, delta=0.04)


class Resampling(unittest.TestCase):
    def test_families_are_drawn_whole_and_tasks_within_them(self):
        rng = Random(0)
        draws = [draw_tasks(rng, [[0, 2, 3], [1]]) for _ in range(4000)]
        sizes = {(len(draw), draw.count(1)) for draw in draws}
        self.assertEqual(sizes, {(6, 0), (4, 1), (2, 2)})
        self.assertIn([0, 0, 0, 1], draws)
        for task in range(4):
            self.assertAlmostEqual(fmean(d.count(task) for d in draws), 1, delta=0.07)

    def test_a_task_drawn_twice_keeps_its_weight_and_redraws_its_runs_twice(self):
        rng, points = Random(0), [Point(1, 0.75, 0.5)]
        samples = [common.resample(rng, points * 2, runs=4) for _ in range(4000)]
        self.assertEqual({(p.x, p.weight) for s in samples for p in s}, {(1, 0.75)})
        means = [(first.rate + second.rate) / 2 for first, second in samples]
        self.assertAlmostEqual(pstdev(means), (0.25 / 8) ** 0.5, delta=0.01)

    def test_an_interval_drops_nothing(self):
        self.assertEqual(interval(range(1, 1001)), (25, 976))
        self.assertEqual(interval([*range(1, 196), *[inf] * 5]), (5, inf))
        self.assertEqual(interval([*range(1, 196), *[None] * 5]), (-inf, inf))
        self.assertEqual(interval([inf] * 40).width(), inf)


class Trends(unittest.TestCase):
    def test_the_line_is_least_squares(self):
        trend = fit_trend(
            [Agent("", t, h) for t, h in ((0, 0), (1, 3), (2, 3), (5, 6))]
        )
        self.assertAlmostEqual(trend.growth, 15 / 14)
        self.assertAlmostEqual(trend.at(2), 3)
        self.assertAlmostEqual(trend.year_reaching(2**18), 16)

    def test_no_line_without_two_dates_and_finite_horizons(self):
        self.assertIsNone(fit_trend([Agent("a", 1, 1), Agent("b", 1, 2)]))
        self.assertIsNone(fit_trend([Agent("a", 1, 1), Agent("b", 2, inf)]))

    def test_the_frontier(self):
        rows = [("late", 3, 9), ("weak", 2, 4), ("first", 1, 5), ("same day", 3, 8)]
        agents = [Agent(*row) for row in [*rows, ("tie", 2.5, 5)]]
        self.assertEqual([a.name for a in frontier(agents)], ["first", "tie", "late"])
