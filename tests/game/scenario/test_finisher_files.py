"""Attacks that a Finisher file may not hold, its house numbers, and the shipped content."""

import tomllib

import pytest

from game.api import Battle, load_scenario
from game.scenario.finisher.format import house_of
from systems.finisher.orders import FLAGS
from tests.support.files import ROOT
from tests.support.finisher import finisher, foe, free, hero, refused, sheets, special, strike

NINE = "homing barrier-break exhausted cripple psych quip purify barrage splash"


@pytest.mark.parametrize(
    ("attack", "reason"),
    [
        (free("odd", 8), "level 0 to 7, not 8"),
        (special("odd", 11), "level 0 to 10, not 11, unless it is a demoted Finisher"),
        (finisher("odd", 3), "level 4 to 15, not 3"),
        (finisher("odd", 16), "15"),
        (special("odd", -1), "0"),
        (free("odd", 3, " ".join(NINE.split()[:5])), "at most 4 flags, not 5"),
        (special("odd", 5, " ".join(NINE.split()[:7])), "at most 6 flags, not 7"),
        (finisher("odd", 5, NINE), "at most 8 flags, not 9"),
        (special("odd", 5, "quip quip"), "only once"),
        (finisher("odd", 5, "power " * 5), "at most 4 times"),
        (special("odd", 5, "power speed"), "power and speed flags cannot be taken together"),
        (special("odd", 5, "banish purify"), "banish and purify flags cannot be taken together"),
        (special("odd", 5, "speed homing quip psych"), "allotment of 3 flags"),
        (free("odd", 5, "power power"), "allotment of 1 flag"),
        (free("odd", demoted=True), "only a Special can be a demoted Finisher"),
        (special("odd", threshold=50), "only a Finisher has a threshold"),
        (finisher("odd", threshold=101), "100"),
        (special("odd", 5, "homming"), "did you mean 'homing'"),
    ],
)
def test_an_illegal_attack_is_refused_by_name_with_its_limit(attack, reason):
    keys = {key: value for key, value in attack.items() if key != "id"}
    message = refused(hero("a", attacks=["odd"]), foe("z"), attack={"odd": keys})
    assert "odd" in message and reason in message
    assert reason in refused(hero("a", attacks=[attack]), foe("z"))


@pytest.mark.parametrize(
    ("unit", "keys", "reason"),
    [
        ({"morale_now": -101}, {}, "-100"),
        ({"mana_now": 101}, {}, "100"),
        ({"vigor": 0}, {}, "vigor"),
        ({"attacks": [special("s"), special("s")]}, {}, "lists 's' again"),
        ({}, {"house": {"dodge_chanse": 3}}, "did you mean 'dodge_chance'"),
        ({}, {"house": {"brace_damage": 101}}, "100"),
        ({}, {"house": {"flag_speed": []}}, "flag_speed"),
        ({}, {"rolls": {"barrage": [21]}}, "20"),
    ],
)
def test_other_mistakes_name_their_cause(unit, keys, reason):
    assert reason in refused(hero("a", **unit), foe("z"), **keys)


def test_a_file_changes_only_the_house_numbers_that_it_gives():
    (sheet,) = sheets(free("f", 7), house={"mana_a_level": 10})
    assert (sheet.mana, sheet.speed) == (36, 3)


def test_the_shipped_numbers_keep_the_rulebooks_relations():
    def hit(flags, react="accept", **keys):
        out = strike(special("s", 5, flags), react, house={}, **keys)
        return out.chances[0], out.blows[0]

    plain, dark = hit("quip"), {"target": {"darkness": True}}
    assert hit("banish", **dark)[1] > hit("purify", **dark)[1] > plain[1]
    assert hit("quip", "dodge")[0] < hit("homing", "dodge")[0] <= plain[0]
    assert hit("quip", "brace")[1] < hit("barrier-break", "brace")[1] <= plain[1]
    assert hit("speed")[0] > plain[0] > hit("power")[0]
    assert hit("barrage", rolls={"barrage": [1]})[1] < plain[1] < hit("barrage", rolls={"barrage": [20]})[1]
    assert house_of({}).demoted_mana_a_level > 0
    duel = Battle(load_scenario("curtain-up")).observe(None)
    small, large = (dict(duel.status(name).passive.bonuses)["force"] for name in ("exhausted", "crippled"))
    assert large < small < 0


def test_the_shipped_attacks_show_every_flag_and_both_ways_of_demoting():
    attacks = tomllib.loads((ROOT / "assets/catalogs/finisher/attacks.toml").read_text("utf-8"))[
        "attack"
    ].values()
    assert {flag for attack in attacks for flag in attack["flags"]} == set(FLAGS)
    assert {attack["level"] > 10 for attack in attacks if attack.get("demoted")} == {True, False}
