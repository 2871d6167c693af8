"""What tiles do: their passives, being laid, breaking and running out."""

from collections.abc import Iterable

from components.effects import Moment
from components.grid import DEBRIS, STRUCTURE, LiveTiles, Square, Terrain, Tile
from systems.core.world import Processor, World
from systems.effects.passives import is_due_after, schedule
from systems.zobo.board import Board, GridUnit
from systems.zobo.events import TerrainBroke, TileChange, TilesChanged, TileTriggered
from systems.zobo.geometry import body
from systems.zobo.terrain import FLOOR_TILE, age_tiles, set_tiles, tile_at, tile_named

# How the key of a tile's passive starts.
TILE_KEY = "tile/"


def units_on(board: Board, at: Square) -> list[GridUnit]:
    return [board.monster_at[at]] if at in board.monster_at else list(board.players_at.get(at, ()))


def _felt(terrain: Terrain, unit: GridUnit, squares: Iterable[Square]) -> dict[Tile, Square]:
    """Each kind of tile with passives among some squares of a unit, and where it first is."""
    found: dict[Tile, Square] = {}
    for at in () if unit.sheet.flies else squares:
        if (tile := tile_at(terrain, at)) and tile.passives:
            found.setdefault(tile, at)
    return found


def take_footing(terrain: Terrain, unit: GridUnit) -> None:
    """A tile's passives that have no moment, such as cover, belong to whoever stands on it."""
    own = [passive for passive in unit.passives.own if not passive.key.startswith(TILE_KEY)]
    lent = [p for tile in _felt(terrain, unit, unit.squares) for p in tile.passives if p.when is None]
    unit.passives.own = (*own, *lent)


def _all_take_footing(board: Board) -> None:
    if board.has_live_tiles:
        for unit in board.present():
            take_footing(board.terrain, unit)


def _fire(world: World, board: Board, moment: Moment, tile: Tile, at: Square, unit: GridUnit | None) -> None:
    terrain = board.terrain
    for passive in tile.passives:
        if passive.when != moment or (unit and unit.hp * 100 > passive.below * unit.max_hp):
            continue
        if not all(each.for_holder(unit.id if unit else "").holds(world) for each in passive.conditions):
            continue
        if passive.once or passive.every > 1:
            counts = dict(terrain.counts)
            count = counts.get((at, passive.key), 0)
            terrain.counts = tuple({**counts, (at, passive.key): count + 1}.items())
            if not is_due_after(passive, count):
                continue
        world.emit(TileTriggered(at, tile.id, tile.name, unit.id if unit else ""))
        schedule(world, passive.effects, tile.name, unit or board.units[0], unit, cause="tile", at=at)


def enter(world: World, board: Board, unit: GridUnit, spared: str = "") -> None:
    """Set off the tiles that a unit and its parts have come onto, but for those of one kind."""
    for mover in board.with_parts(unit):
        if (start := mover.pos.came_from) is not None:
            mover.pos.came_from, left = None, body(start, mover.sheet.size)
            entered = [at for at in mover.squares if at not in left]
            for tile, at in _felt(board.terrain, mover, entered).items():
                if tile.id != spared:
                    _fire(world, board, "enter", tile, at, mover)


def buries(board: Board, tile: Tile, at: Square) -> bool:
    return tile.ground in (DEBRIS, STRUCTURE) and bool(units_on(board, at))


def lay(world: World, board: Board, squares: Iterable[Square], tile: Tile, how: TileChange = "laid") -> None:
    """A tile that blocks everything is not laid under a unit."""
    terrain, worn = board.terrain, dict(board.terrain.worn)
    changed = tuple(
        at
        for at in dict.fromkeys(squares)
        if (old := tile_at(terrain, at))
        and (old.id != tile.id or tile.lasts or at in worn)
        and not buries(board, tile, at)
    )
    if changed:
        set_tiles(terrain, changed, tile)
        world.emit(TilesChanged(changed, tile.id, tile.name, how))
        _all_take_footing(board)


def lay_on_floor(world: World, board: Board, squares: Iterable[Square], name: str) -> None:
    terrain = board.terrain
    floor = tile_named(terrain, FLOOR_TILE).mark
    lay(
        world,
        board,
        [at for at in squares if terrain.signs[at[1]][at[0]] == floor],
        tile_named(terrain, name),
    )


def _end(world: World, board: Board, squares: list[Square], how: TileChange) -> None:
    """Turn tiles into what they become. What they do as they fall comes after that."""
    terrain = board.terrain
    ended = [(at, tile) for at in squares if (tile := tile_at(terrain, at))]
    left: dict[str, list[Square]] = {}
    if how == "broke":
        for at, tile in ended:
            world.emit(TerrainBroke(at, tile.id))
        set_tiles(terrain, squares, tile_named(terrain, FLOOR_TILE))
    for at, tile in ended:
        is_blocked = buries(board, tile_named(terrain, tile.becomes), at)
        left.setdefault(FLOOR_TILE if is_blocked else tile.becomes, []).append(at)
    for name, where in left.items():
        lay(world, board, where, tile_named(terrain, name), how)
    for at, tile in ended:
        standing = units_on(board, at)
        _fire(world, board, "fall", tile, at, standing[0] if standing else None)
    _all_take_footing(board)


class TakeFooting(Processor):
    phase, needs = "placement", LiveTiles

    def process(self, world: World) -> None:
        _all_take_footing(world.index(Board))


class TilesEntered(Processor):
    phase, needs = "step", LiveTiles

    def process(self, world: World) -> None:
        board = world.index(Board)
        for unit in board.units:
            if unit.pos.came_from is not None:
                enter(world, board, unit)


class TilesEndTurn(Processor):
    phase, needs = "turn-end", LiveTiles

    def process(self, world: World) -> None:
        board = world.index(Board)
        for unit in board.present():
            for tile, at in _felt(board.terrain, unit, unit.squares).items():
                _fire(world, board, "turn-end", tile, at, unit)


class TilesAge(Processor):
    """Before the turn's closing effects, so that a tile which those lay lasts through the next turn."""

    phase, needs = "turn-end", LiveTiles

    def process(self, world: World) -> None:
        age_tiles(world.index(Board).terrain)


class TilesRunOut(Processor):
    phase, needs = "escape", LiveTiles

    def process(self, world: World) -> None:
        board = world.index(Board)
        if spent := [at for at, turns in board.terrain.fading if turns <= 0]:
            _end(world, board, spent, "faded")


class TerrainBreaks(Processor):
    returns_to = "Deaths"

    def process(self, world: World) -> None:
        board, broken = world.index(Board), []
        for at, hp in board.terrain.worn:
            if not hp:
                broken.append(at)
        if broken:
            _end(world, board, broken, "broke")
