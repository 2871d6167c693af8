"""Which mixes load, and that they can be swept."""

import json
from inspect import stack

import esper
import pytest

from game.api import Battle, ScenarioError
from game.load.scenario import load_document
from game.registry import rule_names, rule_set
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


@pytest.mark.parametrize("rules", rule_names())
def test_esper_holds_and_runs_each_processor_of_the_rule_sets_own_list(rules, monkeypatch):
    with Battle(load_document({"rules": rules, "unit": UNITS}, "test", "test")) as battle:
        listed = [type(processor) for processor in rule_set(rules).processors if not processor.needs]
        assert all(isinstance(esper.get_processor(kind), kind) for kind in listed)
        callers = set()
        monkeypatch.setattr(
            battle._world,
            "emit",
            lambda _: callers.update(f.function for f in stack(0) if f.filename == esper.__file__),
        )
        while battle.pending and not callers:
            battle.submit("")
        assert callers == {"process"}


def test_sim_sweeps_the_mix_and_its_numbers(capsys):
    sweeps = "--vary", 'mix=[],["drive"]', "--vary", "lent.drive_max=2,999"
    ran = fivefold(capsys, "sim", "double-or-nothing", "--battles", "2", "--workers", "1", "--json", *sweeps)
    assert ran.status == 0, ran.err
    uses = [
        variant["units"]["oro"]["abilities"].get("clean-sweep") for variant in json.loads(ran.out)["variants"]
    ]
    assert [bool(used and used["uses"]) for used in uses] == [False, False, True, False]
