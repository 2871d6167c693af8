"""The heroes' AI, against monsters that follow scripts or stand still."""

from random import Random

import pytest

from game.ai.bots import make_bot
from game.ai.zobo.heroes.planner import plan_hero
from game.match import Scripts
from systems.zobo.notation import write
from tests.support.fights import Outcome, effect, hero, monster, start, weapon

SEEDS = range(4)
ROOM = "....... " * 5
SLOW = weapon(damage=10, speed="slow", wind_up=[1, 3], per_charge=10)
SMASH = {"smash": {"shape": "burst", "damage": 30}}


def fight(rows, *units, turns=1, level="normal", seed=0, **keys):
    battle = start(rows, *units, **keys)
    bot, scripts = make_bot("zobo", level, seed), Scripts(battle)
    while (decision := battle.pending) and battle.observe(None).turn <= turns:
        if decision.side == "player" and decision.unit not in battle.scenario.scripts:
            battle.submit(bot(battle.view("player")))
        else:
            scripts.answer(decision)
    return Outcome(battle)


def post(at, **keys):
    """A monster that can do nothing."""
    return monster("m", at, actions=0, **keys)


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_a_hero_walks_round_a_wall_to_attack(level):
    outcome = fight(".#. .#. ...", hero("h", (0, 0)), post((2, 0)), level=level)
    assert outcome.h.at == (2, 1)
    assert outcome.m.hp == 75


def test_a_hero_breaks_debris_and_goes_on_through_it_in_one_turn():
    outcome = fight(".%..", hero("h", (0, 0)), post((3, 0)))
    assert outcome.map == "...."
    assert outcome.m.hp == 85


def test_a_hero_who_is_shut_in_breaks_the_wall_with_an_extreme_weapon():
    breaker = hero("h", (0, 0), weapon=weapon(damage=25, extreme=True))
    assert fight(".#..", breaker, post((3, 0)), turns=3).winner == "player"


@pytest.mark.parametrize("seed", SEEDS)
def test_normal_dodges_a_tell_and_still_attacks_but_easy_is_hit(seed):
    units = hero("h", (2, 2)), monster("m", (3, 2), "Attack Up, Use smash", attacks=SMASH, actions=2)
    careful = fight(ROOM, *units, seed=seed)
    assert careful.h.hp == 40
    assert careful.m.hp == 75
    assert fight(ROOM, *units, level="easy", seed=seed).h.hp == 10


@pytest.mark.parametrize(("fortitude", "hp"), [(100, 70), (30, 30)])
def test_a_hero_takes_a_told_hit_for_a_good_trade_but_not_a_lethal_one(fortitude, hp):
    striker = hero("h", (2, 2), fortitude=fortitude, prudence=100, justice=30, weapon=weapon(damage=20))
    smasher = monster("m", (3, 2), "Use smash", attacks=SMASH, actions=1, hp=500)
    assert fight(ROOM, striker, smasher, hero("a", (6, 0), "Attack Up * 3")).h.hp == hp


@pytest.mark.parametrize("seed", SEEDS)
def test_a_hero_aims_where_a_tell_shows_that_the_monster_is_going(seed):
    runner = monster("m", (3, 0), "Move Down * 3, Use smash", attacks=SMASH, actions=4)
    outcome = fight(ROOM, hero("h", (0, 3), justice=40, weapon=weapon(range=4)), runner, seed=seed)
    assert outcome.m.hp == 80


@pytest.mark.parametrize("seed", SEEDS)
def test_two_heroes_attack_from_different_sides(seed):
    outcome = fight(ROOM, hero("a", (2, 1)), hero("b", (2, 1)), post((3, 2), hp=500), seed=seed)
    assert outcome.m.hp == 450
    assert outcome.a.at != outcome.b.at


def test_a_slow_weapon_is_wound_fully_while_an_ally_keeps_the_turn_open():
    ally = hero("a", (4, 2), "Attack Left * 5")
    outcome = fight(ROOM, ally, hero("h", (2, 2), justice=40, weapon=SLOW), post((3, 2)))
    assert outcome.m.hp == 100 - 25 - 30


@pytest.mark.parametrize("seed", SEEDS)
def test_a_lone_hero_with_a_slow_weapon_swings_every_turn_after_the_first(seed):
    outcome = fight(ROOM, hero("h", (0, 2), weapon=SLOW), post((3, 2)), turns=4, seed=seed)
    assert outcome.m.hp == 70


@pytest.mark.parametrize("seed", SEEDS)
def test_a_hero_does_not_wait_through_a_monsters_wind_up(seed):
    slow_smash = {"smash": {"shape": "burst", "damage": 30, "wind_up": 3}}
    winder = monster("m", (3, 2), "Wind Up 3, Use smash", attacks=slow_smash, actions=4)
    outcome = fight(ROOM, hero("h", (2, 2)), winder, seed=seed)
    assert not any("h" in units for units in outcome.events("steps-ended", "cut_short"))
    assert (outcome.h.hp, outcome.m.hp) == (40, 75)


def test_a_hero_keeps_the_turn_open_for_an_ally_who_is_winding_up():
    ally = hero("a", (4, 2), "Wind Up 3, Attack Left", weapon=SLOW)
    fast = hero("h", (2, 2), weapon=weapon(speed="fast"))
    assert fight(ROOM, ally, fast, post((3, 2))).m.hp == 100 - 30 - 25


