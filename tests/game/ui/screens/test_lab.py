"""The lab round a fight, worked through posted events."""

from random import Random

import pygame
import pytest

from game.api import Battle, load_scenario, play, replay, save_recording
from game.history.opening import load_branches
from game.history.saved_fights import kept_files
from game.ui.app import SMALLEST
from game.ui.battle.scene.battle import BattleScene
from game.ui.battle.scene.result import ResultScene
from game.ui.fight import Fight
from game.ui.kit.page import Page
from game.ui.screens.lab import odds
from game.ui.screens.lab.opening import open_recording
from game.ui.screens.lab.saved_fights import RecordingsScene
from game.ui.screens.title.screen import TitleScene
from tests.support.files import save

# One rule set for each kind of view.
VIEWS = ("zobo", "rows", "tempo")
DUEL = """rules = "highroll"
initiative = "listed"
catalogs = ["cast.toml"]
unit = [
    { id = "ann", side = "player", hp = 300, spells = ["fire"] },
    { id = "bob", side = "enemy", from = "brute" },
]
"""


@pytest.fixture
def window(small):
    return small


@pytest.fixture
def file(tmp_path):
    save(tmp_path, "[fighter.brute]\nhp = 300\npa = 10", "cast.toml")
    return save(tmp_path, DUEL)


def take_turns(window, *keys):
    for key in keys:
        window.press(key)
        if window.view.chooser and window.view.chooser.aiming:
            window.press(key)
        window.wait()
    return window.battle_scene


def watch(window, rules, seed=1):
    battle = play(Battle(load_scenario(f"even-{rules}"), seed))
    fight = Fight(battle.scenario, seed, recorded=tuple(battle.answers), in_lab=True)
    return window.show(BattleScene(window.app, fight)).battle_scene


def hp_on_screen(view):
    if stage := getattr(view, "stage", None):
        return {name: actor.health.hp for name, actor in stage.cast(pygame.FRect(0, 0, 9, 9), 0).items()}
    return {name: piece.hp for name, piece in view.mode.stage.observation.units.items()}


@pytest.mark.parametrize("rules", VIEWS)
def test_the_scrub_bar_shows_any_moment_in_any_order(window, rules):
    scene, rng = watch(window, rules), Random(1)
    branch, bar = scene.tree.branch, window.docked("scrub").rect
    start, places = hp_on_screen(scene.view), set()
    for tab in ("Log", "Inspect", "Branch"):
        window.click(f"tab:{tab}")
        for _ in range(3):
            window.click_dock_at((rng.uniform(bar.left + 9, bar.right - 9), bar.centery))
            shown = branch.events[: scene.position]
            wanted = start | {event.unit: event.hp for event in shown if hasattr(event, "hp_change")}
            assert hp_on_screen(scene.view) == wanted
            places.add(scene.position)
    assert len(places) > 5 and places <= {stop.position for stop in branch.stops}
    window.press("f4")
    for _ in range(400):
        scene.skip()
        scene.update(0)
    assert (scene.battle.events, scene.position) == (branch.events, len(branch.events))


def test_the_keys_step_by_step_and_by_turn(window):
    scene = watch(window, "zobo")
    labels = []
    for key in ("shift+f8", "shift+f8", "f8", "f8", "f7", "shift+f7", "shift+f7"):
        window.press(key)
        labels.append(
            scene.tree.branch.label_at(scene.position).replace("Turn ", "").replace(" · Step ", ".")
        )
    assert labels == ["1", "2", "2.1", "2.2", "2.1", "2", "1"]


def test_a_line_of_the_log_goes_to_its_moment(window):
    scene = watch(window, "tempo")
    number = next(
        n for n, line in enumerate(scene.tree.branch.lines) if "→" in line.text and "HP" in line.text
    )
    window.click(f"line:{number}")
    assert (scene.lines[-1], scene.is_paused) == (scene.tree.branch.lines[number], True)


def test_a_branch_keeps_the_dice_or_takes_new_ones_and_all_are_kept(window, file):
    scene = take_turns(window.fight(load_scenario(file), in_lab=True), *"1111")
    first = scene.tree.branch
    for key in ("f9", "shift+f9"):
        window.click("tab:Branch", "branch:0")
        window.press(key)
        take_turns(window.wait(), *"1111")
    _, same, new = scene.tree.branches
    assert (same.events, first.name) == (first.events, "As played")
    assert new.strengths[1:] != first.strengths[1:] and "New dice, from round 1" in new.name


