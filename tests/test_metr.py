"""Demo 07 against METR's real data, which is not distributed with this project."""

import csv
import json
import re
import unittest
from statistics import fmean, median

from support import METR, needs_metr, python, script

from helpers import published
from helpers.opus import IF_ALIKE, NEAR_THE_HORIZON
from helpers.reader.results import read_results
from helpers.your_data.analysis import estimate, fit_agent


def analyse(name, *flags):
    result = json.loads(python(script(7), METR / name, "--json", *flags).stdout)
    return {model["model"]: model for model in result["models"]}, result["trend"]


def metrs_rows():
    with open(METR / "metr_published_horizons.csv", encoding="utf-8") as file:
        return list(csv.DictReader(file))


@needs_metr
class Published(unittest.TestCase):
    def reproduce(self, file, edition, penalty, count):
        models, trend = analyse(file, "--penalty", penalty)
        rows = [
            r for r in metrs_rows() if (r["edition"], r["suite"]) == (edition, "1.1")
        ]
        self.assertEqual(len(rows), count)

        def misses(*keys):
            return [
                abs(models[r["model"]][k] / float(r[k]) - 1) for r in rows for k in keys
            ]

        self.assertLess(max(misses("p50", "p80")), 0.0025)
        self.assertLess(
            median(misses("p50_low", "p50_high", "p80_low", "p80_high")), 0.06
        )
        return trend

    def test_january(self):
        self.reproduce("metr_th11_counts.csv", "2026-01", 0.1, 14)

    def test_march_from_the_yaml(self):
        trend = self.reproduce("metr_task_results.yaml", "2026-03", 0.00001, 19)
        self.assertEqual(round(trend["doubling_days"], 1), 128.7)
        self.assertEqual(
            [len(trend["models"]), len(trend["all_agents"]["models"])], [14, 19]
        )
        ends = trend["tasks_only"] + trend["tasks_and_models"]
        for ours, theirs in zip(ends, (105, 157, 89, 173)):
            self.assertAlmostEqual(ours / theirs, 1, delta=0.06)

    def test_opus_4_6_is_surely_ahead_though_the_intervals_overlap(self):
        results = read_results(str(METR / "metr_th11_counts.csv"))
        pair = [one for one in results.agents if re.search(r"Opus 4\.[56]", one.name)]
        old, new = estimate(results._replace(agents=pair), range(228), 1e-5, 1000, 1)
        self.assertGreater(old.interval(0.5).high, new.interval(0.5).low + 0.5)
        leads = sum(a < b for a, b in zip(old.draws[0.5], new.draws[0.5]))
        self.assertGreater(leads, 990)

    def test_metrs_single_runs(self):
        dates = METR / "metr_release_dates.yaml"
        models, trend = analyse(
            "metr_runs_excerpt.jsonl", "--draws", 0, "--dates", dates
        )
        for name, answer in (
            ("GPT-4 0314", [4.351, 0.4494]),
            ("o1-preview", [38.24, 2.370]),
            ("human", [921.9, 96.61]),
        ):
            self.assertEqual(
                [float(f"{models[name][k]:.4g}") for k in ("p50", "p80")], answer
            )
        self.assertEqual(models["davinci-002"]["status"], "all_failed")
        self.assertEqual(trend["models"], ["GPT-4 0314", "o1-preview"])

    def test_opus_near_its_horizon(self):
        results = read_results(str(METR / "metr_th11_counts.csv"))
        agent = next(one for one in results.agents if "Opus 4.5" in one.name)
        curve, rates, chances = fit_agent(results, agent, 1e-5).curve, [], []
        for task, (runs, passes) in agent.counts.items():
            if runs >= 4 and 0.5 <= results.tasks[task].minutes / curve.horizon() <= 2:
                rates.append(passes / runs)
                chances.append(curve.chance(results.tasks[task].minutes))
        for shares, ps, runs in (
            (NEAR_THE_HORIZON, rates, 9999),
            (IF_ALIKE, chances, 4),
        ):
            always, never = (
                fmean(p**runs for p in ps),
                fmean((1 - p) ** runs for p in ps),
            )
            for ours, due in zip(
                shares, (4, fmean(ps), always, 1 - always - never, never)
            ):
                self.assertAlmostEqual(ours, due, delta=0.001)

    def test_the_table_that_the_demos_quote(self):
        for theirs in metrs_rows():
            edition = published.read_edition("edition", theirs["edition"])
            name = theirs["model"].replace(" (Inspect)", "")
            (ours,) = [row for row in edition.rows if row.name == name]
            self.assertEqual(str(ours.released), theirs["release_date"])
            figures = zip(
                ("p50", "p50_low", "p50_high", "p80"),
                (ours.p50, *ours.p50_interval, ours.p80),
            )
            for key, value in figures:
                if value:
                    self.assertAlmostEqual(value / float(theirs[key]), 1, places=5)
