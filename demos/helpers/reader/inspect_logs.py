"""What is particular to a table of samples that Inspect has exported."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence

from helpers.formats import as_typed, quote
from helpers.reader.cells import Cells
from helpers.reader.columns import SCORER
from helpers.reader.roster import Key

EXPORT = 'export the logs again as under "Inspect" in demos/README.md'
NO_IDS = (
    "Inspect numbers samples by position if they have no ids, so a shuffle or a "
    'filter renumbers them; give each an id (see "Inspect" in demos/README.md)'
)
RENAMED = (
    "one model ran the same samples under two task names, and the file does not say "
    f"whether the solver differs; {EXPORT} (or, if it is a plain repeat, add an "
    "empty column solver)"
)


def use_any_scorer(cells: Cells, chosen: Sequence[str]) -> None:
    """Each eval may have its own scorer. Only the user knows which mean a pass."""
    row = cells.row.cells
    filled = [
        column.removeprefix(SCORER)
        for column in row
        if column.startswith(SCORER) and cells.is_filled(column)
    ]
    if usable := [heading for heading in chosen if heading in filled]:
        row["success"] = row[SCORER + usable[0]]
    elif filled:
        raise cells.place("success").refuse(
            f"the score is missing, but there is one under {quote(filled[0])}; if that "
            f"is this eval's scorer, also give --column {quote('success=' + filled[0])}"
        )


class Logs:
    """Two logs look like one agent's whenever the export omits how they differ."""

    def __init__(self, has_sample_ids: bool) -> None:
        self.has_sample_ids = has_sample_ids  # it was read with --column task_id=id
        self.by_agent: dict[Key, set[str]] = defaultdict(set)
        self.lacks_solver = False  # so that two solvers would look like one agent
        self.first_by_sample: dict[object, str] = {}

    def add(self, cells: Cells, agent: Key, task: str) -> None:
        log = cells.text("eval_id")
        self.by_agent[agent].add(log)
        if not self.has_sample_ids or cells.row.cells.keys() & {"solver", "alias"}:
            return
        self.lacks_solver = True
        sample = (agent, cells.text("model_generate_config"), task)
        if self.first_by_sample.setdefault(sample, log) != log:
            raise cells.refuse(
                "eval_id",
                f"is a second log of sample {quote(cells.text('task_id'))} with the "
                "same model and settings, and the file does not say whether the "
                f"solver or the eval differs; {EXPORT} (or, if it is a plain repeat, "
                "add an empty column solver)",
            )

    def notes(self, names: Mapping[Key, str]) -> list[str]:
        by_name: dict[str, set[str]] = defaultdict(set)
        for agent, logs in self.by_agent.items():
            by_name[names[agent]] |= logs
        pooled = [
            f"{name} ({len(logs)})"
            for name, logs in sorted(by_name.items())
            if len(logs) > 1
        ]
        if not pooled:
            return []
        return [
            f"logs that are pooled as one agent: {as_typed(', '.join(pooled))}; if "
            "they differ in a solver, limit or argument that the file does not show, "
            f"{EXPORT}"
        ]
