import pytest

from tests.support.fights import effect, refusal
from tests.support.highroll import ability, hero, knowing, monster, run, start

KIT = knowing(
    ability("sweep", kind="physical", aim="foes"),
    ability("patch", effect("heal", 5), uses=1),
    ability("rest", effect("heal", 5, on="self")),
    ability("rally", effect("heal", 5), aim="allies"),
)
HURT = {"start": {"hp": 50}}


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("Attack at mothh", "there is no unit 'mothh'; did you mean 'moth'?"),
        ("Attack at late", "late has not arrived"),
        ("Attack at gone", "gone has fallen"),
        ("Attack at m and moth", "Attack takes at most 1 target"),
        ("Use sweep at m", "Sweep reaches all foes, so it takes no 'at'"),
        ("Use sweep at b", "Sweep is not for allies"),
        ("Use rest at a", "Rest reaches its user, so it takes no 'at'"),
        ("Use patch at m", "Patch is not for foes"),
    ],
)
def test_a_wrong_target_is_refused(order, reason):
    foes = monster("m"), monster("moth"), monster("late", arrives=2), monster("gone", hp=1)
    battle = start(hero("a"), hero("b", **KIT), *foes)
    battle.submit("Attack at gone")
    assert refusal(battle, order) == reason


def test_help_with_no_target_is_for_its_user():
    assert run(hero("a", "Use patch", **KIT, **HURT), monster("m")).a.hp == 55


def test_a_whole_side_is_those_of_it_who_stand_each_with_their_own_dice():
    foes = monster("m"), monster("n"), monster("o"), monster("late", arrives=9)
    out = run(
        hero("a", "Use sweep", "Use rally", **KIT, **HURT),
        hero("b", **HURT),
        *foes,
        hit=[1, 11],
        damage=[5, 10],
    )
    assert [unit.hp for unit in (out.a, out.b, out.m, out.n, out.o, out.late)] == [55, 55, 85, 100, 70, 100]


def test_a_use_is_spent_even_on_a_miss():
    battle = start(hero("a", **knowing(ability("jab", kind="physical", uses=1))), monster("m"), hit=[20])
    battle.submit("Use jab at m")
    battle.submit("")
    assert refusal(battle, "Use jab at m") == "Jab has 1 use a fight, and none is left"
    assert battle.view("enemy").state["units"]["a"]["abilities"] == []


def test_strikes_that_are_left_are_dropped_when_their_target_falls():
    keys = knowing(ability("jabs", kind="physical", strikes=4))
    out = run(hero("a", "Use jabs at m", **keys), monster("m", hp=20), monster("n"))
    assert (out.dice(), out.n.hp) == ([20, 10] * 2, 100)
