"""The monsters' AI, against heroes who follow scripts or stand still."""

import pytest

from game.ai.bots import make_bot
from game.api import Battle, load_scenario
from game.match import Scripts, play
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


def test_a_hero_and_a_monster_do_not_sidestep_each_other_for_ever():
    # With this seed the last two each try to pass the other, on the same four squares.
    with play(Battle(load_scenario("candle-stair"), 3226)) as battle:
        assert battle.winner != "draw" and battle.observe(None).turn < 40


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
