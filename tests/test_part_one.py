"""The lessons of demos 01 to 06, each over many seeds."""

import unittest
from math import log, log2
from random import Random
from statistics import fmean, median, pstdev
from unittest import mock

from support import demo, number_in, one_part, prose, table_of

from common import Agent, Trend, fit, logistic
from helpers import formats, published


class TimeHorizon(unittest.TestCase):
    def test_the_fit_recovers_planted_horizons(self):
        lesson = demo(1)
        worlds = [lesson.simulate(seed).items() for seed in range(60)]
        for same_agent in zip(*worlds):
            errors = [
                fit(points).log_horizon() - a.log_horizon for a, points in same_agent
            ]
            self.assertLess(abs(fmean(errors)), 0.15)
            self.assertLess(pstdev(errors), 0.45)

    def test_the_true_trend_doubles_in_the_months_given(self):
        lesson = demo(
            1, MODEL_SPREAD=0, T0=2020, RELEASES=(2020, 2021), DOUBLING_MONTHS=4
        )
        for agent, minutes in zip(lesson.simulate(1), (0.04, 0.32)):
            self.assertAlmostEqual(agent.horizon(), minutes)

    def test_a_fast_trend_gives_true_bounds_not_billions(self):
        bounds, lesson = 0, demo(1, DOUBLING_MONTHS=3)
        for seed in range(20):
            for agent, points in lesson.simulate(seed).items():
                text = formats.horizon(fit(points))
                self.assertNotRegex(text, r"\d,\d{3}")
                if text.startswith(">"):
                    bounds += 1
                    self.assertGreater(agent.horizon(), fit(points).longest)
        self.assertGreater(bounds, 40)

    def test_the_plotted_bands_lie_on_the_true_curve(self):
        edits = {"MODEL_SPREAD": 0, "RELEASES": [2020], "T0": 2020, "H0_MINUTES": 30}
        (figure,) = one_part(1, 2, RUNS_PER_TASK=30, **edits).of_kind("figure")
        for x, success in figure.layers[-1].dots:
            chance = logistic(30, 0.6).chance(figure.x.value_at(x))
            self.assertAlmostEqual(success, chance, delta=0.06)

    def test_newtons_steps_climb_to_the_fit(self):
        rows = list(table_of(1, 3).values())
        heights = [float(row["L"]) for row in rows]
        self.assertEqual(heights, sorted(heights))
        self.assertNotEqual(rows[1]["50% horizon"], rows[-1]["50% horizon"])
        self.assertIn(f"crosses 50% at {rows[-1]['50% horizon']}", prose(1, 2))

    def test_the_tables_follow_the_true_curve(self):
        edits = {"MODEL_SPREAD": 0, "RELEASES": [2020], "T0": 2020, "H0_MINUTES": 30}
        row = table_of(1, 4, RUNS_PER_TASK=200, **edits)["2020"]
        self.assertAlmostEqual(number_in(row["estimated 80%"]), 6.05, delta=0.6)
        self.assertRegex(
            prose(1, 1, **edits), r"passes 9\d% of .* [34]\d% on the longer"
        )

    def test_the_summary_of_opus(self):
        self.assertIn("give 298 minutes", prose(1, 5))

    def test_the_reading_follows_the_result(self):
        self.assertIn("Every run succeeded", prose(1, 2, DOUBLING_MONTHS=1))
        self.assertIn("Every run failed", prose(1, 3, T0=2060))


class Threshold(unittest.TestCase):
    def test_the_table_agrees_with_the_curve(self):
        for slope in (0.6, 1):
            horizon = number_in(table_of(2, 1, SLOPE=slope)["90%"]["horizon"])
            self.assertAlmostEqual(logistic(30, slope).chance(horizon), 0.9, places=3)

    def test_fits_report_the_formulas_ratio(self):
        lesson = demo(2, REPEATS=150)
        for slope in (0.3, 1):
            self.assertAlmostEqual(
                logistic(30, slope).chance(30 / lesson.ratio(slope)), 0.8
            )
            self.assertAlmostEqual(
                lesson.fitted_ratio(0, slope) / lesson.ratio(slope), 1, delta=0.07
            )

    def test_halving_the_slope_squares_the_ratio(self):
        self.assertIn(
            "5.0 at a slope of 0.6. Halving the slope squares it, to 24.6",
            prose(2, 2, REPEATS=40),
        )

    def test_the_worked_example(self):
        self.assertIn("18 h and 3.5 h 5.143 0.587 0.847", prose(2, 3))

    def test_half_is_not_a_coin_flip(self):
        lesson = demo(2)
        for seed in range(20):
            alike, varied = (lesson.at_the_horizon(seed, sd, 1000) for sd in (0, 4))
            self.assertAlmostEqual(varied.success, 0.5, delta=0.06)
            self.assertGreater(alike.mixed, 0.97)
            self.assertGreater(min(varied.always, varied.mixed, varied.never), 0.2)
        self.assertNotIn("No:", prose(2, 4, TASK_SPREAD=0))


