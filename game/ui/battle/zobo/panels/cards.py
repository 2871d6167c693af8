"""A hero's card, at any height, and the parts that a monster's shares with it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import astuple
from pygame import FRect

from components.effects import Status
from components.grid import GridSheet, Plan
from game.ui.battle.mechanics.table import badges_of, meters_of
from game.ui.battle.zobo.panels import gauges, worst_case
from game.ui.battle.zobo.panels.sheet import minds_its_facing, summary
from game.ui.battle.zobo.playback.chips import ARROW_TURNS
from game.ui.battle.zobo.prediction.stakes import Stake
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import ALARM, ALLY, DAMAGE, DIM, EDGE, FAINT, GOLD, HP, INK, MADNESS, SP, TEXT, WOUND
from game.ui.kit.toggles import card_panel
from game.ui.kit.units import paint_face, paint_name, paint_status
from game.ui.kit.widgets import bar, keycap
from systems.core.snapshots import detached
from systems.core.text import count
from systems.zobo.board import GridUnit
from systems.zobo.legality import left, spent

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
    # What a hero stands to lose, while plans are being made.
    stake: Stake | None = None

    @property
    def fingerprint(self) -> tuple[object, ...]:
        # Copied, as the stage changes its units in place.
        parts = astuple(detached(self.unit))
        return (
            parts,
            self.turn,
            self.press,
            self.selected,
            self.plan,
            self.loss,
            self.ending,
            self.tag,
            self.key,
            self.stake,
        )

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

    def part(self, name: str, rect: FRect, tip: str) -> Target:
        """A part of the card with a tooltip of its own."""
        press = partial(self.press, self.unit)
        return Target(f"{name}:{self.unit.id}", rect, press, tip=tip, focusable=False, lights_up=False)


def _paint_bar_row(canvas: Canvas, card: Card, row: FRect, mind: bool) -> None:
    value, most, loss, _ = card.bar(mind)
    color, stake = SP if mind else HP, card.stake
    right = row.right - (worst_case.WIDTH + 4 if stake else 0)
    gauge = FRect(row.x + 24, row.centery - 5, right - row.x - 86, 10)
    canvas.text("SP" if mind else "HP", row.x, row.centery, 13, color, "display")
    bar(canvas, gauge, value, most, color, loss)
    paint_figures(canvas, card, right, row.centery, 58, mind)
    if stake:
        worst_case.paint_exposed(canvas, gauge, value, most, loss, stake.worst.sp if mind else stake.worst.hp)
        worst_case.paint_chip(canvas, FRect(right + 4, row.centery - 7, worst_case.WIDTH, 14), stake, mind)


def paint_figures(
    canvas: Canvas, card: Card, right: float, y: float, room: float, mind: bool = False
) -> float:
    value, most, loss, ending = card.bar(mind)
    # Straight after a figure, a question mark reads as a 7.
    text = f"{value} → {ending.replace('?', ' (?)')}" if loss else f"{value} / {most}"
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
    canvas.targets.append(card.target(rect))
    rect = paint_gauges(canvas, rect, card)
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
    if card.stake:
        height = 36 if full else 30
        chips = FRect(
            right - worst_case.WIDTH, rect.bottom - height - (6 if full else 4), worst_case.WIDTH, height
        )
        canvas.targets.append(card.part("worst", chips, worst_case.worst_case_tip(unit.name, card.stake)))


def paint_pips(canvas: Canvas, card: Card, row: FRect) -> None:
    """One for each action, lit if it is spent; then any that it has lost."""
    total, extra = card.unit.sheet.actions, card.unit.sheet.extra_actions
    spare = left(card.unit.sheet, card.plan.steps)[0] if card.plan is not None else total
    pips = total + max(0, -extra)
    pitch = min(14, row.width / max(1, pips))
    for number in range(pips):
        pip = FRect(row.x + number * pitch, row.y, max(1, pitch - (3 if pitch > 8 else 2)), row.height)
        if number >= total:
            canvas.fill(pip, WOUND)
            canvas.fill(FRect(pip.x, pip.centery - 1, pip.width, 2), ALARM)
        else:
            canvas.fill(
                pip, GOLD if number < total - spare else ALLY if number >= total - extra else "#39425c"
            )


def actions_left(sheet: GridSheet, plan: Plan) -> str:
    """What remains, with the cap that limits its use, or else the pool that it is out of."""
    actions, moves, attacks = left(sheet, plan.steps)
    if not (moves or attacks):
        return "Ready"
    if moves and attacks:
        return f"{actions} of {sheet.actions} left"
    most, kind = (sheet.max_attacks, "attack") if moves else (sheet.max_moves, "move")
    return f"{moves or attacks} left: {f'max {count(most, kind)}' if most else f'no {kind}s'}"


def _actions_tip(sheet: GridSheet, plan: Plan) -> str:
    (moved, attacked), (_, moves, attacks) = spent(sheet, plan.steps), left(sheet, plan.steps)
    can_add = " or ".join(count(n, kind) for n, kind in ((moves, "move"), (attacks, "attack action")) if n)
    return (
        f"Actions: {moved + attacked} of {sheet.actions} spent\n"
        f"Moves: {moved} of at most {sheet.max_moves}\n"
        f"Attack actions: {attacked} of at most {sheet.max_attacks}\n"
        f"There is room for {can_add or 'no more'}. A Delay is free."
    )


def paint_actions(canvas: Canvas, card: Card, x: float, right: float, y: float) -> None:
    unit, used = card.unit, 0.0
    if state := state_of(unit):
        canvas.text(state[0].upper(), x, y, 13, state[1], "display")
        return
    if card.plan is not None and not unit.identity.npc:
        text = actions_left(unit.sheet, card.plan)
        used = canvas.text(
            text, right, y - 1, 13, ALLY if text == "Ready" else GOLD, "medium", 1, right - x - 34
        )
        row = FRect(right - used, y - 8, used, 15)
        canvas.targets.append(card.part("actions", row, _actions_tip(unit.sheet, card.plan)))
    paint_pips(canvas, card, FRect(x, y - 3, right - x - max(44, used + 3), 6))
