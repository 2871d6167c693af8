"""The tools under the board, and resizing the map."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from components.grid import DEBRIS, ESCAPE, FLOOR, STRUCTURE, Direction, Size
from game.edit import grid
from game.edit.kinds import Kind
from game.scenario.zobo.models import MAX_SIDE
from game.ui.kit import raster
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.figures import Pose
from game.ui.kit.keys import relabelled
from game.ui.kit.menu import Choices, Menu, MenuRow
from game.ui.kit.palette import ALLY, DIM, GOLD, TEXT
from game.ui.kit.prompt import Prompt
from game.ui.kit.toggles import card_panel
from game.ui.kit.widgets import Command
from game.ui.screens.editor.state import EditorState

HEIGHT = 58
SELECT, PLACEMENT = "select", "placement"
_TOOLS = {
    SELECT: ("Select", "Click a unit for its sheet, or drag it"),
    FLOOR: ("Floor", "Open ground. It also rubs out the others"),
    STRUCTURE: ("Structure", "Blocks the way. Only extreme attacks harm it"),
    DEBRIS: ("Debris", "Blocks the way until it is broken"),
    ESCAPE: ("Escape", "A way out of the fight"),
    PLACEMENT: ("Placement", "Where heroes may choose to start. Paint a square again to clear it"),
}
_EDGES: dict[Direction, str] = {"left": "Left", "right": "Right", "up": "Top", "down": "Bottom"}


def paint(
    scene: EditorState,
    chosen: str,
    use: Callable[[str], object],
    size: Size,
    theme: str,
    canvas: Canvas,
    rect: FRect,
) -> None:
    pitch = (rect.width + 4) / (len(_TOOLS) + 1)
    cells = [FRect(rect.x + n * pitch, rect.y + 4, pitch - 4, HEIGHT - 7) for n in range(len(_TOOLS) + 1)]
    for number, (tool, (label, tip)) in enumerate(_TOOLS.items()):
        command = Command(f"tool:{label.lower()}", label, partial(use, tool), (str(number + 1),), tip=tip)
        _paint_cell(canvas, cells[number], command, tool == chosen)
        _paint_sample(canvas, FRect(cells[number].centerx - 15, rect.y + 9, 30, 26), tool, theme)
    last = cells[-1]
    _paint_cell(
        canvas, last, Command("resize", "Resize", partial(_open_sizes, scene, last.topright), ("r",)), False
    )
    canvas.text(
        "{}×{}".format(*size), last.centerx - 4, last.y + 18, 16, TEXT, "display", 0.5, last.width - 34
    )


def _paint_cell(canvas: Canvas, rect: FRect, command: Command, lit: bool) -> None:
    card_panel(canvas, rect, lit, 7)
    canvas.text(command.label, rect.centerx, rect.bottom - 11, 14, GOLD if lit else TEXT, "medium", 0.5)
    canvas.text(relabelled(command.key_name), rect.right - 10, rect.y + 12, 12, DIM, "medium", 0.5)
    canvas.targets.append(command.target(rect))


def _paint_sample(canvas: Canvas, rect: FRect, tool: str, theme: str) -> None:
    if tool == SELECT:
        canvas.icon("target", *rect.center, 20)
        return
    art = f"themes/{theme}/{'block' if tool == STRUCTURE else 'floor-1'}"
    canvas.put(raster.artwork(art, canvas.px(rect.width), canvas.px(rect.height)), rect.x, rect.y)
    if tool == DEBRIS:
        canvas.figure("barrel", rect.centerx, rect.bottom - 2, 32, Pose())
    elif tool in (ESCAPE, PLACEMENT):
        canvas.box(rect, ALLY, ALLY, 2, 1.5, 0.22)
        canvas.icon("escape" if tool == ESCAPE else "pin", *rect.center, 16, ALLY)


def _open_sizes(scene: EditorState, corner: Point) -> None:
    def rows() -> list[MenuRow]:
        typed = Command("size", "Type a size", partial(_type_size, scene), ("t",), "pencil")
        return [*(_edge_row(scene, edge) for edge in _EDGES), typed]

    scene.app.open(Menu(scene.app, "Resize the map", rows, corner, stays_open=True))


def _edge_row(scene: EditorState, edge: Direction) -> Choices:
    rows, name = grid.rows_of(scene.now), _EDGES[edge]
    length = len(rows[0]) if edge in ("left", "right") else len(rows)

    def command(verb: str, step: int, icon: str) -> Command:
        run = partial(scene.change, lambda fight: grid.moving_edge(fight, edge, step))
        refusal = "" if 1 <= length + step <= MAX_SIDE else f"a side has 1 to {MAX_SIDE} squares"
        return Command(f"{verb.lower()}:{name.lower()}", verb, run, icon=icon, refusal=refusal)

    return Choices(f"{name} edge", "fit", (command("Shrink", -1, "minus"), command("Grow", 1, "plus")))


def _type_size(scene: EditorState) -> None:
    def read(typed: str) -> Size | None:
        size = Kind("pair").read(typed)
        return (
            (size[0], size[1]) if isinstance(size, list) and all(1 <= n <= MAX_SIDE for n in size) else None
        )

    def why_not(typed: str) -> str:
        return "" if read(typed) else f"give a width and a height from 1 to {MAX_SIDE}"

    def accept(typed: str) -> None:
        if size := read(typed):
            scene.change(lambda fight: grid.resizing(fight, size))

    rows, app = grid.rows_of(scene.now), scene.app
    app.close(app.scene)
    app.open(Prompt(app, "The map's size", "As in 12 x 8", f"{len(rows[0])} x {len(rows)}", why_not, accept))
