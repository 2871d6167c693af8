import pytest

from tests.support.fights import refusal
from tests.support.rows import hero, monster, other, refused, run, start, technique
from tests.support.turns import give


def test_it_drops_the_marker_to_the_bottom_for_good_and_the_turn_comes_last():
    out = run(hero("a", "Reposition", "", ""), hero("b"), monster("m"))
    assert (out.turns, out.order, out.a.drive) == ("b m a / b m a", "b m a", 4)


@pytest.mark.parametrize(
    ("row", "line", "after"),
    [("front", "Retreat", "back"), ("back", "Dash, Attack at m", "front"), ("back", "Defend", "back")],
)
def test_the_new_turn_may_open_with_a_change_of_row(row, line, after):
    assert run(hero("a", "Reposition", line, row=row), monster("m")).a.row == after


def test_a_change_of_row_needs_a_reposition_this_round():
    assert "after a Reposition" in refused(hero("a", "Retreat"), monster("m"))
    assert "after a Reposition" in refused(hero("a", "Reposition", "", "Retreat"), monster("m"))


def test_it_is_once_a_round():
    assert "once a round" in refused(hero("a", "Reposition", "Reposition"), monster("m"))
    assert run(hero("a", "Reposition", "", "Reposition", ""), monster("m")).turns == "m a / m a"


def test_a_later_reposition_goes_under_an_earlier_one():
    assert run(hero("a", "Reposition", ""), hero("b", "Reposition", ""), monster("m")).turns == "m a b"


def test_a_due_overdrive_and_the_quick_wait_for_the_new_turn():
    kit = [technique("rend", slot="overdrive"), technique("jab", slot="quick")]
    line = "Dash, Overdrive rend at m, Quick jab at m, Attack at m"
    assert (
        run(hero("a", "Reposition", line, abilities=kit, row="back", start={"drive": 8}), monster("m")).blows
        == [7] * 3
    )


def test_it_comes_first_or_not_at_all():
    battle = give(start(hero("a", abilities=[other("ward", slot="quick")]), monster("m")), "Quick ward")
    assert "Reposition Phase is over" in refusal(battle, "Reposition")
