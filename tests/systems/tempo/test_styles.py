import pytest

from tests.support.fights import effect
from tests.support.tempo import foe, hero, move, refused, run, status, waits


def after(line, base_av=38, **keys):
    """`m` is asked next, 1 AV after `a`."""
    kit = [move("ram", power=250, accuracy=90), move("dart", effect("advance", 50, on="self"), power=250)]
    return run(hero("a", line, moves=kit, base_av=base_av), foe("m", base_av=base_av + 1), **keys)


@pytest.mark.parametrize(("style", "damage", "wait"), [("", 22, 38), ("agile", 18, 31), ("strong", 26, 45)])
def test_a_style_trades_a_fifth_of_the_power_for_a_fifth_of_base_av_rounded_down(style, damage, wait):
    out = after(f"Use ram at m {style}")
    assert (out.blows, waits(out.battle)["a"] + 1) == ([damage], wait)


def test_the_power_is_not_rounded():
    user = hero("a", "Use x at m agile", moves=[move("x", power=7)], attack=2500)
    # At a power of 5 it would be 52.
    assert run(user, foe("m")).blows == [58]


def test_a_miss_changes_the_wait_all_the_same():
    assert waits(after("Use ram at m strong", hit=[91]).battle)["a"] + 1 == 45


def test_it_adds_to_the_moves_own_advance():
    assert waits(after("Use dart at m agile", 50).battle)["a"] + 1 == 15


def test_it_lasts_for_one_wait():
    out = run(hero("a", "Use ram at m agile", ""), foe("m", base_av=91))
    assert (out.turns, waits(out.battle), out.a.base_av) == ("a a", {"m": 0, "a": 49}, 50)


def test_agile_can_win_a_turn_before_a_foes_and_strong_can_lose_one():
    def turns(style, base_av):
        return run(hero("a", f"Use ram at m {style}", "", base_av=40), foe("m", "", base_av=base_av)).turns

    assert (turns("", 75), turns("agile", 75)) == ("a m a", "a a m")
    assert (turns("", 85), turns("strong", 85)) == ("a a m", "a m a")


def test_strongs_wait_is_outside_the_limit_on_delay():
    delayer = foe("m", "Use drag at a", moves=[move("drag", effect("delay", 100))], base_av=60)
    assert run(hero("a", "Use ram at m strong"), delayer).events("wait-changed", "change") == [10, 50]


def test_only_a_damaging_move_has_styles():
    user = hero("a", "Use spur agile", moves=[move("spur", status("quick"))])
    assert "only a damaging move has styles, and Spur does no damage" in refused(user, foe("m"))


@pytest.mark.parametrize(("style", "order"), [("agile", "m a n o p q"), ("strong", "m n o p q a")])
def test_on_a_list_a_style_moves_the_marker_two_places(style, order):
    foes = [foe(name) for name in "mnopq"]
    out = run(*foes[:3], hero("a", f"Use ram at m {style}"), *foes[3:], initiative="listed")
    assert out.order == order
