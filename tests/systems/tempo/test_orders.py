import pytest

from systems.bouts.notation import write
from systems.tempo.orders import legal_orders
from tests.support.fights import effect, refusal
from tests.support.tempo import RAM, foe, hero, move, start

KIT = [RAM, move("gale", power=9, aim="foes"), move("mend", effect("heal", 5), uses=1)]


@pytest.fixture
def battle():
    return start(hero("a", moves=KIT, base_av=10), hero("b"), foe("m"), foe("late", arrives=2))


@pytest.mark.parametrize(
    ("typed", "recorded"),
    [
        ("  USE  Ram AT m   Agile", "Use ram at m agile"),
        ("use ram strong at m", "Use ram at m strong"),
        ("Use gale strong", "Use gale strong"),
        ("", "Skip"),
    ],
)
def test_an_order_is_read_loosely_and_recorded_one_way(battle, typed, recorded):
    battle.submit(typed)
    assert battle.answers[-1].order == recorded


@pytest.mark.parametrize(
    ("order", "words"),
    [
        ("Use rma at m", "did you mean 'ram'"),
        ("Use ram", "add 'at m'"),
        ("Use ram at b", "not for allies"),
        ("Use mend at m", "not for foes"),
        ("Use ram at late", "has not arrived"),
        ("Use ram at m agile strong", "one of agile and strong"),
        ("Attack at m", "is not an order"),
    ],
)
def test_a_refusal_names_its_cause(battle, order, words):
    assert words in refusal(battle, order)


def test_the_legal_orders_are_each_move_in_each_style_at_each_target_while_it_has_uses(battle):
    attacks = [f"Use {use}{style}" for use in ("ram at m", "gale") for style in ("", " agile", " strong")]
    assert list(map(write, legal_orders(battle.observe(None)))) == [
        *attacks,
        "Use mend at a",
        "Use mend at b",
    ]
    battle.submit("Use mend")
    assert list(map(write, legal_orders(battle.observe(None)))) == attacks
    assert "none is left" in refusal(battle, "Use mend")
    assert battle.view("player").state["units"]["a"]["moves"] == ["ram", "gale"]
