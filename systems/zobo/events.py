"""What can happen on the grid, beside the shared events."""

from typing import Literal

from components.grid import Color, Direction, Square
from systems.core.events import Event

Manner = Literal[
    "walk", "dodge", "dash", "leap", "pushed", "pulled", "placed", "slide", "teleported", "swapped", "carried"
]
# Laid by an attack or an effect, or left by a tile that broke or ran out.
TileChange = Literal["laid", "broke", "faded"]


class TurnBegan(Event, frozen=True):
    turn: int


class StepBegan(Event, frozen=True):
    step: int


class StepsEnded(Event, frozen=True):
    steps: int
    # Units whose later moves or attacks were lost to an early end.
    cut_short: tuple[str, ...]


class Moved(Event, frozen=True, omit_defaults=True):
    unit: str
    start: Square
    to: Square
    manner: Manner
    # Of a move that is forced: the unit that did it, if one did, and the attack, tile or trigger, if any.
    by: str = ""
    label: str = ""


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


class TilesChanged(Event, frozen=True):
    squares: tuple[Square, ...]
    tile: str
    name: str
    how: TileChange


class TileTriggered(Event, frozen=True):
    at: Square
    tile: str
    name: str
    # Who is on it, if anyone is.
    unit: str


class Collided(Event, frozen=True):
    """A push, a pull or a charge with an impact has been stopped short. Its damage follows."""

    unit: str
    direction: Direction
    # The squares that stopped it, and who is on them.
    squares: tuple[Square, ...]
    others: tuple[str, ...]


class PhaseBegan(Event, frozen=True):
    unit: str
    phase: int
    say: str


class FormChanged(Event, frozen=True):
    """A unit has taken the sheet of a phase that had begun."""

    unit: str
    phase: int
    name: str
    figure: str


class Endured(Event, frozen=True):
    unit: str


class SatOut(Event, frozen=True):
    """A stunned unit is not asked for orders."""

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
