"""The data of the Morale mechanic."""

from msgspec import Struct


class Morale(Struct, gc=False):
    value: int = 0
    # It has survived a Finisher, and may ignore a threshold on its next action.
    may_answer: bool = False
    # The round of its last Finisher.
    fired_in: int | None = None
