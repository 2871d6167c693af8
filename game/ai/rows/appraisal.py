"""What one use of an ability is worth, and whom it is best used on."""

from operator import itemgetter

from msgspec import Struct

from components.rows import Outcome
from game.ai.rows.blows import Attempt, Odds, attempt_of, blow_of
from game.ai.rows.effects import COMBO, effects_worth, mp_price
from game.ai.rows.outlook import Outlook
from systems.core.amounts import dice_mean
from systems.rows.forecast import calculate, losses
from systems.rows.state import RowsUnit
from systems.rows.usage import Usage

_WORTH = itemgetter(0)


class Plan(Struct, gc=False):
    worth: float
    usage: Usage
    targets: list[RowsUnit]


def worth_on(
    outlook: Outlook, usage: Usage, attempt: Attempt, odds: Odds, target: RowsUnit, lp: int = 0
) -> float:
    sign = 1 if target.side == outlook.me.side else -1
    riders = effects_worth(outlook, usage, attempt.riders, target) if attempt.riders else 0.0
    scratch = calculate(usage, target, "miss", 0)[0] if usage.ability.scratch else 0
    taken = outlook.taken(target, usage.ability.damage) if attempt.spans else 0
    blow = blow_of(attempt.spans, odds, taken, scratch, lp)
    on_a_mind = target.sanity and usage.ability.damage in ("white", "black")
    if blow.most < target.health.hp and not (usage.heals or on_a_mind):
        # No result can fell it, so every point counts the same.
        return blow.lands * riders - sign * blow.mean * outlook.per_point(target)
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


def _to_a_mind(
    outlook: Outlook, usage: Usage, target: RowsUnit, outcome: Outcome, span: tuple[int, int]
) -> float:
    """What White or Black is worth to its target's side."""
    if usage.cures(target):
        return outlook.calm(target, calculate(usage, target, outcome, int(dice_mean(usage.dice(outcome))))[0])
    (hp, sp), (most_hp, most_sp) = (losses(usage, target, outcome, amount) for amount in span)
    body = outlook.harm(target, hp, most_hp) if most_hp else 0.0
    mind = outlook.shock(target, sp, most_sp) if most_sp else 0.0
    # Only one of its two bars can be the end of it.
    return -max(body, mind) - 0.3 * min(body, mind)


def _besides(outlook: Outlook, usage: Usage, attempt: Attempt) -> float:
    """What happens whoever is hit, less what it costs."""
    user, ability = usage.user, usage.ability
    worth = effects_worth(outlook, usage, attempt.extras, user) if attempt.extras else 0.0
    if (ability.momentum or usage.order.verb == "attack") and outlook.wanted:
        made = usage.makes()
        worth += 0.6 * (COMBO + made[1]) if made and made[0] in outlook.wanted else 0
    if ability.mp and (cost := usage.cost()):
        # A healer keeps enough for one more healing.
        kept = outlook.means[user.id].cheapest_healing
        eats_into_it = not usage.heals and user.reserves.mp - cost < kept <= user.reserves.mp
        worth -= cost * mp_price(outlook, user) + (outlook.horizon if eats_into_it else 0) * outlook.caution
    if usage.order.combo or ability.slot == "quick":
        worth -= 0.2 * outlook.horizon * ((1 if usage.order.combo else 0) + usage.lp_cost())
    return worth


def appraise(outlook: Outlook, usage: Usage, targets: list[RowsUnit]) -> Plan:
    attempt = attempt_of(usage)
    can_be_dodged = usage.user.side == "enemy" and usage.ability.kind != "other"
    ranked = []
    for unit in targets:
        lp = unit.reserves.lp if can_be_dodged and unit.side == "player" else 0
        ranked.append((worth_on(outlook, usage, attempt, attempt.odds, unit, lp), unit))
    ranked.sort(key=_WORTH, reverse=True)
    worth, first = ranked[0]
    chosen = [first]
    for more, unit in ranked[1 : usage.ability.targets]:
        if more > 0:
            worth += more
            chosen.append(unit)
    return Plan(worth + _besides(outlook, usage, attempt), usage, chosen)
