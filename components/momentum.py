"""The data of the Momentum mechanic."""

from typing import Literal, get_args

from msgspec import Struct

from components.units import Side

Kind = Literal["launch", "pin", "rush", "fire", "water", "air", "earth", "recovery"]
KINDS: tuple[str, ...] = get_args(Kind)


class Token(Struct, frozen=True):
    side: Side
    kind: str
    bonus: int
    # The id of the unit that made it, who cannot use it.
    maker: str


class Momentum(Struct):
    """Both sides' pools, oldest first."""

    tokens: tuple[Token, ...] = ()
