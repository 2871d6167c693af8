"""The last turn can be seen again, and a hero who fell is told why and what would have helped."""

import random

import pytest

from game.battle import Answer
from game.campaign.saves.slots import Slot
from game.history.branch import Branch
from game.history.saved_fights import kept_files
from game.ui.battle.scene.result import ResultScene
from game.ui.battle.zobo.review.history import TurnHistory
from game.ui.battle.zobo.review.ways_out import NOTHING_HELPED
from game.ui.fight import HUMAN
from game.ui.screens.campaign.router import CampaignRouter
from game.ui.screens.lab.opening import open_recording
from game.ui.screens.title.screen import TitleScene
from tests.support.campaigns import begin, enter
from tests.support.fights import effect, hero, monster, scenario, weapon

ROOM = "...... ...... ......"
KILLER = weapon(damage=99, range=5)


def played(fight, orders, seed=0, dice=()):
    """One turn. With `dice`, they are typed."""
    branch, typed = Branch(fight, seed, typed_dice=bool(dice)), iter(dice)

    def answer(battle):
        asked = battle.pending
        if battle.observe(None).turn > 1:
            return None
        order = next(typed) if asked.kind == "roll" else orders.get(asked.unit, asked.default)
        return Answer(asked.kind, asked.unit, asked.side, order)

    assert branch.play(answer) == ""
    return branch


def falls_in(branch):
    history = TurnHistory()
    history.move_to(branch, len(branch.events))
    while history.is_working:
        history.work()
    return history.falls()


def line(rows, units, orders, **keys):
    (fall,) = falls_in(played(scenario(rows, *units, **keys), orders))
    return fall


@pytest.mark.parametrize(
    ("tells", "plan", "text"),
    [
        ("none", "", "to Ogre's hidden Attack. Stepping up would have avoided it."),
        ("all", "Move Down", "to Ogre's told Attack. Two Delays before step 1 would have avoided it."),
        ("all", "Delay, Move Down", "to Ogre's told Attack. One Delay before step 2 would have avoided it."),
    ],
)
def test_a_fall_names_the_attack_and_the_simplest_way_out(tells, plan, text):
    units = hero("ann", (0, 0 if plan else 1)), monster("ogre", (5, 1), weapon=KILLER)
    orders = {"ann": plan, "ogre": "Move Left, Attack Left"}
    fall = line(ROOM, units, orders, options={"tells": tells})
    assert fall.why == f"Ann fell at step 2 {text.partition('. ')[0]}."
    assert fall.advice == text.partition(". ")[2]


def test_it_says_so_when_nothing_would_have_helped():
    fall = line("...", (hero("ann", (0, 0)), monster("ogre", (2, 0), weapon=KILLER)), {"ogre": "Attack Left"})
    assert (fall.advice, fall.order) == (NOTHING_HELPED, None)


def test_a_tile_a_status_an_aura_and_insanity_are_each_named():
    ann, far = hero("ann", (0, 0), fortitude=10), monster("ogre", (4, 0))
    fall = line(".!!..", (ann, far), {"ann": "Move Right * 2"})
    assert fall.why == "Ann fell at step 2 to the Spikes tile."
    assert fall.advice == "One Delay before step 2 would have avoided it, by ending the turn early."
    torch = weapon(damage=8, range=5, effects=[effect("status", status="burning")])
    fall = line(".....", (ann, far | {"weapon": torch}), {"ogre": "Attack Left"})
    assert fall.why == "Ann fell as the turn ended to the Burning status from Ogre."
    toll = {"name": "Toll", "when": "turn-end", "effects": [effect("drain", 99, on="foes", radius=4)]}
    fall = line("......", (hero("ann", (1, 0)), monster("bell", (5, 0), passives={"toll": toll})), {})
    assert (
        fall.text
        == "Ann went insane as the turn ended to Bell's Toll aura. Stepping left would have avoided it."
    )


def test_advice_counts_on_no_die_that_was_never_typed():
    """Whichever way she goes, the second monster hits her, and its die was never rolled."""
    club = weapon(damage=1, range=5, effects=[effect("damage", "d100", color="red")])
    units = hero("ann", (0, 0)), monster("ogre", (1, 0), weapon=club), monster("imp", (1, 1), weapon=club)
    orders = {"ogre": "Attack Left", "imp": "Attack Left * 2"}
    (fall,) = falls_in(played(scenario(".. ..", *units), orders, dice=["90"]))
    assert fall.order is None


