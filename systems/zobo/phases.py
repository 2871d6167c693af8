"""A boss's later forms."""

from msgspec.structs import replace

from components.effects import Passives
from components.grid import GridSheet, Phases, Square
from components.sanity import Sanity
from components.units import Health, Identity
from systems.core.world import Processor, World
from systems.effects.passives import schedule
from systems.zobo.board import Board, GridUnit
from systems.zobo.damage import threshold
from systems.zobo.events import FormChanged, Moved, PhaseBegan
from systems.zobo.geometry import nearest, squares_apart
from systems.zobo.tiles import take_footing


class PhasesBegin(Processor):
    needs, returns_to = Phases, "Deaths"

    def process(self, world: World) -> None:
        for unit in world.index(Board).present():
            if phases := unit.phases:
                for phase in phases.later[phases.begun :]:
                    if unit.hp > threshold(unit, phase):
                        break
                    phases.begun += 1
                    world.emit(PhaseBegan(unit.id, phases.begun + 1, phase.say))
                    schedule(world, phase.effects, f"Phase {phases.begun + 1}", unit, unit)


def in_form(unit: GridUnit, phase: int) -> GridUnit:
    """A unit with the sheet of a phase, counted from 1. It shares the components that stay as they are."""
    assert unit.phases
    parts = {type(part): part for part in unit.phases.later[phase - 2].components}
    who: Identity = parts[Identity]
    who = replace(
        unit.identity, name=who.name or unit.name, figure=who.figure or unit.figure, level=who.level
    )
    most, mind = parts[Health].maximum, parts.get(Sanity)
    if mind and unit.sanity:
        mind = replace(
            unit.sanity, sp=min(unit.sanity.sp, mind.maximum), maximum=mind.maximum, sentient=mind.sentient
        )
    return replace(
        unit,
        identity=who,
        name=who.name,
        sheet=parts[GridSheet],
        health=Health(min(unit.hp, most), most),
        sanity=replace(mind) if mind else unit.sanity,
        passives=replace(unit.passives, own=parts[Passives].own),
    )


class FormsChange(Processor):
    phase, needs = "turn-start", Phases

    def process(self, world: World) -> None:
        board = world.index(Board)
        for entity in [u.entity for u in board.present() if u.phases and u.phases.taken < u.phases.begun]:
            self._change(world, board, board.by_entity[entity])

    def _change(self, world: World, board: Board, unit: GridUnit) -> None:
        assert unit.phases
        unit.phases.taken = unit.phases.begun
        new, start = in_form(unit, unit.phases.taken + 1), unit.at
        parts = [(part, _apart(unit, part)) for part in board.with_parts(unit)[1:]]
        if unit.sheet.part_of and (owner := board.by_id[unit.sheet.part_of]).sheet.flies:
            new.sheet = replace(new.sheet, footing=owner.sheet.footing)
        if new.sheet.size != unit.sheet.size:
            board.lift(unit)
            if at := _room_to_grow(board, unit, new.sheet):
                unit.pos.at = at
            else:
                new.sheet = replace(new.sheet, size=unit.sheet.size)
        for component in (new.identity, new.sheet, new.health, new.passives, new.sanity):
            if component:
                world.add_component(unit.entity, component)
        take_footing(board.terrain, new)
        world.emit(FormChanged(unit.id, unit.phases.taken + 1, new.name, new.figure))
        if unit.at != start:
            world.emit(Moved(unit.id, start, unit.at, "slide"))
        for part, distance in parts:
            if new.sheet.flies != unit.sheet.flies:
                world.add_component(part.entity, replace(part.sheet, footing=new.sheet.footing))
            part = board.by_entity[part.entity]
            if _apart(new, part) > distance:
                _rejoin(world, board, part, new, distance)
            take_footing(board.terrain, part)


def _apart(one: GridUnit, other: GridUnit) -> int:
    return squares_apart(one.at, one.sheet.size, other.at, other.sheet.size)


def _room_near(
    board: Board, sheet: GridSheet, start: Square, owner: GridUnit, distance: int
) -> Square | None:
    """The nearest room for a part that is within some distance of its owner."""
    return nearest(
        board.terrain.rows,
        [start],
        lambda at: (
            squares_apart(at, sheet.size, owner.at, owner.sheet.size) <= distance and board.is_free(sheet, at)
        ),
    )


def _room_to_grow(board: Board, unit: GridUnit, sheet: GridSheet) -> Square | None:
    if owner := board.by_id.get(unit.sheet.part_of):
        return _room_near(board, sheet, unit.at, owner, _apart(unit, owner))
    return nearest(board.terrain.rows, [unit.at], lambda at: board.is_free(sheet, at))


def _rejoin(world: World, board: Board, part: GridUnit, owner: GridUnit, distance: int) -> None:
    """Bring a part as close to its owner as it was, if there is room."""
    if at := _room_near(board, part.sheet, part.at, owner, distance):
        world.emit(Moved(part.id, part.at, at, "slide"))
        board.move(part, at)
