"""Rewrites the hidden part of a monster's turn against samples of the heroes' plans. Its tells stay."""

from collections.abc import Iterator
from math import fsum
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from components.grid import Action, Attack, Direction, Plan, Square
from game.ai.zobo.ground import ground_of
from game.ai.zobo.hard.hero_samples import HeroPlanSamples, acting_steps
from game.ai.zobo.hard.turn_simulator import Plans
from game.ai.zobo.monsters.beats import Beat, between, is_told
from game.ai.zobo.paths import nearby, planned_track
from game.ai.zobo.worth import hit_worth, weighted_harm
from systems.zobo.board import GridUnit
from systems.zobo.geometry import DIRECTIONS, body, covered
from systems.zobo.legality import left
from systems.zobo.notation import DELAY, WIND_UP
from systems.zobo.observation import GridObservation
from systems.zobo.swings import attack_of
from systems.zobo.walking import at_step, track

WIDTH = 8
# The most other monsters that it keeps out of the way of.
WATCHED = 12
# What any step costs; and each square between the monster and the heroes as the turn ends.
EFFORT, APART = 0.05, 0.3
# What walking into a hero costs: they are shoved, and no longer where they were expected.
SHOVING = 3.0


class _Node(Struct, gc=False):
    value: float
    # The chance that the turn is still running.
    live: float
    at: Square
    moves: int
    made: int
    steps: tuple[Action, ...]


