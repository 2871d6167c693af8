"""The Mastermind's desk, and the coordinates on the board, worked through posted events."""

import pygame
import pytest

from game import settings
from game.errors import refuse
from game.history.opening import load_branches
from game.history.saved_fights import kept_files
from game.ui.battle.scene.dice_table import DiceTable
from game.ui.fight import Fight
from game.ui.kit.notice import Notice
from game.ui.screens.desk.entries import Entries
from game.ui.screens.setup.screen import SetupScene
from game.ui.window.filming import ExportState
from tests.support.fights import effect, hero, monster, scenario, weapon

ROOM = "...... ...... ...... ......"


def room():
    return scenario(ROOM, hero("ann", (0, 0)), hero("bob", (0, 2)), monster("ogre", (5, 3), hp=500))


def paste(window, text):
    pygame.scrap.put_text(text)
    window.press("ctrl+v")


def commit_monsters(window):
    assert window.phase == "MASTERMIND"
    paste(window, "Ogre: Move Up")
    window.click("execute")
    window.wait()


@pytest.fixture
def desk(window):
    """Where the heroes are asked."""
    window.fight(room(), enemy="human", at_desk=True)
    commit_monsters(window)
    return window


def entered(window):
    return {entry.unit: entry.order for entry in Entries(window.battle_scene).of("player")}


def units(window):
    return window.battle_scene.battle.observe(None).units


def saved():
    (path,) = kept_files("saves")
    return load_branches(path).tree.branch


def test_coordinates_are_a_setting_with_a_key_and_stay_in_view(window, monkeypatch):
    rulers = []
    monkeypatch.setattr(
        "game.ui.battle.zobo.board.coordinates._paint_ruler",
        lambda canvas, rect, labels, lit, *_: rulers.append(([label for label, _ in labels], lit)),
    )
    window.fight(scenario(" ".join(["." * 40] * 3), hero("ann", (1, 1)), monster("ogre", (3, 1))))
    assert not rulers
    window.press("ctrl+g", "=", *["ctrl+right"] * 16)
    window.point_at(window.view.board.camera.middle((38, 1)))
    assert settings.current.coordinates
    (letters, lit), numbers = (
        next(each for each in rulers[::-1] if kind(each[1])) for kind in (str.isalpha, str.isdigit)
    )
    assert (letters[-1], lit, "A" in letters) == ("AN", "AM", False)
    assert numbers == (["1", "2", "3"], "2")


def test_two_people_look_away_until_one_runs_both_sides(window):
    window.fight(room(), enemy="human")
    assert window.phase == "HAND OVER"
    window.click("alone")
    commit_monsters(window.wait())
    assert window.phase == "PLANNING"
    window.press("ctrl+m")
    assert window.wait().phase == "HAND OVER"


def test_the_set_up_screen_and_the_lab_lead_to_the_desk(window):
    window.show(SetupScene(window.app, Fight(room())))
    window.click("desk")
    assert window.wait().phase == "MASTERMIND"
    window.fight(room(), in_lab=True).click("desk")
    assert window.wait().docked("paste")


def test_a_block_is_accepted_refused_or_awaited_and_a_reply_is_copied(desk):
    paste(desk, "Ann: Move to C1\nBob: Move Left * 40")
    assert entered(desk) == {"ann": "Move Right * 2", "bob": ""}
    assert desk.orders("ann") == "Move Right * 2"
    desk.click("reply:bob")
    assert pygame.scrap.get_text().startswith("Bob, your message was not entered")
    desk.click("type:bob")
    desk.type("pass")
    desk.press("return")
    desk.click("drop:ann")
    assert entered(desk) == {"ann": "", "bob": "Pass"}
    assert saved().plans == {"bob": "Pass"}


def test_resolving_asks_while_someone_has_not_sent_and_can_be_undone(desk):
    paste(desk, "Ann: Move Right")
    desk.click("execute")
    assert desk.scene.passages[0].text == "Still to send: Bob."
    desk.click("anyway")
    assert (desk.wait().view.turn, units(desk)["ann"].at) == (2, (1, 0))
    desk.press("ctrl+u")
    assert (desk.wait().view.turn, units(desk)["ann"].at) == (1, (0, 0))
    assert entered(desk)["ann"] == "Move Right"
    desk.press("ctrl+u")
    assert (desk.wait().phase, desk.orders("ogre")) == ("MASTERMIND", "Move Up")
    desk.click("execute")
    assert entered(desk.wait())["ann"] == "Move Right"


def test_a_dropped_file_is_taken_early_and_everything_reopens_in_the_same_file(window, tmp_path):
    window.fight(room(), enemy="human", at_desk=True)
    (tmp_path / "orders.txt").write_text("Ann: Move Down\r\nBob: pass\r\n", "utf-16")
    window.post(pygame.DROPFILE, file=str(tmp_path / "orders.txt"))
    commit_monsters(window)
    window.app.router.title()
    window.frames()
    window.click("continue")
    assert entered(window.wait()) == {"ann": "Move Down", "bob": "Pass"}
    window.click("execute")
    window.wait()
    assert [answer.order for answer in saved().answers] == ["Move Up", "Move Down", ""]
    assert not kept_files("recent")


