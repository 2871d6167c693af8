import pytest

from tests.support.fights import hero, monster, run

NOVICE = {"fortitude": 10, "prudence": 55, "temperance": 10, "justice": 10}


@pytest.mark.parametrize(("level", "sp"), [(1, 55), (2, 50), (3, 39), (4, 22), (5, 1), (9, 1)])
def test_fear_takes_a_share_of_maximum_sp_but_never_the_last_point(level, sp):
    assert run("..", hero("a", (0, 0), **NOVICE), monster("m", (1, 0), level=level)).a.sp == sp


def test_only_the_highest_monster_counts_and_only_once():
    out = run(
        "...",
        hero("a", (0, 0), "", "", **NOVICE),
        monster("m", (1, 0), level=2),
        monster("n", (2, 0), level=3),
    )
    assert out.a.sp == 39


def test_a_suit_does_not_help():
    brave = hero("a", (0, 0), **NOVICE, suit={"level": 5, "resist": {"white": 0}})
    assert run("..", brave, monster("m", (1, 0), level=2)).a.sp == 50


def test_the_share_is_of_the_maximum_not_of_what_is_left():
    assert run("..", hero("a", (0, 0), **NOVICE, start={"sp": 20}), monster("m", (1, 0), level=3)).a.sp == 4


@pytest.mark.parametrize(("prudence", "sp"), [(110, 44), (111, 111)])
def test_ex_prudence_knows_no_fear(prudence, sp):
    assert (
        run("..", hero("a", (0, 0), **{**NOVICE, "prudence": prudence}), monster("m", (1, 0), level=5)).a.sp
        == sp
    )


@pytest.mark.parametrize(("level", "sp"), [(2, 50), (3, 34)])
def test_only_a_still_higher_arrival_frightens_again(level, sp):
    late = monster("late", (2, 0), level=level, arrives=2)
    assert run("...", hero("a", (0, 0), "", **NOVICE), monster("m", (1, 0), level=2), late).a.sp == sp


def test_fear_does_not_undo_a_cure_in_progress():
    out = run(
        "....",
        hero("medic", (0, 0), "Attack Right", weapon={"color": "white", "damage": 20}),
        hero("a", (1, 0), start={"sp": 0}),
        monster("m", (2, 0)),
        monster("late", (3, 0), level=5, arrives=2),
    )
    assert (out.a.sp, out.a.hp) == (20, 40)


def test_monsters_feel_none():
    assert run("..", hero("a", (0, 0)), monster("m", (1, 0), sp=30)).m.sp == 30
