"""What a hero's attack from a square is worth, step by step."""

from components.grid import DEBRIS, Attack, Direction, Square
from game.ai.zobo.outlook import Outlook
from game.ai.zobo.ways import at_step
from game.ai.zobo.worth import potency
from systems.zobo.geometry import DIRECTIONS, LINES, covered, tile
from systems.zobo.picture import Piece

CURING = 2.5
# The chance that a monster is where it was only guessed to be.
GUESSED = 0.7
FLANKING = 1.08


class Marks:
    """`weights` says how much each target matters: a unit by id, debris by square."""

    def __init__(self, outlook: Outlook, weights: dict[str | Square, float]) -> None:
        self._outlook = outlook
        self.weights = weights
        self.sides_taken: set[tuple[str, Direction]] = set()
        self._best: dict[tuple[Square, int, int], tuple[float, Direction]] = {}

    def struck(self, at: Square, step: int, attack: Attack, direction: Direction) -> list[Piece | Square]:
        outlook, reach = self._outlook, attack.reach
        standing = outlook.monsters_at(step)
        limit = reach.targets or (1 if reach.shape == "line" else 999)
        found: list[Piece | Square] = []
        for square in covered(outlook.picture.rows, at, (1, 1), direction, reach):
            if monster := standing.get(square):
                if not any(monster is other for other in found):
                    found.append(monster)
            elif tile(outlook.picture.rows, square) in DEBRIS or square in self.weights:
                found.append(square)
            elif reach.friendly_fire or attack.color == "white":
                found += [
                    ally
                    for ally in outlook.allies
                    if at_step(outlook.tracks[ally.id], step) == square
                    and (reach.friendly_fire or ally.state == "insane")
                ]
            if len(found) >= limit and reach.shape in LINES:
                break
        return found[:limit]

    def best(self, at: Square, step: int, attack: Attack) -> tuple[float, Direction]:
        """The value of each point of damage dealt from here, and the way to face."""
        key = at, step if attack.reach.friendly_fire else min(step, self._outlook.horizon + 1), id(attack)
        if key not in self._best:
            values = [(self._value(at, step, attack, direction), direction) for direction in DIRECTIONS]
            self._best[key] = max(values, key=lambda value: value[0])
        return self._best[key]

    def _value(self, at: Square, step: int, attack: Attack, direction: Direction) -> float:
        total = 0.0
        for target in self.struck(at, step, attack, direction):
            if isinstance(target, tuple):
                total += self.weights.get(target, 0)
            elif target.side == "enemy":
                value = self.weights.get(target.id, 0) * potency(self._outlook.hero, target, attack.color)
                value *= 1 if step <= self._outlook.known_until[target.id] else GUESSED
                total += value * (1 if (target.id, direction) in self.sides_taken else FLANKING)
            elif target.state == "insane" and attack.color == "white":
                total += CURING * self.weights.get(target.id, 0)
            else:
                total -= 1.5
        return total
