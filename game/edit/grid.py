"""The map of a grid fight and what stands on it, whether or not the file loads."""

from collections.abc import Collection, Iterable
from typing import Any

from components.grid import DEBRIS, ESCAPE, FLOOR, STRUCTURE, WALKABLE, Direction, GridPos, Size, Square
from game.edit import changes
from game.edit import text as toml
from game.edit.revision import Member, Revision
from game.edit.text import dig
from game.scenario.zobo.house import house
from game.scenario.zobo.models import MAX_SIDE, ZoboFile
from systems.zobo.geometry import Rows, body, tile

BLANK = '''\
format = 1
rules = "zobo"
title = "A new fight"
objective = "Defeat every enemy"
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


def pair(value: Any, least: int = 0) -> Square | None:
    if isinstance(value, list) and len(value) == 2 and all(type(n) is int for n in value):
        x, y = (max(least, min(MAX_SIDE, n)) for n in value)
        return x, y
    return None


def _drawn(fight: Revision) -> list[str]:
    drawing = fight.written.get("map", "")
    lines = "\n".join(map(str, drawing)) if isinstance(drawing, list) else str(drawing)
    return [line for line in lines.split("\n") if line.strip()]


def rows_of(fight: Revision) -> Rows:
    """A ragged or smudged map is read as floor wherever it says nothing else."""
    rows = ["".join(line.split()).upper().replace("…", "...")[:MAX_SIDE] for line in _drawn(fight)[:MAX_SIDE]]
    if not rows:
        width, height = house().default_map
        return (FLOOR * width,) * height
    widest, solid = max(map(len, rows)), STRUCTURE + DEBRIS + ESCAPE
    return tuple("".join(sign if sign in solid else FLOOR for sign in row.ljust(widest)) for row in rows)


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


def placement_of(fight: Revision) -> frozenset[Square]:
    zones, rows = fight.written.get("placement"), rows_of(fight)
    found: set[Square] = set()
    for zone in zones if isinstance(zones, list) else ():
        if at := pair(dig(zone, ("at",))):
            found.update(body(at, pair(dig(zone, ("size",)), 1) or (1, 1)))
    return frozenset(square for square in found if tile(rows, square) in WALKABLE)


def zoning(fight: Revision, squares: Iterable[Square]) -> Revision:
    """Make these the placement squares, in few rectangles."""
    rows, zones = rows_of(fight), []
    left = {square for square in squares if tile(rows, square) in WALKABLE}
    while left:
        at, width, height = min(left), 1, 1
        while left.issuperset(body(at, (1, height + 1))):
            height += 1
        while left.issuperset(body(at, (width + 1, height))):
            width += 1
        left -= set(body(at, (width, height)))
        zones.append({"at": list(at)} | ({"size": [width, height]} if width * height > 1 else {}))
    return (
        changes.setting(fight, ("placement",), zones) if zones else changes.resetting(fight, ("placement",))
    )


def size_of(fight: Revision, member: Member) -> Size:
    return pair(fight.value((*member.path, "size")), 1) or (1, 1)


def squares_of(fight: Revision) -> list[Square | None]:
    """Where each unit starts. None if it is left to the loader, and the file does not load."""
    if fight.scenario:
        return [part.at for entity in fight.scenario.entities for part in entity if isinstance(part, GridPos)]
    return [pair(fight.value((*member.path, "at"))) for member in fight.members]


def within(rows: Rows, at: Square, size: Size = (1, 1)) -> Square:
    return max(0, min(at[0], len(rows[0]) - size[0])), max(0, min(at[1], len(rows) - size[1]))


def moving(fight: Revision, member: Member, to: Square) -> Revision:
    at = list(within(rows_of(fight), to, size_of(fight, member)))
    return (
        fight if at == fight.value((*member.path, "at")) else changes.setting(fight, (*member.path, "at"), at)
    )


def moving_edge(fight: Revision, edge: Direction, outward: int) -> Revision:
    rows, across = rows_of(fight), edge in ("left", "right")
    size = len(rows[0]) + (outward if across else 0), len(rows) + (0 if across else outward)
    return resizing(fight, size, (outward if edge == "left" else 0, outward if edge == "up" else 0))


def resizing(fight: Revision, size: Size, shift: Square = (0, 0)) -> Revision:
    """Everything moves by `shift`, and whatever that leaves outside steps in."""
    old, zone, (dx, dy) = rows_of(fight), placement_of(fight), shift
    rows = tuple(
        "".join(tile(old, (x - dx, y - dy)).strip() or FLOOR for x in range(size[0])) for y in range(size[1])
    )
    spots = [((*member.path, "at"), size_of(fight, member)) for member in fight.members]
    resized = _redrawn(fight, rows)
    for path, extent in (*spots, (("entrance",), (1, 1))):
        if (at := pair(fight.value(path))) and (to := within(rows, (at[0] + dx, at[1] + dy), extent)) != at:
            resized = resized.rewritten(toml.put(resized.text, path, list(to)))
    if zone and (dx or dy or placement_of(resized) != zone):
        resized = zoning(resized, ((x + dx, y + dy) for x, y in zone))
    return resized
