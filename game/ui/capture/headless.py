"""A window with no display, to draw pictures in."""

from collections.abc import Iterator
from contextlib import contextmanager

from game.ui.app import App


@contextmanager
def headless_app(size: tuple[int, int] = (640, 360)) -> Iterator[App]:
    app = App(size, headless=True, paced=False)
    try:
        yield app
    finally:
        app.shut()
