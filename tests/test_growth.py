"""Demo 07's trend: who enters it, and when growth is stated."""

from datetime import date, timedelta
from math import inf

from growth_rates import share_clear
from support import Analysing

from common import logistic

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


CLEAN = doubling_agents()


class Entering(Analysing):
    def test_an_agent_whose_horizon_is_not_measured_changes_nothing(self):
        perfect = agent("X", 30, 1e30)
        slips = [perfect[0].replace(",1000\n", ",990\n"), *perfect[1:]]
        cases = [
            ("too few longer tasks", agent("X", 30, 200, tasks=range(25))),
            ("too few longer tasks", agent("X", 30, LENGTHS[45] * 1.1)),
            ("too few shorter tasks", agent("X", -30, 1, tasks=range(1, 50))),
            ("too few longer tasks", agent("X", 30, 900, tasks=(0, 49), runs=3)),
            ("beyond its tasks", perfect),
            ("beyond its tasks", slips),
            (
                "no task near its horizon",
                agent("X", 30, 90, [*range(5), *range(45, 50)], slope=9),
            ),
            ("human baseline", agent("expert human_2", 30, 300)),
            ("below its tasks", agent("X", 30, 1e-30)),
            ("no horizon", agent("X", 30, 40, slope=-0.3)),
            ("human baseline", agent("Human", 30, 300)),
            ("no date", [row.replace("2023-01-31", "") for row in agent("X", 30, 300)]),
        ]
        clean = self.analyse(CLEAN)["trend"]
        for reason, rows in cases:
            with self.subTest(reason):
                result = self.analyse(CLEAN + rows)
                reasons = [model["left_out_of_trend"] for model in result["models"]]
                self.assertEqual(list(filter(None, reasons)), [reason])
                self.assertEqual(result["trend"], clean)
                text = self.output(CLEAN + rows, "--draws", 0)
                self.assertRegex(
                    text,
                    rf"Left out of the trend \({reason}.*?: (X|Human|expert human_2)\.",
                )
                too_strong = "longer" in reason or "beyond" in reason
                self.assertEqual("may miss the real frontier" in text, too_strong)

    def test_five_tasks_on_each_side_are_enough_and_a_small_file_needs_fewer(self):
        result = self.analyse(CLEAN + agent("X", 900, LENGTHS[45] / 1.1))
        self.assertEqual(result["trend"]["models"], list("ABCDX"))
        result = self.analyse(doubling_agents(tasks=range(6, 30, 3)))
        self.assertEqual(result["trend"]["models"], list("ABCD"))

    def test_no_trend_from_one_agent_or_one_month(self):
        self.assertIsNone(self.analyse(CLEAN[:50])["trend"])
        self.assertIsNone(self.analyse(doubling_agents(days=3))["trend"])

    def test_agents_that_ran_different_tasks_are_named(self):
        rows = agent("A", 0, 9, range(0, 50, 2)) + agent("B", 200, 18, range(1, 50, 2))
        self.assertRegex(self.output(rows), "largely different tasks.* of A: B")
        self.assertNotIn("different tasks", self.output(CLEAN))


class Stating(Analysing):
    def test_the_doubling_time_is_in_days_everywhere(self):
        rows = CLEAN + agent("Weak", 500, 5)
        trend = self.analyse(rows)["trend"]
        self.assertAlmostEqual(trend["doubling_days"], 200, delta=1)
        self.assertAlmostEqual(trend["all_agents"]["doubling_days"], 286, delta=3)
        self.assertEqual((trend["models"], trend["growth"]), (list("ABCD"), "clear"))
        text, (low, high) = self.output(rows), trend["tasks_only"]
        self.assertIn(f"doubles every {trend['doubling_days']:.1f} days", text)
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
        rows = [
            r
            for n, h in enumerate((2, 7, 8, 30, 33, 120))
            for r in agent(n, 200 * n, h)
        ]
        trend = self.analyse(rows)["trend"]
        (a, b), (c, d) = trend["tasks_only"], trend["tasks_and_models"]
        self.assertGreater(d - c, 4 * (b - a))

    def test_growth_within_the_noise_is_not_stated_unless_untested(self):
        rows = agent("A", 0, 10, runs=4) + agent("B", 300, 12, runs=4)
        trend = self.analyse(rows)["trend"]
        self.assertEqual((trend["growth"], trend["doubling_days"]), ("not clear", None))
        self.assertIn("no clear growth", self.output(rows))
        self.assertNotRegex(self.output(rows), r"\d days")
        self.assertRegex(self.output(rows, "--draws", 0), "doubles every .* untested")

    def test_a_rising_frontier_is_found_above_many_weak_later_agents(self):
        weak = [row for n in range(8) for row in agent(f"w{n}", 610 + n, 2)]
        trend = self.analyse(CLEAN + weak)["trend"]
        self.assertAlmostEqual(trend["doubling_days"], 200, delta=1)
        self.assertIsNone(trend["all_agents"]["doubling_days"])

    def test_weak_agents_that_improve_do_not_make_the_frontier_clear(self):
        rows = agent("A", 0, 100, runs=4) + agent("B", 400, 115, runs=4)
        rows += [
            r for n in range(6) for r in agent(f"w{n}", 200 * n + 1, 2 * 1.8**n, runs=4)
        ]
        rows += [r for n in range(6) for r in agent(f"v{n}", n + 2, 2, runs=4)]
        trend = self.analyse(rows)["trend"]
        self.assertEqual((trend["models"], trend["growth"]), (["A", "B"], "not clear"))
        self.assertEqual(trend["all_agents"]["growth"], "clear")

    def test_one_lucky_agent_among_equals_is_no_growth(self):
        horizons = [14, 25, *[19] * 7]
        rows = [r for n, h in enumerate(horizons) for r in agent(n, 90 * n, h, runs=12)]
        self.assertEqual(self.analyse(rows)["trend"]["growth"], "not clear")

    def test_no_clear_growth_gives_its_true_cause(self):
        rows = agent("A", 0, 90) + agent("B", 200, 9)
        self.assertIn("no later agent beats A", self.output(rows))
        self.assertIn("span under 56 days", self.output(rows + agent("C", 29, 900)))

    def test_false_alarms_are_rare_and_real_growth_is_found(self):
        self.assertLessEqual(share_clear(inf, worlds=40, draws=100), 0.15)
        self.assertGreaterEqual(share_clear(180, worlds=40, draws=100), 0.7)
