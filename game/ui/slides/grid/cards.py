"""Large panels for a unit's figures, its charges, the objectives, and a line that is spoken."""

from fractions import Fraction
from functools import partial

from pygame import FRect

from components.effects import Status
from components.grid import COLORS
from game.ui.battle.mechanics.table import meters_of
from game.ui.battle.shared.banner import Banner
from game.ui.battle.shared.objectives import KINDS, Item
from game.ui.battle.zobo.panels.cards import state_of
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, DAMAGE, DIM, EDGE, GOLD, HP, INK, PANEL, SP, TEXT, mix, side_color
from game.ui.kit.units import paint_face, paint_name
from game.ui.kit.widgets import bar
from game.ui.slides.slide import Panel
from systems.core.arithmetic import number_text
from systems.core.text import count
from systems.zobo.board import GridUnit

WIDTH, _ROW, _TOP = 380, 34, 72
_STATS = ("Fortitude", "Prudence", "Temperance", "Justice")
_MOST_GOALS, _MOST_PIPS = 4, 8


def card_panel(unit: GridUnit, planned: GridUnit, turn: int, is_full: bool) -> Panel:
    """`planned` is the unit as the caption will find it, which decides the size."""
    rows = 1 + (planned.sp is not None) + len(meters_of(planned, turn))
    rows += ((planned.side != "neutral") + _resists(planned) + 2 * bool(planned.sheet.stats)) * is_full
    key = unit.hp, unit.sp, unit.state, unit.statuses, unit.sheet, tuple(meters_of(unit, turn))
    height = max(WIDTH / 2.55, _TOP + rows * _ROW + 10)
    return Panel(f"card:{unit.id}", (WIDTH, height), partial(_paint_card, unit, turn, is_full), key)


def _status_words(status: Status) -> str:
    return status.passive.name + (f" ×{status.stacks}" if status.stacks > 1 else "")


def _resists(unit: GridUnit) -> bool:
    return any(Fraction(*ratio) != 1 for ratio in unit.sheet.resist)


