"""Any component's fields in a few words each, for the inspector."""

from collections.abc import Iterator, Sequence
from dataclasses import is_dataclass
from itertools import islice
from typing import Any, NamedTuple

from msgspec import Struct

from game.live_edits import Value
from systems.core.snapshots import fields_of, is_frozen
from systems.core.text import shorten


class Row(NamedTuple):
    """A component's name, or one of its fields."""

    name: str
    text: str = ""
    value: Value | None = None
    is_heading: bool = False


def brief(value: Any, depth: int = 0) -> str:
    """A short text for any value in a component: its name, if it has one."""
    if depth > 4:
        return "…"
    if isinstance(value, type):
        return value.__name__
    if isinstance(value, Struct) or is_dataclass(value):
        name = getattr(value, "name", None) or getattr(value, "id", None)
        return str(name or " ".join(brief(item, depth + 1) for item in fields_of(value).values() if item))
    if isinstance(value, tuple | list | set | frozenset | dict):
        items = islice(value.items() if isinstance(value, dict) else value, 12)
        return f"({', '.join(brief(item, depth + 1) for item in items)}{', …' if len(value) > 12 else ''})"
    return "none" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def rows_of(parts: Sequence[object], values: Sequence[Value]) -> Iterator[Row]:
    """What can change comes first, and of that what can be edited."""
    editable = {(id(value.component), value.field): value for value in values}
    owners = {key for key, _ in editable}
    for part in sorted(parts, key=lambda part: (is_frozen(part), id(part) not in owners)):
        yield Row(type(part).__name__, "fixed" if is_frozen(part) else "", is_heading=True)
        for key, value in fields_of(part).items():
            yield Row(key, shorten(brief(value), 400), editable.get((id(part), key)))
