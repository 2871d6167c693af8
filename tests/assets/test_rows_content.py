"""The shipped catalogs and fights of the row battles."""

import tomllib
from collections import Counter, defaultdict
from functools import cache
from typing import get_args

import pytest

import assets
from components.momentum import KINDS
from components.rows import LONG, SHORT
from game.api import Battle, load_scenario, play
from game.load.scenario import load_document
from game.load.shipped import shipped_files
from game.scenario.rows import models

FILES = {name: tomllib.loads(file.read_text(encoding="utf-8")) for name, file in shipped_files().items()}
FIGHTS = {name: file for name, file in FILES.items() if file["rules"] == "rows"}
CATALOG = defaultdict(dict)
for stem in assets.names("catalogs/rows", ".toml"):
    for kind, group in tomllib.loads(
        assets.asset("catalogs/rows", f"{stem}.toml").read_text("utf-8")
    ).items():
        if isinstance(group, dict):
            CATALOG[kind].update(group)
scenario = cache(load_scenario)


@cache
def units():
    return [unit for name in FIGHTS for unit in Battle(scenario(name)).observe(None).units.values()]


def abilities():
    return {ability for unit in units() for ability in (*unit.kit.abilities, *unit.kit.items)}


def passives():
    tools = [tool for unit in units() for tool in (*unit.kit.weapons, *unit.kit.implements)]
    return {p for unit in units() for p in unit.passives.own} | {p for tool in tools for p in tool.properties}


def effects():
    combos = {effect for ability in abilities() for _, more in ability.combos for effect in more}
    return combos | {effect for holder in abilities() | passives() for effect in holder.effects}


def slots(entry):
    return Counter(CATALOG["ability"][key].get("slot", "action") for key in entry["abilities"])


def test_there_is_as_much_content_as_promised():
    least = {
        "class": 6,
        "race": 4,
        "hero": 6,
        "monster": 10,
        "attribute": 4,
        "weapon": 6,
        "gear": 8,
        "item": 5,
    }
    assert {kind: min(len(CATALOG[kind]), count) for kind, count in least.items()} == least
    assert {hero["class"] for hero in CATALOG["hero"].values()} == set(CATALOG["class"])
    assert len(FIGHTS) >= 6
    assert len({fight["stage"] for fight in FIGHTS.values()}) >= 3


@pytest.mark.parametrize("key", CATALOG["class"])
def test_a_class_has_passives_four_actions_and_one_of_each_other_slot(key):
    entry = CATALOG["class"][key]
    assert entry["passives"]
    assert slots(entry) == {"action": 4, "quick": 1, "overdrive": 1, "dazed": 1}
    for action in (CATALOG["ability"][name] for name in entry["abilities"]):
        assert "slot" in action or (action["momentum"] and len(action["combo"]) == 2)


def test_a_race_has_a_passive_an_overdrive_a_weakness_and_a_resistance():
    for race in CATALOG["race"].values():
        assert len(race["passives"]) == 1
        assert slots(race) == {"overdrive": 1}
        assert race["weak"] != race["resist"]
    assert sum(race.get("saves_overdrive", False) for race in CATALOG["race"].values()) == 1


def test_a_monster_has_a_combo_a_quick_an_overdrive_and_rewards():
    for monster in CATALOG["monster"].values():
        assert set(slots(monster)) == {"action", "quick", "overdrive"}
        assert any("combo" in CATALOG["ability"][key] for key in monster["abilities"])
        assert all(monster[key] for key in ("exp", "gold", "drops", "weak", "resist"))
        assert {drop["item"] for drop in monster["drops"]} <= set(CATALOG["item"])


@pytest.mark.parametrize("kind", CATALOG)
def test_every_entry_has_a_short_name_and_a_short_text(kind):
    for key, entry in CATALOG[kind].items():
        for name, part in (
            (key, entry),
            *entry.get("passives", {}).items(),
            *entry.get("properties", {}).items(),
        ):
            assert 0 < len(part["text"]) <= 80, name
            assert len(part.get("name", name)) <= (
                14 if part is entry and kind in ("hero", "monster") else 16
            )


