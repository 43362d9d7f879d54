"""The build, the slides and the handout, on a small course made up for the test."""

import atexit
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import unittest
import zipfile
from functools import cache
from html.parser import HTMLParser
from pathlib import Path

from support import InFolder, copy_project, python, script
from tools import faults
from tools.untranslated import untranslated

from helpers import edits
from helpers.language import Chinese, english
from helpers.your_data import sample

LESSON = '''"""Is this a lesson?"""
from helpers import plots
from helpers.axes import share_axis
from helpers.running import run
from helpers.screen import result, say, table, takeaway

WORDS = "plain"

def numbers():
    """What is in a table?"""
    say(f"SIMULATED: {WORDS}")
    table(["name"], [[WORDS]])
    print("printed by hand")
    result(f"The true horizon is {len(WORDS)} min.")
    takeaway(WORDS)

def pictures():
    """What is in two plots?"""
    for title in (WORDS, "second"):
        plots.plot(title, share_axis("x"), share_axis("y"), [plots.dots("d", [0], [1])])

run(numbers, pictures)
'''
PAGE = """\
# Notes

## 1. One

Prose, and [a link](#1-one).

<!-- output 01.1 -->
<!-- end -->

<!-- output 01.2 -->
<!-- end -->

<!-- computed 1.2 -->
<!-- end -->
"""
ENGLISH = "lectures/lecture14_agent_evaluation.md"
CHINESE = "lectures/lecture14_agent_evaluation.zh.md"
DEMO, SLIDES = "demos/01_lesson.py", "lectures/slides.html"
SOURCE, ACCEPTED = "lectures/slides.md", "lectures/outputs/accepted.json"
DECK = """\
<!-- slide start, 10 min -->
# A class

<!-- slide 01.2, 80 min, objective 4 -->
<!-- output 01.2 -->

Note: Say this.
"""


@cache
def built_course():
    """A folder that is built once, and that each test copies."""
    scratch = tempfile.TemporaryDirectory()
    atexit.register(scratch.cleanup)
    folder = Path(scratch.name)
    copy_project(folder)
    gone = "demos/[0-9]* lectures/*.md lectures/[of]*/* README.md tests/README.md"
    for pattern in gone.split():
        for path in folder.glob(pattern):
            path.unlink()
    for name, text in {DEMO: LESSON, ENGLISH: PAGE, CHINESE: PAGE}.items():
        (folder / name).write_bytes(text.encode())
    assert python(folder / "lectures" / "build.py").returncode == 0
    return scratch


class Course(InFolder):
    def setUp(self):
        super().setUp()
        shutil.copytree(built_course().name, self.folder, dirs_exist_ok=True)

    def build(self, *flags, tool="build.py"):
        done = python(self.folder / "lectures" / tool, *flags)
        return done.returncode, (done.stdout + done.stderr).decode()

    def files(self):
        paths = [path for path in self.folder.rglob("*.*") if path.is_file()]
        return {
            path.relative_to(self.folder).as_posix(): path.read_bytes()
            for path in paths
            if path.suffix != ".pyc"
        }

    def text(self, name):
        return (self.folder / name).read_text("utf-8")

    def edit(self, name, old, new):
        self.assertIn(old, self.text(name))
        self.save(self.text(name).replace(old, new, 1), name)

    def refuses(self, cause, *flags, **tool):
        before = self.files()
        status, said = self.build(*flags, **tool)
        self.assertEqual((status, self.files()), (1, before))
        self.assertRegex(said, rf"\A.*{cause}.*\n\Z")


