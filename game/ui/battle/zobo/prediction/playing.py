"""Playing a sandbox's turn to its end, and noting how much of that is sure to be the real turn."""

from typing import NamedTuple

from components.flow import Decision, Dice
from components.grid import ESCAPE
from game.battle import Sandbox
from systems.zobo.board import Board
from systems.zobo.bounds.danger import END_OF_TURN
from systems.zobo.bounds.played import record_step, settle_guesses
from systems.zobo.bounds.turn import Bounds
from systems.zobo.events import StepBegan, StepsEnded


class Playing(NamedTuple):
    # How many of its events nothing hidden, rolled or yet to be chosen can change; and their whole steps.
    settled: int
    bounds: Bounds
    # Who will be asked whether to escape. They stay.
    leavers: list[str]


def _answer(decision: Decision) -> str:
    """Every chance fails and every other die shows its lowest face, so that no luck is counted on."""
    if decision.kind == "roll":
        return str(decision.sides if decision.purpose == "chance" else decision.least)
    return decision.default


def play_out(sandbox: Sandbox, is_supposed: bool) -> Playing:
    """Every queue must be in. With `is_supposed`, some are the planner's guesses, and nothing is sure."""
    world, events = sandbox.world, sandbox.events
    board, dice = world.index(Board), world.only(Dice)
    dice.typed, drawn = True, dice.drawn
    # No tell gives an Escape away.
    may_flee = any(unit.queue.guessed for unit in board.units) and ESCAPE in "".join(board.terrain.rows)
    is_sure = not is_supposed and settle_guesses(world)
    bounds, leavers = Bounds([], {}, {}, set()), []
    step = seen = settled = recorded = 0
    while world.flow.phase != "turn-start":
        is_sure &= not (may_flee and world.flow.phase == "escape")
        if not sandbox.tick():
            break
        events = sandbox.events
        for event in events[seen:]:
            if isinstance(event, StepBegan | StepsEnded):
                step = event.step if isinstance(event, StepBegan) else END_OF_TURN
        seen = len(events)
        # A mod may draw from the dice without asking, or replace them.
        is_sure = is_sure and world.only(Dice).drawn == drawn
        settled = seen if is_sure else settled
        if world.flow.pending:
            is_sure = False
        elif is_sure and step != END_OF_TURN:
            record_step(bounds, world, step, events[recorded:])
            recorded = seen
        while decision := sandbox.pending:
            if decision.kind == "escape":
                leavers.append(decision.unit)
            sandbox.submit(_answer(decision), advance=False)
    if is_sure:
        record_step(bounds, world, END_OF_TURN, events[recorded:])
    return Playing(settled, bounds, leavers)
