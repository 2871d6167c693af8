"""The values of `FIELD=VALUES`: a list, a range, or both, as in `100,150:300:50`."""

import re
from contextlib import suppress
from decimal import Decimal
from typing import Any, NamedTuple

import tomli
from msgspec import json

from systems.core.text import shorten

MAX_VALUES = 1000
_NUMBER = re.compile(r"\s*([+-]?(?:\d{1,12}(?:\.\d{0,9})?|\.\d{1,9}))\s*(%?)\s*")
_TOKEN = re.compile(r"\"[^\"]*\"|.", re.DOTALL)


class BadValue(ValueError):
    """Its text says what is wrong, without naming the flag."""


class ValueRange(NamedTuple):
    first: Decimal
    last: Decimal
    step: Decimal | None
    percent: bool


def number(value: Decimal, percent: bool = False) -> int | float | str:
    plain = int(value) if value == int(value) else float(value)
    return f"{plain}%" if percent else plain


def percentage(value: Any) -> Decimal | None:
    found = _NUMBER.fullmatch(value) if isinstance(value, str) else None
    return Decimal(found[1]) if found and found[2] else None


def read_span(text: str) -> ValueRange:
    parts = [found for part in text.split(":") if (found := _NUMBER.fullmatch(part))]
    if len(parts) not in (2, 3) or len(parts) != text.count(":") + 1:
        raise BadValue(f"'{shorten(text)}' is not a range; write FIRST:LAST:STEP, as in 150:300:50")
    first, last, *step = (Decimal(part[1]) for part in parts)
    if parts[0][2] != parts[1][2] or (parts[-1][2] and not parts[0][2]):
        raise BadValue(f"'{text}' mixes percentages with plain numbers; write them alike, as in 80%:120%:10%")
    if step == [0]:
        raise BadValue(f"the step of '{text}' is 0; make it larger")
    return ValueRange(first, last, abs(step[0]) if step else None, bool(parts[0][2]))


def read_values(text: str) -> list[Any]:
    values = [value for item in _items(text) for value in _read_item(item.strip())]
    return list({json.encode(value): value for value in values}.values())


def _items(text: str) -> list[str]:
    """Split at the commas that are outside brackets and quotes."""
    items, depth = [""], 0
    for token in _TOKEN.findall(text):
        depth += (token in ("[", "{")) - (token in ("]", "}"))
        if token == "," and depth == 0:
            items.append("")
        else:
            items[-1] += token
    return items


def _read_item(item: str) -> list[Any]:
    if not item:
        raise BadValue("a value is missing; write a list such as 10,20,40 or a range such as 150:300:50")
    if found := _NUMBER.fullmatch(item):
        return [number(Decimal(found[1]), bool(found[2]))]
    if item.lower() in ("true", "false"):
        return [item.lower() == "true"]
    if item[0] in '[{"':
        with suppress(ValueError, RecursionError):
            return [tomli.loads(f"value = {item}")["value"]]
        # Words need no quotes, which cmd and PowerShell each escape in their own way.
        if re.fullmatch(r"\[\s*[\w-]+(\s*,\s*[\w-]+)*\s*]", item):
            return [[value for word in _items(item[1:-1]) for value in _read_item(word.strip())]]
        raise BadValue(f"{shorten(item)} is not written as in a scenario file; check its brackets and quotes")
    if found := re.fullmatch(r"(\d+) ?(?:-|\.\.+) ?(\d+)", item):
        raise BadValue(f"'{shorten(item)}' is not a range; did you mean {found[1]}:{found[2]}?")
    return _spread(item) if ":" in item else [item]


def _spread(item: str) -> list[Any]:
    first, last, step, percent = read_span(item)
    step = step or Decimal(1)
    count = int(abs(last - first) / step) + 1
    if count > MAX_VALUES:
        raise BadValue(f"'{item}' is {count} values, over the limit of {MAX_VALUES}; take a larger step")
    return [number(first + n * step.copy_sign(last - first), percent) for n in range(count)]
