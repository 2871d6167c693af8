"""Units as the stage draws them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from components.units import Health, Identity
from game.ui.battle.mechanics.widget import Badge, Meter
from game.ui.battle.stage.layout import BOSS, FIGURE
from game.ui.kit.canvas import Point

# How far above the foot of the stage the far rank of a crowd stands.
FAR_IN_A_CROWD = 176


class Actor(NamedTuple):
    """A unit as the stage draws it. The slumped stay on the stage, and the gone leave it."""

    who: Identity
    health: Health
    feet: Point
    boss: bool
    state: Literal["up", "slumped", "gone"]
    tip: str = ""
    badges: tuple[Badge, ...] = ()
    has_plate: bool = True
    meters: tuple[Meter, ...] = ()
    glows: bool = False
    shell: Literal["", "bubble", "barrier"] = ""
    # Less in a crowd.
    size: float = 1
    # Over its head, where one at its feet would hide a face.
    plate_above: bool = False
    opacity: float = 1

    @property
    def height(self) -> float:
        return round((BOSS if self.boss else FIGURE) * self.size)

    @property
    def chest(self) -> Point:
        return self.feet[0], self.feet[1] - self.height * 0.42


Cast = Mapping[str, Actor]


@dataclass
class Emphasis:
    """What the menus add to the bare stage."""

    halos: Mapping[str, str] = field(default_factory=dict)
    # The HP that each unit stands to lose.
    losses: Mapping[str, int] = field(default_factory=dict)
    # Why each unit that the ability is meant for cannot be chosen.
    barred: Mapping[str, str] = field(default_factory=dict)
    # The label of the arc from the acting unit to each target.
    arcs: Mapping[str, str] = field(default_factory=dict)


def crowd_size(crowd: int) -> float:
    """The scale of each figure when this many share a side of the stage."""
    return 1 if crowd <= 4 else max(0.58, 1.2 - 0.07 * crowd)
