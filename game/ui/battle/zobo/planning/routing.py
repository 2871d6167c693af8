"""The steps that a click stands for: a walk to a square, and a monster's charge at a target."""

import heapq
from collections.abc import Collection

from components.grid import DEBRIS, Ability, Action, Direction, Square
from game.ui.battle.zobo.prediction.preview import Preview
from systems.core.orders import OrderRefused
from systems.zobo.board import GridUnit
from systems.zobo.geometry import DIRECTIONS, ahead, body, firing_position, gaps, open_ground, tile
from systems.zobo.legality import left
from systems.zobo.notation import WIND_UP
from systems.zobo.observation import GridObservation
from systems.zobo.swings import charges_after, swings

Steps = tuple[Action, ...]
# A click far away walks toward it; this bounds the search for the way.
FARTHEST = 40


def _bodies(preview: Preview, units: Collection[GridUnit], step: int) -> set[Square]:
    return {square for unit in units for square in body(preview.square(unit.id, step), unit.sheet.size)}


def _blockers(picture: GridObservation, unit: GridUnit) -> list[GridUnit]:
    """Monsters block everyone. Heroes stack, and are shoved aside by any monster that does not yield."""
    return [p for p in picture.on_field(None if unit.sheet.yields else "enemy") if p.id != unit.id]


def way_to(
    picture: GridObservation, preview: Preview, unit: GridUnit, done: int, goal: Square
) -> tuple[Direction, ...]:
    """The shortest way onto a square after step `done`; of those, the one that meets the fewest tells."""
    size, blockers = unit.sheet.size, _blockers(picture, unit)
    ground = open_ground(picture.rows, size)
    told = {(tell.step, square) for tell in picture.tells for square in tell.squares}
    start = preview.square(unit.id, done)
    frontier: list[tuple[int, int, int, Square, tuple[Direction, ...]]] = [(0, 0, 0, start, ())]
    seen: set[Square] = set()
    while frontier:
        _, hurts, turns, at, way = heapq.heappop(frontier)
        if goal in body(at, size):
            return way
        if at in seen or len(way) >= FARTHEST:
            continue
        seen.add(at)
        step = done + len(way) + 1
        taken = _bodies(preview, blockers, step) - {goal}
        for direction in DIRECTIONS:
            to = ahead(at, direction)
            if to in ground and to not in seen and taken.isdisjoint(body(to, size)):
                to_go = sum(map(abs, gaps(to, size, goal, (1, 1))))
                hit = 1 if (step, to) in told else 0
                bend = 0 if way[-1:] == (direction,) else 1
                costs = len(way) + 1 + to_go, hurts + hit, turns + bend
                heapq.heappush(frontier, (*costs, to, (*way, direction)))
    around = (square for at in seen for way in DIRECTIONS for square in body(ahead(at, way), size))
    if any(tile(picture.rows, square) == DEBRIS for square in around):
        raise OrderRefused(f"{unit.name} has no clear way there; click debris to break through it")
    raise OrderRefused(f"{unit.name} has no way to that square")


def charge_at(
    picture: GridObservation,
    preview: Preview,
    monster: GridUnit,
    prefix: Steps,
    target: Square,
    ability: Ability | None,
) -> Steps:
    """Go on from `prefix` until a square is in reach. Then use a named attack, or else swing to the end."""
    sheet = monster.sheet
    reach = (ability.attack if ability and ability.attack else sheet.weapon.attack).reach
    ground = open_ground(picture.rows, sheet.size)
    # Walking into a hero would shove them, and spoil the aim.
    taken = _bodies(preview, [p for p in picture.on_field() if p.id != monster.id], preview.steps)

    def is_open(at: Square) -> bool:
        return at in ground and taken.isdisjoint(body(at, sheet.size))

    start, most = preview.square(monster.id, len(prefix)), 0 if monster.held else FARTHEST
    found = firing_position(picture.rows, start, sheet.size, reach, (target,), is_open, most)
    if found is None:
        return prefix
    route, direction = found
    steps = (*prefix, *(Action("move", way) for way in route[: left(sheet, prefix)[1]]))
    if len(steps) - len(prefix) < len(route):
        if ability:
            raise OrderRefused(f"{monster.name} cannot get near enough for {ability.name} this turn")
        return steps
    charges = charges_after(sheet, monster.charges, steps)
    if ability is None:
        return (*steps, *swings(sheet.weapon, charges, left(sheet, steps)[2], direction))
    return (*steps, *(WIND_UP,) * (ability.wind_up - charges), Action("use", direction, ability=ability.id))
