"""Everything printed passes through a wording: English as written, or Chinese.

The Chinese comes from one table, chinese.txt, which explains its own form.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import groupby
from pathlib import Path

Wording = Callable[[str], str]

TABLE = Path(__file__).with_name("chinese.txt")
SLOT = "{}"
HAN = "\u3400-\u9fff"

# Control characters, which formats.printable keeps out of users' own text.
NAME = re.compile("\x02([^\x03]*)\x03")
SENTENCE_GAP = re.compile(r"(?<=[.?]) +")
WORD = re.compile(r"[A-Za-z]{2}")  # text with none is a number or a symbol
NOT_A_VALUE = re.compile(rf"{WORD.pattern}|: | \(")
NEEDS_SPACE = re.compile(
    rf"(?<=[{HAN}])(?=[A-Za-z0-9\x02<>+*-])|(?<=[A-Za-z0-9%*\x03])(?=[{HAN}])"
)
OVER = re.compile(r"的超过([\d,.]+倍)")  # after 的, Chinese says 的 1,000 倍以上


def verbatim(name: str) -> str:
    """Mark a name, so that it is printed as it is in every language."""
    return f"\x02{name}\x03"


def english(text: str) -> str:
    return NAME.sub(r"\1", text)


def read_table() -> dict[str, str]:
    """The Chinese for each English phrase, the most specific phrase first."""
    try:
        lines = TABLE.read_text(encoding="utf-8-sig").splitlines()
    except UnicodeError:
        raise SystemExit(f"{TABLE.name} is not UTF-8; save it as UTF-8.") from None
    numbered = [(n, line.strip()) for n, line in enumerate(lines, 1) if line[:1] != "#"]
    table = {}
    for is_entry, group in groupby(numbered, key=lambda line: bool(line[1])):
        numbers, entry = zip(*group)
        if is_entry:
            if fault := entry_fault(entry):
                raise SystemExit(f"{TABLE.name}, line {numbers[0]}: {fault}.")
            table[entry[0]] = entry[1]
    return dict(sorted(table.items(), key=lambda pair: -len(pair[0].replace(SLOT, ""))))


def entry_fault(entry: Sequence[str]) -> str | None:
    if len(entry) != 2:
        return "an entry is one line of English, one of Chinese, and an empty line"
    phrase, chinese = entry
    slots = [f"\x02{number}\x03" for number in range(phrase.count(SLOT))]
    try:
        filled = chinese.format(*slots)
    except (ValueError, LookupError, AttributeError):
        filled = None
    if filled is None or not all(slot in filled for slot in slots):
        return f"the Chinese must use each {SLOT} of the English, and no other braces"
    return "the English needs some words" if phrase == SLOT else None


class Chinese:
    """A wording. A sentence with no entry stays English, and is remembered.

    If `careful`, it also remembers each sentence that the table can read in two
    ways. That takes longer, so only the build and the tests ask for it.
    """

    def __init__(self, careful: bool = False) -> None:
        self.table = read_table()
        self.patterns = {key: key.split(SLOT) for key in self.table if SLOT in key}
        self.enough = 2 if careful else 1  # readings of one phrase
        self.missing: dict[str, None] = {}  # a set that keeps its order
        self.ambiguous: dict[str, list[str]] = {}
        self.readings = cache(self.look_up)

    def __call__(self, text: str) -> str:
        names = NAME.findall(text)
        numbers = iter(range(len(names)))
        masked = NAME.sub(lambda _: verbatim(str(next(numbers))), text)
        worded = masked[: len(masked) - len(masked.lstrip())]  # its indent
        for sentence in SENTENCE_GAP.split(masked.strip()):
            readings = self.readings(sentence)
            if not readings and WORD.search(sentence):
                self.missing[NAME.sub(SLOT, sentence)] = None
            if len(readings) > 1:
                self.ambiguous[NAME.sub(SLOT, sentence)] = readings
            if worded.endswith((".", "?")):
                worded += " "
            if readings:
                sentence = NEEDS_SPACE.sub(" ", OVER.sub(r"的\1以上", readings[0]))
            worded += sentence
        return NAME.sub(lambda mask: names[int(mask[1])], worded)

    def look_up(self, text: str) -> list[str]:
        """The Chinese for a phrase, if there is some for every piece of it."""
        if text in self.table and SLOT not in text:
            return [self.table[text]]
        if text.count("(") != text.count(")"):
            return []
        found: dict[str, None] = {}
        for key, fixed in self.patterns.items():
            if text.startswith(fixed[0]) and text.endswith(fixed[-1]):
                for pieces in self.fillings(text[len(fixed[0]) :], fixed[1:]):
                    found[self.table[key].format(*pieces)] = None
                    if len(found) == self.enough:
                        return list(found)
        return list(found) if found or NOT_A_VALUE.search(text) else [text]

    def fillings(self, text: str, fixed: Sequence[str]) -> Iterator[list[str]]:
        """Each way to fill the slots, where one stands before each fixed text."""
        if not fixed:
            if not text:
                yield []
            return
        end = text.find(fixed[0], 1)
        while end != -1:
            for later in self.fillings(text[end + len(fixed[0]) :], fixed[1:]):
                for piece in self.readings(text[:end]):
                    yield [piece, *later]
            end = text.find(fixed[0], end + 1)


def wants_chinese() -> bool:
    return "--zh" in sys.argv


def asked_for() -> Wording:
    """The wording for what is said before the command line has been parsed."""
    return Chinese() if wants_chinese() else english
