"""What plays over the stage: aims, blows, rising numbers, and the big moments."""

from collections.abc import Mapping

from pygame import FRect, Vector2

from game.ui.cut_in import paint_cut_in
from game.ui.dice import paint_die
from game.ui.kit import raster
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.palette import ELEMENT, GOLD, HP, INK, SP, TEXT, mix, side_color
from game.ui.kit.widgets import pill
from game.ui.motion import (
    FLOAT_TIME,
    LUNGE_TIME,
    SLASH,
    SPARK,
    paint_card,
    paint_floater,
    rise,
    shudder,
)
from game.ui.stage.actors import Cast
from game.ui.stage.show import FLOURISH_TIME, Show
from systems.core.events import Damaged

_BLOW_TIME = 0.3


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
    for number in range(dots):
        canvas.stamp(_paint_dot, FRect(along(number / dots) - (4, 4), (8, 8)), color)
    heading = round((b - along(0.94)).angle_to((1, 0)) / 15) * 15
    head = raster.icon("play", color, canvas.px(22), heading)
    canvas.put(head, b.x - head.width / canvas.scale / 2, b.y - head.height / canvas.scale / 2)
    if label:
        pill(canvas, label, along(0.5).x, along(0.5).y - 20, INK, color, 17, color=color)


def _paint_dot(canvas: Canvas, rect: FRect, color: str) -> None:
    canvas.disc(*rect.center, 3.5, color, INK, 1)


def shake(show: Show, time: float) -> float:
    """How far everyone is jolted by a critical."""
    if show.flourish and show.flourish.kind == "critical" and time > show.flourish.time:
        return 2.5 * shudder((time - show.flourish.time) / 2)
    return 0


def _paint_mark(canvas: Canvas, path: str, at: Point, size: float, color: str, opacity: float) -> None:
    body = f'<g transform="scale({size / 64})">{raster.filled(path, color, INK, 1)}</g>'
    canvas.shape(body, FRect(at[0] - size / 2, at[1] - size / 2, size, size), opacity)


def _paint_missiles(canvas: Canvas, show: Show, chests: Mapping[str, Point], time: float) -> None:
    if show.swing and show.swing.action.missile and 0 <= (share := (time - show.swing.time) / LUNGE_TIME) < 1:
        action = show.swing.action
        for target in show.swing.targets:
            x, y = Vector2(chests[action.unit]).lerp(chests[target], share)
            canvas.glow(x, y, action.missile, action.color, 1)


def _paint_blows(canvas: Canvas, show: Show, chests: Mapping[str, Point], time: float) -> None:
    for unit, (start, blow) in show.blows.items():
        if 0 <= (share := (time - start) / _BLOW_TIME) < 1:
            damage = blow.damage if isinstance(blow, Damaged) and blow.amount >= 0 else "heal"
            damage = "status" if damage == "heal" and blow.sp_change < 0 else damage
            canvas.glow(
                *chests[unit], 84, HP if damage == "heal" else ELEMENT[damage], 0.6 if share < 0.5 else 0.3
            )
            if damage not in ("heal", "status"):
                _paint_mark(
                    canvas,
                    SLASH if damage == "physical" else SPARK,
                    chests[unit],
                    120,
                    ELEMENT[damage],
                    1 - share,
                )


def _paint_flourish(
    canvas: Canvas, show: Show, chests: Mapping[str, Point], area: FRect, time: float
) -> None:
    """A critical is a star of rays, and a Burst a widening ring."""
    if not (show.flourish and 0 <= (share := (time - show.flourish.time) / FLOURISH_TIME) < 1):
        return
    is_critical, targets = show.flourish.kind == "critical", show.flourish.targets
    color = GOLD if is_critical else mix(SP, TEXT, 0.3)
    for x, y in (chests[target] for target in targets):
        canvas.glow(x, y, 140, color, 0.7 if share < 0.4 else 0.3)
        if is_critical:
            _paint_mark(canvas, SPARK, (x, y), 210, color, 1 - share * 2)
        for number in range(16):
            spoke = Vector2(30 + 130 * (1 - (1 - share) ** 3), 0).rotate(
                number * 22.5 + (0 if is_critical else share * 90)
            )
            spoke *= 0.6 if is_critical and number % 2 else 1
            canvas.put_faded(
                raster.icon("star" if is_critical else "skill", color, canvas.px(18)),
                x + spoke.x - 9,
                y + spoke.y - 9,
                1 - share,
            )
    x, y = chests[targets[0]]
    paint_floater(
        canvas, "CRITICAL!" if is_critical else "BURST!", color, "", x, y + 30 - rise(share), 40, share, area
    )


def _paint_cut_in(canvas: Canvas, show: Show, cast: Cast, area: FRect, time: float) -> None:
    if (cut_in := show.cut_in) and 0 <= (share := (time - cut_in.time) / cut_in.lasts) < 1:
        unit, note = cast[cut_in.unit].who, "Esc or a click skips this"
        paint_cut_in(canvas, area, share, unit.figure, unit.side, cut_in.heading, cut_in.name, note)


def paint_moments(canvas: Canvas, show: Show, cast: Cast, area: FRect, time: float) -> None:
    chests = {name: actor.chest for name, actor in cast.items()}
    _paint_missiles(canvas, show, chests, time)
    _paint_blows(canvas, show, chests, time)
    _paint_flourish(canvas, show, chests, area, time)
    for floater in show.floaters:
        if 0 <= (share := (time - floater.time) / FLOAT_TIME) < 1:
            x, y = cast[floater.unit].feet
            head = y - cast[floater.unit].height * 0.82
            y = (head - floater.rank * 30 if floater.big else head + 44 + floater.rank * 20) - rise(share)
            size = 34 if floater.big else 17
            paint_floater(
                canvas, floater.text, floater.color, floater.icon, x, max(area.y + 20, y), size, share, area
            )
    for name, (start, rolled) in show.high_rolls.items():
        actor = cast[name]
        at = actor.feet[0], max(area.y + 44, actor.feet[1] - actor.height - 14)
        paint_die(canvas, at, 76, rolled.sides, str(rolled.value), side_color(actor.who.side), time - start)
    _paint_cut_in(canvas, show, cast, area, time)
    paint_card(canvas, f"ROUND {show.markers.round}", area.move(0, -50), time - show.round_card)
