"""The effects of a row battle."""

from typing import Literal

from msgspec.structs import force_setattr

from components.effects import Amount
from components.units import Side
from systems.core.amounts import amount_text
from systems.core.arithmetic import Term
from systems.core.keys import REQUIRED, key
from systems.core.units import Unit
from systems.core.world import World
from systems.effects.base import AmountEffect, Effect
from systems.effects.resolver import Cast, Resolver
from systems.effects.shared import Damage, Heal
from systems.mechanics import drive, morale, sanity
from systems.objectives import effects as objectives
from systems.rows import harm
from systems.rows.damage import damage_terms, healing_terms
from systems.rows.events import Refreshed
from systems.rows.settled_effects import Modifier, Quicken, RowMove, Slow
from systems.rows.state import RowsState, RowsUnit, rows_state
from systems.rows.statuses import Inflict, Lift
from systems.rows.usage import from_statuses, usage_of
from systems.turn_order.initiative import spawn_for_next_round

DamageType = Literal["physical", "supreme", "fire", "water", "air", "earth"]


def _in_rows(world: World, unit: Unit) -> RowsUnit:
    return world.index(rows_state).units[unit.identity.id]


def base_potency(state: RowsState, user: RowsUnit) -> int:
    """The flat part of the weapon in use, or else of the first one."""
    in_use = usage_of(user, state.act.order).tool if state.act.order and state.turn.unit == user.id else None
    potency = (in_use and in_use.potency) or user.kit.weapons[0].potency
    return potency.flat if potency else 0


def true_strike(
    source: RowsUnit | None, target: RowsUnit, label: str, amount: int, damage: str, bubble: bool = True
) -> harm.Calculation:
    """No potency bonus and no property of gear, but statuses and every defence."""
    return damage_terms(
        [Term(label, "=", amount)], from_statuses(source) if source else (), target, damage, bubble
    )


class AddPotency(Modifier, frozen=True):
    """Adds to the ability's potency."""

    sentence = "add {amount} to its potency"
    do, phrase = "potency", "{:+} potency"


class AddDice(Modifier, frozen=True):
    """Adds dice to the ability's potency."""

    sentence = "add {amount} to its number of dice"
    do, phrase = "dice", "{:+} dice"

    amount: Amount = key(REQUIRED, "How many dice", least=-1000, most=10, dice=False)


class DieSize(Modifier, frozen=True):
    """Makes the ability's dice larger."""

    sentence = "make its dice {amount:size} larger"
    phrase = "larger dice"

    amount: Amount = key(REQUIRED, "By how many sizes", least=-1000, most=10, dice=False)


class AddCos(Modifier, frozen=True):
    """Adds to the ability's chance of success."""

    sentence = "add {amount} to its chance of success"
    do, phrase = "cos", "{:+} to hit"


class AddMomentum(Modifier, frozen=True):
    """Adds to the bonus of the momentum that the ability leaves."""

    sentence = "add {amount} to its momentum bonus"
    do, phrase = "momentum", "{:+} momentum"


class TrueStrike(AmountEffect, frozen=True):
    """Deals damage with no roll to hit. Statuses and defences count, and bonuses to potency do not."""

    sentence = "deal {amount} {damage} damage to {whom}, with no roll"
    worth_per_point, changes_hp = -1, True

    amount: Amount = key(
        REQUIRED, 'A whole number, dice, or "base" for the weapon\'s potency', words=("base",)
    )
    damage: DamageType = key("physical", "The type of damage")
    _is_base: bool = False

    def __post_init__(self) -> None:
        if isinstance(self.amount, str) and self.amount == "base":
            force_setattr(self, "amount", Amount())
            force_setattr(self, "_is_base", True)
        super().__post_init__()

    @property
    def base(self) -> bool:
        """Whether its amount is the base potency of the weapon in hand."""
        return self._is_base

    def apply(self, world: World, cast: Cast) -> None:
        source, target = _in_rows(world, cast.source), _in_rows(world, cast.target)
        amount = base_potency(world.index(rows_state), source) if self.base else cast.amount
        blow = true_strike(None if cast.cause else source, target, "True Strike", amount, self.damage)
        harm.strike(world, source, target, cast.label, self.damage, blow)

    def lacks_without_user(self) -> str | None:
        return "there is no weapon for a base potency; give a number or dice" if self.base else None

    def describe(self) -> str:
        return f"True Strike {'for base potency,' if self.base else amount_text(self.amount)} {self.damage}"


class TrueHeal(AmountEffect, frozen=True):
    """Restores HP, and revives a Dazed hero."""

    sentence = "heal {whom} by {amount}, even if Dazed"
    phrase, worth_per_point = "True Heal {}", 1
    changes_hp = reaches_fallen = True

    def apply(self, world: World, cast: Cast) -> None:
        _mend(world, cast, "True Heal")


def _mend(world: World, cast: Cast, term: str) -> None:
    if (target := _in_rows(world, cast.target)).present:
        healing = healing_terms([Term(term, "=", cast.amount)], target)
        harm.mend(world, _in_rows(world, cast.source), target, cast.label, healing)


class RowsCleanse(Lift, frozen=True):
    """Ends harmful statuses."""

    sentence = "lift {amount} harmful[ {status}] status from {whom}"
    do, lifts_harmful = "cleanse", True


