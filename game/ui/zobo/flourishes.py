"""What flashes over the board as a turn plays: struck squares, shots, rising numbers, the turn card."""

from pygame import Vector2

from game.ui.cut_in import paint_cut_in
from game.ui.kit import raster
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import DAMAGE, INK
from game.ui.motion import FLOAT_TIME, LUNGE_TIME, SLASH, SPARK, paint_card, paint_floater, rise
from game.ui.zobo.camera import Camera
from game.ui.zobo.choreography import CUT_IN_TIME
from game.ui.zobo.stage import Stage
from systems.mechanics.morale import WAYS

_SWEEP_TIME = 0.55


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
            mark = raster.filled(SPARK, color, INK, 1.5) if square in struck else raster.filled(SLASH, color)
            body = f'<g transform="scale({camera.zoom:.3f})">{mark}</g>'
            canvas.shape(body, camera.tile(square).move(0, -8 * camera.zoom), 1 - since / 0.2)


def paint_floaters(canvas: Canvas, camera: Camera, stage: Stage, time: float) -> None:
    for floater in stage.floaters:
        share = (time - floater.time) / FLOAT_TIME
        if not 0 <= share < 1:
            continue
        size, view = 26 if floater.big else 15, camera.viewport
        x, y = camera.middle(floater.at)
        # Numbers rise over the head and words hang under the feet, so that neither hides the other.
        if floater.big:
            y -= 34 * camera.zoom + rise(share)
            y = max(y, view.y + 14) + floater.rank * (23 if y < view.y + 70 else -23)
        else:
            y += camera.height / 2 + 12
            y = min(y, view.bottom - 10) + floater.rank * (-17 if y > view.bottom - 40 else 17)
        paint_floater(canvas, floater.text, floater.color, floater.icon, x, y, size, share, view)


def paint_turn_card(canvas: Canvas, camera: Camera, stage: Stage, time: float) -> None:
    if stage.turn_card is not None:
        paint_card(canvas, f"TURN {stage.picture.turn}", camera.viewport, time - stage.turn_card)


def paint_finisher(canvas: Canvas, camera: Camera, stage: Stage, time: float) -> None:
    if stage.cut_in and 0 <= (share := (time - stage.cut_in[0]) / CUT_IN_TIME) < 1:
        called = stage.cut_in[1]
        piece = stage.picture.pieces[called.unit]
        heading = f"{piece.name} · Finisher {WAYS[called.way]}"
        paint_cut_in(canvas, camera.viewport, share, piece.figure, piece.side, heading, called.name)
