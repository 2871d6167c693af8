"""Resolving the effects on the agenda: their dice, and who receives them."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from components.effects import Applied, Cause, Effect, Status, StatusBook, Task
from components.units import ON_FIELD, Side
from systems.core.amounts import amount_of, sides_of
from systems.core.arithmetic import Term
from systems.core.bars import shift
from systems.core.dice import roll
from systems.core.events import Restored, StatusGained
from systems.core.units import Unit, units_by_entity
from systems.core.world import World
from systems.effects.passives import credit, note_giver, recheck, stacked

PERCENTILE = 100
U = TypeVar("U", bound=Unit)


def statuses_by_id(world: World) -> dict[str, Status]:
    """In rows a status is listed once for each power, and this is the first."""
    found: dict[str, Status] = {}
    for status in world.only(StatusBook).statuses:
        found.setdefault(status.id, status)
    return found


class Resolver:
    """A rule set subclasses it to say what damage, healing and distance mean there."""

    def damage(self, world: World, cast: "Cast") -> None:
        raise NotImplementedError

    def heal(self, world: World, cast: "Cast") -> None:
        restore(world, cast, cast.amount, 0)

    def kill(self, world: World, cast: "Cast") -> None:
        self.damage(world, replace(cast, amount=cast.target.health.hp))

    def give_status(self, world: World, cast: "Cast", name: str, duration: int) -> None:
        status = world.index(statuses_by_id)[name]
        held = cast.target.passives
        had = [applied for applied in held.statuses if applied.status.id == name]
        turns = max([duration, *(applied.turns for applied in had)])
        if had and status.most_stacks > 1:
            status = stacked(status, min(status.most_stacks, had[0].status.stacks + 1))
        held.statuses = (*(a for a in held.statuses if a.status.id != name), Applied(status, turns))
        note_giver(cast.target, status, cast.author)
        who = cast.target.identity.id
        world.emit(StatusGained(who, name, status.passive.name, status.harmful, turns, status.stacks))

    def spawn(self, world: World, cast: "Cast", template: str, side: Side) -> bool:
        """False if there is no room."""
        raise NotImplementedError

    def reaches(self, world: World, task: Task, unit: Unit, zone: str, radius: int | None) -> bool:
        """Whether a unit is in an effect's zone and within its radius."""
        return True

    def second_target(self, world: World, source: Unit) -> str | None:
        """The foe that a unit has named for its effects on "another", if any."""
        return None

    def resolve(self, world: World) -> None:
        flow = world.flow
        while flow.agenda and not flow.pending:
            task = flow.agenda[0]
            world.spend(1, task.label)
            source = world.index(units_by_entity)[task.source]
            if (die := _next_die(task)) is None:
                flow.agenda = flow.agenda[1:]
                reached = self._apply(world, task, source)
                world.work += reached
                recheck(world)
                continue
            by = task.label if task.cause else ""
            if (value := roll(world, source.identity, *die, by=by)) is not None:
                flow.agenda = (replace(task, rolled=(*task.rolled, value)), *flow.agenda[1:])

    def _apply(self, world: World, task: Task, source: Unit) -> int:
        """Returns how many units it was for."""
        effect = task.effect
        if not task.rolled:
            amount = flat if (flat := effect.amount.flat) > 0 else 0
        elif _has_failed(task):
            return 0
        else:
            amount = amount_of(effect.amount, task.rolled[effect.chance < PERCENTILE :])
        start = len(world.events)
        for target in (recipients := self._recipients(world, task, source)):
            # A unit at 0 HP takes nothing more, though it may still act on others as it falls.
            standing = target.presence.state in ON_FIELD and target.health.hp > 0
            if standing or effect.reaches_fallen:
                user = target if task.cause else source
                cast = Cast(effect, task.label, user, target, amount, task.giver, self, task.cause, task.at)
                effect.apply(world, cast)
        if task.giver or task.cause:
            credit(world, start, task.giver, task.cause)
        return len(recipients)

    def _recipients(self, world: World, task: Task, source: Unit) -> list[Unit]:
        effect, on = task.effect, task.effect.on
        if on == "target" and task.target is not None and not (effect.units or effect.zone):
            return [world.index(units_by_entity)[task.target]]
        named, zone, radius = audience(effect)
        if on in ("self", "target") and not (named or zone):
            # With no user, "self" is the unit on the tile, or else anyone for an effect that needs nobody.
            if on == "self" and (effect.reaches_fallen or not task.cause):
                return [source]
            return [] if task.target is None else [world.index(units_by_entity)[task.target]]
        if on == "another":
            foes = (unit for unit in world.select(Unit) if unit.identity.side != source.identity.side)
            others = [foe for foe in foes if foe.entity != task.target and foe.presence.state in ON_FIELD]
            second = self.second_target(world, source)
            return [foe for foe in others if foe.identity.id == second] or others[:1]
        # An effect that reaches the fallen finds the Dazed in any group, and the dead only in one that is
        # named from its user's side.
        takes_absent = on in ("allies", "others", "foes") and not (named or zone)
        states = ON_FIELD if on == "self" else ON_FIELD | {"dazed"}
        return [
            unit
            for unit in world.select(Unit)
            if (takes_absent or unit.presence.state in states)
            and effect.spreads_to(unit.identity.side, source.identity.side, unit is source and not task.cause)
            and (not named or unit.identity.id in named)
            and ((radius is None and not zone) or self.reaches(world, task, unit, zone, radius))
        ]


