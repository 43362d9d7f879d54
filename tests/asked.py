"""The numbers that each suggested edit's question asks about.

Each is read from the part's table or plot, and never from its result.
"""

import re
from math import log
from statistics import median_low

from reading import Near, about, numbers, rounded_numbers


def cell(row, heading):
    return lambda seen: rounded_numbers(seen.cell(row, heading))


def last(heading):
    return lambda seen: rounded_numbers(seen.column(heading)[-1])


def how_many(heading, test):
    return lambda seen: [sum(map(test, seen.column(heading)))]


def right_order(failure):
    return cell(f"^{failure}", "right order")


def horizon(seen):
    return [about(seen.strokes("50% horizon")[0][0][0], 0.01)]


def worst_miss(seen):
    misses = [dot / 2 ** (log(4) / slope) for slope, dot in seen.dots("median fit")]
    return [about(max(misses, key=lambda miss: abs(log(miss))), 0.01)]


def one_result_always(seen):
    shares = [seen.value("^sd", f"always {what}") for what in ("passed", "failed")]
    return [Near(sum(shares), 1)]


def range_of_draws(seen):
    horizons = seen.values("horizon")[1:]
    return [min(horizons), max(horizons)]


def ends_of_interval(seen):
    return [about(stroke[0][0], 0.01) for stroke in seen.strokes("ends of")]


def typical_width(seen):
    ends = map(numbers, seen.column("interval"))
    return [about(median_low(high / low for low, high in ends), 0.03)]


def last_window(seen):
    labels = [layer.label for layer in seen.figure.layers if "days" in layer.label]
    return numbers(labels[-1])[:1]


def verdicts(seen):
    lines = zip(seen.values("from"), seen.column("outside"))
    return [year for year, word in lines if word == "yes"]


def half_life(seen):
    minutes, success = seen.values("human time")[1], seen.values("by p.n")[1] / 100
    return [about(minutes * log(0.5) / log(success), 0.02)]


def shortest_cut(seen):
    return [about(ratio, 0.01) for _, ratio in min(seen.strokes("95%"))]


def spread_of_studies(seen):
    return [100 * score for _, score in max(seen.strokes("95%"))]


def first_lead(seen):
    race = zip(seen.dots("human"), seen.dots("agent"))
    return [next(budget for (budget, hers), (_, its) in race if hers > its)]


def best_scores(seen):
    *_, agents, _, _, humans = seen.rows[-1]
    return numbers(humans) + numbers(agents)


def no_effect(seen):
    """The plot has only the first 20 trials."""
    bars = seen.strokes("95%")
    return [Near(5 * sum(low <= 1 <= high for (_, low), (_, high) in bars), 25)]


def most_gaps(seen):
    lists = [re.sub(r"\(.*\)", "", words) for words in seen.column("lacks")]
    return [max(len(words.split(",")) for words in lists)]


def growth(seen):
    ((start, low), (end, high)), *_ = seen.strokes("as reported")
    return [Near(log(high / low, 2) / (end - start), 0.3)]


def bend(seen):
    return [Near(seen.dots("before")[-1][0], 0.25)]


ASKED = {  # by part and constant
    "1.2 RUNS_PER_TASK": horizon,
    "1.2 SLOPE": horizon,
    "1.4 DOUBLING_MONTHS": how_many("fitted at 50", lambda text: "*" not in text),
    "2.1 SLOPE": cell("80%", "/ this one"),
    "2.1 LEVELS": last("at that level"),
    "2.2 SLOPES": worst_miss,
    "2.4 TASK_SPREAD": one_result_always,
    "3.1 SEED": range_of_draws,
    "3.2 N_BOOT": ends_of_interval,
    "3.3 RUNS_PER_TASK": typical_width,
    "3.4 FAMILY_SPREAD": lambda seen: seen.values("holds"),
    "3.5 RIVAL_FACTOR": last("suites"),
    "4.1 WINDOWS": last_window,
    "4.3 MODEL_SPREAD": cell("tasks only", "holds"),
    "4.4 MODEL_SPREAD": cell("no growth", "frontier"),
    "4.5 STEADY_DAYS": verdicts,
    "4.5 BACKTEST_FROM": lambda seen: seen.values("actual"),
    "5.1 STEP_SUCCESS": half_life,
    "5.2 STEP_MINUTES": last("50%"),
    "5.4 SPARE_ERRORS": cell("forgiven", "ratio"),
    "5.4 HAZARD_SPREAD": cell("own risk", "ratio"),
    "5.4 WEIBULL_SHAPE": cell("risk falls", "ratio"),
    "6.1 HORIZON_MINUTES": shortest_cut,
    "6.2 RUNS_PER_TASK": last("ceiling"),
    "6.2 CEILING": last("ceiling"),
    "6.3 GROWING_HOURS": last("middle"),
    "8.1 TASKS": spread_of_studies,
    "8.3 REVIEW_SHARE": last("5.5"),
    "8.3 DELIVERABLE_SHARE": last("5.5"),
    "9.1 AGENT_LEVEL": first_lead,
    "9.2 AGENT_HOURS": best_scores,
    "9.2 HUMAN_LUCK": best_scores,
    "9.3 SCORE_NOISE": last("judge"),
    "10.2 TIME_CHANGE": no_effect,
    "10.2 DEVELOPERS": no_effect,
    "10.3 FORESIGHT": last("median"),
    "11.1 LEAKED_SHARE": right_order("contamination"),
    "11.1 TOOL_GAIN": right_order("protocol"),
    "11.2 ITEMS": last("detect"),
    "12.1 CLAIMS": most_gaps,
    "12.2 MUST_MATCH": how_many("verdict", "comparable".__eq__),
    "13.1 SKILL_GROWTH": growth,
    "13.2 BUDGET_GAIN": cell("skill and", "reported"),
    "13.3 BUDGET_CAP": bend,
}
