"""Any component's fields in a few words each, for the inspector."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from game.live_edits import Value
from systems.core.orders import shorten


class Row(NamedTuple):
    """A component's name, or one of its fields."""

    name: str
    text: str = ""
    value: Value | None = None
    is_heading: bool = False


def brief(value: Any, depth: int = 0) -> str:
    """A short text for any value in a component: its name, if it has one."""
    if isinstance(value, Struct):
        if name := getattr(value, "name", None) or getattr(value, "id", None):
            return str(name)
        fields = ((key, getattr(value, key)) for key in value.__struct_fields__)
        return "…" if depth > 3 else " ".join(brief(item, depth + 1) for _, item in fields if item)
    if isinstance(value, tuple):
        return (
            f"({', '.join(brief(item, depth + 1) for item in value[:12])}{', …' if len(value) > 12 else ''})"
        )
    return "none" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def rows_of(parts: Sequence[Struct], values: Sequence[Value]) -> Iterator[Row]:
    """What can change comes first, and of that what can be edited."""
    editable = {(id(value.component), value.field): value for value in values}
    owners = {key for key, _ in editable}
    for part in sorted(parts, key=lambda part: (part.__struct_config__.frozen, id(part) not in owners)):
        yield Row(type(part).__name__, "fixed" if part.__struct_config__.frozen else "", is_heading=True)
        for key in part.__struct_fields__:
            yield Row(key, shorten(brief(getattr(part, key)), 400), editable.get((id(part), key)))
