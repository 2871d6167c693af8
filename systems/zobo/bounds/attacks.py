"""The attacks and skills of a turn in bounds: they are aimed, and then they land."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from components.grid import Ability, Action, Attack, Direction, Square, Strike
from systems.core.pauses import may_pause
from systems.zobo.attacks import with_combo
from systems.zobo.bounds.aims import Aim, aim, aim_anywhere, zone_of
from systems.zobo.bounds.bars import Try
from systems.zobo.bounds.changes import squares_that_may_be
from systems.zobo.bounds.hits import Hits
from systems.zobo.bounds.ledger import Budget, Price
from systems.zobo.bounds.state import Field, Span, UnitBounds
from systems.zobo.geometry import DIRECTIONS
from systems.zobo.legality import ability_of, max_charges
from systems.zobo.swings import charge_bonus, charges_after, charges_needed, times_due
from systems.zobo.terrain import FLOOR_TILE, tile_named

_NO_BONUS = Span(0, 0)


class _Swing(NamedTuple):
    """An attack that has picked its targets."""

    attacker: UnitBounds
    attack: Attack
    aim: Aim
    hits: int
    bonus: Span
    doubt: str


class Attacks:
    def __init__(self, field: Field, hits: Hits, reaching: set[tuple[int, str]]) -> None:
        """It adds to `reaching` the step and the unit of each known attack that may meet something."""
        self._field, self._hits, self._reaching = field, hits, reaching
        # The attacks that may leave a tile once this step's hits have landed, with their squares.
        self._leaving: list[tuple[UnitBounds, Attack, frozenset[Square]]] = []
        # What has been aimed, in the order in which it lands.
        self._waiting: list[Callable[[], None]] = []
        # Who may have momentum waiting, each with its doubt.
        self.momentum: dict[UnitBounds, str] = {}
        # Whose combo has been, or may have been, used in this step; and what is on offer to each unit.
        self._combo_tried: dict[UnitBounds, bool] = {}
        self._offers: dict[UnitBounds, str] = {}
        # Why each unit may not have carried out its order for the step.
        self.doubts: dict[UnitBounds, str] = {}

    def open_step(self) -> None:
        self._combo_tried, self._offers = {}, dict(self.momentum)

    def land(self) -> None:
        field = self._field
        waiting, self._waiting = self._waiting, []
        if waiting:
            field.require_known()
        for land in waiting:
            land()
        leaving, self._leaving = self._leaving, []
        for unit, attack, squares in leaving:
            field.stop_after(f"{unit.name}'s {attack.name}", partial(self._leave, squares, attack.leaves))

    def _leave(self, squares: frozenset[Square], name: str) -> None:
        field = self._field
        floor = squares_that_may_be(field, FLOOR_TILE) | {at for at, hp in field.worn.items() if not hp.least}
        field.may_lay(sorted(squares & floor), tile_named(field.board.terrain, name))

    def _cover(self, unit: UnitBounds, attack: Attack, squares: frozenset[Square], damage: int) -> None:
        """Note the squares that an attack may cover."""
        if attack.leaves:
            self._leaving.append((unit, attack, squares))
        if unit.is_hostile:
            self._field.shade(unit, attack.name, squares, damage)

    def spend(self, unit: UnitBounds, action: Action, doubt: str) -> None:
        after = {charges_after(unit.sheet, charges, (action,)) for charges in unit.charges}
        unit.charges = after | unit.charges if doubt else after

    def attack(self, unit: UnitBounds, action: Action) -> None:
        may_pause()
        field, weapon = self._field, unit.sheet.weapon
        doubt, charges = unit.death_doubt or unit.stopped or field.closed, unit.charges
        if tell := unit.tells.get(field.step):
            # Charges that its tells did not count on may set off a swing that spends them all.
            charges = (
                set(range(max_charges(unit.sheet) + 1)) if unit.charged and unit.hidden else {tell.charges}
            )
        needed = charges_needed(unit.sheet, action)
        self.spend(unit, action, doubt)
        if max(charges) < needed:
            return
        if min(charges) < needed:
            self.doubts[unit] = doubt = doubt or f"{unit.name} may lack the charges"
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
            if attack.leaves or unit.is_hostile:
                squares = zone_of(self._field, unit, attack, unit.places, tuple(directions))
                self._cover(unit, attack, squares, (attack.damage + bonus.most) * hits)
            swing = _Swing(unit, attack, aim(self._field, unit, attack, directions), hits, bonus, doubt)
            self._waiting.append(partial(self._land, swing))
            if any(swing.aim):
                self._reaching.add((self._field.step, unit.id))

    def hidden_attack(self, unit: UnitBounds) -> None:
        field, queue, sheet, weapon = self._field, unit.hidden, unit.sheet, unit.sheet.weapon
        if not (queue and queue.may_attack(field.step) and unit.unmoved) or unit.lost_queue:
            return
        doubt = f"{unit.name} may attack unseen"
        stored = max_charges(sheet) if unit.charged else unit.grid_unit.ready.charges
        has_tells = queue.is_told and "ok" in unit.minds and not unit.charged
        # The fewest moves to each square that it can attack from.
        walks: dict[Square, int] = {}
        for (at, _), moves in unit.routes.items():
            if at in unit.unmoved:
                walks[at] = min(moves, walks.get(at, moves))

        def stands(needed: int) -> dict[Square, int]:
            """Those that leave it the steps and the actions for an attack's Wind Ups."""
            winds = max(0, needed - stored)
            spare = min(field.step - 1, queue.actions - 1) - winds
            return {at: moves for at, moves in walks.items() if moves <= spare and winds < queue.attacks}

        def price(needed: int, once: str = "") -> Price:
            return Price(once=once) if unit.charged else Price(1 + needed, 0, min(needed, stored), once)

        plain, named, may_declare = [], [], False
        flurry = max(1, min(weapon.flurry, queue.attacks))
        if not (has_tells and weapon.attack.tell) and (places := stands(weapon.wind_up[0])):
            bonus = charge_bonus(weapon, stored + min(field.step, queue.attacks) - 1)
            attacks = [(weapon.attack, bonus), *((special.attack, 0) for special in weapon.specials)]
            plain = [self._try(unit, attacks, places, price(weapon.wind_up[0]), flurry)]
            unit.swings |= {n + more for n in unit.swings for more in range(1, max(1, weapon.flurry) + 1)}
        for ability in queue.abilities:
            if ability.kind == "attack" and (places := stands(ability.wind_up)):
                if not ability.attack:
                    self._hits.schedule(ability.effects, ability.name, unit, unit, doubt)
                    may_declare = True
                elif not (has_tells and ability.attack.tell):
                    cost = price(ability.wind_up, ability.id if ability.cooldown else "")
                    named.append(self._try(unit, [(ability.attack, 0)], places, cost))
        if plain or named or may_declare:
            unit.facings = set(DIRECTIONS)
            self._hits.announce("declare", unit, unit, doubt)
        budget = Budget(queue.attacks, queue.actions)
        for options in (plain + named, *[plain] * (flurry - 1)):
            if tries := [each for each in options if each]:
                self._waiting.append(partial(self._hits.at_most, unit.name, unit, budget, tries, hidden=True))

    def _try(
        self, unit: UnitBounds, attacks: Sequence[tuple[Attack, int]], places: Mapping[Square, int],
        price: Price, hits: int = 1,
    ) -> Try | None:  # fmt: skip
        """A hidden action's attacks, each with its most bonus. None if they could meet nothing."""
        may_pause()
        field, doubt, everywhere = self._field, f"{unit.name} may attack unseen", frozenset(places)
        swings, moves = [], dict[UnitBounds, int]()
        for attack, bonus in attacks:
            self._cover(
                unit, attack, zone_of(field, unit, attack, everywhere), (attack.damage + bonus) * hits
            )
            aimed = aim_anywhere(field, unit, attack, everywhere, doubt)
            swings.append(_Swing(unit, attack, aimed, 1, Span(0, bonus), doubt))
            for walk in sorted(set(places.values())) if aimed.units else ():
                zone = zone_of(field, unit, attack, frozenset([at for at in places if places[at] == walk]))
                for target in aimed.units:
                    if walk < moves.get(target, walk + 1) and not zone.isdisjoint(target.cover):
                        moves[target] = walk
        return Try(partial(self._land, *swings), price, moves) if any(any(s.aim) for s in swings) else None

    def skills(self, timing: str) -> None:
        field = self._field
        self._offers = {}
        for unit in field.living():
            self.doubts[unit] = unit.death_doubt or field.end_doubt(unit)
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

    def _land(self, *swings: _Swing) -> None:
        may_pause()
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
                    if builds and self.momentum.get(unit) != "":
                        self.momentum[unit] = missed or unit.stopped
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
            self._offers[maker] = self.momentum[maker] = "there may be no combo"
            if is_sure and len(makers) == 1:
                del self._offers[maker]
                if maker not in self._combo_tried:
                    del self.momentum[maker]
        if not is_sure:
            yield from forms
        yield from (with_combo(strike, combo) for strike in forms)
