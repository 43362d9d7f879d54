"""A deck as one file that works offline: the written slides, then any other part."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from html import escape, unescape
from pathlib import Path
from string import Template

from helpers.screen import Shown, Table
from helpers.text_plot import Figure
from tools import LECTURES, markup, outline, pages, svg
from tools.capture import Recording
from tools.markup import tag
from tools.outline import Piece, Quoted, Slide

FRAME = Path(__file__).with_name("frame")
SCRIPTS = ("memory.js", "notes.js", "deck.js")
DATE = re.compile(r"\d{4}(?:-\d\d)+")
WORDS = {
    "": {
        "language": "en",
        "appendix": "Appendix",
        "contents": "Contents",
        "back": "Back",
        "on": "Next",
        "keys": "On: → or a click · Back: ← · Contents: C · Return from a jump: "
        "Backspace · Skipping on or off: K · Notes: N · Full screen: F · Blank: B",
        "unknown": "There is no slide",
        "blocked": "Allow this page to open a window, and press N again.",
        "notes": "Notes",
        "clock": "Clock",
        "plan": "Planned minutes",
        "held": "Presses left on this slide:",
        "next": "Next:",
        "skipping": "Skipping (K)",
        "reveal": "Move this window off the class's screen. Then click here, or press "
        "Enter, to show the notes.",
        "optional": "(optional)",
        "blanked": "The screen is blank. B or → brings it back.",
    },
    pages.CHINESE: {
        "language": "zh-Hans",
        "appendix": "附录",
        "contents": "目录",
        "back": "后退",
        "on": "前进",
        "keys": "前进：→ 或单击 · 后退：← · 目录：C · 跳转后返回：退格键 · "
        "跳过开关：K · 备注：N · 全屏：F · 黑屏：B",
        "unknown": "没有这一页：",
        "blocked": "请允许本页弹出窗口，再按一次 N。",
        "notes": "备注",
        "clock": "已用时",
        "plan": "计划（分钟）",
        "held": "本页还要按几下：",
        "next": "下一页：",
        "skipping": "跳过中（K）",
        "reveal": "请先把本窗口移到学生看不见的屏幕上，再单击这里或按回车，显示备注。",
        "optional": "（可跳过）",
        "blanked": "屏幕已黑屏，按 B 或 → 恢复。",
    },
}


def file(language: str) -> Path:
    return LECTURES / f"slides{language}.html"


def plain(text: str) -> str:
    """A demo's words as HTML, in which no line breaks inside a date."""
    return DATE.sub(lambda date: tag("span", date[0], "whole"), escape(text))


def table(content: Table) -> str:
    cells = [list(map(plain, row)) for row in content.cells]
    return markup.grid(cells, "wordy" if content.of_words else "numbers")


def drawing(figure: Figure) -> str:
    """Drawn twice, so that its words can be read on a phone too."""
    wide = tag("figure", svg.draw(figure), "wide")
    return wide + tag("figure", svg.draw(figure, svg.NARROW), "narrow")


def shown(item: Shown) -> str:
    if item.kind == "figure":
        return drawing(item.content)
    if item.kind == "table":
        return table(item.content)
    if item.kind == "raw":
        return tag("pre", escape(item.text.strip("\n")))
    label = item.content.label.format("")
    words = (tag("b", escape(label)) if label else "") + plain(item.content.text)
    return tag("p", words, item.kind)


def command(quoted: Quoted) -> str:
    script, number = quoted.recording.script, quoted.part.number
    words = ["python", f"demos/{script.name}"]
    if number and not script.stem.endswith("_your_data"):  # that takes a file
        words.append(str(number))
    if number and quoted.recording.language:
        words.append("--zh")
    return " ".join(words)


