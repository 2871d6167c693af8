import pytest

from tests.support.fights import effect
from tests.support.rows import having, hero, monster, other, run, spell, status
from tests.support.turns import on

KIT = [other(f"{ward}{size}", effect(ward, size)) for ward in ("barrier", "bubble") for size in (2, 4)]
RAIN = ["Attack at a"] * 4


def warder(name, *script):
    return hero(name, *script, abilities=KIT)


def test_a_barrier_on_one_yet_to_act_lasts_past_their_turn_to_the_end_of_the_round():
    assert run(warder("b", "Use barrier4 at a"), hero("a"), monster("m", *RAIN[:2])).blows == [3, 7]


def test_on_one_who_has_acted_it_lasts_past_the_round_to_the_end_of_their_next_turn():
    out = run(monster("m", *RAIN[:3]), hero("a"), warder("b", "Use barrier4 at a"), monster("n", *RAIN[:2]))
    assert out.blows == [7, 3, 3, 7, 7]


def test_the_turn_in_which_it_is_raised_is_not_the_holders_next():
    out = run(monster("m", *RAIN[:2]), warder("a", "Use barrier4"), monster("n", *RAIN[:2]))
    assert out.blows == [7, 3, 3, 7]


@pytest.mark.parametrize("moment", ["turn-start", "turn-end"])
def test_nor_is_it_when_a_passive_raises_it_at_either_end_of_that_turn(moment):
    holder = hero("a", passives=on(moment, effect("barrier", 4), once=True))
    assert run(monster("m", *RAIN[:3]), holder, monster("n", *RAIN[:2])).blows == [7, 3, 3, 7, 7]


def test_a_reposition_does_not_end_it():
    assert run(warder("a", "Use barrier4", "Reposition", ""), monster("m", *RAIN[:3])).blows == [3, 3, 7]


@pytest.mark.parametrize(("second", "blows"), [("barrier4", [3, 3]), ("barrier2", [3, 7])])
def test_an_equal_barrier_renews_it_and_a_smaller_does_nothing(second, blows):
    assert run(warder("a", "Use barrier4", f"Use {second}"), monster("m", *RAIN[:2])).blows == blows


@pytest.mark.parametrize("ward", ["barrier", "bubble"])
@pytest.mark.parametrize("sizes", [(2, 4), (4, 2)])
def test_the_larger_of_each_is_kept(ward, sizes):
    out = run(warder("a", f"Use {ward}{sizes[0]}"), warder("b", f"Use {ward}{sizes[1]} at a"), monster("m"))
    assert getattr(out.a, ward) == 4


def test_a_bubble_waits_through_rounds_and_misses_and_pops_on_one_hit():
    assert run(warder("a", "Use bubble4"), monster("m", "", *RAIN[:3]), hit=[99]).blows == [3, 7]


def test_supreme_damage_destroys_both():
    doom = spell("doom", damage="supreme")
    out = run(
        warder("a", "Use barrier4"),
        warder("b", "Use bubble4 at a"),
        monster("m", "Use doom at a", abilities=[doom]),
    )
    assert (out.blows, out.a.barrier, out.a.bubble) == ([10], 0, 0)


def test_damage_over_time_passes_every_defence_and_pops_nothing():
    wards = having(effect("barrier", 4), effect("bubble", 4), status("toxin"), status("k-guard"))
    out = run(hero("a", "Defend", armor=5, shield=5, passives=wards), monster("m"))
    assert (out.blows, out.a.bubble) == ([3], 4)
