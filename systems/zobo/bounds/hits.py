"""What hits and effects may do to the units."""

from collections.abc import Collection, Iterable, Sequence
from functools import partial

from msgspec.structs import replace

from components.effects import Amount, Effect, Moment, Status
from components.grid import BREAKABLE, DEBRIS, GAPS, Attack, Square, Strike
from systems.core.amounts import is_counted
from systems.core.events import Damaged
from systems.core.pauses import may_pause
from systems.core.world import World
from systems.effects.passives import stacked
from systems.effects.resolver import PERCENTILE, statuses_by_id
from systems.effects.shared import GiveStatus, LiftStatuses
from systems.objectives.effects import Count, Spawn
from systems.zobo.bounds import changes
from systems.zobo.bounds.audience import recipients
from systems.zobo.bounds.bars import Bars, Try, clamped, hp_lost
from systems.zobo.bounds.dice import amount_odds
from systems.zobo.bounds.ledger import Budget
from systems.zobo.bounds.limits import FOR_LATER, KNOWN_EFFECTS, ON_BARS, ON_FIELD
from systems.zobo.bounds.movers import Crash
from systems.zobo.bounds.risks import shade_area
from systems.zobo.bounds.shoves import shove, shoved
from systems.zobo.bounds.sizes import EffectTask, size_doubt
from systems.zobo.bounds.state import Field, Span, UnitBounds
from systems.zobo.effects import Charge, ColorDamage
from systems.zobo.geometry import ahead, body, tile
from systems.zobo.legality import max_charges
from systems.zobo.moving_effects import Shove, Swap, Teleport


def _stack(unit: UnitBounds, status: Status) -> Status:
    """Takes a status from a unit, and returns it with one stack more."""
    held = [each for each in unit.statuses if each.id == status.id]
    for each in held:
        del unit.statuses[each]
    return stacked(status, min(status.most_stacks, max(each.stacks for each in held) + 1))


def _is_idle(source: UnitBounds, target: UnitBounds, attack: Attack) -> bool:
    """Whether a foe's doubtful hit adds nothing to what may already have become of a hero."""
    is_spent = target.may_be_dead and target.hp.least <= 0 and (attack.color == "red" or target.sp.least <= 0)
    if not (is_spent and target.side == "player" and source.side == "enemy") or attack.effects:
        return False
    may_heal = any(ratio[0] < 0 for ratio in target.sheet.resist)
    reactions = (
        p for unit in (source, target) for p, _ in unit.carried() if p.when in ("hit", "hurt") or p.reflects
    )
    return not (may_heal or any(reactions))


