import pytest

from tests.support.fights import hero, monster, run, weapon


def archer(*script, **keys):
    return hero("a", (0, 0), *(script or ["Attack Right"]), weapon=weapon(**{"range": 3, **keys}))


@pytest.mark.parametrize(("x", "hp"), [(3, 95), (4, 100)])
def test_an_attack_runs_up_to_its_range(x, hp):
    assert run(".....", archer(), monster("m", (x, 0))).m.hp == hp


def test_it_passes_over_allies_and_takes_only_the_first_monster():
    out = run("....", archer(), hero("b", (1, 0)), monster("far", (3, 0)), monster("near", (2, 0)))
    assert (out.b.hp, out.near.hp, out.far.hp) == (40, 95, 100)


@pytest.mark.parametrize("rows", [".#.", ".%."])
def test_structures_and_debris_stop_the_lines_of_both_sides(rows):
    out = run(rows, archer(), monster("m", (2, 0), "Attack Left", weapon=weapon(range=3)))
    assert (out.a.hp, out.m.hp) == (40, 100)


def test_attacks_aim_after_everyone_has_moved():
    out = run(".. ..", archer("Attack Right * 2"), monster("m", (1, 1), "Move Up, Move Down"))
    assert out.events("attacked", "targets") == [["m"], []]


def test_mutual_kills_happen():
    out = run("..", archer(damage=100), monster("m", (1, 0), "Attack Left", weapon=weapon(damage=40)))
    assert (out.a.state, out.m.state, out.winner) == ("dead", "dead", "draw")


def test_a_monster_killed_in_this_step_still_shields_the_one_behind():
    out = run("...", archer(), {**archer(), "id": "b"}, monster("m", (1, 0), hp=5), monster("n", (2, 0)))
    assert (out.n.hp, len(out.events("damaged"))) == (100, 1)


def test_all_hits_of_a_flurry_go_to_one_target_in_one_step():
    out = run("...", archer("Flurry 3 Right", speed="fast"), monster("m", (1, 0), hp=8), monster("n", (2, 0)))
    assert (out.steps, out.m.state, out.n.hp) == ([1], "dead", 100)


def test_each_hit_of_a_flurry_is_rounded_by_itself():
    assert (
        run("..", archer("Flurry 3 Right", speed="fast"), monster("m", (1, 0), resist={"red": 0.5})).m.hp
        == 94
    )


def test_a_monsters_line_passes_over_monsters_and_hits_every_player_in_full():
    spitter = monster("m", (0, 0), "Attack Right", weapon=weapon(range=3))
    out = run("....", spitter, monster("n", (1, 0)), hero("a", (2, 0)), hero("b", (2, 0)), hero("c", (3, 0)))
    assert (out.n.hp, out.a.hp, out.b.hp, out.c.hp) == (100, 35, 35, 35)


def test_a_large_monster_runs_a_line_from_every_square_of_its_facing_edge():
    giant = monster("m", (0, 0), "Attack Right", size=[2, 3], weapon=weapon(range=2))
    out = run(".... ..#. .... ....", giant, *(hero(name, (3, y)) for y, name in enumerate("abcd")))
    assert (out.a.hp, out.b.hp, out.c.hp, out.d.hp) == (35, 40, 35, 40)


def test_a_large_monster_is_hit_once_on_any_of_its_squares():
    piercer = hero("a", (0, 1), "Attack Right", weapon=weapon(shape="pierce", range=3))
    assert run("... ...", piercer, monster("m", (1, 0), size=[2, 2])).m.hp == 95


def test_limited_targets_are_those_who_have_stood_there_longest():
    grappler = monster("m", (2, 0), "Delay 2, Attack Left", weapon=weapon(targets=2))
    out = run(
        "...",
        hero("last", (1, 0), "Move Left, Move Right"),
        hero("second", (0, 0), "Move Right"),
        hero("first", (1, 0), "Move Up * 2"),
        grappler,
    )
    assert (out.first.hp, out.second.hp, out.last.hp) == (35, 35, 40)


def test_standing_time_carries_across_turns_and_setup_order_breaks_ties():
    grappler = monster("m", (2, 0), "", "Attack Left", weapon=weapon(targets=1))
    out = run("...", hero("a", (0, 0), "Move Right"), hero("b", (1, 0)), hero("c", (1, 0)), grappler)
    assert (out.a.hp, out.b.hp, out.c.hp) == (40, 35, 40)


def test_a_weapon_may_take_several_targets():
    out = run("....", archer(targets=2), *(monster(name, (x, 0)) for x, name in enumerate("lmn", start=1)))
    assert (out.l.hp, out.m.hp, out.n.hp) == (95, 95, 100)


def test_a_weapon_with_friendly_fire_stops_at_an_ally():
    out = run("...", archer(friendly_fire=True), hero("b", (1, 0)), monster("m", (2, 0)))
    assert (out.b.hp, out.m.hp) == (35, 100)


def test_a_monster_with_friendly_fire_hits_monsters_too():
    wild = monster("m", (0, 0), "Attack Right", weapon=weapon(range=2, friendly_fire=True))
    out = run("...", wild, monster("n", (1, 0)), hero("a", (2, 0)))
    assert (out.m.hp, out.n.hp, out.a.hp) == (100, 95, 35)
