"""What flashes over the board as a turn plays: struck squares, shots, rising numbers, the turn card."""

from pygame import FRect, Vector2

from game.ui.kit import raster
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import DAMAGE, GOLD, INK, TEXT, mix
from game.ui.zobo.camera import Camera
from game.ui.zobo.choreography import LUNGE_TIME
from game.ui.zobo.stage import Stage

_SWEEP_TIME, _FLOAT_TIME, _CARD_TIME = 0.55, 1.0, 0.75
_SLASH = "M8 44Q20 12 56 6Q28 22 8 44Z"
_SPARK = "M32 4l5 17l17 -7l-11 14l15 9l-18 1l-1 16l-9 -14l-15 9l7 -16l-16 -6l18 -3Z"


def paint_sweeps(canvas: Canvas, camera: Camera, stage: Stage, time: float) -> None:
    """On the floor, under the figures."""
    for start, attack in stage.sweeps:
        since = time - start
        if since < _SWEEP_TIME:
            strength = (
                0.2 if since < LUNGE_TIME else 0.6 * (1 - (since - LUNGE_TIME) / (_SWEEP_TIME - LUNGE_TIME))
            )
            for square in attack.squares:
                canvas.fill(
                    camera.tile(square).inflate(-2, -2), DAMAGE[attack.color], round(strength * 10) / 10
                )


def paint_blows(canvas: Canvas, camera: Camera, stage: Stage, time: float) -> None:
    for start, attack in stage.sweeps:
        since, color = time - start - LUNGE_TIME, DAMAGE[attack.color]
        if not (attack.squares and -0.09 < since < 0.2):
            continue
        attacker = stage.picture.pieces[attack.unit]
        if since < 0:
            far = Vector2(camera.middle(attack.squares[-1]))
            in_line = any(len({at[axis] for at in (attacker.at, *attack.squares)}) == 1 for axis in (0, 1))
            if in_line and len(attack.squares) > 1:
                x, y = far.lerp(camera.middle(attacker.at), -since / 0.09)
                canvas.glow(x, y - 10 * camera.zoom, 22 * camera.zoom, color, 1)
            continue
        struck = {square for unit in attack.targets for square in stage.picture.pieces[unit].squares}
        for square in attack.squares[:24]:
            mark = (
                raster.filled(_SPARK, color, INK, 1.5) if square in struck else raster.filled(_SLASH, color)
            )
            body = f'<g transform="scale({camera.zoom:.3f})">{mark}</g>'
            canvas.shape(body, camera.tile(square).move(0, -8 * camera.zoom), 1 - since / 0.2)


def paint_floaters(canvas: Canvas, camera: Camera, stage: Stage, time: float) -> None:
    for floater in stage.floaters:
        share = (time - floater.time) / _FLOAT_TIME
        if not 0 <= share < 1:
            continue
        size, view = 26 if floater.big else 15, camera.viewport
        x, y = camera.middle(floater.at)
        # Numbers rise over the head and words hang under the feet, so that neither hides the other.
        if floater.big:
            y -= 34 * camera.zoom + 18 * (1 - (1 - share) ** 3)
            y = max(y, view.y + 14) + floater.rank * (23 if y < view.y + 70 else -23)
        else:
            y += camera.height / 2 + 12
            y = min(y, view.bottom - 10) + floater.rank * (-17 if y > view.bottom - 40 else 17)
        width = canvas.measure(floater.text, size, "display") + (size * 0.85 if floater.icon else 0)
        x = max(camera.viewport.x + 2, min(x - width / 2, camera.viewport.right - width - 6))
        opacity = min(1, (1 - share) * 4)
        if floater.icon:
            for color, drop in ((INK, 1.5), (floater.color, 0)):
                icon = raster.icon(floater.icon, color, canvas.px(size * 0.75))
                canvas.put_faded(icon, x + drop, y - size * 0.37 + drop, opacity)
            x += size * 0.85
        canvas.text(
            floater.text,
            x,
            y,
            size,
            mix(floater.color, TEXT, 0.35),
            "display",
            outlined=True,
            opacity=opacity,
        )


def paint_turn_card(canvas: Canvas, camera: Camera, stage: Stage, time: float) -> None:
    if stage.turn_card is None or not 0 <= (share := (time - stage.turn_card) / _CARD_TIME) < 1:
        return
    opacity = min(1, share * 6, (1 - share) * 6)
    band = FRect(camera.viewport.x, camera.viewport.centery - 32, camera.viewport.width, 64)
    canvas.fill(band, INK, round(opacity * 3) / 4)
    for y in (band.y, band.bottom - 2):
        canvas.fill(FRect(band.centerx - 200 * opacity, y, 400 * opacity, 2), GOLD)
    slide = 30 * (0.5 - share)
    canvas.text(
        f"TURN {stage.picture.turn}",
        band.centerx + slide,
        band.centery,
        36,
        TEXT,
        "display",
        0.5,
        opacity=opacity,
    )
