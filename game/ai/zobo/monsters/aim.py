"""Which way a monster turns each attack of its turn, from one square."""

from collections.abc import Collection, Mapping
from random import Random

from components.grid import Attack, Direction, Square
from game.ai.zobo.monsters.hero_positions import Heat
from game.ai.zobo.worth import blow
from systems.zobo.board import GridUnit
from systems.zobo.geometry import DIRECTIONS, covered
from systems.zobo.observation import GridObservation

# Heroes read tells: they shun a told square, and most of them dodge a told attack.
SHUNNED, DODGED = 0.5, 0.6
# A square is worth this much less for each attack already aimed at it, so that the attacks cover more.
AGAIN = 0.7
# It turns between attacks only for this much more harm, so that a player can tell where it faces.
STEADY = 1.25
# The monster's own quarry counts this much more than another hero.
QUARRY = 1.6
DEBRIS_WORTH = 0.5


class AimPlanner:
    """`in_range` is where heroes can get to; `debris` what bars the way; `told` what allies threaten."""

    def __init__(
        self,
        picture: GridObservation,
        monster: GridUnit,
        quarry: GridUnit,
        in_range: Collection[Square],
        debris: Collection[Square],
        told: Collection[Square],
        rng: Random,
    ) -> None:
        self._rows, self._arena = picture.rows, picture.arena
        self._monster, self._quarry, self._rng = monster, quarry, rng
        self._in_range, self._debris = in_range, debris
        self._shunned: Mapping[Square, float] = dict.fromkeys(told, SHUNNED)
        self._blows: dict[tuple[str, int], float] = {}

    def aim(
        self, at: Square, heat: Heat, attacks: list[tuple[Attack, int]]
    ) -> list[tuple[float, Direction] | None]:
        """For each attack and its step: the harm to expect and the way to face, or None if it cannot hit."""
        aims: list[tuple[float, Direction] | None] = [None] * len(attacks)
        odds = dict(self._shunned)
        facing: Direction | None = None
        # The told ones first: the untold then go where those will drive the heroes.
        for index in sorted(range(len(attacks)), key=lambda index: not attacks[index][0].tell):
            attack, step = attacks[index]
            following = aims[index + 1] if index + 1 < len(aims) else None
            # An untold grab or pull is there to set up the blow that follows it.
            ways = (following[1],) if following and attack.effects and not attack.tell else DIRECTIONS
            harms = {
                way: self._harm(self._covered(at, way, attack), heat, odds, attack, step) for way in ways
            }
            direction = max(ways, key=lambda way: harms[way] * (STEADY if way == facing else 1))
            if harms[direction] > 0:
                aims[index] = harms[direction] * (DODGED if attack.tell else 1), direction
                facing = direction
                for square in self._covered(at, direction, attack):
                    odds[square] = odds.get(square, 1) * AGAIN
        return aims

    def _covered(self, at: Square, direction: Direction, attack: Attack) -> tuple[Square, ...]:
        return covered(self._rows, at, self._monster.sheet.size, direction, attack.reach)

    def _harm(
        self, squares: tuple[Square, ...], heat: Heat, odds: Mapping[Square, float], attack: Attack, step: int
    ) -> float:
        harm = 0.0
        for square in squares:
            if square in heat:
                for hero, chance, arrival in heat[square]:
                    harm += (
                        chance
                        * odds.get(square, 1)
                        * self._blow(hero, attack)
                        * (1 if arrival <= step else 0.1)
                    )
            elif square in self._in_range:
                harm += 0.01
            elif square in self._debris:
                harm += DEBRIS_WORTH * attack.damage
        return harm * (1 + self._rng.random() * 0.15) if harm else 0

    def _blow(self, hero: GridUnit, attack: Attack) -> float:
        key = hero.id, id(attack)
        if key not in self._blows:
            # Never nothing: a monster keeps to its pattern even against a suit that shrugs it off.
            self._blows[key] = max(0.5, blow(self._arena, self._monster, hero, attack)) * (
                QUARRY if hero is self._quarry else 1
            )
        return self._blows[key]
