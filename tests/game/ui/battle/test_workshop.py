"""The attack builder before a fight."""

import pytest

from game.api import Battle
from game.edit import saved_attacks
from game.load.scenario import load_document, load_scenario
from game.ui.app import SMALLEST
from game.ui.battle.finisher.workshop import Workshop
from game.ui.fight import Fight
from game.ui.screens.setup.screen import SetupScene
from tests.support.window import Window

BLAST = {"id": "blast", "tier": "finisher", "level": 12}
UNITS = [{"id": "ann", "side": "player", "attacks": [BLAST]}, {"id": "foe", "side": "enemy"}]


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.setenv("FIVEFOLD_HOME", str(tmp_path / "home"))
    return tmp_path / "home" / "attacks.toml"


@pytest.fixture
def window(saved):
    opened = Window(SMALLEST)
    house = {"mana_a_level": 6, "demoted_mana_a_level": 6}
    fight = load_document({"rules": "finisher", "house": house, "unit": UNITS}, "duel", "duel")
    yield opened.show(SetupScene(opened.app, Fight(fight)))
    opened.app.shut()


def attacks_in_the_fight(window, unit="ann"):
    window.click("done")
    window.press("f")
    return Battle(window.battle_scene.fight.scenario).result()["units"][unit]["attacks"]


def test_a_special_is_built_named_and_taken_into_the_fight(window):
    window.click("outfit:ann", "new", "level:6", "flag:homing", "flag:quip", "flag:psych", "rename")
    window.type("Éclair, at last!")
    window.press("return")
    built = attacks_in_the_fight(window)
    assert list(built) == ["blast", "éclair-at-last"]
    assert (built["éclair-at-last"]["mana"], built["éclair-at-last"]["speed"]) == (18, 0)


@pytest.mark.parametrize(("way", "mana"), [("demote:0", 66), ("demote:1", 42)])
def test_a_finisher_is_demoted_in_either_way(window, way, mana):
    window.click("outfit:ann", way)
    blast = attacks_in_the_fight(window)["blast"]
    assert (blast["mana"], blast["threshold"]) == (mana, None)


def test_an_illegal_attack_can_be_neither_kept_nor_saved(window, saved):
    window.click("outfit:ann", "tier:special", "save", "done")
    assert "level 0 to 10" in window.scene.toast_text
    assert not saved.exists()


def test_changes_are_not_dropped_without_a_warning(window):
    window.click("outfit:ann", "level:5", "cancel")
    assert isinstance(window.scene, Workshop)
    window.click("cancel")
    assert isinstance(window.scene, SetupScene)


def test_a_saved_attack_can_be_given_to_another_fighter_and_named_by_a_scenario(window, saved):
    window.click("outfit:ann", "save", "done", "outfit:foe", "saved:0")
    assert "blast" in attacks_in_the_fight(window, "foe")
    file = saved.with_name("mine.toml")
    units = '{ id = "a", side = "player", attacks = ["blast"] }, { id = "b", side = "enemy" }'
    file.write_text(f'rules = "finisher"\ncatalogs = ["attacks.toml"]\nunit = [{units}]')
    assert Battle(load_scenario(file)).result()["units"]["a"]["attacks"]["blast"]["effective_level"] == 12


def test_saving_keeps_the_users_own_lines_and_level_zero(window, saved):
    saved.parent.mkdir()
    saved.write_bytes("\ufeff# mine\r\n[attack.poke]\r\nlevel = 1 # soft\r\n".encode())
    window.click("outfit:ann", "save", "tier:free", "level:0", "save")
    assert [(attack.id, attack.level) for attack in saved_attacks.saved(saved)] == [("poke", 1), ("blast", 0)]
    assert "# soft" in saved.read_text()


@pytest.mark.parametrize(
    "text", ["[attack.poke\n", "[attack.poke]\nlevel = 99\n", "[weapon.axe]\ndamage = 3\n"]
)
def test_a_damaged_file_of_attacks_is_named_and_left_alone(window, saved, text):
    saved.parent.mkdir()
    saved.write_text(text)
    window.click("outfit:ann", "save")
    assert "attacks.toml" in window.scene.note[0]
    assert saved.read_text() == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        '[attack.poke]\nname = "Épée"\nlevel = 1\n',
        'attack.poke = {\n  name = "\\xc9pée", # TOML 1.1\n  level = 1,\n}\n',
        'attack = {\n  poke = { name = "Épée", level = 1, },\n}\n',
        '[Attack.poke]\nname = "Épée"\nlevel = 1',
    ],
)
def test_an_attack_is_added_to_a_file_however_it_was_saved(tmp_path, text, encoding):
    (path := tmp_path / "attacks.toml").write_text(text, encoding)
    path.write_text(
        saved_attacks.with_attack(path, saved_attacks.from_table(BLAST | {"name": "Blast"})), "utf-8"
    )
    assert {attack.name: attack.level for attack in saved_attacks.saved(path)} == {"Épée": 1, "Blast": 12}


def test_an_attack_saved_elsewhere_meanwhile_is_not_replaced(window, saved):
    window.click("outfit:ann", "save")
    saved.write_text(saved.read_text().replace("level = 12", "level = 11"))
    window.click("save", "save")
    assert {attack.name: attack.level for attack in saved_attacks.saved(saved)} == {
        "Blast": 11,
        "Blast 2": 12,
    }
