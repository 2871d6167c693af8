"""A unit's sheet, or the fight's own keys, as rows of a form."""

from collections.abc import Container, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from pydantic import BaseModel

import assets
from game.scenario.catalog import BASE
from game.scenario.editing import grid
from game.scenario.editing.kinds import Kind, kinds_in
from game.scenario.editing.revision import Member, Revision
from game.scenario.editing.text import dig
from game.scenario.lines import Path
from game.scenario.zobo.house import house

# The board edits the map. The rest are not a matter of design.
_NOT_IN_THE_FORM = ("format", "map", "placement", "expect", "rules", "unit", "pictures")
_HOUSE_NUMBERS = ("debris_hp", "structure_hp")
_FIRST = ("title", "objective", "name", "hp")
_LAST = ("start", "at", "arrives", "summoned", "figure", BASE, "id", "side", "text", "opening", "script")
_SORTS = ("number", "amount", "choice", "pair", "gear", "table", "named", "list", "switch", "text")
_ART = {"figure": ("figures", ".svg"), "stage": ("stages", ".svg"), "theme": ("themes",)}
_ABBREVIATIONS = ("hp", "sp", "mp", "lp", "pa", "ma", "av", "id", "exp")
UNKNOWN = Kind("amount", about="The rule set has no such key")


class Row(NamedTuple):
    path: Path
    label: str
    depth: int
    kind: Kind
    # None where nothing is set and there is no default.
    value: Any
    # Whether the file itself says so, and not a catalog or a default.
    own: bool
    # The kind of catalog entry that it, or each of its items, may name.
    entry: str = ""
    # Whether it is one of a list, or of a table of named things.
    is_item: bool = False

    @property
    def folds(self) -> bool:
        return self.kind.sort in ("table", "list", "named") and isinstance(self.value, dict | list)


def label_of(key: str) -> str:
    words = key.replace("_", " ").replace("-", " ").split()
    label = " ".join(word.upper() if word in _ABBREVIATIONS else word for word in words)
    return "Based on" if key == BASE else label[:1].upper() + label[1:]


def rows(fight: Revision, member: Member | None, unfolded: Container[Path]) -> list[Row]:
    """For a unit, or with None for the fight."""
    form = fight.format
    if member is None:
        kinds = {key: kind for key, kind in kinds_in(form.header).items() if key not in _NOT_IN_THE_FORM}
        if fight.value(("options", "max_rounds")) is None and (options := kinds["options"]).model:
            # A file may put this in either place, and most put it at the top.
            offered = kinds_in(options.model).keys() - {"max_rounds"}
            kinds = {key: kind for key, kind in kinds.items() if key != "options" or offered}
        kinds |= dict.fromkeys(
            fight.written.keys() - {*kinds, *_NOT_IN_THE_FORM, *form.entries, "options"}, UNKNOWN
        )
        if grid.has_map(fight):
            kinds |= {key: replace(kinds[key], default=getattr(house(), key)) for key in _HOUSE_NUMBERS}
        order = sorted(kinds, key=lambda key: _header_rank(key, kinds[key]))
        found = (row for key in order for row in _rows(fight, (key,), kinds[key], 0, unfolded))
        return [row for row in found if row.own or row.path != ("options", "max_rounds")]
    model: type[BaseModel]
    entry, model = form.units[member.side]
    kinds = kinds_in(model) | {BASE: Kind("choice", optional=True, choices=tuple(fight.catalog.ids(entry)))}
    if form.units["player"] != form.units["enemy"] and not fight.problem_at((*member.path, "side")):
        del kinds["side"]
    return list(_table(fight, member.path, kinds, 0, unfolded, ("side",)))


def _header_rank(key: str, kind: Kind) -> tuple[int, int]:
    if key in _FIRST:
        return -1, _FIRST.index(key)
    return ("text", "choice", "switch", "number", "amount", "pair", "table", "named", "list").index(
        kind.sort
    ), 0


def _rank(gear: Container[str], key: str, kind: Kind) -> tuple[int, int]:
    if key in _FIRST:
        return 0, _FIRST.index(key)
    if key in _LAST:
        return 2, _LAST.index(key)
    is_gear = key in gear and kind.sort in ("table", "list")
    return 1, _SORTS.index("choice" if key == "shape" else "gear" if is_gear else kind.sort)


def _table(
    fight: Revision, path: Path, kinds: dict[str, Kind], depth: int, unfolded: Container[Path],
    known: Container[str] = (),
) -> Iterator[Row]:  # fmt: skip
    strays = {key: UNKNOWN for key in fight.value(path) or () if key not in kinds and key not in known}
    for key, kind in (
        *strays.items(),
        *sorted(kinds.items(), key=lambda pair: _rank(fight.format.references, *pair)),
    ):
        yield from _rows(fight, (*path, key), kind, depth, unfolded)


def _rows(
    fight: Revision, path: Path, kind: Kind, depth: int, unfolded: Container[Path], owner: Row | None = None
) -> Iterator[Row]:
    key, written = path[-1], dig(fight.written, path)
    value = written if key == BASE else fight.value(path)
    names = (
        fight.format.references.get(str(key), "") if (kind.item or kind).model and path[0] == "unit" else ""
    )
    if value is None:
        # A reference that leads nowhere is shown as it was written.
        value = kind.default if written is None else written
    if kind.sort == "list" and isinstance(value, str):
        value = [value] if fight.scenario else value
    if kind.sort == "text" and not owner and (choices := _choices(fight, str(key))):
        kind = replace(kind, sort="choice", choices=choices)
    label = f"{key + 1}." if isinstance(key, int) else label_of(key)
    row = Row(
        path, label, depth, kind, value, written is not None, owner.entry if owner else names, bool(owner)
    )
    yield row
    if not (row.folds and path in unfolded):
        return
    if kind.model and isinstance(value, dict):
        yield from _table(fight, path, kinds_in(kind.model), depth + 1, unfolded, (BASE,))
    elif kind.item:
        for inner in range(len(value)) if isinstance(value, list) else value:
            for each in _rows(fight, (*path, inner), kind.item, depth + 1, unfolded, row):
                yield each._replace(value=value[inner]) if each.path == (*path, inner) else each


def _choices(fight: Revision, key: str) -> tuple[str, ...]:
    """For the text keys that name something."""
    if key in _ART:
        return tuple(assets.names(*_ART[key]))
    if key == "unit":
        return tuple(member.id for member in fight.members)
    return tuple(fight.catalog.ids(key)) if key == "status" else ()


def shown(value: Any) -> str:
    """A value in a few words."""
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, float):
        return f"{value:g}"
    if isinstance(value, list):
        return ", ".join(map(shown, value))
    if isinstance(value, dict):
        if name := value.get("name") or value.get("id"):
            return shown(name)
        named = (
            label_of(key) if isinstance(v, dict | list) else f"{key} {shown(v)}" for key, v in value.items()
        )
        return ", ".join(named)
    return (
        "" if value is None else " ".join("".join(c if c.isprintable() else " " for c in str(value)).split())
    )
