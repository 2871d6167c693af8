"""Tiny row battles for tests, in listed order. A blade deals 1d6+6.

Unless a test forces others, every d100 is 50 and every damage die is 1, so a plain attack deals 7.
"""

from functools import partial

from game.api import Battle, play
from game.load.scenario import load_document
from tests.support import turns
from tests.support.fights import effect

BLADE = {"id": "blade", "potency": "1d6+6", "momentum": "launch"}
PISTOL = {"id": "pistol", "potency": "1d6+6", "momentum": "pin", "ammo": 2}


def _unit(side, name, script, keys):
    return {"id": name, "side": side, "weapons": [BLADE], "script": list(script), **keys}


def hero(name, *script, **keys):
    return _unit("player", name, script, keys)


def monster(name, *script, **keys):
    return _unit("enemy", name, script, keys)


def technique(name, *effects, **keys):
    return {"id": name, "kind": "technique", "effects": list(effects), **keys}


def spell(name, *effects, **keys):
    return technique(name, *effects, **{"kind": "spell", "potency": "1d6+9", "damage": "fire", **keys})


def other(name, *effects, **keys):
    return technique(name, *effects, kind="other", **keys)


def status(name, duration="long", power=1, **keys):
    return effect("status", status=name, duration=duration, power=power, **keys)


def having(*effects):
    """A `passives` table that puts effects on its holder as the fight starts."""
    return turns.on("fight-start", *effects)


def scenario(*units, hit=(), damage=(), rolls=None, **keys):
    forced = {"hit": [*hit, *[50] * 30], "damage": [*damage, *[1] * 30]} if rolls is None else rolls
    document = {"rules": "rows", "initiative": "listed", "unit": list(units), "rolls": forced, **keys}
    return load_document(document, "test", "test")


def start(*units, typed_dice=False, **keys):
    return Battle(scenario(*units, **keys), typed_dice=typed_dice)


def run(*units, **keys):
    return Outcome(play(start(*units, **keys)))


refused = partial(turns.refusal_of, run)


class Outcome(turns.Outcome):
    def __init__(self, battle):
        super().__init__(battle)
        self.rewards, self.momentum = self.result["rewards"], self.result["momentum"]

    @property
    def blows(self):
        return self.events("damaged", "amount")

    @property
    def outcomes(self):
        return self.events("checked", "outcome")

    def dice(self, purpose="damage"):
        """The size of each die rolled."""
        return [event["sides"] for event in self.events("rolled") if event["purpose"] == purpose]
