"""The room's picture for one camera, kept so that a pan paints only what it uncovers."""

from collections.abc import Hashable
from copy import copy
from functools import partial

import pygame
from pygame import FRect

from components.grid import Terrain
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.board.scenery import paint_room, room_key
from game.ui.kit import tasks
from game.ui.kit.canvas import Baked, Canvas, without
from game.ui.kit.palette import BACKGROUND

# In squares: how far a light or a prop reaches from its own, and how far round the view art is made ahead.
_REACH, _AHEAD = 1, 3


def unseen(canvas: Canvas) -> Canvas:
    """Like this one, but what is drawn on it is only rasterised and cached."""
    blank = Canvas(pygame.Surface((1, 1)), canvas.scale)
    blank.rect = canvas.rect
    return blank


def _over(camera: Camera, area: FRect, margin: int) -> Camera:
    wider = copy(camera)
    wider.viewport = area.inflate(2 * margin * camera.width, 2 * margin * camera.height)
    return wider


class RoomLayer:
    def __init__(self, theme: str, layers: dict[str, Baked]) -> None:
        self._theme, self._layers = theme, layers
        # What the picture is of, and the pixel at which its first square lies.
        self._painted: tuple[Hashable, pygame.Vector2] | None = None
        self._ahead: tasks.Task[None] | None = None

    def paint(self, canvas: Canvas, camera: Camera, terrain: Terrain) -> None:
        room, view = (camera.zoom, room_key(terrain)), camera.viewport
        corner, key = pygame.Vector2(canvas.pixels(camera.tile((0, 0))).topleft), (camera.key, room)
        found, painted, self._painted = self._layers.get("room"), self._painted, None
        if found and found.key != key:
            if painted and painted[0] == room and tasks.are_spread() and camera.can_pan:
                # A task may be cancelled half-way through.
                found.key = None
                self._scroll(canvas, found.surface, camera, terrain, corner - painted[1])
                found.key = key
        paint = partial(paint_room, camera=camera, theme=self._theme, terrain=terrain, whole=False)
        canvas.baked(self._layers, "room", view, key, paint, at_once=True)
        self._painted = room, corner
        if tasks.are_spread() and camera.can_pan and (self._ahead is None or self._ahead.done):
            ahead = partial(paint, unseen(canvas), camera=_over(camera, view, _AHEAD))
            self._ahead = tasks.Task(ahead, "idle") if painted != self._painted else None

    def _scroll(
        self, canvas: Canvas, surface: pygame.Surface, camera: Camera, terrain: Terrain, by: pygame.Vector2
    ) -> None:
        view, scale = camera.viewport, canvas.scale
        inner = Canvas(surface, scale, (canvas.px(view.x), canvas.px(view.y)))
        surface.scroll(int(by.x), int(by.y))
        for strip in without(view, view.move(by / scale)):
            with inner.clipped(strip):
                inner.fill(strip, BACKGROUND)
                paint_room(inner, _over(camera, strip, _REACH), self._theme, terrain, whole=False)
