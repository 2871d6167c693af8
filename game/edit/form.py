"""A unit's sheet, or the fight's own keys, as rows of a form."""

from collections.abc import Container, Iterator
from dataclasses import replace
from math import prod
from typing import Any, NamedTuple

from game.edit import advice, grid
from game.edit.kinds import Kind, kinds_in
from game.edit.nodes import GRANT, UNKNOWN, Node, child, node_at
from game.edit.places import place_of
from game.edit.revision import Member, Revision
from game.edit.roles import (
    RULES,
    chooses_units,
    condition_keys,
    effect_class,
    has_own,
    has_recipient,
    recipient_of,
    role_of,
    stated_keys,
)
from game.edit.sentences import sentence, value_words, whom
from game.edit.toml_text import dig
from game.edit.uses import COUNTERS, counters
from game.edit.words import label_of, shown
from game.load.catalog import BASE
from game.scenario.read.lines import Path
from game.scenario.validate.effects import IGNORED
from game.scenario.zobo.house import house
from systems.core.text import capitalized, count, fold

PAGES = ("settings", "rules", "catalog")
# The last key of the row that unfolds a table's rarely used keys.
MORE = "…"
# The board edits the placement and the background, and the rest are not a matter of design.
_ONLY_IF_WRONG = (
    "format",
    "placement",
    "expect",
    "rules",
    "background",
    "background_square",
    "background_offset",
)
_OWN_SORTS = ("text", "choice", "switch", "number", "amount", "pair", "table", "named", "list")
_HOUSE_NUMBERS = ("debris_hp", "structure_hp")
_FIRST = ("title", "objective", "name", "hp")
_LAST = ("start", "at", "arrives", "summoned", "figure", BASE, "id", "side", "text", "opening", "script")
_SORTS = ("number", "amount", "choice", "pair", "gear", "table", "named", "list", "switch", "text")
_RULES_PAGE = (*RULES, "zone", COUNTERS, "options")
_HEADINGS = {
    "win": "Ways to win", "lose": "Ways to lose", "bonus": "Bonuses", "trigger": "Triggers", "zone": "Zones",
    "options": "House rules",
}  # fmt: skip
_FIRST_ENTRIES = ("status", "tile", "monster")
# The keys that show at once, in this order. Any other shows once it is set, or under More.
_USUAL = {
    "passive": ("name", "when", "effects", "harmful"),
    "trigger": ("if", "every", "effects", "say"),
    "phase": ("below", "say", "effects", "name", "figure", "weapon", "attacks", "drops", "pattern"),
}
_RARE_IN_AN_ATTACK = ("targets", "friendly_fire", "extreme", "if", "text")
_RARE_IN_AN_EFFECT = ("color", "direction", "side", "replaces")
_COUNTERS = Kind("named", about="Numbers that effects add to and conditions read. Make one from either")
_MORE = Kind("table", about="The keys that are seldom needed")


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
    # Its value as it should read, where that is not as it is written.
    words: str = ""
    sentence: str = ""
    warning: str = ""

    @property
    def lists_sentences(self) -> bool:
        """Such a list is always open."""
        return bool(self.kind.item and role_of(self.kind.item))

    @property
    def is_ticked(self) -> bool:
        return self.kind.sort == "list" and bool(self.kind.names)

    @property
    def folds(self) -> bool:
        is_group = self.kind.sort in ("table", "list", "named") and isinstance(self.value, dict | list)
        return is_group and not (self.lists_sentences or self.is_ticked)


def page_of(fight: Revision, path: Path) -> str:
    """Of one of the fight's own keys."""
    return "catalog" if path[0] in fight.format.entries else "rules" if path[0] in _RULES_PAGE else "settings"


def rows(fight: Revision, member: Member | None, unfolded: Container[Path]) -> list[Row]:
    """For a unit, or with None for all the fight's pages."""
    form = _Form(fight, unfolded)
    if member:
        return list(form.table(node_at(fight, member.path), 0))
    found = (row for key in _own_keys(fight) for row in form.top(key))
    # A file may put the round limit in either place, and most put it at the top.
    return [row for row in found if row.own or row.path != ("options", "max_rounds")]


def opened_with(fight: Revision, path: Path) -> set[Path]:
    """A path, and what unfolds along with it: a condition shows the keys of each of its parts at once."""
    parts = condition_keys(node_at(fight, path)) if path else []
    return {path, *((*path, key) for key in parts)}


