"""Demo 04: each part's numbers, and the claim of its takeaway."""

from datetime import date
from math import log2
from random import Random
from statistics import fmean, median_low, pstdev

from by_hand import line_through, middle_95, records, rise
from reading import Lesson, Near, about, look, look_at, numbers
from support import demo

from common import Agent, Trend, attempt, fit, logistic, stream, task_suite, year_of

YEAR = 365.25


def spots_of(agents):
    return [(agent.year, agent.log_horizon) for agent in agents]


def mean_miss(spots, cutoff):
    """The early records' growth, and the doublings by which later ones beat it."""
    early = [spot for spot in records(spots) if spot[0] < cutoff]
    later = [spot for spot in records(spots) if spot[0] >= cutoff]
    if len(early) < 2 or not later:
        return None
    return rise(early), fmean(y - line_through(early)(x) for x, y in later)


class Windows(Lesson):
    def window(self, month, start, end=None):
        return [
            (year_of(row.released), log2(row.p50))
            for row in self.edition(month)
            if start <= str(row.released) < (end or "9") and "Mythos" not in row.name
        ]


class TheTrend(Windows):
    def test_each_line_is_fitted_to_its_own_frontier(self):
        windows = [
            ("2026-03", "2019-01-01", None),
            ("2026-01", "2024-06-20", "2025-04-16"),
            ("2026-05", "2023-01-01", None),
        ]
        seen = look(4, 1, WINDOWS=windows, ONE_MONTH_MINUTES=60000)
        for window in windows:
            leaders, label = records(self.window(*window)), f"days.*{window[0]}"
            line, ends = line_through(leaders), (leaders[0][0], leaders[-1][0])
            self.assertSays(seen.layer(label).label, YEAR / rise(leaders))
            self.assertSpots(seen.strokes(label)[0], [(x, 2 ** line(x)) for x in ends])
        self.assertIn("2024-06 to 2025-02", seen.layer("days.*2026-01").label)
        year = (log2(60000) - line(0)) / rise(leaders)
        self.assertSays(seen.result, YEAR / rise(leaders), year, 60000)

    def test_every_frontier_agent_is_one_dot_for_each_edition(self):
        seen = look(4, 1)
        for month, count in (("2026-03", 17), ("2026-11", 12)):
            leaders = records(self.window(month, "2019"))
            self.assertEqual(len(leaders), count)
            dots = seen.dots(f"frontier.*{month}")
            self.assertSpots(dots, [(x, 2**y) for x, y in leaders])
        drawn = [layer for layer in seen.figure.layers if layer.style != "name"]
        self.assertEqual(sum(len(layer.dots) for layer in drawn), 17 + 12)

    def test_growth_is_steady_doubling_at_a_rate_that_depends_on_the_years(self):
        seen = look(4, 1)
        rates = [numbers(layer.label)[0] for layer in seen.figure.layers[:3]]
        self.assertEqual(rates, [187.8, 128.7, 110.0])
        leaders = records(self.window("2026-03", "2019"))
        misses = [y - line_through(leaders)(x) for x, y in leaders]
        self.assertLess(pstdev(misses), 0.3 * pstdev(y for _, y in leaders))

    def test_a_flat_window_gives_no_date(self):
        seen = look(4, 1, WINDOWS=[("2026-03", "2023-01-01", "2024-03-01")])
        self.assertEqual(numbers(seen.result), [167 * 60])


class MetrsFigures(Windows):
    QUOTED = [  # each window, and the days that METR published
        (("2026-01", "2019"), 196.5),
        (("2026-01", "2023"), 130.8),
        (("2026-01", "2024", "2025-02-25"), 88.6),
        (("2026-03", "2019"), 187.8),
        (("2026-03", "2023"), 128.7),
        (("2026-03", "2024-05"), None),
        (("2026-05", "2023"), 128.7),
        (("2026-11", "2024-05"), 3.61 * YEAR / 12),
    ]

    def test_each_row_and_the_largest_difference(self):
        seen, errors = look(4, 2), []
        fronts = [records(self.window(*window)) for window, _ in self.QUOTED]
        self.assertCells(seen.column("frontier"), map(len, fronts))
        self.assertCells(
            seen.column("^ours$"), [YEAR / rise(front) for front in fronts]
        )
        self.assertCells(seen.column("METR"), [days or [] for _, days in self.QUOTED])
        for row, front, (window, days) in zip(seen.rows, fronts, self.QUOTED):
            self.assertRegex(" ".join(row), ".*".join(window[:2]))
            if days:
                errors.append(100 * abs(YEAR / rise(front) / days - 1))
        at_80 = [[], 133.6, 84.4, [], 133.4, 106.1, 133.4, []]
        self.assertCells(seen.column("80%"), at_80)
        self.assertSays(seen.result, 7, max(errors))
        self.assertIn("Claude Mythos Preview (early)", seen.setup)

    def test_the_result_is_the_worst_difference_on_either_side(self):
        lesson = demo(4)
        lesson._QUOTED["2026-03", "2019-01-01", None] = 2 * 187.8
        self.assertSays(look_at(lesson.metrs_figures).result, 7, 50)

    def test_windows_differ_far_more_than_editions_do(self):
        ours = look(4, 2).values("^ours$")
        self.assertGreater(ours[0] / ours[2], 2)
        for same_window in ((0, 3), (1, 4), (5, 7)):
            one, other = (ours[row] for row in same_window)
            self.assertAlmostEqual(one / other, 1, delta=0.06)


