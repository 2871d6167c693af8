"""Which way a monster turns each attack of its turn, from one square."""

from collections.abc import Collection, Mapping
from random import Random

from components.grid import Attack, Direction, Square
from game.ai.zobo.monsters.hero_positions import Heat, HeroPositionModel
from game.ai.zobo.worth import hit_worth
from systems.zobo.board import GridUnit
from systems.zobo.geometry import DIRECTIONS, covered
from systems.zobo.observation import GridObservation

# Heroes read tells: they shun a told square, and most of them dodge a told attack.
SHUNNED, DODGED = 0.5, 0.6
# A square is worth this much less for each attack already aimed at it, so that the attacks cover more.
AGAIN = 0.7
# It turns between attacks only for this much more harm, so that a player can tell where it faces.
STEADY = 1.25
# The monster's own target counts this much more than another hero.
TARGET_WEIGHT = 1.6
DEBRIS_WORTH = 0.5


class AimPlanner:
    """`debris` is what bars the way, and `told` what its allies threaten."""

    def __init__(
        self,
        seen: GridObservation,
        monster: GridUnit,
        target: GridUnit,
        expected: HeroPositionModel,
        debris: Collection[Square],
        told: Collection[Square],
        rng: Random,
    ) -> None:
        self._rows, self._rules = seen.rows, seen.rules
        self._monster, self._target, self._rng = monster, target, rng
        self._heroes, self._in_range, self._debris = expected.heroes, expected.range, debris
        self._shunned: Mapping[Square, float] = dict.fromkeys(told, SHUNNED)
        self._blows: dict[int, dict[GridUnit, float]] = {}

    def aim(
        self, at: Square, heat: Heat, attacks: list[tuple[Attack, int]]
    ) -> list[tuple[float, Direction] | None]:
        """For each attack and its step: the harm to expect and the way to face, or None if it cannot hit."""
        aims: list[tuple[float, Direction] | None] = [None] * len(attacks)
        odds, size = dict(self._shunned), self._monster.sheet.size
        facing: Direction | None = None
        # The told ones first: the untold then go where those will drive the heroes.
        for index in sorted(range(len(attacks)), key=lambda index: not attacks[index][0].tell):
            attack, step = attacks[index]
            following = aims[index + 1] if index + 1 < len(aims) else None
            # An untold grab or pull is there to set up the hit_worth that follows it.
            ways = (following[1],) if following and attack.effects and not attack.tell else DIRECTIONS
            areas = {way: covered(self._rows, at, size, way, attack.reach) for way in ways}
            harms = {way: self._harm(area, heat, odds, attack, step) for way, area in areas.items()}
            direction = max(ways, key=lambda way: harms[way] * (STEADY if way == facing else 1))
            if harms[direction] > 0:
                aims[index] = harms[direction] * (DODGED if attack.tell else 1), direction
                facing = direction
                for square in areas[direction]:
                    odds[square] = odds.get(square, 1) * AGAIN
        return aims

    def _harm(
        self, squares: tuple[Square, ...], heat: Heat, odds: Mapping[Square, float], attack: Attack, step: int
    ) -> float:
        harm, blows = 0.0, self._blows_of(attack)
        for square in squares:
            if square in heat:
                share = odds.get(square, 1)
                for hero, chance, arrival in heat[square]:
                    harm += chance * share * blows[hero] * (1 if arrival <= step else 0.1)
            elif square in self._in_range:
                harm += 0.01
            elif square in self._debris:
                harm += DEBRIS_WORTH * attack.damage
        return harm * (1 + self._rng.random() * 0.15) if harm else 0

    def _blows_of(self, attack: Attack) -> dict[GridUnit, float]:
        if id(attack) not in self._blows:
            # Never nothing: a monster keeps to its pattern even against a suit that shrugs it off.
            self._blows[id(attack)] = {
                hero: max(0.5, hit_worth(self._rules, self._monster, hero, attack))
                * (TARGET_WEIGHT if hero is self._target else 1)
                for hero in self._heroes
            }
        return self._blows[id(attack)]
