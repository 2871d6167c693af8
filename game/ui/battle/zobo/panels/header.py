"""The strip along the top of a grid fight."""

from pygame import FRect

from components.units import Side
from game.ui.battle.shared.view import BattleHost
from game.ui.battle.zobo.sides import GUESS
from game.ui.kit import raster
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, ALLY, DIM, EDGE, ENEMY, GOLD, INK, PANEL, RAISED, SP, TEXT, mix

_PHASE_COLORS = {
    "EXECUTING": ALLY, "PREVIEW": SP, "REVIEW": SP, "MASTERMIND": ENEMY, "HAND OVER": TEXT, "GUESSING": GUESS,
    "ALL STUNNED": ALARM,
}  # fmt: skip
# A file's objective speaks to the heroes.
_MASTERMINDS_OBJECTIVE = "Fell or break every hero, and let none escape"
_MASTERMINDS_OBJECTIVE_WITH_GOALS = "Keep the heroes from their objective"


def review_spot(header: FRect) -> FRect:
    """Where the button for the last turn goes: just before the turn's number."""
    return FRect(header.centerx - 258, header.y + 7, 120, 28)


def paint_header(
    canvas: Canvas, rect: FRect, scene: BattleHost, turn: str, phase: str, side: Side, has_goals: bool
) -> None:
    scenario = scene.fight.scenario
    band = raster.gradient(RAISED, PANEL, rect.height) + raster.filled(
        f"M0 0H{rect.width}V{rect.height}H0Z", "url(#g)"
    )
    canvas.shape(band, rect)
    canvas.fill(FRect(0, rect.height - 1, rect.width, 1), EDGE)
    left, color = rect.centerx - 132, _PHASE_COLORS.get(phase, GOLD)
    end = review_spot(rect).x
    width = canvas.text(scenario.title.upper(), 16, 21, 20, TEXT, "display", room=end - 24)
    if end - 36 - width > 40:
        canvas.text(scenario.header.place, 28 + width, 22, 14, DIM, room=end - 36 - width)
    flag = raster.filled("M0 0H276L262 38H14Z", color) + raster.filled(
        "M0 0H108V38H14Z", mix(color, INK, 0.3)
    )
    canvas.shape(flag, FRect(left, 0, 276, 38))
    canvas.text(turn, left + 58, 19, 17, INK, "display", 0.5, room=88)
    canvas.text(phase, left + 186, 19, 20, INK, "display", 0.5)
    against = _MASTERMINDS_OBJECTIVE_WITH_GOALS if has_goals else _MASTERMINDS_OBJECTIVE
    objective = scenario.header.objective if side == "player" else against
    canvas.text(objective, rect.right - 228, 21, 14, TEXT, "medium", 1, room=left - 246)
    scene.paint_corner(canvas, rect.right - 214, 8)
