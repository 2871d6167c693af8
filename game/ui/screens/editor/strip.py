"""The strip between the board and the tools: what the tool in hand does, and its options."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from components.grid import Square
from game.edit import grid, tileset, zones
from game.edit.revision import Revision
from game.edit.words import shown
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import ALARM, DIM, GOLD
from game.ui.kit.toggles import chip
from game.ui.kit.widgets import Command, button
from game.ui.screens.editor.palette import Palettes, tile_words
from game.ui.screens.editor.tools import PLACEMENT, Brush, Tool, Tools
from systems.core.text import listed, titled
from systems.zobo.terrain import tile_at

HEIGHT = 34
# A name, and what there is to say about it.
Words = tuple[str, str]
_BRUSHES: dict[Brush, tuple[str, str]] = {
    "pen": ("d", "Paint each square that you drag over (D)"),
    "box": ("x", "Paint a rectangle, from one corner to the other (X)"),
    "fill": ("g", "Paint a square, and all that join it through the same tile (G)"),
}
_RUBBING = "Start on one of its squares to rub out."


def about_tool(fight: Revision, tool: Tool) -> Words:
    if tool.kind == "tile":
        return tileset.tile_of(fight, tool.id).name, tile_words(fight, tool.id)
    if tool == PLACEMENT:
        return "Placement", f"Where heroes may choose to start. {_RUBBING}"
    is_drawn = tool.id in zones.zones_of(fight)
    return titled(None, shown(tool.id)), _RUBBING if is_drawn else "Paint its squares."


def about_square(fight: Revision, at: Square) -> Words:
    tile = tile_at(grid.terrain_of(fight), at)
    assert tile
    inside = [titled(None, shown(key)) for key, squares in zones.zones_of(fight).items() if at in squares]
    words = tile_words(fight, tile.id) if tile.id else f"No tile has the sign {tile.sign}. Paint over it."
    return tile.name + (f", in {listed(inside)}" if inside else ""), words


def tool_commands(fight: Revision, tool: Tool, palettes: Palettes) -> list[Command]:
    if tool.kind == "tile":
        return [Command("edit-tile", "Edit this tile", palettes.edit_tile, ("e",), "sliders")]
    if tool.kind == "zone" and tool.id in zones.zones_of(fight):
        return [
            Command("rename-zone", "Rename", palettes.rename_zone, ("n", "f2")),
            Command("delete-zone", "Delete", palettes.delete_zone, ("delete", "backspace")),
        ]
    return []


def paint(
    tools: Tools, words: Words, is_refusal: bool, commands: Sequence[Command], canvas: Canvas, whole: FRect
) -> None:
    rect = FRect(whole.x, whole.y + 4, whole.width, whole.height - 4)
    canvas.panel(rect, cut=0)
    widths = [canvas.measure(each.label + each.key_name, 14, "medium") + 70 for each in commands]
    widths = [width - (0 if each.icon else 28) for width, each in zip(widths, commands, strict=True)]
    brushes = {} if tools.tool.kind == "select" else _BRUSHES
    x = rect.right - sum(widths) - 4 * len(widths) - 44 * len(brushes)
    name, text = words
    left = rect.x + 10
    left += canvas.text(name, left, rect.centery, 14, GOLD, "medium", room=200) + (8 if name else 0)
    canvas.text(text, left, rect.centery, 14, ALARM if is_refusal else DIM, room=x - left - 8)
    if canvas.measure(text) > x - left - 8:
        canvas.tip("strip", FRect(rect.topleft, (x - rect.x, rect.height)), f"{name}\n{text}")
    for brush, (key, tip) in brushes.items():
        at = FRect(x, rect.y + 3, 40, rect.height - 6)
        target = Target(f"brush:{brush}", at, partial(tools.use_brush, brush), (key,), tip)
        chip(canvas, target, brush.title(), brush == tools.brush)
        x += 44
    for command, width in zip(commands, widths, strict=True):
        button(canvas, FRect(x, rect.y + 3, width, rect.height - 6), command)
        x += width + 4
