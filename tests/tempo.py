"""Tiny Tempo fights for tests. At level 5 and Speed 10, a creature's Base AV is 50.

Unless a test forces others, every d100 is 50, no hit is a critical and every spread is 100, so Ram deals 22.
"""

from types import SimpleNamespace

import pytest

from game.api import Battle, ScenarioError, play
from game.scenario.load import load_document
from tests import fights
from tests.fights import effect


def move(name, *effects, **keys):
    return {"id": name, "effects": list(effects), **keys}


def status(name, duration=9, **keys):
    return effect("status", status=name, duration=duration, **keys)


RAM = move("ram", power=250)
STATUSES = {"quick": {"speed": 100, "harmful": False}, "heavy": {"speed": -50}, "stuck": {"holds": True}}


def _unit(side, name, script, keys):
    return {"id": name, "side": side, "moves": [RAM], **({"script": list(script)} if script else {}), **keys}


def hero(name, *script, **keys):
    return _unit("player", name, script, keys)


def foe(name, *script, **keys):
    return _unit("enemy", name, script, keys)


def start(*units, hit=(), crit=(), spread=(), initiative_rolls=(), typed_dice=False, **keys):
    rolls = {"hit": [*hit, *[50] * 20], "crit": [*crit, *[2] * 20], "spread": [*spread, *[100] * 20]}
    rolls["initiative"] = list(initiative_rolls)
    document = {"rules": "tempo", "unit": list(units), "rolls": rolls, "status": STATUSES, **keys}
    return Battle(load_document(document, "test", "test"), typed_dice=typed_dice)


def run(*units, **keys):
    """Play the scripts. With none, the fight stands at its first decision."""
    battle = start(*units, **keys)
    return Outcome(play(battle) if battle.scenario.scripts else battle)


def refused(*units, **keys):
    """Why the file, or an order of its scripts, is refused."""
    with pytest.raises(ScenarioError) as caught:
        run(*units, **keys)
    return str(caught.value)


def waits(battle):
    """The AV that each unit has left, soonest first."""
    markers = battle.picture(None).markers
    return {wait.unit: wait.due - markers.now for wait in markers.waits}


def turn_times(battle):
    """For each unit, the AV since the fight began at which its turns come, as everyone passes."""
    times = {}
    while battle.pending:
        times.setdefault(battle.pending.unit, []).append(battle.picture(None).markers.now)
        battle.submit("")
    return times


class Outcome(fights.Outcome):
    """Lists of ids are written with spaces, and rounds are parted by slashes."""

    def __init__(self, battle):
        self.battle, self.result = battle, battle.result()
        self.winner, self.order = self.result["winner"], " ".join(self.result["order"])
        self.turns = " / ".join(map(" ".join, self.result["turns"]))
        self.blows = self.events("damaged", "amount")
        self.dice = [(event["purpose"], event["sides"]) for event in self.events("rolled")]
        for name, unit in self.result["units"].items():
            setattr(self, name, SimpleNamespace(**unit))
