"""Searches a hero's turn step by step, keeping the most promising partial plans."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass
from math import fsum
from random import Random

from msgspec import Struct

from components.grid import Ability, Action, Attack, Direction, Square
from game.ai.zobo.heroes.attack_values import AttackValues
from game.ai.zobo.heroes.outlook import Outlook
from game.ai.zobo.paths import FAR
from game.ai.zobo.worth import SIDE_EFFECT
from systems.zobo.geometry import DIRECTIONS, VECTORS, open_ground
from systems.zobo.legality import left, max_charges
from systems.zobo.moving_effects import Shove
from systems.zobo.notation import DELAY, WIND_UP
from systems.zobo.swings import charge_bonus, charges_after
from systems.zobo.walking import landing, track

# Small costs that break ties: of any step, of a move, and of a move that then has to cool down.
EFFORT, WALKING, SPECIAL_MOVE = 0.02, 0.01, 0.5
# The worth of holding the turn open for an ally, and the cost of ending on an ally's square.
COVERING, CROWDING = 3.0, 1.5
ESCAPING = 40.0
# The share of the hits after an ally's that find momentum still waiting.
COMBOS = 0.6
_MOVES = [(Action("move", direction), vector) for direction, vector in VECTORS.items()]


@dataclass(frozen=True)
class Style:
    # How many moves a square is from where the hero wants to be, and what each of those costs.
    distance: Mapping[Square, int]
    haste: float
    caution: float
    width: int
    # The chance that the turn lasts through a step in which nobody is known to act.
    survives_a_gap: float
    # The share of a stored charge's damage that counts this turn, and the cost of a Delay.
    thrift: float = 0.25
    impatience: float = 0.25
    noise: float = 0
    teamwork: bool = False
    abilities: tuple[Ability, ...] = ()
    # The squares from which the hero will leave the fight.
    exits: frozenset[Square] = frozenset()


class _Node(Struct, gc=False):
    value: float
    # The chance that the turn is still running.
    live: float
    at: Square
    moves: int
    attacks: int
    charges: int
    used: tuple[str, ...]
    steps: tuple[Action, ...]


class BeamSearch:
    def __init__(self, outlook: Outlook, values: AttackValues, style: Style, rng: Random) -> None:
        self._outlook, self._values, self._style, self._rng = outlook, values, style, rng
        self._hero = outlook.hero
        self._sheet, self._weapon = self._hero.sheet, self._hero.sheet.weapon
        self._ground = open_ground(outlook.observation.rows, (1, 1), self._sheet.footing)
        self._special_moves = [ability for ability in style.abilities if ability.kind == "move"]
        self._named_attacks = [ability for ability in style.abilities if ability.kind == "attack"]
        self._per_action = self._weapon.attack.damage / (1 + self._weapon.wind_up[0])
        self._per_action *= max((0, *values.worth.values()))
        self._max_charges = max_charges(self._sheet) if style.abilities else self._weapon.wind_up[1]
        self._gaps = outlook.gaps_in_allies_plans() if style.teamwork else set()
        self._distances: dict[Square, int] = {}
        self._rests: dict[Square, float] = {}

    def search(self, prefix: tuple[Action, ...] = ()) -> tuple[Action, ...]:
        """The best steps that begin with `prefix`."""
        self._actions, moves, self._most_attacks = left(self._sheet, prefix)
        self._most_moves = 0 if self._hero.held else moves
        at = track(self._outlook.observation.rows, self._hero, prefix)[-1]
        charges = charges_after(self._sheet, self._hero.charges, prefix)
        nodes = [_Node(0, 1, at, 0, 0, charges, tuple(a.ability for a in prefix if a.ability), prefix)]
        best, step = (self._final(nodes[0]), prefix), len(prefix)
        while nodes:
            step += 1
            merged: dict[object, _Node] = {}
            for child in self._children(nodes, step):
                key = child.at, child.moves, child.attacks, child.charges, child.used, child.live
                if (rival := merged.get(key)) is None or rival.value < child.value:
                    merged[key] = child
            nodes = sorted(merged.values(), key=self._promise, reverse=True)[: self._style.width]
            for node in nodes:
                if node.steps[-1] is not DELAY and (value := self._final(node)) > best[0]:
                    best = value, node.steps
        return best[1]

    def _children(self, nodes: list[_Node], step: int) -> Iterator[_Node]:
        outlook, caution = self._outlook, self._style.caution
        (monsters, allies), danger = outlook.standing(step), outlook.danger.get(step, {})
        blocked = {
            *monsters,
            *(at for at, stack in allies.items() if len(stack) >= self._outlook.observation.rules.stack),
        }
        survives = 1 if step in outlook.open_steps else self._style.survives_a_gap
        covering = COVERING if step in self._gaps else 0
        for node in nodes:
            at, moves, attacks, charges, steps = node.at, node.moves, node.attacks, node.charges, node.steps
            if moves + attacks >= self._actions:
                continue
            live, used = node.live, node.used
            acting = node.value - EFFORT + covering * live
            if moves < self._most_moves:
                for action, to, cost in self._moves(node, step, blocked):
                    value = acting - cost - caution * live * danger.get(to, 0)
                    if live < 1:
                        # If the turn has closed by now, the hero never gets there.
                        value -= (1 - live) * (self._rest(to) - self._rest(at))
                    spent = (*used, action.ability) if action.ability else used
                    yield _Node(value, live, to, moves + 1, attacks, charges, spent, (*steps, action))
            if at in monsters:
                # It would be pushed, and the rest of the plan would start from the wrong square.
                continue
            hurt = caution * live * danger.get(at, 0)
            idle = node.value - EFFORT - hurt
            if step <= outlook.horizon:
                waited = idle - self._style.impatience
                yield _Node(waited, live * survives, at, moves, attacks, charges, used, (*steps, DELAY))
            if not (room := min(self._most_attacks - attacks, self._actions - moves - attacks)):
                continue
            if charges < self._max_charges:
                yield _Node(
                    idle, live * survives, at, moves, attacks + 1, charges + 1, used, (*steps, WIND_UP)
                )
            for action, gain in self._attacks(node, step, room):
                kept = charges_after(self._sheet, charges, (action,)) if charges else 0
                spent = (*used, action.ability) if action.ability else used
                value = acting - hurt + gain * live
                yield _Node(value, live, at, moves, attacks + action.hits, kept, spent, (*steps, action))

    def _moves(
        self, node: _Node, step: int, blocked: Container[Square]
    ) -> Iterator[tuple[Action, Square, float]]:
        outlook, at = self._outlook, node.at
        ground = self._ground
        # Nobody gets past a monster that walks straight at them.
        oncoming = outlook.standing(step - 1)[0] if at in blocked and at in outlook.standing(step)[0] else ()

        def has_room(to: Square) -> bool:
            return to in ground and to not in blocked

        for action, (dx, dy) in _MOVES:
            to = at[0] + dx, at[1] + dy
            if to in ground and to not in blocked and to not in oncoming:
                # Other things equal, walk first.
                yield action, to, WALKING * (1 + step / 20)
        for move in self._special_moves:
            for direction in DIRECTIONS if move.id not in node.used and not oncoming else ():
                action = Action("use", direction, ability=move.id)
                if far := landing(outlook.observation.rows, self._sheet, at, action, has_room):
                    yield action, far, SPECIAL_MOVE

    def _attacks(self, node: _Node, step: int, room: int) -> Iterator[tuple[Action, float]]:
        """Each attack worth making, and what it gains."""
        weapon = self._weapon
        worth, direction = self._values.best(node.at, step, weapon.attack)
        if worth > 0 and node.charges >= weapon.wind_up[0]:
            damage = weapon.attack.damage + (charge_bonus(weapon, node.charges) if node.charges else 0)
            # Sooner is a little better: the target has had less time to move or to strike.
            gain = worth * max(1, damage) * (1 - step / 500)
            combo, since = self._sheet.combo, self._values.combo_from
            bonus = worth * combo.damage * COMBOS if combo and since and step >= since else 0
            hits = max(1, min(room, weapon.flurry))
            yield Action("flurry" if hits > 1 else "attack", direction, hits), gain * hits + bonus
        for named in self._named_attacks:
            if named.attack and named.id not in node.used and node.charges >= named.wind_up:
                if step < self._outlook.horizon and any(isinstance(e, Shove) for e in named.attack.effects):
                    # Moving a monster would move its told attacks too, perhaps onto the party.
                    continue
                worth, direction = self._values.best(node.at, step, named.attack)
                if worth > 0 and not (named.tier and self._is_wasted(node.at, step, named.attack, direction)):
                    gain = worth * (named.attack.damage + SIDE_EFFECT / 2 * len(named.attack.effects))
                    if named.tier:
                        # Sooner is better: using it empties the bar that earlier hits have filled.
                        gain *= 1 - step / 100
                    yield Action("use", direction, ability=named.id), gain

    def _is_wasted(self, at: Square, step: int, attack: Attack, direction: Direction) -> bool:
        """A Finisher is too dear to spend on debris."""
        return not self._values.struck(self._hero, at, step, attack, direction)[0]

    def _distance(self, at: Square) -> int:
        if (distance := self._distances.get(at)) is None:
            distance = self._distances[at] = self._style.distance.get(at, FAR)
        return distance

    def _promise(self, node: _Node) -> float:
        """The value so far, and a hopeful guess at what the remaining actions can add."""
        distance = self._distance(node.at)
        spare = self._actions - node.moves - node.attacks
        walked = min(distance, spare, self._most_moves - node.moves)
        swings = min(self._most_attacks - node.attacks, spare - walked) if walked == distance else 0
        hope = (swings * 0.8 + node.charges * (0.9 if swings else 0.3)) * node.live * self._per_action
        return node.value + hope - (distance - 0.7 * walked * node.live) * self._style.haste

    def _rest(self, at: Square) -> float:
        """What it is worth to end the turn on a square."""
        if at not in self._rests:
            style, outlook = self._style, self._outlook
            crowding = (
                len(outlook.standing(outlook.settled)[1].get(at, ())) * CROWDING if style.teamwork else 0
            )
            self._rests[at] = self._rng.random() * style.noise - crowding - self._distance(at) * style.haste
            if at in style.exits:
                self._rests[at] += ESCAPING
        return self._rests[at]

    def _final(self, node: _Node) -> float:
        at, step = node.at, len(node.steps)
        to_come = fsum([harms.get(at, 0) for when, harms in self._outlook.danger.items() if when > step])
        stored = min(node.charges, self._weapon.wind_up[1]) * self._per_action * self._style.thrift
        return node.value + self._rest(at) + stored - self._style.caution * to_come
