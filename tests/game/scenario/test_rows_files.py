"""Rows scenarios and catalogs as a designer meets them."""

import pytest

from game.api import Battle, load_scenario, play, replay, save_recording
from game.load.scenario import check_file
from tests.support.files import mistakes, save

FOE = '\n[[unit]]\nid = "m"\nside = "enemy"\n'


def fight(top="", hero=""):
    """A file with `top` on line 2 and `hero` on line 6, if each is one line."""
    return f'rules = "rows"\n{top}\n[[unit]]\nid = "a"\nside = "player"\n{hero}\n{FOE}'


def effects(*written):
    return f"ability.zap.effects = [{', '.join(written)}]"


def test_every_mistake_is_told_at_once_with_its_line_and_a_suggestion(tmp_path):
    top = 'initiative = "wieght"\n[ability.zap]\nkind = "spel"\nmomentum = "pinn+2"\ncombo.lanch = []'
    hero = 'abilities = ["zapp"]\narmour = 2\nweak = "fier"\nscript = ["Atack at m"]'
    found = mistakes(save(tmp_path, fight(top, hero)))
    wanted = {
        2: "weight",
        4: "spell",
        5: "pin",
        6: "launch",
        10: "zap",
        11: "armor",
        12: "fire",
        13: "attack",
    }
    assert [(text.split(":")[1], text.split("; ")[-1]) for text in found] == [
        (str(line), f"did you mean '{word}'?") for line, word in wanted.items()
    ]


@pytest.mark.parametrize(
    ("top", "words"),
    [
        (effects('{ do = "status", status = "toxn" }'), "did you mean 'toxin'"),
        (effects('{ do = "status" }'), "status is missing"),
        (effects('{ do = "barrier" }'), "amount is missing"),
        (effects('{ do = "barrier", amount = 2, duration = "long" }'), "means nothing to barrier"),
        (effects('{ do = "slow", amount = "1d4" }'), "not dice"),
        (effects('{ do = "slow", amount = 1, chance = 50 }'), "settled before any roll"),
        (effects('{ do = "dice", amount = 999 }'), "10 or less"),
        ('ability.zap.potency = "999d6"', "up to 100 dice"),
        ('class.loop.from = "loop"', "built on itself"),
        ('class.c.abilities = ["nothing-like-it"]', "no catalog has an ability"),
        ('race.r.passives.p = { when = "hit" }', "both `when` and `effects`"),
        (
            'race.r.passives.p = { when = "hit", effects = [{ do = "potency", amount = 1 }] }',
            "give the passive `potency`",
        ),
        ('weapon.w.properties.p = { when = "turn-end", effects = [{ do = "reload" }] }', "never comes"),
        ('gear.g = { slot = "armor", protects = ["burnin"] }', "did you mean 'burning'"),
        ('ability."x at y".mp = 1', "did you mean 'x-at-y'"),
        ("rolls.hit = [101]", "1 to 100"),
    ],
    ids=lambda text: text[-24:],
)
def test_a_mistake_in_an_entry_is_found_though_nobody_uses_it(top, words, tmp_path):
    (found,) = mistakes(save(tmp_path, fight(top)))
    assert found.startswith("fight.toml:2:") and words in found


@pytest.mark.parametrize(
    ("hero", "words"),
    [
        ("start.drive = 9", "use 8 or less"),
        ('gear = [{ slot = "armor" }, { slot = "armor" }]', "limit of 1"),
        ('weapons = [{ id = "w" }, { id = "w" }]', "'w' twice"),
        (
            'abilities = [{ id = "zap", effects = [{ do = "refresh", ability = "zapp" }] }]',
            "did you mean 'zap'",
        ),
        ("exp = 3", "not a known key"),
    ],
)
def test_so_is_one_in_a_sheet(hero, words, tmp_path):
    (found,) = mistakes(save(tmp_path, fight(hero=hero)))
    assert found.startswith("fight.toml:6: unit 'a'") and words in found


@pytest.mark.parametrize("head", ["", 'rules = "Rows"\n'])
def test_a_catalog_works_with_or_without_rules_and_a_recording_outlives_it(head, tmp_path):
    entries = '[ability.zap]\nkind = "other"\npotency = 9\n[class.mage]\nhp = 5\nabilities = ["zap"]'
    catalog = save(tmp_path, head + entries, "mine.toml")
    assert check_file(catalog) is None
    text = fight('catalogs = ["mine.toml"]', 'class = "mage"\nscript = ["Use zap at m"]')
    battle = play(Battle(load_scenario(save(tmp_path, text))))
    assert [unit["hp"] for unit in battle.result()["units"].values()] == [85, 91]
    save_recording(battle, tmp_path / "fight.json")
    catalog.unlink()
    assert replay(tmp_path / "fight.json").result() == battle.result()


def test_without_rules_a_catalog_is_checked_as_the_rule_set_whose_keys_it_has(tmp_path):
    (found,) = mistakes(save(tmp_path, '[weapon.w]\npotency = "1d6"\namo = 2', "mine.toml"))
    assert "did you mean 'ammo'" in found


def test_a_catalog_of_another_rule_set_is_named_as_that(tmp_path):
    save(tmp_path, 'rules = "zobo"\n[monster.rat]\nhp = 5', "mine.toml")
    (found,) = mistakes(save(tmp_path, fight('catalogs = ["mine.toml"]')))
    assert found.startswith("mine.toml:1: rules is 'zobo', but this catalog is read as 'rows'")
