"""What the mouse does on a grid fight, apart from its buttons."""

import math
from typing import Protocol

from game.ui.battle.shared.view import BattleHost
from game.ui.battle.zobo.screen import GridScreen, Shown
from game.ui.kit.canvas import Point
from systems.zobo.board import GridUnit

# A press that travels further than this is a drag, not a click.
DRAG = 8


class Pointed(Shown, Protocol):
    """What the mouse needs of the view."""

    screen: GridScreen

    def inspect(self, unit: GridUnit) -> None: ...


class Pointing:
    def __init__(self, scene: BattleHost, view: Pointed) -> None:
        self._scene, self._view = scene, view
        self._pressed: Point | None = None
        self._dragged_from: Point | None = None

    @property
    def is_dragging(self) -> bool:
        return self._dragged_from is not None

    def on_press(self, point: Point, button: int) -> None:
        if button == 3 and (unit := self._view.screen.attended()):
            self._view.inspect(unit)
        elif self._view.screen.layout.board.collidepoint(point):
            self._pressed = point

    def on_motion(self, point: Point, buttons: tuple[int, ...]) -> None:
        if not (self._pressed and any(buttons)):
            self._pressed = self._dragged_from = None
        elif self._dragged_from or (
            math.dist(point, self._pressed) > DRAG and not self._view.screen.board.camera.shows_all
        ):
            start = self._dragged_from or self._pressed
            self._view.screen.board.camera.pan(start[0] - point[0], start[1] - point[1])
            self._dragged_from = point

    def on_release(self, point: Point, button: int) -> None:
        clicked, self._pressed, self._dragged_from = self._pressed and not self._dragged_from, None, None
        square, unit = self._view.screen.board.under(point, self._view.mode)
        if not clicked:
            return
        if button == 3:
            if not (square and self._view.mode.ask_about(square, point)) and unit:
                self._view.inspect(unit)
        elif button == 1 and unit and not (unit.id == self._view.mode.selected and square):
            self._view.choose(unit)
        elif button == 1 and square:
            self._view.mode.click(square)

    def on_wheel(self, across: int, down: int) -> None:
        layout, pointer = self._view.screen.layout, self._scene.pointer
        if layout.timeline.collidepoint(pointer):
            rows = self._view.screen.timeline.rows
            sideways = across or (down if rows.total <= rows.shown else 0)
            self._view.screen.timeline.columns.by(sideways)
            rows.by(down)
        elif layout.board.collidepoint(pointer) and down:
            self._view.screen.board.camera.zoom_by(-1 if down > 0 else 1, pointer)
        elif layout.party.collidepoint(pointer) or layout.enemies.collidepoint(pointer):
            self._view.screen.roster.scroll("player" if layout.party.collidepoint(pointer) else "enemy", down)
