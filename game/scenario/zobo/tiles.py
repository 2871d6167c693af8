"""Compiles tiles, and finds which tile each sign of a map stands for."""

from collections.abc import Collection, Iterable, Mapping
from functools import cache
from typing import Any

from msgspec.structs import replace

import assets
from components.effects import Passive
from components.grid import DEBRIS, ESCAPE, FENCE, FLOOR, GAP, SCRUB, STRUCTURE, LiveTiles, Terrain, Tile
from game.scenario.art.figures import check_figure
from game.scenario.formats import Checked, FightDraft, FightFile, Statuses
from game.scenario.zobo import models
from game.scenario.zobo.abilities import Compiler
from game.scenario.zobo.house import house
from game.scenario.zobo.models.fields import as_drawn
from systems.core.text import titled
from systems.zobo.moving_effects import Shove, Teleport
from systems.zobo.terrain import FLOOR_TILE, SPARE_MARKS, terrain_of
from systems.zobo.tiles import TILE_KEY

KIND = "tile"
# By what it blocks: the ground of a tile without HP, and with.
_GROUND = {"nothing": (FLOOR, SCRUB), "walking": (GAP, FENCE), "all": (STRUCTURE, DEBRIS)}


def compile_tile(
    file: Checked[Any] | None, key: str, entry: Checked[models.Tile], statuses: Statuses
) -> Tile:
    written, compiler, header = (
        entry.value,
        Compiler(entry.subject, statuses.ids),
        file.value if file else None,
    )
    if written.figure not in look_names():
        check_figure(entry.subject, written.figure)
    if written.exit and (written.blocks != "nothing" or written.hp):
        compiler.flag(("exit",), "is for a tile that blocks nothing and has no hp")
    compiler.refer(("becomes",), KIND, written.becomes)
    ground = ESCAPE if written.exit else _GROUND[written.blocks][1 if written.hp else 0]
    hp = (header and key == "debris" and header.debris_hp) or written.hp or 0
    if ground == STRUCTURE:
        hp = (header and header.structure_hp) or house().structure_hp
    passives = [
        replace(compiler.passive(("passives", name), name, each, "tile"), key=f"{TILE_KEY}{key}/{name}")
        for name, each in written.passives.items()
    ]
    return Tile(
        id=key,
        name=titled(written.name, key),
        mark=written.sign,
        sign=written.sign,
        ground=ground,
        text=written.text,
        hp=hp,
        lasts=written.lasts or 0,
        becomes=written.becomes,
        passives=tuple(passives),
        harmful=any(_harms(passive, statuses) for passive in passives),
        figure=written.figure or (key if key in look_names() else ""),
        color=written.color or "",
    )


def _harms(passive: Passive, statuses: Statuses) -> bool:
    """Whether it is bad for the unit on the tile. Merely being moved is not."""
    harmful = {key for key, status in statuses.by_id.items() if status.value.harmful}
    felt = [
        e
        for e in passive.effects
        if e.on != "monsters" and not (e.units or e.zone) and passive.when != "fall"
    ]
    return (
        passive.holds
        or passive.stuns
        or any(effect.is_hostile(harmful) and not isinstance(effect, Shove | Teleport) for effect in felt)
    )


def owners_of_signs(signs: Mapping[str, Any]) -> dict[str, str]:
    """The tile that each sign stands for, from each tile's sign. Of two with one sign, the later wins."""
    return {as_drawn(sign): key for key, sign in signs.items() if isinstance(sign, str)}


def tiles_of_map(file: FightFile[Any], signs: Iterable[str], owners: Mapping[str, str]) -> tuple[Tile, ...]:
    """The tiles of some signs, and the floor."""
    used = [
        file.entries.use(KIND, key) for key in dict.fromkeys((FLOOR_TILE, *(owners[sign] for sign in signs)))
    ]
    return _marked([tile for tile in used if tile], owners)


def _marked(tiles: Iterable[Tile], owners: Mapping[str, str]) -> tuple[Tile, ...]:
    return tuple(
        tile if owners.get(tile.sign) == tile.id else replace(tile, mark=chr(SPARE_MARKS + place))
        for place, tile in enumerate(tiles)
    )


def add_later_tiles(draft: FightDraft, used: Mapping[str, Mapping[str, Tile]]) -> None:
    """Those that are not on the map at first, but that something may lay."""
    terrain = draft.parts[Terrain]
    painted = {tile.id: tile for tile in terrain.tiles}
    owners = {
        tile.sign: tile.id for tile in (*used[KIND].values(), *painted.values()) if tile.mark == tile.sign
    }
    later = [tile for key, tile in used[KIND].items() if key not in painted]
    tiles = _marked([*painted.values(), *later], owners)
    draft.parts[Terrain] = replace(terrain_of(terrain.signs, tiles), backdrop=terrain.backdrop)
    if any(tile.passives or tile.lasts for tile in tiles):
        draft.parts[LiveTiles] = LiveTiles()


@cache
def look_names() -> Collection[str]:
    return assets.read_toml("tiles", "looks.toml")
