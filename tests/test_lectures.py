"""The lectures as they stand: their two languages, citations and exercises."""

import re
import unittest

import support  # noqa: F401 (it puts lectures/ on the path)
from tools import faults, pages


class Pages(unittest.TestCase):
    def test_both_languages_have_the_same_formulas_and_decimals(self):
        for pair in (pages.notes(), pages.answers()):
            if len(pair) < 2:
                self.skipTest("the course has one language")
            # A gloss may repeat a real figure from the output above it.
            texts = [re.sub(r"(?m)^> .*", "", pages.read(path)) for path in pair]
            for pattern in (r"\$\$[^$]+\$\$", r"\d+\.\d+"):
                self.assertEqual(*(set(re.findall(pattern, text)) for text in texts))

    def test_every_citation_has_a_reference(self):
        for path in pages.notes():
            text, references = pages.read(path).split("- **[", 1)
            cited = re.findall(
                r"\[([A-Z]\w+(?:, \w+)*)\](?!\()", pages.BLOCK.sub("", text)
            )
            keys = {key for group in cited for key in group.split(", ")}
            self.assertLessEqual(keys, set(re.findall(r"(\w+)\]\*\*", references)))

    def test_each_part_in_the_chinese_lecture_has_its_gloss(self):
        for path in pages.notes():
            if path.name.endswith(".zh.md"):
                text = pages.read(path)
                for block in pages.BLOCK.finditer(text):
                    if "Takeaway:" in block[0] and int(block[2][:2]) <= 13:
                        self.assertRegex(text[block.end() :], r"\A\n> .*要点", block[2])

    def test_every_exercise_has_a_time(self):
        for path in pages.notes():
            timed = re.findall(
                r"\*\*(\d+\.\d)\*\* ?[(（]\d+ (?:min|分钟)", pages.read(path)
            )
            self.assertEqual(set(timed), faults.exercises(path))
