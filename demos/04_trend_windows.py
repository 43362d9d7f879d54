"""How fast is the horizon growing, and how far can we extend that? (Lecture section 4)

First a simulated world, to learn which interval holds the true doubling time.
Then METR's real horizons, where the answer depends on the window of dates.

Try: MODEL_SPREAD = 0, STEADY_DAYS = 196, or a window of your own in WINDOWS.
"""
from __future__ import annotations

from datetime import date
from math import fsum, inf, isnan, log2, sqrt
from random import Random

from common import (MIN_DRAWS, Fit, Pair, Point, Series, check, doubling, draw_tasks, duration,
                    figure, fit, frontier, interval, line, linear_axis, plot, progress, require,
                    resample, run, say, stream, table, time_axis, world, year_of)
from helpers.published import EDITIONS

SLOPE = 0.6  # logit lost per doubling of human time
RUNS_PER_TASK = 8  # attempts by each agent at each task
N_BOOT = 200  # bootstrap draws in the world shown
DOUBLING_MONTHS = 7.0  # the true trend doubles the horizon this often
H0_MINUTES = 0.04  # the trend's horizon at T0
T0 = 2019.2  # a year
RELEASES = (2019.2, 2020.5, 2022.2, 2023.2, 2024.0, 2024.5, 2024.75, 2025.15)  # one agent each
MODEL_SPREAD = 0.6  # sd of an agent's log2 horizon around the trend
ONE_MONTH_MINUTES = 167 * 60  # a working month
WORLDS = 200  # fresh worlds on which the intervals are checked
WINDOWS = (("2026-01", "2019-01-01", None),  # METR's edition, start (included), end (excluded)
           ("2026-01", "2023-01-01", None),
           ("2026-01", "2024-01-01", "2025-02-25"),
           ("2026-01", "2024-01-01", None),
           ("2026-03", "2023-01-01", None),
           ("2026-03", "2019-01-01", None))
STEADY_DAYS = 130  # a clock that never changes, to see how much each window wanders
BACKTEST_FROM = "2025-01-01"  # fit the frontier before this day, and predict it from then on
SEED = 1  # any value


def year(text: object) -> float:
    """A date such as "2024-01-01" as a year; inf for None, and -1 for anything else."""
    try:
        return inf if text is None else year_of(date(*map(int, str(text).split("-"))))
    except (TypeError, ValueError, OverflowError):
        return -1


def window(edition: str, start: str, end: str | None) -> dict[str, Pair]:
    """The frontier among the agents released in a window, as name: (year, log2 horizon)."""
    return frontier({name: (year(day), log2(minutes)) for name, (day, minutes)
                     in EDITIONS[edition].items() if year(start) <= year(day) < year(end)})


check("SLOPE", SLOPE, 0.05, 5)
check("RUNS_PER_TASK", RUNS_PER_TASK, 1, 1000, whole=True)
check("N_BOOT", N_BOOT, MIN_DRAWS, 20000, whole=True)
check("DOUBLING_MONTHS", DOUBLING_MONTHS, 1, 120)
check("H0_MINUTES", H0_MINUTES, 0.001, 10000)
check("T0", T0, 2000, 2060)
check("RELEASES", RELEASES, 2000, 2060, most=30)
check("MODEL_SPREAD", MODEL_SPREAD, 0, 5)
check("ONE_MONTH_MINUTES", ONE_MONTH_MINUTES, 60, 1000000)
check("WORLDS", WORLDS, 40, 20000, whole=True)
check("STEADY_DAYS", STEADY_DAYS, 20, 2000)
require(isinstance(WINDOWS, (list, tuple)) and 0 < len(WINDOWS) <= 8, "WINDOWS", WINDOWS,
        "a list of 1 to 8 windows")
for _w in WINDOWS:
    require(isinstance(_w, (list, tuple)) and len(_w) == 3 and _w[0] in list(EDITIONS)
            and year(_w[1]) > 1900 and len(window(*_w)) > 1, "WINDOWS item", _w,
            'like ("2026-01" or "2026-03", "2023-01-01", None or an end date), and hold at least '
            "two frontier agents")
require(year("2020-05-28") < year(BACKTEST_FROM) <= year("2026-02-05"), "BACKTEST_FROM",
        BACKTEST_FROM, 'a date from "2020-05-29" to "2026-02-05"')

