"""The d10 race. At 50 a stat is level 3, so the tiny campaign's checks pass on a 4."""

from collections import Counter
from fractions import Fraction

import pytest

from game.campaign.heroes.checks import percent
from game.campaign.run.visits import attempt
from tests.support.campaigns import bars, begin, do, offered, steps, visit, wound

STATS = {"fortitude": 50, "prudence": 50, "temperance": 50, "justice": 50}


def danger(color, damage, more=""):
    return f'work.cell.danger = {{ color = "{color}", damage = {damage}{more} }}'


def work(journey, *dice, after=()):
    visit(journey, "cell")
    do(journey, "choose:0:0", dice=dice)
    rolled = [(die.face, die.passed, die.void) for die in journey.step.dice]
    do(journey, "onward", dice=after)
    return rolled


@pytest.mark.parametrize(("choice", "bonus"), [(0, 2 + 5), (1, 2 + 1), (2, 2 + 2)])
def test_a_check_adds_temperance_and_the_level_of_its_own_stat(choice, bonus):
    journey = begin(stats=STATS | {"fortitude": 110, "prudence": 29, "temperance": 30})
    assert attempt(journey, "cell", choice, 0).bonus == bonus


def test_the_option_counts_temperance_once_in_social_checks_alone():
    journey = begin('options.social_temperance = "once"')
    assert [attempt(journey, "cell", choice, 0).bonus for choice in range(3)] == [6, 6, 3]


def test_a_total_must_beat_the_difficulty_and_not_just_equal_it():
    assert work(begin(), 3, 4, 10) == [(3, False, False), (4, True, False), (10, True, False)]


def test_the_race_ends_with_the_last_success_and_earns_that_hero_the_gift():
    work(journey := begin(), 1, 9, 1, 9)
    assert (journey.step.title, bars(journey), bars(journey, 1)) == ("Success", (30, 50), (50, 50))
    do(journey, "onward")
    assert list(offered(journey)) == ["equip:0", "store:0", "leave"]


def test_the_race_ends_with_the_last_failure_and_earns_no_gift():
    work(journey := begin(), 1, 9, 1, 1)
    assert (journey.step.title, journey.run.gold, steps(journey)) == ("Failure", 1, ["Told", "Crossroads"])


def test_ex_temperance_rolls_the_first_failed_die_again_unharmed():
    journey = begin("work.cell.choices = [{ label = 'x', check = { kind = 'mental', difficulty = 12 } }]")
    journey.run.heroes[0].stats["temperance"] = 111
    assert [void for *_, void in work(journey, 5, 4, 4, 5, 5)] == [False, True, False, False, False]
    assert bars(journey) == (40, 50)


def test_a_temperance_of_110_is_not_yet_ex():
    assert attempt(begin(stats=STATS | {"temperance": 110}), "cell", 0, 0).rerolls == 0


@pytest.mark.parametrize(
    ("color", "left"), [("red", (190, 50)), ("white", (200, 40)), ("black", (190, 40)), ("pale", (180, 50))]
)
def test_each_colour_harms_as_on_the_grid(color, left):
    journey = begin(danger(color, 10), stats=STATS | {"fortitude": 200})
    work(journey, 1, 9, 9)
    assert bars(journey) == left


def test_the_suit_the_monsters_level_and_resist_tolls_all_count():
    journey = begin(danger("red", 40, ", level = 4") + '\nwork.cell.figure = "hound"')
    journey.profile(0).put_on_suit("mail")
    assert attempt(journey, "cell", 0, 0).harm == 30
    journey.run.heroes[0].tolls = ["callus", "houndproof"]
    assert attempt(journey, "cell", 0, 0).harm == 3


def test_work_kills_at_once_when_hp_runs_out():
    wound(journey := begin(), hp=20)
    work(journey, 9, 1, 1)
    assert (journey.step.title, steps(journey)) == ("Death", ["Told", "Revival", "Crossroads"])
    assert journey.run.steps[1].causes == ["red", "physical", "work", "any"]
    assert journey.run.lanterns == 3


@pytest.mark.parametrize(("die", "conditions"), [(40, ["limp"]), (41, [])])
def test_work_maddens_at_once_when_sp_runs_out(die, conditions):
    journey = begin(danger("white", 50), stats=STATS | {"prudence": 40})
    work(journey, 1, after=[die])
    assert (journey.step.title, bars(journey, 0, "sp")) == ("Madness", (10,))
    assert journey.run.heroes[0].conditions == conditions


def test_losing_both_bars_at_once_is_a_death():
    work(journey := begin(danger("black", 50)), 1)
    assert journey.step.title == "Death"


def test_a_party_may_walk_past_work():
    visit(journey := begin(), "cell")
    do(journey, "leave")
    assert steps(journey) == ["Crossroads"]


def every_race(tried, faces=()):
    """Each way in which the real roll can go, with its chance."""
    left = iter(faces)
    try:
        dice = tried.roll(lambda sides: next(left))
    except StopIteration:
        return sum((every_race(tried, (*faces, face)) for face in range(1, 11)), Counter())
    return Counter({tried.verdict(dice): Fraction(1, 10 ** len(dice))})


@pytest.mark.parametrize(
    ("color", "damage", "temperance", "difficulty", "race"),
    [
        ("red", 1, 50, 9, (2, 2)),
        ("red", 25, 50, 12, (2, 3)),
        ("white", 50, 111, 13, (2, 2)),
        ("red", 1, 111, 10, (1, 2)),
        ("black", 25, 50, 30, (1, 3)),
        ("red", 50, 50, 0, (2, 1)),
    ],
)
def test_the_odds_are_those_of_every_roll_counted_one_by_one(color, damage, temperance, difficulty, race):
    check = f"kind = 'physical', difficulty = {difficulty}, successes = {race[0]}, failures = {race[1]}"
    changes = f"{danger(color, damage)}\nwork.cell.choices = [{{ label = 'x', check = {{ {check} }} }}]"
    tried = attempt(begin(changes, stats=STATS | {"temperance": temperance}), "cell", 0, 0)
    assert {verdict: chance for verdict, chance in tried.odds().items() if chance} == every_race(tried)


def test_odds_are_never_rounded_to_certainty():
    chances = (0, Fraction(1, 5000), Fraction(1, 3), Fraction(9999, 10000), 1)
    assert [percent(Fraction(chance)) for chance in chances] == ["0%", "<0.1%", "33.3%", ">99.9%", "100%"]
