"""Why might longer tasks be harder? (Lecture section 5)

A toy: a task is n steps, each succeeds with chance p, and one error is fatal, so
success is p^n. It is an illustration, not the cause. Everything is simulated
except the published ratios that the toy fails to match.

Try: STEP_SUCCESS = 0.999, SPARE_ERRORS = 5, or HARD_FACTOR = 1.
"""
from __future__ import annotations

from collections.abc import Callable
from math import fsum, inf, log, prod

from common import (SUCCESS, Fit, Series, attempt, check, duration, figure, fit, percentile, plot,
                    progress, run, say, stream, table, task_suite, time_axis)
from helpers.published import RATIOS

STEP_SUCCESS = 0.98  # p, the chance that one step goes right
STEP_MINUTES = 1.0  # human time for one step
STEPS = (1, 10, 30, 100, 300)  # task lengths to try, in steps
TARGET_HOURS = (1, 8, 40, 167)  # horizons we might want
FIX_CHANCE = 0.5  # variant: each error is put right with this chance
SPARE_ERRORS = 2  # variant: the agent recovers from this many errors, but no more
HARD_FACTOR = 20  # variant: half the steps fail this many times as often as the rest
TRIALS = 20000  # simulated attempts, step by step
RUNS_PER_TASK = 8  # attempts at each task of a suite
REPEATS = 200  # simulated suites for the logistic fit
SEED = 1  # any value

check("STEP_SUCCESS", STEP_SUCCESS, 0.8, 0.99999)
check("STEP_MINUTES", STEP_MINUTES, 0.01, 30)
check("STEPS", STEPS, 1, 100000, whole=True, most=20)
check("TARGET_HOURS", TARGET_HOURS, 0.5, 10000, most=20)
check("FIX_CHANCE", FIX_CHANCE, 0, 0.999)
check("SPARE_ERRORS", SPARE_ERRORS, 0, 20, whole=True)
check("HARD_FACTOR", HARD_FACTOR, 1, 1000)
check("TRIALS", TRIALS, 100, 1000000, whole=True)
check("RUNS_PER_TASK", RUNS_PER_TASK, 1, 1000, whole=True)
check("REPEATS", REPEATS, 40, 20000, whole=True)


def chance(minutes: float) -> float:
    return float(STEP_SUCCESS ** (minutes / STEP_MINUTES))


def steps_survived(seed: object, trials: int) -> list[int]:
    """How many steps each attempt completes before its first error."""
    rng, longest, survived = stream(seed, "steps"), max(STEPS), []
    for _ in progress(trials, "attempts"):
        steps = 0
        while steps < longest and rng.random() < STEP_SUCCESS:
            steps += 1
        survived.append(steps)
    return survived


def steps_per_error(minutes: float, level: float) -> float:
    """How rare errors must be for tasks of this length to succeed at this level."""
    return 1 / (1 - float(level ** (STEP_MINUTES / minutes)))


def variants() -> dict[str, Callable[[float], float]]:
    """Success against the number of steps, under the toy and four changes to it."""
    error = 1 - STEP_SUCCESS
    easy = 2 * error / (1 + HARD_FACTOR)  # the mean error rate stays the same
    hard = easy * HARD_FACTOR

    def with_spares(n: float) -> float:
        """The binomial chance of at most SPARE_ERRORS errors."""
        return fsum(prod((n - i) / (i + 1) for i in range(k)) * error ** k * (1 - error) ** (n - k)
                    for k in range(SPARE_ERRORS + 1)) if n > SPARE_ERRORS else 1.0

    return {"plain p^n": lambda n: (1 - error) ** n,
            "errors sometimes fixed": lambda n: (1 - error * (1 - FIX_CHANCE)) ** n,
            "a few errors survivable": with_spares,
            "hard steps mixed at random": lambda n: (1 - (easy + hard) / 2) ** n,
            "hard steps all in some tasks": lambda n: ((1 - easy) ** n + (1 - hard) ** n) / 2}


