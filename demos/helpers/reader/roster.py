"""Who ran each row. Different systems are never pooled in silence."""

from __future__ import annotations

import re
from collections import defaultdict
from datetime import date

from helpers.formats import listed, quote
from helpers.reader.cells import LONGEST_NAME, MISSING, Cells, Names, identity
from helpers.reader.columns import SETTINGS, SYSTEM
from helpers.reader.lines import Place

MAX_AGENTS = 500
# "human", alone or with such words as "expert", but not "HumanEval bot":
PEOPLE = r"(?:expert|baseliner?|contractor|professional|average|mean|best|专家|基线)s?"
HUMAN = re.compile(rf"(?:{PEOPLE}|[\W\d_])*(?:humans?|人类)(?:{PEOPLE}|[\W\d_])*")

Key = tuple[str, ...]  # the identity of an alias, or of each SYSTEM column


class Roster:
    """The agents of one file. An alias is the user's own choice, so it wins."""

    def __init__(self) -> None:
        self.names = {name: Names("agents", MAX_AGENTS) for name in ("alias", *SYSTEM)}
        self.by_alias: bool | None = None  # the first row decides
        # For each agent, and each SYSTEM or SETTINGS column, the identities seen there:
        self.systems: dict[Key, dict[str, set[str]]] = {}

    def add(self, cells: Cells) -> Key:
        by_alias = "alias" in cells.row.cells
        if self.by_alias is None:
            self.by_alias = by_alias
        if by_alias != self.by_alias:
            raise cells.place("alias").refuse("must be given on every line or on none")
        system = {}
        for column in SYSTEM + SETTINGS:
            if column in cells.row.cells:
                value = identity(cells.text(column)[: LONGEST_NAME + 1])
                if value not in MISSING:
                    system[column] = value
        key = self.key(cells, system)
        if key not in self.systems:
            if len(self.systems) == MAX_AGENTS:
                raise Place(cells.path, cells.row.line).refuse(
                    f"more than the limit of {MAX_AGENTS} agents; rows that differ "
                    f"in {listed(SYSTEM)} count apart, unless an alias joins them"
                )
            self.systems[key] = defaultdict(set)
        for column, value in system.items():
            if len(self.systems[key][column]) < MAX_AGENTS:
                self.systems[key][column].add(value)
        return key

    def key(self, cells: Cells, system: dict[str, str]) -> Key:
        if self.by_alias:
            return (cells.read("alias", self.names["alias"].add),)
        if "model" not in system and "agent" not in system:
            column = "model" if "model" in cells.row.cells else "agent"
            raise cells.place(column).refuse(
                "the name is missing; fill it in, or delete the row"
            )
        for column in SYSTEM:
            if column in system:
                cells.read(column, self.names[column].add)
        return tuple([system.get(column, "") for column in SYSTEM])

    def shown(self) -> dict[Key, str]:
        """Each agent's name: its model, and whatever else tells it from the rest."""
        if self.by_alias:
            return {key: self.names["alias"].shown(key[0]) for key in self.systems}
        lead = "model"
        if len(self.names["model"].spellings) < 2 <= len(self.names["agent"].spellings):
            lead = "agent"
        groups = defaultdict(list)
        for key in self.systems:
            system = dict(zip(SYSTEM, key))
            first = next(c for c in (lead, "model", "agent") if system[c])
            groups[first, system[first]].append(key)
        names = {}
        for (first, value), keys in groups.items():
            apart = [i for i in range(len(SYSTEM)) if len({k[i] for k in keys}) > 1]
            for key in keys:
                words = [self.names[first].shown(value)]
                words += [self.names[SYSTEM[i]].shown(key[i]) for i in apart if key[i]]
                names[key] = " / ".join(words)
        return names

    def is_baseline(self, key: Key) -> bool:
        """Is this agent people, and not a machine? Its alias, model or agent says."""
        models = [self.systems[key][column] for column in SYSTEM[:2]]
        return any(
            all(map(HUMAN.fullmatch, names)) for names in ({key[0]}, *models) if names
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
        notes = []
        shown = self.shown()
        for column in SYSTEM + SETTINGS:
            pooled = [
                shown[key]
                for key, system in self.systems.items()
                if len(system[column]) > 1
            ]
            if not pooled:
                continue
            note = f"several values of {column}, whose runs are pooled: "
            note += ", ".join(sorted(pooled))
            if self.by_alias:
                notes.append(f"one alias covers {note}")
            else:
                notes.append(
                    f"one agent has {note}; --column harness={column} splits it"
                )
        if not self.by_alias:
            apart = [
                column
                for place, column in enumerate(SYSTEM)
                if len({key[place] for key in self.systems}) > 1
            ]
            if len(self.systems) > len(self.names["model"].spellings) > 0:
                notes.append(
                    f"rows that differ in {' or '.join(apart)} are different agents; "
                    "to pool them, give them one alias"
                )
        for names in self.names.values():
            notes += names.notes()
        return notes
