"""No two units of a fight have the same name."""

from dataclasses import replace

import pytest

from game.api import load_scenario
from game.campaign.file.load import shipped_campaign
from game.campaign.heroes.party import ready_party
from game.campaign.run.journey import start
from game.load.scenario import load_document
from game.registry import rule_names
from game.scenario.validate.validation import plain
from tests.support.files import ROOT, fivefold


def names(rules, *foes):
    units = [{"id": f"e{n}", "side": "enemy", "name": "Imp", **keys} for n, keys in enumerate(foes)]
    scenario = load_document({"rules": rules, "unit": [{"id": "ada", "side": "player"}, *units]}, "a", "a")
    assert load_document(plain(scenario.portable()), "a", "a").names == scenario.names
    return list(scenario.names.values())


def test_two_units_from_one_entry_are_told_apart_in_the_log(capsys):
    path = ROOT / "tests/faults/files/same-name.toml"
    assert list(load_scenario(path).names.values()) == ["Hero", "Effigy 1", "Effigy 2", "Will-o'-Wisp"]
    log = fivefold(capsys, "run", path).out
    assert "on Effigy 2" in log and "on Effigy 1" not in log


@pytest.mark.parametrize("rules", rule_names())
def test_numbers_pass_over_names_that_are_taken(rules):
    found = names(rules, {}, {"name": "Imp 2"}, {"name": "IMP"}, {"name": "ada"})
    assert found == ["Ada 1", "Imp 1", "Imp 2", "IMP 3", "ada 2"]


def test_a_name_that_is_long_or_ends_in_a_number_stays_a_name():
    assert names("tempo", *[{"name": "Imp 7"}] * 2)[1:] == ["Imp 7 (1)", "Imp 7 (2)"]
    long = names("tempo", *[{"name": "x" * 80}] * 2, *[{"name": "x" * 79}] * 2)
    assert len(set(long)) == 5 and max(map(len, long)) <= 80


@pytest.mark.parametrize("rules", ["zobo", "highroll", "finisher", "tempo"])
def test_no_number_tells_of_a_unit_that_is_yet_to_come(rules):
    assert names(rules, {"arrives": 5}, {}, {"arrives": 3})[1:] == ["Imp 3", "Imp", "Imp 2"]
    assert names(rules, {"arrives": 3}, {}, {})[1:] == ["Imp 3", "Imp 1", "Imp 2"]


def test_heroes_who_share_a_name_are_numbered_for_the_whole_run():
    one, other, *rest = ready_party(shipped_campaign())
    party = [replace(one, name="Jo"), replace(other, name="Jo"), *rest]
    heroes = start(shipped_campaign(), 0, party=party).run.heroes
    assert [hero.name for hero in heroes] == ["Jo 1", "Jo 2", *(draft.name for draft in rest)]


def test_a_summoned_unit_is_numbered_last():
    assert names("zobo", {"summoned": True}, {"arrives": 9}, {})[1:] == ["Imp 3", "Imp 2", "Imp"]
