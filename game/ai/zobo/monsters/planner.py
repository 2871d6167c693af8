"""A monster's turn: this beat of its pattern, from the square where it does the most."""

from collections.abc import Sequence
from functools import lru_cache
from math import fsum
from operator import itemgetter
from random import Random

from components.grid import Action, Attack, Plan, Square
from game.ai.zobo.ground import DETOUR, FAR, ground_of
from game.ai.zobo.monsters.aim import AimPlanner
from game.ai.zobo.monsters.beats import as_flurries, order_for, read_beat, special_moves
from game.ai.zobo.monsters.hero_positions import HeroPositionModel
from game.ai.zobo.monsters.walks import Steps, Walk, Walker
from game.ai.zobo.paths import exits, nearby, obstacles, planned_track, way_to
from game.ai.zobo.worth import LINGERING, useful_skills
from systems.core.orders import OrderRefused
from systems.core.pauses import may_pause
from systems.zobo.board import GridUnit
from systems.zobo.geometry import body, steps_apart
from systems.zobo.legality import left, legal
from systems.zobo.notation import DELAY, WIND_UP, parse
from systems.zobo.observation import GridObservation
from systems.zobo.readiness import waits
from systems.zobo.swings import charges_after
from systems.zobo.tells import shoves_through
from systems.zobo.walking import at_step, track

# What each move still to go costs, when closing in and when fleeing; and what each move made costs.
HASTE, FLIGHT, WALKING = 2.5, 20.0, 0.6
COLLIDING = 50.0
# The most walks that are offered as options, and the most units of each side that are watched.
SHORTLIST, WATCHED = 10, 6
Option = tuple[float, list[Action]]


def beat_of(seen: GridObservation, monster: GridUnit, seed: int) -> int:
    return seen.turn + _first_beat(seed, monster.id)


@lru_cache(maxsize=256)
def _first_beat(seed: int, monster: str) -> int:
    return Random(f"{seed}/{monster}").randrange(1000)


def opening_of(seen: GridObservation, monster: GridUnit) -> Plan | None:
    """The orders that its file gives it for this turn, if they can be played."""
    lines = monster.sheet.habit.opening
    if not 0 < seen.turn <= len(lines):
        return None
    try:
        return legal(monster.sheet, parse(lines[seen.turn - 1]), waits(monster, seen.turn))
    except OrderRefused:
        return None


def plan_monster(seen: GridObservation, monster: GridUnit, beat: int, rng: Random, smart: bool) -> Plan:
    may_pause()
    return MonsterPlanner(seen, monster, beat, rng, smart).plan()


