"""A monster's turn: this beat of its pattern, from the square where it does the most."""

from random import Random

from components.grid import Ability, Action, Attack, Direction, Plan, Square
from game.ai.zobo.monsters.aim import AimPlanner
from game.ai.zobo.monsters.beats import order_for
from game.ai.zobo.monsters.hero_positions import HeroPositionModel
from game.ai.zobo.paths import FAR, debris_in_the_way, diggable, distances, exits, nearby
from game.ai.zobo.worth import useful_skills
from systems.core.orders import OrderRefused
from systems.zobo.board import GridUnit
from systems.zobo.geometry import DIRECTIONS, ahead, body, open_ground, routes, steps_apart
from systems.zobo.legality import left, legal
from systems.zobo.notation import WIND_UP, parse
from systems.zobo.observation import GridObservation
from systems.zobo.readiness import waits
from systems.zobo.swings import charges_after, charges_needed
from systems.zobo.walking import at_step, track

# What each move still to go costs, when closing in and when fleeing; and what each move made costs.
HASTE, FLIGHT, WALKING = 2.5, 20.0, 0.6
COLLIDING = 50.0
# The most squares that are weighed in full, and the most units of each side that are watched.
SHORTLIST, WATCHED = 10, 6
# Two units can sidestep each other for ever. After this turn, a monster holds its ground this often.
RESTLESS_UNTIL, HOLDING = 20, 1 / 3
Route = tuple[Direction, ...]


def beat_of(seen: GridObservation, monster: GridUnit, seed: int) -> int:
    return seen.turn + Random(f"{seed}/{monster.id}").randrange(1000)


def opening_of(seen: GridObservation, monster: GridUnit) -> Plan | None:
    """The orders that its file gives it for this turn, if they can be played."""
    lines = monster.sheet.habit.opening
    try:
        return legal(monster.sheet, parse(lines[seen.turn - 1]), waits(monster, seen.turn))
    except (IndexError, OrderRefused):
        return None


def plan_monster(seen: GridObservation, monster: GridUnit, beat: int, rng: Random, smart: bool) -> Plan:
    return MonsterPlanner(seen, monster, beat, rng, smart).plan()


