"""How a new rule or entry starts, and what it still needs."""

import re
from collections.abc import Container
from itertools import count
from typing import Any

from components.grid import FLOOR, Square
from game.edit import changes, grid, tile_signs
from game.edit.nodes import Node, below, node_at
from game.edit.places import place_of
from game.edit.renaming import ids_beside
from game.edit.revision import Revision
from game.edit.roles import (
    chooses_units,
    condition_keys,
    effect_class,
    has_own,
    has_recipient,
    recipient_of,
    role_of,
)
from game.edit.roster import offered_as
from game.edit.toml_text import dig
from game.edit.zones import zones_of
from game.load.catalog import BASE
from game.scenario.read.lines import Path
from game.scenario.validate.validation import plain
from systems.zobo.geometry import body, squares_of, steps_apart


def fresh_id(stem: str, taken: Container[str]) -> str:
    return next(key for n in count(1) if (key := stem if n == 1 else f"{stem}-{n}") not in taken)


def starter(fight: Revision, path: Path) -> Any:
    """For a new item of a list, or of a table of named things."""
    node = node_at(fight, path)
    value = node.kind.starter(fresh_id(f"new-{node.entry or path[0]}", ids_beside(fight, path[:-1])))
    if len(path) == 2 and path[0] in fight.format.entries:
        # An entry's id is the name that it stands under.
        value.pop("id", None)
    if path[:-1] == ("tile",):
        value["sign"] = tile_signs.free_sign(fight, str(path[1]))
    if path[:-1] == ("zone",):
        value["at"] = list(_spare_square(fight))
    if path[:-1] == ("bonus",):
        value["id"] = fresh_id("bonus", ids_beside(fight, path[:-1]))
    if role_of(node.kind) == "phase":
        earlier = fight.value((*path[:-1], int(path[-1]) - 1, "below")) if path[-1] else 100
        value["below"] = max(1, earlier // 2) if type(earlier) is int else 50
    return value


def _spare_square(fight: Revision) -> Square:
    """Floor near the middle that no unit or other zone has, so that a new zone shows and sets nothing off."""
    rows = grid.terrain_of(fight).rows
    taken = {at for zone in zones_of(fight).values() for at in zone}
    for member, at in zip(fight.members, grid.squares_of(fight), strict=False):
        taken.update(body(at, grid.size_of(fight, member)) if at else ())
    middle = len(rows[0]) // 2, len(rows) // 2
    return min(squares_of(rows, FLOOR), key=lambda at: (at in taken, steps_apart(at, middle)), default=middle)


def owning(fight: Revision, kind: str, key: str) -> Revision:
    """With an entry of the file's own, which builds on the catalog's if there was none."""
    return (
        fight
        if dig(fight.written, (kind, key)) is not None
        else changes.setting(fight, (kind, key), {BASE: key})
    )


def with_effect(fight: Revision, path: Path, do: str) -> Revision:
    """A new effect, or another kind in an old one's place. It keeps the keys that still apply."""
    old = node_at(fight, path)
    new = old._replace(value={"do": do})
    kind, was = effect_class(new), effect_class(old)
    assert kind
    kept = {"chance", *(("on", "radius", "units", "zone") if has_recipient(new) else ())}
    kept -= {*kind.own_keys(), *(was.own_keys() if was else ())}
    table = {key: each.starter() for key, each in new.kinds.items() if each.required and not each.names}
    table |= {"do": do} | {key: plain(value) for key, value in old.table.items() if key in kept}
    return changes.placing(fight, path, table)


def with_recipient(fight: Revision, effect: Path, on: str | None) -> Revision:
    """With None it has none, until its `units` or its `zone` is chosen."""
    node = node_at(fight, effect)
    stale = [
        *chooses_units(node),
        *(["radius"] if on in (None, "target", "self") and not has_own(node, "radius") else []),
    ]
    table = {key: plain(value) for key, value in node.table.items() if key not in ("on", *stale)}
    return changes.setting(
        fight, effect, table if on in (None, node.kinds["on"].default) else table | {"on": on}
    )


def next_need(fight: Revision, path: Path) -> Path | None:
    """The first key within a new thing that only the designer can fill in."""
    for node in below(fight, node_at(fight, path)):
        if isinstance(node.value, dict) and (key := _need(fight, node)):
            return (*node.path, key)
    return None


def _need(fight: Revision, node: Node) -> str:
    table, role = node.table, role_of(node.kind)
    if missing := [key for key, kind in node.kinds.items() if kind.required and key not in table]:
        return missing[0]
    if role == "passive" and table.get("when") and not table.get("effects"):
        return "effects"
    if role == "trigger" and not (table.get("effects") or table.get("say")):
        return "effects"
    if role != "effect":
        return ""
    place, kind = place_of(fight, node), effect_class(node)
    is_aimed = has_own(node, "on") or any(table.get(key) for key in chooses_units(node))
    if has_recipient(node) and not (is_aimed or place.words(recipient_of(node))):
        return "on"
    if not (place.has_squares or has_recipient(node) or table.get("zone")) and has_own(node, "zone"):
        return "zone"
    if kind and kind.needs_one_of and not any(table.get(key) for key in kind.needs_one_of):
        return kind.needs_one_of[0]
    # The loader names the keys that would mend an effect with no user.
    problem = (
        "" if place.user else next((each.message for each in fight.problems if each.path == node.path), "")
    )
    return next((key for key in re.findall(r"`(\w+)`", problem)[:1] if key not in table), "")


def _with_fitting_side(fight: Revision, spawn: Node, key: str) -> Revision:
    """A thing is spawned as one, and a monster that takes its place is not."""
    side = *spawn.path, "side"
    if offered_as(fight.catalog.entry("monster", key) or {}) == "thing":
        return fight if "side" in spawn.table else changes.setting(fight, side, "neutral")
    return changes.resetting(fight, side) if spawn.table.get("side") == "neutral" else fight


def with_id(fight: Revision, path: Path, key: str) -> Revision:
    """It takes the place of a key that cannot go with it, as a teleport's `tile` does of its `zone`."""
    holder = node_at(fight, path).parent
    rivals = kind.needs_one_of if holder and (kind := effect_class(holder)) else ()
    fight = changes.placing(fight, path, key)
    if holder and path[-1] == "monster" and grid.has_map(fight) and key in fight.catalog.ids("monster"):
        fight = _with_fitting_side(fight, holder, key)
    for rival in rivals if path[-1] in rivals else ():
        fight = fight if rival == path[-1] else changes.resetting(fight, (*path[:-1], rival))
    return fight


def clearing(fight: Revision, path: Path) -> Revision:
    """Without a key or an item, or the rest of a rule that would mean nothing without it."""
    holder = node_at(fight, path).parent
    if holder and path[-1] == "when" and role_of(holder.kind) == "passive" and "effects" in holder.table:
        fight = changes.removing(fight, (*holder.path, "effects"))
    elif (
        holder
        and holder.path[-1] in condition_keys(holder.parent)
        and len(holder.table) == 1
        and holder.kind.item
    ):
        return clearing(fight, holder.path)
    elif holder and [key for key in condition_keys(holder) if key in holder.table] == [path[-1]]:
        path = holder.path
    return changes.removing(fight, path)


def resetting(fight: Revision, path: Path) -> Revision:
    """Back to the catalog's value, or the default, along with what depends on it."""
    if path[-1] == "when" and changes.resetting(fight, path).value(path) is None:
        return clearing(fight, path)
    reset = changes.resetting(fight, path)
    return tile_signs.following(fight, reset, str(path[1])) if path[::2] == ("tile", "sign") else reset
