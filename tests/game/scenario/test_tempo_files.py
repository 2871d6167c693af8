"""Mistakes that only a Tempo file can make, and its defaults."""

import pytest

from tests.support.files import mistakes, save
from tests.support.tempo import foe, hero, move, refused, start


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"types": ["fier"]}, "'fier' is not a type; did you mean 'fire'"),
        ({"types": ["fire", "air", "ice"]}, "at most 2"),
        ({"moves": [move("x", type="watr")]}, "did you mean 'water'"),
        ({"moves": ["jolt", "jolt"]}, "lists 'jolt' again"),
        ({"moves": ["jlot"]}, "did you mean 'jolt'"),
        ({"moves": [move("x", accuracy=101)]}, "100"),
        ({"moves": [move("x", power=-1)]}, "power"),
        ({"moves": [move("x", power=5, aim="ally")]}, "for something that does damage"),
        ({"speed": 0}, "speed"),
        ({"base_av": 0}, "base_av"),
        ({"defense": 0}, "defense"),
        ({"sped": 3}, "did you mean 'speed'"),
    ],
)
def test_a_mistake_in_a_creature_is_named(keys, words):
    assert words in refused(hero("a", **keys), foe("m"))


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"spread": [84]}, "roll of 85 to 100"),
        ({"spread": [101]}, "roll of 85 to 100"),
        ({"crit": [25]}, "d24"),
        ({"hit": [101]}, "d100"),
        ({"house": {"chart": {"fire": {"lef": 2}}}}, "did you mean 'leaf'"),
        ({"house": {"chart": {"fire": {"leaf": -1}}}}, "leaf"),
        ({"initiative": "action value"}, "action-value"),
    ],
)
def test_a_mistake_at_the_top_level_is_named(keys, words):
    assert words in refused(hero("a"), foe("m"), **keys)


def test_a_mistake_has_its_line(tmp_path):
    units = '[[unit]]\nid = "a"\nside = "player"\ntypes = ["ise"]\n[[unit]]\nid = "m"\nside = "enemy"\n'
    (mistake,) = mistakes(save(tmp_path, f'rules = "tempo"\n{units}'))
    assert mistake.startswith("fight.toml:5: ") and "did you mean 'ice'" in mistake


def test_a_unit_needs_only_an_id_and_a_side():
    unit = start({"id": "a", "side": "player"}, foe("m")).observe(None).units["a"]
    assert (unit.identity.level, unit.health.hp, unit.initiative.speed) == (5, 100, 10)
    assert (unit.sheet.attack, unit.sheet.defense, unit.sheet.types, unit.sheet.moves) == (20, 20, (), ())
