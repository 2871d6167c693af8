import pytest

from systems.rows.forecast import forecast, luck_options, markers_after, planned
from systems.rows.notation import parse
from systems.rows.odds import DAZED, odds_on
from tests.support.fights import effect
from tests.support.rows import BLADE, Outcome, having, hero, monster, other, spell, start, status, technique
from tests.support.turns import give, on


def foresee(order, *units):
    field = start(*units).observe("player")
    return forecast(planned(field, parse(order)), field.units["m"])


def daze(order, *units):
    with start(*units).view("player").sandbox() as sandbox:
        return odds_on(sandbox.world, order, "m")


def test_it_gives_the_odds_the_range_and_the_chance_to_daze():
    seen = foresee("Attack at m", hero("a"), monster("m", hp=9, armor=2))
    assert (seen.odds, seen.ranges) == ({"hit": 80, "miss": 20}, {"hit": (5, 10), "miss": (0, 0)})
    odds = daze("Attack at m", hero("a"), monster("m", hp=9, armor=2))
    assert (odds.of(DAZED), seen.mean) == pytest.approx((0.8 * 2 / 6, 0.8 * 7.5))


def test_it_counts_criticals_bursts_and_scratch():
    kit = {"abilities": [technique("cut", scratch=3), spell("bolt")], "passives": having(status("lucky"))}
    cut, bolt = (foresee(f"Use {name} at m", hero("a", **kit), monster("m")) for name in ("cut", "bolt"))
    assert (cut.odds, cut.ranges) == (
        {"critical": 15, "hit": 80, "miss": 5},
        {"critical": (12, 22), "hit": (7, 12), "miss": (3, 3)},
    )
    assert (bolt.odds["burst"], bolt.ranges["burst"]) == (40, (13, 18))


@pytest.mark.parametrize(("damage", "extra"), [("physical", 3 + 1), ("supreme", 5 + 2)])
def test_it_adds_sure_true_strikes_against_the_wards_that_are_left(damage, extra):
    kit = {
        "abilities": [technique("twin", effect("true-strike", 5), damage=damage)],
        "weapons": [{**BLADE, "properties": on("hit", effect("true-strike", 2))}],
    }
    units = hero("a", **kit), monster("m", passives=having(effect("barrier", 2), effect("bubble", 2)))
    assert foresee("Use twin at m", *units).extra == (extra, extra)
    assert sum(Outcome(give(start(*units), "Use twin at m", "")).blows[1:]) == extra


def test_huge_dice_are_estimated_instead_of_summed():
    storm = other("storm", *[effect("dice", 10)] * 10, potency="100d9999")
    units = hero("a", abilities=[storm]), monster("m", hp=1_000_000)
    seen, odds = foresee("Use storm at m", *units), daze("Use storm at m", *units)
    assert (seen.ranges["hit"], odds.exact) == ((200, 1_999_800), False)
    assert (seen.mean, odds.of(DAZED)) == pytest.approx((1_000_000, 0.5), rel=0.01)


@pytest.mark.parametrize(
    ("first", "order", "roll", "options"),
    [
        ("a", "Attack at m", 95, [(-2, "hit"), (-10, "critical")]),
        ("m", "Attack at a", 61, [(2, "miss")]),
        ("m", "Attack at a", 81, []),
    ],
)
def test_luck_is_offered_only_where_it_changes_the_result(first, order, roll, options):
    units = sorted([hero("a"), monster("m")], key=lambda unit: unit["id"] != first)
    field = give(start(*units, hit=[roll]), order).observe("player")
    assert luck_options(field, field.units["a"]) == options


@pytest.mark.parametrize("order", ["Reposition", "Defend quicken", "Use mire at m and a by 1", "Skip"])
def test_the_markers_land_where_they_are_previewed(order):
    battle = give(
        start(monster("m"), hero("a", abilities=[other("mire", effect("slow", 2), targets=2)]), monster("n")),
        "",
    )
    previewed = markers_after(battle.observe("player"), parse(order))
    assert " ".join(previewed.order) == Outcome(give(battle, order)).order
