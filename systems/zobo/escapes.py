"""Leaving by an ESCAPE square as a turn ends."""

from msgspec.structs import replace

from components.flow import Decision
from components.grid import ESCAPE, Plan
from systems.core.orders import OrderRefused
from systems.core.text import fold
from systems.core.world import Processor, World
from systems.zobo.aftermath import clear
from systems.zobo.board import Board, GridUnit
from systems.zobo.events import Escaped, EscapeFailed
from systems.zobo.geometry import tile
from systems.zobo.notation import parse

_WORDS = {"yes": True, "y": True, "leave": True, "flee": True, "no": False, "n": False, "stay": False}


def is_on_exit(board: Board, unit: GridUnit) -> bool:
    return not unit.sheet.part_of and any(tile(board.terrain.rows, at) == ESCAPE for at in unit.squares)


def wants_to_leave(order: str) -> bool:
    """A turn's orders answer it too, by whether they end in Escape, so a bot need not know the question."""
    if (word := fold(order).rstrip(".!")) in _WORDS:
        return _WORDS[word]
    try:
        return parse(order).escape
    except OrderRefused:
        raise OrderRefused("it stands on an ESCAPE square: answer Escape or Stay") from None


def answer_escape(unit: GridUnit, order: str) -> str:
    leaves = wants_to_leave(order)
    unit.queue.plan = replace(unit.queue.plan or Plan(), escape=leaves)
    return "Escape" if leaves else ""


class AskEscapes(Processor):
    """With `escape = "asked"`. Whoever has ordered it already is not asked again."""

    phase = "escape"

    def process(self, world: World) -> None:
        board = world.index(Board)
        for unit in board.present() if board.rules.asks_escape else ():
            can_choose = (
                unit.state == "ok" and unit.side != "neutral" and not (unit.identity.npc or unit.stunned)
            )
            if can_choose and is_on_exit(board, unit) and not (unit.plan and unit.plan.escape):
                world.ask([Decision("escape", unit.id, unit.side, optional=True)])


class Escapes(Processor):
    phase = "escape"

    def process(self, world: World) -> None:
        board = world.index(Board)
        world.flow.next_phase = "turn-start"
        for unit in board.present():
            if unit.queue.plan and unit.queue.plan.escape and unit.present:
                self._flee(world, board, unit)
            clear(unit.queue)

    def _flee(self, world: World, board: Board, unit: GridUnit) -> None:
        if unit.presence.state == "insane":
            world.emit(EscapeFailed(unit.identity.id, "the insane cannot escape"))
        elif not is_on_exit(board, unit):
            world.emit(EscapeFailed(unit.identity.id, "not on an ESCAPE square"))
        else:
            for leaver in board.with_parts(unit):
                board.lift(leaver)
                leaver.presence.state = "escaped"
                world.emit(Escaped(leaver.identity.id))
