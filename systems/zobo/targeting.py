"""Whom an attack takes, from where everyone stands."""

from collections.abc import Mapping, Sequence
from operator import attrgetter

from components.grid import Attack, Direction, Reach, Square
from systems.zobo.board import Board, GridUnit
from systems.zobo.geometry import LINES, Rows, Squares, steps_apart, swept

_SETUP_ORDER, _LONGEST_THERE = attrgetter("entity"), attrgetter("pos.since", "entity")


def target_limit(attacker: GridUnit, reach: Reach) -> int | None:
    """The most units that an attack takes. A player's line stops at the first."""
    return reach.targets or (1 if attacker.side == "player" and reach.shape == "line" else None)


def pick_targets(
    board: Board, attacker: GridUnit, attack: Attack, direction: Direction
) -> tuple[Squares, list[GridUnit], Squares]:
    rows, at = board.terrain.rows, attacker.pos.at
    return targets_from(rows, attacker, at, attack, direction, board.monster_at, board.players_at)


def targets_from(
    rows: Rows, attacker: GridUnit, at: Square, attack: Attack, direction: Direction,
    monster_at: Mapping[Square, GridUnit], players_at: Mapping[Square, Sequence[GridUnit]],
) -> tuple[Squares, list[GridUnit], Squares]:  # fmt: skip
    """The squares swept, the units hit, and the tiles hit, with units standing as given."""
    reach = attack.reach
    squares, walls = swept(rows, at, attacker.sheet.size, direction, reach)
    is_player = attacker.side == "player"
    wild = reach.friendly_fire or (attacker.presence.state == "insane" and attacker.sheet.madness == "frenzy")
    limit = target_limit(attacker, reach) if is_player else reach.targets
    stops_at = limit if limit and is_player and reach.shape in LINES else 0
    victims: list[GridUnit] = []
    for square in squares:
        if square in monster_at:
            monster = monster_at[square]
            if (
                (wild or monster.side != attacker.side or monster.side == "neutral")
                and monster is not attacker
                and monster not in victims
            ):
                victims.append(monster)
        elif square in players_at:
            if wild or not is_player:
                victims += players_at[square]
            elif attack.color == "white":
                victims += [ally for ally in players_at[square] if ally.presence.state == "insane"]
        else:
            continue
        if stops_at and len(victims) >= stops_at:
            if square != squares[-1]:
                squares = squares[: squares.index(square) + 1]
                walls = walls and tuple(filter(squares.__contains__, walls))
            break
    if len(victims) > 1:
        if limit and len(victims) > limit:
            # A player takes the nearest. A monster, and any tie, takes whoever has stood there longest.
            victims.sort(key=_LONGEST_THERE)
            if is_player:
                victims.sort(key=_distances(at, squares, monster_at, players_at).__getitem__)
            del victims[limit:]
        victims.sort(key=_SETUP_ORDER)
    return squares, victims, walls


def _distances(
    at: Square, squares: Squares, monster_at: Mapping[Square, GridUnit],
    players_at: Mapping[Square, Sequence[GridUnit]],
) -> dict[GridUnit, int]:  # fmt: skip
    """To the nearest of the squares that each unit is on."""
    apart = {}
    for square in sorted(squares, key=lambda square: -steps_apart(at, square)):
        for unit in (monster_at[square],) if square in monster_at else players_at.get(square, ()):
            apart[unit] = steps_apart(at, square)
    return apart
