"""Reading results: every ordinary form gives the clean answer; a bad one says why."""

import csv
import io
import json
import re
import tracemalloc
from datetime import date
from random import Random
from unittest import mock

from support import Refusing

from helpers.checks import InputError
from helpers.reader.dates import readings
from helpers.reader.results import read_results
from helpers.your_data.sample import template_text

HEAD = "model,release_date,task_id,task_family,human_minutes,attempts,successes\n"
BODY = (
    "Alpha,2025-02-24,t1,f1,0.5,8,8\nAlpha,2025-02-24,t2,f1,12.125,8,5\n"
    "Alpha,2025-02-24,t3,f2,1800,8,0\nBeta two,2025-03-04,t1,f1,0.5,4,4\n"
    "Beta two,2025-03-04,t3,f2,1800,4,1\n"
)
CLEAN = HEAD + BODY
RUNS = [
    {
        "alias": row["model"],
        "model": "id",
        "task_id": row["task_id"],
        "extra": {"model": [1]},
        "task_family": row["task_family"],
        "human_minutes": float(row["human_minutes"]),
        "release_date": row["release_date"],
        "score_binarized": int(i < int(row["successes"])),
    }
    for row in csv.DictReader(io.StringIO(CLEAN))
    for i in range(int(row["attempts"]))
]
JSONL = "".join(json.dumps(run) + "\n" for run in RUNS)


def one_run_a_row(no, yes):
    return "model,release_date,task_id,task_family,human_minutes,success\n" + "".join(
        f"{r['alias']},{r['release_date']},{r['task_id']},{r['task_family']},{r['human_minutes']},"
        f"{(no, yes)[r['score_binarized']]}\n"
        for r in RUNS
    )


def dated(first, second):
    return CLEAN.replace("2025-02-24", first).replace("2025-03-04", second)


EXCEL_DATES = (  # American and British, on Windows and on a Mac
    "{0.month}/{0.day}/{0:%Y}",
    "{0:%d/%m/%Y}",
    "{0.month}/{0.day}/{0:%y}",
    "{0:%d/%m/%y}",
)


def with_dates_as(form, text):
    return re.sub(
        r"\d{4}-\d\d-\d\d(?=,)",
        lambda day: form.format(date.fromisoformat(day[0])),
        text,
    )


