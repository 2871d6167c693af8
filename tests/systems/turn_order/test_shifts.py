"""Advance and delay."""

import pytest

from tests.support.fights import effect
from tests.support.tempo import Outcome, foe, hero, move, run, start, turn_times, waits
from tests.support.turns import give


def kit(amount):
    return [move("push", effect("advance", amount)), move("drag", effect("delay", amount))]


def after(amount, *orders):
    """`a` acts at 10, 20, 30 and so on, and the others first at 67."""
    units = hero("a", moves=kit(amount), base_av=10), hero("b", base_av=67), foe("m", base_av=67)
    return give(start(*units, max_rounds=3), *orders)


def test_each_is_a_share_of_the_targets_base_av_rounded_down():
    times = turn_times(after(25, "Use push at b", "Use drag at m"))
    assert (times["b"][:2], times["m"][:2]) == ([51, 118], [83, 150])


def test_av_never_goes_below_0_and_the_advanced_unit_acts_next():
    battle = after(300, "Use push at b")
    assert (battle.pending.unit, waits(battle)) == ("b", {"b": 0, "a": 10, "m": 57})


def test_delays_between_two_turns_come_to_one_base_av_at_most():
    out = Outcome(after(60, *["Use drag at m"] * 3))
    assert out.events("wait-changed", "change") == [40, 27]


def test_an_advance_gives_none_of_that_limit_back_and_a_turn_gives_all():
    pushy = foe(
        "m", base_av=40, passives={"p": {"when": "hurt", "effects": [effect("advance", 25, on="self")]}}
    )
    battle = start(hero("a", moves=[move("drag", effect("delay", 100), power=1)], base_av=15), pushy)
    give(battle, "Use drag at m", "Use drag at m", "", "")
    assert (battle.pending.unit, Outcome(battle).events("wait-changed", "change")) == ("m", [40, -10, -10])
    assert Outcome(give(battle, "", "Use drag at m")).events("wait-changed", "change")[3] == 40


@pytest.mark.parametrize(
    ("verb", "amount", "times"),
    [
        ("advance", 30, [85, 135]),
        ("delay", 30, [115, 165]),
        ("delay", 150, [150, 200]),
        ("advance", 150, [51, 101]),
    ],
)
def test_on_the_acting_unit_it_applies_as_it_re_enters(verb, amount, times):
    battle = start(hero("a", moves=[move("x", effect(verb, amount, on="self"))]), foe("m"), max_rounds=2)
    assert turn_times(give(battle, "Use x"))["a"][:2] == times


def test_two_who_advance_each_other_cannot_stop_the_clock():
    battle = start(hero("a", moves=kit(100)), hero("b", moves=kit(100)), foe("m", base_av=99))
    give(battle, *["Use push at b", "Use push at a"] * 3)
    assert battle.observe(None).markers.now == 53


def test_a_delay_can_put_a_turn_off_to_the_next_round():
    out = run(hero("a", "Use drag at m", "", moves=kit(50)), foe("m", "", base_av=70))
    assert out.turns == "a a / m"


@pytest.mark.parametrize(
    ("amount", "line", "order"),
    [
        (5, "Use push at c", "a m n c b"),
        (29, "Use push at c", "a m c n b"),
        (100, "Use push at c", "c a m n b"),
        (20, "Use drag at m", "a n b m c"),
        (90, "Use drag at m", "a n b c m"),
    ],
)
def test_on_a_list_each_whole_10_percent_is_a_place_and_the_least_is_one(amount, line, order):
    units = hero("a", line, moves=kit(amount)), foe("m"), foe("n"), hero("b"), hero("c")
    assert run(*units, initiative="listed").order == order


def test_on_a_list_no_turn_is_doubled_or_dropped():
    units = foe("m", "", ""), hero("a", "Use drag at m", "", moves=kit(50)), foe("n")
    assert run(*units, initiative="listed").turns == "m a n / a n m"
