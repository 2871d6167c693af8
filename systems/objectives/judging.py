"""Firing triggers, and judging goals and the end of a fight."""

from typing import Any

from msgspec.structs import asdict

from components.effects import Conditions
from components.flow import Winner
from components.objectives import GoalKind, GoalState, Objectives, Progress
from components.units import Presence
from systems.core.units import Unit, can_fight, fighters_by_side
from systems.core.world import Processor, World
from systems.effects.passives import recheck, schedule, watched
from systems.objectives.events import GoalChanged, GoalMet, TriggerFired


def holds(world: World, conditions: Conditions) -> bool:
    return all(condition.holds(world) for condition in conditions)


def objectives_of(world: World) -> Objectives | None:
    return next((objectives for _, objectives in world.get_component(Objectives)), None)


def progress_of(world: World) -> Progress | None:
    return next((progress for _, progress in world.get_component(Progress)), None)


class Recheck(Processor):
    """Goes before every other Processor, in a fight whose passives or abilities have conditions."""

    def __init__(self, phase: str | None) -> None:
        self.phase = phase

    def process(self, world: World) -> None:
        recheck(world)


class RoundEnds(Processor):
    """Comes once all else that ends a round has happened. On the grid, a round is a turn."""

    needs = Objectives

    def __init__(self, phase: str, before: str | None = None) -> None:
        """With `before`, the round ends only if that phase comes next."""
        self.phase, self._before = phase, before

    def process(self, world: World) -> None:
        objectives, progress = world.only(Objectives), world.only(Progress)
        number = world.rules.round_number(world)
        if progress.turns_ended == number or self._before not in (None, world.flow.next_phase):
            return
        progress.turns_ended = number
        conditions = [c for goal in objectives.goals for c in goal.conditions]
        conditions += [c for trigger in objectives.triggers for c in trigger.conditions]
        conditions += [c.for_holder(u.identity.id) for c in world.index(watched) for u in world.select(Unit)]
        for condition in dict.fromkeys(conditions):
            condition.end_turn(world)


class Triggers(Processor):
    """All that are due fire together, in the file's order. What they do may make more of them due."""

    needs, repeats = Objectives, True

    def __init__(self, returns_to: str = "") -> None:
        self.returns_to = returns_to

    def process(self, world: World) -> None:
        progress, due = world.only(Progress), []
        if world.flow.winner:
            return
        fired = list(progress.fired)
        for place, trigger in enumerate(world.only(Objectives).triggers):
            if trigger.every:
                is_time = fired[place] < progress.turns_ended and progress.turns_ended % trigger.every == 0
                fired[place] = progress.turns_ended
            else:
                is_time = not fired[place]
            if is_time and holds(world, trigger.conditions):
                fired[place] = fired[place] or 1
                due.append((place + 1, trigger))
        progress.fired = tuple(fired)
        for number, trigger in due:
            world.emit(TriggerFired(number, trigger.name, trigger.say))
            roller = next(unit for unit in world.select(Unit) if unit.identity.side == "enemy")
            schedule(world, trigger.effects, trigger.name, roller, None, cause="trigger")


class ShowProgress(Processor):
    needs = Objectives

    def process(self, world: World) -> None:
        progress = world.only(Progress)
        states = tuple(
            GoalState(
                holds(world, goal.conditions),
                " · ".join(filter(None, (condition.progress(world) for condition in goal.conditions))),
            )
            for goal in world.only(Objectives).goals
        )
        for number, (old, new) in enumerate(zip(progress.states, states, strict=True), start=1):
            if old != new:
                world.emit(GoalChanged(number, new.met, new.progress))
        progress.states = states


def _met(world: World, kind: GoalKind) -> list[GoalMet]:
    objectives = world.index(objectives_of)
    return [
        GoalMet(number, kind, goal.text)
        for number, goal in enumerate(objectives.goals if objectives else (), start=1)
        if goal.kind == kind and holds(world, goal.conditions)
    ]


def _sides_that_decide(world: World) -> list[list[Presence]]:
    """With objectives, standing units do not show that the fight goes on."""
    return [[]] if objectives_of(world) else fighters_by_side(world)


def goes_on(world: World) -> bool:
    """Whether there is plainly no `outcome`: a quick test, because every tick asks."""
    for side in world.index(_sides_that_decide):
        for presence in side:
            if presence.state == "ok" or presence.awaited:
                break
        else:
            return False
    return True


def is_won(world: World) -> bool:
    """Whether the heroes have done what wins, whatever they may have lost by."""
    objectives = world.index(objectives_of)
    if objectives and any(goal.kind == "win" for goal in objectives.goals):
        return bool(_met(world, "win"))
    return not can_fight(world, "enemy")


def outcome(world: World) -> Winner | None:
    """Who has won as things stand, if anyone has. It knows nothing of the limit on rounds."""
    if goes_on(world):
        return None
    won = is_won(world)
    if _met(world, "lose"):
        return "draw" if won else "enemy"
    if can_fight(world, "player"):
        return "player" if won else None
    heroes = (unit for unit in world.select(Unit) if unit.identity.side == "player" and not unit.identity.npc)
    if any(hero.presence.state == "escaped" for hero in heroes):
        return "player" if won else "escaped"
    return "draw" if won else "enemy"


def conclude(world: World, winner: Winner) -> None:
    """End the fight, saying which goals did it."""
    if objectives := world.index(objectives_of):
        bonuses = _met(world, "bonus") if winner == "player" else []
        world.only(Progress).bonus = tuple(objectives.goals[event.goal - 1].id for event in bonuses)
        for event in (*_met(world, "win"), *_met(world, "lose"), *bonuses):
            world.emit(event)
    world.finish(winner)


def report(world: World) -> dict[str, Any]:
    """Each key is in the result only of a fight that uses it."""
    found: dict[str, Any] = {}
    objectives, progress = world.index(objectives_of), world.index(progress_of)
    if objectives and progress and any(goal.kind == "bonus" for goal in objectives.goals):
        found["bonus"] = list(progress.bonus)
    if progress and progress.counters:
        found["counters"] = dict(progress.counters)
    return found


def describe(objectives: Objectives | None, progress: Progress | None) -> dict[str, Any]:
    """What a bot is told. Each key is only in a fight that uses it."""
    found: dict[str, Any] = {}
    if objectives and progress and objectives.goals:
        found["objectives"] = [
            {"kind": goal.kind, "id": goal.id or None, "text": goal.text, **asdict(state)}
            for goal, state in zip(objectives.goals, progress.states, strict=True)
        ]
    if progress and progress.counters:
        found["counters"] = dict(progress.counters)
    return found
