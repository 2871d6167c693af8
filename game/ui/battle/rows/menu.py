"""The panel of tabs and entries, and the caption that explains the highlighted one."""

from functools import partial

from pygame import FRect

from game.ui.battle.mechanics.momentum import paint_token
from game.ui.battle.rows.chooser import RowsChooser
from game.ui.battle.rows.words import ability_text, effects_text
from game.ui.battle.stage.entries import LABEL_END, paint_entries, paint_label, paint_remark
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import ALARM, ALLY, DIM, EDGE, ELEMENT, FAINT, GOLD, INK, PANEL, SP, TEXT
from game.ui.kit.widgets import Scroll, button, pill
from systems.core.text import capitalized
from systems.rows.acts import luck_on_hand
from systems.rows.usage import BASIC_ATTACK

LINES, TABS = 5, 32


def paint_menu(canvas: Canvas, rect: FRect, chooser: RowsChooser, scroll: Scroll) -> None:
    canvas.panel(rect, EDGE if chooser.is_turn else GOLD)
    x = rect.x + 14
    for name, entries in chooser.tabs.items():
        is_open, usable = name == chooser.tab, any(not entry.refusal for entry in entries)
        color = GOLD if is_open else TEXT if usable else FAINT
        asked = chooser.field.units[chooser.decision.unit]
        title = name
        if name == "luck":
            points = f"{asked.reserves.lp} LP"
            if shared := luck_on_hand(chooser.field, asked) - asked.reserves.lp:
                points = f"{asked.reserves.lp}+{shared} LP"
            title = canvas.fitting((f"{asked.name}: {points}".upper(), points), 124, 14, "display")
        width = canvas.text(title.upper(), x, rect.y + 16, 14, color, "display", room=124)
        if is_open:
            canvas.fill(FRect(x - 4, rect.y + TABS - 4, width + 8, 2), GOLD)
        elif usable and name in ("overdrive", "quick"):
            canvas.disc(x + width + 5, rect.y + 10, 3.5, GOLD if name == "overdrive" else ALLY)
        at = FRect(x - 8, rect.y + 3, width + 16, TABS - 5)
        canvas.targets.append(Target(f"tab:{name}", at, partial(chooser.open_tab, name), focusable=False))
        x += width + 18
    canvas.fill(FRect(rect.x + 10, rect.y + TABS - 2, rect.width - 20, 1), EDGE)
    area = FRect(rect.x + 6, rect.y + TABS + 2, rect.width - 16, rect.height - TABS - 4)
    paint_entries(canvas, area, chooser, scroll, LINES, partial(_paint_entry, canvas, chooser))


def _paint_entry(canvas: Canvas, chooser: RowsChooser, row: FRect, index: int, faded: bool) -> None:
    entry = chooser.tabs[chooser.tab][index]
    y, usage = row.centery, chooser.usage_of(entry)
    paint_label(canvas, row, entry.icon, ELEMENT[usage.ability.damage] if usage else TEXT, entry.label, faded)
    x, right = row.x + LABEL_END + 4, row.right - 8
    if entry.refusal:
        paint_remark(canvas, capitalized(entry.refusal), row, x, right, 13, ALARM)
        return
    if usage:
        canvas.text(str(usage.cost() or ""), right, y, 15, SP, "display", 1, room=26)
        if made := usage.makes():
            paint_token(canvas, made[0], right - 40, y, 10)
            canvas.text(f"+{made[1]}" if made[1] else "", right - 52, y, 12, GOLD, "display", 1)
        right -= 70 if made else 28
    ready, kinds = chooser.combos(entry), [kind for kind, _ in entry.ability.combos] if entry.ability else []
    for kind in kinds[:3]:
        paint_token(canvas, kind, x + 10, y, 10, kind in ready)
        x += 24
    if ready:
        pill(canvas, "COMBO READY", x + 58, y, GOLD, GOLD, 12, color=INK)
    elif kinds and entry.ability:
        spent = entry.ability.id in chooser.field.actor.reserves.comboed
        needs = "Combo spent" if spent else " or ".join(kind.title() for kind in kinds)
        canvas.text(needs, x + 4, y, 13, DIM, room=right - x)
    else:
        remark = entry.remark or (usage.tool.name if usage and usage.tool else "")
        canvas.text(remark, x, y, 14, DIM if usage else TEXT, room=right - x)


def has_caption(chooser: RowsChooser) -> bool:
    """A plain attack with nothing to switch needs no explaining, and tactics explain themselves below."""
    is_special = chooser.usage is not None and chooser.usage.ability is not BASIC_ATTACK
    return bool(is_special or chooser.aiming or chooser.entry.refusal or list(chooser.options()))


def caption_height(chooser: RowsChooser) -> float:
    return 30 + (19 if _details(chooser) else 0) + (32 if any(True for _ in chooser.options()) else 0)


def _details(chooser: RowsChooser) -> str:
    """What the ability does beside its damage, with its combo if one is on."""
    usage = chooser.usage
    if usage is None:
        return ""
    own = capitalized(effects_text(usage.ability.effects))
    combos = [(kind, more) for kind, more in usage.ability.combos if usage.order.combo in (None, kind)]
    return " · ".join(
        filter(None, (own, *(f"With {kind.title()}: {effects_text(more)}" for kind, more in combos)))
    )


def paint_caption(canvas: Canvas, rect: FRect, chooser: RowsChooser) -> None:
    entry, usage = chooser.entry, chooser.usage
    canvas.fill(rect, EDGE)
    canvas.fill(rect.inflate(-2, -2), PANEL)
    text = entry.text or (capitalized(ability_text(entry.ability)) if entry.ability else "")
    if chooser.aiming and usage:
        text = f"{entry.label}: {chooser.request}"
    text = capitalized(entry.refusal) + "." if entry.refusal else text
    color = ALARM if entry.refusal else GOLD if chooser.aiming else TEXT
    canvas.text(text, rect.centerx, rect.y + 15, 15, color, align=0.5, room=rect.width - 20)
    canvas.text(_details(chooser), rect.centerx, rect.y + 35, 14, ALLY, align=0.5, room=rect.width - 20)
    options = list(chooser.options())
    width = min(190, (rect.width - 12) / max(1, len(options)))
    for number, option in enumerate(options):
        x = rect.centerx + (number - len(options) / 2) * width + 3
        button(canvas, FRect(x, rect.bottom - 32, width - 6, 27), option)
