"""Drive lent to a bout: a full gauge fires an Overdrive as the next turn starts, and the turn goes on."""

from collections.abc import Iterator

from components.bouts import BoutAbility, Order
from systems.bouts import targets
from systems.bouts.state import BoutState, BoutUnit, bout_state
from systems.core.orders import OrderRefused
from systems.core.units import is_contested
from systems.core.world import Processor, World
from systems.effects.passives import is_held
from systems.mechanics import drive

VERB = "overdrive"


def is_due(state: BoutState[BoutUnit]) -> bool:
    return state.actor.overdrives is not None and drive.is_full(state.actor) and not state.bout.overdriven


def deed_of(unit: BoutUnit, order: Order) -> BoutAbility:
    if unit.overdrives is None:
        raise OrderRefused('there is no Drive in this fight; it needs mix = ["drive"]')
    deeds = unit.overdrives.deeds
    return targets.find(unit, deeds, order.name, "Overdrive") if order.name else deeds[0]


def check_timing(state: BoutState[BoutUnit]) -> None:
    if state.bout.overdriven:
        raise OrderRefused("a turn has one Overdrive, at its start")
    if (gauge := state.actor.drive) and not is_due(state):
        raise OrderRefused(f"its Drive is {gauge.value} of {gauge.maximum}, and must be full")


def legal_orders(state: BoutState[BoutUnit]) -> Iterator[Order]:
    for ability in state.actor.overdrives.deeds if state.actor.overdrives else ():
        yield from targets.aimed_orders(state, ability, Order(VERB, ability.id))


class FireUnordered(Processor):
    """Any other order waits while the unit's first Overdrive goes off, at the same target if it can."""

    phase = "orders"

    def process(self, world: World) -> None:
        state = world.index(bout_state)
        actor, order = state.actor, state.bout.order
        if order is None or order.verb == VERB or not is_due(state):
            return
        if actor.standing and not is_held(actor) and is_contested(world):
            ways = list(targets.aimed_orders(state, deed_of(actor, Order(VERB)), Order(VERB)))
            state.bout.put_off = order
            state.bout.order = next((way for way in ways if way.targets == order.targets), ways[0])


class ResumeTurn(Processor):
    """If the Overdrive felled the target of an order that waited, the unit is asked again."""

    phase = "after"

    def process(self, world: World) -> None:
        state = world.index(bout_state)
        bout, order = state.bout, state.bout.put_off
        bout.overdriven = bout.order is not None and bout.order.verb == VERB
        if bout.overdriven:
            stands = order and all(state.units[name].standing for name in order.targets)
            bout.order, bout.deed, bout.put_off = order if stands else None, None, None
            world.flow.next_phase = "orders"
