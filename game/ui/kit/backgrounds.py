"""Draws a battle map at any size, in chunks that are kept, so that panning only copies them."""

from itertools import product
from typing import TYPE_CHECKING

import pygame
from pygame import FRect, Rect

from game.scenario.art.backgrounds import Background
from game.ui.kit.canvas import Canvas
from game.ui.kit.store import kept, pictures

if TYPE_CHECKING:
    from PIL.Image import Image

# In pixels: the side of a chunk, and of the small copy that stands in for one.
_CHUNK, _SKETCH = 128, 384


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
            chunk, at = (picture, size, x, y, light, is_blocky), ((left + x) / scale, (top + y) / scale)
            if not canvas.may_be_rough or pictures.holds(_make_chunk, *chunk):
                canvas.put(_chunk(*chunk), *at)
            elif canvas.pixels(FRect(at, (_CHUNK / scale,) * 2)).colliderect(canvas.surface.get_clip()):
                canvas.put(_rough(picture, size, x, y, light), *at)
                canvas.is_rough = True


def _rough(picture: Background, size: tuple[int, int], x: int, y: int, light: int) -> pygame.Surface:
    sketch, area = _sketch(picture, light), Rect(x, y, _CHUNK, _CHUNK).clip((0, 0), size)
    across, down = sketch.width / size[0], sketch.height / size[1]
    part = Rect(x * across, y * down, max(1, area.width * across), max(1, area.height * down))
    return pygame.transform.smoothscale(sketch.subsurface(part.clamp(sketch.get_rect())), area.size)


@kept
def _sketch(picture: Background, light: int) -> pygame.Surface:
    return _dimmed(picture.pyramid(0).within(_SKETCH), light)


def _make_chunk(
    picture: Background, size: tuple[int, int], x: int, y: int, light: int, is_blocky: bool
) -> pygame.Surface:
    area = Rect(x, y, _CHUNK, _CHUNK).clip((0, 0), size)
    box = area.left / size[0], area.top / size[1], area.right / size[0], area.bottom / size[1]
    return _dimmed(picture.pyramid(size[0]).part(box, area.size, is_blocky), light)


_chunk = kept(_make_chunk)


def _dimmed(part: "Image", light: int) -> pygame.Surface:
    if light < 255:
        part = part.point([level * light // 255 for level in range(256)] * 3)
    surface = pygame.Surface(part.size)
    surface.blit(pygame.image.frombytes(part.tobytes(), part.size, "RGB"))
    return surface
