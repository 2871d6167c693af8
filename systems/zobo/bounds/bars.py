"""What a hit may do to a unit's bars, and what those add up to that can happen only so often."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from components.grid import Square, Strike
from systems.core.arithmetic import Term
from systems.core.events import Damaged
from systems.core.pauses import may_pause
from systems.core.world import World
from systems.effects.shared import Kill
from systems.zobo.bounds.dice import Change, Landing
from systems.zobo.bounds.ledger import Budget, Ledger, Price
from systems.zobo.bounds.sizes import EffectTask, Scales, poses, size_doubt
from systems.zobo.bounds.state import Field, Span, UnitBounds
from systems.zobo.damage import losable

_HIT_WORK = 5
_ONE_ACTION = Price()


class Try(NamedTuple):
    """One of the things that may happen."""

    run: Callable[[], None]
    price: Price = _ONE_ACTION
    # The moves that it takes to reach each unit, if that is known.
    moves: Mapping[UnitBounds, int] = MappingProxyType({})


def clamped(bar: Span) -> Span:
    return Span(max(0, bar.least), bar.most)


def hp_lost(hp: Span, least: int, most: int) -> Span:
    """The HP that damage of some size takes from a bar."""
    return Span(max(0, min(hp.least, least)), max(0, min(hp.most, most)))


def _within(bar: Span, changes: Sequence[int], full: int, is_sure: bool) -> Span:
    low, high = min(changes), max(changes)
    if not is_sure:
        low, high = min(0, low), max(0, high)
    least = bar.least + low if low <= 0 else min(full, max(0, bar.least) + low)
    return Span(least, max(0, min(full, bar.most + high)))


class Bars:
    """It changes the units of `world` to measure hits, so that world must be restored afterwards."""

    def __init__(self, world: World, field: Field) -> None:
        self._world, self._field = world, field
        self.landings: list[Landing] = []
        self._is_hidden = self._is_trying = False
        # How often something but a strike has changed a bar.
        self._side_effects = 0
        self._scales = Scales(world, field)
        # For a unit, what each limited source may have taken from its HP and from its SP.
        self._ledgers: dict[UnitBounds, dict[Hashable, tuple[Ledger, Ledger]]] = defaultdict(dict)

    def resolve(self) -> None:
        """Apply the effects that are waiting."""
        raise NotImplementedError

    def _shade(self, hero: UnitBounds, where: Collection[Square] | None, author: str, damage: int) -> None:
        if damage > 0:
            self._field.strikes.add(
                author, hero.places if where is None else hero.places.intersection(where), damage
            )

    def _land(
        self, source: UnitBounds, target: UnitBounds, forms: Sequence[Strike | EffectTask],
        amounts: Mapping[int, float], chance: float, doubt: str,
        where: Collection[Square] | None = None, author: str = "",
    ) -> list[Change]:  # fmt: skip
        """Change the target's bars by one of some forms of a hit. Returns the extremes of that.

        A hero's squares are shaded, or only those among `where`.
        """
        author = author or source.name
        kills = isinstance(forms[0], EffectTask) and isinstance(forms[0].effect, Kill)
        dealers, takers = poses(source, None), poses(target, source, kills or bool(target.grid_unit.phases))
        cases = [(form, dealer, taker) for form in forms for dealer in dealers for taker in takers]
        ends = sorted({min(amounts), max(amounts)})
        measured = [
            [self._scales.measure(source, target, *case, amount) for amount in ends] for case in cases
        ]
        self._field.work += _HIT_WORK * len(cases)
        sizes = {tuple(change for change, _ in row) for row in measured}
        changes = [change for row in sizes for change in row] + ([Change()] if chance < 1 else [])
        may_be_dead = target.may_be_dead or target.hp.least <= 0
        if may_be_dead and True in target.last_stand:
            doubt = doubt or f"{target.name} may be at 0 HP by then"
        before = clamped(target.hp), clamped(target.sp)
        unsure = size_doubt(source, target) if len(sizes) > 1 else ""
        if target.side == "player":
            self._shade(target, where, author, max(-min(change.hp, change.sp) for change in changes))
        self._shift(target, changes, not doubt, author)
        doubt = doubt or unsure
        target.meddled = target.meddled or doubt
        event = next((event for row in measured for _, event in reversed(row) if event), None)
        if event and not self._is_hidden:
            odds: dict[Change, float] = defaultdict(float)
            if chance < 1:
                odds[Change()] = 1 - chance
            for amount, share in amounts.items():
                odds[self._scales.measure(source, target, *cases[0], amount)[0]] += share * chance
            step, after = self._field.step, (clamped(target.hp), clamped(target.sp))
            self.landings.append(
                Landing(step, event, dict(odds), doubt, may_be_dead, before, after, target.meddled)
            )
        if target.sheet.shares:
            lost = hp_lost(before[0], -max(c.hp for c in changes), -min(c.hp for c in changes))
            self._pass_on(source, target, lost, doubt or target.death_doubt)
        return changes

    def _take_share(
        self, source: UnitBounds, unit: UnitBounds, label: str, lost: Span, percent: int, doubt: str
    ) -> None:
        """A unit loses a percentage of the HP that another has."""
        if unit.dead or not unit.hp.most:
            return
        least, most = (end * percent // 100 for end in lost)
        if unit.grid_unit.phases:
            unit.grid_unit.health.hp = unit.hp.least
            least = min(least, losable(unit.grid_unit))
            unit.grid_unit.health.hp = unit.hp.most
            most = min(most, losable(unit.grid_unit))
        doubt = doubt or ("" if least == most else "its damage may differ")
        may_be_dead, before = unit.may_be_dead or unit.hp.least <= 0, (clamped(unit.hp), clamped(unit.sp))
        self._side_effects += 1
        if unit.side == "player":
            self._shade(unit, None, source.name, most)
        self._shift(unit, [Change(n, -n) for n in (least, most)], not doubt, source.name)
        unit.meddled = unit.meddled or doubt
        if lost.most * percent >= 100 and not self._is_hidden:
            event = Damaged(unit.id, source.id, label, (Term(label, "=", most),), most, 0, 0, None, 0, "red")
            after, odds = (clamped(unit.hp), clamped(unit.sp)), {Change(most, -most): 1.0}
            self.landings.append(
                Landing(self._field.step, event, odds, doubt, may_be_dead, before, after, unit.meddled)
            )
        self._pass_on(source, unit, hp_lost(before[0], least, most), doubt or unit.death_doubt)

    def _pass_on(self, source: UnitBounds, part: UnitBounds, lost: Span, doubt: str) -> None:
        for owner in self._field.units if part.sheet.shares else ():
            if owner.id == part.sheet.part_of:
                self._take_share(source, owner, part.name, lost, part.sheet.shares, doubt)

    def _shift(self, unit: UnitBounds, changes: Sequence[Change], is_sure: bool, author: str) -> None:
        hp, sp, sanity = unit.hp, unit.sp, unit.grid_unit.sanity
        unit.lowest, unit.highest = min(unit.lowest, hp.least), max(unit.highest, hp.most)
        on_hp = [change.hp for change in changes]
        if hp.least <= 0:
            # A unit at 0 HP takes no healing.
            on_hp.append(min(0, *on_hp))
        unit.hp = _within(hp, on_hp, unit.grid_unit.health.maximum, is_sure)
        if sanity:
            unit.sp = _within(sp, [change.sp for change in changes], sanity.maximum, is_sure)
        if not self._is_trying:
            unit.pay(author, hp.least - unit.hp.least, sp.least - unit.sp.least)
        unit.wounded |= unit.hp.least < hp.least or unit.sp.least < sp.least
        if unit.hp.least > hp.least or unit.sp.least > sp.least:
            self.forget_limits(unit)

    # What may happen only so often.

    def at_most(self, name: str, key: Hashable, budget: Budget, tries: Sequence[Try], hidden: bool) -> None:
        """One of some doubtful things may happen now. All the calls with one key share the budget."""
        may_pause()
        units = self._field.units
        before = [(unit.hp.least, unit.sp.least) for unit in units]
        losses: dict[UnitBounds, list[tuple[int, int, Price]]] = defaultdict(list)
        self._is_hidden, self._is_trying = hidden, True
        for run, price, moves in tries:
            side_effects = self._side_effects
            run()
            self.resolve()
            for unit, (hp, sp) in zip(units, before, strict=True):
                if (unit.hp.least, unit.sp.least) != (hp, sp):
                    # A side effect of a hit on someone nearer may be what reaches it.
                    walk = moves.get(unit, 0) if side_effects == self._side_effects else 0
                    losses[unit].append((hp - unit.hp.least, sp - unit.sp.least, price._replace(moves=walk)))
                    unit.hp, unit.sp = Span(hp, unit.hp.most), Span(sp, unit.sp.most)
        self._is_hidden = self._is_trying = False
        for unit, tried in losses.items():
            if key not in self._ledgers[unit]:
                self._ledgers[unit][key] = Ledger(budget), Ledger(budget)
            on_hp, on_sp = self._ledgers[unit][key]
            hp = on_hp.enter(tuple([(loss, price) for loss, _, price in tried if loss > 0]))
            sp = on_sp.enter(tuple([(loss, price) for _, loss, price in tried if loss > 0]))
            unit.hp, unit.sp = Span(unit.hp.least - hp, unit.hp.most), Span(unit.sp.least - sp, unit.sp.most)
            unit.pay(name, hp, sp)

    def once(self, name: str, key: Hashable, run: Callable[[], None]) -> None:
        """Something that may happen now, if it has not before."""
        self.at_most(name, key, Budget(1, 1), [Try(run)], hidden=False)

    def forget_limits(self, unit: UnitBounds) -> None:
        """Its bars have risen, and the losses counted so far may all be still to come."""
        self._ledgers.pop(unit, None)
