"""Turns SVG into surfaces at the window's own resolution, and remembers them."""

import io
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache, lru_cache, partial
from typing import Any, TypeVar, cast

import pygame

import assets
from game.ui.kit.store import kept, pictures
from systems.core.pauses import may_pause

F = TypeVar("F", bound=Callable[..., Any])
_caches: list[Any] = []
# A picture of more pixels, or of more text, may take longer than a frame.
_LARGE, _LONG = 500_000, 20_000


def remembered(most: int) -> Callable[[F], F]:
    """Cache fonts or measurements, until `forget` is called. Surfaces are `kept`, by their bytes."""

    def wrap(function: F) -> F:
        _caches.append(lru_cache(maxsize=most)(function))
        return cast(F, _caches[-1])

    return wrap


def forget() -> None:
    """Drop everything drawn for the old window size."""
    pictures.clear()
    for cached in _caches:
        cached.cache_clear()


@cache
def source(path: str) -> tuple[str, str]:
    text = assets.asset(f"{path}.svg").read_text("utf-8")
    found = re.search(r'<svg[^>]*viewBox="([^"]+)"[^>]*>(.*)</svg>', text, re.DOTALL)
    assert found, f"{path}.svg has no viewBox"
    return found[1], found[2]


def glass(width: int, height: int) -> pygame.Surface:
    """A clear surface to draw on."""
    return pygame.Surface((max(0, width), max(0, height)), pygame.SRCALPHA)


def render(body: str, view_box: str, width: int, height: int) -> pygame.Surface:
    width, height = max(1, width), max(1, height)
    head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view_box}" width="{width}" height="{height}"'
    document = f'{head} preserveAspectRatio="none">{body}</svg>'
    return _rasterised(document.encode(), (width, height)).convert_alpha()


def _rasterised(document: bytes, size: tuple[int, int]) -> pygame.Surface:
    draw = partial(pygame.image.load_sized_svg, io.BytesIO(document), size)
    return _on_a_thread(draw) if size[0] * size[1] > _LARGE or len(document) > _LONG else draw()


def _on_a_thread(draw: Callable[[], pygame.Surface]) -> pygame.Surface:
    """The renderer lets go of the interpreter's lock, so frames can be shown meanwhile."""
    thread = ThreadPoolExecutor(1)
    job = thread.submit(draw)
    thread.shutdown(wait=False)
    while not wait([job], 0.001).done:
        may_pause()
    return job.result()


@kept
def shape(body: str, width: float, height: float, scale: float) -> pygame.Surface:
    """A widget's geometry, `width` by `height` design units."""
    return render(body, f"0 0 {width} {height}", round(width * scale), round(height * scale))


@kept
def widened(body: str, width: float, height: float, scale: float, pixels: int) -> pygame.Surface:
    """A `shape` with its middle column repeated, which is far quicker than drawing a wide one."""
    narrow = shape(body, width, height, scale)
    half, rows = narrow.width // 2, narrow.height
    whole = pygame.transform.scale(narrow.subsurface(half, 0, 1, rows), (pixels, rows))
    for source, target in ((0, 0), (narrow.width - half, pixels - half)):
        whole.fill((0, 0, 0, 0), (target, 0, half, rows))
        whole.blit(narrow, (target, 0), (source, 0, half, rows), pygame.BLEND_RGBA_MAX)
    return whole


@kept
def artwork(path: str, width: int, height: int, view_box: str = "") -> pygame.Surface:
    """A shipped SVG file, or the part of it inside `view_box`."""
    whole, body = source(path)
    return render(body, view_box or whole, width, height)


@kept
def icon(name: str, color: str, size: int, turn: int = 0) -> pygame.Surface:
    tinted = pygame.transform.rotate(artwork(f"icons/{name}", size, size), turn)
    tinted.fill(color, special_flags=pygame.BLEND_RGB_MULT)
    return tinted


def radial(color: str, *stops: tuple[float, float]) -> str:
    """Defines the fill `url(#r)`, from (offset, opacity) pairs."""
    steps = "".join(
        f'<stop offset="{at}" stop-color="{color}" stop-opacity="{alpha}"/>' for at, alpha in stops
    )
    return f'<defs><radialGradient id="r">{steps}</radialGradient></defs>'


@kept
def glow(width: int, height: int, color: str, strength: float) -> pygame.Surface:
    """A radial light on black, to be added to what is under it."""
    body = radial(color, (0, strength), (0.4, strength * 0.35), (1, 0)) + filled("M0 0H2V2H0Z", "url(#r)")
    light = pygame.Surface((128, 128))
    light.blit(render(body, "0 0 2 2", 128, 128), (0, 0))
    return pygame.transform.smoothscale(light, (width, height))


@kept
def vignette(width: int, height: int) -> pygame.Surface:
    shade = radial("#080a18", (0.4, 0), (1, 0.55)) + filled("M-1 -1H9V9H-1Z", "url(#r)")
    return pygame.transform.smoothscale(render(shade, "0.5 0.5 7 7", 96, 96), (width, height))


@kept
def tint(width: int, height: int, color: str, opacity: float) -> pygame.Surface:
    surface = glass(width, height)
    surface.fill((*pygame.Color(color)[:3], round(opacity * 255)))
    return surface


def gradient(top: str, bottom: str, height: float) -> str:
    """Defines the fill `url(#g)`."""
    return (
        f'<defs><linearGradient id="g" gradientUnits="userSpaceOnUse" x1="0" y1="0" x2="0" y2="{height}">'
        f'<stop offset="0" stop-color="{top}"/><stop offset="1" stop-color="{bottom}"/>'
        "</linearGradient></defs>"
    )


def dashed_frame(width: float, height: float, color: str, line: float) -> str:
    """Dash by dash: with `stroke-dasharray` the renderer now and then floods the shape."""
    across = (f"M{x} {y}h4v{line}h-4Z" for x in range(3, int(width) - 6, 7) for y in (0, height - line))
    down = (f"M{x} {y}h{line}v4h-{line}Z" for y in range(3, int(height) - 5, 7) for x in (0, width - line))
    return filled("".join((*across, *down)), color)


def stroke(path: str, color: str, width: float, opacity: float = 1) -> str:
    return (
        f'<path d="{path}" fill="none" stroke="{color}" stroke-width="{width}" opacity="{opacity}" '
        'stroke-linecap="round" stroke-linejoin="round"/>'
    )


def filled(path: str, fill: str, edge: str = "none", width: float = 1, opacity: float = 1) -> str:
    return (
        f'<path d="{path}" fill="{fill}" fill-opacity="{opacity}" stroke="{edge}" stroke-width="{width}" '
        'stroke-linejoin="round"/>'
    )


def fade(color: str, opacity: float, path: str, height: float) -> str:
    """A path that fades from its top edge to nothing."""
    return (
        f'<defs><linearGradient id="f" gradientUnits="userSpaceOnUse" x1="0" y1="0" x2="0" y2="{height}">'
        f'<stop offset="0" stop-color="{color}" stop-opacity="{opacity}"/>'
        f'<stop offset="1" stop-color="{color}" stop-opacity="0"/></linearGradient></defs>'
    ) + filled(path, "url(#f)")
