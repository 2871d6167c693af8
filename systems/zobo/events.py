"""What can happen on the grid, beside the shared events."""

from typing import Literal

from components.grid import Color, Direction, Square
from systems.core.events import Event

Manner = Literal["walk", "dodge", "dash", "leap", "pushed", "pulled", "placed", "slide"]


class TurnBegan(Event, frozen=True):
    turn: int


class StepBegan(Event, frozen=True):
    step: int


class StepsEnded(Event, frozen=True):
    steps: int
    # Units whose later moves or attacks were lost to an early end.
    cut_short: tuple[str, ...]


class Moved(Event, frozen=True):
    unit: str
    start: Square
    to: Square
    manner: Manner


class Blocked(Event, frozen=True):
    unit: str
    direction: Direction
    by: str


class WoundUp(Event, frozen=True):
    unit: str
    charges: int


class Fizzled(Event, frozen=True):
    unit: str
    direction: Direction
    charges: int
    needed: int


class Attacked(Event, frozen=True):
    unit: str
    name: str
    direction: Direction
    color: Color
    hits: int
    squares: tuple[Square, ...]
    targets: tuple[str, ...]
    # Left after the swing.
    charges: int


class Unleashed(Event, frozen=True):
    """An Overdrive."""

    unit: str
    name: str


class TerrainHit(Event, frozen=True):
    source: str
    at: Square
    what: str
    amount: int
    hp: int


class TerrainBroke(Event, frozen=True):
    at: Square
    what: str


class Endured(Event, frozen=True):
    unit: str


class Summoned(Event, frozen=True):
    unit: str
    source: str


class Arrived(Event, frozen=True):
    unit: str
    at: Square


class Escaped(Event, frozen=True):
    unit: str


class EscapeFailed(Event, frozen=True):
    unit: str
    reason: str
