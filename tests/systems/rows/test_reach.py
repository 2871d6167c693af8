import pytest

from tests.support.fights import effect
from tests.support.rows import BLADE, PISTOL, hero, monster, other, refused, run, spell, technique

LUNGE = technique("lunge", effect("dash"))
FEINT = technique("feint", effect("retreat"))


def test_melee_cannot_reach_a_back_row_behind_a_front_row():
    assert "back row" in refused(hero("a", "Attack at n"), monster("m"), monster("n", row="back"))


def test_it_can_once_the_front_row_is_empty():
    assert run(hero("a", "Attack at n"), monster("n", row="back")).blows == [7]


def test_the_dazed_hold_no_row():
    assert run(monster("m", "Attack at b"), hero("a", start={"hp": 0}), hero("b", row="back")).blows == [7]


@pytest.mark.parametrize("target", ["m", "b"])
def test_nobody_melees_from_a_back_row_even_an_exposed_one(target):
    assert "from the back row" in refused(
        hero("a", f"Attack at {target}", row="back"), hero("b", row="back"), monster("m")
    )


@pytest.mark.parametrize("order", ["Attack at n with pistol", "Use bolt at n", "Use hex at n"])
def test_firearms_spells_and_other_abilities_ignore_rows(order):
    kit = {"weapons": [BLADE, PISTOL], "abilities": [spell("bolt"), other("hex", potency=3)]}
    assert run(hero("a", order, row="back", **kit), monster("m"), monster("n", row="back")).blows


def test_a_dash_comes_before_the_check_and_happens_on_a_miss_too():
    out = run(hero("a", "Use lunge at m", row="back", abilities=[LUNGE]), monster("m"), hit=[99])
    assert (out.a.row, out.outcomes) == ("front", ["miss"])


def test_a_dash_does_not_get_past_the_enemys_front_row():
    units = hero("a", "Use lunge at n", abilities=[LUNGE]), monster("m"), monster("n", row="back")
    assert "back row" in refused(*units)


def test_a_retreat_comes_after_the_attack():
    out = run(hero("a", "Use feint at m", abilities=[FEINT]), monster("m"))
    assert (out.a.row, out.m.row, out.blows) == ("back", "front", [7])
