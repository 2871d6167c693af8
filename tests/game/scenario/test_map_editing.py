"""Editing a map keeps its tiles, its zones and its units' parts."""

from itertools import product

import pytest

from game.edit import grid, standing, zones
from game.edit.revision import Revision
from game.errors import ScenarioError

FILE = """\
rules = "zobo"
map = [".~^l..", "......", "......", "......"]

[tile.lava]
sign = "l"
blocks = "walking"

[zone.altar]
at = [0, 1]  # by the wall
size = [2, 2]

[zone.pits]
squares = [[5, 3], [4, 3]]

[[unit]]
id = "ada"
side = "player"
at = [0, 0]

[[unit]]
id = "ogre"
side = "enemy"
size = [1, 2]
at = [4, 1]

[[unit]]
id = "arm"
side = "enemy"
part_of = "ogre"
at = [5, 1]
"""


@pytest.fixture
def fight():
    return Revision(FILE, "mine")


def test_painting_one_square_leaves_every_other_tile(fight):
    assert grid.painting(fight, [(4, 0)], "#").text == FILE.replace("l..", "l#.")
    assert grid.terrain_of(fight).rows[0] == ".~.~.."


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('sign = "l"', "sign = 3"),
        ('sign = "l"', 'from = "nothing"'),
        ('blocks = "walking"', 'blocks = 7\nfigure = "gone.png"\nhp = "x"'),
        ("[tile.lava]", "[tiles.lava]"),
        ("size = [2, 2]", "squares = [[1], 2, [99, 99]]"),
        ('part_of = "ogre"', 'part_of = "arm"'),
    ],
)
def test_a_broken_file_loses_no_sign(old, new):
    broken = Revision(FILE.replace(old, new), "mine")
    grown = grid.moving_edge(grid.painting(broken, [(0, 0)], "E"), "left", 1)
    assert broken.problems and grown.written["map"][0] == ".E~^l.."
    assert "gone.png" not in [tile.figure for tile in grid.terrain_of(grown).tiles]
    assert grown.value(("unit", 2, "at")) == [6, 1]


def test_zones_move_with_the_map_in_their_own_form_and_order(fight):
    grown = grid.moving_edge(fight, "up", 1)
    assert "at = [0, 2]  # by the wall\nsize = [2, 2]" in grown.text
    assert grown.written["zone"]["pits"] == {"squares": [[5, 4], [4, 4]]} and not grown.problems


def test_shrinking_trims_a_zone_or_brings_it_in_and_keeps_a_part_beside_its_owner(fight):
    small = grid.resizing(fight, (4, 3), (-1, 0))
    assert small.written["zone"] == {"altar": {"at": [0, 1], "size": [1, 2]}, "pits": {"squares": [[3, 2]]}}
    assert grid.squares_of(small) == [(0, 0), (2, 1), (3, 1)]


def test_a_rectangle_is_written_as_one_and_anything_else_as_its_squares(fight):
    bent = zones.drawing(fight, "altar", [(1, 1), (0, 1), (0, 2)])
    assert bent.written["zone"]["altar"] == {"squares": [[1, 1], [0, 1], [0, 2]]}
    assert zones.drawing(bent, "altar", [(1, 1), (0, 1)]).written["zone"]["altar"] == {
        "at": [0, 1],
        "size": [2, 1],
    }
    with pytest.raises(ScenarioError, match="needs a square"):
        zones.drawing(fight, "altar", [])


@pytest.mark.parametrize(
    ("number", "keys"), [(0, ""), (0, "flies = true\n"), (1, ""), (2, "flies = true\n"), (3, "arrives = 2\n")]
)
def test_the_squares_offered_are_those_that_the_loader_takes(number, keys):
    units = (FILE + '[[unit]]\nid = "bo"\nside = "player"\nat = [1, 1]\n').split("[[unit]]\n")
    units[number + 1] = keys + units[number + 1]
    fight = Revision("options.stack = 1\n" + "[[unit]]\n".join(units), "mine")
    member = fight.members[number]
    space = standing.space_for(fight, standing.pieces_of(fight, {}), grid.with_parts(fight, member))
    for at in product(range(5), range(3)):
        assert bool(space.why_not(at)) == bool(grid.moving(fight, member, at).problems), at
