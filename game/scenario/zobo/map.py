"""Reads a fight's map and its zones."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from components.grid import Square, Terrain, Zone
from game.scenario.formats import Checked, FightFile
from game.scenario.read.lines import TEXT
from game.scenario.validate.validation import show
from game.scenario.zobo import models
from game.scenario.zobo.house import house
from game.scenario.zobo.models import MAX_SIDE
from game.scenario.zobo.models.fields import as_drawn, is_sign
from game.scenario.zobo.tiles import KIND, owners_of_signs, tiles_of_map
from systems.core.text import titled
from systems.zobo.geometry import body
from systems.zobo.terrain import terrain_of, tile_at

_KEY = ". floor, # structure, % debris or E escape"


def signs_in(line: str, owners: Mapping[str, str]) -> str:
    """A row of a map as people type it. A letter that is no tile's stands for its other case."""
    row = as_drawn(line).replace("…", "...")
    return "".join(
        sign if sign in owners or sign.swapcase() not in owners else sign.swapcase() for sign in row
    )


def read_map(file: FightFile[models.ZoboFile]) -> Terrain | None:
    """None if the map is too broken to place anyone on."""
    signs = file.entries.peek(KIND, "sign")
    owners = owners_of_signs(signs)
    if _hangs_on_a_bad_sign(file, signs, owners):
        return None
    rows = _read_rows(file, owners)
    tiles = tiles_of_map(file, sorted(set("".join(rows)) & owners.keys()), owners)
    if not (rows and tiles):
        return None
    # Floor stands in for whatever is wrong, so that the units can still be checked.
    marks, widest = {tile.mark for tile in tiles}, max(map(len, rows))
    return terrain_of(
        tuple("".join(s if s in marks else tiles[0].mark for s in row.ljust(widest)) for row in rows), tiles
    )


def _hangs_on_a_bad_sign(
    file: Checked[models.ZoboFile], signs: Mapping[str, Any], owners: Mapping[str, str]
) -> bool:
    """Whether the map may be wrong only because a tile's sign is, which has its own message."""
    if all(isinstance(sign, str) and is_sign(as_drawn(sign)) for sign in signs.values()):
        return False
    rows = [row for line in (file.value.map or "").split("\n") if (row := signs_in(line, owners))]
    is_sound = len(set(map(len, rows))) <= 1 and set("".join(rows)) <= owners.keys()
    return bool(file.subject.report.mistakes) and not is_sound


def _read_rows(file: Checked[models.ZoboFile], owners: Mapping[str, str]) -> list[str]:
    drawing, subject = file.value.map, file.subject
    if drawing is None:
        width, height = house().default_map
        return [] if "map" in subject.table or not subject.whole else [" " * width] * height
    numbered = [(n, row) for n, line in enumerate(drawing.split("\n")) if (row := signs_in(line, owners))]
    rows = [row for _, row in numbered]
    if not rows:
        subject.flag(("map",), f"the map is empty; draw rows of {_KEY}")
        return []
    if max(widest := max(map(len, rows)), len(rows)) > MAX_SIDE:
        subject.flag(("map",), f"the map is {widest}×{len(rows)}, over the limit of {MAX_SIDE}×{MAX_SIDE}")
        return []
    width = Counter(map(len, rows)).most_common(1)[0][0]
    for line, row in numbered:
        problems = [
            f"the map has {show(sign)}; use {_KEY}, or another tile's sign"
            for sign in sorted(set(row) - owners.keys())
        ]
        if len(row) != width:
            problems.append(f"this row of the map has {len(row)} squares; give it {width}, like the others")
        for problem in problems:
            if isinstance(subject.table["map"], list):
                subject.flag(("map", line), problem)
            else:
                subject.flag(("map", TEXT), problem, line)
    return rows


def read_zones(file: Checked[models.ZoboFile], terrain: Terrain | None) -> tuple[Zone, ...]:
    zones = []
    for key, written in file.value.zone.items():
        squares: tuple[Square, ...] = ()
        if written.squares and not (written.at or "size" in written.model_fields_set):
            squares = tuple(dict.fromkeys((x, y) for x, y in written.squares))
        elif written.at and not written.squares:
            squares = body((written.at[0], written.at[1]), (written.size[0], written.size[1]))
        elif file.subject.whole:
            file.subject.flag(("zone", key), f"zone '{key}' needs either `at`, with any `size`, or `squares`")
        if terrain and (outside := [at for at in squares if tile_at(terrain, at) is None]):
            size = f"{len(terrain.rows[0])}×{len(terrain.rows)}, counted from 0"
            file.subject.flag(
                ("zone", key), f"zone '{key}' has {list(outside[0])}, which is off the map ({size})"
            )
        zones.append(Zone(key, titled(None, key), squares))
    return tuple(zones)
