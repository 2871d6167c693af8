"""Impacts, charges, and the effects that move, kill and spawn."""

import pytest

from systems.core.spawning import MOST_ON_FIELD
from tests.support.fights import asking, effect, hero, monster, run, start, weapon


def striker(*effects, script=("Attack Right",), at=(0, 0), **keys):
    return hero("a", at, *script, weapon=weapon(damage=0, range=9, effects=list(effects)), **keys)


@pytest.mark.parametrize(
    ("rows", "hp", "x"),
    [("......", 100, 4), ("...", 95, 2), ("...#", 95, 2), ("..%", 95, 1), ("...~..", 100, 3)],
)
def test_a_push_that_is_stopped_short_has_its_impact(rows, hp, x):
    out = run(rows, striker(effect("push", 3, impact=5)), monster("m", (1, 0)))
    assert (out.m.hp, out.m.at) == (hp, (x, 0))


def test_an_impact_harms_a_breakable_tile_and_not_a_structure():
    def left(rows):
        return run(rows, striker(effect("push", 1, impact=60)), monster("m", (1, 0))).map

    assert [left("..%"), left("..#")] == ["...", "..#"]


def test_an_impact_has_its_colour_resistances_and_no_level_factor():
    shove = weapon(damage=0, effects=[effect("push", 1, impact=10, color="white")])
    a = hero("a", (0, 0), suit={"resist": {"white": 0.5}}, temperance=300)
    out = run("..", a, monster("m", (1, 0), "Attack Left", level=3, weapon=shove))
    assert (out.a.hp, out.a.sp) == (40, 35)
    assert [(event["cause"], event["giver"]) for event in out.events("damaged")] == [("impact", "m")]


def test_a_pull_has_no_impact_on_its_user_but_has_on_what_is_between():
    pull = effect("pull", 9, impact=5)
    assert run("....", striker(pull), monster("m", (3, 0))).events("damaged") == []
    out = run("....", striker(pull), hero("b", (1, 0)), monster("m", (3, 0)))
    assert (out.a.hp, out.b.hp, out.m.hp) == (40, 35, 95)


@pytest.mark.parametrize(("keys", "at", "hp"), [({}, (1, 0), 100), ({"pushable": True}, (2, 0), 95)])
def test_a_large_monster_moves_only_if_it_is_pushable(keys, at, hp):
    out = run(".... ....", striker(effect("push", 2, impact=5)), monster("m", (1, 0), size=[2, 2], **keys))
    assert (out.m.at, out.m.hp) == (at, hp)


def test_a_keg_pushed_into_fire_blows_up():
    keg = {"id": "keg", "from": "powder-keg", "side": "neutral", "at": [1, 0]}
    out = run("...^.", striker(effect("push", 2)), keg, monster("m", (4, 0)))
    assert (out.keg.state, out.m.hp, out.a.hp) == ("dead", 85, 40)


@pytest.mark.parametrize(("recoil", "hp"), [(False, 100), (True, 94)])
def test_a_charge_harms_whoever_stops_it(recoil, hp):
    m = monster("m", (4, 0), "Use gore Left", moves={"gore": {"distance": 4, "impact": 6, "recoil": recoil}})
    out = run(".....", hero("a", (1, 0)), m)
    assert (out.m.at, out.m.hp, out.a.at, out.a.hp) == ((2, 0), hp, (1, 0), 34)


def test_a_charge_that_runs_its_length_harms_nobody_and_one_with_no_room_still_strikes():
    moves = {"rush": {"distance": 2, "impact": 6}}
    assert run("....", hero("a", (0, 0), "Use rush Right", moves=moves), monster("m", (3, 0))).m.hp == 100
    assert run("....", hero("a", (2, 0), "Use rush Right", moves=moves), monster("m", (3, 0))).m.hp == 94


