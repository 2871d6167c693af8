"""What differs in words, colour and order between the two sides of a grid fight."""

from collections.abc import Iterable

from components.units import Side
from systems.zobo.board import GridUnit
from systems.zobo.observation import GridObservation

SIDES: tuple[Side, ...] = ("player", "enemy")
ONE: dict[Side, str] = {"player": "hero", "enemy": "monster"}
MANY: dict[Side, str] = {"player": "heroes", "enemy": "monsters"}
# The colour of whatever one side only guesses of the other.
GUESS = "#ff9ee0"


def can_order(picture: GridObservation, side: Side) -> list[GridUnit]:
    """The units that a side gives orders to this turn."""
    return [u for u in picture.on_field(side) if u.state == "ok" and not (u.identity.npc or u.stunned)]


def in_order(units: Iterable[GridUnit]) -> list[GridUnit]:
    """As the panels list them: each part after its owner, and NPCs and things last."""
    units = list(units)
    places = {unit.id: place for place, unit in enumerate(units)}

    def rank(unit: GridUnit) -> tuple[bool, int, bool]:
        owner = unit.sheet.part_of
        return unit.identity.npc or unit.side == "neutral", places.get(owner, places[unit.id]), bool(owner)

    return sorted(units, key=rank)
