"""Demo 07's trend: when growth is stated."""

import re
from datetime import date, timedelta
from types import SimpleNamespace

from growth_rates import KINDS, share_clear
from support import Analysing

from common import Agent, logistic
from helpers.t_distribution import t_multiplier
from helpers.your_data.growth import is_surely_ahead

LENGTHS = [round(0.5 * 1.2**i, 3) for i in range(50)]  # up to 63 hours


def agent(name, days, horizon, tasks=range(50), slope=0.7, runs=1000):
    """Results that lie on a curve, for an agent released `days` into 2023."""
    day, curve = date(2023, 1, 1) + timedelta(days), logistic(horizon, slope)
    rows = []
    for i in tasks:
        passes = round(runs * curve.chance(LENGTHS[i]))
        rows.append(f"{name},{day},t{i},f{i},{LENGTHS[i]},{runs},{passes}\n")
    return rows


def doubling_agents(days=200, **options):
    return [
        row for n in range(4) for row in agent("ABCD"[n], n * days, 4 * 2**n, **options)
    ]


def series(*horizons, **options):
    """Agents 0, 1, ... released 200 days apart."""
    agents = [agent(n, 200 * n, h, **options) for n, h in enumerate(horizons)]
    return [row for rows in agents for row in rows]


CLEAN = doubling_agents()


