"""The picture that stands for an entry."""

from pygame import FRect

from game.ui.battle.rows.words import status_icon
from game.ui.battle.stage.words import DAMAGE_ICONS
from game.ui.battle.zobo.panels.cards import STATUS_ICONS
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, ALLY, BACKGROUND, DAMAGE, ELEMENT, GOLD, SP, TEXT, mix
from game.ui.kit.tiles import paint_tile
from game.ui.kit.widgets import portrait
from game.ui.screens.codex.entries import Entry
from game.ui.screens.codex.names import TILE
from game.ui.screens.codex.readers.zobo import shipped_tiles

TILE_THEME = "belfry"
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
    "tile": "tile",
}


def _status_icon(entry: Entry) -> str:
    if entry.rules == ("zobo",) and entry.key in STATUS_ICONS:
        return STATUS_ICONS[entry.key]
    if entry.table.get("stuns"):
        return "dazed"
    return "lock" if entry.table.get("holds") else status_icon(entry.key)


def emblem(entry: Entry) -> tuple[str, str]:
    """An icon and its colour."""
    table = entry.table
    if "icon" in table:
        return table["icon"], GOLD
    if entry.kind == "status":
        return _status_icon(entry), ALARM if table.get("harmful", True) else ALLY
    if table.get("tier") == "finisher":
        return "finisher", GOLD
    for key in ("element", "damage", "type", "kind"):
        if (kind := table.get(key, "")) in DAMAGE_ICONS:
            return DAMAGE_ICONS[kind], ELEMENT[kind]
    plain = SP if entry.group == "Gear" else TEXT
    return _ICONS.get(entry.kind, "skill"), DAMAGE.get(table.get("color", ""), plain)


def paint_badge(canvas: Canvas, rect: FRect, entry: Entry) -> None:
    if entry.kind == TILE:
        paint_tile(canvas, rect, TILE_THEME, shipped_tiles()[entry.key])
        return
    if entry.figure:
        portrait(canvas, entry.figure, entry.side, rect)
        return
    icon, color = emblem(entry)
    canvas.box(rect, mix(BACKGROUND, color, 0.14), mix(BACKGROUND, color, 0.45), rect.width / 8, 1.5)
    canvas.icon(icon, *rect.center, rect.width * 0.6, color)
