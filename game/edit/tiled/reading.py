"""Reads a map with pytiled-parser, a part at a time, so that each file and size is checked first."""

import copy
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from pytiled_parser import Layer, Properties, TileLayer
from pytiled_parser.parsers.json import layer as json_layer
from pytiled_parser.parsers.json import properties as json_properties
from pytiled_parser.parsers.json import tiled_object as json_object
from pytiled_parser.parsers.json import tileset as json_tileset
from pytiled_parser.parsers.tmx import layer as tmx_layer
from pytiled_parser.parsers.tmx import properties as tmx_properties
from pytiled_parser.parsers.tmx import tiled_object as tmx_object
from pytiled_parser.parsers.tmx import tileset as tmx_tileset
from pytiled_parser.tiled_object import TiledObject
from pytiled_parser.util import parse_color

from components.grid import Square
from game.edit.tiled import tidying
from game.edit.tiled.files import Files, Raw, naming_damage
from game.edit.tiled.model import Level, Map, Sheet, Stamp, Thing, laid
from game.edit.tiled.tidying import fill, keys, parts, take
from game.errors import ScenarioError, refuse
from game.scenario.validate.validation import show
from game.scenario.zobo.models import MAX_SIDE

MOST_TILES, MOST_LAYERS, MOST_OBJECTS, MOST_DETAILS, MOST_TILESETS = 300_000, 500, 2000, 10_000, 200
_MIRRORED, _UPTURNED, _TRANSPOSED, _NUMBER = 1 << 31, 1 << 30, 1 << 29, (1 << 28) - 1
_NOT_SQUARE = {"hexagonal": "hexagonal", "isometric": "isometric", "staggered": "staggered isometric"}
# What an object may set in place of its template's, and the file's keys for it.
_OVERRIDES = {
    "name": {"name"},
    "class_": {"type", "class"},
    "size": {"width", "height"},
    "rotation": {"rotation"},
    "visible": {"visible"},
}
Sheets = dict[int, Sheet]


def read_map(files: Files) -> Map:
    """Raises ScenarioError."""
    with naming_damage(files.map, "the map"):
        return _Reader(files).read()


def _parsed(raw: Any, tmx: Any, json: Any, *arguments: Any) -> Any:
    return (tmx if isinstance(raw, Element) else json).parse(raw, *arguments, "utf-8")


