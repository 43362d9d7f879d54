"""The entries of demo 12's claims: which say "unknown", and which are the same."""

from __future__ import annotations

import re
import unicodedata
from functools import cache

from helpers.language import Chinese

# "Not ..." counts as unknown unless it plainly states a fact, as "not used" does.
UNKNOWN = re.compile(
    r"""
    \bnot\b(?!\ (used|allowed|applicable|needed|limited|permitted)\b)
    | n't\b | \?
    | \bun(known|disclosed|specified|reported|stated|published|documented
         |recorded|confirmed|available|clear|sure|certain|determined)\b
    | \b(tb[acd]|t\.b\.[acd]|todo|to\ be\ \w+ed|pending|withheld|redacted)\b
    | \bno(ne)?\ (data|info\w*|details?|idea|record|mention|given|stated|reported
         |specified|provided)\b
    | ^\W*(n\W?[adk]|nan|null|unk|missing|blank|secret|confidential|proprietary|x+)?\W*$
    | (未经?|没有?)(知|公开|公布|披露|说明|报告|提供|注明|提及|记录|证实|确认)
    | 不(详|明|清楚|知道|确定) | 待(定|确认) | 暂无
    """,
    re.VERBOSE,
)


def folded(text: str) -> str:
    """Without case, stray spaces or full-width forms."""
    plain = unicodedata.normalize("NFKC", text).casefold()
    return " ".join(plain.translate(str.maketrans("‘’“”、。", "''\"\",.")).split())


def known_text(text: str | None) -> str | None:
    """The text, or None if it says "unknown"."""
    spaced = re.sub(r"[_-]", " ", folded(text or ""))
    return None if text is None or UNKNOWN.search(spaced) else " ".join(text.split())


@cache
def wording() -> Chinese:
    return Chinese()


@cache
def as_printed(text: str) -> str:
    """As --zh prints it. A copy from the screen may break or space it differently."""
    return folded(wording()(text)).replace(" ", "")


def is_same(one: str, other: str) -> bool:
    if folded(one) == folded(other):
        return True
    return not (one + other).isascii() and as_printed(one) == as_printed(other)
