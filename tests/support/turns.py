"""What the tiny fights of every turn-based rule set share."""

from types import SimpleNamespace

import pytest

from game.api import ScenarioError
from tests.support import fights


def refusal_of(run, *units, **keys):
    """Why the file, or an order of its scripts, is refused."""
    with pytest.raises(ScenarioError) as caught:
        run(*units, **keys)
    return str(caught.value)


def give(battle, *orders):
    for order in orders:
        battle.submit(order)
    return battle


class Outcome(fights.Outcome):
    """Lists of ids are written with spaces, and rounds are parted by slashes."""

    def __init__(self, battle):
        self.battle, self.result = battle, battle.result()
        self.winner, self.order = self.result["winner"], " ".join(self.result["order"])
        self.turns = " / ".join(map(" ".join, self.result["turns"]))
        for name, unit in self.result["units"].items():
            setattr(self, name, SimpleNamespace(**unit))


def on(moment, *effects, **keys):
    """A `passives` table of one passive."""
    return {"knack": {"when": moment, "effects": list(effects), **keys}}
