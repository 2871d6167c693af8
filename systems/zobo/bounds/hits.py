"""What hits and effects may do to the units. The size of each is asked of the real rules."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from components.effects import ONE, Applied, Effect, Moment, Passive
from components.grid import Square, Strike
from components.units import State
from systems.core.amounts import is_counted
from systems.core.events import BarsChanged, Damaged
from systems.core.world import World
from systems.effects.resolver import PERCENTILE, Cast, statuses_by_id
from systems.effects.shared import Cleanse, Damage, Dispel, GiveStatus, Heal, LiftStatuses
from systems.mechanics.sanity import Drain, Shaken, Soothe, split
from systems.zobo.attacks import strike_unit
from systems.zobo.board import GridUnit
from systems.zobo.bounds.dice import Change, Landing, amount_odds
from systems.zobo.bounds.moves import add_route
from systems.zobo.bounds.state import Field, Room, Routes, Span, UnitBounds
from systems.zobo.effects import EFFECTS, RESOLVER, Charge, ColorDamage
from systems.zobo.geometry import DIRECTIONS, OPPOSITE, ahead, facing, gaps
from systems.zobo.legality import max_charges
from systems.zobo.moving_effects import Pull, Push

# Effects that change HP or SP, and those that nothing later in the same turn depends on.
_ON_BARS = (ColorDamage, Damage, Heal, Soothe, Drain)
_FOR_LATER = tuple(kind for kind in EFFECTS if kind.is_for_later)
# Exactly these classes: a subclass may do anything.
KNOWN_EFFECTS = frozenset({*_ON_BARS, *_FOR_LATER, GiveStatus, Cleanse, Dispel, Charge, Push, Pull})
# With more pairs of squares than this, a shove is taken to go any way.
_MOST_PAIRS = 64
_HIT_WORK = 5


class UnknownEffect(Exception):
    """An effect that may fire has no counterpart here."""


class _Task(NamedTuple):
    effect: Effect
    label: str
    source: UnitBounds
    target: UnitBounds
    doubt: str
    # A unit that may be dead, and has to be alive for it to happen.
    needs: UnitBounds | None


class _Pose(NamedTuple):
    statuses: tuple[Applied, ...]
    hp: int
    mind: State


def _scales(passive: Passive) -> bool:
    return bool(passive.dealt) or passive.taken != ONE


def _poses(unit: UnitBounds, dealing: bool) -> list[_Pose]:
    """The states of a unit in which a hit is largest and smallest."""
    carried = (*unit.grid_unit.passives.own, *[status.passive for status in unit.statuses])
    if not any(map(_scales, carried)):
        return [_Pose((), max(1, unit.hp.most), mind) for mind in sorted(unit.minds)]

    def raises(passive: Passive) -> bool:
        return passive.dealt > 0 if dealing else passive.taken[0] > passive.taken[1]

    statuses = dict.fromkeys(
        tuple(
            Applied(status, 1)
            for status, doubt in unit.statuses.items()
            if not doubt or (_scales(status.passive) and raises(status.passive) == most)
        )
        for most in (True, False)
    )
    full, lowest = unit.grid_unit.health.maximum, max(0 if dealing else 1, unit.hp.least)
    edges = {passive.below * full // 100 for passive, _ in unit.passives() if _scales(passive)}
    points = sorted({unit.hp.most, *(hp for hp in edges if lowest <= hp < unit.hp.most)}, reverse=True)
    return [_Pose(held, hp, mind) for held in statuses for hp in points for mind in sorted(unit.minds)]


def _size_doubt(source: UnitBounds, target: UnitBounds) -> str:
    for unit in (target, source):
        for passive, doubt in unit.passives():
            if doubt and _scales(passive):
                return doubt
    return f"{target.name} may be insane by then" if len(target.minds) > 1 else "its damage may differ"


def _within(bar: Span, changes: Sequence[int], full: int, is_sure: bool) -> Span:
    low, high = min(changes), max(changes)
    if not is_sure:
        low, high = min(0, low), max(0, high)
    least = bar.least + low if low <= 0 else min(full, max(0, bar.least) + low)
    return Span(least, max(0, min(full, bar.most + high)))


class Hits:
    """It changes the units of `world` to measure hits, so that world must be restored afterwards."""

    def __init__(self, world: World, field: Field) -> None:
        self._world, self._field = world, field
        self.landings: list[Landing] = []
        self._agenda: list[_Task] = []
        self._is_hidden = False
        # Hidden attacks are tried in every step, and mostly come to the same.
        self._measured: dict[Hashable, tuple[Change, BarsChanged | None]] = {}
        # For a unit, the HP and SP that each limited source may have taken from it, a try at a time.
        self._ledgers: dict[UnitBounds, dict[Hashable, tuple[list[int], list[int]]]] = defaultdict(dict)

    # Announcing and resolving effects.

    def schedule(
        self, effects: Iterable[Effect], label: str, source: UnitBounds, target: UnitBounds,
        doubt: str, needs: UnitBounds | None = None,
    ) -> None:  # fmt: skip
        self._agenda += [_Task(effect, label, source, target, doubt, needs) for effect in effects]

    def announce(
        self, moment: Moment, unit: UnitBounds, other: UnitBounds, doubt: str, needs: UnitBounds | None = None
    ) -> None:
        for passive, unsure in list(unit.passives()):
            if passive.when != moment:
                continue
            why = doubt or unsure
            if passive.every > 1 or passive.once:
                count = unit.counts.get(passive.key, 0)
                if count is not None and passive.once and count >= passive.every:
                    continue
                is_counted = count is not None and not why and needs in (None, unit)
                unit.counts[passive.key] = count + 1 if count is not None and is_counted else None
                if count is None:
                    why = why or f"{unit.name}'s {passive.name} may not be due"
                elif (count + 1) % passive.every:
                    continue
            self.schedule(passive.effects, passive.name, unit, other, why, needs)

    def resolve(self) -> None:
        agenda, self._agenda = self._agenda, []
        for task in agenda:
            if type(task.effect) not in KNOWN_EFFECTS:
                raise UnknownEffect
            if not isinstance(task.effect, _FOR_LATER):
                recipients = list(self._recipients(task))
                for unit, doubt in recipients:
                    doubt = task.doubt or doubt or self._field.end_doubt(unit)
                    if task.needs and task.needs is not unit:
                        doubt = doubt or f"{task.needs.name} may be dead by then"
                    if unit.hp.most and not unit.dead:
                        self._apply(task, unit, doubt)

    def _recipients(self, task: _Task) -> Iterator[tuple[UnitBounds, str]]:
        on, radius, source = task.effect.on, task.effect.radius, task.source
        living = self._field.living()
        if on in ("self", "target"):
            yield source if on == "self" else task.target, ""
        else:
            for unit in living:
                if not task.effect.spreads_to(unit.side, source.side, unit is source):
                    continue
                apart = _distance(source, unit)
                if radius is None or apart.most <= radius:
                    yield unit, ""
                elif apart.least <= radius:
                    yield unit, (unit if len(unit.places) > 1 else source).place_doubt(self._field.step)

    def _apply(self, task: _Task, unit: UnitBounds, doubt: str) -> None:
        effect, source = task.effect, task.source
        amounts = amount_odds(effect.amount)
        if isinstance(effect, _ON_BARS):
            if not is_counted(effect.amount):
                unit.meddled = unit.meddled or "there are too many dice to count"
            self._land(source, unit, [task], amounts, effect.chance / PERCENTILE, doubt)
            return
        if effect.chance < PERCENTILE:
            doubt = doubt or f"{task.label} has a {effect.chance}% chance"
        if unit.hp.least <= 0:
            doubt = doubt or f"{unit.name} may be dead by then"
        if isinstance(effect, GiveStatus):
            status = self._world.index(statuses_by_id)[effect.status]
            if unit.statuses.get(status) != "":
                unit.statuses[status] = doubt and f"{unit.name} may be {status.passive.name} by then"
        elif isinstance(effect, LiftStatuses):
            for status in [status for status in unit.statuses if status.harmful == effect.lifts_harmful]:
                if doubt:
                    unit.statuses[status] = f"{unit.name} may not be {status.passive.name} by then"
                else:
                    del unit.statuses[status]
        elif isinstance(effect, Charge):
            most = max_charges(unit.sheet)
            charged = {min(most, held + n) for held in unit.charges for n in amounts}
            unit.charges, unit.charged = charged | unit.charges if doubt else charged, most > 0
        else:
            self._shove(task, unit, Span(min(amounts), max(amounts)), doubt)

    def _shove(self, task: _Task, unit: UnitBounds, amount: Span, doubt: str) -> None:
        field, source, pushing = self._field, task.source, isinstance(task.effect, Push)
        if unit is source or unit.sheet.size != (1, 1):
            return
        room, routes = Room(field, unit, field.units), dict(unit.routes) if doubt else Routes()
        is_vague = len(source.places) * len(unit.places) > _MOST_PAIRS
        for (at, on_course), moves in unit.routes.items():
            shoves = {(way, Span(0, amount.most)) for way in DIRECTIONS if is_vague}
            for origin in () if is_vague else source.places:
                offset = gaps(origin, source.sheet.size, at, (1, 1))
                far = amount.most if pushing and offset != (0, 0) else max(0, max(map(abs, offset)) - 1)
                way = facing(*offset) if pushing else OPPOSITE[facing(*offset)]
                shoves.add((way, Span(min(far, amount.least), min(far, amount.most))))
            for way, length in shoves:
                field.work += 1
                for gone in range(length.most + 1):
                    is_open, why = room.at(ahead(at, way, gone + 1))
                    if why or gone >= length.least:
                        add_route(routes, ahead(at, way, gone), moves, on_course and not gone)
                    if not is_open:
                        break
        if routes != unit.routes or len(routes) > 1:
            unit.go(routes, field.stamp)
            unit.unmoved |= unit.places
            if len(unit.places) > 1 or unit.tells:
                unit.displaced = unit.displaced or f"{source.name} may {task.effect.do} {unit.name} first"

    # Hits.

    def strike(self, source: UnitBounds, target: UnitBounds, forms: Sequence[Strike], doubt: str) -> str:
        """`forms` are what the strike may be, weakest first. Returns why it may not count as a hit."""
        if target.dead or not target.hp.most:
            return "it has no target"
        doubt = doubt or self._field.end_doubt(target)
        needs = target if target.may_be_dead or target.hp.least <= 0 else None
        changes = self._land(source, target, forms, {0: 1}, 1, doubt)
        attack = forms[0].attack
        if attack.color == "white" and source.side == target.side and "insane" in target.minds:
            if "ok" not in target.minds:
                return "it is a cure"
            doubt = doubt or f"{target.name} may be insane by then"
        hurts = {change.amount > 0 for change in changes}
        if True in hurts:
            unsure = _size_doubt(source, target) if False in hurts else ""
            self.announce("hurt", target, source, doubt or unsure, needs)
        self.schedule(attack.effects, attack.name, source, target, doubt, needs)
        extra = forms[-1].attack.effects[len(attack.effects) :]
        self.schedule(extra, attack.name, source, target, doubt or "there may be no combo", needs)
        self.announce("hit", source, target, doubt, needs)
        self.resolve()
        return doubt or (f"{target.name} may be dead by then" if needs else "")

    def _land(
        self, source: UnitBounds, target: UnitBounds, forms: Sequence[Strike | _Task],
        amounts: Mapping[int, float], chance: float, doubt: str,
    ) -> list[Change]:  # fmt: skip
        """Change the target's bars by one of some forms of a hit. Returns the extremes of that."""
        cases = [
            (form, dealer, taker)
            for form in forms
            for dealer in _poses(source, True)
            for taker in _poses(target, False)
        ]
        ends = sorted({min(amounts), max(amounts)})
        measured = [[self._measure(source, target, *case, amount) for amount in ends] for case in cases]
        self._field.work += _HIT_WORK * len(cases)
        sizes = {tuple(change for change, _ in row) for row in measured}
        changes = [change for row in sizes for change in row] + ([Change()] if chance < 1 else [])
        may_be_dead = target.may_be_dead or target.hp.least <= 0
        if may_be_dead and True in target.last_stand:
            doubt = doubt or f"{target.name} may be at 0 HP by then"
        before = clamped(target.hp), clamped(target.sp)
        self._shift(target, changes, not doubt)
        if len(sizes) > 1:
            doubt = doubt or _size_doubt(source, target)
        target.meddled = target.meddled or doubt
        event = next((event for row in measured for _, event in reversed(row) if event), None)
        if event and not self._is_hidden:
            odds: dict[Change, float] = defaultdict(float)
            if chance < 1:
                odds[Change()] = 1 - chance
            for amount, share in amounts.items():
                odds[self._measure(source, target, *cases[0], amount)[0]] += share * chance
            step, after = self._field.step, (clamped(target.hp), clamped(target.sp))
            self.landings.append(
                Landing(step, event, dict(odds), doubt, may_be_dead, before, after, target.meddled)
            )
        return changes

    def _measure(
        self, source: UnitBounds, target: UnitBounds, form: Strike | _Task,
        dealer: _Pose, taker: _Pose, amount: int,
    ) -> tuple[Change, BarsChanged | None]:  # fmt: skip
        key = source, target, form, dealer, taker, amount
        return self._measured.get(key) or self._measured.setdefault(key, self._try(*key))

    def _try(
        self, source: UnitBounds, target: UnitBounds, form: Strike | _Task,
        dealer: _Pose, taker: _Pose, amount: int,
    ) -> tuple[Change, BarsChanged | None]:  # fmt: skip
        grid_unit, black_once = target.grid_unit, self._field.board.rules.black_once
        for unit, pose in ((source, dealer), (target, taker)):
            unit.grid_unit.passives.statuses, unit.grid_unit.health.hp, unit.grid_unit.presence.state = pose
        event = self._first_change(form, amount, source.grid_unit, grid_unit)
        if isinstance(event, Damaged):
            hp, sp = split(source.grid_unit, grid_unit, event.damage, event.amount, black_once)
            # Where both halves of Black reach HP, the amount says so already.
            return Change(event.amount, -hp if sp else -event.amount, -sp), event
        if isinstance(event, Shaken):
            return Change(event.amount, 0, -event.amount), event
        # A mend shows only on a bar that has room for it.
        grid_unit.health.hp = 1 if grid_unit.health.maximum > 1 else 0
        if (event := event or self._first_change(form, amount, source.grid_unit, grid_unit)) is None:
            return Change(), None
        return Change(event.amount, 0, event.amount) if event.sp_change else Change(
            event.amount, event.amount
        ), event

    def _first_change(
        self, form: Strike | _Task, amount: int, source: GridUnit, target: GridUnit
    ) -> BarsChanged | None:
        world, seen = self._world, len(self._world.events)
        if target.sanity:
            target.sanity.sp = 0
        if isinstance(form, Strike):
            strike_unit(world, self._field.board, source, target, form)
        else:
            form.effect.apply(world, Cast(form.effect, form.label, source, target, amount, rules=RESOLVER))
        events, world.events[seen:], world.flow.agenda = world.events[seen:], [], ()
        return next((event for event in events if isinstance(event, BarsChanged)), None)

    def _shift(self, unit: UnitBounds, changes: Sequence[Change], is_sure: bool) -> None:
        hp, sp, sanity = unit.hp, unit.sp, unit.grid_unit.sanity
        on_hp = [change.hp for change in changes]
        if hp.least <= 0:
            # A unit at 0 HP takes no healing.
            on_hp.append(min(0, *on_hp))
        unit.hp = _within(hp, on_hp, unit.grid_unit.health.maximum, is_sure)
        if sanity:
            unit.sp = _within(sp, [change.sp for change in changes], sanity.maximum, is_sure)
        unit.wounded |= unit.hp.least < hp.least or unit.sp.least < sp.least
        if unit.hp.least > hp.least or unit.sp.least > sp.least:
            self.forget_limits(unit)

    # What may happen only so often.

    def at_most(self, times: int, key: Hashable, options: Sequence[Callable[[], None]], hidden: bool) -> None:
        """One of some doubtful things may happen now. Of all the calls with one key, only `times` can."""
        units = self._field.units
        before = [(unit.hp.least, unit.sp.least) for unit in units]
        worst: dict[UnitBounds, tuple[int, int]] = {}
        self._is_hidden = hidden
        for option in options:
            option()
            self.resolve()
            for unit, (hp, sp) in zip(units, before, strict=True):
                if (unit.hp.least, unit.sp.least) != (hp, sp):
                    most = worst.get(unit, (0, 0))
                    worst[unit] = max(most[0], hp - unit.hp.least), max(most[1], sp - unit.sp.least)
                    unit.hp, unit.sp = Span(hp, unit.hp.most), Span(sp, unit.sp.most)
        self._is_hidden = False
        for unit, losses in worst.items():
            ledgers = self._ledgers[unit].setdefault(key, ([], []))
            hp, sp = (_enter(ledger, loss, times) for ledger, loss in zip(ledgers, losses, strict=True))
            unit.hp, unit.sp = Span(unit.hp.least - hp, unit.hp.most), Span(unit.sp.least - sp, unit.sp.most)

    def forget_limits(self, unit: UnitBounds) -> None:
        """Its bars have risen, and the losses counted so far may all be still to come."""
        self._ledgers.pop(unit, None)


