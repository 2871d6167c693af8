"""A monster's card, at any height and either width."""

from pygame import FRect

from components.grid import COLORS, Plan
from game.ui.battle.zobo.panels.cards import (
    Card,
    paint_actions,
    paint_figures,
    paint_gauges,
    paint_pips,
    paint_statuses,
    paint_traits,
    state_of,
)
from game.ui.battle.zobo.panels.phase_notes import phase_label, thresholds_ahead
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import (
    BACKGROUND,
    DAMAGE,
    DIM,
    EDGE,
    ENEMY,
    FAINT,
    GOLD,
    INK,
    PANEL,
    RAISED,
    SP,
    TEXT,
    side_color,
)
from game.ui.kit.toggles import card_panel
from game.ui.kit.units import paint_face, paint_name
from game.ui.kit.widgets import bar, keycap
from systems.core.arithmetic import number_text, plain
from systems.zobo.board import GridUnit


def _standing(unit: GridUnit) -> tuple[str, str]:
    """The line under its name."""
    if unit.sheet.part_of:
        plain_state = f"Shares {unit.sheet.shares}%" if unit.sheet.shares else "Part"
    else:
        plain_state = "Thing" if unit.side == "neutral" else phase_label(unit) or f"Level {unit.level}"
    return state_of(unit) or (plain_state, GOLD if unit.phases else DIM)


def _paint_thresholds(canvas: Canvas, unit: GridUnit, gauge: FRect) -> None:
    for hp in thresholds_ahead(unit):
        x = gauge.x + 1 + (gauge.width - 2) * hp / unit.max_hp
        canvas.fill(FRect(x - 2, gauge.y - 2, 4, gauge.height + 4), INK)
        canvas.fill(FRect(x - 1, gauge.y - 2, 2, gauge.height + 4), TEXT)


def _badge(unit: GridUnit) -> str:
    """For a card with no room for `_standing`."""
    if unit.phases:
        return phase_label(unit).removeprefix("Phase ")
    return f"{unit.sheet.shares}%" if unit.sheet.shares else ""


def paint_monster(canvas: Canvas, rect: FRect, card: Card) -> None:
    unit, hue = card.unit, side_color(card.unit.side)
    if unit.sheet.part_of and rect.width >= 200:
        # It hangs from its owner's card, which is above.
        canvas.fill(FRect(rect.x + 5, rect.y, 2, rect.height / 2), ENEMY)
        canvas.fill(FRect(rect.x + 5, rect.centery - 1, 9, 2), ENEMY)
        rect = FRect(rect.x + 14, rect.y, rect.width - 14, rect.height)
    if card.selected:
        card_panel(canvas, rect, True)
    else:
        edge, top = (EDGE, RAISED) if unit.side == "neutral" else ("#6b4038", "#35242c")
        edge, top = (edge, top) if unit.present else (EDGE, PANEL)
        canvas.panel(rect, edge, top, cut=9 if rect.height > 60 else 6)
    canvas.targets.append(card.target(rect))
    rect = paint_gauges(canvas, rect, card)
    full, narrow, with_resistances = rect.height >= 100, rect.width < 200, rect.height >= 70
    small = 26 if narrow else min(40, rect.height - (34 if with_resistances else 14))
    face = FRect(rect.x + 10, rect.y + 10, 52, 52) if full else FRect(rect.x + 7, rect.y + 7, small, small)
    paint_face(
        canvas,
        unit,
        face,
        GOLD if card.selected else EDGE if unit.side == "neutral" else "#8a5040",
        not unit.present,
        card.tag,
    )
    paint_statuses(canvas, unit, face)
    x = face.right + (5 if narrow else 9)
    right = rect.right - (6 if narrow else 10)
    color = GOLD if card.selected else hue if unit.present else FAINT
    state, tint = _standing(unit)
    if full:
        cap = keycap(canvas, card.key, right, rect.y + 19)
        cap += paint_traits(canvas, unit, right - cap - 2, rect.y + 19)
        paint_name(canvas, unit.name, x, rect.y + 19, 17, color, right - x - cap - 4)
        width = paint_figures(canvas, card, right, rect.y + 39, 90)
        canvas.text(state, x, rect.y + 39, 14, tint, room=right - x - width - 2)
        gauge = FRect(x, rect.y + 51, right - x, 10)
    elif narrow:
        cap = keycap(canvas, card.key, x + 16, rect.y + 28)
        # On the face's corner, as the name needs all of its line.
        paint_traits(canvas, unit, x + 2, rect.y + 30)
        signs = 14 if unit.sheet.part_of else 0
        if signs:
            canvas.icon("part", right - 6, rect.y + 12, 12, DIM)
        canvas.text(unit.name, x, rect.y + 12, 13, color, "medium", room=right - x - signs)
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
        width += paint_traits(canvas, unit, right - width - 2, rect.y + 16)
        paint_name(canvas, unit.name, x, rect.y + 16, 14, color, right - x - width - 4)
        cap = keycap(canvas, card.key, right + 2, rect.y + 35)
        if badge := _badge(unit):
            used = canvas.text(badge, right - cap, rect.y + 31, 12, tint, "display", 1)
            canvas.icon("phase" if unit.phases else "part", right - cap - used - 8, rect.y + 31, 12, tint)
            cap += used + 16
        gauge = FRect(x, rect.y + 27, right - x - cap - (2 if cap else 0), 9)
    bar(canvas, gauge, unit.hp, unit.max_hp, hue, card.loss[0])
    _paint_thresholds(canvas, unit, gauge)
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