def rule(window, kind, *steps):
    """A step is a card's id or a square."""
    window.click("tab:Rulings", f"rule:{kind}")
    for step in steps:
        window.pick(step) if isinstance(step, str) else window.click_square(step)
    window.wait()


def test_every_kind_of_ruling_is_made_with_the_mouse_saved_and_undone(desk):
    paste(desk, "Ann: Move Right")
    battle, start = desk.battle_scene.battle, len(saved().answers)
    choices = battle.ruling_choices()
    status, entry = choices.statuses[0].id, min(unit.id for unit in choices.units if unit.side == "enemy")
    rule(desk, "move", (0, 2), (2, 2))
    assert units(desk)["bob"].at == (2, 2)
    rule(desk, "give", status, (2, 2))
    assert units(desk)["bob"].statuses
    rule(desk, "lift", (2, 2), status)
    assert not units(desk)["bob"].statuses
    rule(desk, "add", entry, (3, 0))
    assert len(units(desk)) == 4
    rule(desk, "remove", (2, 2))
    rule(desk, "paint", "structure", (0, 3), (1, 3))
    assert battle.observe(None).rows[3].startswith("##")
    assert entered(desk) == {"ann": "Move Right"}
    assert len(saved().answers) == start + 6
    for _ in range(6):
        desk.click("take-back")
        desk.wait()
    assert (len(units(desk)), units(desk)["bob"].at, len(saved().answers)) == (3, (0, 2), start)
    assert entered(desk) == {"ann": "Move Right", "bob": ""}


def test_a_move_to_a_square_still_leads_there_after_a_ruling(desk):
    paste(desk, "Ann: Move to C1")
    rule(desk, "move", (0, 0), (3, 0))
    assert desk.orders("ann") == entered(desk)["ann"] == "Move Left"
    assert saved().plans == {"ann": "Move to C1"}


def test_a_square_that_the_rules_refuse_makes_no_ruling_and_escape_cancels(desk):
    paste(desk, "Ann: Move Right")
    rule(desk, "move", (5, 3), (0, 0))
    assert (desk.phase, units(desk)["ogre"].at) == ("RULING", (5, 3))
    desk.press("escape")
    assert (desk.wait().phase, desk.orders("ann")) == ("PLANNING", "Move Right")


def test_the_post_is_made_in_the_background_with_its_options_and_each_piece_is_copied(desk):
    requests = []

    class Job:
        def __init__(self, request):
            requests.append(request)

        def poll(self):
            return ExportState(1, requests[0].out)

        def cancel(self):
            pass

    desk.app.start_export = Job
    desk.click("tab:Post", "copy:0")
    assert "500" not in pygame.scrap.get_text()
    desk.click("style:bbcode", "numbers", "copy:0")
    assert "[b]" in pygame.scrap.get_text()
    assert "500" in pygame.scrap.get_text()
    desk.press("ctrl+p")
    assert requests[0].post[:2] == ("bbcode", True)
    desk.click("folder")
    assert pygame.scrap.get_text() == str(requests[0].out)


def test_a_post_without_the_next_tells_is_asked_about(window):
    window.fight(room(), enemy="human", at_desk=True).press("ctrl+p")
    assert (window.scene.title, window.app.filming) == ("The monsters have not queued", None)


def test_a_monster_that_a_ruling_adds_is_the_only_one_to_plan(desk):
    paste(desk, "Ann: Move Right")
    rule(desk, "add", "bellows", (3, 0))
    assert (desk.phase, desk.drafts.units) == ("MASTERMIND", ["bellows-1"])
    desk.press("g")
    desk.click("execute")
    assert entered(desk.wait())["ann"] == "Move Right"
    assert desk.battle_scene.battle.observe("enemy").units["ogre"].plan.steps


def test_a_ruling_can_be_made_while_a_typed_die_is_asked_for(window):
    burning = weapon(effects=[effect("damage", "1d6", color="red")])
    dicey = scenario(ROOM, hero("ann", (0, 0), weapon=burning), monster("ogre", (1, 0), hp=500))
    window.fight(dicey, enemy="human", at_desk=True, typed_dice=True)
    paste(window, "Ann: Attack Right")
    window.click("execute", "anyway")
    window.wait().click("execute")
    assert isinstance(window.wait().scene, DiceTable)
    rule(window, "paint", "structure", (4, 3), (4, 3))
    assert isinstance(window.scene, DiceTable)
    assert window.battle_scene.battle.observe(None).rows[3] == "....#."


def test_refused_messages_last_through_a_save(desk):
    paste(desk, "Ann: Move Sideways\nZed: Move Up")
    desk.frames()
    kept = load_branches(*kept_files("saves")).tree.refused
    assert kept == Entries(desk.battle_scene).refused and [each.name for each in kept] == ["Ann", "Zed"]


def test_the_desk_asks_before_it_is_left_unsaved(desk, monkeypatch):
    def fail(file, data):
        raise refuse(str(file.path), "cannot be written: No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("game.platform.tracked.TrackedFile.write", fail)
        paste(desk, "Ann: Move Right")
        desk.app.quit()
        desk.frames()
        desk.click("again")
        assert desk.app.running and isinstance(desk.app.scene, Notice)
    desk.app.scene.answer(desk.app.scene._answers[1])
    assert not desk.app.running and saved().plans == {"ann": "Move Right"}
