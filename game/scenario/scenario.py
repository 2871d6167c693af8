"""A fight that has been checked and is ready to play."""

import pathlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from components.units import Identity
from game.errors import Mistake
from game.mods.mod import Mod
from game.mods.weaving import FightRules
from game.scenario.formats import RuleFormat
from game.scenario.read.lines import Path
from game.scenario.read.source import Table
from game.scenario.validate.validation import plain
from systems.core.snapshots import Entities

if TYPE_CHECKING:
    from game.scenario.validate.models import Header


@dataclass(frozen=True, eq=False)
class Scenario:
    """Public: `name`, `title` and `rules`."""

    name: str
    title: str
    rules: str
    header: "Header"
    entities: Entities
    scripts: Mapping[str, tuple[str, ...]]
    # The file with every catalog entry merged in: all that a recording needs to stand alone.
    document: Table
    # The models of its keys, with any that its mods add.
    format: RuleFormat
    mods: tuple[Mod, ...]
    fight_rules: FightRules
    # `load_document`, which is above this module.
    load: Callable[[dict[str, Any], str, str, dict[str, Any]], "Scenario"]
    # The user's files that it was read from: the scenario first, then mods, catalogs and figures.
    files: tuple[pathlib.Path, ...] = ()
    # By kind and id, the user's units and tiles that it does not use but a ruling may; and their pictures.
    spare: dict[str, Any] = field(default_factory=dict)

    @property
    def is_puzzle(self) -> bool:
        return self.header.kind == "puzzle"

    @cached_property
    def mix(self) -> frozenset[str]:
        return frozenset(self.header.mix)

    @cached_property
    def units(self) -> list[Identity]:
        return [part for entity in self.entities for part in entity if isinstance(part, Identity)]

    @cached_property
    def heroes(self) -> list[str]:
        """The ids of the units that the player gives orders to."""
        return [unit.id for unit in self.units if unit.side == "player" and not unit.npc]

    @cached_property
    def names(self) -> dict[str, str]:
        return {unit.id: unit.name for unit in self.units}

    def mistake(self, path: Path, message: str) -> Mistake:
        return self.document.locate(path).mistake(message)

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process loads it again, with its own copies of the mods."""
        document = {key: plain(value) for key, value in self.document.items() if key != "catalogs"}
        return self.load, (document, self.name, self.document.origin.source.name, self.spare)

    def portable(self) -> dict[str, Any]:
        return {key: value for key, value in self.document.items() if key not in ("expect", "catalogs")}
