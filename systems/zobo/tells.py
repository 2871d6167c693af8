"""Tells: the true but partial view of a monster's queue, and what follows from them alone."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache

from components.grid import BREAKABLE, Ability, Action, Attack, GridSheet, Plan, Square, Tell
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
from systems.zobo.swings import attacks_made, charges_after, charges_needed
from systems.zobo.walking import at_step, landing, track_from

# A step by whose end a monster is known to stand on a square.
Stop = tuple[int, Square]
# The squares of a monster's parts, counted from its own.
Limbs = tuple[Square, ...]


def limbs_of(owner: GridUnit, parts: Iterable[GridUnit]) -> Limbs:
    return tuple(
        (x - owner.at[0], y - owner.at[1]) for part in parts if part.present for x, y in part.squares
    )


def parts_of(owner: GridUnit, units: Iterable[GridUnit]) -> list[GridUnit]:
    return [unit for unit in units if unit.sheet.part_of == owner.id and unit.present]


def room_for(
    rows: Rows, sheet: GridSheet, limbs: Limbs = (), also: str = BREAKABLE
) -> Callable[[Square], bool]:
    """Where the terrain lets a monster and its parts stand. Tells suppose that what can break gives way."""
    ground = sheet.footing + also
    has_room = standing_room(rows, sheet.size, ground)
    if not limbs:
        return has_room
    return lambda at: (
        has_room(at) and all(fits(rows, (at[0] + x, at[1] + y), (1, 1), ground) for x, y in limbs)
    )


def hidden_dashes(sheet: GridSheet) -> list[Ability]:
    """The special moves that have no tell."""
    return [a for a in sheet.abilities if a.kind == "move" and not (a.impact and a.impact.tell)]


def fewest_moves(sheet: GridSheet, start: Square, goal: Square) -> int:
    """A lower limit on the moves between two tells. A part is carried, and makes none."""
    if sheet.part_of:
        return 0
    stride = max([1, *(move.distance for move in hidden_dashes(sheet))]) if sheet.abilities else 1
    return -(-abs(goal[0] - start[0]) // stride) - (-abs(goal[1] - start[1]) // stride)


def stands_after(rows: Rows, sheet: GridSheet, tell: Tell, limbs: Limbs = ()) -> Square:
    """Where a monster is as a tell's step ends. A charge's origin is where it starts."""
    if not is_move(sheet, tell.action):
        return tell.origin
    return landing(rows, sheet, tell.origin, tell.action, room_for(rows, sheet, limbs)) or tell.origin


def _told_track(board: Board, monster: GridUnit, steps: Sequence[Action]) -> list[Square]:
    """Where a monster is at the start and after each step, if nothing but unbreakable terrain stops it."""
    sheet, rows, at = monster.sheet, board.terrain.rows, monster.pos.at
    if sheet.part_of:
        owner = board.by_id[sheet.part_of]
        track = _told_track(board, owner, owner.plan.steps if owner.plan else ())
        return [(at[0] + x - owner.at[0], at[1] + y - owner.at[1]) for x, y in track]
    has_room = room_for(
        rows, sheet, limbs_of(monster, board.parts[monster.id]) if monster.id in board.parts else ()
    )
    return track_from(rows, sheet, at, steps, has_room)


def charge_lane(sheet: GridSheet, start: Square, end: Square, action: Action) -> tuple[Square, ...]:
    """The squares on which someone would stop a charge."""
    assert action.direction
    stands = [ahead(start, action.direction, n) for n in range(1, steps_apart(start, end) + 1)]
    own = body(start, sheet.size)
    return tuple(
        dict.fromkeys(square for at in stands for square in body(at, sheet.size) if square not in own)
    )


def tells_of(board: Board, monster: GridUnit, plan: Plan) -> tuple[Tell, ...]:
    """Each told attack and charge, where it will fall if no unit blocks the monster."""
    sheet, rows, shows = monster.sheet, board.terrain.rows, board.rules.tells
    if shows == "none" or not (sheet.abilities or sheet.weapon.attack.tell or shows == "all"):
        return ()
    who, charges = monster.id, monster.ready.charges
    tells: list[Tell] = []
    # It is worked out only if something is told.
    track: list[Square] = []
    for step, action in enumerate(plan.steps, start=1):
        if action.kind in ("move", "delay"):
            continue
        attack: Attack | None = None
        if action.kind == "use":
            ability = ability_of(sheet, action)
            attack = ability.impact or ability.attack
        elif action.kind != "wind":
            attack = sheet.weapon.attack
        if (
            attack
            and (attack.tell or shows == "all")
            and charges >= (needed := charges_needed(sheet, action))
        ):
            track = track or _told_track(board, monster, plan.steps)
            if is_move(sheet, action):
                lane = charge_lane(sheet, at := track[step - 1], track[step], action)
                tells.append(Tell(who, step, action, attack.name, attack.color, attack.damage, 0, at, lane))
                continue
            damage = attack.damage + (attacks_made(sheet, action, charges, 0)[0][2] if charges else 0)
            # Charges beyond what the swing shows would give hidden Wind Ups away.
            shown = needed if damage == attack.damage else min(charges, sheet.weapon.wind_up[1])
            at = at_step(track, step)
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


def shoves_through(sheet: GridSheet, limbs: Limbs) -> bool:
    """Whether a monster is expected to walk through heroes. Only a large one counts on shoving them aside."""
    return not sheet.yields and (sheet.size != (1, 1) or bool(limbs))


def guess_plan(
    rows: Rows,
    start: Square,
    sheet: GridSheet,
    tells: Sequence[Tell],
    done: int = 0,
    stops: Sequence[Stop] = (),
    limbs: Limbs = (),
    heroes: Collection[Square] = (),
) -> Plan:
    """The plainest queue that fits the tells after step `done`: straight to each told square, and no more.

    It goes round the squares of `heroes` if the tells leave time, unless it is one that shoves them aside.
    """
    steps = [DELAY] * done
    spare = hidden_actions(start, sheet, tells)[1] if tells else sheet.max_moves
    heroes = () if shoves_through(sheet, limbs) else heroes
    at, moves = start, sheet.max_moves - sum(is_move(sheet, tell.action) for tell in tells)
    known: dict[int, tuple[Square, Action | None]] = {step: (square, None) for step, square in stops}
    known |= {tell.step: (tell.origin, tell.action) for tell in tells}
    for step, (goal, action) in sorted(item for item in known.items() if item[0] > done):
        last_move = step - 1 if action else step
        if not sheet.part_of and at != goal:
            time, fewest = last_move - len(steps), fewest_moves(sheet, at, goal)
            way = (
                _way(rows, sheet, limbs, at, goal, min(time, fewest + spare), moves, heroes) if heroes else []
            )
            way = way or _way(rows, sheet, limbs, at, goal, time, moves)
            spare -= len(way) - fewest
            steps, moves = steps + way, moves - len(way)
        steps += [DELAY] * (last_move - len(steps))
        at = goal
        if action:
            steps.append(action)
            if is_move(sheet, action):
                at = landing(rows, sheet, at, action, room_for(rows, sheet, limbs)) or at
    return Plan(tuple(steps))


def _ways(
    rows: Rows, sheet: GridSheet, start: Square, has_room: Callable[[Square], bool], most: int
) -> dict[Square, list[Action]]:
    """A shortest way to each square within some moves, special ones included."""
    actions = [Action("move", direction) for direction in DIRECTIONS]
    actions += [Action("use", d, ability=move.id) for move in hidden_dashes(sheet) for d in DIRECTIONS]
    found: dict[Square, list[Action]] = {start: []}
    for length in range(most):
        for at, way in [item for item in found.items() if len(item[1]) == length]:
            for action in actions:
                found.setdefault(landing(rows, sheet, at, action, has_room) or at, [*way, action])
    return found


def _way(
    rows: Rows, sheet: GridSheet, limbs: Limbs, start: Square, goal: Square, steps: int, moves: int,
    avoided: Collection[Square] = (),
) -> list[Action]:  # fmt: skip
    """Over open ground if there is a way, and else through what can break. Empty if there is none."""
    shape = (*body((0, 0), sheet.size), *limbs)
    taken = {(x - dx, y - dy) for x, y in avoided for dx, dy in shape} - {goal}
    for also in ("",) if avoided else ("", BREAKABLE):
        has_room = _apart_from(taken, room_for(rows, sheet, limbs, also))
        if hidden_dashes(sheet):
            if way := _ways(rows, sheet, start, has_room, min(steps, moves)).get(goal):
                return way
        elif route := next((route for to, route in routes(start, has_room, steps) if to == goal), None):
            return [Action("move", direction) for direction in route]
    return []


def _apart_from(taken: set[Square], has_room: Callable[[Square], bool]) -> Callable[[Square], bool]:
    return (lambda at: at not in taken and has_room(at)) if taken else has_room


def _told_moves(sheet: GridSheet, start: Square, tells: Sequence[Tell]) -> int:
    """The fewest moves that lead from each tell to the next."""
    moves = 0
    for tell in tells:
        moves, start = moves + fewest_moves(sheet, start, tell.origin), tell.origin
        if is_move(sheet, tell.action) and tell.action.direction:
            # Its lane is as long as the charge, and as wide as its body.
            width = sheet.size[0 if tell.action.direction in ("up", "down") else 1]
            start = ahead(start, tell.action.direction, len(tell.squares) // width)
    return moves


def hidden_actions(start: Square, sheet: GridSheet, tells: Sequence[Tell]) -> tuple[int, int]:
    """How many actions the tells leave unaccounted for, and how many of those could be moves."""
    moves, charges = _told_moves(sheet, start, tells), sum(is_move(sheet, tell.action) for tell in tells)
    actions = max(0, sheet.actions - moves - sum(tell.action.hits for tell in tells))
    return actions, 0 if sheet.part_of else max(0, min(actions, sheet.max_moves - moves - charges))


@lru_cache(maxsize=1024)
def whereabouts(
    rows: Rows, start: Square, sheet: GridSheet, tells: tuple[Tell, ...], step: int, limbs: Limbs = ()
) -> frozenset[Square]:
    """Every square where a monster could stand once the moves of `step` are made, by its own tells.

    Like the tells, this holds as long as no unit, hold or debris stops the monster and nothing shoves it.
    """
    spare = hidden_actions(start, sheet, tells)[1]
    told = next((tell for tell in reversed(tells) if tell.step <= step), None)
    last, since = (stands_after(rows, sheet, told, limbs), told.step) if told else (start, 0)
    coming = next((tell for tell in tells if tell.step > step), None)
    budget = spare + (fewest_moves(sheet, last, coming.origin) if coming else 0)
    has_room, most = room_for(rows, sheet, limbs), min(budget, step - since)
    ways: Iterable[tuple[Square, Sequence[object]]] = routes(last, has_room, most)
    if hidden_dashes(sheet):
        ways = _ways(rows, sheet, last, has_room, most).items()
    squares = set()
    for at, way in ways:
        onward = fewest_moves(sheet, at, coming.origin) if coming else 0
        if coming is None or (len(way) + onward <= budget and onward < coming.step - step):
            squares.add(at)
    return frozenset(squares or {last})


def monster_whereabouts(
    rows: Rows, units: Sequence[GridUnit], monster: GridUnit, step: int
) -> frozenset[Square]:
    """`whereabouts` among some units: a part goes where its owner does, and its tells give its owner away."""
    if owner := next((unit for unit in units if unit.id == monster.sheet.part_of), None):
        dx, dy = monster.at[0] - owner.at[0], monster.at[1] - owner.at[1]
        return frozenset((x + dx, y + dy) for x, y in monster_whereabouts(rows, units, owner, step))
    parts = parts_of(monster, units)
    if monster.held or any(part.held for part in parts):
        return frozenset({monster.at})
    return whereabouts_with(rows, monster, parts, step)


def whereabouts_with(
    rows: Rows, monster: GridUnit, parts: Sequence[GridUnit], step: int
) -> frozenset[Square]:
    """By a monster's own tells and those of its parts."""
    sheet = monster.sheet
    places = whereabouts(rows, monster.at, sheet, monster.tells, step, limbs_of(monster, parts))
    charges = [tell.step for tell in monster.tells if is_move(sheet, tell.action)]
    for when, stop in stops_of(monster, parts):
        if not any(min(step, when) < at <= max(step, when) for at in charges):
            places = frozenset(at for at in places if fewest_moves(sheet, at, stop) <= abs(when - step))
    return places
