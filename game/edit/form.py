"""A unit's sheet, or the fight's own keys, as rows of a form."""

from collections.abc import Container, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import assets
from game.edit import grid
from game.edit.kinds import SCENERY, Kind, kinds_in, scenery
from game.edit.revision import Member, Revision
from game.edit.text import dig
from game.load.catalog import BASE
from game.load.entries import TEMPLATE
from game.mods.files import mod_ids
from game.registry import borrowable, rule_names
from game.scenario.read.lines import Path
from game.scenario.validate.effects import IGNORED
from game.scenario.validate.models import LOADER_KEYS, OWN_ENTRIES
from game.scenario.zobo.house import house

# The board edits the placement, and the rest are not a matter of design.
_ONLY_IF_WRONG = ("format", "placement", "expect", "rules")
_OWN_SORTS = ("text", "choice", "switch", "number", "amount", "pair", "table", "named", "list")
_HOUSE_NUMBERS = ("debris_hp", "structure_hp")
_FIRST = ("title", "objective", "name", "hp", "do")
_LAST = ("start", "at", "arrives", "summoned", "figure", BASE, "id", "side", "text", "opening", "script")
_SORTS = ("number", "amount", "choice", "pair", "gear", "table", "named", "list", "switch", "text")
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
        found = (
            row for key, kind in _own_keys(fight).items() for row in _rows(fight, (key,), kind, 0, unfolded)
        )
        # A file may put the round limit in either place, and most put it at the top.
        return [row for row in found if row.own or row.path != ("options", "max_rounds")]
    entry, model = form.units[member.side]
    kinds = kinds_in(model) | {
        BASE: Kind("choice", optional=True, about=LOADER_KEYS[BASE], choices=tuple(fight.catalog.ids(entry)))
    }
    if form.units["player"] != form.units["enemy"] and not fight.problem_at((*member.path, "side")):
        del kinds["side"]
    return list(_table(fight, member.path, kinds, 0, unfolded, ("side",)))


def _own_keys(fight: Revision) -> dict[str, Kind]:
    """The header's, then the kinds of catalog entry that the file itself defines."""
    header, entries = kinds_in(fight.format.header), fight.format.entries
    strays = {key: UNKNOWN for key in fight.written if key not in (*header, *entries, "unit", "pictures")}
    kinds = {
        key: kind for key, kind in header.items() if key not in _ONLY_IF_WRONG or fight.problem_at((key,))
    }
    if "rules" in kinds:
        kinds["rules"] = replace(kinds["rules"], sort="choice", choices=tuple(rule_names()))
    mods = [name for name in mod_ids() if name not in fight.mod_names]
    lists = {"mods": mods, "mix": borrowable(fight.rules), "spawns": _choices(fight, "", TEMPLATE)}
    for key, choices in lists.items():
        item = Kind("choice", choices=tuple(choices), names=TEMPLATE if key == "spawns" else "")
        kinds[key] = replace(kinds[key], item=item if choices or key == "mods" else kinds[key].item)
    if (options := kinds["options"].model) and len(kinds_in(options)) == 1 and "options" not in fight.written:
        del kinds["options"]
    if grid.has_map(fight):
        del kinds["map"]
        kinds |= {key: replace(kinds[key], default=getattr(house(), key)) for key in _HOUSE_NUMBERS}
    order = sorted(kinds, key=lambda key: (key not in _FIRST, _OWN_SORTS.index(kinds[key].sort)))
    own = {
        key: Kind("named", about=OWN_ENTRIES, item=Kind("table", model=entries[key]))
        for key in fight.written
        if key in entries
    }
    return strays | {key: kinds[key] for key in order} | own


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
    in_sheet = len(path) > 2 and fight.has_sheets(path)
    names = fight.format.references.get(str(key), "") if in_sheet and (kind.item or kind).model else ""
    if value is None:
        # A reference that leads nowhere is shown as it was written.
        value = kind.default if written is None else written
    if kind.sort == "list" and isinstance(value, str):
        value = [value] if fight.scenario else value
    if kind.sort == "text" and not owner and (choices := _choices(fight, str(key), kind.names)):
        kind = replace(kind, sort="choice", choices=choices)
    label = f"{key + 1}." if isinstance(key, int) else label_of(key)
    label = f"{label} entries" if len(path) == 1 and key in fight.format.entries else label
    row = Row(
        path, label, depth, kind, value, written is not None, owner.entry if owner else names, bool(owner)
    )
    yield row
    if not (row.folds and path in unfolded):
        return
    if kind.model and isinstance(value, dict):
        # An entry's id is the name that it stands under.
        hidden = (BASE, "id") if len(path) == 2 else (BASE,)
        kinds = {
            key: each
            for key, each in kinds_in(kind.model.for_table(value)).items()
            if key not in hidden and (each.about != IGNORED or key in value)
        }
        yield from _table(fight, path, kinds, depth + 1, unfolded, hidden)
    elif kind.item:
        for inner in range(len(value)) if isinstance(value, list) else value:
            for each in _rows(fight, (*path, inner), kind.item, depth + 1, unfolded, row):
                yield each._replace(value=value[inner]) if each.path == (*path, inner) else each


def _choices(fight: Revision, key: str, names: str) -> tuple[str, ...]:
    """For the text keys that name something."""
    if key in SCENERY:
        return scenery(key)
    if key == "figure":
        return tuple(assets.names("figures", ".svg"))
    if names == TEMPLATE:
        kinds = (fight.format.units[side][0] for side in ("enemy", "player"))
        return tuple(dict.fromkeys(entry for kind in kinds for entry in fight.catalog.ids(kind)))
    if names in ("unit", "reserve") or key == "unit":
        return tuple(member.id for member in fight.members)
    return tuple(fight.catalog.ids(names)) if names in fight.format.entries else ()


def shown(value: Any) -> str:
    """A value in a few words."""
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, float):
        return f"{value:g}"
    if isinstance(value, list):
        return ", ".join(map(shown, value))
    if isinstance(value, dict):
        if name := value.get("name") or value.get("id") or value.get("text"):
            return shown(name)
        named = (
            label_of(key) if isinstance(v, dict | list) else f"{key} {shown(v)}" for key, v in value.items()
        )
        return ", ".join(named)
    return (
        "" if value is None else " ".join("".join(c if c.isprintable() else " " for c in str(value)).split())
    )
