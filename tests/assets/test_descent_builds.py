"""The Descent's things and talents: each changes a fight, and those of a build add up to more."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations
from pathlib import Path

import pytest

import assets
from game.battle import Battle
from game.campaign.file.load import shipped_campaign
from game.campaign.heroes.party import new_hero, ready_party
from game.campaign.heroes.profile import Profile
from game.campaign.heroes.sheets import hero_unit
from game.campaign.model.perks import Gift, Perk, Suit, Weapon
from game.load.scenario import load_document
from game.scenario.validate.validation import plain
from systems.core.text import titled
from tests.support.claims import untruths
from tests.support.sparring import SPAR, on_the_grid

CAMPAIGN = shipped_campaign()
FILE = CAMPAIGN.file
BUILDS = ("push", "fire", "stacks", "charges", "madness", "ward")
THINGS = {key: thing for key, thing in (FILE.weapon | FILE.suit | FILE.gift).items() if thing.tags}
# Each under its class, and the numbers of its choice and its option.
TALENTS = {
    (key, number, place): option
    for key, calling in FILE.calling.items()
    for number, choice in enumerate(calling.talents)
    for place, option in enumerate(choice.options)
}
PERKS = THINGS | TALENTS
NUMBERS = ("fortitude", "prudence", "temperance", "justice", "might", "guard", "weight")


class WithoutNumbers(Profile):
    """So that a bare bonus cannot pass for a change."""

    def total(self, key):
        return 0


def class_for(key):
    return key[0] if key in TALENTS else (getattr(THINGS[key], "classes", None) or ["duellist"])[0]


def unit(rules, calling, *keys):
    hero = new_hero(CAMPAIGN, replace(ready_party(CAMPAIGN)[0], calling=calling))
    hero.items = []
    for key in keys:
        if key in TALENTS:
            hero.talents[key[1]] = key[2]
        elif key in FILE.gift:
            hero.worn[FILE.gift[key].slot] = key
        elif key in FILE.suit:
            hero.suit = key
        elif key in FILE.toll:
            hero.tolls.append(key)
        else:
            hero.weapon = key
    return hero_unit(WithoutNumbers(CAMPAIGN, hero), rules)


@cache
def spar(rules, calling, *keys):
    return SPAR[rules](unit(rules, calling, *keys))


def parts(perk, rules):
    """Its passives and its actions, by kind and key."""
    sheet = plain(perk.sheet.get(rules, {}))
    kinds = ("passives", "attacks", "skills", "moves")
    found = {(kind, key): part for kind in kinds for key, part in sheet.get(kind, {}).items()}
    abilities = [{"id": each} if isinstance(each, str) else each for each in sheet.get("abilities", ())]
    return found | {("abilities", each["id"]): each for each in abilities}


@pytest.mark.parametrize("rules", SPAR)
@pytest.mark.parametrize("key", PERKS, ids=lambda key: PERKS[key].name)
def test_each_changes_a_fight_and_all_its_parts_come_into_play(key, rules):
    bout = spar(rules, class_for(key), key)
    assert bout.end != spar(rules, class_for(key)).end
    for (kind, name), part in parts(PERKS[key], rules).items():
        # Some passives work without being named in any event. Nobody heals in a bout.
        if part.get("name", titled(None, name)) not in str(bout.events) and part.get("applies") != "heal":
            assert kind == "passives", f"{name} is never used"
            without = unit(rules, class_for(key), key)
            del without["passives"][name]
            assert SPAR[rules](without).end != bout.end, f"{name} changes nothing"


@pytest.mark.parametrize("rules", SPAR)
@pytest.mark.parametrize("key", PERKS, ids=lambda key: PERKS[key].name)
def test_each_does_what_its_texts_say(key, rules):
    events = spar(rules, class_for(key), key).events
    if "'pull'" in str(parts(PERKS[key], rules)):
        events = events + on_the_grid(unit(rules, class_for(key), key), gap=1).events
    # The catalog's own abilities have their tests elsewhere.
    own = {name: part for (_, name), part in parts(PERKS[key], rules).items() if "text" in part}
    assert [(name, each) for name, part in own.items() for each in untruths(name, part, events)] == []


@pytest.mark.parametrize(
    ("key", "words", "shown"),
    [
        ("boat-hook", "(impact 4)", {"unit": "near", "cause": "impact", "amount": 4}),
        ("punt-gun", "(impact 5)", {"unit": "near", "cause": "impact", "amount": 5}),
        ("pile-driver", "(impact 16)", {"unit": "near", "cause": "impact", "amount": 16}),
        ("flare-pistol", "burns", {"unit": "near", "status": "burning"}),
        ("censer", "burns", {"unit": "near", "status": "burning"}),
        ("saw-sabre", "bleeds", {"unit": "near", "status": "bleeding"}),
        ("pinking-shears", "bleeds", {"unit": "near", "status": "bleeding"}),
        ("anchor-hook", "exposed", {"unit": "near", "status": "exposed"}),
        ("vault-door", "guarded", {"unit": "hero", "status": "guarded"}),
    ],
)
def test_a_weapons_own_blow_does_what_it_says(key, words, shown):
    assert words in THINGS[key].sheet["zobo"]["weapon"]["text"]
    assert any(shown.items() <= each.items() for each in spar("zobo", class_for(key), key).events)


@pytest.mark.parametrize(("key", "ability"), [("tin-whistle", "rally"), ("dusk-wing", "flit")])
def test_a_gift_from_the_grid_works_in_rows_too(key, ability):
    part = parts(FILE.gift[key], "rows")["abilities", ability]
    assert [*untruths(ability, part, spar("rows", "duellist", key).events)] == []


def test_the_hound_spur_moves_its_wearer_up_the_order():
    units = [{"id": "foe", "side": "enemy"}, unit("rows", "duellist", "hound-spur")]
    with Battle(
        load_document({"rules": "rows", "initiative": "listed", "unit": units}, "test", "test")
    ) as battle:
        assert battle.result()["order"] == ["hero", "foe"]


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("third", "second"),
        ("impact 10", "impact 12"),
        ("pushes", "pulls"),
        (" (impact 10)", ""),
        (".", " by 2."),
    ],
)
def test_a_false_text_is_caught(true, false):
    part = parts(THINGS["ram-horn"], "zobo")["passives", "ram-horn"]
    events = spar("zobo", "duellist", "ram-horn").events
    assert [*untruths("ram-horn", part | {"text": part["text"].replace(true, false)}, events)]


@pytest.mark.parametrize("rules", SPAR)
@pytest.mark.parametrize(
    "pair",
    [
        ("ram-horn", "plumb-bob"),
        ("flint-heel", "stokers-goggles"),
        ("thorn-ring", "tally-stick"),
        ("ratchet", "lightning-rod"),
        ("hair-shirt", "cracked-mask"),
        ("umbrella", "clean-collar"),
    ],
    ids=BUILDS,
)
def test_two_things_of_a_build_deal_more_than_the_sum_of_each(pair, rules):
    def gain(*keys):
        return spar(rules, "duellist", *keys).dealt - spar(rules, "duellist").dealt

    assert gain(*pair) > gain(pair[0]) + gain(pair[1])


@pytest.mark.parametrize("rules", SPAR)
@pytest.mark.parametrize("tag", BUILDS)
def test_a_fight_ends_though_both_sides_have_every_passive_of_a_build(tag, rules):
    every = [part for perk in PERKS.values() if tag in perk.tags for part in parts(perk, rules).items()]
    passives = {key: part for (kind, key), part in every if kind == "passives"}
    bout = SPAR[rules](unit(rules, "duellist") | {"passives": passives}, passives=passives)
    assert bout.dealt > 0


@pytest.mark.parametrize("rules", SPAR)
@pytest.mark.parametrize("calling", FILE.calling)
def test_a_hero_with_the_most_passives_that_a_run_can_give_fights(calling, rules):
    # The last for each slot and each choice is the one that stays.
    keys = [key for key in PERKS if class_for(key) == calling or key in FILE.gift or key in FILE.suit]
    keys.sort(key=lambda key: len(parts(PERKS[key], rules)))
    hero = unit(rules, calling, *keys, *FILE.toll)
    assert len(hero["passives"]) > 20 and SPAR[rules](hero).dealt > 0


@pytest.mark.parametrize("rules", SPAR)
def test_no_perk_overwrites_a_part_of_another(rules):
    perks = [*FILE.weapon.values(), *FILE.suit.values(), *FILE.gift.values(), *FILE.toll.values()]
    owned = [(perk, parts(perk, rules)) for perk in (*perks, *TALENTS.values())]
    clashes = [
        (one.name, other.name, key)
        for (one, ours), (other, theirs) in combinations(owned, 2)
        for key in ours.keys() & theirs.keys()
        if ours[key] != theirs[key]
    ]
    assert clashes == []


def test_every_build_has_weapons_suits_gifts_talents_and_bridges():
    assert {tag for perk in PERKS.values() for tag in perk.tags} == set(BUILDS)
    assert len(THINGS) >= 48
    for tag in BUILDS:
        tagged = [perk for perk in PERKS.values() if tag in perk.tags]
        kinds = Counter(map(type, tagged))
        assert kinds[Weapon] and kinds[Suit] and min(kinds[Gift], kinds[Perk]) >= 5
        assert any(len(perk.tags) > 1 for perk in tagged)


def test_every_thing_has_a_picture_of_its_own():
    things = FILE.weapon | FILE.suit | FILE.gift | FILE.item
    folder = Path(assets.__file__).parent / "things"
    drawings = {(folder / f"{thing.picture or key}.svg").read_bytes() for key, thing in things.items()}
    assert len(drawings) == len(things)


def test_every_tagged_thing_counts_in_the_other_rule_sets():
    for key, thing in THINGS.items():
        has_numbers = isinstance(thing, Suit) or any(getattr(thing, name) for name in NUMBERS)
        assert has_numbers or thing.sheet.keys() >= {"highroll", "finisher", "tempo"}, key


@pytest.mark.parametrize("calling", FILE.calling)
def test_a_class_has_four_choices_and_the_first_moves_foes_or_shapes_the_ground(calling):
    choices = FILE.calling[calling].talents
    assert len(choices) == 4 and choices[0].level <= 8
    for choice in choices:
        assert len({option.tags[0] for option in choice.options}) == len(choice.options)
    for option in choices[0].options:
        attacks = plain(option.sheet["zobo"]["attacks"]).values()
        verbs = {effect["do"] for attack in attacks for effect in attack.get("effects", ())}
        assert verbs & {"push", "pull", "swap"} or any("leaves" in attack for attack in attacks)


def test_no_two_classes_choose_at_one_level():
    levels = [choice.level for calling in FILE.calling.values() for choice in calling.talents]
    assert len(set(levels)) == len(levels)


@pytest.mark.parametrize(
    ("calling", "weapon"),
    [(calling, key) for calling in FILE.calling for key, each in FILE.weapon.items() if each.is_for(calling)],
)
def test_a_hero_can_attack_from_the_row_that_it_starts_in(calling, weapon):
    units = [unit("rows", calling, weapon), {"id": "foe", "side": "enemy"}]
    scenario = load_document({"rules": "rows", "initiative": "listed", "unit": units}, "test", "test")
    with Battle(scenario) as battle:
        assert battle.why_not("Attack at foe") is None
