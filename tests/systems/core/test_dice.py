import pytest

from components.flow import Dice
from systems.core.dice import ImpossibleRoll, draw


def rolls(dice, purpose="hit", count=20):
    return [draw(dice, purpose, 6) for _ in range(count)]


def test_the_seed_decides_and_every_face_comes_up():
    assert rolls(Dice(1)) == rolls(Dice(1)) != rolls(Dice(2))
    assert set(rolls(Dice(1), count=100)) == {1, 2, 3, 4, 5, 6}


def test_each_purpose_has_its_own_stream():
    busy = Dice(1)
    assert rolls(busy, "other") != rolls(Dice(1))
    assert rolls(busy) == rolls(Dice(1))


def test_forced_values_are_used_up_in_order_and_then_the_seed_decides():
    assert rolls(Dice(1, (("hit", (6, 1)),)), count=22) == [6, 1, *rolls(Dice(1))]


def test_a_forced_value_must_be_on_the_die():
    with pytest.raises(ImpossibleRoll, match="7 is used for a d6"):
        draw(Dice(1, (("hit", (7,)),)), "hit", 6)
