"""The board while it waits for the unit or the square that a ruling is about."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache, partial
from itertools import product
from typing import NamedTuple

from components.grid import Square, Tell
from game.ui.battle.scene.battle import BattleScene
from game.ui.battle.zobo.board import marks
from game.ui.battle.zobo.board.actors import Emphasis
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.board.legend import Key
from game.ui.battle.zobo.modes import LogMode
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, GOLD
from game.ui.kit.scene import ARROWS
from game.ui.kit.widgets import Command
from systems.zobo.board import GridUnit


class Ask(NamedTuple):
    words: str
    # Why a square will not do, and what to do with one that will.
    why_not: Callable[[Square], str | None] = lambda square: "click one of the marked units"
    take_square: Callable[[Square], object] | None = None
    # Those who can be chosen. With `take_square`, whoever the square is for.
    units: Sequence[str] = ()
    take_unit: Callable[[GridUnit], object] | None = None
    # Of a box: its first corner.
    corner: Square | None = None


class RulingMode(LogMode):
    """Everyone is where they stand now, and not where their orders would take them."""

    def __init__(self, scene: BattleScene, ask: Ask, camera: Callable[[], Camera]) -> None:
        super().__init__(scene, scene.battle.observe("player"), "player")
        self._fight, self.ask, self._camera = scene, ask, camera
        self._why_not = cache(ask.why_not)
        # The keyboard's square, once an arrow has been pressed.
        self._cursor: Square | None = None

    @property
    def phase(self) -> str:
        return "RULING"

    @property
    def floor_key(self) -> Hashable:
        return self._cursor

    @property
    def follow(self) -> Square | None:
        return self._cursor

    def tells(self) -> list[Tell]:
        """They would hide the marks."""
        return []

    def emphasis(self) -> Emphasis:
        return Emphasis(dict.fromkeys(self.ask.units, GOLD))

    def legend(self) -> Sequence[Key]:
        return [Key("RULING", GOLD, (("", GOLD, self.ask.words),), True)]

    def buttons(self) -> Sequence[Command]:
        return [Command("cancel", "CANCEL", self.cancel, ("escape",))]

    def shortcuts(self) -> Sequence[Command]:
        moves = (Command(way, "", partial(self._move, way), (way,)) for way in ARROWS)
        return [*moves, Command("take", "", self._take_cursor, ("return", "space"))]

    def cancel(self) -> None:
        self._fight.seek(len(self._fight.tree.branch.events), paused=False)

    def _move(self, way: str) -> None:
        picture, camera, (dx, dy) = self.stage.observation, self._camera(), ARROWS[way]
        starts = (picture.units[unit].at for unit in self.ask.units)
        x, y = self._cursor or self.ask.corner or next(starts, (0, 0))
        self._cursor = max(0, min(camera.columns - 1, x + dx)), max(0, min(camera.rows - 1, y + dy))

    def _take_cursor(self) -> None:
        if self._cursor:
            self.click(self._cursor)

    def pick(self, unit: GridUnit, shifted: bool = False) -> bool:
        if self.ask.take_unit and unit.id in self.ask.units:
            self.ask.take_unit(unit)
        else:
            self.click(self._camera().square_at(self._fight.pointer) or unit.at)
        return True

    def click(self, square: Square) -> None:
        units = self.stage.observation.on_field()
        here = (unit for unit in units if square in unit.squares and unit.id in self.ask.units)
        if self.ask.take_unit and (unit := next(here, None)):
            self.ask.take_unit(unit)
        elif refusal := self._why_not(square):
            self._fight.toast(refusal)
        elif self.ask.take_square:
            self.ask.take_square(square)

    def paint_floor(self, canvas: Canvas, camera: Camera) -> None:
        for square in product(*camera.visible()) if self.ask.take_square else ():
            if not self._why_not(square):
                canvas.disc(*camera.middle(square), max(2, 4 * camera.zoom), GOLD)
        for marked in filter(None, (self.ask.corner, self._cursor)):
            marks.paint_brackets(canvas, camera, marked)

    def paint_pointer(self, canvas: Canvas, camera: Camera, square: Square, unit: GridUnit | None) -> None:
        if self.ask.take_square:
            box = camera.tile(square).union(camera.tile(self.ask.corner or square))
            color = ALARM if self._why_not(square) else GOLD
            canvas.box(box, color, color, 2, 2, 0.25)