class HiddenOrderSearch:
    """`care` is what a point of harm taken costs, against one dealt. `plans` is every monster's plan."""

    def __init__(
        self,
        seen: GridObservation,
        monster: GridUnit,
        plans: Plans,
        heroes: HeroPlanSamples,
        care: float,
        rng: Random,
    ) -> None:
        self._rows, self._monster = seen.rows, monster
        self._heroes, self._care, self._rng = heroes, care, rng
        self._rules, self._sheet, self._plan = seen.rules, monster.sheet, plans[monster.id]
        others = nearby((m for m in seen.on_field("enemy") if m.id != monster.id), monster.at, WATCHED)
        self._ways = [(planned_track(seen, other, plans), other.sheet.size) for other in others]
        self._ground = ground_of(seen, monster)
        self._field = self._ground.distances(frozenset(heroes.at(heroes.last)))
        self._covered = acting_steps(plan for name, plan in plans.items() if name != monster.id)
        self._taken: dict[int, set[Square]] = {}
        self._hurts: dict[tuple[Square, int], float] = {}
        self._blows: dict[tuple[str, int], float] = {}
        self._aims: dict[tuple[Square, int, int], tuple[float, Direction]] = {}

    def plan(self, beat: Beat) -> Plan:
        sheet, steps = self._sheet, self._plan.steps
        told = [n for n, action in enumerate(steps, start=1) if is_told(sheet, action)]
        way = track(self._rows, self._monster, steps)
        aimed = tuple(
            action if n in told else self._aimed(action, way[n], n)[1]
            for n, action in enumerate(steps, start=1)
        )
        head = aimed[: max(told, default=0)]
        tail = between(sheet, beat, (action for action in head if attack_of(sheet, action)))[0][-1]
        # Wind Ups may pay off only in a later turn, which the beam does not see.
        steps = aimed if WIND_UP in tail else self._search(head, way[len(head)], tail)
        return replace(self._plan, steps=steps)

    def _search(self, head: tuple[Action, ...], at: Square, tail: list[Action]) -> tuple[Action, ...]:
        """A beam over the steps after the last tell: when to walk, wait, and make each attack left."""
        spare = left(self._sheet, head)
        nodes = [_Node(0, 1, at, 0, 0, head)]
        best = self._final(nodes[0]), head
        # What an attack still in hand is hoped to do, so that the beam keeps those who wait for a better one.
        hope = 0.3 * self._sheet.weapon.attack.damage
        while nodes:
            merged: dict[tuple[Square, int, int], _Node] = {}
            for child in (child for node in nodes for child in self._children(node, tail, spare)):
                key = child.at, child.moves, child.made
                if key not in merged or merged[key].value < child.value:
                    merged[key] = child
            nodes = sorted(merged.values(), key=lambda n: hope * n.made + APART * self._apart(n.at) - n.value)
            del nodes[WIDTH:]
            for node in nodes:
                if node.steps[-1] != DELAY and (value := self._final(node)) > best[0]:
                    best = value, node.steps
        return best[1]

    def _children(self, node: _Node, tail: list[Action], spare: tuple[int, int, int]) -> Iterator[_Node]:
        at, moves, made, step = node.at, node.moves, node.made, len(node.steps) + 1
        if moves + made >= spare[0]:
            return
        value, live, size = node.value - EFFORT, node.live, self._sheet.size
        idle = live * (1 if step in self._covered else self._heroes.acting[step] * self._heroes.share)
        if idle and step < self._heroes.last:
            yield _Node(value - self._hurt(at, step), idle, at, moves, made, (*node.steps, DELAY))
        if made < min(len(tail), spare[2]):
            gain, action = self._aimed(tail[made], at, step)
            gain = live * gain - self._hurt(at, step)
            yield _Node(value + gain, live, at, moves, made + 1, (*node.steps, action))
        for to, move in self._ground.moves[at].items() if moves < spare[1] and not self._monster.held else ():
            if to not in self._ground.hazards and self._others(step).isdisjoint(squares := body(to, size)):
                shoved = sum(len(self._heroes.at(step - 1).get(square, ())) for square in squares)
                cost = EFFORT + self._hurt(to, step) + SHOVING * shoved * self._heroes.share
                yield _Node(value - cost, live, to, moves + 1, made, (*node.steps, move))

    def _final(self, node: _Node) -> float:
        later = range(len(node.steps) + 1, self._heroes.last)
        apart = node.live * self._apart(node.at) + (1 - node.live) * self._apart(self._monster.at)
        return node.value - fsum([self._hurt(node.at, step) for step in later]) - APART * apart

    def _apart(self, at: Square) -> int:
        return self._field[at]

    def _others(self, step: int) -> set[Square]:
        if step not in self._taken:
            self._taken[step] = {
                square
                for way, size in self._ways
                for n in (step - 1, step)
                for square in body(at_step(way, n), size)
            }
        return self._taken[step]

    def _hurt(self, at: Square, step: int) -> float:
        if (at, step) not in self._hurts:
            own = body(at, self._sheet.size)
            harm = fsum(
                hits * hit_worth(self._rules, hero, self._monster, attack)
                for hero, attack, hits, squares in self._heroes.strikes.get(step, ())
                if not squares.isdisjoint(own)
            )
            # Standing where another monster means to walk would spoil that one's tells.
            in_the_way = not self._others(step).isdisjoint(own)
            self._hurts[at, step] = self._care * harm * self._heroes.share + (SHOVING if in_the_way else 0)
        return self._hurts[at, step]

    def _aimed(self, action: Action, at: Square, step: int) -> tuple[float, Action]:
        if (attack := attack_of(self._sheet, action)) is None:
            return 0, action
        key = at, step, id(attack)
        if key not in self._aims:
            # The nearby steps break ties, as a hero may be a step early or late.
            self._aims[key] = max(
                (self._harm(covered(self._rows, at, self._sheet.size, way, attack.reach), attack, step), way)
                for way in DIRECTIONS
            )
        harm, direction = self._aims[key]
        return harm * action.hits, replace(
            action, direction=direction if harm else action.direction or direction
        )

    def _harm(self, squares: tuple[Square, ...], attack: Attack, step: int) -> float:
        harm = 0.0
        for when, weight in (step, 0.8), (step - 1, 0.1), (step + 1, 0.1):
            stand = self._heroes.at(when)
            for square in squares:
                for hero in stand.get(square, ()):
                    harm += weight * self._hit_worth(hero, attack)
        return harm * self._heroes.share

    def _hit_worth(self, hero: GridUnit, attack: Attack) -> float:
        key = hero.id, id(attack)
        if key not in self._blows:
            harm = weighted_harm(hero, attack.color, hit_worth(self._rules, self._monster, hero, attack))
            self._blows[key] = max(0.5, harm) * self._rng.uniform(0.8, 1.25)
        return self._blows[key]
