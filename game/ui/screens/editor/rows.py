"""Which rows of the form are worth showing, and how a row's value looks."""

from collections.abc import Iterator

from pygame import FRect

from game.edit.form import Row, shown
from game.edit.revision import Revision
from game.registry import borrowable
from game.ui.kit.canvas import Canvas
from game.ui.kit.fonts import Face
from game.ui.kit.palette import ALLY, BACKGROUND, DIM, EDGE, FAINT, GOLD, INK, TEXT
from game.ui.screens.editor.fields import name_of
from systems.core.orders import fold

# A unit's keys that do nothing until their mechanic is borrowed.
_LENT_KEYS = {
    "drive": ("drive_max", "overdrive", "overdrives"),
    "momentum": ("makes", "combo"),
    "morale": ("finisher",),
    "sanity": ("sp", "fearless"),
}


def id_of(row: Row) -> str:
    return f"field:{name_of(row.path)}"


def without_unused(fight: Revision, rows: list[Row]) -> list[Row]:
    """Less the keys that this mix and turn order never read, unless the file sets one or has it wrong."""
    mix = fight.written.get("mix")
    mixed = [fold(str(name)) for name in (mix if isinstance(mix, list) else [mix])]
    unused = {key for name in borrowable(fight.rules) if name not in mixed for key in _LENT_KEYS[name]}
    usual = fight.format.header.model_fields.get("initiative")
    if usual and fold(str(fight.written.get("initiative", usual.default))) != "action-value":
        unused |= {"speed", "base_av"}
    hidden = {
        row.path
        for row in rows
        if row.path[0] == "unit" and row.path[-1] in unused and not (row.own or fight.problem_at(row.path))
    }
    return [row for row in rows if row.path[:3] not in hidden]


def _shorter(words: str, is_list: bool) -> Iterator[str]:
    """The whole, and then ever less: a list says how many it leaves out, and prose stops at a word."""
    yield words
    parts = words.split(", " if is_list else " ")
    for kept in range(min(len(parts) - 1, 12), 0, -1):
        yield f"{', '.join(parts[:kept])} +{len(parts) - kept}" if is_list else f"{' '.join(parts[:kept])}…"


def paint_value(canvas: Canvas, box: FRect, row: Row, after_label: float) -> str:
    """Returns the value in full, if there was room for only a part."""
    words, color = shown(row.value), GOLD if row.own else TEXT
    if row.kind.sort == "switch" and isinstance(row.value, bool):
        track = FRect(box.x, box.centery - 9, 36, 18)
        canvas.box(track, ALLY if row.value else BACKGROUND, EDGE, 9)
        canvas.disc(track.right - 9 if row.value else track.x + 9, box.centery, 6, INK if row.value else DIM)
        canvas.text(words, track.right + 8, box.centery, 14, color)
        return ""
    face: Face = "body" if row.folds else "medium"
    x, align = after_label if row.is_item and row.folds else box.x + 6, 0.0
    room, color = box.right - x - 4, color if words else FAINT
    if not row.folds:
        canvas.box(box, BACKGROUND, EDGE)
        words = "drawn" if row.path[-1] == "shape" and "@" in words else words
    if row.kind.sort == "number":
        x, align = box.centerx, 0.5
    words = words or ("Default" if row.folds and row.kind.model else "None")
    fitting = canvas.fitting(_shorter(words, row.folds), room, 14, face)
    canvas.text(fitting or words, x, box.centery, 14, color, face, align, room)
    return "" if fitting == words else words
