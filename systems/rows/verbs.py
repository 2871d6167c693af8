"""What each effect does in a row battle."""

from collections.abc import Callable

from components.rows import Order
from systems.core.arithmetic import Term
from systems.core.units import Unit
from systems.core.world import World
from systems.effects.vocabulary import Cast, Verb, Vocabulary
from systems.mechanics import drive, morale, sanity
from systems.rows import harm, statuses
from systems.rows.damage import damage_terms, healing_terms
from systems.rows.events import Refreshed
from systems.rows.state import RowsState, RowsUnit, rows_state
from systems.rows.usage import LIFTS, from_statuses, usage_of
from systems.turn_order import markers

RowVerb = Callable[[World, Cast, RowsUnit, RowsUnit], None]


def base_potency(field: RowsState, user: RowsUnit) -> int:
    """The flat part of the weapon in use, or else of the first one."""
    in_use = usage_of(user, field.act.order).tool if field.act.order and field.turn.unit == user.id else None
    potency = (in_use and in_use.potency) or user.kit.weapons[0].potency
    return potency.flat if potency else 0


def true_strike(
    source: RowsUnit, target: RowsUnit, label: str, amount: int, damage: str, bubble: bool = True
) -> harm.Calculation:
    """No potency bonus and no property of gear, but statuses and every defence."""
    return damage_terms([Term(label, "=", amount)], from_statuses(source), target, damage, bubble)


def _true_strike(world: World, cast: Cast, source: RowsUnit, target: RowsUnit) -> None:
    amount = base_potency(world.index(rows_state), source) if cast.effect.base else cast.amount
    damage = cast.effect.damage or "physical"
    harm.strike(
        world, source, target, cast.label, damage, true_strike(source, target, "True Strike", amount, damage)
    )


def _true_heal(world: World, cast: Cast, source: RowsUnit, target: RowsUnit) -> None:
    harm.mend(world, source, target, cast.label, healing_terms([Term("True Heal", "=", cast.amount)], target))


def _status(world: World, cast: Cast, source: RowsUnit, target: RowsUnit) -> None:
    statuses.offer(world, target, cast.effect, cast.author)


def _order_of(world: World, unit: Unit) -> Order:
    """The order that a unit is carrying out, or else an empty one."""
    field = world.index(rows_state)
    return field.act.order if field.act.order and field.turn.unit == unit.identity.id else Order("")


def _lift(world: World, cast: Cast, source: RowsUnit, target: RowsUnit) -> None:
    named = _order_of(world, source).lifts
    gone = [status.id for status in statuses.lifted(source, target, cast.effect, cast.amount, named)]
    statuses.remove(world, target, lambda applied: applied.status.id in gone)


def _barrier(world: World, cast: Cast, source: RowsUnit, target: RowsUnit) -> None:
    if cast.amount and cast.amount >= target.stance.barrier:
        field = world.index(rows_state)
        # The turn that is already under way is not the holder's next.
        under_way = field.markers.acting == target.id
        target.stance.barrier_turns = 1 + under_way
        target.stance.barrier_rounds = 1
        harm.set_ward(world, target, "barrier", cast.amount)


def _bubble(world: World, cast: Cast, source: RowsUnit, target: RowsUnit) -> None:
    if cast.amount > target.stance.bubble:
        harm.set_ward(world, target, "bubble", cast.amount)


def places(verb: str, distance: int) -> int:
    return -distance if verb == "quicken" else distance


def _move_marker(world: World, cast: Cast, source: RowsUnit, target: RowsUnit) -> None:
    order = world.index(rows_state).markers
    markers.happen(world, order, markers.moving(order, target.id, places(cast.effect.do, cast.amount)))


def _change_row(world: World, cast: Cast, source: RowsUnit, target: RowsUnit) -> None:
    harm.take_row(world, source, "front" if cast.effect.do == "dash" else "back")


def _refresh(world: World, cast: Cast, source: RowsUnit, target: RowsUnit) -> None:
    reserves, wanted = target.reserves, cast.effect.ability
    if wanted in (*reserves.comboed, *reserves.quicked):
        reserves.comboed = tuple(name for name in reserves.comboed if name != wanted)
        reserves.quicked = tuple(name for name in reserves.quicked if name != wanted)
        world.emit(Refreshed(target.id, next(a.name for a in target.kit.abilities if a.id == wanted)))


def _restore(world: World, cast: Cast, source: RowsUnit, target: RowsUnit) -> None:
    harm.change_reserve(world, target, cast.effect.do, cast.amount, cast.label)


def _reload(world: World, cast: Cast, source: RowsUnit, target: RowsUnit) -> None:
    harm.reload(world, target, cast.label)


def _on_the_field(verb: RowVerb) -> Verb:
    def apply(world: World, cast: Cast) -> None:
        units = world.index(rows_state).units
        if (target := units[cast.target.identity.id]).present:
            verb(world, cast, units[cast.source.identity.id], target)

    return apply


_VERBS: dict[str, RowVerb] = {
    "true-strike": _true_strike,
    "true-heal": _true_heal,
    "status": _status,
    "barrier": _barrier,
    "bubble": _bubble,
    "refresh": _refresh,
    "reload": _reload,
    **dict.fromkeys(LIFTS, _lift),
    **dict.fromkeys(("quicken", "slow"), _move_marker),
    **dict.fromkeys(("dash", "retreat"), _change_row),
    **dict.fromkeys(("mp", "lp"), _restore),
}
VOCABULARY = Vocabulary(
    {
        **drive.VERBS,
        **morale.VERBS,
        **sanity.VERBS,
        **{name: _on_the_field(verb) for name, verb in _VERBS.items()},
    },
    reach_fallen=("true-heal", "mp", "lp", "reload", "refresh"),
    second_target=lambda world, source: _order_of(world, source).second,
)
