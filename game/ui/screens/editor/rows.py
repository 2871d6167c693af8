"""Which rows of the form are worth showing, and how a row looks."""

from collections.abc import Iterator
from typing import NamedTuple

from pygame import FRect

from game.edit.form import MORE, Row
from game.edit.revision import Revision
from game.edit.words import label_of, shown
from game.load.catalog import PHASES
from game.scenario.read.lines import Path
from game.ui.kit.canvas import Canvas
from game.ui.kit.fonts import Face
from game.ui.kit.palette import ALARM, ALLY, BACKGROUND, DIM, EDGE, ENEMY, FAINT, GOLD, INK, TEXT
from game.ui.screens.editor.fields import name_of
from systems.core.text import fold

PITCH, LINE, INDENT, BUTTON = 27, 18, 10, 24
MOST_LINES = 6
_UNSET: dict[Path, str] = {("win",): "Beat every monster", ("lose",): "No hero can fight"}
# A unit's keys that do nothing until their mechanic is borrowed.
_LENT_KEYS = {
    "drive": ("drive_max", "overdrive", "overdrives"),
    "momentum": ("makes", "combo"),
    "morale": ("finisher",),
    "sanity": ("sp", "fearless"),
}
# A unit's keys that mean something only while another is set, or is not.
_ONLY_WITH = {
    "heads_for": ("npc", True), "shares": ("part_of", True), "arrives": ("part_of", False),
    "summoned": ("part_of", False),
}  # fmt: skip


def id_of(row: Row) -> str:
    return f"field:{name_of(row.path)}"


def without_unused(fight: Revision, rows: list[Row]) -> list[Row]:
    """Less the keys that would do nothing as things stand, unless the file sets one or has it wrong."""
    unused = {key for name in fight.absent_mechanics for key in _LENT_KEYS[name]}
    usual = fight.format.header.model_fields.get("initiative")
    if usual and fold(str(fight.written.get("initiative", usual.default))) != "action-value":
        unused |= {"speed", "base_av"}
    kind = fold(str(fight.written.get("kind", "")))
    wants = {"spawns": fight.mod_names, "lent": fight.written.get("mix"), "hints": kind == "puzzle"}
    wants |= dict.fromkeys(("teaches", "caption", "knob"), kind == "demo")
    idle_settings = {(key,) for key, is_wanted in wants.items() if not is_wanted}
    kept: list[Row] = []
    hidden: Path = ("",)
    for row in rows:
        is_in_sheet = len(row.path) == 3 or (len(row.path) == 5 and row.path[2] == PHASES)
        is_idle = is_in_sheet and row.path[0] != "status" and row.path[-1] in unused
        if len(row.path) == 3 and row.path[-1] in _ONLY_WITH:
            key, wanted = _ONLY_WITH[str(row.path[-1])]
            is_idle = bool(fight.value((*row.path[:2], key))) != wanted
        if (is_idle or row.path in idle_settings) and not (row.own or fight.problem_at(row.path)):
            hidden = row.path
        elif row.path[-1] == MORE and is_in_sheet:
            kept.append(row._replace(value=[each for each in row.value if each not in map(label_of, unused)]))
        elif row.path[: len(hidden)] != hidden:
            kept.append(row)
    return kept


class RowLayout(NamedTuple):
    # From its left edge: where its label starts, and where its value does.
    indent: float
    split: float
    # Its sentence and its warning, wrapped, with their colours, and how far down they start.
    lines: tuple[tuple[str, str], ...]
    top: float
    room: float

    @property
    def height(self) -> float:
        return max(PITCH, self.top + len(self.lines) * LINE + 5)


def lay_out(canvas: Canvas, width: float, row: Row, buttons: int, is_wrong: bool) -> RowLayout:
    """A sentence with no label starts on the row's first line, beside its buttons."""
    indent = 6 + row.depth * INDENT + (14 if row.folds else 0) + (18 if is_wrong or row.warning else 0)
    room = width - indent - (4 if row.label else buttons * (BUTTON + 2) + 4)
    lines = [(line, TEXT) for line in canvas.wrap(row.sentence, room)] if row.sentence else []
    if len(lines) > MOST_LINES:
        lines[MOST_LINES - 1 :] = [(f"{lines[MOST_LINES - 1][0].rpartition(' ')[0]} …", TEXT)]
    lines += [(line, ENEMY) for line in canvas.wrap(row.warning, room)] if row.warning else []
    top = 4 if not row.label else PITCH - 3 if lines else 0
    return RowLayout(indent, width * 0.44 + min(row.depth, 3) * 4, tuple(lines), top, room)


