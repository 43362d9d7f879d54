"""Demo 07's comparison: on which tasks, and who enters it."""

import re
import shlex
from random import Random

from support import Analysing
from test_growth import CLEAN, LENGTHS, agent, doubling_agents, series

from common import logistic


def roster(rng):
    """Each agent's tasks: one of a few overlapping suites, with gaps of its own."""
    suites = [range(rng.randint(0, 12), rng.randint(36, 50)) for _ in range(2)]
    suites += [range(50), range(40), range(rng.randint(5, 30))]
    found = {}
    for number in range(rng.randint(2, 9)):
        gaps = rng.choice([0, 0, 0.05, 0.15, 0.3])
        found[f"m{number}"] = {t for t in rng.choice(suites) if rng.random() > gaps}
    return found


def results_of(rng, ran):
    rows = []
    for name, tasks in ran.items():
        horizon = LENGTHS[rng.randrange(50)]
        rows += agent(name, 100 * rng.randrange(9), horizon, sorted(tasks))
    return rows


def plain_block(ran, name):
    """The manual's rule, with sets: its tasks, and its agents."""
    own = ran[name]
    peers = [tasks for tasks in ran.values() if len(tasks & own) / len(own) >= 0.8]
    kept = {t for t in own if sum(t not in one for one in peers) / len(peers) < 0.2}
    return kept, {one for one in ran if len(kept - ran[one]) / len(kept) <= 0.1}


class Comparing(Analysing):
    def compared(self, rows, *flags):
        """The number of shared tasks, and the agents that ran enough of them."""
        text = self.output(rows, "--draws", 0, *flags)
        models = self.analyse(rows, "--draws", 0, *flags)["models"]
        who = {m["model"] for m in models if m["left_out_of_trend"] != "other tasks"}
        return int(re.search(r"Result: On (?:all )?(\d+)", text)[1]), who