def test_a_lone_player_retries_a_turn_from_the_menu(window, file):
    scene = take_turns(window.fight(load_scenario(file)), "1", "1")
    window.press("escape")
    window.click("retry-turn")
    take_turns(window.wait(), "2")
    orders = [answer.order for answer in scene.battle.answers if answer.unit == "ann"]
    assert (orders, scene.frame_scene) == (["Attack at bob", "Cast fire at bob"], None)


def test_a_side_changes_hands_in_mid_fight(window, file):
    scene = take_turns(window.fight(load_scenario(file), in_lab=True), "1")
    window.click("enemy:human", "player:normal")
    assert window.wait().view.chooser.decision.unit == "bob"
    assert len(scene.battle.answers) == 3


def test_the_inspector_edits_a_value_and_forces_a_roll_and_both_are_recorded(window, file):
    scene = window.fight(load_scenario(file), in_lab=True).battle_scene
    window.click("tab:Inspect", "entity+1", "edit:hp")
    window.type("0")
    window.press("return")
    assert window.scene is not scene
    window.press("backspace", "1", "return")
    window.wait().click("force")
    window.press("1", "return")
    window.wait().press("1")
    window.frames(20, 0.5)
    assert scene.battle.winner == "player"
    window.press("ctrl+s")
    saved = replay(kept_files("saves")[0])
    assert [answer.order for answer in saved.answers] == ["hp 1", "roll 1", "Attack at bob"]


def test_an_edit_in_the_past_makes_one_branch_however_many_follow(window):
    scene = watch(window, "rows")
    window.press("shift+f8", "shift+f8")
    window.click("tab:Inspect")
    for name, number in (("mp", "3"), ("lp", "2")):
        window.frames(3)
        window.click(f"edit:{name}")
        window.press(number, "return")
    edits = [answer.order for answer in scene.tree.branch.answers if answer.kind == "edit"]
    assert (len(scene.tree.branches), edits) == (2, ["mp 3", "lp 2"])


def test_the_keyboard_alone_reaches_the_labs_buttons(window, file):
    scene = window.fight(load_scenario(file)).battle_scene
    window.press("f3", "f6")
    for _ in range(40):
        window.press(*["tab"] * (scene.frame_scene.focus != "tab:Share"))
    window.press("return", "escape", "1")
    assert (scene.frame_scene.tab.name, scene.battle.answers[0].order) == ("Share", "Attack at bob")


def test_the_win_rate_fills_in_and_the_ais_options_are_listed(window, file, monkeypatch):
    monkeypatch.setattr(odds, "FIGHTS", 6)
    scene = window.fight(load_scenario(file), in_lab=True, nodes=20).battle_scene
    window.click("tab:Odds", "run-many", "tab:AI")
    tabs = scene.frame_scene.tabs
    window.until(lambda: tabs["Odds"].trial.played == 6 and tabs["AI"].thoughts)
    window.frames()
    wins = sum(play(Battle(scene.fight.scenario, seed)).winner == "player" for seed in range(6))
    assert tabs["Odds"].trial.win_rate == wins / 6
    assert window.docked("option:ann:1") and scene.asking


def test_the_odds_say_why_and_compare_the_levels(window, file, monkeypatch):
    monkeypatch.setattr(odds, "FIGHTS", 2)
    monkeypatch.setattr(odds, "HARD_BATTLES", 1)
    tab = window.fight(load_scenario(file), in_lab=True, nodes=2).battle_scene.frame_scene.tabs["Odds"]
    window.click("tab:Odds", "pane:Skill", "compare-skills")
    window.until(lambda: not tab.is_busy)
    assert [trial.played for trial in tab._skills.values()] == [2, 2, 1]
    window.frames()
    assert window.docked("skill:hard")
    window.click("pane:Why")
    assert window.docked("reason:1")


