"""What the set-up screen can set about a fight or a unit, read from the fight's models."""

import re
from dataclasses import replace
from typing import Any, NamedTuple

from components.units import Side
from game.edit.kinds import SCENERY, Kind, kinds_in, scenery
from game.edit.roster import entries
from game.load.entries import TEMPLATE
from game.scenario.scenario import Scenario

Value = str | bool | int | float | list[str] | list[int] | None
# A path from the top of the file, or ("unit", a unit's id, one of its keys).
Key = tuple[str, ...]
# The header's keys that are a matter of taste. The others, such as a map and its goal, make the fight.
_OFFERED = ("initiative", "stage", "theme", "choose_rows")
MAX_ROUNDS, MIX = ("max_rounds",), ("mix",)


class Setting(NamedTuple):
    key: Key
    kind: Kind

    @property
    def choices(self) -> tuple[Value, ...]:
        """Empty for a value that is typed."""
        choices = (False, True) if self.kind.sort == "switch" else self.kind.choices
        return (*choices, None) if choices and self.kind.optional else choices

    @property
    def hint(self) -> str:
        return (
            f"Numbers with commas between, each {self.kind.item.limits}" if self.kind.item else self.kind.hint
        )

    def read(self, typed: str) -> Any:
        """What was typed, as a value."""
        if self.kind.optional and not typed.strip():
            return None
        if item := self.kind.item:
            return [item.read(word) for word in re.findall(r"[^\s,;%\[\]]+", typed)]
        return self.kind.read(typed)


def settings(base: Scenario, unit_ids: list[str]) -> list[Setting]:
    kinds = kinds_in(base.format.header)
    options: Any = kinds["options"].model
    offered: dict[Key, Kind] = {(name,): kinds[name] for name in _OFFERED if name in kinds}
    offered |= {("options", name): kind for name, kind in kinds_in(options).items()}
    # A file may put this in either place. A set-up keeps it at the top.
    del offered["options", *MAX_ROUNDS]
    offered[MAX_ROUNDS] = kinds["max_rounds"]
    return [_setting(base, unit_ids, key, kind) for key, kind in offered.items()]


def unit_settings(base: Scenario, unit_ids: list[str], unit_id: str, side: Side) -> list[Setting]:
    """The keys that the fight's mods give to a unit."""
    kinds = kinds_in(base.format.units[side][1])
    names = (name for mod in base.mods for component in mod.components for name in component.keys)
    return [_setting(base, unit_ids, ("unit", unit_id, name), kinds[name]) for name in names]


def _setting(base: Scenario, unit_ids: list[str], key: Key, kind: Kind) -> Setting:
    if key[0] in SCENERY:
        kind = replace(kind, choices=scenery(key[0]))
    elif kind.names == "unit":
        kind = replace(kind, choices=tuple(unit_ids))
    elif kind.names:
        groups = [each for each, _ in base.format.units.values()] if kind.names == TEMPLATE else [kind.names]
        ids = (
            entry
            for group in groups
            if group in base.format.entries
            for entry in (*base.document.get(group, ()), *entries(base.rules, group))
        )
        kind = replace(kind, choices=tuple(dict.fromkeys(ids)))
    return Setting(key, kind)
