"""The effects that are the same in several rule sets. Damage, Heal, Kill and GiveStatus work in all."""

from collections.abc import Container
from typing import ClassVar

from components.effects import Applied
from systems.core.keys import REQUIRED, key
from systems.core.text import suggest
from systems.core.units import Unit
from systems.core.world import World
from systems.effects.base import AmountEffect, Effect
from systems.effects.passives import drop_statuses
from systems.effects.resolver import Cast, statuses_by_id


class Damage(AmountEffect, frozen=True):
    """Takes HP, with no roll to hit."""

    sentence = "deal {amount} damage to {whom}"
    phrase, worth_per_point, changes_hp = "{} damage", -1, True

    def apply(self, world: World, cast: Cast) -> None:
        cast.rules.damage(world, cast)


class Heal(AmountEffect, frozen=True):
    """Restores HP to a unit that is still standing."""

    sentence = "heal {whom} by {amount}"
    phrase, worth_per_point, changes_hp = "heals {}", 1, True

    def apply(self, world: World, cast: Cast) -> None:
        cast.rules.heal(world, cast)


class Kill(Effect, frozen=True):
    """Takes all of a unit's HP, whatever its defences."""

    sentence = "kill {whom}"

    def apply(self, world: World, cast: Cast) -> None:
        cast.rules.kill(world, cast)

    def describe(self) -> str:
        return "kills"

    def worth(self) -> float:
        return -100

    def worth_to(self, unit: Unit, amount: float) -> float:
        return -unit.health.hp


class StatusEffect(Effect, frozen=True):
    """An effect that gives a status. Rule sets count its length differently."""

    changes_hp = False

    status: str = key(REQUIRED, "The status that it gives", names="status")

    def check_status(self, world: World) -> None:
        """A file's statuses are checked as it loads, but a mod may name any."""
        known = world.index(statuses_by_id)
        if self.status not in known:
            raise ValueError(f"'{self.status}' is not a status of this fight{suggest(self.status, known)}")

    def describe(self) -> str:
        return self.status.title()

    def is_hostile(self, harmful_statuses: Container[str]) -> bool:
        return self.status in harmful_statuses


class GiveStatus(StatusEffect, frozen=True):
    """Gives a status for some turns."""

    sentence = "give {whom} {status} for {duration:turn}"
    do = "status"

    duration: int = key(1, "How long the status lasts, in turns", least=1, most=100)

    def apply(self, world: World, cast: Cast) -> None:
        self.check_status(world)
        cast.rules.give_status(world, cast, self.status, self.duration)


class LiftStatuses(Effect, frozen=True):
    """An effect that ends all the harmful statuses, or all the others."""

    changes_hp = False
    lifts_harmful: ClassVar[bool]

    def lifted(self, unit: Unit) -> list[Applied]:
        return [held for held in unit.passives.statuses if held.status.harmful == self.lifts_harmful]

    def apply(self, world: World, cast: Cast) -> None:
        drop_statuses(world, cast.target, self.lifted(cast.target))

    def describe(self) -> str:
        return f"lifts {'harmful' if self.lifts_harmful else 'helpful'} statuses"

    def worth(self) -> float:
        return 2 if self.lifts_harmful else -2


class Cleanse(LiftStatuses, frozen=True):
    """Ends every harmful status."""

    sentence = "lift the harmful statuses from {whom}"
    lifts_harmful = True


class Dispel(LiftStatuses, frozen=True):
    """Ends every helpful status."""

    sentence = "lift the helpful statuses from {whom}"
    lifts_harmful = False
