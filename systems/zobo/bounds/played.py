"""Bounds that are simply a turn as the real rules play it, for as long as nothing is hidden or rolled."""

from collections.abc import Sequence

from systems.core.events import BarsChanged, Event
from systems.core.world import World
from systems.zobo.board import Board
from systems.zobo.bounds.dice import Change, Landing
from systems.zobo.bounds.hidden import hides_nothing
from systems.zobo.bounds.state import Span
from systems.zobo.bounds.turn import Bounds, Outlook
from systems.zobo.events import Attacked, TerrainHit
from systems.zobo.turn import IDLE


def settle_guesses(world: World) -> bool:
    """Whether every queue in a side's sandbox is known. If so, they now play as real ones do."""
    board = world.index(Board)
    guessed = [unit for unit in board.present() if unit.queue.guessed]
    if not all(hides_nothing(board, unit) for unit in guessed):
        return False
    plans = [unit.plan.steps for unit in board.present() if unit.plan]
    busy = {step for steps in plans for step, action in enumerate(steps) if action.kind not in IDLE}
    if guessed and len(busy) < max(map(len, plans)):
        # The turn would close early, and hide the told attacks that the next order may let through.
        return False
    for unit in guessed:
        unit.queue.guessed = False
    return True


def _just(value: int) -> Span:
    return Span(value, value)


def _landing(step: int, event: BarsChanged) -> Landing:
    sp = event.sp or 0
    change = Change(event.amount, event.hp_change, event.sp_change)
    before = _just(event.hp - event.hp_change), _just(sp - event.sp_change)
    return Landing(step, event, {change: 1}, "", False, before, (_just(event.hp), _just(sp)), "")


def record_step(bounds: Bounds, world: World, step: int, events: Sequence[Event]) -> None:
    """Add a step that has just been played, with its events."""
    board = world.index(Board)
    bounds.worn[step] = {}
    for event in events:
        if isinstance(event, BarsChanged):
            bounds.landings.append(_landing(step, event))
        elif isinstance(event, Attacked) and event.targets:
            bounds.reaching.add((step, event.unit))
        elif isinstance(event, TerrainHit):
            bounds.worn[step][event.at] = _just(event.hp)
    bounds.units[step] = {
        unit.id: Outlook(
            _just(unit.hp), _just(unit.sp or 0), unit.state == "dead", unit.state == "insane",
            unit.state == "dead", frozenset({unit.at}), "",
            "" if unit.state in ("ok", "escaped") else f"{unit.name} is {unit.state}",
        )
        for unit in board.units
    }  # fmt: skip


def joined(played: Bounds, rest: Bounds) -> Bounds:
    """`rest` speaks for the steps that `played` lacks."""
    return Bounds(
        played.landings + [landing for landing in rest.landings if landing.step not in played.units],
        rest.units | played.units,
        rest.worn | played.worn,
        played.reaching | {each for each in rest.reaching if each[0] not in played.units},
        rest.doubt,
    )
