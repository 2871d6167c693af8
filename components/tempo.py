"""The data of a Tempo fight."""

from msgspec import Struct

from components.bouts import Deed
from components.effects import Ratio


class Move(Deed, frozen=True, kw_only=True):
    # 0 for a move that does no damage.
    power: int = 0
    accuracy: int = 100
    type: str | None = None


class Sheet(Struct, frozen=True):
    attack: int
    defense: int
    types: tuple[str, ...]
    moves: tuple[Move, ...]
    # The type chart's factor on each type of move that is not neutral to it.
    takes: tuple[tuple[str, Ratio], ...]
