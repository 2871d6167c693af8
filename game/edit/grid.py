"""The map of a grid fight and what stands on it, whether or not the file loads."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

from msgspec.structs import replace
from pydantic import ValidationError

import assets
from components.grid import FLOOR, WALKABLE, Backdrop, Direction, GridPos, Size, Square, Terrain
from game.edit import changes, tile_signs, tileset, zones
from game.edit import toml_text as toml
from game.edit.revision import Member, Revision
from game.edit.squares import bounds, offset, rectangle, shifted, within
from game.edit.squares import pair as pair
from game.edit.toml_text import dig
from game.load.catalog import BASE
from game.scenario.art.backgrounds import OFFSET, SQUARE
from game.scenario.read.lines import Path
from game.scenario.zobo.backdrop import backdrop_of
from game.scenario.zobo.house import house
from game.scenario.zobo.map import signs_in
from game.scenario.zobo.models import MAX_SIDE, ZoboFile
from game.scenario.zobo.models.fight import BackgroundKeys
from game.scenario.zobo.tiles import KIND
from systems.core.text import fold
from systems.zobo import terrain
from systems.zobo.geometry import DIRECTIONS, Rows, body, tile

BLANK = '''\
format = 1
rules = "zobo"
title = "A new fight"
map = """
..........
..........
..........
..........
..........
..........
..........
"""
'''


def has_map(fight: Revision) -> bool:
    return issubclass(fight.format.header, ZoboFile)


def theme_of(fight: Revision) -> str:
    theme: str = ZoboFile.model_fields["theme"].default
    return written if (written := fold(str(fight.written.get("theme")))) in assets.names("themes") else theme


def _drawn(fight: Revision) -> list[str]:
    drawing = fight.written.get("map", "")
    lines = "\n".join(map(str, drawing)) if isinstance(drawing, list) else str(drawing)
    return [line for line in lines.split("\n") if line.strip()]


def _floor(fight: Revision) -> str:
    return tileset.sign_of(fight, terrain.FLOOR_TILE) or FLOOR


def rows_of(fight: Revision) -> Rows:
    """Each square's sign, even one that is no tile's. A short row is filled out with floor."""
    return terrain_of(fight).signs


@lru_cache(maxsize=2)
def terrain_of(fight: Revision) -> Terrain:
    owners, floor = tileset.owners(fight), _floor(fight)
    rows = [signs_in(line, owners)[:MAX_SIDE] for line in _drawn(fight)[:MAX_SIDE]]
    if not rows:
        width, height = house().default_map
        rows = [floor * width] * height
    widest = max(map(len, rows))
    signs = tuple(row.ljust(widest, floor) for row in rows)
    tiles = (
        replace(tileset.tile_of(fight, owners[sign]), mark=sign)
        if sign in owners
        else tileset.unknown_tile(sign)
        for sign in sorted({floor, *"".join(signs)})
    )
    # Nothing runs out before the fight has begun.
    return replace(terrain.terrain_of(signs, tuple(tiles)), fading=(), backdrop=_backdrop(fight, signs))


def _backdrop(fight: Revision, signs: Rows) -> Backdrop | None:
    if fight.background is None:
        return None
    lining = {key: fight.written[key] for key in (SQUARE, OFFSET) if key in fight.written}
    try:
        keys = BackgroundKeys.model_validate(lining)
    except ValidationError:
        keys = BackgroundKeys()
    return backdrop_of(fight.background.name, keys.background_square, keys.background_offset, signs)


def pinning(fight: Revision, square: Sequence[float], offset: Sequence[float]) -> Revision:
    """Say where the grid lies on the picture."""
    across, down, x, y = (int(n) if n % 1 == 0 else n for n in (round(n, 3) for n in (*square, *offset)))
    fight = changes.setting(fight, (SQUARE,), across if across == down else [across, down])
    return changes.setting(fight, (OFFSET,), [x, y]) if x or y else changes.resetting(fight, (OFFSET,))


def _redrawn(fight: Revision, rows: Iterable[str]) -> Revision:
    """In the file's own manner: a list or text, indented or not, spaced or not."""
    first, old = next(iter(_drawn(fight)), ""), fight.written.get("map")
    indent, gap = first[: len(first) - len(first.lstrip())], " " if " " in first.strip() else ""
    lines = [indent + gap.join(row) for row in rows]
    if not isinstance(old, list):
        return changes.setting(fight, ("map",), "\n".join(lines) + "\n")
    for number in reversed(range(len(lines), len(old))):
        fight = changes.removing(fight, ("map", number))
    for number, line in enumerate(lines):
        if number >= len(old):
            fight = changes.appending(fight, ("map",), line)
        elif line != old[number]:
            fight = changes.setting(fight, ("map", number), line)
    return fight


def painting(fight: Revision, squares: Collection[Square], sign: str) -> Revision:
    old = rows_of(fight)
    rows = tuple(
        "".join(sign if (x, y) in squares else was for x, was in enumerate(row)) for y, row in enumerate(old)
    )
    painted = fight if rows == old and not fight.problem_at(("map",)) else _redrawn(fight, rows)
    # A zone may have lost its last square.
    is_emptied = placement_of(painted) != placement_of(fight) and painted.problem_at(("placement",))
    return zoning(painted, placement_of(painted)) if is_emptied else painted


def laying(fight: Revision, squares: Collection[Square], key: str) -> Revision:
    """Paint a tile. One whose sign another has taken gets a free one."""
    if not tileset.sign_of(fight, key):
        sign = tile_signs.free_sign(fight, key)
        if dig(fight.written, (KIND, key)) is None:
            fight = changes.setting(fight, (KIND, key), {BASE: key, "sign": sign})
        else:
            fight = changes.setting(fight, (KIND, key, "sign"), sign)
    return painting(fight, squares, tileset.sign_of(fight, key))


