"""Demo 08: each part's numbers, and the claim of its takeaway."""

from random import Random
from statistics import fmean

from reading import Lesson, Near, look
from support import demo

SCORES = {"GPT-5$": 0.388, "GPT-5.5": 0.849}


class Parity(Lesson):
    def test_the_plot_and_the_result(self):
        seen = look(8, 1, TIE_SHARES=(0.6, 0.2), TASKS=150)
        self.assertSays(seen.setup, 150, 400)
        self.assertSays(seen.result, 60, Near(80, 0.5))
        self.assertSpots(seen.strokes("/ 2")[0], [(0, 0.5), (1, 1)])
        self.assertSpots(seen.dots("mean"), [(0.2, 0.6), (0.6, 0.8)], 0.012)
        for bar, ties, mean in zip(seen.strokes("95%"), (0.2, 0.6), (0.6, 0.8)):
            half = 1.96 * (mean * (1 - mean) / 150) ** 0.5
            self.assertSpots(bar, [(ties, mean - half), (ties, mean + half)], 0.035)

    def test_ties_lift_an_equal_worker(self):
        lesson = demo(8)
        for ties, expected in ((0, 0.5), (0.3, 0.65), (0.7, 0.85)):
            scores = [lesson.equal_workers(Random(seed), ties) for seed in range(600)]
            self.assertAlmostEqual(fmean(scores), expected, delta=0.006)


class RealScores(Lesson):
    def test_the_published_split_and_what_an_equal_worker_would_score(self):
        seen = look(8, 2)
        rows = [
            [35.5, 3.3, 61.2, 38.8, 52],
            [49.8, 21.1, 29.1, 70.9, 61],
            [60, 14.1, 25.9, 74.1, 57],
            [[], [], 15.1, 84.9, []],
        ]
        self.assertRegex(" ".join(seen.headings), "wins ties losses wins . ties if")
        self.assertCells(sum((row[1:] for row in seen.rows), []), sum(rows, []))
        self.assertSays(seen.result, 52, 61, 84.9)


class TheWholeJob(Lesson):
    def test_the_speedups_in_hours_of_work(self):
        """Of 100 hours, 70 are deliverables: 1.4 to make, and 7 to review."""
        seen = look(8, 3, RAW_SPEEDUP=50, REVIEW_SHARE=0.1, DELIVERABLE_SHARE=0.7)
        self.assertSays(seen.setup, 10, 70)
        for model, score in SCORES.items():
            hours = 8.4 + 70 * (1 - score)
            ladder = {"only": 50, "checks": 70 / 8.4, "redoes": 70 / hours}
            for row, speedup in {**ladder, "rest": 100 / (hours + 30)}.items():
                self.assertSays(seen.cell(row, model), speedup)
        self.assertEqual(seen.names, ["GPT-5.5"])
        self.assertSays(seen.result, 50, 100 / (hours + 30))

    def test_once_the_model_is_fast_a_faster_one_hardly_helps(self):
        rng = Random(0)
        for _ in range(10):
            edits = {
                "REVIEW_SHARE": rng.uniform(0.1, 1),
                "DELIVERABLE_SHARE": rng.random(),
            }
            fast, faster = (
                look(8, 3, RAW_SPEEDUP=raw, **edits).value("rest", "GPT-5.5")
                for raw in (100, 10000)
            )
            self.assertTrue(fast <= faster < 1.05 * fast < 5)
