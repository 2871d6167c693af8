"""The chance that an order fells a unit, with everything that the order sets off."""

from collections.abc import Sequence
from typing import Any

from components.effects import Effect, Passive
from components.flow import Decision
from systems.bouts.events import Aimed
from systems.bouts.state import BoutState, BoutUnit, bout_state
from systems.core.ruleset import RuleSet
from systems.core.world import World
from systems.effects.odds import Playout, Way
from systems.effects.passives import carried

FELLED = "felled"
_IN_AN_ACTION = ("declare", "hit", "hurt", "fall")


def _passives(state: BoutState[BoutUnit]) -> list[Passive]:
    return [passive for unit in state.units.values() for passive in carried(unit)]


def _has_triggers(state: BoutState[BoutUnit]) -> bool:
    return bool(state.objectives and state.objectives.triggers)


def is_only_strikes(state: BoutState[BoutUnit], effects: Sequence[Effect], strikes: int) -> bool:
    """Whether a Forecast's `fells` says it all. `strikes` is their number on all targets together."""
    passives = _passives(state)
    if _has_triggers(state) or any(passive.when == "declare" for passive in carried(state.actor)):
        return False
    effects = [
        *effects,
        *(e for passive in passives if passive.when in _IN_AN_ACTION for e in passive.effects),
    ]
    if strikes == 1:
        return not any(effect.changes_hp for effect in effects)
    # Each strike may change what the next one does.
    return not (effects or state.actor.morale or any(p.below < 100 or p.conditions for p in passives))


class ActionPlayout(Playout):
    """To the end of one order. Whoever is yet to react to it does nothing."""

    def __init__(self, world: World, rules: RuleSet[Any], target: str) -> None:
        state = world.index(bout_state)
        self._target = state.units[target]
        others = [unit for unit in state.units.values() if unit not in (self._target, state.actor)]
        wounds_matter = any(p.when in ("hurt", "fall") or p.below < 100 for p in _passives(state))
        wounds_matter |= state.objectives is not None
        super().__init__(world, rules, [] if wounds_matter or state.actor.morale else others)

    def ending(self) -> str | None:
        flow = self.world.flow
        if not self._target.standing:
            return FELLED
        return "" if flow.winner or (flow.phase == "end" and not flow.agenda) else None

    def ways(self, die: Decision) -> list[Way]:
        if die.purpose == "hit":
            # Each rule set has its own sum for the chance, and the event of any roll gives it.
            tried = self.events_after(self.faces(die, bool)[0][1])
            chance = next(event.chance for event in tried if isinstance(event, Aimed))
            return self.faces(die, lambda face: face <= chance)
        return self.faces(die, lambda face: face == 1) if die.purpose == "crit" else super().ways(die)
