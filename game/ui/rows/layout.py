"""Where the parts of the screen go, and where everyone stands."""

from collections.abc import Mapping

from pygame import FRect

from game.ui.kit.canvas import Point
from systems.rows.field import Combatant, Field

TOP, FOOT = 118, 190
FIGURE, BOSS = 158, 218
# How far from the middle each row's centre is, and its half-width.
ROWS = {"front": 180, "back": 468}
HALF_ROW = 140
# How far above the foot of the stage the far and the near rank stand.
FAR, NEAR = 132, 66


class Layout:
    def __init__(self, screen: FRect) -> None:
        self.scenery = FRect(0, 0, screen.width, screen.height - FOOT)
        self.top = FRect(0, 0, screen.width, TOP)
        self.stage = FRect(0, TOP, screen.width, self.scenery.height - TOP)
        left, y = screen.centerx - 628, self.scenery.bottom + 8
        self.party = FRect(left, y, 472, 174)
        self.menu = FRect(left + 482, y, 434, 174)
        self.forecast = FRect(left + 926, y, 330, 174)
        self.momentum = FRect(screen.width - 282, 10, 270, 98)
        self.order = FRect(screen.centerx - 330, 6, 660, 76)
        self.phases = FRect(screen.centerx - 272, 88, 544, 25)
        self.caption = FRect(screen.centerx - 340, TOP + 4, 680, 0)
        cuts = (0, self.menu.x - 5, self.forecast.x - 5, screen.width)
        # The three panels with their margins, so that together they cover the foot of the screen.
        self.feet = [FRect(cuts[n], self.scenery.bottom, cuts[n + 1] - cuts[n], FOOT) for n in range(3)]


def spots(field: Field, area: FRect) -> Mapping[str, Point]:
    """Everyone's feet. A row zigzags between two ranks, and a monster that leaves keeps its place."""
    found = {}
    for side, outward in (("player", -1), ("enemy", 1)):
        for row, centre in ROWS.items():
            units = [unit for unit in field.units.values() if (unit.side, unit.stance.row) == (side, row)]
            # A boss stands behind the rest, and so takes the first far place.
            units.sort(key=lambda unit: unit.kit.boss)
            if len(units) > 2 and units[-1].kit.boss:
                units.insert(1, units.pop())
            pitch = min(124, 2 * (HALF_ROW - 26) / max(1, len(units) - 1))
            for place, unit in enumerate(units):
                offset = centre + (place - (len(units) - 1) / 2) * pitch
                depth = (FAR + NEAR) / 2 if len(units) == 1 else FAR if place % 2 else NEAR
                found[unit.id] = area.centerx + outward * offset, area.bottom - depth
    return found


def height_of(unit: Combatant) -> float:
    return BOSS if unit.kit.boss else FIGURE
