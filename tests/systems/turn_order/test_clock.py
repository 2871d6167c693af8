"""Turns, the Round and ties under Action Value."""

from tests.support.tempo import Outcome, foe, hero, run, start, turn_times, waits
from tests.support.turns import give


def rulebook_four():
    speeds = {"stone": 6, "bulb": 9, "hare": 12, "spark": 16}
    return start(*((hero if n > 9 else foe)(name, level=6, speed=n) for name, n in speeds.items()))


def test_nobody_rolls_and_the_lowest_av_acts_as_everyones_falls_by_as_much():
    battle = rulebook_four()
    assert list(waits(battle).items()) == [("spark", 0), ("hare", 12), ("bulb", 29), ("stone", 62)]
    assert Outcome(battle).dice == []


def test_a_unit_re_enters_at_its_base_av():
    assert waits(give(rulebook_four(), "")) == {"hare": 0, "bulb": 17, "spark": 26, "stone": 50}


def test_the_round_resets_nothing_so_one_who_just_misses_it_acts_twice_in_the_next():
    battle = give(rulebook_four(), *[""] * 20)
    rounds = Outcome(battle).result["turns"]
    assert [turns.count("bulb") for turns in rounds] == [1, 1, 2]
    assert (rounds[0][1:3], rounds[1][1:3], rounds[2][0]) == (["hare", "bulb"], ["bulb", "hare"], "bulb")


def test_a_tie_goes_to_the_lower_base_av_even_against_a_higher_speed():
    out = run(foe("m", "", base_av=60, speed=99), hero("a", "", "", base_av=30))
    assert out.turns == "a a m"


def test_then_to_the_higher_speed_and_then_by_setup_order():
    assert run(hero("a", speed=20), foe("n", speed=30), hero("b", speed=30)).order == "n b a"


def test_the_round_loses_every_tie():
    assert run(hero("a", "", "", ""), foe("m", speed=5)).turns == "a a m / a"


def test_a_round_in_which_nobody_acts_still_counts_and_is_left_out_of_the_turns():
    out = run(hero("a", "", base_av=250), foe("m", base_av=260))
    assert (out.turns, out.events("round-began", "round")) == ("a", [1, 2, 3])


def test_the_fight_is_drawn_as_the_last_round_ends():
    battle = start(hero("a"), foe("m", base_av=67), max_rounds=2)
    assert (turn_times(battle), battle.winner) == ({"a": [50, 100, 150, 200], "m": [67, 134]}, "draw")


def test_a_boss_gets_its_extra_turns_by_speed_and_nothing_else():
    def turns(**keys):
        return run(hero("a", "", speed=5), foe("m", **keys)).turns

    assert (turns(boss=True, speed=5), turns(speed=15)) == ("a", "m m m a")
    assert turns(boss=True, speed=15) == "m m m a"


def test_a_turn_lost_to_a_status_still_takes_its_place_on_the_clock():
    stuck = {"knot": {"when": "fight-start", "effects": [{"do": "status", "status": "stuck", "duration": 1}]}}
    battle = start(hero("a", passives=stuck), foe("m", base_av=70), max_rounds=1)
    assert (turn_times(battle), Outcome(battle).turns) == ({"m": [70], "a": [100]}, "a m a")
