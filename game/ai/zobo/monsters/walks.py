"""The walks that a monster can make: round the others, round hazards, and with its special moves."""

from collections.abc import Callable, Iterator, Sequence

from components.grid import Ability, Action, Attack, Square
from game.ai.zobo.ground import Ground, dashes
from systems.zobo.board import GridUnit
from systems.zobo.geometry import ahead, steps_apart

# What a special move is worth in itself: one that the pattern asks for, and one that then has to cool down.
ASKED_FOR, SPARED = 6.0, -0.5
Steps = tuple[Action, ...]
# Where it ends, its steps, and what they gain or cost on the way.
Walk = tuple[Square, Steps, float]


class Walker:
    """`blocked` is the places that the monster cannot count on, and `traffic` more of them for each step.

    `toll` is the cost of entering a hazard, and `ramming` the worth of running into some squares.
    """

    def __init__(
        self,
        monster: GridUnit,
        ground: Ground,
        blocked: set[Square],
        traffic: Sequence[set[Square]],
        heroes: set[Square],
        toll: Callable[[Square], float],
        ramming: Callable[[Attack, list[Square]], float],
    ) -> None:
        self._monster, self._ground, self._blocked, self._traffic = monster, ground, blocked, traffic
        self._heroes, self._toll, self._ramming = heroes, toll, ramming

    def walks(self, most: int, specials: Sequence[Ability], asked: Sequence[str]) -> list[Walk]:
        """The shortest walk to each place, and any longer one that gains more."""
        ground, start = self._ground, self._monster.at
        ring: list[Walk] = [(start, (), 0.0)]
        walks, gains, hazards = list(ring), {start: 0.0}, ground.hazards
        for step in range(most):
            closed = self._blocked | self._traffic[step] if step < len(self._traffic) else self._blocked
            last, ring = ring, []
            for at, steps, before in last:
                for to, move in ground.moves[at].items():
                    gain = before - self._toll(to) if hazards and to in hazards else before
                    if (to not in gains or gain > gains[to]) and to not in closed:
                        gains[to] = gain
                        ring.append((to, (*steps, move), gain))
            for walk in last if specials else ():
                for to, steps, gain in self.special_moves(walk, specials, asked, closed):
                    if to not in gains or gain > gains[to]:
                        gains[to] = gain
                        # A charge that is stopped may end anywhere in its lane, so no move follows one.
                        (walks if gain > walk[2] + ASKED_FOR else ring).append((to, steps, gain))
            walks += ring
        return walks

    def special_moves(
        self, walk: Walk, moves: Sequence[Ability], asked: Sequence[str], closed: set[Square]
    ) -> Iterator[Walk]:
        """The walk with each special move that could follow it. A charge is aimed at a hero in its lane."""
        (at, steps, before), ground = walk, self._ground
        for move in moves:
            if any(step.ability == move.id for step in steps):
                continue
            # A special move displaces nobody.
            for action, to in dashes(ground, self._monster.sheet, at, move, closed | self._heroes):
                assert action.direction
                gain = ASKED_FOR if move.id in asked else SPARED
                if move.impact and steps_apart(at, to) < move.distance:
                    rammed = self._ramming(move.impact, ground.covering(ahead(to, action.direction)))
                    if rammed <= 0 and (move.recoil or ahead(to, action.direction) in closed):
                        continue
                    gain = ASKED_FOR + rammed if rammed > 0 else gain
                if to != at or gain > ASKED_FOR:
                    yield (
                        to,
                        (*steps, action),
                        before + gain - (self._toll(to) if to in ground.hazards else 0),
                    )
