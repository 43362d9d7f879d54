"""The slides' sources, their formulas and figures, and the decks made from them."""

import re
import tempfile
import unittest
from pathlib import Path
from unittest import mock
from xml.etree import ElementTree

from support import recording, script
from tools import capture, mathml, outline, pages, plan, slides, svg

from helpers.checks import InputError
from helpers.language import Chinese, english
from helpers.screen import Table, Words, prepare

SOURCE = """\
<!-- slide start, 1 min -->
# A class

<!-- slide 01.idea, 2 min, optional -->
## An idea

A **bold** $x_1$, at
a cost of \\$5.

<!-- pause -->

- one
  line
- <b>two</b>

<!-- slide 01.2, 3 min -->
> Guess.

<!-- output 01.2 -->

Note: Say this.
"""


def made_up(number):
    items = [
        ("paragraph", Words("The setup.")),
        ("table", Table([["name", "score"], ["  indented", "1"]])),
        ("result", Words("The number.", "Result: {}")),
        ("takeaway", Words("The lesson.", "Takeaway: {}")),
    ]
    shown = [prepare(kind, content, english) for kind, content in items]
    return capture.Part(number, f"Question {number}?", shown)


RECORDINGS = {1: capture.Recording(Path("01_a.py"), "", [made_up(1), made_up(2)])}


def deck_of(source, recordings=RECORDINGS):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "slides.md").write_bytes(source.encode())
        with mock.patch("tools.outline.LECTURES", Path(folder)):
            with mock.patch("tools.ROOT", Path(folder)):
                return slides.deck("", recordings)


def addresses(html):
    return re.findall(r'<section id="(.*?)"', html)


class Sources(unittest.TestCase):
    def test_the_written_order_comes_first_and_then_every_other_part(self):
        order = ["start", "01.idea", "01.2", "other-parts", "01.1"]
        self.assertEqual(addresses(deck_of(SOURCE)), order)

    def test_a_dropped_or_private_demo_takes_its_slides_with_it(self):
        self.assertEqual(addresses(deck_of(SOURCE, {})), ["start"])
        packed = slides.only(deck_of(SOURCE), [2])
        self.assertEqual(addresses(packed), ["start", "other-parts"])

    def test_words_are_marked_up_and_html_stays_text(self):
        html = deck_of(SOURCE)
        self.assertRegex(html, r"A <strong>bold</strong> .*<msub>.* at a cost of \$5\.")
        self.assertIn('"1"><ul><li>one line</li><li>&lt;b&gt;two&lt;/b&gt;</li>', html)

    def test_prices_dashes_and_numbers_stay_as_typed(self):
        for typed, shown in (
            (
                "It costs $5, a person $50, or $2^x$.",
                r"costs \$5, a person \$50, .*msup",
            ),
            ("| a | b |\n|---|---|\n| - | - |", "<tbody><tr><td>-</td><td>-</td></tr>"),
            ("Then:\n3. c\n5) e", '<ol><li value="3">c</li><li value="5">e</li>'),
        ):
            self.assertRegex(deck_of(SOURCE.replace("<!-- pause -->", typed)), shown)

    def test_a_part_gives_its_setup_before_the_question_and_its_lesson_last(self):
        slide = deck_of(SOURCE).split('<section id="01.2"')[1].split("</section>")[0]
        pieces = re.findall(r'data-step="(\d)">(?:<.*?>)*([^<]+)', slide)
        steps, words = zip(*pieces)
        self.assertEqual("".join(steps), "00122")
        self.assertEqual(words[:3], ("The setup.", "Guess.", "name"))
        self.assertIn("python demos/01_a.py 2", slide)

    def test_a_takeaway_can_wait_for_a_later_slide(self):
        html = deck_of(SOURCE + "<!-- slide later -->\n## So\n<!-- takeaway 01.2 -->")
        order = re.findall(r'id="(01.2|later|01.1)"|(?=The lesson)', html)
        self.assertEqual(order, ["01.2", "later", "", "01.1", ""])

    def test_a_file_from_windows_or_a_block_from_the_lecture_gives_the_same_deck(self):
        saved = "\ufeff" + SOURCE.replace("\n", " \r\n").rstrip()
        old = "\n```text\n[2/2] Old output\n\nMore\n```\n<!-- end -->"
        pasted = SOURCE.replace("output 01.2 -->", "output 01.2 -->" + old)
        for source in (saved, pasted):
            self.assertEqual(deck_of(source), deck_of(SOURCE))

    def test_a_mistake_gets_one_line_with_its_number(self):
        mistakes = [
            ("<!-- slide start, 1 min -->\n", "", "1: begin a slide"),
            ("2 min", "two minutes", "4: begin a slide"),
            ("01.idea", "start", "4: line 1 has the address start"),
            ("## An idea", "An idea", "4: .* needs a heading"),
            ("## An idea", "### An idea", "5: a heading begins"),
            ("x_1", "x_{1", "7: this formula ends too soon"),
            ("x_1", "x}", "7: .* stray }"),
            ("\\$5", "$x", r"8: a \$ is not closed"),
            ("\\$5", "$\\oops$", r"8: .* cannot use \\oops"),
            ("<!-- pause -->", "<!-- paws -->", "10: a slide's markers are"),
            ("<!-- pause -->", " <!-- pause -->", "10: .* unindented"),
            ("<!-- pause -->", "## Another", "10: a second heading"),
            ("<!-- pause -->", "```", "10: this ``` is not closed"),
            ("<!-- pause -->", "![a](gone.png)", "10: .* no .* file gone.png"),
            ("<!-- pause -->", "| a | b |\n|-|-|\n| c |", "12: this row has 1"),
            ("<!-- pause -->", "<!-- figure 01.1 -->", "10: part 01.1 has no figure"),
            ("output 01.2", "output 01.1", "16: .* needs <!-- output 01.2 -->"),
            ("01.2", "01.7", "19: there is no part 01.7; this demo has 01.1, 01.2"),
        ]
        chinese = Chinese(careful=True)
        for old, new, said in mistakes:
            with self.subTest(new), self.assertRaises(InputError) as caught:
                deck_of(SOURCE.replace(old, new))
            self.assertRegex(str(caught.exception), rf"\Aslides.md, line {said}.*\Z")
            with mock.patch("helpers.checks.asked_for", lambda: chinese):
                self.assertRaises(InputError, deck_of, SOURCE.replace(old, new))
        self.assertEqual((chinese.missing, chinese.ambiguous), ({}, {}))


