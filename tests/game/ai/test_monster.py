"""The monsters' AI, against heroes who follow scripts or stand still."""

from random import Random

import pytest

from game.ai.bots import make_bot
from game.ai.zobo.monsters.planner import plan_monster
from game.match import Scripts
from systems.zobo.notation import write
from tests.support.fights import Outcome, effect, hero, monster, start, weapon

SEEDS = range(4)
ROOM = "....... " * 5
NAMED = {name: {"damage": 1, "shape": "burst"} for name in ("one", "two", "three")}


def fight(rows, *units, turns=1, level="normal", seed=0, **keys):
    battle = start(rows, *units, **keys)
    bot, scripts = make_bot("zobo", level, seed), Scripts(battle)
    while (decision := battle.pending) and battle.observe(None).turn <= turns:
        if decision.side == "enemy":
            battle.submit(bot(battle.view("enemy")))
        else:
            scripts.answer(decision)
    return Outcome(battle)


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_a_monster_walks_round_a_wall_to_attack(level):
    assert fight(".#. .#. ...", hero("h", (0, 0)), monster("m", (2, 0)), level=level, turns=2).h.hp < 40


def test_a_monster_breaks_through_debris():
    assert fight(".%..", hero("h", (0, 0)), monster("m", (3, 0)), turns=3).winner == "enemy"


def test_a_monster_goes_for_a_hero_that_it_can_get_to():
    outcome = fight(".#.......", hero("near", (0, 0)), hero("far", (8, 0)), monster("m", (2, 0)), turns=2)
    assert outcome.far.hp < 40


def test_a_monster_does_not_swing_at_nobody():
    assert fight("." * 20, hero("h", (0, 0)), monster("m", (19, 0))).events("attacked") == []


def test_a_pattern_goes_round_in_order_from_a_beat_that_the_seed_picks():
    units = hero("h", (0, 0)), monster("m", (1, 0), attacks=NAMED, pattern=["one", "two", "three"])
    rounds = {" ".join(fight("..", *units, turns=3, seed=s).events("attacked", "name")) for s in range(12)}
    assert rounds == {"One Two Three", "Two Three One", "Three One Two"}


def test_a_monster_winds_up_for_an_attack_that_needs_it():
    slammer = monster("m", (1, 0), attacks={"slam": {"damage": 20, "wind_up": 2}}, pattern=["slam"])
    outcome = fight("..", hero("h", (0, 0), "Attack Right * 5"), slammer)
    assert (outcome.h.hp, outcome.events("fizzled")) == (20, [])


def test_a_plain_attack_stands_in_for_one_that_is_cooling():
    slammer = monster("m", (1, 0), attacks={"slam": {"damage": 1, "cooldown": 2}}, pattern=["slam"])
    assert fight("..", hero("h", (0, 0)), slammer, turns=3).events("attacked", "name") == [
        "Slam",
        "Attack",
        "Slam",
    ]


def test_a_monster_with_a_fast_weapon_flurries():
    outcome = fight("..", hero("h", (0, 0)), monster("m", (1, 0), weapon=weapon(speed="fast", flurry=3)))
    assert outcome.events("attacked", "hits") == [3, 2]


def test_an_easy_monster_leaves_out_its_plain_attacks():
    units = hero("h", (0, 0)), monster("m", (1, 0), attacks=NAMED, pattern=["attack, one, attack"])
    assert fight("..", *units).h.hp == 23
    assert fight("..", *units, level="easy").h.hp == 39


@pytest.mark.parametrize(("prefers", "way"), [("nearest", -1), ("farthest", 1), ("weakest", 1)])
def test_a_monster_goes_for_the_hero_that_it_prefers(prefers, way):
    heroes = hero("near", (0, 0), justice=10), hero("far", (20, 0), justice=10, start={"hp": 5})
    assert fight("." * 21, *heroes, monster("m", (8, 0), prefers=prefers)).m.at == (8 + 5 * way, 0)


def test_a_monster_retreats_after_it_attacks():
    outcome = fight(
        ".....", hero("h", (0, 0), justice=10), monster("m", (1, 0), retreat=2, pattern=["attack"])
    )
    assert (outcome.h.hp, outcome.m.at) == (32, (3, 0))


@pytest.mark.parametrize(("hp", "state"), [(30, "escaped"), (31, "ok")])
def test_a_monster_flees_once_it_is_hurt_enough(hp, state):
    coward = monster("m", (1, 0), flees_below=30, start={"hp": hp})
    assert fight("....E", hero("h", (0, 0)), coward).m.state == state


def test_a_monster_plays_its_opening_and_then_thinks_for_itself():
    units = hero("h", (0, 0)), monster("m", (1, 0), opening=["Move Right * 2"])
    assert fight(".....", *units).m.at == (3, 0)
    assert fight(".....", *units, turns=2).h.hp < 40


