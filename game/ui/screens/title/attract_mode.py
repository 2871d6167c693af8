"""What stands on the title's terrace: the heroes at first, and then one fight after another."""

import random
import sys
from collections.abc import Generator, Iterator, Sequence
from importlib import import_module
from importlib.util import find_spec
from itertools import cycle
from pkgutil import iter_modules
from typing import TYPE_CHECKING, Any, Protocol

from pygame import FRect

from game.ui.kit.canvas import Canvas
from game.ui.kit.figures import Pose
from game.ui.kit.widgets import shadow

if TYPE_CHECKING:
    from game.scenario.scenario import Scenario
    from game.ui.battle.shared.event_player import EventPlayer
    from systems.core.events import Event

# Seconds: to fade in or out, the most that a fight is given, and the wait after its last blow.
FADE, LONGEST, CURTAIN = 0.5, 60.0, 1.2
# Lowest first, so that importing one module brings in few others.
_LIBRARIES = (
    "importlib.metadata",
    "pydantic_core",
    "annotated_types",
    "pydantic.errors",
    "pydantic.types",
    "pydantic.fields",
)
_SHARED = ("components", "systems.core", "systems.effects", "systems", "game.scenario", "game.history")
# Each hero's distance from the right edge, and from the bottom.
_HEROES = (
    ("quill", 665, 72),
    ("pell", 215, 70),
    ("iko", 570, 56),
    ("marit", 115, 50),
    ("brannoc", 325, 52),
    ("tamsin", 450, 36),
)


class Exhibit(Protocol):
    """A fight as figures and numbers alone. `game.ui.<rules>.exhibit.make_exhibit` makes one."""

    def play(self, before: Any, events: "Sequence[Event]", start: float) -> "EventPlayer":
        """`start` is the reel's start on the clock that `paint` is given."""

    def paint(self, canvas: Canvas, area: FRect, time: float) -> None: ...


def _importing(*names: str) -> Iterator[None]:
    """Each module, and every one within it, with a pause before any that is new."""
    for name in names:
        if name not in sys.modules:
            yield
        inner = iter_modules(getattr(import_module(name), "__path__", ()), f"{name}.")
        yield from _importing(*(module.name for module in inner))


class AttractMode:
    def __init__(self, seed: int | None = None) -> None:
        self.exhibit: Exhibit | None = None
        # The name of the rule set on show.
        self.caption = ""
        self.opacity = 1.0
        # Loading comes in pieces, of which a few take longer than a frame.
        self.is_loading = True
        # Without an audience, the heroes come back after the fight in hand, and all is still.
        self.has_audience = True
        self._time = self._seconds = 0.0
        self._script = self._run(random.Random(seed))

    @property
    def is_moving(self) -> bool:
        return self.exhibit is not None or self.opacity < 1

    def update(self, seconds: float) -> None:
        """Also does one small piece of loading, or of the AI's thinking."""
        self._seconds = seconds
        next(self._script, None)

    def close(self) -> None:
        self._script.close()

    def paint(self, canvas: Canvas, area: FRect) -> None:
        if self.exhibit:
            self.exhibit.paint(canvas, area, self._time)
            return
        spread = min(1, area.width / 780)
        for name, left, up in _HEROES:
            x, y = area.right - left * spread, area.bottom - up
            shadow(canvas, x, y, 44)
            canvas.figure(name, x, y, 170, Pose())

    def _run(self, chance: random.Random) -> Generator[None, None, None]:
        yield from _importing(*_LIBRARIES, *_SHARED)
        from game.load.catalog import shipped
        from game.load.scenario import load_scenario
        from game.load.shipped import shipped_files

        names = [name for name in shipped_files() if name.startswith("even-")]
        names = [name for name in names if find_spec(f"game.ui.battle.{name.removeprefix('even-')}.exhibit")]
        # Never the first of them to open with: the grid is the busiest to look at.
        first, loaded = chance.randrange(1, len(names)), {}
        for name in cycle(names[first:] + names[:first]):
            if not self.has_audience:
                yield from self._interval()
            if name not in loaded:
                self.is_loading, rules = True, name.removeprefix("even-")
                yield from _importing(f"game.ai.{rules}", f"game.ui.battle.{rules}", "game.match")
                yield
                shipped(rules)
                yield
                loaded[name] = load_scenario(name)
                self.is_loading = False
            yield from self._show(loaded[name], chance.randrange(1_000_000))

    def _show(self, scenario: "Scenario", seed: int) -> Iterator[None]:
        from game.battle import Battle
        from game.match import answer_with, bots_for
        from game.ui.battle.shared.view import view_module

        yield from self._fade(0)
        with Battle(scenario, seed, advance=False) as battle:
            bots, module = bots_for(battle), import_module(f"game.ui.battle.{scenario.rules}.exhibit")
            exhibit: Exhibit = module.make_exhibit(scenario, battle.picture("player"))
            self.exhibit, self._time = exhibit, 0.0
            self.caption = view_module(scenario.rules).TITLE
            yield from self._fade(1)
            while not battle.winner and self._time < LONGEST:
                while battle.pending:
                    answer_with(battle, bots, advance=False)
                    yield from self._wait(0)
                before, shown, start = battle.picture("player"), len(battle.events), self._time
                battle.advance()
                reel = exhibit.play(before, battle.events[shown:], start)
                while not reel.finished:
                    reel.update(self._seconds)
                    self._time = start + reel.time
                    yield
        yield from self._wait(CURTAIN)

    def _interval(self) -> Iterator[None]:
        yield from self._fade(0)
        self.exhibit, self.caption = None, ""
        yield from self._fade(1)
        while not self.has_audience:
            yield

    def _wait(self, seconds: float) -> Iterator[None]:
        """At least a frame, in which animations run on."""
        until = self._time + seconds
        while True:
            self._time += self._seconds
            yield
            if self._time >= until:
                return

    def _fade(self, to: float) -> Iterator[None]:
        while self.opacity != to:
            step = self._seconds / FADE
            self.opacity = min(to, self.opacity + step) if to else max(to, self.opacity - step)
            yield from self._wait(0)