def test_every_piece_of_advice_saves_its_hero_when_it_is_followed():
    rng, followed = random.Random(18), 0
    ways = "Up", "Down", "Left", "Right"

    def queue(*verbs):
        return ", ".join(f"{rng.choice(verbs)} {rng.choice(ways)}" for _ in range(rng.randint(2, 5)))

    club = weapon(damage=9, range=2, shape="cleave", effects=[effect("damage", "d12", color="black")])
    units = [hero(name, (2, n + 1), fortitude=18, prudence=14) for n, name in enumerate(("ann", "bo"))]
    units += [
        monster(name, at, weapon=club) for name, at in (("ogre", (4, 1)), ("imp", (0, 2)), ("orc", (2, 4)))
    ]
    fight = scenario("..!.. ..... .%... ...^. .....", *units)
    for seed in range(30):
        orders = {unit["id"]: queue("Move", "Attack") for unit in units}
        for fall in falls_in(played(fight, orders, seed)):
            assert " to " in fall.why
            if fall.order is not None:
                with played(fight, orders | {fall.unit: fall.order}, seed).at_end() as battle:
                    assert battle.states()[fall.unit] == "ok", fall.text
                followed += 1
    assert followed >= 10


def ambush(window, *others, **options):
    """Ann falls at step 2. The ogre's last order is never played, as the turn ends early."""
    ogre = monster("ogre", (5, 1), "Move Left, Attack Left, Delay 2, Move Up", "", weapon=KILLER)
    later = monster("imp", (5, 2), arrives=5)
    window.fight(
        scenario(ROOM, hero("ann", (0, 1)), *others, ogre, later, options={"tells": "none"}), **options
    )
    for _ in range(1 + len(others)):
        window.press("x", "e")
    window.battle_scene.commit(window.drafts.orders())
    window.wait()
    while window.view.review.is_working:
        window.frames()
    return window


WHY = "Ann fell at step 2 to Ogre's hidden Attack. Then stepping up would have avoided it."


def lanes(window):
    return {lane.unit.id: lane.chips for lane in window.view.mode.lanes()}


def test_a_review_shows_what_was_played_and_changes_nothing(small):
    scene = ambush(small, hero("bo", (0, 0))).battle_scene
    assert small.has("falls")
    small.press("d")
    assert not small.has("falls")
    state = scene.battle.result(), len(scene.tree.branches), list(scene.lines)
    small.click("review")
    assert (small.phase, small.view.turn, "imp" in lanes(small)) == ("REVIEW", 1, False)
    shown = {step: (chip.label, chip.was_hidden) for step, chip in lanes(small)["ogre"].items()}
    assert shown == {1: ("Left", True), 2: ("Attack ←", True)}
    assert not lanes(small)["bo"][1].was_hidden
    small.frames(3, seconds=2)
    stage = small.view.mode.stage
    assert stage.observation.units["ann"].state == "dead"
    small.press("left", "left")
    assert (stage.observation.units["ann"].state, stage.observation.units["ogre"].at) == ("ok", (4, 1))
    small.wheel(small.view.layout.board.center, 1)
    assert stage.observation.units["ann"].state == "dead"
    small.press("p")
    assert (small.phase, small.orders("bo")) == ("PLANNING", "Move Right")
    assert (scene.battle.result(), len(scene.tree.branches), scene.lines) == state
    assert not scene.tree.helped


def test_a_save_made_in_a_review_keeps_the_plans_the_review_and_the_line_in_the_log(small):
    ambush(small, hero("bo", (0, 0))).press("d", "p", "ctrl+s")
    small.show(TitleScene(small.app))
    open_recording(small.app, kept_files("saves")[0], resume=True)
    small.wait().press("p")
    while small.view.review.is_working:
        small.frames()
    assert lanes(small)["ogre"][2].was_hidden
    small.press("escape")
    assert small.orders("bo") == "Move Right"
    small.press("l")
    assert WHY in [passage.text for passage in small.scene._passages]


def test_the_result_screen_has_the_line_and_the_review(small):
    result = ambush(small).scene
    assert isinstance(result, ResultScene)
    assert [fall.text for fall in result.last_falls.falls] == [WHY]
    small.press("p")
    small.frames(3, seconds=2)
    assert (small.scene, small.phase) == (small.battle_scene, "REVIEW")
    small.press("return")
    assert small.scene is result


def test_with_two_people_a_review_has_nothing_of_this_turn(small):
    small.fight(scenario(ROOM, hero("ann", (0, 1)), monster("ogre", (5, 1))), enemy=HUMAN)
    for key in "adw":
        small.click("ready")
        small.press(key)
        small.click("execute")
        small.wait()
    small.press("p")
    assert small.phase == "HAND OVER"
    small.click("ready", "review")
    assert [chip.label for chip in lanes(small)["ogre"].values()] == ["Left"]
    assert small.view.mode.stage.observation.units["ogre"].plan is None


def test_a_campaigns_fight_ends_with_the_lines_and_the_review(small):
    journey = begin()
    for unit in enter(journey, "grid")["unit"]:
        if unit["side"] == "enemy":
            unit |= {"weapon": weapon(damage=999, range=9, shape="burst"), "script": ["Attack Left"]}
    step = journey.step
    CampaignRouter(small.app, journey, Slot(1)).show()
    small.wait().battle_scene.commit({})
    assert [" fell at step 1 to " in passage.text for passage in small.wait().scene.passages] == [True, True]
    small.press("p")
    assert (small.phase, journey.step) == ("REVIEW", step)
    small.press("p")
    small.click("go-on")
    assert journey.step is not step
