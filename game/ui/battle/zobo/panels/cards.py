"""A hero's card, at any height, and the parts that a monster's shares with it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from msgspec.structs import astuple
from pygame import FRect

from components.grid import Plan
from game.ui.battle.mechanics.table import badges_of, meters_of
from game.ui.battle.zobo.panels import gauges
from game.ui.battle.zobo.panels.sheet import summary
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import ALARM, ALLY, DAMAGE, DIM, EDGE, FAINT, GOLD, HP, MADNESS, SP, TEXT
from game.ui.kit.toggles import card_panel
from game.ui.kit.units import paint_face, paint_name, paint_status
from game.ui.kit.widgets import bar, keycap
from systems.core.world import detached
from systems.zobo.board import GridUnit
from systems.zobo.legality import left

STATUS_ICONS = {
    "held": "chain",
    "burning": "fire",
    "guarded": "shield",
    "exposed": "target",
    "roused": "launch",
}
STATES = {
    "dead": ("Fallen", FAINT),
    "escaped": ("Escaped", ALLY),
    "insane": ("Insane", MADNESS),
    "waiting": ("Next turn", DIM),
}


@dataclass(frozen=True)
class Card:
    unit: GridUnit
    turn: int
    press: Callable[[GridUnit], object]
    selected: bool = False
    plan: Plan | None = None
    loss: tuple[int, int] = (0, 0)
    # The HP and SP that it is to end with, as text.
    ending: tuple[str, str] = ("", "")
    # The key that picks it.
    key: str = ""
    tag: str = ""

    @property
    def fingerprint(self) -> tuple[object, ...]:
        # Copied, as the stage changes its units in place.
        parts = astuple(detached(self.unit))
        return parts, self.turn, self.selected, self.plan, self.loss, self.ending, self.tag, self.key

    def bar(self, mind: bool) -> tuple[int, int, int, str]:
        """Of its SP, or else its HP: the value, the maximum, the forecast loss and the ending."""
        if mind:
            return self.unit.sp or 0, self.unit.max_sp, self.loss[1], self.ending[1]
        return self.unit.hp, self.unit.max_hp, self.loss[0], self.ending[0]

    def target(self, rect: FRect) -> Target:
        return Target(
            f"unit:{self.unit.id}", rect, partial(self.press, self.unit), tip=summary(self.unit, self.turn)
        )


def _paint_bar_row(canvas: Canvas, card: Card, row: FRect, mind: bool) -> None:
    value, most, loss, _ = card.bar(mind)
    color = SP if mind else HP
    canvas.text("SP" if mind else "HP", row.x, row.centery, 13, color, "display")
    bar(canvas, FRect(row.x + 24, row.centery - 5, row.width - 86, 10), value, most, color, loss)
    paint_figures(canvas, card, row.right, row.centery, 58, mind)


def paint_figures(
    canvas: Canvas, card: Card, right: float, y: float, room: float, mind: bool = False
) -> float:
    value, most, loss, ending = card.bar(mind)
    text = f"{value} → {ending}" if loss else f"{value} / {most}"
    if loss and canvas.measure(text, 12, "medium") > room:
        text = text.partition(" ")[2]
    return canvas.text(text, right, y, 14, ALARM if loss else TEXT, "medium", 1, room=room)


def paint_statuses(canvas: Canvas, unit: GridUnit, face: FRect) -> None:
    for number, applied in enumerate(unit.statuses[:3]):
        icon = STATUS_ICONS.get(applied.status.id, "star")
        paint_status(canvas, icon, applied.status.harmful, face.x + 6 + number * 15, face.bottom - 5)


def paint_gauges(canvas: Canvas, rect: FRect, card: Card) -> FRect:
    """The mechanics' bars take the foot of a card. Returns what is left of it."""
    unit = card.unit
    if height := gauges.row_height(unit, card.turn):
        row = FRect(rect.x + 9, rect.bottom - height - 4, rect.width - 19, height)
        meters, badges = meters_of(unit, card.turn), badges_of(unit, card.turn)
        # A narrow card with height to spare has two rows.
        upper = (len(meters) + len(badges[:1])) // 2 if rect.width < 200 and rect.height >= 100 else 0
        gauges.paint_row(canvas, row.move(0, -height - 2), meters[:upper], ())
        gauges.paint_row(canvas, row, meters[upper:], badges)
    return FRect(rect.x, rect.y, rect.width, rect.height - height)


def paint_hero(canvas: Canvas, rect: FRect, card: Card) -> None:
    unit, attack = card.unit, card.unit.sheet.weapon.attack
    if card.selected:
        card_panel(canvas, rect, True)
    else:
        canvas.panel(rect, MADNESS if unit.state == "insane" else EDGE)
    target, rect = card.target(rect), paint_gauges(canvas, rect, card)
    full = rect.height >= 100
    inset, side = ((10, 10), 52) if full else ((8, 7), rect.height - 43)
    face = FRect(rect.move(inset).topleft, (side, side))
    paint_face(canvas, unit, face, GOLD if card.selected else EDGE, not unit.present, card.tag)
    paint_statuses(canvas, unit, face)
    x, right, top = face.right + 10, rect.right - 10, rect.y + (19 if full else 15)
    color = GOLD if card.selected else TEXT if unit.present else FAINT
    cap = keycap(canvas, card.key, right, top)
    paint_name(canvas, unit.name, x, top, 17 if full else 15, color, right - x - cap - 4)
    if rect.height >= 86:
        speed = "" if unit.sheet.weapon.speed == "normal" else f" · {unit.sheet.weapon.speed}"
        y = top + (20 if full else 16)
        canvas.icon(attack.color, x + 7, y, 13, DAMAGE[attack.color])
        canvas.text(f"{attack.name} · {attack.damage}{speed}", x + 18, y, 14, DIM, room=right - x - 18)
    paint_actions(canvas, card, x, right, face.bottom - (5 if rect.height > 76 else 6))
    for line, mind in enumerate((False, True)):
        y = rect.bottom - (42 - line * 18 if full else 34 - line * 15)
        _paint_bar_row(canvas, card, FRect(rect.x + 10, y, rect.width - 20, 18 if full else 15), mind)
    canvas.targets.append(target)


def paint_pips(canvas: Canvas, card: Card, row: FRect) -> int:
    """One for each action, lit if it is spent. Returns how many are not."""
    total = card.unit.sheet.actions
    spare = left(card.unit.sheet, card.plan.steps)[0] if card.plan is not None else total
    pitch = min(14, row.width / max(1, total))
    for number in range(total):
        pip = FRect(row.x + number * pitch, row.y, max(1, pitch - 3), row.height)
        canvas.fill(pip, GOLD if number < total - spare else "#39425c")
    return spare


def paint_actions(canvas: Canvas, card: Card, x: float, right: float, y: float) -> None:
    unit = card.unit
    if unit.state != "ok":
        canvas.text(STATES[unit.state][0].upper(), x, y, 13, STATES[unit.state][1], "display")
        return
    spare = paint_pips(canvas, card, FRect(x, y - 3, right - x - 44, 6))
    if card.plan is not None:
        canvas.text(
            f"{spare} left" if spare else "Ready", right, y - 1, 13, GOLD if spare else ALLY, "medium", 1
        )
