"""What hits and effects may do to the units."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence

from msgspec.structs import replace

from components.effects import Amount, Effect, Moment
from components.grid import BREAKABLE, DEBRIS, GAPS, Attack, Square, Strike
from systems.core.amounts import is_counted
from systems.core.arithmetic import Term
from systems.core.events import Damaged
from systems.core.world import World
from systems.effects.resolver import PERCENTILE, statuses_by_id
from systems.effects.shared import GiveStatus, Kill, LiftStatuses
from systems.objectives.effects import Count, Spawn
from systems.zobo.bounds.audience import recipients
from systems.zobo.bounds.dice import Change, Landing, amount_odds
from systems.zobo.bounds.limits import FOR_LATER, KNOWN_EFFECTS, ON_BARS, ON_FIELD, Unmodelled, require_known
from systems.zobo.bounds.movers import Crash
from systems.zobo.bounds.shoves import shove
from systems.zobo.bounds.sizes import Scales, Task, poses, size_doubt
from systems.zobo.bounds.state import Field, Span, UnitBounds
from systems.zobo.damage import losable
from systems.zobo.effects import Charge, ColorDamage
from systems.zobo.geometry import ahead, body, tile
from systems.zobo.legality import max_charges

_HIT_WORK = 5


def _lost(hp: Span, least: int, most: int) -> Span:
    """The HP that damage of some size takes from a bar."""
    return Span(max(0, min(hp.least, least)), max(0, min(hp.most, most)))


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
        self._agenda: list[Task] = []
        self._is_hidden = False
        self._scales = Scales(world, field)
        # For a unit, the HP and SP that each limited source may have taken from it, a try at a time.
        self._ledgers: dict[UnitBounds, dict[Hashable, tuple[list[int], list[int]]]] = defaultdict(dict)

    # Announcing and resolving effects.

    def schedule(
        self, effects: Iterable[Effect], label: str, source: UnitBounds, target: UnitBounds,
        doubt: str, needs: UnitBounds | None = None,
    ) -> None:  # fmt: skip
        self._agenda += [Task(effect, label, source, target, doubt, needs) for effect in effects]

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

    def set_off(self, moment: Moment, unit: UnitBounds, before: frozenset[Square] = frozenset()) -> None:
        """The tiles under a unit. For "enter", `before` is where it may have come from."""
        left = frozenset(body(min(before), unit.sheet.size)) if len(before) == 1 else frozenset()
        unsure = unit.place_doubt(self._field.step) if len(before) > 1 else ""
        for kind, (squares, doubt) in unit.tiles(left).items():
            for passive in kind.passives:
                if passive.when == moment:
                    is_plain = passive.every == 1 and passive.below == 100
                    may_wait = passive.once or passive.conditions or not is_plain
                    why = doubt or unsure or (f"{kind.name} may not go off" if may_wait else "")
                    why = why or (unit.place_doubt(self._field.step) if len(squares) > 1 else "")
                    needs = unit if unit.may_be_dead or unit.hp.least <= 0 else None
                    self._agenda += [
                        Task(effect, kind.name, unit, unit, why, needs, squares) for effect in passive.effects
                    ]

    def foresee(self, effects: Iterable[Effect], cause: str) -> None:
        """Effects that may fire and are not followed. Only those that leave the units alone get by."""
        for effect in effects:
            if self._reaches_units(effect, cause):
                raise Unmodelled(cause)

    def _reaches_units(self, effect: Effect, cause: str) -> bool:
        """Takes note of one that does not."""
        if type(effect) not in KNOWN_EFFECTS:
            raise Unmodelled(cause)
        require_known(effect)
        if isinstance(effect, Count):
            self._field.counted.add(effect.name)
        elif isinstance(effect, ON_FIELD):
            self._field.has_spawned |= isinstance(effect, Spawn)
            self._field.stop_after(cause)
        else:
            return not isinstance(effect, FOR_LATER)
        return False

    def resolve(self) -> None:
        while self._agenda:
            task = self._agenda.pop(0)
            cause = task.label if task.tile else f"{task.source.name}'s {task.label}"
            if self._reaches_units(task.effect, cause):
                self._field.require_known()
                for unit, doubt in list(recipients(self._field, task)):
                    doubt = task.doubt or doubt or self._field.end_doubt(unit)
                    if task.needs and task.needs is not unit:
                        doubt = doubt or f"{task.needs.name} may be dead by then"
                    if unit.hp.most and not unit.dead:
                        self._apply(task, unit, doubt)

    def _apply(self, task: Task, unit: UnitBounds, doubt: str) -> None:
        effect, source = task.effect, unit if task.tile else task.source
        amounts = amount_odds(effect.amount)
        if isinstance(effect, ON_BARS):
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
            require_known(status)
            if status.most_stacks > 1 and any(held.id == status.id for held in unit.statuses):
                raise Unmodelled(f"a stack of {status.passive.name}")
            if unit.statuses.get(status) != "":
                unit.statuses[status] = doubt and f"{unit.name} may be {status.passive.name} by then"
            unit.note_stuns()
            unit.lost_queue |= (
                any(passive.stuns and not why for passive, why in unit.passives()) and not doubt
            )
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
            before = unit.places
            has_moved, crash = shove(self._field, task, unit, Span(min(amounts), max(amounts)), doubt)
            if crash:
                self.collide(crash)
            if has_moved and self._field.board.has_live_tiles:
                self.set_off("enter", unit, before)

    # Hits.

    def strike(self, source: UnitBounds, target: UnitBounds, forms: Sequence[Strike], doubt: str) -> str:
        """`forms` are what the strike may be, weakest first. Returns why it may not count as a hit."""
        if target.dead or not target.hp.most:
            return "it has no target"
        self._field.require_known()
        doubt = doubt or self._field.end_doubt(target)
        needs = target if target.may_be_dead or target.hp.least <= 0 else None
        hp, mirrors = clamped(target.hp), [each for each in target.passives() if each[0].reflects]
        changes = self._land(source, target, forms, {0: 1}, 1, doubt)
        attack = forms[0].attack
        if attack.color == "white" and source.side == target.side and "insane" in target.minds:
            if "ok" not in target.minds:
                return "it is a cure"
            doubt = doubt or f"{target.name} may be insane by then"
        hurts = {change.amount > 0 for change in changes}
        if True in hurts:
            unsure = size_doubt(source, target) if False in hurts else ""
            for mirror, why in mirrors:
                lost = _lost(hp, -max(c.hp for c in changes), -min(c.hp for c in changes))
                why = why or doubt or unsure or target.death_doubt
                self._take_share(target, source, mirror.name, lost, mirror.reflects, why)
            self.announce("hurt", target, source, doubt or unsure, needs)
        self.schedule(attack.effects, attack.name, source, target, doubt, needs)
        extra = forms[-1].attack.effects[len(attack.effects) :]
        self.schedule(extra, attack.name, source, target, doubt or "there may be no combo", needs)
        self.announce("hit", source, target, doubt, needs)
        self.resolve()
        return doubt or (f"{target.name} may be dead by then" if needs else "")

    def collide(self, crash: Crash) -> None:
        """Hurt whatever may have stopped a unit, and with recoil the unit too."""
        field, unit, impact, size = self._field, crash.unit, crash.impact, crash.unit.sheet.size
        field.require_known()
        doubt = crash.doubt or field.end_doubt(unit)
        front = [
            s
            for at, way in sorted(crash.stops)
            for s in body(ahead(at, way), size)
            if s not in body(at, size)
        ]
        others = [
            other for other in field.living() if other is not unit and not other.cover.isdisjoint(front)
        ]
        if crash.recoil:
            is_soft = any(tile(field.most_walls, at) in GAPS for at in front)
            self.bump(
                unit, impact, crash.author, doubt or ("it may only stop at the edge" if is_soft else "")
            )
        for other in others:
            self.bump(
                other,
                impact,
                crash.author,
                doubt or ("" if len(other.places) == 1 else other.place_doubt(field.step)),
            )
        for at in dict.fromkeys(front):
            if tile(field.most_walls, at) in BREAKABLE:
                is_wall = tile(field.fewest_walls, at) == DEBRIS
                field.wear(
                    at, Span(impact.damage, impact.damage), doubt or ("" if is_wall else "it may be open")
                )

    def bump(self, unit: UnitBounds, impact: Attack, author: UnitBounds, doubt: str) -> None:
        if impact.color == "white" and "insane" in unit.minds:
            raise Unmodelled(f"an impact on {unit.name}")
        if unit.hp.most:
            task = Task(
                ColorDamage(amount=Amount(impact.damage), color=impact.color),
                impact.name,
                unit,
                unit,
                doubt,
                None,
            )
            first = len(self.landings)
            self._land(unit, unit, [task], {impact.damage: 1}, 1, doubt)
            self.landings[first:] = [
                each._replace(event=replace(each.event, giver=author.id))
                if isinstance(each.event, Damaged)
                else each
                for each in self.landings[first:]
            ]

    def _land(
        self, source: UnitBounds, target: UnitBounds, forms: Sequence[Strike | Task],
        amounts: Mapping[int, float], chance: float, doubt: str,
    ) -> list[Change]:  # fmt: skip
        """Change the target's bars by one of some forms of a hit. Returns the extremes of that."""
        kills = isinstance(forms[0], Task) and isinstance(forms[0].effect, Kill)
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
        self._shift(target, changes, not doubt)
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
            lost = _lost(before[0], -max(c.hp for c in changes), -min(c.hp for c in changes))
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
        self._shift(unit, [Change(n, -n) for n in (least, most)], not doubt)
        unit.meddled = unit.meddled or doubt
        if lost.most * percent >= 100 and not self._is_hidden:
            event = Damaged(unit.id, source.id, label, (Term(label, "=", most),), most, 0, 0, None, 0, "red")
            after, odds = (clamped(unit.hp), clamped(unit.sp)), {Change(most, -most): 1.0}
            self.landings.append(
                Landing(self._field.step, event, odds, doubt, may_be_dead, before, after, unit.meddled)
            )
        self._pass_on(source, unit, _lost(before[0], least, most), doubt or unit.death_doubt)

    def _pass_on(self, source: UnitBounds, part: UnitBounds, lost: Span, doubt: str) -> None:
        for owner in self._field.units if part.sheet.shares else ():
            if owner.id == part.sheet.part_of:
                self._take_share(source, owner, part.name, lost, part.sheet.shares, doubt)

    def _shift(self, unit: UnitBounds, changes: Sequence[Change], is_sure: bool) -> None:
        hp, sp, sanity = unit.hp, unit.sp, unit.grid_unit.sanity
        unit.lowest, unit.highest = min(unit.lowest, hp.least), max(unit.highest, hp.most)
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
