"""Momentum lent to Tempo. Everyone has two turns a round."""

import pytest

from game.api import play
from tests.support import tempo
from tests.support.fights import refusal
from tests.support.tempo import foe, hero, move, status

MIX = {"mix": ["momentum"]}
RAM, COMBO = "Use ram at m", "Use ram at m combo rush"


def test_a_hit_leaves_rush_and_an_allys_combo_spends_it_for_more_power_and_leaves_none():
    out = tempo.run(hero("a", RAM), hero("b", f"{COMBO} strong"), foe("m"), **MIX)
    assert (out.blows, out.result["momentum"]) == ([22, 35], {"player": [], "enemy": []})


def test_a_miss_leaves_none_and_a_move_that_hits_many_leaves_one():
    sweep = move("sweep", power=10, aim="foes", accuracy=50)
    units = hero("a", "Use sweep", moves=[sweep]), foe("m"), foe("n")
    assert tempo.run(*units, hit=[51, 51], **MIX).result["momentum"]["player"] == []
    assert tempo.run(*units, **MIX).result["momentum"]["player"] == ["rush"]


def test_a_combo_is_paid_even_if_it_misses():
    wild = move("ram", power=250, accuracy=10)
    out = tempo.run(hero("a", RAM), hero("b", COMBO, moves=[wild]), foe("m"), **MIX)
    assert (out.blows, out.result["momentum"]["player"]) == ([22], [])


def test_it_is_not_for_its_maker_or_a_foe_and_lasts_until_the_round():
    battle = tempo.start(hero("a"), foe("m"), **MIX)
    battle.submit(RAM)
    assert refusal(battle, "Use ram at a combo rush") == "no ally has made Rush momentum"
    battle.submit("")
    assert refusal(battle, COMBO) == "a unit cannot combo with its own momentum"
    battle.submit("")
    assert battle.view("player").state["momentum"]["player"] == ["rush"]
    battle.submit("")
    assert (battle.observe(None).markers.round, battle.result()["momentum"]["player"]) == (2, [])


def test_a_file_may_name_the_kind_and_list_combos_in_place_of_the_plain_one():
    toss = move("ram", power=250, momentum="launch")
    spike = move("ram", power=250, combo={"launch": {"power": 100, "effects": [status("heavy")]}})
    first = hero("a", RAM, moves=[toss])
    out = tempo.run(first, hero("b", f"{RAM} combo launch", moves=[spike]), foe("m"), **MIX)
    assert (out.blows, out.m.statuses) == ([22, 42], ["heavy"])
    assert "has no combo with 'rush'" in tempo.refused(
        first, hero("b", COMBO, moves=[spike]), foe("m"), **MIX
    )


def test_without_the_mix_there_is_none_and_combo_can_still_be_an_id():
    assert 'it needs mix = ["momentum"]' in tempo.refused(hero("a", COMBO), foe("m"))
    out = tempo.run(hero("a", "Use combo fire at m", moves=[move("combo fire", power=250)]), foe("m"))
    assert out.blows == [22] and "momentum" not in out.result


@pytest.mark.parametrize("level", ["random", "easy", "normal"])
def test_every_level_of_ai_combos(level):
    battle = tempo.start(hero("a"), hero("b"), foe("m", hp=900, moves=[]), max_rounds=5, **MIX)
    assert tempo.Outcome(play(battle, level, level)).events("momentum-spent")
