"""A monster's turn: this beat of its pattern, from the square where it does the most."""

from collections import defaultdict
from collections.abc import Mapping
from random import Random

from components.grid import ESCAPE, Ability, Action, Attack, Direction, Plan, Square
from game.ai.zobo.ways import FAR, approach, at_step, debris_in_the_way, distances, open_ground, track
from game.ai.zobo.worth import SIDE_EFFECT, potency, useful_skills
from systems.zobo.geometry import (
    DIRECTIONS,
    ahead,
    body,
    covered,
    facing,
    gaps,
    routes,
    squares_of,
    steps_apart,
    tile,
)
from systems.zobo.legality import left
from systems.zobo.notation import WIND_UP
from systems.zobo.picture import Picture, Piece

# How likely a hero is thought to be to stay put rather than close in.
STAYS = 0.45
# With nobody within this many squares beyond its reach, a monster walks instead of attacking.
IDLE_RANGE = 3


def plan_monster(picture: Picture, monster: Piece, beat: int, rng: Random, shrewd: bool) -> Plan:
    return _Planner(picture, monster, beat, rng, shrewd).plan()


class _Planner:
    def __init__(self, picture: Picture, monster: Piece, beat: int, rng: Random, shrewd: bool) -> None:
        self._picture, self._monster, self._rng, self._shrewd = picture, monster, rng, shrewd
        self._rows, self._sheet = picture.rows, monster.sheet
        heroes = picture.on_field("player")
        self._heroes = [hero for hero in heroes if hero.state == "ok"] or heroes
        self._quarry = self._pick_quarry()
        self._beat = self._read_beat(beat)
        self._others = [
            (other, track(self._rows, other, other.plan.steps if other.plan else ()))
            for other in picture.on_field("enemy")
            if other.id != monster.id and steps_apart(other.at, monster.at) <= 30
        ]
        self._told = {square for tell in picture.tells for square in tell.squares}
        self._heat = self._expect_heroes()
        self._aims: dict[tuple[Square, int], tuple[float, Direction]] = {}

    def plan(self) -> Plan:
        monster, size = self._monster, self._sheet.size
        exits = frozenset(squares_of(self._rows, ESCAPE)) if self._sheet.habit.flees_below else frozenset()
        fleeing = bool(exits) and monster.hp * 100 <= self._sheet.habit.flees_below * monster.max_hp
        field = distances(self._rows, size, exits if fleeing else frozenset({self._quarry.at}))
        for square in debris_in_the_way(self._rows, monster, field):
            self._heat[square].append((None, 0.5))
        most = 0 if monster.held else left(self._sheet, ())[1]
        options = [
            self._option(at, route, field, fleeing) for at, route in routes(monster.at, self._is_open, most)
        ]
        steps = max(options, key=lambda option: option[0])[1]
        attacking = any(action.kind != "move" for action in steps)
        if attacking and not fleeing and not monster.held:
            steps += self._retreat(steps)
        end = track(self._rows, monster, steps)[-1]
        skills = useful_skills(
            self._picture, monster, lambda piece: end if piece is monster else piece.at, attacking
        )
        skills = tuple(
            skill for skill in skills if not self._sheet.habit.pattern or skill.ability in self._named
        )
        at_exit = any(tile(self._rows, square) == ESCAPE for square in body(end, size))
        return Plan(tuple(steps), skills, fleeing and at_exit)

    def _pick_quarry(self) -> Piece:
        def rank(hero: Piece) -> float:
            distance = steps_apart(hero.at, self._monster.at) + self._rng.random() * 1.5
            prefers = self._sheet.habit.prefers
            return {"nearest": distance, "farthest": -distance, "weakest": hero.hp / 4 + distance / 2}[
                prefers
            ]

        return min(self._heroes, key=rank)

    def _read_beat(self, beat: int) -> list[Ability | None]:
        """This turn's attacks in order, None being the plain one."""
        pattern = self._sheet.habit.pattern
        named = {ability.id: ability for ability in self._sheet.abilities}
        ready = [a.id for a in named.values() if a.kind == "attack" and a.id not in self._monster.waits]
        plain = ("attack",) * self._sheet.max_attacks
        self._named = (
            pattern[beat % len(pattern)] if pattern else (*self._rng.sample(ready, bool(ready)), *plain)
        )
        attacks: list[Ability | None] = []
        for name in self._named:
            ability = named.get(name)
            if ability is None or ability.kind == "attack":
                usable = ability and name in ready and not (ability.cooldown and ability in attacks)
                attacks.append(ability if usable else None)
        return attacks

    def _expect_heroes(self) -> dict[Square, list[tuple[Piece | None, float]]]:
        heat: dict[Square, list[tuple[Piece | None, float]]] = defaultdict(list)
        monsters = frozenset(square for other in self._picture.on_field("enemy") for square in other.squares)
        for hero in self._heroes:
            weight = 1.3 if hero is self._quarry else 1
            if self._shrewd and steps_apart(hero.at, self._monster.at) <= 20:
                closed_in = approach(self._rows, hero, monsters, min(3, hero.sheet.actions - 1))[-1]
                heat[closed_in].append((hero, weight * (1 - STAYS)))
                weight *= STAYS
            heat[hero.at].append((hero, weight))
        return heat

    def _is_open(self, at: Square) -> bool:
        if at not in open_ground(self._rows, self._sheet.size):
            return False
        squares = body(at, self._sheet.size)
        # Only a large monster counts on shoving heroes aside.
        shoves = len(squares) > 1 and not self._sheet.yields
        if not shoves and any(hero.at in squares for hero in self._picture.on_field("player")):
            return False
        return all(
            gaps(at, self._sheet.size, way[-1], other.sheet.size) != (0, 0) for other, way in self._others
        )

    def _collides(self, steps: list[Action]) -> bool:
        mine, size = track(self._rows, self._monster, steps), self._sheet.size
        return any(
            gaps(at_step(mine, step), size, at_step(way, step), other.sheet.size) == (0, 0)
            for other, way in self._others
            if way[0] != way[-1]
            for step in range(1, max(len(mine), len(way)))
        )

    def _option(
        self, at: Square, route: tuple[Direction, ...], field: Mapping[Square, int], fleeing: bool
    ) -> tuple[float, list[Action]]:
        steps = [Action("move", direction) for direction in route]
        value = self._rng.random() * (1.5 if self._shrewd else 5) - 0.05 * len(route)
        if self._shrewd and self._collides(steps):
            value -= 50
        keeps_off = self._sheet.weapon.attack.reach.range if self._sheet.habit.retreat else 1
        distance = field.get(at, FAR + steps_apart(at, self._quarry.at))
        value -= 20 * distance if fleeing else 1.5 * max(0, distance - keeps_off)
        room, charges = min(self._sheet.max_attacks, self._sheet.actions - len(route)), self._monster.charges
        for ability in self._beat:
            attack = ability.attack if ability and ability.attack else self._sheet.weapon.attack
            needed = ability.wind_up if ability else self._sheet.weapon.wind_up[0]
            worth, direction = self._aim(at, attack)
            if worth < 0:
                continue
            winding = max(0, needed - charges)
            steps += [WIND_UP] * min(winding, room)
            if (room := room - winding - 1) < 0:
                break
            steps.append(
                Action("use" if ability else "attack", direction, ability=ability.id if ability else None)
            )
            charges = 0 if needed else charges
            value += worth
        return value, _as_flurries(steps, self._sheet.weapon.flurry)

    def _aim(self, at: Square, attack: Attack) -> tuple[float, Direction]:
        """The expected harm of an attack from here and the way to face; below 0 if nobody is near."""
        key = at, id(attack)
        if key not in self._aims:
            size = self._sheet.size
            offsets = (gaps(at, size, square, (1, 1)) for square in self._heat)
            dx, dy = min(offsets, key=lambda offset: abs(offset[0]) + abs(offset[1]))
            reach = max(
                (abs(n) for offset in attack.reach.offsets for n in offset), default=attack.reach.range
            )
            best: tuple[float, Direction] = (
                0 if abs(dx) + abs(dy) <= reach + IDLE_RANGE else -1,
                facing(dx, dy),
            )
            for direction in DIRECTIONS if max(abs(dx), abs(dy)) <= reach else ():
                harm = self._harm(covered(self._rows, at, size, direction, attack.reach), attack)
                if harm > max(0, best[0]):
                    best = harm, direction
            self._aims[key] = best
        return self._aims[key]

    def _harm(self, squares: tuple[Square, ...], attack: Attack) -> float:
        harms = [
            weight
            * (
                attack.damage * (potency(self._monster, hero, attack.color) if hero else 1)
                + SIDE_EFFECT * len(attack.effects)
            )
            # Flank: a square that an ally already threatens is one the hero will leave.
            * (0.7 if self._shrewd and square in self._told else 1)
            for square in squares
            if square in self._heat
            for hero, weight in self._heat[square]
        ]
        return sum(sorted(harms, reverse=True)[: attack.reach.targets]) * (1 + self._rng.random() * 0.1)

    def _retreat(self, steps: list[Action]) -> list[Action]:
        at, moves = track(self._rows, self._monster, steps)[-1], []

        def clearance(square: Square) -> float:
            return min(steps_apart(square, hero.at) for hero in self._heroes) + self._rng.random() * 0.5

        for _ in range(min(self._sheet.habit.retreat, left(self._sheet, steps)[1])):
            if ways := [direction for direction in DIRECTIONS if self._is_open(ahead(at, direction))]:
                direction = max(zip((clearance(ahead(at, way)) for way in ways), ways, strict=True))[1]
                moves.append(Action("move", direction))
                at = ahead(at, direction)
        return moves


def _as_flurries(steps: list[Action], most: int) -> list[Action]:
    joined: list[Action] = []
    for action in steps:
        last = joined[-1] if joined else action
        if joined and action.kind == "attack" and last.kind in ("attack", "flurry") and last.hits < most:
            joined[-1] = Action("flurry", action.direction, last.hits + 1)
        else:
            joined.append(action)
    return joined
