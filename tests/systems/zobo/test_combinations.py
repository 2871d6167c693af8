"""Tiles, parts, phases and things, met together."""

import pytest

from game.api import ScenarioError
from tests.support.fights import effect, hero, monster, run, start, weapon

FAR = monster("far", (5, 0))
BASHER = hero("a", (0, 0), "Attack Right", "")


def grower(at, **keys):
    return monster("m", at, hp=10, phases=[{"below": 50, "size": [2, 2]}], **keys)


def test_a_keg_pushed_into_fire_sets_off_the_next():
    kegs = [{"id": f"k{x}", "from": "powder-keg", "side": "neutral", "at": [x, 0]} for x in (1, 3)]
    a = hero("a", (0, 0), "Attack Right", weapon=weapon(damage=0, effects=[effect("push", 1)]))
    out = run("..A...", a, *kegs, monster("m", (4, 0)))
    assert (out.k1.state, out.k3.state, out.m.hp, out.a.hp) == ("dead", "dead", 85, 40)


def test_a_mine_goes_off_once_under_two_heroes():
    out = run(".*....", hero("a", (0, 0), "Move Right"), hero("b", (0, 0), "Move Right"), FAR)
    assert (out.a.hp, out.b.hp) == (28, 28)


def test_a_fliers_part_flies_until_its_owner_lands():
    m = monster("m", (3, 0), "Move Left", hp=10, flies=True, phases=[{"below": 50, "flies": False}])
    arm = monster("arm", (3, 1), part_of="m")
    a = hero("a", (1, 0), "", "Attack Right", "")
    assert run(".... ..__", {**a, "script": [""]}, m, arm).arm.state == "ok"
    out = run(".... ..__", a, m, arm)
    assert (out.m.state, out.arm.state) == ("ok", "dead")


def test_parts_follow_an_owner_that_must_go_elsewhere_to_grow():
    out = run("..#... .##... ......", BASHER, grower((1, 0)), monster("arm", (0, 1), part_of="m"))
    assert (out.m.at, out.arm.at) == ((3, 1), (2, 2))


def test_a_part_does_not_leave_its_owner_to_grow():
    out = run("...#.. ####..", BASHER, grower((1, 0), part_of="boss"), monster("boss", (2, 0)))
    assert (out.m.at, out.m.phase) == ((1, 0), 2)


@pytest.mark.parametrize(("status", "x"), [("held", 1), ("stunned", 3)])
def test_a_hold_on_a_part_stops_its_owner_and_a_stun_does_not(status, x):
    a = hero("a", (0, 0), "Attack Right", weapon=weapon(effects=[effect("status", status=status)]))
    m = monster("m", (1, 1), "Move Left, Move Right * 2")
    out = run("..... #....", a, monster("arm", (1, 0), part_of="m"), m)
    assert (out.m.at[0], out.arm.at[0]) == (x, x)


def test_a_tile_laid_underfoot_is_felt_as_the_turn_ends_and_not_entered():
    flood = {"below": 50, "effects": [effect("tile", tile="fire", zone="z")]}
    a = hero("a", (0, 0), "Attack Right")
    assert run("..", a, monster("m", (1, 0), hp=10, phases=[flood]), zone={"z": {"at": [0, 0]}}).a.hp == 36


def test_an_arrival_does_not_enter_its_tile():
    assert run("..!...", hero("a", (0, 0), "", ""), monster("m", (2, 0), arrives=2), FAR).m.hp == 100


def test_a_swap_onto_a_portal_goes_through_it():
    a = hero("a", (0, 0), "Attack Right", weapon=weapon(effects=[effect("swap")]))
    out = run(".P...P", a, monster("m", (1, 0)))
    assert (out.a.at, out.m.at) == ((5, 0), (0, 0))


def test_a_last_stand_outlasts_the_fall_into_a_chasm_but_not_the_turn():
    m = monster("m", (2, 0), "Attack Left", weapon=weapon(effects=[effect("push", 1)]))
    out = run("_..", hero("a", (1, 0), "", fortitude=120), m)
    assert (len(out.events("endured")), out.a.state) == (1, "dead")


def test_a_stunned_units_next_line_waits():
    a = hero(
        "a", (0, 0), "Attack Right", weapon=weapon(effects=[effect("status", status="stunned", duration=2)])
    )
    out = run("...", a, monster("m", (1, 0), "Delay, Attack Left", "Attack Left"))
    assert (out.steps, out.a.hp) == ([1, 0, 1], 32)


def test_an_npc_needs_room_in_a_placement_zone_only_if_it_stands_there():
    keys = {"placement": [{"at": [1, 0]}], "options": {"stack": 1}}
    assert start("......", hero("a", None), hero("n", (3, 0), npc=True), FAR, **keys).pending.unit == "a"
    with pytest.raises(ScenarioError, match="too small: one player fits"):
        start("......", hero("a", None), hero("n", (1, 0), npc=True), FAR, **keys)


@pytest.mark.parametrize(("rows", "may"), [(".!....", False), (".!!...", True)])
def test_a_placement_zone_offers_hazards_only_if_it_has_nothing_else(rows, may):
    battle = start(rows, hero("a", (0, 0)), FAR, placement=[{"at": [1, 0], "size": [2, 1]}])
    assert (battle.why_not("Place 1 0") is None) == may


def test_units_find_room_on_a_map_that_is_all_fire():
    out = run("AAA", hero("a", None), monster("m", None))
    assert (out.a.at, out.a.hp) == ((0, 0), 40) and out.m.at != out.a.at