def _paint_card(unit: GridUnit, turn: int, is_full: bool, canvas: Canvas) -> None:
    rect, sheet = canvas.rect, unit.sheet
    canvas.panel(rect)
    paint_face(canvas, unit, FRect(12, 10, 56, 56), faded=not unit.present)
    paint_name(canvas, unit.name, 80, 25, 26, side_color(unit.side), rect.width - 92)
    state = state_of(unit)
    news = [*([state[0]] if state else []), *(_status_words(applied.status) for applied in unit.statuses)]
    facts = [] if unit.side == "neutral" else [f"Level {unit.level}"]
    if unit.side == "player":
        facts += f"Suit {sheet.suit_level}", count(sheet.actions, "action")
    canvas.text(
        " · ".join(news or facts), 80, 53, 24, ALARM if news else TEXT, "medium", room=rect.width - 92
    )
    y = _TOP + _ROW / 2
    for label, value, most, color in (("HP", unit.hp, unit.max_hp, HP), ("SP", unit.sp, unit.max_sp, SP)):
        if value is not None:
            canvas.text(label, 14, y, 24, color, "display")
            bar(canvas, FRect(56, y - 10, 180, 20), value, most, color)
            canvas.text(f"{value} / {most}", rect.right - 14, y, 26, TEXT, "display", 1, 124)
            y += _ROW
    for meter in meters_of(unit, turn):
        canvas.text(meter.label, 14, y, 22, meter.color, "medium", room=100)
        meter.paint(canvas, FRect(120, y - 9, 150, 18))
        canvas.text(meter.value, rect.right - 14, y, 24, TEXT, "display", 1, 90)
        y += _ROW
    if not is_full:
        return
    attack = sheet.weapon.attack
    if unit.side != "neutral":
        canvas.icon(attack.color, 26, y, 22, DAMAGE[attack.color])
        words = f"{attack.name}: {attack.damage} {attack.color.title()}"
        canvas.text(words, 46, y, 24, TEXT, "medium", room=rect.width - 60)
        y += _ROW
    for n, (color, ratio) in enumerate(zip(COLORS, sheet.resist, strict=True) if _resists(unit) else ()):
        factor = float(Fraction(*ratio))
        canvas.icon(color, 26 + n * 90, y, 22, DAMAGE[color])
        canvas.text(
            f"×{number_text(factor)}", 40 + n * 90, y, 24, DIM if factor == 1 else GOLD, "medium", room=62
        )
    for n, (name, stat) in enumerate(zip(_STATS, sheet.stats, strict=False)):
        x, line = 14 + n % 2 * 184, y + (_resists(unit) + n // 2) * _ROW
        canvas.text(name, x, line, 22, DIM, "medium")
        canvas.text(str(stat), x + 166, line, 24, TEXT, "display", 1, 50)


def charges_panel(unit: GridUnit) -> Panel:
    return Panel(f"charges:{unit.id}", (WIDTH, 160), partial(_paint_charges, unit), unit.charges)


def _paint_charges(unit: GridUnit, canvas: Canvas) -> None:
    """A pip a charge, and under each what a swing would then deal."""
    rect, weapon = canvas.rect, unit.sheet.weapon
    least, most = weapon.wind_up
    canvas.panel(rect)
    used = canvas.text(count(unit.charges, "charge").upper(), 14, 26, 30, GOLD, "display")
    canvas.text(weapon.attack.name, rect.right - 14, 27, 24, DIM, "medium", 1, rect.width - used - 44)
    last = max(most, unit.charges, 1)
    first = max(1, min(unit.charges - _MOST_PIPS // 2, last - _MOST_PIPS + 1))
    pips = range(first, min(last, first + _MOST_PIPS - 1) + 1)
    pitch = (rect.width - 24) / len(pips)
    for place, number in enumerate(pips):
        x, radius, is_held = 12 + (place + 0.5) * pitch, min(30, pitch * 0.44), number <= unit.charges
        canvas.disc(x, 82, radius, GOLD if is_held else INK, GOLD if number >= least else EDGE, 3)
        canvas.icon("wind-up", x, 82, radius * 1.2, INK if is_held else EDGE)
        damage = weapon.attack.damage + weapon.per_charge * (number - least)
        words = "" if not most else "fizzles" if number < least else f"deals {damage}"
        words = canvas.fitting((words, words.partition(" ")[2]), pitch - 2, 23, "medium")
        canvas.text(words, x, 134, 23, GOLD if number == unit.charges else DIM, "medium", 0.5)


def goals_panel(items: tuple[Item, ...], room: int) -> Panel:
    room = max(1, min(room, _MOST_GOALS))
    return Panel("goals", (960, 8 + 46 * room), partial(_paint_goals, items[:room]), items)


def _paint_goals(items: tuple[Item, ...], canvas: Canvas) -> None:
    for number, item in enumerate(items):
        icon, color, _ = KINDS[item.kind]
        row = FRect(0, 4 + 46 * number, canvas.rect.width, 42)
        color = DIM if item.is_out_of_reach else color
        canvas.box(row, mix(PANEL, color, 0.3 if item.met else 0.07), color if item.met else EDGE, 6, 2)
        canvas.icon(icon, 26, row.centery, 26, color)
        used = canvas.text(item.standing, row.right - 14, row.centery, 28, color, "display", 1, 360)
        canvas.text(item.label, 52, row.centery, 26, TEXT, "medium", room=row.width - used - 80)


def banner_panel(banner: Banner, is_due: bool) -> Panel:
    def paint(canvas: Canvas) -> None:
        if is_due:
            canvas.panel(canvas.rect, banner.color)
            canvas.icon(banner.icon, 32, 34, 32, banner.color)
            room = 300 if banner.text else 860
            x = 62 + canvas.text(banner.heading.upper(), 62, 34, 26, banner.color, "display", room=room)
            canvas.centred_paragraph(banner.text, x + 16, 34, 930 - x, 24, TEXT, 2)

    return Panel("banner", (960, 68), paint, (banner, is_due))
