import pytest

from tests.support.fights import effect
from tests.support.tempo import foe, hero, move, run, status

SWIPE = move("swipe", effect("delay", 10), effect("heal", 5, on="self"), power=250, accuracy=70)


def swipe(roll, **keys):
    return run(hero("a", "Use swipe at m", moves=[SWIPE], start={"hp": 50}, **keys), foe("m"), hit=[roll])


@pytest.mark.parametrize(("roll", "blows"), [(1, [22]), (70, [22]), (71, []), (100, [])])
def test_a_d100_at_or_under_the_accuracy_hits(roll, blows):
    assert swipe(roll).blows == blows


def test_accuracy_is_100_by_default_and_is_still_rolled():
    out = run(hero("a", "Use ram at m"), foe("m"), hit=[100])
    assert (out.blows, out.dice) == ([22], [("hit", 100), ("crit", 24), ("spread", 100)])


def test_a_miss_rolls_nothing_more_and_has_only_its_effects_on_the_user():
    out = swipe(71)
    assert (out.dice, out.events("wait-changed"), out.a.hp) == ([("hit", 100)], [], 55)


@pytest.mark.parametrize(("bonus", "chance"), [(-30, 40), (20, 90), (90, 100), (-90, 0)])
def test_a_bonus_adds_to_it_within_0_to_100(bonus, chance):
    assert swipe(50, passives={"eye": {"accuracy": bonus}}).events("aimed", "chance") == [chance]


def test_a_move_with_no_power_rolls_to_hit_a_foe_and_not_an_ally():
    kit = [move("mire", status("heavy")), move("spur", status("quick"))]
    at_foe, at_ally = (run(hero("a", line, moves=kit), foe("m")) for line in ("Use mire at m", "Use spur"))
    assert (at_foe.dice, at_foe.blows, at_foe.m.statuses) == ([("hit", 100)], [], ["heavy"])
    assert (at_ally.dice, at_ally.a.statuses) == ([], ["quick"])


def test_a_move_on_all_foes_rolls_all_its_dice_for_each_in_setup_order():
    user = hero("a", "Use gale", moves=[move("gale", power=250, accuracy=50, aim="foes")])
    out = run(user, foe("m"), foe("n"), foe("o"), hit=[1, 51, 1], crit=[1, 2], spread=[100, 85])
    assert (out.m.hp, out.n.hp, out.o.hp) == (67, 100, 82)