Results = list[tuple[float, list[Point], Fit]]  # each agent's release, results and curve


def measured(seed: object) -> Results:
    """The agents of a simulated world, less those that the tasks cannot give a horizon."""
    agents = world(seed, RELEASES, T0, H0_MINUTES, DOUBLING_MONTHS, MODEL_SPREAD, SLOPE,
                   RUNS_PER_TASK)
    return [(t, points, c) for t, _, points in agents if 0 < (c := fit(points)).horizon() < inf]


def bootstrap(rng: Random, agents: Results, draws: int) -> list[list[Pair]]:
    """The agents' (release, log2 horizon) on each shared draw of tasks."""
    suite = [range(len(agents[0][1]))]
    return [[(t, fit(resample(rng, points, copies), near=c).crossing()) for t, points, c in agents]
            for copies in (draw_tasks(rng, suite) for _ in progress(draws, "resampling"))]


def shortcut(rng: Random, agents: Results, draws: int) -> list[list[Pair]]:
    """Like bootstrap(), but with normal noise whose size is read from each fit's curvature."""
    noisy = []
    for t, points, curve in agents:
        x50 = curve.crossing()
        info = [((p := curve.chance(2 ** x)) * (1 - p), x - x50) for x, _, _ in points]
        s0, s1, s2 = (RUNS_PER_TASK * fsum(i * d ** k for i, d in info) for k in range(3))
        noisy.append((t, x50, sqrt(s2 / max(s0 * s2 - s1 * s1, 1e-99)) / -curve.b))
    return [[(t, rng.gauss(x50, sd)) for t, x50, sd in noisy] for _ in range(draws)]


def forecast(points: list[Pair]) -> Pair:
    """The doubling time in months, and the year when the line reaches one month."""
    intercept, slope = line(points)
    if isnan(slope):
        return slope, slope
    return doubling(slope, 12), (log2(ONE_MONTH_MINUTES) - intercept) / slope if slope > 0 else inf


def intervals(rng: Random, draws: list[list[Pair]]) -> dict[str, list[Pair]]:
    """For each way of resampling, an interval for each of forecast()'s two numbers."""
    ways = {"tasks only": draws, "tasks and agents": [rng.choices(d, k=len(d)) for d in draws]}
    return {way: [interval(v) for v in zip(*map(forecast, ds))] for way, ds in ways.items()}


def truth() -> Pair:
    return DOUBLING_MONTHS, T0 + log2(ONE_MONTH_MINUTES / H0_MINUTES) * DOUBLING_MONTHS / 12


def coverage(seed: object, worlds: int) -> dict[str, list[list[bool]]]:
    """In each fresh world that has a trend: does each interval hold the truth?"""
    rng, hits = stream(seed, "coverage"), dict[str, list[list[bool]]]()
    for i in progress(worlds, "fresh worlds"):
        agents = measured(f"{seed}/{i}")
        if len({t for t, _, _ in agents}) > 1:
            for way, found in intervals(rng, shortcut(rng, agents, 80)).items():
                hits.setdefault(way, []).append([a <= v <= b for v, (a, b) in zip(truth(), found)])
    return hits


def wander(rng: Random, years: list[float], repeats: int = 1000) -> Pair:
    """Where 95% of doubling times fall for agents of these dates, under the steady clock."""
    return interval([doubling(line([(t, t * 365.25 / STEADY_DAYS + rng.gauss(0, MODEL_SPREAD))
                                    for t in years])[1]) for _ in range(repeats)])


def backtest(start: str) -> dict[str, float]:
    """Measured over predicted horizon for later frontier agents, from a line fitted before them."""
    intercept, slope = line(list(window("2026-03", start, BACKTEST_FROM).values()))
    return {name: 2 ** (x - intercept - slope * t) for name, (t, x)
            in window("2026-03", start, None).items() if t >= year(BACKTEST_FROM) and slope > 0}


def span(*ends: float, form: str = ".1f", low: float = 0, high: float = 9999) -> str:
    """One value or a range; outside low to high, only a bound."""
    texts = [f"{v:{form}}" if low < v < high else f"> {high}" if v > low else f"< {low}" for v in ends]
    return "unbounded" if ends[0] <= low and ends[-1] >= high else " to ".join(dict.fromkeys(texts))