def test_a_changed_catalog_is_reloaded_and_the_same_orders_are_played(window, file):
    old = take_turns(window.fight(load_scenario(file), in_lab=True), "1", "2", "1")
    save(file.parent, "[fighter.brute]\nhp = 777\npa = 10", "cast.toml")
    window.frames(3, 0.1)
    scene = window.wait().battle_scene
    assert scene.battle.observe(None).units["bob"].health.maximum == 777
    assert (scene.battle.answers, scene.frame_scene, scene.asking) == (
        old.battle.answers,
        old.frame_scene,
        True,
    )
    window.click("tab:Branch", "branch:0")
    assert window.battle_scene.battle.observe(None).units["bob"].health.maximum == 300


@pytest.mark.parametrize("broken", [DUEL.replace("hp = 300", "hp = -1"), DUEL[:70], None])
def test_a_broken_file_shows_its_mistakes_and_the_fight_goes_on(window, file, broken):
    scene = take_turns(window.fight(load_scenario(file)), "1")
    file.unlink() if broken is None else file.write_text(broken)
    window.frames(3, 0.1)
    assert scene.reloader.mistakes and window.has("mistakes")
    assert len(take_turns(window, "1").battle.answers) == 4
    file.write_text(DUEL.replace('["fire"]', '["fire", "ice"]'))
    window.frames(3, 0.1)
    assert not window.has("mistakes") and len(window.battle_scene.battle.answers) == 4


@pytest.mark.parametrize("rules", VIEWS)
def test_a_fight_that_is_left_is_listed_and_resumed_at_its_decision(window, rules):
    scene = window.fight(load_scenario(f"even-{rules}"), enemy="easy").battle_scene
    for _ in range(2):
        window.press(*(["shift+g", "return"] if rules == "zobo" else ["g"]))
        window.wait()
    left = scene.battle.snapshot()
    window.show(TitleScene(window.app))
    window.show(RecordingsScene(window.app)).click("resume:recent:0")
    scene = window.wait().battle_scene
    assert (scene.battle.snapshot(), scene.asking, scene.fight.enemy) == (left, True, "easy")


def test_a_finished_fight_is_recorded_and_a_watched_one_is_not_recorded_again(window):
    window.fight(load_scenario("first-throw"), player="normal")
    assert isinstance(window.scene, ResultScene)
    window.show(RecordingsScene(window.app))
    assert not window.has("resume:recent:0")
    window.click("watch:recent:0")
    assert window.battle_scene.frame_scene
    window.show(RecordingsScene(window.app))
    assert len(kept_files("recent")) == 1


@pytest.mark.parametrize("rules", VIEWS)
def test_a_recording_from_other_rules_is_watched_to_its_end(window, tmp_path, monkeypatch, rules):
    battle = play(Battle(load_scenario(f"even-{rules}"), 1))
    save_recording(battle, tmp_path / "old.json")
    redo = Battle.redo

    def otherwise(self, answer, advance=True):
        is_late = len(self.answers) > 9 and answer.kind == "turn"
        redo(
            self,
            type(answer)(answer.kind, answer.unit, answer.side, answer.order * (not is_late)),
            advance=advance,
        )

    monkeypatch.setattr(Battle, "redo", otherwise)
    window.show(RecordingsScene(window.app))
    open_recording(window.app, tmp_path / "old.json")
    window.frames()
    assert isinstance(window.scene, Page)
    window.press("escape")
    scene = window.battle_scene
    assert len(scene.tree.branch.events) == len(battle.events)
    window.frames(45, seconds=15)
    assert scene.lines[-1] == battle.lines()[-1]
    window.press("shift+f7", "shift+f7")
    assert scene.tree.branch.marks[-1].events < scene.position < len(battle.events)


def test_a_screenshot_and_the_log_are_saved_and_a_failure_is_told(window, file, own_user_folder):
    scene = take_turns(window.fight(load_scenario(file), in_lab=True), "1")
    window.press("f12")
    window.click("tab:Share", "text")
    picture, text = (next((own_user_folder / "exports").glob(f"*.{kind}")) for kind in ("png", "txt"))
    assert pygame.image.load(picture).size == SMALLEST and "Ann uses Attack on Brute" in text.read_text()
    (own_user_folder / "saves").write_text("in the way")
    window.press("ctrl+s")
    assert "cannot be written" in scene.toast_text


