"""What the mouse does on a grid fight, apart from its buttons."""

import math
from functools import partial

import pygame

from game.ui.battle.shared.sheet import SheetPage
from game.ui.battle.shared.view import BattleHost
from game.ui.battle.zobo.board.mode import Mode
from game.ui.battle.zobo.panels.sheet import passages
from game.ui.battle.zobo.roster import listed
from game.ui.battle.zobo.screen import GridScreen
from game.ui.kit.canvas import Point
from systems.zobo.board import GridUnit

# A press that travels further than this is a drag, not a click.
DRAG = 8


class Pointing:
    """The mouse's part of `GridView`."""

    mode: Mode
    screen: GridScreen

    def __init__(self, scene: BattleHost) -> None:
        self._scene = scene
        self._pressed: Point | None = None
        self._dragged_from: Point | None = None

    def choose(self, unit: GridUnit) -> None:
        if not self.mode.pick(unit, bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)):
            self.inspect(unit)

    def inspect(self, unit: GridUnit) -> None:
        app, units = self._scene.app, [*listed(self.mode, "player"), *listed(self.mode, "enemy")]
        picture = self.mode.stage.observation
        app.open(
            SheetPage(
                app,
                units,
                unit.id,
                partial(passages, turn=picture.turn, units=picture.units, tells=picture.rules.tells),
            )
        )

    @property
    def is_dragging(self) -> bool:
        return self._dragged_from is not None

    def on_press(self, point: Point, button: int) -> None:
        if button == 3 and (unit := self.screen.attended()):
            self.inspect(unit)
        elif self.screen.layout.board.collidepoint(point):
            self._pressed = point

    def on_motion(self, point: Point, buttons: tuple[int, ...]) -> None:
        if not (self._pressed and any(buttons)):
            self._pressed = self._dragged_from = None
        elif self._dragged_from or (
            math.dist(point, self._pressed) > DRAG and not self.screen.board.camera.shows_all
        ):
            start = self._dragged_from or self._pressed
            self.screen.board.camera.pan(start[0] - point[0], start[1] - point[1])
            self._dragged_from = point

    def on_release(self, point: Point, button: int) -> None:
        clicked, self._pressed, self._dragged_from = self._pressed and not self._dragged_from, None, None
        square, unit = self.screen.board.under(point, self.mode)
        if not clicked:
            return
        if button == 3:
            if not (square and self.mode.ask_about(square, unit, point)) and unit:
                self.inspect(unit)
        elif button == 1 and unit and not (unit.id == self.mode.selected and square):
            self.choose(unit)
        elif button == 1 and square:
            self.mode.click(square)

    def on_wheel(self, across: int, down: int) -> None:
        layout, pointer = self.screen.layout, self._scene.pointer
        timeline, is_zooming = (
            self.screen.timeline,
            pygame.key.get_mods() & (pygame.KMOD_CTRL | pygame.KMOD_META),
        )
        if layout.timeline.collidepoint(pointer):
            timeline.columns.by(across)
            if timeline.rows.total > timeline.rows.shown:
                timeline.rows.by(down)
            elif down and self.mode.hooks():
                self.mode.move_cursor(down)
            else:
                timeline.columns.by(down)
        elif layout.board.collidepoint(pointer) and down and is_zooming:
            self.screen.board.camera.zoom_by(-1 if down > 0 else 1, pointer)
        elif layout.board.collidepoint(pointer) and down:
            self.mode.move_cursor(down)
        elif layout.party.collidepoint(pointer) or layout.enemies.collidepoint(pointer):
            self.screen.roster.scroll("player" if layout.party.collidepoint(pointer) else "enemy", down)
