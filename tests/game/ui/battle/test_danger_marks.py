"""Who could fall before their next turn, and a lone target, in the side views."""

from collections import Counter

import pytest

from game.load.scenario import load_scenario
from tests.stress.falls import check, dangers
from tests.support import highroll, rows, tempo
from tests.support.fights import effect


def wounds(danger):
    return [(change.source, change.amount) for change in danger.changes]


@pytest.mark.parametrize(("hp", "falls", "alone"), [(30, True, ("m", "n")), (60, True, ()), (61, False, ())])
def test_criticals_count_and_several_foes_add_up(hp, falls, alone):
    units = highroll.hero("h", hp=hp), highroll.monster("m"), highroll.monster("n")
    danger = dangers(highroll.start(*units))["h"]
    assert (danger.falls, danger.alone, danger.loss) == (falls, alone, min(hp, 60))


def test_only_those_who_act_first_count():
    units = highroll.hero("h", hp=30), highroll.hero("i", hp=30), highroll.monster("m")
    assert {name: each.falls for name, each in dangers(highroll.start(*units)).items()} == {
        "h": True,
        "i": False,
    }


def test_damage_over_time_counts_and_so_does_the_order_in_hand():
    mend = rows.other("mend", effect("heal", 50, on="self"))
    hero = rows.hero(
        "h", hp=80, start={"hp": 3}, passives=rows.having(rows.status("toxin")), abilities=[mend]
    )
    battle = rows.start(hero, rows.monster("m"))
    assert [change.label for change in dangers(battle, "Attack at m")["h"].changes] == ["Toxin"]
    assert not dangers(battle, "Use mend")["h"].falls


def test_a_strong_move_lets_a_foe_in_first():
    battle = tempo.start(tempo.hero("h", hp=30, base_av=40), tempo.foe("m", hp=500, base_av=85))
    assert not dangers(battle, "Use ram at m")["h"].changes
    assert dangers(battle, "Use ram at m strong")["h"].alone == ("m",)


def test_the_search_does_not_read_the_dice_to_come():
    units = highroll.hero("h", hp=30), highroll.monster("m")
    assert wounds(dangers(highroll.start(*units, hit=[20] * 9))["h"]) == [("m", 30)]


@pytest.mark.parametrize(
    "fight", ["even-rows", "stage-fright", "double-or-nothing", "even-finisher", "relay"]
)
def test_nobody_falls_unmarked(fight):
    scenario, tally = load_scenario(fight), Counter()
    assert [fault for seed in range(2) for fault in check(scenario, seed, tally)] == []
    assert tally["falls"]


def test_a_mark_is_on_the_stage_and_in_the_party_and_follows_the_highlighted_order(small):
    mend = rows.other("mend", effect("heal", 50, on="self"))
    hero = rows.hero("ada", hp=80, start={"hp": 10}, abilities=[mend])
    small.fight(rows.scenario(hero, rows.monster("ogre", hp=90))).frames(5)
    tip = small.target("danger:ada").tip
    assert tip == small.target("party-danger:ada").tip
    assert "To Ogre." in tip and "from 10 HP" in tip and "= 12, leaving 0" in tip
    assert not small.has("danger:ogre")
    small.press("down")
    small.frames(5)
    assert not (small.has("danger:ada") or small.has("party-danger:ada"))


def duel(window):
    units = rows.hero("ada", abilities=[rows.spell("flare")]), rows.hero("bo"), rows.monster("ogre", hp=90)
    return window.fight(rows.scenario(*units)).battle_scene.battle


def test_a_lone_target_is_not_asked_for_and_a_double_enter_gives_one_order(small):
    battle = duel(small)
    small.press("return")
    assert [answer.unit for answer in battle.answers] == ["ada"]
    small.press(*["return"] * 5)
    assert [answer.unit for answer in battle.answers if answer.kind == "turn"] == ["ada"]


def test_an_order_waits_until_its_forecast_has_been_shown(small):
    battle = duel(small)
    small.press("2")
    assert not battle.answers and small.view.chooser.entry.label == "Flare"
    small.press("2")
    assert battle.answers[0].order == "Use flare at ogre"


def test_a_click_on_the_lone_target_out_of_habit_opens_nothing(small):
    duel(small)
    small.click("entry:0", "unit:ogre")
    assert small.scene is small.battle_scene
