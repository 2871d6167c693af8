"""Tiny Tempo fights for tests. At level 5 and Speed 10, a creature's Base AV is 50.

Unless a test forces others, every d100 is 50, no hit is a critical and every spread is 100, so Ram deals 22.
"""

from functools import partial

from game.api import Battle, play
from game.load.scenario import load_document
from tests.support import turns
from tests.support.fights import effect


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


refused = partial(turns.refusal_of, run)


def waits(battle):
    """The AV that each unit has left, soonest first."""
    markers = battle.observe(None).markers
    return {wait.unit: wait.due - markers.now for wait in markers.waits}


def turn_times(battle):
    """For each unit, the AV since the fight began at which its turns come, as everyone passes."""
    times = {}
    while battle.pending:
        times.setdefault(battle.pending.unit, []).append(battle.observe(None).markers.now)
        battle.submit("")
    return times


class Outcome(turns.Outcome):
    def __init__(self, battle):
        super().__init__(battle)
        self.blows = self.events("damaged", "amount")
        self.dice = [(event["purpose"], event["sides"]) for event in self.events("rolled")]
