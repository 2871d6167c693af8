"""The editor, worked through posted events."""

import codecs
import os

import pygame
import pytest

from game.edit.toml_text import put
from game.load.scenario import load_scenario
from game.ui.app import SMALLEST
from game.ui.fight import Fight
from game.ui.screens.editor.saver import Question
from game.ui.screens.editor.screen import EditorScene, open_editor
from game.ui.screens.editor.workfile import Workfile
from game.ui.screens.setup.screen import SetupScene
from game.ui.screens.title.screen import TitleScene
from tests.support.window import Window
from tools import edit
from tools.cli import main

FILE = """\
# Mine
rules = "zobo"
map = ["....", "...."]

[[unit]]
id = "ada"
side = "player"
at = [0, 0]

# Too slow?
[[unit]]
id = "dog"
side = "enemy"
from = "hound"
at = [3, 1]
"""
FASTER = FILE + "actions = 9\n"
THEIRS = FILE.replace("Mine", "Theirs")


@pytest.fixture(scope="module")
def small():
    opened = Window(SMALLEST)
    yield opened
    opened.app.shut()


@pytest.fixture
def window(small):
    small.app.guard, small.app.running = None, True
    return small


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(FILE)
    return path


def start(window, source=None, **options):
    open_editor(window.app, source and Fight(load_scenario(source), **options))
    window.frames()
    return window.scene


def square(window, at):
    return window.scene.floor.board.camera.middle(at)


def speed_up(window):
    window.click("unit:1", "more:actions")


def fill(window, field, text):
    window.click(f"field:{field}")
    window.type(text)
    window.press("return")


def linger(window):
    window.frames(seconds=0.5)
    window.frames()


def test_a_fight_is_built_by_mouse_and_saved_among_the_users_own(window, own_user_folder):
    start(window)
    window.click("tool:structure")
    window.drag(square(window, (4, 0)), square(window, (4, 2)))
    window.click("tool:placement")
    window.drag(square(window, (0, 0)), square(window, (0, 1)))
    window.click("add:player", "pick:tamsin")
    window.click_at(square(window, (0, 0)))
    window.click("add:enemy", "pick:hound")
    window.click_at(square(window, (6, 3)))
    window.drag(square(window, (6, 3)), square(window, (7, 4)))
    window.click("copy")
    window.click_at(square(window, (8, 1)))
    window.click("fight")
    fill(window, "title", "Two dogs")
    window.click("resize", "shrink:bottom", "close", "save")
    saved = load_scenario(own_user_folder / "scenarios" / "two-dogs.toml")
    assert saved.header.map.split() == ["....#....."] * 3 + [".........."] * 3
    assert saved.document["placement"] == [{"at": [0, 0], "size": [1, 2]}]
    assert {unit["id"]: unit["at"] for unit in saved.document["unit"]} == {
        "tamsin": [0, 0],
        "hound": [7, 4],
        "hound-2": [8, 1],
    }
    assert window.app.guard is None


def test_it_all_works_by_keys_alone(window, file):
    start(window, file)
    window.press("4", "b", "right", "return", "m", "right", "return", "down", "return", "shift+right")
    window.press("f", "down", "right", "delete", "delete", "right", "escape", "[", "[", "delete", "ctrl+z")
    window.press("ctrl+s")
    added = '\n[[unit]]\nid = "bellows"\nside = "enemy"\nfrom = "bellows"\nat = [2, 1]\n'
    hp = load_scenario(file).document["unit"][2]["hp"]
    assert file.read_text() == FILE.replace('["....', '[".%..') + f"{added}hp = {hp}\n"


def test_a_faster_monster_is_two_clicks_and_a_key_away_and_the_key_comes_back(window, file):
    editor = start(window, file, seed=7, enemy="easy")
    window.click_at(square(window, (3, 1)))
    window.click("more:actions")
    window.press("f5")
    fight, battle = window.battle_scene.fight, window.battle_scene.battle
    assert battle.observe("player").units["dog"].sheet.actions == editor.now.value(("unit", 1, "actions"))
    assert (battle.seed, fight.enemy, fight.in_lab) == (7, "easy", True)
    assert editor.now.text == FASTER and file.read_text() == FILE and window.app.guard
    window.press("f5")
    assert window.scene is editor


