"""The room's picture for one camera, kept so that a pan paints only what it uncovers."""

from collections.abc import Hashable
from copy import copy
from functools import partial
from typing import NamedTuple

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


class _Painted(NamedTuple):
    room: Hashable
    # The pixel at which its first square lies.
    corner: tuple[int, int]
    version: int


class RoomLayer:
    def __init__(self, theme: str, layers: dict[str, Baked]) -> None:
        self._theme, self._layers = theme, layers
        self._painted: _Painted | None = None
        self._ahead: tasks.Task[None] | None = None
        # A pan may outrun the user's picture, and leave part of it rough. It has caught up this often.
        self._is_rough, self._version = False, 0

    @property
    def version(self) -> int:
        if self._is_rough and self._ahead and self._ahead.done:
            self._is_rough, self._version = False, self._version + 1
        return self._version

    def paint(self, canvas: Canvas, camera: Camera, terrain: Terrain) -> None:
        view, may_scroll = camera.viewport, tasks.are_spread() and camera.can_pan
        corner = canvas.pixels(camera.tile((0, 0))).topleft
        now = _Painted((camera.zoom, room_key(terrain)), corner, self._version)
        before, self._painted, found = self._painted, None, self._layers.get("room")
        if found and may_scroll and before and before != now and before.room == now.room:
            # A task may be cancelled half-way through.
            found.key, by = None, pygame.Vector2(now.corner) - before.corner
            found.surface.scroll(int(by.x), int(by.y))
            bare = without(view, view.move(by / canvas.scale)) if before.version == now.version else [view]
            self._paint_parts(canvas, found.surface, camera, terrain, bare)
            found.key = now
        paint = partial(paint_room, camera=camera, theme=self._theme, terrain=terrain, whole=False)
        canvas.baked(self._layers, "room", view, now, paint, at_once=True)
        self._painted = now
        if may_scroll and before != now and (self._ahead is None or self._ahead.done):
            ahead = partial(paint, unseen(canvas), camera=_over(camera, view, _AHEAD))
            self._ahead = tasks.Task(ahead, "idle")
        if self._is_rough and self._ahead:
            self._ahead.priority = "soon"

    def _paint_parts(
        self, canvas: Canvas, surface: pygame.Surface, camera: Camera, terrain: Terrain, parts: list[FRect]
    ) -> None:
        inner = Canvas(surface, canvas.scale, (canvas.px(camera.viewport.x), canvas.px(camera.viewport.y)))
        inner.may_be_rough = True
        for part in parts:
            with inner.clipped(part):
                inner.fill(part, BACKGROUND)
                paint_room(inner, _over(camera, part, _REACH), self._theme, terrain, whole=False)
        self._is_rough |= inner.is_rough
