"""Carrying out an order: it is declared, strikes its targets one a tick, and then affects its user."""

from collections.abc import Callable, Sequence

from components.bouts import BoutAbility, Order
from systems.bouts.events import Aimed, OverdriveFired, Used
from systems.bouts.state import BoutState, BoutUnit, bout_state
from systems.bouts.targets import targets_of
from systems.core.arithmetic import Term, total
from systems.core.dice import roll
from systems.core.world import Processor, World
from systems.effects.passives import announce, schedule
from systems.mechanics import drive
from systems.turn_order.events import Passed
from systems.turn_order.markers import record_turn

# The faces at or under the sum of the terms hit.
Accuracy = Sequence[Term]


def declare(
    world: World,
    deed: BoutAbility,
    order: Order,
    damage: str,
    melee: bool,
    strikes: int = 1,
    manner: str = "",
) -> None:
    ring = world.index(bout_state)
    actor, targets = ring.actor, targets_of(ring, deed, order)
    if deed.uses:
        actor.spent.ids += (deed.id,)
    ring.bout.deed, ring.bout.queue = deed, targets
    if strikes != 1:
        ring.bout.queue = tuple(name for name in targets for _ in range(strikes))
    if order.verb == "overdrive":
        world.emit(OverdriveFired(actor.id, deed.name))
        drive.empty(world, actor, deed.name)
    world.emit(Used(actor.id, deed.id, deed.name, targets, damage, melee, manner or order.manner))
    announce(world, "declare", actor, ring.units[targets[0]])


class Declare(Processor):
    phase = "orders"

    def __init__(self, start: Callable[[World, Order], None]) -> None:
        """`start` pays for any order but Skip, and calls `declare`."""
        self._start = start

    def process(self, world: World) -> None:
        ring = world.index(bout_state)
        actor, order = ring.actor, ring.bout.order
        assert order is not None
        if not actor.standing:
            return
        if not ring.bout.overdriven:
            record_turn(ring.markers, actor.id)
        if order.verb == "skip":
            world.emit(Passed(actor.id, "skip"))
        else:
            self._start(world, order)


class NextStrike(Processor):
    """Listed after Declare, and again after the last step of a strike."""

    def __init__(self, phase: str) -> None:
        self.phase = phase

    def process(self, world: World) -> None:
        ring, flow = world.index(bout_state), world.flow
        bout = ring.bout
        left = bout.queue[1:] if self.phase == "strike" else bout.queue
        if left and ring.actor.standing:
            bout.queue = tuple([name for name in left if ring.units[name].presence.state == "ok"])
        else:
            bout.queue = ()
        bout.hit, bout.dice = False, ()
        flow.phase = flow.next_phase = "strike" if bout.queue else "after"


def roll_to_hit(world: World, ring: BoutState[BoutUnit], accuracy: Accuracy | None, sides: int) -> None:
    """With no `accuracy` it hits without a roll. The Processor that calls this must repeat."""
    actor, target = ring.actor, ring.bout.queue[0]
    if accuracy is None:
        ring.bout.hit = True
        world.emit(Aimed(actor.id, target, (), 0, 0, 0, True))
    elif (value := roll(world, actor.identity, "hit", sides)) is not None:
        chance = total(accuracy)
        ring.bout.hit = value <= chance
        world.emit(Aimed(actor.id, target, tuple(accuracy), chance, value, sides, ring.bout.hit))


def roll_for_strike(
    world: World, ring: BoutState[BoutUnit], purpose: str, sides: int, least: int = 1
) -> None:
    """The Processor that calls this must repeat."""
    if (value := roll(world, ring.actor.identity, purpose, sides, least)) is not None:
        ring.bout.dice += (value,)


def follow_up(world: World, ring: BoutState[BoutUnit], deed: BoutAbility, harms: bool) -> None:
    """What a hit brings beside its damage."""
    actor, target = ring.actor, ring.target
    if deed.effects:
        schedule(
            world, (effect for effect in deed.effects if effect.on == "target"), deed.name, actor, target
        )
    if harms:
        announce(world, "hit", actor, target)
        if target.standing:
            announce(world, "hurt", target, actor)


class AffectUser(Processor):
    """Effects that are not on the target happen once, hit or miss."""

    phase = "after"

    def process(self, world: World) -> None:
        ring = world.index(bout_state)
        world.flow.next_phase = "end"
        if (deed := ring.bout.deed) and deed.effects:
            schedule(world, (e for e in deed.effects if e.on != "target"), deed.name, ring.actor, None)
