"""The board of bars: what pays for a heal, and who gains by it."""

from pygame import FRect

from game.campaign.model.state import BARS
from game.ui.kit.campaign_looks import BAR_COLORS
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, GOLD, HP, TEXT
from game.ui.kit.widgets import portrait
from game.ui.slides.between.shot import INSIDE, Shot, arrow, card, paint_gauge, paint_title
from systems.core.text import capitalized

_BETWEEN = 100


def _paint_rows(canvas: Canvas, area: FRect, shot: Shot, rows: list[tuple[int, str]], is_lit: bool) -> None:
    pitch = min(132, area.height / len(rows))
    for number, (hero, name) in enumerate(rows):
        rect = FRect(area.x, area.centery + (number - len(rows) / 2) * pitch + 3, area.width, pitch - 6)
        record, side = shot.moment.after[hero].hero, min(96, rect.height - 14)
        card(canvas, rect, is_lit, BAR_COLORS[name])
        portrait(canvas, record.figure, "player", FRect(rect.x + 12, rect.centery - side / 2, side, side))
        x, height, is_tall = rect.x + side + 28, min(42, rect.height - 8), rect.height > 80
        if is_tall:
            canvas.text(record.name, x, rect.centery - 24, 30, TEXT, "medium")
        gauge = FRect(x, rect.centery - height / 2 + 17 * is_tall, rect.right - 14 - x, height)
        paint_gauge(canvas, gauge, shot, hero, name)


def paint_bars(canvas: Canvas, shot: Shot) -> None:
    moment = shot.moment
    every = [(hero, name) for hero in range(len(moment.after)) for name in BARS]
    paying = [row for row in every if shot.ends(*row)[1] < shot.ends(*row)[0]]
    gaining = [row for row in every if shot.ends(*row)[1] > shot.ends(*row)[0]]
    if paying and gaining and moment.type in ("field", "endure"):
        paint_title(canvas, "heart", moment.fields["name"], HP)
        top = INSIDE.move_to(h=132 if len(gaining) > 1 else (INSIDE.height - _BETWEEN) / 2)
        _paint_rows(canvas, top, shot, paying, True)
        arrow(canvas, (150, top.bottom + _BETWEEN / 2), "down", size=76)
        price = shot.ends(*paying[0])[0] - shot.ends(*paying[0])[1]
        words = f"{price} {paying[0][1].upper()} for {moment.fields['heal']} HP{' each' * (len(gaining) > 1)}"
        canvas.text(words, 210, top.bottom + _BETWEEN / 2, 46, GOLD, "display", room=490)
        rest = INSIDE.move_to(y=top.bottom + _BETWEEN, h=INSIDE.height - top.height - _BETWEEN)
        _paint_rows(canvas, rest, shot, gaining, True)
        return
    area = INSIDE.copy()
    if moment.type == "refused":
        paint_title(canvas, "blocked", f"{moment.fields['name']} is refused", ALARM)
        canvas.text(
            capitalized(moment.fields["reason"]), area.centerx, 470, 44, ALARM, "medium", 0.5, area.width
        )
        area.height -= 76
    else:
        paint_title(canvas, "heart", "Between two fights", HP)
    _paint_rows(canvas, area, shot, [row for row in every if row in shot.bars_in_play], False)