def clamped(bar: Span) -> Span:
    return Span(max(0, bar.least), bar.most)


def _enter(largest: list[int], loss: int, times: int) -> int:
    """Keep the `times` largest losses. Returns how much their sum grows."""
    largest.append(loss)
    largest.sort(reverse=True)
    return loss - largest.pop() if len(largest) > times else loss


def _distance(one: UnitBounds, other: UnitBounds) -> Span:
    if one is other:
        return Span(0, 0)
    (low, high), (other_low, other_high) = _corners(one.places), _corners(other.places)
    farthest = gaps(low, one.sheet.size, other_high, other.sheet.size)
    farthest_back = gaps(high, one.sheet.size, other_low, other.sheet.size)
    nearest = gaps(*_box(one), *_box(other))
    return Span(max(map(abs, nearest)), max(map(abs, (*farthest, *farthest_back))))


def _corners(squares: Iterable[Square]) -> tuple[Square, Square]:
    xs, ys = zip(*squares, strict=True)
    return (min(xs), min(ys)), (max(xs), max(ys))


def _box(unit: UnitBounds) -> tuple[Square, Square]:
    """The corner and the size of a rectangle around all that it may cover."""
    (left, top), (right, bottom) = _corners(unit.cover)
    return (left, top), (right - left + 1, bottom - top + 1)
