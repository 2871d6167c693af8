"""Changes to what a fight is, written as the least that its file needs to say."""

import re
from collections.abc import Iterator, Sequence
from functools import reduce
from typing import Any, get_args

from components.objectives import GoalKind
from components.units import Side
from game.edit import toml_text as toml
from game.edit.nodes import node_at
from game.edit.revision import Member, Revision
from game.edit.teams import numbered, without
from game.edit.toml_text import dig, parsed
from game.errors import refuse
from game.load.catalog import BASE, PHASES
from game.mods.mod import Mod
from game.scenario.read.access import named_path
from game.scenario.read.lines import Path
from game.scenario.read.source import Origin, Source, tabulate
from game.scenario.validate.validation import plain
from systems.core.text import fold, titled


def _as_written(fight: Revision, path: Path) -> Any:
    """An inherited value as its catalog spells it, with the entries in it still named."""
    origin = fight.merged.locate(path)
    return plain(dig(parsed(origin.source.text), origin.path))


def _inherited_list(fight: Revision, path: Path) -> list[Any]:
    found = node_at(fight, path).kind.default if fight.value(path) is None else _as_written(fight, path)
    # Some lists of one may be written without their brackets.
    return found if isinstance(found, list) else [found] if isinstance(found, str) else []


def _by_name(fight: Revision, table: dict[str, Any]) -> dict[str, Any]:
    """With whatever is exactly a catalog's entry named again."""
    catalog, kinds = fight.catalog, fight.format.references

    def named(kind: str, value: Any) -> Any:
        if isinstance(value, list):
            return [named(kind, item) for item in value]
        return next((key for key in catalog.ids(kind) if catalog.entry(kind, key) == value), value)

    return {key: named(kinds[key], value) if key in kinds else value for key, value in table.items()}


def _opened(fight: Revision, path: Path) -> str:
    """The text, ready for a change at a path: a named entry gets `from`, and an inherited list is copied."""
    text = fight.text
    for depth in range(1, len(path)):
        step = path[:depth]
        written, merged = dig(parsed(text), step), fight.value(step)
        if isinstance(written, str) and isinstance(merged, dict):
            text = toml.put(text, step, {BASE: written})
        elif isinstance(path[depth], int) and not isinstance(written, list):
            text = toml.put(text, step, _inherited_list(fight, step))
    return text


def setting(fight: Revision, path: Path, value: Any) -> Revision:
    if len(path) == 2 and isinstance(value, dict) and dig(fight.written, path) is None:
        return fight.rewritten(toml.section(fight.text, path, value))
    return fight.rewritten(toml.put(_opened(fight, path), path, value))


def appending(fight: Revision, path: Path, value: Any) -> Revision:
    if len(path) == 1 and isinstance(value, dict) and not fight.value(path):
        if path == ("win",):
            # That line was written for a fight that is won in the usual way.
            fight = resetting(fight, ("objective",))
        return fight.rewritten(toml.first_table(toml.drop(fight.text, path), str(path[0]), value))
    text = _opened(fight, (*path, 0))
    return fight.rewritten(toml.insert(text, path, len(dig(parsed(text), path)), value))


def placing(fight: Revision, path: Path, value: Any) -> Revision:
    """`setting`, or `appending` for the place after a list's last item."""
    if isinstance(path[-1], int) and node_at(fight, path).value is None:
        return appending(fight, path[:-1], value)
    return setting(fight, path, value)


def resetting(fight: Revision, path: Path) -> Revision:
    """Back to what the catalog, or else the rule set, says."""
    fight, parent = fight.rewritten(toml.drop(fight.text, path)), path[:-1]
    top = 2 if fight.has_sheets(path) and len(path) > 2 else 0
    if len(parent) <= top:
        return fight
    left = dig(fight.written, parent)
    if isinstance(left, dict) and list(left) == [BASE]:
        return fight.rewritten(toml.put(fight.text, parent, left[BASE]))
    if left == {} and isinstance(parent[-1], str):
        # An empty table can be all that makes an attack exist.
        pruned = resetting(fight, parent)
        if pruned.value(parent) is not None or len(parent) == top + 1:
            return pruned
    return fight


def removing(fight: Revision, path: Path) -> Revision:
    """A file cannot take a key away from an entry, so a unit that inherits this one is spelt out."""
    opened = fight.rewritten(_opened(fight, path))
    if isinstance(path[-1], int):
        left = opened.rewritten(toml.drop(opened.text, path))
        return resetting(left, path[:1]) if dig(left.written, path[:1]) == [] else left
    dropped = resetting(opened, path)
    if dropped.value(path) is None or not fight.has_sheets(path) or len(path) == 2:
        return dropped
    if path[2] == PHASES and len(path) > 3:
        if dropped is fight:
            raise refuse("", "a phase keeps that from the form before; change it there, or give it another")
        return dropped
    return spelling_out(fight, path[:-1], without(plain(fight.value(path[:-1])), str(path[-1])), path[:3])


def spelling_out(fight: Revision, path: Path, group: dict[str, Any], rewritten: Path = ()) -> Revision:
    """With exactly these keys in one of a unit's tables, so that it no longer builds on an entry."""
    unit, text = path[:2], fight.text
    table = plain(fight.value(unit))
    if "figure" in table:
        # The catalog knows a user's picture by another name than its file's.
        table["figure"] = _as_written(fight, (*unit, "figure"))
    if PHASES in table:
        table[PHASES] = _as_written(fight, (*unit, PHASES))
    if path == unit:
        table = {key: table[key] for key in group}
    else:
        dig(table, path[2:-1])[path[-1]] = group
    text = toml.drop(toml.drop(text, (*unit, BASE)), rewritten or path[:3])
    spelt = fight.rewritten(text)
    for key, value in _by_name(fight, table).items():
        if (dig(spelt.written, (*unit, key)) if key == PHASES else spelt.value((*unit, key))) != table[key]:
            text = toml.put(text, (*unit, key), value)
    return fight.rewritten(text)


