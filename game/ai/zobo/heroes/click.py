"""The plan that a click on a target asks for: hit it, and stay out of the tells."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cache, partial
from math import fsum
from random import Random
from typing import Literal

from components.grid import Ability, Action, Square
from game.ai.zobo.heroes.attack_values import AttackValues
from game.ai.zobo.heroes.beam_search import BeamSearch, Node, PlayStyle, Steps
from game.ai.zobo.heroes.outlook import Outlook
from game.ai.zobo.heroes.planner import Body, final_body, in_the_way, way_to_strike
from game.ai.zobo.worth import SIDE_EFFECT
from systems.zobo.areas import areas_in
from systems.zobo.board import GridUnit
from systems.zobo.danger import hidden_strikes
from systems.zobo.geometry import body, gaps
from systems.zobo.legality import is_move
from systems.zobo.observation import GridObservation
from systems.zobo.swings import planned_attacks
from systems.zobo.terrain import squares_with
from systems.zobo.walking import at_step, track

# To stay out of the tells; to do that and then get out of reach; or to give up no attack.
Manner = Literal["careful", "clear", "reckless"]
# The tracks of the monsters that the plans so far move off the ways that their tells imply.
Courses = Mapping[str, list[Square]]
NO_COURSES: Courses = {}
# What a point of harm costs: more than any attack gains, or only enough to pay for a Delay or a spare move.
CAREFUL, RECKLESS = 100.0, 0.01
# What ending the turn a square nearer than its weapon needs costs a hero. It pays for a spare move.
TOO_NEAR = 0.2
# How far from its target a hero gets clear to, and the share of the danger that it accepts for more hits.
CLEAR, NEARLY = 3, 0.25


class _AsShown(Outlook):
    """All that the board shows to be coming, and no guess at the rest."""

    def __init__(self, seen: GridObservation, hero: GridUnit, target: str, courses: Courses) -> None:
        self._courses = courses
        super().__init__(seen, hero, reads_tells=True, guesses=False, target=target)

    def _follow(self, monster: GridUnit) -> None:
        super()._follow(monster)
        way = self.tracks[monster.id] = self._courses.get(monster.id, self.tracks[monster.id])
        sheet = monster.sheet
        # A shove would leave the rest of the plan on the wrong squares.
        for step in range(1, len(way)):
            if way[step] != way[step - 1] and not sheet.yields:
                self.fear(step, body(way[step], sheet.size), SIDE_EFFECT / 4)
        # A charge comes before the heroes' moves of its step.
        for tell in monster.tells:
            if is_move(sheet, tell.action) and not sheet.yields and tell.step > 1:
                self.fear(tell.step - 1, tell.squares, tell.damage + SIDE_EFFECT)

    def harm_along(self, way: list[Square]) -> float:
        told = (squares.get(at_step(way, step), 0) for step, squares in self.danger.items())
        return fsum(told) + self.harm_at_the_end().get(way[-1], 0)

    def harm_at_the_end(self) -> dict[Square, float]:
        """Where an aura, a fuse, a timed skill, a trigger or a tile will hurt before the next orders."""
        ends = {name: way[-1] for name, way in self.tracks.items()}
        areas = (area for area in areas_in(self.observation, ends) if area.due == 0)
        squares = [at for area in areas if area.harms(self.hero) for at in area.squares]
        terrain = self.observation.terrain
        for each in () if self.hero.sheet.flies else terrain.tiles:
            effects = (e for passive in each.passives if passive.when == "turn-end" for e in passive.effects)
            if each.harmful and any(effect.worth() < 0 for effect in effects):
                squares += squares_with(terrain, each.id)
        return dict.fromkeys(squares, SIDE_EFFECT)


class _SafeSearch(BeamSearch):
    """It knows the least harm that each partial plan must still take, and so follows none into a trap."""

    def __init__(
        self, outlook: _AsShown, values: AttackValues, style: PlayStyle, end_cost: Callable[[Square], float]
    ) -> None:
        super().__init__(outlook, values, style, Random(0))
        self._end_cost, self._ends = end_cost, outlook.harm_at_the_end()
        self._least: dict[tuple[int, Square, int], float] = {}

    def _children(self, nodes: list[Node], step: int, floor: float) -> list[Node]:
        caution = self._style.caution
        return [
            (node[0] - caution * self._least_harm(step, node[3], min(node[5:7])), *node[1:])
            for node in super()._children(nodes, step, floor)
        ]

    def _least_harm(self, step: int, at: Square, moves: int) -> float:
        outlook = self._outlook
        if at not in outlook.danger_after(step) and at not in self._ends:
            return 0
        if (least := self._least.get((step, at, moves))) is None:
            danger = outlook.danger.get(step + 1, {})
            least = self._ends.get(at, 0)
            if step < outlook.horizon:
                least = danger.get(at, 0) + self._least_harm(step + 1, at, moves)
            for to in outlook.ground.moves[at] if moves > 0 else ():
                if least and to not in outlook.standing(step + 1)[0]:
                    least = min(least, danger.get(to, 0) + self._least_harm(step + 1, to, moves - 1))
            self._least[step, at, moves] = least
        return least

    def _ending(self, at: Square, charges: int) -> float:
        cost = self._style.caution * self._ends.get(at, 0) + self._end_cost(at)
        return super()._ending(at, charges) - cost


def _too_near(mark: Body, wanted: int, at: Square) -> float:
    return TOO_NEAR * max(0, wanted - sum(map(abs, gaps(at, (1, 1), *mark))))


def _with_retreat(outlook: _AsShown, style: PlayStyle, mark: Body, steps: Steps, given: int) -> Steps:
    """The most of some steps' attacks that leave time to get about as clear as one attack would."""
    seen, hero = outlook.observation, outlook.hero
    hidden = hidden_strikes(seen).values()

    @cache
    def exposure(at: Square) -> float:
        return max((squares.get(at, 0) for squares in hidden), default=0) + _too_near(mark, CLEAR, at)

    search = _SafeSearch(outlook, AttackValues(outlook, {}), replace(style, haste=0.001, width=120), exposure)
    plans = [search.search(cut) for cut in _cuts(hero, steps, given)]
    ways = [track(seen.rows, hero, plan) for plan in plans]
    costs = [(outlook.harm_along(way), exposure(way[-1])) for way in ways]
    if not costs:
        return steps
    harm, least = min(costs)
    enough = least + NEARLY * (max(cost for _, cost in costs) - least)
    return next(plan for plan, cost in zip(plans, costs, strict=True) if cost <= (harm, enough))


