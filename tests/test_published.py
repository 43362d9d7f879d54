"""Editions are data: adding one changes no other, and a bad row is refused."""

import re
from unittest import mock

from support import InFolder, one_part, prose
from test_files import EXCEL_DATES, with_dates_as

from helpers import published
from helpers.checks import InputError
from helpers.language import english

SMALL = """\
edition,model,release_date,suite,p50,p50_low,p50_high,p80,source
2030-01-29,Old,2029-03-14,S1,3.5,1.5,7,0.6,https://example.org/a
2030-01-29,New,2029-11-24,S1,320.25,,,,https://example.org/a
2030-03-03,Old,2029-03-14,S1,4,,,,a letter
"""


class Reading(InFolder):
    def read(self, text):
        return published.read_editions(self.save(text))

    def test_as_a_spreadsheet_saves_it(self):
        first, second = clean = self.read(SMALL)
        self.assertEqual(first.horizons(), {"Old": 3.5, "New": 320.25})
        self.assertEqual(english(published.sources(clean)), "a letter, example.org")
        american = re.sub(r"(\d{4})-0?(\d+)-0?(\d+)", r"\2/\3/\1", SMALL)
        german = re.sub(r"(\d)\.(\d)", r"\1,\2", SMALL.replace(",", ";"))
        for text in (
            american,
            german,
            "\ufeff" + SMALL.replace("\n", "\r\n") + ",,,\r\n",
        ):
            self.assertEqual(self.read(text), [first, second])

    def test_our_own_file_with_excels_dates(self):
        text = published.FILE.read_text(encoding="utf-8")
        for form in EXCEL_DATES:
            self.assertEqual(self.read(with_dates_as(form, text)), self.read(text))

    def test_a_bad_row_is_refused_by_its_line(self):
        for cause, old, new in (
            ("line 3, column release_date: .*not a date", "2029-11-24", "2029-11-42"),
            ("line 3, .*after its edition.*new edition", "2029-11-24", "2030-11-24"),
            (
                "line 4, .*differs from this agent's",
                "3,Old,2029-03-14",
                "3,Old,2029-04-13",
            ),
            ("line 4, column edition: .*not a date", "2030-03-03", "March"),
            ("line 4, column model: .*twice", "2030-03-03", "2030-01-29"),
            ("line 3, column p50: .*not a number", "320.25", "5 h"),
            ("line 2, column p50_high: .*ambiguous", "3.5,1.5,7", '3.5,1.5,"1,000"'),
            ("line 2, column p50: .*not between", "3.5", "35"),
            ("line 2, column p50_high: .*missing", ",7,", ",,"),
            ("line 2, column p80: .*below p50", "0.6", "6"),
            ("line 4, column source", "a letter", ""),
            ("line 1: no column p50", "p50,", "minutes,"),
        ):
            with self.subTest(cause), self.assertRaisesRegex(InputError, cause):
                self.read(SMALL.replace(old, new))


class Adding(InFolder):
    def with_rows(self, *rows):
        header = "edition,model,release_date,suite,p50,p50_low,p50_high,source\n"
        added = published.read_editions(self.save(header + "".join(rows)))
        editions = published.editions() + added
        return mock.patch.object(published, "editions", lambda: editions)

    def test_a_new_edition_is_labelled_as_itself_and_changes_no_earlier_figure(self):
        before, ratios = prose(4, 2), prose(2, 3)
        rows = [
            f"2099-02-01,Z{n},{2090 + n}-01-01,S9,{4**n},0.1,999,a test\n"
            for n in range(3)
        ]
        with self.with_rows(*rows):
            self.assertEqual((prose(4, 2), prose(2, 3)), (before, ratios))
            text = prose(4, 1, WINDOWS=[("latest", "2023-01-01", None)])
            self.assertIn("182.5 days: 2090-01 to 2092-01, edition 2099-02", text)
            self.assertIn("(a test)", text)
            self.assertIn("edition of 2099-02-01; a test", prose(6, 5))

    def test_an_edition_of_one_agent_is_plotted_without_a_line(self):
        with self.with_rows("2099-02-01,Z,2099-01-01,S9,5000,,,a test\n"):
            (figure,) = one_part(
                4, 1, WINDOWS=[("latest", "2023-01-01", None)]
            ).of_kind("figure")
        fitted, _, alone, names = figure.layers
        self.assertNotIn("2099", fitted.label)
        self.assertEqual(
            (alone.label, alone.strokes), ("not fitted: edition 2099-02-01", [])
        )
        self.assertIn("Z", names.names)
