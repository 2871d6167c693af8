"""Who acts when, in rule sets where units take turns."""

from msgspec import Struct


class Initiative(Struct, frozen=True):
    weight: int


class Markers(Struct):
    method: str
    # Unit ids, top first.
    order: tuple[str, ...] = ()
    # Who has had their turn this round.
    done: tuple[str, ...] = ()
    # The initiative dice rolled so far, in setup order.
    rolled: tuple[int, ...] = ()
