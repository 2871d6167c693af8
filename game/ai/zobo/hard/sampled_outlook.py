"""A hero's outlook that goes by samples of the monsters' orders, where `normal` has only a hunch."""

from collections import defaultdict
from collections.abc import Sequence

from components.grid import Attack, Square
from game.ai.zobo.hard.turn_simulator import Plans
from game.ai.zobo.heroes.outlook import Outlook
from game.ai.zobo.paths import planned_track
from game.ai.zobo.worth import hit_worth, weighted_harm
from systems.zobo.board import GridUnit
from systems.zobo.geometry import covered
from systems.zobo.observation import GridObservation
from systems.zobo.swings import planned_attacks
from systems.zobo.turn import IDLE
from systems.zobo.walking import at_step

# The least that a monster is believed to be on its likeliest track.
LEAST_CERTAINTY = 0.3


class MonsterPlanSamples:
    """What the samples of one monster's orders have in common."""

    def __init__(self, seen: GridObservation, monster: GridUnit, replies: Sequence[Plans]) -> None:
        rows, sheet = seen.rows, monster.sheet
        plans = [reply[monster.id] for reply in replies]
        ways = [planned_track(seen, monster, reply) for reply in replies]
        ends = [way[-1] for way in ways]
        self.way = max(ways, key=lambda way: ends.count(way[-1]))
        steps = range(1, max(*map(len, ways), *(len(plan.steps) + 1 for plan in plans)))
        agreed = [sum(at_step(way, n) == at_step(self.way, n) for way in ways) / len(ways) for n in steps]
        # By step from 1: the chance that it is on that track.
        self.certainty = [max(LEAST_CERTAINTY, share) for share in agreed]
        acting = [
            n for plan in plans for n, action in enumerate(plan.steps, start=1) if action.kind not in IDLE
        ]
        self.open_steps = {n for n in steps if acting.count(n) > 0.7 * len(plans)}
        # By attack and step: how many hits each square should get.
        self.hits: dict[tuple[Attack, int], dict[Square, float]] = defaultdict(lambda: defaultdict(float))
        for plan, way in zip(plans, ways, strict=True):
            for step, direction, attack, times, _ in planned_attacks(monster, plan.steps):
                hits = self.hits[attack, step]
                for square in covered(rows, at_step(way, step), sheet.size, direction, attack.reach):
                    hits[square] += times / len(plans)


class SampledOutlook(Outlook):
    def __init__(
        self, samples_of: dict[str, MonsterPlanSamples], seen: GridObservation, hero: GridUnit
    ) -> None:
        self._samples_of = samples_of
        super().__init__(seen, hero, reads_tells=True, guesses=True)
        self.last_change = max(self.last_change, *map(len, self.tracks.values()), 0)

    def _follow(self, monster: GridUnit) -> None:
        if (samples := self._samples_of.get(monster.id)) is None:
            super()._follow(monster)
            return
        self.tracks[monster.id] = samples.way
        self.open_steps.update(samples.open_steps)
        for (attack, step), hits in samples.hits.items():
            harm = weighted_harm(
                self.hero, attack.color, hit_worth(self.observation.rules, monster, self.hero, attack)
            )
            danger = self.danger[step]
            for square, count in hits.items():
                danger[square] = danger.get(square, 0) + harm * count

    def certainty(self, unit: GridUnit, step: int) -> float:
        if (samples := self._samples_of.get(unit.id)) and samples.certainty:
            return samples.certainty[min(step, len(samples.certainty)) - 1]
        return super().certainty(unit, step)
