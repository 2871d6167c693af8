"""The kinds of value that only a zobo file has."""

import re
from typing import Annotated, Any
from unicodedata import category, normalize

from pydantic import BeforeValidator, Field

from components.grid import Color
from game.scenario.validate.fields import (
    Folded,
)

MAX_SIDE = 100
MOST_OF_A_KIND = 10


def _join_rows(value: Any) -> Any:
    return (
        "\n".join(value) if isinstance(value, list) and all(isinstance(row, str) for row in value) else value
    )


def as_drawn(text: str) -> str:
    """Signs as people type them: spaces and the marks that choose an emoji's style are not signs."""
    return normalize("NFC", re.sub(r"[\s\ufe0e\ufe0f]", "", text))


def is_sign(sign: str) -> bool:
    return len(sign) == 1 and sign.isprintable() and sign != "…" and category(sign)[0] != "M"


ColorName = Annotated[Color, Folded]
Pair = Field(min_length=2, max_length=2)
Point = Annotated[list[Annotated[int, Field(ge=0, le=MAX_SIDE - 1)]], Pair]
Extent = Annotated[list[Annotated[int, Field(ge=1, le=MAX_SIDE)]], Pair]
Drawing = Annotated[str, BeforeValidator(_join_rows, json_schema_input_type=str | list[str])]
