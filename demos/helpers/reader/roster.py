"""Who ran each row. Different systems are never pooled in silence."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date

from helpers.formats import as_typed, printable, quote
from helpers.reader.cells import LONGEST_NAME, MISSING, Cells, Names, identity
from helpers.reader.columns import NAMING, SYSTEM
from helpers.reader.lines import Place
from helpers.reader.settings import METADATA, SETTINGS

MAX_AGENTS = 500
MAX_SETUPS = 10_000  # an agent may have one for each eval
# "human", alone or with such words as "expert", but not "HumanEval bot":
PEOPLE = r"(?:expert|baseliner?|contractor|professional|average|mean|best|专家|基线)s?"
HUMAN = re.compile(rf"(?:{PEOPLE}|[\W\d_])*(?:humans?|人类)(?:{PEOPLE}|[\W\d_])*")

UNNAMED = "unnamed agent"
# In a name, these values speak for themselves; any other follows its setting's name.
LABELS = dict.fromkeys((*SYSTEM, "solver"), "")
LABELS.update(reasoning_effort="effort", solver_args="with")

Key = tuple[tuple[str, str], ...]  # each trait that makes the agent, and its identity


class Roster:
    """The agents of one file. An alias is the user's own choice, so it wins.

    A trait is a SYSTEM column or a setting.
    """

    def __init__(self) -> None:
        self.names: dict[str, Names] = defaultdict(lambda: Names("agents", MAX_AGENTS))
        self.by_alias = self.unnamed = False  # the first row decides
        # For each agent and trait, the identities seen there:
        self.systems: dict[Key, dict[str, set[str]]] = {}
        self.dropped: dict[Key, set[str]] = {}  # the settings that describe its tasks

    def add(self, cells: Cells) -> Key:
        row = cells.row.cells
        if not self.systems:
            self.by_alias, self.unnamed = "alias" in row, NAMING.isdisjoint(row)
        if ("alias" in row) != self.by_alias:
            raise cells.place("alias").refuse("must be given on every line or on none")
        if self.unnamed and not NAMING.isdisjoint(row):
            raise cells.place("model").refuse("must be given on every line or on none")
        traits = {}
        for column in SYSTEM:
            if (
                column in row
                and identity(row[column][: LONGEST_NAME + 1]) not in MISSING
            ):
                traits[column] = row[column]
        traits.update(cells.row.settings)
        key = self.key(cells, traits)
        is_new = key not in self.systems
        if is_new:
            self.systems[key] = defaultdict(set)
            if len(self.systems) > MAX_SETUPS:
                raise Place(cells.path, cells.row.line).refuse(self.too_many())
        if is_new or self.by_alias:
            seen = self.systems[key]
            for trait, text in traits.items():
                if len(seen[trait]) < MAX_AGENTS:
                    seen[trait].add(identity(text[: LONGEST_NAME + 1]))
        return key

    def join(self, true_keys: Mapping[Key, Key], file: Place) -> None:
        """Make one agent of those that differ only in what describes their tasks."""
        for old, new in true_keys.items():
            if old != new:
                settings = {setting for setting, _ in set(old) - set(new)}
                self.dropped.setdefault(new, set()).update(settings)
                self.systems.setdefault(new, self.systems.pop(old))
        if len(self.systems) > MAX_AGENTS:
            raise file.refuse(self.too_many())

    def too_many(self) -> str:
        return (
            f"more than the limit of {MAX_AGENTS} agents; rows that differ in "
            f"{self.differences()} count apart, unless an alias joins them"
        )

    def differences(self) -> str:
        return as_typed(" or ".join(differing(self.systems, sorted(self.names))))

    def key(self, cells: Cells, traits: dict[str, str]) -> Key:
        if self.by_alias:
            return (("alias", cells.read("alias", self.names["alias"].add)),)
        if not self.unnamed and NAMING.isdisjoint(traits):
            column = "model" if "model" in cells.row.cells else "agent"
            raise cells.place(column).refuse(
                "the name is missing; fill it in, or delete the row"
            )
        key = []
        for trait, text in traits.items():
            try:
                key.append((trait, self.names[trait].add(text)))
            except ValueError as cause:
                raise cells.place(trait).refuse(str(cause)) from None
        return tuple(key)

    def shown(self) -> dict[Key, str]:
        """Each agent's name: its model, and whatever else tells it from the rest."""
        leads = ["alias", "model", "agent"]
        if len(self.names["model"].spellings) < 2 <= len(self.names["agent"].spellings):
            leads = ["agent", "model"]
        names = {}
        for key in self.systems:
            traits = dict(key)
            given = [self.names[c].shown(traits[c]) for c in leads if c in traits]
            names[key] = given[0] if given else UNNAMED
        main = (*SYSTEM, "effort", *SETTINGS)
        self.tell_apart(names, main)
        self.tell_apart(names, sorted(self.names.keys() - set(main)))
        return names

    def tell_apart(self, names: dict[Key, str], traits: Sequence[str]) -> None:
        """Where agents share a name, add those of these traits in which they differ."""
        namesakes = defaultdict(list)
        for key, name in names.items():
            namesakes[name].append(key)
        for keys in namesakes.values():
            apart = differing(keys, traits)
            for key in keys:
                values = dict(key)
                for trait in filter(values.__contains__, apart):
                    setting = trait.removeprefix(METADATA)
                    label = printable(LABELS.get(setting, setting))
                    value = self.names[trait].shown(values[trait])
                    names[key] += " / " + f"{label} {value}".strip()

    def is_baseline(self, key: Key) -> bool:
        """Is this agent people, and not a machine? Its alias, model or agent says."""
        alias = {value for trait, value in key if trait == "alias"}
        models = [self.systems[key][column] for column in SYSTEM[:2]]
        return any(
            all(map(HUMAN.fullmatch, names)) for names in (alias, *models) if names
        )

    def listed_date(
        self, key: Key, name: str, dates: dict[object, date], file: Place
    ) -> date | None:
        """An agent's date in a --dates file: by its name, or else by its model's."""
        for choices in ({identity(name)}, *map(self.systems[key].get, SYSTEM[:2])):
            days = {dates[choice] for choice in choices or () if choice in dates}
            if len(days) > 1:
                raise file.refuse(
                    f"{quote(name)} covers models with different dates; "
                    "add a line that dates the alias itself"
                )
            if days:
                return days.pop()
        return None

    def notes(self) -> list[str]:
        notes, shown = [], self.shown()
        if self.dropped:
            who = as_typed(", ".join(sorted(shown[key] for key in self.dropped)))
            what = as_typed(", ".join(sorted(set().union(*self.dropped.values()))))
            notes.append(
                f"no task was run under two values of {what}, so that does not "
                f"split {who}"
            )
        if self.unnamed:
            notes.append(
                f"no column model, so all runs go under {quote(UNNAMED)}; "
                "--column model=HEADING reads names from another heading"
            )
        pooled = defaultdict(list)
        for key, name in shown.items():
            for trait, values in self.systems[key].items():
                if len(values) > 1:
                    pooled[trait].append(name)
        for trait, names in sorted(pooled.items()):
            notes.append(
                f"one alias covers several values of {as_typed(trait)}, whose runs "
                f"are pooled: {as_typed(', '.join(sorted(names)))}"
            )
        if len(self.systems) > len(self.names["model"].spellings) > 0:
            notes.append(
                f"rows that differ in {self.differences()} are different agents; "
                "to pool them, give them one alias"
            )
        for spellings in self.names.values():
            notes += spellings.notes()
        return notes


def differing(keys: Iterable[Key], traits: Sequence[str]) -> list[str]:
    """The traits in which these agents are not all alike."""
    agents = list(map(dict, keys))
    return [trait for trait in traits if len({one.get(trait) for one in agents}) > 1]
