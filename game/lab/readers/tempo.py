"""Reads a Tempo fight, in which a hit's terms do not name what changed Attack and Defense."""

from game.lab.readers.bouts import BoutReader, giving
from systems.bouts.events import Aimed, Used
from systems.core.world import World


class TempoReader(BoutReader):
    unseen_bonuses, unseen_at = frozenset({"attack", "defense"}), (Aimed,)

    def unseen(self, world: World, event: Aimed) -> list[tuple[str, str]]:
        used = next(each for each in reversed(world.events) if isinstance(each, Used))
        if not (event.hit and used.damage):
            return []
        return giving(world, event.unit, "attack") + giving(world, event.target, "defense")
