"""The `random` level: any kind of legal answer, weighted so that fights still end."""

from random import Random

from msgspec.structs import replace

from components.rows import Order
from game.ai.rows.options import Option, aimed, in_time, reachable, variants
from systems.rows.field import Combatant, Field
from systems.rows.legality import bare_orders, has_overdrive
from systems.rows.statuses import PROTECTIONS
from systems.rows.usage import MARKER_MOVES

# Each verb as often as it should be tried. The empty one stands for the abilities.
_ANY_TIME = ("reposition",) * 2 + ("defend",) * 2 + ("skip",) + ("",) * 30
_RESUMING = ("dash",) * 12 + ("retreat",) * 3
_FULL_DRIVE = ("hold",) * 3 + ("forfeit",) * 2


def _any_option(field: Field, rng: Random) -> Option | None:
    """Tried one at a time, as listing them all costs more than playing the turn."""
    bare, may_overdrive = list(bare_orders(field)), has_overdrive(field)
    while bare:
        tried = bare.pop(int(rng.random() * len(bare)))
        if (may_overdrive or tried.verb != "overdrive") and in_time(field, tried.verb):
            usages = list(variants(field, tried))
            usage = usages[int(rng.random() * len(usages))] if usages else None
            if usage and (targets := reachable(field, usage)):
                return usage, targets
    return None


def order(field: Field, rng: Random) -> Order:
    verbs = _ANY_TIME + _RESUMING * field.actor.stance.resuming + _FULL_DRIVE * has_overdrive(field)
    while True:
        if not verbs:
            return Order("")
        verb = verbs[int(rng.random() * len(verbs))]
        if verb and in_time(field, verb):
            return Order(verb, first=rng.choice((None, "quicken")) if verb == "defend" else None)
        if not verb and (option := _any_option(field, rng)):
            break
        verbs = tuple([other for other in verbs if other != verb])
    usage, targets = option
    most = min(len(targets), usage.ability.targets)
    if most == 1:
        chosen = aimed(usage, (targets[int(rng.random() * len(targets))],))
    else:
        chosen = aimed(usage, rng.sample(targets, rng.choice((most, rng.randint(1, most)))))
    if not (moves := usage.effects(*MARKER_MOVES)):
        return chosen
    by = rng.choice((None, rng.randint(0, max(move.amount.flat for move in moves))))
    both = len({move.do for move in moves}) > 1
    return replace(chosen, by=by, first=rng.choice(MARKER_MOVES) if both else None)


def reply(kind: str, unit: Combatant, chance: float) -> str:
    if kind == "luck":
        most = min(unit.reserves.lp, 3)
        return f"luck {int(chance * 4 * (2 * most + 1)) - most:+}" if chance < 0.25 else ""
    answers = {"protect": PROTECTIONS, "row": ("front", "back")}.get(kind, ("",))
    return answers[int(chance * len(answers))]
