"""What flashes over the board as a turn plays: struck squares, shots, rising numbers, the turn card."""

from pygame import Vector2

from game.ui.battle.shared.cut_in import paint_cut_in
from game.ui.battle.shared.motion import (
    FLOAT_TIME,
    LUNGE_TIME,
    SLASH,
    SPARK,
    is_calm,
    paint_card,
    paint_floater,
    paint_mark,
    rise,
)
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.board.poses import IMPACT_SCALE
from game.ui.battle.zobo.playback.choreography import CUT_IN_TIME
from game.ui.battle.zobo.playback.stage import Stage
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.palette import DAMAGE
from systems.mechanics.morale import WAYS

_SWEEP_TIME = 0.55
# A larger number would run into the one over the next square.
_LARGEST = 26


def paint_sweeps(canvas: Canvas, camera: Camera, stage: Stage, time: float) -> None:
    """On the floor, under the figures."""
    for start, attack in stage.sweeps:
        since = time - start
        if since < _SWEEP_TIME:
            fading = 1 - (since - LUNGE_TIME) / (_SWEEP_TIME - LUNGE_TIME)
            strength = 0.3 if is_calm() else 0.2 if since < LUNGE_TIME else round(6 * fading) / 10
            for square in attack.squares if strength else ():
                canvas.fill(camera.tile(square).inflate(-2, -2), DAMAGE[attack.color], strength)


def paint_blows(canvas: Canvas, camera: Camera, stage: Stage, time: float) -> None:
    def chest(square: Point) -> Point:
        x, y = camera.middle(square)
        return x, y + camera.height / 2 - 38 * camera.zoom

    for start, attack in stage.sweeps:
        since, color = time - start - LUNGE_TIME, DAMAGE[attack.color]
        if not (attack.squares and -0.09 < since < 0.2):
            continue
        attacker = stage.observation.units[attack.unit]
        if since < 0:
            far = Vector2(chest(attack.squares[-1]))
            in_line = any(len({at[axis] for at in (attacker.at, *attack.squares)}) == 1 for axis in (0, 1))
            if in_line and len(attack.squares) > 1 and not is_calm():
                x, y = far.lerp(chest(attacker.at), -since / 0.09)
                canvas.glow(x, y, 22 * camera.zoom, color, 1)
            continue
        struck = {square for unit in attack.targets for square in stage.observation.units[unit].squares}
        for square in attack.squares[:24]:
            mark = SPARK if square in struck else SLASH
            paint_mark(canvas, mark, chest(square), 60 * camera.zoom, color, 1 - since / 0.2)
    stage.impacts.paint(canvas, time, lambda impact: chest(impact.square), IMPACT_SCALE * camera.zoom)


def paint_floaters(canvas: Canvas, camera: Camera, stage: Stage, time: float) -> None:
    for floater in stage.floaters:
        share = (time - floater.time) / FLOAT_TIME
        if not 0 <= share < 1:
            continue
        size, view = min(_LARGEST, round(23 * floater.size)) if floater.big else 15, camera.viewport
        x, y = camera.middle(floater.at)
        # Numbers rise over the head and words hang under the feet, so that neither hides the other.
        if floater.big:
            y += camera.height / 2 - 62 * camera.zoom - rise(share)
            y = max(y, view.y + 17) + floater.rank * (24 if y < view.y + 70 else -24)
        else:
            y += camera.height / 2 + 12
            y = min(y, view.bottom - 10) + floater.rank * (-17 if y > view.bottom - 40 else 17)
        paint_floater(canvas, floater.text, floater.color, floater.icon, x, y, size, share, view)


def paint_turn_card(canvas: Canvas, camera: Camera, stage: Stage, time: float) -> None:
    if stage.turn_card is not None:
        paint_card(canvas, f"TURN {stage.observation.turn}", camera.viewport, time - stage.turn_card)


def paint_finisher(canvas: Canvas, camera: Camera, stage: Stage, time: float) -> None:
    if stage.cut_in and 0 <= (share := (time - stage.cut_in[0]) / CUT_IN_TIME) < 1:
        called = stage.cut_in[1]
        unit = stage.observation.units[called.unit]
        heading = f"{unit.name} · Finisher {WAYS[called.way]}"
        paint_cut_in(canvas, camera.viewport, share, unit.figure, unit.side, heading, called.name)
