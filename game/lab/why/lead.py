"""Who leads a fight as each round ends, and so the round in which it was decided."""

from math import fsum

from components.units import Side
from game.lab.readers import Aim
from systems.core.units import Unit, rival
from systems.core.world import World

# Less than this share of the way is no lead.
CLEAR = 0.1


class LeadTracker:
    """A side leads if it has come clearly further than the other toward the nearest of its aims."""

    def __init__(self, aims: list[Aim]) -> None:
        self._aims = aims
        # The most that there has been to do for each aim.
        self._lengths = [0.0] * len(aims)
        # As each round began.
        self._leaders: list[Side | None] = []

    def measure(self, world: World) -> None:
        come: dict[Side, float] = {"player": 0, "enemy": 0}
        strength = _strengths(world)
        for number, (side, conditions) in enumerate(self._aims):
            left = fsum(each.remaining(world) for each in conditions) if conditions else strength[rival(side)]
            length = self._lengths[number] = max(left, self._lengths[number])
            if length:
                come[side] = max(come[side], (length - left) / length)
        ahead: Side = "player" if come["player"] > come["enemy"] else "enemy"
        self._leaders.append(ahead if round(come[ahead] - come[rival(ahead)], 9) >= CLEAR else None)

    def decided(self, winner: Side) -> int:
        """The first round from whose end the winner led for good. The last one is its own, by winning."""
        behind = (number for number, leader in enumerate(self._leaders, 1) if leader != winner)
        return max(behind, default=0)


def _strengths(world: World) -> dict[Side, int]:
    """Each side's HP, of those who can fight or have got away. A lower share of SP counts in its place."""
    totals: dict[Side, int] = {"player": 0, "enemy": 0, "neutral": 0}
    for unit in world.select(Unit):
        presence, hp, mind = unit.presence, unit.health.hp, unit.sanity
        if not unit.identity.npc and (presence.state in ("ok", "escaped") or presence.awaited):
            if mind and mind.maximum:
                hp = min(hp, unit.health.maximum * mind.sp // mind.maximum)
            totals[unit.identity.side] += hp
    return totals
