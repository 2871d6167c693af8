"""What `fivefold check` says of a campaign, and the manual's page."""

import re

import pytest

from game.campaign.file import dry_run, sheet_mistakes
from game.campaign.file.load import is_campaign, load_campaign, shipped_campaign
from game.campaign.file.references import MANNERS
from game.campaign.model import models, perks, stops
from game.errors import ScenarioError
from game.scenario.validate.fields import Model, keys_of
from tests.support.campaigns import TINY
from tests.support.files import ROOT, save

PAGE = ROOT / "docs" / "reference" / "campaigns.md"
ON_THE_DESCENT = 'from = "the-descent"\n'


def told(path):
    with pytest.raises(ScenarioError) as caught:
        load_campaign(str(path))
    return caught.value.mistakes


MISTAKES = [
    ('kind = "campaign"', 'kind = "campain"', "did you mean 'campaign'"),
    ('title = "Tiny"', "format = 2", "format 2 is newer"),
    ('title = "Tiny"', 'from = "the-decent"', "did you mean 'the-descent'"),
    ('title = "Tiny"', 'include = ["gone.toml"]', "'gone.toml' is not beside this file"),
    ("house = { exp_a_level = 10 }", "house = { stat_range = [90, 30] }", "runs backwards"),
    ('weapon = "stick"', 'weapon = "stik"', "class.knight.weapon cannot be 'stik'; did you mean 'stick'"),
    ("boss = true", "bos = true", "fight.king.bos is not a known key; did you mean 'boss'"),
    ("boss = true", 'made_from = "grid"', "belongs only in a save"),
    ("boss = true", 'generate.monsters = ["hound"]', "remove it, or else `map`, `unit`, `at`"),
    ("boss = true", "catalogs = []", "write the entries in the fight"),
    ("boss = true", "objectve = 'x'", "fight.king: objectve is not a known key; did you mean 'objective'"),
    ("exp = 3, gold = 4", "script = ['Skip']", "cannot have a `script`"),
    ("exp = 3, gold = 4", "from = 'hond'", "fight.line: unit 'foe': no catalog has a monster 'hond'"),
    ("at = [[0, 0], [0, 1]]", "at = [[0, 0], [9, 9]]", "fight.grid, at strength 50: unit 'hero-2'"),
    ("at = [[0, 0], [0, 1]]", "at = [[0]]", "must be a square"),
    ('{ text = "The rows." }', '{ text = "x", point = "meny" }', "point cannot be 'meny'"),
    ('"hp", "weapon.damage"', '"hp", "wepon.damage"', "did you mean 'weapon'"),
    ('name = "Accuracy"', 'name = "Accuracy", justice = 5', "only with a Toll"),
    ('name = "Accuracy"', 'name = "A", sheet.zobo.justice = 5', "is set by the campaign"),
    ('label = "Sleep"', 'label = "Sleep", cost = 1', "would trap a party with no gold"),
    ('["work", "event", "shop"]', '["tempo"]', "draws 'tempo', and `stops` has none"),
    ('"cap", "mail", ', "", "has no suit, which 'well' gives"),
    ("then = { uncovers = true,", 'then = { picks = ["weapon"],', "has no 'weapon' to offer in Above"),
    *(
        ("house = { exp_a_level = 10 }", f'ordeal.x = {{ name = "X", {keys} }}', words)
        for keys, words in (
            ('needs.difficulty = "fair"', "is met from the start"),
            ('fights.rows.unit = [{ id = "more" }]', "ordeal.x.fights.rows.unit is for each fight to set"),
            ("fights.zobo.optoins = {}", "ordeal.x.fights.zobo, in fight.grid: optoins is not a known key"),
            ("fights.zobo.monster = 3", "ordeal.x.fights.zobo, in fight.grid: write each monster"),
            ("fights.rows.mix = 3", "ordeal.x.fights.rows, in fight.line: mix"),
        )
    ),
    ('causes = ["madness"], ', "", "can never be earned"),
    # A starting suit or weapon is blamed itself, and not the class that has it.
    ('"Coat", level = 1', '"Coat", abilities = "gone", level = 1', "suit.coat, in a hero's zobo sheet"),
    ('"Coat", level = 1', '"Coat", sheet.rows.hpp = 1, level = 1', "suit.coat, in a hero's rows sheet"),
    ('id = "stick", potency = 10', 'id = "stick", potency = "x"', "weapon.stick, in a hero's rows sheet"),
    ('["groundbreaker"]', '["groundbraker"]', "race.folk.learn[4], in a hero's highroll sheet"),
    ("attack = { level = 12 }", "attack = { level = 99 }", "class.knight.finishers[1], in a hero's finisher"),
    ("attack = { level = 13 }", "attack = { level = 2 }", "class.knight.finishers[2], in a hero's finisher"),
    ('damage = "heal"', 'damage = "heel"', "item.tonic, in a hero's rows sheet"),
    ("pa = { base = 20, might = 1 }", "paa = { base = 20 }", "sheet.highroll.hero, in a hero's highroll"),
]


