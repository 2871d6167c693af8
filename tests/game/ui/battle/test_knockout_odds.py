"""The chance to KO that the forecast shows."""

import pytest

from game.load.scenario import load_document
from game.ui.battle.bouts.forecast import knockout_odds
from systems.bouts.odds import FELLED

STING = {"do": "damage", "amount": "1d4+100", "chance": 50}


@pytest.mark.parametrize(
    ("power", "effects", "hp", "chance"),
    [(10, [], 100, 0), (10, [STING], 100, 0.8 * 0.5), (0, [STING], 103, 0.8 * 0.5 * 2 / 4)],
)
def test_it_counts_an_effect_with_dice_and_a_chance(small, power, effects, hp, chance):
    move = {"id": "jab", "power": power, "accuracy": 80, "effects": effects}
    foe = {"id": "foe", "side": "enemy", "hp": hp}
    units = [{"id": "ann", "side": "player", "moves": [move]}, foe]
    small.fight(load_document({"rules": "tempo", "initiative": "listed", "unit": units}, "bout", "bout"))
    chooser = small.view.chooser
    odds = knockout_odds(small.battle_scene.battle, chooser, chooser.forecasts(), "foe")
    assert odds.of(FELLED) == pytest.approx(chance)
