"""Short and Long statuses, Status Protection, and removing statuses."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import ClassVar, Literal, cast

from msgspec.structs import replace

from components.effects import Amount, Applied, Status, StatusBook
from components.flow import Decision
from components.rows import LONG, SHORT, Turn
from systems.core.keys import key
from systems.core.orders import OrderRefused
from systems.core.text import fold, suggest
from systems.core.world import World
from systems.effects.base import Effect
from systems.effects.passives import note_giver, strongest
from systems.effects.resolver import Cast
from systems.effects.shared import StatusEffect
from systems.rows.events import StatusInflicted, StatusRemoved
from systems.rows.state import RowsUnit, rows_state

PROTECTIONS = ("weaken", "shorten")


class Inflict(StatusEffect, frozen=True):
    """Gives a Short or a Long status."""

    sentence = "give {whom} a {duration} {status}[ at power {power}]"
    do = "status"

    duration: Literal["short", "long"] = key("short", "A Short status ends with the round")
    power: int = key(1, "The status's strength", least=1, most=2)

    @property
    def turns(self) -> int:
        return LONG if self.duration == "long" else SHORT

    def apply(self, world: World, cast: Cast) -> None:
        offer(world, world.index(rows_state).units[cast.target.identity.id], self, cast.author)

    def describe(self) -> str:
        return f"{self.duration.title()} {self.status.title()}{' II' if self.power > 1 else ''}"


class Lift(Effect, frozen=True):
    """An effect that ends some of a unit's statuses, which the order may name."""

    changes_hp = False
    # None for statuses of both kinds.
    lifts_harmful: ClassVar[bool | None]

    amount: Amount = key(1, "How many statuses it ends")
    status: str | None = key(None, "The only status that it can end", names="status")

    def apply(self, world: World, cast: Cast) -> None:
        state = world.index(rows_state)
        source, target = state.units[cast.source.identity.id], state.units[cast.target.identity.id]
        named = state.order_of(source.id).lifts
        gone = [status.id for status in lifted(source, target, self, cast.amount, named)]
        remove(world, target, lambda applied: applied.status.id in gone)

    def describe(self) -> str:
        return "remove a status" if self.lifts_harmful is None else self.do.title()

    def worth(self) -> float:
        return -2 if self.lifts_harmful is False else 2


def offer(world: World, target: RowsUnit, effect: Inflict, giver: str) -> None:
    """Protection lessens a status in one of two ways. It asks which only when both would do something."""
    if effect.status not in target.kit.protects:
        inflict(world, target, effect, giver)
    elif effect.power > 1 and effect.turns == LONG:
        world.index(rows_state).turn.offered += ((effect, giver),)
        world.ask([Decision("protect", target.id, target.side, purpose=effect.status)])
    else:
        inflict(world, target, replace(effect, power=1, duration="short"), giver)


def read_protection(order: str) -> str:
    choice = fold(order[:80]).removeprefix("protect ") or PROTECTIONS[0]
    if choice not in PROTECTIONS:
        raise OrderRefused(f"protection cannot '{choice}' a status{suggest(choice, PROTECTIONS)}")
    return choice


def offered(turn: Turn) -> tuple[Inflict, str]:
    """The status that Protection is being asked about, and its giver."""
    return cast(tuple[Inflict, str], turn.offered[0])


def protect(world: World, target: RowsUnit, choice: str) -> None:
    turn = world.index(rows_state).turn
    effect, giver = offered(turn)
    turn.offered = turn.offered[1:]
    lessened = replace(effect, power=1) if choice == "weaken" else replace(effect, duration="short")
    inflict(world, target, lessened, giver)


def with_status(held: tuple[Applied, ...], status: Status, turns: int) -> tuple[Applied, ...]:
    """Short and Long are tracked apart, and each keeps its stronger."""
    if not held:
        return (Applied(status, turns),)
    same = [applied for applied in held if applied.status.id == status.id and applied.turns == turns]
    if same and same[0].status.power >= status.power:
        return held
    return (*(applied for applied in held if applied not in same), Applied(status, turns))


@lru_cache(maxsize=1024)
def status_in(book: StatusBook, name: str, power: int) -> Status:
    return {(status.id, status.power): status for status in reversed(book.statuses)}[name, power]


def inflict(world: World, target: RowsUnit, effect: Inflict, giver: str) -> None:
    status = status_in(world.only(StatusBook), effect.status, effect.power)
    held, turns = target.passives, effect.turns
    # One that the target already has for as long adds nothing, and earns nothing.
    if not (held.statuses and any(each.status == status and each.turns >= turns for each in held.statuses)):
        note_giver(target, status, giver)
    held.statuses = with_status(held.statuses, status, turns)
    long = turns == LONG
    world.emit(StatusInflicted(target.id, status.id, status.passive.name, status.power, long, status.harmful))


def remove(world: World, unit: RowsUnit, goes: Callable[[Applied], bool]) -> None:
    if not (gone := [applied for applied in unit.passives.statuses if goes(applied)]):
        return
    unit.passives.statuses = tuple([applied for applied in unit.passives.statuses if applied not in gone])
    for applied in gone:
        world.emit(
            StatusRemoved(unit.id, applied.status.id, applied.status.passive.name, applied.turns == LONG)
        )


def liftable(unit: RowsUnit, effect: Lift) -> list[Status]:
    """What a Cleanse, a Dispel or a Remove could take from a unit."""
    return [
        status
        for status in strongest(unit)
        if effect.status in (None, status.id) and effect.lifts_harmful in (None, status.harmful)
    ]


def lifted(
    user: RowsUnit, unit: RowsUnit, effect: Lift, number: int, named: Sequence[str] = ()
) -> list[Status]:
    """Those that are named, then those whose going helps the user's side, the strongest and oldest first."""

    def backfires(status: Status) -> bool:
        return effect.lifts_harmful is None and status.harmful != (user.side == unit.side)

    fitting = liftable(unit, effect)
    first = [status for name in named for status in fitting if status.id == name]
    rest = [status for status in fitting if status not in first and not (named and backfires(status))]
    rest.sort(key=lambda status: (backfires(status), -status.power))
    return (first + rest)[: max(1, number)]


def written(status: Status) -> str:
    return f"{status.id} II" if status.power > 1 else status.id
