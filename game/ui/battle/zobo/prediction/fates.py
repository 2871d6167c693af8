"""Whom a plan is shown to kill or madden. A worst case alone is not enough."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from game.ui.battle.zobo.prediction.preview import Preview
from systems.core.events import BarsChanged, Damaged, Event, Fell
from systems.mechanics.sanity import Cured, WentInsane
from systems.zobo.bounds.danger import END_OF_TURN
from systems.zobo.events import StepBegan, StepsEnded
from systems.zobo.observation import GridObservation


class Fate(NamedTuple):
    unit: str
    kind: Literal["dies", "goes insane"]
    step: int
    cause: str
    # All of it as a sentence.
    text: str


def with_steps(preview: Preview) -> Iterator[tuple[int, Event]]:
    step = 0
    for event in preview.events:
        if isinstance(event, StepBegan | StepsEnded):
            step = event.step if isinstance(event, StepBegan) else END_OF_TURN
        yield step, event


def _cause(seen: GridObservation, blow: BarsChanged) -> str:
    source = seen.units.get(blow.source)
    if isinstance(blow, Damaged) and blow.cause == "impact":
        source = seen.units.get(blow.giver)
    return f"{source.name}'s {blow.label}" if source and source.id != blow.unit else blow.label


def _fate(seen: GridObservation, step: int, blow: BarsChanged, dies: bool, is_sure: bool = True) -> Fate:
    when = {0: "as the turn opens", END_OF_TURN: "as the turn ends"}.get(step, f"at step {step}")
    verb = {True: ("goes insane", "dies"), False: ("may go insane", "may die")}[is_sure][dies]
    cause = _cause(seen, blow)
    text = f"{seen.units[blow.unit].name} {verb} {when}, from {cause}."
    return Fate(blow.unit, "dies" if dies else "goes insane", step, cause, text)


def shown_fates(seen: GridObservation, preview: Preview) -> list[Fate]:
    """Of the side that plans, earliest first. A death stands in for a breakdown before it."""
    fates: dict[str, Fate] = {}
    blows: dict[str, BarsChanged] = {}
    for step, event in with_steps(preview):
        if isinstance(event, BarsChanged) and min(event.hp_change, event.sp_change) < 0:
            blows[event.unit] = event
        elif isinstance(event, Fell | WentInsane) and event.unit in preview.own and event.unit in blows:
            fates[event.unit] = _fate(seen, step, blows[event.unit], isinstance(event, Fell))
        elif isinstance(event, Cured):
            fates.pop(event.unit, None)
    # The cards also count high dice, and the told attacks of a monster that is not sure to be dead.
    for name, ((_, hp), (mind, sp)) in preview.bars.items():
        unit = seen.units[name]
        dies = not hp.least and not unit.ready.last_stand
        breaks = unit.state == "ok" and mind > 0 and not sp.least
        if name in preview.own and name not in fates and (dies or breaks):
            last = max((hit for hit in preview.hits if hit.event.unit == name), key=lambda hit: hit.step)
            fates[name] = _fate(seen, last.step, last.event, dies, is_sure=False)
    return sorted(fates.values(), key=lambda fate: fate.step)
