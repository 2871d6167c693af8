"""The `hard` level: what the search needs to know of Finisher."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from game.ai.amounts import clamp
from game.ai.finisher.choice import choose, scored, scored_reactions
from game.ai.finisher.prospects import kit_of
from game.ai.search.bouts import STATUSES, BoutGuide
from game.ai.search.guide import Idea
from game.ai.search.race import Force, Race
from game.ai.stakes import Stakes
from game.battle import View
from systems.bouts.notation import write
from systems.finisher import attacks
from systems.finisher.state import FinisherState, FinisherUnit
from systems.mechanics.morale import LIMIT, is_banned

# The share of an attack's full damage that usually gets past the dice and the reaction.
_LANDS = 0.6


class FinisherGuide(BoutGuide[FinisherState]):
    choose = staticmethod(choose)
    RULES = "finisher"
    STORES = (
        *STATUSES,
        "mana",
        "reserve",
        "morale",
        "nearing",
        "ready",
        "worn dodge",
        "worn brace",
        "worn accept",
    )
    ATTACK: ClassVar[Mapping[str, float]] = {"force": 0.01}
    SCATTER, TRUST = 0.6, 0.6
    LOOKS = (0, 1, 2)

    def ideas(self, view: View, seed: int) -> list[Idea]:
        if view.decision and view.decision.kind == "react":
            return list(scored_reactions(view.observation, Stakes(view)))
        return [(worth, write(order)) for worth, order in scored(view.observation, Stakes(view))]

    def blow(self, state: FinisherState, user: FinisherUnit, target: FinisherUnit) -> float:
        mine, theirs = user.sheet, target.sheet
        force = max(mine.power / theirs.vigor, mine.magic / theirs.spirit)
        return user.house.damage_a_level * attacks.MOST_LEVELS["free"] * force * _LANDS

    def stores(self, state: FinisherState, force: Force, race: Race) -> Sequence[float]:
        unit = state.units[force.id]
        kit, house, mana, morale = kit_of(unit.sheet, unit.house), unit.house, unit.mana.value, unit.morale
        lives = min(1.0, force.turns)
        spendable = kit.finisher_mana + force.turns * max(0, kit.turn_mana - house.mana_a_turn)
        # The Mana that it lacks for a Finisher, in turns of waiting.
        short = max(0, kit.finisher_mana - mana) / max(1, house.mana_a_turn)
        near = 1.0 if morale.may_answer else min(1.0, abs(morale.value) / kit.threshold)
        next_round = state.markers.round + (force.id in state.markers.done)
        ready = near == 1 and not short and not is_banned(morale, next_round)
        worn = race.blow * (1 + min(1, unit.guard.repeats) / 2) * min(1.0, force.hp / race.blow)
        return (
            *self.statuses(state, force, race),
            min(mana, spendable) * kit.damage_a_mana * lives,
            kit.finale * clamp((force.turns - short) / 2),
            morale.value / LIMIT * force.blow * min(2.0, force.turns),
            kit.finale * near * clamp(force.turns - short - (1 - near)),
            kit.finale * force.acts if ready else 0.0,
            *((worn if unit.guard.last == reaction else 0) for reaction in ("dodge", "brace", "accept")),
        )
