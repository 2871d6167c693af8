"""What a hero expects of the coming turn: where everyone will stand, and which squares will hurt."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from components.grid import Attack, GridSheet, Square, Tell
from game.ai.zobo.ground import Squares, ground_of
from game.ai.zobo.paths import approach, carried, nearby, planned_track
from game.ai.zobo.sights import sights
from game.ai.zobo.worth import SIDE_EFFECT, hit_worth, weighted_harm
from systems.zobo.board import GridUnit, occupancy
from systems.zobo.damage import strike_loss
from systems.zobo.geometry import Rows, covered
from systems.zobo.legality import left
from systems.zobo.observation import GridObservation
from systems.zobo.swings import planned_attacks
from systems.zobo.tells import guess_plan, hidden_actions, limbs_of, parts_of, stops_of
from systems.zobo.turn import IDLE
from systems.zobo.walking import track

# How much an attack that no tell shows is feared, against one that is told.
UNTOLD_WEIGHT = 0.2
# The chance that a monster is where it was guessed to be: with no tell to go by, after its last tell,
# and after its last tell if it is one that retreats.
GUESSED, STAYS, LINGERS = 0.65, 0.9, 0.25
# The most units of each side that a hero keeps an eye on, beside a chosen target.
WATCHED = 12
Standing = tuple[dict[Square, GridUnit], dict[Square, list[GridUnit]]]


class ToldTurn(NamedTuple):
    """What a monster's tells say of its turn."""

    track: list[Square]
    # The steps in which it is known to act, and those that may hold an attack that has no tell.
    acting: list[int]
    unexplained: list[int]
    spare_moves: int


# The heroes of a turn all read the same tells. Each guess is kept with all that it depends on.
_guesses: dict[object, ToldTurn] = {}


def told_turn(
    rows: Rows, monster: GridUnit, tells: tuple[Tell, ...], parts: list[GridUnit], party: Squares
) -> ToldTurn:
    stops, limbs = (tuple(stops_of(monster, parts)), limbs_of(monster, parts)) if parts else ((), ())
    key = rows, monster.pos.at, monster.sheet, monster.ready.charges, tells, stops, limbs, party
    if (guess := _guesses.get(key)) is None:
        steps = guess_plan(rows, monster.at, monster.sheet, tells, 0, stops, limbs, party).steps
        spare_actions, spare_moves = hidden_actions(monster.at, monster.sheet, tells)
        winding = {tell.step - n for tell in tells for n in range(1, tell.charges - monster.charges + 1)}
        acting = [n for n, action in enumerate(steps, start=1) if action.kind not in IDLE]
        idle = [n for n in range(1, len(steps) + 3) if n not in acting and n not in winding]
        if len(_guesses) > 256:
            _guesses.clear()
        unexplained = idle[: max(0, spare_actions - len(winding))]
        guess = _guesses[key] = ToldTurn(track(rows, monster, steps), acting, unexplained, spare_moves)
    return guess