SEMICOLONS = CLEAN.replace(",", ";")
SAME = {
    "BOM": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": SEMICOLONS,
    "sep line": "sep=;\n" + SEMICOLONS,
    "decimal commas": SEMICOLONS.replace(".", ","),
    "spaces": CLEAN.replace(",", " , "),
    "title": '"Results, by model\n,,,\n\n' + CLEAN,
    "caption": CLEAN + ",,,\n \nSource: our lab,,\n",
    "headers": HEAD.title().replace("_", " ") + BODY,
    "pandas index": ","
    + HEAD
    + "".join(f"{i},{row}" for i, row in enumerate(BODY.splitlines(True))),
    "8.0": CLEAN.replace(",8,", ",8.0,"),
    "trailing separator": HEAD + BODY.replace("\n", ",\n"),
    "quoted": re.sub(r"[^,\n]+", r'"\g<0>"', CLEAN),
    "grouped": CLEAN.replace("1800", '"1,800.0"'),
    "full width": CLEAN.replace("12.125", "１２．１２５"),
    "exponent": CLEAN.replace("1800", "1.8E+03"),
    "0/1": one_run_a_row(0, 1),
    "TRUE": one_run_a_row("FALSE", "TRUE"),
    "1.0": one_run_a_row(0.0, 1.0),
    "slashes": dated("2025/2/24", "2025/3/4"),
    "Chinese date": dated("2025年2月24日", "2025年3月4日"),
    "month first": dated("2/24/2025", "3/4/2025"),
    "day first": dated("24.02.2025", "04.03.2025"),
    "month names": dated('"Feb 24, 2025"', "4-Mar-2025"),
    "Mac Excel": dated("2/24/25", "3/4/25"),
    "Mac Excel in Britain": dated("24/02/25", "04/03/25"),
    "month names and short years": dated("24-Feb-25", "4-Mar-25"),
    "times": dated("2025-02-24 00:00:00", "2025-03-04T09:30:00Z"),
    "milliseconds": dated("1740355200000", "1741046400000"),
    "WAHR": one_run_a_row("FALSCH", "WAHR"),
    "one date an agent": CLEAN.replace("2025-02-24", "NA", 2),
    "stray case and spaces": CLEAN.replace("Alpha", " ALPHA\u200b", 1),
    "no-break space": CLEAN.replace("Beta two", "Beta\xa0 two"),
    "two batches": CLEAN.replace("8,5\n", "3,3\nAlpha,,t2,f1,12.125,5,2\n"),
    "C and I": one_run_a_row("I", "C"),
    "C and N": one_run_a_row("N", "C"),
    "Y and N": one_run_a_row("N", "Y"),
    "是 and 否": one_run_a_row("否", "是"),
    "成功 and 失败": one_run_a_row("失败", "成功"),
    "agent": CLEAN.replace("model", "agent"),
    "n_runs": CLEAN.replace("attempts,successes", "n_runs,n_successes"),
    "one scaffold": HEAD.replace("\n", ",scaffold\n") + BODY.replace("\n", ",react\n"),
    "JSONL": JSONL,
    "JSONL from Windows": "\ufeff" + JSONL.replace("\n", "\r\n") + "\r\n",
    "JSONL with true": JSONL.replace("1}\n", "true}\n"),
    "JSONL key case": JSONL.replace("alias", "Alias"),
}
BAD = {
    r"line 2, column human_minutes: '0' must be more than 0": CLEAN.replace("0.5", "0"),
    r"line 2, column human_minutes: '-1' must": CLEAN.replace("0.5", "-1"),
    r"line 2, column human_minutes: 'NaN' is not a number": CLEAN.replace("0.5", "NaN"),
    r"line 2, column human_minutes: '1e999' is outside": CLEAN.replace("0.5", "1e999"),
    r"line 3, column successes: '9' is more successes": CLEAN.replace("8,5", "8,9"),
    r"line 3, column successes: '0.5' is not a whole": CLEAN.replace("8,5", "8,0.5"),
    r"line 3, column attempts: 0 attempts.*delete the rows": CLEAN.replace(
        "8,5", "0,0"
    ),
    r"line 3, column successes: the value is missing": CLEAN.replace("8,5", "8"),
    r"line 5, .*line 2.*two lengths .*1 of 3.*one length": CLEAN.replace(
        "0.5,4", "0.6,4"
    ),
    r"line 5, column task_family: .*two families": CLEAN.replace(
        "f1,0.5,4", "f2,0.5,4"
    ),
    r"line 2, column model: the name is missing": CLEAN.replace("Alpha", " ", 1),
    r"line 1, column alias: the name is missing": JSONL.replace('"Alpha"', "NaN"),
    r"line 2, column attempts: .*rename": HEAD.replace("successes", "success")
    + "A,,t,f,1,8,1\n",
    r"line 1, .*the score is missing; delete the rows .* rerun": JSONL.replace(
        "1}\n", "null}\n"
    ),
    r"line 2, column success: '0.7' is not 0, 1": one_run_a_row(0, 0.7),
    r"line 1, column score_binarized: .*disagrees": JSONL.replace(
        '"model": "id"', '"success": 0'
    ),
    r"line 2, column alias: .*every line": JSONL.replace('"alias"', '"other"', 1),
    r"line 4, column human_minutes: '1,800' is ambiguous": CLEAN.replace(
        "1800", '"1,800"'
    ),
    r"'1.800' is ambiguous": SEMICOLONS.replace(".", ",").replace("1800", "1.800"),
    r"'12,125' is ambiguous": SEMICOLONS.replace("0.5", "1").replace(".", ","),
    r"column attempts: '1,000' is ambiguous": CLEAN.replace("8,5", '"1,000",5'),
    r"line 2, column release_date: '2/3/2025' is ambiguous": dated(
        "2/3/2025", "3/4/2025"
    ),
    r"'2/3/25' is ambiguous .day or month": dated("2/3/25", "3/4/25"),
    r"'3/1/2024' is ambiguous": dated("3/1/2024", "10/1/2025"),
    r"'25/02/24' is ambiguous .day or year": dated("25/02/24", "25/03/04"),
    r"another order": dated("24/2/2025", "3/14/2025"),
    r"'45712' is not a date": dated("45712", "45720"),
    r"'2025-02-30' is not a date": dated("2025-02-30", ""),
    r"line 3, .*second release date": CLEAN.replace("02-24", "02-25", 1),
    r"line 1: column attempts is repeated": HEAD.strip() + ",Attempts\n" + BODY,
    r"line 1: column alias is repeated": JSONL.replace(
        '"model": "id"', '"alias": "id"'
    ),
    r"line 7: the header is repeated": CLEAN * 2,
    r"line 1: data above the header": BODY + CLEAN,
    r"line 1: no column human_minutes.*--column NAME=HEADING.*hours": CLEAN.replace(
        "human_minutes", "hours"
    ),
    r"line 2: 8 cells under 7 headings": CLEAN.replace("0.5", "0,5"),
    r"line 2: a row with only one cell": HEAD + "Alpha\n" + BODY,
    r"line 7, column task_id": CLEAN + "Total,,,,,32,18\n",
    r"line 5: a quoted cell is not closed": CLEAN.replace("Beta", '"Beta', 1),
    r"'0:20:00' is not a number; write .* minutes": CLEAN.replace("0.5", "0:20:00"),
    r"no header row names .*the file has: a, b, c\)(?=\.$)": "a,b,c\n" * 200,
    r"no header row": BODY,
    r"the file has: system, job, length, remark.": "Our runs, May, June\n"
    + "system\tjob\tlength\tremark\n"
    + "A\tt\t1\tshort\n" * 3
    + "A\tu\t2\ta, b, c, d, e, f\n",
    r"line 1: the JSON is nested; save one row a run": json.dumps(
        {name: {"t1": {"minutes": 1, "passed": True}} for name in "ABCD"}
    ),
    r"the JSON is nested": json.dumps({"lab": "x", "n": 1, "v": 2, "runs": RUNS}),
    r"no column task_id.*--column": JSONL.replace("task_id", "problem"),
    r"no rows": HEAD,
    r"empty": "\n",
    r"one JSON array.*lines=True": json.dumps(RUNS, indent=1),
    r"line 2: not valid JSON at character 2": JSONL.replace("\n{", "\n{{", 1),
    r"line 1: .*over many lines.*Inspect": json.dumps(RUNS[0], indent=1),
    r"saved web page.*raw file": "\n\n<!DOCTYPE html>\n<html>",
    r"gzip": b"\x1f\x8b\x08",
    r"within the first 100 lines.*delete any titles": "A title\n" * 100 + CLEAN,
    r"ids 'T1' and 't1' were read as one": CLEAN.replace("t1,f1,0.5,4", "T1,f1,7,4"),
    r"two lengths .tasks affected: 2 of 3": CLEAN.replace("1800,4", "9,4").replace(
        "0.5,4", "1,4"
    ),
    r"'P' is not 0, 1, TRUE, FALSE, yes, no, C, I or N": one_run_a_row("I", "P"),
    r"one JSON array": json.dumps(RUNS),
    r"line 1: task_id holds a list": JSONL.replace('"t1"', "[]"),
    r"nested too deeply": '{"a":' + "[" * 200000,
    r"line 7: longer than the limit": CLEAN + "x" * 2000000,
    r"limit of 500 agents": HEAD + "".join(f"m{i},,t,f,1,1,1\n" for i in range(501)),
    r"workbook.*CSV UTF-8": b"PK\x03\x04\x14\x00",
    r"not UTF-8.*CSV UTF-8.*--encoding gbk": CLEAN.replace("Alpha", "通义").encode(
        "gbk"
    ),
    r"NUL.*--encoding utf-16": CLEAN.encode("utf-16-le"),
}


