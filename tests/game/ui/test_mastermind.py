"""The grid view with a person as the monsters, on both sides or on neither, and with typed dice."""

import pytest

from game.battle import Battle
from game.load.scenario import load_scenario
from game.ui.battle.scene.dice_table import DiceTable
from game.ui.battle.zobo.planning.drafts import Drafts
from game.ui.battle.zobo.prediction.notes import notes_for
from systems.zobo.notation import parse
from tests.support.fights import effect, hero, monster, scenario, start, weapon

ROOM = "...... ...... ...... ......"
SWEEP = {"sweep": {"shape": "cleave", "damage": 20, "wind_up": 1}}
MASTERMIND = {"enemy": "human", "player": "easy"}


def test_the_mastermind_wins_by_clicking_on_the_hero(window):
    window.fight(scenario("....", hero("ann", (0, 0)), monster("ogre", (3, 0), hp=500)), **MASTERMIND)
    assert window.phase == "MASTERMIND"
    window.click_square(window.drafts.observation.units["ann"].at)
    assert window.orders() == "Move Left * 2, Attack Left * 5"
    window.click("execute")
    window.frames(3)
    lanes = window.view.mode.lanes()
    assert [lane.chips[3].label for lane in lanes] == ["Attack ←", "?"]
    while window.wait().scene is window.battle_scene:
        window.press("f", "f", "return")
    assert window.scene.winner == "enemy"


def test_a_big_monster_walks_and_winds_up_for_a_named_attack(window):
    ogre = monster("ogre", (4, 0), size=[2, 2], attacks=SWEEP)
    window.fight(scenario(ROOM, hero("ann", (1, 3)), monster("imp", (0, 0)), ogre), **MASTERMIND)
    window.press("2")
    window.click_square((4, 3))
    assert window.orders("ogre") == "Move Down * 2"
    window.click_square((1, 3), button=3)
    window.click("aim:sweep:ann")
    assert window.orders() == "Move Down * 2, Move Left * 2, Wind Up, Use sweep Left"
    assert window.drafts.preview.losses() == {"ann": (20, 0)}
    window.press(",")
    assert [(tell.step, (1, 3) in tell.squares) for tell in window.view.mode.tells()] == [(6, True)]
    window.press(".")
    window.press("w", "w")
    assert window.scene.toast_text == "At most 5 moves a turn, and this is 6"


@pytest.mark.parametrize(
    ("orders", "titles"),
    [
        ("Attack Up", ["Swings at nothing"]),
        ("Move Left, Attack Up", ["Lies in wait"]),
        ("Wind Up, Move Left, Use sweep Left", ["The turn may end early", "May hit Ann"]),
    ],
)
def test_the_forecast_allows_for_whatever_the_heroes_may_queue(orders, titles):
    drafts = Drafts(
        start(ROOM, hero("ann", (1, 1)), monster("ogre", (3, 1), attacks=SWEEP)).view("enemy"), {}
    )
    drafts.set(parse(orders))
    notes = notes_for(drafts.predictor, drafts.preview, drafts.unit, drafts.plan)
    assert [note.title for note in notes] == [*titles, "The players will see"]


def test_the_ai_can_plan_every_monster_of_a_real_fight():
    battle = Battle(load_scenario("kennels"))
    while battle.pending.kind == "place":
        battle.submit("")
    drafts = Drafts(battle.view("enemy"), {})
    for unit in drafts.units:
        drafts.selected = unit
        drafts.set(drafts.suggested())
    assert not drafts.unplanned


def test_after_the_hand_over_no_pixel_depends_on_a_hidden_order(window):
    def seen(*keys):
        wide = scenario(" ".join(["." * 40] * 3), hero("ann", (1, 1)), monster("ogre", (3, 1), attacks=SWEEP))
        window.fight(wide, enemy="human")
        assert window.phase == "HAND OVER"
        window.press("return")
        window.frames(seconds=0.3)
        window.press("c", "f")
        window.click("Sweep:left")
        window.press(*keys, "return")
        assert (window.wait().phase, window.view.mode.side) == ("HAND OVER", "player")
        pictures = []
        for _ in range(2):
            window.battle_scene.age = 1
            window.point_at((0, 0))
            pictures.append(window.pixels())
            window.press("return")
        return pictures

    assert seen("shift+a") == seen(*"dddddd", *"x" * 12)


def test_with_nobody_playing_the_fight_can_be_paused_and_skipped_to_its_end(window):
    window.fight(scenario("...", hero("ann", (0, 0)), monster("ogre", (2, 0))), player="easy")
    assert window.scene.winner
    window.click("retry")
    window.press("space")
    window.frames(5, seconds=9)
    assert window.view.turn <= 1
    for _ in range(40):
        if window.scene is window.battle_scene:
            window.press("return")
    assert window.scene.winner


def test_typed_dice_pause_a_step_and_the_playback_carries_on(window):
    burn = effect("damage", "2d4+1", color="red", chance=30)
    ann = hero("ann", (0, 0), weapon=weapon(effects=[burn]))
    window.fight(scenario("...", ann, monster("ogre", (2, 0), "Delay, Attack Left", "")), typed_dice=True)
    window.press("d", "shift+d", "return")
    readings, stages = [], set()
    for face in ("30", "4", "2"):
        assert isinstance(window.wait().scene, DiceTable)
        reading = window.view.read_die(window.battle_scene.battle.pending)
        readings.append((reading.purpose, [band.meaning for band in reading.bands]))
        stages.add(stage := window.view.mode.stage)
        assert (stage.step, sorted(stage.done)) == (2, [("ann", 1), ("ann", 2), ("ogre", 2)])
        window.press(*face, "return")
    assert len(stages) == 1
    assert readings == [
        ("Attack on Ogre", ["2d4+1 Red", "Nothing"]),
        ("Attack on Ogre, die 1 of 2", ["Adds to 2d4+1 Red"]),
        ("Attack on Ogre, die 2 of 2", ["6 Red", "7 Red", "8 Red", "9 Red"]),
    ]
    assert window.wait().drafts.observation.units["ogre"].hp == 100 - 5 - 7


def test_the_mastermind_can_guess_for_a_hero_whom_a_tell_would_hit(window):
    window.fight(scenario(ROOM, hero("ann", (1, 1)), monster("ogre", (2, 1), attacks=SWEEP)), **MASTERMIND)
    window.press("c", "f")
    window.click("Sweep:left")
    window.press("o")
    window.frames(3)
    assert (window.phase, window.view.mode.selected) == ("GUESSING", "ann")
    assert window.drafts.preview.losses()["ann"] == (20, 0)
