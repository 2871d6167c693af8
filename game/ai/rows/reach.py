"""How hard a unit can hit each foe, for the `hard` level's evaluator."""

from typing import NamedTuple

from msgspec.structs import replace

from components.rows import Ability, Order, Row, Stance
from game.ai.amounts import some
from game.ai.search.bouts import bare
from game.ai.search.race import for_all
from systems.core.amounts import dice_mean
from systems.mechanics.morale import LIMIT
from systems.rows.forecast import calculate
from systems.rows.legality import SLOT_VERBS
from systems.rows.state import RowsState, RowsUnit
from systems.rows.usage import BASIC_ATTACK, tools_for, usage_of

# What each target after the first adds to an attack, as a share of it.
_FURTHER = 0.6


class AttackOption(NamedTuple):
    ability: Ability
    melee: bool
    dashes: bool
    blows: dict[str, float]


def attacks_of(state: RowsState, unit: RowsUnit) -> list[AttackOption]:
    """Its attacks of every kind with each tool, between units at full HP with no statuses or wards."""
    rivals = [foe for foe in state.units.values() if foe.side != unit.side]
    user, *foes = (
        replace(bare(each), row=Row(), stance=Stance(), health=replace(each.health, hp=each.health.maximum))
        for each in (unit, *some(rivals))
    )
    found = []
    for ability in (BASIC_ATTACK, *unit.kit.abilities):
        verb = "attack" if ability is BASIC_ATTACK else SLOT_VERBS[ability.slot]
        tools = tools_for(user, ability)
        names: list[str | None] = [each.id for each in tools[:-1] or tools]
        for tool in names or [None]:
            usage = usage_of(user, Order(verb, ability.id, tool=tool))
            if ability.slot in ("action", "overdrive") and usage.harms:
                usual = int(dice_mean(usage.dice("hit")))
                hits = min(1.0, ability.cos / 100)
                blows = {
                    foe.id: hits * calculate(usage, foe, "hit", usual)[0] + (1 - hits) * ability.scratch
                    for foe in foes
                }
                melee = ability.kind == "technique" and not usage.is_firearm
                found.append(
                    AttackOption(ability, melee, "front" in usage.recipe.row_moves, for_all(rivals, blows))
                )
    return found


class Reach(NamedTuple):
    """What a unit can do from where it stands, with the MP that it has."""

    blows: dict[str, float]
    # The damage of its best Overdrive.
    overdrive: float
    # With borrowed Morale: what its best Finisher adds to a turn, and the Morale that opens it.
    finisher: float
    threshold: int


def reach_of(unit: RowsUnit, attacks: list[AttackOption], sheltered: dict[str, bool]) -> Reach:
    """`sheltered` says of each standing foe whether melee cannot reach it."""
    best, free = dict.fromkeys(sheltered, 0.0), dict.fromkeys(sheltered, 0.0)
    overdrive, finisher = 0.0, (0.0, LIMIT)
    for ability, melee, dashes, blows in attacks:
        reached = [name for name, hidden in sheltered.items() if not (melee and hidden)]
        if not reached:
            continue
        # One stranded in the back row must Reposition first.
        times = 0.7 if melee and not dashes and unit.row.name == "back" else 1.0
        times *= 1 + _FURTHER * (min(ability.targets, len(reached)) - 1)
        if ability.slot == "overdrive":
            overdrive = max(overdrive, times * max(blows[name] for name in reached))
            continue
        if ability.threshold:
            if ability.mp <= unit.reserves.mp:
                finisher = max(finisher, (times * max(blows[name] for name in reached), ability.threshold))
            continue
        for name in reached if ability.mp <= unit.reserves.mp else ():
            blow = times * blows[name]
            best[name] = max(best[name], blow)
            free[name] = max(free[name], 0 if ability.mp else blow)
    # An attack that costs MP is counted on in full only while there is MP for four.
    dearest = max((attack.ability.mp for attack in attacks), default=0)
    lasts = min(1.0, unit.reserves.mp / (4 * dearest)) if dearest else 0.0
    usual = {name: free[name] + (best[name] - free[name]) * lasts for name in best}
    return Reach(usual, overdrive, max(0.0, finisher[0] - max(usual.values())), finisher[1])
