"""Working on the board: painting it, and picking, placing and moving units, by mouse or by cursor."""

from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple

from pygame import FRect, Vector2

from components.grid import Direction, Square
from game.edit import grid, shapes, standing
from game.edit.revision import Member
from game.edit.squares import box, offset, patch, within
from game.edit.standing import Space
from game.scenario.read.lines import Path
from game.ui.battle.zobo.board.coordinates import name_square
from game.ui.battle.zobo.board.view import BoardView
from game.ui.battle.zobo.playback.chips import ARROW_TURNS
from game.ui.kit.canvas import Canvas, Point, Target
from game.ui.kit.scene import ARROWS
from game.ui.kit.widgets import Command
from game.ui.screens.editor import strip, toolbar
from game.ui.screens.editor.fields import name_of
from game.ui.screens.editor.palette import Palettes
from game.ui.screens.editor.room import NoCard, NoOverlays, Room
from game.ui.screens.editor.state import EditorState
from game.ui.screens.editor.teams import Adding, Teams
from game.ui.screens.editor.tools import SELECT, Tools
from systems.core.text import capitalized
from systems.zobo.board import GridUnit

_CLOCKWISE: dict[Direction, Direction] = {"up": "right", "right": "down", "down": "left", "left": "up"}


class Held(NamedTuple):
    """A unit, with any parts, that waits for its square."""

    adding: Adding
    space: Space


