import pytest

from systems.bouts.notation import write
from systems.highroll.orders import NOTATION, blows, legal_orders
from tests.support.fights import refusal
from tests.support.highroll import hero, monster, start

KARADA = {"race": "karada", "level": 25, "abilities": ["haymaker"], "spells": ["fire"]}


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("Cast fier at m", "'fier' is not an element; did you mean 'fire'?"),
        ("Cast ice at m", "a cannot cast ice; it knows fire"),
        ("Cast fire at m unarmed", "only a physical attack can be unarmed"),
        ("Use triple-time at m", "Triple Time unlocks at level 50"),
        ("Use second-wind", "a has no ability 'second-wind'; use one of: haymaker"),
        ("Attack", "Attack needs a target; add 'at m'"),
    ],
)
def test_an_illegal_order_is_refused_with_its_reason(order, reason):
    assert refusal(start(hero("a", **KARADA), monster("m")), order) == reason


def test_a_unit_knows_every_element_unless_it_lists_its_spells():
    table = start(hero("a"), monster("m")).observe(None)
    assert {order.name for order in legal_orders(table)} > {"fire", "ice", "thunder", "water"}
    assert refusal(start(hero("a", spells=[]), monster("m")), "Cast fire at m") == "a cannot cast fire"


def test_the_orders_on_offer_are_those_at_foes_and_at_allies_who_would_absorb_them():
    table = start(hero("a", **KARADA), hero("b", absorb=["fire"]), hero("c"), monster("m")).observe(None)
    offered = ["Attack at m", "Cast fire at m", "Cast fire at b", "Use haymaker at m"]
    assert list(map(write, legal_orders(table))) == offered


def test_a_forecast_gives_the_odds_of_each_amount_and_of_a_fall():
    table = start(hero("a", race="karada", level=50, abilities=["triple-time"]), monster("m")).observe(None)
    [plain], [triple] = (
        blows(table, NOTATION.parse(text)) for text in ("Attack at m", "Use triple-time at m")
    )
    assert plain.forecast().totals() == pytest.approx({0: 0.5, 1: 0.05, 15: 0.4, 30: 0.05})
    assert plain.forecast().fells(15) == pytest.approx(0.45)
    assert triple.forecast().fells(45) == pytest.approx(0.05**3)
