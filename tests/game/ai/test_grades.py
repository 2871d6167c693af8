"""A few seeds of the check that grades match AI win rates. `tests.stress.grades` is the whole of it."""

import pytest

from game.generate.grades import Rates, measure
from game.load.scenario import load_scenario
from game.load.shipped import listings


@pytest.mark.parametrize(
    ("casual", "normal", "grades"),
    [(85, None, [1, 2, 3]), (60, None, [2, 3]), (30, 90, [3]), (29, 51, [4]), (29, 49, [5]), (29, 50, [])],
)
def test_the_thresholds(casual, normal, grades):
    assert [grade for grade in range(1, 6) if Rates(casual, normal).fits(grade)] == grades


@pytest.mark.parametrize("rules", ["rows", "highroll", "finisher", "tempo"])
def test_a_ladder_has_every_grade_and_starts_with_a_guided_fight_that_casual_wins(rules):
    fights = [load_scenario(each.name) for each in listings() if (each.rules, each.kind) == (rules, "fight")]
    assert {fight.header.difficulty for fight in fights} == {1, 2, 3, 4, 5}
    assert fights[0].header.guide and fights[0].header.difficulty == 1
    assert measure(fights[0], range(14)).fits(1)
