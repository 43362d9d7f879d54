"""Demo 12: each part's numbers, and the claim of its takeaway."""

import re
from random import Random

from reading import Lesson, look, numbers
from support import demo

from helpers.language import Chinese
from helpers.screen import wrap

REQUIRED = "measures kind tools tasks human_baseline budget scoring".split()
CONTRACT = [*REQUIRED, "system", "harness", "repeats", "uncertainty"]
WHOLE = {field: f"some {field}" for field in ("headline", *CONTRACT)}
WHOLE["kind"] = "measurement"


def as_shown(fields):
    return [field.replace("_", " ") for field in fields]


def fields_in(cell):
    return set(re.findall(r"\w+", cell.replace("human b", "human_b"))) & set(CONTRACT)


def real_claims():
    """Without any that an instructor has added."""
    return demo(12).CLAIMS[:7]


class TheGaps(Lesson):
    def test_the_gaps_in_the_real_claims(self):
        seen = look(12, 1, CLAIMS=real_claims())
        common = {"harness", "repeats", "budget", "scoring"}
        hle = common | {"uncertainty"}
        self.assertEqual(
            list(map(fields_in, seen.column("lacks"))),
            [set(), set(), set(), hle | {"system"}, hle, hle, common | {"tools"}],
        )
        self.assertSays(seen.result, 7, 3)

    def test_a_contract_is_whole_only_with_every_field(self):
        claims = [WHOLE] + [{**WHOLE, field: None} for field in CONTRACT]
        seen = look(12, 1, CLAIMS=claims)
        self.assertEqual(seen.column("lacks"), ["-", *as_shown(CONTRACT)])
        self.assertSays(seen.result, 12, 1)

    def test_the_headlines_are_the_published_figures(self):
        for claim in real_claims():
            if claim["headline"].endswith("minutes"):
                rows = self.edition(claim["snapshot"])
                (row,) = [row for row in rows if row.name == claim["system"]]
                self.assertSays(claim["headline"].split(":")[1], row.p50)
                self.assertSays(claim["uncertainty"], *row.p50_interval)


class TheVerdicts(Lesson):
    def test_the_real_claims(self):
        seen = look(12, 2, CLAIMS=real_claims())
        self.assertEqual(
            [(pair, word, fields_in(why)) for pair, word, why in seen.rows],
            [
                ("A-B", "not comparable", {"scoring"}),
                ("B-C", "comparable", set()),
                ("C-D", "cannot tell", {"system", "harness", "budget", "scoring"}),
                (
                    "D-E",
                    "not comparable",
                    {"measures", "tools", "tasks", "human_baseline"},
                ),
                ("E-F", "not comparable", {"tools"}),
                ("C-G", "not comparable", {"tasks"}),
            ],
        )
        self.assertIn("differ", seen.cell("A-B", "why"))
        self.assertNotIn("differ", seen.cell("C-D", "why"))
        self.assertSays(seen.result, 1, 4)

    def test_one_model_under_two_contracts_is_not_comparable(self):
        compare = demo(12).compare
        for field in CONTRACT:
            word = "not comparable" if field in REQUIRED else "comparable"
            self.assertEqual(compare(WHOLE, {**WHOLE, field: "other"}).word, word)

    def test_unknown_never_counts_as_equal_and_never_hides_a_difference(self):
        blanks = [None, "", " ", "Unknown", "?", "-", "N/A", "not reported", "TBD"]
        blanks += ["Not specified.", "unspecified", "not_given", "no data", "未公开"]
        blanks += ["budget not stated in the paper", "to be confirmed", "don’t know"]
        compare = demo(12).compare
        for seed, text in enumerate([*blanks, "tba", "未经证实", "不知道"] * 3):
            blank, changed = Random(seed).sample(REQUIRED, 2)
            claim, other = {**WHOLE, blank: text}, {**WHOLE, changed: "other"}
            for pair in ((claim, claim), (claim, WHOLE), (WHOLE, claim)):
                self.assertEqual(compare(*pair), ("cannot tell", [blank]))
            self.assertEqual(compare(claim, other), ("not comparable", [changed]))

    def test_a_stated_absence_is_known_and_the_system_may_differ(self):
        for text in ("no tools", "none", "not used", "not allowed", "unlimited"):
            claim = {**WHOLE, "tools": text}
            other = {**claim, "system": "another", "harness": "another"}
            self.assertEqual(demo(12).compare(claim, other).word, "comparable")

    def test_entries_that_print_alike_compare_alike(self):
        claim = real_claims()[1]
        printed = {
            k: wrap(Chinese()(text), 20).replace("\n", " ") for k, text in claim.items()
        }
        self.assertEqual(look(12, 2, CLAIMS=[claim, printed]).rows[0][1], "comparable")
        self.assertNotIn(";", str(look(12, 3, CLAIMS=[claim, printed]).rows))
        for kind in ("自述", "情景"):
            seen = look(12, 2, CLAIMS=[claim, {**printed, "kind": kind}])
            self.assertEqual(fields_in(seen.rows[0][2]), {"kind"})

    def test_a_student_can_add_a_bare_headline(self):
        seen = look(12, 2, CLAIMS=[WHOLE, {"headline": "AI 超过博士"}])
        self.assertEqual(seen.cell("A-B", "verdict"), "cannot tell")
        self.assertEqual(numbers(seen.result), [0, 0])


class TheGrounds(Lesson):
    def test_the_real_claims(self):
        seen = look(12, 3, CLAIMS=real_claims())
        self.assertEqual(re.findall(r"\b[A-G]\b", seen.result), ["B", "C"])
        self.assertCountEqual(
            seen.column("field"), ["system", "harness", *as_shown(REQUIRED)]
        )

    def test_only_the_words_are_compared_so_a_false_headline_passes(self):
        false = {**WHOLE, "system": "B", "headline": "a million hours"}
        seen = look(12, 3, CLAIMS=[WHOLE, {**WHOLE, "budget": "more"}, false])
        self.assertEqual(seen.cell("budget", "A and C"), "some budget")
        self.assertEqual(seen.cell("system", "A and C"), "some system; B")

    def test_laxer_rules_let_more_claims_through(self):
        seen = look(12, 3, CLAIMS=real_claims(), MUST_MATCH=["measures"])
        self.assertEqual(re.findall(r"\b[A-G]\b", seen.result), ["A", "B", "C"])
        self.assertNotIn("1 required fields", seen.result)

    def test_unknown_entries_are_no_grounds(self):
        seen = look(12, 3, CLAIMS=[{**WHOLE, "budget": None}] * 2)
        self.assertEqual((seen.rows, numbers(seen.result)), ([], []))