class Hits(Bars):
    def __init__(self, world: World, field: Field) -> None:
        super().__init__(world, field)
        self._agenda: list[EffectTask] = []
        # The hero whom a foe's attack is landing on. Its squares speak for all that follows from that.
        self._struck: UnitBounds | None = None
        # The tiles that effects have put units on since the agenda was last empty. A loop of them ends here.
        self._entered: set[object] = set()

    # Announcing and resolving effects.

    def schedule(
        self, effects: Iterable[Effect], label: str, source: UnitBounds, target: UnitBounds,
        doubt: str, needs: UnitBounds | None = None,
    ) -> None:  # fmt: skip
        for effect in effects:
            self._agenda.append(EffectTask(effect, label, source, target, doubt, needs))
            if isinstance(effect, Count) and effect.spends:
                # A passive that is announced before this is resolved may already find it spent.
                self._field.counted.add(effect.name)

    def announce(
        self, moment: Moment, unit: UnitBounds, other: UnitBounds, doubt: str, needs: UnitBounds | None = None
    ) -> None:
        for passive, unsure in list(unit.passives()):
            if passive.when != moment:
                continue
            why = doubt or unsure
            if passive.conditions and not why and not unit.may_meet(passive.conditions)[1]:
                why = f"{unit.name}'s {passive.name} has a condition"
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

    def set_off(
        self, moment: Moment, unit: UnitBounds, before: frozenset[Square] = frozenset(),
        left: frozenset[Square] = frozenset(),
    ) -> None:  # fmt: skip
        """The tiles under a unit, but for `left`. For "enter", `before` is where it may have come from."""
        left |= frozenset(body(min(before), unit.sheet.size)) if len(before) == 1 else frozenset()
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
                        EffectTask(effect, kind.name, unit, unit, why, needs, squares, True)
                        for effect in passive.effects
                    ]

    def _arrive(
        self, unit: UnitBounds, before: frozenset[Square], ends: set[Square], spared: str = ""
    ) -> None:
        """Set off the tiles on which an effect may have put a unit and its parts, but for one kind."""
        field = self._field
        if not (ends and field.board.has_live_tiles):
            return
        if not field.lost:
            self.set_off("enter", unit, before)
            return
        arrivals = {(unit, at, len(unit.headings)) for at in ends} - self._entered
        self._entered |= arrivals
        squares = {square for _, at, _ in arrivals for square in field.shape(unit, at)}
        squares -= changes.squares_that_may_be(field, spared) if spared and not field.laid else set()
        for each in (unit, *field.parts_of(unit)):
            self.set_off("enter", each, left=each.cover - squares)

    def foresee(self, tasks: Iterable[EffectTask], cause: str, key: object) -> None:
        """Effects that may fire, once in the turn. Only those that leave the units alone keep it certain."""
        field, tasks = self._field, list(tasks)
        waiting = [task for task in tasks if self._reaches_units(task, cause)]
        if waiting:
            field.lose_track(cause)
            self.once(
                cause, key, partial(self._agenda.extend, (t._replace(doubt=field.lost) for t in waiting))
            )

    def _reaches_units(self, task: EffectTask, cause: str) -> bool:
        """Takes note of one that does not."""
        field, effect = self._field, task.effect
        if type(effect) not in KNOWN_EFFECTS:
            field.lose_track(cause)
            if type(effect) not in (Teleport, Swap):
                field.leave_out(cause)
                return False
        field.check_keys(effect)
        if isinstance(effect, Count):
            field.counted.add(effect.name)
        elif isinstance(effect, ON_FIELD):
            field.has_spawned |= isinstance(effect, Spawn)
            field.stop_after(cause, partial(self._change_field, task))
        else:
            return not isinstance(effect, FOR_LATER)
        return False

    def _change_field(self, task: EffectTask) -> None:
        field, effect = self._field, task.effect
        units = [unit for unit, _ in recipients(field, task)]
        if not isinstance(effect, Spawn):
            changes.lay(field, task, units)
            return
        for unit in changes.bring(
            self._world, field, task, units, max(amount_odds(effect.amount)) * len(units)
        ):
            self.announce("fight-start", unit, unit, field.lost)

    def resolve(self) -> None:
        field = self._field
        while self._agenda:
            task = self._agenda.pop(0)
            cause = task.label if task.has_no_user else f"{task.source.name}'s {task.label}"
            if self._reaches_units(task, cause):
                field.require_known()
                reached = list(recipients(field, task))
                where = shade_area(field, task, any(doubt for _, doubt in reached))
                for unit, doubt in reached:
                    doubt = task.doubt or doubt or field.end_doubt(unit)
                    if task.needs and task.needs is not unit:
                        doubt = doubt or f"{task.needs.name} may be dead by then"
                    if unit.hp.most and not unit.dead:
                        self._apply(task, unit, doubt, () if unit is self._struck else where)
        self._entered.clear()

    def _apply(
        self, task: EffectTask, unit: UnitBounds, doubt: str, where: Collection[Square] | None
    ) -> None:
        field, effect, source = self._field, task.effect, unit if task.has_no_user else task.source
        self._side_effects += 1
        amounts = amount_odds(effect.amount)
        if isinstance(effect, ON_BARS):
            if not is_counted(effect.amount):
                unit.meddled = unit.meddled or "there are too many dice to count"
            author = task.label if source is unit else source.name
            self._land(source, unit, [task], amounts, effect.chance / PERCENTILE, doubt, where, author)
            return
        if effect.chance < PERCENTILE:
            doubt = doubt or f"{task.label} has a {effect.chance}% chance"
        if unit.hp.least <= 0:
            doubt = doubt or f"{unit.name} may be dead by then"
        if isinstance(effect, GiveStatus):
            status = self._world.index(statuses_by_id)[effect.status]
            field.check_keys(status)
            if status.most_stacks > 1 and any(held.id == status.id for held in unit.statuses):
                field.lose_track(f"a stack of {status.passive.name}")
                status, doubt = _stack(unit, status), field.lost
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
        elif isinstance(effect, Shove):
            mover = shoved(field, unit)
            before = mover.places
            ends, crash = shove(field, task, unit, Span(min(amounts), max(amounts)), doubt)
            if crash:
                self.collide(crash)
            self._arrive(mover, before, ends)
        elif isinstance(effect, Teleport):
            self._arrive(unit, unit.places, changes.teleport(field, task, unit), effect.tile)
        elif changes.swap(field, task, unit):
            for each in (source, unit):
                self._arrive(each, each.places, set(each.places))

    # Hits.

    def strike(self, source: UnitBounds, target: UnitBounds, forms: Sequence[Strike], doubt: str) -> str:
        """`forms` are what the strike may be, weakest first. Returns why it may not count as a hit."""
        may_pause()
        if target.dead or not target.hp.most:
            return "it has no target"
        self._field.require_known()
        doubt = doubt or self._field.end_doubt(target)
        if self._field.is_rough and doubt and _is_idle(source, target, forms[-1].attack):
            return doubt
        needs = target if target.may_be_dead or target.hp.least <= 0 else None
        hp, mirrors = clamped(target.hp), [each for each in target.passives() if each[0].reflects]
        is_shaded = source.is_hostile
        sizes = self._land(source, target, forms, {0: 1}, 1, doubt, () if is_shaded else None)
        attack = forms[0].attack
        if attack.color == "white" and source.side == target.side and "insane" in target.minds:
            if "ok" not in target.minds:
                return "it is a cure"
            doubt = doubt or f"{target.name} may be insane by then"
        hurts = {change.amount > 0 for change in sizes}
        if True in hurts:
            unsure = size_doubt(source, target) if False in hurts else ""
            for mirror, why in mirrors:
                lost = hp_lost(hp, -max(c.hp for c in sizes), -min(c.hp for c in sizes))
                why = why or doubt or unsure or target.death_doubt
                self._take_share(target, source, mirror.name, lost, mirror.reflects, why)
            self.announce("hurt", target, source, doubt or unsure, needs)
        self.schedule(attack.effects, attack.name, source, target, doubt, needs)
        extra = forms[-1].attack.effects[len(attack.effects) :]
        self.schedule(extra, attack.name, source, target, doubt or "there may be no combo", needs)
        self.announce("hit", source, target, doubt, needs)
        self._struck = target if is_shaded else None
        self.resolve()
        self._struck = None
        return doubt or (f"{target.name} may be dead by then" if needs else "")

    def collide(self, crash: Crash) -> None:
        """Hurt whatever may have stopped a unit, and with recoil the unit too."""
        if crash.times:
            tries = [Try(partial(self.collide, crash._replace(times=0)))]
            key = crash.unit, crash.impact.name
            self.at_most(crash.unit.name, key, Budget(crash.times, crash.times), tries, hidden=False)
            return
        field, unit, impact = self._field, crash.unit, crash.impact
        field.require_known()
        doubt = crash.doubt or field.end_doubt(unit)
        front = [
            s
            for at, way in sorted(crash.stops)
            for s in field.shape(unit, ahead(at, way))
            if s not in field.shape(unit, at)
        ]
        others = [
            other for other in field.living() if other is not unit and not other.cover.isdisjoint(front)
        ]
        if crash.recoil:
            where = () if unit is self._struck else [at for at, _ in crash.stops]
            is_soft = any(tile(field.most_walls, at) in GAPS for at in front)
            self.bump(
                unit,
                impact,
                crash.author,
                doubt or ("it may only stop at the edge" if is_soft else ""),
                where,
            )
        for other in others:
            self.bump(
                other,
                impact,
                crash.author,
                doubt or ("" if len(other.places) == 1 else other.place_doubt(field.step)),
                () if crash.is_shaded else front,
            )
        for at in dict.fromkeys(front):
            if tile(field.most_walls, at) in BREAKABLE or at in field.laid:
                is_wall = tile(field.fewest_walls, at) == DEBRIS
                field.wear(
                    at, Span(impact.damage, impact.damage), doubt or ("" if is_wall else "it may be open")
                )

    def bump(
        self, unit: UnitBounds, impact: Attack, author: UnitBounds, doubt: str, where: Collection[Square] = ()
    ) -> None:
        if impact.color == "white" and "insane" in unit.minds:
            self._field.lose_track(f"an impact on {unit.name}")
            doubt = self._field.lost
        if unit.hp.most:
            task = EffectTask(
                ColorDamage(amount=Amount(impact.damage), color=impact.color),
                impact.name,
                unit,
                unit,
                doubt,
                None,
            )
            first = len(self.landings)
            self._land(
                unit,
                unit,
                [task],
                {impact.damage: 1},
                1,
                doubt,
                where,
                impact.name if author is unit else author.name,
            )
            self.landings[first:] = [
                each._replace(event=replace(each.event, giver=author.id))
                if isinstance(each.event, Damaged)
                else each
                for each in self.landings[first:]
            ]
