"""The `casual` level's turn: a person in their first hour, who looks no further than this turn's damage.

It uses what looks strongest on the named or the weakest foe, and heals someone who is nearly down. It takes
a combo that happens to be lit, but sets none up. It pays a little LP when the window offers to undo a miss
of its own or a hit on a hurt hero, and uses no Quicks.
"""

from random import Random

from components.rows import Order
from game.ai.rows.easy_bot import when_stuck
from game.ai.rows.kits import is_loaded
from game.ai.rows.options import ACTIONS, Option, aimed, usable
from game.ai.rows.outlook import PATIENCE
from game.ai.stakes import Stakes
from game.battle import View
from systems.core.amounts import dice_mean
from systems.objectives.effects import FieldEffect
from systems.rows.acts import in_progress
from systems.rows.forecast import calculate, luck_options
from systems.rows.state import RowsState, RowsUnit

NEARLY_DOWN = 0.3
# How often it attacks some foe other than the weakest, and how much stronger a lit combo looks.
_STRAYS, _COMBO = 0.25, 1.2
# The most LP that it pays for one roll, and the share of its HP under which it pays to be missed.
_CHEAP, _HURT = 2, 0.5


def order(view: View, rng: Random) -> Order:
    state: RowsState = view.observation
    actor, stakes = state.actor, Stakes(view)
    options = list(usable(state, ("overdrive",)))
    if not options:
        options = list(usable(state, ACTIONS))
        if state.markers.round < PATIENCE and (healing := _first_aid(options)):
            return healing
        options = [option for option in options if actor.dazed or _is_obvious(option, stakes)]
    if not options:
        return when_stuck(state)
    strays = rng.random() < _STRAYS
    for _, targets in options:
        targets.sort(key=lambda unit: rng.random() if strays else unit.health.hp)
        if state.objectives:
            targets.sort(key=lambda unit: -stakes.harm(unit, 1) if _is_named(state, unit) else 0)
    usage, targets = max(options, key=lambda option: _looks(option, stakes) * rng.uniform(0.85, 1.15))
    return aimed(usage, targets[: usage.ability.targets])


def luck(state: RowsState, asker: RowsUnit) -> str:
    usage = in_progress(state)
    if usage.user.side == asker.side:
        wanted = "hit" if usage.outcome(state.act.roll, state.act.luck) == "miss" else None
    else:
        wanted = "miss" if _share_left(asker) < _HURT else None
    for points, outcome in luck_options(state, asker):
        if outcome == wanted and abs(points) <= _CHEAP:
            return f"luck {points:+}"
    return ""


def _is_named(state: RowsState, unit: RowsUnit) -> bool:
    goals = state.objectives.goals if state.objectives else ()
    return any(unit.id in condition.units_named() for goal in goals for condition in goal.conditions)


def _for_the_goals(option: Option, stakes: Stakes) -> float:
    usage = option[0]
    return max([stakes.effect(effect, usage.user) for effect in usage.effects_of(FieldEffect)], default=0)


def _is_obvious(option: Option, stakes: Stakes) -> bool:
    """An attack that costs no item and is not a punch for want of Ammo, or what a goal asks for."""
    usage = option[0]
    if _for_the_goals(option, stakes) > 0:
        return True
    is_a_punch = usage.tool == usage.user.kit.weapons[-1] and not is_loaded(usage.user)
    return usage.ability.aim == "foe" and usage.ability.slot != "item" and not is_a_punch


def _looks(option: Option, stakes: Stakes) -> float:
    usage, targets = option
    usual = int(dice_mean(usage.dice("hit")))
    strength = calculate(usage, targets[0], "hit", usual)[0]
    strength += (
        sum(calculate(usage, unit, "hit", usual)[0] for unit in targets[1 : usage.ability.targets]) // 2
    )
    return strength * (_COMBO if usage.order.combo else 1) + _for_the_goals(option, stakes)


def _share_left(unit: RowsUnit) -> float:
    return unit.health.hp / unit.health.maximum


def _first_aid(options: list[Option]) -> Order | None:
    for usage, targets in options:
        if usage.heals and min(map(_share_left, targets)) < NEARLY_DOWN:
            return aimed(usage, sorted(targets, key=_share_left)[: usage.ability.targets])
    return None
