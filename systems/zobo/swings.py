"""How each speed of weapon spends attack actions and charges."""

from collections.abc import Iterable

from components.grid import Action, Direction, GridSheet, Weapon
from systems.zobo.legality import ability_of, is_move, max_charges
from systems.zobo.notation import WIND_UP


def swings(weapon: Weapon, charges: int, actions: int, direction: Direction) -> list[Action]:
    """Spend up to `actions` attacking one way: in Flurries, or with the Wind Ups each swing needs."""
    steps: list[Action] = []
    while actions > 0:
        if weapon.speed == "fast" and actions > 1:
            steps.append(Action("flurry", direction, min(actions, weapon.flurry)))
        elif charges < weapon.wind_up[0]:
            steps.append(WIND_UP)
            charges += 1
        else:
            steps.append(Action("attack", direction))
            charges = 0
        actions -= steps[-1].hits
    return steps


def charges_needed(sheet: GridSheet, action: Action) -> int:
    return ability_of(sheet, action).wind_up if action.kind == "use" else sheet.weapon.wind_up[0]


def charge_bonus(weapon: Weapon, charges: int) -> int:
    """What charges add to a swing. A named attack may let a unit hold more than its weapon can use."""
    least, most = weapon.wind_up
    return max(0, min(charges, most) - least) * weapon.per_charge


def charges_after(sheet: GridSheet, charges: int, steps: Iterable[Action]) -> int:
    """A swing that needs charges spends them all; one with too few fizzles and keeps them."""
    for action in steps:
        if action.kind == "wind":
            charges = min(charges + 1, max_charges(sheet))
        elif charges and action.kind != "delay" and not is_move(sheet, action):
            needed = charges_needed(sheet, action)
            if charges >= needed and (needed or (action.kind == "attack" and sheet.weapon.speed == "slow")):
                charges = 0
    return charges
