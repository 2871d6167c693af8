"""Resolving the effects on the agenda: their dice, and who receives them."""

from msgspec import Struct
from msgspec.structs import replace

from components.effects import Applied, Effect, Status, StatusBook, Task
from components.units import ON_FIELD
from systems.core.amounts import amount_of, sides_of
from systems.core.arithmetic import Term
from systems.core.bars import shift
from systems.core.dice import roll
from systems.core.events import Restored, StatusGained
from systems.core.units import Unit, units_by_entity
from systems.core.world import EndlessFight, World
from systems.effects.passives import credit, note_giver

PERCENTILE = 100
MOST_WORK = 15_000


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

    def give_status(self, world: World, cast: "Cast", name: str, duration: int) -> None:
        status = world.index(statuses_by_id)[name]
        held = cast.target.passives
        turns = max([duration, *(a.turns for a in held.statuses if a.status.id == name)])
        held.statuses = (*(a for a in held.statuses if a.status.id != name), Applied(status, turns))
        note_giver(cast.target, status, cast.author)
        world.emit(StatusGained(cast.target.identity.id, name, status.passive.name, status.harmful, turns))

    def distance(self, world: World, source: Unit, target: Unit) -> int:
        return 0

    def second_target(self, world: World, source: Unit) -> str | None:
        """The foe that a unit has named for its effects on "another", if any."""
        return None

    def resolve(self, world: World) -> None:
        flow = world.flow
        while flow.agenda and not flow.pending:
            task = flow.agenda[0]
            world.work += 1
            if world.work > MOST_WORK:
                raise EndlessFight(
                    f"{task.label} makes over {MOST_WORK:,} rolls and effects at once; use fewer"
                )
            source = world.index(units_by_entity)[task.source]
            if (die := _next_die(task)) is None:
                flow.agenda = flow.agenda[1:]
                world.work += self._apply(world, task, source)
            elif (value := roll(world, source.identity, *die)) is not None:
                flow.agenda = (replace(task, rolled=(*task.rolled, value)), *flow.agenda[1:])

    def _apply(self, world: World, task: Task, source: Unit) -> int:
        """Returns how many units it was for."""
        if _has_failed(task):
            return 0
        effect = task.effect
        amount = amount_of(effect.amount, task.rolled[effect.chance < PERCENTILE :])
        start = len(world.events)
        for target in (recipients := self._recipients(world, task, source)):
            # A unit at 0 HP takes nothing more, though it may still act on others as it falls.
            standing = target.presence.state in ON_FIELD and target.health.hp > 0
            if standing or effect.reaches_fallen:
                effect.apply(world, Cast(effect, task.label, source, target, amount, task.giver, self))
        if task.giver:
            credit(world, start, task.giver)
        return len(recipients)

    def _recipients(self, world: World, task: Task, source: Unit) -> list[Unit]:
        on, radius = task.effect.on, task.effect.radius
        if on == "self":
            return [source]
        if on == "target":
            return [] if task.target is None else [world.index(units_by_entity)[task.target]]
        if on == "another":
            foes = (unit for unit in world.select(Unit) if unit.identity.side != source.identity.side)
            others = [foe for foe in foes if foe.entity != task.target and foe.presence.state in ON_FIELD]
            named = self.second_target(world, source)
            return [foe for foe in others if foe.identity.id == named] or others[:1]
        return [
            unit
            for unit in world.select(Unit)
            if task.effect.spreads_to(unit.identity.side == source.identity.side, unit is source)
            and (radius is None or self.distance(world, source, unit) <= radius)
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
    if _has_failed(task) or not task.effect.amount.pools:
        return None
    left = sides_of(task.effect.amount)[len(task.rolled) - uncertain :]
    return ("amount", left[0]) if left else None
