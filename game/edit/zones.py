"""A fight's named zones, whether or not the file loads."""

from collections.abc import Iterable
from typing import Any

from components.grid import Square
from game.edit import changes
from game.edit import toml_text as toml
from game.edit.revision import Revision
from game.edit.squares import bounds, pair, rectangle, shifted, within
from game.edit.toml_text import dig
from game.errors import refuse
from systems.zobo.geometry import Rows, body, tile

ZONE = "zone"


def zones_of(fight: Revision) -> dict[str, tuple[Square, ...]]:
    """Each one's squares, in its own order. They may be off the map."""
    group = fight.written.get(ZONE)
    return {key: _squares(zone) for key, zone in group.items()} if isinstance(group, dict) else {}


def _squares(zone: Any) -> tuple[Square, ...]:
    if isinstance(listed := dig(zone, ("squares",)), list):
        return tuple(dict.fromkeys(filter(None, map(pair, listed))))
    at = pair(dig(zone, ("at",)))
    return body(at, pair(dig(zone, ("size",)), 1) or (1, 1)) if at else ()


def drawing(fight: Revision, key: str, squares: Iterable[Square]) -> Revision:
    """With exactly these squares in a zone, which may be new. Raises ScenarioError if there are none."""
    if not (new := tuple(dict.fromkeys(squares))):
        raise refuse("", "a zone needs a square; paint another first, or delete the zone")
    if new == zones_of(fight).get(key) and not fight.problem_at((ZONE, key)):
        return fight
    at, size = bounds(new)
    return _writing(fight, key, rectangle(at, size) if len(new) == size[0] * size[1] else _listed(new))


def _listed(squares: Iterable[Square]) -> dict[str, Any]:
    return {"squares": [list(at) for at in squares]}


def _writing(fight: Revision, key: str, table: dict[str, Any]) -> Revision:
    """Key by key, so that the zone stays where the file has it."""
    old, text = dig(fight.written, (ZONE, key)), fight.text
    if not isinstance(old, dict):
        return changes.setting(fight, (ZONE, key), table)
    for name, value in table.items():
        text = text if old.get(name) == value else toml.put(text, (ZONE, key, name), value)
    for name in {"at", "size", "squares"} - table.keys():
        text = toml.drop(text, (ZONE, key, name))
    return fight.rewritten(text)


def shifting(fight: Revision, rows: Rows, shift: Square) -> Revision:
    """Onto a new map. A zone loses what is left outside, and steps in if that is all of it."""
    for key, old in zones_of(fight).items():
        moved = [shifted(at, shift) for at in old]
        new = [at for at in moved if tile(rows, at).strip()] or [within(rows, at) for at in moved]
        if (new := list(dict.fromkeys(new))) != list(old):
            # A list's order decides where units spawn.
            is_listed = dig(fight.written, (ZONE, key, "squares")) is not None
            fight = _writing(fight, key, _listed(new) if is_listed else rectangle(*bounds(new)))
    return fight
