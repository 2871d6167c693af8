"""Moments that rule sets announce, and the passives and statuses that hook onto them."""

from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter

from msgspec.structs import replace

from components.effects import (
    ONE,
    Applied,
    Aspect,
    Cause,
    Condition,
    Conditions,
    Effect,
    Moment,
    Passive,
    Ratio,
    Status,
    Task,
    Watched,
)
from systems.core.amounts import multiplied
from systems.core.arithmetic import Term
from systems.core.events import Damaged, Restored, StatusLost, Triggered
from systems.core.units import Unit
from systems.core.world import EndlessFight, World

MOST_WAITING = 2000
_CHANCE = attrgetter("chance")


def strongest(unit: Unit) -> list[Status]:
    """Statuses do not add up: of each kind, only the strongest applies."""
    return _strongest(unit.passives.statuses)


def _strongest(statuses: tuple[Applied, ...]) -> list[Status]:
    found: dict[str, Status] = {}
    for applied in statuses:
        status = applied.status
        if status.power >= found.get(status.id, status).power:
            found[status.id] = status
    return list(found.values())


@lru_cache(maxsize=4096)
def _of_statuses(statuses: tuple[Applied, ...]) -> tuple[Passive, ...]:
    return tuple([status.passive for status in _strongest(statuses)])


def carried(unit: Unit) -> tuple[Passive, ...]:
    """The unit's own passives, then those of its statuses, whatever its HP."""
    own, statuses = unit.passives.own, unit.passives.statuses
    if not statuses:
        return own
    if len(statuses) == 1:
        return own + (statuses[0].status.passive,)  # noqa: RUF005 (unpacking takes three times as long)
    return own + _of_statuses(statuses)


def active(unit: Unit) -> list[Passive]:
    """The passives in force now."""
    passives = []
    for passive in carried(unit) if unit.passives.statuses else unit.passives.own:
        if (passive.below == 100 and not passive.conditions) or is_in_force(unit, passive):
            passives.append(passive)
    return passives


def is_in_force(unit: Unit, passive: Passive) -> bool:
    """Of one that the unit carries."""
    return (passive.below == 100 or unit.health.hp * 100 <= passive.below * unit.health.maximum) and not (
        passive.conditions and unmet(unit, passive.conditions)
    )


def unmet(unit: Unit, conditions: Conditions) -> Conditions:
    """Those of a passive's or an ability's conditions that did not hold at the last `recheck`."""
    return tuple([condition for condition in conditions if condition in unit.passives.unmet])


def watched(world: World) -> Conditions:
    return tuple([condition for _, each in world.get_component(Watched) for condition in each.conditions])


def _watch_list(world: World) -> tuple[Conditions, list[tuple[Unit, list[tuple[Condition, Condition]]]]]:
    """The watched conditions that are the same for all, and each unit with its own form of the others."""
    shared = tuple([each for each in world.index(watched) if each.for_holder("") == each])
    own = [each for each in world.index(watched) if each not in shared]
    return shared, [(u, [(each, each.for_holder(u.identity.id)) for each in own]) for u in world.select(Unit)]


def recheck(world: World) -> None:
    """Units keep the answers, so that whoever has only a copy of one knows what is in force."""
    if world.index(watched):
        shared, units = world.index(_watch_list)
        for_all = tuple([each for each in shared if not each.holds(world)])
        for unit, own in units:
            held = unit.passives
            if own and (unit.presence.state != "dead" or held.own or held.statuses):
                held.unmet = for_all + tuple([each for each, bound in own if not bound.holds(world)])
            else:
                held.unmet = for_all


@lru_cache(maxsize=256)
def stacked(status: Status, stacks: int) -> Status:
    if stacks == 1:
        return status
    passive = status.passive
    effects = tuple([replace(each, amount=multiplied(each.amount, stacks)) for each in passive.effects])
    passive = replace(passive, effects=effects, dealt=passive.dealt * stacks)
    return replace(status, passive=passive, stacks=stacks)


def bonus_terms(passives: Iterable[Passive], name: str) -> list[Term]:
    terms = []
    for passive in passives:
        for key, n in passive.bonuses:
            if key == name:
                terms.append(Term(passive.name, "+", n))
    return terms


def bonus_total(passives: Iterable[Passive], name: str) -> int:
    found = 0
    for passive in passives:
        for key, n in passive.bonuses:
            if key == name:
                found += n
    return found


def note_giver(unit: Unit, status: Status, giver: str) -> None:
    noted = (status.passive.key, status.passive.name), giver
    if noted not in unit.passives.givers:
        unit.passives.givers = tuple(dict((*unit.passives.givers, noted)).items())


def giver_of(unit: Unit, passive: Passive) -> str:
    """Who gave a unit the status that a passive belongs to. Empty for a passive of its own."""
    if not unit.passives.givers or passive in unit.passives.own:
        return ""
    return dict(unit.passives.givers).get((passive.key, passive.name), "")


def credit(world: World, start: int, giver: str, cause: Cause = "") -> None:
    """Put the damage and healing among the events from `start` on down to a status's giver, or a cause."""
    for place, event in enumerate(world.events[start:], start):
        if isinstance(event, (Damaged, Restored)) and not event.cause:
            world.events[place] = replace(event, giver="" if giver == event.source else giver, cause=cause)