def _own_keys(fight: Revision) -> list[str]:
    header, entries = kinds_in(fight.format.header), fight.format.entries
    strays = [key for key in fight.written if key not in (*header, *entries, "unit", "pictures")]
    keys = [key for key in header if key not in _ONLY_IF_WRONG or fight.problem_at((key,))]
    options = header["options"].model
    if options and len(kinds_in(options)) == 1 and "options" not in fight.written:
        keys.remove("options")
    settings = [key for key in keys if key not in _RULES_PAGE and not (key == "map" and grid.has_map(fight))]
    return [
        *strays,
        *sorted(settings, key=lambda key: (key not in _FIRST, _OWN_SORTS.index(header[key].sort))),
        *(key for key in _RULES_PAGE if key in keys or key == COUNTERS),
        *sorted(entries, key=lambda key: (*_FIRST_ENTRIES, key).index(key)),
    ]


def _plural(noun: str) -> str:
    if noun.endswith("y"):
        return f"{noun[:-1]}ies"
    return noun if noun == "gear" else noun + ("es" if noun.endswith(("s", "hero")) else "s")


class _Form:
    def __init__(self, fight: Revision, unfolded: Container[Path]) -> None:
        self._fight, self._unfolded = fight, unfolded

    def top(self, key: str) -> Iterator[Row]:
        fight = self._fight
        if key == COUNTERS and key not in fight.written:
            if names := counters(fight):
                yield Row((key,), "Counters", 0, _COUNTERS, dict.fromkeys(names), False)
            for name in names if (key,) in self._unfolded else ():
                yield Row((key, name), label_of(name), 1, Kind("text", about=_COUNTERS.about), name, False)
            return
        node = node_at(fight, (key,))
        if node.entry:
            node = node._replace(kind=replace(node.kind, default={}))
        if key in _HOUSE_NUMBERS and grid.has_map(fight):
            node = node._replace(kind=replace(node.kind, default=getattr(house(), key)))
        yield from self._rows(node, 0)

    def _label(self, node: Node) -> str:
        key = node.path[-1]
        if isinstance(key, int):
            return "" if role_of(node.kind) else f"{key + 1}."
        if node.parent is None:
            return _HEADINGS.get(key, label_of(_plural(key) if node.entry else key))
        if node.parent.kind.names:
            return capitalized(value_words(self._fight, node.parent._replace(value=key)))
        if node.kind.names == GRANT:
            return "Loses"
        return (
            {"on": "Whom", "do": "Does"}.get(key, label_of(key))
            if effect_class(node.parent)
            else label_of(key)
        )

    def _rows(self, node: Node, depth: int) -> Iterator[Row]:
        fight, path, kind, holder = self._fight, node.path, node.kind, node.parent
        written = dig(fight.written, path)
        value = written if path[-1] == BASE else node.value
        if value is None:
            # A reference that leads nowhere is shown as it was written.
            value = kind.default if written is None else written
        if kind.sort == "list" and isinstance(value, str) and fight.scenario:
            value = [value]
        node = node._replace(value=value)
        if path[-1] == "on" and holder and effect_class(holder):
            meaning = place_of(fight, holder).explain(fold(str(value)))
            is_chosen = any(key in holder.table for key in chooses_units(holder))
            kind = replace(
                kind, about="Whom it is for" if is_chosen or not meaning else meaning.removesuffix(".")
            )
        is_item = bool(holder and (holder.kind.item or path[-1] in condition_keys(holder)))
        row = Row(
            path, self._label(node), depth, kind, value, written is not None, node.entry, is_item,
            self._words(node), sentence(fight, node), advice.warning(fight, node),
        )  # fmt: skip
        if row.folds and path not in self._unfolded and not row.warning:
            row = row._replace(warning=advice.warning_within(fight, node))
        yield row
        if row.folds and path in self._unfolded and kind.model:
            yield from self.table(node, depth + 1)
        elif isinstance(value, dict | list) and (
            row.lists_sentences or (row.folds and path in self._unfolded)
        ):
            for key in range(len(value)) if isinstance(value, list) else value:
                yield from self._rows(child(fight, node, key), depth + 1)

    def _words(self, node: Node) -> str:
        if node.path[-1] == "on" and node.parent and effect_class(node.parent):
            return whom(self._fight, node.parent)
        if len(node.path) == 2 and (node.entry or node.path[0] == "zone"):
            return self._summary(node)
        if node.value is None and "By default" in node.kind.about:
            return "Default"
        is_id = node.kind.names and node.path[-1] != BASE and node.kind.sort != "named"
        return value_words(self._fight, node) if is_id else ""

    def _summary(self, node: Node) -> str:
        """Of a zone or an entry, beside its name."""
        table, base = node.table, dig(self._fight.written, (*node.path, BASE))
        if node.path[0] == "zone":
            squares = table.get("squares")
            total = len(squares) if isinstance(squares, list) else prod(grid.pair(table.get("size")) or ())
            return count(total, "square")
        if base is not None:
            return "Changed" if fold(str(base)) == node.path[1] else f"Based on {shown(base)}"
        return "New"

    def table(self, node: Node, depth: int) -> Iterator[Row]:
        fight, kinds = self._fight, node.kinds
        keys, hidden = self._keys(node)
        usual = self._usual(node, keys)
        rare, more = [key for key in keys if key not in usual], (*node.path, MORE)
        strays = [key for key in node.table if key not in kinds and key not in (*hidden, BASE)]
        if more not in self._unfolded:
            usual += [key for key in rare if self._matters(node, key)]
        for key in (*strays, *usual):
            inner = child(fight, node, key)
            yield from self._rows(inner._replace(kind=UNKNOWN) if key in strays else inner, depth)
        if rest := [key for key in rare if key not in usual]:
            yield Row(more, "More", depth, _MORE, [label_of(key) for key in rest], False)
        for key in rest if more in self._unfolded else ():
            yield from self._rows(child(fight, node, key), depth)

    def _matters(self, node: Node, key: str) -> bool:
        path = (*node.path, key)
        is_set = dig(self._fight.written, path) is not None or (key != "name" and key in stated_keys(node))
        return is_set or path in self._unfolded or bool(self._fight.problem_at(path))

    def _keys(self, node: Node) -> tuple[list[str], list[str]]:
        """Those that the form offers, in order, and those that it leaves out."""
        fight, kinds, is_sheet = self._fight, node.kinds, len(node.path) == 2 and bool(node.entry)
        idle = {key for key, kind in kinds.items() if kind.about == IGNORED} | set(condition_keys(node))
        if effect_class(node):
            idle |= self._idle_in_effect(node)
        if role_of(node.kind) == "passive" and not node.table.get("when"):
            idle |= {"effects", "every", "once"}
        hidden = [
            key for key in idle if key not in stated_keys(node) and not fight.problem_at((*node.path, key))
        ]
        if node.path[0] == "unit" and not fight.problem_at((*node.path, "offered_as")):
            # It is about a catalog's entry, and a unit only inherits it.
            hidden.append("offered_as")
        if is_sheet and node.path[0] != "unit":
            # An entry's id is the name that it stands under.
            hidden.append("id")
        elif is_sheet and sum(model is node.kind.model for _, model in fight.format.units.values()) == 1:
            hidden += [] if fight.problem_at((*node.path, "side")) else ["side"]
        keys = [key for key in (*kinds, *([BASE] if is_sheet else [])) if key not in hidden]
        return sorted(keys, key=lambda key: self._rank(key, child(fight, node, key))), hidden

    def _idle_in_effect(self, node: Node) -> set[str]:
        """The keys that would mean nothing, as it stands. Whom sets `units` and `zone`."""
        is_one = recipient_of(node) in ("target", "self")
        idle = {key for key in chooses_units(node) if is_one or key == "units"}
        if (is_one or not place_of(self._fight, node).has_squares) and not has_own(node, "radius"):
            idle.add("radius")
        if not has_recipient(node) or (has_own(node, "on") and node.table.get("zone")):
            idle |= {"on", "radius"}
        return idle

    def _rank(self, key: str, node: Node) -> tuple[int, int]:
        if key in _FIRST:
            return 0, _FIRST.index(key)
        if key in _LAST:
            return 2, _LAST.index(key)
        if key == "shape" or (node.kind.sort == "text" and node.kind.names):
            return 1, _SORTS.index("choice")
        return 1, _SORTS.index("gear" if node.entry else node.kind.sort)

    def _usual(self, node: Node, keys: list[str]) -> list[str]:
        role = role_of(node.kind)
        if kind := effect_class(node):
            chosen = [key for key in chooses_units(node) if key in node.table]
            own = [
                key for key in kind.own_keys() if key not in _RARE_IN_AN_EFFECT or node.kinds[key].required
            ]
            own.sort(key=lambda key: not node.kinds[key].required)
            usual = dict.fromkeys(("do", *own, "on", *chosen, "radius"))
            return [key for key in usual if key in keys]
        if role == "objective":
            return sorted(keys, key=lambda key: key not in condition_keys(node))
        if node.path[-1] in condition_keys(node.parent):
            return [key for key in node.kinds if key in keys]
        if role in _USUAL:
            return [key for key in _USUAL[role] if key in keys]
        is_attack = "shape" in keys
        return [key for key in keys if not (is_attack and key in _RARE_IN_AN_ATTACK)]
