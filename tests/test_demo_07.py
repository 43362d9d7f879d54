"""Demo 07: each part's numbers, and the claim of its takeaway.

test_your_data.py and test_growth.py go further, by way of the JSON.
"""

from math import log2

from by_hand import length_at, line_through, records, rise, success
from reading import Near, Reader, Seen, about
from support import Analysing
from test_growth import agent, series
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
        self.assertEqual(seen.names, ["1", "2", "3"])
        seen = self.look(1, series(3, 40, 9), "--draws", 0)
        self.assertEqual(seen.names, ["1", "2"])
        self.assertSays(seen.result, about(40, 0.005))


class OneAgent(Parts):
    def test_the_worst_miss_is_found_on_either_side_of_the_curve(self):
        for passes in (60, 5):
            counts = {1: 90, 4: 70, 16: 50, 64: passes, 256: 10}
            rows = [f"A,,t{d},,{d},100,{k}\n" for d, k in counts.items()]
            (model,) = self.analyse(rows)["models"]
            slope = 1.386294 / log2(model["p50"] / model["p80"])
            fitted = {d: 100 * success(d, model["p50"], slope) for d in counts}
            seen = self.look(2, rows + ["AB,,t1,,1,9,0\n"], "--agent", "a")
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
