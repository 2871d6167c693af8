"""Turns Tiled's names and custom properties into ours."""

import os
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomli
from pytiled_parser import Color

from systems.core.text import fold

# Their values stay text, even when they look like numbers.
_WORDS = {"id", "name", "text", "title", "place", "objective", "from"}
_LISTS = {"catalogs", "mix", "gifts", "pattern", "script", "opening", "hints"}
_LONGEST, _DEEPEST = 2000, 8


def squeezed(name: object) -> str:
    """The same for "Open Door", "open_door" and "OpenDoor"."""
    return re.sub(r"[\W_]+", "", fold(str(name)[:100]))


def lookup(name: object, ids: Mapping[str, str]) -> str | None:
    """`ids` is by their squeezed form. A number at the end, as in "Water 2", does not matter."""
    return ids.get(squeezed(name)) or ids.get(squeezed(name).rstrip("0123456789"))


def as_id(name: object) -> str:
    return re.sub(r"[\W_]+", "-", fold(str(name)[:100]))[:34].strip("-")


def as_keys(
    properties: Mapping[str, Any], known: Collection[str], folders: tuple[Path, Path]
) -> tuple[dict[str, Any], list[str]]:
    """The keys, and the properties that are none. `folders` are the map's and the new file's."""
    table: dict[str, Any] = {}
    unused, spellings = [], {squeezed(key): key for key in known}
    for name, value in _flat(properties, ""):
        first, *rest = name.split(".")
        if (key := spellings.get(squeezed(first))) is None or len(rest) > _DEEPEST:
            unused.append(name)
            continue
        *outer, last = key, *map(fold, rest)
        inner = table
        for part in outer:
            if not isinstance(inner.get(part), dict):
                # As in weapon = "hook" with weapon.damage = 9.
                inner[part] = {"from": inner[part]} if part in inner else {}
            inner = inner[part]
        inner[last] = _value(last, value, folders)
    return table, unused


def _flat(properties: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, Any]]:
    for name, value in sorted(properties.items(), key=lambda pair: pair[0].lower()):
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{name[:100]}.")
        elif value is not None:
            yield prefix + name[:200], value


def _value(key: str, value: Any, folders: tuple[Path, Path]) -> Any:
    if isinstance(value, Path):
        value = Path(os.path.relpath(folders[0] / value, folders[1])).as_posix()
    elif isinstance(value, Color):
        value = f"#{value.red:02x}{value.green:02x}{value.blue:02x}"
    elif isinstance(value, float) and value.is_integer():
        value = int(value)
    elif isinstance(value, str) and key not in _WORDS and len(value) < _LONGEST:
        # A property is text unless its author chose a type, and Tiled has no type for a list.
        with suppress(tomli.TOMLDecodeError, RecursionError):
            value = tomli.loads(f"value = {value.strip()}")["value"]
    return value.strip().splitlines() if key in _LISTS and isinstance(value, str) else value
