from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from systems.zobo.board import Board
from systems.zobo.events import Attacked, Moved, StepBegan
from systems.zobo.legality import is_move
from systems.zobo.reach import range_of
from systems.zobo.tells import guess_plan, monster_whereabouts, room_for, stops_of, tells_of, whereabouts
from systems.zobo.walking import landing
from tests.stress.forecasts import random_order
from tests.support.fights import hero, monster, start, weapon

ATTACKS = {"sweep": {"shape": "cleave", "damage": 9}, "sly": {"tell": False}, "slam": {"wind_up": 1}}


def told(line, **keys):
    battle = start("..... ..... .....", hero("a", (0, 0)), monster("m", (4, 1), attacks=ATTACKS, **keys))
    battle.submit(line)
    return battle.view("player").state["tells"]


def test_a_tell_gives_an_attacks_step_and_the_squares_where_it_will_fall():
    (tell,) = told("Move Left, Delay, Use sweep Left, Move Up")
    assert (tell["step"], tell["damage"], sorted(tell["squares"])) == (3, 9, [[2, 0], [2, 1], [2, 2]])


def test_plain_attacks_sly_ones_and_fizzles_have_none():
    assert told("Attack Left, Use sly Left, Use slam Left") == []


def test_a_weapon_may_be_told_with_the_damage_of_its_charges():
    maul = weapon(speed="slow", wind_up=[1, 3], per_charge=4, tell=True)
    assert [tell["damage"] for tell in told("Wind Up 2, Attack Left", weapon=maul)] == [9]


def test_a_blocked_monster_strikes_from_where_it_stands():
    battle = start(
        "...", hero("a", (1, 0)), monster("m", (2, 0), attacks={"jab": {"damage": 9}}, yields=True)
    )
    battle.submit("Move Left, Use jab Left")
    assert battle.view("player").state["tells"][0]["squares"] == [[0, 0]]
    battle.submit("")
    assert battle.result()["units"]["a"]["hp"] == 31
    assert battle.view("player").state["tells"] == []


WAYS = ("Up", "Down", "Left", "Right")
ORDERS = [f"{verb} {way}" for verb in ("Move", "Move", "Attack", "Use sweep", "Use slam") for way in WAYS]


@settings(max_examples=80, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.sampled_from([*ORDERS, "Delay", "Wind Up"]), max_size=9),
    st.integers(1, 2),
    st.integers(4, 10),
)
def test_tells_are_true_and_the_monster_is_always_within_its_whereabouts(orders, side, actions):
    rows = ".#.......# .#.#....#. .#........ .#......#. .#..#..... .#........"
    walker = monster("m", (5, 2), attacks=ATTACKS, size=[side, side], actions=actions)
    battle = start(rows, hero("a", (0, 0)), walker)
    assume(battle.why_not(", ".join(orders)) is None)
    battle.submit(", ".join(orders))
    seen = battle.observe("player")
    piece = seen.units["m"]
    battle.submit("Move Up * 5, Attack Up * 5")
    step, stood, fell = 0, {0: piece.at}, {}
    for event in battle.events:
        if isinstance(event, StepBegan):
            step, stood[event.step] = event.step, stood[step]
        elif isinstance(event, Moved):
            stood[step] = event.to
        elif isinstance(event, Attacked) and event.unit == "m" and event.name != "Attack":
            fell[step] = event.squares
    assert fell == {tell.step: tell.squares for tell in piece.tells}
    for step, square in stood.items():
        assert square in whereabouts(seen.rows, piece.at, piece.sheet, piece.tells, step)


@pytest.mark.parametrize("seed", range(16))
def test_whereabouts_and_guesses_allow_for_dashes_charges_parts_and_flight(seed):
    rng = Random(seed)
    moves = {"hop": {"distance": 3, "leap": seed % 2 == 0}, "ram": {"distance": 3, "impact": 5}}
    boss = monster("boss", (4, 2), moves=moves, flies=seed % 3 == 0, actions=7, weapon=weapon(tell=True))
    arm = [monster("arm", (4, 1), part_of="boss", weapon=weapon(tell=True))] if seed % 4 else []
    battle = start("........# ..~...#.. ..~...%.. ......... .#.......", hero("ann", (0, 4)), boss, *arm)
    while battle.pending.side == "enemy":
        battle.submit(random_order(battle, rng))
    seen, real = battle.observe("player"), battle.observe("enemy").units["boss"]
    units, limbs = seen.on_field("enemy"), ((0, -1),) if arm else ()
    at, has_room = real.at, room_for(seen.rows, real.sheet, limbs)
    for step, action in enumerate(real.plan.steps, start=1):
        if is_move(real.sheet, action):
            at = landing(seen.rows, real.sheet, at, action, has_room) or at
        for unit, offset in zip(units, (0, -1), strict=False):
            assert (at[0], at[1] + offset) in monster_whereabouts(seen.rows, units, unit, step)
    with battle.view("player").sandbox() as sandbox:
        board = sandbox.world.index(Board)
        for unit in board.monsters:
            stops = stops_of(unit, board.parts.get(unit.id, ()))
            unit.queue.plan = guess_plan(seen.rows, unit.at, unit.sheet, unit.tells, 0, stops, limbs)
        assert [tells_of(board, unit, unit.plan) for unit in board.monsters] == [unit.tells for unit in units]


def test_a_part_reaches_as_far_as_its_owner_carries_it_and_a_charge_is_a_threat():
    boss = monster("boss", (0, 1), max_moves=1, moves={"ram": {"distance": 4, "impact": 50}})
    seen = start(
        "....... .......", hero("ann", (6, 0)), boss, monster("arm", (0, 0), part_of="boss")
    ).observe(None)
    assert set(range_of(seen, seen.units["arm"]).walks) == {(0, 0), (1, 0), (4, 0)}
    assert range_of(seen, seen.units["boss"]).strikes[2, 1] == 50