class Intervals(unittest.TestCase):
    def test_a_draw_is_as_many_tasks_with_replacement(self):
        lesson = demo(3)
        points = lesson.handful_of_results()
        draws = lesson.bootstrap(Random(0), points, 300)
        self.assertEqual({len(draw.sample) for draw in draws}, {8})
        distinct = fmean(len(set(draw.sample)) for draw in draws)
        self.assertAlmostEqual(distinct, 8 * (1 - (7 / 8) ** 8), delta=0.2)
        self.assertEqual(draws[0].curve, fit(draws[0].sample))

    def test_the_histograms_interval_has_95_percent_of_its_draws(self):
        (figure,) = one_part(3, 2, N_BOOT=400).of_kind("figure")
        columns, ends = figure.layers
        low, high = (stroke[0][0] for stroke in ends.strokes)
        half_a_bin = 1 / 60
        heights = {x: figure.y.value_at(y) for _, (x, y) in columns.strokes}
        below = sum(n for x, n in heights.items() if x + half_a_bin < low)
        above = sum(n for x, n in heights.items() if x - half_a_bin > high)
        self.assertTrue(0 < below + above <= 0.05 * 400)

    def test_only_three_levels_cover(self):
        rows = table_of(3, 4, SUITES=150).values()
        for row, expected, within in zip(rows, (41, 62, 95), (12, 12, 5)):
            self.assertAlmostEqual(
                number_in(row["holds the truth"]), expected, delta=within
            )

    def test_without_families_three_levels_are_too_wide(self):
        rows = table_of(3, 4, FAMILY_SPREAD=0).values()
        runs, tasks, three = (number_in(row["holds the truth"]) for row in rows)
        self.assertGreater(min(runs, tasks), 80)
        self.assertGreater(three, 96)

    def test_only_a_shared_draw_has_power_and_a_tie_stays_a_tie(self):
        def finds(factor):
            rows = table_of(3, 5, RIVAL_FACTOR=factor, SUITES=80).values()
            return [number_in(row["finds the rival ahead"]) for row in rows]

        apart, separate, shared = finds(2)
        self.assertLess(max(apart, separate), 30)
        self.assertGreater(shared, 60)
        self.assertLess(max(finds(1)), 7)

    def test_the_standard_error_is_the_spread_of_a_share(self):
        rng = Random(0)
        shares = [fmean(rng.random() < 0.5 for _ in range(40)) for _ in range(3000)]
        stated = prose(3, 4, SUITES=40).split("error of up to ")[1]
        self.assertAlmostEqual(number_in(stated), 100 * pstdev(shares), delta=0.4)

    def test_n_boot_never_changes_the_data(self):
        few, many = (table_of(3, 3, N_BOOT=draws).values() for draws in (40, 60))
        self.assertEqual([r["estimate"] for r in few], [r["estimate"] for r in many])
        self.assertGreaterEqual([row["holds truth"] for row in many].count("yes"), 6)


