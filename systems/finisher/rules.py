"""The rule set: an attack's steps in order, and how it takes orders and reactions."""

from typing import Any

from components.finisher import Attack
from components.flow import Decision
from systems.bouts.rules import BoutRules, processors
from systems.core.arithmetic import plain
from systems.core.ruleset import RuleSet
from systems.core.world import World
from systems.finisher import attacks, events, orders, steps
from systems.finisher.state import FinisherState, FinisherUnit, finisher_state


class Finisher(BoutRules[FinisherState]):
    name = "finisher"
    notation = orders.NOTATION
    processors = processors(
        steps.start,
        strike=(steps.AskForReaction(), steps.RollToHit(), steps.RollBarrage(), steps.Land(), steps.Answer()),
        after=(steps.ResetMorale(), steps.RegainMana()),
    )
    check_order = staticmethod(orders.check)
    narrate = staticmethod(events.narrate)

    def state(self, world: World) -> FinisherState:
        return world.index(finisher_state)

    def abilities(self, unit: FinisherUnit) -> tuple[Attack, ...]:
        return unit.sheet.attacks

    def check(self, world: World, decision: Decision, order: str) -> None:
        if decision.kind == "react":
            orders.read_reaction(self.state(world), order)
        else:
            super().check(world, decision, order)

    def answer(self, world: World, decision: Decision, order: str) -> str:
        if decision.kind != "react":
            return super().answer(world, decision, order)
        reaction, taker = orders.read_reaction(self.state(world), order)
        steps.react(world, reaction, taker)
        return orders.write_reaction(reaction, taker)

    def unit_result(self, unit: FinisherUnit) -> dict[str, Any]:
        known = {
            attack.id: {
                "mana": attacks.mana(attack, unit.house),
                "speed": attacks.speed(attack, unit.house),
                "effective_level": plain((attacks.tenths(attack, unit.house), 10)),
                "threshold": attacks.threshold(attack, unit.house) if attack.tier == "finisher" else None,
            }
            for attack in unit.sheet.attacks
        }
        return {"mana": unit.mana.value, "morale": unit.morale.value, "attacks": known}

    def unit_state(self, unit: FinisherUnit) -> dict[str, Any]:
        return {"darkness": unit.sheet.darkness, "may_answer": unit.morale.may_answer}

    def describe(self, seen: FinisherState) -> dict[str, Any]:
        incoming = None
        if isinstance(attack := seen.bout.ability, Attack) and seen.bout.queue:
            keys = ("id", "tier", "level", "type", "reach")
            incoming = {"unit": seen.actor.id, "flags": list(attack.flags)}
            incoming |= {key: getattr(attack, key) for key in keys}
        return {**super().describe(seen), "attack": incoming}


RULES: RuleSet[FinisherState] = Finisher()
