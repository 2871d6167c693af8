"""Fights with mods' gauges and spawned units, for `tests.support.screens`."""

from game.errors import Mistake
from game.mods.errors import ModError
from tests.support.modded import hatched
from tests.support.screens import RULES, then


def _fail(window):
    window.battle_scene.survives(ModError([Mistake("heat.py", 52, "ZeroDivisionError: division by zero")]))


SCREENS = {
    **{f"modded-{rules}": hatched(rules) for rules in RULES},
    "modded-grid-mix": hatched("zobo", "fivefold", 1),
    "modded-rows-mix": hatched("rows", "stage-fright", 1),
    "modded-sheet": then(hatched("tempo"), "key:i"),
    "modded-entities": then(hatched("tempo", in_lab=True), "tab:Inspect", *["entity-1"] * 3, "entities"),
    "mod-failed": then(hatched("zobo"), _fail),
}
