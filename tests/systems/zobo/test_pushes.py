import pytest

from game.api import play
from tests.support.fights import hero, monster, run, start

RAM = monster("ram", (0, 0), "Move Right")


def test_a_monster_pushes_whoever_is_in_its_way():
    out = run("...", RAM, hero("a", (1, 0)), hero("b", (1, 0)))
    assert (out.ram.at, out.a.at, out.b.at) == ((1, 0), (2, 0), (2, 0))


def test_the_log_says_who_pushed():
    battle = start("...", RAM, hero("a", (1, 0)))
    play(battle)
    assert "A is pushed right to C1 by Ram" in [line.text for line in battle.lines()]


@pytest.mark.parametrize(("way", "at"), [("Down", (1, 1)), ("Right", (2, 0))])
def test_a_player_dodges_with_their_own_move_and_spends_it(way, at):
    out = run(".... .... ....", RAM, hero("a", (1, 0), f"Move {way}"))
    assert (out.a.at, out.events("moved", "manner")) == (at, ["dodge", "walk"])


@pytest.mark.parametrize("way", ["Left", "Up", "Down"])
def test_a_move_against_the_monster_or_without_room_is_lost_to_the_push(way):
    out = run(".... .#..", RAM, hero("a", (1, 0), f"Move {way}"))
    assert (out.a.at, out.events("moved", "manner"), out.events("blocked")) == (
        (2, 0),
        ["pushed", "walk"],
        [],
    )


def test_a_pushed_player_still_attacks_from_the_new_square():
    assert run("...", RAM, hero("a", (1, 0), "Attack Left")).ram.hp == 95


def test_a_push_costs_only_that_steps_move():
    assert run("....", RAM, hero("a", (1, 0), "Move Left, Move Right")).a.at == (3, 0)


@pytest.mark.parametrize(
    ("rows", "others"),
    [
        ("..", []),
        ("..#", []),
        ("..%", []),
        ("...", [monster("n", (2, 0))]),
        ("...", [hero(name, (2, 0)) for name in "wxyz"]),
    ],
)
def test_a_cornered_player_stops_the_monster(rows, others):
    out = run(rows, RAM, hero("a", (1, 0)), *others)
    assert (out.ram.at, out.a.at) == ((0, 0), (1, 0))


def test_if_one_is_cornered_nobody_is_displaced():
    out = run("...", RAM, hero("a", (1, 0)), hero("b", (1, 0)), *(hero(name, (2, 0)) for name in "xyz"))
    assert (out.ram.at, out.a.at, out.b.at) == ((0, 0), (1, 0), (1, 0))


def test_when_the_monster_is_stopped_the_others_keep_their_moves():
    out = run(".. ..", RAM, hero("a", (1, 0), "Move Down"), hero("b", (1, 0)))
    assert (out.ram.at, out.a.at, out.events("moved", "manner")) == ((0, 0), (1, 1), ["walk"])


def test_nobody_dodges_into_another_square_of_the_monster():
    out = run("... ...", {**RAM, "size": [1, 2]}, hero("a", (1, 0), "Move Down"))
    assert out.a.at == (2, 0)


def test_dodgers_fill_a_square_in_setup_order():
    dodgers = [hero(name, (1, 0), "Move Down") for name in "ab"]
    out = run("... ...", RAM, *dodgers, *(hero(name, (1, 1)) for name in "xyz"))
    assert (out.a.at, out.b.at) == ((1, 1), (2, 0))


def test_a_spent_move_cannot_dodge_a_second_monster():
    out = run("... ... ...", RAM, monster("n", (0, 1), "Move Right"), hero("a", (1, 0), "Move Down"))
    assert out.a.at == (2, 1)
