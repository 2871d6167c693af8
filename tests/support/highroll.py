"""Tiny High Roll fights for tests. Everyone has 100 HP, 30 PA and 20 MA, and acts in setup order.

Unless a test forces others, every d20 is 1 and every d10 is 5, so an attack deals 15 and a spell 10.
"""

from functools import partial

from game.api import Battle, play
from game.load.scenario import load_document
from tests.support import fights, turns

_SHEET = {"pa": 30, "ma": 20}


def hero(name, *script, **keys):
    return {"id": name, "side": "player", **_SHEET, **({"script": list(script)} if script else {}), **keys}


def monster(name, *script, **keys):
    return hero(name, *script, side="enemy", **keys)


def ability(name, *effects, **keys):
    return {"id": name, "effects": list(effects), **keys}


def knowing(*abilities):
    """The keys of a unit whose race has just these abilities."""
    return {"race": {"id": "test", "abilities": list(abilities)}, "level": 75, "abilities": list(abilities)}


def status(name, duration=2, **keys):
    return fights.effect("status", status=name, duration=duration, **keys)


def scenario(*units, hit=(), damage=(), rolls=None, **keys):
    forced = {"hit": [*hit, *[1] * 20], "damage": [*damage, *[5] * 20]} if rolls is None else rolls
    document = {"rules": "highroll", "initiative": "listed", "unit": list(units), "rolls": forced, **keys}
    return load_document(document, "test", "test")


def start(*units, typed_dice=False, **keys):
    return Battle(scenario(*units, **keys), typed_dice=typed_dice)


def run(*units, **keys):
    return Outcome(play(start(*units, **keys)))


refused = partial(turns.refusal_of, run)


class Outcome(turns.Outcome):
    @property
    def blows(self):
        return self.events("damaged", "amount")

    @property
    def chances(self):
        """The highest face that hits, for each d20."""
        return [event["chance"] for event in self.events("aimed") if event["sides"]]

    def dice(self, purpose=None):
        """The size of each die rolled."""
        return [event["sides"] for event in self.events("rolled") if purpose in (None, event["purpose"])]
