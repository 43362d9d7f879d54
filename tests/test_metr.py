"""Demo 07 against METR's real data, which is not distributed with this project."""
import csv
import json
import unittest
from statistics import median

from support import METR, needs_metr, python, script

from helpers import published


def analyse(name, *flags):
    result = json.loads(python(script(7), METR / name, "--json", *flags).stdout)
    return {model["model"]: model for model in result["models"]}, result["trend"]


def edition(name):
    with open(METR / "metr_published_horizons.csv", encoding="utf-8") as file:
        return [row for row in csv.DictReader(file) if row["edition"] == name and row["suite"] == "1.1"]


@needs_metr
class Published(unittest.TestCase):
    def reproduce(self, name, penalty, count):
        models, trend = analyse("metr_th11_counts.csv", "--penalty", penalty)
        rows = edition(name)
        self.assertEqual(len(rows), count)

        def misses(*keys):
            return [abs(models[row["model"]][key] / float(row[key]) - 1) for row in rows for key in keys]

        self.assertLess(max(misses("p50", "p80")), 0.0025)
        self.assertLess(median(misses("p50_low", "p50_high", "p80_low", "p80_high")), 0.06)
        return trend

    def test_january(self):
        self.reproduce("2026-01", 0.1, 14)

    def test_march(self):
        trend = self.reproduce("2026-03", 0.00001, 19)
        self.assertEqual((round(trend["doubling_days"], 1), len(trend["models"])), (128.7, 14))
        for ours, theirs in zip(trend["tasks_only"] + trend["tasks_and_models"], (105, 157, 89, 173)):
            self.assertAlmostEqual(ours / theirs, 1, delta=0.06)

    def test_metrs_own_format(self):
        models, trend = analyse("metr_runs_excerpt.jsonl", "--draws", 0, "--dates",
                                METR / "metr_release_dates.yaml")
        answers = {"GPT-4 0314": (4.351, 0.4494), "o1-preview": (38.24, 2.370), "human": (921.9, 96.61)}
        for name, answer in answers.items():
            self.assertEqual(tuple(float(f"{models[name][key]:.4g}") for key in ("p50", "p80")), answer)
        self.assertEqual((models["davinci-002"]["status"], models["davinci-002"]["p50"]),
                         ("all_failed", None))
        self.assertEqual(trend["models"], ["GPT-4 0314", "o1-preview"])

    def test_the_table_that_the_demos_quote(self):
        for name, ours in published.EDITIONS.items():
            for row in edition(name):
                agent = row["model"].replace(" (Inspect)", "")
                self.assertEqual(ours[agent], (row["release_date"], float(f"{float(row['p50']):.6g}")))
                if name == "2026-03":
                    self.assertAlmostEqual(published.RATIOS[agent],
                                           float(row["p50"]) / float(row["p80"]), places=3)
