"""A boss's later forms."""

from msgspec.structs import replace

from components.effects import Passives
from components.grid import GridSheet, Phases
from components.sanity import Sanity
from components.units import Health, Identity
from systems.core.world import Processor, World
from systems.effects.passives import schedule
from systems.zobo.board import Board, GridUnit
from systems.zobo.damage import threshold
from systems.zobo.events import FormChanged, Moved, PhaseBegan
from systems.zobo.geometry import nearest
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
        if new.sheet.size != unit.sheet.size:
            board.lift(unit)
            # With no room to grow anywhere, it keeps its size.
            if at := nearest(board.terrain.rows, [start], lambda at: board.is_free(new.sheet, at)):
                unit.pos.at = at
            else:
                new.sheet = replace(new.sheet, size=unit.sheet.size)
        for component in (new.identity, new.sheet, new.health, new.passives, new.sanity):
            if component:
                world.add_component(unit.entity, component)
        take_footing(board, board.by_entity[unit.entity])
        world.emit(FormChanged(unit.id, unit.phases.taken + 1, new.name, new.figure))
        if unit.at != start:
            world.emit(Moved(unit.id, start, unit.at, "slide"))
