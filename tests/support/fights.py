"""Tiny fights for tests. A hero has 40 in three stats, 10 actions and 5 Red; a monster 100 HP and 8 Red."""

import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from game.battle import Battle
from game.load.scenario import load_document
from game.match import play


def weapon(color="red", damage=5, **keys):
    return {"color": color, "damage": damage, **keys}


def _unit(side, name, at, script, keys):
    place = {} if at is None else {"at": list(at)}
    return {"id": name, "side": side, **place, **({"script": list(script)} if script else {}), **keys}


def hero(name, at, *script, **keys):
    stats = {"fortitude": 40, "prudence": 40, "temperance": 40, "justice": 100}
    return _unit("player", name, at, script, {**stats, "weapon": weapon(), **keys})


def monster(name, at, *script, **keys):
    return _unit("enemy", name, at, script, {"hp": 100, "weapon": weapon(damage=8), **keys})


def effect(do, amount=None, **keys):
    return {"do": do, **({} if amount is None else {"amount": amount}), **keys}


def scenario(rows, *units, **keys):
    """`rows` is the map, with spaces between its rows."""
    return load_document({"rules": "zobo", "map": rows.split(), "unit": list(units), **keys}, "test", "test")


def start(rows, *units, **keys):
    return Battle(scenario(rows, *units, **keys))


def run(rows, *units, **keys):
    """Play the scripts. With none, the fight stands at its first decision."""
    battle = start(rows, *units, **keys)
    return Outcome(play(battle) if battle.scenario.scripts else battle)


def refusal(battle, order):
    """Why the unit being asked may not give an order."""
    reason = battle.why_not(order)
    assert reason is not None, f"'{order}' is legal"
    with pytest.raises(ValueError) as caught:
        battle.submit(order)
    assert str(caught.value) == reason
    return reason


def asking(unit, battle):
    """Pass for everyone who is asked before `unit`."""
    while battle.pending.unit != unit:
        battle.submit("")
    return battle


class Outcome:
    """A result, with each unit as an attribute."""

    def __init__(self, battle):
        self.battle, self.result = battle, battle.result()
        self.winner, self.steps = self.result["winner"], self.result["steps"]
        self.map = " ".join(self.result["map"])
        for name, unit in self.result["units"].items():
            setattr(self, name, SimpleNamespace(**{**unit, "at": tuple(unit["at"])}))

    def events(self, kind, field=None):
        found = [event for event in self.result["events"] if event["type"] == kind]
        return found if field is None else [event[field] for event in found]

    @property
    def log(self):
        return "\n".join(f"{line.text} {line.working}".strip() for line in self.battle.lines())


def outputs_under_other_hash_seeds(code):
    """What a program prints in processes that order their sets differently."""
    return {
        subprocess.run(
            [sys.executable, "-c", code],
            env={**os.environ, "PYTHONHASHSEED": salt},
            cwd=Path(__file__).parents[2],
            capture_output=True,
            check=True,
        ).stdout
        for salt in ("1", "2")
    }
