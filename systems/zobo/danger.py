"""A quick guide to where the monsters' untold attacks could strike, whatever the heroes plan.

It supposes that nothing stops a monster on its way. The bounds of a turn (`bounds.danger`) do not.
"""

from collections.abc import Mapping

from components.grid import Attack, Square
from systems.zobo.board import GridUnit
from systems.zobo.geometry import DIRECTIONS, covered
from systems.zobo.observation import GridObservation
from systems.zobo.readiness import waits
from systems.zobo.tells import hidden_actions, monster_whereabouts


def untold_attacks(seen: GridObservation, monster: GridUnit) -> list[Attack]:
    """Those that it could make in this turn with no tell."""
    if monster.stunned or monster.side != "enemy" or (seen.rules.tells == "all" and monster.state == "ok"):
        return []
    weapon, unready = monster.sheet.weapon, waits(monster, seen.turn)
    named = [a.attack for a in monster.sheet.abilities if a.attack and a.on_demand and a.id not in unready]
    tells = seen.rules.tells != "none" and monster.state == "ok"
    untold = [attack for attack in (weapon.attack, *named) if not (tells and attack.tell)]
    return untold + [special.attack for special in weapon.specials]


def untold_reach(seen: GridObservation, monster: GridUnit, at: Square) -> dict[Square, int]:
    """What those cover from a square, with the most damage."""
    return {
        square: attack.damage
        for attack in sorted(untold_attacks(seen, monster), key=lambda attack: attack.damage)
        for direction in DIRECTIONS
        for square in covered(seen.rows, at, monster.sheet.size, direction, attack.reach)
    }


def hidden_strikes(seen: GridObservation) -> Mapping[int, Mapping[Square, int]]:
    """By step, each square with the most damage of one attack. The last step stands for all later ones."""
    foes = seen.on_field("enemy")
    last = (
        max([0, *(tell.step for tell in seen.tells)]) + max([0, *(foe.sheet.max_moves for foe in foes)]) + 1
    )
    steps: dict[int, dict[Square, int]] = {step: {} for step in range(1, last + 1)}
    for foe in foes:
        if not (hidden_actions(foe.at, foe.sheet, foe.tells)[0] and untold_attacks(seen, foe)):
            continue
        reaches: dict[Square, dict[Square, int]] = {}
        for step in steps.keys() - {tell.step for tell in foe.tells}:
            # It has to stand still to attack.
            before, after = (monster_whereabouts(seen.rows, foes, foe, each) for each in (step - 1, step))
            for at in after if foe.sheet.part_of else before & after:
                reaches[at] = reaches.get(at) or untold_reach(seen, foe, at)
                for square, damage in reaches[at].items():
                    steps[step][square] = max(damage, steps[step].get(square, 0))
    return steps
