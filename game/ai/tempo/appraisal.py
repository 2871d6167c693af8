"""What a Tempo order is worth to the acting side."""

from functools import lru_cache
from math import fsum

from components.bouts import Order
from components.effects import ONE, Effect, Ratio
from components.tempo import Move
from game.ai.bouts.worth import answers, tempered
from game.ai.stakes import Stakes
from game.ai.tempo.effects import gain, momentum_worth, percent_later
from game.ai.tempo.outlook import CreatureValues, TempoOutlook
from game.ai.tempo.timing import re_entry_worth
from systems.bouts.forecast import recipients
from systems.bouts.targets import targets_of
from systems.tempo.calculations import STYLES, TempoState, base_damage, shares
from systems.tempo.orders import move_of


@lru_cache(maxsize=1 << 16)
def _outcome(base: int, own_type: bool, chart: Ratio, hp: int) -> tuple[float, float]:
    """The HP that a hit takes on average, and the chance that it takes all."""
    amounts = shares(base, own_type, chart).items()
    return fsum(min(n, hp) * share for n, share in amounts), fsum(share for n, share in amounts if n >= hp)


class OrderScorer:
    """Orders of one move share most of their worth, so each part is worked out once."""

    def __init__(self, state: TempoState, stakes: Stakes) -> None:
        self._state, self._outlook = state, TempoOutlook(state, stakes)
        self._moves = {move.id: move for move in state.actor.sheet.moves}
        self._effects: dict[tuple[str, int, str | None], tuple[float, float]] = {}
        self._answers: dict[str, float] = {}
        self._re_entries: dict[float, float] = {}

    def worth(self, order: Order) -> float:
        outlook, is_plain = self._outlook, order.verb == "use" and not order.combo
        move = self._moves[order.name] if is_plain else move_of(self._state.actor, order)
        me, (worth, later) = outlook.me, self._effects_of(move, None)
        chance, wins = me.chance(move), 1.0
        targets = targets_of(self._state, move, order)
        for name in targets:
            target, fells = outlook.units[name], 0.0
            if move.power:
                base = base_damage(
                    me.unit.identity.level, move.power, order.manner, me.attack, target.defense
                )
                own_type, chart = move.type in me.unit.sheet.types, target.takes.get(move.type, ONE)
                taken, fells = _outcome(base, own_type, chart, target.hp)
                hit, answered = outlook.harm(target, taken, fells), (1 - fells) * self._answered(target)
                worth += chance * tempered(hit, answered, self._state, me.unit, target.unit)
            on_target, on_wait = self._effects_of(move, name)
            worth, later, wins = (
                worth + chance * (1 - fells) * on_target,
                later + on_wait,
                wins * chance * fells,
            )
        if move.momentum:
            worth += chance * momentum_worth(outlook, move.momentum)
        if len(targets) < len(outlook.foes_of(me)) or self._state.objectives:
            wins = 0
        re_entry = self._re_entry(later + STYLES[order.manner])
        if worth <= 0:
            # Time saved by achieving nothing could be saved again for ever.
            return worth + min(0, re_entry)
        # After a win there is no wait.
        return worth + wins * 2 * me.turn_worth + (1 - wins) * re_entry

    def _answered(self, target: CreatureValues) -> float:
        """What the passives of both do when it is hurt."""
        if target.id not in self._answers:
            outlook, worth = self._outlook, 0.0
            for effect, unit in answers(self._state, outlook.me.unit, target.unit):
                sign = 1 if unit.side == outlook.me.side else -1
                worth += sign * gain(outlook, outlook.units[unit.id], effect) * effect.chance / 100
            self._answers[target.id] = worth
        return self._answers[target.id]

    def _effects_of(self, move: Move, target: str | None) -> tuple[float, float]:
        """Those on one target, or with None the rest: their worth, and what they add to the actor's wait."""
        if not move.effects:
            return 0, 0
        # A combo is the same move, with other effects.
        if (key := (move.id, hash(move.effects) if move.combos else 0, target)) not in self._effects:
            outlook, worth, later = self._outlook, 0.0, 0.0
            for effect in move.effects:
                for each in self._reached(effect, target):
                    if each is outlook.me and (percent := percent_later(effect)):
                        later += percent * effect.chance / 100
                    else:
                        sign = 1 if each.side == outlook.me.side else -1
                        worth += sign * gain(outlook, each, effect) * effect.chance / 100
            self._effects[key] = worth, later
        return self._effects[key]

    def _reached(self, effect: Effect, target: str | None) -> list[CreatureValues]:
        if (effect.on == "target") != (target is not None):
            return []
        return [self._outlook.units[unit.id] for unit in recipients(self._state, effect, (target or "",))]

    def _re_entry(self, percent: float) -> float:
        if percent not in self._re_entries:
            self._re_entries[percent] = re_entry_worth(self._outlook, percent)
        return self._re_entries[percent]
