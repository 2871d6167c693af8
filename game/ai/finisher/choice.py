"""Picks the order or the reaction for a decision."""

from collections.abc import Iterator, Sequence
from math import fsum

from components.bouts import Order
from components.finisher import Attack, Reaction
from game.ai.bouts.worth import best
from game.ai.chance import draws, one_of, stream
from game.ai.finisher import ideas
from game.ai.finisher.appraisal import Judge
from game.ai.finisher.random_bot import any_order
from game.battle import View
from systems.bouts.notation import SKIP, write
from systems.core.units import rival
from systems.finisher import attacks, orders
from systems.finisher.state import Blow, FinisherState, FinisherUnit

# `easy` misjudges each order by up to this share, and gives this share of its reactions no thought.
_BLUR, _CARELESS = 0.9, 0.5


def _met(judge: Judge, blow: Blow, aimed_at: Sequence[FinisherUnit], foes: Sequence[FinisherUnit]) -> float:
    """A strike against the best reaction to it. Only the healthiest ally is thought to Cover."""
    target = blow.target
    reactions: list[tuple[Reaction, FinisherUnit]] = [(each, target) for each in orders.REACTIONS[:3]]
    if not orders.why_no_counter(target, blow.attack):
        reactions.append(("counter", target))
    if spare := [foe for foe in foes if foe not in aimed_at]:
        reactions.append(("cover", max(spare, key=lambda foe: foe.health.hp)))
    return min(worth for worth, _, _ in judge.against(blow, reactions))


def _ranked(judge: Judge, attack: Attack, foes: Sequence[FinisherUnit]) -> list[FinisherUnit]:
    user = orders.striker(judge.duel, attack)
    return sorted(foes, key=lambda foe: -judge.strike(Blow(user, attack, foe))) if len(foes) > 1 else [*foes]


def _aims(
    judge: Judge, attack: Attack, order: Order, foes: list[FinisherUnit]
) -> Iterator[tuple[float, Order]]:
    """`foes` come most promising first."""
    user = orders.striker(judge.duel, attack)
    price = judge.prospects(user).mana(-attacks.mana(attack, user.house), attack.tier != "finisher")
    price += judge.relief(judge.duel.actor) if "bind-break" in attack.flags else 0
    hurt = [foe for foe in foes if foe.sheet.darkness or "banish" not in attack.flags] or foes
    most, is_known = min(len(hurt), orders.most_targets(user, attack)), order.verb == "use"
    groups = [hurt[:most]]
    if is_known and len(hurt) > 1:
        groups.append(hurt[:1] if most > 1 else hurt[1:2])
    for group in groups:
        worth = fsum(_met(judge, Blow(user, attack, foe, targets=len(group)), group, foes) for foe in group)
        yield price + worth, Order(order.verb, order.name, tuple(foe.id for foe in group))


def scored(duel: FinisherState) -> Iterator[tuple[float, Order]]:
    """The promising legal orders of the acting unit, each with its worth in points of HP."""
    judge, actor = Judge(duel), duel.actor
    foes = duel.standing(rival(actor.side))
    # Below nothing, or the fear of a Counter could stall a fight.
    yield -judge.prospects(actor).kit.punch / 2, SKIP
    for attack in actor.sheet.attacks:
        if not orders.why_not(duel, attack):
            yield from _aims(judge, attack, Order("use", attack.id), _ranked(judge, attack, foes))
    recipes = list(ideas.recipes(actor, foes))
    foes = _ranked(judge, orders.improvised(recipes[0]), foes)
    for recipe in recipes:
        yield from _aims(judge, orders.improvised(recipe), Order("improvise", recipe), foes)


def scored_reactions(duel: FinisherState) -> Iterator[tuple[float, str]]:
    """Every legal reaction to the strike under way, each with its worth to the defender's side."""
    blow = orders.blow_against(duel, "accept", 100, duel.target)
    for worth, reaction, taker in Judge(duel).against(blow, orders.legal_reactions(duel)):
        yield -worth, orders.write_reaction(reaction, taker)


def choose(view: View, level: str, seed: int) -> str:
    decision = view.decision
    assert decision is not None
    duel: FinisherState = view.picture
    if decision.kind == "react" and level == "random":
        return orders.write_reaction(*one_of(orders.legal_reactions(duel), view, seed))
    if level == "random":
        return write(any_order(duel, draws(view, seed)))
    rng = stream(view, seed)
    if decision.kind == "react":
        if level == "easy" and rng.random() < _CARELESS:
            return orders.write_reaction(*rng.choice(orders.legal_reactions(duel)))
        return best(scored_reactions(duel), rng)
    return write(best(scored(duel), rng, _BLUR * (level == "easy")))
