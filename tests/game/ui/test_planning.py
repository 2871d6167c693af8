import pygame
import pytest

from tests.support.fights import effect, hero, monster, scenario, weapon
from tests.support.keys import holding

ROOM = "....... ....... ....... E......"


def duel(window, rows=ROOM, **keys):
    return window.fight(scenario(rows, hero("ann", (1, 1), **keys), monster("ogre", (4, 1), *[""] * 3)))


def test_a_click_on_a_square_paths_round_walls(window):
    duel(window, "..#.... ..#.... .......").click_square((3, 1))
    assert window.orders() == "Move Down, Move Right * 2, Move Up"


def test_a_square_too_far_is_walked_toward_and_says_so(window):
    duel(window, justice=30).click_square((6, 3))
    assert len(window.drafts.plan.steps) == 3
    assert "as far as" in window.scene.toast_text


def test_of_two_equal_paths_the_one_clear_of_a_tell_is_taken(window):
    ogre = monster("ogre", (2, 0), "Attack Left", weapon=weapon(tell=True))
    window.fight(scenario("... ...", hero("ann", (0, 0)), ogre)).click_square((1, 1))
    assert window.orders() == "Move Down, Move Right"


@pytest.mark.parametrize(
    ("arms", "orders"),
    [
        (weapon(), "Move Right * 2, Attack Right * 4"),
        (weapon(speed="fast", flurry=4), "Move Right * 2, Flurry 4 Right"),
        (weapon(speed="slow", wind_up=[3, 3]), "Move Right * 2, Wind Up 3, Attack Right"),
    ],
)
@pytest.mark.parametrize("by", ["mouse", "keyboard"])
def test_approach_and_attack_takes_at_most_three_inputs(window, arms, orders, by):
    units = hero("bo", (0, 3)), hero("ann", (1, 1), justice=60, weapon=arms), monster("ogre", (4, 1), "")
    window.fight(scenario(ROOM, *units))
    if by == "mouse":
        window.click_square((1, 1))
        window.click_square((4, 1))
    else:
        window.press("2", "f", "f")
    assert sorted(window.orders("ann").split(", ")) == sorted(orders.split(", "))
    assert window.inputs <= 3


def test_a_click_on_debris_attacks_it(window):
    duel(window, "....... %...... .......", justice=20).click_square((0, 1))
    assert window.orders() == "Attack Left * 2"


def test_stepping_away_after_a_full_attack_gives_up_the_last_swing(window):
    duel(window, justice=50).click_square((4, 1))
    window.click_square((3, 2))
    assert window.orders() == "Move Right * 2, Attack Right * 2, Move Down"


def test_undo_and_redo_walk_through_every_edit(window):
    duel(window).press("d", "x", "shift+s")
    assert window.orders() == "Move Right, Delay, Attack Down"
    window.press("z")
    window.click("undo")
    assert window.orders() == "Move Right"
    window.press("y", "delete", "z")
    assert window.orders() == "Move Right, Delay"


def test_an_illegal_order_is_refused_with_the_rules_own_reason(window):
    duel(window).press(*"ddaad", "d")
    assert len(window.drafts.plan.steps) == 5
    assert window.scene.toast_text == "At most 5 moves a turn, and this is 6"
    window.press("c")
    assert window.scene.toast_text == "Only a slow weapon can Wind Up"


def test_a_step_is_edited_on_the_timeline_by_mouse(window):
    duel(window).press("d", "d", "s")
    window.click("step:ann:2", "One attack:up")
    window.click("step:ann:1", "insert")
    window.click("step:ann:4", "earlier")
    assert window.orders() == "Delay, Move Right, Move Down, Attack Up"
    window.click("step:ann:2", "remove", "step:ann:6", "Move:left")
    assert window.orders() == "Delay, Move Down, Attack Up, Delay 2, Move Left"


def test_a_step_is_edited_on_the_timeline_by_keyboard(window):
    duel(window).press("d", "s", "d", "v", "right", "return", "delete", "escape")
    assert window.orders() == "Move Right * 2"


