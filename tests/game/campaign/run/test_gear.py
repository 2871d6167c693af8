from typing import get_args

import pytest

from game.campaign.model.state import Shopping
from game.scenario.zobo.models import Slot
from tests.support.campaigns import aid, begin, do, enter, fight, find, offered, slay_ann, steps, weapon


def take(journey, thing, how="equip:0"):
    find(journey, thing)
    do(journey, how)
    return journey.run.heroes[0]


def test_a_new_weapon_takes_the_place_of_the_old_which_is_sold():
    journey = begin()
    assert (take(journey, "anvil").weapon, journey.run.gold) == ("anvil", 5)
    assert fight(journey, "grid", "Attack Right", hp=99)["units"]["foe"]["hp"] == 99 - 20 - 2


def test_a_weapon_may_be_for_some_classes_only():
    mage = "name = 'Mage', weapon = 'stick', suit = 'coat'"
    stats = "stats = { fortitude = 50, prudence = 50, temperance = 50, justice = 50 }"
    find(journey := begin(f"class.mage = {{ {mage}, {stats} }}\nweapon.anvil.classes = ['mage']"), "anvil")
    assert offered(journey)["equip:0"] == "a Knight cannot use it"


def test_a_new_suit_takes_the_place_of_the_old_and_counts_in_a_fight():
    journey = begin()
    assert (take(journey, "mail").suit, journey.run.gold) == ("mail", 2)
    result = fight(journey, "grid", foe="Attack Left", weapon=weapon("red", 80))
    assert result["units"]["hero-1"]["hp"] == 50 - 80 // 2 // 4


def test_merging_gives_the_lower_suit_the_level_and_uses_the_higher_up():
    hero = take(journey := begin(), "mail", "merge:0")
    assert (hero.suit, hero.suit_level, journey.run.gold) == ("coat", 3, 0)
    assert hero.resist == {"red": 0.9, "white": 1, "black": 1, "pale": 0.95}
    result = fight(journey, "grid", foe="Attack Left", weapon=weapon("red", 80))
    assert result["units"]["hero-1"]["hp"] == 50 - 18


def test_only_a_higher_suit_can_be_merged_in():
    find(journey := begin(suit_level=3), "mail")
    assert "higher level" in offered(journey)["merge:0"]
    assert not offered(journey)["merge:1"]


def test_a_hero_wears_a_gift_in_each_of_twelve_slots_at_once():
    slots = get_args(Slot)
    journey = begin(
        "\n".join(f'gift.{slot} = {{ name = "G", slot = "{slot}", fortitude = 1 }}' for slot in slots)
    )
    for slot in slots:
        hero = take(journey, slot)
    assert (len(hero.worn), hero.stored) == (12, [])
    assert fight(journey, "grid")["units"]["hero-1"]["hp"] == 62


@pytest.mark.parametrize(("how", "worn", "stored"), [("equip:0", "cap", "hat"), ("store:0", "hat", "cap")])
def test_of_two_gifts_for_one_slot_the_other_is_stored_and_does_nothing(how, worn, stored):
    hero = take(journey := begin(worn={"head-1": "hat"}), "cap", how)
    assert (hero.worn, hero.stored) == ({"head-1": worn}, [stored])
    assert (journey.profile(0).total("might"), journey.profile(0).stat("fortitude")) == (
        (3, 50) if worn == "cap" else (0, 60)
    )


def test_gifts_are_changed_at_a_revival_and_at_no_other_time():
    journey = begin(worn={"head-1": "hat"}, stored=["cap"])
    assert {option.verb for option in (*journey.options(), *aid(journey, 0).values())} == {
        "go",
        "endure",
        "field",
    }
    slay_ann(journey)
    do(journey, "toll:scar:0", "wear:cap:0")
    assert (journey.run.heroes[0].worn, journey.run.heroes[0].stored) == ({"head-1": "cap"}, ["hat"])
    do(journey, "remove:cap:0", "onward")
    assert (journey.run.heroes[0].worn, steps(journey)) == ({}, ["Crossroads"])


@pytest.mark.parametrize(("die", "found"), [(30, ["Find"]), (31, [])])
def test_a_defeated_monster_sometimes_leaves_a_gift(die, found):
    fight(journey := begin(), "grid", "Attack Right", dice=[die])
    assert steps(journey) == ["Told", *found, "Crossroads"]


def test_a_shop_takes_gold_only_when_the_ware_is_taken():
    journey = begin()
    journey.run.gold, journey.run.steps[:0] = 44, [Shopping("stall", ["anvil", "tonic"])]
    do(journey, "buy:0", "leave")
    assert journey.run.gold == 44
    do(journey, "buy:1", "equip:1")
    assert (journey.run.gold, journey.run.heroes[1].items) == (39, ["tonic"])
    assert offered(journey) == {"buy:0": "it costs 40 gold, and you have 39", "onward": ""}


@pytest.mark.parametrize(("held", "first"), [("stick", "hero-1"), ("anvil", "hero-2")])
def test_heavy_gear_acts_later_in_rows(held, first):
    journey = begin("fight.line.initiative = 'weight'", weapon=held)
    assert fight(journey, "line", rolls={"initiative": [1, 6, 6]})["order"][0] == first


def test_heavy_gear_is_slower_in_tempo():
    assert [enter(begin(weapon=held), "race")["unit"][0]["speed"] for held in ("stick", "anvil")] == [30, 21]


def test_a_hero_has_three_item_slots_unless_gear_adds_one():
    find(journey := begin(items=["tonic", "salts", "tonic"]), "tonic")
    assert offered(journey)["equip:0"] == "Ann has no free item slot"
    journey.run.heroes[0].worn["torso"] = "bag"
    do(journey, "equip:0")
    assert fight(journey, "line")["units"]["hero-1"]["items"] == ["tonic"] * 3


def test_an_item_used_in_a_fight_stays_used():
    fight(journey := begin(items=["tonic", "salts", "tonic"]), "line", "Item tonic")
    assert sorted(journey.run.heroes[0].items) == ["salts", "tonic"]


def test_after_a_slot_is_lost_the_extra_item_is_kept_but_stays_out_of_fights():
    result = fight(journey := begin(items=["tonic"] * 4), "line", "Item tonic")
    assert (result["units"]["hero-1"]["items"], journey.run.heroes[0].items) == (["tonic"] * 2, ["tonic"] * 3)