def test_a_stroke_is_undone_whole_and_redone(window, file):
    editor = start(window, file)
    window.press("5")
    window.drag(square(window, (0, 1)), square(window, (2, 1)))
    window.click("undo")
    assert editor.now.text == FILE and window.app.guard is None
    window.click("redo")
    assert editor.now.written["map"] == ["....", "EEE."]


def test_an_attack_is_drawn_and_its_tell_set(window, file):
    editor = start(window, file)
    window.click("unit:1", "draw:weapon", "shape:line", "tell")
    window.drag(window.scene.cell((2, 1)).center, window.scene.cell((3, 1)).center)
    window.press("left", "return", "escape")
    weapon = editor.now.scenario.document["unit"][1]["weapon"]
    assert (weapon["shape"], weapon["tell"]) == (["..x", ".xx", "xx.", ".@."], True)


def test_a_mistake_stops_play_and_is_pointed_at(window, file):
    editor = start(window, file)
    window.press("3")
    window.click_at(square(window, (3, 1)))
    window.press("f5")
    assert window.scene is editor and (editor.member.id, editor.focus) == ("dog", "field:at")
    assert "at = [3, 1] puts it on a structure" in window.target("field:at").tip


def test_a_typed_value_that_the_loader_refuses_is_not_taken(window, file):
    editor = start(window, file)
    window.click("unit:1")
    fill(window, "level", "11")
    assert window.scene is not editor and editor.now.text == FILE


@pytest.mark.parametrize(("answer", "text"), [("save", FASTER), ("discard", FILE)])
def test_leaving_asks_first(window, file, answer, text):
    editor = start(window, file)
    speed_up(window)
    window.click("back", "cancel")
    assert window.scene is editor
    window.click("back", answer)
    assert isinstance(window.scene, TitleScene) and file.read_text() == text and window.app.guard is None


def test_closing_the_window_asks_once(window, file):
    start(window, file)
    speed_up(window)
    window.post(pygame.WINDOWCLOSE)
    window.post(pygame.QUIT)
    assert window.app.running and len(window.app.scenes) == 2
    window.click("save")
    assert not window.app.running and file.read_text() == FASTER


def test_a_change_on_disk_is_loaded_unless_it_is_broken(window, file):
    editor = start(window, file)
    file.write_text("rules = ")
    linger(window)
    assert editor.now.text == FILE and "not valid TOML" in editor.news
    file.write_text(THEIRS)
    linger(window)
    assert editor.now.text == THEIRS and not editor.work.unsaved


def test_a_change_on_disk_under_unsaved_edits_loses_neither(window, file):
    editor = start(window, file)
    speed_up(window)
    file.write_text(THEIRS)
    linger(window)
    window.click("keep", "save")
    assert isinstance(window.scene, Question) and file.read_text() == THEIRS
    window.click("copy")
    assert (file.read_text(), editor.work.path.read_text()) == (THEIRS, FASTER)


def test_loading_the_disks_version_can_be_undone(window, file):
    editor = start(window, file)
    speed_up(window)
    file.write_text(THEIRS)
    linger(window)
    window.click("reload")
    assert editor.now.text == THEIRS
    window.click("undo")
    assert editor.now.text == FASTER and editor.work.unsaved


