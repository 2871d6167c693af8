from dataclasses import replace

import pytest

from game.edit.settings import settings
from game.load.scenario import load_scenario
from game.load.shelf import even_fight, shipped_fight
from game.registry import rule_names
from game.ui.battle.scene.result import ResultScene
from game.ui.battle.shared.view import UnitEditor
from game.ui.battle.views import view_module
from game.ui.fight import Fight
from game.ui.screens.picker.screen import PickerScene
from game.ui.screens.setup.choosing import value_words
from game.ui.screens.setup.screen import SetupScene
from game.ui.screens.title.screen import TitleScene
from tests.support.fights import hero, monster, scenario, weapon


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("FIVEFOLD_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def window(small):
    return small


@pytest.fixture
def duel(window):
    fight = scenario("..... .....", hero("ann", (0, 0)), monster("ogre", (4, 0), ""))
    return window.show(SetupScene(window.app, Fight(fight)))


@pytest.mark.parametrize("rules", rule_names())
def test_a_fight_is_set_up_by_mouse_and_found_again_as_it_was_left(window, rules):
    window.show(SetupScene(window.app, Fight(even_fight(rules))))
    gone = even_fight(rules).units[0].id
    window.click(f"remove:{gone}", "enemy:human", "player:easy", "set:table", "start")
    fight = window.battle_scene.fight
    assert (fight.scenario.rules, fight.player, fight.enemy, fight.typed_dice) == (
        rules,
        "easy",
        "human",
        True,
    )
    assert gone not in fight.scenario.names
    window.press("escape")
    window.click("setup")
    assert window.scene.draft.fight() == fight


@pytest.mark.parametrize("rules", rule_names())
def test_every_value_of_every_setting_is_explained(rules):
    assert all(
        value_words(s, value)[1] for s in settings(even_fight(rules), []) for value in s.choices or (1,)
    )


def test_the_keyboard_adds_scrolls_types_and_undoes(duel):
    draft = duel.scene.draft
    duel.press("a", *["return"] * 7, "escape")
    assert duel.has("remove:tamsin-7") and not duel.has("remove:ann")
    duel.scene.focus = "remove:tamsin-2"
    duel.press("up", "up", "return")
    assert (duel.scene.focus, len(draft.lineup.team("player"))) == ("remove:tamsin", 7)
    duel.press("z")
    duel.scene.focus = "set:seed"
    duel.press("return", "x", "return", "backspace", "7", "return")
    assert (draft.fight().pick_seed(), len(draft.lineup.team("player"))) == (7, 8)


def test_an_illegal_fight_is_refused_with_the_loaders_reason(duel):
    duel.click("remove:ogre", "start")
    assert "no unit is on the enemy side" in duel.target("start").refusal == duel.target("save").refusal


def test_saving_never_overwrites_and_the_file_is_offered_again(duel, home):
    duel.click("copy:ogre", "save", "save")
    files = sorted((home / "scenarios").iterdir())
    assert [list(load_scenario(file).names) for file in files] == [["ann", "ogre", "ogre-2"]] * 2
    (home / "scenarios" / "broken.toml").write_text("rules = ")
    duel.press("c", "shift+tab", "return")
    assert duel.scene.draft.lineup.base.name in [file.stem for file in files]


def test_a_folder_that_cannot_be_written_is_reported(duel, home):
    home.write_text("a file, not a folder")
    duel.press("s")
    assert "cannot be written" in duel.scene.status()[2]


def test_a_rule_sets_outfitter_changes_a_unit(duel, monkeypatch):
    unit_editor = UnitEditor("Train", "pencil", lambda app, fight, unit, done: done(unit | {"justice": 77}))
    monkeypatch.setattr(view_module("zobo"), "UNIT_EDITOR", unit_editor)
    duel.click("player:easy", "outfit:ann")
    assert duel.scene.draft.fight().scenario.document["unit"][0]["justice"] == 77


def test_the_title_and_the_picker_lead_to_the_screen(window):
    window.show(PickerScene(window.app)).click("easy", "setup")
    assert (window.scene.draft.lineup.base, window.scene.draft.fight().enemy) == (shipped_fight(0), "easy")
    window.show(TitleScene(window.app)).click("controls", "rules:rows", "close", "setup", "rules:rows")
    window.click("set:initiative", "value:listed")
    assert window.scene.draft.fight().scenario.header.initiative == "listed"


@pytest.mark.parametrize(
    ("player", "enemy", "headline"), [("easy", "human", "VICTORY"), ("easy", "easy", "ENEMY SIDE WINS")]
)
def test_the_result_speaks_to_whoever_played_and_the_next_fight_keeps_them(window, player, enemy, headline):
    ogre = monster("ogre", (1, 0), "Attack Left", weapon=weapon(damage=999))
    window.fight(scenario("..", hero("ann", (0, 0)), ogre), player=player, enemy=enemy)
    fight = window.battle_scene.fight
    if not isinstance(window.scene, ResultScene):
        window.battle_scene.commit({"ogre": "Attack Left"})
    assert (window.wait().scene.headline, window.scene.team[0].id) == (headline, "ogre")
    window.press("n")
    assert window.battle_scene.fight == replace(fight, scenario=shipped_fight(0), seed=None)


def test_the_steps_of_fear_are_typed_as_a_list(duel):
    duel.wheel(duel.target("set:seed").rect.center, 9)
    duel.click("set:fear")
    duel.type("5, 200")
    duel.press("return", "backspace", "return")
    assert duel.scene.draft.fight().scenario.header.options.fear == [5, 20]


def test_a_thing_is_listed_and_removed_but_not_counted(window):
    keg = {"id": "keg", "side": "neutral", "from": "powder-keg"}
    fight = scenario(".....", hero("ann", (0, 0)), {"id": "ogre", "side": "enemy"}, keg)
    window.show(SetupScene(window.app, Fight(fight))).click("copy:keg", "remove:keg")
    assert window.scene.draft.lineup.ids == ["ann", "ogre", "keg-2"]
    assert window.scene.status()[2] == "Ready: 1 against 1."
