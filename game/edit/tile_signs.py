"""Keeps the map true to its tiles as they are added, changed and deleted."""

from string import ascii_letters, digits

from game.edit import changes, tileset
from game.edit.revision import Revision
from game.errors import refuse
from game.scenario.zobo.map import signs_in
from game.scenario.zobo.tiles import KIND
from systems.zobo.terrain import FLOOR_TILE

# After these come the letters of other alphabets.
_SPARE = ascii_letters + digits + "$&@!?<>" + "".join(map(chr, range(0x410, 0x430)))


def _lines(fight: Revision) -> dict[tuple[str | int, ...], str]:
    drawing = fight.written.get("map")
    if isinstance(drawing, list):
        return {("map", number): line for number, line in enumerate(drawing) if isinstance(line, str)}
    return {("map",): drawing} if isinstance(drawing, str) else {}


def free_sign(fight: Revision, key: str) -> str:
    """A letter of its id, if one is free in both its cases."""
    taken = "".join((*tileset.owners(fight), *_lines(fight).values())).lower()
    return next((sign for sign in (*filter(str.isalnum, key), *_SPARE) if sign.lower() not in taken), "?")


def _redrawn(before: Revision, fight: Revision, key: str, sign: str) -> Revision:
    """With another sign on the squares that were a tile's."""
    owners = tileset.owners(before)
    for path, line in _lines(before).items():
        new = "".join(sign if owners.get(signs_in(each, owners)) == key else each for each in line)
        fight = fight if new == line else changes.setting(fight, path, new)
    return fight


def resigning(fight: Revision, key: str, sign: str) -> Revision:
    """Raises ScenarioError if another tile's squares would become this one's."""
    owners, changed = tileset.owners(fight), changes.setting(fight, (KIND, key, "sign"), sign)
    if owners.get(sign, key) != key and sign in signs_in("".join(_lines(fight).values()), owners):
        raise refuse("", f"the map uses '{sign}' for {owners[sign]}")
    return _redrawn(fight, changed, key, sign) if len(sign) == 1 else changed


def following(before: Revision, fight: Revision, key: str) -> Revision:
    """After a tile has gone back to the catalog's sign, or has gone and leaves floor."""
    signs = {owner: sign for sign, owner in tileset.owners(fight).items()}
    return _redrawn(before, fight, key, signs.get(key) or signs.get(FLOOR_TILE, "."))
