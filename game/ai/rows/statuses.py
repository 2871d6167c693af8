"""What a status is worth to its holder, by what it does, in points of damage."""

from functools import lru_cache
from math import fsum

from components.effects import Passive, Status
from components.rows import LONG
from game.ai.rows.kits import Means
from game.ai.rows.outlook import RowsOutlook
from systems.core.units import rival
from systems.effects.passives import bonus_total, unmet
from systems.rows.state import RowsUnit

# A point of a bonus that does not suit its holder, and a status whose condition does not hold now.
_MISFIT, _DORMANT = 0.2, 0.3
# In play, statuses prove to be worth a little more than these sums say.
_ACTIVE = 1.2
# Of one that does nothing itself. A condition or a mod may still look for it.
_INERT = 0.5


@lru_cache(maxsize=4096)
def each_turn(passive: Passive, means: Means) -> float:
    """At each turn of a holder with these means, apart from damage over time."""
    per_point = {
        "kinetic_dealt": _MISFIT if means.elemental else 1,
        "elemental_dealt": 1 if means.elemental else _MISFIT,
        "potency": 1,
        "dice": 4,
        "die_size": 1.5,
        "cos": 0.01 * means.danger,
        "roll": -0.011 * means.danger,
        "momentum": 0.2,
        "mp_cost": -0.5 if means.dearest else 0,
        "healing": 0.35 if means.healing else 0,
        "healed": 0.25,
        "drive": 2,
    }
    # It can lose no more than all that it does in a turn.
    return max(-means.danger, fsum([per_point.get(name, 0) * points for name, points in passive.bonuses]))


def over_time(passive: Passive) -> int:
    """The HP that it takes at each of its holder's turns."""
    return max(0, bonus_total((passive,), "damage_over_time"))


@lru_cache(maxsize=4096)
def each_blow(passive: Passive, elemental: float = 0.4) -> float:
    """At each blow that its holder takes, if this share of them is elemental."""
    return -(
        bonus_total((passive,), "kinetic_taken") * (0.9 - 0.7 * elemental)
        + bonus_total((passive,), "elemental_taken") * (0.2 + 0.7 * elemental)
    )


@lru_cache(maxsize=4096)
def _parts(passive: Passive) -> tuple[int, bool]:
    return over_time(passive), any(name.endswith("_taken") for name, _ in passive.bonuses)


def status_worth(outlook: RowsOutlook, unit: RowsUnit, status: Status, turns: int) -> float:
    passive, done = status.passive, outlook.state.markers.done
    if not passive.bonuses:
        return -_INERT if status.harmful else _INERT
    later = outlook.lifetime(unit) - 0.5 if turns == LONG else 0
    own_turns = later if unit.id in done else later + 1
    worth = each_turn(passive, outlook.means[unit.id]) * own_turns * outlook.side_weights[rival(unit.side)]
    drain, guards = _parts(passive)
    if drain:
        worth -= min(unit.health.hp, drain * own_turns) * outlook.weight(unit)
    if guards and (rivals := outlook.rivals(unit)):
        now = len([each for each in rivals if each.id not in done]) / len(rivals)
        elemental = len([each for each in rivals if outlook.means[each.id].elemental]) / len(rivals)
        worth += each_blow(passive, elemental) * outlook.blows(unit) * (now + later) * outlook.weight(unit)
    return worth * (_DORMANT if passive.conditions and unmet(unit, passive.conditions) else _ACTIVE)
