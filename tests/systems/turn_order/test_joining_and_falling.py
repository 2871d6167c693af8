import pytest

from tests.support.fights import effect
from tests.support.tempo import foe, hero, run, start, turn_times
from tests.support.turns import give


def test_a_newcomer_enters_at_its_full_base_av_as_its_round_begins_and_moves_nobody():
    times = turn_times(start(hero("a"), foe("m", base_av=70), foe("n", speed=12, arrives=2), max_rounds=2))
    assert times == {"a": [50, 100, 150, 200], "m": [70, 140], "n": [141, 182]}


def test_a_newcomer_breaks_ties_as_anyone_does():
    out = run(foe("n", "", arrives=2), hero("a", "", "", ""), foe("m", base_av=999))
    assert out.turns == "a a / n a"


@pytest.mark.parametrize("initiative", ["weight", "high-roll", "listed"])
def test_on_a_list_a_newcomer_rolls_nothing_and_goes_to_the_bottom(initiative):
    units = foe("n", "", arrives=2), hero("a"), foe("m")
    rolls = [1, 6] if initiative == "weight" else [6, 1]
    out = run(*units, initiative=initiative, initiative_rolls=rolls)
    assert (out.turns, len(out.dice)) == ("a m / a m n", 0 if initiative == "listed" else 2)


@pytest.mark.parametrize(("initiative", "turns"), [("action-value", "a n a"), ("listed", "a n / a")])
def test_the_fallen_get_no_turns(initiative, turns):
    out = run(hero("a", "Use ram at m", ""), foe("m", hp=1), foe("n"), initiative=initiative)
    assert (out.turns, "m" in out.result["order"]) == (turns, False)


def test_one_who_falls_in_its_own_turn_does_not_re_enter_or_cost_another_its_turn():
    thorny = foe("m", base_av=60, passives={"thorns": {"when": "hurt", "effects": [effect("damage", 5)]}})
    battle = start(hero("a", hp=1), hero("b"), thorny, max_rounds=1)
    assert turn_times(give(battle, "Use ram at m agile")) == {"b": [50, 100], "m": [60]}


def test_a_side_with_nobody_standing_has_lost_though_more_were_to_come():
    out = run(hero("a", "Use ram at m"), foe("m", hp=1), foe("n", arrives=2))
    assert (out.winner, out.turns, out.n.state) == ("player", "a", "waiting")
