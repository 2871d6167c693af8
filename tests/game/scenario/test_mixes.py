"""Which mixes load, and that they can be swept."""

import json

import pytest

from game.api import ScenarioError
from game.load.scenario import load_document
from game.registry import rule_set
from systems.core.ruleset import processors_for
from tests.support.files import fivefold

UNITS = [{"id": "a", "side": "player"}, {"id": "m", "side": "enemy"}]


@pytest.mark.parametrize(
    ("rules", "mix", "problem"),
    [
        ("rows", ["drive"], "drive is already part of rows; remove it"),
        ("finisher", ["morale"], "morale is already part of finisher"),
        ("finisher", ["drive"], "finisher cannot borrow drive; it borrows nothing"),
        ("tempo", ["sanity"], "tempo cannot borrow sanity; it borrows only drive and momentum"),
        ("tempo", ["drvie"], "'drvie' is not a mechanic that can be lent; did you mean 'drive'?"),
        ("tempo", ["drive", "Drive"], "drive is listed twice"),
        ("tempo", "drive", 'did you mean ["drive"]?'),
    ],
)
def test_any_other_mix_is_refused_with_the_reason(rules, mix, problem):
    with pytest.raises(ScenarioError) as caught:
        load_document({"rules": rules, "mix": mix, "unit": UNITS}, "test", "test")
    assert problem in str(caught.value)


def test_a_fight_with_no_mix_runs_the_rule_sets_own_list():
    rules = rule_set("tempo")
    assert processors_for(rules, frozenset()) is rules.processors


def test_sim_sweeps_the_mix_and_its_numbers(capsys):
    sweeps = "--vary", 'mix=[],["drive"]', "--vary", "lent.drive_max=2,999"
    ran = fivefold(capsys, "sim", "double-or-nothing", "--battles", "2", "--workers", "1", "--json", *sweeps)
    assert ran.status == 0, ran.err
    uses = [
        variant["units"]["oro"]["abilities"].get("clean-sweep") for variant in json.loads(ran.out)["variants"]
    ]
    assert [bool(used and used["uses"]) for used in uses] == [False, False, True, False]
