"""A click's plan over terrain that hurts, or that sends a hero somewhere else."""

from collections.abc import Set

from msgspec.structs import replace

from components.grid import BREAKABLE, FENCE, GAP, GAPS, WALKABLE, Ability, Square, Terrain
from game.ai.zobo.heroes.beam_search import Steps
from game.ai.zobo.heroes.click import NO_COURSES, Courses, Manner, assault
from systems.zobo.board import GridUnit
from systems.zobo.geometry import squares_of, tile, with_sign
from systems.zobo.legality import is_move
from systems.zobo.moving_effects import Shove, Teleport
from systems.zobo.notation import DELAY
from systems.zobo.observation import GridObservation
from systems.zobo.terrain import hazards
from systems.zobo.turn import IDLE
from systems.zobo.walking import track


def diverting(terrain: Terrain, unit: GridUnit) -> frozenset[Square]:
    """The tiles that send a unit somewhere else as it comes onto them."""
    marks = "".join(
        each.mark
        for each in terrain.tiles
        if any(isinstance(e, Shove | Teleport) for p in each.passives if p.when == "enter" for e in p.effects)
    )
    return frozenset(squares_of(terrain.signs, marks) if marks and not unit.sheet.flies else ())


def _fenced(picture: GridObservation, shunned: Set[Square], hero: GridUnit) -> GridObservation:
    """A picture in which one hero cannot walk on some squares. Attacks and the others pass as before."""
    rows = picture.rows
    for at in shunned:
        if (kind := tile(rows, at)) in WALKABLE:
            rows = with_sign(rows, at, FENCE if kind in BREAKABLE else GAP)
    units = {
        name: replace(unit, sheet=replace(unit.sheet, footing=unit.sheet.footing + GAPS))
        for name, unit in picture.units.items()
    }
    return replace(picture, terrain=replace(picture.terrain, rows=rows), units={**units, hero.id: hero})


def strike_at(
    picture: GridObservation, hero: GridUnit, target: str | Square, prefix: Steps = (),
    start: Square | None = None, ability: Ability | None = None, manner: Manner = "careful",
    courses: Courses = NO_COURSES,
) -> Steps:  # fmt: skip
    """A hero's `assault`, round hazards unless only the way through them ends in an attack.

    `start` is where `prefix` leaves the hero, whom a tile or a swap may have moved.
    """
    slides = diverting(picture.terrain, hero)
    harms = frozenset() if hero.sheet.flies else hazards(picture.terrain)
    if not (harms or slides) and start in (None, track(picture.rows, hero, prefix)[-1]):
        return assault(picture, hero, target, prefix, ability, manner, courses)
    # The search starts there, with those moves spent.
    sheet, start = hero.sheet, start or hero.at
    waits = tuple(DELAY if is_move(sheet, action) else action for action in prefix)
    spent = sum(is_move(sheet, action) for action in prefix)
    sheet = replace(sheet, actions=sheet.actions - spent, max_moves=sheet.max_moves - spent)
    hero, found = replace(hero, sheet=sheet, pos=replace(hero.pos, at=start)), []
    for shunned in dict.fromkeys((harms | slides, slides)):
        fenced = _fenced(picture, {at for at in shunned if at not in (start, target)}, hero)
        more = assault(fenced, hero, target, waits, ability, manner, courses)[len(prefix) :]
        if any(action.kind not in IDLE and not is_move(sheet, action) for action in more):
            return prefix + more
        found.append(more)
    return prefix + next(filter(None, found), ())