class Build(Course):
    def test_a_block_quotes_one_part_with_a_picture_for_each_plot(self):
        first, second = self.text(ENGLISH).split("<!-- output 01.2 -->")
        self.assertRegex(first, r"(?s)\[1/2\].*printed by hand.*Takeaway: plain")
        pictures = re.findall(r"!\[(\w+)\]\((.*)\)", second)
        self.assertEqual([title for title, _ in pictures], ["plain", "second"])
        for title, file in pictures:
            self.assertIn(f"<title>{title}<", self.text(f"lectures/{file}"))
        self.assertNotIn("100% |", second)
        self.assertIn("100% |", self.text("lectures/outputs/01_lesson.txt"))

    def test_an_edit_reaches_the_output_the_figure_the_slides_and_both_lectures(self):
        self.assertEqual(self.build("--check")[0], 0)
        self.edit(DEMO, '"plain"', '"edited"')
        before = self.files()
        status, said = self.build("--check")
        self.assertEqual((status, self.files()), (1, before))
        self.assertIn("\n+Takeaway: edited", said)
        self.assertIn("chinese.txt lacks it: edited", self.build()[1])
        changed = {name for name, text in self.files().items() if text != before[name]}
        made = {"lectures/outputs/01_lesson.txt", "lectures/figures/01_lesson_2.svg"}
        made |= {".zh.".join(name.split(".")) for name in (*made, SLIDES)}
        made |= {ENGLISH, CHINESE, SLIDES, "lectures/outputs/01_lesson.json"}
        self.assertEqual(changed, made)
        self.build("--accept")
        self.assertEqual(self.build("--check")[0], 0)

    def test_a_demo_that_would_crash_for_a_student_stops_the_build(self):
        self.edit(DEMO, '"plain"', '"edited"')
        self.save("print(inf)\n", "demos/14_new.py")
        self.refuses("demos/14_new.py failed.*NameError")

    def test_a_refused_constant_is_explained_in_the_builds_language(self):
        refused = "from helpers.checks import check\ncheck('SLOPE', 0, 1, 2)\n"
        self.save(refused, "demos/14_new.py")
        self.refuses("14_new.py failed.*: SLOPE = 0 is not allowed")
        self.refuses("14_new.py 运行出错.*不能设 SLOPE = 0", "--zh")

    def test_a_locked_file_leaves_every_other_as_it_was(self):
        self.edit(DEMO, '"plain"', '"edited"')
        self.edit(DEMO, '"second"', '"second", "a new file"')
        lock = (
            "def replace(old, new, replace=os.replace):\n"
            "    if new.name == 'slides.html':\n"
            "        raise PermissionError(13, 'in use')\n"
            "    replace(old, new)\n"
            "os.replace = replace\n"
        )
        self.edit("lectures/tools/writing.py", "def put(", lock + "def put(")
        self.refuses("slides.html cannot be written .in use., so nothing was changed")

    @unittest.skipUnless(os.name == "posix", "sends a signal")
    def test_ctrl_c_stops_the_running_demos_and_starts_no_more(self):
        stuck = "import os, time\nopen(f'{os.getpid()}.pid', 'w')\ntime.sleep(600)\n"
        cores = os.cpu_count()
        for number in range(2, min(cores + 5, 100)):
            self.save(stuck, f"demos/{number:02}_stuck.py")
        build = subprocess.Popen(
            [sys.executable, self.folder / "lectures" / "build.py"],
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        while build.poll() is None and not list(self.folder.glob("*.pid")):
            time.sleep(0.05)
        build.send_signal(signal.SIGINT)
        self.assertEqual(build.wait(timeout=300), 130)
        started = [int(path.stem) for path in self.folder.glob("*.pid")]
        self.assertLessEqual(len(started), cores)
        for process in started:
            self.assertRaises(ProcessLookupError, os.kill, process, 0)

    def test_a_broken_or_orphaned_block_loses_no_prose(self):
        self.edit(ENGLISH, "output 01.2", "output 01.3")
        self.edit(CHINESE, "computed 1.2", "computed 1.1")
        self.edit(CHINESE, "output 01.1", "list gone")
        self.refuses("n.md has output 01.3; .*zh.md has list gone, computed 1.1")
        self.edit(ENGLISH, "output 01.3", "computed 9.2")
        self.refuses("answer 9.2: demos/09_.* is gone")
        self.edit(ENGLISH, "<!-- end -->", "Precious prose.")
        self.refuses("a block lacks")

    def test_it_removes_and_replaces_only_what_it_wrote(self):
        mine = ["lectures/outputs/07_my_run.txt", "lectures/figures/01_lesson_9.svg"]
        for name in mine:
            self.save("mine", name)
        self.edit(DEMO, '(WORDS, "second")', "[WORDS]")
        self.assertIn("removed lectures/figures/01_lesson_2_plot2.svg", self.build()[1])
        self.assertEqual([self.text(name) for name in mine], ["mine", "mine"])
        self.save("print(1)", "demos/07_my_run.py")
        self.refuses("07_my_run.txt was not written by the build")

    def test_check_finds_what_no_rerun_mends(self):
        self.save("print('a plain script')\n", "demos/14_new.py")
        self.edit(ENGLISH, "Prose", "[a](gone.md) [b](#gone)")
        self.edit(CHINESE, "computed 1.2", "computed 7.1")
        self.save("## 3.3\n", "lectures/lecture14_answers.md")
        self.assertEqual(self.build()[0], 0)
        self.assertIn("<pre>a plain script</pre>", self.text(SLIDES))
        status, said = self.build("--check")
        self.assertEqual(status, 1)
        for fault in (
            "no section 14",
            "link gone.md",
            "link #gone",
            "differ",
            "3.3 has no",
        ):
            self.assertIn(fault, said)

    def test_edited_text_stays_text(self):
        words = "</section><script>x</script> ``` <!-- end -->"
        self.edit(DEMO, '"plain"', repr(words))
        self.build()
        self.build("--accept")
        self.assertEqual(self.build("--check")[0], 0)
        tags, texts, parser = [], [], HTMLParser()
        parser.handle_starttag = lambda tag, attributes: tags.append(tag)
        parser.handle_data = texts.append
        parser.feed(self.text(SLIDES))
        self.assertEqual(
            [tags.count(tag) for tag in ("section", "script", "svg")], [3, 1, 4]
        )
        # A cell, the takeaway, and a figure's title. That is there twice in each of
        # two widths, but the narrow one's heading is broken over lines.
        self.assertEqual(texts.count(words), 5)
        self.assertIn("python demos/01_lesson.py 2", texts)
        self.assertNotRegex(self.text(SLIDES), r"src=|href=|url\(")

    def test_the_plan_follows_the_slides_whose_source_is_never_written(self):
        self.save(DECK, SOURCE)
        self.save("<!-- list plan -->\n<!-- end -->\n", "lectures/README.md")
        self.assertEqual(self.build()[0], 0)
        self.assertEqual(self.text(SOURCE), DECK)
        plan = self.text("lectures/README.md")
        self.assertIn("## A class (90 minutes)", plan)
        self.assertIn(
            "| 10–90 | 2 | 01.2 | What is in two plots? | 4 | Say this. |", plan
        )
        self.assertEqual(self.build("--check")[0], 0)

        self.save("<!-- list plan -->\n<!-- end -->\n", "lectures/PLAN.zh.md")
        self.edit(SOURCE, "80 min", "81 min")
        self.save(DECK.replace("slide start", "slide other"), "lectures/slides.zh.md")
        self.assertEqual(self.build()[0], 0)
        status, said = self.build("--check")
        self.assertEqual(status, 1)
        self.assertIn("slides.md, line 1: this class takes 91 minutes", said)
        self.assertIn("| 分钟 | 页码 |", self.text("lectures/PLAN.zh.md"))
        self.assertIn("slides.zh.md, line 1, has slide other", said)

    def test_a_mistake_in_a_slide_changes_nothing(self):
        self.edit(DEMO, '"plain"', '"edited"')
        self.save(DECK.replace("01.2", "01.3"), SOURCE)
        self.refuses("slides.md, line 5: there is no part 01.3")

    def test_the_chinese_deck_goes_with_the_chinese_pages(self):
        (self.folder / CHINESE).unlink()
        self.assertIn("removed lectures/slides.zh.html", self.build()[1])
        self.assertEqual(list(self.folder.glob("lectures/[of]*/*.zh.*")), [])


class Editing(Course):
    def lesson(self, *flags, name=DEMO):
        return python(self.folder / name, 1, *flags).stdout.decode()

    def test_a_run_says_what_was_edited_until_the_lecture_is_built_with_it(self):
        self.edit(DEMO, '"plain"', '"edited"')
        said = r"(?s)\AEdited: WORDS = 'edited' \('plain' in the lecture\)\n\[1/2\]"
        self.assertRegex(
            self.lesson(), said + ".*is 6 min.\nBefore the edit: .*is 5 min"
        )
        self.assertIn("改动前：真实时间跨度是 5 分钟", self.lesson("--zh"))
        self.save(self.text(DEMO), "demos/mine.py")
        self.assertRegex(self.lesson(name="demos/mine.py"), r"(?s)\A\[1/2.*min.\nTake")
        self.edit(DEMO, '"edited"', '"other"')
        self.assertIn("the edit changed what is above it", self.lesson())
        self.edit(DEMO, '"other"', '"pl" + "ain"')
        self.assertIn("did not change this part", self.lesson())
        self.refuses("has changed since it was built", tool="handout.py")
        self.build()
        self.assertNotRegex(self.lesson() + self.text(ENGLISH), "Edited|he edit")

    def test_only_the_changed_items_of_a_long_constant_are_shown(self):
        old = repr([{"a": "x" * 50, "b": 1}, 2])
        for typed, new, said in (
            ("1", "7", "Edited: N[0]['b'] = 7 (1 in the lecture)"),
            ("[", "[3, ", "Added: N[0] = 3"),
            (", 2", "", "Deleted: N[1] = 2"),
        ):
            (line,) = edits.differences("N", old.replace(typed, new), old)
            self.assertEqual(english(line), said)

    def test_what_to_reread_blocks_check_and_handout_until_undone_or_accepted(self):
        live = "<!-- slide 01.edit, 0 min -->\n## Try\n```\nWORDS = 'live'\n```\n"
        self.save(DECK + live, SOURCE)
        others = "## 2. Two\nAs in section 1.\n## 3. Three\nAs in section 13.\n"
        others += "## Guide\nTry demo 01.\n<!-- list sections -->\n<!-- end -->\n"
        self.save(PAGE + others + "# The end\nSee demos 02 and 01.\n", ENGLISH)
        self.assertNotIn("reread", self.build()[1])
        clean = self.files()
        listed = (
            r'reread: sections 1, 2, "The end"; slides 01.2, 01.edit.\n'
            r"  Edited: WORDS = 'live' .'plain' in the lecture.\n"
            r"  01.1 was: .* 5 min.\n  01.1 is now: .* 4 min.\n.*build.py --accept"
        )
        self.edit(DEMO, '"plain"', '"live"')
        for _ in range(2):
            status, said = self.build()
            self.assertEqual((status, bool(re.search(listed, said))), (0, True), said)
        self.refuses(listed, tool="handout.py")
        status, said = self.build("--check")
        self.assertEqual((status, bool(re.search(listed, said))), (1, True), said)

        self.edit(DEMO, '"live"', '"plain"')
        self.assertNotIn("reread", self.build()[1])
        self.assertEqual(self.files(), clean)
        self.edit(DEMO, '"plain"', '"live"')
        self.refuses("has changed since it was built", "--accept")
        said = self.build("--zh")[1]
        self.assertRegex(said, "请重读.*幻灯片 01.2.*\n.*\n.*原来的结果.*5 分钟")
        self.assertNotRegex(said, "wrote|reread|up to date")
        self.refuses("(?s:请重读.*确认)", "--zh", tool="handout.py")
        self.assertIn("你已确认", self.build("--accept", "--zh")[1])
        self.assertIn("个文件写入", self.build("--zh", tool="handout.py")[1])

    def test_an_edit_of_common_is_every_demos_own_and_is_not_packed_unbuilt(self):
        self.save(script(7).read_bytes(), "demos/07_your_data.py")
        self.build()
        common = self.text("demos/common.py")
        self.save(re.sub(r"(?m)^FAR = \S+", "FAR = 3.25", common), "demos/common.py")
        self.assertRegex(self.lesson(), r"(?s)\AEdited: common.FAR = 3.25 .*not change")
        for flags in ([], ["--json"]):
            done = python(self.folder / "demos/07_your_data.py", "--draws=0", *flags)
            self.assertIn(b"Edited: common.FAR = 3.25", done.stdout)
        self.refuses("has changed since it was built", tool="handout.py")

    def test_unbuilt_data_is_not_packed(self):
        self.save("print(open('demos/data.txt').read())", "demos/14_data.py")
        self.save("1", "demos/data.txt")
        self.build()
        self.save("2", "demos/data.txt")
        self.refuses("starting with .*14_data.txt", tool="handout.py")

    def test_a_list_that_has_no_old_results_stays_pending(self):
        saved = json.loads(self.text(ACCEPTED))["01"]
        first = {"01": {"constants": {"WORDS": "'plain'"}, "parts": saved["parts"]}}
        self.save(json.dumps(first), ACCEPTED)
        self.refuses("starting with .*accepted.json", "--accept")
        self.edit(DEMO, '"plain"', '"live"')
        for _ in range(2):
            listed = "reread: sections 1.\n  Edited: WORDS.*\n  01.1 is now: .* 4 min"
            self.assertRegex(self.build()[1], listed)

    def test_a_damaged_list_gets_one_line(self):
        whole = self.text(ACCEPTED)
        for text in (
            *("", "[]", whole[:50], '{"01": 1}', '{"x": {}}', '{"01": {"parts": {}}}'),
            whole.replace("'plain'", "'plain"),
            '{"01": {"constants": {}, "parts": {"01.1": []}}}',
        ):
            self.save(text, ACCEPTED)
            self.refuses("accepted.json is damaged")

    def test_a_merges_markers_are_refused_unless_the_build_replaces_them(self):
        conflict = "<<<<<<< HEAD\nMine.\n=======\nTheirs.\n>>>>>>> main\n"
        self.edit(ENGLISH, "<!-- end -->", conflict + "<!-- end -->")
        self.assertEqual(self.build()[0], 0)
        self.save(DECK + conflict, SOURCE)
        for flags in ([], ["--check"]):
            self.refuses("slides.md, line 8: a merge left its marker", *flags)

    def test_a_dropped_section_names_what_still_refers_to_it(self):
        self.save("print(1)", "demos/09_gone.py")
        self.save(DECK + "\nSee 09.2.\n<!-- slide 09.own -->\n## Own\n", SOURCE)
        self.save(PAGE + "## 13. Later\nSection\n9 showed.\n", ENGLISH)
        self.save(PAGE + "## 14. 后来\n见第 9 节。\n", CHINESE)
        self.save("Run demo 09.", "README.md")
        self.assertNotIn("reread", self.build()[1])
        (self.folder / "demos/09_gone.py").unlink()
        said = "09 is gone, so reread: sections 13, 14; slides 01.2; files README.md."
        self.assertIn(said, self.build()[1])

    def test_check_finds_a_hint_or_a_refusal_with_no_chinese(self):
        self.assertEqual(list(untranslated(Chinese())), [])
        for words in ("this is a Parquet file", "Use the function's arguments"):
            self.edit("demos/helpers/chinese.txt", words, "Gone")
        said = self.build("--check")[1]
        self.assertRegex(said, "lacks it: this is a Parquet.*lines.py")
        self.assertRegex(said, "lacks it: Use the function's.*loading.py")


class Handout(Course):
    def pack(self):
        self.assertEqual(self.build()[0], 0)
        status, said = self.build(tool="handout.py")
        self.assertEqual(status, 0, said)
        with zipfile.ZipFile(self.folder / "lecture14_handout.zip") as archive:
            names = [name.removeprefix("lecture14/") for name in archive.namelist()]
            self.assertEqual(names, said.splitlines()[:-1])
            archive.extractall(self.folder / "unzipped")
            return dict(zip(names, map(archive.read, archive.namelist())))

    def test_nothing_stray_or_private_goes_in_and_all_of_it_runs(self):
        self.save(script(7).read_bytes(), "demos/07_your_data.py")
        self.save("[English](README.md)", "lectures/lab/README.zh.md")
        for name in (ENGLISH, CHINESE):
            self.save(
                PAGE + "\n## 7. Seven\n\n<!-- output 07 -->\n<!-- end -->\n", name
            )
        clean = self.pack()
        strays = ["demos/solutions.py", "demos/helpers/key.py", "demos/99_solutions.py"]
        strays += ["lectures/outputs/07_my_run.txt", "lectures/lab/mine.py"]
        for name in strays:
            self.save("print('SECRET')", name)
        real = sample.template_text().replace("Simulated", "SECRET")
        self.save(real, "demos/simulated_results.csv")
        self.assertEqual(self.pack(), clean)
        self.assertNotIn("SECRET", self.text(ENGLISH))
        self.assertNotRegex(" ".join(clean), "solution|answers|tools|tests")
        for name in ("slides.zh.html", "lab/README.zh.md"):
            self.assertIn(f"(lectures/{name})", clean["README.md"].decode())
        self.assertIn(f"python {DEMO}", clean["README.md"].decode())
        own = python(self.folder / "demos" / "07_your_data.py", "--draws", 0).stdout
        self.assertTrue(b"SECRET A" in own and b"SIMULATED" not in own)

        unzipped = self.folder / "unzipped" / "lecture14"
        for page in unzipped.rglob("*.md"):
            self.assertEqual(faults.dead_links(page), [])
        for stem in ("01_lesson", "07_your_data"):
            for language, flags in (("", []), (".zh", ["--zh"])):
                done = python(unzipped / "demos" / f"{stem}.py", *flags)
                output = clean[f"lectures/outputs/{stem}{language}.txt"]
                self.assertEqual(done.stdout.strip(), output.strip())
        key = self.folder / "lectures" / "lab" / "solution.py"
        self.assertEqual(python(unzipped / "lectures/lab/check.py", key).returncode, 0)

    def test_a_full_disk_leaves_the_last_handout_whole(self):
        self.pack()
        full = "draft.write_text(''); os.mkdir('/')"
        self.edit("lectures/tools/writing.py", "draft.write_bytes(content)", full)
        self.refuses("handout.zip cannot be written", tool="handout.py")

    def test_it_overwrites_no_other_file_and_packs_no_filled_starter(self):
        self.assertEqual(
            self.build(self.save("mine", "notes.zip"), tool="handout.py")[0], 1
        )
        self.assertEqual(self.text("notes.zip"), "mine")
        self.edit("lectures/lab/starter.py", "raise NotImplementedError", "return 0.5")
        self.assertIn("filled in", self.build(tool="handout.py")[1])
