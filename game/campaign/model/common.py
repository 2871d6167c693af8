"""What the keys of a campaign file share."""

from typing import Annotated, Any

from pydantic import Field

from components.grid import Color
from game.scenario.validate.fields import (
    Folded,
    Model,
    Name,
    Text,
)

MOST_HEROES = 4
ColorName = Annotated[Color, Folded]
Level = Annotated[int, Field(ge=1, le=999)]
Strength = Annotated[int, Field(ge=1, le=1000)]
Stat = Annotated[int, Field(ge=10, le=999)]
Change = Annotated[int, Field(ge=-100, le=100)]
Keys = dict[str, Any]


def few(most: int) -> Any:
    return Field(max_length=most, default_factory=list)


def table(most: int = 200) -> Any:
    return Field(max_length=most, default_factory=dict)


class Named(Model):
    name: Name
    text: Text = ""
