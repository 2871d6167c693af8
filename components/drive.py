"""The data of the Drive mechanic."""

from msgspec import Struct


class Drive(Struct, gc=False):
    value: int
    maximum: int
    # It has put a full gauge off once already.
    held: bool = False
