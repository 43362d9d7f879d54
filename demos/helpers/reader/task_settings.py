"""Settings that describe the task, as when each eval has a limit of its own.

Such a setting changes from task to task within one agent's results. It does not
make a second agent, since no task was run in two ways.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Mapping

from helpers.reader.cells import identity
from helpers.reader.columns import SYSTEM
from helpers.reader.roster import Key
from helpers.reader.tasks import Sample

OF_THE_MODEL = re.compile(
    rf"alias|{'|'.join(SYSTEM)}|reasoning_.*|model .*|model_(args|base_url)"
)
MAY_VARY_BY_TASK = re.compile(r".*_limit(_type)?|task[ _].*|metadata .*|effort")


def has_one_value_each(setting: str, ran: Mapping[Key, Collection[str]]) -> bool:
    """Has it several values, but just one for each of the things that were run?"""
    values: dict[str, str | None] = {}
    for key, things in ran.items():
        value = dict(key).get(setting)
        if any(values.setdefault(thing, value) != value for thing in things):
            return False
    return len(set(values.values())) > 1


def without_task_settings(
    ran: Mapping[Key, Collection[str]],
    samples: Mapping[str, Sample],
    true_tasks: Mapping[str, str],
) -> dict[Key, Key]:
    """Each agent's true key, given the samples that it ran."""
    by_model: dict[Key, list[Key]] = defaultdict(list)
    for key in ran:
        model = tuple(trait for trait in key if OF_THE_MODEL.fullmatch(trait[0]))
        by_model[model].append(key)
    true_keys = {}
    for keys in by_model.values():
        tasks = {key: {true_tasks[name] for name in ran[key]} for key in keys}
        evals = {
            key: {identity(samples[name].eval_name) for name in ran[key]}
            for key in keys
        }
        dropped = set()
        for setting in {setting for key in keys for setting, _ in key}:
            scopes = [tasks] if MAY_VARY_BY_TASK.fullmatch(setting) else [tasks, evals]
            if all(has_one_value_each(setting, scope) for scope in scopes):
                dropped.add(setting)
        for key in keys:
            true_keys[key] = tuple(trait for trait in key if trait[0] not in dropped)
    return true_keys
