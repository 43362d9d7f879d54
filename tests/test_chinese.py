"""--zh: the same run, in Chinese, from one table."""

import json
import re
from unittest import mock

from support import Analysing, python, script
from test_growth import CLEAN, agent, doubling_agents, series
from tools import capture

from helpers import language
from helpers.language import SLOT, Chinese, verbatim
from helpers.screen import Screen, Table, width, wrap

TAKEAWAY = Chinese().table["Takeaway: {}"].format("")
UNITS = {"x": "倍", "s": "秒", "min": "分钟", "h": "小时", "day": "天", "step": "步"}
UNIT = re.compile(r"(\d+) ?(x|s|min|h|day|step)(?:utes|ours|s)?\b")
OPPOSITES = [
    {"or more": "以上", "or less": "以下"},
    {"at least": "至少", "at most": "至多|最多"},
    {"longe[rs]": "[更最变较]长", "shorte[rs]": "[更最变较]短"},
    {"wider": "[更变]宽", "narrower": "[更变]窄"},
    {"faster": "更快", "slower": "更慢"},
    {"above|higher": "高于|更高", "below|lower": "低于|更低"},
    {"succeeded": "成功", "failed": "失败"},
]


class Phrases(Analysing):
    def with_table(self, text):
        self.save(text, "chinese.txt")
        with mock.patch.object(language, "TABLE", self.folder / "chinese.txt"):
            return Chinese(careful=True)

    def test_no_entry_is_hidden_by_another_or_mixes_up_its_numbers_or_units(self):
        wording = Chinese(careful=True)
        shipped, _ = language.TABLE.read_text("utf-8").split("# Your own phrases")
        for phrase, entry in wording.table.items():
            values = [str(7001 + n) for n in range(phrase.count(SLOT))]
            english, chinese = phrase.format(*values), entry.format(*values)
            self.assertEqual(wording.readings(english), [chinese])
            if f"\n{phrase}\n" in shipped:
                order = dict.fromkeys(re.findall(r"700\d", chinese))
                self.assertEqual(list(order), values, entry)
            for number, unit in UNIT.findall(english):
                said = re.search(rf"{number} ?(倍|秒|分钟|小时|天|步)", chinese)
                self.assertEqual(said[1] if said else UNITS[unit], UNITS[unit], entry)

    def test_no_entry_says_the_opposite(self):
        for phrase, entry in Chinese().table.items():
            for pair in OPPOSITES:
                unsaid = [pair[word] for word in pair if not re.search(word, phrase)]
                if len(unsaid) == 1:
                    self.assertNotRegex(entry, unsaid[0])

    def test_slots_nest_and_move_and_a_sentence_with_no_entry_stays(self):
        wording = self.with_table(
            "{} h\r\n{}小时\r\n\r\n{} took {}.\r\n用时{1}的是{0}。"
        )
        text = f"It is new. {verbatim('2 h. A')} took 3.5 h. B took ages."
        self.assertEqual(
            wording(text), "It is new. 用时 3.5 小时的是 2 h. A。B took ages."
        )
        self.assertEqual(list(wording.missing), ["It is new.", "B took ages."])

    def test_a_bound_in_a_slot_still_reads_as_chinese(self):
        wording = Chinese()
        self.assertIn("的 1,000 倍以上", wording("Its top is > 1,000x its bottom."))
        self.assertIn("区间没有上下限", wording("The 95% interval is unbounded."))

    def test_a_slot_that_can_swallow_a_list_is_found(self):
        wording = self.with_table("{}, {}\n{}、{}\n\n{} by {}\n{}（{}）\n")
        for text in ("1 by 2", "1, 2, 3", "1 by 2, 3 by 4"):
            wording(text)
        self.assertEqual(list(wording.ambiguous), ["1 by 2, 3 by 4"])

    def test_a_bad_entry_is_refused_by_its_line(self):
        for entry in ("one line", "{} a\n甲", "a\n{}甲", "{} a\n{甲", "a\n甲\n乙"):
            with self.assertRaisesRegex(SystemExit, "chinese.txt, line 5"):
                self.with_table(f"# a note\nyes\n是\n\n{entry}\n")

    def test_a_table_that_is_too_wide_tightens_its_numbers_but_no_name(self):
        text = Table([["", "n" * 80], ["通义 2", "3 倍至 4 倍"]]).as_text()
        self.assertRegex(text, "通义 2 +3倍至4倍")

    def test_lines_break_by_width_and_never_before_a_full_stop(self):
        self.assertEqual(
            wrap("一二三四。（五六）128.7 天", 9), "一二三\n四。（五\n六）128.7\n天"
        )
        cells = [["名称", "n"], ["a", "10 分钟"]]
        self.assertEqual(set(map(width, Table(cells).as_text().splitlines())), {13})


