from tests.support.fights import effect
from tests.support.rows import hero, monster, other, refused, run, start, technique


def test_heroes_and_monsters_start_from_their_own_numbers():
    units = start(hero("a"), monster("m")).view("player").state["units"]
    sheets = [[unit[key] for key in ("hp", "mp", "lp", "drive", "drive_max")] for unit in units.values()]
    assert sheets == [[80, 40, 10, 0, 8], [100, 4, 4, 0, 6]]


def test_weight_lengthens_a_heros_gauge():
    assert start(hero("a", weight=3), monster("m")).view("player").state["units"]["a"]["drive_max"] == 11


def test_class_race_attributes_and_gear_add_up():
    traits = {"class": {"hp": 10}, "race": {"hp": -4, "mp": 2}, "attributes": [{"lp": 1}]}
    gear = [{"slot": "armor", "armor": 2}, {"slot": "shield", "shield": 1}]
    out = run(monster("m", "Attack at a"), hero("a", gear=gear, **traits))
    assert (out.a.hp, out.a.mp, out.a.lp) == (86 - 4, 42, 11)


def test_a_race_gives_a_passive_and_an_overdrive_and_an_accessory_a_quick():
    race = {"passives": {"keen": {"potency": 2}}, "abilities": [technique("rend", slot="overdrive")]}
    charm = {"slot": "accessory", "abilities": [other("ward", effect("bubble", 3), slot="quick")]}
    out = run(
        hero("a", "Overdrive rend at m, Quick ward", race=race, gear=[charm], start={"drive": 8}),
        monster("m"),
    )
    assert (out.blows, out.a.bubble) == ([9], 3)


def test_a_hero_carries_three_items_unless_something_adds_a_slot():
    items = [{"id": "tonic"}] * 4
    assert "3 item slots" in refused(hero("a", items=items), monster("m"))
    assert len(run(hero("a", items=items, attributes=[{"item_slots": 1}]), monster("m")).a.items) == 4