def test_a_fast_weapon_is_used_in_flurries():
    outcome = fight("..", hero("h", (0, 0), weapon=weapon(speed="fast", flurry=3)), post((1, 0)))
    assert outcome.events("attacked", "hits") == [3, 2]


def test_a_hero_leaps_to_reach_a_target_in_time():
    leaper = hero("h", (0, 0), justice=30, moves={"leap": {"distance": 4, "leap": True}})
    assert fight("..%...", leaper, post((5, 0))).m.hp == 90


@pytest.mark.parametrize(("hp", "uses"), [(39, 0), (20, 1)])
def test_a_healing_skill_is_kept_for_a_real_wound(hp, uses):
    mend = {"mend": {"cooldown": 3, "effects": [effect("heal", 10, on="self")]}}
    outcome = fight("..", hero("h", (0, 0), skills=mend, start={"hp": hp}), post((1, 0)))
    assert outcome.h.hp == hp + 10 * uses


@pytest.mark.parametrize("seed", SEEDS)
def test_a_white_weapon_cures_an_insane_ally_before_it_attacks(seed):
    patient = hero("p", (0, 0), fortitude=10, prudence=20, temperance=10, justice=10, start={"sp": 0})
    healer = hero("h", (3, 2), weapon=weapon("white", 10))
    assert fight(ROOM, patient, healer, post((4, 2)), seed=seed).p.state == "ok"


def test_a_hero_leaves_alone_a_monster_that_its_colour_heals():
    drinker = post((0, 0), resist={"red": -1}, start={"hp": 50})
    outcome = fight(".....", hero("h", (1, 0)), drinker, monster("n", (4, 0), actions=0))
    assert (outcome.m.hp, outcome.n.hp) == (50, 75)


@pytest.mark.parametrize("seed", SEEDS)
def test_friendly_fire_is_aimed_clear_of_allies(seed):
    gunner = hero("h", (1, 2), weapon=weapon(shape="pierce", range=3, friendly_fire=True))
    outcome = fight(ROOM, hero("a", (2, 2), ""), gunner, post((3, 2)), seed=seed)
    assert (outcome.a.hp, outcome.m.hp) == (40, 75)


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_heroes_run_for_the_exit_when_escape_is_the_goal(level):
    outcome = fight("........E", hero("h", (1, 0)), post((0, 0)), turns=2, level=level, goal="escape")
    assert outcome.winner == "escaped"


def test_a_hero_takes_a_small_hit_to_escape_now():
    guard = monster("m", (0, 1), "Use spit Right", attacks={"spit": {"range": 4, "damage": 8}}, actions=1)
    outcome = fight("... ..E", hero("h", (2, 0), justice=20), guard, goal="escape")
    assert outcome.winner == "escaped"


def test_heroes_choose_separate_starting_squares():
    zone = [{"at": [0, 0], "size": [2, 5]}]
    outcome = fight(ROOM, hero("a", None), hero("b", None), post((6, 2)), placement=zone)
    placed = [tuple(event["to"]) for event in outcome.events("moved") if event["manner"] == "placed"]
    assert len(set(placed)) == 2


LAVA = {
    "lava": {
        "sign": "L",
        "passives": {"burn": {"when": "enter", "effects": [effect("damage", 5, color="red")]}},
    }
}


def drafted(rows, *units, seed=0, **keys):
    """The first draft of the hero `h`, once the monsters have followed their scripts."""
    battle = start(rows, *units, **keys)
    while battle.pending.unit != "h":
        Scripts(battle).answer(battle.pending)
    seen = battle.observe("player")
    return write(plan_hero(seen, seen.units["h"], Random(seed), smart=True))


def test_a_hero_goes_round_a_hazard_unless_there_is_no_other_way():
    units = hero("h", (0, 0)), post((3, 0))
    assert drafted(".L.. ....", *units, tile=LAVA).startswith("Move Down, Move Right * 2")
    assert drafted(".L..", *units, tile=LAVA) == "Move Right * 2, Attack Right * 5"


def test_a_hero_breaks_a_thing_only_if_it_bars_the_way():
    units = hero("h", (0, 0)), {"id": "crate", "side": "neutral", "at": [1, 0], "hp": 99}, post((3, 0))
    assert drafted("....", *units) == "Attack Right * 5"
    assert drafted(".... ....", *units).startswith("Move Down, Move Right * 2")


def test_a_hero_aims_where_a_part_will_be_carried():
    owner = monster("m", (4, 0), "Move Left * 2, Use spit Up", attacks={"spit": {"damage": 1}}, actions=3)
    arm = monster("arm", (4, 1), part_of="m", actions=0)
    orders = drafted("##... .....", hero("h", (1, 1), justice=20), owner, arm)
    assert orders == "Delay, Attack Right * 2"


@pytest.mark.parametrize("seed", SEEDS)
def test_a_hero_does_not_step_into_the_way_of_a_monster_that_is_walking_round_them(seed):
    # Straight down, and so through the hero, would fit the tell as well. Two units can dance so for ever.
    dancer = monster("m", (0, 0), "Move Right, Move Down, Use spit Up", attacks={"spit": {"damage": 1}})
    outcome = fight("... ...", hero("h", (0, 1)), {**dancer, "actions": 3}, seed=seed)
    assert outcome.events("blocked") == [] and outcome.m.hp == 75
