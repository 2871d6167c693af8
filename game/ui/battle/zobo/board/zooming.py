"""At a new zoom every picture is rasterised anew. Until that is done, the last board is shown scaled."""

from collections.abc import Callable, Hashable

import pygame
from pygame import FRect

from game.ui.battle.zobo.board.camera import Camera
from game.ui.kit.canvas import Canvas, without
from game.ui.kit.palette import BACKGROUND
from game.ui.kit.tasks import Task


class Zooming:
    def __init__(self, picture: pygame.Surface, camera: Camera) -> None:
        """`picture` is what `camera` saw."""
        self._picture, self._camera = picture, camera
        self._scaled: tuple[Hashable, pygame.Surface, FRect] | None = None
        self._rehearsal: tuple[Hashable, Task[None]] | None = None

    def is_ready(self, subject: Hashable, rehearse: Callable[[], None]) -> bool:
        """`rehearse` paints the board unseen. It starts again if its `subject` changes under it.

        It comes before a new forecast, so the panels never tell of a later plan than the board does.
        """
        if self._rehearsal and self._rehearsal[1].done:
            if self._rehearsal[0] == subject:
                return True
        elif self._rehearsal and self._rehearsal[0] != subject:
            self._rehearsal[1].cancel()
        if self._rehearsal is None or self._rehearsal[1].done:
            self._rehearsal = subject, Task(rehearse, "showing")
        return False

    def paint(self, canvas: Canvas, camera: Camera) -> None:
        if self._scaled is None or self._scaled[0] != camera.key:
            self._scaled = camera.key, *self._scale(canvas, camera)
        _, picture, area = self._scaled
        with canvas.clipped(camera.viewport):
            for bare in without(camera.viewport, area.inflate(-2, -2)):
                canvas.fill(bare, BACKGROUND)
            canvas.put(picture, area.x, area.y)

    def _scale(self, canvas: Canvas, camera: Camera) -> tuple[pygame.Surface, FRect]:
        """Only the part that is still in view."""
        view, grown = camera.viewport, camera.zoom / self._camera.zoom
        corner = (pygame.Vector2(view.topleft) - self._camera.point(0, 0)) * grown + camera.point(0, 0)
        area = FRect(corner, (view.width * grown, view.height * grown)).clip(view)
        part = FRect((area.topleft - corner) / grown, (area.width / grown, area.height / grown))
        pixels = pygame.Rect([canvas.px(each) for each in part]).clip(self._picture.get_rect())
        if not pixels:
            return pygame.Surface((0, 0)), FRect()
        return pygame.transform.scale(self._picture.subsurface(pixels), canvas.pixels(area).size), area