def audience(effect: Effect) -> tuple[tuple[str, ...], str, int | None]:
    """The `units`, `zone` and `radius` that say whom it is for, less any that it has its own use for."""
    if not (effect.units or effect.zone or effect.radius is not None):
        return (), "", None
    own = effect.own_keys()
    return (
        () if "units" in own else effect.units,
        "" if "zone" in own else effect.zone,
        None if "radius" in own else effect.radius,
    )


def is_for_group(effect: Effect) -> bool:
    """Whether it goes to a group or to named units, and not just to a target or its user."""
    return effect.on not in ("self", "target", "another") or (
        effect.on != "another" and bool(audience(effect)[0])
    )


def group_among(units: Iterable[U], effect: Effect, user: U) -> list[U]:
    """For a forecast off the grid: the units on the field that an effect for a group would reach."""
    named = audience(effect)[0]
    return [
        unit
        for unit in units
        if unit.presence.state in ON_FIELD
        and effect.spreads_to(unit.identity.side, user.identity.side, unit is user)
        and (not named or unit.identity.id in named)
    ]


class Cast(Struct, gc=False):
    """An effect with its dice rolled, about to reach one unit."""

    effect: Effect
    # The name of the ability or passive that it comes from.
    label: str
    source: Unit
    target: Unit
    amount: int
    # Who gave the status that it comes from, if it comes from one.
    giver: str = ""
    rules: Resolver = Resolver()
    # "tile" or "trigger" if it has no user. `source` is then the target, and `at` is the tile's square.
    cause: Cause = ""
    at: tuple[int, int] | None = None

    @property
    def author(self) -> str:
        return self.giver or self.source.identity.id


def restore(world: World, cast: Cast, hp: int, sp: int) -> None:
    bars = shift(cast.target, hp, sp)
    if bars[1] or bars[3]:
        terms = (Term(cast.label, "=", cast.amount),)
        world.emit(
            Restored(cast.target.identity.id, cast.source.identity.id, cast.label, terms, cast.amount, *bars)
        )


def _has_failed(task: Task) -> bool:
    return task.effect.chance < PERCENTILE and task.rolled[0] > task.effect.chance


def _next_die(task: Task) -> tuple[str, int] | None:
    uncertain = task.effect.chance < PERCENTILE
    if uncertain and not task.rolled:
        return "chance", PERCENTILE
    if not task.effect.amount.pools or _has_failed(task):
        return None
    left = sides_of(task.effect.amount)[len(task.rolled) - uncertain :]
    return ("amount", left[0]) if left else None
