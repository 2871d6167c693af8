"""A side sees the fight's own components, less its secrets, and the rules' queries work on them."""

from random import Random

import pytest

from components.grid import Queue
from game.ai.zobo.worth import hit_worth, loss_per_point
from game.battle import Battle
from game.load.scenario import load_scenario
from systems.zobo.board import Board, GridUnit, occupancy
from systems.zobo.damage import damage_factor
from systems.zobo.events import Attacked
from systems.zobo.notation import parse
from systems.zobo.readiness import is_due
from systems.zobo.swings import planned_attacks
from systems.zobo.targeting import targets_from
from systems.zobo.walking import track
from tests.stress.forecasts import random_order
from tests.support.fights import effect, hero, monster, run, start, weapon
from tests.support.files import FROZEN


def test_it_shares_no_component_that_can_change():
    with (
        start("....", hero("h", (0, 0)), monster("m", (3, 0)), mix=["drive", "morale"])
        .view("enemy")
        .sandbox() as fight
    ):
        seen, board = fight.observe("enemy"), fight.world.index(Board)
        pairs = [(seen.terrain, board.terrain), (seen.clock, board.clock)]
        for live in board.by_id.values():
            pairs += [(getattr(seen.units[live.id], n), getattr(live, n)) for n in GridUnit.__struct_fields__]
    assert all(copy == live for copy, live in pairs)
    changing = [
        (a, b) for a, b in pairs if hasattr(b, "__struct_config__") and not b.__struct_config__.frozen
    ]
    assert len(changing) > 10 and not any(copy is live for copy, live in changing)


def test_a_foes_queue_shows_only_its_tells_even_in_mid_step():
    dash = {"dash": {"distance": 2, "effects": [effect("heal", "1d4")]}}
    told = monster("m", (5, 0), weapon=weapon(tell=True))
    fight = start("......", hero("h", (0, 0), moves=dash), told).scenario
    battle = Battle(fight, typed_dice=True)
    battle.submit("Attack Left, Move Left")
    battle.submit("Use dash Right")
    own = battle.observe("enemy").units["m"].queue
    assert battle.pending.kind == "roll" and own.now and own.plan and own.tells
    for side in ("player", None):
        assert battle.observe(side).units["m"].queue == Queue(tells=own.tells)


def test_an_arrival_is_hidden_until_the_turn_before():
    later = monster("soon", (2, 0), arrives=2), monster("late", (3, 0), arrives=5)
    seen = start("....", hero("h", (0, 0)), monster("m", (1, 0)), *later).observe("player")
    assert is_due(seen.units["soon"], seen.turn) and seen.units["late"].ready.arrives == 0


def test_the_hound_on_tamsin_is_the_same_for_the_ai_as_for_the_rules():
    seen = Battle(load_scenario(FROZEN / "kennels.toml")).observe(None)
    hound = next(unit for unit in seen.on_field("enemy") if "hound" in unit.id)
    hit = seen.rules, hound, seen.units["tamsin"], hound.sheet.weapon.attack.color
    assert loss_per_point(*hit) == damage_factor(*hit) == pytest.approx(0.96)


@pytest.mark.parametrize("color", ["red", "white", "black", "pale"])
@pytest.mark.parametrize("linear", [False, True])
def test_the_ai_expects_the_loss_that_a_hit_then_causes(color, linear):
    ann = hero("ann", (0, 0), "", fortitude=110, suit={"level": 4}, passives={"ward": {"taken": 0.8}})
    brute = monster(
        "m", (1, 0), "Attack Left", weapon=weapon(color, 30), passives={"rage": {"dealt": 3}}, level=2
    )
    keys = {"options": {"weaker_monsters": "subtract"}} if linear else {}
    seen = start("..", ann, brute, **keys).observe(None)
    target, source = seen.units.values()
    [hit] = run("..", ann, brute, **keys).events("damaged")
    expected = hit_worth(seen.rules, source, target, source.sheet.weapon.attack)
    assert expected == -hit["hp_change"] - hit["sp_change"] > 0


@pytest.mark.parametrize("seed", range(12))
def test_the_queries_predict_a_plan_that_nothing_disturbs(seed):
    rng = Random(seed)
    speed = rng.choice([{"speed": "slow"}, {"speed": "fast"}, {}])
    specials = {"echo": {"every": 2, "damage": 1, "shape": "burst"}}
    leap = {"leap": {"distance": 3, "leap": True}}
    ann = hero(
        "ann",
        (1, 1),
        weapon=weapon(range=3, specials=specials, **speed),
        moves=leap,
    )
    battle = start("#.... ..#.. .....", ann, monster("m", (3, 0), hp=900))
    battle.submit("")
    order = random_order(battle, rng)
    seen, first = battle.observe("player"), len(battle.events)
    battle.submit(order)
    unit, played = seen.units["ann"], parse(order).steps[: battle.result()["steps"][0]]
    way, standing = track(seen.rows, unit, played), occupancy([(seen.units["m"], (3, 0))])
    expected = [
        (
            attack.name,
            hits,
            [u.id for u in targets_from(seen.rows, unit, way[step], attack, to, *standing)[1]],
        )
        for step, to, attack, hits, _ in planned_attacks(unit, played)
    ]
    swings = [event for event in battle.events[first:] if isinstance(event, Attacked)]
    assert [(swing.name, swing.hits, list(swing.targets)) for swing in swings] == expected
    assert battle.observe(None).units["ann"].at == way[-1]
