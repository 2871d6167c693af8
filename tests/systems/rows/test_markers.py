import pytest

from tests.support.fights import effect
from tests.support.rows import hero, monster, other, refused, run, technique

KIT = [
    other("haste", effect("quicken", 2), targets=3),
    other("mire", effect("slow", 2), targets=3),
    other("swap", effect("quicken", 1, on="self"), effect("slow", 1)),
    technique("trip", effect("slow", 2), combo={"launch": [effect("slow", 1)]}),
    technique("shove", effect("slow", 1, on="another")),
]


def after(order, **keys):
    """The fight once `c`, third of a b c m n o, has given an order."""
    allies = hero("a", "Attack at o"), hero("b"), hero("c", order, abilities=KIT)
    return run(*allies, monster("m"), monster("n"), monster("o"), **keys)


@pytest.mark.parametrize(
    ("order", "markers"),
    [
        ("Use haste at o", "a b c o m n"),
        ("Use haste at o by 1", "a b c m o n"),
        ("Use haste at o by 0", "a b c m n o"),
        ("Use haste at b", "b a c m n o"),
        ("Use mire at a", "b c a m n o"),
        ("Use mire at n", "a b c m o n"),
    ],
)
def test_a_marker_moves_as_far_as_is_chosen_and_stops_at_the_ends(order, markers):
    assert after(order).order == markers


def test_it_goes_no_farther_than_the_ability_says():
    assert "2 places at most" in refused(hero("a", "Use haste by 3", abilities=KIT), monster("m"))


def test_a_combo_adds_to_the_distance_that_may_be_chosen():
    assert after("Use mire at a by 2").order == "b c a m n o"
    units = hero("a", "Attack at m"), hero("c", "Use trip at m combo launch by 3", abilities=KIT)
    assert run(*units, *map(monster, "mnopq")).order == "a c n o p m q"


@pytest.mark.parametrize("targets", ["n and o", "o and n"])
def test_several_are_quickened_from_the_top_down(targets):
    assert after(f"Use haste at {targets}").order == "a b n o c m"


@pytest.mark.parametrize("targets", ["a and b", "b and a"])
def test_several_are_slowed_from_the_bottom_up(targets):
    assert after(f"Use mire at {targets}").order == "c m a b n o"


@pytest.mark.parametrize(
    ("suffix", "markers"),
    [("", "a c m b n o"), ("quicken first", "a c m b n o"), ("slow first", "c a b m n o")],
)
def test_the_user_chooses_whether_quicken_or_slow_comes_first(suffix, markers):
    assert after(f"Use swap at b {suffix}").order == markers


def test_each_target_may_go_its_own_distance():
    out = after("Use haste at o and m by 1 and 2")
    assert (out.order, out.battle.answers[-1].order) == ("a m b c o n", "Use haste at o and m by 1 and 2")
    for order, words in (
        ("at a by 1 and 1", "one for each target"),
        ("at a and m by 0 and 3", "2 places at most"),
    ):
        assert words in refused(hero("a", f"Use haste {order}", abilities=KIT), monster("m"))


def test_a_miss_moves_no_target():
    assert after("Use trip at m", hit=[50, 99]).order == "a b c m n o"


def test_an_effect_on_another_foe_moves_just_one():
    assert after("Use shove at n").order == "a b c n m o"


def test_one_still_waiting_acts_sooner_this_round_and_no_turn_is_doubled_or_dropped():
    quickened = run(hero("a", "Use haste at n", "", abilities=KIT), monster("m"), monster("n"))
    slowed = run(monster("m", "", ""), hero("a", "Use mire at m", abilities=KIT), monster("n"))
    assert (quickened.turns, slowed.turns) == ("a n m / n a", "m a n / a n m")
