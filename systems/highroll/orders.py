"""The orders of High Roll: what each uses, and when it is legal."""

from functools import cache, lru_cache
from typing import cast, get_args

from components.bouts import Order
from components.highroll import Ability, Element
from systems.bouts import overdrives, targets
from systems.bouts.notation import TARGET, Notation
from systems.core.orders import OrderRefused
from systems.core.text import shorten, suggest
from systems.core.units import rival
from systems.highroll.calculations import Blow, HighRollState, HighRollUnit, affinity_of

ELEMENTS: tuple[str, ...] = get_args(Element)
ATTACK = Ability(id="attack", name="Attack", kind="physical")
NOTATION = Notation(
    {
        "attack": Order("attack", "", TARGET),
        "cast": Order("cast", "fire", TARGET),
        "use": Order("use", "ID", TARGET),
        "overdrive": Order("overdrive", "ID", TARGET),
    },
    manners=("unarmed",),
)


@cache
def spell(element: str) -> Ability:
    return Ability(id=element, name=element.title(), kind="magical", element=element)


def ability_of(unit: HighRollUnit, order: Order) -> Ability:
    if order.verb == "attack":
        return ATTACK
    if order.verb == "use":
        for ability, level in unit.sheet.locked:
            if ability.id == order.name:
                raise OrderRefused(f"{ability.name} unlocks at level {level}")
        return targets.find(unit, unit.sheet.abilities, order.name, "ability")
    if order.verb == "overdrive":
        return cast(Ability, overdrives.overdrive_of(unit, order))
    if order.name not in ELEMENTS:
        raise OrderRefused(f"'{shorten(order.name)}' is not an element{suggest(order.name, ELEMENTS)}")
    if order.name not in unit.sheet.spells:
        known = f"; it knows {', '.join(unit.sheet.spells)}" if unit.sheet.spells else ""
        raise OrderRefused(f"{unit.id} cannot cast {order.name}{known}")
    return spell(order.name)


def check(table: HighRollState, order: Order) -> None:
    ability = ability_of(table.actor, order)
    if order.verb == "overdrive":
        overdrives.check_timing(table)
    if order.manner and ability.kind != "physical":
        raise OrderRefused("only a physical attack can be unarmed")
    # An ally who absorbs an element is healed by it.
    targets.check(table, ability, order, anyone=True)


def blows(table: HighRollState, order: Order) -> list[Blow]:
    ability = ability_of(table.actor, order)
    aimed_at = targets.targets_of(table, ability, order)
    return [Blow(table.actor, ability, bool(order.manner), table.units[name]) for name in aimed_at]


@lru_cache(maxsize=256)
def _at_each(verb: str, name: str, foes: tuple[str, ...]) -> tuple[Order, ...]:
    return tuple([Order(verb, name, (foe,)) for foe in foes])


def legal_orders(table: HighRollState) -> list[Order]:
    """All but Skip, unarmed blows, and blows at allies who do not absorb them. Overdrives come first."""
    actor = table.actor
    if actor.overdrives and overdrives.is_due(table):
        return list(overdrives.legal_orders(table))
    usable = [("attack", "", ATTACK)]
    usable += [("cast", element, spell(element)) for element in actor.sheet.spells]
    usable += [("use", each.id, each) for each in actor.sheet.abilities if actor.can_use(each)]
    allies = [ally for ally in table.standing(actor.side) if ally.sheet.affinities]
    foes = tuple([foe.id for foe in table.standing(rival(actor.side))])
    orders: list[Order] = []
    for verb, name, ability in usable:
        if ability.aim != "foe":
            orders += targets.aimed_orders(table, ability, Order(verb, name))
            continue
        orders += _at_each(verb, name, foes)
        for ally in allies if ability.element else ():
            if affinity_of(ally, ability.element) == "absorb":
                orders.append(Order(verb, name, (ally.id,)))
    return orders
