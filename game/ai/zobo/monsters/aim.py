"""Which way a monster turns each attack of its turn, from one square."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from random import Random

from components.grid import Attack, Direction, Square
from game.ai.zobo.ground import NOWHERE
from game.ai.zobo.monsters.hero_positions import HeroPositionModel
from game.ai.zobo.sights import Aims, sights
from game.ai.zobo.worth import hit_worth
from systems.zobo.board import GridUnit
from systems.zobo.observation import GridObservation

# Heroes shun a square that a tell already shows. A told attack counts in full: dodging it costs them too.
SHUNNED = 0.5
# A square is worth this much less for each attack already aimed at it, so that the attacks cover more.
AGAIN = 0.7
# It turns between attacks only for this much more harm, so that a player can tell where it faces.
STEADY = 1.25
# The monster's own target counts this much more than another hero.
TARGET_WEIGHT = 1.6
# The worth of a point of damage to what bars the way, and of covering a square that a hero could get to.
DEBRIS_WORTH, OFF_CHANCE = 0.5, 0.01
# For a quick guess: the share of a blow for each thousandth of a hero in reach, and what debris counts as.
PROSPECT, DEBRIS_LIKELY = 0.0015, 500
Aim = tuple[float, Direction]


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
        self._rows, self._rules, self._size = seen.rows, seen.rules, monster.sheet.size
        self._monster, self._target, self._rng = monster, target, rng
        self._expected, self._debris, self._told = expected, debris, told
        self._blows: dict[int, dict[GridUnit, float]] = defaultdict(dict)

    def blow(self, attack: Attack, hero: GridUnit) -> float:
        blows = self._blows[id(attack)]
        if (worth := blows.get(hero)) is None:
            # Never nothing: a monster keeps to its pattern even against a suit that shrugs it off.
            worth = max(0.5, hit_worth(self._rules, self._monster, hero, attack))
            worth = blows[hero] = worth * (TARGET_WEIGHT if hero is self._target else 1)
        return worth

    def prospects(self, places: Sequence[Square], attacks: Sequence[Attack]) -> list[float]:
        """A quick guess at the harm that some attacks would do from each place."""
        likely = self._expected.likely | dict.fromkeys(self._debris, DEBRIS_LIKELY)
        harms, wanted = [0.0] * len(places), frozenset(likely)
        for attack in {id(attack): attack for attack in attacks}.values():
            areas, times = (
                sights(self._rows, self._size, attack.reach),
                len([a for a in attacks if a is attack]),
            )
            weight = times * self.blow(attack, self._target) * PROSPECT
            for index, at in enumerate(places):
                if met := wanted & areas.squares(at):
                    harms[index] += weight * sum(map(likely.__getitem__, met))
        return harms

    def aim(self, at: Square, attacks: Sequence[tuple[Attack, int]]) -> list[Aim | None]:
        """For each attack and its step: the harm to expect and the way to face, or None if it cannot hit."""
        aims: list[Aim | None] = [None] * len(attacks)
        areas = [sights(self._rows, self._size, attack.reach)[at] for attack, _ in attacks]
        heat = self._expected.heat(at, self._size, NOWHERE.union(*areas))
        odds = {square: SHUNNED if square in self._told else 1 for square, _, _, _ in heat}
        facing, random = None, self._rng.random
        # The told ones first: the untold then go where those will drive the heroes.
        order = sorted(range(len(attacks)), key=lambda index: not attacks[index][0].tell)
        for index in order:
            (attack, step), area = attacks[index], areas[index]
            harms: dict[Direction, float] = {}
            blows = self._blows[id(attack)]
            for square, hero, chance, arrival in heat:
                if ways := area.get(square):
                    harm = chance * odds[square] * (blows.get(hero) or self.blow(attack, hero))
                    if arrival > step:
                        harm *= 0.1
                    for way in ways:
                        harms[way] = harms[way] + harm if way in harms else harm
            for square in self._debris:
                for way in area.get(square, ()):
                    harms[way] = harms.get(way, 0) + DEBRIS_WORTH * attack.damage
            harms = harms or self._off_chances(area)
            # An untold grab or pull is there to set up the hit that follows it.
            if (
                attack.effects
                and not attack.tell
                and index + 1 < len(aims)
                and (following := aims[index + 1])
            ):
                harms = {following[1]: harms.get(following[1], OFF_CHANCE)}
            most, before = 0.0, facing
            for way, harm in harms.items():
                harm *= 1 + random() * 0.15
                if (liking := harm * STEADY if way == before else harm) > most:
                    most, facing, aims[index] = liking, way, (harm, way)
            for square in odds if most and index != order[-1] else ():
                if square in area and facing in area[square]:
                    odds[square] *= AGAIN
        return aims

    def _off_chances(self, area: Aims) -> dict[Direction, float]:
        harms: dict[Direction, float] = {}
        for square, ways in area.items():
            for way in ways if square in self._expected.range else ():
                harms[way] = harms.get(way, 0) + OFF_CHANCE
        return harms
