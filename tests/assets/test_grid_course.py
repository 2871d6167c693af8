"""The grid's fights as a course: its order, its variety, and that nothing in it is won for free."""

import tomllib
from collections import Counter
from functools import cache

import pytest

import assets
from game.api import Battle, load_scenario, make_bot, play
from game.load.shipped import shipped_files
from systems.zobo.geometry import routes, steps_apart, tile
from systems.zobo.legality import left

FILES = {name: tomllib.loads(file.read_text("utf-8")) for name, file in shipped_files().items()}
# The even fight is a yardstick, and stays plain.
FIGHTS = {name: file for name, file in FILES.items() if file["rules"] == "zobo" and name != "even-zobo"}
CONTRAPTIONS = assets.read_toml("catalogs/zobo", "contraptions.toml")["monster"]
scenario = cache(load_scenario)


def monsters(name):
    return [
        unit.sheet for unit in Battle(scenario(name)).observe(None).units.values() if unit.side == "enemy"
    ]


def attacks(sheet):
    return [sheet.weapon.attack, *(ability.attack for ability in sheet.abilities if ability.attack)]


def test_the_grades_rise_and_each_has_three_fights():
    grades = [fight["difficulty"] for fight in FIGHTS.values()]
    assert len(grades) >= 21 and grades == sorted(grades)
    assert min(grades.count(grade) for grade in range(1, 6)) >= 3
    plain = Counter(fight["difficulty"] for fight in FIGHTS.values() if not fight.keys() & {"win", "lose"})
    assert min(plain[1], plain[2]) >= 2


def test_there_are_objectives_terrain_bosses_and_a_bonus_for_each():
    fights = FIGHTS.values()
    assert sum("win" in fight for fight in fights) >= 10
    assert sum(bool(set(fight["map"]) - set(".#%E|\n")) for fight in fights) >= 10
    assert all(fight["bonus"] for fight in fights)
    assert sum(any(unit.keys() & {"phases", "part_of"} for unit in fight["unit"]) for fight in fights) >= 3


def test_six_contraptions_or_more_hit_their_own_side():
    wild = [
        monster
        for monster in CONTRAPTIONS.values()
        if any(attack.get("friendly_fire") for attack in monster["attacks"].values())
    ]
    assert len(wild) >= 6


def test_every_hero_can_move_others_or_shape_the_ground():
    gifts = assets.read_toml("catalogs/zobo", "gifts.toml")["gift"]
    tricks = {
        key
        for key, gift in gifts.items()
        for attack in gift.get("attacks", {}).values()
        if "leaves" in attack or {effect["do"] for effect in attack["effects"]} & {"push", "pull", "swap"}
    }
    for name, fight in FIGHTS.items():
        for unit in fight["unit"]:
            if unit["side"] == "player" and unit["from"] not in ("pilgrim", "folios"):
                assert tricks & set(unit["gifts"]), (name, unit["id"])


def test_hidden_orders_come_in_by_degrees():
    def hidden(name):
        if FIGHTS[name].get("options", {}).get("tells") == "all":
            return "nothing"
        told = all(attack.tell for sheet in monsters(name) for attack in attacks(sheet))
        return "moves" if told else "attacks"

    assert [hidden(name) for name in list(FIGHTS)[:7]] == ["nothing"] * 3 + ["moves"] * 3 + ["attacks"]


def walker(goal):
    """A side that never attacks, but walks to a square and stays there, or leaves by it."""

    def bot(view):
        seen = view.observation
        hero = seen.units[view.decision.unit]
        if view.decision.kind != "turn" or hero.held:
            return ""
        ways = routes(hero.at, lambda at: tile(seen.rows, at) in hero.sheet.footing)
        _, route = min(ways, key=lambda way: steps_apart(way[0], goal))
        moves = [f"Move {direction}" for direction in route[: left(hero.sheet, ())[1]]]
        return ", ".join(moves + (["Escape"] if tile(seen.rows, goal) == "E" else []))

    return bot


# Where to go in each fight that could be won without an attack: a corner, the ropes, the plate, the exit.
ON_FOOT = {
    "rare-books": (9, 6),
    "high-water": (6, 3),
    "closing-time": (10, 4),
    "pilgrims-way": (3, 6),
    "weather-deck": (0, 2),
}


def test_every_other_fight_is_won_only_by_attacking_and_has_no_way_out():
    for name in FIGHTS.keys() - ON_FOOT:
        assert "E" not in FIGHTS[name]["map"], name
        assert all(goal.keys() & {"fallen", "below"} for goal in FIGHTS[name].get("win", ())), name


@pytest.mark.parametrize("name", ON_FOOT)
def test_a_fight_is_not_won_by_walking_somewhere_and_waiting(name):
    assert play(Battle(scenario(name), 1), walker(ON_FOOT[name])).winner == "enemy"


@pytest.mark.parametrize(
    ("name", "orders"),
    [
        ("candle-stair", {"brannoc": "Move Up, Use shove Right"}),
        ("kennels", {"marit": "Use haul Right"}),
    ],
)
def test_an_early_bonus_takes_a_heros_trick(name, orders):
    assert play(Battle(scenario(name), 1), "casual").result()["bonus"] == []
    battle, foes = Battle(scenario(name), 1), make_bot("zobo")
    while battle.observe(None).turn == 1:
        if battle.pending.side == "player":
            battle.submit(orders.get(battle.pending.unit, ""))
        else:
            battle.submit(foes(battle.view("enemy")))
    assert play(battle, "casual").result()["bonus"] == [FIGHTS[name]["bonus"][0]["id"]]
