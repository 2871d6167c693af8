"""What a search concludes: its order, and the options that it weighed."""

from msgspec import Struct


class Option(Struct, frozen=True):
    order: str
    # How well the deciding side stands after it: 0 is a sure loss, 1 a sure win.
    score: float
    # How often the AI would play it here. Only a mixed choice has shares between 0 and 1.
    share: float = 0.0


class SearchResult(Struct, frozen=True):
    order: str
    # Best first.
    options: tuple[Option, ...] = ()
    nodes: int = 0
