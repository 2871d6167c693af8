"""The wash on the squares that hidden orders could strike. It has no hatch, so it never looks like a tell."""

from bisect import bisect
from collections.abc import Mapping

from components.grid import Square
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.board.marks import paint_area, paint_outline
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import DAMAGE, ENEMY, INK
from systems.zobo.board import GridUnit
from systems.zobo.danger import untold_reach
from systems.zobo.observation import GridObservation

# The damage at which each deeper tone begins, and every tone's opacity.
_GRADES, _TONES = (12, 24, 45), (0.06, 0.12, 0.19, 0.27)
# A larger reach has only its outline, as a number on every square would be noise.
_MOST_NUMBERED = 16


def tone(damage: int) -> float:
    return _TONES[bisect(_GRADES, damage)]


def paint_danger(canvas: Canvas, camera: Camera, strikes: Mapping[Square, int]) -> None:
    """`strikes` is the most damage on each square in one step."""
    for square, damage in strikes.items():
        paint_area(canvas, camera, (square,), DAMAGE["red"], tone(damage))


def paint_untold_reach(canvas: Canvas, camera: Camera, picture: GridObservation, monster: GridUnit) -> None:
    """The squares that its untold attacks cover from where it is drawn, each with their most damage."""
    reach = untold_reach(picture, monster, monster.at)
    paint_outline(canvas, camera, [*reach, *monster.squares] if reach else (), ENEMY)
    for square, damage in reach.items() if camera.zoom >= 0.6 and len(reach) <= _MOST_NUMBERED else ():
        # In the one corner that the tells leave free.
        x, y = camera.tile(square).move(-12, -12).bottomright
        canvas.disc(x, y, 9, INK)
        canvas.text(str(damage), x, y, 12, ENEMY, "medium", 0.5, room=18)