def steps_at(level: float, success: Callable[[float], float]) -> float:
    """The number of steps at which success falls to `level`, by bisection."""
    low, high = 0.0, 1e10
    for _ in range(80):
        middle = (low + high) / 2
        low, high = (middle, high) if success(middle) > level else (low, middle)
    return low


def logistic_fits(seed: object, repeats: int) -> list[Fit]:
    """METR's fit, on fresh suites whose truth is p^n."""
    rng = stream(seed, "suites")
    return [fit(attempt(rng, task_suite(rng), chance, RUNS_PER_TASK))
            for _ in progress(repeats, "suites")]


def main() -> None:
    say(f"SIMULATED: each step takes a person {duration(STEP_MINUTES)}, and the agent gets it right "
        f"with chance {STEP_SUCCESS:g}. This is an illustration, not the cause.")
    survived = steps_survived(SEED, TRIALS)
    table(["steps", "human time", "p^n", f"{TRIALS:,} attempts"],
          [(n, duration(n * STEP_MINUTES), f"{STEP_SUCCESS ** n:.1%}",
            f"{sum(s >= n for s in survived) / TRIALS:.1%}") for n in sorted(set(STEPS))])
    say("To reach a given horizon, the agent may err only once in this many steps:")
    table(["horizon", "at 50%", "at 80%", "at 99%"],
          [(duration(60 * hours), *(figure(steps_per_error(60 * hours, q)) for q in (0.5, 0.8, 0.99)))
           for hours in sorted(set(TARGET_HOURS))])
    fixed = log(0.5) / log(0.8)
    say(f"Whatever p is, the 50/80 ratio of p^n is ln 0.5 / ln 0.8 = {fixed:.3f}. REAL: METR's "
        f"ratios (Time Horizon 1.1, 3 March 2026) run from {min(RATIOS.values()):.1f} to "
        f"{max(RATIOS.values()):.1f}; {sum(r > fixed for r in RATIOS.values())} of {len(RATIOS)} "
        "are above it.")

    say(f"SIMULATED: what the logistic fit makes of p^n data (median of {REPEATS} suites).")
    curves = logistic_fits(SEED, REPEATS)
    typical = sorted(curves, key=Fit.crossing)[REPEATS // 2]
    true = {q: STEP_MINUTES * log(q) / log(STEP_SUCCESS) for q in (0.5, 0.8, 0.99)}
    found = {q: typical.minutes(percentile([c.crossing(q) for c in curves], 0.5)) for q in true}
    table(["success", "true horizon", "fitted horizon"],
          [(f"{q:.0%}", duration(true[q]), typical.span(h, h)
            + " (extrapolated)" * (not typical.shortest <= h <= typical.longest))
           for q, h in found.items()])
    if all(0 < minutes < inf for minutes in (found[0.5], found[0.8])):
        say(f"The fitted 50/80 ratio is {found[0.5] / found[0.8]:.2f}, against the true {fixed:.2f}.")
    lengths = [typical.shortest * (typical.longest / typical.shortest) ** (k / 80) for k in range(81)]
    plot("p^n and a logistic fitted to it (simulated)", time_axis("human time for the task", lengths),
         SUCCESS, [Series("logistic, on the median suite", ".",
                          [(d, typical.chance(d)) for d in lengths], True),
                   Series("true p^n", "#", [(d, chance(d)) for d in lengths], True)])

    say(f"FORMULA: changes to the toy. Chance of a fix: {FIX_CHANCE:g}. Survivable errors: "
        f"{SPARE_ERRORS}. A hard step fails {HARD_FACTOR:g} times as often as an easy one.")
    rows = []
    for name, success in variants().items():
        n50, n80 = steps_at(0.5, success), steps_at(0.8, success)
        verdict = "same" if abs(n50 / n80 - fixed) < 5e-4 else "lower" if n50 / n80 < fixed else "higher"
        rows.append((name, duration(n50 * STEP_MINUTES), f"{n50 / n80:.3f}", verdict))
    table(["variant", "50% horizon", "50/80 ratio", "against p^n"], rows)


if __name__ == "__main__":
    run(main)
