"""The `random` level: any kind of legal answer, weighted so that fights still end."""

from random import Random

from msgspec.structs import replace

from components.rows import Order
from game.ai.rows.options import ACTIONS, aimed, is_legal, usable
from systems.rows.field import Combatant, Field
from systems.rows.statuses import PROTECTIONS
from systems.rows.usage import MARKER_MOVES

_PLAIN = {"reposition": 2, "dash": 12, "retreat": 3, "hold": 3, "forfeit": 2, "defend": 2, "skip": 1}
_ABILITIES = 30


def order(field: Field, rng: Random) -> Order:
    verbs = [verb for verb in _PLAIN if is_legal(field, verb)]
    options = list(usable(field, ("overdrive", "quick", *ACTIONS)))
    if not (verbs or options):
        return Order("")
    weights = [*(_PLAIN[verb] for verb in verbs), _ABILITIES * bool(options)]
    if verb := rng.choices([*verbs, ""], weights)[0]:
        return Order(verb, first=rng.choice((None, "quicken")) if verb == "defend" else None)
    usage, targets = rng.choice(options)
    most = min(len(targets), usage.ability.targets)
    chosen = aimed(usage, rng.sample(targets, rng.choice((most, rng.randint(1, most)))))
    if not (moves := usage.effects(*MARKER_MOVES)):
        return chosen
    by = rng.choice((None, rng.randint(0, max(move.amount.flat for move in moves))))
    both = len({move.do for move in moves}) > 1
    return replace(chosen, by=by, first=rng.choice(MARKER_MOVES) if both else None)


def reply(field: Field, kind: str, unit: Combatant, rng: Random) -> str:
    if kind == "luck":
        most = min(unit.reserves.lp, 3)
        return f"luck {rng.randint(-most, most):+}" if rng.random() < 0.25 else ""
    return rng.choice({"protect": PROTECTIONS, "row": ("front", "back")}.get(kind, ("",)))
