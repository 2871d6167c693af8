"""The `random` AI: any legal orders."""

from random import Random

from components.grid import ESCAPE, Action, Plan
from systems.zobo.geometry import DIRECTIONS, tile
from systems.zobo.legality import max_charges
from systems.zobo.notation import DELAY, WIND_UP
from systems.zobo.picture import Picture, Piece


def random_plan(picture: Picture, piece: Piece, rng: Random) -> Plan:
    sheet = piece.sheet
    ready = [ability for ability in sheet.abilities if ability.on_demand and ability.id not in piece.waits]
    skills = [a for a in ready if a.kind == "skill" and rng.random() < 0.3]
    actions, room = sheet.actions, {"move": sheet.max_moves, "attack": sheet.max_attacks}
    steps = []
    while kinds := [kind for kind, count in room.items() if count and actions]:
        kind, direction = rng.choice(kinds), rng.choice(DIRECTIONS)
        options = [Action("move" if kind == "move" else "attack", direction)] * 2
        options += [Action("use", direction, ability=ability.id) for ability in ready if ability.kind == kind]
        if kind == "attack" and max_charges(sheet):
            options += [WIND_UP] * 2
        if kind == "attack" and sheet.weapon.flurry:
            options.append(
                Action("flurry", direction, rng.randint(1, min(sheet.weapon.flurry, room[kind], actions)))
            )
        action = rng.choice(options)
        steps += [DELAY, action] if rng.random() < 0.08 else [action]
        actions -= action.hits
        room[kind] -= action.hits
        ready = [ability for ability in ready if ability.id != action.ability]
    used = tuple(Action("use", rng.choice(DIRECTIONS) if s.aimed else None, ability=s.id) for s in skills)
    return Plan(tuple(steps), used, tile(picture.rows, piece.at) == ESCAPE and rng.random() < 0.05)
