import pytest

from tests.support.fights import hero, monster, run, weapon

MAUL = weapon(damage=20, speed="slow", wind_up=[2, 3], per_charge=6)


def swing(*script, **keys):
    """The monster's flailing holds each turn open for five steps."""
    target = monster("m", (1, 0), *["Attack Up * 5"] * len(script))
    return run("..", hero("a", (0, 0), *script, weapon=MAUL, **keys), target)


@pytest.mark.parametrize(("winds", "hp", "left"), [(1, 100, 1), (2, 80, 0), (3, 74, 0), (4, 74, 0)])
def test_a_swing_fizzles_below_the_minimum_and_grows_up_to_the_maximum(winds, hp, left):
    out = swing(f"Wind Up {winds}, Attack Right")
    assert (out.m.hp, out.a.charges) == (hp, left)


def test_charges_stop_at_the_maximum():
    assert swing("Wind Up 5").a.charges == 3


def test_charges_last_through_moves_and_turns():
    assert swing("Wind Up, Move Up", "Wind Up, Move Up, Attack Right").m.hp == 80


def test_a_miss_spends_them_all():
    assert swing("Wind Up 3, Attack Up").a.charges == 0


def test_a_wind_up_holds_no_turn_open_but_counts_in_the_closing_step():
    out = run("..", hero("a", (0, 0), "Wind Up 3", weapon=MAUL), monster("m", (1, 0)))
    assert (out.steps, out.a.charges) == ([0], 1)


def test_charges_held_for_a_named_attack_do_not_push_a_swing_past_its_maximum():
    out = swing("Attack Right", attacks={"quake": {"wind_up": 5}}, start={"charges": 5})
    assert out.m.hp == 74


@pytest.mark.parametrize(("line", "hp"), [("Use slam Left", 40), ("Wind Up, Attack Up, Use slam Left", 10)])
def test_a_named_attack_may_need_charges_which_a_quick_one_does_not_spend(line, hp):
    brute = monster("m", (1, 0), line, attacks={"slam": {"damage": 30, "wind_up": 1}})
    assert run("..", hero("a", (0, 0), "Move Up"), brute).a.hp == hp
