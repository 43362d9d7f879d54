"""The lessons of demos 08 to 13, each over many seeds."""

import unittest
from math import log1p
from random import Random
from statistics import fmean, pstdev

from support import demo, number_in, prose, table_of


class Preference(unittest.TestCase):
    def test_ties_lift_an_equal_worker_and_the_interval_covers(self):
        lesson = demo(8)
        for ties, expected in ((0, 0.5), (0.3, 0.65), (0.7, 0.85)):
            scores = [lesson.equal_workers(Random(seed), ties) for seed in range(600)]
            self.assertAlmostEqual(fmean(scores), expected, delta=0.006)
            held = fmean(lesson.wilson(score, 220).holds(expected) for score in scores)
            self.assertAlmostEqual(held, 0.95, delta=0.035)

    def test_an_equal_worker_with_the_ties_needed_gets_the_headline(self):
        rows, lesson = table_of(8, 2), demo(8)
        ties = number_in(rows["GPT-5.5"]["ties needed"]) / 100
        scores = [lesson.equal_workers(Random(seed), ties) for seed in range(400)]
        self.assertAlmostEqual(fmean(scores), 0.849, delta=0.005)
        self.assertEqual(rows["Claude Opus 4.1"]["ties needed"], "impossible")

    def test_the_speedup_in_hours_of_work(self):
        # Of 100 hours, 60 are deliverables: 0.6 to make, 15 to review, 12 to redo.
        by_hand = 100, 60 / 15.6, 60 / 27.6, 100 / 67.6
        for ours, theirs in zip(demo(8).speedups(0.8).values(), by_hand):
            self.assertAlmostEqual(ours, theirs)


class Budget(unittest.TestCase):
    def test_the_ranking_flips(self):
        rows = table_of(9, 2)
        for budget, low, high in (
            ("2 h", 3.5, 5),
            ("8 h", 0.85, 1),
            ("32 h", 0.43, 0.6),
        ):
            ratio = float(rows[budget]["agent"]) / float(rows[budget]["human"])
            self.assertTrue(low < ratio < high)
        self.assertIn("passes to the human between 4 h and 8 h", prose(9, 1))

    def test_the_best_of_k_is_that_of_real_contests(self):
        lesson, rng = demo(9), Random(0)
        for k in (1, 8):
            bests = [max(rng.gauss(0, 1) for _ in range(k)) for _ in range(10000)]
            simulated = fmean(lesson.luck(lesson._AGENT, z) for z in bests)
            self.assertAlmostEqual(
                lesson.best_luck(lesson._AGENT, k), simulated, delta=0.02
            )

    def test_no_k_beats_the_one_called_best(self):
        for hours, budget in ((0.1, 1), (0.3, 2), (8, 2), (0.7, 1.7)):
            lesson = demo(9, AGENT_HOURS=hours, AGENT_LUCK=1.2, REPEATS=1000)
            for worker, total in ((lesson._AGENT, budget), (lesson._HUMAN, 9 * budget)):
                scores = [
                    lesson.mean_score(worker, total / k) * lesson.best_luck(worker, k)
                    for k in range(1, 25)
                ]
                self.assertEqual(lesson.best_plan(worker, total).score, max(scores))

    def test_only_noise_overstates_the_best(self):
        noisy, exact = demo(9, REPEATS=1000), demo(9, REPEATS=1000, SCORE_NOISE=0)
        for seed in range(15):
            self.assertAlmostEqual(*noisy.noisy_pick(seed, 1), delta=0.03)
            reported, true = noisy.noisy_pick(seed, 16)
            self.assertGreater(reported, true + 0.15)
            self.assertEqual(*exact.noisy_pick(seed, 4))

    def test_the_sentences_follow_the_result(self):
        self.assertNotIn("lead passes", prose(9, 1, AGENT_LEVEL=5))
        self.assertNotIn("overstated", prose(9, 3, SCORE_NOISE=0))


class Trial(unittest.TestCase):
    def test_a_fair_trial_is_unbiased_and_covers_even_when_developers_differ(self):
        for edits in (
            {},
            {"DEVELOPER_SPREAD": 1},
            {"DEVELOPERS": 5, "TIME_CHANGE": -0.3},
        ):
            lesson = demo(10, REPEATS=600, **edits)
            trials = lesson.study("test", 0, 0)
            estimates = [trial.estimate for trial in trials]
            within = 4 * pstdev(estimates) / 600**0.5
            self.assertAlmostEqual(
                fmean(estimates), log1p(lesson.TIME_CHANGE), delta=within
            )
            self.assertAlmostEqual(lesson.coverage(trials), 0.95, delta=0.035)

    def test_withholding_biases_it_only_with_foresight(self):
        def bias(foresight, design):
            trials = demo(10, FORESIGHT=foresight, REPEATS=600).study("test", *design)
            return fmean(trial.estimate for trial in trials) - log1p(0.19)

        for design in ((0.3, 0), (0, 0.25)):
            self.assertGreater(bias(0.7, design), 0.035)
            self.assertLess(abs(bias(0, design)), 0.018)

    def test_the_share_named_is_withheld_even_from_four_tasks(self):
        lesson, rng = demo(10), Random(0)
        kept = fmean(len(lesson.volunteers(rng, 4, 1, 0.1)) for _ in range(4000))
        self.assertAlmostEqual(kept, 3.6, delta=0.03)

    def test_a_large_effect_is_never_taken_for_none(self):
        self.assertIn(
            " 0% also hold 'no effect'", prose(10, 2, TIME_CHANGE=1.7, REPEATS=40)
        )

    def test_students_t(self):
        for df, tabled in ((2, 4.303), (3, 3.182), (15, 2.131), (60, 2.000)):
            self.assertAlmostEqual(demo(10).t_95(df) / tabled, 1, delta=0.002)

    def test_the_sentence_follows_the_result(self):
        self.assertIn("AI looks worse", prose(10, 3, REPEATS=100))
        self.assertIn("AI looks better", prose(10, 3, REPEATS=100, FORESIGHT=-0.7))
        self.assertIn(
            "no clear bias", prose(10, 3, REPEATS=100, HOLD_BACK=0, DROP_OUT=0)
        )


