"""The tiles that a fight can paint, whether or not the file loads."""

from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from components.grid import FLOOR, Tile
from game.edit.revision import Revision
from game.errors import ScenarioError
from game.load.catalog import BASE
from game.scenario.formats import Checked, Statuses
from game.scenario.validate.validation import Report, Subject
from game.scenario.zobo.tiles import KIND, compile_tile, owners_of_signs
from systems.core.text import titled


def owners(fight: Revision) -> dict[str, str]:
    """The tile that each sign stands for."""
    catalog = fight.catalog
    return owners_of_signs({key: catalog.peek(KIND, key, "sign") for key in catalog.ids_by_precedence(KIND)})


def sign_of(fight: Revision, key: str) -> str:
    """Empty if another tile has taken its sign, or a map could not hold it."""
    return next((sign for sign, owner in owners(fight).items() if owner == key and len(sign) == 1), "")


def tile_of(fight: Revision, key: str) -> Tile:
    """Less whatever is wrong with it."""
    report, sign = Report(), sign_of(fight, key)
    model: Any = fight.format.entries[KIND]
    with suppress(ScenarioError):
        if table := fight.catalog.entry(KIND, key):
            subject = Subject(report, table, also_knows=(BASE,))
            if written := subject.validate(model):
                tile = compile_tile(None, key, Checked(written, subject), Statuses({}, None))
                is_lost = any(each.message.startswith("figure") for each in report.mistakes)
                return replace(tile, figure="") if is_lost else tile
    return Tile(key, titled(None, key), sign, sign, FLOOR)


def unknown_tile(sign: str) -> Tile:
    """For a sign on the map that is no tile's."""
    return Tile("", "Unknown", sign, sign if sign.isprintable() else "?", FLOOR, color="red")
