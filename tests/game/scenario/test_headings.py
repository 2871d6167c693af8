"""A block that is copied from a rulebook's sheet is led to our keys."""

import pytest
import tomli

import assets
from game.load.scenario import load_scenario
from game.registry import rule_format, rule_names
from game.scenario.validate.fields import keys_of
from game.scenario.validate.headings import heading_hint
from game.scenario.validate.validation import models_in
from tests.support.files import ROOT, mistakes, save


def test_a_seed_monster_as_its_sheet_prints_it():
    assert mistakes(ROOT / "tests/faults/files/seed-as-written.toml") == [
        "seed-as-written.toml:13: unit 'grunt': initiative is not a known key; write weight = 6",
        "seed-as-written.toml:14: unit 'grunt': drive gauge is not a known key; write drive_max = 6",
    ]


@pytest.mark.parametrize(
    ("rules", "under", "written", "right"),
    [
        ("zobo", "", '"HP (Health Points)" = 34', "fortitude = 34"),
        ("zobo", "", '"Red Resistance" = 0.5', "suit.resist.red = 0.5"),
        ("zobo", "weapon.damage = 1", '"Attack Color" = "Pale"', 'weapon.color = "Pale"'),
        ("zobo", "weapon.color = 'red'", "Damage = 7", "weapon.damage = 7"),
        ("zobo", "[monster.m]", '"Red Resistance" = 0.5', "resist.red = 0.5"),
        ("zobo", "[weapon.w]\ncolor = 'red'\ndamage = 1", '"Weapon Attack Speed" = "Fast"', 'speed = "Fast"'),
        ("rows", "", 'WGT = "+2"', "weight = 2"),
        ("rows", "[ability.a]", '"Chance of Success" = "80%"', "cos = 80"),
        ("rows", "[ability.a]", '"MP Cost" = 3', "mp = 3"),
        ("highroll", "", '"Physical Attack" = 30', "pa = 30"),
        ("highroll", "", 'Weakness = "Fire, Ice"', 'weak = ["Fire", "Ice"]'),
        ("finisher", "", "Morale = -80", "start.morale = -80"),
        ("tempo", "", '"Base AV" = 38', "base_av = 38"),
        ("tempo", "", '"Base Action Value" = 38', "base_av = 38"),
    ],
)
def test_the_line_that_a_message_gives_can_be_copied_in(tmp_path, rules, under, written, right):
    units = '[[unit]]\nid = "b"\nside = "enemy"\n[[unit]]\nid = "a"\nside = "player"'
    text = f'rules = "{rules}"\n{units}\n{under}\n'
    (found,) = (each for each in mistakes(save(tmp_path, text + written)) if "is missing" not in each)
    assert found.endswith(f"; write {right}")
    load_scenario(save(tmp_path, text + right))


def test_a_heading_that_is_worked_out_or_has_a_bad_value_gets_no_line_to_copy():
    attack, hero = rule_format("finisher").entries["attack"], rule_format("rows").entries["hero"]
    assert heading_hint("finisher", attack, "speed", 20).startswith("; use 'flags', which sets")
    assert heading_hint("rows", hero, "initiative", "2d6+6") == "; did you mean 'weight'?"
    assert heading_hint("rows", hero, "charisma", 1) == ""


@pytest.mark.parametrize("rules", rule_names())
def test_every_heading_leads_to_its_key_in_some_table(rules):
    book = tomli.loads(assets.asset("headings.toml").read_text("utf-8"))[rules]
    form = rule_format(rules)
    models = [*form.entries.values(), *(model for _, model in form.units.values())]
    for model in models:
        models += {inner for kind in keys_of(model).values() for inner in models_in(kind)} - set(models)
    notes = [(key, entry["headings"]) for key, entry in book.get("notes", {}).items()]
    for key, headings in (*book["keys"].items(), *notes):
        for heading in map(str.lower, headings):
            lacking = (model for model in models if heading not in keys_of(model))
            assert any(f"'{key}'" in heading_hint(rules, model, heading, None) for model in lacking), heading