class MonsterPlanner:
    def __init__(self, seen: GridObservation, monster: GridUnit, beat: int, rng: Random, smart: bool) -> None:
        self._seen, self._monster, self._rng, self._smart = seen, monster, rng, smart
        self._rows, self._sheet = seen.rows, monster.sheet
        self._waits = waits(monster, seen.turn)
        everyone = seen.on_field("player")
        self._heroes = [hero for hero in everyone if hero.state == "ok"] or everyone
        self._target = self._pick_target()
        self._named = self._read_beat(beat)
        self.beat = self._attacks_of(self._named)

        others = nearby(
            (m for m in seen.on_field("enemy") if monster.id not in (m.id, m.sheet.part_of)),
            monster.at,
            WATCHED * 2,
        )
        ways = [(track(self._rows, m, m.plan.steps if m.plan else ()), m.sheet.size) for m in others]
        ends = [(way[-1], size) for way, size in ways]
        # The squares that other monsters fill after each of the steps in which this one can walk.
        self._traffic = [
            {square for way, size in ways for square in body(at_step(way, step), size)}
            for step in range(1, self._sheet.max_moves + 1)
        ]
        self._blocked = {square for at, size in ends for square in body(at, size)}
        self._blocked.update(square for thing in seen.on_field("neutral") for square in thing.squares)
        # Only a large monster counts on shoving heroes aside.
        if self._sheet.size == (1, 1) or self._sheet.yields:
            self._blocked.update(hero.at for hero in everyone)

        self.fleeing = self._wants_to_flee()
        goals = exits(self._rows) if self.fleeing else frozenset({self._target.at})
        rows = diggable(self._rows, monster, goals)
        self._field = distances(rows, self._sheet.size, goals)
        self.debris = debris_in_the_way(rows, monster, monster.at, self._field)
        self.positions = HeroPositionModel(seen, nearby(self._heroes, monster.at, WATCHED), ends, smart)
        told = [square for other in others if smart for tell in other.tells for square in tell.squares]
        self.aimer = AimPlanner(seen, monster, self._target, self.positions, self.debris, told, rng)

    def plan(self) -> Plan:
        options = self.options()
        if self._seen.turn > RESTLESS_UNTIL and not self.fleeing and self._rng.random() < HOLDING:
            on_the_spot = [(worth, steps) for worth, steps in options if steps and steps[0].kind != "move"]
            options = on_the_spot or options
        return self.complete(max(options, key=lambda option: option[0])[1])

    def options(self) -> list[tuple[float, list[Action]]]:
        """The most promising walks, each with the attacks that follow it, and what it is worth."""
        monster = self._monster
        most = 0 if monster.held else left(self._sheet, ())[1]
        walks = [
            (self._walk_worth(at, route), at, route) for at, route in routes(monster.at, self.is_open, most)
        ]
        walks.sort(key=lambda walk: -walk[0])
        return [self._option(*walk) for walk in walks[:SHORTLIST]]

    def complete(self, steps: list[Action]) -> Plan:
        """Add the retreat, the skills and the escape."""
        monster, habit = self._monster, self._sheet.habit
        attacking = any(action.kind != "move" for action in steps)
        if attacking and not self.fleeing and not monster.held:
            steps = steps + self.retreat(steps)
        end = track(self._rows, monster, steps)[-1]
        skills = useful_skills(self._seen, monster, lambda p: end if p is monster else p.at, attacking)
        skills = tuple(skill for skill in skills if not habit.pattern or skill.ability in self._named)
        escapes = self.fleeing and not exits(self._rows).isdisjoint(body(end, self._sheet.size))
        return Plan(tuple(steps), skills, escapes)

    def _wants_to_flee(self) -> bool:
        monster = self._monster
        hurt = monster.hp * 100 <= self._sheet.habit.flees_below * monster.max_hp
        return hurt and monster.at in distances(self._rows, self._sheet.size, exits(self._rows))

    def _pick_target(self) -> GridUnit:
        """The hero whom its habit prefers, of those that it can get to."""
        at, size = self._monster.at, self._sheet.size

        def rank(hero: GridUnit) -> float:
            distance = steps_apart(hero.at, at) + self._rng.random() * 1.5
            ranks = {"nearest": distance, "farthest": -distance, "weakest": hero.hp / 4 + distance / 2}
            return ranks[self._sheet.habit.prefers]

        ranked = sorted(self._heroes, key=rank)
        if at in distances(self._rows, size, frozenset({ranked[0].at})):
            return ranked[0]
        around = distances(self._rows, size, frozenset({at}))
        return next((hero for hero in ranked if hero.at in around), ranked[0])

    def _read_beat(self, beat: int) -> tuple[str, ...]:
        """The ids of what it does this turn. With no pattern: one named attack, then plain ones."""
        usable = [ability for ability in self._sheet.abilities if ability.id not in self._waits]
        # An Overdrive or a Finisher comes first, whatever the beat.
        lent = tuple(ability.id for ability in usable if ability.tier)
        if pattern := self._sheet.habit.pattern:
            return lent + pattern[beat % len(pattern)]
        ready = [ability.id for ability in usable if ability.kind == "attack" and not ability.tier]
        return (*lent, *self._rng.sample(ready, min(1, len(ready))), *("attack",) * self._sheet.max_attacks)

    def _attacks_of(self, names: tuple[str, ...]) -> list[Ability | None]:
        """This turn's attacks in order. None is the plain one, which stands in for any that is cooling."""
        abilities = {ability.id: ability for ability in self._sheet.abilities}
        attacks: list[Ability | None] = []
        for name in names:
            if (ability := abilities.get(name)) is None:
                attacks.append(None)
            elif ability.kind == "attack":
                cooling = name in self._waits or (ability.cooldown and ability in attacks)
                attacks.append(None if cooling else ability)
        if self._smart:
            return attacks
        # An easy monster leaves out its plain attacks, or half of them if it has nothing else.
        return [ability for ability in attacks if ability] or attacks[: max(1, len(attacks) // 2)]

    def is_open(self, at: Square) -> bool:
        size = self._sheet.size
        return at in open_ground(self._rows, size, self._sheet.footing) and self._blocked.isdisjoint(
            body(at, size)
        )

    def _collides(self, route: Route) -> bool:
        at = self._monster.at
        for step, taken in enumerate(self._traffic):
            at = ahead(at, route[step]) if step < len(route) else at
            if not taken.isdisjoint(body(at, self._sheet.size)):
                return True
        return False

    def _walk_worth(self, at: Square, route: Route) -> float:
        distance = self._field.get(at, FAR + steps_apart(at, self._target.at))
        value = -COLLIDING if self._smart and self._collides(route) else 0
        if self.fleeing:
            return value - FLIGHT * distance
        beyond_reach = max(0, distance - self._sheet.weapon.attack.reach.range)
        value += self._rng.random() * (1.5 if self._smart else 3)
        return value - HASTE * beyond_reach - WALKING * len(route)

    def _option(self, value: float, at: Square, route: Route) -> tuple[float, list[Action]]:
        steps = [Action("move", direction) for direction in route]
        aims = self.aimer.aim(at, self.positions.heat(at, self._sheet.size), self._timed(len(route)))
        room, charges = min(self._sheet.max_attacks, self._sheet.actions - len(route)), self._monster.charges
        for ability, aim in zip(self.beat, aims, strict=True):
            if aim is None:
                continue
            action = order_for(ability, aim[1])
            winding = max(0, charges_needed(self._sheet, action) - charges)
            steps += [WIND_UP] * min(winding, room)
            if (room := room - winding - 1) < 0:
                break
            steps.append(action)
            charges = charges_after(self._sheet, charges + winding, (action,))
            value += aim[0]
        return value, _as_flurries(steps, self._sheet.weapon.flurry)

    def _timed(self, step: int) -> list[tuple[Attack, int]]:
        """The attacks of this beat, each with about the step at which it falls after a walk."""
        timed = []
        for ability in self.beat:
            step += 1 + charges_needed(self._sheet, order_for(ability))
            timed.append((ability.attack if ability and ability.attack else self._sheet.weapon.attack, step))
        return timed

    def retreat(self, steps: list[Action]) -> list[Action]:
        at, moves = track(self._rows, self._monster, steps)[-1], []

        def clearance(square: Square) -> float:
            return min(steps_apart(square, hero.at) for hero in self._heroes) + self._rng.random() * 0.5

        for _ in range(min(self._sheet.habit.retreat, left(self._sheet, steps)[1])):
            if ways := [direction for direction in DIRECTIONS if self.is_open(ahead(at, direction))]:
                direction = max(zip((clearance(ahead(at, way)) for way in ways), ways, strict=True))[1]
                moves.append(Action("move", direction))
                at = ahead(at, direction)
        return moves


def _as_flurries(steps: list[Action], most: int) -> list[Action]:
    joined: list[Action] = []
    for action in steps:
        last = joined[-1] if joined else action
        alike = (
            action.kind == "attack"
            and last.kind in ("attack", "flurry")
            and last.direction == action.direction
        )
        if joined and alike and last.hits < most:
            joined[-1] = Action("flurry", action.direction, last.hits + 1)
        else:
            joined.append(action)
    return joined