class Formulas(unittest.TestCase):
    def test_each_construct_has_its_element(self):
        cases = {
            r"x^2_i": "<msubsup><mi>x</mi><mi>i</mi><mn>2</mn></msubsup>",
            r"\frac{1}p": "<mfrac><mrow><mn>1</mn></mrow><mi>p</mi></mfrac>",
            r"\sqrt\lambda": "<msqrt><mi>λ</mi></msqrt>",
            r"a < -0.5": "<mo>&lt;</mo><mrow><mo>−</mo><mn>0.5</mn></mrow>",
            r"a - b": "<mi>a</mi><mo>−</mo><mi>b</mi>",
            r"\text{<年}": "<mtext>&lt;年</mtext>",
        }
        for latex, expected in cases.items():
            self.assertIn(expected, mathml.inline(latex))

    def test_a_matrix_keeps_its_rows_and_columns(self):
        html = mathml.inline(r"\begin{pmatrix} 1 & 2 \cr 3 & 4 \end{pmatrix}")
        rows = ElementTree.fromstring(html).iter("mtr")
        cells = [["".join(cell.itertext()) for cell in row] for row in rows]
        self.assertEqual(cells, [["1", "2"], ["3", "4"]])


class Course(unittest.TestCase):
    def test_the_classes_meet_every_objective_and_the_first_runs_six_demos(self):
        first, second = plan.classes(outline.written(""))
        edits = [slide.demos() for slide in first if slide.address.endswith(".edit")]
        self.assertEqual(edits, [[1], [2], [3], [4], [5], [6]])
        self.assertFalse([s for s in first if s.is_optional and "edit" in s.address])
        page = pages.read(pages.LECTURES / "README.md")
        listed = set(re.findall(r"(?m)^(\d)\. ", page))
        kept = [slide for slide in first + second if not slide.is_optional]
        self.assertEqual({slide.objective for slide in kept} - {""}, listed)
        self.assertTrue(all(any(s.is_optional for s in c) for c in (first, second)))

    def test_both_languages_have_the_same_formulas_pauses_and_parts(self):
        if len(pages.languages()) < 2:
            self.skipTest("the course has one language")

        def skeleton(slide):
            kept = slide.of_kind("formula", "pause", "output", "figure", "code")
            return [re.sub(r"\\text\{.*?\}| --zh", "", piece.text) for piece in kept]

        for one, other in zip(*map(outline.written, pages.languages())):
            self.assertEqual(skeleton(one), skeleton(other), one.address)
            self.assertEqual(one.minutes, other.minutes, one.address)

    def test_demo_07_is_rerun_without_a_number(self):
        run = capture.Recording(script(7), "", [made_up(1)], pages.CHINESE)
        command = slides.command(outline.Quoted(run, run.parts[0]))
        self.assertEqual(command, f"python demos/{script(7).name} --zh")


class Figures(unittest.TestCase):
    def test_crowded_dots_are_hollow_and_the_last_line_is_solid_and_lowest(self):
        (figure,) = recording(4, 1).figures().values()
        paths = [
            one for one in ElementTree.fromstring(svg.draw(figure)) if one.get("d")
        ]
        self.assertEqual({path.get("fill") for path in paths}, {"none"})
        lines = [path for path in paths if path.get("stroke-width") == "3.5"]
        dashes = [line.get("stroke-dasharray") for line in lines]
        self.assertEqual(dashes[:3], list(svg.DASHES[:3]))
        self.assertEqual(dashes[3:], dashes[2::-1])  # the key, in the windows' order
