"""Draws a table of outcomes, with a bar chart for the first row that differs if it is numbers."""

from pygame import FRect

from game.demos.table import OutcomeRow, OutcomeTable
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALLY, BACKGROUND, DIM, EDGE, GOLD, PANEL, RAISED, TEXT, mix

_HEAD, _ROW, _LEAST_CHART = 64, 54, 150
_TYPE = 30


def paint_table(canvas: Canvas, rect: FRect, table: OutcomeTable, lit: int | None = None) -> None:
    """`lit` is the column of the present setting. What differs from that column, or the first, is marked."""
    canvas.fill(rect, BACKGROUND)
    room = rect.inflate(-48, -24)
    longest = max(canvas.measure(text, _TYPE) for text in (table.title, *(row.label for row in table.rows)))
    left = min(max(longest + 32, room.width * 0.2), room.width * (0.42 if len(table.columns) < 4 else 0.3))
    width = (room.width - left) / len(table.columns)
    columns = [
        FRect(room.x + left + n * width, room.y, width, room.height) for n in range(len(table.columns))
    ]
    first = next((row for row in table.rows if row.differs), None)
    charted = first if first and first.amounts else None
    # A row of long texts gets more of the height.
    shares = {
        row: min(4, 1 + max(canvas.measure(text, _TYPE) for text in row.texts) // width)
        for row in table.rows
        if row is not charted
    }
    free, total = room.height - _HEAD, max(1, sum(shares.values()))
    pitch = min(_ROW, (free - _LEAST_CHART) / total) if charted else min(1.5 * _ROW, free / total)
    canvas.box(room.move_to(h=_HEAD), RAISED, radius=6)
    _paint_words(canvas, FRect(room.topleft, (left, _HEAD)), table.title, GOLD, 0)
    for n, column in enumerate(columns):
        if n == lit:
            canvas.box(column.move_to(h=_HEAD), mix(RAISED, ALLY, 0.2), ALLY, 6, 2)
        _paint_words(canvas, column.move_to(h=_HEAD), table.columns[n], TEXT)
    y = room.y + _HEAD
    for number, row in enumerate(table.rows):
        band = FRect(
            room.x,
            y,
            room.width,
            free - pitch * sum(shares.values()) if row is charted else pitch * shares[row],
        )
        if number % 2:
            canvas.fill(band, PANEL)
        _paint_words(canvas, band.move_to(w=left), row.label, TEXT, 0)
        for n, column in enumerate(columns):
            cell = column.move_to(y=band.y, h=band.height)
            is_marked = row.differs and (lit is None or row.texts[n] != row.texts[lit])
            color = DIM if row.cells[n] is None else GOLD if is_marked else TEXT
            if row is charted:
                _paint_bar(canvas, cell, row, n, color)
            elif row.amounts:
                size = min(36, pitch * 0.75)
                canvas.text(row.texts[n], *cell.center, size, color, "display", 0.5, cell.width - 12)
            else:
                _paint_words(canvas, cell, row.texts[n], color)
        y = band.bottom


def _paint_words(canvas: Canvas, rect: FRect, text: str, color: str, align: float = 0.5) -> None:
    """As large as fits."""
    room = rect.width - 24
    for size in range(_TYPE, 13, -2):
        lines = canvas.wrap(text, room, size, "medium")
        if len(lines) * size * 1.1 <= rect.height - 4 and " ".join(lines) == text:
            break
    most = max(1, int(rect.height / (size * 1.1)))
    lines = (*lines[: most - 1], " ".join(lines[most - 1 :])) if len(lines) > most else lines
    for number, line in enumerate(lines):
        y = rect.centery + (number + 0.5 - len(lines) / 2) * size * 1.1
        canvas.text(line, rect.x + 12 + room * align, y, size, color, "medium", align, room)


def _paint_bar(canvas: Canvas, cell: FRect, row: OutcomeRow, column: int, color: str) -> None:
    numbers = row.amounts
    top, bottom, value = max(0, *numbers), min(0, *numbers), numbers[column]
    room = FRect(cell.x, cell.y + 56, cell.width, cell.height - 64)
    unit = room.height / (top - bottom or 1)
    zero, width = room.y + top * unit, min(150, cell.width * 0.6)
    bar = FRect(cell.centerx - width / 2, zero - max(0, value) * unit, width, abs(value) * unit)
    canvas.fill(bar, GOLD if color == GOLD else ALLY)
    canvas.fill(FRect(cell.x, zero, cell.width, 2), EDGE)
    canvas.text(row.texts[column], cell.centerx, bar.y - 26, 46, color, "display", 0.5, cell.width - 12)
