import pytest

from tests.support.fights import effect
from tests.support.rows import having, hero, monster, refused, run, status

TONIC = {"id": "tonic", "effects": [effect("true-heal", 20)]}
BOMB = {"id": "bomb", "potency": "1d6+9", "damage": "fire"}


def test_an_item_is_the_action_needs_no_roll_makes_no_momentum_and_is_used_up():
    out = run(hero("a", "Item tonic at b", items=[TONIC, TONIC]), hero("b", start={"hp": 5}), monster("m"))
    assert (out.b.hp, out.a.items, out.events("rolled"), out.momentum["player"]) == (25, ["tonic"], [], [])
    assert out.turns == "a"


def test_one_that_is_gone_cannot_be_used():
    assert "no Tonic left" in refused(hero("a", "Item tonic", "Item tonic", items=[TONIC]), monster("m"))


@pytest.mark.parametrize(
    ("passives", "blow"),
    [
        ({"keen": {"potency": 2}}, 10),
        ({"keen": {"potency": 2, "applies": "item"}}, 12),
        (having(status("e-power")), 13),
    ],
)
def test_it_gains_only_from_statuses_and_from_passives_about_items(passives, blow):
    assert run(hero("a", "Item bomb at m", items=[BOMB], passives=passives), monster("m")).blows == [blow]
