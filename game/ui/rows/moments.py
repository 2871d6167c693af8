"""What plays over the stage: aims, blows, rising numbers, and the big moments."""

from collections.abc import Mapping

from pygame import FRect, Vector2

from game.ui.kit import raster
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.figures import Pose
from game.ui.kit.palette import ELEMENT, GOLD, HP, INK, MOMENTUM, SP, TEXT, mix, side_color
from game.ui.kit.widgets import pill
from game.ui.motion import (
    FLOAT_TIME,
    LUNGE_TIME,
    SLASH,
    SPARK,
    ease,
    paint_card,
    paint_floater,
    rise,
    shudder,
)
from game.ui.rows.actors import chest, shoots
from game.ui.rows.layout import Layout, height_of
from game.ui.rows.stage import COMBO_TIME, CUT_IN_TIME, FLOURISH_TIME, Stage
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


def shake(stage: Stage, time: float) -> float:
    """How far everyone is jolted by a critical."""
    if stage.checked and stage.checked[1].outcome == "critical" and time - stage.checked[0] > LUNGE_TIME:
        return 2.5 * shudder((time - stage.checked[0] - LUNGE_TIME) / 2)
    return 0


def _paint_mark(canvas: Canvas, path: str, at: Point, size: float, color: str, opacity: float) -> None:
    body = f'<g transform="scale({size / 64})">{raster.filled(path, color, INK, 1)}</g>'
    canvas.shape(body, FRect(at[0] - size / 2, at[1] - size / 2, size, size), opacity)


def _paint_missiles(canvas: Canvas, stage: Stage, chests: Mapping[str, Point], time: float) -> None:
    if not (stage.checked and stage.declared and 0 <= (share := (time - stage.checked[0]) / LUNGE_TIME) < 1):
        return
    declared = stage.declared[1]
    user = stage.field.units[declared.unit]
    if declared.kind == "spell" or shoots(stage, user):
        for target in stage.checked[1].targets:
            x, y = Vector2(chests[user.id]).lerp(chests[target], share)
            canvas.glow(x, y, 44 if declared.kind == "spell" else 20, ELEMENT[declared.damage], 1)


def _paint_blows(canvas: Canvas, stage: Stage, chests: Mapping[str, Point], time: float) -> None:
    for unit, (start, blow) in stage.blows.items():
        if 0 <= (share := (time - start) / _BLOW_TIME) < 1:
            damage = blow.damage if isinstance(blow, Damaged) else "heal"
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
    canvas: Canvas, stage: Stage, chests: Mapping[str, Point], area: FRect, time: float
) -> None:
    """A critical is a star of rays, and a Burst a widening ring."""
    if not (stage.checked and stage.checked[1].outcome in ("critical", "burst")):
        return
    start, checked = stage.checked
    if not 0 <= (share := (time - start - LUNGE_TIME) / FLOURISH_TIME) < 1:
        return
    is_critical = checked.outcome == "critical"
    color = GOLD if is_critical else mix(SP, TEXT, 0.3)
    for x, y in (chests[target] for target in checked.targets):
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
    x, y = chests[checked.targets[0]]
    paint_floater(
        canvas, "CRITICAL!" if is_critical else "BURST!", color, "", x, y + 30 - rise(share), 40, share, area
    )


