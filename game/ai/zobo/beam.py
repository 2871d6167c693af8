"""Searches a hero's turn step by step, keeping the most promising partial plans."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from components.grid import STACK, Action, Square
from game.ai.zobo.marks import Marks
from game.ai.zobo.outlook import Outlook
from game.ai.zobo.ways import after_move, open_ground, track
from game.ai.zobo.worth import SIDE_EFFECT
from systems.zobo.geometry import DIRECTIONS, VECTORS
from systems.zobo.legality import left, max_charges
from systems.zobo.notation import DELAY, WIND_UP
from systems.zobo.swings import charges_after

# The chance that hidden orders keep the turn open through a step in which nobody is known to act.
SURVIVES_A_GAP = 0.5
EFFORT = 0.02
_MOVES = [(Action("move", direction), vector) for direction, vector in VECTORS.items()]


@dataclass(frozen=True)
class Style:
    # How many moves a square is from where the hero wants to be.
    distance: Callable[[Square], float]
    haste: float
    caution: float
    width: int
    noise: float = 0
    spreads_out: bool = False


class _Node(NamedTuple):
    value: float
    # The chance that the turn is still running.
    live: float
    at: Square
    moves: int
    attacks: int
    charges: int
    used: tuple[str, ...]
    steps: tuple[Action, ...]


class Beam:
    def __init__(self, outlook: Outlook, marks: Marks, style: Style, rng: Random) -> None:
        self._outlook, self._marks, self._style, self._rng = outlook, marks, style, rng
        self._hero = outlook.hero
        self._sheet, self._weapon = self._hero.sheet, self._hero.sheet.weapon
        self._ground = open_ground(outlook.picture.rows, (1, 1))
        self._ready = [a for a in self._sheet.abilities if a.kind != "skill" and a.id not in self._hero.waits]
        self._per_action = self._weapon.attack.damage / (1 + self._weapon.wind_up[0])
        self._max_charges = max_charges(self._sheet)
        self._whims: dict[Square, float] = {}

    def search(self, prefix: tuple[Action, ...] = ()) -> tuple[Action, ...]:
        """The best steps that begin with `prefix`."""
        actions, moves, attacks = left(self._sheet, prefix)
        self._actions = actions
        self._most_moves, self._most_attacks = 0 if self._hero.held else moves, attacks
        at = track(self._outlook.picture.rows, self._hero, prefix)[-1]
        charges = charges_after(self._sheet, self._hero.charges, prefix)
        nodes = [_Node(0, 1, at, 0, 0, charges, tuple(a.ability for a in prefix if a.ability), prefix)]
        best = (self._final(nodes[0]), prefix)
        while nodes:
            step = len(nodes[0].steps) + 1
            merged: dict[object, _Node] = {}
            for node in nodes:
                for child in self._children(node, step):
                    key = child[2:7]
                    if key not in merged or merged[key].value < child.value:
                        merged[key] = child
            nodes = sorted(merged.values(), key=self._promise, reverse=True)[: self._style.width]
            for node in nodes:
                if node.steps[-1] is not DELAY and (value := self._final(node)) > best[0]:
                    best = value, node.steps
        return best[1]

    def _children(self, node: _Node, step: int) -> Iterator[_Node]:
        value, live, at, moves, attacks, charges, used, steps = node
        if moves + attacks >= self._actions:
            return
        outlook, caution = self._outlook, self._style.caution
        monsters, crowd = outlook.monsters_at(step), outlook.crowd_at(step)
        value -= EFFORT

        def hurt(square: Square) -> float:
            return caution * live * outlook.danger[square].get(step, 0) if square in outlook.danger else 0

        if moves < self._most_moves:
            for action, (dx, dy) in _MOVES:
                to = at[0] + dx, at[1] + dy
                head_on = at in monsters and to in outlook.monsters_at(step - 1)
                if to in self._ground and to not in monsters and crowd[to] < STACK and not head_on:
                    yield _Node(
                        value - hurt(to), live, to, moves + 1, attacks, charges, used, (*steps, action)
                    )
            for move in self._ready:
                for direction in DIRECTIONS if move.kind == "move" and move.id not in used else ():
                    action = Action("use", direction, ability=move.id)
                    to = after_move(outlook.picture.rows, self._hero, at, action, monsters)
                    if to != at and crowd[to] < STACK:
                        spent = (*used, move.id)
                        yield _Node(
                            value - hurt(to) - 0.5,
                            live,
                            to,
                            moves + 1,
                            attacks,
                            charges,
                            spent,
                            (*steps, action),
                        )
        if at in monsters:
            # It would be pushed, and the rest of the plan would start from the wrong square.
            return
        value -= hurt(at)
        idling = live if step in outlook.open_steps else live * SURVIVES_A_GAP
        if step <= outlook.horizon:
            yield _Node(value, idling, at, moves, attacks, charges, used, (*steps, DELAY))
        room = min(self._most_attacks - attacks, self._actions - moves - attacks)
        if room and charges < self._max_charges:
            yield _Node(value, idling, at, moves, attacks + 1, charges + 1, used, (*steps, WIND_UP))
        for action, gain, charges_left in self._attacks(node, step, room):
            spent = (*used, action.ability) if action.ability else used
            yield _Node(
                value + gain * live,
                live,
                at,
                moves,
                attacks + action.hits,
                charges_left,
                spent,
                (*steps, action),
            )

    def _attacks(self, node: _Node, step: int, room: int) -> Iterator[tuple[Action, float, int]]:
        if not room:
            return
        weapon = self._weapon
        worth, direction = self._marks.best(node.at, step, weapon.attack)
        if worth > 0 and node.charges >= weapon.wind_up[0]:
            damage = weapon.attack.damage + (node.charges - weapon.wind_up[0]) * weapon.per_charge
            # Sooner is a little better: the target has had less time to move or to strike.
            gain = worth * damage * (1 - step / 500)
            hits = min(room, weapon.flurry)
            if hits > 1:
                yield Action("flurry", direction, hits), gain * hits, node.charges
            else:
                yield Action("attack", direction), gain, 0 if weapon.speed == "slow" else node.charges
        for named in self._ready:
            if named.attack and named.id not in node.used and node.charges >= named.wind_up:
                worth, direction = self._marks.best(node.at, step, named.attack)
                if worth > 0:
                    gain = worth * (named.attack.damage + SIDE_EFFECT * len(named.attack.effects))
                    yield (
                        Action("use", direction, ability=named.id),
                        gain,
                        0 if named.wind_up else node.charges,
                    )

    def _promise(self, node: _Node) -> float:
        distance = self._style.distance(node.at)
        spare = self._actions - node.moves - node.attacks - distance
        reachable = distance <= self._most_moves - node.moves
        swings = max(0, min(self._most_attacks - node.attacks, spare)) if reachable else 0
        hope = (swings * node.live * 0.8 + node.charges) * self._per_action
        return node.value + hope - distance * self._style.haste

    def _final(self, node: _Node) -> float:
        style, outlook, at = self._style, self._outlook, node.at
        step = len(node.steps)
        to_come = (
            sum(harm for when, harm in outlook.danger[at].items() if when > step)
            if at in outlook.danger
            else 0
        )
        if at not in self._whims:
            crowding = outlook.crowd_at(99)[at] * 1.5 if style.spreads_out else 0
            self._whims[at] = self._rng.random() * style.noise - crowding - style.distance(at) * style.haste
        stored = min(node.charges, self._weapon.wind_up[1]) * min(
            self._per_action, self._weapon.per_charge or 999
        )
        return node.value + self._whims[at] + stored * 0.3 - style.caution * to_come
