"""How each speed of weapon spends attack actions and charges."""

from collections.abc import Iterable, Iterator

from components.grid import Action, Attack, Direction, GridSheet, Special, Weapon
from systems.zobo.board import GridUnit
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


def attack_of(sheet: GridSheet, action: Action) -> Attack | None:
    if action.kind == "use":
        return ability_of(sheet, action).attack
    return sheet.weapon.attack if action.kind in ("attack", "flurry") else None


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
        elif charges and action.kind not in ("delay", "move") and not is_move(sheet, action):
            needed = charges_needed(sheet, action)
            if charges >= needed and (needed or (action.kind == "attack" and sheet.weapon.speed == "slow")):
                charges = 0
    return charges


def times_due(special: Special, swung: int, hits: int) -> int:
    """How often a special fires in the next `hits` swings, after `swung` earlier ones."""
    return (swung + hits) // special.every - swung // special.every


def attacks_made(sheet: GridSheet, action: Action, charges: int, swung: int) -> list[tuple[Attack, int, int]]:
    """Each attack that an action makes, with its hits and its bonus. The specials that are due come last."""
    if action.kind == "use":
        ability = ability_of(sheet, action)
        return [(ability.attack, 1, 0)] if ability.attack and charges >= ability.wind_up else []
    weapon = sheet.weapon
    if action.kind not in ("attack", "flurry") or charges < weapon.wind_up[0]:
        return []
    made = [(weapon.attack, action.hits, charge_bonus(weapon, charges) if charges else 0)]
    for special in weapon.specials:
        if times := times_due(special, swung, action.hits):
            made.append((special.attack, times, 0))
    return made


def planned_attacks(
    unit: GridUnit, steps: Iterable[Action]
) -> Iterator[tuple[int, Direction, Attack, int, int]]:
    """The step and the direction of each attack that some steps make, then as for `attacks_made`."""
    sheet, charges, swung = unit.sheet, unit.ready.charges, unit.ready.swings
    for step, action in enumerate(steps, start=1):
        if action.kind == "move":
            continue
        made = attacks_made(sheet, action, charges, swung)
        for attack, hits, bonus in made:
            yield step, action.direction or "up", attack, hits, bonus
        if made and action.kind != "use":
            swung += action.hits
        charges = charges_after(sheet, charges, (action,))
