"""Which rows of the form are worth showing, and how a row's value looks."""

from pygame import FRect

from game.scenario.editing.form import Row, shown
from game.scenario.editing.revision import Revision
from game.ui.editor.fields import name_of
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALLY, BACKGROUND, DIM, EDGE, FAINT, GOLD, INK, TEXT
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


def without_unmixed(fight: Revision, rows: list[Row]) -> list[Row]:
    """Less the keys of mechanics that are not in the mix, unless the file sets one or has it wrong."""
    mix = fight.written.get("mix")
    mixed = [fold(str(name)) for name in (mix if isinstance(mix, list) else [mix])]
    idle = {key for name in fight.format.borrows if name not in mixed for key in _LENT_KEYS[name]}
    hidden = {
        row.path
        for row in rows
        if row.path[0] == "unit" and row.path[-1] in idle and not (row.own or fight.problem_at(row.path))
    }
    return [row for row in rows if row.path[:3] not in hidden]


def paint_value(canvas: Canvas, box: FRect, row: Row, after_label: float) -> None:
    words, color = shown(row.value), GOLD if row.own else TEXT
    if row.kind.sort == "switch" and isinstance(row.value, bool):
        track = FRect(box.x, box.centery - 9, 36, 18)
        canvas.box(track, ALLY if row.value else BACKGROUND, EDGE, 9)
        canvas.disc(track.right - 9 if row.value else track.x + 9, box.centery, 6, INK if row.value else DIM)
        canvas.text(words, track.right + 8, box.centery, 14, color)
    elif row.folds:
        x = after_label if row.is_item else box.x + 6
        empty = "Default" if row.kind.model else "None"
        canvas.text(words or empty, x, box.centery, 14, color if words else FAINT, room=box.right - x)
    else:
        canvas.box(box, BACKGROUND, EDGE)
        centred = row.kind.sort == "number"
        x, color = box.centerx if centred else box.x + 6, color if words else FAINT
        words = "drawn" if row.path[-1] == "shape" and "@" in words else words or "None"
        canvas.text(words, x, box.centery, 14, color, "medium", 0.5 * centred, box.width - 10)
