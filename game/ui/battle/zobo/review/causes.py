"""Why a hero fell or went insane, from the events of the turn."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from systems.core.events import BarsChanged, Damaged, Event, Fell, StatusGained, credited
from systems.mechanics.sanity import WentInsane
from systems.zobo.board import GridUnit
from systems.zobo.bounds.danger import END_OF_TURN
from systems.zobo.events import Attacked, Collided, StepBegan, StepsEnded, TurnBegan
from systems.zobo.observation import GridObservation

NEXT_TURN = END_OF_TURN + 1
_MOMENTS = {0: "before step 1", END_OF_TURN: "as the turn ended", NEXT_TURN: "as the next turn began"}


class Casualty(NamedTuple):
    unit: str
    # How many of the turn's events came before it.
    earlier: int
    step: int
    is_dead: bool


def casualties(events: Sequence[Event]) -> Iterator[Casualty]:
    """Of both sides. One unit may go insane and then fall."""
    step = 0
    for index, event in enumerate(events):
        if isinstance(event, StepBegan):
            step = event.step
        elif isinstance(event, StepsEnded | TurnBegan):
            step = END_OF_TURN if isinstance(event, StepsEnded) else NEXT_TURN
        elif isinstance(event, Fell | WentInsane):
            yield Casualty(event.unit, index, step, isinstance(event, Fell))


def why(
    before: GridObservation, events: Sequence[Event], losses: Sequence[Casualty], names: Mapping[str, str]
) -> str:
    """One sentence for one hero's `losses`. `before` is what the heroes saw as they gave their orders."""

    def clause(loss: Casualty) -> str:
        when = _MOMENTS.get(loss.step, f"at step {loss.step}")
        cause = _cause(before, events[: loss.earlier], loss, names)
        return f"{'fell' if loss.is_dead else 'went insane'} {when}{f' to {cause}' if cause else ''}"

    return f"{names[losses[0].unit]} {', and '.join(map(clause, losses))}."


def _cause(
    before: GridObservation, earlier: Sequence[Event], loss: Casualty, names: Mapping[str, str]
) -> str:
    blows = (
        (index, event)
        for index, event in reversed([*enumerate(earlier)])
        if isinstance(event, BarsChanged) and event.unit == loss.unit
        if (event.hp_change if loss.is_dead else event.sp_change) < 0
    )
    index, blow = next(blows, (0, None))
    if blow is None or (blow.hp if loss.is_dead else blow.sp):
        return ""
    cause = blow.cause if isinstance(blow, Damaged) else ""
    author = credited(blow) if isinstance(blow, Damaged) else blow.source
    name, unit = names.get(author, ""), before.units.get(author)
    if cause in ("tile", "trigger"):
        return f"the {blow.label} tile" if cause == "tile" else blow.label
    if cause == "reflect":
        return f"damage reflected by {name}'s {blow.label}"
    if blow.source == loss.unit and blow.label in _statuses(before, earlier, loss.unit):
        return f"the {blow.label} status{'' if author == loss.unit else f' from {name}'}"
    if not name:
        return blow.label
    owner = "their own" if author == loss.unit else f"{name}'s"
    order = _order_behind(earlier[:index], blow, author, is_impact=cause == "impact")
    if order and unit and unit.side == "enemy" and 0 < loss.step < END_OF_TURN:
        is_told = unit.plan is not None or any(tell.step == loss.step for tell in unit.tells)
        return f"{owner} {'told' if is_told else 'hidden'} {order}"
    if cause == "impact":
        return "a collision" if author == loss.unit else f"a collision that {name} caused"
    return f"{owner} {blow.label}{' aura' if unit and _is_aura(unit, blow.label) else ''}"


def _statuses(before: GridObservation, earlier: Sequence[Event], unit: str) -> set[str]:
    held = before.units[unit].statuses if unit in before.units else ()
    gained = (event.name for event in earlier if isinstance(event, StatusGained) and event.unit == unit)
    return {*(each.status.passive.name for each in held), *gained}


def _order_behind(earlier: Sequence[Event], blow: BarsChanged, author: str, is_impact: bool) -> str:
    """The name of the attack or the charge of this step that dealt a blow, if one did."""
    for event in reversed(earlier):
        if isinstance(event, StepBegan | StepsEnded | TurnBegan):
            break
        if isinstance(event, Collided) and is_impact and event.unit == author:
            return blow.label
        is_its_attack = isinstance(event, Attacked) and event.unit == author and event.name == blow.label
        if is_its_attack:
            return blow.label
    return ""


def _is_aura(unit: GridUnit, name: str) -> bool:
    return any(each.name == name and each.when in ("turn-start", "turn-end") for each in unit.passives.own)