class Blocks(Comparing):
    def test_the_largest_block_has_only_small_gaps_in_any_order_of_rows(self):
        for rng in map(Random, range(15)):
            ran = roster(rng)
            rows = results_of(rng, ran)
            number, who = self.compared(rows)
            blocks = [plain_block(ran, name) for name in ran]
            sizes = [(len(t) * len(agents), len(agents)) for t, agents in blocks]
            self.assertEqual((number * len(who), len(who)), max(sizes))
            self.assertIn((number, who), [(len(t), agents) for t, agents in blocks])
            text = self.output(rows, "--draws", 0)
            gaps = re.search(r"lack a few.*?: (.*?)\.|$", text)[1] or ""
            for lacks in re.findall(r"\((\d+)\)", gaps):
                self.assertLessEqual(int(lacks), number / 10)
            rng.shuffle(rows)
            self.assertEqual(self.output(rows, "--draws", 0), text)

    def test_tasks_of_brings_in_any_dated_agent_that_its_own_tasks_measure(self):
        brought_in = 0
        for rng in map(Random, range(10)):
            rows = results_of(rng, roster(rng))
            result = self.analyse(rows, "--draws", 0)
            promised = " ".join(n for n in result["notes"] if "names it" in n)
            for place, model in enumerate(result["models"]):
                name = model["model"]
                own = [row for row in rows if row.startswith(f"{name},")]
                (alone,) = self.analyse(own, "--draws", 0)["models"]
                is_measured = not alone["left_out_of_trend"]
                is_waiting = is_measured and bool(model["left_out_of_trend"])
                self.assertEqual(name in promised, is_waiting)
                if is_measured:
                    named = self.analyse(rows, "--draws", 0, "--tasks-of", name)
                    self.assertIsNone(named["models"][place]["left_out_of_trend"])
                    brought_in += is_waiting
        self.assertGreater(brought_in, 5)

    def test_an_agent_keeps_the_long_tasks_that_it_needs_though_its_peers_lack_them(
        self,
    ):
        rows = doubling_agents(tasks=range(40)) + agent("X", 900, LENGTHS[42])
        self.assertEqual(self.compared(rows), (40, set("ABCDX")))
        self.assertEqual(self.compared(rows, "--tasks-of", "X"), (50, {"X"}))

    def test_equal_agents_show_no_growth_when_the_newest_also_ran_easier_tasks(self):
        clear = 0
        for rng in map(Random, range(10)):
            rows = []
            for n in range(7):
                for t in range(100 if n > 2 else 80):
                    minutes, horizon = 1.08 ** (t * 37 % 80), 16 if t < 80 else 2000
                    chance = logistic(horizon, 0.7).chance(minutes)
                    passes = sum(rng.random() < chance for _ in range(4))
                    rows.append(f"{n},202{n}-01-01,t{t},,{minutes},4,{passes}\n")
            result = self.analyse(rows, "--draws", 40)
            self.assertIn("80 of the file's 100", str(result["notes"]))
            clear += result["trend"]["growth"] == "clear"
        self.assertLessEqual(clear, 1)

    def test_a_small_gap_stays_and_is_named_and_a_larger_one_does_not(self):
        nine = series(*range(4, 13))
        for rows, first, tasks, is_in in (
            (nine, 5, 50, True),
            (nine, 6, 50, False),  # over a tenth
            (CLEAN, 10, 40, True),  # a fifth of the agents lack those
            (CLEAN, 11, 50, False),  # under four fifths
        ):
            rows = rows + agent("X", 900, 99, range(first, 50))
            number, who = self.compared(rows)
            self.assertEqual((number, "X" in who), (tasks, is_in))
            gaps = re.findall(r"lack a few.*?: (.*?)\.", self.output(rows))
            self.assertEqual(gaps, ["X (5)"] if first == 5 else [])

    def test_a_tie_goes_to_more_agents_and_then_to_the_newest(self):
        rows = agent("A", 900, 9, range(40)) + agent("B", 0, 9, range(20))
        self.assertEqual(self.compared(rows), (20, set("AB")))
        for days, winner in ((0, "B"), (400, "A")):
            rows = agent("A", days, 9, range(0, 50, 2))
            rows += agent("B", 200, 18, range(1, 50, 2))
            self.assertEqual(self.compared(rows), (25, {winner}))

    def test_each_other_block_is_shown_once_and_its_option_works_as_printed(self):
        for name in ("big one's", "-$x"):
            rows = CLEAN + agent(name, 900, 100, range(15, 40))
            text = self.output(rows, "--draws", 0)
            (option,) = re.findall(r"\(in use\) 50 4 (--t.*?) 25 5 ", text)
            self.assertEqual(text.count(option), 1)
            notes = self.analyse(rows, "--draws", 0)["notes"]
            self.assertIn(f"{option} compares 5 agents on 25 tasks.", notes)
            picked = self.compared(rows, *shlex.split(option))
            self.assertEqual(picked, (25, {*"ABCD", name}))

    def test_only_a_few_blocks_are_shown_and_none_that_adds_nothing(self):
        rows = [r for n in range(9) for r in agent(n, n, 9, range(n, 50, 9))]
        self.assertEqual(len(re.findall(r"--tasks-of \d", self.output(rows))), 3)
        rows = series(4, 8, 16, 32, 64) + agent("X", 900, 99, range(1, 50))
        self.assertNotIn("--tasks-of", self.output(rows))

    def test_people_choose_no_block_but_may_be_named(self):
        rows = doubling_agents(tasks=range(30))
        people = [row for n in range(5) for row in agent(f"human {n}", 0, 300)]
        self.assertEqual(self.compared(rows + people)[0], 30)
        self.assertEqual(self.compared(rows + people, "--tasks-of", "human 1")[0], 50)
        self.assertIsNone(self.analyse(people)["trend"])

    def test_the_result_says_whether_the_lead_could_be_luck(self):
        for horizons, verdict, is_enough in (
            ((8, 9, 60), "is", True),
            ((2, 9, 10), "is not", False),
        ):
            rows = series(*horizons, runs=8)
            said = rf"for 2\. That agent beats .* 1, in (\d+)% .*? it {verdict} clearly"
            self.assertEqual(
                int(re.search(said, self.output(rows))[1]) >= 95, is_enough
            )
        self.assertIn("lead over 1 is untested", self.output(rows, "--draws", 0))


