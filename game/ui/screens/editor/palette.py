"""The dialogs that choose, make and change a tile or a zone to paint with."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from pygame import FRect

from components.grid import WALKABLE, Square
from game.edit import building, changes, grid, renaming, tileset, zones
from game.edit.nodes import below, node_at
from game.edit.revision import Revision
from game.edit.sentences import sentence
from game.edit.toml_text import dig
from game.edit.words import shown
from game.scenario.read.lines import Path
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import BACKGROUND, DIM, EDGE, GOLD, RAISED
from game.ui.kit.prompt import Prompt
from game.ui.kit.tiles import paint_tile
from game.ui.screens.editor.asking import Asker
from game.ui.screens.editor.fields import delete
from game.ui.screens.editor.state import EditorState
from game.ui.screens.editor.tools import BASIC_TILES, SELECT, Tool, Tools
from game.ui.screens.shared.gallery import Card, Gallery
from systems.core.text import count, fold, titled
from systems.zobo.geometry import Rows, squares_of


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
    entry: dict[str, Any] = fight.catalog.entry("tile", key) or {}
    if text := shown(entry.get("text")):
        return text
    node = node_at(fight, ("tile", key))._replace(value=entry)
    passives = [sentence(fight, each) for each in below(fight, node) if each.path[2:-1] == ("passives",)]
    blocks = dict(node.kinds["blocks"].meanings).get(fold(str(entry.get("blocks", "nothing"))))
    return " ".join(f"{words.removesuffix('.')}." for words in (*passives, blocks) if words)


class Palettes:
    def __init__(self, scene: EditorState, tools: Tools, show: Callable[[Path], object]) -> None:
        self._scene, self._tools, self._show = scene, tools, show

    def _card(self, tool: Tool, name: str, text: str, picture: Callable[[Canvas, FRect], object]) -> Card:
        badge, use = "check" if tool == self._tools.tool else "", partial(self._tools.use, tool)
        return Card(f"pick:{tool.id}", name, text, use, badge=badge, picture=picture)

    def _ask_name(self, kind: str, suggested: str, take: Callable[[str], object]) -> None:
        app, why_not = self._scene.app, partial(renaming.why_not_id, self._scene.now, (kind,))
        app.open(
            Prompt(app, f"A new {kind}", "A short name for it", suggested, why_not, lambda t: take(fold(t)))
        )

    def open_tiles(self) -> None:
        fight, theme = self._scene.now, grid.theme_of(self._scene.now)

        def card(key: str) -> Card:
            tile = tileset.tile_of(fight, key)
            picture = partial(paint_tile, theme=theme, tile=tile)
            return self._card(Tool("tile", key), tile.name, tile_words(fight, key), picture)

        # The file's own come first, and those that have a button last.
        keys = sorted(
            fight.catalog.ids("tile"),
            key=lambda key: (dig(fight.written, ("tile", key)) is None, key in BASIC_TILES),
        )
        ask = partial(self._ask_name, "tile", "", self._make_tile)
        new = Card(
            "new", "A new tile", "Name it, then say in the form what it does.", ask, picture=_paint_plus
        )
        cards = [new, *map(card, keys)]
        self._scene.app.open(
            Gallery(self._scene.app, "Tiles", lambda: cards, "Choose one, then paint with it.")
        )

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
        cards = [Card("new", "A new zone", "Name it, then paint its squares.", ask, picture=_paint_plus)]
        for key, squares in found.items():
            name, plan = titled(None, shown(key)), partial(_paint_plan, ground, squares)
            cards.append(self._card(Tool("zone", key), name, f"{count(len(squares), 'square')}.", plan))
        note = "Objectives and effects can name them."
        self._scene.app.open(Gallery(self._scene.app, "Zones", lambda: cards, note))

    def rename_zone(self) -> None:
        scene, key = self._scene, self._tools.tool.id
        Asker(scene).rename(scene.now, ("zone", key), key, lambda draft, _: scene.change(lambda _: draft))

    def delete_zone(self) -> None:
        delete(self._scene, ("zone", self._tools.tool.id))
        self._tools.use(SELECT)
