"""The dialogs that choose, make and change a tile or a zone to paint with."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from components.grid import WALKABLE, Square
from game.edit import building, changes, grid, renaming, tileset, zones
from game.edit.nodes import below, node_at
from game.edit.revision import Revision
from game.edit.sentences import sentence
from game.edit.text import dig
from game.edit.words import shown
from game.scenario.read.lines import Path
from game.scenario.validate.fields import titled
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import BACKGROUND, DIM, EDGE, GOLD, RAISED, TEXT
from game.ui.kit.prompt import Prompt
from game.ui.kit.scene import SceneStack
from game.ui.kit.tiles import paint_tile
from game.ui.kit.toggles import card_panel
from game.ui.screens.editor.asking import Asker
from game.ui.screens.editor.fields import delete
from game.ui.screens.editor.state import EditorState
from game.ui.screens.editor.tools import BASIC_TILES, SELECT, Tool, Tools
from game.ui.screens.shared.gallery import Card, Gallery, blurb
from systems.core.orders import fold
from systems.zobo.geometry import Rows, squares_of

Art = Callable[[Canvas, FRect], object]


class Palette(Gallery):
    """A gallery of low cards, each with a picture of its own, so that every shipped tile shows at once."""

    def __init__(self, app: SceneStack, title: str, note: str, swatches: Sequence[tuple[Card, Art]]) -> None:
        super().__init__(app, title, lambda: [card for card, _ in swatches], note)
        self._pitch, self._art = 74, {card.id: art for card, art in swatches}

    def _paint_card(self, canvas: Canvas, rect: FRect, card: Card) -> None:
        card_panel(canvas, rect, bool(card.badge))
        self._art[card.id](canvas, picture := FRect(rect.x + 8, rect.y + 8, 57, 50))
        x, room = picture.right + 10, rect.right - picture.right - 18
        canvas.text(card.name.upper(), x, rect.y + 16, 15, GOLD if card.badge else TEXT, "display", room=room)
        blurb(canvas, card.text, x, rect.y + 26, room, 13, 2)
        tip = f"{card.name}\n{card.text}" if len(canvas.wrap(card.text, room, 13)) > 2 else ""
        canvas.targets.append(Target(card.id, rect, partial(self._choose, card), tip=tip))


def _paint_plus(canvas: Canvas, rect: FRect) -> None:
    canvas.box(rect, RAISED, DIM, 4, 1.2, dashed=True)
    canvas.icon("plus", *rect.center, 20, GOLD)


def _paint_plan(ground: Rows, squares: Sequence[Square], canvas: Canvas, rect: FRect) -> None:
    """The whole map, small, with some squares lit."""
    side = min(rect.width / len(ground[0]), rect.height / len(ground))
    whole = FRect(0, 0, side * len(ground[0]), side * len(ground)).move_to(center=rect.center)
    canvas.fill(whole, BACKGROUND)
    for color, lit in ((EDGE, squares_of(ground, WALKABLE)), (GOLD, squares)):
        for x, y in lit:
            if x < len(ground[0]) and y < len(ground):
                canvas.fill(FRect(whole.x + x * side, whole.y + y * side, max(1, side), max(1, side)), color)


def tile_words(fight: Revision, key: str) -> str:
    """What a tile does: in its author's words, or else from its keys."""
    entry = fight.catalog.entry("tile", key) or {}
    if text := shown(entry.get("text")):
        return text
    node = node_at(fight, ("tile", key))._replace(value=entry)
    passives = [sentence(fight, each) for each in below(fight, node) if each.path[2:-1] == ("passives",)]
    blocks = dict(node.kinds["blocks"].meanings).get(fold(str(entry.get("blocks", "nothing"))))
    return " ".join(f"{words.removesuffix('.')}." for words in (*passives, blocks) if words)


class Palettes:
    def __init__(self, scene: EditorState, tools: Tools, show: Callable[[Path], object]) -> None:
        self._scene, self._tools, self._show = scene, tools, show

    def _card(self, tool: Tool, name: str, text: str) -> Card:
        badge = "check" if tool == self._tools.tool else ""
        return Card(f"pick:{tool.id}", name, text, partial(self._tools.use, tool), badge=badge)

    def _ask_name(self, kind: str, suggested: str, take: Callable[[str], object]) -> None:
        app, why_not = self._scene.app, partial(renaming.why_not_id, self._scene.now, (kind,))
        app.open(
            Prompt(app, f"A new {kind}", "A short name for it", suggested, why_not, lambda t: take(fold(t)))
        )

    def open_tiles(self) -> None:
        fight, theme = self._scene.now, grid.theme_of(self._scene.now)

        def swatch(key: str) -> tuple[Card, Art]:
            tile = tileset.tile_of(fight, key)
            card = self._card(Tool("tile", key), tile.name, tile_words(fight, key))
            return card, partial(paint_tile, theme=theme, tile=tile)

        # The file's own come first, and those that have a button last.
        keys = sorted(
            fight.catalog.ids("tile"),
            key=lambda key: (dig(fight.written, ("tile", key)) is None, key in BASIC_TILES),
        )
        ask = partial(self._ask_name, "tile", "", self._make_tile)
        new = Card("new", "A new tile", "Name it, and then say in the form what it does.", ask)
        swatches = [(new, _paint_plus), *map(swatch, keys)]
        self._scene.app.open(Palette(self._scene.app, "Tiles", "Choose one, then paint with it.", swatches))

    def _make_tile(self, key: str) -> None:
        path = "tile", key
        self._scene.change(lambda fight: changes.setting(fight, path, building.starter(fight, path)))
        if key in self._scene.now.catalog.ids("tile"):
            self._tools.use(Tool("tile", key))
            self._show(path)

    def edit_tile(self) -> None:
        key = self._tools.tool.id
        self._scene.change(lambda fight: building.owning(fight, "tile", key))
        self._show(("tile", key))

    def open_zones(self) -> None:
        fight = self._scene.now
        found, ground = zones.zones_of(fight), grid.terrain_of(fight).rows
        suggested = building.fresh_id("zone", found)
        ask = partial(self._ask_name, "zone", suggested, lambda key: self._tools.use(Tool("zone", key)))
        if not found:
            ask()
            return
        swatches: list[tuple[Card, Art]] = [
            (Card("new", "A new zone", "Name it, and then paint its squares.", ask), _paint_plus)
        ]
        for key, squares in found.items():
            words = f"{len(squares)} square{'' if len(squares) == 1 else 's'}."
            card = self._card(Tool("zone", key), titled(None, shown(key)), words)
            swatches.append((card, partial(_paint_plan, ground, squares)))
        note = "Objectives and effects can name them."
        self._scene.app.open(Palette(self._scene.app, "Zones", note, swatches))

    def rename_zone(self) -> None:
        scene, key = self._scene, self._tools.tool.id
        Asker(scene).rename(scene.now, ("zone", key), key, lambda draft, _: scene.change(lambda _: draft))

    def delete_zone(self) -> None:
        delete(self._scene, ("zone", self._tools.tool.id))
        self._tools.use(SELECT)
