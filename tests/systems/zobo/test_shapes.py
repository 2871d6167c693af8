import pytest

from tests.support.fights import hero, monster, run, weapon


def drawn(way="Up", size=(1, 1), rows="..... " * 5, **keys):
    """The squares that a monster at [2, 2] covers, on a map with a spare row for its foe."""
    user = monster("m", (2, 2), f"Attack {way}", size=list(size), weapon=weapon(**keys))
    squares = run(rows + " .....", user, hero("a", (0, 5))).events("attacked", "squares")[0]
    return " ".join("".join("x" if [x, y] in squares else "." for x in range(5)) for y in range(5))


@pytest.mark.parametrize(
    ("shape", "reach", "picture"),
    [
        ("line", 2, "..x.. ..x.. ..... ..... ....."),
        ("cleave", 1, "..... .xxx. ..... ..... ....."),
        ("cone", 2, ".xxx. ..x.. ..... ..... ....."),
        ("burst", 1, "..... .xxx. .x.x. .xxx. ....."),
        ("cross", 2, "..x.. ..x.. xx.xx ..x.. ..x.."),
        ("blast", 2, ".xxx. .xxx. ..... ..... ....."),
    ],
)
def test_each_named_shape_covers_its_squares(shape, reach, picture):
    assert drawn(shape=shape, range=reach) == picture


@pytest.mark.parametrize(
    ("way", "picture"),
    [
        ("Up", "..... ..xx. ..... ..... ....."),
        ("Right", "..... ..... ...x. ...x. ....."),
        ("Down", "..... ..... ..... .xx.. ....."),
        ("Left", "..... .x... .x... ..... ....."),
    ],
)
def test_a_drawn_shape_turns_with_its_user(way, picture):
    assert drawn(way, shape=["x x", "@ ."]) == picture


def test_a_shape_stretches_around_a_large_body():
    assert drawn(size=(2, 2), shape="burst") == "..... .xxxx .x..x .x..x .xxxx"


@pytest.mark.parametrize(("sign", "picture"), [("%", "..x.. ..x.."), ("#", "..... .....")])
def test_a_pierce_passes_debris_but_not_a_structure(sign, picture):
    assert drawn(rows=f"..... ..{sign}.. ..... ..... .....", shape="pierce", range=2).startswith(picture)


def test_a_players_area_hits_every_monster_in_it_and_no_ally():
    cleaver = hero("a", (1, 1), "Attack Up", weapon=weapon(shape="cleave"))
    out = run("... ...", cleaver, monster("m", (0, 0)), hero("b", (1, 0)), monster("n", (2, 0)))
    assert (out.m.hp, out.b.hp, out.n.hp) == (95, 40, 95)


def test_a_players_area_with_limited_targets_takes_the_nearest():
    caster = hero("a", (0, 2), "Attack Up", weapon=weapon(shape="burst", range=2, targets=1))
    out = run(". . . . .", caster, monster("far", (0, 4)), monster("near", (0, 1)))
    assert (out.near.hp, out.far.hp) == (95, 100)
