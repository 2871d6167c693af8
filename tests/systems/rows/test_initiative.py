from tests.support.fights import refusal
from tests.support.rows import BLADE, Outcome, hero, monster, run, start
from tests.support.turns import give


def order(rolls, *units):
    return run(*units, initiative="weight", rolls={"initiative": rolls}).order


def test_the_lowest_d6_plus_weight_goes_first():
    assert order([6, 1, 1], hero("a", weight=4), hero("b", weight=5), monster("m")) == "b m a"


def test_of_a_tie_the_lighter_goes_first_even_a_monster():
    assert order([1, 3], hero("a", weight=4), monster("m", weight=2)) == "m a"


def test_then_heroes_go_before_monsters_and_then_setup_order_decides():
    assert order([2, 2, 2], monster("m"), hero("b", weight=8), hero("a", weight=8)) == "b a m"


def test_weight_is_that_of_everything_equipped():
    gear = {
        "weapons": [{**BLADE, "weight": 2}],
        "implements": [{"id": "rod", "weight": 1}],
        "gear": [{"slot": "armor", "weight": 3}],
    }
    assert order([2, 1], hero("a", **gear), monster("m", weight=6)) == "m a"
    assert order([1, 1], hero("a", **gear), monster("m", weight=6)) == "a m"


def test_listed_initiative_rolls_nothing():
    out = run(monster("m"), hero("a"))
    assert (out.order, out.events("rolled")) == ("m a", [])


def test_initiative_is_rolled_once_and_every_round_follows_it():
    out = run(hero("a", "", ""), monster("m"), initiative="weight", rolls={"initiative": [6, 1]})
    assert (out.turns, out.dice("initiative")) == ("a m / a", [6, 6])


def test_heroes_choose_their_rows_once_the_order_is_known():
    battle = start(hero("a"), hero("b", row="back"), monster("m"), choose_rows=True)
    assert (battle.pending.kind, Outcome(battle).order) == ("row", "a b m")
    assert "did you mean 'back'" in refusal(battle, "bakc")
    out = Outcome(give(battle, "Back", ""))
    assert (out.a.row, out.b.row, battle.pending.kind) == ("back", "back", "turn")
