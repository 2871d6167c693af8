"""Parts of the panels under the stage."""

import math
from collections.abc import Sequence

from pygame import FRect

from game.ui.battle.mechanics.widget import Meter
from game.ui.battle.stage.actors import Actor
from game.ui.kit import raster
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import DIM, EDGE, FAINT, GOLD, PANEL, TEXT, side_color
from game.ui.kit.units import brief, paint_face, paint_name
from game.ui.kit.widgets import bar
from systems.core.units import NamedUnit

# The height of a line of the party, and how many fit in its panel.
PARTY_LINE, PARTY_LINES = 41, 4


def paint_who(canvas: Canvas, row: FRect, actor: Actor, is_active: bool, name_y: float) -> None:
    """The face and the name in a line of the party."""
    is_down, face = actor.state != "up", FRect(row.x + 4, row.y + 4, 32, 32)
    if is_active:
        canvas.box(row, GOLD, GOLD, 4, 1.5, 0.12)
    paint_face(canvas, actor.who, face, GOLD if is_active else EDGE, is_down)
    color = GOLD if is_active else FAINT if is_down else TEXT
    paint_name(canvas, actor.who.name, face.right + 8, row.y + name_y, 15, color, 84)


def paint_meter(
    canvas: Canvas, cell: FRect, label: str, value: int, most: int, color: str, loss: int = 0
) -> None:
    """A named bar with its numbers, in a line of the party."""
    used = canvas.text(label, cell.x, cell.y + 13, 12, color, "display")
    room = cell.width - used - 4
    numbers = canvas.fitting([f"{value} / {most}"], room, 14, "medium") if cell.width > 70 else ""
    canvas.text(numbers or str(value), cell.right, cell.y + 13, 14, TEXT, "medium", 1, room=room)
    bar(canvas, FRect(cell.x, cell.y + 23, cell.width, 9), value, most, color, min(loss, value))


def paint_meter_cell(canvas: Canvas, cell: FRect, meter: Meter) -> None:
    """A mechanic's bar under its name and numbers. A ready one has only its name."""
    used, top, label = 0.0, cell.y + 13, meter.label.upper()
    if meter.is_ready:
        label = canvas.fitting((f"{label} READY", label), cell.width, 12, "display") or "READY"
    else:
        numbers = f"{meter.value} / {meter.most}" if meter.most and cell.width > 70 else meter.value
        used = canvas.text(numbers, cell.right, top, 14, TEXT, "medium", 1, room=cell.width * 0.6) + 2
        names = label, label.partition(" ")[0], label[:1]
        label = canvas.fitting(names, cell.width - used, 12, "display")
    canvas.text(label, cell.x, top, 12, meter.color, "display", room=cell.width - used)
    meter.paint(canvas, FRect(cell.x, top + 10, cell.width, 9))


def paint_meter_strip(canvas: Canvas, rect: FRect, meters: Sequence[Meter]) -> None:
    """Side by side, with no words."""
    shown = meters[: int(rect.width // 16)]
    for number, meter in enumerate(shown):
        pitch = (rect.width + 4) / len(shown)
        meter.paint(canvas, FRect(rect.x + number * pitch, rect.y, pitch - 4, rect.height))


def paint_note(canvas: Canvas, rect: FRect, title: str, text: str) -> None:
    """In the forecast's place, for a choice with no target."""
    canvas.panel(rect, EDGE, PANEL, line=1.5)
    canvas.text(title.upper(), rect.x + 14, rect.y + 18, 17, GOLD, "display", room=rect.width - 28)
    canvas.paragraph(text, rect.x + 14, rect.y + 38, rect.width - 28, 15, most=6)


def paint_forecast_frame(canvas: Canvas, rect: FRect, title: str, target: NamedUnit, others: int) -> FRect:
    """Returns the room for the arithmetic."""
    canvas.panel(rect, GOLD, "#3b3a3c", line=1.5)
    x, right = rect.x + 14, rect.right - 14
    used = canvas.text(title.upper(), x, rect.y + 18, 17, GOLD, "display", room=170)
    whom = f"→ {brief(target.name) if others else target.name}{f' +{others}' if others else ''}"
    canvas.text(whom, right, rect.y + 18, 15, side_color(target.side), "medium", 1, room=right - x - used - 8)
    return FRect(x + 94, rect.y + 32, right - x - 94, 116)


def paint_odds(canvas: Canvas, panel: FRect, percent: int, figure: str, label: str, tip: str) -> None:
    rect, angle = FRect(panel.x + 14, panel.y + 36, 80, 80), math.tau * min(percent, 99.9) / 100
    end = f"{40 + 35 * math.sin(angle):.1f} {40 - 35 * math.cos(angle):.1f}"
    arc = raster.stroke(f"M40 5A35 35 0 {int(percent > 50)} 1 {end}", GOLD, 7) if percent else ""
    canvas.shape(raster.stroke("M40 5a35 35 0 1 0 0.1 0", EDGE, 7) + arc, rect)
    canvas.text(
        figure, rect.centerx, rect.centery - 6, 23 if len(figure) < 5 else 17, TEXT, "display", 0.5, room=58
    )
    canvas.text(label, rect.centerx, rect.centery + 14, 13, DIM, align=0.5)
    if tip:
        canvas.targets.append(Target("odds", rect, tip=tip))


def paint_sum(
    canvas: Canvas, area: FRect, lines: Sequence[tuple[str, str]], label: str, total: str, color: str = TEXT
) -> None:
    pitch = min(19, (area.height - 28) / max(1, len(lines)))
    size = max(9, min(14, round(pitch - 1)))
    for number, (name, value) in enumerate(lines):
        y = area.y + (number + 0.5) * pitch
        width = canvas.text(value, area.right, y, size, TEXT, "medium", 1)
        tint = GOLD if name.endswith(("combo", "bonus")) else DIM
        canvas.text(name, area.x, y, size, tint, room=area.width - width - 6)
    canvas.fill(FRect(area.x, area.bottom - 26, area.width, 1), EDGE)
    width = canvas.text(total, area.right, area.bottom - 12, 22, color, "display", 1, room=92)
    canvas.text(label, area.x, area.bottom - 12, 15, TEXT, "medium", room=area.width - width - 6)