def when(*years: float) -> str:
    return span(*years, low=1950, high=2300)


def show_simulated() -> None:
    agents, rng = measured(SEED), stream(SEED, "resampling")
    say("SIMULATED: a world built like demo 01's, and a line through the agents that have a horizon "
        f"({len(agents)} of {len(RELEASES)}). 'One month' is the year it reaches "
        f"{duration(ONE_MONTH_MINUTES)}.")
    if len({t for t, _, _ in agents}) < 2:
        return say("No trend: it needs horizons at two different dates.")
    months, date_ = forecast([(t, curve.crossing()) for t, _, curve in agents])
    table(["", "doubling (months)", "one month"],
          [("truth", span(truth()[0]), when(truth()[1])),
           ("estimate", *((span(months), when(date_)) if months < inf else ("no growth", "-"))),
           *((f"95% interval, {way}", span(*a, low=0.1), when(*b))
             for way, (a, b) in intervals(rng, bootstrap(rng, agents, N_BOOT)).items())])
    if hits := coverage(SEED, WORLDS):
        n = len(hits["tasks only"])
        say(f"How often each holds the truth, over {n} fresh worlds with a trend (standard error "
            f"up to {50 / sqrt(n):.1f} points; an open end excludes nothing). Shortcut: "
            "normal noise stands in for the refits.")
        table(["resampled", "doubling time", "one month"],
              [(way, *(f"{sum(c) / n:.0%}" for c in zip(*rows))) for way, rows in hits.items()])


def main() -> None:
    show_simulated()
    say("REAL: METR's Time Horizon 1.1, in the editions of 29 January and 3 March 2026. The last "
        "column is a SCENARIO: where the line leads if nothing changes.")
    windows = {mark: list(window(*w).values()) for mark, w in zip("ABCDEFGH", WINDOWS)}
    lines = {mark: line(points) for mark, points in windows.items()}
    days = {mark: doubling(slope) for mark, (_, slope) in lines.items()}
    table(["window", "edition", "from", "before", "agents", "doubling (days)", "one month"],
          [(mark, edition, start, end or "-", len(points), span(days[mark]), when(forecast(points)[1]))
           for (mark, points), (edition, start, end) in zip(windows.items(), WINDOWS)])
    best = [(t, 2 ** x) for t, x in window("2026-03", "2019-01-01", None).values()]
    drawn = [Series(f"{mark}: {span(days[mark])} days ({start} to {end or 'latest'}; edition {edition})",
                    mark.lower(),
                    [(t, 2 ** (a + b * t)) for t in (points[0][0] - 0.7, points[-1][0] + 0.7)], True)
             for (mark, points), (a, b), (edition, start, end)
             in zip(windows.items(), lines.values(), WINDOWS[:3])]
    plot("METR's horizons: the doubling time depends on the window",
         linear_axis("release", [t for t, _ in best]), time_axis("50% horizon", [h for _, h in best]),
         [*drawn, Series("frontier (edition 2026-03)", "o", best)])

    say(f"SIMULATED: the same release dates under a clock that always doubles in {STEADY_DAYS:g} "
        f"days, with agents scattered by sd {MODEL_SPREAD:g} around it.")
    ranges = {mark: wander(stream(SEED, mark), [t for t, _ in windows[mark]]) for mark in windows}
    table(["window", "95% of doubling times (days)", "METR's value", "inside"],
          [(mark, span(a, b, form=".0f"), span(days[mark]), "yes" if a <= days[mark] <= b else "no")
           for mark, (a, b) in ranges.items()])

    say(f"REAL: a backtest on the March edition. Each line is fitted on the frontier before "
        f"{BACKTEST_FROM}; a cell is a later agent's measured horizon over the predicted one.")
    tests = {f"fitted from {y}": result for y in (2019, 2023) if (result := backtest(f"{y}-01-01"))}
    table(["agent", *tests], [(name, *(f"{figure(test[name])}x" for test in tests.values()))
                              for name in tests["fitted from 2019"]])
    say(" ".join(f"Above the line {name}: {sum(r > 1 for r in test.values())} of {len(test)}."
                 for name, test in tests.items()))


if __name__ == "__main__":
    run(main)