class Floor:
    def __init__(self, scene: EditorState, teams: Teams, show: Callable[[Path], object]) -> None:
        self._scene, self._teams = scene, teams
        self.board: BoardView | None = None
        self.tools = Tools(scene)
        self._palettes = Palettes(scene, self.tools, show)
        self._room: Room | None = None
        self._built_for: object = None
        self._cursor: Square = 0, 0
        self._held: Held | None = None
        # While a button is down: what undoes together, and the last square that it touched.
        self._stroke: object = None
        self._last: Square = 0, 0
        # Where a dragged unit was taken hold of, and why it has stayed behind.
        self._grip: Square | None = None
        self._refusal = ""
        # The first corner of a box, and the tool and the brush that it is for.
        self._corner: Square | None = None
        self._in_hand = self.tools.tool, self.tools.brush
        self._rubs_out = False
        # Where the right button went down.
        self._pan_from: Point | None = None

    @property
    def room(self) -> Room:
        fight, old = self._scene.now, self._room
        if old is None or old.fight is not fight:
            self._room = old = Room(fight, old.squares_by_id if old else {})
            self._held = None
            self.tools.follow_changes()
        return old

    def hold(self, adding: Adding, start: Square | None) -> None:
        """The cursor goes to the nearest square to `start`, or to itself, that has room."""
        scene, room = self._scene, self.room
        start = start or self._cursor
        if (trial := scene.attempt(lambda: adding(scene.now, start)[0])) is None:
            return
        known = {piece.member.id for piece in room.pieces}
        new = [piece for piece in standing.pieces_of(trial, {}) if piece.member.id not in known]
        space = Space(scene.now, room.pieces, new)
        if (free := space.nearest(start)) is None:
            scene.toast(f"the map has no room for {new[0].member.name}; make it larger")
            return
        self.tools.use(SELECT)
        self._held, self._cursor, scene.focus = Held(adding, space), free, "board"

    def paint(self, canvas: Canvas, whole: FRect) -> None:
        scene, room, tools = self._scene, self.room, self.tools
        view = FRect(whole.x, whole.y, whole.width, whole.height - strip.HEIGHT - toolbar.HEIGHT)
        picture, theme = room.stage.observation, grid.theme_of(scene.now)
        size = len(picture.rows[0]), len(picture.rows)
        if self.board is None or self._built_for != (theme, size, tuple(view)):
            self.board, self._built_for = BoardView(canvas, view, theme, picture), (theme, size, tuple(view))
            self.board.ground, self.board.names_squares = NoCard(theme), False
            self.board.camera.fit()
            if not self.board.camera.shows_all:
                self.board.camera.frame(unit.at for unit in room.units)
        if self._in_hand != (tools.tool, tools.brush):
            self._in_hand, self._corner = (tools.tool, tools.brush), None
        if tools.tool != SELECT:
            self._held = None
        self._cursor = within(picture.rows, self._cursor)
        by_keys = scene.attended == "board" and not scene.pointing
        room.chosen, room.aimed, room.cursor = scene.member, self._aimed(), self._cursor if by_keys else None
        room.held = (self._held.space, self._landing(self._held)) if self._held else None
        room.drawn = tools.tool.id if tools.tool.kind == "zone" else ""
        room.box = (self._corner, self._cursor) if self._corner else None
        canvas.targets.append(
            Target("board", view.inflate(-8, -8), self._press_cursor, ("b",), lights_up=False)
        )
        pointer = scene.pointer if scene.pointing and scene.attended == "board" else None
        if pointer and not self._held:
            # The pointer may have moved while a dialog was open.
            self._cursor = self.board.camera.square_at(pointer) or self._cursor
        self.board.paint(canvas, room, room.emphasis(), scene.age, pointer, "", NoOverlays())
        if scene.attended == "board":
            name_square(canvas, self.board.camera, self._cursor, " · [{}, {}]".format(*self._cursor))
        self._paint_strip(canvas, FRect(view.bottomleft, (whole.width, strip.HEIGHT)))
        bar = FRect(view.x, view.bottom + strip.HEIGHT, whole.width, toolbar.HEIGHT)
        paint_tools = partial(toolbar.paint, scene, tools, self._palettes)
        scene.region(canvas, "tools", bar, (scene.now, tools.tool, tools.recent), paint_tools)

    def _paint_strip(self, canvas: Canvas, rect: FRect) -> None:
        scene, held = self._scene, self._held
        refusal = held.space.why_not(self._landing(held)) if held else self._refusal
        square = self._cursor if scene.attended == "board" and self.tools.tool == SELECT else None
        key = scene.now, scene.member, self._in_hand, held and held.space, refusal, square

        def paint(canvas: Canvas, rect: FRect) -> None:
            words = ("", f"{capitalized(refusal)}.") if refusal else self._words(square)
            strip.paint(self.tools, words, bool(refusal), self._commands(), canvas, rect)

        scene.region(canvas, "strip", rect, key, paint)

    def _words(self, square: Square | None) -> strip.Words:
        fight, tool = self._scene.now, self.tools.tool
        if self._held:
            return self._held.space.group[0].member.name, "Choose one of the marked squares. Esc cancels."
        if tool != SELECT:
            return strip.about_tool(fight, tool)
        return (
            strip.about_square(fight, square) if square else ("", "Click a unit for its sheet, or drag it.")
        )

    def _commands(self) -> list[Command]:
        scene, member = self._scene, self._scene.member
        if self.tools.tool != SELECT or self._held or member is None:
            return strip.tool_commands(scene.now, self.tools.tool, self._palettes)
        way = grid.facing_of(scene.now, member)
        turn = partial(scene.change, lambda fight: grid.turning(fight, member, _CLOCKWISE[way]))
        tip = "Turn it. It faces this way until it walks or attacks"
        commands = [Command("face", f"Faces {way}", turn, ("v",), "arrow", tip, turn=ARROW_TURNS[way])]
        if member.side != "player":
            add = partial(self._teams.open_parts, member)
            tip = "A limb or the like, with its own HP and attacks, that moves and falls with its owner"
            commands.insert(0, Command("add:part", "Add a part", add, ("j",), "part", tip))
        return commands

    def _landing(self, held: Held) -> Square:
        return within(grid.rows_of(self._scene.now), self._cursor, held.space.group[0].size)

    def _aimed(self) -> shapes.Shaped | None:
        """The selected unit's attack that the user is looking at, or else its last."""
        scene = self._scene
        is_busy = self._held or self.tools.tool != SELECT
        attacks = shapes.attacks_of(scene.now, scene.member) if scene.member and not is_busy else []
        name = (scene.attended or "").partition(":")[2] + "."
        looked_at = [attack for attack in attacks if name.startswith(f"{name_of(attack.path)}.")]
        return next(reversed(looked_at or attacks), None)

    def _begin(self, square: Square, pointed: GridUnit | None = None) -> None:
        self._stroke, self._last = object(), square
        if self._held:
            self._stroke = None
            self._put_down(self._held)
        elif self.tools.tool == SELECT:
            self._take_hold(square, pointed)
        elif self._corner is None:
            self._rubs_out = square in self.tools.area(self._scene.now)
            if self.tools.brush == "box":
                self._corner = square
            else:
                rows = grid.rows_of(self._scene.now)
                self._paint_squares(patch(rows, square) if self.tools.brush == "fill" else [square])

    def _put_down(self, held: Held) -> None:
        scene, at = self._scene, self._landing(held)
        if refusal := held.space.why_not(at):
            scene.toast(refusal)
            return
        added, new = held.adding(scene.now, at)
        scene.change(lambda _: added)
        scene.select(new[0].number)

    def _take_hold(self, square: Square, pointed: GridUnit | None) -> None:
        scene, here = self._scene, [unit for unit in self.room.units if square in unit.squares]
        ids, chosen = [unit.id for unit in here], str(scene.member.number) if scene.member else ""
        # Pressing again on a crowded square goes on to the next who stands there.
        after = ids.index(chosen) + 1 if chosen in ids else 0
        found = pointed or (here[after % len(here)] if here else None)
        scene.select(int(found.id) if found else None)
        self._grip = offset(found.at, square) if found else None

    def _paint_squares(self, squares: Collection[Square]) -> None:
        self._scene.change(lambda fight: self.tools.painting(fight, squares, self._rubs_out), self._stroke)

    def _close_box(self) -> None:
        if self._corner:
            squares, self._corner = box(self._corner, self._cursor), None
            self._paint_squares(squares)

    def _space_for(self, member: Member) -> Space:
        fight = self._scene.now
        return standing.space_for(fight, self.room.pieces, grid.with_parts(fight, member))

    def _move(self, member: Member, to: Square) -> None:
        self._scene.change(lambda fight: grid.moving(fight, member, to), self._stroke)

    def _drag(self, member: Member, to: Square) -> None:
        space = self._space_for(member)
        to = within(grid.rows_of(self._scene.now), to, space.group[0].size)
        self._refusal = space.why_not(to)
        if not self._refusal:
            self._move(member, to)

    def _nudge(self, member: Member, way: str) -> None:
        if to := self._space_for(member).next_along(ARROWS[way]):
            self._move(member, to)
        else:
            self._scene.toast(f"{member.name} has no room further {way}")

    def _press_cursor(self) -> None:
        scene = self._scene
        if not scene.pointing:
            if scene.focus == "board" and self._corner:
                self._close_box()
            elif scene.focus == "board":
                self._begin(self._cursor)
                self._stroke = self._grip = None
            scene.focus = "board"

    def on_press(self, point: Point, button: int) -> None:
        assert self.board
        square, unit = self.board.under(point, self.room)
        if button != 1:
            self._pan_from, self._held, self._corner = point, None, None
        elif square := square or (unit.at if unit and self.tools.tool == SELECT else None):
            self._cursor = square
            self._begin(square, unit)

    def on_motion(self, last: Point, point: Point) -> None:
        if self.board is None:
            return
        if self._pan_from:
            self.board.camera.pan(last[0] - point[0], last[1] - point[1])
        if (square := self.board.camera.square_at(point)) is None:
            return
        self._cursor, member = square, self._scene.member
        if self._stroke and square != self._last:
            # A quick hand jumps over squares.
            start, self._last = Vector2(self._last), square
            steps = round(max(map(abs, start - square)))
            passed = (start.lerp(square, n / steps) for n in range(1, steps + 1))
            if self.tools.tool != SELECT and self.tools.brush == "pen":
                self._paint_squares([(round(x), round(y)) for x, y in passed])
            elif member and self._grip:
                self._drag(member, offset(self._grip, square))

    def on_release(self, point: Point) -> None:
        if self._stroke:
            self._close_box()
        is_click = self._pan_from and Vector2(point).distance_to(self._pan_from) < 4
        if is_click and self.tools.tool != SELECT:
            self.tools.pick_at(self._cursor)
        if self._refusal:
            self._scene.toast(self._refusal)
        self._stroke, self._grip, self._pan_from, self._refusal = None, None, None, ""

    def on_wheel(self, point: Point, down: int) -> None:
        if self.board and down and self.board.camera.viewport.collidepoint(point):
            self.board.camera.zoom_by(-down, point)

    def on_key(self, key: str) -> bool:
        scene, way = self._scene, key.removeprefix("shift+")
        if self.board is None or not grid.has_map(scene.now):
            return False
        if key == "escape" and self._corner:
            self._corner = None
        elif key == "escape" and (self._held or self.tools.tool != SELECT):
            self._held = None
            self.tools.use(SELECT)
        elif key == "b":
            scene.focus, scene.pointing = "board", False
        elif key == "ctrl+g":
            scene.app.toggle_coordinates()
        elif key == "i":
            self.tools.pick_at(self._cursor)
        elif key in ARROWS and (scene.focus == "board" or scene.focused is None):
            scene.focus, scene.pointing = "board", False
            self._cursor = self._cursor[0] + ARROWS[key][0], self._cursor[1] + ARROWS[key][1]
        elif way in ARROWS and way != key and (member := scene.member):
            self._nudge(member, way)
        elif command := next((each for each in self.board.commands() if key in each.keys), None):
            command.run()
        else:
            return False
        return True
