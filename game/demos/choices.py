"""Reads `FIELD=VALUE` and `FIELD=A,B`. Each function raises BadValue."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from game.demos.knobs import value_names
from game.demos.wording import alike, fits, in_words
from game.errors import ScenarioError
from game.lab.batches import Players
from game.lab.sweeps import Sweep
from game.lab.values import BadValue, read_values
from game.load.scenario import load_document
from game.scenario.scenario import Scenario
from game.scenario.validate.models import MAX_KNOB_VALUES, Knob
from game.scenario.validate.validation import plain
from systems.core.text import fold, shorten

_SPELLINGS = str.maketrans({"’": "'", "−": "-", "×": "x", "_": " "})
_SWITCHES = {"yes": True, "on": True, "no": False, "off": False}


def _bare(text: str) -> str:
    """Without what people spell either way."""
    text = re.sub(r"\[(\d+)\]$", r".\1", fold(text.strip().strip("\"'").translate(_SPELLINGS)))
    return re.sub(r"\s+|(?<=[^\W\d])-", "", text)


def as_meant(text: str) -> str:
    """Without the quotes that cmd hands on, and with a comma for "vs", ";" or a space between two numbers."""
    text = re.sub(r"^(['\"‘“])(.*=.*)['\"’”]$", r"\2", text.strip().replace("−", "-"))
    return re.sub(r"=\s*([-+.\d%]+)(?:\s+vs\.?\s+|\s*;\s*|\s+)([-+.\d%]+)$", r"=\1,\2", text)


def knob_named(knobs: Sequence[Knob], name: str) -> int | None:
    """By its field, its label or its number."""
    for number, knob in enumerate(knobs, 1):
        if _bare(name) in map(_bare, (knob.field, knob.label, str(number), f"knob{number}")):
            return number - 1
    return None


def choices_of(knob: Knob) -> str:
    names = value_names(knob)
    return ("; " if any("," in name for name in names) else ", ").join(names)


def knobs_in_words(knobs: Sequence[Knob]) -> str:
    each = [f"{knob.field} ({knob.label}: {choices_of(knob)})" for knob in knobs]
    return (
        f"the knob{'s are' if len(each) > 1 else ' is'} {' and '.join(each)}" if each else "it has no knobs"
    )


def _place(knob: Knob, text: str) -> int | None:
    read: list[Any] = [_SWITCHES[fold(text)]] if fold(text) in _SWITCHES else []
    with suppress(BadValue):
        values = read_values(text)
        read += values if len(values) == 1 else []
    # What the screen calls a value comes before what the file does.
    for spellings in (value_names(knob), [in_words(value) for value in knob.values]):
        if _bare(text) in (bare := [_bare(each) for each in spellings]):
            return bare.index(_bare(text))
    return next((n for n, value in enumerate(knob.values) if any(alike(each, value) for each in read)), None)


def places_of(knob: Knob, text: str, most: int) -> list[int] | None:
    """Of up to `most` of a knob's values, which may hold commas themselves. None if they are not its own."""
    for comma in re.finditer(",", text) if most > 1 else ():
        first = _place(knob, text[: comma.start()])
        if first is not None and (rest := places_of(knob, text[comma.end() :], most - 1)):
            return [first, *rest]
    return None if (place := _place(knob, text)) is None else [place]


def with_field(scenario: Scenario, field: str, value: Any) -> Scenario:
    """Any field that a sweep can vary. A knob on that field gains the value, and starts at it."""
    sweep, document, field = Sweep(scenario, Players()), plain(scenario.portable()), fold(field)
    sweep.claim(field)
    sweep.put(document, field, value)
    try:
        changed = load_document(document, scenario.name, scenario.name)
        if (number := knob_named(scenario.header.knob, field)) is None:
            return changed
        # A percentage has become a number.
        kept = Sweep(changed, Players()).claim(field)[0].value if str(value).endswith("%") else value
        _add_value(scenario, number, document["knob"][number], kept)
        return load_document(document, scenario.name, scenario.name)
    except ScenarioError as error:
        raise BadValue(error.mistakes[0].message) from None


def _add_value(scenario: Scenario, number: int, knob: dict[str, Any], value: Any) -> None:
    values, names = knob["values"], knob.get("names", [])
    if any(alike(each, value) for each in values):
        return
    if len(values) == MAX_KNOB_VALUES:
        key = f"knob{number + 1}"
        wanted = [caption.when[key] for caption in scenario.header.caption if key in caption.when]
        spare = [n for n, each in enumerate(values) if not any(fits(when, each) for when in wanted)]
        if not spare:
            raise BadValue("the knob has no room for another value")
        del values[spare[-1]], names[spare[-1] : spare[-1] + 1]
    values.append(value)
    if names:
        names.append(shorten(in_words(value), 24))