class Report(Analysing):
    def tearDown(self):
        Screen.wording = language.english  # these runs share the other tests' process

    def test_every_kind_of_report_is_chinese(self):
        odd = CLEAN + agent("X", 9, 1e30) + agent("Y", 9, 1e-30) + agent("human", 9, 9)
        odd += agent("Z", 9, 9, range(9)) + agent("W", 9, 40, slope=-0.3)
        odd += agent("V", 9, 3000, slope=30) + agent("U", 9, 0.6)
        for rows, flags in (
            (odd, []),
            (CLEAN, ["--agent", "A"]),
            (CLEAN, ["--draws", 0]),
            (CLEAN[:50], []),
            (CLEAN[:100], []),
            (CLEAN[:150], []),
            ([re.sub(r"202\d-\d+-\d+|f\d+", "", row) for row in CLEAN], []),
            ([re.sub(r",f\d+,", ",f,", row) for row in CLEAN], []),
            (doubling_agents(days=10), []),
            (series(90, 9, 20), []),
            (series(3, 20, 4, 41, 9), []),
            (series(8, 9, 10, 11) + agent("X", 9, 90, range(9)), []),
            (series(9, 4, 5, tasks=range(30)) + agent("X", 9, 1e30), []),
            (series(9, 1e30), []),
            (CLEAN + agent("X", 900, 100, range(15, 40)), []),
            (CLEAN[:35] + CLEAN[65:100] + agent("X", 9, 99, range(15, 35)), []),
            (series(8, 9, tasks=range(30)) + agent("X", 9, 90) * 2, []),
        ):
            self.assertIn(TAKEAWAY, self.output(rows, "--zh", *flags))
            wording = Chinese(careful=True)
            capture.reworded(Screen.shown, wording)
            self.assertEqual((wording.missing, wording.ambiguous), ({}, {}))

    def test_chinese_headings_are_known_and_common_refusals_are_chinese(self):
        head = "模型,发布日期,任务,任务族,人类用时（分钟）,运行次数,成功次数\n"
        self.assertEqual(self.analyse(CLEAN, head=head), self.analyse(CLEAN))
        wording = Chinese(careful=True)
        for rows, flags in (
            (["A,,t,,5,8,9\n"], []),
            (["A,,t,,long. x,8,1\n"], []),
            (["A,,t,,5,8,1\nA,,t,,6,8,1\n"], []),
            (["A,,t,,5,8,1\n"], ["--encoding", "ascii"]),
            (["A,,t,,5,8,1\n"], ["--dates", "gone"]),
            (["A,,t,,5,8,1,1\n"], []),
            ([], ["--column", "task_id=x"]),
        ):
            with mock.patch("helpers.checks.asked_for", lambda: wording):
                with self.assertRaisesRegex(SystemExit, r"\A\S.*：.*。\Z"):
                    self.output(rows, *flags, head=head)
        with self.assertRaisesRegex(SystemExit, r"缺少 task_id.*缺少 human.*）。\Z"):
            self.output([], "--zh", head="模型,运行次数,成功次数\n")
        self.assertEqual((wording.missing, wording.ambiguous), ({}, {}))

    def test_a_note_on_her_data_is_chinese(self):
        file = self.save(self.HEAD + "".join(CLEAN + CLEAN[:24]))
        said = python(script(7), file, "--zh", "--draws", 0).stderr.decode()
        self.assertRegex(said, r"\A提示：有 24 行.*重复粘贴.*。\n\Z")

    def test_names_and_json_are_never_translated(self):
        names = ["frontier", "none", "2 h", "Draws: 5. all"]
        rows = [
            r for n, name in enumerate(names) for r in agent(name, 99 * n, 4 * 2**n)
        ]
        text = self.output(rows, "--zh")
        self.assertIn("：frontier, none, 2 h, Draws: 5. all。", text)
        self.assertRegex(text, r"- frontier 4 .* none 8 .* 2 h 16 ")
        few = rows[:9]
        as_json = json.loads(self.output(few, "--zh", "--json"))
        self.assertEqual(as_json, self.analyse(few))
        self.assertTrue(as_json["notes"][0].endswith(": frontier."))
