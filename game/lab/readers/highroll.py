"""Reads a High Roll fight, in which everyone also has the plain attack and their spells."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from components.highroll import HighRollSheet
from game.lab.readers import part_of
from game.lab.readers.bouts import BoutReader, giving
from systems.core.world import World
from systems.highroll.orders import ATTACK, spell
from systems.highroll.rules import DamageRead


class HighRollReader(BoutReader):
    unseen_bonuses, unseen_at = frozenset({"critical"}), (DamageRead,)

    def unseen(self, world: World, event: DamageRead) -> list[tuple[str, str]]:
        return giving(world, event.unit, "critical")

    def known(self, parts: Sequence[Struct]) -> Iterator[tuple[str, str]]:
        sheet = part_of(parts, HighRollSheet)
        yield from ((ability.id, ability.name) for ability in (ATTACK, *map(spell, sheet.spells)))
        yield from super().known(parts)
