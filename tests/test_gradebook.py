"""A class's rows: one for each attempt, and other files joined only on proof."""

import io
import re
import sys
import tracemalloc
import warnings
import zipfile
from pathlib import Path
from random import Random
from unittest import mock

from support import LECTURES, InFolder

from helpers.language import Chinese

LAB = LECTURES / "lab"
sys.path.append(str(LAB))

import gradebook  # noqa: E402
import zips  # noqa: E402
from handed_in import Entry, handed_in  # noqa: E402
from marks import PASSES, Marks, NotMarked  # noqa: E402
from steps import STEPS  # noqa: E402

CONTENTS = {".rar": "Rar!", ".ipynb": '{"cells": []}', ".pdf": "%PDF"}


def quick_mark(path, seconds, with_numbers):
    """In place of running a file, read the ID and the mark that a test wrote in it."""
    student, passed = Path(path).read_text().split(",")
    return Marks(
        path, student, states=dict.fromkeys(list(STEPS)[: int(passed)], PASSES)
    )


class Marking(InFolder):
    def rows(self, top):
        with mock.patch("gradebook.mark", quick_mark), mock.patch("reference.answers"):
            entries = handed_in([str(self.folder / top)], scratch=self.folder)
            rows = gradebook.mark_class(entries, 1, with_numbers=False)
        paths = [Path(row.marks.path).relative_to(self.folder / top) for row in rows]
        self.assertEqual(len(set(paths)), len(rows))
        return {path.as_posix(): row for path, row in zip(paths, rows)}

    def hand_in(self, top, *names):
        """A file's ID is the digit after its #."""
        for name in names:
            student = "".join(re.findall(r"#(\d)", name))
            self.save(CONTENTS.get(Path(name).suffix, f"{student},7"), f"{top}/{name}")
        return self.rows(top)