class _Reader:
    def __init__(self, files: Files) -> None:
        self._files, self._file = files, files.map
        self._counts: dict[str, int] = {}
        self._external: dict[Path, Sheet] = {}
        self._templates: dict[Path, Thing] = {}
        self._sheets: Sheets = {}

    def _refusal(self, message: str) -> ScenarioError:
        return refuse(str(self._file), message)

    def _count(self, what: str, more: int, most: int) -> None:
        self._counts[what] = self._counts.get(what, 0) + more
        if self._counts[what] > most:
            raise self._refusal(f"the map is over the limit of {most:,} {what}")

    def _check_size(self, width: int, height: int) -> None:
        if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
            size = f"{show(width)}×{show(height)} squares"
            raise self._refusal(f"the map is {size}, and a fight has from 1×1 to {MAX_SIDE}×{MAX_SIDE}")

    def read(self) -> Map:
        raw = self._files.document(self._file, "map")
        header = keys(raw)
        if (orientation := header["orientation"]) != "orthogonal":
            kind = _NOT_SQUARE.get(orientation) or show(orientation)
            raise self._refusal(f"this map is {kind}, and fights are on squares; draw an orthogonal map")
        cell = int(header["tilewidth"]), int(header["tileheight"])
        if min(cell) < 1:
            raise self._refusal("the map's tiles have no size; set one in Tiled's Map Properties")
        corner, size = (0, 0), (int(header["width"]), int(header["height"]))
        if not (is_infinite := bool(int(header.get("infinite", 0)))):
            self._check_size(*size)
        self._sheets = self._read_sheets(raw, self._file)
        levels = list(self._levels(take(raw, "layers", *tidying.LAYER_TAGS), Level(Layer(name=""))))
        if is_infinite and (painted := [square for level in levels for square in laid(level, cell)]):
            xs, ys = zip(*painted, strict=True)
            corner, size = (min(xs), min(ys)), (max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)
        self._check_size(*size)
        color = parse_color(header["backgroundcolor"]) if header.get("backgroundcolor") else None
        return Map(levels, cell, corner, size, str(header.get("renderorder", "")), color, _properties(raw))

    def _read_sheets(self, raw: Raw, owner: Path) -> Sheets:
        sheets = {}
        for each in parts(raw, "tileset" if "tileset" in keys(raw) else "tilesets", "tileset"):
            if source := keys(each).get("source"):
                file = self._files.find(owner, source, "tileset")
                if file not in self._external:
                    self._external[file] = self._sheet(self._files.document(file, "tileset"), file)
            sheets[int(keys(each)["firstgid"])] = self._external[file] if source else self._sheet(each, owner)
            if len(sheets) > MOST_TILESETS:
                raise self._refusal(f"the map is over the limit of {MOST_TILESETS} tilesets")
        return sheets

    def _sheet(self, raw: Raw, file: Path) -> Sheet:
        with naming_damage(file, "a tileset"):
            tidying.tidy_tileset(raw)
            return Sheet(_parsed(raw, tmx_tileset, json_tileset, 1), file)

    def _stamp(self, gid: int, sheets: Sheets) -> Stamp:
        if not (first := max((first for first in sheets if first <= gid & _NUMBER), default=0)):
            raise self._refusal(f"tile {gid & _NUMBER} is from a tileset that the map does not have")
        flips = (bool(gid & flag) for flag in (_MIRRORED, _UPTURNED, _TRANSPOSED))
        return Stamp(sheets[first], (gid & _NUMBER) - first, *flips)

    def _levels(self, raws: list[Raw], group: Level) -> Iterator[Level]:
        self._count("layers", len(raws), MOST_LAYERS)
        for raw in raws:
            name = keys(raw).get("name")
            with naming_damage(self._file, f"the layer {show(name)}" if name else "a layer"):
                kind = raw.tag if isinstance(raw, Element) else raw["type"]
                if kind == "imagelayer" and not _has_picture(raw):
                    continue
                inner, objects = take(raw, "layers", *tidying.LAYER_TAGS), take(raw, "objects", "object")
                take(raw, "properties", "properties")
                fill(raw, name="", opacity=1, visible=True, offsetx=0, offsety=0, draworder="")
                if kind in ("layer", "tilelayer"):
                    self._count_tiles(raw)
                    tidying.unpack(raw)
                level = _within(group, _parsed(raw, tmx_layer, json_layer))
                self._count("objects", len(objects), MOST_OBJECTS)
                level.things.extend(self._thing(each, self._sheets) for each in objects)
                if isinstance(level.layer, TileLayer):
                    level.stamps.update(self._stamps(level.layer))
            yield from self._levels(inner, level) if kind == "group" else [level]

    def _count_tiles(self, raw: Raw) -> None:
        for block in tidying.blocks_of(raw):
            width, height = int(keys(block)["width"]), int(keys(block)["height"])
            if min(width, height) < 0:
                raise ValueError("a negative size")
            self._count("tiles in all its layers", max(width * height, 16), MOST_TILES)

    def _stamps(self, layer: TileLayer) -> Iterator[tuple[Square, Stamp]]:
        blocks = [(chunk.coordinates, chunk.size, chunk.data) for chunk in layer.chunks or ()]
        whole: list[Any] = [((0, 0), layer.size, layer.data)] if layer.data else []
        known: dict[int, Stamp] = {}
        for corner, size, rows in blocks or whole:
            if sum(map(len, rows)) != size.width * size.height:
                raise ValueError("not the size that it states")
            for y, row in enumerate(rows, int(corner[1])):
                for x, gid in enumerate(row, int(corner[0])):
                    if gid & _NUMBER:
                        if gid not in known:
                            known[gid] = self._stamp(gid, self._sheets)
                        yield (x, y), known[gid]

    def _thing(self, raw: Raw, sheets: Sheets, inherits: bool = True) -> Thing:
        source, given = keys(raw).pop("template", None), set(keys(raw))
        fill(raw, id=0, x=0, y=0, width=0, height=0, rotation=0, visible=True, name="")
        tidying.tidy_properties(raw)
        shape: TiledObject = _parsed(raw, tmx_object, json_object)
        stamp = self._stamp(gid, sheets) if (gid := getattr(shape, "gid", 0)) else None
        if not inherits:
            return Thing(shape, stamp)
        if source:
            template, own = self._template(source), shape
            has_shape = hasattr(own, "points")
            shape, stamp = copy.copy(own if has_shape else template.shape), stamp or template.stamp
            for name, spellings in _OVERRIDES.items():
                setattr(shape, name, getattr(own if given & spellings else template.shape, name))
            shape.id, shape.coordinates = own.id, own.coordinates
            shape.properties = template.shape.properties | own.properties
        if stamp and stamp.tile:
            shape.class_ = shape.class_ or stamp.kind
            shape.properties = (stamp.tile.properties or {}) | shape.properties
        details = len(shape.properties) + len(getattr(shape, "points", ()))
        self._count("properties and corners of objects", details, MOST_DETAILS)
        return Thing(shape, stamp)

    def _template(self, source: str) -> Thing:
        file = self._files.find(self._file, source, "template")
        if file not in self._templates:
            raw = self._files.document(file, "template")
            with naming_damage(file, "the template"):
                thing = self._thing(parts(raw, "object", "object")[0], self._read_sheets(raw, file), False)
                named = thing.shape.properties.items()
                thing.shape.properties = {k: file.parent / v if isinstance(v, Path) else v for k, v in named}
                self._templates[file] = thing
        return self._templates[file]


def _has_picture(raw: Raw) -> bool:
    return raw.find("image[@source]") is not None if isinstance(raw, Element) else bool(raw.get("image"))


def _within(group: Level, layer: Layer) -> Level:
    red, green, blue, alpha = (part / 255 for part in layer.tint_color or (255,) * 4)
    tint = red, green, blue, alpha * min(1, max(0, layer.opacity))
    return Level(
        layer,
        (*(str(name)[:100] for name in (layer.class_, layer.name) if name), *group.names),
        (group.offset[0] + layer.offset.x, group.offset[1] + layer.offset.y),
        tuple(own * outer for own, outer in zip(tint, group.tint, strict=True)),
        group.is_shown and bool(layer.visible),
    )


def _properties(raw: Raw) -> Properties:
    tidying.tidy_properties(raw)
    if isinstance(raw, dict):
        return json_properties.parse(raw.get("properties", []))
    return {} if (found := raw.find("properties")) is None else tmx_properties.parse(found)
