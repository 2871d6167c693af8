"""Adding units to a fight and taking them out, so that the rest still make sense."""

import re
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

from game.edit.roster import Unit, family
from systems.core.orders import fold

# When a unit comes into the fight, if not at the start.
_LATENESS = ("arrives", "summoned")
# Room is left for a number within the limits on an id and a name.
_ID_STEM, _NAME_STEM = 36, 76


def without(table: dict[str, Any], *keys: str) -> dict[str, Any]:
    return {key: value for key, value in table.items() if key not in keys}


def comes_later(unit: Unit) -> bool:
    return bool(unit.get("summoned") or unit.get("arrives", 1) > 1)


def _at_the_start(unit: Unit) -> Unit:
    # Its square may be taken by then, and the loader finds a free one for a unit that names none.
    return without(unit, "at", *_LATENESS)


def added(units: Sequence[Unit], like: Unit) -> tuple[Unit, ...]:
    """With one more at the end of its team, under an id and a name that nobody else has."""
    ids, names = {unit["id"] for unit in units}, {fold(unit["name"]) for unit in units}
    key, name = re.sub(r"(?<=.)-\d+$", "", like["id"]), family(like)
    kin = sum(family(unit) == name for unit in units)
    numbered = ((f"{key[:_ID_STEM]}-{n}", f"{name[:_NAME_STEM]} {n}") for n in count(2))
    if kin or fold(name) in names:
        key, name = next(pair for pair in numbered if pair[0] not in ids and fold(pair[1]) not in names)
    elif key in ids:
        key = next(other for other, _ in numbered if other not in ids)
    teammates = [place for place, unit in enumerate(units, 1) if unit["side"] == like["side"]]
    place = max(teammates, default=0 if like["side"] == "player" else len(units))
    return (*units[:place], {**_at_the_start(like), "id": key, "name": name}, *units[place:])


def removed(units: Sequence[Unit], key: str) -> tuple[Unit, ...]:
    """Without one, and without the effects that named it or something that only it had."""
    rest = [unit for unit in units if unit["id"] != key]
    lost = {"unit": {key}, "ability": _named(list(units), "id") - _named(rest, "id")}
    rest = [_pruned(unit, lost) for unit in rest]
    uncalled = _named(list(units), "unit") - _named(rest, "unit")
    rest = [_at_the_start(unit) if unit["id"] in uncalled and unit.get("summoned") else unit for unit in rest]
    for side in ("player", "enemy"):
        team = [place for place, unit in enumerate(rest) if unit["side"] == side]
        if team and all(comes_later(rest[place]) for place in team):
            rest[team[0]] = _at_the_start(rest[team[0]])
    # An effect can only summon a unit that is still waiting.
    present = {unit["id"] for unit in rest if not comes_later(unit)}
    hurried = present & {unit["id"] for unit in units if comes_later(unit)}
    return tuple(_pruned(unit, {"unit": hurried}) for unit in rest)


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
