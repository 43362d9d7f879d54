"""How can a score change when no system has?

1. Systems of fixed ability take one benchmark many times.
2. The benchmark then fails in four separate ways.
3. Each failure has its own check, which restores the ranking.

A simulated toy, with no real benchmark's data.

Try:
    LEAKED_SHARE = 0.1    part 1: too small a leak to change the order
    TOOL_GAIN = 0         part 1: the tools make no difference
    ITEMS = 2500          part 2: a larger benchmark sees smaller gaps
"""

from __future__ import annotations

from math import sqrt
from random import Random
from statistics import fmean
from typing import NamedTuple

from common import sigmoid, stream
from helpers.checks import check, require
from helpers.formats import listed
from helpers.running import run
from helpers.screen import progress, say, table, takeaway

ABILITIES = (-1.0, 0.0, 1.0, 1.6)  # in logits; systems A, B, ... from weakest up
ITEMS = 300  # questions, with difficulty drawn from a standard normal
CEILING_SHIFT = 5.0  # ceiling: the items are this many logits too easy
LEAKED_SHARE = 0.7  # contamination: the share of answers that B has memorised
TOOL_GAIN = 2.0  # protocol drift: the logits that B gains when given tools
EXPLOIT_SHARE = 0.7  # exploits: the share of items whose grader B can fool
REGRESSION = 1.5  # the logits that a system loses in a bad update
REPEATS = 300  # sittings: times that the benchmark is taken
SEED = 1  # any value

check("ABILITIES", ABILITIES, -5, 5, most=5)
require(
    1 < len(ABILITIES) == len(set(ABILITIES)),
    "ABILITIES",
    ABILITIES,
    "2 to 5 different values",
)
check("ITEMS", ITEMS, 20, 20000, whole=True)
check("CEILING_SHIFT", CEILING_SHIFT, 0, 20)
check("LEAKED_SHARE", LEAKED_SHARE, 0, 1)
check("TOOL_GAIN", TOOL_GAIN, 0, 10)
check("EXPLOIT_SHARE", EXPLOIT_SHARE, 0, 0.95)
check("REGRESSION", REGRESSION, 0, 10)
check("REPEATS", REPEATS, 40, 100000, whole=True)

_SYSTEMS = dict(zip("ABCDE", sorted(ABILITIES)))

Chances = list[float]  # one system's chance on each item


class Failure(NamedTuple):
    name: str
    broken: list[Chances]  # for every system
    check: str
    checked: list[Chances]


class Board(NamedTuple):
    """Mean scores, and the shares of sittings with each kind of ranking."""

    scores: list[float]
    right: float
    tied: float  # some systems are level, but none is out of order
    wrong: float


def chances(ability: float, items: list[float], free: float = 0) -> Chances:
    """The first `free` share of the items is passed without being solved."""
    given = round(free * len(items))
    earned = [sigmoid(ability - difficulty) for difficulty in items[given:]]
    return [1.0] * given + earned


def field(items: list[float], gain: float = 0, free: float = 0) -> list[Chances]:
    """Every system's chances. Only B gets the gain and the free items."""
    everyone = {name: chances(ability, items) for name, ability in _SYSTEMS.items()}
    everyone["B"] = chances(_SYSTEMS["B"] + gain, items, free)
    return list(everyone.values())


def new_items(seed: object, purpose: str = "items") -> list[float]:
    rng = stream(seed, purpose)
    return [rng.gauss(0, 1) for _ in range(ITEMS)]


def too_easy(items: list[float]) -> list[float]:
    return [difficulty - CEILING_SHIFT for difficulty in items]


def failures(seed: object) -> list[Failure]:
    items = new_items(seed)
    harder, fresh = new_items(seed, "harder"), new_items(seed, "fresh")
    # An audit sends in an agent that solves nothing, and drops what it passes.
    audited = items[round(EXPLOIT_SHARE * ITEMS) :]
    leaked, fooled = field(items, free=LEAKED_SHARE), field(items, free=EXPLOIT_SHARE)
    drifted = field(items, gain=TOOL_GAIN)
    return [
        Failure("ceiling", field(too_easy(items)), "harder items", field(harder)),
        Failure("contamination", leaked, "fresh items", field(fresh)),
        Failure("protocol drift", drifted, "frozen protocol", field(items)),
        Failure("exploits", fooled, "audited items", field(audited)),
    ]


