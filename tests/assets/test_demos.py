"""Every shipped demo is a test."""

import pytest

import assets
from game.battle import Battle
from game.demos.demo import Demo, is_demo
from game.load.scenario import load_scenario
from game.load.shipped import demo_files, shipped_files
from game.match import play
from game.scenario.expectations import unmet


@pytest.mark.parametrize("name", demo_files())
def test_a_demo_gives_what_it_expects_and_has_captions_at_every_setting(name):
    scenario = load_scenario(name)
    header = scenario.header
    assert name not in shipped_files()
    assert is_demo(scenario) and scenario.scripts and header.expect and header.teaches and header.text
    with play(Battle(scenario)) as battle:
        assert unmet(scenario, battle.result()) == []
    assert all(take.steps for take in Demo(scenario).check())


def test_no_two_demos_share_a_name():
    assert len(demo_files()) == len(assets.names("demos", ".toml"))


def test_four_madnesses_scripts_just_what_the_rules_would_order():
    scenario, ruled = load_scenario("four-madnesses"), {}
    with Battle(scenario) as battle:
        for answer in Demo(scenario).take().answers:
            if battle.pending.side is None:
                ruled[answer.unit] = battle.pending.default
            battle.redo(answer)
    assert ruled == {unit: scenario.scripts[unit][1] for unit in ("brannoc", "iko", "quill", "pell")}
