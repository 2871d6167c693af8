"""The `casual` level: the strongest attack on the menu, and the reaction that looks safest."""

from random import Random

from components.bouts import Order
from components.finisher import Attack, Reaction
from game.ai.bouts.casual import obvious_foe
from game.ai.bouts.worth import mean_damage
from game.ai.stakes import Stakes
from systems.bouts.notation import SKIP
from systems.finisher import attacks, orders
from systems.finisher.state import Blow, FinisherState, strength_of

_BLUR = 0.2


def order(state: FinisherState, stakes: Stakes, rng: Random) -> Order:
    """It spends Mana as soon as it has it, and improvises only what costs none."""
    actor, foe = state.actor, obvious_foe(state, stakes, rng, lambda _: 1)
    if foe is None:
        return SKIP
    recipe = f"level {attacks.EFFORTLESS}{' magical' if actor.sheet.magic > actor.sheet.power else ''}"
    menu: list[tuple[Attack, Order]] = [(orders.improvised(recipe), Order("improvise", recipe, (foe.id,)))]
    for attack in actor.sheet.attacks:
        if not orders.why_not(state, attack):
            menu.append((attack, Order("use", attack.id, (foe.id,))))
    damages = [(mean_damage(Blow(actor, attack, foe).forecast()), attack, each) for attack, each in menu]
    # Once a Free attack would leave its target standing at 1 HP, it saves up for one that can KO.
    if foe.health.hp == 1:
        damages = [each for each in damages if each[1].tier != "free"] or damages[:1]
    return max(damages, key=lambda each: each[0] * rng.uniform(1 - _BLUR, 1 + _BLUR))[2]


def reaction(state: FinisherState, rng: Random) -> str:
    """Whichever the panel shows to hurt least. It never thinks of a Cover or a Counter."""
    target = state.target

    def hurt(kind: Reaction) -> float:
        blow = orders.blow_against(state, kind, strength_of(target, kind), target)
        return mean_damage(blow.forecast()) * rng.uniform(1 - _BLUR, 1 + _BLUR)

    guards: tuple[Reaction, ...] = ("dodge", "brace", "accept")
    return orders.write_reaction(min(guards, key=hurt), target)
