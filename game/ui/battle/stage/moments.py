"""What plays over the stage: aims, blows, rising numbers, and the big moments."""

import math
from collections.abc import Sequence
from typing import Any

from pygame import FRect, Vector2

from game.ui.battle.shared.banner import paint_banner
from game.ui.battle.shared.cut_in import paint_cut_in
from game.ui.battle.shared.dice import paint_die
from game.ui.battle.shared.impact import SETTLED
from game.ui.battle.shared.looks import damage_look, looks
from game.ui.battle.shared.motion import (
    FLOAT_TIME,
    SWING_TIME,
    is_calm,
    paint_card,
    paint_floater,
    rise,
)
from game.ui.battle.shared.particles import WEAPON_TIME, Spot, paint_layers, paint_weapon
from game.ui.battle.shared.staging import Stand, paint_staged
from game.ui.battle.stage.actors import Cast
from game.ui.battle.stage.animator import FLOURISH_TIME, StageAnimator
from game.ui.kit import raster
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.palette import ELEMENT, GOLD, INK, SP, TEXT, mix, side_color
from game.ui.kit.widgets import pill

FLOURISHES = {"critical": ("CRITICAL!", GOLD), "burst": ("BURST!", mix(SP, TEXT, 0.3))}
# Room for a word that has risen, under a number that has not yet.
_LINE = 54
_DOT = "M1 4a3 3 0 1 0 6 0a3 3 0 1 0 -6 0Z"


def paint_aim(canvas: Canvas, start: Point, end: Point, color: str) -> Point | None:
    """A dotted arc from a user to a target, unless they are close. Returns the place for its label."""
    a, b = Vector2(start), Vector2(end)
    if a.distance_to(b) < 60:
        return None
    gap = (b - a).normalize() * min(48, a.distance_to(b) / 4)
    a, b = a + gap, b - gap
    lift = min(52, 24 + a.distance_to(b) / 8)

    def along(share: float) -> Vector2:
        return a.lerp(b, share) - (0, 4 * lift * share * (1 - share))

    dots = max(4, round(a.distance_to(b) / 13))
    dot = raster.shape(raster.filled(_DOT, color, INK), 8, 8, canvas.scale)
    for number in range(dots):
        x, y = along(number / dots)
        canvas.put(dot, x - 4, y - 4)
    heading = round((b - along(0.94)).angle_to((1, 0)) / 15) * 15
    head = raster.icon("play", color, canvas.px(22), heading)
    canvas.put(head, b.x - head.width / canvas.scale / 2, b.y - head.height / canvas.scale / 2)
    # Near the target, as the middles of several arcs lie on top of one another.
    x, y = along(max(0.5, 1 - 44 / a.distance_to(b)))
    return x, y - 20


def paint_chance(canvas: Canvas, label: str, at: Point, color: str, tags: Sequence[FRect]) -> None:
    """An arc's label, which drops below any tag in its way."""
    rect = FRect(0, 0, canvas.measure(label, 17, "display") + 18, 28).move_to(center=at)
    for tag in sorted(tags, key=lambda tag: tag.y):
        if tag.colliderect(rect):
            rect.top = tag.bottom
    pill(canvas, label, *rect.center, INK, color, 17, color=color)


def stand_in(cast: Cast) -> Stand:
    def stand(unit: str) -> tuple[Point, float, str]:
        actor = cast[unit]
        return actor.feet, actor.height, "right" if actor.who.side == "player" else "left"

    return stand


