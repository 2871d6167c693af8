"""The `random` AI: any legal orders."""

from functools import lru_cache

from components.grid import ESCAPE, Action, GridSheet, Plan
from game.ai.chance import Chance, pick
from systems.zobo.board import GridUnit
from systems.zobo.geometry import DIRECTIONS, tile
from systems.zobo.legality import max_charges
from systems.zobo.notation import DELAY, WIND_UP
from systems.zobo.observation import GridObservation
from systems.zobo.readiness import waits

Options = tuple[Action, ...]


@lru_cache(maxsize=1024)
def _options(sheet: GridSheet, unready: frozenset[str]) -> tuple[Options, Options]:
    """Moves and attack actions, each as often as it should be taken. A Flurry has yet to get its hits."""
    moves: list[Action] = []
    attacks: list[Action] = []
    for way in DIRECTIONS:
        moves += [Action("move", way)] * 2
        attacks += [Action("attack", way)] * 2
        if max_charges(sheet):
            attacks += [WIND_UP] * 2
        if sheet.weapon.flurry:
            attacks.append(Action("flurry", way))
        for ability in sheet.abilities:
            if ability.on_demand and ability.kind != "skill" and ability.id not in unready:
                (moves if ability.kind == "move" else attacks).append(Action("use", way, ability=ability.id))
    return tuple(moves), tuple(attacks)


def random_plan(seen: GridObservation, unit: GridUnit, chance: Chance) -> Plan:
    sheet, unready = unit.sheet, frozenset(waits(unit, seen.turn))
    steps: list[Action] = []
    skills: list[Action] = []
    for skill in sheet.abilities:
        if skill.kind == "skill" and skill.on_demand and skill.id not in unready and chance() < 0.3:
            skills.append(Action("use", pick(DIRECTIONS, chance) if skill.aimed else None, ability=skill.id))
    actions, moves, attacks = sheet.actions, sheet.max_moves, sheet.max_attacks
    ways_to_move, ways_to_attack = _options(sheet, unready)
    while actions and (moves or attacks):
        if not attacks or (moves and chance() < 0.5):
            action = ways_to_move[int(chance() * len(ways_to_move))]
            moves -= 1
        else:
            action = ways_to_attack[int(chance() * len(ways_to_attack))]
            if action.kind == "flurry":
                hits = 1 + int(chance() * min(sheet.weapon.flurry, attacks, actions))
                action = Action("flurry", action.direction, hits)
            attacks -= action.hits
        actions -= action.hits
        steps += (DELAY, action) if chance() < 0.08 else (action,)
        if action.ability:
            unready |= {action.ability}
            ways_to_move, ways_to_attack = _options(sheet, unready)
    return Plan(tuple(steps), tuple(skills), tile(seen.rows, unit.at) == ESCAPE and chance() < 0.05)
