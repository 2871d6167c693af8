"""Where a fight's units stand and where else they could, whether or not the file loads."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from components.grid import GAPS, WALKABLE, Size, Square
from game.edit import changes, grid
from game.edit import toml_text as toml
from game.edit.revision import Member, Revision
from game.edit.squares import offset, shifted, within
from game.edit.teams import comes_later
from game.edit.uses import thing_at, uses
from game.scenario.zobo.models import Options
from systems.zobo.geometry import body, routes, tile
from systems.zobo.terrain import tile_at


class Piece(NamedTuple):
    """A unit, as it takes up room."""

    member: Member
    at: Square
    size: Size
    flies: bool
    is_late: bool
    # The id of the monster that it is a part of, or else its own.
    whole: str


def pieces_of(fight: Revision, last_seen: Mapping[str, Square]) -> list[Piece]:
    """`last_seen` has, by id, a square for those whom only the loader could place."""
    pieces = []
    for member, at in zip(fight.members, grid.squares_of(fight), strict=True):
        size, whole = grid.size_of(fight, member), grid.owner_of(fight, member) or member
        at = within(grid.rows_of(fight), at or last_seen.get(member.id, (0, 0)), size)
        sheet = fight.value(whole.path)
        flies = any(fight.value((*each.path, "flies")) is True for each in (member, whole))
        is_late = isinstance(sheet.get("arrives", 1), int) and comes_later(sheet)
        pieces.append(Piece(member, at, size, flies, is_late, whole.id))
    return pieces


def moved(group: Sequence[Piece], to: Square) -> list[Piece]:
    """With the first at a square, and the rest where they were beside it."""
    return [piece._replace(at=shifted(piece.at, offset(group[0].at, to))) for piece in group]


class Space:
    """The room that the terrain and some units leave for a group that moves as one."""

    def __init__(self, fight: Revision, others: Iterable[Piece], group: Sequence[Piece]) -> None:
        self.group, self._terrain = group, grid.terrain_of(fight)
        stack = fight.value(("options", "stack"))
        self._stack = stack if type(stack) is int and stack > 0 else Options().stack
        self._taken: dict[Square, list[Piece]] = defaultdict(list)
        for piece in others:
            for square in body(piece.at, piece.size):
                self._taken[square].append(piece)

    def why_not(self, at: Square) -> str:
        """Empty if the group may start with its first unit there."""
        refusals = (
            self._refusal(piece, square)
            for piece in moved(self.group, at)
            for square in body(piece.at, piece.size)
        )
        return next(filter(None, refusals), "")

    def _refusal(self, piece: Piece, square: Square) -> str:
        name, ground = piece.member.name, tile_at(self._terrain, square)
        if ground is None:
            return f"{name} would be off the map"
        if ground.ground not in (WALKABLE + GAPS if piece.flies else WALKABLE):
            return f"{name} cannot stand on {ground.name.lower()}"
        # Whoever comes later takes the nearest free square, but a monster and its parts come together.
        there = [
            other.member
            for other in self._taken.get(square, ())
            if other.whole == piece.whole or not (other.is_late or piece.is_late)
        ]
        if there and {piece.member.side, *(other.side for other in there)} != {"player"}:
            return f"{there[0].name} is in the way"
        if len(there) >= self._stack:
            return f"a square holds {self._stack} {'hero' if self._stack == 1 else 'heroes'} at most"
        return ""

    def nearest(self, start: Square) -> Square | None:
        outward = routes(start, lambda at: bool(tile(self._terrain.rows, at).strip()))
        return next((at for at, _ in outward if not self.why_not(at)), None)

    def next_along(self, way: Square) -> Square | None:
        """The first square in a direction that has room."""
        at = self.group[0].at
        while tile(self._terrain.rows, at := shifted(at, way)).strip():
            if not self.why_not(at):
                return at
        return None


def space_for(fight: Revision, pieces: Sequence[Piece], members: Sequence[Member]) -> Space:
    others = (piece for piece in pieces if piece.member not in members)
    return Space(fight, others, [pieces[member.number] for member in members])


def adding(fight: Revision, table: dict[str, Any], at: Square) -> tuple[Revision, list[Member]]:
    """A unit on a square. Also gives who is new."""
    for member, square in zip(fight.members, grid.squares_of(fight), strict=True):
        if square and member.id == table.get("part_of") and fight.value((*member.path, "at")) is None:
            # A part's square means nothing unless its owner has one too.
            fight = grid.moving(fight, member, square)
    fight, number = changes.adding(fight, table | {"at": list(at)})
    return fight, [fight.members[number]]


def copying(fight: Revision, group: Sequence[Piece], at: Square) -> tuple[Revision, list[Member]]:
    """A unit and its parts, the first on a square. Where they name one another, so do the copies."""
    tables = [changes.copy_of(fight, piece.member) for piece in group]
    copies: list[Member] = []
    for table, piece in zip(tables, moved(group, at), strict=True):
        fight, new = adding(fight, table, piece.at)
        copies += new
    text, paths = fight.text, [copy.path for copy in copies]
    found = [
        use
        for piece, copy in zip(group, copies, strict=True)
        for use in uses(fight, fight.written, thing_at(fight, piece.member.path), copy.id)
        if use.node.path[:2] in paths
    ]
    for use in found:
        text = (toml.rename if use.is_key else toml.put)(text, use.node.path, use.renamed)
    return fight.rewritten(text), copies
