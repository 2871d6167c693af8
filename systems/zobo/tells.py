"""Tells: the true but partial view of a monster's queue, and what follows from them alone."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from components.grid import BREAKABLE, Action, GridSheet, Plan, Square, Tell
from systems.zobo.board import Board, GridUnit
from systems.zobo.geometry import (
    DIRECTIONS,
    Rows,
    ahead,
    body,
    covered,
    fits,
    routes,
    standing_room,
    steps_apart,
)
from systems.zobo.legality import ability_of, is_move
from systems.zobo.notation import DELAY
from systems.zobo.swings import attack_of, attacks_made, charges_after, charges_needed
from systems.zobo.walking import at_step, landing

# A step by whose end a monster is known to stand on a square.
Stop = tuple[int, Square]


def _told_track(board: Board, monster: GridUnit, steps: Sequence[Action]) -> list[Square]:
    """Where a monster is at the start and after each step, if nothing but unbreakable terrain stops it."""
    sheet, rows, at = monster.sheet, board.terrain.rows, monster.pos.at
    if sheet.part_of:
        owner = board.by_id[sheet.part_of]
        track = _told_track(board, owner, owner.plan.steps if owner.plan else ())
        return [(at[0] + x - owner.at[0], at[1] + y - owner.at[1]) for x, y in track]
    has_room = standing_room(rows, sheet.size, sheet.footing + BREAKABLE)
    if monster.id in board.parts:

        def has_room(to: Square) -> bool:
            return all(
                fits(rows, s, (1, 1), sheet.footing + BREAKABLE) for s in board.squares_at(monster, to)
            )

    track = [at]
    for action in steps:
        if is_move(sheet, action):
            at = landing(rows, sheet, at, action, has_room) or at
        track.append(at)
    return track


def _charge_lane(rows: Rows, sheet: GridSheet, start: Square, action: Action) -> tuple[Square, ...]:
    """The squares on which someone would stop a charge."""
    assert action.direction
    end = landing(rows, sheet, start, action, standing_room(rows, sheet.size, sheet.footing + BREAKABLE))
    stands = [ahead(start, action.direction, n) for n in range(1, steps_apart(start, end or start) + 1)]
    own = body(start, sheet.size)
    return tuple(
        dict.fromkeys(square for at in stands for square in body(at, sheet.size) if square not in own)
    )


def tells_of(board: Board, monster: GridUnit, plan: Plan) -> tuple[Tell, ...]:
    """Each told attack and charge, where it will fall if no unit blocks the monster."""
    sheet, rows, shows = monster.sheet, board.terrain.rows, board.rules.tells
    if shows == "none" or not (sheet.abilities or sheet.weapon.attack.tell or shows == "all"):
        return ()
    who, charges, track = monster.id, monster.ready.charges, _told_track(board, monster, plan.steps)
    tells = []
    for step, action in enumerate(plan.steps, start=1):
        if action.kind == "move":
            continue
        if is_move(sheet, action):
            if (impact := ability_of(sheet, action).impact) and (impact.tell or shows == "all"):
                lane = _charge_lane(rows, sheet, at := track[step - 1], action)
                tells.append(Tell(who, step, action, impact.name, impact.color, impact.damage, 0, at, lane))
            continue
        if action.kind not in ("delay", "wind"):
            attack, needed, at = attack_of(sheet, action), charges_needed(sheet, action), at_step(track, step)
            if attack and (attack.tell or shows == "all") and charges >= needed:
                damage = attack.damage + (attacks_made(sheet, action, charges, 0)[0][2] if charges else 0)
                # Charges beyond what the swing shows would give hidden Wind Ups away.
                shown = needed if damage == attack.damage else min(charges, sheet.weapon.wind_up[1])
                squares = covered(rows, at, sheet.size, action.direction or "up", attack.reach)
                tells.append(Tell(who, step, action, attack.name, attack.color, damage, shown, at, squares))
        if charges or action.kind == "wind":
            charges = charges_after(sheet, charges, (action,))
    return tuple(tells)


def stops_of(owner: GridUnit, parts: Iterable[GridUnit]) -> list[Stop]:
    """What its parts' tells give away about where a monster will be."""
    return [
        (tell.step, (tell.origin[0] + owner.at[0] - part.at[0], tell.origin[1] + owner.at[1] - part.at[1]))
        for part in parts
        for tell in part.tells
    ]


def guess_plan(
    rows: Rows,
    start: Square,
    sheet: GridSheet,
    tells: Sequence[Tell],
    done: int = 0,
    stops: Sequence[Stop] = (),
) -> Plan:
    """The plainest queue that fits the tells after step `done`: straight to each told square, and no more."""
    steps = [DELAY] * done
    at = start
    known: dict[int, tuple[Square, Action | None]] = {step: (square, None) for step, square in stops}
    known |= {tell.step: (tell.origin, tell.action) for tell in tells}
    for step, (goal, action) in sorted(item for item in known.items() if item[0] > done):
        last_move = step - 1 if action else step
        if not sheet.part_of:
            steps += _way(rows, sheet, at, goal, last_move - len(steps))
        steps += [DELAY] * (last_move - len(steps))
        at = goal
        if action:
            steps.append(action)
            if is_move(sheet, action):
                at = landing(rows, sheet, at, action, standing_room(rows, sheet.size, sheet.footing)) or at
    return Plan(tuple(steps))


def _way(rows: Rows, sheet: GridSheet, start: Square, goal: Square, most: int) -> list[Action]:
    """By walking if that is quick enough, and otherwise with special moves. Empty if there is no way."""
    for ground in (sheet.footing, sheet.footing + BREAKABLE):
        ways = routes(start, standing_room(rows, sheet.size, ground), most)
        if (route := next((way for to, way in ways if to == goal), None)) is not None:
            return [Action("move", direction) for direction in route]
    dashes = [ability.id for ability in sheet.abilities if ability.kind == "move"]
    actions = [Action("use", d, ability=dash) for dash in dashes for d in DIRECTIONS]
    has_room = standing_room(rows, sheet.size, sheet.footing)
    found: dict[Square, list[Action]] = {start: []} if dashes else {}
    for _ in range(min(most, sheet.max_moves)):
        for at, way in list(found.items()):
            for action in (*(Action("move", d) for d in DIRECTIONS), *actions):
                found.setdefault(landing(rows, sheet, at, action, has_room) or at, [*way, action])
    return found.get(goal, [])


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
        last, standing_room(rows, sheet.size, sheet.footing + BREAKABLE), min(budget, step - since)
    ):
        onward = steps_apart(at, coming.origin) if coming else 0
        if coming is None or (len(way) + onward <= budget and onward < coming.step - step):
            squares.add(at)
    return frozenset(squares or {last})
