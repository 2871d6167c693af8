"""The window asks before a file reads another folder, and remembers a yes."""

import pygame
import pytest

from game.api import ScenarioError, load_scenario
from game.scenario.read.access import allowed_for_good
from game.ui import load_asking
from game.ui.battle.scene.battle import BattleScene
from game.ui.kit.allow_folder import Offer
from game.ui.screens.picker.own_fights import remember
from game.ui.screens.picker.screen import PickerScene
from game.ui.screens.title.screen import TitleScene
from game.ui.window.display import NoDisplay
from tests.support.files import duel, save


@pytest.fixture
def fight(tmp_path):
    save(tmp_path / "shared", "[monster.blob]\nhp = 7", "pets.toml")
    return save(tmp_path / "fights", duel("catalogs = ['../shared/pets.toml']", monster="from = 'blob'"))


def drop(window, file):
    window.show(TitleScene(window.app)).post(pygame.DROPFILE, file=str(file))
    window.frames()


@pytest.mark.parametrize("key", ["return", "escape"])
def test_enter_and_escape_refuse_and_show_the_mistake(small, fight, key):
    drop(small, fight)
    assert isinstance(small.scene, Offer) and small.scene.passages[1].text == str(
        fight.parent.parent / "shared"
    )
    small.press(key)
    assert allowed_for_good() == [] and "is outside" in small.scene._passages[1].text


def test_a_dropped_fight_opens_once_its_folder_is_allowed_and_from_then_on(small, fight):
    drop(small, fight)
    small.click("allow")
    assert isinstance(small.app.scenes[0], BattleScene)
    assert load_scenario(fight).document["unit"][1]["hp"] == 7


def test_a_dropped_campaign_is_asked_about(small, tmp_path):
    save(tmp_path / "shared", "title = 'Mine'", "part.toml")
    drop(small, save(tmp_path / "own", "from = 'the-descent'\ninclude = ['../shared/part.toml']"))
    small.click("allow")
    assert allowed_for_good() == [str(tmp_path / "shared")]
    assert type(small.scene).__module__.startswith("game.ui.screens.campaign")


def test_the_picker_offers_the_folder_and_then_the_fight(small, fight):
    remember(fight)
    small.show(PickerScene(small.app)).click("yours", "folder", "allow", "start")
    assert small.app.scenes[0].fight.scenario.files[0] == fight


@pytest.mark.parametrize("answer", ["allow", "refuse", None])
def test_a_command_asks_before_it_opens_the_file(small, fight, monkeypatch, answer):
    def launch(first, *_):
        if answer is None:
            raise NoDisplay
        first(small.app)
        small.frames()
        small.click(answer)
        assert not small.app.running

    monkeypatch.setattr(small.app, "running", True)
    monkeypatch.setattr(load_asking, "launch", launch)
    if answer == "allow":
        assert load_asking.load_asking(lambda: load_scenario(fight)).document["unit"][1]["hp"] == 7
    else:
        with pytest.raises(ScenarioError, match="--allow"):
            load_asking.load_asking(lambda: load_scenario(fight))
