"""The system's window: opening it, its size, and full screen."""

import ctypes
import os
from contextlib import suppress

import pygame

from game import settings
from game.ui.kit import raster
from game.ui.kit.canvas import DESIGN_SIZE, Canvas

SMALLEST = (640, 360)
_HINTS = {
    # Or Windows stretches the window on a scaled desktop, which blurs it and can push it off the screen.
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",
    # The system draws an IME's list of candidates.
    "SDL_IME_SHOW_UI": "1",
}


class NoDisplay(Exception):
    pass


def _start_video(headless: bool) -> None:
    if headless:
        os.environ["SDL_VIDEODRIVER"] = "dummy"
    for hint, value in _HINTS.items():
        os.environ.setdefault(hint, value)
    try:
        pygame.display.init()
    except pygame.error as error:
        raise NoDisplay(str(error)) from None
    # SDL falls back to a driver that shows nothing. That is only right when it was asked for.
    if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
        pygame.display.quit()
        raise NoDisplay("no screen was found")
    if pygame.display.get_driver() == "x11":
        # It takes our pixels as they are. OpenGL in between costs memory, and with no GPU most of a frame.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    pygame.font.init()


def _fit(size: tuple[int, int], into: tuple[int, int]) -> float:
    return min(into[0] / size[0], into[1] / size[1])


def _usable_desktop() -> pygame.Rect:
    """The first screen without its taskbar, dock or menu bar. pygame does not pass this call of SDL's on."""
    bounds = (ctypes.c_int * 4)(0, 0, *pygame.display.get_desktop_sizes()[0])
    with suppress(OSError, AttributeError):
        sdl = ctypes.CDLL("SDL2.dll" if os.name == "nt" else pygame.display.__file__)
        sdl.SDL_GetDisplayUsableBounds(0, bounds)
    return pygame.Rect(list(bounds))


def _room() -> pygame.Rect:
    """Where a window's inside may lie, leaving space for a frame, which grows with the desktop's scale."""
    desktop = _usable_desktop()
    title_bar = max(40, desktop.height // 20)
    edge = title_bar // 5
    return pygame.Rect(
        desktop.x + edge, desktop.y + title_bar, desktop.width - 2 * edge, desktop.height - title_bar - edge
    )


def _centred(size: tuple[int, int]) -> tuple[int, int]:
    """SDL would centre it on the whole screen, and so partly under the taskbar."""
    return pygame.Rect((0, 0), size).move_to(center=_room().center).topleft


def _opening_size() -> tuple[int, int]:
    most = _fit(DESIGN_SIZE, _room().size)
    # In quarters of the design size, with some desktop left round it.
    wanted = max(4, int(most * 0.95 * 4)) / 4 * max(1, settings.current.ui_scale)
    factor = min(most, wanted)
    return round(DESIGN_SIZE[0] * factor), round(DESIGN_SIZE[1] * factor)


def open_window(size: tuple[int, int] | None, headless: bool) -> pygame.Window:
    """Raises NoDisplay."""
    _start_video(headless)
    size = size or _opening_size()
    x, y = _centred(size)
    if pygame.display.get_driver() == "x11":
        # There, a new window's place is that of its frame.
        y -= _room().y - _usable_desktop().y
    window = pygame.Window("Fivefold", size, (x, y), resizable=True, allow_high_dpi=True)
    window.minimum_size = SMALLEST
    # Until the window has a surface, no picture can be made.
    window.get_surface()
    window.set_icon(raster.artwork("backdrops/emblem", 64, 64))
    pygame.key.set_repeat(350, 70)
    if settings.current.fullscreen:
        follow_fullscreen(window)
    return window


def follow_fullscreen(window: pygame.Window) -> None:
    if settings.current.fullscreen:
        window.set_fullscreen(desktop=True)
    else:
        window.set_windowed()


def scaled_canvas(surface: pygame.Surface) -> Canvas:
    """At 100% a screen fills the surface, so only a smaller scale is the canvas's to give."""
    return Canvas(surface, _fit(DESIGN_SIZE, surface.size) * min(1, settings.current.ui_scale))


def size_for_scale(window: pygame.Window, scale: float) -> tuple[int, int] | None:
    """Over 100%, the window grows with what is in it. None if there is no room for that."""
    ratio, (width, height) = max(1, scale) / max(1, settings.current.ui_scale), window.size
    if ratio > 1 and (settings.current.fullscreen or ratio > _fit(window.size, _room().size) + 0.001):
        return None
    if settings.current.fullscreen:
        return window.size
    return max(SMALLEST[0], round(width * ratio)), max(SMALLEST[1], round(height * ratio))


def resize_for_scale(window: pygame.Window, scale: float) -> None:
    if (size := size_for_scale(window, scale)) and size != window.size:
        window.size = size
        window.position = _centred(size)
