"""A sample of what a monster may have queued: true to its tells, with the rest filled in from its habits."""

from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from components.grid import BREAKABLE, Action, Plan, Square, Tell
from game.ai.zobo.monsters.beats import between, is_told
from game.ai.zobo.monsters.planner import MonsterPlanner
from game.ai.zobo.paths import planned_track
from systems.core.pauses import may_pause
from systems.zobo.board import GridUnit
from systems.zobo.geometry import DIRECTIONS, ahead, routes, standing_room
from systems.zobo.legality import left
from systems.zobo.notation import DELAY, WIND_UP
from systems.zobo.observation import GridObservation
from systems.zobo.swings import attack_of, charges_after
from systems.zobo.tells import guess_plan, limbs_of, parts_of
from systems.zobo.walking import track

# A cleverer monster than `normal` has to be allowed for: the chance that an untold attack is aimed any
# way at all, and that the monster slips away once its tells are over.
STRAY, SLIP = 0.15, 0.15


def sample_plan(seen: GridObservation, monster: GridUnit, rng: Random) -> Plan:
    """`seen` has the plans already sampled for the monsters before this one."""
    may_pause()
    tells, beats = monster.tells, list(range(len(monster.sheet.habit.pattern) or 1))
    rng.shuffle(beats)
    planners = (MonsterPlanner(seen, monster, beat, rng, smart=True) for beat in beats)
    if tells:
        fits = [(*_fill(seen, monster, tells, planner), planner) for planner in planners]
        _, steps, planner = min(fits, key=lambda fit: fit[0])
        steps = _aimed(seen, monster, steps, planner, rng)
    else:
        for planner in planners:
            steps = planner.best()
            if not any(is_told(monster.sheet, action) for action in steps):
                break
        else:
            steps = [action for action in steps if not is_told(monster.sheet, action) and action != WIND_UP]
    if rng.random() < SLIP and not monster.held:
        steps = _slip(seen, monster, steps, tells[-1].step if tells else 0, planner, rng)
    return planner.complete(steps)


def skeleton(
    seen: GridObservation,
    monster: GridUnit,
    tells: tuple[Tell, ...],
    is_open: Callable[[Square], bool] | None = None,
) -> list[Action]:
    """The moves, Wind Ups and attacks that the tells imply, with Delays where they say nothing.

    With `is_open` it goes round other units where it has the time. Without, it is always legal.
    """
    sheet, at, parts = monster.sheet, monster.at, parts_of(monster, seen.units.values())
    if sheet.part_of or parts or any(ability.kind == "move" for ability in sheet.abilities):
        heroes, limbs = [hero.at for hero in seen.on_field("player")], limbs_of(monster, parts)
        return list(guess_plan(seen.rows, at, sheet, tells, 0, (), limbs, heroes if is_open else ()).steps)
    # A tell is drawn as if debris stopped nobody.
    anywhere = standing_room(seen.rows, sheet.size, sheet.footing + BREAKABLE)
    steps: list[Action] = []
    for tell in tells:
        room = min(tell.step - 1 - len(steps), sheet.max_moves)
        ways = (way for test in (is_open, anywhere) if test for way in routes(at, test, room))
        steps += [Action("move", way) for way in next((way for to, way in ways if to == tell.origin), ())]
        steps += [DELAY] * (tell.step - 1 - len(steps))
        for index in reversed(range(len(steps))):
            if steps[index] == DELAY and charges_after(sheet, monster.charges, steps) < tell.charges:
                steps[index] = WIND_UP
        steps.append(tell.action)
        at = tell.origin
    return steps


def _fill(
    seen: GridObservation, monster: GridUnit, tells: tuple[Tell, ...], planner: MonsterPlanner
) -> tuple[int, list[Action]]:
    """How badly the planner's beat fits the tells, and the steps with its untold attacks in the blanks."""
    sheet, steps = monster.sheet, skeleton(seen, monster, tells, planner.is_open)
    gaps, strays = between(sheet, planner.beat, (tell.action for tell in tells))
    misfit, since = 10 * strays, 0
    for tell, gap in zip(tells, gaps, strict=False):
        blanks = [index for index in range(since, tell.step - 1) if steps[index] == DELAY]
        misfit += abs(len(blanks) - len(gap))
        for index, action in zip(reversed(blanks), reversed(gap), strict=False):
            if left(sheet, steps)[2] > 0:
                steps[index] = action
        since = tell.step
    return misfit, steps + gaps[-1][: max(0, left(sheet, steps)[2])]


def _aimed(
    seen: GridObservation, monster: GridUnit, steps: list[Action], planner: MonsterPlanner, rng: Random
) -> list[Action]:
    sheet, at = monster.sheet, planned_track(seen, monster, {monster.id: Plan(tuple(steps))})[-1]
    timed = [(attack, n) for n, action in enumerate(steps, start=1) if (attack := attack_of(sheet, action))]
    aims = planner.aimer.aim(at, timed)
    aimed = list(steps)
    for (_, step), aim in zip(timed, aims, strict=True):
        if steps[step - 1].direction is None:
            direction = aim[1] if aim and rng.random() >= STRAY else rng.choice(DIRECTIONS)
            aimed[step - 1] = replace(steps[step - 1], direction=direction)
    return aimed


def _slip(
    seen: GridObservation,
    monster: GridUnit,
    steps: list[Action],
    told: int,
    planner: MonsterPlanner,
    rng: Random,
) -> list[Action]:
    place = rng.randint(told, len(steps))
    at = track(seen.rows, monster, steps[:place])[-1]
    ways = [direction for direction in DIRECTIONS if planner.is_open(ahead(at, direction))]
    if not ways or left(monster.sheet, steps)[1] <= 0:
        return steps
    return [*steps[:place], Action("move", rng.choice(ways)), *steps[place:]]
