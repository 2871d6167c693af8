"""The data of a Tempo fight."""

from msgspec import Struct

from components.bouts import BoutAbility
from components.effects import Effect, Ratio


class Combo(Struct, frozen=True):
    """What a move gains by spending one kind of momentum."""

    kind: str
    # Percent.
    power: int
    effects: tuple[Effect, ...] = ()


class Move(BoutAbility, frozen=True, kw_only=True):
    # 0 for a move that does no damage.
    power: int = 0
    accuracy: int = 100
    type: str | None = None
    # Only where momentum is borrowed: the kind that a hit leaves, and its combos.
    momentum: str | None = None
    combos: tuple[Combo, ...] = ()


class TempoSheet(Struct, frozen=True):
    attack: int
    defense: int
    types: tuple[str, ...]
    moves: tuple[Move, ...]
    # The type chart's factor on each type of move that is not neutral to it.
    takes: tuple[tuple[str, Ratio], ...]
