"""Demo 10: each part's numbers, and the claim of its takeaway."""

from math import exp, log1p
from random import Random
from statistics import NormalDist, fmean, median, pstdev

from by_hand import middle_95
from reading import Lesson, Near, look
from support import demo


def change(effect):
    return 100 * (exp(effect) - 1)


def holding(trials, effect):
    return 100 * fmean(low <= effect <= high for _, (low, high) in trials)


class TheRealTrial(Lesson):
    def test_belief_and_the_clock_are_as_published_and_point_opposite_ways(self):
        seen = look(10, 1)
        self.assertSays(seen.setup, 16, 246)
        for row, percent in (("forecast", -24), ("belief", -20), ("clock", 19)):
            self.assertEqual(seen.value(row, "change"), percent)
        self.assertSays(seen.rows[-1][0], 95, 2, 39)
        self.assertSays(seen.result, 20, 19)


class AFairTrial(Lesson):
    def test_the_plot_and_the_result_count_the_trials(self):
        edits = {"TIME_CHANGE": -0.1, "REPEATS": 100}
        seen, trials = look(10, 2, **edits), demo(10, **edits).study(1, 0, 0)
        self.assertSays(seen.setup, 16, 246, -10)
        self.assertSays(
            seen.result, 100, holding(trials, log1p(-0.1)), holding(trials, 0)
        )
        for label, level in (("no effect", 1), ("truth", 0.9)):
            self.assertSpots([[y for _, y in seen.strokes(label)[0]]], [(level, level)])
        shown = list(enumerate(trials[:20], 1))
        self.assertSpots(seen.dots("estim"), [(n, exp(t.estimate)) for n, t in shown])
        ends = [(n, exp(end)) for n, trial in shown for end in trial.ends]
        self.assertSpots(sum(seen.strokes("interval"), []), ends)

    def test_every_task_is_given_out_even_if_they_do_not_divide_evenly(self):
        lesson, shares = demo(10), []
        lesson.developers_gap = lambda rng, own, tasks: shares.append(len(tasks)) or own
        lesson.trial(Random(0), 0, 0)
        self.assertEqual((sum(shares), set(shares)), (246, {15, 16}))

    def test_it_is_unbiased_and_covers_even_when_developers_differ(self):
        for edits in (
            {},
            {"DEVELOPER_SPREAD": 1},
            {"DEVELOPERS": 5, "TIME_CHANGE": -0.3},
        ):
            lesson = demo(10, REPEATS=600, **edits)
            trials, truth = lesson.study("test", 0, 0), log1p(lesson.TIME_CHANGE)
            estimates = [trial.estimate for trial in trials]
            within = 4 * pstdev(estimates) / 600**0.5
            self.assertAlmostEqual(fmean(estimates), truth, delta=within)
            self.assertAlmostEqual(holding(trials, truth), 95, delta=3.5)
            variance = lesson.DEVELOPER_SPREAD**2 / lesson.DEVELOPERS
            variance += (0.3**2 + 2 * 0.5**2) / 123  # tasks in each arm
            self.assertAlmostEqual(pstdev(estimates) / variance**0.5, 1, delta=0.1)

    def test_the_interval_is_students_t_on_the_developers_gaps(self):
        lesson, gaps = demo(10, DEVELOPERS=4), iter([1, 1, 1, 5])  # mean 2, sd 2
        lesson.developers_gap = lambda *_: next(gaps)
        estimate, ends = lesson.trial(Random(0), 0, 0)
        self.assertSpots([(estimate, *ends)], [(2, 2 - 3.1824, 2 + 3.1824)], 1e-4)

    def test_a_small_trial_often_misses_a_real_effect_but_never_a_huge_one(self):
        self.assertAlmostEqual(holding(demo(10).study("test", 0, 0), 0), 50, delta=9)
        self.assertSays(look(10, 2, TIME_CHANGE=1.7, REPEATS=40).result, 40, 0)


class Withholding(Lesson):
    def test_each_row_is_its_own_design_and_the_result_is_both(self):
        edits = {"HOLD_BACK": 0.5, "DROP_OUT": 0.25, "REPEATS": 40, "TIME_CHANGE": 0.1}
        seen, lesson = look(10, 3, **edits), demo(10, **edits)
        designs = {
            "nothing": (0, 0),
            "50.*tasks": (0.5, 0),
            "25.*developers": (0, 0.25),
        }
        for row, design in {**designs, "both": (0.5, 0.25)}.items():
            trials = lesson.study(1, *design)
            effects = [trial.estimate for trial in trials]
            self.assertSays(seen.cell(row, "median"), change(median(effects)))
            self.assertSays(seen.cell(row, "95%"), *map(change, middle_95(effects)))
            self.assertSays(seen.cell(row, "holds"), holding(trials, log1p(0.1)))
        self.assertSays(seen.result, change(median(effects)), 10)

    def test_ai_looks_worse_by_as_much_as_people_can_foresee(self):
        """Cutting a normal's lowest share moves its mean by density / what is left."""
        normal = NormalDist()
        for foresight in (0.7, 0, -0.7):
            lesson = demo(10, FORESIGHT=foresight, NOISE=0.01, REPEATS=150)
            for design, spread in (((0.5, 0), 0.3), ((0, 0.25), 0.2)):
                share = max(design)
                shift = normal.pdf(normal.inv_cdf(share)) / (1 - share)
                found = fmean(one.estimate for one in lesson.study("test", *design))
                bias = foresight * spread * shift
                self.assertAlmostEqual(found - log1p(0.19), bias, delta=0.02)

    def test_withholding_nothing_gives_no_bias(self):
        seen = look(10, 3, HOLD_BACK=0, DROP_OUT=0, REPEATS=60)
        self.assertSays(seen.result, Near(19, 5), 19)

    def test_the_share_named_is_withheld_even_from_four_tasks(self):
        lesson, rng = demo(10), Random(0)
        kept = fmean(len(lesson.volunteers(rng, 4, 1, 0.1)) for _ in range(4000))
        self.assertAlmostEqual(kept, 3.6, delta=0.03)
