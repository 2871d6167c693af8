"""The `random` level: any legal order."""

from components.bouts import Order
from game.ai.chance import Chance, pick, some_of
from systems.bouts.notation import SKIP
from systems.core.units import rival
from systems.finisher import attacks, orders
from systems.finisher.state import FinisherState


def _whim(chance: Chance) -> str:
    """Any level, with any one flag."""
    kind = pick(("", " magical", " ranged", " magical ranged"), chance)
    return f"level {pick(range(attacks.MOST_LEVELS['free'] + 1), chance)} {pick(orders.FLAGS, chance)}{kind}"


def any_order(state: FinisherState, chance: Chance) -> Order:
    actor = state.actor
    known = actor.sheet.attacks
    while True:
        # A Free attack of level 3 is always legal, so this ends.
        number = int(chance() * (len(known) + 2))
        if number < len(known):
            verb, name, attack = "use", known[number].id, known[number]
        else:
            verb, name = "improvise", "level 3" if number == len(known) else _whim(chance)
            attack = orders.improvised(name)
        if not orders.why_not(state, attack):
            break
    if not (foes := state.standing(rival(actor.side))):
        return SKIP
    if (most := orders.most_targets(actor, attack)) == 1:
        return Order(verb, name, (pick(foes, chance).id,))
    return Order(verb, name, tuple([foe.id for foe in some_of(foes, min(len(foes), most), chance)]))
