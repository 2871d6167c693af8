"""Decides what a map's tiles and objects are in a fight."""

from itertools import count, groupby
from pathlib import Path
from typing import Any

from pytiled_parser.tiled_object import Point, Polyline, Rectangle, Text

from components.grid import Square
from game.edit import tileset
from game.edit.revision import Revision
from game.edit.tiled import shapes
from game.edit.tiled.model import Level, Map, Thing, laid
from game.edit.tiled.properties import as_id, as_keys, lookup, squeezed
from game.load.catalog import BASE
from game.scenario.validate.fields import MAX_UNITS, keys_of
from game.scenario.validate.validation import show
from systems.core.text import closest, titled
from systems.zobo.terrain import FLOOR_TILE

_SIDES = {
    word: side
    for side, words in {
        "player": "player players hero heroes",
        "enemy": "enemy enemies monster monsters",
        "neutral": "neutral neutrals",
        "unit": "unit units",
    }.items()
    for word in words.split()
}
_WALLS = ("wall", "collision", "obstacle", "solid")
_PLACES = {"entrance": "entrance", "placement": "placement", "zone": "zone", "zones": "zone"}
# The squares that objects may cover in all, and the unknown classes that get a hint.
_MOST_COVERED, _MOST_GUESSED = 100_000, 20
_MOST_ZONES, _MOST_LISTED = 50, 2000


def _is_a_wall(name: object) -> bool:
    return squeezed(name).rstrip("0123456789").removesuffix("s") in _WALLS