def _added_by(mods: Sequence[Mod]) -> tuple[set[str], ...]:
    """The names of their keys on units, their options, their effects and their conditions."""
    return (
        {key for mod in mods for each in mod.components for key in each.keys},
        {key for mod in mods for each in mod.option_classes for key in each.keys},
        {effect.do for mod in mods for effect in mod.effects},
        {condition.keyword for mod in mods for condition in mod.conditions},
    )


def without_lost_keys(before: Revision, fight: Revision) -> Revision:
    """Less the keys, effects and conditions of the mods that it no longer has."""
    kept = _added_by(fight.mods)
    gone = _added_by([mod for mod in before.mods if mod.id not in fight.mod_names])
    unit_keys, options, effects, conditions = (old - new for old, new in zip(gone, kept, strict=True))
    holders = {"unit", *(kind for kind, _ in fight.format.units.values())}

    def lost(path: Path, value: Any) -> Iterator[Path]:
        is_unit_key = len(path) == 3 and path[0] in holders and path[2] in unit_keys
        is_effect = isinstance(value, dict) and fold(str(value.get("do"))) in effects
        # A goal or a trigger goes whole, as it would mean something else without its condition.
        is_goal = len(path) == 2 and path[0] in get_args(GoalKind)
        is_trigger = len(path) == 2 and path[0] == "trigger"
        condition = dig(value, ("if",)) if is_trigger else value if is_goal or path[-1:] == ("if",) else None
        is_rule = isinstance(condition, dict) and not conditions.isdisjoint(condition)
        if is_unit_key or is_effect or is_rule or (path[:-1] == ("options",) and path[-1] in options):
            yield path
        elif isinstance(value, dict | list):
            for key in value if isinstance(value, dict) else range(len(value)):
                yield from lost((*path, key), value[key])

    # From the end, so that a list's earlier items keep their numbers.
    return fight.rewritten(reduce(toml.drop, reversed(list(lost((), fight.written))), fight.text))


def outfitting(fight: Revision, unit: Path, table: dict[str, Any]) -> Revision:
    """Take the keys that a rule set's own screen has changed."""
    for key, value in _by_name(fight, table).items():
        if key not in ("id", "name", "figure") and table[key] != fight.value((*unit, key)):
            fight = setting(fight, (*unit, key), value)
    return fight


def recruit(side: Side, entry: str | None) -> dict[str, Any]:
    """A unit built on a catalog entry, or on nothing."""
    if entry is None:
        return {"id": {"player": "hero", "enemy": "monster"}.get(side, "thing"), "side": side}
    return {"id": entry, "side": side, BASE: entry}


def copy_of(fight: Revision, member: Member) -> dict[str, Any]:
    table = without(plain(dig(fight.written, member.path)), "at") | {"id": member.id, "side": member.side}
    # Without a figure, a unit is drawn by its id, which the copy will not have.
    return table if fight.value((*member.path, "figure")) else table | {"figure": member.figure}


def adding(fight: Revision, table: dict[str, Any]) -> tuple[Revision, int]:
    """At the end of its team, under an id and a name that nobody else has. Also gives its number."""
    members, origin = fight.members, Origin(Source(""), ())
    ids, names = {member.id for member in members}, {fold(member.name) for member in members}
    merged = fight.catalog.expand(fight.format.units[table["side"]][0], tabulate(table, origin), origin, "")
    name = titled(str(merged.get("name", "")), table["id"])
    if table["id"] in ids or fold(name) in names:
        copies = numbered(table["id"], re.sub(r"(?<=.) \d+$", "", name))
        key, name = next(pair for pair in copies if pair[0] not in ids and fold(pair[1]) not in names)
        table = table | {"id": key, "name": name}
    teammates = [member.number + 1 for member in members if member.side == table["side"]]
    place = max(teammates, default=0 if table["side"] == "player" else len(members))
    if members:
        return fight.rewritten(toml.insert(fight.text, ("unit",), place, table)), place
    return fight.rewritten(toml.first_table(toml.drop(fight.text, ("unit",)), "unit", table)), 0


def moving_up(fight: Revision, member: Member) -> tuple[Revision, int]:
    """Into the place of the teammate before it. Also gives its new number."""
    earlier = [other.number for other in fight.members[: member.number] if other.side == member.side]
    if not earlier:
        return fight, member.number
    return fight.rewritten(toml.swap(fight.text, ("unit",), earlier[-1], member.number)), earlier[-1]


def names_a_file(fight: Revision, path: Path) -> bool:
    """A catalog, or a picture that the fight does not carry in its own text."""
    if not isinstance(name := dig(fight.written, path), str):
        return False
    is_picture = (path[-1] == "figure" or path == ("background",)) and "." in name
    return path[:-1] == ("catalogs",) or (is_picture and not dig(fight.written, ("pictures", fold(name))))


def with_absolute_paths(fight: Revision) -> Revision:
    """With its catalogs and pictures named by whole paths, so that it can be saved in another folder."""
    if fight.path is None:
        return fight
    text = fight.text
    for path in fight.written.origin.source.lines:
        name = dig(fight.written, path)
        if names_a_file(fight, path):
            text = toml.put(text, path, named_path(fight.path.parent, name).as_posix())
    return fight.rewritten(text)
