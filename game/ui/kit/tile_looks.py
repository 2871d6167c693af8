"""What a tile looks like: one of the shipped looks, a figure, a user's picture, or a default."""

import colorsys
from functools import cache, lru_cache
from hashlib import blake2b
from typing import Literal, NamedTuple

import assets
from components.grid import BREAKABLE, ESCAPE, GAPS, WALKABLE, Tile


class Look(NamedTuple):
    """A row of assets/tiles/looks.toml, which explains the first six fields."""

    form: Literal["plain", "pool", "line", "floor", "wall", "heap", "exit", "figure", "picture"] = "plain"
    variants: int = 1
    stands: bool = False
    glow: str = ""
    in_wall: bool = False
    moves: bool = False
    # The path of its strip, where {theme} stands for the theme; or the name of its figure or picture.
    art: str = ""
    dye: str = ""
    # Written on a default look, to tell it from others.
    sign: str = ""
    # It has passives, which its art does not show.
    badge: bool = False
    # It can be broken, which its art does not show.
    cracked: bool = False

    @property
    def is_basic(self) -> bool:
        """Whether it is made of the room's own pieces."""
        return self.form in ("floor", "wall", "heap", "exit")


@cache
def shipped_looks() -> dict[str, Look]:
    rows = assets.read_toml("tiles", "looks.toml")
    return {name: Look(**row, art=f"themes/{{theme}}/tiles/{name}") for name, row in rows.items()}


@lru_cache(maxsize=256)
def look_of(tile: Tile) -> Look:
    looks, dye = shipped_looks(), tile.color
    if look := looks.get(tile.figure or ("escape" if tile.ground == ESCAPE else "")):
        return look._replace(dye=dye, glow=dye if dye and look.glow else look.glow)
    stands = tile.ground not in WALKABLE + GAPS
    if not tile.figure:
        return _default_look(tile, stands, dye or _color_from(tile.id))
    if "." in tile.figure and not stands:
        return Look("picture", art=tile.figure)
    return Look("figure", stands=tile.ground not in WALKABLE, art=tile.figure)


def _default_look(tile: Tile, stands: bool, dye: str) -> Look:
    breaks = tile.ground in BREAKABLE
    if stands:
        kind = "breakable" if breaks else "solid"
    elif tile.ground in GAPS:
        kind = "low"
    else:
        kind = "active" if tile.passives else "open"
    badge = bool(tile.passives) and kind != "active"
    cracked = breaks and not stands
    return Look(stands=stands, art=f"tiles/{kind}", dye=dye, sign=tile.sign, badge=badge, cracked=cracked)


def _color_from(name: str) -> str:
    hue = int.from_bytes(blake2b(name.encode(), digest_size=2).digest()) / 2**16
    return "#" + bytes(round(255 * part) for part in colorsys.hsv_to_rgb(hue, 0.5, 0.95)).hex()
