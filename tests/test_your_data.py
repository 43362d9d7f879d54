"""Demo 07's horizons and intervals, on files that need no outside data."""

from math import log2
from random import Random
from statistics import pstdev

from support import Analysing, python, script
from test_common import slow_fit

from helpers.reader.results import read_results
from helpers.your_data import sample
from helpers.your_data.analysis import estimate, fit_agent

ROWS = sample.template_text().splitlines(True)[1:]


def agent(name, day, successes):
    """An agent on the sample's tasks; successes(i) is out of 8 on the i-th."""
    tasks = [",".join(row.split(",")[2:6]) for row in ROWS[:40]]
    return [f"{name},{day},{task},{successes(i)}\n" for i, task in enumerate(tasks)]


def width(model):
    return log2(model["p50_high"] / model["p50_low"])


class Horizons(Analysing):
    def test_the_planted_truth_is_found(self):
        for model, (name, _, truth) in zip(self.analyse(ROWS)["models"], sample.AGENTS):
            self.assertEqual((model["model"], model["status"]), (name, "ok"))
            self.assertLess(abs(log2(model["p50"] / truth)), 1)
            self.assertTrue(model["p80_low"] < model["p80"] < model["p80_high"])
            self.assertTrue(
                model["p80"] < model["p50_low"] < model["p50"] < model["p50_high"]
            )

    def test_the_table_has_one_row_an_agent_with_the_jsons_numbers(self):
        model = self.analyse(ROWS)["models"][2]
        keys = ("p50", "p50_low", "p50_high", "p80", "p80_low", "p80_high")
        row = "Simulated C {:.3g} {:.3g} to {:.3g} {:.3g} {:.3g} to {:.3g}"
        self.assertIn(row.format(*map(model.get, keys)), self.output(ROWS))
        long = [row.replace("Simulated", "x" * 40) for row in ROWS]
        self.assertEqual(self.output(long).count("horizons in minutes"), 2)

    def test_the_penalty_is_used_in_the_fit_and_in_the_draws(self):
        points = [
            (log2(float(r.split(",")[4])), 1 / 40, int(r[-2]) / 8) for r in ROWS[:40]
        ]
        for penalty in (0.00001, 0.1, 3):
            (model,) = self.analyse(ROWS[:40], "--penalty", penalty)["models"]
            a, b = slow_fit(points, penalty)
            self.assertAlmostEqual(log2(model["p50"]), -a / b, places=3)
        usual = self.analyse(ROWS[:40])["models"][0]
        self.assertLess(model["p80_high"], usual["p80"])

    def test_weights_count_the_tasks_that_this_agent_ran(self):
        results = read_results(self.save(self.HEAD + "".join(ROWS[:3] + ROWS[40:80])))
        one = fit_agent(results, results.agents[0], 0)
        weights = sorted(round(point.weight, 4) for point in one.points)
        self.assertEqual((weights, one.families), ([0.2929, 0.2929, 0.4142], 2))

    def test_row_order_and_names_change_nothing_not_even_an_interval(self):
        rows = [
            row.replace("Simulated", "模型")
            for row in Random(0).sample(ROWS, len(ROWS))
        ]
        for key in ("models", "trend"):
            renamed = str(self.analyse(rows)[key]).replace("模型", "Simulated")
            self.assertEqual(renamed, str(self.analyse(ROWS)[key]))

    def test_scaling_all_times_scales_the_horizons_and_keeps_the_trend(self):
        cells = [row.split(",") for row in ROWS]
        before = self.analyse(ROWS)
        after = self.analyse(
            [",".join([*c[:4], str(60 * float(c[4])), *c[5:]]) for c in cells]
        )
        for old, new in zip(before["models"], after["models"]):
            self.assertAlmostEqual(new["p50"] / old["p50"], 60, places=4)
            self.assertAlmostEqual(new["p80_high"] / old["p80_high"], 60, delta=1)
        days = [result["trend"]["doubling_days"] for result in (before, after)]
        self.assertAlmostEqual(*days)


