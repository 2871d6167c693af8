"""The chance that an order Dazes a unit or drives it insane, with everything that the order sets off."""

from collections import defaultdict

from components.flow import Decision
from components.rows import Outcome
from systems.core.amounts import is_counted
from systems.core.world import World
from systems.effects.odds import Odds, Playout, Way
from systems.effects.passives import carried
from systems.effects.resolver import PERCENTILE
from systems.rows.acts import in_progress
from systems.rows.events import Dazed
from systems.rows.forecast import blows, losses, odds_of, planned
from systems.rows.notation import parse, parse_luck
from systems.rows.rules import RULES
from systems.rows.state import RowsUnit, rows_state
from systems.rows.usage import Usage

DAZED, INSANE = "dazed", "insane"


def _reacts(unit: RowsUnit) -> bool:
    return any(passive.when in ("hurt", "fall") for passive in carried(unit))


def _set_off(usage: Usage) -> list[str]:
    """Whom each effect is on that the use could set off, whatever its user's HP and counts."""
    passives = (*carried(usage.user), *usage.recipe.properties)
    fired = [
        effect for passive in passives if passive.when in ("declare", "hit") for effect in passive.effects
    ]
    return [effect.on for effect in (*usage.recipe.on_target, *usage.recipe.on_user, *fired)]


def _is_only_a_blow(usage: Usage, targets: list[RowsUnit]) -> bool:
    return not (_set_off(usage) or usage.user in targets or any(map(_reacts, targets)))


def _odds_of_blow(usage: Usage, target: RowsUnit, outcomes: dict[Outcome, int]) -> Odds:
    chances = defaultdict[str, float](float)
    for outcome, amount, chance in blows(usage, target, outcomes):
        hp, sp = losses(usage, target, outcome, amount)
        if 0 < target.health.hp <= hp:
            chances[DAZED] += chance
        elif target.sanity and 0 < target.sanity.sp <= sp:
            chances[INSANE] += chance
    return Odds(chances, all(is_counted(usage.dice(outcome)) for outcome in outcomes))


class _ActionPlayout(Playout):
    """To the end of one order, with no more LP spent."""

    def __init__(self, world: World, usage: Usage, target: str) -> None:
        self._field = state = world.index(rows_state)
        self._target, self._was_sane = state.units[target], state.units[target].presence.state == "ok"
        others = [unit for unit in state.units.values() if unit.id not in (target, usage.user.id)]
        reactions = [e.on for unit in state.units.values() for p in carried(unit) for e in p.effects]
        quiet = [unit for unit in others if not (_reacts(unit) or unit.dazed or state.objectives)]
        if "another" in (*_set_off(usage), *reactions):
            # Who still stands decides who takes an effect on another foe.
            super().__init__(world, RULES, (), [unit for unit in quiet if unit.sanity is None])
        else:
            super().__init__(world, RULES, quiet)

    def ending(self) -> str | None:
        state = self._field
        if Dazed(self._target.id) in self.world.events:
            return DAZED
        if state.turn.order or state.act.order or self.world.flow.agenda:
            return None
        return INSANE if self._was_sane and self._target.presence.state == "insane" else ""

    def ways(self, die: Decision) -> list[Way]:
        if die.purpose not in ("hit", "damage"):
            return super().ways(die)
        usage = in_progress(self._field)
        if die.purpose == "damage":
            return self.totals(usage.dice(self._field.act.outcome), self._settle_damage)
        shift, cos = usage.boosts.totals.get("roll", 0), usage.cos()
        return self.faces(die, lambda face: usage.judge(face + shift, cos))

    def _settle_damage(self, total: int) -> None:
        self._field.act.rolled, self._field.act.stage = total, "land"

    def forget(self) -> None:
        super().forget()
        act = self._field.act
        if act.order and in_progress(self._field).ability.kind == "technique":
            # Each target has dice of its own.
            act.rolled = 0
            if act.stage == "roll":
                act.roll, act.outcome = 0, "hit"


def odds_on(world: World, answer: str, target: str) -> Odds:
    """Of a legal order, or at a luck question of spending that LP. The world is spoilt by it."""
    state = world.index(rows_state)
    if state.act.order:
        usage = in_progress(state)
        outcomes = {usage.outcome(state.act.roll, state.act.luck + parse_luck(answer)): PERCENTILE}
    else:
        outcomes = odds_of(usage := planned(state, parse(answer)))
    if not state.objectives and _is_only_a_blow(usage, [state.units[name] for name in usage.targets]):
        return _odds_of_blow(usage, state.units[target], outcomes)
    return _ActionPlayout(world, usage, target).odds(answer)
