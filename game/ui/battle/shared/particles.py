"""Plays the layers of a look. Each frame is a function of the time alone, and reduced motion has none.

Shapes shrink away and never fade: that is quicker to draw, and keeps a GIF's colours few.
"""

import math
import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import pygame
from pygame import Vector2

import assets
from game.ui.battle.shared.looks import Curve, Layer, looks
from game.ui.battle.shared.motion import LUNGE_TIME, is_calm
from game.ui.kit import raster
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.palette import INK, mix
from game.ui.kit.store import kept

# Successive multiples of it spread evenly over 0 to 1, and so scatter the copies with no generator.
_GOLDEN = 0.618034
# Sizes and angles go in steps, so that few sprites are ever made.
_SIZE_STEP, _TURN_STEP = 1.12, 6
# From the start of a swing until its weapon's look is over.
WEAPON_TIME = 0.62


class Spot(NamedTuple):
    """Where a look plays, and how."""

    at: Point
    color: str
    scale: float = 1
    # Which way the blow travels, and where it came from.
    away: Point = (1, 0)
    source: Point | None = None
    force: int = 0
    # The most copies that a layer may have.
    most: int = 16


def _along(curve: Curve, share: float) -> float:
    if len(curve) == 1:
        return curve[0]
    step, part = divmod(share * (len(curve) - 1), 1)
    return curve[int(step)] * (1 - part) + curve[int(step) + 1] * part


def paint_layers(canvas: Canvas, layers: Iterable[Layer], since: float, spot: Spot) -> None:
    for layer in () if is_calm() else layers:
        count = min(spot.most, layer.count + layer.more * spot.force)
        for number in range(count):
            if 0 <= (share := (since - layer.at - number * layer.stagger) / layer.lasts) < 1:
                _paint_copy(canvas, layer, share, spot, number, count)


def paint_weapon(
    canvas: Canvas, kind: str, since: float, aimed: Iterable[Spot], struck: Iterable[Spot]
) -> None:
    """`since` is from the start of the swing."""
    look = looks("weapons")[kind]
    for spot in aimed:
        paint_layers(canvas, look.flight, since, spot)
    for spot in struck:
        paint_layers(canvas, look.over, since - LUNGE_TIME, spot)


def _paint_copy(canvas: Canvas, layer: Layer, share: float, spot: Spot, number: int, count: int) -> None:
    # It is worked out for a blow to the right, and mirrored for one to the left.
    side = -1 if spot.away[0] < 0 else 1
    heading = math.degrees(math.atan2(spot.away[1], abs(spot.away[0])))
    way = layer.aim + layer.fan * ((number + 0.5) / count - 0.5)
    way += 0 if layer.upright or layer.fixed else heading
    luck = 1 - layer.scatter * (number * _GOLDEN % 1)
    offset = Vector2(_along(layer.out, share) * luck, 0).rotate(way)
    travel = _along(layer.travel, share) * ((number + 1) / count if layer.strung else 1)
    x, y = Vector2(spot.source or spot.at).lerp(spot.at, travel)
    x, y = x + side * offset.x * spot.scale, y + (offset.y - _along(layer.rise, share)) * spot.scale
    size, color = _along(layer.size, share) * luck * spot.scale, layer.color or spot.color
    if layer.shape == "glow":
        canvas.glow(x, y, size / 2, color, math.ceil(4 * min(1, 5 * share, 5 * (1 - share))) / 8)
    elif (length := size * canvas.scale) >= 2:
        turn = round((_along(layer.turn, share) + (0 if layer.upright else way)) / _TURN_STEP) * _TURN_STEP
        width = _stepped(length * _along(layer.thick, share))
        sprite = _sprite(layer.shape, color, _stepped(length), width, turn % 360, side)
        canvas.put(sprite, x - sprite.width / canvas.scale / 2, y - sprite.height / canvas.scale / 2)


def _stepped(pixels: float) -> int:
    return round(_SIZE_STEP ** round(math.log(max(1, pixels), _SIZE_STEP)))


@cache
def shapes() -> dict[str, str]:
    text = assets.asset("effects", "shapes.svg").read_text("utf-8")
    return dict(re.findall(r'<g id="([\w-]+)"[^>]*>(.*)</g>', text))


@kept
def _sprite(shape: str, color: str, length: int, width: int, turn: int, side: int) -> pygame.Surface:
    body = shapes()[shape].replace("#888888", color)
    body = body.replace("#eeeeee", mix(color, "#ffffff", 0.75)).replace("#333333", mix(color, INK, 0.7))
    cos, sin = abs(math.cos(math.radians(turn))), abs(math.sin(math.radians(turn)))
    # Every shape keeps inside the ellipse of its length and width, or nearly.
    across = round(1.14 * math.hypot(length * cos, width * sin)) + 4
    down = round(1.14 * math.hypot(length * sin, width * cos)) + 4
    # The renderer scales a line by the mean of the two scales.
    line = min(2.4, 0.6 + min(length, width) / 45) * 128 / (length + width)
    place = f"translate({across / 2} {down / 2}) scale({side} 1) rotate({turn})"
    group = f'<g transform="{place} scale({length / 64} {width / 64})" stroke="{INK}" stroke-width="{line}"'
    return raster.render(f'{group} stroke-linejoin="round">{body}</g>', f"0 0 {across} {down}", across, down)
