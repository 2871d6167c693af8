"""Picks the order or the reaction for a decision."""

from collections.abc import Iterator, Sequence
from math import fsum

from components.bouts import Order
from components.finisher import Attack, Reaction
from game.ai.bouts.easy import careless
from game.ai.bouts.worth import best
from game.ai.chance import draws, one_of, stream
from game.ai.finisher import casual, ideas
from game.ai.finisher.appraisal import OrderScorer
from game.ai.finisher.random_bot import any_order
from game.ai.stakes import Stakes
from game.battle import View
from systems.bouts.notation import SKIP, write
from systems.core.units import rival
from systems.finisher import attacks, orders
from systems.finisher.state import Blow, FinisherState, FinisherUnit

# `easy` gives this share of its reactions no thought.
_CARELESS = {"player": 0.5, "enemy": 0.9}


def _met(
    scorer: OrderScorer, blow: Blow, aimed_at: Sequence[FinisherUnit], foes: Sequence[FinisherUnit]
) -> float:
    """A strike against the best reaction to it. Only the healthiest and the frailest are thought to Cover."""
    target = blow.target
    reactions: list[tuple[Reaction, FinisherUnit]] = [(each, target) for each in orders.REACTIONS[:3]]
    if not orders.why_no_counter(target, blow.attack):
        reactions.append(("counter", target))
    if spare := [foe for foe in foes if foe not in aimed_at]:
        reactions.append(("cover", max(spare, key=lambda foe: foe.health.hp)))
        # A Free attack cannot KO, so one at its last HP Covers it for nothing. Mana spent on that is wasted.
        if blow.attack.tier == "free" and len(spare) > 1:
            reactions.append(("cover", min(spare, key=lambda foe: foe.health.hp)))
    return min(worth for worth, _, _ in scorer.against(blow, reactions))


def _ranked(scorer: OrderScorer, attack: Attack, foes: Sequence[FinisherUnit]) -> list[FinisherUnit]:
    user = orders.striker(scorer.state, attack)
    return sorted(foes, key=lambda foe: -scorer.strike(Blow(user, attack, foe))) if len(foes) > 1 else [*foes]


def _aims(
    scorer: OrderScorer, attack: Attack, order: Order, foes: list[FinisherUnit]
) -> Iterator[tuple[float, Order]]:
    """`foes` come most promising first."""
    user = orders.striker(scorer.state, attack)
    price = scorer.prospects(user).mana(-attacks.mana(attack, user.house), attack.tier != "finisher")
    price += scorer.relief(scorer.state.actor) if "bind-break" in attack.flags else 0
    hurt = [foe for foe in foes if foe.sheet.darkness or "banish" not in attack.flags] or foes
    most, is_known = min(len(hurt), orders.most_targets(user, attack)), order.verb == "use"
    groups = [hurt[:most]]
    if is_known and len(hurt) > 1:
        groups.append(hurt[:1] if most > 1 else hurt[1:2])
    for group in groups:
        worth = fsum(_met(scorer, Blow(user, attack, foe, targets=len(group)), group, foes) for foe in group)
        yield price + worth, Order(order.verb, order.name, tuple(foe.id for foe in group))


def scored(state: FinisherState, stakes: Stakes) -> Iterator[tuple[float, Order]]:
    """The promising legal orders of the acting unit, each with its worth in points of HP."""
    actor = state.actor
    if not (foes := state.standing(rival(actor.side))):
        yield 0, SKIP
        return
    scorer = OrderScorer(state, stakes)
    # Below nothing, or the fear of a Counter could stall a fight.
    yield -scorer.prospects(actor).kit.turn_damage / 2, SKIP
    for attack in actor.sheet.attacks:
        if not orders.why_not(state, attack):
            yield from _aims(scorer, attack, Order("use", attack.id), _ranked(scorer, attack, foes))
    recipes = list(ideas.recipes(actor, foes))
    foes = _ranked(scorer, orders.improvised(recipes[0]), foes)
    for recipe in recipes:
        yield from _aims(scorer, orders.improvised(recipe), Order("improvise", recipe), foes)


def scored_reactions(state: FinisherState, stakes: Stakes) -> Iterator[tuple[float, str]]:
    """Every legal reaction to the strike under way, each with its worth to the defender's side."""
    blow = orders.blow_against(state, "accept", 100, state.target)
    for worth, reaction, taker in OrderScorer(state, stakes).against(blow, orders.legal_reactions(state)):
        yield -worth, orders.write_reaction(reaction, taker)


def choose(view: View, level: str, seed: int) -> str:
    decision = view.decision
    assert decision is not None
    state: FinisherState = view.observation
    if decision.kind == "react" and level == "random":
        return orders.write_reaction(*one_of(orders.legal_reactions(state), view, seed))
    if level == "random":
        return write(any_order(state, draws(view, seed)))
    rng, stakes = stream(view, seed), Stakes(view)
    if decision.kind == "react":
        if level == "casual":
            return casual.reaction(state, rng)
        if level == "easy" and rng.random() < _CARELESS[view.side]:
            return orders.write_reaction(*rng.choice(orders.legal_reactions(state)))
        return best(scored_reactions(state, stakes), rng)
    if level == "casual":
        return write(casual.order(state, stakes, rng))
    if level == "easy":
        return write(careless(scored(state, stakes), view.side, rng))
    return write(best(scored(state, stakes), rng))
