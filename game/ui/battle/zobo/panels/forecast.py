"""The panel beside the board that shows one note and its arithmetic."""

from pygame import FRect

from game.ui.battle.zobo.prediction.notes import Note
from game.ui.kit.canvas import Canvas, Target, leading
from game.ui.kit.keys import reworded
from game.ui.kit.palette import ALLY, BACKGROUND, DIM, EDGE, PANEL, TEXT, mix
from game.ui.kit.widgets import Command, button


def paint_forecast(canvas: Canvas, rect: FRect, note: Note, pager: Command | None) -> None:
    plain = note.color == DIM
    canvas.panel(rect, EDGE if plain else note.color, mix(note.color, PANEL, 0.82), line=1 if plain else 1.5)
    x, right, room = rect.x + 14, rect.right - 14, rect.width - 28
    canvas.icon(note.icon, x + 7, rect.y + 20, 17, note.color)
    _paint_title(canvas, note.title, x + 22, rect.y + 20, room - 16)
    foot = rect.bottom - 8
    if pager:
        foot -= 26
        button(canvas, FRect(right - 106, foot + 3, 112, 24), pager, size=13)
    if note.certain is not None:
        foot -= 0 if pager else 22
        _paint_certainty(canvas, x, foot + 15, note.certain)
    if not note.rows:
        y = rect.y + 40 + canvas.paragraph(note.text, x, rect.y + 40, room, 15, TEXT, most=7)
    else:
        canvas.text(note.text, x, rect.y + 41, 14, DIM, room=room)
        y = _paint_arithmetic(canvas, FRect(x, rect.y + 52, room, foot - rect.y - 52), note)
    _paint_advice(canvas, FRect(x - 4, y, room + 8, foot - y), reworded(note.advice))


def _paint_title(canvas: Canvas, title: str, x: float, y: float, room: float) -> None:
    if canvas.fitting((title.upper(),), room, 15, "display"):
        canvas.text(title.upper(), x, y, 15, TEXT, "display", room=room)
    else:
        canvas.text(title, x, y, 16, TEXT, "medium", room=room)


def _paint_advice(canvas: Canvas, area: FRect, advice: str) -> None:
    """At the foot of `area`. What has no room there is in its tooltip."""
    most, room = int((area.height - 6) // leading(13)), area.width - 14
    wordings = advice, f"{advice.partition('. ')[0]}.", "Point here for more."
    shown = next((text for text in wordings if len(canvas.wrap(text, room, 13)) <= most), "")
    if advice and shown:
        tall = len(canvas.wrap(shown, room, 13)) * leading(13) + 6
        rect = FRect(area.x, area.bottom - tall, area.width, tall)
        canvas.fill(rect, BACKGROUND, 0.7)
        canvas.paragraph(shown, rect.x + 7, rect.y + 3, room, 13, ALLY)
        if shown != advice:
            canvas.targets.append(Target("advice", rect, tip=advice))


def _paint_certainty(canvas: Canvas, x: float, y: float, certain: bool) -> None:
    canvas.icon("check" if certain else "question", x + 6, y, 13, ALLY if certain else DIM)
    canvas.text("CERTAIN" if certain else "POSSIBLE", x + 18, y, 12, ALLY if certain else DIM, "display")


def _paint_arithmetic(canvas: Canvas, area: FRect, note: Note) -> float:
    """Returns where it ends."""
    for_advice = (
        len(canvas.wrap(reworded(note.advice), area.width - 6, 13)) * leading(13) + 7 if note.advice else 0
    )
    pitch = max(
        min(15, (area.height - 36) / len(note.rows)),
        min(21, (area.height - 36 - for_advice) / len(note.rows)),
    )
    size, y = min(15, round(pitch - 2)), area.y
    for label, figure in note.rows:
        width = canvas.text(figure, area.right, y + pitch / 2, size + 1, TEXT, "medium", 1)
        canvas.text(label, area.x, y + pitch / 2, size, room=area.width - width - 6)
        y += pitch
    canvas.fill(FRect(area.x, y + 2, area.width, 1), EDGE)
    width = canvas.text(note.total, area.right, y + 19, 26, note.color, "display", 1, room=110)
    bars = note.bars.split("\n")
    for number, line in enumerate(bars):
        size = {1: 17, 2: 14}.get(len(bars), 12)
        middle = y + 20 + (number - (len(bars) - 1) / 2) * size
        canvas.text(line, area.x, middle, size, TEXT, "medium", room=area.width - width - 6)
    return y + 36
