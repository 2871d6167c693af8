"""What a unit could do next, after the steps that it has so far. The likeliest come first."""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate, chain, zip_longest
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from components.grid import BREAKABLE, STRUCTURE, Ability, Action, Attack, Direction, Plan, Square
from game.ai.zobo.ground import MOVES
from game.ai.zobo.monsters.beats import order_for
from game.ai.zobo.trials.aims import Aim, places_of
from game.ai.zobo.trials.trial import Course, PlanTrial
from systems.zobo.board import GridUnit
from systems.zobo.geometry import DIRECTIONS, ahead, body, covered, fits, steps_apart, tile
from systems.zobo.legality import is_move, left, spent
from systems.zobo.notation import DELAY, WIND_UP
from systems.zobo.observation import GridObservation
from systems.zobo.swings import charges_after, charges_needed, swings
from systems.zobo.terrain import tile_at
from systems.zobo.walking import landing

Steps = tuple[Action, ...]
# What a square costs, when walks are ranked, for each told attack on it and for being a hazard.
DANGER = 8


class _Strike(NamedTuple):
    ability: Ability | None
    attack: Attack
    direction: Direction
    # Units by id, and tiles by square.
    targets: frozenset[str | Square]


class Sequels:
    """`abilities` is what it may use, with None for its weapon. A monster makes all the attacks, in order."""

    def __init__(
        self, seen: GridObservation, unit: GridUnit, abilities: Sequence[Ability | None], aim: Aim | None,
        trial: PlanTrial, rng: Random,
    ) -> None:  # fmt: skip
        self._seen, self._unit, self._sheet, self._aim, self._rng = seen, unit, unit.sheet, aim, rng
        self._plan, self._terrain = trial.plan, trial.terrain if trial.plan.steps else seen.terrain
        used = {action.ability for action in trial.plan.steps}
        self._abilities = [
            each for each in abilities if not (each and each.id in used and (each.cooldown or each.tier))
        ]
        self._course, self._done = Course(trial, seen.units, unit.id), len(trial.plan.steps)
        self._at = self._course.at(unit.id, self._done)
        self._spare = left(self._sheet, trial.plan.steps)
        self._bodies: dict[int, dict[Square, str]] = {}
        self._told = (
            {(tell.step, at) for tell in seen.tells for at in tell.squares}
            if unit.side == "player"
            else set()
        )
        # Attacks at the end of the plan may be given up for moves.
        self._routes = self._find_routes(
            0 if unit.held else self._sheet.max_moves - spent(self._sheet, trial.plan.steps)[0]
        )

    def __iter__(self) -> Iterator[Plan]:
        """Strikes and walks by turns."""
        pairs = zip_longest(chain(self._strikes(), self._dashes()), self._walks())
        return (replace(self._plan, steps=steps) for pair in pairs for steps in pair if steps is not None)

    def _others(self, step: int) -> dict[Square, str]:
        """Who covers each square after a step, but for the unit, its parts, and heroes among heroes."""
        step = min(step, self._course.settled + 1) if step > self._done + 1 else step
        if step not in self._bodies:
            own, units = self._unit, self._seen.units
            self._bodies[step] = {
                square: name
                for name, at in self._course.standing(step).items()
                if own.id not in (name, units[name].sheet.part_of)
                and not own.side == units[name].side == "player"
                for square in body(at, units[name].sheet.size)
            }
        return self._bodies[step]

    def _has_room(self, at: Square, step: int) -> bool:
        size = self._sheet.size
        return fits(self._terrain.rows, at, size, self._sheet.footing) and self._others(
            step
        ).keys().isdisjoint(body(at, size))

    def _is_eventful(self, at: Square) -> bool:
        if self._sheet.flies:
            return False
        tiles = (tile_at(self._terrain, square) for square in body(at, self._sheet.size))
        return any(each and any(passive.when == "enter" for passive in each.passives) for each in tiles)

    def _find_routes(self, most: int) -> dict[Square, Steps]:
        """A shortest way to each square: clear of told attacks and of tiles that act, if there is one."""
        found: dict[Square, Steps] = {}
        for is_careful in (True, False):
            ways: dict[Square, Steps] = {self._at: ()}
            frontier = deque([self._at])
            while frontier:
                at = frontier.popleft()
                step = self._done + len(ways[at]) + 1
                if len(ways[at]) >= min(most, self._sheet.actions) or (
                    is_careful and at != self._at and self._is_eventful(at)
                ):
                    continue
                for direction in DIRECTIONS:
                    to = ahead(at, direction)
                    if (
                        to not in ways
                        and self._has_room(to, step)
                        and not (is_careful and (step, to) in self._told)
                    ):
                        ways[to] = (*ways[at], MOVES[direction])
                        frontier.append(to)
            found = ways | found
        return dict(sorted(found.items(), key=lambda pair: len(pair[1])))

    # Attacks

    def _strikes(self) -> Iterator[Steps]:
        """One for each attack, direction and set of targets. Other squares and single blows come last."""
        later: list[Steps] = []
        found: dict[_Strike, list[Steps]] = {}
        for ability in dict.fromkeys(
            each for each in self._abilities if each is None or each.kind == "attack"
        ):
            attack = ability.attack if ability else self._sheet.weapon.attack
            for at, route in self._routes.items() if attack else ():
                if min(self._spare[0] - len(route), self._spare[2]) <= 0 or len(route) > self._spare[1]:
                    continue
                for direction in DIRECTIONS if not ability or ability.aimed else DIRECTIONS[:1]:
                    assert attack
                    waits, targets = self._first_hit(attack, at, direction, self._done + len(route) + 1)
                    if targets:
                        steps = (*self._plan.steps, *route, *[DELAY] * waits)
                        found.setdefault(_Strike(ability, attack, direction, targets), []).append(steps)
        for strike in sorted(found, key=self._interest):
            (ability, attack, direction, targets), ways = strike, found[strike]
            yield self._with_blows(ways[0], ability, direction)
            if attack.effects or any(
                isinstance(t, tuple) or self._seen.units[t].side == "neutral" for t in targets
            ):
                later.append(self._with_blows(ways[0], ability, direction, once=True))
            if attack.reach.range > 1 or len(ways) > 1:
                later += [self._with_blows(way, ability, direction) for way in ways[1:3]]
        yield from later

    def _interest(self, strike: _Strike) -> tuple[bool, int]:
        targets = strike.targets
        is_aim = self._aim and (self._aim.unit in targets or not targets.isdisjoint(self._aim.in_the_way))
        return not is_aim, -len(targets)

    def _first_hit(
        self, attack: Attack, at: Square, direction: Direction, step: int
    ) -> tuple[int, frozenset[str | Square]]:
        """The steps to wait until an attack from a square meets something, and what it meets."""
        squares = covered(self._terrain.rows, at, self._sheet.size, direction, attack.reach)
        for waits in range(max(0, self._course.settled - step) + 1):
            others = self._others(step + waits)
            met: list[str | Square] = [others[square] for square in squares if square in others]
            met = [name for name in met if self._seen.units[str(name)].side != self._unit.side]
            met += [square for square in squares if self._is_worth_breaking(square)]
            if met:
                return waits, frozenset(met)
        return 0, frozenset()

    def _is_worth_breaking(self, at: Square) -> bool:
        if tile(self._terrain.rows, at) not in BREAKABLE + STRUCTURE:
            return False
        kind = tile_at(self._terrain, at)
        return bool(kind and (kind.passives or kind.becomes != "floor")) or bool(
            self._aim and at in self._aim.in_the_way
        )

    def _with_blows(
        self, steps: Steps, first: Ability | None, direction: Direction, once: bool = False
    ) -> Steps:
        """With an attack, and unless `once` all that can follow it in the same direction."""
        sheet, order = self._sheet, [first]
        if self._unit.side == "enemy":
            order = [each for each in self._abilities if each is None or each.kind == "attack"]
        elif not once:
            order += [None] * sheet.max_attacks
        for ability in order[:1] if once else order:
            charges, room = charges_after(sheet, self._unit.charges, steps), left(sheet, steps)[2]
            if ability is None and self._unit.side == "player" and not once:
                return (*steps, *swings(sheet.weapon, charges, room, direction))
            action = order_for(ability, direction)
            if (winding := max(0, charges_needed(sheet, action) - charges)) >= room:
                break
            steps = (*steps, *[WIND_UP] * winding, action)
        return steps

    # Moves

    def _dashes(self) -> Iterator[Steps]:
        """Those that reach a square that no walk does, or run into someone."""
        met: set[object] = set()
        for move in (each for each in self._abilities if each and each.kind == "move"):
            for at, route in self._routes.items():
                step = self._done + len(route) + 1
                for direction in DIRECTIONS if len(route) < self._spare[1] else ():
                    action = Action("use", direction, ability=move.id)
                    has_room = partial(self._has_room, step=step)
                    to = landing(self._terrain.rows, self._sheet, at, action, has_room) or at
                    struck = [
                        self._others(step).get(square)
                        for square in body(ahead(to, direction), self._sheet.size)
                    ]
                    is_charge = move.impact and steps_apart(at, to) < move.distance and any(struck)
                    if (is_charge or to not in self._routes) and (
                        key := (move.id, to, is_charge and direction)
                    ) not in met:
                        met.add(key)
                        yield (*self._plan.steps, *route, action)

    def _walks(self) -> Iterator[Steps | None]:
        """Toward the aim, away from whatever has hurt it, to each place of interest, and then the rest."""
        ends = [at for at in self._routes if at != self._at]
        self._rng.shuffle(ends)
        ends.sort(key=self._cost)
        lists = [ends]
        if self._course.harm_from:
            sources = [self._source(name) for name in dict.fromkeys(self._course.harm_from)]
            clear = [at for at in ends if not self._danger(at)]
            apart = {
                at: min(max(abs(at[0] - x), abs(at[1] - y)) for body in sources for x, y in body)
                for at in clear
            }
            nearest_at = {apart[at]: at for at in sorted(clear, key=lambda at: -len(self._routes[at]))}
            # The farthest first, and then the nearest square at each distance.
            lists.insert(
                0, [nearest_at[n] for n in sorted(nearest_at, key=lambda n: (n != max(nearest_at), n < 2, n))]
            )
        lists.append(
            [at for group in places_of(self._seen, self._unit) for at in [a for a in ends if a in group][:1]]
        )
        for at in dict.fromkeys(at for row in zip_longest(*lists) for at in row if at):
            yield self._with_walk(self._routes[at])

    def safest_walks(self) -> Iterator[Plan]:
        """Those that end on no told square and no hazard come first."""
        walks = (self._with_walk(self._routes[at]) for at in sorted(self._routes, key=self._danger))
        return (replace(self._plan, steps=steps) for steps in walks if steps is not None)

    def _source(self, name: str) -> tuple[Square, ...]:
        unit = self._seen.units.get(name)
        return (
            body(self._course.at(name, self._done), unit.sheet.size) if unit and unit.present else (self._at,)
        )

    def _danger(self, at: Square) -> int:
        kind, since = tile_at(self._terrain, at), self._done + len(self._routes[at])
        way = accumulate((action.direction or "up" for action in self._routes[at]), ahead, initial=self._at)
        told = sum(
            (step, square) in self._told
            for step, square in enumerate(way, self._done)
            if self._done < step < since
        )
        told += sum(square == at and step >= since for step, square in self._told)
        return told + (1 if kind and kind.harmful and not self._sheet.flies else 0)

    def _cost(self, at: Square) -> float:
        aim = self._aim
        if aim:
            return DANGER * self._danger(at) + aim.haste(self._unit) * aim.moves_from(
                self._terrain, self._unit, at
            )
        foes = [
            at
            for at, name in self._others(self._done).items()
            if self._seen.units[name].side not in (self._unit.side, "neutral")
        ]
        return DANGER * self._danger(at) - min([steps_apart(at, foe) for foe in foes], default=0)

    def _with_walk(self, route: Steps) -> Steps | None:
        """The last attacks make way for the moves, if the actions run short."""
        steps = self._plan.steps
        while left(self._sheet, steps)[0] < len(route):
            if not steps or is_move(self._sheet, last := steps[-1]):
                return None
            steps = (*steps[:-1], replace(last, hits=last.hits - 1)) if last.hits > 1 else steps[:-1]
        return (*steps, *route)
