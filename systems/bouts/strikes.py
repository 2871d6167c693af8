"""Carrying out an order: it is declared, strikes its targets one a tick, and then affects its user."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from components.bouts import BoutAbility, Order
from components.objectives import Objectives
from systems.bouts.events import Aimed, OverdriveFired, Used
from systems.bouts.state import BoutState, BoutUnit, bout_state
from systems.bouts.targets import targets_of
from systems.core.arithmetic import Term, total
from systems.core.dice import roll
from systems.core.units import Unit, rival
from systems.core.world import Processor, World
from systems.effects.passives import announce, schedule
from systems.turn_order.events import Passed
from systems.turn_order.markers import record_turn

# The faces at or under the sum of the terms hit.
Accuracy = Sequence[Term]


class GaugeSpent(NamedTuple):
    """A notice for hooks, as an `Overdrive` order is declared."""

    unit: Unit
    label: str


def declare(
    world: World,
    ability: BoutAbility,
    order: Order,
    damage: str,
    melee: bool,
    strikes: int = 1,
    manner: str = "",
) -> None:
    state = world.index(bout_state)
    actor = state.units[state.markers.acting or ""]
    targets = targets_of(state, ability, order)
    if ability.uses:
        actor.spent.ids += (ability.id,)
    state.bout.ability, state.bout.queue = ability, targets
    if strikes != 1:
        state.bout.queue = tuple(name for name in targets for _ in range(strikes))
    if order.verb == "overdrive":
        world.emit(OverdriveFired(actor.id, ability.name))
        world.notify(GaugeSpent(actor, ability.name))
    world.emit(Used(actor.id, ability.id, ability.name, targets, damage, melee, manner or order.manner))
    announce(world, "declare", actor, state.units[targets[0]])


class Declare(Processor):
    phase = "orders"

    def __init__(self, start: Callable[[World, Order], None]) -> None:
        """`start` pays for any order but Skip, and calls `declare`."""
        self._start = start

    def process(self, world: World) -> None:
        state = world.index(bout_state)
        actor, order = state.units[state.markers.acting or ""], state.bout.order
        assert order is not None
        if actor.presence.state != "ok":
            return
        if not state.bout.overdriven:
            record_turn(state.markers, actor.id)
        if order.verb == "skip":
            world.emit(Passed(actor.id, "skip"))
        else:
            self._start(world, order)


class NextStrike(Processor):
    """Listed after Declare, and again after the last step of a strike."""

    def __init__(self, phase: str) -> None:
        self.phase = phase

    def process(self, world: World) -> None:
        state, flow = world.index(bout_state), world.flow
        bout = state.bout
        left = bout.queue[1:] if self.phase == "strike" else bout.queue
        if left and state.actor.presence.state == "ok":
            bout.queue = tuple([name for name in left if state.units[name].presence.state == "ok"])
        else:
            bout.queue = ()
        bout.hit, bout.dice = False, ()
        flow.phase = flow.next_phase = "strike" if bout.queue else "after"


class SpareFallen(Processor):
    """A trigger may fell the user or a target between two strikes, or while an order is put off."""

    needs = Objectives

    def process(self, world: World) -> None:
        state, flow = world.index(bout_state), world.flow
        bout = state.bout
        if flow.next_phase == "strike":
            bout.queue = tuple(n for n in bout.queue if state.units[n].standing and state.actor.standing)
            flow.next_phase = "strike" if bout.queue else "after"
        elif flow.next_phase == "orders" and bout.order:
            aimed_at = [state.units[n] for n in bout.order.targets] or state.standing(rival(state.actor.side))
            if not (aimed_at and all(unit.standing for unit in aimed_at)):
                bout.order = None


def roll_to_hit(world: World, state: BoutState[BoutUnit], accuracy: Accuracy | None, sides: int) -> None:
    """With no `accuracy` it hits without a roll. The Processor that calls this must repeat."""
    actor, target = state.units[state.markers.acting or ""], state.bout.queue[0]
    if accuracy is None:
        state.bout.hit = True
        world.emit(Aimed(actor.id, target, (), 0, 0, 0, True))
    elif (value := roll(world, actor.identity, "hit", sides)) is not None:
        chance = total(accuracy)
        state.bout.hit = value <= chance
        world.emit(Aimed(actor.id, target, tuple(accuracy), chance, value, sides, state.bout.hit))


def roll_for_strike(
    world: World, state: BoutState[BoutUnit], purpose: str, sides: int, least: int = 1
) -> None:
    """The Processor that calls this must repeat."""
    actor = state.units[state.markers.acting or ""]
    if (value := roll(world, actor.identity, purpose, sides, least)) is not None:
        state.bout.dice += (value,)


def follow_up(world: World, state: BoutState[BoutUnit], ability: BoutAbility, harms: bool) -> None:
    """What a hit brings beside its damage."""
    actor, target = state.units[state.markers.acting or ""], state.units[state.bout.queue[0]]
    if ability.effects:
        schedule(
            world,
            [effect for effect in ability.effects if effect.on == "target"],
            ability.name,
            actor,
            target,
        )
    if harms:
        announce(world, "hit", actor, target)
        if target.presence.state == "ok":
            announce(world, "hurt", target, actor)


class AffectUser(Processor):
    """Effects that are not on the target happen once, hit or miss."""

    phase = "after"

    def process(self, world: World) -> None:
        state = world.index(bout_state)
        world.flow.next_phase = "end"
        if (ability := state.bout.ability) and ability.effects:
            schedule(world, [e for e in ability.effects if e.on != "target"], ability.name, state.actor, None)
