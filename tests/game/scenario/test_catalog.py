import pytest

from game.api import Battle, load_scenario
from game.load.scenario import check_file
from tests.support.files import duel, mistakes, save

USES = 'catalogs = ["lib/mine.toml"]'
MINE = """\
[weapon.test-maul]
color = "black"
damage = 9
speed = "slow"
wind_up = [1, 3]

[suit.test-coat]
level = 3
resist = { red = 0.5, pale = 2 }

[gift.test-hat]
slot = "head 1"
fortitude = 5

[hero.test-knight]
fortitude = 60
weapon = "test-maul"
suit = "test-coat"
gifts = ["test-hat"]

[monster.test-ogre]
hp = 77
"""


def fight(folder, catalog=MINE, **keys):
    save(folder, catalog, "lib/mine.toml")
    return save(folder, duel(**{"top": USES, **keys}))


def pieces(folder, **keys):
    return Battle(load_scenario(fight(folder, **keys))).observe(None).units


def test_units_build_on_entries_which_name_other_entries(tmp_path):
    found = pieces(tmp_path, hero='from = "Test-Knight"', monster='from = "test-ogre"')
    assert (found["bob"].hp, found["bob"].sheet.weapon.attack.name, found["abno"].hp) == (65, "Test Maul", 77)


def test_a_bare_table_changes_only_the_fields_it_has(tmp_path):
    sheet = pieces(tmp_path, hero='from = "test-knight"\nsuit.resist.red = 1\nweapon.damage = 2')["bob"].sheet
    assert (sheet.suit_level, sheet.resist[0], sheet.resist[3]) == (3, (1, 1), (2, 1))
    assert (sheet.weapon.attack.damage, sheet.weapon.speed) == (2, "slow")


def test_a_named_entry_replaces_the_inherited_one(tmp_path):
    end = '[weapon.test-pin]\ncolor = "red"\ndamage = 1'
    assert (
        pieces(tmp_path, hero='from = "test-knight"\nweapon = "test-pin"', end=end)["bob"].sheet.weapon.speed
        == "normal"
    )


def test_a_changed_speed_lets_the_old_speeds_keys_lapse(tmp_path):
    assert pieces(tmp_path, hero='weapon = { from = "test-maul", speed = "fast" }')[
        "bob"
    ].sheet.weapon.wind_up == (0, 0)


def test_an_inline_entry_hides_the_catalogs_and_may_build_on_it(tmp_path):
    end = '[weapon.test-maul]\nfrom = "test-maul"\ndamage = 20'
    attack = pieces(tmp_path, hero='from = "test-knight"', end=end)["bob"].sheet.weapon.attack
    assert (attack.color, attack.damage) == ("black", 20)


def test_a_shipped_entry_can_be_changed_and_an_entry_is_named_after_itself(tmp_path):
    end = '[status.held]\nfrom = "held"\ndealt = -1\n[weapon.big-maul]\nfrom = "test-maul"'
    scenario = load_scenario(fight(tmp_path, hero='weapon = "big-maul"', end=end))
    held = scenario.document["status"]["held"]
    assert (held["holds"], held["dealt"], scenario.document["unit"][0]["weapon"]["name"]) == (
        True,
        -1,
        "Big Maul",
    )


def test_one_files_changes_do_not_leak_into_the_next(tmp_path):
    load_scenario(fight(tmp_path, end='[status.held]\nfrom = "held"\ndealt = -1'))
    assert "dealt" not in load_scenario(fight(tmp_path)).document["status"]["held"]


def test_an_unknown_entry_is_one_mistake_with_a_suggestion(tmp_path):
    (message,) = mistakes(fight(tmp_path, hero='weapon = "test-mawl"\nscript = ["Wind Up"]'))
    assert message.startswith("fight.toml:9: ") and "did you mean 'test-maul'" in message


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ('[weapon.w]\ncolor = "red"', "damage is missing"),
        ('[weapon.w]\ncolor = "red"\ndamage = 1\nshape = "cleve"', "did you mean 'cleave'"),
        ('[weapon.w]\ncolor = "red"\ndamage = 1\nwind_up = [1, 2]', 'speed = "slow"'),
        ('[weapon.w]\ncolor = "red"\ndamage = 1\nweapon = "w"', "weapon is not a known key"),
        ('[weapon.w]\nfrom = "w"', "built on itself"),
        ('[weapon.w]\nform = "x"\ncolor = "red"\ndamage = 1', "did you mean 'from'"),
        ('[suit.s]\nskills.x.effects = [{ do = "status", status = "hold" }]', "did you mean 'held'"),
        ('[gift.g]\nslot = "eyes"\npassives.x.when = "hit"', "both `when` and `effects`"),
        ('[hero.h]\ngifts = [{ slot = "eyes" }, { slot = "eyes" }]', "needs the eyes slot"),
        ('[monster.m]\npattern = ["atack"]', "did you mean 'attack'"),
        ('[monster.m]\nfigure = "nobody-at-all"', "figure cannot be"),
        (
            'rules = "zobo"\n[status.s]\nwhen = "hurt"\neffects = [{ do = "damage", amount = 1 }]',
            "color is missing",
        ),
        ('[wepon.w]\ncolor = "red"', "did you mean 'weapon'"),
        ('[weapon]\ncolor = "red"', "[weapon.ID]"),
    ],
)
def test_a_mistake_in_an_entry_is_found_though_no_unit_uses_it(entry, words, tmp_path):
    for file in (fight(tmp_path, entry), tmp_path / "lib" / "mine.toml"):
        (message,) = mistakes(file)
        assert message.startswith("mine.toml:") and words in message


@pytest.mark.parametrize("keys", ["", 'damage = 1\nshape = "cleve"', "damage = -1"])
def test_and_is_told_once_however_many_use_it(keys, tmp_path):
    uses = 'weapon = "w"'
    (message,) = mistakes(fight(tmp_path, f'[weapon.w]\ncolor = "red"\n{keys}', hero=uses, monster=uses))
    assert message.startswith("mine.toml:")


def test_entries_that_build_on_each_other_are_refused(tmp_path):
    found = mistakes(fight(tmp_path, '[hero.a]\nfrom = "b"\n[hero.b]\nfrom = "a"', hero='from = "a"'))
    assert all("built on itself" in message for message in found)


@pytest.mark.parametrize(
    ("catalog", "top", "words"),
    [
        (MINE, 'catalogs = ["lib/mien.toml"]', "did you mean 'mine.toml'"),
        (MINE, 'catalogs = "lib/mine.toml"', "must be a list"),
        (MINE + "oops", USES, "not valid TOML"),
        ("format = 9\n" + MINE, USES, "update the game"),
    ],
    ids=["missing", "not a list", "broken", "newer"],
)
def test_an_unread_catalog_hides_no_other_mistake_and_causes_none(catalog, top, words, tmp_path):
    hero = 'from = "test-knight"\nskills.x.effects = [{ do = "status", status = "mine" }]'
    found = mistakes(fight(tmp_path, catalog, top=top, hero=hero, monster="hp = 0"))
    assert len(found) == 2 and words in "".join(found) and "hp is 0" in "".join(found)


def test_a_catalog_can_be_checked_but_not_played(tmp_path):
    file = save(tmp_path, MINE + 'skills.call.effects = [{ do = "summon", unit = "anyone" }]')
    assert check_file(file) is None
    with pytest.raises(ValueError, match="this is a catalog"):
        load_scenario(file)
