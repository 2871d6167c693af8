"""Where the parts of the screen go, and how a group stands."""

import math
from collections.abc import Mapping, Sequence

from pygame import FRect

from game.scenario.scenario import Scenario
from game.ui.battle.shared.objectives import LINE
from game.ui.kit import raster
from game.ui.kit.canvas import Canvas, Point

TOP, FOOT = 118, 190
FIGURE, BOSS = 158, 218
_ART = (1280, 530)
# Pixels. A backdrop in one piece would hold up the window as its memory is filled.
_STRIP = 1024


class Layout:
    def __init__(self, screen: FRect, has_objectives: bool = False) -> None:
        self.screen = screen
        self.scenery = FRect(0, 0, screen.width, screen.height - FOOT)
        self.top = FRect(0, 0, screen.width, TOP)
        self.stage = FRect(0, TOP, screen.width, self.scenery.height - TOP)
        left, y = screen.centerx - 628, self.scenery.bottom + 8
        self.party = FRect(left, y, 472, 174)
        self.menu = FRect(left + 482, y, 434, 174)
        self.forecast = FRect(left + 926, y, 330, 174)
        self.corner = FRect(screen.width - 282, 10, 270, 98)
        self.order = FRect(screen.centerx - 330, 6, 660, 76)
        self.phases = FRect(screen.centerx - 272, 88, 544, 25)
        self.caption = FRect(screen.centerx - 340, TOP + 4, 680, 0)
        self.signature = FRect(screen.centerx - 420, TOP + 2, 840, 78)
        self.objectives = FRect(12, TOP + 2, max(300, self.signature.x - 20), 3 * LINE)
        if has_objectives:
            self.signature.x = max(self.signature.x, self.objectives.right + 8)
        cuts = (0, self.menu.x - 5, self.forecast.x - 5, screen.width)
        # The three panels with their margins, so that together they cover the foot of the screen.
        self.feet = [FRect(cuts[n], self.scenery.bottom, cuts[n + 1] - cuts[n], FOOT) for n in range(3)]


def zigzag(
    units: Sequence[tuple[str, bool]],
    centre: float,
    reach: float,
    ranks: tuple[float, float],
    most: float = 124,
) -> Mapping[str, Point]:
    """The feet of each (id, is a boss), alternating between a near and a far rank.

    They spread up to `reach` either side of `centre`, and a negative `reach` runs leftward.
    """
    ordered = sorted(units, key=lambda unit: unit[1])
    # A boss stands behind the rest, and so takes the first far place.
    if len(ordered) > 2 and ordered[-1][1]:
        ordered.insert(1, ordered.pop())
    pitch = math.copysign(min(most, 2 * abs(reach) / max(1, len(ordered) - 1)), reach)
    return {
        name: (
            centre + (place - (len(ordered) - 1) / 2) * pitch,
            ranks[place % 2] if len(ordered) > 1 else sum(ranks) / 2,
        )
        for place, (name, _) in enumerate(ordered)
    }


def paint_backdrop(canvas: Canvas, area: FRect, scenario: Scenario) -> None:
    cover = max(area.width / _ART[0], area.height / _ART[1])
    width, height = (math.ceil(side * cover * canvas.scale) + 1 for side in _ART)
    path, per_pixel = f"stages/{dict(scenario.header)['stage']}", _ART[0] / width
    left, top = canvas.px(area.centerx) - width // 2, area.bottom - (height - 1) / canvas.scale
    for x in range(0, width, _STRIP):
        across = min(_STRIP, width - x)
        strip = raster.artwork(path, across, height, f"{x * per_pixel} 0 {across * per_pixel} {_ART[1]}")
        canvas.put(strip, (left + x) / canvas.scale, top)
