"""The fight as the game's own board draws it, with the editor's marks. It need not load."""

from collections.abc import Hashable, Mapping
from itertools import filterfalse, product
from typing import Any

from pygame import FRect, Vector2

from components.effects import Passives
from components.grid import (
    Attack,
    Clock,
    Direction,
    GridPos,
    GridRules,
    GridSheet,
    Queue,
    Readiness,
    Square,
    Weapon,
    Zone,
)
from components.units import Health, Identity, Presence
from game.edit import grid, shapes
from game.edit.revision import Member, Revision
from game.edit.squares import bounds
from game.edit.standing import Piece, Space, moved, pieces_of
from game.edit.words import shown
from game.edit.zones import zones_of
from game.ui.battle.zobo.board import marks
from game.ui.battle.zobo.board.actors import Emphasis, Ghost
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.board.ground import Ground
from game.ui.battle.zobo.board.mode import Mode
from game.ui.battle.zobo.board.overlays import Overlays
from game.ui.battle.zobo.playback.chips import ARROW_TURNS
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, ALLY, DAMAGE, DIM, FAINT, GOLD, INK, TEXT, side_color
from game.ui.kit.widgets import pill
from systems.core.text import titled
from systems.zobo.board import GridUnit
from systems.zobo.geometry import VECTORS, Rows, covered, facing, steps_apart, tile
from systems.zobo.observation import GridObservation

_UNARMED = Weapon(Attack("", "red", 0))


def _stand_in(piece: Piece, key: str, way: Direction, owner: str = "", is_npc: bool = False) -> GridUnit:
    """Only what the board draws."""
    member = piece.member
    who = Identity(key, member.name, member.side, member.figure, 1, is_npc)
    parts: dict[str, Any] = {
        "entity": member.number, "identity": who, "id": who.id, "name": who.name, "side": who.side,
        "presence": Presence("waiting" if piece.is_late else "ok"), "health": Health(1, 1),
        "passives": Passives(), "sheet": GridSheet(0, 0, 0, _UNARMED, (), size=piece.size, part_of=owner),
        "pos": GridPos(piece.at, facing=way), "queue": Queue(), "ready": Readiness(),
    }  # fmt: skip
    # It has none of the optional components.
    parts |= {name: None for name in GridUnit.__struct_fields__ if name not in parts}
    return GridUnit(**parts)


def _unit_of(fight: Revision, piece: Piece) -> GridUnit:
    """Its id is its number, since a file being edited may repeat an id."""
    member, owner = piece.member, grid.owner_of(fight, piece.member)
    way, is_npc = grid.facing_of(fight, member), fight.value((*member.path, "npc")) is True
    return _stand_in(piece, str(member.number), way, str(owner.number) if owner else "", is_npc)


def _zones_on(fight: Revision, rows: Rows) -> tuple[Zone, ...]:
    on_map = {
        key: tuple(at for at in zone if tile(rows, at).strip()) for key, zone in zones_of(fight).items()
    }
    return tuple(Zone(key, titled(None, shown(key)), squares) for key, squares in on_map.items() if squares)


def _paint_facing(canvas: Canvas, camera: Camera, footprint: FRect, way: Direction) -> None:
    x, y = footprint.center + Vector2(VECTORS[way]).elementwise() * Vector2(footprint.size) / 2
    size = marks.label_size(camera)
    canvas.disc(x, y, size * 0.7, INK, GOLD, 1.5)
    canvas.icon("arrow", x, y, size * 0.9, GOLD, ARROW_TURNS[way])


class NoCard(Ground):
    """What a tile does is told under the board, where it hides no square."""

    def update(self, mode: Mode, square: Square | None, unit: GridUnit | None) -> None:
        super().update(mode, None, None)


class NoOverlays(Overlays):
    """They belong to a fight that is being played."""

    def __init__(self) -> None:
        self.shown = {}

    def update(self, mode: Mode, pointed: GridUnit | None) -> None:
        pass


