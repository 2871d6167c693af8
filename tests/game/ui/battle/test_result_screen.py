"""The screen that ends a fight, and an exported GIF."""

from game.api import load_scenario
from game.ui.battle.scene.battle import BattleScene
from game.ui.fight import Fight
from tests.support.files import duel, save


def test_a_watched_fights_result_leaves_out_a_monster_that_never_came(small, tmp_path):
    late = '[[unit]]\nid = "surprise"\nside = "enemy"\nat = [3, 0]\narrives = 90'
    fight = save(tmp_path, duel(hero='script = ["", "", "", "", "", "", "", ""]', end=late))
    small.show(BattleScene(small.app, Fight(load_scenario(fight), 0, "normal", "normal"))).wait()
    assert (small.scene.winner, [unit.id for unit in small.scene.team]) == ("enemy", ["abno"])
