"""The four initiatives are the same under every rule set whose units take turns."""

import pytest

from game.api import Battle, ScenarioError
from game.load.scenario import load_document
from tests.support.fights import refusal
from tests.support.turns import give

RULES = ["rows", "highroll", "finisher", "tempo"]
every_rule_set = pytest.mark.parametrize("rules", RULES)


def start(rules, initiative, rolls=(), typed=False, **units):
    """Ids before `m` are players."""
    listed = [
        {"id": name, "side": "player" if name < "m" else "enemy", **keys} for name, keys in units.items()
    ]
    document = {"rules": rules, "unit": listed, "rolls": {"initiative": list(rolls)}}
    document |= {"initiative": initiative} if initiative else {}
    return Battle(load_document(document, "test", "test"), typed_dice=typed)


def turns(battle, count):
    return " / ".join(map(" ".join, give(battle, *[""] * count).result()["turns"]))


def dice(battle):
    return [
        (event["unit"], event["sides"]) for event in battle.result()["events"] if event["type"] == "rolled"
    ]


@pytest.mark.parametrize(
    ("rules", "initiative"),
    list(zip(RULES, ["weight", "high-roll", "high-roll", "action-value"], strict=True)),
)
def test_each_rule_set_has_its_own_by_default(rules, initiative):
    assert start(rules, None, a={}, m={}).observe(None).markers.method == initiative


@every_rule_set
def test_listed_is_setup_order(rules):
    battle = start(rules, "listed", m={}, a={"speed": 99}, n={})
    assert (turns(battle, 4), dice(battle)) == ("m a n / m", [])


@every_rule_set
def test_weight_is_the_lowest_d6_plus_weight_then_the_lighter_then_a_player_then_setup_order(rules):
    weights = {"m": 2, "b": 2, "a": 2, "n": 1, "c": 0}
    battle = start(rules, "weight", [1, 1, 1, 2, 6], **{name: {"weight": n} for name, n in weights.items()})
    assert (turns(battle, 6), dice(battle)) == ("n b a m c / n", [(name, 6) for name in weights])


@every_rule_set
def test_the_high_roll_is_made_once_and_the_highest_goes_first(rules):
    battle = start(rules, "high-roll", [3, 20, 11], a={}, b={"weight": 9}, m={})
    assert (turns(battle, 6), dice(battle)) == ("b m a / b m a", [("a", 20), ("b", 20), ("m", 20)])


@every_rule_set
def test_action_value_reads_speed_level_and_base_av(rules):
    battle = start(rules, "action-value", a={"speed": 16, "level": 6}, m={"base_av": 90, "level": 6})
    assert (turns(battle, 6), battle.result()["units"]["a"]["base_av"]) == ("a a m / a a m", 38)


def test_those_who_tie_the_high_roll_roll_again_in_setup_order_among_themselves_until_parted():
    battle = start("tempo", "high-roll", [5, 9, 5, 9, 7, 20, 1, 20, 2, 3, 4], a={}, b={}, m={}, n={}, o={})
    assert [unit for unit, _ in dice(battle)] == list("abmno" + "abmn" + "am")
    assert battle.result()["order"] == list("nboma")


@pytest.mark.parametrize(("initiative", "sides", "order"), [("weight", 6, "am"), ("high-roll", 20, "ma")])
def test_initiative_dice_can_be_typed(initiative, sides, order):
    battle = start("tempo", initiative, typed=True, a={}, m={})
    assert f"from 1 to {sides}" in refusal(battle, str(sides + 1))
    assert give(battle, "1", str(sides)).result()["order"] == list(order)


@pytest.mark.parametrize(("initiative", "roll", "die"), [("weight", 7, "d6"), ("high-roll", 21, "d20")])
def test_a_forced_roll_must_fit_the_initiatives_die(initiative, roll, die):
    with pytest.raises(ScenarioError, match=f"roll {roll} is used for a {die},"):
        start("rows", initiative, [roll], a={}, m={})
