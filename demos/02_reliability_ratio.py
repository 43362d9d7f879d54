"""How much does the success threshold change the answer? (Lecture section 2)

One curve gives a different horizon at every level of reliability, and its slope
alone sets how different. The agents are simulated; the published ratios are real.

Try: SLOPE = 0.3, LEVELS = (0.5, 0.999), or TASK_SPREAD = 0 (every task a fair coin).
"""
from __future__ import annotations

from math import inf, log, log2, nan
from statistics import fmean

from common import (Axis, Series, attempt, check, duration, figure, fit, interval, linear_axis,
                    logistic, logit, percentile, plot, progress, require, run, say, sigmoid, stream,
                    success_rate, table, task_suite)
from helpers.published import RATIOS

HORIZON_MINUTES = 30  # the simulated agent's true 50% horizon
SLOPE = 0.6  # logit lost per doubling of human time
LEVELS = (0.5, 0.8, 0.9, 0.95, 0.99)  # success rates to read the curve at
SLOPES = (0.3, 0.4, 0.5, 0.6, 0.8, 1.0)  # slopes to compare
H50_HOURS = 18  # a worked example: its 50% horizon
H80_HOURS = 3.5  # and its 80% horizon
TASK_SPREAD = 4.0  # sd, in logits, of difficulty among tasks of one length
RUNS_PER_TASK = 8  # attempts at each task
REPEATS = 200  # simulated suites for each slope
SEED = 1  # any value

check("HORIZON_MINUTES", HORIZON_MINUTES, 0.1, 1000)
check("SLOPE", SLOPE, 0.2, 5)
check("LEVELS", LEVELS, 0.1, 0.9999, most=20)
check("SLOPES", SLOPES, 0.2, 5, most=20)
check("H50_HOURS", H50_HOURS, 0.01, 10000)
check("H80_HOURS", H80_HOURS, 0.001, 10000)
require(1.1 <= H50_HOURS / H80_HOURS <= 1000, "H50_HOURS, H80_HOURS", (H50_HOURS, H80_HOURS),
        "a pair whose first is 1.1 to 1000 times its second")
check("TASK_SPREAD", TASK_SPREAD, 0, 20)
check("RUNS_PER_TASK", RUNS_PER_TASK, 1, 1000, whole=True)
check("REPEATS", REPEATS, 40, 20000, whole=True)


def horizon_at(level: float, slope: float) -> float:
    return HORIZON_MINUTES * 2 ** (-logit(level) / slope)


def ratio(slope: float) -> float:
    """The 50% horizon over the 80% horizon. The 4 is the odds of 80%: 0.8 / 0.2."""
    return 2 ** (log(4) / slope)


def slope_from(h50: float, h80: float) -> float:
    """The slope per doubling that these two horizons imply."""
    return log(4) / log2(h50 / h80)


def fitted_ratios(seed: object, slope: float, repeats: int) -> list[float]:
    """The ratio that the fit reports on each of many fresh suites."""
    rng, chance = stream(seed, f"slope {float(slope)}"), logistic(HORIZON_MINUTES, slope)
    curves = [fit(attempt(rng, task_suite(rng), chance, RUNS_PER_TASK))
              for _ in progress(repeats, f"slope {slope:g}")]
    return [2 ** min(c.crossing(0.5) - c.crossing(0.8), 99) if c.b else inf for c in curves]


def at_the_horizon(seed: object, spread: float, tasks: int = 5000) -> tuple[float, ...]:
    """On tasks as long as the horizon: mean success, and the shares always, sometimes, never."""
    rng = stream(seed, "one length")
    rates = [success_rate(rng, RUNS_PER_TASK, sigmoid(rng.gauss(0, spread))) for _ in range(tasks)]
    always, never = rates.count(1), rates.count(0)
    return fmean(rates), always / tasks, (tasks - always - never) / tasks, never / tasks


def times(value: float) -> str:
    return figure(value) if value < 10000 else "over 10,000"


def main() -> None:
    say(f"SIMULATED: one curve, with a 50% horizon of {duration(HORIZON_MINUTES)} and a slope of "
        f"{SLOPE:g} per doubling, read at several levels.")
    table(["success wanted", "horizon", "50% horizon / this one"],
          [(f"{100 * level:g}%", duration(horizon_at(level, SLOPE)),
            times(HORIZON_MINUTES / horizon_at(level, SLOPE))) for level in sorted(set(LEVELS))])

    say(f"SIMULATED: the 50/80 ratio by formula, and as fitted on {REPEATS} fresh suites.")
    found = {slope: fitted_ratios(SEED, slope, REPEATS) for slope in sorted(set(SLOPES))}
    table(["slope", "2^(ln 4 / slope)", "median fitted", "95% of fits"],
          [(f"{slope:g}", figure(ratio(slope)), times(percentile(ratios, 0.5)),
            " to ".join(map(times, interval(ratios)))) for slope, ratios in found.items()])
    low, high = min(RATIOS.values()), max(RATIOS.values())
    x = linear_axis("slope (logit lost per doubling)", [min(*SLOPES, 0.4), max(*SLOPES, 1)])
    top = max(ratio(min(SLOPES)), high)
    y = Axis("50% horizon / 80% horizon",
             {2 ** k: f"{2 ** k}x" for k in range(12) if 2 ** k < 2 * top}, log=True)
    left, right = min(x.ticks), max(x.ticks)
    grid = [max(left, 0.15) + (right - max(left, 0.15)) * k / 100 for k in range(101)]
    plot("A flatter curve makes reliability cost more", x, y,
         [Series("range of METR's agents (March 2026)", "-",
                 [(left, low), (right, low), (nan, nan), (left, high), (right, high)], True),
          Series("formula", ".", [(s, ratio(s)) for s in grid], True),
          Series("simulated median", "o", [(s, percentile(r, 0.5)) for s, r in found.items()])])

    slope = slope_from(H50_HOURS, H80_HOURS)
    say(f"ARITHMETIC: horizons of {H50_HOURS:g} h at 50% and {H80_HOURS:g} h at 80% have the ratio "
        f"{H50_HOURS / H80_HOURS:.3f}. That is a slope of {slope / log(2):.3f} per ln unit, or "
        f"{slope:.3f} per doubling.")

    say("REAL: METR's Time Horizon 1.1, as corrected on 3 March 2026.")
    table(["agent", "50/80 ratio", "implied slope"],
          [(name, f"{value:.1f}", f"{slope_from(value, 1):.2f}")
           for name, value in sorted(RATIOS.items(), key=lambda item: item[1])])
    say(f"The ratio runs from {low:.1f} to {high:.1f}: 'five times shorter' is no law.")

    say(f"SIMULATED: tasks exactly as long as the 50% horizon. Runs per task: {RUNS_PER_TASK}.")
    shares = {spread: at_the_horizon(SEED, spread) for spread in (0, TASK_SPREAD)}
    table(["difficulty", "mean success", "always pass", "mixed", "always fail"],
          [(f"varies, sd {spread:g}" if spread else "all alike", *(f"{s:.0%}" for s in row))
           for spread, row in shares.items()])
    if shares[0][2] - shares[TASK_SPREAD][2] > 0.1:
        say(f"Both rows average about a half, but where tasks differ, "
            f"{1 - shares[TASK_SPREAD][2]:.0%} of them gave the same result on every run.")


if __name__ == "__main__":
    run(main)