def schedule(
    world: World, effects: Iterable[Effect], label: str, source: Unit, target: Unit | None, giver: str = "",
    cause: Cause = "", at: tuple[int, int] | None = None,
) -> None:  # fmt: skip
    """With a cause the effects have no user, and `source` only rolls their dice."""
    aimed_at = target.entity if target else None
    for effect in effects:
        world.flow.agenda += (Task(effect, label, source.entity, aimed_at, (), giver, cause, at),)
        if len(world.flow.agenda) > MOST_WAITING:
            raise EndlessFight(f"{label} makes over {MOST_WAITING:,} effects fire at once; use fewer")


def announce(world: World, moment: Moment, unit: Unit, other: Unit | None = None) -> None:
    """Schedule what `unit` does at this moment. `other` is the target of the effects, if there is one."""
    held = unit.passives
    if (held.own or held.statuses) and waits_for(unit, moment):
        recheck(world)
        fire(world, moment, unit, other, active(unit))


def waits_for(unit: Unit, moment: Moment) -> bool:
    """Whether anything of a unit's might fire now. Mostly nothing will, and this is quicker than `active`."""
    for passive in unit.passives.own:
        if passive.when == moment:
            return True
    for applied in unit.passives.statuses:  # noqa: SIM110 (a generator costs three times as much)
        if applied.status.passive.when == moment:
            return True
    return False


def fire(world: World, moment: Moment, unit: Unit, other: Unit | None, passives: Iterable[Passive]) -> None:
    for passive in passives:
        if passive.when == moment and not _is_spent(world, passive) and _is_due(unit, passive):
            # One that hangs on a roll shows by what it does, if it does anything.
            if 100 in map(_CHANCE, passive.effects):
                world.emit(Triggered(unit.identity.id, passive.name))
            schedule(world, passive.effects, passive.name, unit, other or unit, giver_of(unit, passive))


def _is_spent(world: World, passive: Passive) -> bool:
    """Passives of one moment are all scheduled before any acts, and two must not spend the same count."""
    return bool(passive.conditions) and any(each.is_spent(world) for each in passive.conditions)


def _is_due(unit: Unit, passive: Passive) -> bool:
    if passive.every == 1 and not passive.once:
        return True
    counts = dict(unit.passives.counts)
    count = counts.get(passive.key, 0)
    counts[passive.key] = count + 1
    unit.passives.counts = tuple(counts.items())
    return is_due_after(passive, count)


def comes_due(unit: Unit, passive: Passive, times: int = 1) -> bool:
    """Whether a passive fires if its moment comes so many more times."""
    return is_due_after(passive, dict(unit.passives.counts).get(passive.key, 0), times)


def is_due_after(passive: Passive, count: int, times: int = 1) -> bool:
    if passive.once:
        return count < passive.every <= count + times
    return count % passive.every + times >= passive.every


def dealt(unit: Unit, damage: str) -> tuple[tuple[str, int], ...]:
    """The named bonuses to the damage that a unit deals."""
    if not (unit.passives.own or unit.passives.statuses):
        return ()
    found: tuple[tuple[str, int], ...] = ()
    for p in carried(unit):
        if p.dealt and p.damage in (None, damage) and is_in_force(unit, p):
            found += ((p.name, p.dealt),)
    return found


def taken(
    unit: Unit, damage: str, source: str, aspect: Aspect | None = None
) -> tuple[tuple[str, Ratio], ...]:
    """The named factors on the damage that a unit takes. `aspect` is the side of it that the source is on."""
    found: tuple[tuple[str, Ratio], ...] = ()
    for p in carried(unit):
        if (
            p.taken != ONE
            and p.damage in (None, damage)
            and (p.against is None or source in p.against)
            and p.hit_from in (None, aspect)
            and is_in_force(unit, p)
        ):
            found += ((p.name, p.taken),)
    return found


def is_held(unit: Unit) -> bool:
    for passive in carried(unit) if unit.passives.statuses else unit.passives.own:
        if passive.holds and is_in_force(unit, passive):
            return True
    return False


def is_stunned(unit: Unit) -> bool:
    for passive in carried(unit) if unit.passives.statuses else unit.passives.own:
        if passive.stuns and is_in_force(unit, passive):
            return True
    return False


def drop_statuses(world: World, unit: Unit, gone: Iterable[Applied]) -> None:
    for applied in tuple(gone):
        unit.passives.statuses = tuple(a for a in unit.passives.statuses if a is not applied)
        world.emit(StatusLost(unit.identity.id, applied.status.id, applied.status.passive.name))


def age_statuses(unit: Unit) -> None:
    """Count a turn off. A status that runs out stays in force until `expire_statuses`."""
    if unit.passives.statuses:
        unit.passives.statuses = tuple([Applied(a.status, a.turns - 1) for a in unit.passives.statuses])


def expire_statuses(world: World, unit: Unit) -> None:
    for applied in unit.passives.statuses:
        if applied.turns <= 0:
            drop_statuses(world, unit, (applied,))