def score(rng: Random, system: Chances) -> float:
    passed = [chance for chance in system if rng.random() < chance]
    return len(passed) / len(system)


def ranking(scores: list[float]) -> str:
    """The systems are listed weakest first, so their scores should rise."""
    if scores != sorted(scores):
        return "wrong"
    return "tied" if len(set(scores)) < len(scores) else "right"


def leaderboard(rng: Random, systems: list[Chances]) -> Board:
    sittings = [[score(rng, one) for one in systems] for _ in progress(range(REPEATS))]
    rankings = [ranking(scores) for scores in sittings]
    return Board(
        scores=[fmean(of_one_system) for of_one_system in zip(*sittings)],
        right=rankings.count("right") / REPEATS,
        tied=rankings.count("tied") / REPEATS,
        wrong=rankings.count("wrong") / REPEATS,
    )


def detected(rng: Random, items: list[float], better: float, worse: float) -> float:
    """The share of sittings in which the abler leads by over 1.96 standard errors."""
    abler, weaker = chances(better, items), chances(worse, items)
    found = 0
    for _ in progress(range(REPEATS)):
        first, second = score(rng, abler), score(rng, weaker)
        mean = (first + second) / 2
        standard_error = sqrt(2 * mean * (1 - mean) / ITEMS)  # of their difference
        if first - second > 1.96 * standard_error:
            found += 1
    return found / REPEATS


def row(name: str, board: Board) -> list[str]:
    shares = [f"{share:.0%}" for share in (board.right, board.tied, board.wrong)]
    return [name, *[f"{mean:.1%}" for mean in board.scores], *shares]


def four_failures() -> None:
    """Which failures break the ranking, and what restores it?"""
    say(
        f"SIMULATED: {' < '.join(_SYSTEMS)} in truth. Mean scores, and the order "
        f"found, in {REPEATS} sittings. Below each failure is its check."
    )
    rng = stream(SEED, "answers")
    healthy = leaderboard(rng, field(new_items(SEED)))
    margin = max(0.2, 2.5 / sqrt(REPEATS))  # large, and beyond chance
    rows, harmful = [row("healthy", healthy)], []
    for failure in failures(SEED):
        broken = leaderboard(rng, failure.broken)
        rows.append(row(failure.name, broken))
        rows.append(row(f"  {failure.check}", leaderboard(rng, failure.checked)))
        if broken.wrong > healthy.wrong + margin:
            harmful.append(failure.name)
    table(["benchmark", *_SYSTEMS, "right", "tied", "wrong"], rows)
    if harmful:
        takeaway(f"The order is clearly more often wrong under {listed(harmful)}.")
    else:
        takeaway("No failure makes the order clearly more often wrong.")


def saturated() -> None:
    """Is a saturated benchmark still of use?"""
    say("SIMULATED: how often the benchmark with the ceiling finds a gap significant.")
    rng, items = stream(SEED, "gaps"), too_easy(new_items(SEED))
    losses = {}
    for name, ability in _SYSTEMS.items():
        losses[name] = detected(rng, items, ability, ability - REGRESSION)
    *_, second, best = _SYSTEMS
    lead = detected(rng, items, _SYSTEMS[best], _SYSTEMS[second])
    rows = [[f"{best} is better than {second}", f"{lead:.0%}"]]
    for name, share in losses.items():
        rows.append([f"{name} has lost {REGRESSION:g} logits", f"{share:.0%}"])
    table(["gap", "detected"], rows)
    takeaway(
        f"It catches that loss {losses['A']:.0%} of the time in the weakest system, "
        f"and {losses[best]:.0%} in the leader."
    )


if __name__ == "__main__":
    run(four_failures, saturated)
