"""Whom an attack takes, from where everyone stands."""

from functools import lru_cache

from components.grid import DEBRIS, STRUCTURE, Attack, Direction, Reach, Size, Square
from systems.zobo.board import Board, GridUnit
from systems.zobo.geometry import LINES, Rows, body, covered, steps_apart

Squares = tuple[Square, ...]
_WALLS = DEBRIS + STRUCTURE


@lru_cache(maxsize=16384)
def _swept(rows: Rows, at: Square, size: Size, direction: Direction, reach: Reach) -> tuple[Squares, Squares]:
    """The squares covered, and those of them that hold debris or a structure."""
    squares = covered(rows, at, size, direction, reach)
    return squares, tuple([(x, y) for x, y in squares if rows[y][x] in _WALLS])


def pick_targets(
    board: Board, attacker: GridUnit, attack: Attack, direction: Direction
) -> tuple[Squares, list[GridUnit], Squares]:
    """The squares swept, the units hit, and the debris and structures hit."""
    reach, at = attack.reach, attacker.pos.at
    squares, walls = _swept(board.terrain.rows, at, attacker.sheet.size, direction, reach)
    is_player = attacker.identity.side == "player"
    wild = reach.friendly_fire or (attacker.presence.state == "insane" and attacker.sheet.madness == "frenzy")
    limit = reach.targets or (1 if is_player and reach.shape == "line" else None)
    stops_at = limit if is_player and reach.shape in LINES else None
    monster_at, players_at = board.monster_at, board.players_at
    victims: list[GridUnit] = []
    for square in squares:
        if square in monster_at:
            monster = monster_at[square]
            if (is_player or wild) and monster is not attacker and monster not in victims:
                victims.append(monster)
        elif square in players_at:
            if wild or not is_player:
                victims += players_at[square]
            elif attack.color == "white":
                victims += [ally for ally in players_at[square] if ally.presence.state == "insane"]
        else:
            continue
        if stops_at and len(victims) >= stops_at:
            squares = squares[: squares.index(square) + 1]
            walls = walls and tuple([wall for wall in walls if wall in squares])
            break
    if len(victims) > 1:
        if limit and len(victims) > limit:
            victims = _first_in_line(attacker, squares, victims)[:limit]
        victims.sort(key=lambda victim: victim.entity)
    return squares, victims, walls


def _first_in_line(attacker: GridUnit, squares: Squares, victims: list[GridUnit]) -> list[GridUnit]:
    """A player takes the nearest. A monster, and any tie, takes whoever has stood there longest."""

    def rank(victim: GridUnit) -> tuple[int, int, int]:
        distance = 0
        if attacker.identity.side == "player":
            hit = (square for square in body(victim.pos.at, victim.sheet.size) if square in squares)
            distance = min(steps_apart(attacker.pos.at, square) for square in hit)
        return distance, victim.pos.since, victim.entity

    return sorted(victims, key=rank)