class Outlook:
    """`reads_tells` follows the tells; `guesses` also predicts what the monsters keep hidden."""

    def __init__(
        self, seen: GridObservation, hero: GridUnit, reads_tells: bool, guesses: bool, target: str = ""
    ) -> None:
        self.observation, self.hero, self.ground = seen, hero, ground_of(seen, hero)
        self._reads_tells, self._guesses = reads_tells, guesses
        self.tracks: dict[str, list[Square]] = {}
        # The harm to expect, by step and square.
        self.danger: dict[int, dict[Square, float]] = defaultdict(dict)
        # The steps in which somebody else is known to move or attack.
        self.open_steps: set[int] = set()
        # For a monster that may not be where its track says: from which step, and the chance that it is.
        self._doubts: dict[str, tuple[int, float]] = {}
        self._standing: dict[int, Standing] = {}
        sides: dict[str, list[GridUnit]] = {"player": [], "enemy": [], "neutral": []}
        for unit in seen.on_field():
            if unit.id != hero.id:
                sides[unit.side].append(unit)
        self.allies, self.monsters, self.things = (self._watched(units, target) for units in sides.values())
        self._party = frozenset([unit.pos.at for unit in (hero, *self.allies)])
        self._parts = [monster for monster in sides["enemy"] if monster.sheet.part_of]
        for monster in self.monsters:
            self._follow_once(monster)
        for thing in self.things:
            self.tracks[thing.id] = [thing.at]
        for ally in self.allies:
            self._follow_ally(ally)
        self._ways = [(each, self.tracks[each.id]) for each in (*self.monsters, *self.things, *self.allies)]
        # The last step in which anything is expected to happen, and in which anyone is expected to move.
        self.horizon = max((*self.open_steps, *self.danger), default=0)
        self.settled = max(map(_last_move, self.tracks.values()), default=0)
        self._later: list[dict[Square, float]] = [{}]
        for step in range(self.horizon, 0, -1):
            now = self.danger.get(step)
            self._later.append(_added(self._later[-1], now) if now else self._later[-1])
        # From this step on, an attack is worth the same.
        self.last_change = max([self.settled, *(since for since, _ in self._doubts.values())])

    def _watched(self, units: list[GridUnit], target: str) -> list[GridUnit]:
        near = nearby(units, self.hero.at, WATCHED)
        return near + [unit for unit in units if unit.id == target and unit not in near] if target else near

    def fear(self, step: int, squares: Iterable[Square], harm: float) -> None:
        danger = self.danger[step]
        for square in squares:
            danger[square] = danger[square] + harm if square in danger else harm

    def _follow_ally(self, ally: GridUnit) -> None:
        seen = self.observation
        self.tracks[ally.id] = way = planned_track(seen, ally)
        if plan := ally.plan:
            self.open_steps.update([n for n, step in enumerate(plan.steps, start=1) if step.kind not in IDLE])
        if self._guesses and plan and ally.sheet.weapon.attack.reach.friendly_fire:
            for step, direction, attack, hits, _ in planned_attacks(ally, plan.steps):
                if attack.reach.friendly_fire:
                    squares = covered(seen.rows, way[step], (1, 1), direction, attack.reach)
                    self.fear(step, squares, hits * hit_worth(seen.rules, ally, self.hero, attack))
        if not self._guesses or ally.state != "insane":
            return
        if ally.sheet.madness == "frenzy":
            others = frozenset(s for other in seen.on_field() if other is not ally for s in other.squares)
            self.tracks[ally.id] = way = approach(
                ground_of(seen, ally), ally, others, left(ally.sheet, ())[1]
            )
            self._suspect(ally, ally.sheet.weapon.attack, range(len(way), ally.sheet.actions + 1))
        elif ally.sheet.madness != "despair":
            self._doubts[ally.id] = 1, LINGERS

    def _follow_once(self, monster: GridUnit) -> list[Square]:
        if monster.id not in self.tracks:
            self._follow(monster)
        return self.tracks[monster.id]

    def _follow(self, monster: GridUnit) -> None:
        seen, sheet, hero = self.observation, monster.sheet, self.hero
        tells = monster.tells if self._reads_tells else ()
        parts = parts_of(monster, self._parts) if self._parts and self._reads_tells else []
        is_told = bool(tells) or any(part.tells for part in parts)
        way, acting, unexplained, spare_moves = told_turn(
            seen.terrain.rows, monster, tells, parts, self._party
        )
        # With the house rule `tells = "all"`, there is nothing to guess.
        if shown := self._reads_tells and monster.queue.plan:
            way, is_told = planned_track(seen, monster), True
            acting = [n for n, action in enumerate(shown.steps, start=1) if action.kind not in IDLE]
            spare_moves = 0
        self.open_steps.update(acting)
        if spare_moves and self._guesses and not monster.held:
            chance = (LINGERS if sheet.habit.retreat else STAYS) if is_told else GUESSED
            self._doubts[monster.id] = len(way), chance
        if sheet.part_of:
            way = carried(monster, self._follow_once(seen.units[sheet.part_of]))
            if sheet.part_of in self._doubts:
                self._doubts[monster.id] = self._doubts[sheet.part_of]
        elif self._guesses and not is_told:
            way = approach(ground_of(seen, monster), monster, self._party, spare_moves)
        self.tracks[monster.id] = way
        harms: dict[object, float] = {}
        for tell in tells:
            if (blow := (tell.color, tell.damage, tell.action.hits)) not in harms:
                loss = tell.action.hits * strike_loss(seen.rules, monster, hero, tell.color, tell.damage)
                harms[blow] = weighted_harm(hero, tell.color, loss) + SIDE_EFFECT
            self.fear(tell.step, tell.squares, harms[blow])
        if not tells:
            first = _last_move(way) + 1
            unexplained = list(range(first, sheet.actions + (first if sheet.part_of else 1)))[:3]
        if self._guesses and unexplained and not shown:
            for attack in _untold_attacks(sheet):
                self._suspect(monster, attack, unexplained)

    def _suspect(self, attacker: GridUnit, attack: Attack, steps: Iterable[int]) -> None:
        seen = self.observation
        harm = UNTOLD_WEIGHT * hit_worth(seen.rules, attacker, self.hero, attack)
        aims = sights(seen.terrain.rows, attacker.sheet.size, attack.reach)[self.tracks[attacker.id][-1]]
        harms = {square: harm * len(ways) for square, ways in aims.items()}
        before: dict[Square, float] = {}
        after = harms
        for step in steps:
            # Steps are often alike, and then one sum serves them all.
            if self.danger[step] != before:
                before, after = self.danger[step], _added(self.danger[step], harms)
            self.danger[step] = after.copy()

    def danger_after(self, step: int) -> dict[Square, float]:
        """The harm to expect on each square in all the steps that follow."""
        return self._later[self.horizon - step if step < self.horizon else 0]

    def certainty(self, unit: GridUnit, step: int) -> float:
        """The chance that a unit is where its track says."""
        since, chance = self._doubts.get(unit.id, (0, 1))
        return chance if step >= since else 1

    def standing(self, step: int) -> Standing:
        """The monster or thing, and the allies, expected on each square after a step."""
        if step > self.settled:
            step = self.settled
        if step not in self._standing:
            self._standing[step] = occupancy(
                [(other, way[step] if step < len(way) else way[-1]) for other, way in self._ways]
            )
        return self._standing[step]

    def blocked(self, step: int) -> set[Square]:
        """The squares that have no room for the hero after a step."""
        (monsters, allies), most = self.standing(step), self.observation.rules.stack
        blocked = set(monsters)
        for at, stack in allies.items():
            if len(stack) >= most:
                blocked.add(at)
        return blocked

    def gaps_in_allies_plans(self) -> set[int]:
        """The steps in which the turn would close on an ally who has orders left."""
        last = max([len(ally.plan.steps) for ally in self.allies if ally.plan], default=0)
        return set(range(1, last)) - self.open_steps


@lru_cache(maxsize=256)
def _untold_attacks(sheet: GridSheet) -> tuple[Attack, ...]:
    attacks = (sheet.weapon.attack, *(each.attack for each in sheet.abilities if each.kind == "attack"))
    return tuple([attack for attack in attacks if attack and not attack.tell])


def _added(first: dict[Square, float], second: dict[Square, float]) -> dict[Square, float]:
    both = first | second
    if len(both) < len(first) + len(second):
        for square, harm in second.items():
            if square in first:
                both[square] = harm + first[square]
    return both


def _last_move(way: list[Square]) -> int:
    step = len(way) - 1
    while step and way[step - 1] == way[step]:
        step -= 1
    return step
