import pytest

from tests.support.fights import effect
from tests.support.rows import BLADE, hero, monster, refused, run, status, technique
from tests.support.turns import on

SWEEP = technique("sweep", targets=3)


@pytest.mark.parametrize(("roll", "blows"), [(1, [9]), (80, [9]), (81, [])])
def test_a_basic_attack_hits_on_80_or_less_and_makes_its_weapons_momentum(roll, blows):
    out = run(hero("a", "Attack at m"), monster("m"), hit=[roll], damage=[3])
    assert (out.blows, len(out.dice()), out.momentum["player"], out.a.mp) == (
        blows,
        len(blows),
        ["launch"],
        40,
    )


@pytest.mark.parametrize(("order", "weapons"), [("Attack at m", []), ("Attack at m with fist", [BLADE])])
def test_a_fist_deals_1d4_plus_2_and_makes_rush(order, weapons):
    out = run(hero("a", order, weapons=weapons), monster("m"), damage=[4])
    assert (out.blows, out.dice(), out.momentum["player"]) == ([6], [4], ["rush"])


def test_a_technique_has_its_own_potency_or_that_of_the_chosen_weapon():
    kit = {
        "weapons": [BLADE, {"id": "maul", "potency": "1d10+9"}],
        "abilities": [SWEEP, technique("own", potency="2d8+1")],
    }
    out = run(hero("a", "Use sweep at m", "Use sweep at m with maul", "Use own at m", **kit), monster("m"))
    assert (out.blows, out.dice()) == ([7, 10, 3], [6, 10, 8, 8])


def test_a_roll_of_0_or_less_is_a_critical_with_4_more_and_another_die():
    out = run(hero("a", "Attack at m luck -1"), monster("m"), hit=[10], damage=[2, 5])
    assert (out.outcomes, out.dice(), out.blows) == (["critical"], [6, 6], [2 + 5 + 6 + 4])


def test_each_target_has_its_own_roll_and_its_own_dice():
    foes = monster("m"), monster("n"), monster("o")
    out = run(
        hero("a", "Use sweep at o and m and n", abilities=[SWEEP]), *foes, hit=[5, 90, 5], damage=[2, 6]
    )
    assert (out.o.hp, out.m.hp, out.n.hp) == (92, 100, 88)


@pytest.mark.parametrize(
    ("order", "words"),
    [
        ("Attack at m and n", "at most 1 target"),
        ("Use sweep at m and m", "twice"),
        ("Attack", "needs a target"),
    ],
)
def test_targets_are_counted(order, words):
    assert words in refused(hero("a", order, abilities=[SWEEP]), monster("m"), monster("n"))


def test_mp_is_paid_hit_or_miss_and_must_be_there():
    kit = {"abilities": [technique("cut", mp=5)]}
    assert run(hero("a", "Use cut at m", **kit), monster("m"), hit=[99]).a.mp == 35
    assert "1 more MP" in refused(hero("a", "Use cut at m", mp=4, **kit), monster("m"))


@pytest.mark.parametrize(("roll", "given"), [(50, ["toxin"]), (99, [])])
def test_effects_on_the_target_need_a_hit_and_those_on_the_user_do_not(roll, given):
    sting = technique("sting", status("toxin"), effect("bubble", 2, on="self"))
    out = run(hero("a", "Use sting at m", abilities=[sting]), monster("m"), hit=[roll])
    assert (out.m.statuses, out.a.bubble) == (given, 2)


def test_a_weapons_properties_count_only_when_it_is_used():
    barbed = {**BLADE, "id": "barb", "properties": {"keen": {"potency": 2}, **on("hit", status("shock"))}}
    plain = run(hero("a", "Attack at m", weapons=[BLADE, barbed]), monster("m"))
    keen = run(
        hero("a", "Use sweep at m with barb", weapons=[BLADE, barbed], abilities=[SWEEP]), monster("m")
    )
    assert (plain.blows, plain.m.statuses, keen.blows, keen.m.statuses) == ([7], [], [9], ["shock"])


@pytest.mark.parametrize(
    ("die", "steps", "after"), [(4, 1, 6), (6, 1, 8), (8, 1, 10), (10, 1, 12), (12, 1, 12), (6, 2, 10)]
)
def test_die_sizes_go_up_to_a_d12(die, steps, after):
    cut = technique("cut", effect("die-size", steps), effect("dice", 1), potency=f"1d{die}")
    assert run(hero("a", "Use cut at m", abilities=[cut]), monster("m")).dice() == [after] * 2