class TwoIntervals(Lesson):
    def test_only_redrawing_agents_holds_the_truth(self):
        seen, lesson = look(4, 3), demo(4)
        error = lesson.fitting_error(task_suite(stream(1, "tasks")))
        self.assertSays(seen.setup, 8, 7 * YEAR / 12, error, 400)
        self.assertCells(seen.column("holds")[:2], [Near(44, 10), Near(93, 5)])
        self.assertSays(
            seen.result, *(seen.value(way, "holds") for way in ("only", "and"))
        )
        true_year = 2019.2 + log2(167 * 60 / 0.04) * 7 / 12
        self.assertCells(seen.rows[2][1:3], [7 * YEAR / 12, true_year])
        for way, lines in lesson.bootstrap_world(stream(1, "one"), error, 200).items():
            days = [YEAR / line.growth for line in lines]
            years = [t + (log2(167 * 60) - h) / m for t, h, m in lines]
            cells = [seen.cell(way, "doubling"), seen.cell(way, "reaches")]
            self.assertCells(cells, [middle_95(days), middle_95(years)])

    def test_without_scatter_tasks_alone_hold_the_truth_95_times_in_100(self):
        """Draws around the truth, and not around what was measured, would always."""
        held = demo(4, MODEL_SPREAD=0, RELEASES=[2020, 2023]).coverage(Random(0), 0.3)
        self.assertAlmostEqual(held["tasks only"], 0.95, delta=0.033)

    def test_the_stand_in_noise_is_as_large_as_real_errors(self):
        rng = Random(0)
        tasks, chance = task_suite(rng), logistic(30, 0.8).chance
        logs = [fit(attempt(rng, tasks, chance, 3)).log_horizon() for _ in range(200)]
        assumed = demo(4, SLOPE=0.8, RUNS_PER_TASK=3).fitting_error(tasks)
        self.assertAlmostEqual(assumed / pstdev(logs), 1, delta=0.15)

    def test_a_draw_of_one_date_leaves_the_interval_open_and_is_not_dropped(self):
        seen = look(4, 3, RELEASES=(2020, 2022, 2024), WORLDS=40)
        self.assertEqual(seen.rows[1][1:3], ["unbounded", "no date"])
        self.assertIn("no trend", look(4, 3, RELEASES=(2024, 2024)).result)


class PickingTheFrontier(Lesson):
    def test_each_cell_is_the_median_of_its_worlds(self):
        seen, lesson = look(4, 4, WORLDS=100), demo(4, WORLDS=100)
        years = [2024 + n * 90 / YEAR for n in range(8)]

        def typical(growth, keep):
            worlds = [keep(spots_of(w)) for w in lesson.steady_worlds(1, years, growth)]
            return median_low(rise(spots) if spots[1:] else 0 for spots in worlds)

        growths = [YEAR / days for days in numbers(" ".join(seen.column("true")))]
        self.assertEqual(len(growths), 4)
        picked = [YEAR / typical(growth, records) for growth in [0, *growths]]
        self.assertCells(seen.column("frontier"), picked)
        everyone = [YEAR / typical(growth, list) for growth in growths]
        self.assertCells(seen.column("all")[1:], everyone)
        self.assertSays(seen.result, picked[0])

    def test_luck_lifts_the_frontier_but_not_the_line_through_all(self):
        seen = look(4, 4, SEED="another")
        self.assertSays(seen.result, Near(550, 185))
        self.assertLess(seen.value("365", "frontier"), 320)
        self.assertSays(seen.cell("365", "all"), Near(365, 25))

    def test_steady_worlds_scatter_around_the_growth_given(self):
        worlds = demo(4, MODEL_SPREAD=0.5).steady_worlds(0, [2020, 2023], growth=2)
        gains = [new.log_horizon - old.log_horizon for old, new in worlds]
        self.assertAlmostEqual(fmean(gains), 6, delta=0.12)
        self.assertAlmostEqual(pstdev(gains), 0.5 * 2**0.5, delta=0.08)

    def test_without_luck_the_frontier_is_the_truth(self):
        seen = look(4, 4, MODEL_SPREAD=0, WORLDS=40)
        self.assertEqual(seen.column("frontier"), seen.column("true"))
        self.assertIn("flat", seen.result)


