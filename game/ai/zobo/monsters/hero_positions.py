"""What a monster expects of the heroes: where each will stand, given where the monster ends its walk."""

from collections import defaultdict
from math import fsum

from components.grid import Size, Square
from game.ai.zobo.paths import FAR, approach, distances, exits, firing_squares, walks
from systems.zobo.board import GridUnit
from systems.zobo.geometry import body
from systems.zobo.observation import GridObservation

# Each move that it takes to reach a square makes a hero this much less likely to pick it.
RELUCTANCE = 0.45
# The pull of standing still and of just closing in, against 1 for a square that needs no move to attack from.
STAYING, CLOSING = 0.8, 0.8
# The pull of a square for each move that it is nearer to an exit.
RUNNING = 0.3
# By square: who may be there, the chance of it, and the first step at which they can be.
Heat = dict[Square, list[tuple[GridUnit, float, int]]]


class HeroPositionModel:
    """A `smart` monster expects heroes to go where they can attack, or to run if escape is their goal.

    Any other expects them to stand still. `others` is where the other monsters will stand.
    """

    def __init__(
        self,
        seen: GridObservation,
        heroes: list[GridUnit],
        others: list[tuple[Square, Size]],
        smart: bool,
    ) -> None:
        self._rows, self.heroes, self._smart = seen.rows, heroes, smart
        self._running = smart and seen.rules.goal == "escape"
        self._walks = {hero.id: walks(self._rows, hero.at, self._stride(hero)) for hero in heroes}
        # Every square that some hero can get to this turn.
        self.range = {square for walk in self._walks.values() for square in walk}
        self._taken = frozenset(square for at, size in others for square in body(at, size))
        self._pulls = {hero.id: self._pulls_of(hero, others) for hero in heroes}

    def _stride(self, hero: GridUnit) -> int:
        """How far a hero can walk; one who means to fight keeps an action for it."""
        return 0 if hero.held else min(hero.sheet.max_moves, hero.sheet.actions - (0 if self._running else 1))

    def _pulls_of(self, hero: GridUnit, others: list[tuple[Square, Size]]) -> dict[Square, float]:
        pulls = {hero.at: STAYING}
        if self._running:
            field = distances(self._rows, (1, 1), exits(self._rows))
            gains = {at: field.get(hero.at, FAR) - field.get(at, FAR) for at in self._walks[hero.id]}
            return pulls | {at: RUNNING * gain for at, gain in gains.items() if gain > 0}
        for at, size in others if self._smart else ():
            pulls.update(self._firing_squares(hero, at, size))
        return pulls

    def _firing_squares(self, hero: GridUnit, at: Square, size: Size) -> dict[Square, float]:
        walk = self._walks[hero.id]
        return {
            square: RELUCTANCE ** walk[square]
            for square in firing_squares(self._rows, at, size, hero.sheet.weapon.attack.reach)
            if square in walk and square not in self._taken
        }

    def heat(self, at: Square, size: Size) -> Heat:
        heat: Heat = defaultdict(list)
        own = body(at, size)
        for hero in self.heroes:
            pulls, walk = self._pulls[hero.id], self._walks[hero.id]
            if self._smart and not self._running:
                pulls = pulls | self._firing_squares(hero, at, size)
                if len(pulls) == 1:
                    pulls.setdefault(
                        approach(self._rows, hero, frozenset(own), self._stride(hero))[-1], CLOSING
                    )
            total = fsum(pulls.values())
            for square, pull in pulls.items():
                heat[square].append((hero, pull / total, walk.get(square, 0)))
        return heat
