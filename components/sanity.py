"""The data of the Sanity mechanic."""

from msgspec import Struct


class Sanity(Struct, gc=False):
    sp: int
    maximum: int
    # At 0 SP a sentient unit goes insane; any other dies.
    sentient: bool = True
    fearless: bool = False
    # The highest foe level faced so far: only a higher one frightens again.
    faced: int = 0
