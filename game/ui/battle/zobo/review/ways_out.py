"""What would have saved a hero: small changes to their plan, played against the turn's real orders."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from components.grid import Action, Plan
from game.errors import ScenarioError
from game.ui.battle.zobo.prediction.advice import changes
from game.ui.battle.zobo.review.causes import Casualty, casualties
from game.ui.battle.zobo.review.turns import PlayedTurn
from systems.core.events import Event
from systems.zobo.board import GridUnit
from systems.zobo.bounds.danger import END_OF_TURN
from systems.zobo.events import StepsEnded
from systems.zobo.geometry import DIRECTIONS, VECTORS, Rows
from systems.zobo.legality import left
from systems.zobo.notation import DELAY, write, write_actions
from systems.zobo.observation import GridObservation
from systems.zobo.walking import track

MOST_TRIALS = 200
# How many steps before the fall a plan is changed in the middle, and how far it then walks.
LOOK_BACK, SHORT_WALK = 4, 2
NOTHING_HELPED = "No Delay, sidestep, early stop or plain walk that was tried would have avoided it."
Steps = tuple[Action, ...]


class WayOut(NamedTuple):
    text: str
    # The order that it describes, if it found one.
    order: str | None = None


def _walks(longest: int) -> Iterator[tuple[str, Steps]]:
    """Straight or with one corner, the shortest first."""
    for length in range(1, longest + 1):
        for way in DIRECTIONS:
            yield f"{length} {way}", (Action("move", way),) * length
        for first in range(1, length):
            for way in DIRECTIONS:
                for turn in DIRECTIONS:
                    if bool(VECTORS[way][0]) != bool(VECTORS[turn][0]):
                        steps = (Action("move", way),) * first + (Action("move", turn),) * (length - first)
                        yield f"{first} {way} and {length - first} {turn}", steps


def _reworked(unit: GridUnit, steps: Steps, step: int) -> Iterator[tuple[str, Steps]]:
    """Only what comes by `step` can help, unless the plan has ended by then."""
    last = min(step, len(steps))
    recent = range(last, max(-1, last - LOOK_BACK - 1), -1)
    for kept in reversed(range(min(step, len(steps)))):
        yield f"Stopping after step {kept}" if kept else "Standing still", steps[:kept]
    for kept in recent:
        for way in DIRECTIONS if kept < last else ():
            head, move = steps[:kept], Action("move", way)
            yield f"Stepping {way} before step {kept + 1}", (*head, move, *steps[kept:])
            yield f"Stepping {way} in place of step {kept + 1}", (*head, move, *steps[kept + 1 :])
    for kept in recent:
        for words, walk in _walks(SHORT_WALK) if kept else ():
            lead = "Then walking" if kept == len(steps) else f"Stopping after step {kept} and walking"
            yield f"{lead} {words}", steps[:kept] + walk
    for words, walk in _walks(left(unit.sheet, ())[1]):
        yield f"{'Only walking' if steps else 'Walking'} {words}", walk
    for waits in range(1, min(step, LOOK_BACK)):
        for way in DIRECTIONS:
            waited = (*(DELAY,) * waits, Action("move", way))
            yield f"Only {write_actions(waited[:-1])} and a step {way}", waited


def _bumps(rows: Rows, unit: GridUnit, steps: Steps) -> int:
    squares = track(rows, unit, steps)
    return sum(action.kind == "move" and squares[n] == squares[n + 1] for n, action in enumerate(steps))


def candidates(rows: Rows, unit: GridUnit, plan: Plan, step: int) -> Iterator[tuple[str, Plan]]:
    """The simplest first, each in words and as a plan. None walks into a wall or costs too much."""
    seen, bumps = {plan}, _bumps(rows, unit, plan.steps)
    reworked = ((words, replace(plan, steps=steps)) for words, steps in _reworked(unit, plan.steps, step))
    for source in (changes(unit, plan, step), reworked):
        for words, changed in source:
            is_new = changed not in seen
            seen.add(changed)
            if (
                is_new
                and min(left(unit.sheet, changed.steps)) >= 0
                and _bumps(rows, unit, changed.steps) <= bumps
            ):
                yield words, changed


def _ends_early(events: Sequence[Event], loss: Casualty) -> bool:
    """Whether orders were lost because the turn closed before the step of the fall."""
    ended = next((event for event in events if isinstance(event, StepsEnded)), None)
    return bool(ended and ended.cut_short and ended.steps < loss.step < END_OF_TURN)


def _why_no_orders(unit: GridUnit | None) -> str:
    if unit is None or not unit.present:
        return "They had not yet been given any orders."
    if unit.identity.npc:
        return "They take no orders, so no plan of theirs could be changed."
    return f"They were {'insane' if unit.state == 'insane' else 'stunned'}, and took no orders this turn."


def find_way_out(turn: PlayedTurn, before: GridObservation, loss: Casualty) -> Iterator[WayOut | None]:
    """Yields None after each trial, so that the work can be spread over frames, and last the answer."""
    unit, answer = before.units.get(loss.unit), turn.order_of(loss.unit)
    if unit is None or unit.plan is None or answer is None or answer.side is None:
        yield WayOut(_why_no_orders(unit))
        return
    heroes = {each.id for each in turn.branch.units.values() if each.side == "player"}
    lost_anyway = {each.unit for each in casualties(turn.events)}
    found = WayOut(NOTHING_HELPED)
    with turn.branch.new_battle() as battle:
        for words, plan in islice(candidates(before.rows, unit, unit.plan, loss.step), MOST_TRIALS):
            try:
                events = turn.played_with(battle, unit.id, order := write(plan))
            except ScenarioError:
                break
            lost = {each.unit for each in casualties(events or ())} & heroes
            if events is not None and unit.id not in lost:
                instead = " and ".join(turn.branch.names[each] for each in sorted(lost - lost_anyway))
                if not instead:
                    how = ", by ending the turn early" if _ends_early(events, loss) else ""
                    found = WayOut(f"{words} would have avoided it{how}.", order)
                    break
                if found.order is None:
                    found = WayOut(f"{words} would have avoided it, but at the cost of {instead}.", order)
            yield None
    yield found
