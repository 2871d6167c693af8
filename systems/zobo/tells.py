"""Tells: the true but partial view of a monster's queue, and what follows from them alone."""

from collections.abc import Sequence
from functools import lru_cache

from components.grid import DEBRIS, Action, GridSheet, Plan, Square, Tell
from systems.zobo.board import Board, GridUnit
from systems.zobo.geometry import WALKABLE, Rows, ahead, covered, fits, routes, standing_room, steps_apart
from systems.zobo.notation import DELAY
from systems.zobo.swings import attack_of, attacks_made, charges_after, charges_needed


def tells_of(board: Board, monster: GridUnit, plan: Plan) -> tuple[Tell, ...]:
    """Each told attack, where it will fall if no unit blocks the monster."""
    sheet, rows = monster.sheet, board.terrain.rows
    if not (sheet.abilities or sheet.weapon.attack.tell):
        return ()
    at, charges = monster.pos.at, monster.ready.charges
    tells = []
    for step, action in enumerate(plan.steps, start=1):
        direction = action.direction or "up"
        if action.kind == "move":
            if fits(rows, to := ahead(at, direction), sheet.size, WALKABLE + DEBRIS):
                at = to
            continue
        if action.kind not in ("delay", "wind"):
            attack, needed = attack_of(sheet, action), charges_needed(sheet, action)
            if attack and attack.tell and charges >= needed:
                damage = attack.damage + (attacks_made(sheet, action, charges, 0)[0][2] if charges else 0)
                # Charges beyond what the swing shows would give hidden Wind Ups away.
                shown = needed if damage == attack.damage else min(charges, sheet.weapon.wind_up[1])
                squares = covered(rows, at, sheet.size, direction, attack.reach)
                who = monster.identity.id
                tells.append(Tell(who, step, action, attack.name, attack.color, damage, shown, at, squares))
        if charges or action.kind == "wind":
            charges = charges_after(sheet, charges, (action,))
    return tuple(tells)


def guess_plan(rows: Rows, start: Square, sheet: GridSheet, tells: Sequence[Tell], done: int = 0) -> Plan:
    """The plainest queue that fits the tells after step `done`: straight to each told square, and no more."""
    steps = [DELAY] * done
    at = start
    for tell in (tell for tell in tells if tell.step > done):
        room = tell.step - 1 - len(steps)
        for ground in (WALKABLE, WALKABLE + DEBRIS):
            ways = routes(at, standing_room(rows, sheet.size, ground), room)
            if (route := next((way for to, way in ways if to == tell.origin), None)) is not None:
                steps += [Action("move", direction) for direction in route]
                break
        steps += [DELAY] * (tell.step - 1 - len(steps))
        steps.append(tell.action)
        at = tell.origin
    return Plan(tuple(steps))


def hidden_actions(start: Square, sheet: GridSheet, tells: Sequence[Tell]) -> tuple[int, int]:
    """How many actions the tells leave unaccounted for, and how many of those could be moves."""
    stops = [start, *(tell.origin for tell in tells)]
    moves = sum(map(steps_apart, stops, stops[1:]))
    actions = max(0, sheet.actions - moves - sum(tell.action.hits for tell in tells))
    return actions, max(0, min(actions, sheet.max_moves - moves))


@lru_cache(maxsize=1024)
def whereabouts(
    rows: Rows, start: Square, sheet: GridSheet, tells: tuple[Tell, ...], step: int
) -> frozenset[Square]:
    """Every square where a monster could stand once the moves of `step` are made.

    Like the tells, this holds as long as no unit, hold or debris stops the monster and nothing shoves it.
    """
    spare = hidden_actions(start, sheet, tells)[1]
    last, since = next(((t.origin, t.step) for t in reversed(tells) if t.step <= step), (start, 0))
    coming = next((tell for tell in tells if tell.step > step), None)
    budget = spare + (steps_apart(last, coming.origin) if coming else 0)
    squares = set()
    for at, way in routes(
        last, standing_room(rows, sheet.size, WALKABLE + DEBRIS), min(budget, step - since)
    ):
        onward = steps_apart(at, coming.origin) if coming else 0
        if coming is None or (len(way) + onward <= budget and onward < coming.step - step):
            squares.add(at)
    return frozenset(squares or {last})
