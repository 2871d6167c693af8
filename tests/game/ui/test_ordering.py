"""Orders at the cursor, what a click on a foe plans, and the question before a turn is run."""

import pytest

from game.api import load_scenario
from game.ui.battle.zobo.prediction.moved_tells import tells_as_moved
from systems.zobo.geometry import steps_apart
from systems.zobo.notation import parse
from tests.support.fights import hero, monster, scenario, weapon

ROOM = "......... " * 7


def ogre(orders="", at=(4, 3), name="ogre", **smash):
    return monster(name, at, orders, hp=900, attacks={"smash": {"shape": "burst", "damage": 30, **smash}})


def duel(window, *foes, at=(3, 3), **keys):
    return window.fight(scenario(ROOM, hero("ann", at, **{"justice": 50, **keys}), *(foes or [ogre()])))


def test_an_order_goes_in_at_the_cursor_and_the_next_one_after_it(window):
    duel(window).press("w", "shift+d", "s")
    window.drafts.cursor = 2
    window.press("a", "x")
    assert window.orders() == "Move Up, Move Left, Delay, Attack Right, Move Down"
    window.press("backspace", "d")
    assert window.orders() == "Move Up, Move Left, Move Right, Attack Right, Move Down"


def test_the_last_steps_make_room_for_an_order_put_in_before_them(window):
    duel(window, weapon=weapon(speed="fast", flurry=5)).click_square((4, 3))
    window.drafts.cursor = 1
    window.press("w", "s")
    assert window.orders() == "Move Up, Move Down, Flurry 3 Right"


def test_a_hero_waits_for_a_cursor_past_the_plan(window):
    duel(window).drafts.cursor = 3
    window.press("w")
    assert (window.orders(), window.drafts.cursor) == ("Delay 2, Move Up", 4)


def test_a_click_plans_afresh_from_the_cursor(window):
    duel(window).click_square((4, 3))
    window.drafts.cursor = 3
    window.click_square((3, 1))
    assert (window.orders(), window.drafts.cursor) == ("Attack Right * 2, Move Up * 2", 5)


def test_a_click_on_another_foe_keeps_the_dodge_and_replaces_the_attacks(window):
    duel(window, ogre(at=(4, 2)), ogre(at=(2, 2), name="troll")).press("w")
    window.click_square((4, 2))
    window.click_square((2, 2))
    assert window.orders() == "Move Up, Attack Left * 4"


def test_a_click_says_when_the_foe_is_too_far(window):
    duel(window, ogre(at=(8, 3)), at=(0, 3)).click_square((8, 3))
    assert window.orders() == "Move Right * 5"
    assert "cannot reach it this turn" in window.scene.toast_text


def test_a_click_says_when_only_the_tells_keep_it_from_hitting_and_the_menu_goes_in_anyway(window):
    duel(window, ogre("Use smash, Use smash, Use smash"), at=(2, 3), justice=20).click_square((4, 3))
    assert window.orders() == "Delay 3, Move Right, Attack Right"
    window.press("z")
    window.click_square((4, 3), button=3)
    window.click("reckless:ogre")
    assert "Attack Right" in window.orders()


def test_a_click_never_ends_in_an_aura_and_says_why_it_does_not_hit(window):
    aura = {
        "when": "turn-end",
        "effects": [{"do": "damage", "amount": 9, "color": "red", "on": "foes", "radius": 1}],
    }
    duel(window, monster("ogre", (4, 3), "", passives={"p": aura}), at=(2, 3), justice=20).click_square(
        (4, 3)
    )
    assert window.orders() == ""
    assert "stay out of the tells" in window.scene.toast_text


def test_attack_then_get_clear_leaves_the_reach_of_hidden_blows(window):
    brute = monster("ogre", (4, 3), "Move Left, Attack Left", hp=900, actions=2, max_moves=1)
    duel(window, brute, justice=60).press("shift+f")
    assert window.orders().startswith("Attack Right * 4, Move")
    assert steps_apart(window.drafts.preview.tracks["ann"][-1], (4, 3)) == 3


