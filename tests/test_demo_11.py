"""Demo 11: each part's numbers, and the claim of its takeaway."""

from math import exp
from random import Random
from statistics import NormalDist, fmean

from reading import Lesson, Near, look, look_at
from support import demo

DIFFICULTIES = [NormalDist().inv_cdf((i + 0.5) / 500) for i in range(500)]


def mean_score(ability):
    return 100 * fmean(1 / (1 + exp(item - ability)) for item in DIFFICULTIES)


class FourFailures(Lesson):
    def test_each_failure_moves_the_scores_that_it_should(self):
        edits = {"LEAKED_SHARE": 0.6, "EXPLOIT_SHARE": 0.3, "TOOL_GAIN": 3}
        edits.update(ABILITIES=(1, -1, 0), CEILING_SHIFT=2, ITEMS=1500, REPEATS=40)
        seen, (a, b, c) = look(11, 1, **edits), map(mean_score, (-1, 0, 1))
        broken = {
            "ceiling": list(map(mean_score, (1, 2, 3))),
            "contamination": [a, 60 + 0.4 * b, c],
            "protocol drift": [a, mean_score(3), c],
            "exploits": [a, 30 + 0.7 * b, c],
        }
        self.assertEqual(seen.headings[1:-1], list("ABC"))
        self.assertRegex(
            " ".join(row[0] for row in seen.rows),
            "healthy ceiling .*harder.* contamination .*fresh.* protocol drift "
            ".*tools.* exploits .*drop",
        )
        for name, *scores, _ in seen.rows:
            expected = broken.get(name, [a, b, c])
            self.assertCells(scores, [Near(score, 2.5) for score in expected])
        self.assertEqual(seen.value("healthy", "order"), 100)
        self.assertEqual(seen.value("contamination", "order"), 0)
        moved = [Near(seen.value(row, "^B$"), 0.05) for row in ("healthy", "contam")]
        self.assertSays(seen.result, *moved)
        self.assertRegex(seen.result, r"\bB\b")

    def test_each_failure_breaks_the_ranking_and_its_check_restores_it(self):
        lesson = demo(11, REPEATS=40)
        for seed in range(15):
            rng = Random(seed)
            for failure in lesson.failures(seed):
                self.assertLess(lesson.leaderboard(rng, failure.broken).right, 0.55)
                self.assertGreater(lesson.leaderboard(rng, failure.checked).right, 0.65)

    def test_fresh_items_are_new_and_an_audit_drops_the_items_that_were_free(self):
        ceiling, leak, drift, exploit = demo(11, LEAKED_SHARE=0.1).failures(0)
        usual = drift.broken[0]  # model A's chances, which only the ceiling changes
        for failure in (ceiling, leak):
            self.assertFalse(set(failure.checked[0]) & set(usual))
        self.assertEqual(drift.checked[0], usual)
        earned = [chance for chance in exploit.broken[1] if chance < 1]
        self.assertEqual((exploit.checked[1], len(earned)), (earned, 90))

    def test_the_score_does_not_reveal_which_failure_it_was(self):
        seen = look(11, 1, REPEATS=40)
        scores = [seen.value(row, "^B$") for row in ("contam", "drift", "exploits")]
        self.assertLess(max(scores) - min(scores), 3)

    def test_a_tie_is_not_the_right_order(self):
        seen = look(11, 1, CEILING_SHIFT=20, REPEATS=40)
        self.assertEqual(seen.value("ceiling", "order"), 0)

    def test_of_two_models_the_weaker_is_favoured_so_the_order_can_break(self):
        seen = look(11, 1, ABILITIES=(0, 1), REPEATS=40)
        for row in ("contamination", "drift", "exploits"):
            self.assertGreater(seen.value(row, "^A$"), seen.value(row, "^B$"))
            self.assertLess(seen.value(row, "order"), 10)
        self.assertRegex(seen.result, r"\bA\b")
        self.assertSays(seen.result, Near(50, 4), Near(85, 3))


class Saturated(Lesson):
    def test_each_gap_has_its_row_and_the_result_is_weakest_then_strongest(self):
        lesson = demo(11, ABILITIES=(3, 1, 2), REGRESSION=0.5)
        lesson.detected = lambda rng, items, better, worse: better / 10 + worse / 50
        seen = look_at(lesson.saturated)
        for row, share in (("C is.* B", 34), ("to A", 11), ("to B", 23), ("to C", 35)):
            self.assertEqual(seen.value(row, "detect"), share)
        self.assertSays(seen.result, 11, 35)

    def test_detection_has_the_power_of_a_test_at_1_96_standard_errors(self):
        lesson, rng = demo(11, REPEATS=1000, ITEMS=200), Random(0)
        for ability in (0, 0.4):
            gap = 1 / (1 + exp(-ability)) - 0.5
            power = NormalDist().cdf(gap / (0.5 / 200) ** 0.5 - 1.96)
            found = lesson.detected(rng, [0] * 200, ability, 0)
            self.assertAlmostEqual(found, power, delta=0.055 if ability else 0.017)

    def test_saturation_hides_the_leaders_regression_but_not_the_weakests(self):
        seen = [look(11, 2, SEED=seed, REPEATS=40) for seed in range(15)]

        def detected(gap):
            return fmean(one.value(gap, "detect") for one in seen)

        self.assertGreater(detected("to A"), 94)
        self.assertAlmostEqual(detected("to D"), 20, delta=9)
        self.assertLess(detected("D is.* C"), 6)
        healthy = look(11, 2, CEILING_SHIFT=0, REPEATS=40)
        self.assertGreater(healthy.value("D is.* C", "detect"), 60)
