"""The picture that stands for an entry."""

from pygame import FRect

from game.ui.battle.rows.words import status_icon
from game.ui.battle.stage.words import DAMAGE_ICONS
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, ALLY, BACKGROUND, DAMAGE, ELEMENT, GOLD, SP, TEXT, mix
from game.ui.kit.widgets import portrait
from game.ui.screens.codex.entries import Entry

_ICONS = {
    "weapon": "sword",
    "suit": "suit",
    "gift": "gift",
    "gear": "armor",
    "item": "bag",
    "implement": "spell",
    "class": "person",
    "race": "team",
    "attribute": "star",
    "attack": "attack",
}


def emblem(entry: Entry) -> tuple[str, str]:
    """An icon and its colour."""
    table = entry.table
    if "icon" in table:
        return table["icon"], GOLD
    if entry.kind == "status":
        icon = "lock" if table.get("holds") else status_icon(entry.key)
        return icon, ALARM if table.get("harmful", True) else ALLY
    if table.get("tier") == "finisher":
        return "finisher", GOLD
    for key in ("element", "damage", "type", "kind"):
        if (kind := table.get(key, "")) in DAMAGE_ICONS:
            return DAMAGE_ICONS[kind], ELEMENT[kind]
    plain = SP if entry.group == "Gear" else TEXT
    return _ICONS.get(entry.kind, "skill"), DAMAGE.get(table.get("color", ""), plain)


def paint_badge(canvas: Canvas, rect: FRect, entry: Entry) -> None:
    if entry.figure:
        portrait(canvas, entry.figure, entry.side, rect)
        return
    icon, color = emblem(entry)
    canvas.box(rect, mix(BACKGROUND, color, 0.14), mix(BACKGROUND, color, 0.45), rect.width / 8, 1.5)
    canvas.icon(icon, *rect.center, rect.width * 0.6, color)
