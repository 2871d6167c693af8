"""A monster's card, at any height and either width."""

from pygame import FRect

from components.grid import COLORS, Plan
from game.ui.battle.zobo.panels.cards import (
    STATES,
    Card,
    paint_actions,
    paint_figures,
    paint_gauges,
    paint_pips,
    paint_statuses,
)
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import BACKGROUND, DAMAGE, DIM, EDGE, ENEMY, FAINT, GOLD, PANEL, SP, TEXT
from game.ui.kit.toggles import card_panel
from game.ui.kit.units import paint_face, paint_name
from game.ui.kit.widgets import bar, keycap
from systems.core.arithmetic import number_text, plain
from systems.zobo.board import GridUnit


def paint_monster(canvas: Canvas, rect: FRect, card: Card) -> None:
    unit = card.unit
    if card.selected:
        card_panel(canvas, rect, True)
    else:
        edge, top = ("#6b4038", "#35242c") if unit.present else (EDGE, PANEL)
        canvas.panel(rect, edge, top, cut=9 if rect.height > 60 else 6)
    target, rect = card.target(rect), paint_gauges(canvas, rect, card)
    full, narrow, with_resistances = rect.height >= 100, rect.width < 200, rect.height >= 70
    small = 26 if narrow else min(40, rect.height - (34 if with_resistances else 14))
    face = FRect(rect.x + 10, rect.y + 10, 52, 52) if full else FRect(rect.x + 7, rect.y + 7, small, small)
    paint_face(canvas, unit, face, GOLD if card.selected else "#8a5040", not unit.present, card.tag)
    paint_statuses(canvas, unit, face)
    x = face.right + (5 if narrow else 9)
    right = rect.right - (6 if narrow else 10)
    color = GOLD if card.selected else ENEMY if unit.present else FAINT
    state, tint = STATES.get(unit.state, (f"Level {unit.level}", DIM))
    if full:
        cap = keycap(canvas, card.key, right, rect.y + 19)
        paint_name(canvas, unit.name, x, rect.y + 19, 17, color, right - x - cap - 4)
        canvas.text(state, x, rect.y + 39, 14, tint)
        paint_figures(canvas, card, right, rect.y + 39, 90)
        gauge = FRect(x, rect.y + 51, right - x, 10)
    elif narrow:
        cap = keycap(canvas, card.key, x + 16, rect.y + 28)
        canvas.text(unit.name, x, rect.y + 12, 13, color, "medium", room=right - x)
        if unit.state == "ok":
            paint_figures(canvas, card, right, rect.y + 28, right - x - cap)
        else:
            canvas.text(state, right, rect.y + 28, 13, tint, align=1)
        gauge = FRect(face.x, rect.y + 38, right - face.x, 8)
    else:
        if unit.state == "ok":
            width = paint_figures(canvas, card, right, rect.y + 16, 70)
        else:
            width = canvas.text(state, right, rect.y + 16, 14, tint, align=1)
        paint_name(canvas, unit.name, x, rect.y + 16, 14, color, right - x - width - 4)
        cap = keycap(canvas, card.key, right + 2, rect.y + 35)
        gauge = FRect(x, rect.y + 27, right - x - cap - (2 if cap else 0), 9)
    bar(canvas, gauge, unit.hp, unit.max_hp, ENEMY, card.loss[0])
    if unit.sp is not None:
        bar(canvas, FRect(gauge.x, gauge.bottom - 1, gauge.width, 5), unit.sp, unit.max_sp, SP, card.loss[1])
    if card.plan is not None and unit.state == "ok":
        # Its own side needs the actions left more than the resistances.
        if narrow:
            if card.plan != Plan():
                canvas.disc(face.x + 3, face.y + 3, 7, BACKGROUND, GOLD, 1)
                canvas.icon("check", face.x + 3, face.y + 3, 10, GOLD)
        elif rect.height < 62:
            paint_pips(canvas, card, FRect(gauge.x, gauge.bottom + 5, gauge.width, 5))
        else:
            y = (gauge.bottom + rect.bottom) / 2
            paint_actions(canvas, card, face.x + 2 if with_resistances else x, right, y)
    elif not (narrow or with_resistances):
        if rect.height >= 54 and unit.sp is None:
            _paint_resistances(canvas, unit, FRect(x, rect.bottom - 15, right - x + 4, 13), 12)
    elif not narrow:
        height, margin = (26, 10) if full else (20, 5)
        row = FRect(rect.x + 10, rect.bottom - height - margin, rect.width - 20, height)
        _paint_resistances(canvas, unit, row)
    canvas.targets.append(target)


def _paint_resistances(canvas: Canvas, unit: GridUnit, row: FRect, size: float = 14) -> None:
    pitch = (row.width + 4) / len(COLORS)
    for column, (color, ratio) in enumerate(zip(COLORS, unit.sheet.resist, strict=True)):
        x, factor = row.x + column * pitch, plain(ratio)
        canvas.fill(FRect(x, row.y, pitch - 4, row.height), BACKGROUND, 0.7)
        middle = 11 if size > 12 else 6
        canvas.icon(color, x + middle, row.centery, size - 1, DAMAGE[color])
        tint = GOLD if factor > 1 else TEXT if factor == 1 else DIM
        left, room = x + middle * 1.85 + 1, pitch - 2 * middle - 3
        canvas.text(f"×{number_text(factor)}", left, row.centery, size, tint, "medium", room=room)