class Trends(unittest.TestCase):
    def test_the_published_doubling_times(self):
        _, *rows = one_part(4, 2).of_kind("table")[0]["cells"]
        self.assertEqual(
            [f"{row[2]} agents, {row[3]}" for row in rows],
            [
                "14 agents, 196.5",
                "11 agents, 130.8",
                "7 agents, 88.6",
                "10 agents, 94.1",
                "17 agents, 187.8",
                "14 agents, 128.7",
                "12 agents, 104.7",
                "14 agents, 128.7",
                "12 agents, 110.0",
            ],
        )
        self.assertIn("leaves out Claude Mythos Preview (early)", prose(4, 2))

    def test_the_scenario_is_where_the_line_leads(self):
        windows = [("2026-03", "2023-01-01", None)]
        self.assertIn("167 h in 2027.7", prose(4, 1, WINDOWS=windows))
        text = prose(4, 1, WINDOWS=windows, ONE_MONTH_MINUTES=8 * 167 * 60)
        self.assertIn("in 2028.8", text)  # three doublings of 128.7 days later

    def test_a_students_window_is_plotted_over_its_own_points_as_theirs(self):
        windows = [("2026-03", "2019-01-01", None)] * 3
        windows.append(("2026-01", "2024-06-20", "2025-04-16"))
        (figure,) = one_part(4, 1, WINDOWS=windows).of_kind("figure")
        layer = figure.layers[3]
        self.assertIn("2024-06-20 to 2025-04-16, edition 2026-01", layer.label)
        minutes = [round(figure.y.value_at(y), 1) for _, y in layer.dots]
        self.assertEqual(minutes, [10.8, 19.4, 19.8, 37.9, 59.8])
        self.assertNotIn("METR's", prose(4, 5, WINDOWS=windows, WORLDS=40))

    def test_only_resampling_agents_holds_the_truth(self):
        rows = table_of(4, 3)
        for way, expected, within in (
            ("tasks only", 44, 10),
            ("tasks and agents", 93, 5),
        ):
            self.assertAlmostEqual(
                number_in(rows[way]["holds truth"]), expected, delta=within
            )

    def test_the_stand_in_noise_is_as_large_as_real_errors(self):
        lesson = demo(4, MODEL_SPREAD=0, RELEASES=(2022, 2024))
        worlds = [lesson.measure(seed) for seed in range(120)]
        real = pstdev(world.agents[1].log_horizon for world in worlds)
        draws = [lesson.bootstrap(Random(0), world) for world in worlds[:8]]
        assumed = fmean(lesson.standard_errors(found)[1] for found in draws)
        self.assertAlmostEqual(assumed / real, 1, delta=0.2)

    def test_the_frontier_speeds_up_a_slow_trend_only_if_there_is_luck(self):
        row = table_of(4, 4)["365 days"]
        self.assertLess(number_in(row["frontier"]), 320)
        self.assertAlmostEqual(number_in(row["all agents"]), 365, delta=25)
        self.assertEqual(
            table_of(4, 4, MODEL_SPREAD=0)["365 days"]["frontier"], "365 days"
        )

    def test_the_steady_clock_picks_a_frontier_and_a_short_window_wanders(self):
        lesson = demo(4, STEADY_DAYS=1000)
        long, _, short = (lesson.steady_range(0, w) for w in lesson._QUOTED_WINDOWS[:3])
        self.assertGreater(short.width(), 3 * long.width())
        recent = lesson.steady_range(0, lesson._QUOTED_WINDOWS[-1])
        self.assertGreater(fmean(recent), 2 * 365.25 / 1000)

    def test_the_backtest_predicts_each_later_agent_at_its_own_date(self):
        line = Trend(2023, 0, growth=2)
        agents = [Agent("", year, line.at(year)) for year in (2023, 2024, 2024.9)]
        agents += [
            Agent("", 2025.1, line.at(2025.1) + 1),
            Agent("", 2026, line.at(2026) - 0.5),
        ]
        found = demo(4).misses(agents + [Agent("weak", 2025.5, 0)])
        self.assertEqual([round(miss, 9) for miss in found], [1, -0.5])

    def test_the_real_backtest_is_judged_by_the_size_of_its_miss(self):
        rows = table_of(4, 6)
        self.assertEqual(
            [row["real miss"] for row in rows.values()], ["4.67x", "3.42x"]
        )
        self.assertGreater(number_in(rows["from 2023"]["clock all one side"]), 30)
        self.assertIn("beyond this clock's range", prose(4, 6))
        self.assertIn("No miss", prose(4, 6, MODEL_SPREAD=3))