class RowsDispel(Lift, frozen=True):
    """Ends helpful statuses."""

    sentence = "lift {amount} helpful[ {status}] status from {whom}"
    do, lifts_harmful = "dispel", False


class Remove(Lift, frozen=True):
    """Ends statuses of either kind."""

    sentence = "lift {amount}[ {status}] status from {whom}"
    lifts_harmful = None


class Barrier(AmountEffect, frozen=True):
    """Lessens each hit, until the round and its holder's next turn have both ended."""

    sentence = "give {whom} a Barrier of {amount}"
    phrase, worth_per_point = "Barrier {}", 1

    def apply(self, world: World, cast: Cast) -> None:
        target = _in_rows(world, cast.target)
        if cast.amount and cast.amount >= target.stance.barrier:
            # The turn that is already under way is not the holder's next.
            target.stance.barrier_turns = 2 if world.index(rows_state).markers.acting == target.id else 1
            target.stance.barrier_rounds = 1
            harm.set_ward(world, target, "barrier", cast.amount)


class Bubble(AmountEffect, frozen=True):
    """Lessens the next hit."""

    sentence = "give {whom} a Bubble of {amount}"
    phrase, worth_per_point = "Bubble {}", 1

    def apply(self, world: World, cast: Cast) -> None:
        if cast.amount > (target := _in_rows(world, cast.target)).stance.bubble:
            harm.set_ward(world, target, "bubble", cast.amount)


class _TakeRow(RowMove, frozen=True):
    def apply(self, world: World, cast: Cast) -> None:
        harm.take_row(world, _in_rows(world, cast.source), self.row)


class Dash(_TakeRow, frozen=True):
    """Takes the user to the front row, before the ability."""

    sentence = "move {whom} to the front row"
    row = "front"


class Retreat(_TakeRow, frozen=True):
    """Takes the user to the back row, after the ability."""

    sentence = "move {whom} to the back row"
    row = "back"


class Refresh(Effect, frozen=True):
    """Lets a combo or a Quick that has been used be used again."""

    sentence = "let {whom} use {ability} again"
    changes_hp, reaches_fallen = False, True

    ability: str = key(REQUIRED, "The ability that it refreshes", names="ability")

    def apply(self, world: World, cast: Cast) -> None:
        target = _in_rows(world, cast.target)
        reserves, wanted = target.reserves, self.ability
        if target.present and wanted in (*reserves.comboed, *reserves.quicked):
            reserves.comboed = tuple(name for name in reserves.comboed if name != wanted)
            reserves.quicked = tuple(name for name in reserves.quicked if name != wanted)
            world.emit(Refreshed(target.id, next(a.name for a in target.kit.abilities if a.id == wanted)))

    def describe(self) -> str:
        return f"Refresh {self.ability.replace('-', ' ').title()}"

    def worth(self) -> float:
        return 4


class _AddReserve(AmountEffect, frozen=True):
    reaches_fallen = True

    def apply(self, world: World, cast: Cast) -> None:
        if (target := _in_rows(world, cast.target)).present:
            harm.change_reserve(world, target, self.do, cast.amount, cast.label)


class AddMp(_AddReserve, frozen=True):
    """Restores MP."""

    sentence = "give {whom} {amount} MP"
    do, phrase, worth_per_point = "mp", "+{} MP", 0.5


class AddLp(_AddReserve, frozen=True):
    """Restores LP."""

    sentence = "give {whom} {amount} LP"
    do, phrase, worth_per_point = "lp", "+{} LP", 3


class Reload(Effect, frozen=True):
    """Refills every firearm."""

    sentence = "reload {whom}"
    changes_hp, reaches_fallen = False, True

    def apply(self, world: World, cast: Cast) -> None:
        if (target := _in_rows(world, cast.target)).present:
            harm.reload(world, target, cast.label)

    def worth(self) -> float:
        return 2


class RowsResolver(Resolver):
    def damage(self, world: World, cast: Cast) -> None:
        """As damage over time does, it passes every defence."""
        source, target = _in_rows(world, cast.source), _in_rows(world, cast.target)
        blow = cast.amount, (Term(cast.label, "=", cast.amount),)
        harm.wound(world, source, target, cast.label, "status", blow)

    def heal(self, world: World, cast: Cast) -> None:
        _mend(world, cast, cast.label)

    def give_status(self, world: World, cast: Cast, name: str, duration: int) -> None:
        Inflict(name, "long" if duration > 1 else "short").apply(world, cast)

    def second_target(self, world: World, source: Unit) -> str | None:
        return world.index(rows_state).order_of(source.identity.id).second

    def spawn(self, world: World, cast: Cast, template: str, side: Side) -> bool:
        return spawn_for_next_round(world, template, side)


RESOLVER = RowsResolver()
EFFECTS = (
    Damage, Heal, AddPotency, AddDice, DieSize, AddCos, AddMomentum, Inflict, Barrier, Bubble, Quicken, Slow,
    Dash, Retreat, TrueStrike, TrueHeal, RowsCleanse, RowsDispel, Remove, Refresh, AddMp, AddLp, Reload,
    *drive.EFFECTS, *morale.EFFECTS, *sanity.EFFECTS, *objectives.EFFECTS,
)  # fmt: skip
