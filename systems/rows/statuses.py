"""Short and Long statuses, Status Protection, and removing statuses."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from components.effects import Applied, Effect, Status, StatusBook
from components.flow import Decision
from components.rows import LONG, SHORT
from systems.core.orders import OrderRefused, fold, suggest
from systems.core.world import World
from systems.effects.passives import note_giver, strongest
from systems.rows.events import StatusInflicted, StatusRemoved
from systems.rows.state import RowsUnit, rows_state

PROTECTIONS = ("weaken", "shorten")


def offer(world: World, target: RowsUnit, effect: Effect, giver: str) -> None:
    """Protection lessens a status in one of two ways. It asks which only when both would do something."""
    if effect.status not in target.kit.protects:
        inflict(world, target, effect, giver)
    elif effect.power > 1 and effect.duration == LONG:
        world.index(rows_state).turn.offered += ((effect, giver),)
        world.ask([Decision("protect", target.id, target.side, purpose=effect.status or "")])
    else:
        inflict(world, target, replace(effect, power=1, duration=SHORT), giver)


def read_protection(order: str) -> str:
    choice = fold(order[:80]).removeprefix("protect ") or PROTECTIONS[0]
    if choice not in PROTECTIONS:
        raise OrderRefused(f"protection cannot '{choice}' a status{suggest(choice, PROTECTIONS)}")
    return choice


def protect(world: World, target: RowsUnit, choice: str) -> None:
    turn = world.index(rows_state).turn
    (effect, giver), turn.offered = turn.offered[0], turn.offered[1:]
    lessened = replace(effect, power=1) if choice == "weaken" else replace(effect, duration=SHORT)
    inflict(world, target, lessened, giver)


def with_status(held: tuple[Applied, ...], status: Status, turns: int) -> tuple[Applied, ...]:
    """Short and Long are tracked apart, and each keeps its stronger."""
    if not held:
        return (Applied(status, turns),)
    same = [applied for applied in held if applied.status.id == status.id and applied.turns == turns]
    if same and same[0].status.power >= status.power:
        return held
    return (*(applied for applied in held if applied not in same), Applied(status, turns))


def _by_name_and_power(world: World) -> dict[tuple[str | None, int], Status]:
    return {(status.id, status.power): status for status in reversed(world.only(StatusBook).statuses)}


def inflict(world: World, target: RowsUnit, effect: Effect, giver: str) -> None:
    status = world.index(_by_name_and_power)[effect.status, effect.power]
    # One that the target already has for as long adds nothing, and earns nothing.
    if not any(held.status == status and held.turns >= effect.duration for held in target.passives.statuses):
        note_giver(target, status, giver)
    target.passives.statuses = with_status(target.passives.statuses, status, effect.duration)
    long = effect.duration == LONG
    world.emit(StatusInflicted(target.id, status.id, status.passive.name, status.power, long, status.harmful))


def remove(world: World, unit: RowsUnit, goes: Callable[[Applied], bool]) -> None:
    gone = [applied for applied in unit.passives.statuses if goes(applied)]
    unit.passives.statuses = tuple(applied for applied in unit.passives.statuses if applied not in gone)
    for applied in gone:
        world.emit(
            StatusRemoved(unit.id, applied.status.id, applied.status.passive.name, applied.turns == LONG)
        )


def liftable(unit: RowsUnit, effect: Effect) -> list[Status]:
    """What a Cleanse, a Dispel or a Remove could take from a unit."""
    return [
        status
        for status in strongest(unit)
        if effect.status in (None, status.id)
        and (effect.do == "remove" or status.harmful == (effect.do == "cleanse"))
    ]


def lifted(
    user: RowsUnit, unit: RowsUnit, effect: Effect, number: int, named: Sequence[str] = ()
) -> list[Status]:
    """Those that are named, then those whose going helps the user's side, the strongest and oldest first."""

    def backfires(status: Status) -> bool:
        return effect.do == "remove" and status.harmful != (user.side == unit.side)

    fitting = liftable(unit, effect)
    first = [status for name in named for status in fitting if status.id == name]
    rest = [status for status in fitting if status not in first and not (named and backfires(status))]
    rest.sort(key=lambda status: (backfires(status), -status.power))
    return (first + rest)[: max(1, number)]


def written(status: Status) -> str:
    return f"{status.id} II" if status.power > 1 else status.id
