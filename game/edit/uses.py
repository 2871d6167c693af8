"""What an id in a file stands for, and every place that uses it."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from game.edit import grid, mentions
from game.edit.nodes import GRANT, Node, below, every_node, node_at
from game.edit.revision import Revision
from game.edit.toml_text import dig
from game.load.catalog import BASE, PHASES
from game.load.entries import TEMPLATE
from game.scenario.read.lines import Path
from game.scenario.validate.models import PassiveModel
from systems.core.text import fold, titled

# The form lists counters under this key, though a file only ever names them.
COUNTERS = "counter"
ORDERS = ("script", "opening")
# `expect`, a caption's `where` and a knob's `values` have no model, so their ids go by these keys.
_RESULT_KEYS = {
    "unit": ("unit", "units", "source", "giver", "target", "targets", "by", "order", "turns", "point"),
    "status": ("status", "statuses"),
    "ability": ("ability", "attacks", "id"),
    "counter": ("counter", "counters"),
    TEMPLATE: ("template",),
}


class Thing(NamedTuple):
    """Something that has an id."""

    id: str
    # Where the id is written: as a key, or else as the value at this path.
    path: Path
    # The `names` of the keys that may hold it.
    marks: frozenset[str]
    # The units and entries that have it, for what is not the whole fight's.
    holders: frozenset[Path] | None = None


class Use(NamedTuple):
    node: Node
    # The text with the new id in it.
    renamed: str
    # Whether the id is the last key of the node's path, and not in its value.
    is_key: bool = False


def thing_at(fight: Revision, path: Path) -> Thing:
    """`path` leads to an `id`, to a table that has one, or to one of a table of named things."""
    if path[0] == COUNTERS:
        return Thing(str(path[1]), path, frozenset({"counter"}))
    path = (*path, "id") if isinstance(path[-1], int) else path
    if path[2:3] == (PHASES,) and len(path) > 5:
        # A phase may only have kept it.
        forms = (path[:2], *((*path[:3], number) for number in range(int(path[3]) + 1)))
        path = next(
            ((*form, *path[4:]) for form in forms if fight.value((*form, *path[4:])) is not None), path
        )
    node = node_at(fight, path)
    assert node.parent
    key = str(path[-1]) if node.parent.kind.item else fold(str(node.value or ""))
    if not fight.has_sheets(path) or (path[0] == "unit" and len(path) == 3):
        return Thing(key, path, frozenset({str(path[0]), *(["reserve"] if path[0] == "unit" else [])}))
    if len(path) > 2:
        marks = (GRANT,) if node.is_a(PassiveModel) else (GRANT, "ability")
        return Thing(key, path, frozenset(marks), frozenset(each[:2] for each in (path, *heirs(fight, path))))
    kinds = (fight.format.units[side][0] for side in ("enemy", "player"))
    is_spawned = path[0] == next((kind for kind in kinds if key in fight.catalog.ids(kind)), None)
    also = [TEMPLATE] if is_spawned else ["ability"] if "id" in node.kinds else []
    return Thing(key, path, frozenset({str(path[0]), *also}))


def heirs(fight: Revision, path: Path) -> list[Path]:
    """The same place in each unit and entry that builds on the entry which a path leads into."""
    found = [path]
    named = [node for node in every_node(fight, fight.written) if node.kind.names in fight.format.entries]
    for source in found:
        for node in named:
            builds_on = node.entry or node.path[-1] == BASE
            if builds_on and (node.kind.names, fold(str(node.value))) == source[:2]:
                heir = (*(node.path[:-1] if node.path[-1] == BASE else node.path), *source[2:])
                if heir not in found:
                    found.append(heir)
    return found[1:]


def counters(fight: Revision) -> list[str]:
    return _named(fight, "counter")


def counted(fight: Revision) -> list[str]:
    """The counters that some effect adds to."""
    nodes = every_node(fight, fight.merged)
    return [
        fold(node.value) for node in nodes if node.kind.names == "counter" and isinstance(node.value, str)
    ]


def templates(fight: Revision) -> list[str]:
    """The entries that something may spawn."""
    return _named(fight, TEMPLATE)


def _named(fight: Revision, names: str) -> list[str]:
    found: list[str] = []
    for node in every_node(fight, fight.merged):
        if node.kind.names == names:
            found += [fold(node.value)] if isinstance(node.value, str) else node.table
    return list(dict.fromkeys(found))


def uses(fight: Revision, document: Any, thing: Thing, new: str) -> list[Use]:
    """In `fight.written` or `fight.merged`."""
    return list(_Search(fight, document, thing, new).uses())


def _ability_id(node: Node) -> str:
    """Empty for anything but an attack, a tool or the like in a sheet."""
    if len(node.path) < 3 or not node.kind.model or node.is_a(PassiveModel) or not node.parent:
        return ""
    return str(node.path[-1]) if node.parent.kind.sort == "named" else fold(str(node.table.get("id", "")))


class _Search:
    def __init__(self, fight: Revision, document: Any, thing: Thing, new: str) -> None:
        self._fight, self._thing, self._new = fight, thing, new
        self._nodes = list(every_node(fight, document))
        self._units = {member.id: member.path for member in fight.members}
        defined = [(key, node) for node in every_node(fight, fight.merged) if (key := _ability_id(node))]
        self._abilities = {key for key, _ in defined}
        # What nobody else has is the same thing wherever it is named.
        others = (
            node for key, node in defined if key == thing.id and node.path[:2] not in (thing.holders or ())
        )
        self._is_everywhere = thing.holders is None or ("ability" in thing.marks and not any(others))
        self._entry = node_at(fight, thing.path[:-1]).entry if thing.holders else ""
        self._leads = self._field_leads()

    def _field_leads(self) -> list[str]:
        """What may come before the id in a knob's field, or a caption's placeholder."""
        thing = self._thing
        if "unit" in thing.marks:
            return ["", "result.", "result.units."]
        if thing.path[0] == COUNTERS:
            return ["result.counters."]
        if thing.holders is None:
            groups = [key for key, kind in self._fight.format.references.items() if kind == thing.path[0]]
            return [f"{thing.path[0]}.", *(f"{unit}.{group}." for unit in self._units for group in groups)]
        inside = thing.path[2:-2] if isinstance(thing.path[-2], int) else thing.path[2:-1]
        owners = [unit for unit, path in self._units.items() if path in thing.holders]
        owners += [f"{kind}.{key}" for kind, key in thing.holders if kind != "unit"]
        leads = [".".join((owner, *map(str, inside), "")) for owner in owners]
        return [*leads, f"{self._entry}."] if self._entry and self._is_everywhere else leads

    def _renamed(self, names: str, text: str) -> str | None:
        """For a text that is one id."""
        thing, key = self._thing, fold(text)
        if key == thing.id and names in thing.marks:
            return self._new
        spawned = re.fullmatch(rf"{re.escape(thing.id)}(-\d+)", key)
        if spawned and names == "unit" and TEMPLATE in thing.marks and key not in self._units:
            return self._new + spawned[1]
        return None

    def uses(self) -> Iterator[Use]:
        for node in self._nodes:
            if not self._is_everywhere and self._holder_of(node.path) not in (
                *(self._thing.holders or ()),
                None,
            ):
                continue
            if node.parent and isinstance(node.path[-1], str):
                group = node.parent
                names = group.kind.names if group.kind.item else self._loose_names(group)
                if (renamed := self._renamed(names, node.path[-1])) is not None:
                    yield Use(node, renamed, is_key=True)
            if isinstance(node.value, str) and (renamed := self._in_text(node)) not in (None, node.value):
                yield Use(node, str(renamed))

    def _holder_of(self, path: Path) -> Path | None:
        """The unit or entry that a value is about, if any."""
        if self._fight.has_sheets(path):
            return path[:2]
        unit = (
            path[2]
            if path[:2] == ("expect", "units") and len(path) > 2
            else self._knob_of(path).partition(".")[0]
        )
        return self._units.get(str(unit))

    def _in_text(self, node: Node) -> str | None:
        thing, path, text = self._thing, node.path, node.value
        if node.kind.names:
            # An entry that builds on its own id means the shipped one.
            is_other = fold(text) in node.kind.words or path == (*thing.path, BASE)
            is_other |= thing.holders is not None and bool(node.entry or path[-1] == BASE)
            return None if is_other else self._renamed(node.kind.names, text)
        key = self._key_of(node)
        if key == "id" and self._entry and node.parent and node.parent.entry == self._entry:
            # A fighter lists again the ability that its race gives.
            return self._renamed("ability", text)
        if key in ORDERS:
            return self._in_orders(text)
        if key == "pattern" and "ability" in thing.marks:
            return mentions.in_pattern(text, thing.id, self._new)
        if path[::2] == ("knob", "field"):
            return mentions.in_field(text, self._leads, thing.id, self._new)
        if path[:3:2] in (("caption", "text"), ("caption", "stress")):
            return mentions.in_caption(text, self._leads, thing.id, self._new)
        if (
            key in ("label", "name")
            and self._loose_names(node)
            and fold(text) == fold(titled(None, thing.id))
        ):
            # An event tells it by its name, which may come from its id.
            written = dig(self._fight.written, thing.path)
            is_unnamed = isinstance(written, dict) and not written.keys() & {"name", BASE}
            return titled(None, self._new) if is_unnamed else None
        return self._renamed(self._loose_names(node), text)

    def _in_orders(self, line: str) -> str:
        thing = self._thing
        # An order on the grid names a direction, and never a unit or a status.
        for names in ("ability",) if grid.has_map(self._fight) else ("ability", "unit", "status"):
            if names in thing.marks:
                others = {"unit": self._units, "ability": self._abilities}.get(names, ())
                line = mentions.in_orders(line, names, thing.id, self._new, others)
        return line

    def _knob_of(self, path: Path) -> str:
        """The field whose values these are, in a knob or in a caption's `when`."""
        if path[:3:2] == ("knob", "values"):
            return fold(str(self._fight.value((*path[:2], "field"))))
        if path[:3:2] == ("caption", "when") and path[3:4] in (("knob1",), ("knob2",)):
            return fold(str(self._fight.value(("knob", int(str(path[3])[-1]) - 1, "field"))))
        return ""

    def _key_of(self, node: Node) -> str:
        """The key that it stands under, or that it is a knob's value for."""
        keys = [key for key in node.path if isinstance(key, str)]
        if field := self._knob_of(node.path):
            inner = keys[2:] if keys[0] == "knob" else keys[3:]
            keys = [word for word in re.split(r"[.\[\]]", field) if word and not word.isdecimal()] + inner
        return keys[-1] if keys else ""

    def _loose_names(self, node: Node) -> str:
        """What a value that has no model names."""
        path = node.path
        is_result = path[0] == "expect" or path[:3:2] in (("caption", "where"), ("caption", "point"))
        if not (is_result or self._knob_of(path)):
            return ""
        key = self._key_of(node)
        if not is_result:
            marked = (each for each in self._nodes if each.path[-1] == key and each.kind.names)
            return next((each.kind.names for each in marked), self._fight.format.references.get(key, ""))
        return next((names for names, keys in _RESULT_KEYS.items() if key in keys), key)


def namesakes(fight: Revision, thing: Thing) -> list[Path]:
    """The keys that change an attack or the like: in its holder's phases, and in those who inherit it."""
    if thing.holders is None or thing.path[-1] != thing.id:
        return []
    found = []
    for holder in thing.holders:
        written = node_at(fight, holder)._replace(value=dig(fight.written, holder))
        found += [node.path for node in below(fight, written) if node.path[-2:] == thing.path[-2:]]
    return [path for path in found if path != thing.path]
