"""How hard a blow feels: hit-stop, recoil, shake and particles, on the grid and on the stage alike.

All of it is a function of the time since the blow, and nothing waits for it.
"""

import math
from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

from game.ui.battle.shared.looks import damage_look, looks
from game.ui.battle.shared.motion import DRAW_BACK_LEAN, is_calm
from game.ui.battle.shared.particles import Spot, paint_layers
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.easing import ease
from game.ui.kit.figures import Pose
from game.ui.kit.posing import playing_once
from systems.core.events import BarsChanged

SETTLED = 0.42
FLASH_TIME, _RECOIL_TIME, _SHAKE_TIME = 0.07, 0.2, 0.24
_FLASH_GAP = 0.35
# The shares of a unit's full bar that make a blow solid, and heavy.
_SOLID_SHARE, _HEAVY_SHARE = 0.12, 0.3
# The weapon's look is seen first, and then the damage's.
LOOK_DELAY = 0.07


class Force(IntEnum):
    LIGHT = 0
    SOLID = 1
    HEAVY = 2
    CRUSHING = 3


class Feel(NamedTuple):
    # Seconds for which every figure is frozen.
    stop: float
    # Lengths at the stage's scale.
    recoil: float
    shake: float
    # The sizes of its look and of its number, against ordinary ones.
    size: float
    number: float


FEELS = {
    Force.LIGHT: Feel(0, 4, 0, 0.75, 0.85),
    Force.SOLID: Feel(0.04, 9, 0, 0.88, 1),
    Force.HEAVY: Feel(0.09, 15, 4, 1, 1.2),
    Force.CRUSHING: Feel(0.15, 22, 8, 1.12, 1.35),
}


def force_of(blow: BarsChanged, max_hp: int, max_sp: int = 0, special: Force = Force.LIGHT) -> Force:
    """`special` is the least that a critical, an Overdrive or a Finisher earns."""
    if blow.hp <= 0 and blow.hp_change < 0:
        return Force.CRUSHING
    share = max(-blow.hp_change / max(1, max_hp), -blow.sp_change / max_sp if max_sp else 0)
    return max(special, Force((share >= _SOLID_SHARE) + (share >= _HEAVY_SHARE)))


class Impact(NamedTuple):
    time: float
    unit: str
    force: Force
    color: str
    # Which way the blow travels, as a unit vector.
    away: Point = (0, -1)
    # A fall sends up wisps instead, and moves nobody.
    is_fall: bool = False
    # On the grid, where it landed.
    square: Point = (0, 0)
    # Its colour or type, which chooses its look.
    damage: str = ""


class Impacts:
    """The latest few, oldest first."""

    def __init__(self) -> None:
        self._all: list[Impact] = []

    def add(self, impact: Impact) -> None:
        self._all = [*(old for old in self._all if old.time > impact.time - 1), impact]

    def _live(self, time: float) -> list[Impact]:
        if not self._all or time > self._all[-1].time + 1:
            return []
        live = [impact for impact in self._all if 0 <= time - impact.time < SETTLED]
        return [] if is_calm() else live

    def since(self, start: float, time: float) -> float:
        """How far an animation of a figure has run, leaving out every hit-stop."""
        run, counted = time - start, start
        for impact in () if run > 1 or is_calm() else self._all:
            begins, ends = max(counted, impact.time), min(time, impact.time + FEELS[impact.force].stop)
            if ends > begins:
                run, counted = run - (ends - begins), ends
        return run

    def shake(self, time: float) -> Point:
        """How far every figure is jolted. Of blows that land together, only the hardest counts."""
        size, since = 0.0, 0.0
        for impact in self._live(time):
            if (left := FEELS[impact.force].shake * (1 - (time - impact.time) / _SHAKE_TIME)) > size:
                size, since = left, time - impact.time
        return size * math.cos(since * 95), size * 0.6 * math.sin(since * 70)

    def recoil(
        self, unit: str, time: float, pose: Pose, leans: bool, is_busy: bool = False
    ) -> tuple[Point, Pose]:
        """How far a unit is knocked back by its latest blow, and its pose."""
        hit = next((i for i in reversed(self._live(time)) if i.unit == unit and not i.is_fall), None)
        if hit is None:
            return (0, 0), pose
        feel, since = FEELS[hit.force], time - hit.time
        left = 1 - ease((since - feel.stop) / _RECOIL_TIME)
        # One who is struck in mid-blow goes through with it.
        acted = pose if is_busy else playing_once(pose, "flinch", since - min(since, feel.stop))
        # A flurry flashes once, or it would strobe.
        is_first = not any(i.unit == unit and 0 < hit.time - i.time < _FLASH_GAP for i in self._all)
        if since < FLASH_TIME and is_first:
            pose = Pose(pose.facing, paint="#ffffff")
        elif leans and hit.force >= Force.HEAVY and left > 0.5 and not pose.paint:
            # The same lean as a swing starts with, so that the sprite is shared.
            pose = Pose(pose.facing, lean=round(DRAW_BACK_LEAN * hit.away[0]))
        pose = pose._replace(clip=acted.clip, frame=acted.frame)
        return (hit.away[0] * feel.recoil * left, hit.away[1] * feel.recoil * left), pose

    def paint(self, canvas: Canvas, time: float, place: Callable[[Impact], Point], scale: float = 1) -> None:
        live = self._live(time - LOOK_DELAY)
        for hit in live:
            # A blow that strikes a crowd shares its particles out.
            most, size = max(2, 24 // len(live)), scale * FEELS[hit.force].size
            spot = Spot(
                place(hit), hit.color, scale if hit.is_fall else size, hit.away, None, hit.force, most
            )
            look = looks("events")["fall"] if hit.is_fall else damage_look(hit.damage)
            paint_layers(canvas, look.over, time - LOOK_DELAY - hit.time, spot)
