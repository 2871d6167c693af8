"""Counts the bonuses, triggers, phases, tiles and passives that came about in a fight."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from game.battle import Battle
from game.lab.readers import Reader, events_of
from game.lab.why.passives import signs_of
from game.lab.why.watcher import Watcher
from systems.bouts.events import Aimed
from systems.core.events import Damaged, Restored, Triggered
from systems.objectives.events import GoalMet, TriggerFired
from systems.rows.events import Checked
from systems.zobo.events import PhaseBegan, TilesChanged, TileTriggered

# Its kind; its unit's row, if it is a unit's; and its number or its name.
Happening = tuple[str, str, str]
_NONE = signs_of(())


def happenings(battle: Battle, watcher: Watcher, rows: Mapping[str, str]) -> Counter[Happening]:
    """`rows` has the row of each spawned unit."""
    reader = watcher.reader
    found: Counter[Happening] = Counter()
    events: Iterator[Any] = events_of(battle, GoalMet, TriggerFired, PhaseBegan, TileTriggered, TilesChanged)
    for event in events:
        if type(event) is TriggerFired:
            found["trigger", "", str(event.trigger)] += 1
        elif type(event) is PhaseBegan:
            found["phase", rows.get(event.unit, event.unit), str(event.phase)] += 1
        elif type(event) is TileTriggered:
            found["tile", "", event.tile] += 1
        elif type(event) is TilesChanged:
            found["laid", "", event.tile] += 1
        elif event.kind == "bonus":
            found["bonus", "", reader.objectives.goals[event.goal - 1].id] += 1
    if reader.every_passive:
        for (unit, name), times in Counter(_passives(battle, reader, watcher)).items():
            if name in signs_of(reader.passives.get(unit, ())).every:
                found["passive", rows.get(unit, unit), name] += times
            else:
                lenders = (tile for tile in reader.tiles for each in tile.passives if each.name == name)
                if tile := next(lenders, None):
                    found["tile", "", tile.id] += times
    return found


def _passives(battle: Battle, reader: Reader, watcher: Watcher) -> Iterator[tuple[str, str]]:
    """A unit and a name for each time. A tile lends whoever is on it its passives that have no moment."""
    lent = tuple(each for tile in reader.tiles for each in tile.passives if each.when is None)
    signs = {unit: signs_of(own + lent) for unit, own in reader.passives.items() if own or lent}
    yield from watcher.unseen
    yield from ((unit, name) for unit, name in watcher.lucky if name in signs.get(unit, _NONE).chancy)
    events: Iterator[Any] = events_of(battle, Triggered, Damaged, Restored, Aimed, Checked)
    for event in events:
        kind = type(event)
        if kind is Triggered:
            if event.name in signs.get(event.unit, _NONE).announced:
                yield event.unit, event.name
            continue
        if kind is Aimed or kind is Checked:
            doer, target = event.unit, event.target if kind is Aimed else ""
        else:
            doer, target = event.source, event.unit
        own, incoming = signs.get(doer, _NONE), signs.get(target, _NONE).incoming
        if own.labelling and kind is Damaged and event.label in own.labelling - own.announced - own.chancy:
            yield doer, event.label
        if own.outgoing or incoming:
            for label in {term.label for term in event.terms if term.op != "="}:
                if label in own.outgoing:
                    yield doer, label
                if label in incoming:
                    yield target, label
