"""Picks the order for a decision."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product

from components.bouts import Order
from components.effects import ONE, Effect, Ratio
from components.tempo import Move
from game.ai.bouts.worth import best
from game.ai.chance import one_draw, stream
from game.ai.tempo.effects import gain, momentum_worth, percent_later
from game.ai.tempo.outlook import Outlook, Standing
from game.ai.tempo.timing import re_entry_worth
from game.battle import View
from systems.bouts import overdrives
from systems.bouts.forecast import recipients
from systems.bouts.notation import SKIP, write
from systems.bouts.targets import candidates, is_aimed, targets_of
from systems.tempo.orders import legal_orders, move_of
from systems.tempo.sums import STYLES, Arena, Creature, base_damage, shares

# How far `easy` misjudges each order, as a share of its worth.
_BLUR = 1.0


@lru_cache(maxsize=1 << 16)
def _outcome(base: int, own_type: bool, chart: Ratio, hp: int) -> tuple[float, float]:
    """The HP that a hit takes on average, and the chance that it takes all."""
    amounts = shares(base, own_type, chart).items()
    return sum(min(n, hp) * share for n, share in amounts), sum(share for n, share in amounts if n >= hp)


class _Judge:
    """Orders of one move share most of their worth, so each part is worked out once."""

    def __init__(self, arena: Arena) -> None:
        self._arena, self._outlook = arena, Outlook(arena)
        self._moves = {move.id: move for move in arena.actor.sheet.moves}
        self._effects: dict[tuple[str, int, str | None], tuple[float, float]] = {}
        self._re_entries: dict[float, float] = {}

    def worth(self, order: Order) -> float:
        outlook, is_plain = self._outlook, order.verb == "use" and not order.combo
        move = self._moves[order.name] if is_plain else move_of(self._arena.actor, order)
        me, (worth, later) = outlook.me, self._effects_of(move, None)
        chance, wins = me.chance(move), 1.0
        targets = targets_of(self._arena, move, order)
        for name in targets:
            target, fells = outlook.units[name], 0.0
            if move.power:
                base = base_damage(
                    me.unit.identity.level, move.power, order.manner, me.attack, target.defense
                )
                own_type, chart = move.type in me.unit.sheet.types, target.takes.get(move.type, ONE)
                taken, fells = _outcome(base, own_type, chart, target.hp)
                worth += chance * (taken * target.hp_worth + fells * target.bounty)
            on_target, on_wait = self._effects_of(move, name)
            worth, later, wins = (
                worth + chance * (1 - fells) * on_target,
                later + on_wait,
                wins * chance * fells,
            )
        if move.momentum:
            worth += chance * momentum_worth(outlook, move.momentum)
        if len(targets) < len(outlook.foes_of(me)):
            wins = 0
        re_entry = self._re_entry(later + STYLES[order.manner])
        if worth <= 0:
            # Time saved by achieving nothing could be saved again for ever.
            return worth + min(0, re_entry)
        # After a win there is no wait.
        return worth + wins * 2 * me.turn_worth + (1 - wins) * re_entry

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

    def _reached(self, effect: Effect, target: str | None) -> list[Standing]:
        if (effect.on == "target") != (target is not None):
            return []
        return [self._outlook.units[unit.id] for unit in recipients(self._arena, effect, (target or "",))]

    def _re_entry(self, percent: float) -> float:
        if percent not in self._re_entries:
            self._re_entries[percent] = re_entry_worth(self._outlook, percent)
        return self._re_entries[percent]


def scored(arena: Arena) -> Iterator[tuple[float, Order]]:
    """Every legal order, with its worth over that of Skip."""
    judge = _Judge(arena)
    if not overdrives.is_due(arena):
        yield 0, SKIP
    for order in legal_orders(arena):
        yield judge.worth(order), order


def _any_order(arena: Arena, draw: float) -> Order:
    """The one at this share of `legal_orders`, which take longer to make than a turn takes to play."""
    actor = arena.actor
    if actor.overdrives or arena.momentum:
        orders = list(legal_orders(arena)) or [SKIP]
        return orders[int(draw * len(orders))]
    options: list[tuple[Move, str, Creature | None]] = []
    aims: dict[str, Sequence[Creature | None]] = {}
    for move in actor.sheet.moves:
        if move.uses is None or actor.uses_left(move):
            if move.aim not in aims:
                aims[move.aim] = candidates(arena, move) if is_aimed(move) else (None,)
            options += product((move,), STYLES if move.power else ("",), aims[move.aim])
    if not options:
        return SKIP
    move, style, target = options[int(draw * len(options))]
    return Order("use", move.id, (target.id,) if target else (), style)


def choose(view: View, level: str, seed: int) -> str:
    if level == "random":
        return write(_any_order(view.picture, one_draw(view, seed)))
    rng = stream(view, seed)
    return write(best(scored(view.picture), rng, _BLUR * (level == "easy")))
