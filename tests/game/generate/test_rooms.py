"""What every generated room promises, whatever its seed."""

import json
import re
from functools import cache
from hashlib import sha256

import pytest

from game.api import Battle, play
from game.errors import ScenarioError
from game.generate.rooms import draft_room
from game.generate.rooms.content import content
from game.load.scenario import load_document

LAYOUTS = len(content().layouts)
# Nothing to break, to slide on or to be sent away by.
OPEN = ".,+'=;&!*AN"
EXPLODES = ("powder-keg", "brazier", "generator")


@cache
def rooms():
    return [draft_room(str(n), [], 1 + n // LAYOUTS, number=n) for n in range(8 * LAYOUTS)]


def units(room, side):
    return [unit for unit in room["unit"] if unit["side"] == side]


def signs(room):
    return {(x, y): sign for y, row in enumerate(room["map"].split()) for x, sign in enumerate(row)}


def around(at, corners=False):
    steps = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if corners or not (x and y)]
    return {(at[0] + x, at[1] + y) for x, y in steps}


def walked(room, start):
    things = {tuple(unit["at"]) for unit in units(room, "neutral")}
    floor = {at for at, sign in signs(room).items() if sign in OPEN} - things
    seen, edge = set(), {tuple(start)}
    while edge:
        seen |= edge
        edge = {near for at in edge for near in around(at)} & floor - seen
    return seen


def loaded(room):
    keys = dict(room)
    party = zip(("tamsin", "brannoc", "iko", "pell"), keys.pop("at"), strict=True)
    heroes = [{"id": name, "side": "player", "from": name, "at": at} for name, at in party]
    return load_document(keys | {"unit": heroes + room["unit"]}, "room", "room")


def test_each_hero_can_walk_to_everything_that_matters():
    for room in rooms():
        reached = walked(room, room["at"][0])
        zones = [at for zone in room.get("zone", {}).values() for at in zone["squares"]]
        fighters = [unit["at"] for unit in room["unit"] if unit["side"] != "neutral"]
        assert {tuple(at) for at in room["at"] + zones + fighters} <= reached, room["map"]
        assert all(around(unit["at"]) & reached for unit in units(room, "neutral")), room["map"]


def test_nobody_starts_in_harm():
    for room in rooms():
        ground, party = signs(room), room["at"] + [unit["at"] for unit in units(room, "player")]
        everyone = [tuple(at) for at in room["at"] + [unit["at"] for unit in room["unit"]]]
        assert len(set(everyone)) == len(everyone) and {ground[at] for at in everyone} == {"."}
        blasts = {at for at, sign in ground.items() if sign in "*;"}
        blasts |= {tuple(unit["at"]) for unit in room["unit"] if unit.get("from") in EXPLODES}
        for x, y in party:
            assert not around((x, y), corners=True) & blasts, room["map"]
            assert all(ground.get(near) != "_" for near in around((x, y))), room["map"]
            assert all(abs(x - foe["at"][0]) + abs(y - foe["at"][1]) > 2 for foe in units(room, "enemy"))


def test_no_win_comes_of_standing_still_or_of_one_walk():
    for room in rooms():
        for win in room.get("win", ()):
            if inside := win.get("inside"):
                assert not [at for at in room["at"] if at in room["zone"][inside["zone"]]["squares"]]
                assert win.get("fallen") or win.get("after_turn", 0) >= 3 or inside["turns"] >= 3
                # A party too small to fill the zone can still win.
                assert {"cleared": True} in room["win"]
            else:
                assert win.get("fallen") or win["cleared"]


def test_rooms_are_of_a_size_and_say_what_they_are():
    for room in rooms():
        rows = room["map"].split()
        assert 9 <= len(rows[0]) <= 13 and 6 <= len(rows) <= 8, room["map"]
        assert len(room["at"]) == 4 and len(room["bonus"]) == 1 and len(room["text"]) <= 300
        assert not re.search(r"[{}]|  | \.", room["text"] + room["objective"])
        present = {unit.get("from") for unit in room["unit"]}
        assert {key for key, each in content().monsters.items() if each.name in room["text"]} <= present


def test_every_layout_goal_and_bonus_is_used_and_loads():
    seen = set()
    for number, room in enumerate(rooms()):
        traits = {number % LAYOUTS, (room["objective"][:4], room["bonus"][0]["id"])}
        traits |= {unit.get("from") for unit in room["unit"]}
        if not traits <= seen:
            loaded(room)
        seen |= traits
    assert {room["bonus"][0]["id"] for room in rooms()} == {
        bonus.keys["bonus"][0]["id"] for bonus in content().bonuses.values()
    }
    assert {goal_of(room) for room in rooms()} == set(content().goals)


def test_consecutive_numbers_repeat_no_layout():
    assert len({room["title"] for room in rooms()[7 : 7 + LAYOUTS]}) == LAYOUTS


@pytest.mark.parametrize("monsters", [["hound", "moth"], ["weathervane"], ["kiln-queen", "sexton", "imp"]])
def test_it_keeps_to_the_monsters_the_count_and_the_theme(monsters):
    for count in range(1, 9):
        room = draft_room(str(count), monsters, count, "kiln")
        foes = [unit["from"] for unit in units(room, "enemy")]
        assert len(foes) == count and set(foes) <= set(monsters) and room["theme"] == "kiln"
        assert "N" not in room["map"] or "imp" in monsters
    loaded(room)


def test_a_monster_of_the_callers_own_keeps_its_sheet():
    foes = units(draft_room("own", ["grue"], 2), "enemy")
    assert [(foe["from"], "hp" in foe) for foe in foes] == [("grue", False)] * 2


def test_too_many_monsters_are_refused():
    with pytest.raises(ScenarioError, match="no generated room has space for 30 of kiln-queen"):
        draft_room("crowd", ["kiln-queen"], 30)


def one_of_each(key):
    """Rooms of three or four monsters, which are the usual numbers."""
    return {key(room): room for room in rooms()[2 * LAYOUTS : 4 * LAYOUTS]}.values()


def goal_of(room):
    objectives = {key: re.sub("{.*?}", ".+", goal.objective) for key, goal in content().goals.items()}
    return next(key for key, pattern in objectives.items() if re.fullmatch(pattern, room["objective"]))


def test_waiting_wins_nothing_even_if_the_monsters_wait_too():
    for room in one_of_each(goal_of):
        with Battle(loaded(room | {"max_rounds": 6})) as battle:
            while decision := battle.pending:
                battle.submit("" if decision.side else decision.default)
            assert battle.winner != "player", room["objective"]


def test_no_bonus_that_asks_for_a_deed_starts_done():
    for room in one_of_each(lambda room: room["bonus"][0]["id"]):
        with Battle(loaded(room)) as battle:
            met = [state.met for state in battle.observe(None).progress.states]
        assert sum(met) == (room["bonus"][0]["id"] in ("brisk", "safe-conduct")), room["bonus"]


def test_every_goal_can_be_won():
    samples = one_of_each(goal_of)
    assert len(samples) == len(content().goals)
    for room in samples:
        weak = [unit | {"hp": 5} if "hp" in unit else unit for unit in room["unit"]]
        with Battle(loaded(room | {"unit": weak})) as battle:
            assert play(battle, "casual", "easy").winner == "player", room["objective"]


def test_monsters_have_a_plan_and_a_named_one_leaves_no_gap_in_the_numbers():
    for room in rooms()[2 * LAYOUTS :]:
        foes = units(room, "enemy")
        words = {content().monsters[foe["from"]].name[:5] for foe in foes}
        words |= {foe["name"].removeprefix("The ") for foe in foes if foe["id"] == "leader"}
        assert sum(word in room["text"] for word in words) > 1
        names = [foe.get("name", "") for foe in foes]
        assert all(name[:-1] + "1" in names for name in names if name.endswith(" 2"))


def test_a_rooms_text_calls_a_named_leader_by_its_name():
    rooms = [draft_room(str(n), ["mousetrap", "inkwell"], 2, number=n) for n in range(LAYOUTS)]
    led = [room for room in rooms if room["unit"][0]["id"] == "leader"]
    assert led and not any(f"he {room['unit'][0]['from'].title()} " in room["text"] for room in led)


def test_a_seed_gives_the_same_room_everywhere_and_shares_nothing():
    spoiled = draft_room("0", ["slime"], 1, number=0)
    spoiled["bonus"][0].clear()
    spoiled["unit"][0]["weapon"].clear()
    made = [draft_room(str(n), ["slime"] if n % 2 else [], 1 + n % 5, number=n) for n in range(LAYOUTS)]
    assert all(room["bonus"][0] and room["unit"][0].get("weapon") != {} for room in made)
    assert sha256(json.dumps(made).encode()).hexdigest()[:16] == "fb7ad18c44b12939"
