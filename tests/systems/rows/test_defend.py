import pytest

from tests.support.rows import PISTOL, hero, monster, refused, run, technique

GUNNER = {"weapons": [PISTOL], "abilities": [technique("spray", targets=2)]}


def test_it_takes_5_off_every_hit_until_the_next_turn_and_makes_no_momentum():
    out = run(hero("a", "Defend", ""), monster("m", *["Attack at a"] * 2), monster("n", "Attack at a"))
    assert (out.blows, out.events("momentum-made")[0]["token"]["maker"]) == ([2, 2, 7], "m")


def test_it_lasts_into_the_next_round_and_through_a_reposition():
    out = run(
        monster("m", "", "Attack at a"),
        hero("a", "Defend", "Reposition", ""),
        monster("n", "", "Attack at a"),
    )
    assert out.blows == [2, 2]


@pytest.mark.parametrize(("order", "after"), [("Defend", "m n a"), ("Defend quicken", "m a n")])
def test_it_may_quicken_by_one(order, after):
    assert run(monster("m"), monster("n"), hero("a", order)).order == after


def test_but_by_no_more():
    assert "one place" in refused(hero("a", "Defend quicken by 2"), monster("m"))


def test_a_firearm_uses_1_ammo_hit_or_miss_however_many_targets():
    assert run(hero("a", "Use spray at m and n", **GUNNER), monster("m"), monster("n"), hit=[99]).a.ammo == 1


def test_an_empty_firearm_cannot_fire():
    assert "no Ammo" in refused(hero("a", *["Attack at m"] * 3, **GUNNER), monster("m"))


def test_defend_reloads_every_firearm():
    guns = [PISTOL, {**PISTOL, "id": "rifle", "ammo": 3}]
    lines = "Attack at m", "Attack at m with rifle"
    assert run(hero("a", *lines, weapons=guns), monster("m")).a.ammo == 3
    assert run(hero("a", *lines, "Defend", weapons=guns), monster("m")).a.ammo == 5