class Steps(unittest.TestCase):
    def test_simulation_meets_the_formula(self):
        for steps, row in table_of(5, 1).items():
            expected = 100 * 0.98 ** int(steps)
            self.assertAlmostEqual(
                number_in(row["20,000 attempts"]), expected, delta=1.5
            )
        self.assertAlmostEqual((1 - 1 / demo(5).steps_per_error(480, 0.8)) ** 480, 0.8)

    def test_success_halves_at_the_horizon(self):
        lesson = demo(5, STEP_MINUTES=3)
        self.assertAlmostEqual(lesson.chance(2 * lesson.horizon_at(0.5)), 0.25)

    def test_each_variant_is_the_mechanism_it_names(self):
        def errors(rng, chance):
            return sum(rng.random() < chance() for _ in range(60))

        easy, hard = 0.04 / 21, 0.8 / 21
        mechanisms = [
            lambda r: errors(r, lambda: 0.02) == 0,
            lambda r: errors(r, lambda: 0.02 * (r.random() > 0.5)) == 0,
            lambda r: errors(r, lambda: r.choice((easy, hard))) == 0,
            lambda r: errors(r, lambda: 0.02) <= 2,
            lambda r: errors(r, r.choice((lambda: easy, lambda: hard))) == 0,
            lambda r: r.expovariate(-log(0.98) * 2 ** r.gauss(0, 2.4)) > 60,
        ]
        for formula, mechanism in zip(demo(5).variants().values(), mechanisms):
            passed = fmean(mechanism(Random(seed)) for seed in range(3000))
            self.assertAlmostEqual(passed, formula(60), delta=0.035)

    def test_constant_hazards_that_differ_between_tasks_raise_the_ratio(self):
        for p in (0.9, 0.98, 0.9999):
            rows = table_of(5, 4, STEP_SUCCESS=p).values()
            plain, fixed, mixed, spares, *differing = (
                float(r["50/80 ratio"]) for r in rows
            )
            self.assertTrue(
                spares < 3.106 == plain == fixed == mixed < 4 < min(differing)
            )

    def test_a_logistic_distorts_p_to_the_n(self):
        curves = demo(5, STEP_SUCCESS=0.5 ** (1 / 30)).logistic_fits(0)
        self.assertAlmostEqual(
            median(c.horizon() for c in curves) / 30, 0.81, delta=0.03
        )
        ratio = median(c.horizon() / c.horizon(0.8) for c in curves)
        march = published.read_edition("edition", "2026-03").ratios()
        self.assertTrue(2 < ratio < 3 < min(march.values()))


class MissingTasks(unittest.TestCase):
    def test_noise_with_the_right_curve_and_bias_with_a_wrong_one(self):
        lesson = demo(6, REPEATS=800)
        for chance, expected, biased in (
            (logistic(30, 0.6).chance, {960: 1, 10: 0.98}, False),
            (lesson.step_curve, {960: 0.81, 10: 1.24}, True),
            (lesson.ceiling_curve, {960: 0.8, 10: 7.8}, True),
        ):
            found = lesson.study("test", chance, 30, [960, 10])
            for cap, within in ((960, 0.05), (10, 0.35 if expected[10] > 2 else 0.14)):
                self.assertAlmostEqual(
                    found[cap].median, log2(expected[cap]), delta=within
                )
                self.assertEqual(found[cap].biased, biased)
            self.assertGreater(found[10].middle.width(), 3 * found[960].middle.width())

    def test_a_median_off_by_chance_is_not_called_bias(self):
        rng, lesson = Random(0), demo(6)
        verdicts = []
        for _ in range(50):
            curves = [
                fit([(x, 0.5, 0.8), (x + 4, 0.5, 0.2)])
                for x in [rng.gauss(-2, 2) for _ in range(40)]
            ]
            verdicts.append(lesson.summarise(curves, truth=1).biased)
        self.assertLess(sum(verdicts), 3)

    def test_an_agent_outgrows_the_suite(self):
        rows = table_of(6, 3, GROWING_HOURS=(4, 256)).values()
        self.assertEqual([row["extrapolated"] for row in rows], ["0%", "100%"])

    def test_the_real_suite_changed(self):
        editions = [e for e in published.editions() if str(e.day) <= "2026-11-20"]
        with mock.patch.object(published, "editions", lambda: editions):
            self.assertIn("Claude Opus 4.6 moved most, from 719 to 384", prose(6, 4))
            self.assertIn("more than task length changed", prose(6, 4))
            self.assertIn("GPT-6 Astra spans 201x", prose(6, 5))
