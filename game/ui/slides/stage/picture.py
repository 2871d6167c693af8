"""Rough, and to be replaced."""

from collections.abc import Sequence

import pygame
from pygame import FRect

from game.ui.kit.canvas import Canvas
from game.ui.slides.slide import Panel
from game.ui.slides.stage.table import OWN_PANELS
from game.ui.slides.take_scene import TakeScene


class StagePicture:
    has_field = True

    def __init__(self, scene: TakeScene) -> None:
        self._scene = scene

    def update(self, seconds: float) -> None:
        pass

    def paint_field(self, canvas: Canvas, rect: FRect) -> None:
        whole = Canvas(pygame.Surface(self._scene.app.canvas.surface.size), self._scene.app.canvas.scale)
        self._scene.view.paint(whole)
        canvas.put(pygame.transform.smoothscale(whole.surface, canvas.pixels(rect).size), *rect.topleft)

    def panels(self) -> Sequence[Panel]:
        own = OWN_PANELS.get(self._scene.fight.scenario.rules)
        return own(self._scene) if own else ()
