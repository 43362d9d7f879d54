"""The many ways in which people write that they do not know."""

from __future__ import annotations

import re
import unicodedata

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
    | 未(知|公开|公布|披露|说明|报告|提供|注明|提及)
    | 不(详|明|清楚) | 待(定|确认) | 暂无
    """,
    re.VERBOSE,
)


def known_text(text: str | None) -> str | None:
    """The text without case or stray spaces, or None if it says "unknown"."""
    plain = unicodedata.normalize("NFKC", text or "").casefold().replace("’", "'")
    plain = " ".join(plain.split())
    spaced = re.sub(r"[_-]", " ", plain)
    return None if UNKNOWN.search(spaced) else plain
