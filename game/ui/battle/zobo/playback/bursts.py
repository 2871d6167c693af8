"""The brief marks that show where something has just happened, and what did it."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from components.grid import Square
from game.ui.battle.shared.motion import is_calm
from game.ui.battle.zobo.area_looks import look_of
from game.ui.kit.palette import ALARM, ALLY, DIM, GOLD, HP, MADNESS, SP, TEXT, side_color
from systems.core import events as core
from systems.objectives.events import TriggerFired
from systems.zobo import events as grid
from systems.zobo.areas import areas_named, tile_areas
from systems.zobo.geometry import VECTORS, body
from systems.zobo.observation import GridObservation
from systems.zobo.terrain import tile_named

# An area stays lit until the damage that it does has shown.
LASTS = {"area": 1.2, "tiles": 0.7, "ring": 0.8, "link": 0.6, "look": 0.6}


class Burst(NamedTuple):
    time: float
    # A ring goes round all its squares. A link runs from the first to the last, and a look plays midway.
    kind: Literal["area", "tiles", "ring", "link", "look"]
    squares: tuple[Square, ...]
    color: str
    # For a look, its name.
    icon: str = ""


def bursts_for(time: float, event: core.Event, picture: GridObservation) -> Iterator[Burst]:
    """`picture` already has the event."""
    unit = picture.units.get(getattr(event, "unit", ""))
    match event:
        case grid.TileTriggered():
            tile = tile_named(picture.terrain, event.tile)
            yield Burst(time, "ring", (event.at,), ALARM if tile.harmful else ALLY)
            for area in tile_areas(picture, tile, event.at):
                # Of all the places that a portal might lead to, the link shows the one.
                if look_of(area).icon != "arrive":
                    yield Burst(time, "area", area.squares, look_of(area).color)
        case grid.TilesChanged() if event.how != "broke":
            harms = tile_named(picture.terrain, event.tile).harmful
            yield Burst(
                time, "tiles", event.squares, ALARM if harms else TEXT if event.how == "laid" else DIM
            )
        case core.Triggered() | TriggerFired():
            for area in areas_named(picture, unit, event.name):
                yield Burst(time, "area", area.squares, look_of(area).color)
        case grid.Collided():
            dx, dy = VECTORS[event.direction]
            for x, y in event.squares:
                yield Burst(time, "look", ((x - dx, y - dy), (x, y)), GOLD, "crash")
        case grid.Moved(manner="teleported" | "swapped") if unit:
            yield Burst(time, "link", (event.start, event.to), MADNESS)
            for at in (event.start, event.to) if event.manner == "teleported" else (event.to,):
                yield Burst(time, "ring", body(at, unit.sheet.size), MADNESS)
                yield Burst(time, "look", body(at, unit.sheet.size), MADNESS, "warp")
        case core.Damaged(cause="reflect") if unit and (source := picture.units.get(event.source)):
            yield Burst(time, "link", (source.at, unit.at), TEXT, "reflect")
        case grid.TerrainBroke():
            yield Burst(time, "look", (event.at,), DIM, "rubble")
        case core.Restored() if unit:
            yield Burst(time, "look", unit.squares, HP if event.hp_change else SP, "heal")
        case grid.PhaseBegan() | grid.FormChanged() if unit and is_calm():
            yield Burst(time, "ring", unit.squares, side_color(unit.side))
