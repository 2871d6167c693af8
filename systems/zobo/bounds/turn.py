"""A whole turn in bounds, in the order of the Processors."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from components.flow import Modded
from components.grid import Ability, Action, Attack, Direction, Square, Strike, Tell
from systems.core.world import World
from systems.effects.passives import recheck
from systems.zobo.attacks import with_combo
from systems.zobo.board import Board
from systems.zobo.bounds.aftermath import break_down, deaths
from systems.zobo.bounds.aims import Aim, aim, aim_anywhere
from systems.zobo.bounds.conditions import may_change
from systems.zobo.bounds.dice import Landing
from systems.zobo.bounds.hits import Hits, clamped
from systems.zobo.bounds.limits import Unmodelled, doubt_about, require_known
from systems.zobo.bounds.moves import Moves, ordered
from systems.zobo.bounds.state import Field, Span, UnitBounds
from systems.zobo.bounds.watch import Watch
from systems.zobo.geometry import DIRECTIONS
from systems.zobo.legality import ability_of, is_move, max_charges
from systems.zobo.moving_effects import Shove
from systems.zobo.swings import attack_of, charge_bonus, charges_after, charges_needed, times_due
from systems.zobo.turn import IDLE

# The step given to what happens after the last one. What happens before the first has step 0.
END_OF_TURN = 1000
# Past this much work the later steps get no bounds. By then so much is open that little could be certain.
MOST_WORK = 4_000
MODDED = "a mod may change this"
_NO_BONUS = Span(0, 0)


class Outlook(NamedTuple):
    """A unit as a step ends."""

    hp: Span
    sp: Span
    dead: bool
    insane: bool
    may_be_dead: bool
    places: frozenset[Square]
    # Why it may not have carried out its order for the step, and why it may have no orders left.
    doubt: str
    stopped: str


class Bounds(NamedTuple):
    landings: list[Landing]
    # By step.
    units: dict[int, dict[str, Outlook]]
    worn: dict[int, dict[Square, Span]]
    # The step and the unit of each known attack that may meet something.
    reaching: set[tuple[int, str]]
    # Why they stop short of the turn's end, if a rule is why. That step has only its first landings.
    doubt: str = ""

    def covers(self, step: int) -> bool:
        """Whether all that could happen in a step is here."""
        return step in self.units or END_OF_TURN in self.units


class OrdersFinal:
    """A notice before a turn is bounded, for a mechanic that adds to the units' plans."""


def bound_turn(world: World, hidden: bool = True) -> Bounds:
    """For a side's sandbox in which every queue is in and nothing has run. The world is left as it was.

    Without `hidden`, the guessed queues are taken at their word, and only the dice are unknown.
    """
    if world.get_component(Modded):
        return Bounds([], {}, {}, set(), MODDED)
    state, seen = world.snapshot(), len(world.events)
    try:
        world.notify(OrdersFinal())
        return _Turn(world, hidden).play()
    except Unmodelled as cause:
        return Bounds([], {}, {}, set(), doubt_about(str(cause)))
    finally:
        world.restore(state)
        del world.events[seen:]


def bound_tell(world: World, tell: Tell, target: str) -> list[Landing] | None:
    """What a told attack and its effects would do to a unit as it is now. None if that is not known."""
    if world.get_component(Modded):
        return None
    state = world.snapshot()
    try:
        return _Turn(world, hidden=False).try_tell(tell, target)
    except Unmodelled:
        return None
    finally:
        world.restore(state)


class _Swing(NamedTuple):
    """An attack that has picked its targets."""

    attacker: UnitBounds
    attack: Attack
    aim: Aim
    hits: int
    bonus: Span
    doubt: str


