"""The rules of the three shipped mods."""

import pytest

from tests.support.fights import effect, hero, monster, run


def test_each_hit_heats_its_striker_who_burns_at_the_top_and_cools_as_the_turn_ends():
    ada = hero("a", (0, 0), "Attack Right * 5", heat_max=3)
    out = run("..", ada, monster("m", (1, 0)), mods=["heat"], options={"overheat_damage": 7})
    assert (out.a.hp, out.a.heat, out.m.heat) == (33, 1, 0)


def test_venting_takes_rolled_heat_away():
    vent = {"vent": {"at": "end", "effects": [effect("vent", "1d4", on="self")]}}
    ada = hero("a", (0, 0), "Use vent, Attack Right * 5", heat_max=9, skills=vent)
    out = run("..", ada, monster("m", (1, 0)), mods=["heat"], options={"cooling": 0}, rolls={"amount": [3]})
    assert out.a.heat == 2


@pytest.mark.parametrize(
    ("slide", "crampons", "x"), [(1, False, 2), (9, False, 4), (0, False, 1), (9, True, 1)]
)
def test_a_step_on_ice_slides_on_until_something_is_in_the_way(slide, crampons, x):
    ada = hero("a", (0, 0), "Move Right", crampons=crampons)
    assert run("......", ada, monster("m", (5, 0)), mods=["ice"], options={"slide": slide}).a.at == (x, 0)


def test_an_egg_hatches_a_turn_after_it_is_laid_beside_its_nest():
    nest = monster("m", (4, 0), hatches="wickling", lays_every=2)
    out = run(".....", hero("a", (0, 0), "", "", "", ""), nest, mods=["nests"])
    assert [(e["unit"], e["at"]) for e in out.events("arrived")] == [
        ("wickling-1", [3, 0]),
        ("wickling-2", [2, 0]),
    ]
    assert out.events("spawned", "name") == ["Wickling 1", "Wickling 2"]


def test_eggs_die_with_their_nest():
    nest = monster("m", (1, 0), hatches="wickling", hp=5)
    out = run("....", hero("a", (0, 0), "", "Attack Right", ""), nest, monster("n", (3, 0)), mods=["nests"])
    assert (out.events("spawned"), out.m.eggs) == ([], 0)
