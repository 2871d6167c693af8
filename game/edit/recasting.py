"""Changes to a set-up's cast that reach beyond one unit's table, made as the editor makes them."""

from collections.abc import Collection, Sequence
from typing import Any

from game.edit import grid, standing
from game.edit.deleting import deleting
from game.edit.revision import Member, Revision
from game.edit.roster import Unit
from game.edit.teams import without, without_summons
from game.edit.writing import scenario_text
from game.load.catalog import as_stored
from game.scenario.validate.validation import plain

Document = dict[str, Any]


def _as_file(document: Document) -> Revision:
    return Revision(scenario_text(document), "the set-up")


def _table(fight: Revision, member: Member) -> Unit:
    table: Unit = plain(as_stored(fight.value(member.path)))
    return {"name": member.name, "figure": member.figure} | table


def without_uses(document: Document, gone: Sequence[Unit], hurried: Collection[str]) -> Document:
    """Less whatever names a unit that has gone, or summons one that is now there from the start."""
    document = without_summons(document, hurried)
    if triggers := document.get("trigger"):
        document["trigger"] = [each for each in triggers if each.get("effects") or each.get("say")]
    # They are put back only to be deleted, each by itself.
    kept = document["unit"]
    fight = _as_file(document | {"unit": [*kept, *(without(unit, "part_of", "shares") for unit in gone)]})
    for member in reversed(fight.members[len(kept) :]):
        fight, _ = deleting(fight, member.path)
    # Its entries need no merging: they were written whole.
    left: Document = plain(fight.written) | {"unit": [_table(fight, each) for each in fight.members]}
    return left


def with_copy(document: Document, units: Sequence[Unit], key: str) -> tuple[Unit, ...]:
    """With another of a monster and its parts, or of one part, on the nearest squares that have room."""
    fight, old = _as_file(document), {unit["id"]: unit for unit in units}
    pieces = standing.pieces_of(fight, {})
    member = next(each for each in fight.members if each.id == key)
    group = [pieces[each.number] for each in grid.with_parts(fight, member)]
    # With no room, the loader says who is in the way.
    at = standing.Space(fight, pieces, group).nearest(group[0].at) or group[0].at
    fight, _ = standing.copying(fight, group, at)
    return tuple(old.get(each.id) or _table(fight, each) for each in fight.members)
