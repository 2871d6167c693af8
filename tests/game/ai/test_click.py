"""The plan that a click on a target asks for."""

import pytest

from components.grid import Action
from game.ai.zobo.heroes.click import assault
from game.match import Scripts
from systems.zobo.notation import parse, write_actions
from tests.support.fights import effect, hero, monster, start, weapon

ROOM = "....... " * 5
SLOW = weapon(damage=10, speed="slow", wind_up=[1, 3], per_charge=10)


def click(rows, *units, on="m", after="", **keys):
    """The orders for the hero `h`, which the fight must accept."""
    battle = start(rows, *units, **keys)
    while battle.pending.unit != "h":
        Scripts(battle).answer(battle.pending)
    picture = battle.observe("player")
    orders = write_actions(assault(picture, picture.units["h"], on, parse(after).steps))
    assert battle.why_not(orders) is None
    return orders


@pytest.mark.parametrize(
    ("keys", "orders"),
    [
        ({}, "Move Right * 2, Attack Right * 5"),
        ({"justice": 40}, "Move Right * 2, Attack Right * 2"),
        ({"justice": 20}, "Move Right * 2"),
        ({"weapon": weapon(range=3)}, "Attack Right * 5"),
        ({"weapon": weapon(speed="fast", flurry=3)}, "Move Right * 2, Flurry 3 Right, Flurry 2 Right"),
        ({"weapon": SLOW, "justice": 60}, "Move Right * 2, Wind Up 3, Attack Right"),
        ({"weapon": SLOW, "justice": 30, "start": {"charges": 1}}, "Move Right * 2, Attack Right"),
        ({"weapon": SLOW, "justice": 30}, "Move Right * 2, Wind Up"),
        ({"weapon": weapon(damage=0)}, "Move Right * 2, Attack Right * 5"),
        ({"moves": {"dash": {"distance": 2}}, "justice": 40}, "Move Right * 2, Attack Right * 2"),
    ],
)
def test_it_walks_straight_up_and_attacks_with_all_that_is_left(keys, orders):
    assert click(ROOM, hero("h", (0, 2), **keys), monster("m", (3, 2))) == orders


def test_it_goes_on_from_the_orders_already_given():
    orders = click(ROOM, hero("h", (0, 1), justice=50), monster("m", (3, 2)), after="Delay, Move Down")
    assert orders == "Delay, Move Down, Move Right * 2, Attack Right * 2"


def test_it_adds_nothing_when_no_actions_are_left():
    assert (
        click(ROOM, hero("h", (0, 2), justice=20), monster("m", (3, 2)), after="Move Up * 2") == "Move Up * 2"
    )


def test_it_walks_as_far_as_it_can_towards_a_distant_target():
    assert click("." * 12, hero("h", (0, 0)), monster("m", (11, 0))) == "Move Right * 5"


def test_it_waits_for_a_monster_whose_tell_shows_that_it_is_coming():
    comer = monster("m", (4, 0), "Move Left * 3, Use spit Right", attacks={"spit": {"damage": 5}})
    assert click(".....", hero("h", (0, 0), justice=30), comer) == "Delay 2, Attack Right * 3"


def smasher(orders, **keys):
    return monster("m", (3, 2), orders, attacks={"smash": {"shape": "burst", "damage": 30, **keys}})


def test_it_gives_up_attacks_to_dodge():
    orders = click(ROOM, hero("h", (2, 2), justice=50), smasher("Delay, Use smash"))
    assert orders == "Attack Right, Move Left, Move Right, Attack Right * 2"


def test_it_sets_off_in_time_to_outrun_a_wide_tell():
    orders = click(ROOM, hero("h", (2, 2), justice=80), smasher("Delay 2, Use smash", range=2))
    assert orders == "Attack Right, Move Left * 2, Move Right * 2, Attack Right * 3"


def test_it_does_not_walk_back_into_a_tell_after_a_dodge():
    orders = click(ROOM, hero("h", (2, 2), justice=40), smasher("Delay 3, Use smash"), after="Move Left")
    assert orders == "Move Left, Delay 3, Move Right, Attack Right * 2"


def test_it_attacks_from_under_a_tell_that_it_cannot_leave():
    assert click(ROOM, hero("h", (2, 2), justice=50), smasher("Use smash", range=9)) == "Attack Right * 5"


def test_it_ends_the_turn_outside_an_aura():
    aura = {"p": {"when": "turn-end", "effects": [effect("damage", 9, color="red", on="foes", radius=1)]}}
    orders = click(ROOM, hero("h", (2, 2), justice=50), monster("m", (3, 2), passives=aura))
    assert orders == "Attack Right * 4, Move Left"


def test_a_ranged_hero_spends_spare_moves_on_keeping_their_distance():
    orders = click(ROOM, hero("h", (2, 2), justice=70, weapon=weapon(range=3)), monster("m", (3, 2)))
    assert parse(orders).steps.count(Action("move", "left")) == 2 and orders.count("Move") == 1


def test_it_follows_a_queue_that_is_shown_whole():
    walker = monster("m", (3, 2), "Move Down, Move Down")
    orders = click(ROOM, hero("h", (2, 4), justice=30), walker, options={"tells": "all"})
    assert orders == "Delay, Attack Right * 3"


def test_it_waits_out_a_tell_when_that_costs_nothing():
    smasher = monster("m", (3, 2), "Use smash", attacks={"smash": {"shape": "burst", "damage": 30}})
    assert click(ROOM, hero("h", (1, 2), justice=40), smasher) == "Delay, Move Right, Attack Right * 3"


@pytest.mark.parametrize("resist", [0, -1])
def test_the_chosen_target_is_attacked_whatever_it_resists(resist):
    assert click("..", hero("h", (0, 0)), monster("m", (1, 0), resist={"red": resist})) == "Attack Right * 5"


def test_it_steps_round_another_monster_for_a_clear_shot():
    units = hero("h", (0, 0), weapon=weapon(range=4)), monster("n", (1, 0)), monster("m", (2, 0))
    assert click("... ...", *units) == "Move Down, Move Right * 2, Attack Up * 5"


def test_it_attacks_debris():
    orders = click("..%..", hero("h", (0, 0), justice=30), monster("m", (4, 0)), on=(2, 0))
    assert orders == "Move Right, Attack Right * 2"


def test_it_attacks_the_debris_that_bars_the_way():
    assert (
        click("..%..", hero("h", (0, 0), justice=30), monster("m", (4, 0))) == "Move Right, Attack Right * 2"
    )


def test_it_treats_an_insane_ally_with_white():
    units = (
        hero("h", (0, 0), weapon=weapon("white")),
        hero("p", (2, 0), start={"sp": 0}),
        monster("m", (5, 0)),
    )
    assert click("......", *units, on="p") == "Move Right, Attack Right * 5"


def test_it_does_nothing_about_a_target_that_it_cannot_get_to():
    assert click("..#..", hero("h", (0, 0)), monster("m", (4, 0))) == ""


def test_it_does_nothing_about_a_monster_that_has_yet_to_arrive():
    assert click(ROOM, hero("h", (0, 0)), monster("n", (6, 4)), monster("m", (1, 0), arrives=3)) == ""
