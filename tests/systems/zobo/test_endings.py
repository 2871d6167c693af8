import pytest

from tests.support.fights import hero, monster, run, weapon

INSANE = {"start": {"sp": 0}}


def test_a_side_with_nobody_left_loses_at_once():
    out = run("..", hero("a", (0, 0), "Attack Right, Move Right", "Move Right"), monster("m", (1, 0), hp=5))
    assert (out.winner, out.steps, out.a.at, out.battle.pending) == ("player", [1], (0, 0), None)


@pytest.mark.parametrize("color", ["red", "white"])
def test_neither_the_dead_nor_the_insane_can_fight(color):
    assert (
        run("..", hero("a", (0, 0)), monster("m", (1, 0), "Attack Left", weapon=weapon(color, 40))).winner
        == "enemy"
    )


def test_an_insane_monster_cannot_fight_either():
    attacker = hero("a", (0, 0), "Attack Right", weapon=weapon("white"))
    assert run("..", attacker, monster("m", (1, 0), sp=5, sentient=True)).winner == "player"


def test_reinforcements_on_their_way_do_not_keep_a_fight_going():
    out = run(
        "...", hero("a", (0, 0), "Attack Right"), monster("m", (1, 0), hp=5), monster("n", (2, 0), arrives=2)
    )
    assert out.winner == "player"


@pytest.mark.parametrize("keys", [{"max_rounds": 2}, {"options": {"max_rounds": 2}}])
def test_a_fight_that_reaches_max_rounds_is_a_draw(keys):
    out = run("..", hero("a", (0, 0), "", "", ""), monster("m", (1, 0)), **keys)
    assert (out.winner, out.steps) == ("draw", [0, 0])


def test_the_default_is_a_hundred_rounds():
    assert len(run("..", hero("a", (0, 0), *[""] * 101), monster("m", (1, 0))).steps) == 100


def test_a_win_in_the_last_round_is_a_win():
    assert (
        run("..", hero("a", (0, 0), "Attack Right"), monster("m", (1, 0), hp=5), max_rounds=1).winner
        == "player"
    )


def test_a_player_escapes_from_an_escape_square_as_the_turn_ends():
    out = run("E..", hero("a", (1, 0), "Move Left, Escape"), monster("m", (2, 0), "Move Left, Attack Left"))
    assert (out.a.state, out.a.hp, out.winner) == ("escaped", 32, "escaped")


@pytest.mark.parametrize(("at", "line"), [((0, 0), ""), ((1, 0), "Escape")])
def test_escaping_takes_both_the_square_and_the_order(at, line):
    assert run("E..", hero("a", at, line), monster("m", (2, 0))).a.state == "ok"


def test_an_early_end_does_not_cancel_an_escape():
    assert (
        run("E.", hero("a", (0, 0), "Delay, Move Right, Escape"), monster("m", (1, 0))).a.state == "escaped"
    )


def test_the_fight_goes_on_while_a_sane_player_stays():
    assert run("E..", hero("a", (0, 0), "Escape"), hero("b", (1, 0)), monster("m", (2, 0))).winner is None


def test_the_insane_cannot_escape_and_leaving_them_is_still_an_escape():
    out = run("E.", hero("a", (0, 0), "Escape"), hero("b", (0, 0), "Escape", **INSANE), monster("m", (1, 0)))
    assert (out.b.state, out.winner) == ("insane", "escaped")


def test_a_monster_may_flee_with_any_of_its_squares_on_the_exit():
    out = run("..E", hero("a", (0, 0)), monster("m", (1, 0), "Escape", size=[2, 1]))
    assert (out.m.state, out.winner) == ("escaped", "player")


def test_a_sane_player_off_the_grid_still_wins():
    out = run(
        "E..",
        hero("a", (0, 0), "Escape"),
        hero("b", (1, 0), "", "Attack Right"),
        monster("m", (2, 0), "", "Attack Left", hp=5, weapon=weapon(damage=40)),
    )
    assert (out.b.state, out.winner) == ("dead", "player")


def test_with_the_monsters_dead_and_nobody_sane_it_is_a_draw():
    screamer = monster("m", (1, 0), "Attack Left", hp=5, weapon=weapon("white", 40))
    assert run("..", hero("a", (0, 0), "Attack Right"), screamer).winner == "draw"
