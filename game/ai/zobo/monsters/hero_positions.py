"""What a monster expects of the heroes: where each will stand, given where the monster ends its walk."""

from collections.abc import Mapping, Set
from functools import cached_property, lru_cache
from math import fsum

from components.grid import Size, Square
from game.ai.zobo.ground import NOWHERE, Ground, ground_of
from game.ai.zobo.paths import approach, exits
from game.ai.zobo.sights import firing_squares
from systems.zobo.board import GridUnit
from systems.zobo.geometry import body
from systems.zobo.observation import GridObservation

# Each move that it takes to reach a square makes a hero this much less likely to pick it.
RELUCTANCE = 0.45
# The pull of standing still and of just closing in, against 1 for a square that needs no move to attack from.
STAYING, CLOSING = 0.8, 0.8
# The pull of a square for each move that it is nearer to an exit.
RUNNING = 0.3
# Squares, each with a hero who may be there, the chance of it, and the first step at which they can be.
Heat = list[tuple[Square, GridUnit, float, int]]


@lru_cache(maxsize=1024)
def _walks(ground: Ground, start: Square, most: int) -> tuple[Mapping[Square, int], Mapping[Square, float]]:
    """The squares that a hero can walk to: in how many moves, and with what pull."""
    moves, pulls, ring = {start: 0}, {start: 1.0}, frozenset({start})
    for step in range(1, most + 1):
        ring = NOWHERE.union(*map(ground.moves.__getitem__, ring)).difference(moves)
        moves |= dict.fromkeys(ring, step)
        pulls |= dict.fromkeys(ring, RELUCTANCE**step)
    return moves, pulls


class _Hero:
    """One hero's choices, but for the squares from which they could attack the monster that is planning."""

    def __init__(self, hero: GridUnit, ground: Ground, running: bool) -> None:
        self.unit, self.ground, self.reach = hero, ground, hero.sheet.weapon.attack.reach
        # One who means to fight keeps an action for it.
        self.stride = (
            0 if hero.held else min(hero.sheet.max_moves, hero.sheet.actions - (0 if running else 1))
        )
        self.moves, self.ease = _walks(ground, hero.pos.at, self.stride)
        self.pulls = {hero.pos.at: STAYING}
        # The squares that the monster's own place may add to those.
        self.spare: set[Square] = set()
        self.total = 0.0


class HeroPositionModel:
    """A `smart` monster expects heroes to go where they can attack, or to run if escape is their goal.

    Any other expects them to stand still. `others` is where the other monsters will stand.
    """

    def __init__(
        self, seen: GridObservation, heroes: list[GridUnit], others: list[tuple[Square, Size]], smart: bool
    ) -> None:
        self._rows, running = seen.rows, smart and seen.rules.goal == "escape"
        self._fighting = smart and not running
        grounds = {hero.sheet.footing: hero for hero in heroes}
        by_footing = {footing: ground_of(seen, hero) for footing, hero in grounds.items()}
        self._heroes = [_Hero(hero, by_footing[hero.sheet.footing], running) for hero in heroes]
        # How many thousandths of a hero to expect on a square, roughly, wherever the monster ends up.
        self.likely = likely = dict[Square, int]()
        taken = [square for at, size in others for square in body(at, size)]
        for hero in self._heroes:
            if running:
                field = hero.ground.distances(exits(self._rows))
                gains = {at: min(field[hero.unit.at] - field[at], moves) for at, moves in hero.moves.items()}
                hero.pulls |= {at: RUNNING * gain for at, gain in gains.items() if gain > 0}
            elif smart:
                hero.spare = set(hero.moves).difference(taken)
                for at, size in others:
                    for square in hero.spare.intersection(firing_squares(self._rows, size, hero.reach)[at]):
                        hero.pulls[square] = hero.ease[square]
                hero.spare.difference_update(hero.pulls)
            total = hero.total = fsum(hero.pulls.values())
            for square, pull in hero.pulls.items():
                likely[square] = likely.get(square, 0) + int(1000 * pull / total)

    @cached_property
    def range(self) -> Set[Square]:
        """Every square that some hero can get to this turn."""
        return NOWHERE.union(*[hero.moves for hero in self._heroes])

    def heat(self, at: Square, size: Size, zone: Set[Square]) -> Heat:
        """Within a zone, if the monster stands at `at`."""
        heat: Heat = []
        for hero in self._heroes:
            pulls, total, unit, moves = hero.pulls, hero.total, hero.unit, hero.moves
            if zone.isdisjoint(moves):
                continue
            if added := hero.spare and hero.spare.intersection(
                firing_squares(self._rows, size, hero.reach)[at]
            ):
                total += fsum(map(hero.ease.__getitem__, added))
                for square in added & zone:
                    heat.append((square, unit, hero.ease[square] / total, moves[square]))
            elif self._fighting and len(pulls) == 1:
                closer = approach(hero.ground, unit, frozenset(body(at, size)), hero.stride)[-1]
                pulls = {closer: CLOSING} | pulls
                total = fsum(pulls.values())
            for square in pulls:
                if square in zone:
                    heat.append((square, unit, pulls[square] / total, moves[square]))
        return heat
