"""Damage, healing and falling in any bout."""

from collections.abc import Sequence

from systems.bouts.state import bout_state
from systems.core.arithmetic import Term
from systems.core.bars import shift
from systems.core.events import Damaged, Fell, Restored
from systems.core.units import NamedUnit, Unit
from systems.core.world import World
from systems.effects.passives import active, fire, recheck
from systems.turn_order import markers

# An amount with its terms. Negative damage heals.
Calculation = tuple[int, Sequence[Term]]


def wound(world: World, source: Unit, target: Unit, label: str, damage: str, blow: Calculation) -> int:
    """Returns the HP really taken."""
    amount, terms = blow
    bars = shift(target, -amount, 0)
    world.emit(Damaged(target.identity.id, source.identity.id, label, tuple(terms), amount, *bars, damage))
    if target.health.hp == 0:
        target.presence.state = "dead"
        recheck(world)
        parting, target.passives.statuses = active(target), ()
        markers.remove(world.index(bout_state).markers, target.identity.id)
        world.emit(Fell(target.identity.id))
        fire(world, "fall", target, source, parting)
    return max(0, -bars[1])


def mend(world: World, unit: NamedUnit, label: str, healing: Calculation) -> None:
    amount, terms = healing
    world.emit(Restored(unit.id, unit.id, label, tuple(terms), amount, *shift(unit, amount, 0)))
