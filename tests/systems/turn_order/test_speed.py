"""Changes of Speed."""

from tests.support.fights import effect
from tests.support.tempo import Outcome, foe, hero, move, run, start, status, turn_times
from tests.support.turns import give

KIT = [
    move("mire", status("heavy")),
    move("trip", status("heavy", 1)),
    move("spur", status("quick")),
    move("wash", effect("cleanse")),
    move("lunge", status("heavy", on="self"), power=1),
]


def after(*orders, **keys):
    """`a` acts at 20, 40, 60 and so on."""
    units = hero("a", moves=KIT, base_av=20), hero("b", speed=6), foe("m", **keys)
    return give(start(*units, max_rounds=3), *orders)


def test_slowing_stretches_the_wait_that_is_left_and_every_later_one():
    battle = after("Use mire at m")
    assert (Outcome(battle).m.base_av, turn_times(battle)["m"]) == (100, [80, 180, 280])


def test_hastening_shrinks_it_rounded_down():
    # 63 × 41 / 83 is 31.1.
    assert turn_times(after("Use spur at b"))["b"][:2] == [51, 92]


def test_it_goes_by_base_av_and_so_within_its_limits():
    assert turn_times(after("Use mire at m", speed=5))["m"] == [100, 200, 300]
    assert turn_times(after("Use mire at m", speed=8))["m"][0] == 20 + 42 * 100 // 62


def test_a_base_av_from_the_file_changes_in_proportion():
    assert turn_times(after("Use mire at m", base_av=70))["m"] == [120, 260]


def test_a_status_that_ends_with_a_turn_leaves_the_next_wait_alone():
    assert turn_times(after("Use trip at m"))["m"][:3] == [80, 130, 180]


def test_lifting_a_status_in_mid_wait_rescales_it_back():
    units = hero("a", moves=KIT, base_av=30), hero("b"), foe("m", moves=KIT, base_av=20)
    battle = give(start(*units, max_rounds=2), "Use mire at b", "Use wash at b")
    # From 30 AV left at 20 to 60; then from 50 left at 30 to 25.
    assert turn_times(battle)["b"][:2] == [55, 105]


def test_the_acting_unit_re_enters_at_its_new_base_av_and_its_style_is_a_share_of_that():
    battle = give(start(hero("a", moves=KIT), foe("m"), max_rounds=3), "Use lunge at m agile")
    assert turn_times(battle)["a"] == [130, 230]


def test_a_passives_speed_counts_from_the_first_wait():
    battle = start(hero("a", passives={"p": {"speed": 30}}), foe("m"), max_rounds=1)
    assert turn_times(battle)["a"] == [38, 76]


def test_the_new_speed_breaks_ties():
    assert run(hero("a", speed=20), foe("m", speed=20, passives={"p": {"speed": 10}})).order == "m a"


def test_on_a_list_speed_does_nothing():
    out = run(foe("m", "", ""), hero("a", "Use mire at m", moves=KIT, speed=99), initiative="listed")
    assert (out.turns, out.events("speed-changed")) == ("m a / m", [])