class Reading(Refusing):
    def read(self, content, **options):
        return self.noted(read_results(self.save(content), **options))

    def test_the_clean_file(self):
        tasks, (alpha, beta), notes = self.read(CLEAN)
        self.assertEqual(tasks, [(0.5, "f1"), (12.125, "f1"), (1800, "f2")])
        self.assertEqual(
            alpha,
            ("Alpha", date(2025, 2, 24), {0: (8, 8), 1: (8, 5), 2: (8, 0)}, False),
        )
        self.assertEqual(
            (beta, notes),
            (("Beta two", date(2025, 3, 4), {0: (4, 4), 2: (4, 1)}, False), []),
        )

    def test_ordinary_forms_give_the_clean_answer(self):
        for form, content in SAME.items():
            with self.subTest(form):
                self.assertNotEqual(content, CLEAN)
                self.assertEqual(self.read(content)[:2], self.read(CLEAN)[:2])

    def test_the_template_as_excel_saves_it(self):
        clean = self.read(template_text())
        for form in EXCEL_DATES:
            self.assertEqual(self.read(with_dates_as(form, template_text())), clean)

    def test_every_months_name(self):
        for month in range(1, 13):
            day = date(2024, month, 20)
            self.assertEqual(set(readings(f"{day:%d %B %Y}").values()), {day})

    def test_dates_that_could_all_be_in_one_january_are_not_guessed(self):
        rows = [f"m{n},1/{n}/2025,t,f,1,1,1\n" for n in (2, 6, 9, 10)]
        with self.assertRaisesRegex(InputError, "ambiguous"):
            self.read(HEAD + "".join(rows))

    def test_a_saved_date_is_read_rightly_or_refused(self):
        read = 0
        for seed in range(300):
            rng = Random(seed)
            days = [
                date(rng.randint(2019, 2027), rng.randint(1, 12), rng.randint(1, 28))
                for _ in range(rng.randint(1, 5))
            ]
            rows = "".join(f"m{n},{day},t,f,1,1,1\n" for n, day in enumerate(days))
            form = rng.choice([*EXCEL_DATES, "{0:%y/%m/%d}"])
            try:
                agents = self.read(HEAD + with_dates_as(form, rows)).agents
            except InputError:
                continue
            self.assertEqual([agent.released for agent in agents], sorted(days), seed)
            read += 1
        self.assertGreater(read, 150)

    def test_what_is_merged_or_passed_over_is_noted(self):
        for form in ("caption", "stray case and spaces", "two batches"):
            self.assertEqual(len(self.read(SAME[form]).notes), 1, form)

    def test_a_bad_file_gets_one_line_with_its_name_and_the_cause(self):
        for cause, content in BAD.items():
            with (
                self.subTest(cause),
                self.assertRaisesRegex(InputError, rf"^.*results\.csv.*{cause}.*$"),
            ):
                self.read(content)

    def test_damage_never_crashes_the_reader(self):
        outcomes = set()
        for seed in range(600):
            rng = Random(seed)
            text = list(rng.choice(list(SAME.values())))
            for _ in range(rng.randint(1, 3)):
                text[rng.randrange(len(text))] = rng.choice(
                    [*'",;.\t\n\r -e9²{}[]:\\\x1b\x85年', ""]
                )
            try:
                outcomes.add(type(self.read("".join(text))).__name__)
            except InputError as error:
                outcomes.add("refused")
                self.assertTrue(str(error).isprintable(), seed)
        self.assertEqual(outcomes, {"Results", "refused"})

    def test_named_encodings(self):
        chinese = CLEAN.replace("Alpha", "通义")
        for encoding in ("gbk", "utf-16"):
            self.assertEqual(
                self.read(chinese.encode(encoding), encoding=encoding),
                self.read(chinese),
            )
        for encoding in ("klingon", "hex"):
            with self.assertRaisesRegex(InputError, "not a text encoding"):
                self.read(CLEAN, encoding=encoding)

    def test_control_characters_in_a_name_become_text(self):
        results = self.read(CLEAN.replace("Alpha", "\x1b[2JA\u202e\x9b"))
        self.assertEqual(results.agents[0].name, r"\x1b[2JA\u202e\x9b")

    def test_a_file_past_the_size_limit(self):
        with (
            mock.patch("helpers.reader.lines.MAX_BYTES", 100),
            self.assertRaisesRegex(InputError, "larger than"),
        ):
            self.read(CLEAN)

    def test_memory_does_not_follow_runs(self):
        peaks = []
        for copies in (20, 200):
            path = self.save(JSONL * copies)
            tracemalloc.start()
            read_results(path)
            peaks.append(tracemalloc.get_traced_memory()[1])
            tracemalloc.stop()
        self.assertLess(peaks[1] - peaks[0], 180 * len(JSONL) / 5)

    def test_dates_files(self):
        undated = dated("", "").replace("Beta two", "beta:8b #2")
        for text in (
            "date:\n  Alpha: 2025-02-24\n  Z: 2020-01-01\n  'beta:8b #2': 2025-03-04\n",
            "\ufeff---\r\n# note: x\r\nALPHA: '2025/2/24' # see: blog\r\n"
            '"beta:8b #2": 2025-03-04 10:00:00\r\nLater:\r\n',
            "Alpha：2025年2月24日\n\nbeta:8b #2:2025-03-04",
            "Our models\nmodel,release_date\n"
            "Alpha,2025-02-24\nbeta:8b #2,2025-03-04\n,\n",
            "Alpha;24.02.2025\r\nbeta:8b #2;04.03.2025\r\nLater;\r\n",
            'date,name\n"Feb 24, 2025",Alpha\n2025-03-04 10:00,"beta:8b #2"',
            'Alpha,2025-02-24,"a lab, in Paris"\nbeta:8b #2,a lab,2025-03-04\n',
            "lab;Model;updated;Release date;notes\nx;Alpha;2026-01-01;24.02.25;"
            '"a, b\nc"\n'
            "x;beta:8b #2;;04.03.25\nx;Later;2026-01-01;;soon\n",
        ):
            results = self.read(undated, dates_path=self.save(text, "dates.yaml"))
            self.assertEqual(
                [a.released for a in results.agents],
                [date(2025, 2, 24), date(2025, 3, 4)],
            )
        for text, cause in (
            ("Alpha 2025-02-24", "line 1: .*name and one date"),
            ("A:\n  release_date: 2025-01-01", "line 2: .*nested"),
            ("A,2025-01-01,2025-06-01", "line 1: .*one date.*add a header"),
            ("model,start date,end date\n", "line 1: .*could each be the release"),
            ("\nAlpha: soon", "line 2: 'soon'"),
            ("A: 2025-01-01\na: 2025-01-02", "line 2: .*second"),
            ("date:\n", "no dates"),
        ):
            with self.assertRaisesRegex(InputError, f"dates.yaml.*{cause}"):
                self.read(undated, dates_path=self.save(text, "dates.yaml"))

    def test_a_dates_file_overrides_the_column_and_says_so(self):
        results = self.read(
            CLEAN, dates_path=self.save("Alpha: 2024-01-01", "dates.yaml")
        )
        self.assertEqual(results.agents[0].released, date(2024, 1, 1))
        self.assertEqual(
            results.notes, ["--dates moves Alpha from 2025-02-24 to 2024-01-01"]
        )
        results = self.read(
            CLEAN, dates_path=self.save("Gamma: 2024-01-01", "dates.yaml")
        )
        self.assertEqual(results.notes, ["--dates names none of these agents"])
