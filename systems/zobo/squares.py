"""Squares as people name them: columns are letters and rows count from 1, so [2, 0] is C1."""

import re
from string import ascii_uppercase

from components.grid import Square
from systems.core.orders import OrderRefused
from systems.core.text import fold, shorten
from systems.zobo.geometry import OUTSIDE, Rows, tile

# In folded text.
NAME = r"[a-z]{1,2}[ -]?[0-9]{1,4}"


def column_name(x: int) -> str:
    """A to Z, then AA, AB and so on."""
    before, letter = divmod(x, len(ascii_uppercase))
    return (column_name(before - 1) if before > 0 else "") + ascii_uppercase[letter]


def square_name(at: Square) -> str:
    """A square above or to the left of the map has no name."""
    return f"{column_name(at[0])}{at[1] + 1}" if min(at) >= 0 else "the edge"


def read_square(text: str) -> Square:
    name = fold(text[:80]).strip("()[].! ")
    letters = name.rstrip("0123456789")
    if not re.fullmatch(NAME, name) or not (row := int(name[len(letters) :])):
        raise OrderRefused(f"'{shorten(text)}' is not a square; give its column and row, as in C4")
    column = 0
    for letter in letters.rstrip(" -").upper():
        column = column * len(ascii_uppercase) + ascii_uppercase.index(letter) + 1
    return column - 1, row - 1


def check_on_map(rows: Rows, at: Square) -> None:
    if tile(rows, at) == OUTSIDE:
        last = square_name((len(rows[0]) - 1, len(rows) - 1))
        raise OrderRefused(f"{square_name(at)} is off the map, which runs from A1 to {last}")