class Stating(Analysing):
    def test_the_doubling_time_is_in_days_everywhere(self):
        rows = CLEAN + agent("Weak", 500, 14)
        trend = self.analyse(rows)["trend"]
        self.assertAlmostEqual(trend["doubling_days"], 200, delta=1)
        self.assertAlmostEqual(trend["all_agents"]["doubling_days"], 223, delta=3)
        self.assertEqual((trend["models"], trend["growth"]), (list("ABCD"), "clear"))
        text, (low, high) = self.output(rows), trend["tasks_only"]
        self.assertIn(f"doubled every {trend['doubling_days']:.1f} days", text)
        self.assertIn(f"{low:.0f} to {high:.0f} days", text)
        self.assertIn(f"all 5 {trend['all_agents']['doubling_days']:.1f} days", text)
        self.assertIn("release day): A, B, C, D.", text)

    def test_the_intervals_are_of_the_50_percent_horizons(self):
        """These agents' 80% horizons fall while their 50% horizons rise."""
        rows = []
        for n, slope in enumerate((2, 1, 0.6, 0.4, 0.3, 0.25)):
            rows += agent(n, 200 * n, 8 * 2**n, slope=slope)
        trend = self.analyse(rows)["trend"]
        for key in ("tasks_only", "tasks_and_models"):
            self.assertTrue(180 < trend[key][0] < 200 < trend[key][1] < 220)

    def test_redrawing_agents_widens_the_interval_of_scattered_ones(self):
        trend = self.analyse(series(2, 7, 8, 30, 33, 120))["trend"]
        (a, b), (c, d) = trend["tasks_only"], trend["tasks_and_models"]
        self.assertGreater(d - c, 4 * (b - a))

    def not_clear(self, rows, reason):
        trend, text = self.analyse(rows)["trend"], self.output(rows)
        self.assertEqual((trend["growth"], trend["doubling_days"]), ("not clear", None))
        self.assertRegex(text, f"no clear growth rate, because .*{reason}")
        self.assertNotRegex(text, "doubled every|frontier's line")
        return trend

    def test_two_agents_show_no_trend_but_no_draws_gives_the_untested_value(self):
        self.not_clear(CLEAN[:100], "3 release dates")
        trend = self.analyse(CLEAN[:100], "--draws", 0)["trend"]
        self.assertEqual(trend["growth"], "untested")
        self.assertAlmostEqual(trend["doubling_days"], 200, delta=2)
        self.assertRegex(self.output(CLEAN, "--draws", 0), "doubled every .* untested")

    def test_scatter_counts_even_when_each_agent_is_measured_exactly(self):
        self.not_clear(series(3, 20, 4, 35, 9), "steadily")
        self.not_clear(series(30, 60, 9, 8, 7), "steadily")

    def test_a_record_that_surely_doubles_twice_is_clear_whatever_else_came(self):
        small = agent("small", 900, 1.5) + agent("mini", 950, 1.5)
        for rows, verdict in (
            (series(8, 16.2, 33), "clear"),
            (series(8, 9, 20, 25, 45), "clear"),
            (series(8, 15.5, 33), "not clear"),
            (series(8, 17, 33), "not clear"),
            (series(8, 17, 40, runs=4, slope=0.15), "not clear"),
            (series(8, 20) + agent("soon", 255, 50), "not clear"),
            (series(8, 20) + agent("later", 256, 50), "clear"),
        ):
            trend = self.analyse(rows + small)["trend"]
            self.assertEqual(trend["growth"], verdict, trend["models"])
            self.assertEqual(trend["all_agents"]["growth"], "not clear")

    def test_the_t_test_takes_the_best_agent_of_each_date(self):
        rows = series(8, 10, 13, 17) + agent("low", 600, 1.5) + agent("mid", 600, 3)
        self.assertEqual(self.analyse(rows)["trend"]["growth"], "clear")
        self.assertIn("a pace of one", self.output(series(8, 10, 12.5, 15.6)))

    def test_the_line_through_all_takes_the_mean_of_each_date(self):
        trend = self.analyse(series(8, 16, 32, 64) + agent("low", 600, 3))["trend"]
        self.assertEqual(trend["all_agents"]["growth"], "not clear")

    def test_surely_ahead_means_in_95_draws_of_100(self):
        early, late = Agent("", 2023, 0), Agent("", 2024, 1)
        for wins in (94, 95):
            logs = {early: [0] * 100, late: [1] * wins + [None] * (100 - wins)}
            entered = {one: SimpleNamespace(draws={0.5: logs[one]}) for one in logs}
            self.assertEqual(is_surely_ahead(late, early, entered), wins == 95)

    def test_the_t_test_is_one_sided_at_5_percent(self):
        """These four agents' slope has t = sqrt(2.5) / gap; 2.92 is needed."""

        def verdict(gap):
            rows = series(*(2**x for x in (3 + gap, 4 - gap, 5 - gap, 6 + gap)))
            return self.analyse(rows)["trend"]["all_agents"]["growth"]

        self.assertEqual([verdict(0.52), verdict(0.56)], ["clear", "not clear"])

    def test_students_t(self):
        tabled = {
            (0.9, 1): 6.314,
            (0.9, 6): 1.943,
            (0.95, 2): 4.303,
            (0.95, 499): 1.965,
        }
        self.assertEqual({key: round(t_multiplier(*key), 3) for key in tabled}, tabled)

    def test_weak_agents_that_improve_do_not_make_the_frontier_clear(self):
        rows = agent("B", 0, 100, runs=4) + agent("C", 1100, 115, runs=4)
        for n in range(8):
            rows += agent(f"A{n}", n, 2, runs=4)
            rows += agent(f"D{n}", 130 * n + 1, 2 * 1.6**n, runs=4)
        trend = self.not_clear(rows, "vanishes")
        self.assertEqual(trend["all_agents"]["growth"], "clear")
        self.not_clear([re.sub(r",f\d+,", ",f,", row) for row in rows], "vanishes")

    def test_it_is_the_newest_leader_that_must_beat_the_first(self):
        rows = series(8, 8.8, 30, 60, 120, 130, runs=8) + agent("Last", 1002, 3, runs=8)
        trend = self.analyse(rows)["trend"]
        self.assertEqual((trend["growth"], len(trend["models"])), ("clear", 6))

    def test_an_unbeaten_first_agent_one_season_or_few_families(self):
        self.not_clear(series(90, 9, 20), "no second record")
        self.not_clear(doubling_agents(days=10), "under 56 days")
        grouped = [re.sub(r",f\d+,", ",f,", row) for row in CLEAN]
        self.assertRegex(self.output(grouped), "every (199|200).*poorly known, .*few")

    def test_one_models_settings_count_once(self):
        def swept(*horizons):
            models = enumerate(horizons)
            agents = [
                agent(f"{n}-{k}", 200 * n, h) for n, h in models for k in range(6)
            ]
            return [row for rows in agents for row in rows]

        self.not_clear(swept(3, 20, 4, 35, 9), "steadily")
        self.not_clear(swept(3, 20), "3 release dates")
        self.assertEqual(self.analyse(swept(3, 6, 12, 25))["trend"]["growth"], "clear")

    def test_the_closing_words_say_what_the_record_did_and_what_came_after(self):
        rose = r"record rose from 4 min \(A, 2023-01-01\) to 32 min \(D, 2024-08-23\)"
        rate = "From 2023-01 to 2024-08 it doubled every (199|200)"
        later = agent("E", 700, 30) + agent("F", 900, 9)
        smoke = agent("smoke", 9, 6, tasks=range(0, 50, 5))
        strong = agent("X", 800, 1e5)
        for rows, said in (
            (CLEAN + later, rf"The {rose}\. {rate}.*After D .* 2 agents, and none"),
            (CLEAN + smoke, f"in the trend, .* the {rose}.*in part 2: smoke"),
            (CLEAN + strong, f"{rate}.*beyond what these tasks can measure: X. Take"),
            (series(9, 4, 5) + strong, "because there was no second record.*sure: X"),
        ):
            self.assertRegex(self.output(rows), said)

    def test_a_lucky_late_record_hides_no_plateau(self):
        rows = series(4, 12, 36, 35, 37, 34, runs=8) + agent("Z", 1200, 39, runs=8)
        self.assertRegex(
            self.output(rows), r"to .*\(Z, .*After 2 .* 4 agents, and none"
        )
        self.assertNotIn("After", self.output(CLEAN))

    def test_the_closing_sentence_carries_the_interval_and_its_quality(self):
        steady = series(4, 8, 16, 32, 64, 128)
        low, high = self.analyse(steady)["trend"]["tasks_and_models"]
        self.assertIn(f"interval is {low:.0f} to {high:.0f} days.", self.output(steady))
        self.assertNotIn("poorly", self.output(steady))
        self.assertIn("poorly known", self.output(series(4, 5, 6, 50, 60, runs=8)))
        self.assertRegex(self.output(CLEAN[:150]), r"poorly known .*these 3 agents: \d")

    def test_a_rate_is_poorly_known_if_its_interval_spans_over_threefold(self):
        """The more the agents bend away from a line, the wider the interval."""
        factors = []
        for bend in (1.6, 2, 2.4, 2.8, 3.2):
            rows = series(*(4 * 128 ** ((n / 7) ** bend) for n in range(8)))
            low, high = self.analyse(rows)["trend"]["tasks_and_models"]
            factors.append(high / low)
            with self.subTest(low=low, high=high):
                self.assertEqual("poorly known" in self.output(rows), high > 3 * low)
        self.assertTrue(any(2 < factor < 3 for factor in factors), factors)
        self.assertTrue(any(3 < factor < 5 for factor in factors), factors)

    def test_false_alarms_are_rare_and_real_growth_is_found(self):
        def share(name):
            return share_clear(KINDS[name], worlds=30, draws=40)

        self.assertLessEqual(share("flat"), 0.15)
        self.assertGreaterEqual(share("180 days, a small one last"), 0.75)
