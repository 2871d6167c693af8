"""What a hero's attack from a square is worth, step by step."""

from components.grid import Attack, Direction, Square
from game.ai.zobo.heroes.outlook import Outlook
from game.ai.zobo.paths import firing_squares
from systems.mechanics.sanity import cures
from systems.zobo.board import GridUnit
from systems.zobo.geometry import DIRECTIONS
from systems.zobo.targeting import targets_from
from systems.zobo.walking import at_step

FLANKING = 1.08
FRIENDLY_FIRE = 1.5
_NOTHING: tuple[float, Direction] = (0, "up")


class AttackValues:
    """`worth` is the value of a point of damage to each target: a unit by id, debris by square."""

    def __init__(self, outlook: Outlook, worth: dict[str | Square, float]) -> None:
        self._outlook = outlook
        self.worth = worth
        # The same, by colour, for attacks that are not the weapon's colour.
        self.worth_in: dict[str, dict[str | Square, float]] = {}
        self.sides_taken: set[tuple[str, Direction]] = set()
        # The first step in which an ally's planned hit should have left momentum for the hero's combo.
        self.combo_from: int | None = None
        self._best: dict[tuple[Square, int, int], tuple[float, Direction]] = {}
        self._firing_squares: dict[tuple[int, int], set[Square]] = {}

    def struck(
        self, hero: GridUnit, at: Square, step: int, attack: Attack, direction: Direction
    ) -> tuple[list[GridUnit], tuple[Square, ...]]:
        """The units and the terrain that an attack is expected to hit."""
        outlook = self._outlook
        return targets_from(outlook.observation.rows, hero, at, attack, direction, *outlook.standing(step))[
            1:
        ]

    def best(self, at: Square, step: int, attack: Attack) -> tuple[float, Direction]:
        """The value of each point of damage dealt from here, and the way to face."""
        step = min(step, max(self._outlook.horizon, self._outlook.settled) + 1)
        if at not in self._firing_squares_at(step, attack):
            return _NOTHING
        key = at, step, id(attack)
        if key not in self._best:
            values = [(self._value(at, step, attack, direction), direction) for direction in DIRECTIONS]
            self._best[key] = max(values, key=lambda value: value[0])
        return self._best[key]

    def _firing_squares_at(self, step: int, attack: Attack) -> set[Square]:
        """Where an attack could reach any target. Most squares are not among them, which saves time."""
        outlook = self._outlook
        key = min(step, outlook.settled), id(attack)
        if key not in self._firing_squares:
            found = self._firing_squares[key] = set()
            for target in self.worth:
                if isinstance(target, str):
                    at, size = (
                        at_step(outlook.tracks[target], step),
                        outlook.observation.units[target].sheet.size,
                    )
                else:
                    at, size = target, (1, 1)
                found.update(firing_squares(outlook.observation.rows, at, size, attack.reach))
        return self._firing_squares[key]

    def _value(self, at: Square, step: int, attack: Attack, direction: Direction) -> float:
        worth, total = self.worth_in.get(attack.color, self.worth), 0.0
        hero = self._outlook.hero
        units, walls = self.struck(hero, at, step, attack, direction)
        for wall in walls:
            total += self.worth.get(wall, 0)
        for target in units:
            if target.side != "player" or cures(hero, target, attack.color):
                value = worth.get(target.id, 0) * self._outlook.certainty(target, step)
                total += value * (1 if (target.id, direction) in self.sides_taken else FLANKING)
            else:
                total -= FRIENDLY_FIRE
        return total
