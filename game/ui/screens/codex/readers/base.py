"""What the codex asks of a rule set."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from game.ui.battle.bouts.stage import BoutStage
from game.ui.battle.bouts.words import passages
from game.ui.kit.page import Passage

Table = dict[str, Any]
# The id of the unit whose sheet is read.
SAMPLE_UNIT = "bearer"


class Reader(NamedTuple):
    numbers: Callable[[], Mapping[str, Any]] = dict
    # The bearer's sheet, from a picture of the fight.
    sheet: Callable[[Any], Iterable[Passage]] | None = None
    # The keys of a unit that has an entry, by its kind and id. None if a sheet would not show it.
    unit_with: Callable[[str, str], Table | None] = lambda kind, key: None
    # The units that must be in a fight for an entry to load.
    needed_units: Callable[[Mapping[str, Any]], list[Table]] = lambda table: []
    # The lines of a bare sheet that are worth showing when gear changes them.
    notable_lines: tuple[str, ...] = ()
    # The kind of entry that each key of an effect or an attack names.
    links: Mapping[str, str] = {}


def bout_sheet(stage: BoutStage[Any]) -> Iterable[Passage]:
    unit = stage.state.units[SAMPLE_UNIT]
    return passages(stage.state, unit, stage.stats(unit), stage.facts(unit), stage.abilities(unit))


def named(value: Any, keys: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """The kind and id of all that a table names, at any depth, under these keys."""
    if isinstance(value, dict):
        for key, item in value.items():
            for each in item if isinstance(item, list) else [item]:
                if key in keys and isinstance(each, str):
                    yield keys[key], each
                else:
                    yield from named(each, keys)
