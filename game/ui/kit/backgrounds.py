"""Draws a battle map at any size, in chunks that are kept, so that panning only copies them."""

from itertools import product

import pygame
from pygame import FRect, Rect

from game.scenario.art.backgrounds import Background
from game.ui.kit.canvas import Canvas
from game.ui.kit.store import kept

_CHUNK = 256


def paint_background(
    canvas: Canvas, picture: Background, whole: FRect, seen: FRect, light: int = 255, is_blocky: bool = False
) -> None:
    """The part in `seen` of a picture that fills `whole`. `light` under 255 dims it."""
    size = max(1, canvas.px(whole.width)), max(1, canvas.px(whole.height))
    left, top, scale = canvas.px(whole.x), canvas.px(whole.y), canvas.scale
    shown = seen.clip(whole)
    if not shown:
        return
    spans = (
        range(
            max(0, canvas.px(start) - origin) // _CHUNK * _CHUNK, min(most, canvas.px(end) - origin), _CHUNK
        )
        for start, end, origin, most in (
            (shown.left, shown.right, left, size[0]),
            (shown.top, shown.bottom, top, size[1]),
        )
    )
    with canvas.clipped(seen):
        for x, y in product(*spans):
            canvas.put(_chunk(picture, size, x, y, light, is_blocky), (left + x) / scale, (top + y) / scale)


@kept
def _chunk(
    picture: Background, size: tuple[int, int], x: int, y: int, light: int, is_blocky: bool
) -> pygame.Surface:
    area = Rect(x, y, _CHUNK, _CHUNK).clip((0, 0), size)
    box = area.left / size[0], area.top / size[1], area.right / size[0], area.bottom / size[1]
    part = picture.pyramid(size[0]).part(box, area.size, is_blocky)
    if light < 255:
        part = part.point([level * light // 255 for level in range(256)] * 3)
    surface = pygame.Surface(area.size)
    surface.blit(pygame.image.frombytes(part.tobytes(), area.size, "RGB"))
    return surface