@pytest.mark.parametrize(("old", "new", "words"), MISTAKES, ids=[words for *_, words in MISTAKES])
def test_a_mistake_is_told_once_and_on_its_own_line(tmp_path, old, new, words):
    found = told(save(tmp_path, TINY.replace(old, new, 1)))
    assert [(each.line, words in each.message) for each in found] == [
        (TINY[: TINY.index(old)].count("\n") + 1, True)
    ], found


def test_a_mistake_in_an_included_file_names_that_file(tmp_path):
    part = save(tmp_path, '\n[gift.pin]\nname = "Pin"\nslot = "nose"', "part.toml")
    (found,) = told(save(tmp_path, f'include = ["part.toml"]\n{TINY}'))
    assert (found.file, found.line) == (str(part), 4)
    part.write_text('include = ["more.toml"]')
    assert "an included file cannot have `include`" in told(tmp_path / "fight.toml")[0].message


@pytest.mark.parametrize(
    ("text", "limit"),
    [(f'text = "{"," * 31_000}"', "60,000 values"), ("#" * 999_900, "2,000,000 characters")],
    ids=["values", "characters"],
)
def test_included_files_share_one_limit_and_those_beyond_it_are_not_read(tmp_path, text, limit):
    parts = [save(tmp_path, text, name) for name in ("a.toml", "b.toml")]
    (found,) = told(save(tmp_path, f'include = ["a.toml", "b.toml", "gone.toml"]\n{TINY}'))
    assert found.file == str(parts[1]) and f"over the limit of {limit}" in found.message


def test_each_shipped_part_is_known_for_a_part_and_no_catalog_or_fight_is():
    for part in (ROOT / "assets" / "campaigns").glob("*/*.toml"):
        assert is_campaign(str(part)) and "only a part of a campaign" in told(part)[0].message
    others = [
        *(ROOT / "assets" / "catalogs").glob("*/*.toml"),
        *(ROOT / "assets" / "starters").glob("*.toml"),
    ]
    assert others and not [file for file in others if is_campaign(str(file))]


def test_the_shipped_campaign_has_no_mistake():
    assert (
        load_campaign(str(ROOT / "assets" / "campaigns" / "the-descent.toml")).file == shipped_campaign().file
    )


def test_a_file_that_builds_on_the_descent_has_only_its_changes_tried(tmp_path, monkeypatch):
    staged, fight = [], next(iter(shipped_campaign().file.fight))
    monkeypatch.setattr(dry_run, "stage", lambda campaign, key, *_, **__: staged.append(key))
    monkeypatch.setattr(sheet_mistakes, "as_scenario", lambda *_: staged.append("a sheet"))
    campaign = load_campaign(str(save(tmp_path, f'{ON_THE_DESCENT}fight.{fight}.title = "Mine"')))
    assert set(staged) == {fight}
    assert campaign.file.fight[fight].title == "Mine" != shipped_campaign().file.fight[fight].title


def test_a_new_perk_on_top_of_the_descent_is_still_tried(tmp_path):
    gift = 'gift.pin = { name = "Pin", slot = "eyes", sheet.tempo.moves = ["gone"] }'
    (found,) = told(save(tmp_path, ON_THE_DESCENT + gift))
    assert (found.line, found.message.partition(":")[0]) == (2, "gift.pin, in a hero's tempo sheet")


def test_every_key_and_cause_is_documented():
    shown = set(re.findall(r"[\w-]+", " ".join(re.findall("`([^`\n]+)`", PAGE.read_text("utf-8")))))
    named = [each for module in (models, perks, stops) for each in vars(module).values()]
    tables = [each for each in named if isinstance(each, type) and issubclass(each, Model)]
    keys = {key for table in tables for key in keys_of(table)}
    assert len(keys) > 80 and not {*keys, *MANNERS, "from", "include"} - shown


def test_foes_are_tried_at_the_strength_that_ordeals_give_them(tmp_path):
    text = (
        TINY.replace("hp = 10, exp = 3", "hp = 200_000, exp = 3") + '[ordeal.x]\nname = "X"\nstrength = 300'
    )
    (file := tmp_path / "mine.toml").write_text(text)
    assert "fight.line, at strength 600" in told(file)[0].message
