"""Changes to a unit's table of keys."""

from collections.abc import Iterator
from typing import Any

from game.load.catalog import BASE
from game.scenario.validate.validation import plain

Keys = dict[str, Any]


def _is_number(value: Any) -> bool:
    return type(value) in (int, float)


def add_keys(unit: Keys, more: Keys, at_top: bool = True) -> None:
    """Tables merge and lists join. A unit's own numbers add up, and anything else is replaced."""
    for key, value in more.items():
        old = unit.get(key)
        if isinstance(value, dict) and isinstance(old, dict | str) and BASE not in value:
            unit[key] = {BASE: old} if isinstance(old, str) else old
            add_keys(unit[key], value, at_top=False)
        elif isinstance(value, list) and isinstance(old, list) and at_top:
            unit[key] = old + [item for item in plain(value) if item not in old]
        else:
            unit[key] = old + value if at_top and _is_number(old) and _is_number(value) else plain(value)


def add_number(unit: Keys, path: str, number: int) -> None:
    """At a dotted path. Nothing is made just to hold a zero."""
    *tables, last = path.split(".")
    if tables and not number:
        return
    for key in tables:
        inner = unit.get(key)
        unit[key] = inner if isinstance(inner, dict) else {BASE: inner} if isinstance(inner, str) else {}
        unit = unit[key]
    unit[last] = number + (unit[last] if _is_number(unit.get(last)) else 0)


def numbers_at(table: Any, path: list[str]) -> Iterator[tuple[Keys, str]]:
    """Each table and key that holds a number there. `*` is any key, or any table of a list."""
    if isinstance(table, list) and path[0] == "*" and path[1:]:
        for each in table:
            yield from numbers_at(each, path[1:])
    if isinstance(table, dict):
        for key in table if path[0] == "*" else [path[0]]:
            if path[1:]:
                yield from numbers_at(table.get(key), path[1:])
            elif _is_number(table.get(key)):
                yield table, key
