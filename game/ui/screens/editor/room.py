"""The fight as the game's own board draws it, with the editor's marks. It need not load."""

from collections.abc import Hashable, Mapping
from typing import Any

from components.effects import Passives
from components.grid import (
    Attack,
    Clock,
    GridPos,
    GridRules,
    GridSheet,
    Queue,
    Readiness,
    Size,
    Square,
    Weapon,
    Zone,
)
from components.units import Health, Identity, Presence
from game.edit import grid, shapes
from game.edit.revision import Member, Revision
from game.edit.squares import within
from game.edit.teams import comes_later
from game.edit.zones import zones_of
from game.scenario.validate.fields import titled
from game.ui.battle.zobo.board import marks
from game.ui.battle.zobo.board.actors import Emphasis, Ghost
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.board.mode import Mode
from game.ui.battle.zobo.board.overlays import Overlays
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, ALLY, DAMAGE, GOLD, INK, TEXT, side_color
from game.ui.kit.widgets import pill
from systems.zobo.board import GridUnit
from systems.zobo.geometry import Rows, covered, facing, steps_apart, tile
from systems.zobo.observation import GridObservation

_UNARMED = Weapon(Attack("", "red", 0))


def stand_in(member: Member, at: Square, size: Size, waiting: bool = False) -> GridUnit:
    """Only what the board draws. Its id is its number, since a file being edited may repeat an id."""
    who = Identity(str(member.number), member.name, member.side, member.figure, 1)
    parts: dict[str, Any] = {
        "entity": member.number, "identity": who, "id": who.id, "name": who.name, "side": who.side,
        "presence": Presence("waiting" if waiting else "ok"), "health": Health(1, 1), "passives": Passives(),
        "sheet": GridSheet(0, 0, 0, _UNARMED, (), size=size), "pos": GridPos(at), "queue": Queue(),
        "ready": Readiness(),
    }  # fmt: skip
    # It has none of the optional components.
    parts |= {name: None for name in GridUnit.__struct_fields__ if name not in parts}
    return GridUnit(**parts)


def _is_late(fight: Revision, member: Member) -> bool:
    unit = fight.value(member.path)
    return isinstance(unit.get("arrives", 1), int) and comes_later(unit)


def _zones_on(fight: Revision, rows: Rows) -> tuple[Zone, ...]:
    shown = {key: tuple(at for at in zone if tile(rows, at).strip()) for key, zone in zones_of(fight).items()}
    return tuple(Zone(key, titled(None, key), squares) for key, squares in shown.items() if squares)


class NoOverlays(Overlays):
    """They belong to a fight that is being played."""

    def __init__(self) -> None:
        self.shown = {}

    def update(self, mode: Mode, pointed: GridUnit | None) -> None:
        pass


class Room(Mode):
    def __init__(self, fight: Revision, last_seen: Mapping[str, Square]) -> None:
        """`last_seen` has, by id, a square for those whom only the loader could place."""
        self.fight, self.zone, rows = fight, grid.placement_of(fight), grid.rows_of(fight)
        self.units: list[GridUnit] = []
        for member, at in zip(fight.members, grid.squares_of(fight), strict=True):
            size = grid.size_of(fight, member)
            at = within(rows, at or last_seen.get(member.id, (0, 0)), size)
            self.units.append(stand_in(member, at, size, _is_late(fight, member)))
        super().__init__(
            GridObservation(
                GridRules(1, (), zones=_zones_on(fight, rows)),
                grid.terrain_of(fight),
                Clock(1),
                {unit.id: unit for unit in self.units},
            )
        )
        self.chosen: Member | None = None
        # The attack whose squares are shown, and the square of the keyboard's cursor.
        self.aimed: shapes.Shaped | None = None
        self.cursor: Square | None = None

    @property
    def floor_key(self) -> Hashable:
        return self.chosen, self.aimed

    @property
    def follow(self) -> Square | None:
        return self.cursor or (self.units[self.chosen.number].at if self.chosen else None)

    def _is_wrong(self, unit: GridUnit) -> bool:
        return bool(self.fight.problem_at(("unit", int(unit.id))))

    def emphasis(self) -> Emphasis:
        halos = {unit.id: ALARM for unit in self.units if self._is_wrong(unit)}
        if self.chosen:
            halos.setdefault(str(self.chosen.number), GOLD)
        late = [Ghost(p, p.at, halos.get(p.id, side_color(p.side))) for p in self.units if not p.present]
        return Emphasis(halos, late)

    def paint_floor(self, canvas: Canvas, camera: Camera) -> None:
        marks.paint_area(canvas, camera, sorted(self.zone), ALLY, 0.22)
        marks.paint_outline(canvas, camera, self.zone, ALLY)
        if self.chosen is None:
            return
        unit = self.units[self.chosen.number]
        if self.aimed:
            foes = (other.at for other in self.units if other.side != unit.side)
            foe = min(foes, key=lambda at: steps_apart(at, unit.at), default=unit.at)
            way = facing(foe[0] - unit.at[0], foe[1] - unit.at[1])
            squares = covered(self.stage.observation.rows, unit.at, unit.sheet.size, way, self.aimed.reach)
            marks.paint_area(canvas, camera, squares, DAMAGE[self.aimed.color], 0.3)
            marks.paint_outline(canvas, camera, squares, DAMAGE[self.aimed.color])
        marks.paint_brackets(canvas, camera, unit.at, size=unit.sheet.size)

    def paint_over(self, canvas: Canvas, camera: Camera) -> None:
        for unit in self.units:
            rect = camera.tile(unit.at, unit.sheet.size)
            if not unit.present:
                turn = self.fight.value(("unit", int(unit.id), "arrives"))
                color = side_color(unit.side)
                pill(canvas, str(turn or ""), rect.centerx, rect.bottom - 6, INK, color, 12, "arrive")
            if self._is_wrong(unit):
                pill(canvas, "", rect.right - 8, rect.y + 6, INK, ALARM, 15, "warning", ALARM)
        if self.cursor:
            marks.paint_brackets(canvas, camera, self.cursor, TEXT)
