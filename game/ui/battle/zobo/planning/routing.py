"""The steps that a click stands for: a walk to a square, and closing in on a target."""

import heapq
from collections.abc import Callable, Collection, Set
from contextlib import suppress
from functools import partial
from itertools import accumulate

from components.grid import (
    DEBRIS,
    FENCE,
    Ability,
    Action,
    Direction,
    Plan,
    Square,
)
from game.ai.zobo.heroes.strike import diverting
from game.ui.battle.zobo.prediction.preview import Preview
from systems.core.orders import OrderRefused
from systems.zobo.board import GridUnit
from systems.zobo.geometry import DIRECTIONS, ahead, body, firing_position, gaps, tile
from systems.zobo.legality import left
from systems.zobo.notation import WIND_UP
from systems.zobo.observation import GridObservation
from systems.zobo.swings import charges_after, swings
from systems.zobo.tells import limbs_of, parts_of, room_for
from systems.zobo.terrain import hazards, tile_at

Steps = tuple[Action, ...]
Route = tuple[Direction, ...]
# A click far away walks toward it; this bounds the search for the way.
FARTHEST = 40


def _bodies(preview: Preview, units: Collection[GridUnit], step: int) -> set[Square]:
    return {square for unit in units for square in body(preview.square(unit.id, step), unit.sheet.size)}


def _blockers(picture: GridObservation, unit: GridUnit) -> list[GridUnit]:
    """Monsters and things block. Heroes stack, and are shoved aside by a monster that does not yield."""
    return [
        other
        for other in picture.on_field()
        if (unit.sheet.yields or other.side != "player") and unit.id not in (other.id, other.sheet.part_of)
    ]


def _room(picture: GridObservation, unit: GridUnit) -> Callable[[Square], bool]:
    return room_for(picture.rows, unit.sheet, limbs_of(unit, parts_of(unit, picture.units.values())), "")


def way_to(picture: GridObservation, preview: Preview, unit: GridUnit, done: int, goal: Square) -> Route:
    """The way onto a square after step `done`. It avoids hazards, unless that makes it too long.

    It ends at a tile that would send the unit elsewhere, if there is no way round.
    """
    search = partial(_search, picture, preview, unit, done, goal)
    slides = diverting(picture.terrain, unit)
    harms = frozenset() if unit.sheet.flies else hazards(picture.terrain)
    moves = left(unit.sheet, preview.plans.get(unit.id, Plan()).steps[:done])[1]
    found = []
    for shunned in dict.fromkeys((harms | slides, slides)) if harms or slides else ():
        with suppress(OrderRefused):
            found.append(search(shunned - {goal}, harms))
    if found:
        return next((way for way in found if len(way) <= moves), found[0])
    way = search(frozenset(), harms)
    stands = accumulate(way, ahead, initial=preview.square(unit.id, done))
    slips = (n for n, at in enumerate(stands) if n and not slides.isdisjoint(body(at, unit.sheet.size)))
    return way[: next(slips, len(way))]


def _search(
    picture: GridObservation, preview: Preview, unit: GridUnit, done: int, goal: Square,
    shunned: frozenset[Square], harms: frozenset[Square],
) -> Route:  # fmt: skip
    """The shortest way; of those, the one that meets the fewest tells and hazards."""
    size, blockers, has_room = unit.sheet.size, _blockers(picture, unit), _room(picture, unit)
    told = {(tell.step, square) for tell in picture.tells for square in tell.squares}
    start = preview.square(unit.id, done)
    shunned -= {*body(start, size)}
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
            squares = body(to, size)
            if has_room(to) and to not in seen and taken.isdisjoint(squares) and shunned.isdisjoint(squares):
                to_go = sum(map(abs, gaps(to, size, goal, (1, 1))))
                hit = 1 if (step, to) in told or to in harms else 0
                bend = 0 if way[-1:] == (direction,) else 1
                costs = len(way) + 1 + to_go, hurts + hit, turns + bend
                heapq.heappush(frontier, (*costs, to, (*way, direction)))
    if (ground := tile_at(picture.terrain, goal)) and tile(picture.rows, goal) not in unit.sheet.footing:
        raise OrderRefused(f"{unit.name} cannot stand there: it is {ground.name.lower()}")
    around = (square for at in seen for way in DIRECTIONS for square in body(ahead(at, way), size))
    walls = (
        tile_at(picture.terrain, at) for at in sorted(around) if tile(picture.rows, at) in DEBRIS + FENCE
    )
    if wall := next(walls, None):
        what = "debris" if wall.id == "debris" else f"the {wall.name.lower()}"
        raise OrderRefused(f"{unit.name} has no clear way there; click {what} to break through it")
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
    has_room = _room(picture, monster)
    # Walking into a hero would shove them, and spoil the aim.
    taken = _bodies(
        preview, [p for p in picture.on_field() if monster.id not in (p.id, p.sheet.part_of)], preview.steps
    )

    def is_open(shunned: Set[Square], at: Square) -> bool:
        return has_room(at) and shunned.isdisjoint(body(at, sheet.size))

    start, most = preview.square(monster.id, len(prefix)), 0 if monster.held else FARTHEST
    slides = diverting(picture.terrain, monster)
    harms = frozenset() if sheet.flies else hazards(picture.terrain)
    found = [
        way
        for shunned in dict.fromkeys((harms | slides, slides))
        if (
            way := firing_position(
                picture.rows,
                start,
                sheet.size,
                reach,
                (target,),
                partial(is_open, taken | (shunned - {*body(start, sheet.size)})),
                most,
            )
        )
    ]
    if not found:
        return prefix
    route, direction = next((way for way in found if len(way[0]) <= left(sheet, prefix)[1]), found[0])
    steps = (*prefix, *(Action("move", way) for way in route[: left(sheet, prefix)[1]]))
    if len(steps) - len(prefix) < len(route):
        if ability:
            raise OrderRefused(f"{monster.name} cannot get near enough for {ability.name} this turn")
        return steps
    charges = charges_after(sheet, monster.charges, steps)
    if ability is None:
        return (*steps, *swings(sheet.weapon, charges, left(sheet, steps)[2], direction))
    return (*steps, *(WIND_UP,) * (ability.wind_up - charges), Action("use", direction, ability=ability.id))
