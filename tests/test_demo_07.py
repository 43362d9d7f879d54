"""Demo 07: each part's numbers, and the claim of its takeaway.

test_your_data.py and test_growth.py go further, by way of the JSON.
"""

from math import log2
from random import Random
from statistics import fmean

from by_hand import length_at, line_through, records, rise, success
from reading import Near, Reader, Seen, about, numbers
from support import Analysing
from test_growth import LENGTHS, agent, series
from tools.capture import into_parts

from helpers.screen import Screen

HORIZONS = (3, 9, 5, 30, 80, 70, 400)  # agents 0 to 6, released 200 days apart
SPOTS = [(200 * n, log2(horizon)) for n, horizon in enumerate(HORIZONS)]


class Parts(Analysing, Reader):
    def look(self, part, rows, *flags):
        self.output(rows, *flags)
        return Seen(into_parts(Screen.shown, "")[part - 1].items)


class TheHorizons(Parts):
    def test_the_columns_and_the_longest_horizon(self):
        seen = self.look(1, series(3, 40, 9, 20000), "--draws", 0)
        self.assertSays(seen.setup, 4, 50, 50, 200000)
        for level in (50, 80):
            lengths = [length_at(level / 100, h, 0.7) for h in (3, 40, 9, 20000)]
            self.assertCells(
                seen.column(f"{level}%"), [about(d, 0.02) for d in lengths]
            )
        self.assertEqual(seen.names, ["3"])
        seen = self.look(1, series(3, 40, 9), "--draws", 0)
        self.assertEqual(seen.names, ["1"])
        self.assertSays(seen.result, about(40, 0.005))

    def test_the_fit_recovers_a_horizon_from_any_passes_and_failures(self):
        rng, errors = Random(0), []
        for _ in range(15):
            truth, slope = 2 ** rng.uniform(2, 9), rng.uniform(0.5, 1.5)
            rows = []
            for i, d in enumerate(LENGTHS):
                passes = sum(rng.random() < success(d, truth, slope) for _ in range(8))
                rows.append(f"A,,t{i},,{d},8,{passes}\n")
            found = numbers(self.look(1, rows, "--draws", 0).result)[-1]
            errors.append(log2(found / truth))
        self.assertLess(abs(fmean(errors)), 0.15)
        self.assertLess(max(map(abs, errors)), 0.7)


class OneAgent(Parts):
    def test_the_worst_miss_is_found_on_either_side_of_the_curve(self):
        for passes in (60, 5):
            counts = {1: 90, 4: 70, 16: 50, 64: passes, 256: 10}
            rows = [f"A,,t{d},,{d},100,{k}\n" for d, k in counts.items()]
            (model,) = self.analyse(rows)["models"]
            slope = 1.386294 / log2(model["p50"] / model["p80"])
            fitted = {d: 100 * success(d, model["p50"], slope) for d in counts}
            seen = self.look(2, rows, "--agent", "A")
            self.assertCells(seen.column("success"), counts.values())
            self.assertCells(seen.column("fitted"), fitted.values())
            self.assertSays(seen.result, abs(passes - fitted[64]), 64)
            self.assertGreater(abs(passes - fitted[64]), 10)  # one number hid that


class TheFrontier(Parts):
    def test_the_counts_the_dots_and_both_lines(self):
        rows = series(*HORIZONS) + agent("X", 50, 200, tasks=range(25))
        seen = self.look(2, rows, "--draws", 0)
        self.assertSays(seen.result, 7, 50, 5)

        def in_years(spots):
            return [(2023 + days / 365.25, 2**height) for days, height in spots]

        leaders = records(SPOTS)
        behind = [spot for spot in SPOTS if spot not in leaders]
        self.assertSpots(seen.dots("on the frontier"), in_years(leaders), 0.01)
        self.assertSpots(seen.dots("behind"), in_years(behind), 0.01)
        for label, spots in (("all", SPOTS), ("frontier's", leaders)):
            ends = [(days, line_through(spots)(days)) for days in (0, 1200)]
            self.assertSpots(seen.strokes(label)[0], in_years(ends), 0.01)

    def test_one_agent_on_two_suites_has_a_gap_and_so_gives_no_trend(self):
        for seed in range(5):
            ease = Random(seed).uniform(2, 4)  # of the odd tasks
            rows = agent("A", 0, 20, range(0, 50, 2))
            rows += agent("A again", 400, 20 * ease, range(1, 50, 2))
            found = self.analyse(rows, "--draws", 0)
            first, second = (model["p50"] for model in found["models"])
            self.assertAlmostEqual(second / first, ease, delta=0.05)
            self.assertIsNone(found["trend"])


class TheRate(Parts):
    def test_each_line_has_its_row_and_the_result_is_the_frontiers(self):
        rows = series(*HORIZONS)
        seen, trend = self.look(3, rows), self.analyse(rows)["trend"]
        lines = {
            "frontier": (records(SPOTS), trend),
            "all": (SPOTS, trend["all_agents"]),
        }
        for row, (spots, line) in lines.items():
            self.assertEqual(seen.value(row, "^agents"), len(spots))
            self.assertSays(seen.cell(row, "doubling"), Near(1 / rise(spots), 0.5))
            self.assertSays(seen.cell(row, "only"), *line["tasks_only"])
            self.assertSays(seen.cell(row, "and agents"), *line["tasks_and_models"])
        days = Near(1 / rise(records(SPOTS)), 0.5)
        self.assertSays(seen.result, days, 95, *trend["tasks_and_models"])

    def test_a_frontier_that_rises_by_luck_seldom_gets_a_doubling_time(self):
        rng, risen, stated = Random(0), 0, 0
        for _ in range(25):
            rows = series(*(2 ** rng.gauss(5, 0.6) for _ in range(6)))
            trend = self.analyse(rows, "--draws", 40)["trend"]
            risen += len(trend["models"]) > 1
            stated += trend["doubling_days"] is not None
        self.assertGreater(risen, 15)
        self.assertLessEqual(stated, 3)
