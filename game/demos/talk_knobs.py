"""Knobs' values as a talk writes them, and as a setting."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from game.demos.choices import choices_of, knob_named, knobs_in_words, places_of
from game.demos.knobs import Setting
from game.demos.wording import alike, in_words
from game.lab.values import BadValue
from game.scenario.validate.models import Knob
from game.scenario.validate.validation import plain
from systems.core.text import shorten


def _pairs(knobs: Sequence[Knob], written: Mapping[str, Any], above: str = "") -> Iterator[tuple[str, Any]]:
    """Without quotes round it, TOML takes a field's dots for tables."""
    for key, value in written.items():
        if isinstance(value, Mapping) and value and knob_named(knobs, above + key) is None:
            yield from _pairs(knobs, value, f"{above}{key}.")
        else:
            yield above + key, value


def _place(knob: Knob, value: Any) -> int:
    same = [n for n, each in enumerate(knob.values) if alike(value, each)]
    exact = [n for n in same if plain(knob.values[n]) == plain(value)]
    if places := exact or same or places_of(knob, shorten(in_words(value), 200), 1):
        return places[0]
    raise BadValue(f"{knob.label} cannot be {shorten(in_words(value))}; use one of: {choices_of(knob)}")


def knob_of(knobs: Sequence[Knob], name: str) -> int:
    """Raises BadValue."""
    if (number := knob_named(knobs, name)) is None:
        raise BadValue(f"'{shorten(name)}' is not a knob of this demo; {knobs_in_words(knobs)}")
    return number


def setting_from(knobs: Sequence[Knob], start: Setting, written: Mapping[str, Any]) -> Setting:
    """A knob goes by its field, label or number, and a value by itself or its name. Raises BadValue."""
    setting = list(start)
    for name, value in _pairs(knobs, written):
        number = knob_of(knobs, name)
        setting[number] = _place(knobs[number], value)
    return tuple(setting)


def values_of(knobs: Sequence[Knob], start: Setting, setting: Setting) -> dict[str, Any]:
    """What `setting_from` needs, to get from `start` to `setting`."""
    turned = zip(knobs, start, setting, strict=True)
    return {knob.field: plain(knob.values[place]) for knob, was, place in turned if place != was}
