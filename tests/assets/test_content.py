"""The shipped catalogs and fights."""

import tomllib
from collections import defaultdict
from functools import cache

import pytest

import assets
from game.api import Battle, load_scenario, play
from game.edit.roster import offered_as
from game.load.scenario import load_document
from game.load.shipped import demo_files, shipped_files

ABILITIES = ("attacks", "skills", "moves", "passives", "specials")
FILES = {name: tomllib.loads(file.read_text(encoding="utf-8")) for name, file in shipped_files().items()}
FIGHTS = {name: file for name, file in FILES.items() if file["rules"] == "zobo"}
CATALOG = defaultdict(dict)
for stem in assets.names("catalogs/zobo", ".toml"):
    for kind, group in tomllib.loads(
        assets.asset("catalogs/zobo", f"{stem}.toml").read_text("utf-8")
    ).items():
        if kind != "format":
            CATALOG[kind].update(group)
ENTRIES = [(kind, key) for kind, group in CATALOG.items() for key in group]
scenario = cache(load_scenario)


def tables(value):
    if isinstance(value, dict):
        yield value
    for item in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from tables(item)


def test_there_is_as_much_content_as_promised():
    least = {"hero": 6, "monster": 11, "weapon": 12, "suit": 6, "gift": 12}
    assert {kind: min(len(CATALOG[kind]), count) for kind, count in least.items()} == least
    assert len({gift["slot"] for gift in CATALOG["gift"].values()}) == 12
    assert sum("size" in monster for monster in CATALOG["monster"].values()) >= 2
    assert {weapon.get("speed", "normal") for weapon in CATALOG["weapon"].values()} == {
        "slow",
        "normal",
        "fast",
    }
    assert len(FIGHTS) >= 9
    assert {fight["theme"] for fight in FIGHTS.values()} == set(assets.names("themes"))


def test_every_hero_and_all_gear_appear_in_some_fight():
    worn = set()
    for fight in FIGHTS.values():
        for unit in fight["unit"]:
            if unit["side"] == "player" and unit["from"] not in fight.get("hero", ()):
                hero = CATALOG["hero"][unit["from"]] | unit
                worn |= {unit["from"], *hero.get("gifts", ())}
                worn |= set() if hero.get("npc") else {hero["weapon"], hero["suit"]}
    assert worn == {key for kind in ("hero", "weapon", "suit", "gift") for key in CATALOG[kind]}


def test_every_tile_and_monster_appears_in_some_fight_or_demo():
    demos = (tomllib.loads(file.read_text("utf-8")) for file in demo_files().values())
    files = [file for file in (*FILES.values(), *demos) if file["rules"] == "zobo"]
    signs = {sign for file in files for row in file.get("map", "") for sign in row}
    used = {key for key, tile in CATALOG["tile"].items() if tile["sign"] in signs}
    used |= {unit.get("from") for file in files for unit in file["unit"]}
    used |= {gift for file in FIGHTS.values() for unit in file["unit"] for gift in unit.get("gifts", ())}
    # And what those lay or spawn.
    placed = [CATALOG[kind][key] for kind, key in ENTRIES if key in used]
    used |= {table[key] for table in tables(placed) for key in ("tile", "monster", "leaves") if key in table}
    assert {*CATALOG["tile"], *CATALOG["monster"]} <= used


def test_no_two_tiles_share_a_sign():
    assert len({tile["sign"] for tile in CATALOG["tile"].values()}) == len(CATALOG["tile"]) >= 12


def test_every_character_has_a_figure_of_its_own():
    figures = [entry["figure"] for kind in ("hero", "monster") for entry in CATALOG[kind].values()]
    assert len(set(figures)) == len(figures)
    assert set(figures) <= set(assets.names("figures", ".svg")) - {"wanderer", "shade"}


@pytest.mark.parametrize(("kind", "key"), ENTRIES)
def test_an_entry_has_short_names_and_tooltips_and_no_dice(kind, key):
    entry = CATALOG[kind][key]
    assert 0 < len(entry["text"]) <= (140 if kind == "monster" else 90)
    assert len(entry.get("name", key)) <= (14 if kind in ("hero", "monster") else 13)
    for table in tables(entry):
        assert "chance" not in table
        assert isinstance(table.get("amount", 0), int)
        for name, ability in (item for group in ABILITIES for item in table.get(group, {}).items()):
            assert 0 < len(ability["text"]) <= 90
            assert len(ability.get("name", name)) <= 13


@pytest.mark.parametrize("key", CATALOG["monster"])
def test_a_monster_can_be_borrowed_by_any_file(key):
    units = [{"id": "h", "side": "player", "from": "tamsin"}, {"id": "m", "side": "enemy", "from": key}]
    if offered_as(CATALOG["monster"][key]) == "thing":
        units = [units[0], {**units[1], "side": "neutral"}, {"id": "foe", "side": "enemy"}]
    battle = play(Battle(load_document({"rules": "zobo", "unit": units}, key, key)))
    assert battle.observe(None).turn < 30


@pytest.mark.parametrize("name", FIGHTS)
def test_a_fight_is_ready_for_the_picker(name):
    fight = FIGHTS[name]
    assert all(fight[key] for key in ("title", "place", "text", "objective"))
    assert len(fight["objective"]) <= 36
    assert "seed" not in fight
    assert not scenario(name).scripts
    assert max(map(len, scenario(name).names.values())) <= 14


@pytest.mark.parametrize("name", FILES)
def test_every_shipped_file_loads(name):
    assert Battle(scenario(name)).pending is not None


@pytest.mark.parametrize(
    "levels", [("casual", "normal"), ("easy", "random"), ("random", "easy")], ids="-".join
)
@pytest.mark.parametrize("name", FIGHTS)
def test_a_fight_ends_before_its_last_round(name, levels):
    battle = play(Battle(scenario(name), 1), *levels)
    seen = battle.observe(None)
    # Heroes who act at random may outlive every monster, and never get round to the objective.
    is_adrift = levels[0] == "random" and not seen.on_field("enemy")
    assert is_adrift or seen.turn < (20 if levels[0] == "casual" else 100)


@pytest.mark.parametrize("name", [name for name, fight in FIGHTS.items() if fight.keys() & {"win", "lose"}])
def test_a_fight_with_objectives_is_lost_by_doing_nothing(name):
    assert play(Battle(scenario(name), 1), lambda view: "").winner == "enemy"


def happenings(name, seeds, level):
    for seed in range(seeds):
        yield {event["type"] for event in play(Battle(scenario(name), seed), level).result()["events"]}


def test_madness_and_its_cure_happen_in_the_moth_gallery():
    assert all("went-insane" in seen for seen in happenings("moth-gallery", 2, "casual"))
    assert any("cured" in seen for seen in happenings("moth-gallery", 6, "normal"))


def test_the_last_boss_summons_help():
    assert all({"summoned", "arrived"} <= seen for seen in happenings("firing-day", 2, "casual"))


def test_the_even_fight_is_four_a_side_and_the_busiest_is_twenty_squares_a_side():
    even, busiest = (Battle(scenario(name)).observe(None) for name in ("even-zobo", "long-stacks"))
    assert len(even.on_field("player")) == len(even.on_field("enemy")) == len(even.units) / 2 == 4
    assert len(busiest.rows) == len(busiest.rows[0]) == 20
    assert len(busiest.on_field()) >= 12