def test_a_failed_save_says_why_and_a_copy_elsewhere_keeps_its_catalog(window, file, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    file.with_name("pets.toml").write_text("[monster.pup]\nhp = 7\n")
    file.write_text(text := 'catalogs = ["pets.toml"]\n' + FILE.replace("hound", "pup"))
    editor = start(window, file)
    speed_up(window)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        window.click("back", "save")
    assert "No space left" in window.scene.passages[0].text
    assert editor.work.unsaved and file.read_text() == text
    window.click("copy")
    dog = load_scenario(editor.work.path).document["unit"][1]
    assert editor.work.path.parent != file.parent and (dog["hp"], dog["actions"]) == (7, 11)


def test_a_read_only_file_is_saved_beside_and_that_is_said_before_leaving(window, file):
    file.chmod(0o444)
    start(window, file)
    speed_up(window)
    window.click("back", "save")
    copy = file.with_stem("mine-2")
    assert str(copy) in window.scene.passages[0].text
    assert (file.read_text(), copy.read_text()) == (FILE, FASTER)
    window.click("close")
    assert isinstance(window.scene, TitleScene)


def test_saving_over_a_change_spares_one_made_while_it_was_asking(window, file):
    editor = start(window, file)
    speed_up(window)
    file.write_text(THEIRS)
    window.click("save")
    file.write_text(later := THEIRS + "# Later\n")
    window.click("overwrite")
    assert (file.read_text(), editor.work.path.read_text()) == (later, FASTER)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_toml_1_1_file_is_edited_and_saved(window, file, encoding):
    file.write_text(text := FILE + 'weapon = {\n  name = "Fang\\x21", # sharp\n  damage = 5,\n}\n', encoding)
    editor = start(window, file)
    editor.change(lambda now: now.rewritten(put(now.text, ("unit", 1, "weapon", "damage"), 6)))
    speed_up(window)
    window.click("save")
    assert file.read_text() == text.replace("damage = 5", "damage = 6") + "actions = 9\n"


def test_a_copy_in_the_users_folder_takes_only_what_the_fight_may_read(file, own_user_folder):
    (inner := file.parent / "fight" / "art").mkdir(parents=True)
    pygame.image.save(pygame.Surface((8, 8)), inner / "pup.png")
    (inner / "pets.toml").write_text('[monster.pup]\nhp = 7\nfigure = "pup.png"\n')
    file.with_name("private.toml").write_text("[monster.secret]\nhp = 1\n")
    (fight := inner.with_name("den.toml")).write_text(
        text := 'catalogs = ["art/pets.toml"]\n' + FILE.replace("hound", "pup")
    )
    work = Workfile.read(fight)
    assert load_scenario(work.save_copy()).portable() == load_scenario(fight).portable()
    fight.write_text(text.replace('.toml"', '.toml", "../private.toml"', 1))
    Workfile.read(fight).save_copy()
    assert list(own_user_folder.rglob("private*")) == []


@pytest.fixture
def reaching(tmp_path):
    """A fight, and the line that makes it name a catalog outside its folder."""
    (tmp_path / "shared").mkdir()
    (tmp_path / "shared" / "pets.toml").write_text("[monster.hound]\nhp = 7\n")
    (tmp_path / "fights").mkdir()
    (fight := tmp_path / "fights" / "den.toml").write_text(FILE)
    return fight, 'catalogs = ["../shared/pets.toml"]\n'


def test_play_offers_a_folder_that_the_fight_needs_and_then_plays(window, reaching):
    fight, line = reaching
    fight.write_text(line + FILE)
    window.show(EditorScene(window.app, Workfile.read(fight))).press("f5")
    window.click("allow")
    assert window.battle_scene.fight.scenario.document["unit"][1]["hp"] == 7


@pytest.mark.parametrize("answer", ["allow", "refuse"])
def test_a_reloaded_fight_asks_once_for_a_folder(window, reaching, answer):
    fight, line = reaching
    window.fight(load_scenario(fight))
    fight.write_text(line + FILE)
    linger(window)
    window.click(answer)
    fight.write_text(line + THEIRS + "\n")
    linger(window)
    scene = window.battle_scene
    assert window.scene is scene and bool(scene.reloader.mistakes) == (answer == "refuse")
    assert (scene.fight.scenario.document["unit"][1]["hp"] == 7) == (answer == "allow")


def test_a_changed_catalog_is_followed(window, file):
    (pets := file.with_name("pets.toml")).write_text("[monster.hound]\nhp = 7\n")
    file.write_text('catalogs = ["pets.toml"]\n' + FILE)
    editor = start(window, file)
    pets.write_text("[monster.hound]\nhp = 700\n")
    linger(window)
    assert editor.now.value(("unit", 1, "hp")) == 700


def test_a_file_from_windows_is_saved_as_one(window, file):
    file.write_bytes(codecs.BOM_UTF8 + FILE.strip().replace("\n", "\r\n").encode())
    start(window, file)
    speed_up(window)
    window.click("save")
    assert file.read_bytes() == codecs.BOM_UTF8 + FASTER.replace("\n", "\r\n").encode()


def test_a_set_up_fight_is_edited_with_its_rule_sets_own_builder(window, own_user_folder):
    window.show(SetupScene(window.app, Fight(load_scenario("curtain-up"))))
    window.click("copy:masque", "edit")
    before = [attack["id"] for attack in window.scene.now.value(("unit", 0, "attacks"))]
    window.click("unit:0", "outfit", "new", "done", "unit:2", "delete", "save")
    (path,) = (own_user_folder / "scenarios").iterdir()
    hero, foe = load_scenario(path).document["unit"]
    assert [attack["id"] for attack in hero["attacks"]] == [*before, "new-attack"] and foe["id"] == "masque"
    assert 'from = "solenne"' in path.read_text() and f'"{before[0]}",' in path.read_text()


def test_the_command_opens_a_file_with_mistakes_but_not_one_that_is_no_toml(
    window, file, monkeypatch, capsys
):
    monkeypatch.setattr(edit, "open_on", lambda first: first(window.app) or 0)
    file.write_text(FILE + "hpp = 3\n")
    assert main(["edit", str(file)]) == 0 and isinstance(window.scene, EditorScene)
    window.frames()
    window.press("p", "delete")
    assert window.scene.now.text == FILE
    file.write_text("rules = zobo\n")
    assert main(["edit", str(file)]) == 2 and "mine.toml:1: not valid TOML" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("top", "tail", "is_shown"),
    [("", "", False), ('mix = ["Drive"]\n', "", True), ("", "drive_max = 3\n", True)],
)
def test_a_lent_mechanics_keys_show_only_if_it_is_mixed_in_or_they_are_set(window, top, tail, is_shown):
    window.show(EditorScene(window.app, Workfile(top + FILE + tail, "mine"))).click("unit:1")
    keys = [row.path[-1] for row in window.scene.sheet.rows]
    assert ("drive_max" in keys, "makes" in keys) == (is_shown, False)


