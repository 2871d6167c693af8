"""Where a fight stands: its phase, what it waits for, and its dice."""

from typing import Literal

from msgspec import Struct

from components.effects import Task
from components.units import Side

Winner = Literal["player", "enemy", "draw", "escaped"]


class Decision(Struct, frozen=True, gc=False):
    """A question that the fight cannot go on without."""

    kind: str
    unit: str
    # None when no side chooses, as for an insane unit: `default` is then the rules' own answer.
    side: Side | None
    default: str = ""
    # True for the first question of a new turn, which is where a finished script stops.
    opens_turn: bool = False
    purpose: str = ""
    # A roll shows a number from `least` to `sides`.
    sides: int = 0
    least: int = 1
    # A list of stored answers that has none for it is taken to have passed.
    optional: bool = False


class Flow(Struct, gc=False):
    phase: str
    next_phase: str
    # The Processor after which a paused tick resumes, counting from 1.
    cursor: int = 0
    pending: tuple[Decision, ...] = ()
    agenda: tuple[Task, ...] = ()
    winner: Winner | None = None


class Dice(Struct):
    seed: int
    forced: tuple[tuple[str, tuple[int, ...]], ...] = ()
    drawn: tuple[tuple[str, int], ...] = ()
    # Ask a person for every roll that is not forced.
    typed: bool = False
    # A designer's: mixed into the seed for other dice, and the next die's face. 0 is none.
    salt: int = 0
    fixed: int = 0


class Widened(Struct, frozen=True):
    """The classes of component that rulings have brought in, whose Processors now run too."""

    kinds: frozenset[type]


class Modded(Struct, frozen=True):
    """Marks a fight with mods, whose code no forecast can see through."""
