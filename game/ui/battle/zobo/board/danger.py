"""The wash on the squares that hidden orders could strike. It has no hatch, so it never looks like a tell."""

from collections.abc import Mapping

from components.grid import Square
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.board.marks import paint_area
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import DAMAGE


def paint_danger(canvas: Canvas, camera: Camera, strikes: Mapping[Square, int]) -> None:
    """`strikes` is the most damage on each square in one step."""
    for square, damage in strikes.items():
        paint_area(canvas, camera, (square,), DAMAGE["red"], 0.08 + 0.04 * min(4, damage // 8))
