"""The `random` level: any kind of legal answer, weighted so that fights still end."""

from msgspec.structs import replace

from components.rows import Order
from game.ai.chance import Chance, pick
from game.ai.rows.options import aimed, in_time, variants
from systems.rows.legality import bare_orders_of, has_overdrive, intended, is_spent, out_of_reach, reaches_all
from systems.rows.settled_effects import MARKER_MOVES
from systems.rows.state import RowsState, RowsUnit
from systems.rows.statuses import PROTECTIONS
from systems.rows.usage import Usage

# Each verb as often as it should be tried. The empty one stands for the abilities.
_ANY_TIME: tuple[str, ...] = ("reposition",) * 2 + ("defend",) * 2 + ("skip",) + ("",) * 30
_RESUMING = ("dash",) * 12 + ("retreat",) * 3
_FULL_DRIVE = ("hold",) * 3 + ("forfeit",) * 2


def _any_use(state: RowsState, actor: RowsUnit, may_overdrive: bool, chance: Chance) -> Order | None:
    """Tried one at a time, as listing them all costs more than playing the turn."""
    bare = list(bare_orders_of(actor.kit))
    while bare:
        tried = bare.pop(int(chance() * len(bare)))
        if (tried.verb == "overdrive" and not may_overdrive) or is_spent(actor, tried):
            continue
        # Its means fail more often than its timing.
        if (usages := variants(state, tried)) and in_time(state, tried.verb):
            order = _aim(state, usages[int(chance() * len(usages))], chance)
            if order:
                return order
    return None


def _aim(state: RowsState, usage: Usage, chance: Chance) -> Order | None:
    wanted = usage.ability.targets
    if wanted > 1 and chance() < 0.5:
        wanted = 1 + int(chance() * wanted)
    left, is_sure = intended(state, usage), reaches_all(usage)
    targets: list[RowsUnit] = []
    while left and len(targets) < wanted:
        unit = left.pop(int(chance() * len(left)))
        if is_sure or not out_of_reach(state, usage, unit):
            targets.append(unit)
    if not targets:
        return None
    if not (moves := usage.recipe.marker_moves):
        return aimed(usage, targets)
    by = pick(range(max(move.amount.flat for move in moves) + 1), chance) if chance() < 0.5 else None
    both = len({move.do for move in moves}) > 1
    return replace(aimed(usage, targets), by=by, first=pick(MARKER_MOVES, chance) if both else None)


def order(state: RowsState, chance: Chance) -> Order:
    actor = state.units[state.turn.unit or ""]
    may_overdrive = has_overdrive(state)
    verbs = _ANY_TIME + _RESUMING if actor.stance.resuming else _ANY_TIME
    if may_overdrive:
        verbs += _FULL_DRIVE
    while verbs:
        verb = verbs[int(chance() * len(verbs))]
        if verb and in_time(state, verb):
            return Order(verb, first=pick((None, "quicken"), chance) if verb == "defend" else None)
        if not verb and (use := _any_use(state, actor, may_overdrive, chance)):
            return use
        verbs = tuple([other for other in verbs if other != verb])
    return Order("")


def reply(kind: str, unit: RowsUnit, chance: float) -> str:
    if kind == "luck":
        if chance >= 0.25:
            return ""
        most = min(unit.reserves.lp, 3)
        return f"luck {int(chance * 4 * (2 * most + 1)) - most:+}"
    answers = {"protect": PROTECTIONS, "row": ("front", "back")}.get(kind, ("",))
    return answers[int(chance * len(answers))]
