"""What a monster expects of the heroes: where each will stand, given where the monster ends its walk."""

from collections import defaultdict
from collections.abc import Iterable

from components.grid import Size, Square
from game.ai.zobo.ways import approach, posts, walks
from systems.zobo.geometry import Rows, body
from systems.zobo.picture import Piece

# Each move that it takes to reach a square makes a hero this much less likely to pick it.
RELUCTANCE = 0.55
# The pull of standing still and of just closing in, against 1 for a square that needs no move to attack from.
STAYING, CLOSING = 0.06, 0.06
# By square: who may be there, the chance of it, and the first step at which they can be.
Heat = dict[Square, list[tuple[Piece, float, int]]]


class Prey:
    """A `shrewd` monster expects heroes to go where they can attack; any other, that they stand still."""

    def __init__(
        self, rows: Rows, heroes: list[Piece], others: Iterable[tuple[Square, Size]], shrewd: bool
    ) -> None:
        self._rows, self._heroes, self._shrewd = rows, heroes, shrewd
        self._walks = {hero.id: walks(rows, hero.at, _stride(hero)) for hero in heroes}
        # Every square that some hero can get to this turn.
        self.range = {square for walk in self._walks.values() for square in walk}
        bodies = list(others)
        self._taken = frozenset(square for at, size in bodies for square in body(at, size))
        self._pulls = {hero.id: self._pulls_of(hero, bodies) for hero in heroes}

    def _pulls_of(self, hero: Piece, bodies: list[tuple[Square, Size]]) -> dict[Square, float]:
        pulls = {hero.at: STAYING}
        for at, size in bodies if self._shrewd else ():
            pulls.update(self._posts(hero, at, size))
        return pulls

    def _posts(self, hero: Piece, at: Square, size: Size) -> dict[Square, float]:
        walk = self._walks[hero.id]
        return {
            square: RELUCTANCE ** walk[square]
            for square in posts(self._rows, at, size, hero.sheet.weapon.attack.reach)
            if square in walk and square not in self._taken
        }

    def heat(self, at: Square, size: Size) -> Heat:
        heat: Heat = defaultdict(list)
        own = body(at, size)
        for hero in self._heroes:
            pulls, walk = self._pulls[hero.id], self._walks[hero.id]
            if self._shrewd:
                pulls = pulls | self._posts(hero, at, size)
                if len(pulls) == 1:
                    pulls.setdefault(approach(self._rows, hero, frozenset(own), _stride(hero))[-1], CLOSING)
            total = sum(pulls.values())
            for square, pull in pulls.items():
                heat[square].append((hero, pull / total, walk.get(square, 0)))
        return heat


def _stride(hero: Piece) -> int:
    """How far a hero can walk and still attack."""
    return 0 if hero.held else min(hero.sheet.max_moves, hero.sheet.actions - 1)
