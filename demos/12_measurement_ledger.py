"""Can these two headline numbers be compared?

A claim is a number together with its measurement contract.

1. If a field that must match is known to differ: not comparable.
2. If not, but such a field, a system or a harness is unknown: cannot tell.
3. Otherwise: comparable.

The claims are real, and their entries are model-made summaries of the sources.
Nothing is simulated.

Guess first. Then find the constant below, and change it:
    CLAIMS to [{"headline": "AI wins"}]   part 1: what does a headline leave out?
    MUST_MATCH to ("measures", "tasks")   part 2: what do laxer rules let through?
"""

from __future__ import annotations

from string import ascii_uppercase
from typing import NamedTuple, Optional

from helpers.checks import is_list, require
from helpers.claim_text import is_same, known_text
from helpers.formats import count, listed, printable
from helpers.language import verbatim
from helpers.running import run
from helpers.screen import result, say, takeaway, word_table

Claim = dict[str, Optional[str]]  # a field that is None or left out is unknown

_METR: Claim = {  # what METR's claims share: {**_METR, ...} copies it, with changes
    "measures": "50% time horizon",
    "kind": "measurement",
    "harness": "METR's think-then-act loop, in the software Inspect",
    "tools": "whatever each task provides",
    "tasks": "Time Horizon 1.1, 228 tasks",
    "human_baseline": "experts' times, some estimated",
    "repeats": "about 6 runs a task",
    "budget": "METR's rule: a token limit checked to be sufficient",
    "scoring": "pass or fail, 50% threshold, penalty 0.00001",
    "source": "metr.org/time-horizons",
    "snapshot": "2026-03-03",
}
_HLE: Claim = {
    "measures": "accuracy",
    "kind": "measurement",
    "system": "GPT-5.5",
    "tasks": "Humanity's Last Exam",
    "human_baseline": "not used",
    "source": "openai.com/index/introducing-gpt-5-5",
    "snapshot": "2026-04-23",
}

CLAIMS: list[Claim] = [  # the published numbers, each with its contract
    {
        **_METR,
        "headline": "Claude Opus 4.5: 320 minutes",
        "system": "Claude Opus 4.5",
        "scoring": "pass or fail, 50% threshold, penalty 0.1",
        "uncertainty": "170 to 729 minutes",
        "source": "metr.org/blog/2026-1-29-time-horizon-1-1",
        "snapshot": "2026-01-29",
    },
    {
        **_METR,
        "headline": "Claude Opus 4.5: 293 minutes",
        "system": "Claude Opus 4.5",
        "uncertainty": "161 to 639 minutes",
    },
    {
        **_METR,
        "headline": "Claude Opus 4.6: 719 minutes",
        "system": "Claude Opus 4.6",
        "uncertainty": "319 to 3,950 minutes",
    },
    {
        **_METR,
        "headline": "An internal model: 16 to 20 hours",
        "harness": None,
        "repeats": None,
        "budget": "reported as 16 to 64 million tokens, not confirmed",
        "scoring": None,
        "source": "metr.org/blog/2026-05-19-frontier-risk-report",
        "snapshot": "2026-05-19",
    },
    {**_HLE, "headline": "GPT-5.5 on HLE: 41.4%", "tools": "no tools"},
    {**_HLE, "headline": "GPT-5.5 on HLE: 52.2%", "tools": "tools allowed"},
    {
        "headline": "Claude Opus 4.6: 384 minutes",
        "measures": "50% time horizon",
        "kind": "measurement",
        "system": "Claude Opus 4.6",
        "tasks": "Time Horizon 1.1 and TH2",
        "human_baseline": "experts' times, some estimated",
        "uncertainty": "193 to 730 minutes",
        "source": "metr.org/blog/2026-11-20-q4-2026-capability-update",
        "snapshot": "2026-11-20",
    },
]
MUST_MATCH = (  # the fields that must be the same in two comparable claims
    "measures",
    "kind",
    "tools",
    "tasks",
    "human_baseline",
    "budget",
    "scoring",
)

_CONTRACT = (
    "measures kind system harness tools tasks human_baseline repeats budget "
    "scoring uncertainty"
).split()
_FIELDS = ["headline", *_CONTRACT, "source", "snapshot"]
_KINDS = ("measurement", "self-report", "scenario")


def names(fields: list[str]) -> str:
    return verbatim(", ".join(fields))


def check_claim(claim: Claim) -> None:
    example = verbatim('{"headline": "..."}')
    require(isinstance(claim, dict), "CLAIMS item", claim, f"like {example}")
    for field, value in claim.items():
        require(field in _FIELDS, "CLAIMS field", field, f"one of {names(_FIELDS)}")
        is_line = isinstance(value, str) and printable(value) == value
        rule = "None or one line of text in quotes"
        require(
            value is None or is_line, f"CLAIMS[{verbatim(repr(field))}]", value, rule
        )
    require(claim.get("headline"), "CLAIMS item", claim, "a claim with a headline")
    kind = known_text(claim.get("kind"))
    is_allowed = kind is None or any(is_same(kind, other) for other in _KINDS)
    require(is_allowed, "CLAIMS kind", kind, f"None or one of {listed(_KINDS)}")


require(is_list(CLAIMS, most=26), "CLAIMS", CLAIMS, "a list of 1 to 26 claims")
for _claim in CLAIMS:
    check_claim(_claim)
require(
    is_list(MUST_MATCH, most=50)
    and "measures" in MUST_MATCH
    and all(field in _FIELDS for field in MUST_MATCH),
    "MUST_MATCH",
    MUST_MATCH,
    f'a list that holds "measures" and any of {names(_FIELDS[2:])}',
)

