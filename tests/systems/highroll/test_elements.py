import pytest

from tests.support.fights import effect
from tests.support.highroll import ability, hero, knowing, monster, run

FIRE = "Cast fire at m"


def each_grade(order=FIRE, ma=20, **keys):
    return run(hero("a", *[order] * 3, ma=ma), monster("m", **keys), damage=[1, 5, 10])


@pytest.mark.parametrize(
    ("affinity", "blows"),
    [("weak", [2, 20, 40]), ("half", [1, 5, 10]), ("immune", [0, 0, 0]), ("absorb", [-1, -10, -20])],
)
def test_an_affinity_changes_a_fumble_a_normal_hit_and_a_critical(affinity, blows):
    out = each_grade(start={"hp": 65}, **{affinity: ["fire"]})
    assert (out.blows, out.m.hp) == (blows, 65 - sum(blows))


def test_it_comes_after_the_halving_and_rounds_down():
    assert each_grade(ma=15, weak=["fire"]).blows == [2, 14, 30]
    assert each_grade(ma=15, half=["fire"]).blows == [1, 3, 7]


def test_halving_does_not_make_damage_out_of_none():
    assert each_grade(ma=0, half=["fire"]).blows == [1, 0, 0]


@pytest.mark.parametrize("order", ["Cast ice at m", "Attack at m"])
def test_it_leaves_other_elements_and_plain_attacks_alone(order):
    assert each_grade(order, absorb=["fire"]).blows == each_grade(order).blows


def test_absorbing_stops_at_full_hp():
    assert each_grade(start={"hp": 95}, absorb=["fire"]).m.hp == 100


def test_a_physical_blow_may_have_an_element():
    keys = knowing(ability("torch", kind="physical", element="fire"))
    assert run(hero("a", "Use torch at m", **keys), monster("m", weak=["fire"])).blows == [30]


def test_one_may_heal_an_ally_or_oneself_with_what_they_absorb_and_it_can_miss():
    keys = {"absorb": ["ice"], "start": {"hp": 50}}
    script = "Cast ice at b", "Cast ice at a", "Cast ice at b"
    out = run(hero("a", *script, **keys), hero("b", **keys), monster("m"), hit=[1, 1, 11])
    assert (out.a.hp, out.b.hp) == (60, 60)


def test_an_effect_needs_only_a_hit_even_if_the_damage_is_absorbed():
    keys = knowing(ability("torch", effect("damage", 4), kind="magical", element="fire"))
    assert run(hero("a", "Use torch at m", **keys), monster("m", absorb=["fire"])).blows == [-10, 4]


def test_the_working_says_when_the_least_of_1_applies():
    assert (
        "1 (Fumble) × 0.5 (Halves fire) → 0 (rounded down) → 1 (at least 1) = 1"
        in each_grade(half=["fire"]).log
    )