def test_a_charge_is_told_and_so_is_the_attack_after_it():
    m = monster("m", (4, 0), moves={"gore": {"distance": 3, "impact": 6}}, weapon=weapon(tell=True))
    battle = start("..... .....", hero("a", (0, 1)), m)
    battle.submit("Use gore Left, Attack Down")
    tells = battle.observe("player").tells
    assert [(tell.damage, tell.squares) for tell in tells] == [(6, ((3, 0), (2, 0), (1, 0))), (5, ((1, 1),))]


def test_kill_takes_all_hp_whatever_resists():
    out = run("..", striker(effect("kill")), monster("m", (1, 0), resist={"red": 0}, phases=[{"below": 50}]))
    assert (out.m.hp, out.winner) == (0, "player")


def test_teleport_takes_the_zones_first_square_with_room():
    zone = {"z": {"squares": [[3, 0], [0, 0], [4, 0], [2, 0]]}}
    out = run("...#.", striker(effect("teleport", zone="z")), monster("m", (1, 0)), zone=zone)
    assert out.m.at == (4, 0)


def test_swap_needs_a_target_of_the_users_size_and_a_square_to_itself():
    swap = striker(effect("swap"))
    out = run("!...", swap, monster("m", (2, 0)))
    assert (out.a.at, out.m.at, out.m.hp) == ((2, 0), (0, 0), 94)
    assert run("....", swap, monster("m", (2, 0), size=[2, 1])).a.at == (0, 0)
    assert run("....", swap, hero("b", (0, 0)), monster("m", (2, 0))).a.at == (0, 0)


def caller(*script, **spawn):
    return monster(
        "m", (2, 0), *script, skills={"call": {"effects": [effect("spawn", monster="imp", **spawn)]}}
    )


def test_spawns_take_the_nearest_free_squares_and_nothing_happens_with_none():
    out = run(".#... ##.##", hero("a", (4, 0)), caller("Use call", amount=9))
    assert out.events("arrived", "at") == [[2, 1], [3, 0], [0, 0]]
    assert list(out.result["units"]) == ["a", "m", "imp-1", "imp-2", "imp-3"]


def test_spawns_take_a_zones_first_free_squares_on_any_side():
    zone = {"z": {"squares": [[4, 0], [2, 0], [0, 0], [1, 0]]}}
    out = run(".....", hero("a", (4, 0)), caller("Use call", amount="d4", zone="z", side="player"), zone=zone,
              rolls={"amount": [3]})  # fmt: skip
    assert out.events("arrived", "at") == [[0, 0], [1, 0]]
    assert out.events("spawned", "side") == ["player"] * 2


def test_ids_are_never_used_again_and_a_spawn_is_asked_from_the_next_turn():
    a = hero("a", (0, 0), "Attack Right", "", weapon=weapon(damage=50))
    out = run("...", a, caller("Use call", "Use call"))
    assert out.events("spawned", "unit") == ["imp-1", "imp-2"]
    assert [answer.unit for answer in out.battle.answers] == ["m", "a", "m", "a"]
    assert asking("imp-2", out.battle).pending.side == "enemy"


def test_the_limit_is_on_those_on_the_grid_however_many_have_fallen():
    purge = {"purge": {"effects": [effect("kill", on="others")]}}
    m = caller("Use call", "Use purge", "Use call", amount=200)
    m["skills"] |= purge
    out = run(" ".join(["." * 20] * 20), hero("a", (0, 0)), m)
    states = [unit["state"] for unit in out.result["units"].values()]
    assert (states.count("ok"), states.count("dead")) == (MOST_ON_FIELD, MOST_ON_FIELD - 2)


def test_a_unit_summoned_by_a_fall_keeps_the_fight_going_until_it_has_arrived():
    m = monster(
        "m", (1, 0), hp=1, passives={"p": {"when": "fall", "effects": [effect("summon", unit="heir")]}}
    )
    out = run("...", hero("a", (0, 0), "Attack Right"), m, monster("heir", (2, 0), summoned=True))
    assert (out.winner, out.heir.state) == (None, "ok")