class Conversion:
    """`blank` is a fight with only the map's own keys, which may name catalogs."""

    def __init__(self, board: Map, blank: Revision, folders: tuple[Path, Path]) -> None:
        self._board, self._blank, self._folders = board, blank, folders
        self.signs = {key: sign for sign, key in tileset.owners(blank).items() if len(sign) == 1}
        self._tiles = {squeezed(key): key for key in self.signs}
        self._entries = {
            kind: {squeezed(key): key for key in blank.catalog.ids(kind)} for kind in ("hero", "monster")
        }
        self._covered = 0
        self._unknown: dict[str, None] = {}
        self.ground: dict[Square, str] = {}
        self.entrance: Square | None = None
        self.placement: list[dict[str, Any]] = []
        self.zones: dict[str, dict[str, Any]] = {}
        self._zoned: dict[str, set[Square]] = {}
        self.units: dict[str, dict[str, Any]] = {}
        # The objects that became units, which are drawn as figures and not as scenery.
        self.standing: set[Thing] = set()
        self.notes: list[str] = []
        # The layers and classes that are called walls, which is no tile's id.
        self._walls: list[str] = []
        for level in board.levels:
            self._lay(level)
            for thing in level.things:
                self._use(level, thing)
        self._note_tiles()

    def _lay(self, level: Level) -> None:
        named = next(filter(None, (lookup(name, self._tiles) for name in level.names)), None)
        if not (level.is_shown or named):
            if level.stamps:
                self.notes.append(f"the layer {show(level.layer.name)} is hidden, so it is left out")
            return
        keys = {}
        for stamp in set(level.stamps.values()):
            keys[stamp] = lookup(stamp.kind, self._tiles) or named
            if stamp.kind and not keys[stamp]:
                self._unknown[stamp.kind] = None
        if keys and not any(keys.values()) and (meant := self._meant(level.layer.name)):
            self._hint(
                f"the layer {show(level.layer.name)}",
                level.layer.name,
                f"is only art; did you mean '{meant}'?",
            )
        for square, stamp in laid(level, self._board.cell, self._board.corner).items():
            if (key := keys[stamp]) and self._board.holds(square):
                self.ground[square] = key

    def _hint(self, subject: str, name: object, note: str) -> None:
        if _is_a_wall(name):
            self._walls.append(subject)
        else:
            self.notes.append(f"{subject} {note}")

    @property
    def warning(self) -> str:
        if not self._walls:
            return ""
        mend = "use the name 'structure' in Tiled and import again, or paint walls in the editor"
        return f"{' and '.join(self._walls[:4])} will stop nobody; {mend}"

    def _meant(self, name: object) -> str | None:
        """The tile that a common word for it, or its plural, stands for."""
        meant = "structure" if _is_a_wall(name) else self._tiles.get(squeezed(name).removesuffix("s"))
        return None if meant == FLOOR_TILE else meant

    def _note_tiles(self) -> None:
        for number, kind in enumerate(sorted(self._unknown)):
            close = self._meant(kind) or (number < _MOST_GUESSED and closest(kind, self.signs))
            hint = f"; did you mean '{close}'?" if close else ""
            self._hint(f"the class {show(kind)}", kind, f"is not a tile's id, so it counts as floor{hint}")
        if set(self.ground.values()) <= {FLOOR_TILE}:
            advice = "give tiles a class, or a layer a name, such as 'structure' or 'water'"
            self.notes.append(f"every square is floor; {advice}, or paint them in the editor")

    def _role(self, level: Level, thing: Thing) -> tuple[str, str]:
        """What it is, and which: by its class, or else its name, or else its layer."""
        shape = thing.shape
        by_layer = [role for name in level.names if (role := self._meaning(name, False))]
        if role := self._meaning(shape.class_, True):
            return role
        # On a layer of zones, one that is called "water" is still a zone.
        if by_layer and by_layer[0][0] in ("zone", "unit"):
            return by_layer[0]
        if role := self._meaning(shape.name, True) or next(iter(by_layer), None):
            return role
        if {"side", "hp", BASE} & set(map(squeezed, shape.properties)):
            return "unit", "unit"
        is_area = not (thing.stamp or isinstance(shape, Point))
        return ("zone", "") if is_area and shape.name and not shape.class_ else ("", "")

    def _meaning(self, word: object, may_be_entry: bool) -> tuple[str, str] | None:
        if side := lookup(word, _SIDES):
            return "unit", side
        if place := lookup(word, _PLACES):
            return place, ""
        if tile := lookup(word, self._tiles):
            return "tile", tile
        return ("unit", "unit") if may_be_entry and self._entry([word], "unit") else None

    def _entry(self, words: list[Any], side: str) -> tuple[str, str] | None:
        """The first catalog entry that one of the words names, and the side that it takes."""
        for word in words:
            if side in ("unit", "player") and (key := lookup(word, self._entries["hero"])):
                return key, "player"
            if side != "player" and (key := lookup(word, self._entries["monster"])):
                is_thing = self._blank.catalog.peek("monster", key, "offered_as") == "thing"
                return key, side if side != "unit" else "neutral" if is_thing else "enemy"
        return None

    def _use(self, level: Level, thing: Thing) -> None:
        shape, (role, which) = thing.shape, self._role(level, thing)
        label = f"object {show(shape.id)}" + (f" ({show(shape.name)})" if shape.name else "")
        if problem := self._take(level, thing, role, which, label):
            self.notes.append(f"{label} is left out: {problem}")

    def _take(self, level: Level, thing: Thing, role: str, which: str, label: str) -> str:
        """Returns why it cannot be used, if so."""
        shape = thing.shape
        if isinstance(shape, Text | Polyline):
            return f"it is {'text' if isinstance(shape, Text) else 'a line'}"
        if not role:
            # A tile object is scenery, and is drawn.
            return "" if thing.stamp else "give it a class such as player, enemy, zone or entrance"
        if role != "tile" and not (level.is_shown and shape.visible):
            return "it is hidden"
        points = shapes.in_squares(self._board, shapes.outline(self._board, level, thing))
        if self._covered > _MOST_COVERED:
            return f"the objects before it cover over {_MOST_COVERED:,} squares, which is the limit"
        squares = shapes.covered(self._board, points)
        self._covered += len(squares)
        if not squares:
            return "it is off the map"
        if role == "unit":
            return self._add_unit(thing, which, squares, label)
        if role == "tile":
            self.ground.update(dict.fromkeys(squares, which))
        elif role == "placement":
            self.placement += _blocks(squares)
        elif role == "zone":
            if problem := self._add_zone(as_id(shape.name) or as_id(f"zone {shape.id}"), squares):
                return problem
        elif self.entrance:
            return "the map already has an entrance"
        else:
            self.entrance = _foot(squares)
        self._note_unused(label, list(shape.properties))
        return ""

    def _add_zone(self, key: str, squares: list[Square]) -> str:
        """Objects with one name make one zone."""
        if key not in self.zones and len(self.zones) >= _MOST_ZONES:
            return f"a fight has at most {_MOST_ZONES} zones"
        whole = self._zoned.get(key, set()).union(squares)
        self._covered += len(whole) - len(squares)
        zones = self.zones | {key: _area(list(whole))}
        if sum(len(zone.get("squares", ())) for zone in zones.values()) > _MOST_LISTED:
            return f"zones that are not rectangles may hold {_MOST_LISTED:,} squares in all"
        self.zones, self._zoned[key] = zones, whole
        return ""

    def _add_unit(self, thing: Thing, side: str, squares: list[Square], label: str) -> str:
        if len(self.units) >= MAX_UNITS:
            return f"a fight has at most {MAX_UNITS} units"
        shape = thing.shape
        given = as_keys(shape.properties, ("side", BASE), self._folders)[0]
        side = lookup(given.get("side"), _SIDES) or side
        entry = self._entry([given[BASE]] if BASE in given else [shape.class_, shape.name], side)
        side = entry[1] if entry else "enemy" if side == "unit" else side
        kind, model = self._blank.format.units[side]  # type: ignore[index]
        own, unused = as_keys(shape.properties, {*keys_of(model), BASE} - {"at"}, self._folders)
        self._note_unused(label, unused)
        stem = as_id(own.pop("id", "")) or as_id(shape.name) or (entry[0] if entry else kind)
        key = next(key for n in count(1) if (key := f"{stem}-{n}" if n > 1 else stem) not in self.units)
        unit: dict[str, Any] = {"id": key, "side": side}
        if entry:
            unit[BASE] = entry[0]
            own.pop(BASE, None)
        name = " ".join(str(shape.name).split())
        is_entrys = entry and squeezed(name) == squeezed(entry[0])
        if name and not is_entrys and (entry or name != titled(None, key)):
            unit["name"] = name
        if lookup(own.get("side"), _SIDES):
            del own["side"]
        size = own.get("size") or (entry and self._blank.catalog.peek(kind, entry[0], "size"))
        self.units[key] = unit | _stance(thing, squares, size, kind == "monster") | own
        self.standing.add(thing)
        return ""

    def _note_unused(self, label: str, names: list[str]) -> None:
        if names:
            self.notes.append(f"{label} has properties that are not its keys: {listed(names)}")


