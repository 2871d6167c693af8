from game.battle import Battle
from game.load.scenario import load_scenario
from game.load.shelf import shipped_fight
from game.match import play
from game.ui.battle.scene.result import ResultScene
from game.ui.screens.picker.screen import PickerScene
from game.ui.screens.title.screen import TitleScene
from tests.support.fights import hero, monster, scenario, weapon


def test_the_first_fight_is_won_from_the_title_by_mouse_alone(window):
    window.show(TitleScene(window.app))
    window.click("first")
    while not isinstance(window.wait().scene, ResultScene):
        for name in window.drafts.units:
            window.click(f"unit:{name}")
            window.click_square(window.drafts.observation.units["effigy"].at)
        window.click("execute")
        window.click("skip")
    assert window.scene.winner == "player"
    window.click("next")
    assert window.battle_scene.fight.scenario is shipped_fight(1)


def test_a_fight_is_picked_and_won_by_keyboard_alone(window, monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda _: 1)
    window.show(TitleScene(window.app))
    window.press("down", "down", "down", "return", "down", "return")
    assert window.battle_scene.fight.scenario is shipped_fight(1)
    for _ in range(30):
        if isinstance(window.wait().scene, ResultScene):
            break
        window.press("shift+g", "return")
        if window.has("anyway"):
            window.press("y")
        window.press("return")
    assert window.scene.winner == "player"
    window.press("c")
    assert isinstance(window.scene, PickerScene)


def test_the_guide_moves_on_as_each_lesson_is_done(window):
    guide = window.fight(load_scenario("first-steps")).battle_scene.guide
    window.press("return")
    assert guide.lesson.until == "safe"
    window.press("w")
    assert guide.lesson.until == "safe", "that square is told too"
    window.press("z", "a")
    assert guide.lesson.until == "attack"
    window.click_square((6, 3))
    window.click("guide-next")
    window.press("space", "space")
    assert guide.lesson.until == "execute"
    window.press("return")
    window.wait()
    assert window.drafts.observation.units["tamsin"].hp == 70, "following the guide must keep her safe"
    assert guide.lesson.until == "wind-up"
    window.click("unit:brannoc")
    window.click_square((6, 3))
    assert guide.lesson.until == "next"
    window.click("guide-stop")
    assert guide.lesson is None


def test_a_lost_fight_offers_a_retry_that_starts_afresh(window):
    window.fight(
        scenario("..", hero("ann", (0, 0)), monster("ogre", (1, 0), "Attack Left", weapon=weapon(damage=99)))
    )
    window.press("return", "y")
    assert (window.wait().scene.winner, window.scene.focus) == ("enemy", "retry")
    window.press("r")
    assert window.wait().drafts.unit.hp == 40


def test_the_picker_sets_the_opponent(window):
    window.show(PickerScene(window.app))
    window.click("fight:2", "easy", "start")
    assert (window.scene.fight.scenario, window.scene.fight.enemy) == (shipped_fight(2), "easy")


def test_scripts_drive_the_enemy_until_they_run_out(window):
    window.fight(scenario(".......", hero("ann", (0, 0)), monster("ogre", (5, 0), "Move Right")))
    window.press("return", "y")
    given = [answer.order for answer in window.wait().battle_scene.battle.answers if answer.unit == "ogre"]
    assert given[0] == "Move Right"
    assert given[1].startswith("Move Left")


def test_a_recording_is_watched_to_the_same_result(window):
    fight = load_scenario("first-steps")
    played = play(Battle(fight, 5))
    window.fight(fight, 5, recorded=tuple(played.answers))
    assert isinstance(window.scene, ResultScene)
    assert window.battle_scene.battle.result() == played.result()


def test_heroes_are_placed_by_mouse_or_by_keys(window):
    zones = [{"at": [0, 0], "size": [1, 2]}, {"at": [3, 0]}]
    units = hero("ann", (0, 0)), hero("bo", (0, 0)), monster("ogre", (4, 1), "")
    window.fight(scenario("..... .....", *units, placement=zones))
    window.click_square((2, 1))
    assert "marked squares" in window.scene.toast_text
    window.click_square((0, 1))
    window.press("2", "d", "return")
    assert [piece.at for piece in window.wait().drafts.observation.on_field("player")] == [(0, 1), (3, 0)]