class Room(Mode):
    def __init__(self, fight: Revision, last_seen: Mapping[str, Square]) -> None:
        """`last_seen` has, by id, a square for those whom only the loader could place."""
        self.fight, self._placement = fight, grid.placement_of(fight)
        self.pieces = pieces_of(fight, last_seen)
        self.units = [_unit_of(fight, piece) for piece in self.pieces]
        self._zones = _zones_on(fight, grid.rows_of(fight))
        rules, by_id = GridRules(1, (), zones=self._zones), {unit.id: unit for unit in self.units}
        # On the heroes' side, the board would show the reach of these unarmed stand-ins.
        super().__init__(GridObservation(rules, grid.terrain_of(fight), Clock(1), by_id), "enemy")
        self.stage.facing |= {u.id: u.pos.facing for u in self.units if u.pos.facing in ("left", "right")}
        self.chosen: Member | None = None
        # The attack whose squares are shown, and the square of the keyboard's cursor.
        self.aimed: shapes.Shaped | None = None
        self.cursor: Square | None = None
        # Who waits for a square, and where they would land.
        self.held: tuple[Space, Square] | None = None
        # The zone being drawn, and the corners of a box being drawn.
        self.drawn = ""
        self.box: tuple[Square, Square] | None = None

    @property
    def squares_by_id(self) -> dict[str, Square]:
        return {piece.member.id: piece.at for piece in self.pieces}

    @property
    def floor_key(self) -> Hashable:
        return self.chosen, self.aimed, self.drawn, self.held and self.held[0]

    @property
    def follow(self) -> Square | None:
        return self.cursor or (self.units[self.chosen.number].at if self.chosen else None)

    def _is_wrong(self, unit: GridUnit) -> bool:
        return bool(self.fight.problem_at(("unit", int(unit.id))))

    def emphasis(self) -> Emphasis:
        halos = {unit.id: ALARM for unit in self.units if self._is_wrong(unit)}
        if self.chosen:
            halos.setdefault(str(self.chosen.number), GOLD)
        ghosts = [Ghost(p, p.at, halos.get(p.id, side_color(p.side))) for p in self.units if not p.present]
        for piece in moved(self.held[0].group, self.held[1]) if self.held else ():
            ghosts.append(Ghost(_stand_in(piece, "held", "left"), piece.at, self._held_color()))
        return Emphasis(halos, ghosts)

    def _held_color(self) -> str:
        return FAINT if self.held and self.held[0].why_not(self.held[1]) else GOLD

    def paint_floor(self, canvas: Canvas, camera: Camera) -> None:
        marks.paint_area(canvas, camera, sorted(self._placement), ALLY, 0.22)
        marks.paint_outline(canvas, camera, self._placement, ALLY)
        for zone in self._zones:
            if zone.id == self.drawn:
                marks.paint_area(canvas, camera, zone.squares, GOLD, 0.25)
                marks.paint_outline(canvas, camera, zone.squares, GOLD, 3)
            else:
                marks.paint_outline(canvas, camera, zone.squares, DIM)
        if self.held:
            for square in filterfalse(self.held[0].why_not, product(*camera.visible())):
                canvas.disc(*camera.middle(square), max(2, 4 * camera.zoom), GOLD)
        if self.chosen is None:
            return
        unit = self.units[self.chosen.number]
        if self.aimed:
            foes = (other.at for other in self.units if other.side not in (unit.side, "neutral"))
            foe = min(foes, key=lambda at: steps_apart(at, unit.at), default=unit.at)
            way = facing(foe[0] - unit.at[0], foe[1] - unit.at[1])
            squares = covered(self.stage.observation.rows, unit.at, unit.sheet.size, way, self.aimed.reach)
            marks.paint_area(canvas, camera, squares, DAMAGE[self.aimed.color], 0.3)
            marks.paint_outline(canvas, camera, squares, DAMAGE[self.aimed.color])
        marks.paint_brackets(canvas, camera, unit.at, size=unit.sheet.size)

    def paint_over(self, canvas: Canvas, camera: Camera) -> None:
        for unit in self.units:
            rect = camera.tile(unit.at, unit.sheet.size)
            if not (unit.present or unit.sheet.part_of):
                turn = self.fight.value(("unit", int(unit.id), "arrives"))
                color = side_color(unit.side)
                pill(canvas, str(turn or ""), rect.centerx, rect.bottom - 6, INK, color, 12, "arrive")
            if self.fight.value(("unit", int(unit.id), "facing")) or (
                self.chosen and self.chosen.number == int(unit.id)
            ):
                _paint_facing(canvas, camera, rect, unit.pos.facing)
            if self._is_wrong(unit):
                pill(canvas, "", rect.right - 8, rect.y + 6, INK, ALARM, 15, "warning", ALARM)
        for piece in moved(self.held[0].group, self.held[1]) if self.held else ():
            marks.paint_brackets(canvas, camera, piece.at, self._held_color(), piece.size)
        if self.box:
            canvas.box(camera.tile(*bounds(self.box)), GOLD, GOLD, 2, 2, 0.25)
        if self.cursor and not self.held:
            marks.paint_brackets(canvas, camera, self.cursor, TEXT)
