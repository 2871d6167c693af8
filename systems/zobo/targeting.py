"""Whom an attack takes, from where everyone stands."""

from components.grid import DEBRIS, STRUCTURE, Attack, Direction, Square
from systems.zobo.board import Board, Fighter
from systems.zobo.geometry import LINES, covered, tile


def pick_targets(
    board: Board, attacker: Fighter, attack: Attack, direction: Direction
) -> tuple[tuple[Square, ...], list[Fighter], list[Square]]:
    """The squares swept, the units hit, and the debris and structures hit."""
    reach, rows = attack.reach, board.terrain.rows
    squares = covered(rows, attacker.pos.at, attacker.sheet.size, direction, reach)
    is_player = attacker.identity.side == "player"
    wild = reach.friendly_fire or (attacker.presence.state == "insane" and attacker.sheet.madness == "frenzy")
    limit = reach.targets or (1 if is_player and reach.shape == "line" else None)
    victims: list[Fighter] = []
    walls: list[Square] = []
    for swept, square in enumerate(squares, start=1):
        if tile(rows, square) in DEBRIS + STRUCTURE:
            walls.append(square)
        monster = board.monster_at.get(square)
        if monster and (is_player or wild) and monster is not attacker and monster not in victims:
            victims.append(monster)
        if stack := board.players_at.get(square):
            if is_player and not wild:
                stack = [
                    ally for ally in stack if attack.color == "white" and ally.presence.state == "insane"
                ]
            victims += sorted(stack, key=_seniority)
        if is_player and limit and len(victims) >= limit and reach.shape in LINES:
            squares = squares[:swept]
            break
    if limit and len(victims) > limit:
        victims = (victims if is_player else sorted(victims, key=_seniority))[:limit]
    if len(victims) > 1:
        victims.sort(key=lambda victim: victim.entity)
    return squares, victims, walls


def _seniority(fighter: Fighter) -> tuple[int, int]:
    return fighter.pos.since, fighter.entity