class Aging(unittest.TestCase):
    def test_each_failure_breaks_the_ranking_and_its_check_restores_it(self):
        lesson = demo(11, REPEATS=40)
        for seed in range(20):
            rng = Random(seed)
            for failure in lesson.failures(seed):
                self.assertLess(lesson.leaderboard(rng, failure.broken).right, 0.55)
                self.assertGreater(lesson.leaderboard(rng, failure.checked).right, 0.65)

    def test_a_tie_is_not_a_wrong_order(self):
        row = table_of(11, 1, CEILING_SHIFT=20, REPEATS=40)["ceiling"]
        self.assertEqual((row["tied"], row["wrong"]), ("100%", "0%"))

    def test_saturation_hides_the_leaders_regression_but_not_the_weakests(self):
        tables = [table_of(11, 2, SEED=seed, REPEATS=40) for seed in range(15)]

        def detected(gap):
            return fmean(number_in(table[gap]["detected"]) for table in tables)

        self.assertGreater(detected("A has lost 1.5 logits"), 94)
        self.assertAlmostEqual(detected("D has lost 1.5 logits"), 20, delta=9)
        self.assertLess(detected("D is better than C"), 6)


class Ledger(unittest.TestCase):
    def setUp(self):
        self.lesson = demo(12)
        self.whole = {field: f"some {field}" for field in self.lesson._FIELDS}
        self.whole["kind"] = "measurement"

    def test_the_real_claims(self):
        claims = {claim["headline"]: claim for claim in self.lesson.CLAIMS}
        for one, other, field in (
            ("Claude Opus 4.5: 320 minutes", "Claude Opus 4.5: 293 minutes", "scoring"),
            ("Claude Opus 4.6: 719 minutes", "Claude Opus 4.6: 384 minutes", "tasks"),
            ("GPT-5.5 on HLE: 41.4%", "GPT-5.5 on HLE: 52.2%", "tools"),
        ):
            verdict = self.lesson.compare(claims[one], claims[other])
            self.assertEqual(verdict, ("not comparable", [field]))

    def test_unknown_never_counts_as_equal_and_never_hides_a_difference(self):
        blanks = [
            None,
            "",
            " ",
            "Unknown",
            "?",
            "-",
            "N/A",
            "not reported",
            "TBD",
            "tba",
        ]
        blanks += ["Not specified.", "unspecified", "not_given", "no data", "未公开"]
        blanks += ["budget not stated in the paper", "to be confirmed", "don’t know"]
        for seed, text in enumerate(blanks * 3):
            blank, changed = Random(seed).sample(self.lesson.MUST_MATCH, 2)
            claim = {**self.whole, blank: text}
            self.assertEqual(
                self.lesson.compare(claim, claim), ("cannot tell", [blank])
            )
            other = {**self.whole, changed: "other"}
            self.assertEqual(
                self.lesson.compare(claim, other), ("not comparable", [changed])
            )

    def test_a_stated_absence_is_known_and_the_system_may_differ(self):
        for text in ("no tools", "none", "not used", "unlimited"):
            claim = {**self.whole, "tools": text}
            other = {**claim, "system": "another", "harness": "another"}
            self.assertEqual(self.lesson.compare(claim, other).word, "comparable")

    def test_a_comparable_verdict_shows_its_grounds(self):
        rows = table_of(12, 3, CLAIMS=[self.whole, {**self.whole, "system": "B"}])
        self.assertEqual(rows["budget"]["in A and B"], "some budget")
        self.assertEqual(rows["system"]["in A and B"], "some system; B")

    def test_a_student_can_add_a_bare_headline(self):
        claims = [self.whole, {"headline": "AI 超过博士"}]
        self.assertIn("A-B cannot tell", prose(12, 2, CLAIMS=claims))


class Progress(unittest.TestCase):
    def test_the_reported_growth_is_skill_plus_what_the_budget_buys(self):
        rows = table_of(13, 2)
        for name, column, growth in (
            ("skill and budget", "as reported", 2.7),
            ("skill and budget", "budget frozen", 1.2),
            ("skill alone, as fast as both", "budget frozen", 2.7),
            ("budget alone", "as reported", 1.5),
        ):
            self.assertAlmostEqual(
                365.25 / number_in(rows[name][column]), growth, delta=0.03
            )
        frozen = table_of(13, 2, MODEL_SPREAD=0)["budget alone"]["budget frozen"]
        self.assertEqual(frozen, "no growth")

    def test_a_cap_bends_the_trend_to_that_of_skill(self):
        self.assertIn("from 135 days to 304 days", prose(13, 3, MODEL_SPREAD=0))
        self.assertIn("Too few generations", prose(13, 3, BUDGET_CAP=10**6))

    def test_the_real_anchor(self):
        gain = number_in(prose(13, 4).split("That is ")[1])
        self.assertAlmostEqual(3.1 * 5**gain, 10.5, delta=0.1)
