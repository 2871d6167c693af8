"""Changes to a unit: damage and healing, Dazing and reviving, wards, rows and reserves."""

from typing import NamedTuple

from components.effects import Moment
from components.rows import RowName
from systems.core.arithmetic import Term
from systems.core.bars import shift, within
from systems.core.events import Damaged, Restored
from systems.core.world import World
from systems.effects.passives import fire, recheck, waits_for
from systems.mechanics import sanity
from systems.rows import events
from systems.rows.state import DOWN, RowsUnit, rows_state
from systems.rows.usage import general
from systems.turn_order import markers

Calculation = tuple[int, tuple[Term, ...]]


class Wounded(NamedTuple):
    """A notice for hooks, after any Dazing. `hp` may be more than the target had left."""

    target: RowsUnit
    hp: int


def announce(world: World, moment: Moment, unit: RowsUnit, other: RowsUnit) -> None:
    held = unit.passives
    if (held.own or held.statuses) and waits_for(unit, moment) and unit.presence.state not in DOWN:
        recheck(world)
        fire(world, moment, unit, other, general(unit))


def set_ward(world: World, unit: RowsUnit, ward: str, value: int) -> None:
    name = "defending" if ward == "defend" else ward
    if value or getattr(unit.stance, name):
        setattr(unit.stance, name, bool(value) if ward == "defend" else value)
        world.emit(events.WardChanged(unit.id, ward, value))


def take_row(world: World, unit: RowsUnit, row: RowName) -> None:
    if unit.row.name != row:
        unit.row.name = row
        world.emit(events.RowTaken(unit.id, row))


def change_reserve(world: World, unit: RowsUnit, reserve: str, amount: int, label: str) -> None:
    if not amount:
        return
    before, most = getattr(unit.reserves, reserve), getattr(unit.kit, f"max_{reserve}")
    if change := within(amount, before, most):
        setattr(unit.reserves, reserve, before + change)
        world.emit(events.ReserveChanged(unit.id, reserve, label, before + change, change))


def set_ammo(world: World, unit: RowsUnit, ammo: tuple[int, ...], label: str) -> None:
    change, unit.reserves.ammo = sum(ammo) - sum(unit.reserves.ammo), ammo
    if change:
        world.emit(events.ReserveChanged(unit.id, "ammo", label, sum(ammo), change))


def reload(world: World, unit: RowsUnit, label: str) -> None:
    set_ammo(world, unit, tuple(weapon.ammo or 0 for weapon in unit.kit.weapons), label)


def strike(
    world: World, source: RowsUnit, target: RowsUnit, label: str, damage: str, blow: Calculation
) -> None:
    """An attack's damage. It pops a Bubble, and Supreme destroys a Barrier too."""
    if damage == "supreme":
        set_ward(world, target, "barrier", 0)
    if target.stance.bubble:
        set_ward(world, target, "bubble", 0)
    wound(world, source, target, label, damage, blow)


def wound(
    world: World, source: RowsUnit, target: RowsUnit, label: str, damage: str, blow: Calculation
) -> None:
    amount, terms = blow
    hp, sp = sanity.split(source, target, damage, amount) if target.sanity else (amount, 0)
    left, hp_change, mind, sp_change = shift(target, -hp, -sp)
    world.emit(Damaged(target.id, source.id, label, terms, amount, left, hp_change, mind, sp_change, damage))
    if target.health.hp == 0:
        daze(world, target, source)
    if world.hooks:
        world.notify(Wounded(target, hp))


def cure(world: World, source: RowsUnit, target: RowsUnit, label: str, relief: Calculation) -> None:
    amount, terms = relief
    world.emit(Restored(target.id, source.id, label, terms, amount, *shift(target, 0, amount)))


def daze(world: World, unit: RowsUnit, by: RowsUnit | None) -> None:
    """`by` is None for a unit that starts the fight Dazed."""
    unit.presence.state = "dazed"
    recheck(world)
    state, parting, unit.passives.statuses = world.index(rows_state), general(unit), ()
    unit.stance.barrier = unit.stance.bubble = 0
    unit.stance.defending = False
    if not unit.present:
        markers.remove(state.markers, unit.id)
    world.emit(events.Dazed(unit.id))
    # Once a turn, or passives that revive and strike could answer each other for ever.
    if by and unit.id not in state.turn.fallen:
        state.turn.fallen += (unit.id,)
        fire(world, "fall", unit, by, parting)


def mend(world: World, source: RowsUnit, target: RowsUnit, label: str, healing: Calculation) -> None:
    amount, terms = healing
    world.emit(Restored(target.id, source.id, label, terms, amount, *shift(target, amount, 0)))
    if target.dazed and target.health.hp:
        target.presence.state = "ok"
        world.emit(events.Revived(target.id))
