import pytest

from tests.support.fights import hero, monster, run


@pytest.mark.parametrize(
    ("way", "at"), [("Up", (1, 0)), ("Down", (1, 2)), ("Left", (0, 1)), ("Right", (2, 1))]
)
def test_directions_are_those_of_the_map(way, at):
    assert run("... ... ...", hero("a", (1, 1), f"Move {way}"), monster("m", (0, 0))).a.at == at


@pytest.mark.parametrize(("way", "by"), [("Up", "edge"), ("Left", "structure"), ("Right", "debris")])
def test_the_edge_structures_and_debris_block_everyone(way, by):
    out = run("#.%#.%", hero("a", (1, 0), f"Move {way}"), monster("m", (4, 0), f"Move {way}"))
    assert (out.a.at, out.m.at, out.events("blocked", "by")) == ((1, 0), (4, 0), [by, by])


def test_a_player_cannot_push_a_monster():
    assert run("...", hero("a", (0, 0), "Move Right"), monster("m", (1, 0))).a.at == (0, 0)


def test_a_monster_wins_a_contested_square():
    out = run("...", hero("a", (0, 0), "Move Right"), monster("m", (2, 0), "Move Left"))
    assert (out.a.at, out.m.at) == ((0, 0), (1, 0))


def test_a_player_may_follow_into_the_square_a_monster_leaves():
    assert run("...", hero("a", (0, 0), "Move Right"), monster("m", (1, 0), "Move Right")).a.at == (1, 0)


@pytest.mark.parametrize(("front_first", "at"), [(True, (1, 0)), (False, (0, 0))])
def test_monsters_move_in_setup_order_and_block_each_other(front_first, at):
    pair = [monster("back", (0, 0), "Move Right"), monster("front", (1, 0), "Move Right")]
    assert run("....", hero("a", (3, 0)), *(pair[::-1] if front_first else pair)).back.at == at


def test_four_players_share_a_square_and_setup_order_says_which():
    out = run(
        "....",
        hero("a", (2, 0), "Move Left"),
        hero("b", (0, 0), "Move Right"),
        *(hero(name, (1, 0)) for name in "xyz"),
        monster("m", (3, 0)),
    )
    assert (out.a.at, out.b.at, out.events("blocked", "by")) == ((1, 0), (0, 0), ["crowd"])


def test_players_may_swap_squares():
    out = run("..E", hero("a", (0, 0), "Move Right"), hero("b", (1, 0), "Move Left"), monster("m", (2, 0)))
    assert (out.a.at, out.b.at) == ((1, 0), (0, 0))


def test_a_large_monster_needs_room_for_all_of_it():
    out = run("..... ...#.", hero("a", (4, 0)), monster("m", (0, 0), "Move Right * 2", size=[2, 2]))
    assert out.m.at == (1, 0)


def test_every_square_of_a_large_monster_blocks():
    assert run("... ...", hero("a", (2, 1), "Move Left"), monster("m", (0, 0), size=[2, 2])).a.at == (2, 1)


def test_a_monster_that_yields_loses_a_contested_square():
    out = run("...", hero("a", (0, 0), "Move Right"), monster("m", (2, 0), "Move Left", yields=True))
    assert (out.a.at, out.m.at) == ((1, 0), (2, 0))


def test_a_monster_that_yields_pushes_nobody():
    out = run("...", hero("a", (1, 0)), monster("m", (2, 0), "Move Left", yields=True))
    assert (out.a.at, out.m.at) == ((1, 0), (2, 0))


def test_a_monster_that_yields_moves_after_the_players():
    out = run("...", hero("a", (0, 0), "Move Right"), monster("m", (1, 0), "Move Right", yields=True))
    assert (out.a.at, out.m.at) == ((0, 0), (2, 0))