def test_undo_and_redo_with_nothing_to_take_back_change_nothing():
    work = Workfile(FILE, "mine")
    assert (work.undo(), work.redo(), work.now.text) == (None, None, FILE)


def test_typing_finds_a_card_among_many(window, file):
    start(window, file)
    window.press("m")
    window.type("zzz")
    window.press("return")
    assert not window.has("pick:hound") and window.scene.takes_text
    window.press(*["backspace"] * 3)
    window.type("MOTH dus")
    window.press("return", "return")
    assert window.scene.now.members[-1].name == "Dusk Moth"


@pytest.mark.parametrize(("top", "shown"), [("", set()), ('kind = "Demo"\n', {"caption", "knob"})])
def test_settings_for_another_kind_of_fight_are_left_out(window, top, shown):
    window.show(EditorScene(window.app, Workfile(top + FILE, "mine")))
    assert {row.path[0] for row in window.scene.sheet.rows} & {"hints", "spawns", "caption", "knob"} == shown


def test_changing_a_way_to_win_points_out_the_line_that_told_of_the_old_one(window):
    top = 'objective = "Last three turns"\nwin = [{ after_turn = 3 }]\n'
    window.show(EditorScene(window.app, Workfile(top + FILE, "mine")))
    window.click("page:rules", "field:win.0", "more:win.0.after_turn")
    assert "still told 'Last three turns'" in window.scene.news
    speed_up(window)
    assert not window.scene.news
