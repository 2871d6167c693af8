"""Along the top: the five phases, and who could use the momentum on the table."""

from pygame import FRect

from components.momentum import Token
from game.ui.kit import raster
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALLY, DIM, EDGE, GOLD, INK, PANEL, TEXT
from systems.rows.legality import PHASE_NAMES
from systems.rows.state import RowsState, RowsUnit


def paint_phases(canvas: Canvas, area: FRect, phase: int | None) -> None:
    width, height = area.width / len(PHASE_NAMES), area.height
    arrow = f"M1 1H{width - 2}L{width + 6} {height / 2}L{width - 2} {height - 1}H1L9 {height / 2}Z"
    for number, name in enumerate(PHASE_NAMES):
        rect = FRect(area.x + number * width, area.y, width + 8, height)
        passed = phase is not None and number < phase
        canvas.shape(raster.filled(arrow, GOLD if number == phase else PANEL, EDGE, opacity=0.95), rect)
        color = INK if number == phase else DIM if passed else TEXT
        x = rect.centerx + (7 if passed else 0)
        canvas.text(name, x, rect.centery, 14, color, "display" if number == phase else "medium", 0.5)
        if passed:
            canvas.icon("check", rect.x + 19, rect.centery, 11, ALLY)


def could_use(field: RowsState, token: Token) -> list[RowsUnit]:
    """The allies with a turn still to come, and an unspent combo for this momentum."""
    return [
        unit
        for unit in field.units.values()
        if unit.side == token.side
        and unit.id != token.maker
        and unit.present
        and unit.id not in field.markers.done
        and any(
            kind == token.kind
            and ability.id not in unit.reserves.comboed
            and unit.dazed == (ability.slot == "dazed")
            for ability in unit.kit.abilities
            for kind, _ in ability.combos
        )
    ]
