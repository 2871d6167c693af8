"""What the codex says of a mod."""

from collections.abc import Iterator, Mapping
from typing import Any

from game.edit.kinds import kinds_of
from game.edit.words import label_of, shown
from game.load.mods import modded_format
from game.load.shelf import rules_in_order
from game.mods.errors import ModError
from game.mods.files import find_mod
from game.mods.mod import Mod
from game.ui.kit.disk import legible
from systems.core.keys import Key
from systems.core.text import shorten


def mod_topic(key: str) -> dict[str, Any]:
    """In the form of a topic of `assets/codex`."""
    every = rules_in_order()
    broken = {"rules": every, "icon": "warning", "text": "This mod is broken, so no fight can use it."}
    try:
        if (mod := find_mod(key)) is None:
            return broken | {"rows": [("Mistake", "Its file cannot be found.")]}
        if not (rules := [each for each in every if mod.is_for(each)]):
            return broken | {
                "rows": [("Mistake", f"It is for no rule set of this game: {', '.join(every)}.")]
            }
        for each in rules:
            modded_format(each, (mod,))
    except ModError as error:
        return broken | {"rows": [("Mistake", legible(mistake)) for mistake in error.mistakes]}
    rows = [("To use it", f'mods = ["{legible(key)}"]'), *_rows(mod)]
    return {"rules": rules, "icon": "gear", "text": shorten(mod.description, 600), "rows": rows}


def _rows(mod: Mod) -> Iterator[tuple[str, str]]:
    for lead, classes in (("Key on units", mod.components), ("Option", mod.option_classes)):
        yield from ((lead, line) for each in classes for line in _key_lines(each.keys))
    for effect in mod.effects:
        yield "Effect", f'do = "{effect.do}". {effect.description()}'
        yield from ((f"Key of {effect.do}", line) for line in _key_lines(effect.own_keys()))
    yield from (("Condition", f"{each.keyword}. {each.description()}") for each in mod.conditions)
    yield from (("Tile", legible(name)) for name in mod.tiles)
    for gauge in mod.gauges:
        if gauge.most is None:
            yield "Badge", f"{gauge.label}, shown while it is not 0."
        else:
            yield "Bar", f"{gauge.label}, up to {gauge.most}."


def _key_lines(keys: Mapping[str, Key]) -> Iterator[str]:
    for name, kind in kinds_of(keys).items():
        default = "required" if kind.required else f"default {shown(kind.default).lower() or 'none'}"
        takes = ", ".join(map(str, kind.choices)) or kind.limits.lower()
        yield f"{name} ({'; '.join(filter(None, (default, takes)))}): {kind.about or label_of(name)}"