@pytest.mark.parametrize("seed", SEEDS)
def test_a_normal_monster_strikes_the_square_that_a_hero_has_to_attack_from(seed):
    units = hero("h", (0, 0), "Move Right * 3"), monster("m", (4, 0), max_moves=0)
    assert fight(".....", *units, seed=seed).h.hp < 40


@pytest.mark.parametrize("seed", SEEDS)
def test_two_monsters_take_different_sides_without_blocking_each_other(seed):
    pair = monster("m", (5, 2)), monster("n", (6, 2))
    outcome = fight(ROOM, hero("h", (3, 2), fortitude=100, justice=10), *pair, seed=seed)
    assert outcome.events("blocked") == []
    assert set(outcome.events("damaged", "source")) == {"m", "n"}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_grab_faces_the_same_way_as_the_blow_that_follows(seed):
    grab = {"damage": 1, "tell": False, "effects": [effect("status", status="held")]}
    grabber = monster("m", (3, 2), attacks={"grab": grab, "slam": {"damage": 9}}, pattern=["grab, slam"])
    outcome = fight(ROOM, hero("a", (2, 2)), hero("b", (4, 2)), grabber, seed=seed)
    first, second = outcome.events("attacked", "direction")
    assert first == second


LAVA = {
    "lava": {
        "sign": "L",
        "passives": {"burn": {"when": "enter", "effects": [effect("damage", 5, color="red")]}},
    }
}
PIT = {"pit": {"sign": "O", "blocks": "walking"}}


def drafted(rows, *units, beat=0, **keys):
    """The first draft of the monster `m`, once those before it have followed their scripts."""
    battle = start(rows, *units, **keys)
    while battle.pending.unit != "m":
        Scripts(battle).answer(battle.pending)
    seen = battle.observe("enemy")
    orders = write(plan_monster(seen, seen.units["m"], beat, Random(0), smart=True))
    assert battle.why_not(orders) is None
    return orders


def rooted(at):
    return hero("h", at, justice=10)


def test_a_monster_goes_round_a_hazard_but_a_flier_goes_over():
    rows, walker = "..L.. ..L.. ..L.. .....", monster("m", (3, 0), max_moves=3)
    assert drafted(rows, rooted((0, 0)), walker, tile=LAVA) == "Move Down * 3"
    flier = drafted(rows, rooted((0, 0)), {**walker, "flies": True}, tile=LAVA)
    assert flier.startswith("Move Left * 2, Attack Left")


def test_a_monster_crosses_a_hazard_when_there_is_no_other_way():
    assert drafted("..L..", rooted((0, 0)), monster("m", (4, 0)), tile=LAVA).startswith("Move Left * 3, Att")


def test_a_flier_finds_its_way_over_a_pit():
    flier = monster("m", (9, 0), flies=True)
    assert drafted("......OO..", rooted((0, 0)), flier, tile=PIT) == "Move Left * 5"


def test_a_monster_breaks_a_thing_that_bars_the_only_way():
    crate = {"id": "crate", "side": "neutral", "at": [5, 0], "hp": 10}
    assert drafted("." * 8, rooted((0, 0)), crate, monster("m", (7, 0))).startswith("Move Left, Attack Left")


def test_a_monster_leaps_when_that_gets_it_there():
    leaper = monster("m", (5, 0), moves={"leap": {"distance": 4, "leap": True}})
    assert drafted("..OO..", rooted((0, 0)), leaper, tile=PIT).startswith("Use leap Left, Attack Left")


def test_a_monster_lines_up_a_charge_on_the_beat_that_names_it():
    bull = monster("m", (4, 1), moves={"gore": {"distance": 5, "impact": 20}}, pattern=["gore", "attack"])
    assert drafted(ROOM, rooted((0, 2)), bull).endswith(("Use gore Left", "Use gore Down"))
    assert "gore" not in drafted(ROOM, rooted((0, 2)), bull, beat=1)


def test_a_move_that_ends_a_beat_takes_the_monster_away():
    biter = monster("m", (1, 0), moves={"hop": {"distance": 3}}, pattern=["attack, hop"])
    assert drafted(".....", rooted((0, 0)), biter) == "Attack Left, Use hop Right"


def test_a_part_waits_to_be_carried_and_aims_from_there():
    owner, arm = monster("o", (5, 0), "Move Left * 3"), monster("m", (4, 0), part_of="o")
    assert drafted("......", rooted((0, 0)), owner, arm).startswith("Delay 3, Attack Left")


def test_an_owner_walks_only_where_its_parts_fit():
    units = rooted((0, 0)), monster("m", (4, 0)), monster("arm", (4, 1), part_of="m")
    assert drafted("..... ..#..", *units) == "Move Left"