def test_no_branch_is_lost_however_often_one_turn_is_tried(window, file):
    scene = window.fight(load_scenario(file), in_lab=True).battle_scene
    for key in "12s":
        take_turns(window, key).seek(scene.tree.branch.marks[1].events)
        window.press("f9")
        window.wait()
    tried = ["Attack at bob", "Cast fire at bob", "Skip"]
    assert [branch.answers[0].order for branch in scene.tree.branches[:3]] == tried
    window.show(TitleScene(window.app))
    kept = load_branches(kept_files("recent")[0]).tree.branches
    facts = [
        sorted((b.name, b.forked_at or 0, b.answers) for b in each) for each in (kept, scene.tree.branches)
    ]
    assert facts[0] == facts[1]


def test_a_grid_turns_drafts_outlast_a_change_of_hands_and_a_look_back(window):
    window.fight(load_scenario("even-zobo"), in_lab=True).press("shift+g")
    planned = window.drafts.orders()
    window.click("enemy:easy")
    assert window.wait().drafts.orders() == planned
    window.press("f7", "f8")
    assert window.wait().drafts.orders() == planned


def test_a_save_that_cuts_the_fight_short_costs_the_next_save_nothing(window, file):
    played = take_turns(window.fight(load_scenario(file)), *"2222").battle.answers
    for text, answers in ((DUEL.replace("fire", "ice"), 0), (DUEL.replace("300", "3000"), len(played))):
        file.write_text(text)
        window.frames(3, 0.1)
        assert len(window.wait().battle_scene.battle.answers) == answers
    file.write_text(f"seed = 77\n{DUEL}")
    window.frames(3, 0.1)
    assert window.battle_scene.battle.seed == 77


def test_a_fight_can_be_saved_while_a_die_is_asked_for(window, file):
    window.fight(load_scenario(file), typed_dice=True).press("1")
    window.wait().press("ctrl+s")
    assert replay(kept_files("saves")[0]).pending.kind == "roll"


def test_the_editors_version_is_a_branch_beside_the_old_one(window, file):
    first = take_turns(window.fight(load_scenario(file)), "1").tree.branch
    window.press("f5", "f5")
    assert [branch.name for branch in window.battle_scene.tree.branches] == [first.name, "2. From the editor"]


def test_a_folded_lab_leaves_the_fight_larger_and_still_scrubs_and_branches(window, file):
    window.fight(load_scenario(file), in_lab=True)
    scene, before = take_turns(window, "g"), window.app.canvas.scale
    window.press("shift+f3")
    assert window.app.canvas.scale > 1.15 * before
    window.click_dock_at(window.docked("scrub").rect.move(1, 0).midleft)
    assert scene.position == 0
    window.click("same-dice", "fold")
    assert len(scene.tree.branches) == 2 and window.app.canvas.scale == before


def test_the_inspector_lists_every_entity_to_choose_from(window, file):
    window.fight(load_scenario(file), in_lab=True).click("tab:Inspect", "entities", "entity:3", "edit:hp")
    window.type("7")
    window.press("return")
    assert [(answer.unit, answer.order) for answer in window.scene.battle.answers] == [("bob", "hp 7")]


def test_a_button_painted_for_an_earlier_moment_cannot_branch_a_fight_that_is_over(window):
    scene = watch(window, "highroll")
    scene.seek(scene.tree.branch.marks[1].events)
    window.frames()
    old = window.docked("new-dice")
    scene.seek(len(scene.tree.branch.events))
    scene.frame_scene.press(old)
    assert len(scene.tree.branches) == 1 and "over here" in scene.toast_text


def test_an_edit_is_refused_once_the_fight_has_moved_on_beneath_its_prompt(window):
    scene = watch(window, "highroll")
    scene.seek(scene.tree.branch.marks[1].events)
    window.click("tab:Inspect", "edit:hp")
    prompt = window.scene
    scene.seek(len(scene.tree.branch.events))
    window.app.open(prompt)
    window.press("return")
    assert window.scene is prompt and len(scene.tree.branches) == 1


def test_stepping_through_a_fight_that_cannot_go_on_says_so_again(window, file):
    agile = DUEL.replace('spells = ["fire"]', 'skills = ["agility-1"]')
    file.write_text(agile.replace('initiative = "listed"', "rolls.initiative = [5, 23]"))
    scene = window.fight(load_scenario(file), in_lab=True).battle_scene
    window.press("escape", "shift+f7")
    assert isinstance(window.scene, Page) and "d20" in window.scene._passages[0].text
    assert scene.position == 0
