"""The effects that only make sense on a grid."""

from typing import cast as as_type

from components.grid import Color
from systems.core.units import Unit
from systems.core.world import World
from systems.effects.vocabulary import Cast, Vocabulary
from systems.mechanics import drive, morale, sanity
from systems.zobo.board import Board
from systems.zobo.damage import cure, hit
from systems.zobo.events import Summoned
from systems.zobo.geometry import OPPOSITE, ahead, facing, gaps
from systems.zobo.legality import max_charges
from systems.zobo.movement import relocate
from systems.zobo.readiness import charge


def _offset(board: Board, source: Unit, target: Unit) -> tuple[int, int]:
    a, b = board.by_entity[source.entity], board.by_entity[target.entity]
    return gaps(a.pos.at, a.sheet.size, b.pos.at, b.sheet.size)


def _distance(world: World, source: Unit, target: Unit) -> int:
    return max(map(abs, _offset(world.index(Board), source, target)))


def _damage(world: World, cast: Cast) -> None:
    board = world.index(Board)
    source, target = board.by_entity[cast.source.entity], board.by_entity[cast.target.entity]
    color = as_type(Color, cast.effect.damage)
    if cast.amount and sanity.cures(source, target, color):
        cure(world, source, target, cast.label, cast.amount, ())
    elif cast.amount:
        hit(world, board, source, target, cast.label, color, cast.amount, ())


def _shove(world: World, cast: Cast) -> None:
    board = world.index(Board)
    target = board.by_entity[cast.target.entity]
    offset = _offset(board, cast.source, target)
    if offset == (0, 0) or target.sheet.size != (1, 1):
        return
    pushing = cast.effect.do == "push"
    direction = facing(*offset) if pushing else OPPOSITE[facing(*offset)]
    to = target.pos.at
    for _ in range(cast.amount if pushing else min(cast.amount, max(map(abs, offset)) - 1)):
        if board.obstacle(target, ahead(to, direction)):
            break
        to = ahead(to, direction)
    if to != target.pos.at:
        relocate(world, board, target, to, "pushed" if pushing else "pulled")


def _charge(world: World, cast: Cast) -> None:
    target = world.index(Board).by_entity[cast.target.entity]
    if max_charges(target.sheet):
        charge(world, target, cast.amount)


def _summon(world: World, cast: Cast) -> None:
    board = world.index(Board)
    called = board.by_id[cast.effect.unit or ""]
    next_turn = board.clock.turn + 1
    if called.presence.state == "waiting" and not 0 < called.ready.arrives <= next_turn:
        called.ready.arrives = next_turn
        world.emit(Summoned(called.identity.id, cast.source.identity.id))


VERBS = {
    **sanity.VERBS,
    **drive.VERBS,
    **morale.VERBS,
    "damage": _damage,
    "push": _shove,
    "pull": _shove,
    "charge": _charge,
    "summon": _summon,
}
VOCABULARY = Vocabulary(VERBS, _distance)