class MonsterPlanner:
    def __init__(self, seen: GridObservation, monster: GridUnit, beat: int, rng: Random, smart: bool) -> None:
        self._seen, self._monster, self._rng, self._smart = seen, monster, rng, smart
        self._rows, self._sheet, self._ground = seen.rows, monster.sheet, ground_of(seen, monster)
        sheet, ground, unready = self._sheet, self._ground, waits(monster, seen.turn)
        self._everyone = everyone = seen.on_field("player")
        self._heroes = [hero for hero in everyone if hero.presence.state == "ok"] or everyone
        self._target = self._pick_target()
        self._named, self.beat = read_beat(sheet, beat, unready, rng, smart)
        self._approaches, self._partings = special_moves(sheet, self._named, unready)
        # Each attack of the beat, with the charges that it needs.
        self._attacks = [
            (a.attack, a.wind_up) if a and a.attack else (sheet.weapon.attack, sheet.weapon.wind_up[0])
            for a in self.beat
        ]

        allies = [m for m in seen.on_field("enemy") if monster.id not in (m.id, m.sheet.part_of)]
        others = nearby(allies, monster.at, WATCHED * 2)
        ways = [(planned_track(seen, other), other.sheet.size) for other in others]
        ends = [(way[-1], size) for way, size in ways]
        self._blocked = ground.touching([square for at, size in ends for square in body(at, size)])
        # The places that walking monsters fill after each of the steps in which this one can walk.
        walking = [(way, size) for way, size in ways if smart and len(way) > 1]
        self._traffic = [
            ground.touching([square for way, size in walking for square in body(at_step(way, step), size)])
            for step in range(1, sheet.max_moves + 1 if walking else 0)
        ]
        manned = ground.touching([hero.pos.at for hero in everyone])
        if not shoves_through(sheet, ground.shape[len(monster.squares) :]):
            self._blocked |= manned
        self._manned = manned

        hurt = monster.hp * 100 <= sheet.habit.flees_below * monster.max_hp
        self.fleeing = hurt and not sheet.part_of and monster.at in ground.distances(exits(self._rows))
        self._haste = FLIGHT if self.fleeing else HASTE
        goals = exits(self._rows) if self.fleeing else frozenset({self._target.at})
        self._field = way_to(ground, monster, goals)
        self.debris = obstacles(monster, monster.at, self._field)
        expected = HeroPositionModel(seen, nearby(self._heroes, monster.at, WATCHED), ends, smart)
        told = {square for other in others if smart for tell in other.queue.tells for square in tell.squares}
        self.aimer = AimPlanner(seen, monster, self._target, expected, self.debris, told, rng)

    def plan(self) -> Plan:
        return self.complete(self.best())

    def best(self) -> list[Action]:
        """The steps of one option, picked by a quick guess at each walk's harm."""
        walks, sheet = self._shortlist(), self._sheet
        # No blow is worth a collision, a hazard that it can go round, or giving up its flight.
        least = walks[0][0] - (0 if self.fleeing else COLLIDING * 0.8)
        walks = [walk for walk in walks if walk[0] >= least]
        prospects = self.aimer.prospects([at for _, at, _ in walks], [attack for attack, _ in self._attacks])
        wanted = min(sheet.max_attacks, sum([1 + needed for _, needed in self._attacks])) or 1
        worths = [
            worth + harm * (1 if (spare := sheet.actions - len(steps)) >= wanted else spare / wanted)
            for (worth, _, steps), harm in zip(walks, prospects, strict=True)
        ]
        return self._option(*walks[worths.index(max(worths))])[1]

    def options(self) -> list[Option]:
        """The most promising walks, each with the attacks that follow it, and what it is worth."""
        return [self._option(*walk) for walk in self._shortlist()]

    def _shortlist(self) -> list[tuple[float, Square, Steps]]:
        if self._sheet.part_of:
            # It waits until its owner has carried it to where that first stops.
            way = planned_track(self._seen, self._monster)
            stop = next((n for n in range(len(way) - 1) if way[n] == way[n + 1]), len(way) - 1)
            return [(0, way[stop], (DELAY,) * stop)]
        walks = self._walker().walks(self._moves_left(()), self._approaches, self._named)
        ranked = [(self._walk_worth(at, steps, gain), at, steps) for at, steps, gain in walks]
        return sorted(ranked, key=itemgetter(0), reverse=True)[:SHORTLIST]

    def complete(self, steps: list[Action]) -> Plan:
        """Add the retreat, the skills and the escape."""
        monster, habit = self._monster, self._sheet.habit
        attacking = any(action.kind not in ("move", "delay") for action in steps)
        if attacking and not self.fleeing and (habit.retreat or self._partings):
            steps = self._with_retreat(steps)
        end = planned_track(self._seen, monster, {monster.id: Plan(tuple(steps))})[-1]
        skills = useful_skills(self._seen, monster, lambda p: end if p is monster else p.at, attacking)
        skills = tuple([skill for skill in skills if not habit.pattern or skill.ability in self._named])
        escapes = self.fleeing and not exits(self._rows).isdisjoint(body(end, self._sheet.size))
        return Plan(tuple(steps), skills, escapes)

    def is_open(self, at: Square) -> bool:
        return at in self._ground.open and at not in self._blocked

    def walks_freely(self, plan: Plan) -> bool:
        """Whether nothing but its own attacks hangs on where a plan takes it, step by plain step."""
        alone = not self._sheet.part_of and len(self._ground.shape) == len(self._monster.squares)
        dashes = {move.id for move in (*self._approaches, *self._partings)}
        crosses = not self._ground.hazards.isdisjoint(track(self._rows, self._monster, plan.steps))
        special = any(action.ability in dashes for action in plan.steps)
        return alone and not (self.fleeing or self.debris or crosses or special)

    def _walker(self) -> Walker:
        return Walker(
            self._monster, self._ground, self._blocked, self._traffic, self._manned, self._toll, self._ramming
        )

    def _moves_left(self, steps: Sequence[Action]) -> int:
        return 0 if self._monster.held else left(self._sheet, steps)[1]

    def _pick_target(self) -> GridUnit:
        """The hero whom its habit prefers, of those that it can get to."""
        at, prefers = self._monster.at, self._sheet.habit.prefers

        def rank(hero: GridUnit) -> float:
            distance = steps_apart(hero.pos.at, at) + self._rng.random() * 1.5
            if prefers == "weakest":
                return hero.hp / 4 + distance / 2
            return distance if prefers == "nearest" else -distance

        ranked = sorted(self._heroes, key=rank)
        if at in self._ground.distances(frozenset({ranked[0].at})):
            return ranked[0]
        around = self._ground.distances(frozenset({at}))
        return next((hero for hero in ranked if hero.at in around), ranked[0])

    def _toll(self, hazard: Square) -> float:
        """Just what the detour would cost, so that it is paid only where there is none."""
        return DETOUR * self._haste if self._field[hazard] else 0

    def _ramming(self, impact: Attack, squares: list[Square]) -> float:
        """The worth of a charge that is stopped by whoever stands on some squares now."""
        return fsum(self.aimer.blow(impact, hero) for hero in self._everyone if hero.at in squares)

    def _walk_worth(self, at: Square, steps: Steps, gain: float) -> float:
        if (distance := self._field[at]) == FAR:
            distance += steps_apart(at, self._target.at)
        for taken in self._traffic[len(steps) :]:
            if at in taken:
                gain -= COLLIDING
                break
        if self._ground.hazards and at in self._ground.hazards:
            gain -= HASTE * (0.5 if distance > DETOUR else LINGERING)
        if self.fleeing:
            return gain - FLIGHT * distance
        if (beyond_reach := distance - self._sheet.weapon.attack.reach.range) > 0:
            gain -= HASTE * beyond_reach
        return gain + self._rng.random() * (1.5 if self._smart else 3) - WALKING * len(steps)

    def _option(self, value: float, at: Square, walk: Steps) -> Option:
        sheet, steps, step, timed = self._sheet, list(walk), len(walk), []
        for attack, needed in self._attacks:
            step += 1 + needed
            timed.append((attack, step))
        room, charges = left(sheet, walk)[2], self._monster.charges
        for ability, (_, needed), aim in zip(
            self.beat, self._attacks, self.aimer.aim(at, timed), strict=True
        ):
            if aim is None:
                continue
            if winding := needed - charges if needed > charges else 0:
                steps += [WIND_UP] * min(winding, room)
            if (room := room - winding - 1) < 0:
                break
            steps.append(order_for(ability, aim[1]))
            if charges or winding:
                charges = charges_after(sheet, charges + winding, steps[-1:])
            value += aim[0]
        return value, as_flurries(steps, sheet.weapon.flurry)

    def _with_retreat(self, steps: list[Action]) -> list[Action]:
        """Get clear of the heroes: by the special moves that end its beat, and then as its habit is."""
        at, ground = track(self._rows, self._monster, steps)[-1], self._ground

        def clearance(walk: Walk) -> float:
            apart = min(steps_apart(walk[0], hero.at) for hero in self._heroes)
            return walk[2] + apart + self._rng.random() * 0.5

        for special in (*self._partings, *[None] * self._sheet.habit.retreat):
            here: Walk = at, tuple(steps), 0
            if special:
                ways = list(self._walker().special_moves(here, [special], self._named, self._blocked))
            else:
                ways = [(to, (*steps, move), 0) for to, move in ground.moves[at].items() if self.is_open(to)]
            if (ways := [way for way in ways if way[0] not in ground.hazards]) and self._moves_left(
                steps
            ) > 0:
                at, longer, _ = max(ways, key=clearance)
                steps = list(longer)
        return steps
