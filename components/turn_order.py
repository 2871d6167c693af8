"""Who acts when, in rule sets where units take turns."""

from typing import Literal

from msgspec import Struct

Method = Literal["weight", "high-roll", "action-value", "listed"]


class Initiative(Struct, frozen=True):
    """What each way of ordering turns reads of a unit."""

    weight: int
    speed: int
    # In place of the formula.
    base_av: int | None = None
    high_roll_die: int = 20


class Wait(Struct, frozen=True, gc=False):
    """A unit on the Action Value clock. Times count from the start of the fight."""

    unit: str
    due: int
    base_av: int
    speed: int
    # Its place in setup order.
    rank: int
    # How much it has been delayed since its last turn, and when that turn was.
    delayed: int = 0
    acted: int = -1
    # It has Repositioned, and so loses every tie but the Round's.
    yields: bool = False


class Markers(Struct, gc=False):
    method: Method
    round: int = 0
    # Unit ids, top first.
    order: tuple[str, ...] = ()
    # Who has no turn left this round.
    done: tuple[str, ...] = ()
    acting: str | None = None
    # Who has taken turns, a list for each round.
    history: tuple[tuple[str, ...], ...] = ()
    # The initiative dice rolled so far.
    rolled: tuple[int, ...] = ()
    # The clock, under `action-value`. `order` and `done` then follow from it.
    now: int = 0
    waits: tuple[Wait, ...] = ()
    # What is added to the acting unit's Base AV as it re-enters.
    shift: int = 0
