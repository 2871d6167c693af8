"""What the editor's room still builds its stand-in units with."""

from typing import TYPE_CHECKING, Any

from components.effects import Passives
from components.grid import Clock, GridPos, Queue, Readiness, Terrain
from components.units import Health, Identity, Presence
from systems.zobo.board import GridUnit
from systems.zobo.observation import GridObservation

if TYPE_CHECKING:
    Piece = Any
    Picture: Any
else:

    class Piece:
        def __new__(cls, key, name, side, figure, level, sheet, state, at, **_):
            parts = {
                "entity": 0, "identity": Identity(key, name, side, figure, level), "id": key, "name": name,
                "side": side, "presence": Presence(state), "health": Health(1, 1), "passives": Passives(),
                "sheet": sheet, "pos": GridPos(at), "queue": Queue(), "ready": Readiness(),
            }  # fmt: skip
            return GridUnit(*map(parts.get, GridUnit.__struct_fields__))

    class Picture:
        def __new__(cls, turn, arena, rows, _, units):
            return GridObservation(arena, Terrain(rows), Clock(turn), units)
