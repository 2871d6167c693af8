from game.api import load_scenario
from game.load.shipped import every_demo
from game.ui import sound
from game.ui.battle.scene.battle import BattleScene
from game.ui.fight import Fight
from game.ui.screens.demos.player import play_demos


def asked(window, monkeypatch):
    """What the frame loop asks of the music."""
    calls = []
    monkeypatch.setattr(sound, "accompany", lambda *call: calls.append(call))
    monkeypatch.setattr("gc.freeze", lambda: None)
    window.app.run(lambda app: None, frames=1)
    return calls[-1]


def test_menus_share_a_tune_and_a_fight_has_its_own_with_a_layer_while_a_turn_plays(small, monkeypatch):
    for open_menu in (small.app.router.title, small.app.router.picker, small.app.router.settings):
        open_menu()
        assert asked(small, monkeypatch) == ("title", False)
    small.fight(scenario := load_scenario("even-rows"))
    assert asked(small, monkeypatch) == ("bridge", False)
    small.show(BattleScene(small.app, Fight(scenario, 0, player="easy")))
    small.until(lambda: small.battle_scene.playback)
    assert asked(small, monkeypatch) == ("bridge", True)
    small.press("escape")
    assert asked(small, monkeypatch) == ("bridge", False)


def test_a_presentation_is_silent_even_while_its_fight_is_tried(small, monkeypatch):
    play_demos(small.app, [every_demo()[0].name])
    small.frames()
    assert asked(small, monkeypatch)[0] == "title"
    small.press("p")
    assert asked(small, monkeypatch)[0] == ""
    small.press("t")
    assert type(small.scene).__name__ == "TrialScene" and asked(small, monkeypatch)[0] == ""
