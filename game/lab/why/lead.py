"""Who leads a fight as each round ends, and so the round in which it was decided."""

from components.effects import Conditions
from components.units import Side
from systems.core.units import Unit, rival
from systems.core.world import World

# Something that would win the fight for a side. With no conditions, it is to beat every foe.
Aim = tuple[Side, Conditions]
# Less than this share of the way is no lead.
CLEAR = 0.1


class Race:
    """A side leads if it has come clearly further than the other toward the nearest of its aims."""

    def __init__(self, aims: list[Aim]) -> None:
        self._aims = aims
        # The most that there has been to do for each aim.
        self._lengths = [0.0] * len(aims)
        # As each round began.
        self._leaders: list[Side | None] = []

    def measure(self, world: World) -> None:
        come: dict[Side, float] = {"player": 0, "enemy": 0}
        for number, (side, conditions) in enumerate(self._aims):
            left = (
                sum(_remaining(each, world) for each in conditions) if conditions else _strength(world, side)
            )
            length = self._lengths[number] = max(left, self._lengths[number])
            if length:
                come[side] = max(come[side], (length - left) / length)
        ahead: Side = "player" if come["player"] > come["enemy"] else "enemy"
        self._leaders.append(ahead if round(come[ahead] - come[rival(ahead)], 9) >= CLEAR else None)

    def decided(self, winner: Side) -> int:
        """The first round from whose end the winner led for good. The last one is its own, by winning."""
        behind = (number for number, leader in enumerate(self._leaders, 1) if leader != winner)
        return max(behind, default=0)


def _remaining(condition, world):  # SHIM
    return condition.remaining(world) if hasattr(condition, "remaining") else int(not condition.holds(world))


def _strength(world: World, against: Side) -> int:
    """The HP of a side's foes who can fight or have got away. Lost SP counts as the same share of HP."""
    side, total = rival(against), 0
    for unit in world.select(Unit):
        who, presence, health = unit.identity, unit.presence, unit.health
        if who.side == side and not who.npc and (presence.state in ("ok", "escaped") or presence.awaited):
            mind = unit.sanity
            total += (
                min(health.hp, health.maximum * mind.sp // mind.maximum)
                if mind and mind.maximum
                else health.hp
            )
    return total
