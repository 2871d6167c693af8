"""What the rule sets of bouts have in common, to build a RuleSet on."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from components.bouts import BoutAbility, Order
from components.flow import Decision
from components.units import Side
from systems.bouts import events, rounds, strikes
from systems.bouts.effects import RESOLVER
from systems.bouts.notation import Notation, write
from systems.bouts.state import BoutState
from systems.core.events import Event
from systems.core.naming import UnitNames
from systems.core.narration import Line
from systems.core.ruleset import ScriptLine
from systems.core.world import Processor, World
from systems.objectives import judging
from systems.turn_order import initiative

R = TypeVar("R", bound=BoutState[Any])


def processors(
    start: Callable[[World, Order], None], strike: Sequence[Processor], after: Sequence[Processor] = ()
) -> Sequence[Processor]:
    """A rule set's steps of a strike, and those that follow its last strike, inside the shared frame."""
    return [
        initiative.ArrangeTurns(rounds.FIRST_PHASE),
        rounds.Begin(),
        rounds.NewRound(),
        rounds.NextTurn(),
        judging.RoundEnds("next", before="round"),
        rounds.AskForOrder(),
        strikes.Declare(start),
        strikes.NextStrike("orders"),
        *strike,
        strikes.NextStrike("strike"),
        strikes.AffectUser(),
        *after,
        rounds.EndTurn(),
        rounds.CloseTurn(),
        # After every phase
        judging.Triggers(),
        strikes.SpareFallen(),
        rounds.RescaleWaits(),
        judging.ShowProgress(),
        rounds.Verdict(),
    ]


class BoutRules(Generic[R]):
    name: str
    processors: Sequence[Processor]
    notation: Notation
    resolve = staticmethod(RESOLVER.resolve)
    places: Mapping[str, str] = MappingProxyType({"round-start": "NewRound", "turn-end": "EndTurn"})
    admit = staticmethod(rounds.admit)
    dismiss = staticmethod(rounds.dismiss)
    acting = staticmethod(rounds.acting)

    def round_number(self, world: World) -> int:
        return self.state(world).markers.round

    def state(self, world: World) -> R:
        raise NotImplementedError

    def check_order(self, state: R, order: Order, /) -> None:
        """Raise OrderRefused if an order other than Skip is illegal."""
        raise NotImplementedError

    def abilities(self, unit: Any) -> Sequence[BoutAbility]:
        """All that an order of this unit's can name, but its Overdrives."""
        raise NotImplementedError

    def unit_result(self, unit: Any) -> dict[str, Any]:
        """What the result says of a unit beside its HP, state and statuses."""
        return {}

    def unit_state(self, unit: Any) -> dict[str, Any]:
        """What a bot is told of a unit beside its result."""
        raise NotImplementedError

    def _legal_order(self, world: World, state: R, text: str) -> Order:
        names = world.index(UnitNames)
        order = self.notation.parse(names.respelt(text))
        if order.verb == "skip":
            return order
        actor = state.units[state.markers.acting or ""]
        overdrives = actor.overdrives
        known = overdrives.abilities if overdrives and order.verb == "overdrive" else self.abilities(actor)
        # What follows Improvise is a recipe, and names nothing.
        name = "" if order.verb == "improvise" else order.name
        if not names.are_ids(name, known, order.targets, text):
            name, targets = names.with_ids(name, known, order.targets, text)
            order = replace(order, name=name or order.name, targets=targets)
        self.check_order(state, order)
        return order

    def check(self, world: World, decision: Decision, order: str) -> None:
        self._legal_order(world, self.state(world), order)

    def answer(self, world: World, decision: Decision, order: str) -> str:
        state = self.state(world)
        legal = state.bout.order = self._legal_order(world, state, order)
        return write(legal)

    def split_line(self, line: str) -> ScriptLine:
        return self.notation.split_line(line)

    def observe(self, world: World, side: Side | None) -> R:
        return self.state(world).copy()

    def glance(self, world: World, side: Side, whole: bool) -> R:
        return self.state(world)

    def redact(self, world: World, side: Side) -> None:
        """Nothing is hidden here but the dice."""

    def in_play(self, world: World) -> list[str]:
        return [name for name, unit in self.state(world).units.items() if unit.presence.state != "dead"]

    def _table(self, state: R) -> dict[str, Any]:
        units = {
            name: {
                "hp": unit.health.hp,
                "state": unit.presence.state,
                "statuses": sorted(applied.status.id for applied in unit.passives.statuses),
                **self.unit_result(unit),
            }
            for name, unit in state.units.items()
        }
        return initiative.report(state.markers, units, list(state.units.values()))

    def report(self, world: World) -> dict[str, Any]:
        return self._table(self.state(world))

    def describe(self, seen: R) -> dict[str, Any]:
        state = {**self._table(seen), "round": seen.markers.round}
        for name, unit in seen.units.items():
            state["units"][name] |= {
                "side": unit.side,
                "max_hp": unit.health.maximum,
                **self.unit_state(unit),
            }
        return state

    def narrate(self, event: Event, names: Mapping[str, str]) -> Line | None:
        return events.narrate(event, names)