class Rows(Marking):
    def test_each_attempt_has_one_row_with_the_mark_that_it_gets_alone(self):
        layouts = [
            "{name}",
            "{name}_{file}",
            "{name}/{file}",
            "late/{name}_{file}",
            "sec{section}/{name}/code/{file}",
            "cs_10{section}_{number}_{file}",
            "{name}_{number}_900{section}_{file}",
            "{name}_{number}_assignsubmission_file/{file}",
            "submission_{number}/{file}",
            "Lab 3_{name}_attempt_2027-01-02_{file}",
        ]
        names = ["ann", "anna", "ann_li", ". Kiran", "张三", "张三丰", "lib", "draft"]
        for seed in range(60):
            rng, written = Random(seed), {}
            used = rng.sample(layouts, rng.randint(1, 2))
            for number, name in enumerate(rng.sample(names, rng.randint(1, 6)), 2027):
                layout, section = rng.choice(used), rng.randint(1, 2)
                for file in rng.choices(["mine", "mine_2", name], k=rng.randint(1, 3)):
                    stem = layout.format(
                        name=name, number=number, section=section, file=file
                    )
                    suffix = rng.choice([".py", ".py", ".PY", *CONTENTS])
                    student = rng.choice([number, number, 2027, ""])
                    text = CONTENTS.get(suffix, f"{student},{rng.randint(0, 7)}")
                    written[stem + suffix] = self.save(text, f"{seed}/{stem}{suffix}")
            rows = self.rows(str(seed))
            attempts = [name for name in written if not name.endswith(".pdf")]
            self.assertCountEqual(list(rows)[: len(attempts)], attempts, seed)
            for name in attempts:
                file = Path(written[name])
                with mock.patch("gradebook.mark", quick_mark):
                    alone = gradebook.marked(Entry(file, file), True, 1, False)
                self.assertEqual(rows[name].marks, alone)
                for other in set(attempts) - {name}:
                    is_twin = alone.student == rows[other].marks.student != ""
                    self.assertEqual(written[other] in rows[name].note, is_twin)
            notes = " ".join(row.note for row in rows.values())
            for name in written.keys() - rows.keys():
                self.assertIn(Path(name).name, notes)

    def test_a_file_with_no_code_joins_the_first_attempt_on_proof(self):
        for top, (attempt, file, *others) in enumerate(
            [
                ("ann#1.py", "Ann#1.pdf", "bob.py"),
                ("li_ming.py", "li_ming.pdf", "li.py"),
                ("a_1_assignsubmission_file/a.py", "a_1_assignsubmission_text/b.pdf"),
                ("cd_LATE_201_9001_a.py", "cd_LATE_201_9002_b.pdf", "e_202_903_a.py"),
                (
                    "li_201_901_a#1.py",
                    "li_201_902_b.pdf",
                    "li_202_903_a#2.py",
                    "e_203_904_a.py",
                ),
                ("submission_3/x/a.py", "submission_3/y/b.pdf", "loose.py"),
                ("Lab/ann/a#1.py", "Lab/ann/x/b.pdf", "Lab/bob/a#2.py"),
            ]
        ):
            rows = self.hand_in(str(top), attempt, file, *others)
            self.assertCountEqual(rows, [attempt, *others])
            noted = [name for name in rows if Path(file).name in rows[name].note]
            self.assertEqual(noted, [attempt])

    def test_without_proof_it_has_a_row_after_the_marks(self):
        for top, (file, *attempts) in enumerate(
            [
                ("anna.pdf", "ann.py", "zoe.py"),
                ("li_wei.pdf", "li.py"),
                ("lab report Tom.pdf", "lab.py"),
                ("li_202_902_b.pdf", "li_201_901_a#1.py", "e_203_904_a.py"),
                ("a/ann.pdf", "b/ann.py"),
                ("late/b.pdf", "late/c#3.py"),
                ("late/b.pdf", "late/c#3.py", "on/a#1.py", "on/b#2.py"),
                ("late/b.pdf", "late/c#3.py", "on/a#1.py", "loose.rar"),
                ("s1/bob/b.pdf", "s1/ann/a#1.py", "s2/cat/a#2.py"),
                ("s1/bo_202_902_b.pdf", "s1/an_201_901_a.py", "s2/c.py"),
                ("cs_101_2002_bob.pdf", "cs_101_2001_ann#1.py", "cs_102_2003_cat.py"),
                ("submission_1/c.pdf", "submission_1/a#1.py", "submission_1/b#2.py"),
            ]
        ):
            rows = self.hand_in(str(top), file, *attempts)
            self.assertEqual(list(rows), [*sorted(attempts), file])

    def test_only_system_files_and_environments_are_passed_over(self):
        kept = [". Kiran_1_assignsubmission_file/a.py", ".gus.py", "bob/mine.py"]
        ignored = ["Thumbs.db", "._a.py", ".ipynb_checkpoints/a.ipynb", "~$a.docx"]
        for folder in ("bob", "env"):
            ignored += [f"{folder}/pyvenv.cfg", f"{folder}/Lib/site-packages/a.py"]
        rows = self.hand_in("in", *kept, *ignored)
        self.assertEqual(list(rows), kept)
        self.assertNotIn("other files", rows["bob/mine.py"].note)

    def test_the_labs_own_files_earn_nothing_and_each_row_gives_its_reason(self):
        own = (LAB / "reference.py").read_bytes()
        self.save(own, "in/ann/lectures/lab/reference.py")
        self.save(own, "in/bob/mine.py")
        (self.folder / "in" / "eve").mkdir()
        self.save("STUDENT_ID,7", "in/ann/demos/mine.py")
        self.save("def sigmoid", "in/bob/mine.py.txt")
        handout = ["ann/demos/common.py", "ann/lectures/lab/a.py"]
        rows = self.hand_in("in", *handout, "cat/a.rar", "cat/a.ipynb", "dan/a.pdf")
        reasons = {
            "ann/demos/mine.py": "earn nothing: 1$",
            "ann/lectures/lab/a.py": "earn nothing: 1$",
            "bob/mine.py": "own file, unchanged",
            "bob/mine.py.txt": "^its name does not end in .py",
            "cat/a.ipynb": "^it is a notebook",
            "cat/a.rar": "^it is a zip or another",
            "dan/a.pdf": "does not end in .py",
            "eve": "empty",
        }
        self.assertEqual(list(rows), list(reasons))
        for name, reason in reasons.items():
            self.assertRegex(rows[name].note, reason)

    def test_two_documents_of_one_name_stay_with_their_folders_attempt(self):
        rows = self.hand_in("in", "ann/a.py", "ann/r.pdf", "ann/r.docx", "bob/b.py")
        self.assertEqual(list(rows), ["ann/a.py", "bob/b.py"])

    def test_an_empty_folder_beside_an_attempt_is_only_in_its_note(self):
        for name in ("ann", "bob"):
            (self.folder / "in" / name / "Feedback").mkdir(parents=True)
        attempts = ["ann/Submission/a#1.py", "bob/Submission/a#2.py"]
        rows = self.hand_in("in", *attempts)
        self.assertEqual(list(rows), attempts)
        self.assertIn("Feedback", rows[attempts[0]].note)

    def test_a_whole_handout_has_one_row_whether_or_not_it_was_worked_in(self):
        for name in ("starter.py", "marks.py", "README.md"):
            self.save((LAB / name).read_bytes(), f"in/14/lectures/lab/{name}")
        rows = self.hand_in("in", "14/README.md", "14/demos/common.py", "bob.py")
        self.assertEqual(list(rows), ["bob.py", "14/lectures/lab"])
        self.assertRegex(rows["14/lectures/lab"].note, "earn nothing: 3")
        rows = self.hand_in("in", "14/lectures/lab/a#1.py")
        self.assertEqual(list(rows), ["14/lectures/lab/a#1.py", "bob.py"])
        self.save("STUDENT_ID,7", "in/14/lectures/mine/b.py")
        (self.folder / "in/14/lectures/lab/a#1.py").unlink()
        rows = self.hand_in("in", "14/lectures/answers.md", "14/demos/README.md")
        self.assertRegex(rows["14/lectures/mine/b.py"].note, "other files: answers.md;")


