"""A paragraph of styled text."""

from typing import NamedTuple

from game.ui.kit.fonts import Face
from game.ui.kit.palette import TEXT


class Passage(NamedTuple):
    text: str
    color: str = TEXT
    face: Face = "body"
    indent: float = 0
    # A label in a column of its own, to the left of the text.
    lead: str = ""
