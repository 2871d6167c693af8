"""Reading and changing the tiles of a Terrain. Nothing here knows about units."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from msgspec.structs import replace

from components.grid import Square, Terrain, Tile
from systems.core.text import suggest
from systems.zobo.geometry import Rows, squares_of, tile, with_sign

FLOOR_TILE = "floor"
# Where the marks start of tiles whose sign another has taken: characters that no file may use as a sign.
SPARE_MARKS = 0xE000


@lru_cache(maxsize=64)
def by_mark(tiles: tuple[Tile, ...]) -> Mapping[str, Tile]:
    return {each.mark: each for each in tiles}


def terrain_of(signs: Rows, tiles: tuple[Tile, ...]) -> Terrain:
    """As a fight starts."""
    ground = str.maketrans({each.mark: each.ground for each in tiles})
    fading = [(at, each.lasts) for each in tiles if each.lasts for at in squares_of(signs, each.mark)]
    return Terrain(tuple(row.translate(ground) for row in signs), signs, tiles, fading=tuple(fading))


def add_tiles(terrain: Terrain, tiles: Iterable[Tile]) -> None:
    """Make tiles known to a fight that is under way."""
    for new in tiles:
        if all(new.id != old.id for old in terrain.tiles):
            is_taken = new.mark != new.sign or new.mark in by_mark(terrain.tiles)
            terrain.tiles += (replace(new, mark=chr(SPARE_MARKS + len(terrain.tiles))) if is_taken else new,)


def tile_at(terrain: Terrain, at: Square) -> Tile | None:
    """None off the map."""
    return by_mark(terrain.tiles).get(tile(terrain.signs, at))


def tile_named(terrain: Terrain, name: str) -> Tile:
    for each in terrain.tiles:
        if each.id == name:
            return each
    raise ValueError(f"'{name}' is not a tile of this fight{suggest(name, [t.id for t in terrain.tiles])}")


def squares_with(terrain: Terrain, name: str) -> list[Square]:
    """In reading order."""
    return squares_of(terrain.signs, tile_named(terrain, name).mark)


def hazards(terrain: Terrain) -> frozenset[Square]:
    return _hazards(terrain.signs, _harmful_marks(terrain.tiles))


@lru_cache(maxsize=64)
def _harmful_marks(tiles: tuple[Tile, ...]) -> str:
    return "".join([each.mark for each in tiles if each.harmful])


@lru_cache(maxsize=32)
def _hazards(signs: Rows, marks: str) -> frozenset[Square]:
    return frozenset(squares_of(signs, marks) if marks else ())


def set_tiles(terrain: Terrain, squares: Iterable[Square], new: Tile) -> None:
    """Each starts whole, with all its turns to run."""
    changed = dict.fromkeys(squares, new.lasts)
    for at in changed:
        terrain.rows, terrain.signs = (
            with_sign(terrain.rows, at, new.ground),
            with_sign(terrain.signs, at, new.mark),
        )
    terrain.worn = tuple([entry for entry in terrain.worn if entry[0] not in changed])
    terrain.counts = tuple([entry for entry in terrain.counts if entry[0][0] not in changed])
    others = [entry for entry in terrain.fading if entry[0] not in changed]
    terrain.fading = (*others, *(changed.items() if new.lasts else ()))


def terrain_hp(terrain: Terrain, at: Square) -> int:
    whole = tile_at(terrain, at)
    return dict(terrain.worn).get(at, whole.hp if whole else 0)


def set_terrain_hp(terrain: Terrain, at: Square, hp: int) -> None:
    terrain.worn = tuple({**dict(terrain.worn), at: hp}.items())


def age_tiles(terrain: Terrain) -> None:
    terrain.fading = tuple([(at, turns - 1) for at, turns in terrain.fading])


def drawn(terrain: Terrain) -> list[str]:
    """The map as a file would draw it."""
    signs = str.maketrans({each.mark: each.sign for each in terrain.tiles})
    return [row.translate(signs) for row in terrain.signs]
