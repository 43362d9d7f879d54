"""Demo 07 as a user runs it, on files that need no outside data."""
import json
from math import log2
from random import Random

import sample
from support import DEMOS, InFolder, python, script

from helpers.analysis import weighted
from helpers.results_file import read_results

HEAD, *ROWS = sample.sample().splitlines(True)


def agent(name, day, successes):
    """An agent on the sample's tasks; successes(i) is out of 8 on the i-th."""
    return [f"{name},{day},{','.join(row.split(',')[2:6])},{successes(i)}\n"
            for i, row in enumerate(ROWS[:40])]


class YourData(InFolder):
    def output(self, rows, *flags):
        done = python(script(7), self.save(HEAD + "".join(rows)), "--draws", 100, *flags)
        self.assertEqual(done.returncode, 0, done.stderr)
        return " ".join(done.stdout.decode().split())

    def analyse(self, rows, *flags):
        return json.loads(self.output(rows, "--json", *flags), parse_constant=self.fail)

    def test_the_shipped_sample_follows_its_recipe_and_is_labelled(self):
        self.assertEqual((DEMOS / "simulated_results.csv").read_text("utf-8"), sample.sample())
        self.assertTrue(python(script(7), "--draws", 0).stdout.startswith(b"SIMULATED"))

    def test_the_planted_truth_is_found(self):
        result = self.analyse(ROWS)
        for model, (name, _, truth) in zip(result["models"], sample.AGENTS):
            self.assertEqual((model["model"], model["status"]), (name, "ok"))
            self.assertLess(abs(log2(model["p50"] / truth)), 1)
            self.assertTrue(model["p80_low"] < model["p80"] < model["p50"] < model["p50_high"])
        self.assertNotIn("Simulated D", result["trend"]["models"])
        (a, b), (c, d) = result["trend"]["tasks_only"], result["trend"]["tasks_and_models"]
        self.assertTrue(max(a, c) < result["trend"]["doubling_days"] < min(b, d))

    def test_row_order_and_names_change_nothing_not_even_an_interval(self):
        rows = [row.replace("Simulated", "模型") for row in Random(0).sample(ROWS, len(ROWS))]
        self.assertEqual(str(self.analyse(rows)).replace("模型", "Simulated"), str(self.analyse(ROWS)))

    def test_scaling_all_times_scales_the_horizons_and_keeps_the_trend(self):
        cells = [row.split(",") for row in ROWS]
        before = self.analyse(ROWS)
        after = self.analyse(",".join([*c[:4], str(60 * float(c[4])), *c[5:]]) for c in cells)
        for old, new in zip(before["models"], after["models"]):
            for key in ("p50", "p80", "p50_low", "p80_high"):
                self.assertAlmostEqual(new[key] / old[key], 60, places=4)
        self.assertAlmostEqual(before["trend"]["doubling_days"], after["trend"]["doubling_days"])

    def test_the_seed_moves_only_the_intervals(self):
        one, two, none = (self.analyse(ROWS, *flags)["models"][0]
                          for flags in (("--seed", 1), ("--seed", 2), ("--draws", 0)))
        self.assertTrue(one["p50"] == two["p50"] == none["p50"])
        self.assertNotEqual(one["p50_low"], two["p50_low"])
        self.assertIsNone(none["p50_low"])

    def test_weights_count_the_tasks_that_this_agent_ran(self):
        results = read_results(self.save(HEAD + "".join(ROWS[:3] + ROWS[40:80])))
        points, families = weighted(results, results.agents[0])
        self.assertEqual((sorted(round(w, 4) for _, w, _ in points), families),
                         ([0.2929, 0.2929, 0.4142], 2))

    def test_agents_with_no_answer_or_no_date_are_named_and_left_out(self):
        rows = (ROWS + agent("Ace", "2024-01-01", lambda i: 8) + agent("Dud", "2024-01-02", lambda i: 0)
                + agent("Odd", "2024-01-03", lambda i: i // 5) + agent("Undated", "", lambda i: 8 - i // 5)
                + agent("Far", "2024-01-04", lambda i: 7 - (i == 39)))
        result = self.analyse(rows)
        self.assertIn("may miss the real frontier: Ace, Far.", result["notes"][0])
        self.assertEqual(result["trend"], self.analyse(ROWS)["trend"])
        self.assertEqual({m["model"]: m["status"] for m in result["models"] if m["p50"] is None},
                         {"Ace": "all_succeeded", "Dud": "all_failed", "Odd": "not_decreasing",
                          "Far": "extrapolated"})
        self.assertIn("(no date): Undated. Left out of the trend (no horizon): Ace, Dud, Odd, Far.",
                      self.output(rows))

    def test_draws_with_no_horizon_leave_an_end_open(self):
        rows = agent("Near", "", lambda i: 8 if i < 38 else 2)
        model, = self.analyse(rows)["models"]
        self.assertTrue(model["p50_low"] and model["p50_high"] is None)
        self.assertIn("or more", self.output(rows))

    def test_a_clean_split_gives_the_whole_gap_and_no_false_precision(self):
        for lengths in ({1: 4, 5: 4, 60: 0, 480: 0}, {1: 4, 5: 3, 60: 0, 480: 0}):
            rows = [f"A,,t{d}-{i},f{d}-{i},{d},4,{passes}\n" for d, passes in lengths.items()
                    for i in range(10)]
            result = self.analyse(rows)
            self.assertEqual([result["models"][0][key] for key in ("p50_low", "p50_high")], [5, 60])
            self.assertIn("split cleanly", result["notes"][0])

    def test_too_few_families_or_agents(self):
        rows = [row for row in ROWS if row.split(",")[3] in ("family05", "family09", "family15")]
        result = self.analyse(rows)
        self.assertEqual({m["p50_low"] for m in result["models"]}, {None})
        self.assertEqual(result["trend"]["tasks_only"], [None, None])
        self.assertIn("Too few task families", self.output(rows))
        self.assertIsNone(self.analyse(ROWS[:40])["trend"])
        self.assertEqual(self.analyse(ROWS[:80])["trend"]["tasks_and_models"], [None, None])

    def test_bad_options_get_one_line(self):
        for flags, cause in ((["--draws", 10], "--draws = 10"), (["--draws", 10 ** 9], "--draws"),
                             (["--draws", "x"], "--draws"), (["--penalty", -1], "--penalty"),
                             (["--penalty", "nan"], "--penalty"), (["gone.csv"], "gone.csv: cannot"),
                             ([self.folder], "cannot be read"), (["--dates", "gone"], "gone: cannot")):
            done = python(script(7), *flags)
            self.assertEqual((done.returncode, done.stdout, done.stderr.count(b"\n")), (1, b"", 1))
            self.assertIn(cause, done.stderr.decode())