class Entering(Analysing):
    def test_an_agent_whose_horizon_is_not_measured_changes_nothing(self):
        perfect = agent("X", 30, 1e30)
        slips = [perfect[0].replace(",1000\n", ",990\n"), *perfect[1:]]
        cases = [
            ("other tasks", agent("X", -300, 200, tasks=range(0, 50, 5), runs=1)),
            ("other tasks", agent("X", 900, 200, tasks=range(11, 50))),
            ("too few longer tasks", agent("X", 30, LENGTHS[45] * 1.1)),
            ("too few shorter tasks", agent("X", -30, 0.9)),
            ("beyond its tasks", perfect),
            ("beyond its tasks", slips),
            ("human baseline", agent("expert human_2", 30, 300)),
            ("below its tasks", agent("X", 30, 1e-30)),
            ("no horizon", agent("X", 30, 40, slope=-0.3)),
            ("human baseline", agent("Human", 30, 300)),
            ("no date", [row.replace("2023-01-31", "") for row in agent("X", 30, 300)]),
        ]
        clean = self.analyse(CLEAN)["trend"]
        for reason, rows in cases:
            with self.subTest(reason):
                result = self.analyse(CLEAN + rows)
                reasons = [model["left_out_of_trend"] for model in result["models"]]
                self.assertEqual(list(filter(None, reasons)), [reason])
                self.assertEqual(result["trend"], clean)
                text = self.output(CLEAN + rows, "--draws", 0)
                self.assertRegex(
                    text,
                    rf"Left out of the trend \({reason}.*?: (X|Human|expert human_2)\. "
                    "(An agent may|Add|Check|Give|People)",
                )
                too_strong = "longer" in reason or "beyond" in reason
                self.assertEqual("may miss the real frontier" in text, too_strong)

    def test_five_tasks_on_each_side_are_enough_and_a_small_file_needs_fewer(self):
        result = self.analyse(CLEAN + agent("X", 900, LENGTHS[45] / 1.1))
        self.assertEqual(result["trend"]["models"], list("ABCDX"))
        result = self.analyse(doubling_agents(tasks=range(6, 30, 3)))
        self.assertEqual(result["trend"]["models"], list("ABCD"))

    def test_tasks_that_only_half_ran_change_no_trend_and_no_leader(self):
        rows = doubling_agents(tasks=range(30))
        extra = agent("A", 0, 1e5, range(30, 50)) + agent("B", 200, 1e5, range(30, 50))
        result = self.analyse(rows + extra)
        self.assertEqual(result["trend"], self.analyse(rows)["trend"])
        self.assertIsNone(result["models"][0]["p50"])  # on all of its own tasks
        self.assertRegex(result["notes"][0], r"are: A \(4\), B \(8\)")
        said = r"30 of the file's 50 tasks, .* 32 min, for D\."
        self.assertRegex(self.output(rows + extra), said)

    def test_part_1_says_why_a_longer_horizon_in_its_table_does_not_lead(self):
        undated = [
            row.replace("2023-01-01", "") for row in agent("X", 0, 99, range(35))
        ]
        for rows, why in (
            (undated, "only 35 of those 50 tasks: X"),
            (agent("human", 0, 99), "baseline: human"),
            (agent("X", 0, LENGTHS[47]), "Beyond what these tasks can measure: X"),
            (agent("X", 0, 9, range(35)), "Takeaway"),
            (agent("X", 0, 31) + ["X,,easy,,31,1000,1000\n"], "other tasks too: X"),
        ):
            self.assertRegex(
                self.output(CLEAN + rows), rf"for D\..*? clearly ahead\. [^.]*{why}"
            )
        last = self.analyse(CLEAN + undated)["models"][-1]
        self.assertEqual(last["left_out_of_trend"], "other tasks")