def paint_label(
    canvas: Canvas, rect: FRect, row: Row, layout: RowLayout, is_open: bool, is_wrong: bool
) -> float:
    """Everything but its value and its buttons. Returns where its label ends."""
    x, y, edge = rect.x + layout.indent, rect.y + (PITCH - 2) / 2, rect.x + 6 + row.depth * INDENT
    if row.sentence:
        canvas.box(FRect(edge - 3, rect.y, rect.right - edge + 4, rect.height), BACKGROUND, opacity=0.45)
    if is_wrong:
        canvas.box(rect, ALARM, ALARM, opacity=0.14)
    for level in range(row.depth):
        canvas.fill(FRect(rect.x + 9 + level * INDENT, rect.y - 1, 1, rect.height + 2), EDGE)
    if row.folds:
        canvas.icon("play", edge + 5, y, 10, DIM, 270 if is_open else 0)
    if is_wrong or row.warning:
        canvas.icon("warning", x - 11, y, 14, ALARM if is_wrong else ENEMY)
    if row.own:
        canvas.disc(rect.x + 1, y, 2.5, GOLD)
    for number, (line, color) in enumerate(layout.lines):
        canvas.text(line, x, rect.y + layout.top + (number + 0.5) * LINE, 14, color, room=layout.room + 4)
    is_group = (row.folds or row.lists_sentences) and row.path[-1] != MORE
    color = ALARM if is_wrong else DIM if row.sentence or not is_group else TEXT
    is_wide = row.sentence or (row.is_item and row.folds)
    end = rect.right - 2 * BUTTON - 8 if is_wide else rect.x + layout.split
    return x + canvas.text(row.label, x, y, 14, color, "medium", room=end - x - 4)


def _shorter(words: str, is_list: bool) -> Iterator[str]:
    """The whole, and then ever less: a list says how many it leaves out, and prose stops at a word."""
    yield words
    parts = words.split(", " if is_list else " ")
    for kept in range(min(len(parts) - 1, 12), 0, -1):
        yield f"{', '.join(parts[:kept])} +{len(parts) - kept}" if is_list else f"{' '.join(parts[:kept])}…"


def paint_value(canvas: Canvas, box: FRect, row: Row, after_label: float) -> str:
    """Returns the value in full, if there was room for only a part."""
    words, color = row.words or shown(row.value), GOLD if row.own else TEXT
    is_empty_list = row.kind.item and row.value is None and not row.is_ticked
    if is_empty_list or (row.lists_sentences and isinstance(row.value, dict | list | None)):
        canvas.text(
            "" if row.value else _UNSET.get(row.path, "None"),
            box.x + 6,
            box.centery,
            14,
            FAINT,
            room=box.width - 8,
        )
        return ""
    if row.path[-1] == MORE or row.value is None:
        color = FAINT
    if row.kind.sort == "switch" and isinstance(row.value, bool):
        track = FRect(box.x, box.centery - 9, 36, 18)
        canvas.box(track, ALLY if row.value else BACKGROUND, EDGE, 9)
        canvas.disc(track.right - 9 if row.value else track.x + 9, box.centery, 6, INK if row.value else DIM)
        canvas.text(words, track.right + 8, box.centery, 14, color)
        return ""
    face: Face = "body" if row.folds else "medium"
    x, align = after_label if (row.is_item or row.path[-1] == MORE) and row.folds else box.x + 6, 0.0
    room, color = box.right - x - 4, color if words else FAINT
    if not row.folds:
        canvas.box(box, BACKGROUND, EDGE)
        words = "drawn" if row.path[-1] == "shape" and "@" in words else words
    if row.kind.sort == "number" or row.path[-1] == "amount":
        x, align = box.centerx, 0.5
    words = words or ("Default" if row.folds and row.kind.model else "None")
    fitting = canvas.fitting(_shorter(words, row.folds), room, 14, face)
    if fitting or not (row.is_item and row.folds and isinstance(row.path[-1], str)):
        canvas.text(fitting or words, x, box.centery, 14, color, face, align, room)
    return "" if fitting == words else words