def _paint_combo(
    canvas: Canvas, stage: Stage, chests: Mapping[str, Point], layout: Layout, time: float
) -> None:
    """The token flies from the pool to whoever spends it."""
    if not (stage.combo and 0 <= (share := (time - stage.combo[0]) / COMBO_TIME) < 1):
        return
    spent = stage.combo[1]
    color, goal = MOMENTUM[spent.token.kind], chests[spent.unit]
    for lag, size in ((0.1, 20), (0.05, 28), (0, 44)):
        x, y = Vector2(layout.momentum.centerx, layout.stage.y + 20).lerp(goal, ease((share - lag) * 2.4))
        canvas.glow(x, y, size * 1.6, color, 0.8)
    if share < 0.5:
        canvas.disc(x, y, 22, INK, color, 2.5)
        canvas.icon(spent.token.kind, x, y, 26, color)
    else:
        canvas.glow(*goal, 130, color, 0.7)
    if share > 0.35:
        text = f"{spent.token.kind.upper()} COMBO{f' +{spent.token.bonus}' * bool(spent.token.bonus)}"
        paint_floater(
            canvas,
            text,
            color,
            spent.token.kind,
            goal[0],
            goal[1] - 96 - rise(share),
            32,
            share * 0.9,
            layout.stage,
        )


def _paint_band(canvas: Canvas, rect: FRect, color: str) -> None:
    w, h = rect.size
    streaks = "".join(f"M{(n * 397) % w} {20 + (n * 53) % (h - 40)}h{120 + n * 31 % 160}" for n in range(22))
    band = f"M0 22L{w} 0V{h - 22}L0 {h}Z"
    fill = raster.gradient(mix(color, INK, 0.55), INK, h) + raster.filled(band, "url(#g)", opacity=0.95)
    canvas.shape(
        fill
        + raster.stroke(streaks, color, 2, 0.3)
        + raster.stroke(f"M0 22L{w} 0M0 {h}L{w} {h - 22}", GOLD, 4),
        rect,
    )


def _paint_cut_in(canvas: Canvas, stage: Stage, area: FRect, time: float) -> None:
    if not (stage.declared and stage.declared[1].slot == "overdrive"):
        return
    start, declared = stage.declared
    if not 0 <= (share := (time - start) / CUT_IN_TIME) < 1:
        return
    unit = stage.field.units[declared.unit]
    forward = 1 if unit.side == "player" else -1
    # In fast, a slow drift, and out fast.
    slide = forward * (area.width * (ease(share * 7) - 1 + ease((share - 0.86) * 7)) + 40 * (share - 0.5))
    band = FRect(area.x, area.centery - 125, area.width, 210)
    with canvas.clipped(band.move(slide, 0).inflate(60, 0)):
        canvas.stamp(_paint_band, band, side_color(unit.side))
    x = area.centerx + slide
    canvas.figure(
        unit.identity.figure,
        x - 270 * forward,
        band.bottom + 36,
        310,
        Pose("right" if forward > 0 else "left", GOLD),
    )
    canvas.text("OVERDRIVE", x + 130 * forward, band.centery - 40, 24, GOLD, "display", 0.5, outlined=True)
    canvas.text(
        declared.name.upper(),
        x + 130 * forward,
        band.centery + 10,
        56,
        TEXT,
        "display",
        0.5,
        560,
        outlined=True,
    )


def paint_moments(
    canvas: Canvas, stage: Stage, feet: Mapping[str, Point], layout: Layout, time: float
) -> None:
    units, area = stage.field.units, layout.stage
    chests = {name: chest(units[name], at) for name, at in feet.items()}
    _paint_missiles(canvas, stage, chests, time)
    _paint_blows(canvas, stage, chests, time)
    _paint_flourish(canvas, stage, chests, area, time)
    for floater in stage.floaters:
        if 0 <= (share := (time - floater.time) / FLOAT_TIME) < 1:
            x, y = feet[floater.unit]
            head = y - height_of(units[floater.unit]) * 0.82
            y = (head - floater.rank * 30 if floater.big else head + 44 + floater.rank * 20) - rise(share)
            size = 34 if floater.big else 17
            paint_floater(
                canvas, floater.text, floater.color, floater.icon, x, max(area.y + 20, y), size, share, area
            )
    _paint_combo(canvas, stage, chests, layout, time)
    _paint_cut_in(canvas, stage, area, time)
    paint_card(canvas, f"ROUND {stage.field.markers.round}", area.move(0, -50), time - stage.round_card)
