"""The four ways to arrange a fight's first turns."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from components.turn_order import Initiative, Markers, Wait
from components.units import Identity, Presence, Side
from systems.core.dice import roll
from systems.core.queries import Query
from systems.core.spawning import spawn
from systems.core.world import Processor, World
from systems.turn_order import clock, events
from systems.turn_order.markers import happen, is_timed

WEIGHT_DIE = 6


class TurnTaker(Query):
    identity: Identity
    initiative: Initiative
    presence: Presence


def pace_of(world: World) -> Fraction:
    """Those who have fallen or are yet to come count too, so that a Base AV changes only with Speed."""
    return clock.pace([runner.identity.level for runner in world.select(TurnTaker)])


def _first_wait(world: World, markers: Markers, runner: TurnTaker) -> Wait:
    speed = runner.initiative.speed
    base = clock.base_av(runner.initiative, speed, world.index(pace_of))
    return Wait(runner.identity.id, markers.now + base, base, speed, runner.entity)


def join(world: World, markers: Markers, unit: str) -> None:
    """A newcomer waits its full Base AV, or goes to the bottom of a list."""
    runner = next(runner for runner in world.select(TurnTaker) if runner.identity.id == unit)
    wait = _first_wait(world, markers, runner) if is_timed(markers) else None
    happen(world, markers, events.Joined(unit, wait))


def spawn_for_next_round(world: World, template: str, side: Side) -> bool:
    """On the clock it waits its full Base AV instead. False if the field is full."""
    entity, markers = spawn(world, template, side=side), world.only(Markers)
    if entity is not None and not is_timed(markers):
        markers.done += (world.component_for_entity(entity, Identity).id,)
    return entity is not None


def _high_rolls(world: World, markers: Markers, runners: Sequence[TurnTaker]) -> dict[int, list[int]] | None:
    """Everyone's dice, or None while one is being asked for. Those still tied roll again in setup order."""
    rolls: dict[int, list[int]] = {runner.entity: [] for runner in runners}
    rolling, used = runners, 0
    while rolling:
        for runner in rolling:
            if used == len(markers.rolled):
                value = roll(world, runner.identity, "initiative", runner.initiative.high_roll_die)
                if value is None:
                    return None
                markers.rolled += (value,)
            rolls[runner.entity].append(markers.rolled[used])
            used += 1
        alike = Counter(tuple(dice) for dice in rolls.values())
        rolling = [runner for runner in rolling if alike[tuple(rolls[runner.entity])] > 1]
    return rolls


class ArrangeTurns(Processor):
    repeats = True

    def __init__(self, phase: str) -> None:
        self.phase = phase

    def process(self, world: World) -> None:
        markers = world.only(Markers)
        runners = [runner for runner in world.select(TurnTaker) if runner.presence.state != "waiting"]
        totals: dict[int, int] = {}
        if is_timed(markers):
            clock.settle(markers, (_first_wait(world, markers, runner) for runner in runners))
            world.emit(events.ClockSet(markers.waits))
            return
        if markers.method == "high-roll":
            if (rolls := _high_rolls(world, markers, runners)) is None:
                return
            totals = {entity: dice[0] for entity, dice in rolls.items()}
            runners.sort(key=lambda runner: rolls[runner.entity], reverse=True)
        elif markers.method == "weight":
            for runner in runners[len(markers.rolled) :]:
                if (value := roll(world, runner.identity, "initiative", WEIGHT_DIE)) is None:
                    return
                markers.rolled += (value,)
            totals = {
                r.entity: die + r.initiative.weight for r, die in zip(runners, markers.rolled, strict=True)
            }
            runners.sort(key=lambda r: (totals[r.entity], r.initiative.weight, r.identity.side != "player"))
        order = tuple(runner.identity.id for runner in runners)
        shown = tuple(totals[runner.entity] for runner in runners if totals)
        happen(world, markers, events.MarkersArranged(order, shown, markers.method))


def report(markers: Markers, units: dict[str, dict[str, Any]], runners: Sequence[Any]) -> dict[str, Any]:
    """The result's `turns`, `order` and `units`, the last with each Base AV if there is a clock."""
    if is_timed(markers):
        pace = clock.pace([runner.identity.level for runner in runners])
        for runner in runners:
            wait, initiative = clock.wait_of(markers, runner.identity.id), runner.initiative
            base = wait.base_av if wait else clock.base_av(initiative, initiative.speed, pace)
            units[runner.identity.id]["base_av"] = base
    turns = [list(turns) for turns in markers.history if turns]
    return {"turns": turns, "order": list(markers.order), "units": units}