def test_typed_orders_may_be_in_everyday_words(window):
    duel(window).press("t")
    window.type("I'll go down & hit left, thanks")
    assert window.scene._note()[0] == "Reads as: Move Down, Attack Left"
    window.press("return")
    assert window.orders() == "Move Down, Attack Left"


def test_typed_notation_is_checked_before_it_is_taken(window):
    duel(window).press("t")
    window.type("move  DOWN*2, atack left")
    window.press("return")
    assert window.scene.takes_text, "a bad line keeps the field open"
    window.press(*["backspace"] * 10)
    window.type("Attack Left")
    window.press("return")
    assert window.orders() == "Move Down * 2, Attack Left"


def test_the_last_plan_can_be_repeated(window):
    assert "no orders last turn" in duel(window).target("repeat").refusal
    window.press("d", "shift+d", "return")
    window.wait().click("repeat")
    assert window.orders() == "Move Right, Attack Right"


def test_the_ai_plans_one_hero_on_request(window):
    window.fight(
        scenario(ROOM, hero("ann", (3, 1)), hero("bo", (0, 0)), monster("ogre", (4, 1), "", actions=0))
    )
    window.click("auto")
    assert "Attack" in window.orders("ann")
    assert window.orders("bo") == ""


def test_skills_special_moves_and_escape_are_in_the_more_menu(window):
    mend = {"effects": [effect("heal", 5, on="self")]}
    duel(window, skills={"mend": mend}, moves={"dash": {"distance": 2}})
    window.click("more", "use:mend", "more", "Dash:down", "move", "Move:left", "close", "more", "escape")
    assert window.orders() == "Use mend, Use dash Down, Move Left, Escape"
    window.click("execute")
    assert window.wait().scene.winner == "escaped"


def test_a_right_click_stacks_on_an_ally_whom_a_left_click_would_select(window):
    window.fight(scenario(ROOM, hero("ann", (1, 1)), hero("bo", (2, 1)), monster("ogre", (5, 1), "")))
    window.click_square((2, 1), button=3)
    window.click("walk")
    assert window.orders("ann") == "Move Right"


def test_a_right_click_finds_a_monster_where_it_is_drawn_and_not_where_it_stands_now(window):
    ogre = monster("ogre", (5, 1), "Move Left, Attack Left", weapon=weapon(tell=True))
    window.fight(scenario(ROOM, hero("ann", (1, 1)), ogre)).press(".")
    assert window.view.mode.shown.observation.units["ogre"].at == (4, 1)
    window.click_square((4, 1), button=3)
    window.click("reckless:ogre")
    assert "Attack Right" in window.orders("ann")


def test_executing_with_a_hero_unplanned_asks_first(window):
    duel(window).press("return")
    assert window.has("anyway")
    window.press("escape")
    assert window.battle_scene.asking


def test_the_timeline_scrolls_to_a_far_step_and_back(window):
    duel(window).press("t")
    window.type("Delay 30, Move Up")
    window.press("return")
    assert window.has("step:ann:31") and not window.has("step:ann:1")
    window.wheel(window.view.layout.timeline.center, -40)
    assert window.has("step:ann:1")


def test_a_large_board_zooms_and_pans_and_clicks_still_land(window):
    window.fight(scenario(" ".join(["." * 30] * 30), hero("ann", (15, 15)), monster("ogre", (19, 15), "")))
    camera, middle = window.view.board.camera, window.view.layout.board.center
    zoom = camera.zoom
    with holding(pygame.KMOD_CTRL):
        window.wheel(middle, -1)
    assert camera.zoom > zoom
    before = camera.point(0, 0)
    window.drag(middle, (middle[0] + 50, middle[1]))
    assert camera.point(0, 0) == pytest.approx((before[0] + 50, before[1]), abs=1)
    assert window.orders() == "", "a drag is not a click"
    window.click_square((15, 17))
    assert window.orders() == "Move Down * 2"


def test_a_square_behind_debris_says_to_break_through(window):
    duel(window, "..%.... ..%.... ..%....").click_square((5, 2))
    assert "click debris" in window.scene.toast_text


def test_left_and_right_keep_to_one_lane_of_the_timeline(window):
    duel(window).press("v", "right", "right")
    assert window.scene.focus == "step:ann:1"
