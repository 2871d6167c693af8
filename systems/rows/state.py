"""Everything about a row battle in one place: live for the rules, and as a copy for a side to see."""

from msgspec import Struct
from msgspec.structs import replace

from components.effects import StatusBook
from components.momentum import Momentum
from components.objectives import Objectives, Progress
from components.rows import AbilityInProgress, Kit, Order, Reserves, Row, RowsRules, Stance, Turn
from components.turn_order import Initiative, Markers
from components.units import Side
from systems.core.snapshots import detached
from systems.core.units import NamedUnit
from systems.core.world import World
from systems.objectives.judging import objectives_of, progress_of

# Only a mod takes a unit out of a row battle for good.
DOWN = ("dazed", "dead")


class RowsUnit(NamedUnit, eq=False):
    kit: Kit
    reserves: Reserves
    row: Row
    stance: Stance
    initiative: Initiative

    @property
    def dazed(self) -> bool:
        return self.presence.state in DOWN

    @property
    def present(self) -> bool:
        """Dazed players stay, and Dazed monsters leave."""
        return self.presence.state not in (("dead",) if self.identity.side == "player" else DOWN)

    def copy(self) -> "RowsUnit":
        """As `detached` would make it, in half the time: every decision of a bot copies every unit."""
        return replace(
            self,
            presence=replace(self.presence),
            health=replace(self.health),
            passives=replace(self.passives),
            sanity=self.sanity and replace(self.sanity),
            drive=self.drive and replace(self.drive),
            morale=self.morale and replace(self.morale),
            gauges=self.gauges and replace(self.gauges),
            reserves=replace(self.reserves),
            row=replace(self.row),
            stance=replace(self.stance),
        )


class RowsState(Struct, eq=False):
    units: dict[str, RowsUnit]
    encounter: RowsRules
    markers: Markers
    momentum: Momentum
    turn: Turn
    act: AbilityInProgress
    objectives: Objectives | None
    progress: Progress | None
    book: StatusBook

    @property
    def actor(self) -> RowsUnit:
        """The few steps that every order passes spell this out, which saves a call each."""
        return self.units[self.turn.unit or ""]

    def order_of(self, unit: str) -> Order:
        """The order that a unit is carrying out, or else an empty one."""
        return self.act.order if self.act.order and self.turn.unit == unit else Order("")

    def standing(self, side: Side) -> list[RowsUnit]:
        return [u for u in self.units.values() if u.side == side and u.presence.state not in DOWN]

    def is_sheltered(self, unit: RowsUnit) -> bool:
        """In the back row, with someone still holding the front."""
        if unit.row.name == "back":
            for other in self.units.values():
                if other.side == unit.side and other.row.name == "front" and other.presence.state not in DOWN:
                    return True
        return False

    def copy(self) -> "RowsState":
        state = detached(self)
        state.units = {name: unit.copy() for name, unit in self.units.items()}
        return state


def rows_state(world: World) -> RowsState:
    units = {unit.id: unit for unit in world.select(RowsUnit)}
    return RowsState(
        units,
        world.only(RowsRules),
        world.only(Markers),
        world.only(Momentum),
        world.only(Turn),
        world.only(AbilityInProgress),
        objectives_of(world),
        progress_of(world),
        world.only(StatusBook),
    )
