"""Everything about a bout in one place: live for the rules, and as a copy for a side to see."""

from typing import Generic, Self, TypeVar

from msgspec import Struct

from components.bouts import AbilityUses, Bout, BoutAbility, Overdrives, UnitInfo
from components.effects import Status, StatusBook
from components.objectives import Objectives, Progress
from components.turn_order import Initiative, Markers
from components.units import Side
from systems.core.snapshots import detached
from systems.core.units import NamedUnit
from systems.core.world import World
from systems.effects.passives import unmet
from systems.objectives.judging import objectives_of, progress_of


class BoutUnit(NamedUnit, eq=False):
    initiative: Initiative
    info: UnitInfo
    spent: AbilityUses
    overdrives: Overdrives | None

    @property
    def standing(self) -> bool:
        return self.presence.state == "ok"

    def uses_left(self, ability: BoutAbility) -> int | None:
        return None if ability.uses is None else ability.uses - self.spent.ids.count(ability.id)

    def can_use(self, ability: BoutAbility) -> bool:
        """It has a use left, and the ability's conditions hold."""
        if ability.conditions and unmet(self, ability.conditions):
            return False
        return ability.uses is None or self.uses_left(ability) != 0


F = TypeVar("F", bound=BoutUnit, covariant=True)


class BoutState(Struct, Generic[F], eq=False):
    units: dict[str, F]
    markers: Markers
    bout: Bout
    book: StatusBook
    objectives: Objectives | None
    progress: Progress | None

    @property
    def actor(self) -> F:
        """The few steps that every order passes spell this out, which saves a call each."""
        return self.units[self.markers.acting or ""]

    @property
    def target(self) -> F:
        """Of the strike under way."""
        return self.units[self.bout.queue[0]]

    def standing(self, side: Side) -> list[F]:
        return [u for u in self.units.values() if u.side == side and u.presence.state == "ok"]

    def status(self, name: str | None) -> Status:
        return next(status for status in self.book.statuses if status.id == name)

    def copy(self) -> Self:
        state = detached(self)
        state.units = {name: detached(unit) for name, unit in self.units.items()}
        return state


def gather(
    world: World, row: type[F]
) -> tuple[dict[str, F], Markers, Bout, StatusBook, Objectives | None, Progress | None]:
    units = {unit.id: unit for unit in world.select(row)}
    return (
        units,
        world.only(Markers),
        world.only(Bout),
        world.only(StatusBook),
        objectives_of(world),
        progress_of(world),
    )


def bout_state(world: World) -> BoutState[BoutUnit]:
    return BoutState(*gather(world, BoutUnit))
