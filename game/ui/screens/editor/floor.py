"""Working on the board: painting it, and picking, placing and moving units, by mouse or by cursor."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import FRect, Vector2

import assets
from components.grid import Square
from game.edit import changes, grid, shapes
from game.edit.revision import Member, Revision
from game.edit.squares import within
from game.ui.battle.zobo.board.actors import Ghost
from game.ui.battle.zobo.board.view import BoardView
from game.ui.kit.canvas import Canvas, Point, Target
from game.ui.kit.palette import GOLD, INK, side_color
from game.ui.kit.scene import ARROWS
from game.ui.kit.widgets import pill
from game.ui.screens.editor import toolbar
from game.ui.screens.editor.fields import name_of
from game.ui.screens.editor.room import NoOverlays, Room, stand_in
from game.ui.screens.editor.state import EditorState
from game.ui.screens.editor.toolbar import PLACEMENT, SELECT
from systems.core.orders import fold
from systems.zobo.board import GridUnit


class Floor:
    def __init__(self, scene: EditorState, add_unit: Callable[[dict[str, Any]], object]) -> None:
        self._scene, self._add_unit = scene, add_unit
        self.board: BoardView | None = None
        self.tool = SELECT
        self._room: Room | None = None
        self._built_for: object = None
        self._cursor: Square = 0, 0
        # A unit that waits for its square: its table, and how it looks.
        self._held: tuple[dict[str, Any], GridUnit] | None = None
        # While a button is down: what undoes together, and the last square that it touched.
        self._stroke: object = None
        self._last: Square = 0, 0
        self._grip: Square | None = None
        self._clearing = self._panning = False

    @property
    def room(self) -> Room:
        fight, old = self._scene.now, self._room
        if old is None or old.fight is not fight:
            seen = {m.id: p.at for m, p in zip(old.fight.members, old.units, strict=True)} if old else {}
            self._room = old = Room(fight, seen)
        return old

    def use(self, tool: str) -> None:
        self.tool, self._held = tool, None

    def hold(self, table: dict[str, Any]) -> None:
        trial, number = changes.adding(self._scene.now, table)
        member = trial.members[number]
        self._held = table, stand_in(member._replace(number=-1), self._cursor, grid.size_of(trial, member))
        self.tool, self._scene.focus = SELECT, "board"

    def paint(self, canvas: Canvas, whole: FRect) -> None:
        scene, room = self._scene, self.room
        view = FRect(whole.x, whole.y, whole.width, whole.height - toolbar.HEIGHT)
        picture, theme = room.stage.observation, fold(str(scene.now.written.get("theme")))
        size = len(picture.rows[0]), len(picture.rows)
        theme = theme if theme in assets.names("themes") else "belfry"
        if self.board is None or self._built_for != (theme, size, tuple(view)):
            self.board, self._built_for = BoardView(canvas, view, theme, picture), (theme, size, tuple(view))
            self.board.camera.fit()
            if not self.board.camera.shows_all:
                self.board.camera.frame(unit.at for unit in room.units)
        self._cursor = within(picture.rows, self._cursor)
        by_keys = scene.attended == "board" and not scene.pointing
        room.chosen, room.aimed, room.cursor = scene.member, self._aimed(), self._cursor if by_keys else None
        canvas.targets.append(
            Target("board", view.inflate(-8, -8), self._press_cursor, ("b",), lights_up=False)
        )
        emphasis = room.emphasis()
        if self._held:
            unit = self._held[1]
            ghost = Ghost(unit, within(picture.rows, self._cursor, unit.sheet.size), side_color(unit.side))
            emphasis = replace(emphasis, ghosts=[*emphasis.ghosts, ghost])
        pointer = scene.pointer if scene.pointing and scene.attended == "board" else None
        self.board.paint(canvas, room, emphasis, scene.age, pointer, "", NoOverlays())
        if self._held:
            words = f"Choose a square for {self._held[1].name[:30]}. Esc cancels."
            pill(canvas, words, view.centerx, view.y + 22, INK, GOLD, 15)
        if scene.attended == "board":
            pill(canvas, "{}, {}".format(*self._cursor), view.x + 34, view.bottom - 16, INK, INK)
        bar = FRect(view.bottomleft, (whole.width, toolbar.HEIGHT))
        paint_tools = partial(toolbar.paint, scene, self.tool, self.use, size, theme)
        scene.region(canvas, "tools", bar, (self.tool, size, theme), paint_tools)

    def _aimed(self) -> shapes.Shaped | None:
        """The selected unit's attack that the user is looking at, or else its last."""
        scene = self._scene
        attacks = shapes.attacks_of(scene.now, scene.member) if scene.member else []
        name = (scene.attended or "").partition(":")[2] + "."
        looked_at = [attack for attack in attacks if name.startswith(f"{name_of(attack.path)}.")]
        return next(reversed(looked_at or attacks), None)

    def _standing(self, square: Square) -> list[GridUnit]:
        return [unit for unit in self.room.units if square in unit.squares]

    def _begin(self, square: Square, pointed: GridUnit | None = None) -> None:
        scene, self._stroke, self._last = self._scene, object(), square
        if self._held:
            (table, unit), self._held, self._stroke = self._held, None, None
            at = within(self.room.stage.observation.rows, square, unit.sheet.size)
            self._add_unit(table | {"at": list(at)})
        elif self.tool == SELECT:
            here, chosen = self._standing(square), str(scene.member.number) if scene.member else ""
            # Pressing again on a crowded square goes on to the next who stands there.
            after = [unit.id for unit in here].index(chosen) + 1 if any(p.id == chosen for p in here) else 0
            found = pointed or (here[after % len(here)] if here else None)
            scene.select(int(found.id) if found else None)
            self._grip = (square[0] - found.at[0], square[1] - found.at[1]) if found else None
        else:
            self._clearing = square in self.room.zone
            self._paint_squares([square])

    def _paint_squares(self, squares: list[Square]) -> None:
        def painted(fight: Revision) -> Revision:
            if self.tool != PLACEMENT:
                return grid.painting(fight, squares, self.tool)
            old = grid.placement_of(fight)
            new = old - set(squares) if self._clearing else old | set(squares)
            return fight if new == old else grid.zoning(fight, new)

        self._scene.change(painted, self._stroke)

    def _move(self, member: Member, to: Square) -> None:
        self._scene.change(lambda fight: grid.moving(fight, member, to), self._stroke)

    def _press_cursor(self) -> None:
        scene = self._scene
        if not scene.pointing:
            if scene.focus == "board":
                self._begin(self._cursor)
                self.on_release()
            scene.focus = "board"

    def on_press(self, point: Point, button: int) -> None:
        assert self.board
        square, unit = self.board.under(point, self.room)
        if button != 1:
            self._panning, self._held = True, None
        elif square := square or (unit.at if unit and self.tool == SELECT else None):
            self._cursor = square
            self._begin(square, unit)

    def on_motion(self, last: Point, point: Point) -> None:
        if self.board is None:
            return
        if self._panning:
            self.board.camera.pan(last[0] - point[0], last[1] - point[1])
        if (square := self.board.camera.square_at(point)) is None:
            return
        self._cursor, member = square, self._scene.member
        if self._stroke and square != self._last:
            # A quick hand jumps over squares.
            start, self._last = Vector2(self._last), square
            steps = round(max(map(abs, start - square)))
            passed = (start.lerp(square, n / steps) for n in range(1, steps + 1))
            if self.tool != SELECT:
                self._paint_squares([(round(x), round(y)) for x, y in passed])
            elif member and self._grip:
                self._move(member, (square[0] - self._grip[0], square[1] - self._grip[1]))

    def on_release(self) -> None:
        self._stroke, self._grip, self._panning = None, None, False

    def on_wheel(self, point: Point, down: int) -> None:
        if self.board and down and self.board.camera.viewport.collidepoint(point):
            self.board.camera.zoom_by(-down, point)

    def on_key(self, key: str) -> bool:
        scene, way = self._scene, key.removeprefix("shift+")
        if self.board is None or not grid.has_map(scene.now):
            return False
        if key == "escape" and (self._held or self.tool != SELECT):
            self.use(SELECT)
        elif key == "b":
            scene.focus, scene.pointing = "board", False
        elif key in ARROWS and (scene.focus == "board" or scene.focused is None):
            scene.focus, scene.pointing = "board", False
            self._cursor = self._cursor[0] + ARROWS[key][0], self._cursor[1] + ARROWS[key][1]
        elif way in ARROWS and way != key and (member := scene.member):
            x, y = self.room.units[member.number].at
            self._move(member, (x + ARROWS[way][0], y + ARROWS[way][1]))
        elif command := next((each for each in self.board.commands() if key in each.keys), None):
            command.run()
        else:
            return False
        return True