class Layout:
    """A slide's areas, filled in order. What follows a pause waits for a press."""

    def __init__(self, moved: Collection[str]) -> None:
        self.moved = moved  # the parts whose takeaway is on another slide
        self.step = 0
        self.heading = ""
        self.words: list[str] = []
        self.exhibit: list[str] = []
        self.lesson: list[str] = []
        self.prose = self.words  # where the slide's own text goes
        self.notes: list[str] = []
        self.command = ""

    def add(self, area: list[str], html: str) -> None:
        area.append(f'<div data-step="{self.step}">{html}</div>')

    def place(self, piece: Piece, parts: Mapping[str, Quoted]) -> None:
        if piece.kind in ("title", "heading"):
            self.heading = piece.html
        elif piece.kind == "pause":
            self.step += 1
            self.prose = self.lesson or self.words
        elif piece.kind == "note":
            self.notes.append(piece.html)
        elif piece.kind == "picture":
            self.add(self.exhibit, piece.html)
        elif piece.kind == "figure":
            for figure in parts[piece.text].part.of_kind("figure"):
                self.add(self.exhibit, drawing(figure))
        elif piece.kind == "takeaway":
            for item in parts[piece.text].part.items:
                if item.kind == "takeaway":
                    self.add(self.lesson, shown(item))
        elif piece.kind == "output":
            self.quote(parts[piece.text], piece.text in self.moved)
        else:
            self.add(self.prose, piece.html)

    def quote(self, quoted: Quoted, takeaway_is_moved: bool) -> None:
        """The setup; after a press, the exhibit; after another, what it teaches."""
        self.heading = self.heading or tag("h2", escape(quoted.part.question))
        self.command = command(quoted)
        left_out = ["heading", "takeaway"] if takeaway_is_moved else ["heading"]
        items = [item for item in quoted.part.items if item.kind not in left_out]
        if items and items[0].kind == "paragraph":
            self.add(self.words, tag("div", shown(items.pop(0)), "setup"))
            if len(self.words) > 1 and "<blockquote>" in self.words[-2]:
                self.words.append(self.words.pop(-2))  # ask once the setup is known
        lesson = [item for item in items if item.kind in ("result", "takeaway")]
        exhibit = [item for item in items if item not in lesson]
        for area, group in ((self.exhibit, exhibit), (self.lesson, lesson)):
            if group:
                self.step += 1
            for item in group:
                self.add(area, shown(item))


def section(slide: Slide, parts: Mapping[str, Quoted], moved: Collection[str]) -> str:
    layout = Layout(moved)
    for piece in slide.pieces:
        layout.place(piece, parts)
    areas = {"words": layout.words, "exhibit": layout.exhibit, "lesson": layout.lesson}
    filled = [tag("div", "\n".join(area), name) for name, area in areas.items() if area]
    demos = " ".join(map(str, slide.demos()))
    lines = [
        f'<section id="{slide.address}" data-demos="{demos}" '
        f'data-minutes="{slide.minutes or ""}" data-optional="{slide.is_optional:d}">',
        layout.heading,
        *filled,
        *layout.notes,
        tag(
            "footer",
            tag("code", escape(layout.command)) + tag("span", slide.address, "place"),
        ),
        "</section>\n",
    ]
    return "\n".join(lines)


def appendix(slides: list[Slide], parts: Collection[str], title: str) -> list[Slide]:
    """A slide for each part that has none, under a title if the source ends timed."""
    placed = {piece.text for slide in slides for piece in slide.of_kind("output")}
    rest = [Slide(k, 0, [Piece("output", 0, k)]) for k in parts if k not in placed]
    if rest and (not slides or slides[-1].minutes is not None):
        heading = Piece("title", 0, title, tag("h1", title))
        rest.insert(0, Slide("other-parts", 0, [heading]))
    return rest


def deck(language: str, recordings: Mapping[int, Recording]) -> str:
    words, parts = WORDS[language], outline.parts_by_address(recordings)
    slides = outline.taught(language, recordings)
    slides += appendix(slides, parts, words["appendix"])
    moved = {piece.text for slide in slides for piece in slide.of_kind("takeaway")}
    sections = "".join(section(slide, parts, moved) for slide in slides)
    first = re.search(r"<h[12]>(.*?)</h[12]>", sections)
    title = unescape(re.sub("<.*?>", "", first[1])) if first else ""
    return Template(pages.read(FRAME / "deck.html")).substitute(
        words,
        title=escape(title),
        slides=sections,
        style=pages.read(FRAME / "deck.css"),
        script="\n".join(pages.read(FRAME / name) for name in SCRIPTS),
    )


def only(html: str, demos: Collection[int]) -> str:
    """A deck without the slides of any other demo."""

    def kept(found: re.Match[str]) -> str:
        return found[0] if all(int(n) in demos for n in found[1].split()) else ""

    return re.sub(r'(?s)<section id=\S+ data-demos="(.*?)".*?</section>\n', kept, html)
