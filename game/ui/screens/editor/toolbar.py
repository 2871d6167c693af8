"""The tools under the board, and resizing the map."""

from functools import partial

from pygame import FRect

from components.grid import Direction, Size
from game.edit import grid, tileset
from game.scenario.zobo.models import MAX_SIDE
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.keys import relabelled
from game.ui.kit.menu import Choices, Menu, MenuRow
from game.ui.kit.palette import ALLY, DIM, GOLD, TEXT
from game.ui.kit.tiles import paint_tile
from game.ui.kit.toggles import card_panel
from game.ui.kit.widgets import Command
from game.ui.screens.editor.backgrounds import open_background
from game.ui.screens.editor.palette import Palettes, tile_words
from game.ui.screens.editor.sizes import ask_size
from game.ui.screens.editor.state import EditorState
from game.ui.screens.editor.tools import BASIC_TILES, PLACEMENT, SELECT, Tool, Tools

HEIGHT = 58
_TIPS = {
    "select": "Click a unit for its sheet, or drag it",
    "placement": "Where heroes may choose to start",
    "tiles": "Water, fire, doors and every other tile, or one of your own",
    "zones": "Named sets of squares, for objectives and effects",
    "picture": "Put a battle map under the grid, and line the two up",
}
_ICONS = {
    "select": ("target", TEXT),
    "placement": ("pin", ALLY),
    "zones": ("zone", GOLD),
    "picture": ("grid", TEXT),
}
_EDGES: dict[Direction, str] = {"left": "Left", "right": "Right", "up": "Top", "down": "Bottom"}


def paint(scene: EditorState, tools: Tools, palettes: Palettes, canvas: Canvas, rect: FRect) -> None:
    fight, held = scene.now, tools.tool
    direct = {"select": SELECT, **{key: Tool("tile", key) for key in BASIC_TILES}, "placement": PLACEMENT}
    presses = {name: partial(tools.use, tool) for name, tool in direct.items()}
    presses |= {"tiles": partial(palettes.open_tiles), "zones": partial(palettes.open_zones)}
    presses["picture"] = partial(open_background, scene)
    lit = next((name for name, tool in direct.items() if tool == held), f"{held.kind}s")
    pitch = (rect.width + 4) / (len(presses) + 1)
    *cells, last = (
        FRect(rect.x + n * pitch, rect.y + 4, pitch - 4, HEIGHT - 7) for n in range(len(presses) + 1)
    )
    for number, (cell, (name, press)) in enumerate(zip(cells, presses.items(), strict=True), 1):
        tip = _TIPS.get(name) or tile_words(fight, name)
        _paint_cell(
            canvas, cell, Command(f"tool:{name}", name.title(), press, (str(number),), tip=tip), name == lit
        )
        sample = FRect(cell.centerx - 15, rect.y + 9, 30, 26)
        if name in _ICONS:
            canvas.icon(_ICONS[name][0], *sample.center, 20, _ICONS[name][1])
        else:
            tile = tileset.tile_of(fight, tools.recent if name == "tiles" else name)
            paint_tile(canvas, sample, grid.theme_of(fight), tile)
    resize = Command("resize", "Resize", partial(_open_sizes, scene, last.topright), ("r",))
    _paint_cell(canvas, last, resize, False)
    rows = grid.rows_of(fight)
    size = f"{len(rows[0])}×{len(rows)}"
    points = 16 if len(size) <= 5 else 12
    canvas.text(size, last.centerx - 6, last.y + 18, points, TEXT, "display", 0.5, last.width - 22)


def _paint_cell(canvas: Canvas, rect: FRect, command: Command, lit: bool) -> None:
    card_panel(canvas, rect, lit, 7)
    canvas.text(command.label, rect.centerx, rect.bottom - 11, 14, GOLD if lit else TEXT, "medium", 0.5)
    canvas.text(relabelled(command.key_name), rect.right - 10, rect.y + 12, 12, DIM, "medium", 0.5)
    canvas.targets.append(command.target(rect))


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
    def take(size: Size) -> None:
        scene.change(lambda fight: grid.resizing(fight, size))

    rows, app = grid.rows_of(scene.now), scene.app
    app.close(app.scene)
    ask_size(app, "The map's size", (len(rows[0]), len(rows)), take)
