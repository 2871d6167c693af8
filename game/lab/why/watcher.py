"""Follows a fight as it is played, for what its events do not tell."""

from collections.abc import Callable
from typing import Any

from components.units import ON_FIELD
from game.battle import Battle
from game.lab.readers import Reader
from game.lab.why.lead import LeadTracker
from game.lab.why.passives import is_steady
from systems.core.events import Event, Rolled
from systems.core.units import Unit
from systems.effects.passives import active
from systems.effects.resolver import PERCENTILE


class Watcher:
    """Make it before the fight's first tick. It only reads, so the fight plays as it would without it."""

    def __init__(self, battle: Battle, reader: Reader) -> None:
        self.world = world = battle._world
        self.reader = reader
        self.reset()
        passives = reader.every_passive
        self._has_steady = any(map(is_steady, passives))
        handlers: dict[type, Callable[[Any], None]] = {reader.round_event: self._round_began}
        if any(effect.chance < PERCENTILE for passive in passives for effect in passive.effects):
            handlers[Rolled] = self._rolled
        if any(name in reader.unseen_bonuses for passive in passives for name, _ in passive.bonuses):
            handlers |= dict.fromkeys(reader.unseen_at, self._used)
        emit = world.emit

        def emit_and_watch(event: Event) -> None:
            if type(event) in handlers:
                handlers[type(event)](event)
            emit(event)

        world.emit = emit_and_watch

    def reset(self) -> None:
        """For the same battle, restored to its start."""
        self.race = LeadTracker(self.reader.aims)
        # Each by its unit and its name: passives whose chance came up, and others that had an effect unseen.
        self.lucky: list[tuple[str, str]] = []
        self.unseen: list[tuple[str, str]] = []

    def _round_began(self, _: Event) -> None:
        self.race.measure(self.world)
        for unit in self.world.select(Unit) if self._has_steady else ():
            if unit.passives.own and unit.presence.state in ON_FIELD:
                steady = (each for each in active(unit) if is_steady(each) and each in unit.passives.own)
                self.unseen += [(unit.identity.id, each.name) for each in steady]

    def _rolled(self, event: Rolled) -> None:
        if event.purpose == "chance" and (agenda := self.world.flow.agenda):
            task = agenda[0]
            if event.value <= task.effect.chance < PERCENTILE and not task.cause:
                self.lucky.append((event.unit, task.label))

    def _used(self, event: Event) -> None:
        self.unseen += self.reader.unseen(self.world, event)