def packed(*names, text=",7", method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with warnings.catch_warnings(), zipfile.ZipFile(content, "w", method) as archive:
        warnings.simplefilter("ignore")  # of a repeated name
        for name in names:
            archive.writestr(name, "".join(re.findall(r"#(\d)", name)) + text)
    return content.getvalue()


def with_field(content, offset, value):
    """A zip whose index says something else of its first file."""
    at = content.index(b"PK\1\2") + offset
    return content[:at] + value + content[at + len(value) :]


class Zips(Marking):
    def test_a_zip_is_one_students_folder_and_its_rows_name_it(self):
        self.save(packed("code/mine#1.py", "doc/报告.docx"), "in/甲.zip")
        self.save(packed("lab/mine#2.py", "__MACOSX/lab/._a.py"), "in/乙.ZIP")
        self.save(packed("answers.pdf"), "in/ann.zip")
        self.save(packed("a#3.py", "b#4.py", "c.pdf"), "in/class.zip")
        rows = self.hand_in("in", "甲.pdf", "loose.py")
        marked = ["class.zip/a#3.py", "class.zip/b#4.py", "loose.py"]
        marked += ["乙.ZIP/lab/mine#2.py", "甲.zip/code/mine#1.py"]
        self.assertEqual(
            list(rows), [*marked, "ann.zip/answers.pdf", "class.zip/c.pdf"]
        )
        self.assertEqual({rows[name].marks.passed() for name in marked}, {7})
        self.assertIn("甲.pdf, 报告.docx", rows["甲.zip/code/mine#1.py"].note)

    def test_backslashes_are_folders_and_a_long_name_costs_no_mark(self):
        names = ["lab\\a.py", "lab\\__pycache__\\a.pyc", "╬" * 100 + ".docx"]
        self.save(packed(*names), "in/ann.zip")
        rows = self.rows("in")
        self.assertEqual(list(rows), ["ann.zip/lab/a.py"])
        self.assertRegex(rows["ann.zip/lab/a.py"].note, "other files: ╬+.docx$")

    def test_a_zip_is_not_loose_beside_students_folders_and_makes_none_theirs(self):
        self.save(packed("a.py"), "in/cat.zip")
        self.assertIn("ann/r.pdf", self.hand_in("in", "ann/a.py", "ann/r.pdf"))
        self.assertNotIn("ann/r.pdf", self.hand_in("in", "bob/a.py"))

    def test_no_name_in_a_zip_is_written_outside_its_own_folder(self):
        self.save(packed("../../a.py", f"{self.folder}/b.py"), "in/ann.zip")
        self.assertEqual(len(self.rows("in")), 2)
        self.assertEqual([*self.folder.glob("*.py"), *self.folder.glob("in/*.py")], [])

    def test_a_zip_that_cannot_be_read_has_a_row_with_its_cause(self):
        whole, chinese = packed("a.py"), Chinese(careful=True)
        too_large = (zips.MOST_BYTES + 1).to_bytes(4, "little")
        for top, (cause, content) in enumerate(
            [
                ("damaged", whole[:-30]),
                ("damaged", with_field(whole, 16, b"none")),  # its checksum
                ("damaged", with_field(whole, 24, b"\1")),  # a size that is too small
                ("encrypted", with_field(whole, 8, b"\1")),
                ("unusual", with_field(whole, 10, b"\14")),  # bzip2
                ("inside a zip", packed("inner.zip")),
                ("two files called a.py", packed("a.py", "a.py")),
                ("limit of 100 MB", with_field(whole, 24, too_large)),
                ("limit of 5,000", packed(*map(str, range(zips.MOST_FILES + 1)))),
                ("limit of 30", packed("a/" * 31 + "a.py")),
            ]
        ):
            self.save(content, f"{top}/bob.zip")
            ((name, row),) = self.rows(str(top)).items()
            self.assertRegex(f"{name}: {row.note}", f"^bob.zip.*{cause}")
            self.assertEqual(row.marks.score(), "not marked")
            chinese(row.marks.trouble)
        self.assertEqual((chinese.missing, chinese.ambiguous), ({}, {}))

    def test_a_huge_index_is_refused_before_it_is_read(self):
        path = self.save(packed(*(f"{n:0500}" for n in range(6000))), "bob.zip")
        tracemalloc.start()
        self.addCleanup(tracemalloc.stop)
        with self.assertRaisesRegex(NotMarked, "limit of 5,000"):
            zips.unpack(Path(path), self.folder)
        self.assertLess(tracemalloc.get_traced_memory()[1], 10**6)
