"""The panel beside the board that shows one note and its arithmetic."""

from pygame import FRect

from game.ui.kit.canvas import Canvas, leading
from game.ui.kit.palette import ALLY, BACKGROUND, DIM, EDGE, PANEL, TEXT, mix
from game.ui.kit.widgets import Command, button
from game.ui.zobo.notes import Note
from systems.core.arithmetic import term_text


def paint_forecast(canvas: Canvas, rect: FRect, note: Note, pager: Command | None) -> None:
    plain = note.color == DIM
    canvas.panel(rect, EDGE if plain else note.color, mix(note.color, PANEL, 0.82), line=1 if plain else 1.5)
    x, right, room = rect.x + 14, rect.right - 14, rect.width - 28
    canvas.icon(note.icon, x + 7, rect.y + 20, 17, note.color)
    canvas.text(note.title.upper(), x + 22, rect.y + 20, 15, TEXT, "display", room=room - 16)
    foot = rect.bottom - 8
    if pager:
        foot -= 26
        button(canvas, FRect(right - 106, foot + 3, 112, 24), pager, size=13)
    if note.certain is not None and pager:
        _paint_certainty(canvas, x, foot + 15, note.certain)
    if not note.terms:
        y = rect.y + 40 + canvas.paragraph(note.text, x, rect.y + 40, room, 15, TEXT, most=6)
    else:
        canvas.text(note.text, x, rect.y + 41, 14, DIM, room=room)
        y = _paint_arithmetic(canvas, FRect(x, rect.y + 52, room, foot - rect.y - 52), note)
    advice = note.advice or ("Certain, short of a hidden attack." if note.certain and not pager else "")
    fits = int((foot - y - 8) // leading(13))
    if advice and fits > 0:
        tall = min(fits, len(canvas.wrap(advice, room - 8, 13))) * leading(13) + 8
        canvas.fill(FRect(x - 4, foot - tall, room + 8, tall), BACKGROUND, 0.7)
        canvas.paragraph(advice, x + 4, foot - tall + 4, room - 8, 13, ALLY, most=fits)


def _paint_certainty(canvas: Canvas, x: float, y: float, certain: bool) -> None:
    canvas.icon("check" if certain else "question", x + 6, y, 13, ALLY if certain else DIM)
    canvas.text("CERTAIN" if certain else "POSSIBLE", x + 18, y, 12, ALLY if certain else DIM, "display")


def _paint_arithmetic(canvas: Canvas, area: FRect, note: Note) -> float:
    """Returns where it ends."""
    for_advice = 42 if note.advice else 0
    pitch = max(
        min(15, (area.height - 36) / len(note.terms)),
        min(21, (area.height - 36 - for_advice) / len(note.terms)),
    )
    size, y = min(15, round(pitch - 2)), area.y
    for term in note.terms:
        width = canvas.text(term_text(term), area.right, y + pitch / 2, size + 1, TEXT, "medium", 1)
        canvas.text(term.label, area.x, y + pitch / 2, size, room=area.width - width - 6)
        y += pitch
    canvas.fill(FRect(area.x, y + 2, area.width, 1), EDGE)
    width = canvas.text(note.total, area.right, y + 19, 26, note.color, "display", 1, room=110)
    bars = note.bars.split("\n")
    for number, line in enumerate(bars):
        middle = y + 20 + (number - (len(bars) - 1) / 2) * 15
        canvas.text(
            line, area.x, middle, 17 if len(bars) == 1 else 14, TEXT, "medium", room=area.width - width - 6
        )
    return y + 36
