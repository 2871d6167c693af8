import pytest

from tests.support.fights import effect
from tests.support.highroll import ability, hero, knowing, monster, run
from tests.support.turns import on


def test_the_fallen_get_no_turns_and_the_last_fall_ends_the_fight_at_once():
    out = run(hero("a", "Attack at m", "Attack at n"), monster("m", hp=15), monster("n", hp=1), hero("b"))
    assert (out.winner, out.turns, out.m.state, out.n.hp) == ("player", "a n b / a", "dead", 0)


def test_a_fight_that_lasts_through_its_last_round_is_a_draw():
    out = run(hero("a", *["Skip"] * 5), monster("m"), max_rounds=2)
    assert (out.winner, out.turns) == ("draw", "a m / a m")


def test_an_order_that_fells_the_last_of_both_sides_is_a_draw():
    keys = knowing(ability("blast", effect("damage", 100, on="self"), kind="magical"))
    assert run(hero("a", "Use blast at m", **keys), monster("m", hp=1)).winner == "draw"


def test_one_may_lose_by_ones_own_hand():
    assert run(hero("a", "Attack at a", hp=5), monster("m")).winner == "enemy"


@pytest.mark.parametrize(
    ("initiative", "faces", "turns"),
    [
        ("listed", [], "a m / a m late"),
        ("high-roll", [1, 2], "m a / m a late"),
        ("weight", [3, 4], "m a / m a late"),
        ("action-value", [], "m m a / m late m a"),
    ],
)
def test_a_latecomer_rolls_nothing_and_joins_at_the_bottom_or_after_its_base_av(initiative, faces, turns):
    units = monster("late", "", arrives=2, base_av=70), hero("a", "", "", weight=2, speed=5), monster("m")
    assert run(*units, initiative=initiative, rolls={"initiative": faces}).turns == turns


def test_a_side_has_lost_even_if_more_were_to_come():
    out = run(hero("a", "Attack at m"), monster("m", hp=1), monster("late", arrives=2))
    assert (out.winner, out.late.state) == ("player", "waiting")


def test_a_latecomers_fight_starts_when_it_arrives():
    late = monster("late", arrives=2, passives=on("fight-start", effect("damage", 7, on="foes")))
    out = run(hero("a", "", ""), monster("m"), late)
    kinds = [event["type"] for event in out.result["events"]]
    assert (out.blows, kinds.index("joined") < kinds.index("damaged")) == ([7], True)


def test_a_boss_gets_nothing_from_the_rules():
    assert run(hero("a", "", ""), monster("m", "Attack at a", boss=True)).turns == "a m / a"
