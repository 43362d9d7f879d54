"""Demo 07's results as JSON: minutes and days, and null for no finite value."""

from __future__ import annotations

import json
from collections.abc import Sequence
from math import inf

from common import Interval, doubling_days
from helpers import formats
from helpers.your_data.analysis import LEVELS
from helpers.your_data.entry import Standing
from helpers.your_data.growth import Growth, Line


def finite(value: float) -> float | None:
    return float(f"{value:.10g}") if 0 < value < inf else None


def model_record(standing: Standing) -> dict[str, object]:
    one = standing.own
    curve, released = one.curve, one.agent.released
    record: dict[str, object] = {"model": one.agent.name, "status": curve.status()}
    for level in LEVELS:
        key = f"p{round(100 * level)}"
        low, high = one.interval(level) or (-inf, inf)
        record[key] = finite(curve.horizon(level))
        record[f"{key}_low"] = finite(curve.to_minutes(low))
        record[f"{key}_high"] = finite(curve.to_minutes(high))
    return {
        **record,
        "p80_status": curve.status(0.8),
        "p50_text": formats.horizon(curve, 0.5),
        "p80_text": formats.horizon(curve, 0.8),
        "slope": finite(-curve.b),
        "families": one.families,
        "shortest_task": finite(curve.shortest),
        "longest_task": finite(curve.longest),
        "release_date": released.isoformat() if released else None,
        "left_out_of_trend": standing.left_out,
    }


def days(growth: float | None) -> float | None:
    return None if growth is None else finite(doubling_days(growth))


def days_pair(growth: Interval | None) -> list[float | None]:
    return [days(growth.high), days(growth.low)] if growth else [None, None]


def line_record(line: Line) -> dict[str, object]:
    return {
        "models": [agent.name for agent in line.agents],
        "growth": line.verdict(),
        "doubling_days": days(line.growth()),
        "tasks_only": days_pair(line.tasks_only),
        "tasks_and_models": days_pair(line.tasks_and_agents),
    }


def as_json(field: Sequence[Standing], growth: Growth | None, notes: list[str]) -> str:
    trend = None
    if growth:
        trend = line_record(growth.frontier)
        trend["all_agents"] = line_record(growth.everyone)
    models = list(map(model_record, field))
    return json.dumps({"models": models, "trend": trend, "notes": notes}, indent=1)
