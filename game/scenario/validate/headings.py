"""Leads from a heading on a rulebook's sheet, such as "Drive Gauge", to the key that stands for it."""

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

import tomli
from pydantic import BaseModel, ValidationError

import assets

# A sheet lists what these have among the unit's own headings.
_EQUIPMENT = ("weapon", "suit")
# A number as a sheet prints it: "80%", "+4", "Lv 3".
_NUMBER = re.compile(r"(?:lv\.? ?|level )?([+-]?\d{1,7}) ?%?", re.IGNORECASE)
# The rules roll this die themselves, and add the weight to it.
_INITIATIVE_DIE = re.compile(r"^1?d6 ?\+ ?", re.IGNORECASE)


@cache
def _headings() -> dict[str, Any]:
    return tomli.loads(assets.asset("headings.toml").read_text("utf-8"))


def _letters(heading: str) -> str:
    return re.sub(r"\([^()]*\)|[\W_]", "", heading[:100].lower())


def _meanings(rules: str, heading: str) -> Iterator[tuple[str, str]]:
    """Each key that it may stand for, with any note."""
    book, letters = _headings().get(rules, {}), _letters(heading)
    for key, headings in book.get("keys", {}).items():
        if letters in map(_letters, headings):
            yield key, ""
    for key, entry in book.get("notes", {}).items():
        if letters in map(_letters, entry["headings"]):
            yield key, entry["note"]
    # Our own key, in other spacing or in the wrong table.
    yield re.sub(r"[ -]+", "_", heading), ""


def _faults(model: type[BaseModel], key: str, value: Any) -> set[str]:
    """The kinds of error that this one value would be."""
    path = tuple(key.split("."))
    for part in reversed(path):
        value = {part: value}
    try:
        model.model_validate(value)
    except ValidationError as error:
        on_path = (each for each in error.errors() if each["loc"][: len(path)] == path[: len(each["loc"])])
        # A wrong kind of value on the way there means that there is no such key.
        return {each["type"] if len(each["loc"]) >= len(path) else "extra_forbidden" for each in on_path}
    return set()


def _spellings(key: str, value: Any) -> Iterator[Any]:
    if isinstance(value, bool | int | float) and abs(value) < 1e9:
        yield value
    elif isinstance(value, str) and len(value) <= 40 and value.isprintable():
        if number := _NUMBER.fullmatch(_INITIATIVE_DIE.sub("", value) if key == "weight" else value):
            yield int(number[1])
        yield value
        yield [item.strip() for item in value.split(",")]


def heading_hint(rules: str, model: type[BaseModel], heading: str, value: Any) -> str:
    """The tail of a message about a key that `model` lacks. Empty unless it is a heading of that rulebook."""
    if rules not in _headings() or len(heading) > 100:
        return ""
    meanings = list(_meanings(rules, heading))
    meanings += [(f"{part}.{key}", note) for part in _EQUIPMENT for key, note in meanings]
    for key, note in meanings:
        if "extra_forbidden" in _faults(model, key, None):
            continue
        if note:
            return f"; use '{key}', which {note}"
        for spelling in _spellings(key, value):
            if not _faults(model, key, spelling):
                return f"; write {key} = {json.dumps(spelling, ensure_ascii=False)}"
        return f"; did you mean '{key}'?"
    return ""