def listed(names: list[str]) -> str:
    return ", ".join(map(show, names[:8])) + (" and more" if len(names) > 8 else "")


def _foot(squares: list[Square]) -> Square:
    """The middle of the lowest row, which is where a tall drawing stands."""
    lowest = [square for square in squares if square[1] == squares[-1][1]]
    return lowest[(len(lowest) - 1) // 2]


def _stance(thing: Thing, squares: list[Square], size: Any, may_be_large: bool) -> dict[str, Any]:
    """A unit's `at`, and its `size` if a rectangle gives it another."""
    if thing.stamp:
        (x, y), is_pair = _foot(squares), isinstance(size, list) and list(map(type, size)) == [int, int]
        width, height = size if is_pair else (1, 1)
        return {"at": [max(0, x - (width - 1) // 2), max(0, y - height + 1)]}
    if not may_be_large or not isinstance(thing.shape, Rectangle):
        return {"at": list(squares[0] if size else squares[len(squares) // 2])}
    return _area(squares) if len(_blocks(squares)) == 1 else {"at": list(squares[0])}


def _blocks(squares: list[Square]) -> list[dict[str, Any]]:
    """Rectangles that cover exactly these squares, which are in reading order."""
    blocks: list[tuple[list[int], list[int]]] = []
    for _, run in groupby(enumerate(squares), key=lambda pair: (pair[1][1], pair[1][0] - pair[0])):
        (_, (x, y)), *rest = run
        at, size = blocks[-1] if blocks else ([-1, -1], [0, 0])
        if (at[0], at[1] + size[1], size[0]) == (x, y, len(rest) + 1):
            size[1] += 1
        else:
            blocks.append(([x, y], [len(rest) + 1, 1]))
    return [{"at": at} | ({"size": size} if size != [1, 1] else {}) for at, size in blocks]


def _area(squares: list[Square]) -> dict[str, Any]:
    """A zone's keys."""
    blocks = _blocks(squares := sorted(squares, key=lambda square: square[::-1]))
    return blocks[0] if len(blocks) == 1 else {"squares": [list(square) for square in squares]}
