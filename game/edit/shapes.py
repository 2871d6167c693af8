"""The squares that a grid attack covers, as (ahead, to the right) of a user who faces up."""

from collections.abc import Collection
from typing import Any, NamedTuple

from components.grid import COLORS, Reach, Size, Square
from game.edit import grid
from game.edit.revision import Member, Revision
from game.edit.words import label_of, shown
from game.scenario.read.lines import Path
from game.scenario.zobo.abilities import MAX_AREA_RANGE, drawn_offsets
from systems.core.text import fold
from systems.zobo.geometry import LINES, body, shape_offsets, spread

Offset = tuple[int, int]


class Shaped(NamedTuple):
    path: Path
    name: str
    color: str
    reach: Reach
    # None for what cannot have a tell.
    told: bool | None
    # Of its user's body.
    size: Size = (1, 1)

    def squares(self, offset: Offset) -> tuple[Square, ...]:
        """What one offset covers, with the body's top left at (0, 0). A large body stretches some."""
        return tuple(spread((0, 0), self.size, "up", *offset)) if any(offset) else body((0, 0), self.size)

    @property
    def offsets(self) -> tuple[Offset, ...]:
        if self.reach.shape in LINES:
            return tuple((ahead, 0) for ahead in range(1, min(self.reach.range, MAX_AREA_RANGE) + 1))
        return self.reach.offsets


def owner_of(fight: Revision, path: Path) -> Member | None:
    """None for a catalog entry's attack."""
    return next((member for member in fight.members if member.path == path[:2]), None)


def shaped(fight: Revision, path: Path) -> Shaped:
    table = fight.value(path)
    table = table if isinstance(table, dict) else {}
    shape, reach = table.get("shape", "line"), table.get("range")
    drawn = "\n".join(map(str, shape)) if isinstance(shape, list) else str(shape)
    reach = max(1, reach) if type(reach) is int else 1
    if "@" in drawn:
        covers = Reach("drawn", reach, drawn_offsets(drawn))
    else:
        covers = Reach(fold(drawn), reach, shape_offsets(fold(drawn), min(reach, MAX_AREA_RANGE)))
    color = fold(str(table.get("color") or fight.value((*path[:2], "weapon", "color"))))
    size = grid.pair(fight.value((*path[:2], "size")), 1) or (1, 1)
    member = owner_of(fight, path)
    is_weapon = path[:-1] == ("weapon",) or (path[-1] == "weapon" and path[-2] not in ("attacks", "skills"))
    is_monster = member.side == "enemy" if member else path[0] in ("monster", "weapon")
    can_tell = is_monster and (is_weapon or path[-2] == "attacks")
    told = table.get("tell", not is_weapon) is True if can_tell else None
    name = shown(table.get("name")) or label_of(str(path[-1]))
    return Shaped(path, name, color if color in COLORS else "red", covers, told, size)


def attacks_of(fight: Revision, member: Member) -> list[Shaped]:
    """Its weapon and its named attacks."""
    named: Any = fight.value((*member.path, "attacks"))
    paths = [("weapon",), *(("attacks", key) for key in (named if isinstance(named, dict) else ()))]
    whole = ((*member.path, *path) for path in paths)
    return [shaped(fight, path) for path in whole if isinstance(fight.value(path), dict)]


def drawing(offsets: Collection[Offset]) -> list[str]:
    aheads, rights = zip((0, 0), *offsets, strict=True)
    return [
        "".join(
            "@" if (ahead, right) == (0, 0) else "x" if (ahead, right) in offsets else "."
            for right in range(min(rights), max(rights) + 1)
        )
        for ahead in range(max(aheads), min(aheads) - 1, -1)
    ]
