"""A hero's card, at any height, and the parts that a monster's shares with it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import astuple
from pygame import FRect

from components.effects import Status
from components.grid import Plan
from game.ui.battle.mechanics.table import badges_of, meters_of
from game.ui.battle.zobo.panels import gauges
from game.ui.battle.zobo.panels.sheet import minds_its_facing, summary
from game.ui.battle.zobo.playback.chips import ARROW_TURNS
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import ALARM, ALLY, DAMAGE, DIM, EDGE, FAINT, GOLD, HP, INK, MADNESS, SP, TEXT, WOUND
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
    "soaked": "water",
    "bleeding": "red",
}
STATES = {
    "dead": ("Fallen", FAINT),
    "escaped": ("Escaped", ALLY),
    "insane": ("Insane", MADNESS),
    "waiting": ("Next turn", DIM),
}


def status_icon(status: Status) -> str:
    """A designer's own status takes the icon of what it does."""
    passive = status.passive
    by_effect = (
        ("dazed", passive.stuns),
        ("reflect", passive.reflects),
        ("hourglass", passive.actions),
        ("facing", passive.hit_from),
    )
    return STATUS_ICONS.get(status.id) or next((icon for icon, does in by_effect if does), "star")


def state_of(unit: GridUnit) -> tuple[str, str] | None:
    """The word and colour for a unit that cannot act as usual."""
    return ("Stunned", ALARM) if unit.state == "ok" and unit.stunned else STATES.get(unit.state)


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
    # Everyone in the fight, for the names in its tooltip.
    units: Mapping[str, GridUnit] = field(default_factory=dict)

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
            f"unit:{self.unit.id}",
            rect,
            partial(self.press, self.unit),
            tip=summary(self.unit, self.turn, self.units),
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
        status, x, y = applied.status, face.x + 6 + number * 15, face.bottom - 5
        paint_status(canvas, status_icon(status), status.harmful, x, y)
        if status.stacks > 1:
            canvas.text(str(status.stacks), x + 8, y + 5, 12, TEXT, "display", 0.5, outlined=True)


def paint_traits(canvas: Canvas, unit: GridUnit, right: float, y: float) -> float:
    """Signs for a flier, and for a unit whose facing matters. They end at `right`. Returns their width."""
    signs = [("air", 0)] if unit.sheet.flies else []
    signs += [("arrow", ARROW_TURNS[unit.pos.facing])] if minds_its_facing(unit) else []
    for number, (icon, turn) in enumerate(signs):
        x = right - 8 - number * 18
        canvas.disc(x, y, 8, INK, DIM, 1)
        canvas.icon(icon, x, y, 11, TEXT, turn)
    return len(signs) * 18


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
    if unit.identity.npc:
        cap = canvas.text("NPC", right, top, 13, ALLY, "display", 1)
    else:
        cap = keycap(canvas, card.key, right, top)
    cap += paint_traits(canvas, unit, right - cap - 2, top)
    paint_name(canvas, unit.name, x, top, 17 if full else 15, color, right - x - cap - 4)
    if rect.height >= 86 and unit.identity.npc:
        canvas.text("Takes no orders", x, top + (20 if full else 16), 14, DIM, room=right - x)
    elif rect.height >= 86:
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
    """One for each action, lit if it is spent; then any that it has lost. Returns how many are left."""
    total, extra = card.unit.sheet.actions, card.unit.sheet.extra_actions
    spare = left(card.unit.sheet, card.plan.steps)[0] if card.plan is not None else total
    pips = total + max(0, -extra)
    pitch = min(14, row.width / max(1, pips))
    for number in range(pips):
        pip = FRect(row.x + number * pitch, row.y, max(1, pitch - 3), row.height)
        if number >= total:
            canvas.fill(pip, WOUND)
            canvas.fill(FRect(pip.x, pip.centery - 1, pip.width, 2), ALARM)
        else:
            canvas.fill(
                pip, GOLD if number < total - spare else ALLY if number >= total - extra else "#39425c"
            )
    return spare


def paint_actions(canvas: Canvas, card: Card, x: float, right: float, y: float) -> None:
    unit = card.unit
    if state := state_of(unit):
        canvas.text(state[0].upper(), x, y, 13, state[1], "display")
        return
    spare = paint_pips(canvas, card, FRect(x, y - 3, right - x - 44, 6))
    if card.plan is not None and not unit.identity.npc:
        canvas.text(
            f"{spare} left" if spare else "Ready", right, y - 1, 13, GOLD if spare else ALLY, "medium", 1
        )
