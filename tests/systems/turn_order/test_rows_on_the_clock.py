"""What the row rules' markers and rounds become under Action Value."""

import pytest

from tests.support.fights import effect, refusal
from tests.support.rows import Outcome, hero, monster, other, start, status
from tests.support.tempo import turn_times
from tests.support.turns import give

KIT = [
    other("haste", effect("quicken", 2)),
    other("mire", effect("slow", 7)),
    other("hex", status("k-power", "short")),
]


def battle_of(*units, max_rounds=2):
    return start(*units, initiative="action-value", max_rounds=max_rounds)


def after(*orders):
    """`a` acts at 30, 60 and 90."""
    units = hero("a", abilities=KIT, base_av=30, lp=0), hero("b", base_av=80), monster("m", base_av=100)
    return give(battle_of(*units), *orders)


@pytest.mark.parametrize(
    ("orders", "unit", "time"),
    [
        (["Use haste at b"], "b", 64),
        (["Use haste at b by 1"], "b", 72),
        (["Use haste at b by 0"], "b", 80),
        (["Use haste"], "a", 54),
        (["Defend quicken"], "a", 57),
        (["Use mire at m"], "m", 170),
        (["Use mire at m", "Use mire at m"], "m", 200),
    ],
)
def test_each_place_of_quicken_or_slow_is_a_tenth_of_base_av(orders, unit, time):
    assert turn_times(after(*orders))[unit][0] == time


def test_reposition_waits_until_just_before_the_round_and_the_next_wait_counts_from_there():
    battle = after("Reposition")
    assert "A waits until just before the Round, in 70" in Outcome(battle).log
    assert turn_times(battle)["a"][:2] == [100, 130]
    assert Outcome(battle).result["turns"][0] == ["b", "m", "a"]


def test_the_turn_that_follows_may_open_with_a_change_of_row():
    assert Outcome(after("Reposition", "", "", "Retreat")).a.row == "back"


def test_reposition_is_once_between_two_round_markers():
    assert "once a round" in refusal(after("Reposition", "", ""), "Reposition")
    assert after("Reposition", "", "", "").why_not("Reposition") is None


def test_one_who_has_repositioned_can_still_be_quickened_or_slowed_past_the_round():
    def turns(order):
        units = hero("a", base_av=60), hero("b", abilities=KIT, base_av=70), monster("m", base_av=95)
        return Outcome(give(battle_of(*units), "Reposition", order, "", "")).turns

    assert (turns("Use haste at a"), turns("Use mire at a by 1")) == ("b a m", "b m / a")


def test_momentum_and_short_statuses_last_through_several_turns_until_the_round():
    battle = after("Use hex", "Attack at m", "")
    assert (Outcome(battle).a.statuses, Outcome(battle).momentum["player"]) == (["k-power"], ["launch"])
    give(battle, "", "")
    assert (Outcome(battle).a.statuses, Outcome(battle).momentum["player"]) == ([], [])


def test_every_turn_has_its_end_phase():
    out = Outcome(after("", "", "", "", ""))
    assert (out.turns, out.a.drive, out.m.drive) == ("a a b a m", 6, 2)


def test_a_dazed_hero_stays_on_the_clock_and_a_dazed_monster_leaves_it():
    battle = battle_of(
        hero("a", lp=0), hero("b", start={"hp": 0}), monster("m", hp=1), monster("n"), max_rounds=1
    )
    assert turn_times(give(battle, "Attack at m")) == {"b": [50, 100], "n": [50, 100], "a": [100]}


def test_after_the_high_roll_markers_move_as_on_any_list():
    units = hero("a", abilities=KIT), hero("b"), monster("m"), monster("n")
    battle = start(*units, initiative="high-roll", rolls={"initiative": [20, 1, 9, 8]})
    assert Outcome(give(battle, "Use haste at b", "Reposition")).order == "a m n b"
    assert Outcome(give(battle, "", "", "")).turns == "a m n b"
