"""Objectives, triggers and conditions on the side-view stage."""

import pytest

from game.ui.battle.shared.objectives import ObjectivesPage
from game.ui.battle.stage.words import whom_text
from systems.effects.shared import Kill
from tests.support.fights import effect
from tests.support.modded import HATCHLINGS
from tests.systems.test_objectives import KITS

every_kit = pytest.mark.parametrize("kit", KITS, ids=lambda kit: kit.rules)


def entries(window):
    return {entry.label: entry for tab in window.view.chooser.tabs.values() for entry in tab}


def skip(window):
    window.press("t")
    window.type("Skip")
    window.press("return")


@every_kit
def test_the_header_follows_the_fight_and_a_trigger_has_its_moment(window, kit):
    sweep = {"effects": [effect("kill", on="monsters")]}
    wave = {"every": 1, "say": "More come", "effects": [effect("spawn", monster=HATCHLINGS[kit.rules])]}
    window.fight(kit.start(win=[{"after_turn": 3}], trigger=[sweep, wave]).scenario)
    assert "Last 3 rounds (0/3)" in window.target("goal:0").tip
    assert entries(window)["Jab"].refusal == "no foe is standing"
    window.press("j")
    assert isinstance(window.scene, ObjectivesPage)
    window.press("j", "i", "escape")
    skip(window)
    stage = window.view.stage
    for _ in range(100):
        if not stage.banner:
            window.frames(seconds=0.2)
    assert stage.banner[1].text == "More come" and len(stage.units) == 2
    window.wait()
    assert len(stage.units) == 3 and any(floater.text == "JOINS" for floater in stage.floaters)
    assert "(1/3)" in window.target("goal:0").tip and not entries(window)["Jab"].refusal


@every_kit
def test_the_menu_says_what_an_ability_waits_for(window, kit):
    window.fight(kit.start(kit.hero(jab={"if": {"after_turn": 1}}), kit.monster()).scenario)
    assert "only if round 1 has ended" in entries(window)["Jab"].refusal and not window.has("goal:0")


def test_a_fight_with_only_a_counter_shows_it(window):
    kit = KITS[0]
    jab = {"effects": [effect("count", name="jabs")]}
    window.fight(kit.start(kit.hero(jab=jab), kit.monster()).scenario)
    assert window.target("goal:1").tip == "Counter\nJabs (0)"


def test_named_units_and_groups_are_worded():
    assert whom_text(Kill(units=("ada", "kiln-hound"))) == " (Ada and Kiln Hound)"
    assert whom_text(Kill(on="heroes")) == " (all heroes)"
