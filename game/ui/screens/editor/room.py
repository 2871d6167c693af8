"""The fight as the game's own board draws it, with the editor's marks. It need not load."""

from collections.abc import Hashable, Mapping

from components.grid import Attack, GridRules, GridSheet, Size, Square, Weapon
from game.edit import grid, shapes
from game.edit.revision import Member, Revision
from game.edit.teams import comes_later
from game.ui.battle.zobo.board import marks
from game.ui.battle.zobo.board.actors import Emphasis, Ghost
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.board.overlays import Overlays
from game.ui.battle.zobo.modes import Mode
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, ALLY, DAMAGE, GOLD, INK, TEXT, side_color
from game.ui.kit.widgets import pill
from systems.zobo.geometry import covered, facing, steps_apart
from systems.zobo.picture import Picture, Piece

_UNARMED = Weapon(Attack("", "red", 0))


def piece_of(member: Member, at: Square, size: Size, waiting: bool = False) -> Piece:
    """Only what the board draws. Its id is its number, since a file being edited may repeat an id."""
    return Piece(
        str(member.number), member.name, member.side, member.figure, level=1,
        sheet=GridSheet(0, 0, 0, _UNARMED, (), size=size), state="waiting" if waiting else "ok", at=at,
        hp=1, max_hp=1, sp=None, max_sp=0, charges=0, swings=0, waits={}, passives=(), statuses=(),
        held=False, due=False, tells=(), plan=None,
    )  # fmt: skip


def _is_late(fight: Revision, member: Member) -> bool:
    unit = fight.value(member.path)
    return isinstance(unit.get("arrives", 1), int) and comes_later(unit)


class NoOverlays(Overlays):
    """They belong to a fight that is being played."""

    def __init__(self) -> None:
        self.shown = {}

    def update(self, mode: Mode, pointed: Piece | None) -> None:
        pass


class Room(Mode):
    def __init__(self, fight: Revision, last_seen: Mapping[str, Square]) -> None:
        """`last_seen` has, by id, a square for those whom only the loader could place."""
        self.fight, self.zone, rows = fight, grid.placement_of(fight), grid.rows_of(fight)
        self.pieces: list[Piece] = []
        for member, at in zip(fight.members, grid.squares_of(fight), strict=True):
            size = grid.size_of(fight, member)
            at = grid.within(rows, at or last_seen.get(member.id, (0, 0)), size)
            self.pieces.append(piece_of(member, at, size, _is_late(fight, member)))
        super().__init__(
            Picture(1, GridRules(1, 1, 1, ()), rows, {}, {piece.id: piece for piece in self.pieces})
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
        return self.cursor or (self.pieces[self.chosen.number].at if self.chosen else None)

    def _is_wrong(self, piece: Piece) -> bool:
        return bool(self.fight.problem_at(("unit", int(piece.id))))

    def emphasis(self) -> Emphasis:
        halos = {piece.id: ALARM for piece in self.pieces if self._is_wrong(piece)}
        if self.chosen:
            halos.setdefault(str(self.chosen.number), GOLD)
        late = [Ghost(p, p.at, halos.get(p.id, side_color(p.side))) for p in self.pieces if not p.present]
        return Emphasis(halos, late)

    def paint_floor(self, canvas: Canvas, camera: Camera) -> None:
        marks.paint_area(canvas, camera, sorted(self.zone), ALLY, 0.22)
        marks.paint_outline(canvas, camera, self.zone, ALLY)
        if self.chosen is None:
            return
        piece = self.pieces[self.chosen.number]
        if self.aimed:
            foes = (other.at for other in self.pieces if other.side != piece.side)
            foe = min(foes, key=lambda at: steps_apart(at, piece.at), default=piece.at)
            way = facing(foe[0] - piece.at[0], foe[1] - piece.at[1])
            squares = covered(self.stage.picture.rows, piece.at, piece.sheet.size, way, self.aimed.reach)
            marks.paint_area(canvas, camera, squares, DAMAGE[self.aimed.color], 0.3)
            marks.paint_outline(canvas, camera, squares, DAMAGE[self.aimed.color])
        marks.paint_brackets(canvas, camera, piece.at, size=piece.sheet.size)

    def paint_over(self, canvas: Canvas, camera: Camera) -> None:
        for piece in self.pieces:
            rect = camera.tile(piece.at, piece.sheet.size)
            if not piece.present:
                turn = self.fight.value(("unit", int(piece.id), "arrives"))
                pill(
                    canvas,
                    str(turn or ""),
                    rect.centerx,
                    rect.bottom - 6,
                    INK,
                    side_color(piece.side),
                    12,
                    "arrive",
                )
            if self._is_wrong(piece):
                pill(canvas, "", rect.right - 8, rect.y + 6, INK, ALARM, 15, "warning", ALARM)
        if self.cursor:
            marks.paint_brackets(canvas, camera, self.cursor, TEXT)