def _cuts(hero: GridUnit, steps: Steps, given: int) -> Iterator[Steps]:
    """The steps up to each hit after the `given` ones, the longest first."""
    for step in sorted({made[0] for made in planned_attacks(hero, steps) if made[0] > given}, reverse=True):
        last = steps[step - 1]
        yield steps[:step]
        for hits in range(last.hits - 1, 0, -1):
            yield (*steps[: step - 1], Action("flurry" if hits > 1 else "attack", last.direction, hits))


def assault(
    seen: GridObservation, hero: GridUnit, target: str | Square, prefix: Steps,
    ability: Ability | None = None, manner: Manner = "careful", courses: Courses = NO_COURSES,
) -> Steps:  # fmt: skip
    """Go on from `prefix`: hit one target as often as the tells allow, with no named attack but `ability`."""
    outlook = _AsShown(seen, hero, str(target), courses)
    if isinstance(target, str) and target not in outlook.tracks:
        return prefix
    mark = final_body(outlook, seen.units[target]) if isinstance(target, str) else (target, (1, 1))
    field = way_to_strike(outlook, [mark])
    start = track(seen.rows, hero, prefix)[-1]
    worth: dict[str | Square, float] = dict.fromkeys(in_the_way(outlook, start, field), 0.05)
    # The player's choice stands, however badly the colour suits the target.
    worth[target] = 1
    style = PlayStyle(
        field,
        haste=0.5,
        caution=RECKLESS if manner == "reckless" else CAREFUL,
        width=40,
        thorough=True,
        survives_a_gap=0.97,
        thrift=0.01,
        impatience=0,
        abilities=(ability,) if ability else (),
    )
    keep_away = partial(_too_near, mark, hero.sheet.weapon.attack.reach.range)
    steps = _SafeSearch(outlook, AttackValues(outlook, worth), style, keep_away).search(prefix)
    return _with_retreat(outlook, style, mark, steps, len(prefix)) if manner == "clear" else steps
