"""How hard a blow feels: hit-stop, recoil, shake and particles, on the grid and on the stage alike.

All of it is a function of the time since the blow, and is over within SETTLED, so it delays nothing.
"""

import math
from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

import pygame
from pygame import Vector2

from game.ui.battle.shared.motion import DRAW_BACK_LEAN, ease, is_calm
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.figures import Pose
from game.ui.kit.palette import INK, TEXT, mix
from game.ui.kit.store import kept
from systems.core.events import BarsChanged

SETTLED = 0.42
FLASH_TIME, _RECOIL_TIME, _SHAKE_TIME = 0.07, 0.2, 0.24
# The shares of a unit's full bar that make a blow solid, and heavy.
_SOLID_SHARE, _HEAVY_SHARE = 0.12, 0.3
_TURN_STEP = 20
# Successive multiples of it spread evenly over 0 to 1, and so scatter particles with no generator.
_GOLDEN = 0.618034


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
    spray: float
    shards: int
    # The size of the number, against an ordinary one.
    number: float


FEELS = {
    Force.LIGHT: Feel(0, 4, 0, 0, 0, 0.85),
    Force.SOLID: Feel(0.04, 9, 0, 96, 5, 1),
    Force.HEAVY: Feel(0.09, 15, 4, 136, 9, 1.2),
    Force.CRUSHING: Feel(0.15, 22, 8, 176, 14, 1.35),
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

    def recoil(self, unit: str, time: float, pose: Pose, leans: bool) -> tuple[Point, Pose]:
        """How far a unit is knocked back by its latest blow, and its pose."""
        hit = next((i for i in reversed(self._live(time)) if i.unit == unit and not i.is_fall), None)
        if hit is None:
            return (0, 0), pose
        feel, since = FEELS[hit.force], time - hit.time
        left = 1 - ease((since - feel.stop) / _RECOIL_TIME)
        if since < FLASH_TIME:
            pose = Pose(pose.facing, paint="#ffffff")
        elif leans and hit.force >= Force.HEAVY and left > 0.5 and not pose.paint:
            # The same lean as a swing starts with, so that the sprite is shared.
            pose = Pose(pose.facing, lean=round(DRAW_BACK_LEAN * hit.away[0]))
        return (hit.away[0] * feel.recoil * left, hit.away[1] * feel.recoil * left), pose

    def paint(self, canvas: Canvas, time: float, place: Callable[[Impact], Point], scale: float = 1) -> None:
        live = self._live(time)
        for impact in live:
            # A blow that strikes a crowd shares its particles out.
            most = max(3, 36 // len(live))
            paint = _paint_wisps if impact.is_fall else _paint_shards
            paint(canvas, impact, Vector2(place(impact)), (time - impact.time) / SETTLED, scale, most)


def _paint_shards(canvas: Canvas, impact: Impact, at: Vector2, share: float, scale: float, most: int) -> None:
    feel, flown = FEELS[impact.force], 0.35 + 0.65 * (1 - (1 - share) ** 3)
    # A sideways blow sprays upward too, clear of the bars at the feet.
    toward = impact.away[0], impact.away[1] or -0.7
    count, heading = min(most, feel.shards), Vector2(1, 0).angle_to(toward)
    for number in range(count):
        luck = (number + 1) * _GOLDEN % 1
        angle = heading + (80 + 36 * impact.force) * ((number + 0.5) / count - 0.5)
        spot = Vector2(feel.spray * (0.5 + 0.5 * luck) * flown, 0).rotate(angle)
        spot.y += 34 * share**2
        length = (16 + 6 * impact.force) * (0.7 + 0.6 * luck) * (1 - share**3)
        color = impact.color if number % 3 else TEXT
        _put_shard(canvas, at + spot * scale, length * scale, angle, color)


def _paint_wisps(canvas: Canvas, impact: Impact, at: Vector2, share: float, scale: float, most: int) -> None:
    count = min(most, 10)
    for number in range(count):
        luck = (number + 1) * _GOLDEN % 1
        spot = Vector2(96 * ((number + 0.5) / count - 0.5), 50 - 70 * luck - (50 + 50 * luck) * share)
        length = (13 + 12 * luck) * math.sin(math.pi * (0.15 + 0.85 * share))
        _put_shard(canvas, at + spot * scale, length * scale, -90, impact.color if number % 2 else TEXT)


def _put_shard(canvas: Canvas, at: Vector2, length: float, angle: float, color: str) -> None:
    # Lengths and angles go in steps, so that few sprites are ever made.
    if pixels := round(length * canvas.scale / 5) * 5:
        sprite = _shard(pixels, round(angle / _TURN_STEP) * _TURN_STEP % 180, color)
        half = sprite.width / canvas.scale / 2
        canvas.put(sprite, at.x - half, at.y - half)


@kept
def _shard(length: int, angle: int, color: str) -> pygame.Surface:
    """Not SVG, which takes too long for a dozen new ones in a frame."""
    side = length + 4
    large = pygame.Surface((2 * side, 2 * side), pygame.SRCALPHA)
    for grown, tint in ((3, INK), (0, mix(color, "#ffffff", 0.15))):
        long, wide = length + grown, length * 0.3 + grown
        corners = ((long, 0), (0, wide), (-long, 0), (0, -wide))
        pygame.draw.polygon(large, tint, [Vector2(side) + Vector2(at).rotate(angle) for at in corners])
    return pygame.transform.smoothscale(large, (side, side))