def _paint_swing(canvas: Canvas, animator: StageAnimator[Any], cast: Cast, time: float) -> None:
    if not ((swing := animator.swing) and 0 <= (since := time - swing.time) < WEAPON_TIME):
        return
    action, user, spots = swing.action, cast[swing.action.unit], []
    for target in (cast[name] for name in swing.targets):
        # With no lunge and nothing in flight, the arc says who strikes whom.
        if is_calm() and since < SWING_TIME:
            paint_aim(canvas, user.chest, target.chest, TEXT)
        away = Vector2(target.chest) - user.chest
        # Whoever lunges strikes from close by.
        source = (
            Vector2(target.chest) - (math.copysign(95, away.x), 0) if action.melee else Vector2(user.chest)
        )
        way = (away.x, 0 if action.melee else away.y)
        spots.append(Spot(target.chest, action.color, target.size, way, (source.x, source.y)))
    if action.weapon:
        paint_weapon(canvas, action.weapon, since, spots[:4], spots if swing.hit else ())


def _paint_marks(canvas: Canvas, animator: StageAnimator[Any], cast: Cast, time: float) -> None:
    """Of what changes a bar with no impact: healing, and fright."""
    for unit, (start, blow) in animator.blows.items():
        if 0 <= time - start < SETTLED and (blow.hp_change > 0 or (blow.sp_change and not blow.hp_change)):
            kind = "status" if blow.sp_change < 0 else "heal"
            spot = Spot(cast[unit].chest, ELEMENT[kind], cast[unit].size)
            paint_layers(canvas, damage_look(kind).over, time - start, spot)


def paint_strikes(canvas: Canvas, animator: StageAnimator[Any], cast: Cast, time: float) -> None:
    paint_staged(canvas, animator.staged, time, stand_in(cast))
    if (flourish := animator.flourish) and 0 <= (since := time - flourish.time) < FLOURISH_TIME:
        for target in flourish.targets:
            spot = Spot(cast[target].chest, FLOURISHES[flourish.kind][1], cast[target].size)
            paint_layers(canvas, looks("events")[flourish.kind].over, since, spot)
    _paint_swing(canvas, animator, cast, time)
    _paint_marks(canvas, animator, cast, time)
    size = next(iter(cast.values())).size
    animator.impacts.paint(canvas, time, lambda impact: cast[impact.unit].chest, size)


def paint_blows(canvas: Canvas, animator: StageAnimator[Any], cast: Cast, area: FRect, time: float) -> None:
    """With their numbers and words."""
    paint_strikes(canvas, animator, cast, time)
    if (flourish := animator.flourish) and 0 <= (share := (time - flourish.time) / FLOURISH_TIME) < 1:
        (x, y), (word, color) = cast[flourish.targets[0]].chest, FLOURISHES[flourish.kind]
        paint_floater(canvas, word, color, "", x, y + 40 - rise(share), 34, share, area)
    for floater in animator.floaters:
        if 0 <= (share := (time - floater.time) / FLOAT_TIME) < 1:
            x, y = cast[floater.unit].feet
            head = y - cast[floater.unit].height * 0.82
            over = head - (48 if cast[floater.unit].plate_above else 0)
            y = (over - floater.rank * _LINE if floater.big else y - 50 + floater.rank * 20) - rise(share)
            size = round(34 * floater.size) if floater.big else 17
            paint_floater(
                canvas, floater.text, floater.color, floater.icon, x, max(area.y + 20, y), size, share, area
            )


def paint_moments(canvas: Canvas, animator: StageAnimator[Any], cast: Cast, area: FRect, time: float) -> None:
    paint_blows(canvas, animator, cast, area, time)
    for name, (start, rolled) in animator.high_rolls.items():
        actor = cast[name]
        at = actor.feet[0], max(area.y + 44, actor.feet[1] - actor.height - 14)
        paint_die(canvas, at, 76, rolled.sides, str(rolled.value), side_color(actor.who.side), time - start)
    if called := animator.cut_in:
        who = cast[called.unit].who
        paint_cut_in(canvas, area, called, time, who.figure, who.side, "Esc or a click skips this")
    if animator.banner:
        began, banner = animator.banner
        paint_banner(canvas, banner, area.move(0, 50), time - began)
    paint_card(canvas, f"ROUND {animator.markers.round}", area.move(0, -50), time - animator.round_card)