@pytest.mark.parametrize("seed", range(2))
def test_four_clicks_on_the_even_fight_plan_no_told_hit_on_the_party(window, seed):
    window.fight(load_scenario("even-zobo"), seed=seed)
    for key in "1234":
        window.press(key, "f", "f")
    preview = window.drafts.preview
    assert not [hit for hit in preview.hits if hit.event.unit in preview.own]


def test_a_careful_turn_for_four_heroes_takes_at_most_fifteen_inputs(window):
    window.fight(load_scenario("even-zobo"), seed=0)
    for key in "1234":
        window.press(key, "shift+f")
    window.press("space")
    window.press("return")
    assert window.inputs <= 15 and not window.has("anyway")
    assert window.wait().battle_scene.battle.observe(None).turn == 2


def test_execute_asks_first_if_the_plan_is_shown_to_kill_a_hero(window):
    duel(window, ogre("Delay, Use smash", damage=99)).press("shift+d", "return")
    assert window.has("anyway")
    window.press("return")
    assert window.battle_scene.asking and not window.has("anyway")
    window.press("return", "y")
    assert window.wait().scene.winner == "enemy"


def test_execute_asks_first_if_the_plan_is_shown_to_madden_a_hero(window):
    duel(window, ogre("Use smash", damage=99, color="white")).press("shift+d", "return")
    assert window.has("anyway")


def test_a_plan_that_only_hurts_is_run_at_once(window):
    duel(window, ogre("Use smash", damage=5)).press("shift+d", "return")
    assert not window.has("anyway") and not window.battle_scene.asking


def test_no_number_of_enters_runs_a_turn_with_no_orders(window):
    duel(window).press(*["return"] * 6)
    assert window.battle_scene.asking and window.drafts.observation.turn == 1


def shover(**keys):
    return {"attacks": {"shove": {"damage": 1, "effects": [{"do": "push", "amount": 2}]}}, **keys}


def test_a_click_follows_a_foe_that_the_plan_has_shoved_and_keeps_out_of_its_moved_tell(window):
    duel(window, ogre("Delay 3, Use smash"), **shover(justice=60))
    window.drafts.set(parse("Use shove Right"))
    assert (6, 4) in tells_as_moved(window.drafts.observation, window.drafts.preview)[0].squares
    window.drafts.set(window.drafts.attacking("ogre"))
    hits = [hit.event.unit for hit in window.drafts.preview.hits]
    assert window.orders().startswith("Use shove Right") and hits == ["ogre"] * 4


def test_a_click_never_takes_away_an_attack_that_was_given_by_hand(window):
    duel(window, ogre(), ogre(at=(0, 0), name="troll"), **shover(justice=40))
    window.drafts.set(parse("Use shove Right"))
    window.click_square((0, 0))
    assert window.orders().startswith("Use shove Right, Move")


def test_a_second_click_takes_the_attacks_that_would_fall_on_a_dead_foe(window):
    duel(window, monster("imp", (4, 3), "", hp=1), ogre(at=(2, 3))).click_square((4, 3))
    window.click_square((2, 3))
    assert window.orders() == "Attack Right, Attack Left * 4"


@pytest.mark.parametrize(
    ("foe", "orders"),
    [("", "Move Up"), ("Move Up, Move Down", "Delay 2, Move Up"), ("Use smash, Move Down", "Move Up")],
)
def test_a_click_waits_for_the_cursor_only_if_the_turn_lasts_and_the_wait_is_safe(window, foe, orders):
    units = hero("ann", (3, 3)), ogre(foe)
    window.fight(scenario(ROOM, *units, options={"tells": "all"})).drafts.cursor = 3
    window.click_square((3, 2))
    assert window.orders() == orders


def test_a_click_steps_out_of_a_fire_even_if_it_cannot_reach(window):
    window.fight(scenario("%A#.. ..#..", hero("ann", (1, 0)), ogre(at=(4, 0)))).click_square((4, 0))
    assert window.orders().startswith("Move Down")


def test_a_click_on_water_says_that_it_is_water(window):
    window.fight(scenario("%.~..", hero("ann", (1, 0)), ogre(at=(4, 0)))).click_square((2, 0))
    assert window.scene.toast_text == "Ann cannot stand there: it is water"
