"""Borrowed mechanics on the stage, and their tick boxes."""

from game.api import load_scenario
from game.ui.fight import Fight
from game.ui.screens.setup.screen import SetupScene
from tests.support import highroll, rows, tempo
from tests.support.fights import effect
from tests.support.window import Window


def orders(window):
    return [answer.order for answer in window.battle_scene.battle.answers]


def unscripted(*units):
    return [{key: value for key, value in unit.items() if key != "script"} for unit in units]


def test_a_full_gauge_offers_the_overdrive_and_then_the_turn():
    units = highroll.hero("a", start={"drive": 6}), highroll.monster("m")
    window = Window().fight(highroll.scenario(*units, mix=["drive"]))
    assert window.view.chooser.title == "A's Overdrive"
    window.click("entry:0")
    window.wait()
    assert (window.view.chooser.title, window.view.stage.cut_in.name) == ("A's turn", "All Out")
    assert (orders(window), window.view.stage.state.actor.drive.value) == (["Overdrive all-out at m"], 0)


def test_a_combo_is_on_when_it_is_ready_and_can_be_switched_off():
    battle = tempo.start(tempo.hero("a"), tempo.hero("b"), tempo.foe("m"), mix=["momentum"])
    window = Window().fight(battle.scenario)
    window.press("return")
    chooser = window.wait().view.chooser
    assert window.has("token:0") and chooser.forecasts()["m"].high[0] == 30
    window.click("option:combo")
    assert chooser.forecasts()["m"].high[0] == 22
    window.press("c", "return")
    assert orders(window)[1] == "Use ram at m combo rush"


def test_a_finisher_and_a_cure_are_ordered_from_the_menu():
    mad = rows.having(effect("drain", amount=99, on="self"))
    heroes = (
        rows.hero("a", start={"morale": 50}, lp=0),
        rows.hero("b", lp=0),
        rows.hero("c", passives=mad, sp=9),
    )
    window = Window().fight(rows.scenario(*unscripted(*heroes, rows.monster("m")), mix=["morale", "sanity"]))
    assert window.target("badge:a:0").tip.startswith("Finisher")
    assert window.target("badge:c:0").tip.startswith("Insane")
    window.click("entry:0", "unit:m")
    assert window.wait().view.stage.cut_in.heading == "Finisher, in triumph"
    window.click("entry:2", "unit:c")
    assert orders(window) == ["Use finisher at m", "Use cold-word at c"]
    assert window.wait().view.stage.state.units["c"].presence.state == "ok"


def test_the_set_up_screen_ticks_only_what_the_rule_set_may_borrow():
    window = Window()
    draft = window.show(SetupScene(window.app, Fight(load_scenario("even-rows")))).scene.draft
    window.click("mix:sanity", "mix:drive", "mix:morale")
    assert draft.fight().scenario.mix == {"morale", "sanity"}
    assert window.target("mix:drive").refusal == "this rule set already has drive"
    window.click("mix:sanity", "mix:morale")
    assert not draft.lineup.changed
