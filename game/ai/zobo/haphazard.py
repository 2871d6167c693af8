"""The `random` AI: any legal orders."""

from random import Random

from components.grid import ESCAPE, Action, Plan
from systems.zobo.geometry import DIRECTIONS, tile
from systems.zobo.legality import max_charges
from systems.zobo.notation import DELAY, WIND_UP
from systems.zobo.picture import Picture, Piece


_MOVES, _ATTACKS = ([Action(kind, way) for way in DIRECTIONS] for kind in ("move", "attack"))


def random_plan(picture: Picture, piece: Piece, rng: Random) -> Plan:
    sheet, chance = piece.sheet, rng.random
    ready = [ability for ability in sheet.abilities if ability.on_demand and ability.id not in piece.waits]
    skills = [a for a in ready if a.kind == "skill" and chance() < 0.3]
    actions, moves, attacks = sheet.actions, sheet.max_moves, sheet.max_attacks
    winds, steps = [WIND_UP] * 2 * bool(max_charges(sheet)), []
    while actions and (moves or attacks):
        way = int(chance() * len(DIRECTIONS))
        kind = "move" if not attacks or (moves and chance() < 0.5) else "attack"
        options = [_MOVES[way]] * 2 if kind == "move" else [_ATTACKS[way]] * 2 + winds
        for ability in ready:
            if ability.kind == kind:
                options.append(Action("use", DIRECTIONS[way], ability=ability.id))
        if kind == "attack" and sheet.weapon.flurry:
            hits = 1 + int(chance() * min(sheet.weapon.flurry, attacks, actions))
            options.append(Action("flurry", DIRECTIONS[way], hits))
        action = options[int(chance() * len(options))]
        steps += [DELAY, action] if chance() < 0.08 else [action]
        actions -= action.hits
        moves, attacks = (moves - 1, attacks) if kind == "move" else (moves, attacks - action.hits)
        if action.ability:
            ready = [ability for ability in ready if ability.id != action.ability]
    used = tuple(Action("use", rng.choice(DIRECTIONS) if s.aimed else None, ability=s.id) for s in skills)
    return Plan(tuple(steps), used, tile(picture.rows, piece.at) == ESCAPE and rng.random() < 0.05)