class Intervals(Analysing):
    def test_the_seed_moves_only_the_intervals(self):
        options = (("--seed", 1), ("--seed", 2), ("--draws", 0))
        one, two, none = (self.analyse(ROWS, *flags)["models"][0] for flags in options)
        self.assertTrue(one["p50"] == two["p50"] == none["p50"])
        self.assertNotEqual(one["p50_low"], two["p50_low"])
        self.assertIsNone(none["p50_low"])

    def test_runs_are_redrawn(self):
        """Every task lies on the curve, so only its runs can move the horizon."""

        def rows(runs):
            lengths = [(1, 0.8), (4, 0.5), (16, 0.2)] * 10
            return [
                f"A,,t{i},,{d},{runs},{runs * y:.0f}\n"
                for i, (d, y) in enumerate(lengths)
            ]

        few, many = (
            width(self.analyse(rows(runs))["models"][0]) for runs in (10, 1000)
        )
        self.assertAlmostEqual(few, 0.79, delta=0.25)  # 3.92 / 0.693 / sqrt(300 * 0.19)
        self.assertAlmostEqual(few / many, 10, delta=4)

    def test_families_are_redrawn_whole(self):
        def rows(family):
            return [
                f"A,,t{f}-{i},{family(f, i)},{2**i},100,{90 - 10 * i - 30 * (f % 2)}\n"
                for f in range(10)
                for i in range(6)
            ]

        related = self.analyse(rows(lambda f, i: f))["models"][0]
        unrelated = self.analyse(rows(lambda f, i: (f + i) % 10))["models"][0]
        self.assertGreater(width(related), 1.6 * width(unrelated))

    def test_one_draw_of_tasks_serves_all_agents(self):
        rng = Random(0)
        passes = [
            round(1000 * min(max(0.9 - i / 45 + rng.gauss(0, 0.25), 0), 0.9))
            for i in range(40)
        ]
        rows = [f"A,2024-01-01,t{i},,{1.2**i},1000,{k}\n" for i, k in enumerate(passes)]
        rows += [
            f"B,2025-01-01,t{i},,{1.2**i},1000,{k + 30}\n" for i, k in enumerate(passes)
        ]
        results = read_results(self.save(self.HEAD + "".join(rows)))
        one, other = (e.draws[0.5] for e in estimate(results, range(40), 0, 100, 1))
        self.assertGreater(max(one), min(other))
        self.assertTrue(all(a < b for a, b in zip(one, other)))

    def test_an_agent_that_skipped_tasks_gets_the_draws_of_those_it_ran(self):
        passes = [900 - 20 * i - 150 * (i % 3 == 0) for i in range(30)]
        rows = [f"A,,t{i},,{1.2**i},1000,{k}\n" for i, k in enumerate(passes)]
        rows += [f"B,,t{i},,{1.2**i},1000,{k}\n" for i, k in enumerate(passes) if i]
        results = read_results(self.save(self.HEAD + "".join(rows)))
        one, other = (e.draws[0.5] for e in estimate(results, range(30), 0, 100, 1))
        gaps = [a - b for a, b in zip(one, other)]
        self.assertLess(pstdev(gaps), pstdev(one) / 2)

    def test_draws_with_no_horizon_leave_an_end_open(self):
        rows = agent("Near", "", lambda i: 8 if i < 38 else 2)
        (model,) = self.analyse(rows)["models"]
        self.assertTrue(model["p50_low"] and model["p50_high"] is None)
        self.assertIn("or more", self.output(rows))

    def test_a_clean_split_gives_the_whole_gap_and_no_false_precision(self):
        for lengths in ({1: 4, 5: 4, 60: 0, 480: 0}, {1: 4, 5: 3, 60: 0, 480: 0}):
            rows = [
                f"A,,t{d}-{i},f{d}-{i},{d},4,{k}\n"
                for d, k in lengths.items()
                for i in range(10)
            ]
            result = self.analyse(rows)
            (model,) = result["models"]
            self.assertEqual([model["p50_low"], model["p50_high"]], [5, 60])
            self.assertIn("split cleanly", result["notes"][0])

    def test_too_few_families(self):
        rows = [row for row in ROWS if row.split(",")[3][-2:] in ("05", "09", "15")]
        result = self.analyse(rows)
        self.assertEqual({model["p50_low"] for model in result["models"]}, {None})
        self.assertEqual(result["trend"]["tasks_only"], [None, None])
        self.assertIn("Too few task families", self.output(rows))
        for families in (19, 20):
            text = self.output(ROWS[: 2 * families])
            self.assertEqual("only rough intervals" in text, families < 20)


class Labels(Analysing):
    def test_only_the_templates_own_rows_are_called_simulated(self):
        self.assertTrue("? SIMULATED results" in self.output(ROWS))
        self.assertEqual(self.analyse(ROWS)["notes"], ["SIMULATED data."])
        mine = agent("Simulated A", "", lambda i: 8 - i // 5)
        self.assertNotIn("SIMULATED", self.output(mine))
        self.assertIn(
            "from the template: Simulated B.", self.output(mine + ROWS[40:80])
        )

    def test_the_readers_notes_are_in_the_json(self):
        notes = self.analyse(ROWS + ROWS[:1])["notes"]
        self.assertIn("added to an earlier row", notes[-1])

    def test_the_defaults_are_those_in_the_manual(self):
        stated = ("--draws", 1000, "--seed", 1, "--penalty", 0.00001)
        command = (script(7), self.save(self.HEAD + "".join(ROWS[:40])), "--json")
        self.assertIn(b"p50_low", as_it_comes := python(*command).stdout)
        self.assertEqual(as_it_comes, python(*command, *stated).stdout)

    def test_bad_options_get_one_line(self):
        for flags, cause in (
            (["--draws", 10], "--draws = 10"),
            (["--draws", 10**9], "--draws"),
            (["--draws", "x"], "--draws"),
            (["--penalty", -1], "--penalty"),
            (["--penalty", "nan"], "--penalty"),
            (["gone.csv"], "gone.csv: cannot"),
            ([self.folder], "cannot be read"),
            (["--dates", "gone"], "gone: cannot"),
            (["--agent", "nobody at all"], "must name one of"),
        ):
            done = python(script(7), *flags)
            self.assertEqual((done.returncode, done.stdout), (1, b""))
            self.assertEqual(done.stderr.count(b"\n"), 1)
            self.assertIn(cause, done.stderr.decode())
