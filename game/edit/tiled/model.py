"""A Tiled map once it is read: its layers in one list from the bottom up, with nothing left to look up."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from pytiled_parser import Color, Layer, Properties, Tile, Tileset
from pytiled_parser.tiled_object import TiledObject

from components.grid import Square


@dataclass(frozen=True, eq=False)
class Sheet:
    tileset: Tileset
    # The file that its pictures are named from.
    file: Path


class Stamp(NamedTuple):
    """A tile of a tileset, as it is laid."""

    sheet: Sheet
    number: int
    mirrored: bool
    upturned: bool
    transposed: bool

    @property
    def tile(self) -> Tile | None:
        return (self.sheet.tileset.tiles or {}).get(self.number)

    @property
    def kind(self) -> str:
        return str(tile.class_ or "") if (tile := self.tile) else ""


@dataclass(frozen=True, eq=False)
class Thing:
    """An object, with what it inherits from its template and its tile."""

    shape: TiledObject
    stamp: Stamp | None


@dataclass(frozen=True)
class Level:
    """A layer, with what it inherits from its groups."""

    layer: Layer
    # Its class and name, and then those of each group outward.
    names: tuple[str, ...] = ()
    offset: tuple[float, float] = (0, 0)
    # Red, green, blue and opacity, each from 0 to 1.
    tint: tuple[float, ...] = (1, 1, 1, 1)
    is_shown: bool = True
    stamps: dict[Square, Stamp] = field(default_factory=dict)
    things: list[Thing] = field(default_factory=list)


class Map(NamedTuple):
    levels: list[Level]
    # In pixels.
    cell: tuple[int, int]
    # Tiled's square that is our [0, 0], and the size in squares.
    corner: Square
    size: tuple[int, int]
    render_order: str
    color: Color | None
    properties: Properties

    def shift(self, level: Level) -> tuple[float, float]:
        """From a layer's own pixels to the board's."""
        (x, y), (width, height) = level.offset, self.cell
        return x - self.corner[0] * width, y - self.corner[1] * height

    def holds(self, square: Square) -> bool:
        return 0 <= square[0] < self.size[0] and 0 <= square[1] < self.size[1]


def laid(level: Level, cell: tuple[int, int], corner: Square = (0, 0)) -> dict[Square, Stamp]:
    """Each tile on the square that it covers most of, once its layer's offset is counted."""
    across, down = (round(level.offset[axis] / cell[axis]) - corner[axis] for axis in (0, 1))
    return {(x + across, y + down): stamp for (x, y), stamp in level.stamps.items()}
