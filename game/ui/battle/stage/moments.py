"""What plays over the stage: aims, blows, rising numbers, and the big moments."""

from typing import Any

from pygame import FRect, Vector2

from game.ui.battle.shared.banner import paint_banner
from game.ui.battle.shared.cut_in import paint_cut_in
from game.ui.battle.shared.dice import paint_die
from game.ui.battle.shared.motion import (
    FLOAT_TIME,
    LUNGE_TIME,
    SLASH,
    SPARK,
    SWING_TIME,
    is_calm,
    paint_card,
    paint_floater,
    paint_mark,
    rise,
)
from game.ui.battle.stage.actors import Cast
from game.ui.battle.stage.animator import FLOURISH_TIME, StageAnimator
from game.ui.kit import raster
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.palette import ELEMENT, GOLD, INK, SP, TEXT, mix, side_color
from game.ui.kit.widgets import pill
from systems.core.events import Damaged

FLOURISHES = {"critical": ("CRITICAL!", GOLD), "burst": ("BURST!", mix(SP, TEXT, 0.3))}
_BLOW_TIME = 0.3
_DOT = "M1 4a3 3 0 1 0 6 0a3 3 0 1 0 -6 0Z"


def paint_aim(canvas: Canvas, start: Point, end: Point, color: str, label: str = "") -> None:
    """A dotted arc from a user to a target."""
    a, b = Vector2(start), Vector2(end)
    if a.distance_to(b) < 60:
        return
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
    if label:
        # Near the target, as the middles of several arcs lie on top of one another.
        x, y = along(max(0.5, 1 - 44 / a.distance_to(b)))
        pill(canvas, label, x, y - 20, INK, color, 17, color=color)


def _paint_swing(canvas: Canvas, animator: StageAnimator[Any], cast: Cast, time: float) -> None:
    if not (animator.swing and 0 <= (since := time - animator.swing.time) < SWING_TIME):
        return
    action = animator.swing.action
    for target in animator.swing.targets:
        start, end = cast[action.unit].chest, cast[target].chest
        # With no lunge and nothing in flight, the arc says who strikes whom.
        if is_calm():
            paint_aim(canvas, start, end, TEXT)
        elif action.missile and since < LUNGE_TIME:
            x, y = Vector2(start).lerp(end, since / LUNGE_TIME)
            canvas.glow(x, y, action.missile, action.color, 1)


def _paint_marks(canvas: Canvas, animator: StageAnimator[Any], cast: Cast, time: float) -> None:
    for unit, (start, blow) in animator.blows.items():
        if 0 <= (share := (time - start) / _BLOW_TIME) < 1:
            damage = blow.damage if isinstance(blow, Damaged) and blow.amount >= 0 else "heal"
            damage = "status" if damage == "heal" and blow.sp_change < 0 else damage
            at, color = cast[unit].chest, ELEMENT[damage]
            if not is_calm():
                canvas.glow(*at, 84, color, 0.6 if share < 0.5 else 0.3)
            if damage not in ("heal", "status"):
                paint_mark(canvas, SLASH if damage == "physical" else SPARK, at, 120, color, 1 - share)


def _paint_flourish(canvas: Canvas, animator: StageAnimator[Any], cast: Cast, time: float) -> None:
    """A critical is a great spark, and a Burst a widening ring."""
    if not (animator.flourish and 0 <= (since := time - animator.flourish.time) < FLOURISH_TIME):
        return
    is_critical, targets = animator.flourish.kind == "critical", animator.flourish.targets
    color, share = FLOURISHES[animator.flourish.kind][1], since / FLOURISH_TIME
    for x, y in () if is_calm() else (cast[target].chest for target in targets):
        if is_critical:
            paint_mark(canvas, SPARK, (x, y), 160, color, 0.85 - since / _BLOW_TIME)
            continue
        star = raster.icon("skill", color, canvas.px(18))
        for number in range(16):
            spoke = Vector2(30 + 130 * (1 - (1 - share) ** 3), 0).rotate(number * 22.5 + share * 90)
            canvas.put_faded(star, x + spoke.x - 9, y + spoke.y - 9, 1 - share)


def _paint_cut_in(canvas: Canvas, animator: StageAnimator[Any], cast: Cast, area: FRect, time: float) -> None:
    if (cut_in := animator.cut_in) and 0 <= (share := (time - cut_in.time) / cut_in.lasts) < 1:
        unit, note = cast[cut_in.unit].who, "Esc or a click skips this"
        paint_cut_in(canvas, area, share, unit.figure, unit.side, cut_in.heading, cut_in.name, note)


def paint_strikes(canvas: Canvas, animator: StageAnimator[Any], cast: Cast, time: float) -> None:
    _paint_swing(canvas, animator, cast, time)
    _paint_marks(canvas, animator, cast, time)
    animator.impacts.paint(canvas, time, lambda impact: cast[impact.unit].chest)
    _paint_flourish(canvas, animator, cast, time)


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
            y = (over - floater.rank * 46 if floater.big else y - 50 + floater.rank * 20) - rise(share)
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
    _paint_cut_in(canvas, animator, cast, area, time)
    if animator.banner:
        began, banner = animator.banner
        paint_banner(canvas, banner, area.move(0, 50), time - began)
    paint_card(canvas, f"ROUND {animator.markers.round}", area.move(0, -50), time - animator.round_card)