def placement_of(fight: Revision) -> frozenset[Square]:
    areas, rows = fight.written.get("placement"), terrain_of(fight).rows
    found: set[Square] = set()
    for area in areas if isinstance(areas, list) else ():
        if at := pair(dig(area, ("at",))):
            found.update(body(at, pair(dig(area, ("size",)), 1) or (1, 1)))
    return frozenset(square for square in found if tile(rows, square) in WALKABLE)


def zoning(fight: Revision, squares: Iterable[Square]) -> Revision:
    """Make these the placement squares, in few rectangles."""
    rows, areas = terrain_of(fight).rows, []
    left = {square for square in squares if tile(rows, square) in WALKABLE}
    while left:
        at, width, height = min(left), 1, 1
        while left.issuperset(body(at, (1, height + 1))):
            height += 1
        while left.issuperset(body(at, (width + 1, height))):
            width += 1
        left -= set(body(at, (width, height)))
        areas.append(rectangle(at, (width, height)))
    return (
        changes.setting(fight, ("placement",), areas) if areas else changes.resetting(fight, ("placement",))
    )


def size_of(fight: Revision, member: Member) -> Size:
    return pair(fight.value((*member.path, "size")), 1) or (1, 1)


def squares_of(fight: Revision) -> list[Square | None]:
    """Where each unit starts. None if it is left to the loader, and the file does not load."""
    if fight.scenario:
        return [part.at for entity in fight.scenario.entities for part in entity if isinstance(part, GridPos)]
    return [pair(fight.value((*member.path, "at"))) for member in fight.members]


def owner_of(fight: Revision, member: Member) -> Member | None:
    """The monster that it is a part of."""
    if not isinstance(key := fight.value((*member.path, "part_of")), str):
        return None
    named = (each for each in fight.members if each.id == fold(key))
    return next((each for each in named if not fight.value((*each.path, "part_of"))), None)


def with_parts(fight: Revision, member: Member) -> list[Member]:
    """A unit, and then its parts."""
    return [member, *(each for each in fight.members if owner_of(fight, each) == member)]


def _shifted(fight: Revision, rows: Rows, group: list[Member], shift: Square) -> dict[Path, list[int]]:
    """The new `at` of those in a group that have one, moved as one and kept on the map."""
    spots = {each: at for each in group if (at := pair(fight.value((*each.path, "at"))))}
    covered = [square for each, at in spots.items() for square in body(at, size_of(fight, each))]
    if covered:
        corner, size = bounds(covered)
        shift = offset(corner, within(rows, shifted(corner, shift), size))
    return {(*each.path, "at"): list(shifted(at, shift)) for each, at in spots.items() if shift != (0, 0)}


def moving(fight: Revision, member: Member, to: Square) -> Revision:
    """Its parts go with it."""
    rows, path = rows_of(fight), (*member.path, "at")
    if (at := pair(fight.value(path))) is None:
        return changes.setting(fight, path, list(within(rows, to, size_of(fight, member))))
    spots = _shifted(fight, rows, with_parts(fight, member), offset(at, to))
    return fight.rewritten(toml.put_all(fight.text, spots))


def facing_of(fight: Revision, member: Member) -> Direction:
    written = fold(str(fight.value((*member.path, "facing"))))
    return next((way for way in DIRECTIONS if way == written), "right" if member.side == "player" else "left")


def turning(fight: Revision, member: Member, way: Direction) -> Revision:
    """The file says nothing if it would face that way anyhow."""
    path = (*member.path, "facing")
    unsaid = changes.resetting(fight, path)
    return unsaid if facing_of(unsaid, member) == way else changes.setting(fight, path, way)


def moving_edge(fight: Revision, edge: Direction, outward: int) -> Revision:
    rows, across = rows_of(fight), edge in ("left", "right")
    size = len(rows[0]) + (outward if across else 0), len(rows) + (0 if across else outward)
    return resizing(fight, size, (outward if edge == "left" else 0, outward if edge == "up" else 0))


def resizing(fight: Revision, size: Size, shift: Square = (0, 0)) -> Revision:
    """Everything moves by `shift`, and whatever that leaves outside steps in."""
    old, placement, floor, (dx, dy) = rows_of(fight), placement_of(fight), _floor(fight), shift
    rows = tuple(
        "".join(tile(old, (x - dx, y - dy)).strip() or floor for x in range(size[0])) for y in range(size[1])
    )
    groups: dict[Path, list[Member]] = {}
    for member in fight.members:
        groups.setdefault((owner_of(fight, member) or member).path, []).append(member)
    spots = {
        path: at for group in groups.values() for path, at in _shifted(fight, rows, group, shift).items()
    }
    text = toml.put_all(zones.shifting(_redrawn(fight, rows), rows, shift).text, spots)
    if (door := pair(fight.value(("entrance",)))) and (to := within(rows, shifted(door, shift))) != door:
        text = toml.put(text, ("entrance",), list(to))
    resized = fight.rewritten(text)
    if under := terrain_of(fight).backdrop:
        # What is painted stays over the same art.
        (across, down), (x, y) = under.square, under.offset
        resized = pinning(resized, (max(1, across), max(1, down)), (x - dx * across, y - dy * down))
    if placement and (dx or dy or placement_of(resized) != placement):
        resized = zoning(resized, (shifted(at, shift) for at in placement))
    return resized
