"""What a mechanic gives the views: its meters and badges, its words, and how it follows events."""

from collections.abc import Callable, Iterable
from typing import ClassVar, NamedTuple

from pygame import FRect

from components.momentum import Momentum
from game.ui.kit.canvas import Canvas
from systems.core.events import Event
from systems.core.units import NamedUnit


class Meter(NamedTuple):
    """A bar on a unit. It is hashable, so it is also the key of whatever is painted from it."""

    label: str
    # Its value, as text.
    value: str
    most: int | None
    color: str
    # Takes a canvas, a rectangle and then `values`.
    painter: Callable[..., object]
    values: tuple[object, ...]
    icon: str = ""
    # Set while it allows something special. Its label, icon and colour then say what.
    is_ready: bool = False
    # Whether it can still be read at the size of a figure's feet on the grid.
    fits_a_square: bool = True

    def paint(self, canvas: Canvas, rect: FRect) -> None:
        self.painter(canvas, rect, *self.values)


class Badge(NamedTuple):
    icon: str
    mark: str
    color: str
    # Its name, and then what it means on further lines.
    tip: str


class Callout(NamedTuple):
    """Words that rise from a unit."""

    text: str
    color: str
    icon: str
    big: bool = False
    # The grid leaves these out, as everyone acts at once there.
    is_minor: bool = False


class Moment(NamedTuple):
    """Where a view's own copy of the fight stands."""

    round: int
    acting: str | None
    momentum: Momentum | None


class Widget:
    """A mechanic overrides what it needs. Each method is also called for units that lack the mechanic."""

    # How many seconds the stage gives each of its events.
    durations: ClassVar[tuple[tuple[type[Event], float], ...]] = ()
    # Its events that the grid shows together with their cause.
    instant: ClassVar[tuple[type[Event], ...]] = ()

    def meters(self, unit: NamedUnit, round_number: int) -> Iterable[Meter]:
        return ()

    def badges(self, unit: NamedUnit, round_number: int) -> Iterable[Badge]:
        return ()

    def describe(self, unit: NamedUnit, round_number: int) -> Iterable[tuple[str, str]]:
        """Lines for the unit's tooltip and sheet, each a name and a text."""
        return ()

    def lasts(self, event: Event) -> float:
        return next((seconds for kind, seconds in self.durations if kind is type(event)), 0)

    def follow(self, event: Event, unit: NamedUnit, moment: Moment) -> Callout | None:
        """Change the view's copy of the unit that an event is about."""
        return None

    def follow_fight(self, event: Event, moment: Moment) -> None:
        """Change what belongs to no unit."""