def test_everything_in_the_catalogs_appears_in_some_fight():
    seen = {ability.id for ability in abilities()} | {unit.identity.figure for unit in units()}
    seen |= {tool.id for unit in units() for tool in (*unit.kit.weapons, *unit.kit.implements)}
    seen |= {name.lower().replace(" ", "-") for unit in units() for _, name, _ in unit.kit.traits}
    seen |= {effect.status for effect in effects() if effect.do == "status"}
    assert {key for group in CATALOG.values() for key in group} - seen == set()


def test_the_fights_use_every_verb_damage_type_and_kind_of_momentum():
    shared = {"damage", "heal", "kill", "spawn", "count"}
    assert {effect.do for effect in effects()} >= models.Effect.effect_classes.keys() - shared
    assert {a.damage for a in abilities() if a.potency} == {
        *get_args(models.DamageType),
        "heal",
        "white",
        "black",
    }
    assert {a.momentum for a in abilities()} - {None} == set(KINDS)
    assert {kind for a in abilities() for kind, _ in a.combos} == set(KINDS)
    assert {a.slot for a in abilities()} == {"action", "quick", "overdrive", "dazed", "item"}
    forms = {(effect.turns, effect.power) for effect in effects() if effect.do == "status"}
    assert forms == {(SHORT, 1), (SHORT, 2), (LONG, 1), (LONG, 2)}


def test_the_fights_use_the_finer_points_of_abilities():
    def moves(ability):
        return {effect.do for effect in ability.effects} & {"quicken", "slow"}

    assert any(a.momentum_bonus for a in abilities())
    assert any(a.scratch for a in abilities())
    assert any(effect.do == "true-strike" and effect.base and effect.on == "another" for effect in effects())
    assert any(len(moves(a)) == 2 for a in abilities())
    for verb in ("quicken", "slow"):
        assert any(a.targets > 1 and moves(a) == {verb} for a in abilities())
    refreshed = {effect.ability for effect in effects() if effect.do == "refresh"}
    assert {a.slot for a in abilities() if a.id in refreshed} == {"action", "quick"}


def test_the_fights_use_every_kind_of_gear_and_perk():
    kits = [unit.kit for unit in units() if unit.side == "player"]
    for key in (
        "armor",
        "shield",
        "implements",
        "items",
        "protects",
        "saves_overdrive",
        "recover_hp",
        "recover_mp",
    ):
        assert any(getattr(kit, key) for kit in kits), key
    assert any(weapon.ammo for kit in kits for weapon in kit.weapons)
    assert any(weapon.properties for kit in kits for weapon in kit.weapons)
    assert any(sum(a.slot == "quick" for a in kit.abilities) > 1 for kit in kits)


@pytest.mark.parametrize("key", [*CATALOG["hero"], *CATALOG["monster"]])
def test_a_character_can_be_borrowed_by_any_file(key):
    hero, monster = (key, "effigy") if key in CATALOG["hero"] else ("tamsin", key)
    pair = [{"id": "h", "side": "player", "from": hero}, {"id": "m", "side": "enemy", "from": monster}]
    assert play(Battle(load_document({"rules": "rows", "unit": pair}, key, key))).winner != "draw"


@pytest.mark.parametrize("name", FIGHTS)
def test_a_fight_is_ready_for_the_picker_and_fits_the_stage(name):
    fight, field = FIGHTS[name], Battle(scenario(name)).observe(None)
    assert all(fight[key] for key in ("title", "place", "text", "objective"))
    assert len(fight["objective"]) <= 36
    assert "seed" not in fight
    assert not scenario(name).scripts
    assert max(map(len, scenario(name).names.values())) <= 14
    assert len(field.standing("player")) <= 4
    assert len(field.standing("enemy")) <= 5
    assert fight.get("choose_rows", False) == any(unit.kit.boss for unit in field.units.values())


@pytest.mark.parametrize(
    "levels", [("normal", "normal"), ("easy", "random"), ("random", "easy")], ids="-".join
)
@pytest.mark.parametrize("name", FIGHTS)
def test_a_fight_is_won_or_lost_in_good_time(name, levels):
    assert play(Battle(scenario(name), 1), *levels).observe(None).markers.round < 25


def test_the_even_fight_is_four_a_side_and_two_fights_have_a_boss():
    even = Battle(scenario("even-rows")).observe(None)
    assert len(even.standing("player")) == len(even.standing("enemy")) == 4
    assert sum(unit.kit.boss for unit in units()) >= 2
