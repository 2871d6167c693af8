"""The card of a hero or a monster, at any height."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace
from pygame import FRect

from components.grid import COLORS, Plan
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import (
    ALARM,
    ALLY,
    BACKGROUND,
    DAMAGE,
    DIM,
    EDGE,
    ENEMY,
    FAINT,
    GOLD,
    HP,
    MADNESS,
    PANEL,
    SP,
    TEXT,
)
from game.ui.kit.widgets import bar, keycap, portrait
from game.ui.zobo import gauges
from game.ui.zobo.actors import STATUS_ICONS
from game.ui.zobo.sheet import summary
from systems.core.arithmetic import number_text, plain
from systems.zobo.legality import left
from systems.zobo.picture import Piece

_STATES = {
    "dead": ("Fallen", FAINT),
    "escaped": ("Escaped", ALLY),
    "insane": ("Insane", MADNESS),
    "waiting": ("Next turn", DIM),
}


@dataclass(frozen=True)
class Card:
    piece: Piece
    press: Callable[[Piece], object]
    selected: bool = False
    plan: Plan | None = None
    loss: tuple[int, int] = (0, 0)
    doubted: bool = False
    # The key that picks it.
    key: str = ""

    @property
    def fingerprint(self) -> tuple[object, ...]:
        piece = self.piece
        return (
            piece.id,
            piece.hp,
            piece.sp,
            piece.state,
            piece.charges,
            piece.statuses,
            piece.tells,
            piece.drive,
            piece.morale,
            piece.barred,
            self.selected,
            self.plan,
            self.loss,
            self.doubted,
            self.key,
        )

    def target(self, rect: FRect) -> Target:
        return Target(f"unit:{self.piece.id}", rect, partial(self.press, self.piece), tip=summary(self.piece))


def _paint_bar_row(canvas: Canvas, card: Card, row: FRect, mind: bool) -> None:
    piece = card.piece
    value, most, loss = (
        (piece.sp or 0, piece.max_sp, card.loss[1]) if mind else (piece.hp, piece.max_hp, card.loss[0])
    )
    color = SP if mind else HP
    canvas.text("SP" if mind else "HP", row.x, row.centery, 13, color, "display")
    bar(canvas, FRect(row.x + 24, row.centery - 5, row.width - 86, 10), value, most, color, loss)
    _paint_figures(canvas, card, row.right, row.centery, value, most, loss, 58)


def _paint_figures(
    canvas: Canvas, card: Card, right: float, y: float, value: int, most: int, loss: int, room: float
) -> float:
    text = f"{value} → {max(0, value - loss)}{'?' * card.doubted}" if loss else f"{value} / {most}"
    if loss and canvas.measure(text, 12, "medium") > room:
        text = text.partition(" ")[2]
    return canvas.text(text, right, y, 14, ALARM if loss else TEXT, "medium", 1, room=room)


def _paint_statuses(canvas: Canvas, piece: Piece, face: FRect) -> None:
    for number, applied in enumerate(piece.statuses[:3]):
        color, x = ALARM if applied.status.harmful else ALLY, face.x + 6 + number * 15
        canvas.disc(x, face.bottom - 5, 8, BACKGROUND, color, 1)
        canvas.icon(STATUS_ICONS.get(applied.status.id, "star"), x, face.bottom - 5, 11, color)


def _paint_selected(canvas: Canvas, rect: FRect) -> None:
    canvas.panel(rect, GOLD, "#3b3a3c", PANEL, line=2)


def _paint_lent(canvas: Canvas, rect: FRect, piece: Piece) -> FRect:
    """Borrowed bars take the foot of a card. Returns what is left of it."""
    if height := gauges.row_height(piece):
        row = FRect(rect.x + 9, rect.bottom - height - 4, rect.width - 19, height)
        # A narrow card with height to spare gives each bar a row.
        if rect.width < 200 and rect.height >= 100 and piece.drive and piece.morale:
            gauges.paint_row(canvas, row.move(0, -height - 2), replace(piece, morale=None))
            piece = replace(piece, drive=None)
        gauges.paint_row(canvas, row, piece)
    return FRect(rect.x, rect.y, rect.width, rect.height - height)


def paint_hero(canvas: Canvas, rect: FRect, card: Card) -> None:
    piece, attack = card.piece, card.piece.sheet.weapon.attack
    if card.selected:
        _paint_selected(canvas, rect)
    else:
        canvas.panel(rect, MADNESS if piece.state == "insane" else EDGE)
    target, rect = card.target(rect), _paint_lent(canvas, rect, piece)
    full = rect.height >= 100
    face = (
        FRect(rect.x + 10, rect.y + 10, 52, 52)
        if full
        else FRect(rect.x + 8, rect.y + 7, *(rect.height - 43,) * 2)
    )
    portrait(canvas, piece.figure, "player", face, GOLD if card.selected else EDGE, not piece.present)
    _paint_statuses(canvas, piece, face)
    x, right, top = face.right + 10, rect.right - 10, rect.y + (19 if full else 15)
    color = GOLD if card.selected else TEXT if piece.present else FAINT
    cap = keycap(canvas, card.key, right, top)
    canvas.text(piece.name.upper(), x, top, 17 if full else 15, color, "display", room=right - x - cap - 4)
    if rect.height >= 86:
        speed = "" if piece.sheet.weapon.speed == "normal" else f" · {piece.sheet.weapon.speed}"
        canvas.icon(attack.color, x + 7, top + (20 if full else 16), 13, DAMAGE[attack.color])
        canvas.text(
            f"{attack.name} · {attack.damage}{speed}",
            x + 18,
            top + (20 if full else 16),
            14,
            DIM,
            room=right - x - 18,
        )
    _paint_actions(canvas, card, x, right, face.bottom - (5 if rect.height > 76 else 6))
    for line, mind in enumerate((False, True)):
        y = rect.bottom - (42 - line * 18 if full else 34 - line * 15)
        _paint_bar_row(canvas, card, FRect(rect.x + 10, y, rect.width - 20, 18 if full else 15), mind)
    canvas.targets.append(target)


def _paint_pips(canvas: Canvas, card: Card, row: FRect) -> int:
    """One for each action, lit if it is spent. Returns how many are not."""
    total = card.piece.sheet.actions
    spare = left(card.piece.sheet, card.plan.steps)[0] if card.plan is not None else total
    pitch = min(14, row.width / max(1, total))
    for number in range(total):
        pip = FRect(row.x + number * pitch, row.y, max(1, pitch - 3), row.height)
        canvas.fill(pip, GOLD if number < total - spare else "#39425c")
    return spare


def _paint_actions(canvas: Canvas, card: Card, x: float, right: float, y: float) -> None:
    piece = card.piece
    if piece.state != "ok":
        canvas.text(_STATES[piece.state][0].upper(), x, y, 13, _STATES[piece.state][1], "display")
        return
    spare = _paint_pips(canvas, card, FRect(x, y - 3, right - x - 44, 6))
    if card.plan is not None:
        canvas.text(
            f"{spare} left" if spare else "Ready", right, y - 1, 13, GOLD if spare else ALLY, "medium", 1
        )


def paint_monster(canvas: Canvas, rect: FRect, card: Card) -> None:
    piece = card.piece
    if card.selected:
        _paint_selected(canvas, rect)
    else:
        edge, top = ("#6b4038", "#35242c") if piece.present else (EDGE, PANEL)
        canvas.panel(rect, edge, top, cut=9 if rect.height > 60 else 6)
    target, rect = card.target(rect), _paint_lent(canvas, rect, piece)
    narrow, with_resistances = rect.width < 200, rect.height >= 70
    side = (
        52
        if rect.height >= 100
        else 26
        if narrow
        else min(40, rect.height - (34 if with_resistances else 14))
    )
    face = FRect(rect.x + (10 if side == 52 else 7), rect.y + (10 if side == 52 else 7), side, side)
    portrait(canvas, piece.figure, "enemy", face, GOLD if card.selected else "#8a5040", not piece.present)
    _paint_statuses(canvas, piece, face)
    x, right, color = (
        face.right + (5 if narrow else 9),
        rect.right - (6 if narrow else 10),
        GOLD if card.selected else ENEMY if piece.present else FAINT,
    )
    state, tint = _STATES.get(piece.state, (f"Level {piece.level}", DIM))
    if side == 52:
        cap = keycap(canvas, card.key, right, rect.y + 19)
        canvas.text(piece.name.upper(), x, rect.y + 19, 17, color, "display", room=right - x - cap - 4)
        canvas.text(state, x, rect.y + 39, 14, tint)
        _paint_figures(canvas, card, right, rect.y + 39, piece.hp, piece.max_hp, card.loss[0], 90)
        gauge = FRect(x, rect.y + 51, right - x, 10)
    elif narrow:
        cap = keycap(canvas, card.key, x + 16, rect.y + 28)
        canvas.text(piece.name, x, rect.y + 12, 13, color, "medium", room=right - x)
        if piece.state == "ok":
            _paint_figures(
                canvas, card, right, rect.y + 28, piece.hp, piece.max_hp, card.loss[0], right - x - cap
            )
        else:
            canvas.text(state, right, rect.y + 28, 13, tint, align=1)
        gauge = FRect(face.x, rect.y + 38, right - face.x, 8)
    else:
        if piece.state == "ok":
            width = _paint_figures(canvas, card, right, rect.y + 16, piece.hp, piece.max_hp, card.loss[0], 70)
        else:
            width = canvas.text(state, right, rect.y + 16, 14, tint, align=1)
        canvas.text(piece.name.upper(), x, rect.y + 16, 14, color, "display", room=right - x - width - 4)
        cap = keycap(canvas, card.key, right + 2, rect.y + 35)
        gauge = FRect(x, rect.y + 29, right - x - cap - 2 * bool(cap), 9)
    bar(canvas, gauge, piece.hp, piece.max_hp, ENEMY, card.loss[0])
    if piece.sp is not None:
        bar(
            canvas, FRect(gauge.x, gauge.bottom - 1, gauge.width, 5), piece.sp, piece.max_sp, SP, card.loss[1]
        )
    if card.plan is not None and piece.state == "ok":
        # Its own side needs the actions left more than the resistances.
        if narrow:
            if card.plan != Plan():
                canvas.disc(face.x + 3, face.y + 3, 7, BACKGROUND, GOLD, 1)
                canvas.icon("check", face.x + 3, face.y + 3, 10, GOLD)
        elif rect.height < 62:
            _paint_pips(canvas, card, FRect(gauge.x, gauge.bottom + 5, gauge.width, 5))
        else:
            y = (gauge.bottom + rect.bottom) / 2
            _paint_actions(canvas, card, face.x + 2 if with_resistances else x, right, y)
    elif with_resistances and not narrow:
        height = 26 if side == 52 else 20
        _paint_resistances(
            canvas,
            piece,
            FRect(rect.x + 10, rect.bottom - height - (10 if side == 52 else 5), rect.width - 20, height),
        )
    canvas.targets.append(target)


def _paint_resistances(canvas: Canvas, piece: Piece, row: FRect) -> None:
    pitch = (row.width + 4) / len(COLORS)
    for column, (color, ratio) in enumerate(zip(COLORS, piece.sheet.resist, strict=True)):
        x, factor = row.x + column * pitch, plain(ratio)
        canvas.fill(FRect(x, row.y, pitch - 4, row.height), BACKGROUND, 0.7)
        canvas.icon(color, x + 11, row.centery, 13, DAMAGE[color])
        tint = GOLD if factor > 1 else TEXT if factor == 1 else DIM
        canvas.text(f"×{number_text(factor)}", x + 20, row.centery, 14, tint, "medium", room=pitch - 25)
