"""Which tool is in hand, and what it does to some squares."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from components.grid import Square
from game.edit import grid, zones
from game.edit.revision import Revision
from game.ui.screens.editor.state import EditorState
from systems.zobo.terrain import tile_at

Brush = Literal["pen", "box", "fill"]


class Tool(NamedTuple):
    kind: Literal["select", "tile", "placement", "zone"]
    # Of the tile or the zone. A new zone is not in the file until it has a square.
    id: str = ""


SELECT, PLACEMENT = Tool("select"), Tool("placement")
# The tiles that have a button of their own.
BASIC_TILES = ("floor", "structure", "debris", "escape")


def _ids(fight: Revision, kind: str) -> Collection[str]:
    return fight.catalog.ids(kind) if kind == "tile" else zones.zones_of(fight)


class Tools:
    def __init__(self, scene: EditorState) -> None:
        self._scene, self._seen = scene, scene.now
        self.tool = SELECT
        self.brush: Brush = "pen"
        # The tile last chosen from the palette.
        self.recent = "water"

    def use(self, tool: Tool) -> None:
        self.tool = tool
        if tool.kind == "tile" and tool.id not in BASIC_TILES:
            self.recent = tool.id

    def use_brush(self, brush: Brush) -> None:
        self.brush = brush

    def follow_changes(self) -> None:
        """Keep hold of a tile or a zone that has been renamed, and let go of one that has gone."""
        before, now, tool = self._seen, self._scene.now, self.tool
        self._seen = now
        if tool.id and tool.id in _ids(before, tool.kind) and tool.id not in _ids(now, tool.kind):
            new = [key for key in _ids(now, tool.kind) if key not in _ids(before, tool.kind)]
            self.use(tool._replace(id=new[0]) if len(new) == 1 else SELECT)
        if self.recent not in _ids(now, "tile"):
            self.recent = "water"

    def pick_at(self, square: Square) -> None:
        """Take up the tile that is on a square; or, while drawing zones, the next zone that has it."""
        fight = self._scene.now
        if self.tool.kind == "zone":
            if here := [key for key, squares in zones.zones_of(fight).items() if square in squares]:
                after = here.index(self.tool.id) + 1 if self.tool.id in here else 0
                self.use(Tool("zone", here[after % len(here)]))
        elif (tile := tile_at(grid.terrain_of(fight), square)) and tile.id:
            self.use(Tool("tile", tile.id))

    def area(self, fight: Revision) -> Collection[Square]:
        """The squares of the zone in hand. A stroke that starts on one rubs out."""
        if self.tool == PLACEMENT:
            return grid.placement_of(fight)
        return zones.zones_of(fight).get(self.tool.id, ()) if self.tool.kind == "zone" else ()

    def painting(self, fight: Revision, squares: Collection[Square], rubs_out: bool) -> Revision:
        tool, old, touched = self.tool, self.area(fight), set(squares)
        if tool.kind == "tile":
            return grid.laying(fight, touched, tool.id)
        new = [at for at in old if at not in touched] if rubs_out else [*old, *squares]
        if set(new) == set(old):
            return fight
        return grid.zoning(fight, new) if tool == PLACEMENT else zones.drawing(fight, tool.id, new)