class SpeedingUp(Windows):
    def test_each_start_has_its_own_line_miss_and_range(self):
        edits = {"BACKTEST_FROM": "2025-02-24", "STEADY_DAYS": 100, "WORLDS": 40}
        edits["MODEL_SPREAD"] = 0.3
        seen, lesson = look(4, 5, **edits), demo(4, **edits)
        cutoff, said = year_of(date(2025, 2, 24)), []  # an agent came out on that day
        for start in (2019, 2023, 2024):
            spots, row = self.window("2026-03", str(start)), str(start)
            growth, miss = mean_miss(spots, cutoff)
            self.assertSays(seen.cell(row, "doubling"), YEAR / growth)
            self.assertSays(seen.cell(row, "actual"), 2**miss)
            worlds = lesson.steady_worlds(1, [x for x, _ in spots], YEAR / 100)
            tests = [mean_miss(spots_of(world), cutoff) for world in worlds]
            factors = [2 ** test[1] for test in tests if test]
            low, high = min(factors), max(factors)
            self.assertSays(seen.cell(row, "steady"), low, high)
            verdict = "no" if low <= 2**miss <= high else "yes"
            self.assertEqual(seen.cell(row, "outside"), verdict)
            said += [2**miss, start]
        self.assertSays(seen.result, *said[1::2], *said[::2])

    def test_the_verdict_depends_on_the_start(self):
        for seed in range(3):
            seen = look(4, 5, SEED=seed, WORLDS=200)
            misses = [about(factor, 0.01) for factor in (4.67, 3.42, 0.69)]
            self.assertCells(seen.column("actual"), misses)
            self.assertEqual(seen.column("outside"), ["yes", "yes", "no"])
        wild = look(4, 5, MODEL_SPREAD=3, WORLDS=100)
        self.assertEqual(wild.column("outside"), ["no"] * 3)

    def test_the_steady_rate_changes_no_verdict_and_is_in_no_result(self):
        runs = [look(4, 5, STEADY_DAYS=days, WORLDS=200) for days in (30, 130, 2000)]
        self.assertEqual(len({seen.result for seen in runs}), 1)

    def test_a_slowdown_can_be_a_surprise_too(self):
        seen = look(4, 5, MODEL_SPREAD=0.01, WORLDS=40)
        self.assertEqual(seen.cell("2024", "outside"), "yes")

    def test_steady_growth_is_rarely_a_surprise(self):
        lesson, rng = demo(4), Random(0)
        years = [2023 + n / 5 for n in range(16)]
        usual = lesson.misses_by_chance(0, [Agent("", year, 0) for year in years])
        worlds = [
            [(x, rng.gauss(x * YEAR / 130, 0.6)) for x in years] for _ in range(400)
        ]
        held = fmean(usual.holds(mean_miss(world, 2025)[1]) for world in worlds)
        self.assertAlmostEqual(held, 0.95, delta=0.04)

    def test_the_backtest_predicts_each_later_leader_at_its_own_date(self):
        line = Trend(2023, 0, growth=2)
        misses = {
            2023: 0,
            2024: 0,
            2024.5: -3,
            2024.9: 0,
            2025.1: 1,
            2025.5: -4,
            2026: -0.5,
        }
        agents = [
            Agent("", year, line.at(year) + miss) for year, miss in misses.items()
        ]
        self.assertSpots([demo(4).backtest(agents)], [(2, 0.25)])

    def test_starts_that_hold_the_same_agents_share_one_row(self):
        seen = look(4, 5, BACKTEST_EDITION="latest", WORLDS=40)
        _, miss = mean_miss(self.window("2026-11", "2019"), 2025)
        self.assertCells(seen.column("from"), [2024])
        self.assertCells([seen.result], [[2024, 2**miss]])