_LETTERED = dict(zip(ascii_uppercase, CLAIMS))


def entry(claim: Claim, field: str) -> str | None:
    """What a field says; None if it is blank, "TBD", "not reported" or the like."""
    return known_text(claim.get(field))


def label(field: str) -> str:
    return field.replace("_", " ")


# Part 1


def undisclosed(claim: Claim) -> list[str]:
    return [field for field in _CONTRACT if entry(claim, field) is None]


def the_gaps() -> None:
    """What does our record of each claim leave unknown?"""
    say("REAL: published claims. An AI model summarised each source for our record.")
    rows = []
    for letter, claim in _LETTERED.items():
        source, day = entry(claim, "source"), entry(claim, "snapshot") or "no date"
        site = (
            verbatim(source.split("://")[-1].split("/")[0]) if source else "no source"
        )
        origin = f"{site}, {day}"
        gaps = []
        for field in undisclosed(claim):
            typed = claim.get(field) or ""
            is_rumour = any(character.isdigit() for character in typed)
            gaps.append(f"{label(field)} ({typed})" if is_rumour else label(field))
        rows.append([letter, f"{claim['headline']} ({origin})", ", ".join(gaps) or "-"])
    word_table(["", "claim", "what our record lacks"], rows)
    gap_counts = [len(undisclosed(claim)) for claim in CLAIMS]
    complete, most_gaps = gap_counts.count(0), max(gap_counts)
    result(
        f"Of {count(len(CLAIMS), 'claim')}, we know the whole contract for {complete}. "
        f"The emptiest record lacks {count(most_gaps, 'field')}."
    )
    takeaway(
        "A score means something only with its measurement contract: what was "
        "measured, on which tasks, with which tools and budget, and how it was scored."
    )


# Part 2


class Verdict(NamedTuple):
    word: str  # comparable, not comparable or cannot tell
    fields: list[str]  # those that differ, or else those that are unknown


def agree(one: Claim, other: Claim, field: str) -> bool:
    """Are both entries known, and the same in either language?"""
    ours, theirs = entry(one, field), entry(other, field)
    return ours is not None and theirs is not None and is_same(ours, theirs)


def compare(one: Claim, other: Claim) -> Verdict:
    """System and harness may differ, but must be known. Two unknowns never match."""
    differ, unknown = [], []
    for field in _FIELDS:
        if field not in ("system", "harness", *MUST_MATCH):
            continue
        if not entry(one, field) or not entry(other, field):
            unknown.append(field)
        elif field in MUST_MATCH and not agree(one, other, field):
            differ.append(field)
    if differ:
        return Verdict("not comparable", differ)
    if unknown:
        return Verdict("cannot tell", unknown)
    return Verdict("comparable", [])


def likeness(one: Claim, other: Claim) -> int:
    """The number of fields that are known to be the same."""
    return sum(agree(one, other, field) for field in _FIELDS)


def most_alike(letter: str) -> str:
    """The earlier claim that is most like this one; of equals, the latest."""
    earlier = [other for other in reversed(_LETTERED) if other < letter]
    return max(earlier, key=lambda other: likeness(_LETTERED[letter], _LETTERED[other]))


def the_verdicts() -> None:
    """Can each claim be compared with the one most like it?"""
    say("REAL: each of those claims, against the most similar one before it.")
    rows, verdicts = [], []
    for letter in list(_LETTERED)[1:]:
        rival = most_alike(letter)
        word, fields = compare(_LETTERED[rival], _LETTERED[letter])
        reason = "they differ in" if word == "not comparable" else "we do not know"
        because = "all required fields match"
        if fields:
            because = f"{reason}: {', '.join(map(label, fields))}"
        rows.append([f"{rival}-{letter}", word, because])
        verdicts.append(word)
    word_table(["pair", "verdict", "why"], rows)
    result(
        f"The required fields are known to match in {verdicts.count('comparable')} of "
        f"these pairs, and known to differ in {verdicts.count('not comparable')}."
    )
    takeaway(
        "To say which system is better, two scores must measure the same thing, with "
        "the same tasks, tools, budget, human baseline and scoring. To see what one "
        "of those does, change it alone, with the system and the rest known to match."
    )


# Part 3


def comparable_groups() -> list[list[str]]:
    """The letters of claims that can all be compared with one another."""
    groups = []
    for claim in CLAIMS:
        group = [
            letter
            for letter, other in _LETTERED.items()
            if compare(claim, other).word == "comparable"
        ]
        if len(group) > 1 and group not in groups:
            groups.append(group)
    return groups


def the_grounds() -> None:
    """What does "comparable" rest on?"""
    groups = comparable_groups()
    say("REAL: the entries in our record for the claims that can be compared.")
    for group in groups:
        rows = []
        for field in dict.fromkeys(["system", "harness", *MUST_MATCH]):
            entries: list[str] = []
            for letter in group:
                text = str(_LETTERED[letter][field])
                if not any(is_same(text, other) for other in entries):
                    entries.append(text)
            rows.append([label(field), "; ".join(entries)])
        word_table(["field", f"in claims {listed(group)}"], rows)
    if groups:
        who = "; ".join(map(listed, groups))
        result(f"Claims {who} match, word for word, in every row below the harness.")
    else:
        result("No two of these claims can be compared.")
    takeaway(
        "'Comparable' means only that the written conditions match. In the end, "
        "someone must verify that the work was really done as reported."
    )


if __name__ == "__main__":
    run(the_gaps, the_verdicts, the_grounds)
