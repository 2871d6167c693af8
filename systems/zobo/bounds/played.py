"""Bounds that are simply a turn as the real rules play it, for as long as nothing is hidden or rolled."""

from collections.abc import Iterable, Sequence

from components.grid import Square
from systems.core.events import BarsChanged, Event
from systems.core.pauses import may_pause
from systems.core.world import World
from systems.zobo.board import Board, GridUnit
from systems.zobo.bounds.danger import END_OF_TURN, Danger, Risk, Toll
from systems.zobo.bounds.dice import Change, Landing
from systems.zobo.bounds.hidden import hides_nothing
from systems.zobo.bounds.state import Span
from systems.zobo.bounds.turn import Bounds, StepOutlook
from systems.zobo.events import Attacked, StepBegan, StepsEnded, TerrainHit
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
    may_pause()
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
        unit.id: StepOutlook(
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
        rest.danger._replace(strikes={**rest.danger.strikes, **played.danger.strikes}),
    )


def danger_of(played: Bounds, start: Iterable[GridUnit], events: Sequence[Event]) -> Danger:
    """Of the steps that are sure: the attacks that fall outside their tells, and what the heroes lose."""
    units = {unit.id: unit for unit in start}
    strikes: dict[int, dict[Square, int]] = {step: {} for step in played.units}
    step = 0
    for event in events:
        if isinstance(event, StepBegan | StepsEnded):
            step = event.step if isinstance(event, StepBegan) else END_OF_TURN
        unit = units.get(event.unit) if isinstance(event, Attacked) else None
        if isinstance(event, Attacked) and unit and unit.side == "enemy" and 0 < step < END_OF_TURN:
            tell = next((tell for tell in unit.tells if tell.step == step), None)
            damage = max(1, tell.damage if tell else unit.sheet.weapon.attack.damage) * event.hits
            for square in (
                set(event.squares).difference(tell.squares if tell else ()) if step in strikes else ()
            ):
                strikes[step][square] = strikes[step].get(square, 0) + damage
    risks = {}
    for hero in (unit for unit in units.values() if unit.side == "player"):
        ends = [outlooks[hero.id] for outlooks in played.units.values()]
        tolls: dict[str, Toll] = {}
        for blow in (each.event for each in played.landings if each.event.unit == hero.id):
            name = units[blow.source].name if blow.source in units.keys() - {hero.id} else blow.label
            _, hp, sp = tolls.get(name, Toll(name, 0, 0))
            if min(blow.hp_change, blow.sp_change) < 0:
                tolls[name] = Toll(name, hp - blow.hp_change, sp - blow.sp_change)
        risks[hero.id] = Risk(
            max([0, *(hero.hp - end.hp.least for end in ends)]),
            max([0, *((hero.sp or 0) - end.sp.least for end in ends)]),
            any(end.dead for end in ends),
            hero.state == "ok" and any(end.insane for end in ends),
            tuple(tolls.values()),
        )
    return Danger(strikes, risks)
