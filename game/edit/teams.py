"""Adding units to a fight and taking them out, so that the rest still make sense."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import count
from typing import Any

from game.edit.roster import Unit, family, is_fighter
from systems.core.text import fold

# When a unit comes into the fight, if not at the start.
_LATENESS = ("arrives", "summoned")
# Room is left for a number within the limits on an id and a name.
_ID_STEM, _NAME_STEM = 36, 76
_NUMBER = re.compile(r"(?<=.)-\d+$")


def without(table: dict[str, Any], *keys: str) -> dict[str, Any]:
    return {key: value for key, value in table.items() if key not in keys}


def comes_later(unit: Unit) -> bool:
    return bool(unit.get("summoned") or unit.get("arrives", 1) > 1)


def _at_the_start(unit: Unit) -> Unit:
    # Its square may be taken by then, and the loader finds a free one for a unit that names none.
    return without(unit, "at", *_LATENESS)


def numbered(key: str, name: str) -> Iterator[tuple[str, str]]:
    """The ids and names for copies of a unit, from number 2 on. `name` has no number yet."""
    stem = _NUMBER.sub("", key)[:_ID_STEM]
    return ((f"{stem}-{n}", f"{name[:_NAME_STEM]} {n}") for n in count(2))


def added(units: Sequence[Unit], like: Unit) -> tuple[Unit, ...]:
    """With one more at the end of its team, under an id and a name that nobody else has."""
    ids, names = {unit["id"] for unit in units}, {fold(unit["name"]) for unit in units}
    key, name = _NUMBER.sub("", like["id"]), family(like)
    kin = sum(family(unit) == name for unit in units)
    copies = numbered(like["id"], name)
    if kin or fold(name) in names:
        key, name = next(pair for pair in copies if pair[0] not in ids and fold(pair[1]) not in names)
    elif key in ids:
        key = next(other for other, _ in copies if other not in ids)
    teammates = [place for place, unit in enumerate(units, 1) if unit["side"] == like["side"]]
    place = max(teammates, default=0 if like["side"] == "player" else len(units))
    return (*units[:place], {**_at_the_start(like), "id": key, "name": name}, *units[place:])


def with_parts(units: Sequence[Unit], key: str) -> list[Unit]:
    return [unit for unit in units if key in (unit["id"], fold(unit.get("part_of", "")))]


def _hurrying(units: Sequence[Unit], key: str) -> list[Unit]:
    """With one there from the start. If it has parts, they all keep their squares."""
    group = with_parts(units, key)
    start = _at_the_start if len(group) == 1 else lambda unit: without(unit, *_LATENESS)
    return [start(unit) if unit in group else unit for unit in units]


def hurried(before: Sequence[Unit], units: Sequence[Unit]) -> set[str]:
    """Those that were to come later, and no longer do."""
    present = {unit["id"] for unit in units if not comes_later(unit)}
    return present & {unit["id"] for unit in before if comes_later(unit)}


def without_summons(value: Any, ids: Collection[str]) -> Any:
    """An effect can only summon a unit that is still waiting."""
    return _pruned(value, {"unit": set(ids)})


def removed(units: Sequence[Unit], key: str) -> tuple[Unit, ...]:
    """Without one and its parts, and without the effects that named them or something that only they had."""
    gone = {unit["id"] for unit in with_parts(units, key)}
    rest = [unit for unit in units if unit["id"] not in gone]
    lost = {"unit": gone, "ability": _named(list(units), "id") - _named(rest, "id")}
    rest = [_pruned(unit, lost) for unit in rest]
    uncalled = _named(list(units), "unit") - _named(rest, "unit")
    for waiting in [unit["id"] for unit in rest if unit["id"] in uncalled and unit.get("summoned")]:
        rest = _hurrying(rest, waiting)
    for side in ("player", "enemy"):
        team = [unit for unit in rest if unit["side"] == side and is_fighter(unit)]
        if team and all(map(comes_later, team)):
            rest = _hurrying(rest, team[0]["id"])
    return tuple(without_summons(rest, hurried(units, rest)))


def moved_up(units: Sequence[Unit], key: str) -> tuple[Unit, ...]:
    """With one in the place of the teammate before it."""
    order = list(units)
    for place, unit in enumerate(units):
        earlier = [n for n in range(place) if units[n]["side"] == unit["side"]]
        if unit["id"] == key and earlier:
            order[place], order[earlier[-1]] = units[earlier[-1]], unit
    return tuple(order)


def _tables(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _tables(item)


def _named(value: Any, key: str) -> set[str]:
    return {fold(table[key]) for table in _tables(value) if isinstance(table.get(key), str)}


def _pruned(value: Any, lost: dict[str, set[str]]) -> Any:
    def dangles(item: Any) -> bool:
        if not isinstance(item, dict):
            return False
        if "when" in item and item.get("effects"):
            # A trigger with nothing left to do goes too.
            return all(map(dangles, item["effects"]))
        return "do" in item and any(fold(str(item.get(key, ""))) in names for key, names in lost.items())

    if isinstance(value, dict):
        return {key: _pruned(item, lost) for key, item in value.items() if not dangles(item)}
    if isinstance(value, list):
        return [_pruned(item, lost) for item in value if not dangles(item)]
    return value
