"""A puzzle's last turn. No file names this condition: the loader adds it."""

from systems.core.world import World
from systems.objectives.base import Words
from systems.objectives.conditions import AfterTurn
from systems.objectives.judging import is_won


class OutOfTime(AfterTurn, frozen=True):
    """This turn has ended, and the fight is not won."""

    def holds(self, world: World) -> bool:
        return super().holds(world) and not is_won(world)

    def describe(self, words: Words) -> str:
        return f"{super().describe(words)} without a win"

    def progress(self, world: World) -> str:
        return ""
