"""A fight's world: running it, and reading it. `Battle` adds the orders."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from hashlib import sha256
from typing import Any, Self

import esper
from msgspec import json

from components.flow import Decision, Dice, Winner
from components.gauges import Gauges
from components.units import Identity, Side
from game import live_edits
from game.errors import ScenarioError
from game.load.spare_entries import with_entry
from game.mechanics.mechanic import Report
from game.mods.errors import later_failure
from game.mods.weaving import weave
from game.registry import MECHANICS
from game.scenario.scenario import Scenario
from systems.core.dice import ImpossibleRoll
from systems.core.events import Event, Spawned
from systems.core.narration import Line
from systems.core.snapshots import WorldState
from systems.core.spawning import stand_in
from systems.core.units import Unit
from systems.core.world import EndlessFight, Processor, World
from systems.objectives import judging

# Between two decisions. Work is ticks times entities, and a tick costs as much again as so many entities.
MOST_EVENTS, MOST_WORK, TICK_OVERHEAD = 30_000, 400_000, 30
_ENDLESS = "the fight runs on with nobody to ask; look for units that are always held, or too many effects"


def as_data(value: object) -> Any:
    """Exactly what JSON would hold."""
    return json.decode(json.encode(value))


class Engine:
    def __init__(
        self,
        scenario: Scenario,
        seed: int | None,
        typed_dice: bool,
        wrap: Callable[[Processor], Processor] | None,
    ) -> None:
        self.scenario = scenario
        rules, listed, hooks, mods, kinds = scenario.fight_rules

        def wrapped(processors: Sequence[Processor]) -> Sequence[Processor]:
            return [*map(wrap, processors)] if wrap else processors

        def with_more(more: frozenset[type]) -> Sequence[Processor]:
            return wrapped(weave(rules, mods, kinds | more).processors)

        self._rules = rules
        self._world = World(rules, wrapped(listed), hooks, scenario.entities, with_more)
        self.events = self._world.events
        self._most_ticks = MOST_WORK // (len(scenario.entities) + TICK_OVERHEAD)
        self._dice = self._world.only(Dice)
        self._dice.seed = (scenario.header.seed or 0) if seed is None else seed
        self._dice.typed = typed_dice

    @property
    def seed(self) -> int:
        return self._dice.seed

    @property
    def typed_dice(self) -> bool:
        return self._dice.typed

    @property
    def pending(self) -> Decision | None:
        """The question that the fight waits on. None once it is over."""
        waiting = self._world.flow.pending
        return waiting[0] if waiting else None

    @property
    def questions(self) -> tuple[Decision, ...]:
        """`pending`, and those that are asked after it before the fight goes on."""
        return self._world.flow.pending

    @property
    def phase(self) -> str:
        return self._world.flow.phase

    @property
    def winner(self) -> Winner | None:
        return self._world.flow.winner

    def tick(self) -> bool:
        """Run one tick. False if there is none to run, because the fight waits or is over."""
        world = self._world
        if world.flow.pending or world.flow.winner:
            return False
        world.activate()
        self._run(once=True)
        return True

    def advance(self) -> None:
        self._world.activate()
        self._run()

    def _run(self, once: bool = False) -> None:
        world, flow = self._world, self._world.flow
        world.sync()
        events, ticks = self.events, self._most_ticks
        most_events = len(events) + MOST_EVENTS
        try:
            while not (flow.pending or flow.winner):
                if not ticks or len(events) > most_events:
                    raise EndlessFight(_ENDLESS)
                world.tick()
                if once:
                    return
                ticks -= 1
        except EndlessFight as error:
            raise ScenarioError([self.scenario.mistake(("unit",), str(error))]) from None
        except ImpossibleRoll as error:
            raise ScenarioError([self.scenario.mistake(("rolls", error.purpose), str(error))]) from None
        except Exception as error:
            files = [mod.file for mod in self.scenario.mods if mod.file]
            if not files or isinstance(error, ScenarioError):
                raise
            raise later_failure(files, error) from error

    def reseed(self, seed: int) -> None:
        """Draw the dice to come from another seed. A restore brings the snapshot's own back."""
        dice = self._dice
        dice.seed, dice.forced, dice.drawn, dice.salt, dice.fixed = seed, (), (), 0, 0

    def state(self) -> WorldState:
        """A `Snapshot` without the events and answers, which grow as a fight goes on."""
        return self._world.snapshot()

    def entities(self) -> list[tuple[Sequence[Any], Sequence[live_edits.Value]]]:
        """Each one's live components, and those of its values that can be edited."""
        self._world.activate()
        units = {unit.entity: unit for unit in self._world.select(Unit)}
        return [
            (
                esper.components_for_entity(entity),
                [*live_edits.values_of(units[entity])] if entity in units else [],
            )
            for entity in sorted(esper.get_entities())
        ]

    def observe(self, side: Side | None) -> Any:
        self._world.activate()
        self._world.sync()
        return self._rules.observe(self._world, side)

    def expect_spawns(self, events: Iterable[Event]) -> None:
        """Add the units that these events will spawn, as waiting, so that a view has them when they come."""
        self._world.activate()
        for event in events:
            if isinstance(event, Spawned) and event.unit not in self.names:
                source = self.scenario
                if event.template and event.template not in source.document.get("spawns", ()):
                    # A ruling has brought it in, from a catalog that may have changed since.
                    with suppress(ScenarioError):
                        source = with_entry(source, "template", event.template)
                self._world.create_entity(*stand_in(event, source.entities))

    @property
    def names(self) -> dict[str, str]:
        """Of every unit so far, by id."""
        self._world.activate()
        return {who.id: who.name for _, who in self._world.get_component(Identity)}

    def gauges(self) -> dict[str, dict[str, int]]:
        """The values of the mods' bars and badges, by unit."""
        self._world.activate()
        found = self._world.get_components(Identity, Gauges)
        return {who.id: {gauge.key: gauge.value for gauge in gauges.shown} for _, (who, gauges) in found}

    def stats(self) -> dict[str, dict[str, int]]:
        """The values of the borrowed mechanics' stats, by unit."""
        self._world.activate()
        found: dict[str, dict[str, int]] = {}
        for name in self.scenario.header.mix:
            for stat in MECHANICS[name].stats:
                for _, (who, part) in self._world.get_components(Identity, stat.component):
                    found.setdefault(who.id, {})[stat.name] = getattr(part, stat.field)
        return found

    def states(self) -> dict[str, str]:
        self._world.activate()
        return {unit.identity.id: unit.presence.state for unit in self._world.select(Unit)}

    def in_play(self) -> list[str]:
        self._world.activate()
        return self._rules.in_play(self._world)

    def result(self) -> dict[str, Any]:
        """The documented result, as `fivefold run --json` prints it."""
        self._world.activate()
        state: dict[str, Any] = {
            "rules": self._rules.name,
            "winner": self.winner,
            **self._rules.report(self._world),
            **judging.report(self._world),
        }
        for name in self.scenario.header.mix:
            MECHANICS[name].report(self._rules.name, Report(self.observe(None), state), for_bot=False)
        for unit, values in (*self.stats().items(), *self.gauges().items()):
            state["units"][unit] |= values
        digest = sha256(json.encode(state, order="sorted")).hexdigest()
        return {**state, "hash": digest, "events": as_data(self.events)}

    def lines(self, start: int = 0) -> list[Line]:
        """The events from `start` on, in words."""
        names = self.names
        return [line for event in self.events[start:] if (line := self._rules.narrate(event, names))]

    def close(self) -> None:
        """Free the fight's world now instead of when it is collected."""
        self._world.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
