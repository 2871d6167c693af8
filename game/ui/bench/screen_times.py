"""Times every frame while screens open, in a new process that is worked by posted events."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import pygame

from game.ui import sound
from game.ui.app import App

# Seconds before the first press, for someone in a hurry and for someone who reads the title.
HURRIED, UNHURRIED = 0.3, 4.0
# Seconds for which each later screen is looked at, once it is whole.
LOOK = 0.5
_LONGEST_WAIT = 20
_RULES = ("zobo", "rows", "highroll", "finisher", "tempo")
Tour = Sequence[tuple[str, str]]

# Each starts at the title of a new process. A step is a screen's name, and then the start of the id of
# what is clicked to reach it, `key:` and a key, or `type:` and text. Those with no name are only on the way.
TOURS: Sequence[Tour] = (
    (("picker", "choose"), ("picker, another fight", "fight:3"), ("title", "back"), ("puzzles", "puzzles")),
    (("first fight", "first"), ("lab", "lab")),
    *((("", "choose"), (f"picker, {r}", f"rules:{r}"), (f"fight, {r}", "start")) for r in _RULES),
    (("set-up", "setup"), ("desk", "desk")),
    (("editor", "editor"), ("editor, catalog", "add:enemy")),
    (
        ("demos", "demos"),
        ("demos, rows", "rules:rows"),
        ("demo, rows", "demo:"),
        ("demo, rows, next caption", "key:right"),
    ),
    (("", "demos"), ("demo, zobo", "demo:"), ("demo, zobo, next caption", "key:right")),
    (("", "demos"), ("codex", "codex"), ("codex, search", "type:fire")),
    (("skirmish", "skirmish"), ("skirmish, fight", "start")),
    (
        ("campaign", "campaign"),
        ("campaign, new run", "slot:1"),
        ("campaign, arrival", "begin"),
        ("campaign, map", "key:return"),
        ("campaign, hero", "hero:0"),
        ("", "key:escape"),
        ("campaign, first stop", "key:return"),
        ("campaign, fight", "key:return"),
    ),
    (
        ("settings", "settings"),
        ("", "close"),
        ("controls", "controls"),
        ("", "close"),
        ("recordings", "recordings"),
    ),
)


class Opening(NamedTuple):
    """In seconds. The worst frame is of all until the next press."""

    worst_frame: float
    until_whole: float


class _TimedApp(App):
    """A frame runs from the end of the wait for it, or from the last picture, to its own picture."""

    def __init__(self, size: tuple[int, int], clock: Callable[[], float]) -> None:
        super().__init__(size)
        self.times: list[float] = []
        self.script: Iterator[None] = iter(())
        self._clock, self._since = clock, clock()

    def turn(self, seconds: float, next_frame: float) -> None:
        next(self.script, None)
        self._since = self._clock()
        super().turn(seconds, next_frame)
        # What is done between frames holds up the next as surely.
        self.times[-1] += self._clock() - self._since

    def flip(self) -> None:
        super().flip()
        self.times.append(self._clock() - self._since)
        self._since = self._clock()


def _give(app: App, step: str) -> Iterator[None]:
    kind, _, what = step.partition(":")
    if kind == "type":
        pygame.event.post(pygame.Event(pygame.TEXTINPUT, text=what))
    elif kind == "key":
        for event in (pygame.KEYDOWN, pygame.KEYUP):
            pygame.event.post(pygame.Event(event, key=pygame.key.key_code(what), mod=0, unicode=""))
    else:
        at = app.canvas.pixels(next(t for t in app.scene.targets if t.id.startswith(step)).rect).center
        pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=at, rel=(0, 0), buttons=(0, 0, 0)))
        yield
        for event in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            pygame.event.post(pygame.Event(event, pos=at, button=pygame.BUTTON_LEFT))


def _look(seconds: float) -> Iterator[None]:
    until = time.perf_counter() + seconds
    yield
    while time.perf_counter() < until:
        yield


def _visit(app: _TimedApp, tour: Tour, first_look: float, found: dict[str, Opening]) -> Iterator[None]:
    # The first frame is the launch's.
    yield
    app.times.clear()
    yield from _look(first_look)
    found["title, while it is read"] = Opening(max(app.times), 0)
    for name, step in tour:
        yield from _give(app, step)
        app.times.clear()
        began = time.perf_counter()
        yield
        while (app.canvas.lags or app.scene.is_arriving) and time.perf_counter() < began + _LONGEST_WAIT:
            yield
        whole = time.perf_counter() - began
        yield from _look(LOOK)
        if name:
            found[name] = Opening(max(app.times), whole)
    app.running = False


def take_tour(
    tour: Tour,
    size: tuple[int, int],
    first_look: float,
    clock: Callable[[], float] = time.perf_counter,
) -> dict[str, Opening]:
    """In this process, which must be a new one for the times to mean anything."""
    found: dict[str, Opening] = {}
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(FIVEFOLD_HOME=home, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        app = _TimedApp(size, clock)
        app.script = _visit(app, tour, first_look, found)
        app.router.recover = _fail  # type: ignore[method-assign]
        sound.start()
        try:
            app.run(lambda app: app.router.title())
        finally:
            app.shut()
    return found


def openings(tour: Tour, size: tuple[int, int], first_look: float) -> dict[str, Opening]:
    """Not in a worker, which would have loaded the rules already."""
    call = f"take_tour({tour!r}, {size!r}, {first_look!r})"
    code = f"import json; from {__name__} import take_tour; print(json.dumps({call}))"
    said = subprocess.run([sys.executable, "-P", "-c", code], stdout=subprocess.PIPE, check=True).stdout
    return {name: Opening(*times) for name, times in json.loads(said.splitlines()[-1]).items()}


def _fail(error: Exception) -> None:
    raise error
