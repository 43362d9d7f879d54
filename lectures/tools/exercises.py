"""The computed part of each worked answer. As a script: `exercises.py 1.2` prints one as JSON."""
from __future__ import annotations

import json
import sys
from collections.abc import Callable
from datetime import date, timedelta
from math import ceil, log, log2, sqrt

from capture import capture, load

from common import PENALTY, fit, logit, newton_step

Rows = list[tuple[float, float]]  # minutes, success rate

ROWS: Rows = [(1, 1.0), (4, 1.0), (16, 0.9), (64, 0.8), (256, 0.6), (1024, 0.4)]  # as in section 1


def horizon(rows: Rows, level: float = 0.5, penalty: float = PENALTY) -> float:
    return fit([(log2(m), 1 / len(rows), y) for m, y in rows], penalty).horizon(level)


def versus(cases: dict[str, Rows], penalty: float = PENALTY) -> str:
    """The scratch agent's horizons, then those of each changed case."""
    return "\n".join(
        f"{name:26}50%: {horizon(rows, 0.5, p):6.1f} min   80%: {horizon(rows, 0.8, p):5.1f} min"
        for name, rows, p in [("as given", ROWS, PENALTY), *((*c, penalty) for c in cases.items())])


def edited(number: int, *wanted: str, **edits: object) -> str:
    """Run a demo with the exercise's edit, and quote the paragraphs that hold a wanted phrase."""
    paragraphs = capture(number, **edits)["text"].rstrip().split("\n\n")
    heading = f"Demo {number:02} (simulated) with " + ", ".join(f"{k} = {v}" for k, v in edits.items())
    return "\n\n".join([heading, *(p for p in paragraphs if any(w in p for w in wanted))])


def newton() -> str:
    points, a, b = [(0.0, 1 / 3, 0.8), (2.0, 1 / 3, 0.5), (4.0, 1 / 3, 0.2)], 0.0, 0.0
    lines = []
    for step in range(1, 5):
        da, db = newton_step(points, a, b, 0)
        a, b = a + da, b + db
        lines.append(f"step {step}:  a = {a:.4f}   b = {b:.4f}   50% horizon = {2 ** (-a / b):.2f} min")
    return "\n".join(lines)


def read_curve(h50: float, slope: float, level: float) -> str:
    return (f"slope {slope:.3f} per doubling, {slope / log(2):.3f} per ln unit; "
            f"{level:.0%} horizon {h50 * 2 ** (-logit(level) / slope):.2f} min")


def one_month(days: float) -> str:
    doublings = log2(167 * 60 / 719)
    return (f"{doublings:.2f} doublings x {days} days = {doublings * days:.0f} days: "
            f"{date(2026, 2, 5) + timedelta(round(doublings * days))}")


def weibull(shape: float = 0.6) -> str:
    h80, h99 = (60 * (log(q) / log(0.5)) ** (1 / shape) for q in (0.8, 0.99))
    matched = 60 * (h80 / 60) ** (logit(0.99) / logit(0.8))
    return (f"Weibull:  50/80 ratio {60 / h80:.2f}, 80% horizon {h80:.2f} min, "
            f"99% horizon {60 * h99:.1f} s\nlogistic: 99% horizon {60 * matched:.1f} s")


def ledger() -> str:
    demo = load(12)
    known = {**demo.CLAIMS[0], "system": "Model X"}
    mine = {**known, "budget": None}
    cases = {"against the original": known, "against another copy": mine,
             "against one with no tools": {**known, "tools": "no tools"}}
    return "\n".join(f"{name}: {verdict} ({', '.join(fields)})" for name, other in cases.items()
                     for verdict, fields in [demo.compare(mine, other)])


ANSWERS: dict[str, Callable[[], str]] = {
    "newton": newton,
    "1.1": lambda: read_curve(32, logit(0.9) / log2(32 / 2), 0.8),
    "1.2": lambda: versus({"80% on 1-minute tasks": [(1, 0.8), *ROWS[1:]]}),
    "1.3": lambda: edited(1, "true 50%", DOUBLING_MONTHS=3),
    "2.1": lambda: read_curve(719, log(4) / log2(719 / 69.9), 0.95),
    "2.2": lambda: f"right: {4 ** (log(2) / 0.6):.2f}   bases mixed: {4 ** (1 / 0.6):.2f}",
    "3.1": lambda: edited(3, "median width", FAMILY_SPREAD=0),
    "3.2": lambda: (f"one family missing: {(78 / 79) ** 79:.1%}   "
                    f"three given families all missing: {(76 / 79) ** 79:.1%}"),
    "3.3": lambda: "\n".join(
        f"correlation {r}: sd {(sd := 0.5 * sqrt(2 - 2 * r)):.2f}, so a gap of "
        f"{2 ** (1.96 * sd):.2f}x is needed" for r in (0, 0.9)),
    "4.1": lambda: "\n".join(map(one_month, (128.7, 187.8))),
    "4.2": lambda: edited(4, "resampled ", MODEL_SPREAD=0),
    "5.1": lambda: (f"p = {(p := 0.5 ** (1 / 480)):.5f}, one error in {1 / (1 - p):.0f} steps; "
                    f"half the errors: {log(0.5) / log((1 + p) / 2) / 60:.1f} h"),
    "5.2": weibull,
    "6.1": lambda: edited(6, "True curve: 99%", CEILING=0.99),
    "6.2": lambda: versus({f"+20 points at {band} min": [(m, y + 0.2 * (m == band)) for m, y in ROWS]
                           for band in (64, 1024)}),
    "7.1": lambda: versus({"penalty 0.1": ROWS}, penalty=0.1),
    "7.2": lambda: versus({"all times doubled": [(2 * m, y) for m, y in ROWS],
                           "only the long two doubled": [(m * (1 + (m >= 256)), y) for m, y in ROWS]}),
    "8.1": lambda: (f"wins + ties: {0.3 + 0.4:.0%}   ties as half: {0.3 + 0.4 / 2:.0%}   "
                    f"tasks for +/- 2 points: {ceil(round(1.96 ** 2 * 0.7 * 0.3 / 0.02 ** 2, 6)):,}"),
    "8.2": lambda: (f"break-even acceptance: {1 / 100 + 0.25:.0%}   "
                    f"limit for the job: {1 / (1 - 0.6):.1f}x"),
    "9.1": lambda: f"at least one of 8: {1 - 0.7 ** 8:.1%}   all 8: {0.3 ** 8:.4%}",
    "9.2": lambda: edited(9, "its k", "The lead", AGENT_LUCK=1),
    "10.1": lambda: (f"tasks per hour: {1 / 1.19 - 1:+.0%}   "
                     f"measured time / believed time: {1.19 / 0.8:.2f}"),
    "10.2": lambda: edited(10, "withheld", "With both", FORESIGHT=0),
    "11.1": lambda: f"leaked share: {(0.8 - 0.5) / (1 - 0.5):.0%}",
    "11.2": lambda: (f"standard error {100 * (se := sqrt((0.988 * 0.012 + 0.992 * 0.008) / 500)):.2f}"
                     f" points; the gap is {0.004 / se:.2f} standard errors"),
    "12.1": lambda: f"Opus 4.5: {293 / 320 - 1:+.0%}   Opus 4.6: {719 / 870 - 1:+.0%}",
    "12.2": ledger,
}

if __name__ == "__main__":
    print(json.dumps({"text": ANSWERS[sys.argv[1]]() + "\n"}))
