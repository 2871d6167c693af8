"""The `Overdrive` order of a bout: when it is legal, and what it names."""

from collections.abc import Iterator

from components.bouts import BoutAbility, Order
from systems.bouts import targets
from systems.bouts.state import BoutState, BoutUnit
from systems.core.orders import OrderRefused
from systems.mechanics import drive

VERB = "overdrive"


def is_due(state: BoutState[BoutUnit]) -> bool:
    """A full gauge waits while no Overdrive has its conditions met and someone to be used on."""
    actor = state.actor
    if actor.overdrives is None or not drive.is_full(actor) or state.bout.overdriven:
        return False
    return any(legal_orders(state))


def overdrive_of(unit: BoutUnit, order: Order) -> BoutAbility:
    if unit.overdrives is None:
        raise OrderRefused('there is no Drive in this fight; it needs mix = ["drive"]')
    abilities = unit.overdrives.abilities
    first = next(filter(unit.can_use, abilities), abilities[0])
    return targets.find(unit, abilities, order.name or first.id, "Overdrive")


def check_timing(state: BoutState[BoutUnit]) -> None:
    if state.bout.overdriven:
        raise OrderRefused("a turn has one Overdrive, at its start")
    drive.check_full(state.actor)


def legal_orders(state: BoutState[BoutUnit]) -> Iterator[Order]:
    for ability in state.actor.overdrives.abilities if state.actor.overdrives else ():
        if state.actor.can_use(ability):
            yield from targets.aimed_orders(state, ability, Order(VERB, ability.id))
