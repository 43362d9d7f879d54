"""Demo 07's trend: who enters it, and when growth is stated."""

import re
import shlex
from datetime import date, timedelta
from random import Random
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


class Entering(Analysing):
    def test_an_agent_whose_horizon_is_not_measured_changes_nothing(self):
        perfect = agent("X", 30, 1e30)
        slips = [perfect[0].replace(",1000\n", ",990\n"), *perfect[1:]]
        cases = [
            ("other tasks", agent("X", -300, 200, tasks=range(0, 50, 5), runs=1)),
            ("other tasks", agent("X", 900, 200, tasks=range(11, 50))),
            ("too few longer tasks", agent("X", 30, LENGTHS[45] * 1.1)),
            ("too few shorter tasks", agent("X", -30, 1, tasks=range(1, 50))),
            ("beyond its tasks", perfect),
            ("beyond its tasks", slips),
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
                    rf"Left out of the trend \({reason}.*?: (X|Human|expert human_2)\. "
                    "(An agent must|Add|Check|Give|People)",
                )
                too_strong = "longer" in reason or "beyond" in reason
                self.assertEqual("may miss the real frontier" in text, too_strong)

    def test_five_tasks_on_each_side_are_enough_and_a_small_file_needs_fewer(self):
        result = self.analyse(CLEAN + agent("X", 900, LENGTHS[45] / 1.1))
        self.assertEqual(result["trend"]["models"], list("ABCDX"))
        result = self.analyse(doubling_agents(tasks=range(6, 30, 3)))
        self.assertEqual(result["trend"]["models"], list("ABCD"))

    def test_four_fifths_of_the_shared_tasks_are_enough(self):
        result = self.analyse(CLEAN + agent("X", 900, 200, tasks=range(10, 50)))
        self.assertEqual(result["trend"]["models"], list("ABCDX"))

    def test_tasks_that_only_half_ran_change_no_trend_and_no_leader(self):
        rows = doubling_agents(tasks=range(30))
        extra = agent("A", 0, 1e5, range(30, 50)) + agent("B", 200, 1e5, range(30, 50))
        result = self.analyse(rows + extra)
        self.assertEqual(result["trend"], self.analyse(rows)["trend"])
        self.assertIsNone(result["models"][0]["p50"])  # on all of its own tasks
        self.assertRegex(result["notes"][0], r"are: A \(4\), B \(8\)")
        said = r"30 of the file's 50 tasks, .* 32 min, for D\."
        self.assertRegex(self.output(rows + extra), said)

    def test_no_smoke_tests_change_the_leader_or_the_trend_of_full_runs(self):
        def runs(rng, name, tasks):
            day = rng.choice(["", *(f"202{n}-01-01" for n in range(2, 7))])
            curve = logistic(2 ** rng.uniform(3, 7), 0.7)
            rows = []
            for task in tasks:
                minutes = 1.1 ** (task * 37 % 80)
                passes = sum(rng.random() < curve.chance(minutes) for _ in range(4))
                rows.append(f"{name},{day},t{task},f{task},{minutes},4,{passes}\n")
            return rows

        def verdict(rows):
            leader = re.search(r"longest measured.*?for \w+", self.output(rows, *few))
            return leader and leader[0], self.analyse(rows, *few)["trend"]

        few, trends = ("--draws", 40), 0
        for rng in map(Random, range(10)):
            suites = [range(20, 60), range(40), range(rng.randint(40, 80))]
            chosen = suites[:2] + rng.choices(suites, k=rng.choice([0, 2, 4]))
            full = [row for n, one in enumerate(chosen) for row in runs(rng, n, one)]
            smoke = []
            for n in range(rng.randint(1, 9)):
                tasks = rng.choice([range(20, 40), rng.sample(range(99), 10)])
                smoke += runs(rng, f"smoke{n}", tasks)
            alone = verdict(full)
            self.assertEqual(verdict(full + smoke), alone)
            trends += bool(alone[1])
        self.assertGreater(trends, 3)

    def test_a_full_run_has_over_20_tasks_or_over_half_of_the_longest(self):
        for longest, tasks, used in (
            (50, 20, "all 50"),
            (50, 21, "21 of the file's 50"),
            (30, 15, "all 30"),
            (30, 16, "16 of the file's 30"),
        ):
            rows = CLEAN[:longest] + series(2, 3, tasks=range(tasks))
            self.assertIn(f"Result: On {used} tasks", self.output(rows, "--draws", 0))

    def test_tasks_of_is_offered_only_if_it_helps_and_works_as_printed(self):
        short = doubling_agents(tasks=range(30))
        for rows, name, tasks in (
            (CLEAN, "big one's", range(15, 40)),  # it ran too few of the tasks
            (short, "-$x", range(50)),  # it has outgrown them
        ):
            rows = rows + agent(name, 900, 100, tasks)
            text = self.output(rows, "--draws", 0)
            option, measured = re.search(
                r"With (--t.*?), .*?measure (\d)", text
            ).groups()
            self.assertIn(option, " ".join(self.analyse(rows, "--draws", 0)["notes"]))
            models = self.analyse(rows, "--draws", 0, *shlex.split(option))["models"]
            entered = [one["model"] for one in models if not one["left_out_of_trend"]]
            self.assertEqual((entered[-1], len(entered)), (name, int(measured)))
        for rows in (agent("X", 9, 1e30, range(30)), agent("X", 9, 4, range(20))):
            self.assertNotIn("--tasks-of", self.output(CLEAN + rows, "--draws", 0))

    def test_part_1_says_why_a_longer_horizon_in_its_table_does_not_lead(self):
        undated = [
            row.replace("2023-01-01", "") for row in agent("X", 0, 99, range(35))
        ]
        for rows, why in (
            (undated, "only 35 of those 50 tasks: X"),
            (agent("human", 0, 99), "baseline: human"),
            (agent("X", 0, LENGTHS[47]), "Beyond what these tasks can measure: X"),
            (agent("X", 0, 9, range(35)), "Takeaway"),
            (agent("X", 0, 31) + ["X,,easy,,31,1000,1000\n"], "other tasks too: X"),
        ):
            self.assertRegex(self.output(CLEAN + rows), rf"for D\. [^.]*{why}")
        last = self.analyse(CLEAN + undated)["models"][-1]
        self.assertEqual(last["left_out_of_trend"], "other tasks")

    def test_two_suites_with_no_task_in_common_give_no_trend(self):
        rows = agent("A", 0, 9, range(0, 50, 2)) + agent("B", 200, 18, range(1, 50, 2))
        self.assertIn(
            "no trend, because the agents were not run on the same", self.output(rows)
        )
        self.assertIsNone(self.analyse(rows)["trend"])

    def test_people_and_undated_agents_do_not_choose_the_shared_tasks(self):
        rows = doubling_agents(tasks=range(30))
        for n in range(5):
            rows += agent(f"human {n}", 0, 300)
            rows += [row.replace("2023-01-01", "") for row in agent(n, 0, 300)]
        self.assertEqual(self.analyse(rows)["trend"]["models"], list("ABCD"))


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