class _Turn:
    def __init__(self, world: World, hidden: bool) -> None:
        board = world.index(Board)
        recheck(world)
        self._field = Field(board, hidden, may_change)
        require_known((board.rules, *board.terrain.tiles))
        for unit in self._field.units:
            require_known((unit.sheet, *unit.own, *unit.statuses))
        self._hits = Hits(world, self._field)
        self._watch = Watch(world, self._field, self._hits)
        # What may leave a tile once this step's hits have landed.
        self._leaving = ""
        self._bounds = Bounds(self._hits.landings, {}, {}, set())
        self._hidden = hidden
        # What has been aimed, in the order in which it lands.
        self._waiting: list[Callable[[], None]] = []
        # Who may have momentum waiting, each with its doubt.
        self._momentum: dict[UnitBounds, str] = {}
        # Whose combo has been, or may have been, used in this step; and what is on offer to each unit.
        self._combo_tried: dict[UnitBounds, bool] = {}
        self._offers: dict[UnitBounds, str] = {}
        self._doubts: dict[UnitBounds, str] = {}

    def play(self) -> Bounds:
        try:
            self._play()
        except Unmodelled as cause:
            return self._bounds._replace(doubt=doubt_about(str(cause)))
        return self._bounds

    def _play(self) -> None:
        field = self._field
        self._skills("start")
        self._finish()
        self._record()
        known = max(len(unit.plan.steps) for unit in field.units)
        hidden = [unit.hidden for unit in field.units if unit.hidden]
        # Past the known steps, each step takes a hidden action to keep the turn open.
        settled = max(known, *(max_charges(unit.sheet) + 1 for unit in field.units))
        for field.step in range(1, known + sum(queue.actions for queue in hidden) + 1):
            if self._hidden and hidden and field.work > MOST_WORK:
                return
            before = self._summary() if field.step > settled else None
            if not self._step() or (before and self._summary() == before):
                break
        field.step = END_OF_TURN
        field.require_known()
        self._skills("end")
        for unit in field.living():
            self._hits.announce("turn-end", unit, unit, "", unit if unit.may_be_dead else None)
        self._hits.resolve()
        for unit in field.living() if field.board.has_live_tiles else ():
            self._hits.set_off("turn-end", unit)
        self._finish()
        field.is_closing = True
        self._watch.end_tiles(at for at, turns in field.board.terrain.fading if turns <= 1)
        self._watch.check()
        self._record()

    def try_tell(self, tell: Tell, target: str) -> list[Landing]:
        units = {unit.id: unit for unit in self._field.units}
        monster, victim = units[tell.unit], units[target]
        attack = attack_of(monster.sheet, tell.action)
        if attack is None:
            raise Unmodelled(tell.name)
        # It will strike from somewhere else, so nobody's facing is known.
        victim.facings = set(DIRECTIONS)
        strike = Strike(
            monster.grid_unit.entity, attack, tell.damage - attack.damage, victim.grid_unit.entity
        )
        for _ in range(tell.action.hits):
            self._hits.strike(monster, victim, [strike], "")
        return [landing for landing in self._hits.landings if landing.event.unit == target]

    def _summary(self) -> object:
        """What hidden orders can change. Once a step leaves it alone, so will every later one."""
        units = [
            (u.routes, clamped(u.hp), clamped(u.sp), dict(u.statuses), dict(u.counts), u.charges, u.charged)
            for u in self._field.units
        ]
        lives = [(u.may_be_dead, u.last_stand, u.minds) for u in self._field.units]
        marks = [(set(u.facings), u.stopped) for u in self._field.units], len(self._field.counted)
        return units, lives, marks, dict(self._field.worn), dict(self._momentum)

    # One step.

    def _step(self) -> bool:
        """False if the turn has surely closed."""
        field, hits = self._field, self._hits
        field.require_known()
        for unit in field.units:
            unit.note_stuns()
        actions = {unit: action for unit in field.units if (action := ordered(unit, field.step))}
        for unit in [unit for unit, action in actions.items() if action.kind == "wind"]:
            self._spend(unit, actions[unit], unit.stopped or field.closed)
        acting = [unit for unit, action in actions.items() if action.kind not in IDLE]
        acting += [unit for unit in field.living() if unit.hidden and unit.hidden.must_move(field.step)]
        if not self._hidden and any(unit.grid_unit.queue.guessed for unit in field.units):
            # As in the rules, a guess plays every queue out.
            pass
        elif not (acting or any(unit.hidden and unit.hidden.actions for unit in field.living())):
            return False
        elif all(unit.stopped or unit.may_be_dead for unit in acting):
            field.closed = field.closed or f"the turn may end at step {field.step}"
        for unit in field.units:
            self._doubts[unit] = unit.death_doubt or unit.stopped or field.closed or field.end_doubt(unit)
            if (action := actions.get(unit)) and action.kind not in IDLE:
                unit.facings.add(action.direction or "up")
            elif not action and unit.hidden and unit.hidden.moves:
                unit.facings = set(DIRECTIONS)
        self._move()
        self._combo_tried, self._offers = {}, dict(self._momentum)
        for unit in field.living():
            if (action := actions.get(unit)) is None:
                self._hidden_attack(unit)
            elif action.kind not in IDLE and not is_move(unit.sheet, action):
                self._attack(unit, action)
        hits.resolve()
        self._finish()
        self._record()
        return True

    def _move(self) -> None:
        field, moves = self._field, Moves(self._field)
        starts = [(unit, unit.places) for unit in field.living()] if field.board.has_live_tiles else []
        field.is_moving = True
        moves.monsters(yielding=False)
        if self._dash_effects(moves, dodging=True):
            moves.shoved()
        moves.note_stops()
        moves.players()
        self._dash_effects(moves, dodging=False)
        moves.monsters(yielding=True)
        field.is_moving = False
        for unit, before in starts:
            if unit.since.most == field.stamp:
                self._hits.set_off("enter", unit, before)
        self._hits.resolve()
        field.require_known()

    def _dash_effects(self, moves: Moves, dodging: bool) -> bool:
        """Returns whether any may have shoved somebody."""
        shoves = False
        for unit, action, doubt in moves.dashes(dodging):
            move = ability_of(unit.sheet, action)
            self._hits.schedule(move.effects, move.name, unit, unit, doubt or unit.death_doubt)
            shoves |= any(isinstance(effect, Shove) for effect in move.effects)
        self._hits.resolve()
        self._field.require_known()
        return shoves

    def _spend(self, unit: UnitBounds, action: Action, doubt: str) -> None:
        after = {charges_after(unit.sheet, charges, (action,)) for charges in unit.charges}
        unit.charges = after | unit.charges if doubt else after

    def _attack(self, unit: UnitBounds, action: Action) -> None:
        field, weapon = self._field, unit.sheet.weapon
        doubt, charges = unit.death_doubt or unit.stopped or field.closed, unit.charges
        if tell := unit.tells.get(field.step):
            # Charges that its tells did not count on may set off a swing that spends them all.
            charges = (
                set(range(max_charges(unit.sheet) + 1)) if unit.charged and unit.hidden else {tell.charges}
            )
        needed = charges_needed(unit.sheet, action)
        self._spend(unit, action, doubt)
        if max(charges) < needed:
            return
        if min(charges) < needed:
            self._doubts[unit] = doubt = doubt or f"{unit.name} may lack the charges"
        self._hits.announce("declare", unit, unit, doubt)
        directions = [action.direction or "up"]
        if action.kind == "use":
            self._perform(unit, ability_of(unit.sheet, action), directions, doubt)
            return
        if not doubt:
            unit.facings = set(directions)
        bonus = Span(charge_bonus(weapon, max(needed, min(charges))), charge_bonus(weapon, max(charges)))
        self._aim(unit, weapon.attack, directions, doubt, action.hits, bonus)
        for special in weapon.specials:
            times = [times_due(special, n, action.hits) for n in unit.swings]
            self._aim(unit, special.attack, directions, doubt, min(times))
            unsure = doubt or f"{special.attack.name} may not be due"
            self._aim(unit, special.attack, directions, unsure, max(times) - min(times))
        swings = {n + action.hits for n in unit.swings}
        unit.swings = swings | unit.swings if doubt else swings

    def _perform(
        self, unit: UnitBounds, ability: Ability, directions: Sequence[Direction], doubt: str
    ) -> None:
        if ability.aimed:
            unit.facings.update(directions)
        if ability.attack:
            self._aim(unit, ability.attack, directions, doubt)
        else:
            self._hits.schedule(ability.effects, ability.name, unit, unit, doubt)

    def _aim(
        self, unit: UnitBounds, attack: Attack, directions: Sequence[Direction],
        doubt: str, hits: int = 1, bonus: Span = _NO_BONUS,
    ) -> None:  # fmt: skip
        if hits:
            self._leaving = self._leaving or (attack.leaves and attack.name)
            swing = _Swing(unit, attack, aim(self._field, unit, attack, directions), hits, bonus, doubt)
            self._waiting.append(partial(self._land, swing))
            if any(swing.aim):
                self._bounds.reaching.add((self._field.step, unit.id))

    def _hidden_attack(self, unit: UnitBounds) -> None:
        field, queue, sheet, weapon = self._field, unit.hidden, unit.sheet, unit.sheet.weapon
        if not (queue and queue.may_attack(field.step) and unit.unmoved) or unit.lost_queue:
            return
        doubt, places = f"{unit.name} may attack unseen", frozenset(unit.unmoved & unit.places)
        most = max_charges(sheet) if unit.charged else unit.grid_unit.ready.charges + field.step - 1
        has_tells = queue.is_told and "ok" in unit.minds and not unit.charged

        def swing(attack: Attack, bonus: int = 0) -> _Swing:
            self._leaving = self._leaving or (attack.leaves and attack.name)
            return _Swing(
                unit, attack, aim_anywhere(field, unit, attack, places, doubt), 1, Span(0, bonus), doubt
            )

        plain, named, may_declare = [], [], False
        if most >= weapon.wind_up[0] and not (has_tells and weapon.attack.tell):
            plain = [swing(weapon.attack, charge_bonus(weapon, most))]
            plain += [swing(special.attack) for special in weapon.specials]
            unit.swings |= {n + more for n in unit.swings for more in range(1, max(1, weapon.flurry) + 1)}
        for ability in queue.abilities:
            if ability.kind == "attack" and most >= ability.wind_up:
                if not ability.attack:
                    self._hits.schedule(ability.effects, ability.name, unit, unit, doubt)
                    may_declare = True
                elif not (has_tells and ability.attack.tell):
                    named.append([swing(ability.attack)])
        if plain or named or may_declare:
            unit.facings = set(DIRECTIONS)
            self._hits.announce("declare", unit, unit, doubt)
        for options in ([plain, *named], *[[plain]] * (min(weapon.flurry, queue.attacks) - 1)):
            if tries := [
                partial(self._land, *swings) for swings in options if any(any(s.aim) for s in swings)
            ]:
                self._waiting.append(partial(self._hits.at_most, queue.attacks, unit, tries, hidden=True))

    def _skills(self, timing: str) -> None:
        field = self._field
        self._offers = {}
        for unit in field.living():
            self._doubts[unit] = unit.death_doubt or field.end_doubt(unit)
            for skill in unit.sheet.abilities + unit.sheet.mad_abilities:
                if skill.kind != "skill" or skill.timing != timing:
                    continue
                order = next((order for order in unit.plan.skills if order.ability == skill.id), None)
                if order and not unit.lost_queue:
                    ways = DIRECTIONS if unit.hidden and skill.aimed else [order.direction or "up"]
                    self._perform(unit, skill, ways, unit.death_doubt or unit.stopped)
                elif unit.hidden and skill in unit.hidden.abilities and not unit.lost_queue:
                    self._perform(unit, skill, DIRECTIONS, f"{unit.name} may use {skill.name}")
                if skill.every and field.board.clock.turn % skill.every == 0:
                    may_hold, holds = unit.may_meet(skill.conditions)
                    if may_hold:
                        unsure = "" if holds else f"{skill.name} has a condition"
                        self._perform(unit, skill, ["up"], unit.death_doubt or unsure)

    # Landing, and what follows every phase.

    def _land(self, *swings: _Swing) -> None:
        lends_momentum = "momentum" in self._field.board.rules.mix
        for unit, attack, aimed, hits, bonus, doubt in swings:
            for _ in range(hits):
                for target, unsure in aimed.units.items():
                    why = unsure or doubt
                    forms = [
                        Strike(unit.grid_unit.entity, attack, n, target.grid_unit.entity)
                        for n in sorted({*bonus})
                    ]
                    builds = lends_momentum and target.side != unit.side and "ok" in unit.minds
                    if builds:
                        forms = list(self._with_combo(unit, forms, why or target.death_doubt))
                    missed = self._hits.strike(unit, target, forms, why)
                    if builds and self._momentum.get(unit) != "":
                        self._momentum[unit] = missed or unit.stopped
                for at, unsure in aimed.walls.items():
                    self._field.require_known()
                    damage = Span(attack.damage + bonus.least, attack.damage + bonus.most)
                    self._field.wear(at, damage, doubt or unsure or self._field.end_doubt(unit))

    def _with_combo(self, unit: UnitBounds, forms: list[Strike], doubt: str) -> Iterator[Strike]:
        """A unit's first strike of a step on a foe spends an ally's momentum, if there is any."""
        combo, tried = unit.sheet.combo, self._combo_tried.get(unit)
        makers = [
            maker
            for maker in self._offers
            if combo
            and maker.side == unit.side
            and maker is not unit
            and combo.needs in (None, maker.sheet.makes)
        ]
        self._combo_tried[unit] = bool(tried) or not doubt
        if tried or not (combo and makers):
            yield from forms
            return
        is_sure = tried is None and not doubt and not all(self._offers[maker] for maker in makers)
        for maker in makers:
            # All combos are paid before any hit lands, so momentum made in this step is not among them.
            self._offers[maker] = self._momentum[maker] = "there may be no combo"
            if is_sure and len(makers) == 1:
                del self._offers[maker]
                if maker not in self._combo_tried:
                    del self._momentum[maker]
        if not is_sure:
            yield from forms
        yield from (with_combo(strike, combo) for strike in forms)

    def _finish(self) -> None:
        field = self._field
        self._hits.resolve()
        waiting, self._waiting = self._waiting, []
        if waiting:
            field.require_known()
        for land in waiting:
            land()
        if self._leaving:
            field.stop_after(self._leaving)
        deaths(field, self._hits)
        for unit in field.living():
            break_down(unit)
        field.break_terrain()
        self._watch.check()

    def _record(self) -> None:
        field = self._field
        self._bounds.worn[field.step] = dict(field.worn)
        self._bounds.units[field.step] = {
            unit.id: Outlook(
                clamped(unit.hp), clamped(unit.sp), unit.dead, "ok" not in unit.minds, unit.may_be_dead,
                unit.places, self._doubts.get(unit, ""),
                unit.death_doubt or unit.stopped or field.end_doubt(unit),
            )
            for unit in field.units
        }  # fmt: skip
