"""A scenario's keys as a file, laid out as the shipped ones are."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from textwrap import wrap
from typing import Any

_FIRST = ("format", "rules", "title", "place", "text", "objective", "difficulty", "theme", "stage")
_FIRST_OF_A_UNIT = ("id", "side", "from", "at")
_DOTTED = ("weapon", "attacks", "passives")
_WIDTH = 108


def as_text(document: Mapping[str, Any], remarks: Sequence[str] = ()) -> str:
    comment = [f"# {line}" for remark in remarks for line in wrap(remark, _WIDTH)]
    keys = _ordered(document, _FIRST)
    sections = {key: value for key, value in keys.items() if _is_section(value)}
    plain = [key for key in keys if key not in sections]
    blocks = [comment, [_line(key, keys[key]) for key in sorted(plain, key=lambda key: key == "map")]]
    for key in sorted(sections, key=lambda key: key == "unit"):
        blocks += _sections(key, sections[key])
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def _ordered(table: Mapping[str, Any], first: Sequence[str]) -> dict[str, Any]:
    return {key: table[key] for key in (*first, *table) if key in table}


def _is_section(value: object) -> bool:
    if isinstance(value, list):
        return bool(value) and all(isinstance(item, dict) for item in value)
    return isinstance(value, dict) and bool(value)


def _sections(key: str, value: Any) -> Iterator[list[str]]:
    if isinstance(value, list):
        for table in value:
            yield [f"[[{key}]]", *_lines(_ordered(table, _FIRST_OF_A_UNIT) if key == "unit" else table)]
    elif all(isinstance(entry, dict) for entry in value.values()):
        for name, table in value.items():
            yield [f"[{key}.{_key(name)}]", *_lines(table)]
    else:
        yield [f"[{key}]", *_lines(value)]


def _lines(table: Mapping[str, Any]) -> Iterator[str]:
    for key, value in table.items():
        # As in `weapon.tell = false` and `passives.fierce = { ... }`.
        if key in _DOTTED and isinstance(value, dict) and value:
            yield from (f"{_key(key)}.{_line(name, item)}" for name, item in value.items())
        else:
            yield _line(key, value)


def _line(key: str, value: object) -> str:
    if key == "map" and isinstance(value, str):
        return 'map = """\n' + value.strip("\n").replace("\\", "\\\\").replace('"', '\\"') + '\n"""'
    return f"{_key(key)} = {_value(value)}"


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _value(key)


def _value(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(_line(*item) for item in value.items()) + " }" if value else "{}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_value, value)) + "]"
    return json.dumps(value, ensure_ascii=False)
