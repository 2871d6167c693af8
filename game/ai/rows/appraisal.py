"""What one use of an ability is worth, and whom it is best used on."""

from operator import itemgetter

from msgspec import Struct

from components.rows import Order, Outcome
from game.ai.rows.blows import Attempt, Blow, attempt_of, blow_of
from game.ai.rows.effects import COMBO, effects_worth, mp_price, strike
from game.ai.rows.outlook import RowsOutlook
from systems.core.amounts import dice_mean
from systems.effects.passives import comes_due
from systems.rows.forecast import calculate, losses
from systems.rows.state import RowsUnit
from systems.rows.usage import Usage, general, usage_of

_WORTH = itemgetter(0)
_NOT_PLAIN = ("heal", "white", "black")


class Plan(Struct, gc=False):
    worth: float
    usage: Usage
    targets: list[RowsUnit]


def ranked(
    outlook: RowsOutlook, usage: Usage, attempt: Attempt, targets: list[RowsUnit], rolled: bool = False
) -> list[tuple[float, RowsUnit]]:
    """The targets with their worth, the best first. Once it is `rolled`, nobody can dodge it."""
    ability, user, roll, marks = usage.ability, usage.user, attempt.roll, outlook.marks
    damage, found = ability.damage, []
    can_be_dodged = user.side == "enemy" and ability.kind != "other" and not rolled
    is_plain = damage not in _NOT_PLAIN and not outlook.state.objectives
    for target in targets:
        mark = marks.get(target.id) or outlook.mark(target)
        taken = mark.taken.get(damage) if roll.spans else 0
        blow = blow_of(
            roll,
            outlook.taken(target, damage) if taken is None else taken,
            strike(outlook, user, target, ability.scratch, "physical") if ability.scratch else 0,
            target.reserves.lp if can_be_dodged and target.side == "player" else 0,
        )
        riders = effects_worth(outlook, usage, attempt.riders, target) if attempt.riders else 0.0
        if is_plain and blow.most < target.health.hp:
            # No result can fell it, so every point counts the same.
            worth = blow.lands * riders - mark.sign * blow.mean * mark.per_point
        else:
            worth = _by_result(outlook, usage, blow, target, riders)
        if usage.harms and mark.is_thorny:
            worth = _with_reprisal(outlook, user, target, worth, blow.lands)
        found.append((worth, target))
    found.sort(key=_WORTH, reverse=True)
    return found


def _by_result(outlook: RowsOutlook, usage: Usage, blow: Blow, target: RowsUnit, riders: float) -> float:
    sign = 1 if target.side == outlook.me.side else -1
    on_a_mind = target.sanity and usage.ability.damage in ("white", "black")
    worth = 0.0
    for outcome, chance, low, high in blow.results:
        if outcome == "miss":
            worth -= chance * sign * outlook.harm(target, low, high) if high else 0
        elif not high:
            worth += chance * riders
        elif usage.heals:
            worth += chance * (sign * outlook.relief(target, (low + high) / 2) + riders)
        elif on_a_mind:
            worth += chance * (riders + sign * _to_a_mind(outlook, usage, target, outcome, (low, high)))
        else:
            worth += chance * (
                (riders if low < target.health.hp else 0) - sign * outlook.harm(target, low, high)
            )
    return worth


def _with_reprisal(
    outlook: RowsOutlook, attacker: RowsUnit, target: RowsUnit, worth: float, lands: float
) -> float:
    """A blow's worth, with what its target's passives do as it is hurt."""
    due = [passive for passive in general(target) if passive.when == "hurt" and comes_due(target, passive)]
    effects = tuple([effect for passive in due for effect in passive.effects])
    answer = effects_worth(outlook, usage_of(target, Order("attack")), effects, attacker)
    is_fatal = -answer >= outlook.harm(attacker, attacker.health.hp, attacker.health.hp)
    if answer >= 0 or worth <= 0 or (is_fatal and outlook.caution):
        return worth + lands * answer
    # It has to be fought some time, so an answer that can be borne only puts it behind the others.
    return max(worth + lands * answer, worth**2 / (worth - answer) / 4)


def _to_a_mind(
    outlook: RowsOutlook, usage: Usage, target: RowsUnit, outcome: Outcome, span: tuple[int, int]
) -> float:
    """What White or Black is worth to its target's side."""
    if usage.cures(target):
        return outlook.calm(target, calculate(usage, target, outcome, int(dice_mean(usage.dice(outcome))))[0])
    (hp, sp), (most_hp, most_sp) = (losses(usage, target, outcome, amount) for amount in span)
    body = outlook.harm(target, hp, most_hp) if most_hp else 0.0
    mind = outlook.shock(target, sp, most_sp) if most_sp else 0.0
    # Only one of its two bars can be the end of it.
    return -max(body, mind) - 0.3 * min(body, mind)


def _besides(outlook: RowsOutlook, usage: Usage, attempt: Attempt) -> float:
    """What happens whoever is hit, less what it costs."""
    user, ability = usage.user, usage.ability
    worth = effects_worth(outlook, usage, attempt.extras, user) if attempt.extras else 0.0
    if attempt.makes and attempt.makes[0] in outlook.wanted:
        worth += 0.6 * (COMBO + attempt.makes[1])
    if cost := attempt.cost:
        # A healer keeps enough for one more healing.
        kept = outlook.means[user.id].cheapest_healing
        eats_into_it = not usage.heals and user.reserves.mp - cost < kept <= user.reserves.mp
        worth -= cost * mp_price(outlook, user) + (outlook.horizon if eats_into_it else 0) * outlook.caution
    if usage.order.combo or ability.slot == "quick":
        worth -= 0.2 * outlook.horizon * ((1 if usage.order.combo else 0) + usage.lp_cost())
    return worth


def appraise(outlook: RowsOutlook, usage: Usage, targets: list[RowsUnit]) -> Plan:
    attempt = attempt_of(usage)
    best = ranked(outlook, usage, attempt, targets)
    worth, first = best[0]
    chosen = [first]
    for more, unit in best[1 : usage.ability.targets]:
        if more > 0:
            worth += more
            chosen.append(unit)
    return Plan(worth + _besides(outlook, usage, attempt), usage, chosen)
