import pytest

from game.ai.bots import make_bot
from game.battle import Battle
from game.load.scenario import load_scenario
from game.match import answer_with, bots_for
from game.ui.battle.zobo.planning.drafts import Drafts
from game.ui.battle.zobo.prediction.notes import notes_for
from systems.zobo.notation import parse
from tests.support.fights import hero, monster, scenario, start, weapon

ROOM = "...... ...... ...... ......"
SWEEP = {"sweep": {"shape": "cleave", "damage": 20}}


def drafted(hidden, orders, rows=ROOM, **keys):
    battle = start(
        rows,
        hero("ann", (1, 1), suit={"resist": {"red": 0.8}}),
        monster("ogre", (3, 1), attacks=SWEEP, **keys),
    )
    battle.submit(hidden)
    drafts = Drafts(battle.view("player"), {})
    drafts.set(parse(orders))
    return drafts


def notes(drafts):
    return notes_for(drafts.predictor, drafts.preview, drafts.unit, drafts.plan)


@pytest.mark.parametrize(
    "hidden",
    [
        "Attack Left, Delay, Use sweep Left, Attack Left * 3",
        "Move Up, Move Down, Use sweep Left, Move Right * 2",
        "Delay 2, Use sweep Left, Delay 20, Attack Up",
    ],
)
def test_changing_a_hidden_order_leaves_the_preview_the_same_to_the_pixel(window, hidden):
    def seen(orders):
        window.fight(scenario(ROOM, hero("ann", (1, 1)), monster("ogre", (3, 1), orders, attacks=SWEEP)))
        window.press("d", *["shift+d"] * 4)
        window.scene.age = 0
        window.frames()
        planning = window.pixels()
        window.click_at(window.target("scrub").rect.move(-50, 0).center)
        return window.drafts.preview, planning, window.pixels()

    assert seen(hidden) == seen("Delay 2, Use sweep Left")


def test_the_forecast_shows_the_arithmetic_and_a_way_out():
    note = notes(drafted("Use sweep Left", "Move Right", max_moves=0, level=2))[0]
    assert (note.title, note.certain, note.total, note.bars) == (
        "Step 1: Ann is hit",
        True,
        "= 24",
        "HP 40 → 16",
    )
    assert [figure for _, figure in note.rows] == ["20", "× 0.8", "× 1.5"]
    assert note.advice == "One Delay before step 1 would avoid it."


def test_a_hit_on_a_monster_that_may_move_is_only_possible():
    assert not drafted("", "Move Right, Attack Right").preview.hits[0].certain
    assert drafted("", "Move Right, Attack Right", max_moves=0).preview.hits[0].certain


def test_a_monster_is_certainly_there_at_the_step_of_its_tell():
    battle = start(ROOM, hero("ann", (0, 1), weapon=weapon(range=4)), monster("ogre", (3, 1), attacks=SWEEP))
    battle.submit("Use sweep Up")
    drafts = Drafts(battle.view("player"), {})
    drafts.set(parse("Attack Right * 2"))
    assert [hit.certain for hit in drafts.preview.hits] == [True, False]


def test_a_blocked_move_is_shown_with_its_cause():
    note = notes(drafted("", "Move Up * 2"))[0]
    assert (note.title, note.steps) == ("Step 2: move blocked", (2,))
    assert "the edge" in note.text


def test_a_step_in_which_nobody_is_known_to_act_is_a_warning():
    drafts = drafted("", "Move Down, Delay, Move Down")
    assert (drafts.preview.gap, notes(drafts)[0].title) == (2, "The turn may end early")
    assert drafted("Delay, Use sweep Up", "Move Down, Delay, Move Down").preview.stranded == []


def test_a_monster_that_only_may_be_dead_is_still_a_threat():
    drafts = drafted("Delay 3, Use sweep Left", "Move Right, Attack Right * 3", hp=5)
    assert [hit.doubt for hit in drafts.preview.hits if hit.event.unit == "ann"] == [
        "Ogre may be dead by then"
    ]


def test_the_preview_scrubs_both_ways_and_commits_nothing(window):
    window.fight(scenario(ROOM, hero("ann", (0, 0)), monster("ogre", (5, 3), "")))
    window.press("d", "d", "s", "space")
    window.click_at(window.target("step:ann:2").rect.move(0, -25).center)
    assert (window.phase, window.view.mode.stage.observation.units["ann"].at) == ("PREVIEW", (2, 0))
    window.press("left")
    assert window.view.mode.stage.observation.units["ann"].at == (1, 0)
    window.press("right", "right")
    window.frames(2, seconds=1)
    assert window.view.mode.stage.observation.units["ann"].at == (2, 1)
    window.press("space")
    assert (window.phase, window.view.mode.stage.observation.units["ann"].at) == ("PLANNING", (0, 0))
    assert window.battle_scene.battle.pending.unit == "ann"


@pytest.mark.parametrize("name", ["moth-gallery", "firing-day", "long-stacks"])
def test_the_first_turns_of_a_real_fight_can_be_forecast(name):
    battle = Battle(load_scenario(name), 1)
    bots = bots_for(battle, make_bot("zobo", "easy"))
    while (decision := battle.pending) and battle.observe(None).turn <= 3:
        if (decision.kind, decision.side) == ("turn", "player") and battle.answers[-1].side != "player":
            drafts = Drafts(battle.view("player"), {})
            for who in drafts.units:
                drafts.selected = who
                drafts.set(drafts.suggested())
                assert all(note.title for note in notes(drafts))
        answer_with(battle, bots)


def test_all_of_a_heros_blows_on_one_target_add_up_in_one_note():
    arms = weapon(specials={"flare": {"every": 2, "damage": 7}})
    battle = start(ROOM, hero("ann", (2, 1), weapon=arms), monster("ogre", (3, 1)))
    battle.submit("")
    drafts = Drafts(battle.view("player"), {})
    drafts.set(parse("Attack Right * 3"))
    (note,) = notes(drafts)
    assert [figure for _, figure in note.rows] == ["5", "× 3", "+ 7"]
    assert (note.total, note.bars) == ("= 22", "HP 100 → 78")
