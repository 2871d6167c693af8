import pytest

from tests.support.fights import hero, monster, run, weapon

FAR = monster("m", (3, 0))


@pytest.mark.parametrize(("damage", "rows"), [(9, ".%.."), (10, "....")])
@pytest.mark.parametrize("color", ["white", "black", "pale"])
def test_debris_has_ten_hp_and_takes_plain_damage_of_any_color(color, damage, rows):
    assert run(".%..", hero("a", (0, 0), "Attack Right", weapon=weapon(color, damage)), FAR).map == rows


def test_a_file_may_set_its_hp_and_damage_adds_up_over_turns():
    out = run(".%..", hero("a", (0, 0), "Attack Right * 2", "Attack Right"), FAR, debris_hp=12)
    assert (out.events("terrain-hit", "hp"), out.map) == ([7, 2, 0], "....")


def test_broken_debris_is_gone_only_from_the_next_step():
    shooter = hero("a", (0, 0), "Attack Right", weapon=weapon(damage=10))
    second = hero("b", (0, 0), "Attack Right, Move Right", weapon=weapon(range=3))
    out = run(".%..", shooter, second, FAR)
    assert (out.m.hp, out.b.at) == (100, (1, 0))


def test_a_monster_breaks_debris_too():
    assert run("..%.", hero("a", (0, 0)), monster("m", (3, 0), "Attack Left * 2")).map == "...."


def test_debris_behind_the_target_is_spared():
    out = run(
        "..%", hero("a", (0, 0), "Attack Right", weapon=weapon(damage=10, range=2)), monster("m", (1, 0))
    )
    assert out.map == "..%"


@pytest.mark.parametrize(
    ("extreme", "damage", "rows"), [(False, 999, ".#.."), (True, 49, ".#.."), (True, 50, "....")]
)
def test_only_an_extreme_weapon_harms_a_structure(extreme, damage, rows):
    assert (
        run(".#..", hero("a", (0, 0), "Attack Right", weapon=weapon(damage=damage, extreme=extreme)), FAR).map
        == rows
    )
