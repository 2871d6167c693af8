import pytest

from game.api import load_scenario
from game.lab.differences import differences
from tests.support.files import duel, save

IMP = '[[unit]]\nid = "imp"\nside = "enemy"\nat = [3, 0]\n'
CLUB = 'weapon = { name = "Club", color = "red", damage = 3 }'


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        (duel(), duel("seed = 3", monster="hp = 50"), []),
        (duel(), duel(monster="hp = 60\nresist.red = 0.5"), ["Abno: HP 50 → 60", "Abno: resist red 1 → 0.5"]),
        (
            duel(end=IMP),
            duel(monster="yields = true", end=IMP + "yields = true"),
            ["Abno and Imp: yields no → yes"],
        ),
        (duel(), duel(end=IMP), ["Added Imp"]),
        (duel(end=IMP), duel(), ["Removed Imp"]),
        (duel(), duel().replace("[1, 0]", "[2, 0]"), ["Abno: at [1, 0] → [2, 0]"]),
        (duel(), duel().replace('"...."', '"...#"'), ["Map changed"]),
        (duel(), duel(monster="attacks.jab.damage = 2"), ["Abno: attacks jab added"]),
        (duel(hero=CLUB), duel(hero=CLUB.replace("3", "4")), ["Bob: weapon damage 3 → 4"]),
        (
            duel(hero=CLUB),
            duel(hero=CLUB.replace("3", "4").replace("Club", "Axe")),
            ["Bob: weapon Club → Axe"],
        ),
    ],
)
def test_a_change_is_told_in_a_few_words(tmp_path, old, new, told):
    assert differences(*(load_scenario(save(tmp_path, text)) for text in (old, new))) == told
