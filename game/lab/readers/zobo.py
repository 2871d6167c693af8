"""Reads a grid fight, following each unit's square through the events."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

from msgspec import Struct

from components.effects import Passive, Passives
from components.grid import GridPos, GridRules, GridSheet, Phase, Phases, Square, Terrain
from components.units import ON_FIELD, Identity, Presence
from game.battle import Battle
from game.lab.readers import Reader, Reading, T, part_of
from game.scenario.scenario import Scenario
from systems.core.events import Damaged, Fell, Spawned, Triggered
from systems.core.text import fold
from systems.mechanics.momentum import MomentumSpent
from systems.zobo import conditions
from systems.zobo.events import Arrived, Attacked, Escaped, Moved, SatOut, StepBegan, StepsEnded, TurnBegan
from systems.zobo.geometry import body
from systems.zobo.notation import parse
from systems.zobo.terrain import drawn

Heat = tuple[str, str, Square]


def _later(parts: Sequence[Any]) -> list[Phase]:
    return [phase for each in parts if isinstance(each, Phases) for phase in each.later]


def _forms(parts: Sequence[Any], kind: type[T]) -> list[T]:
    """One of a unit's components, in each of its forms."""
    return [part_of(form, kind) for form in (parts, *(phase.components for phase in _later(parts)))]


class GridReader(Reader):
    round_word, round_event = "turn", TurnBegan

    def __init__(self, scenario: Scenario) -> None:
        self._sheets: dict[str, GridSheet] = {}
        self._ids: dict[str, dict[str, str]] = {}
        self._under = lru_cache(maxsize=4096)(self._standing_on)
        super().__init__(scenario)
        everything = [part for entity in scenario.entities for part in entity]
        terrain = part_of(everything, Terrain)
        self.grid, self.tiles = drawn(terrain), terrain.tiles
        self.every_passive |= {each for tile in self.tiles for each in tile.passives if each.when is None}
        most = max(len(_later(parts)) for parts in (*self.parts.values(), *self.templates))
        self.phase_labels = frozenset(f"Phase {number + 2}" for number in range(most))
        if part_of(everything, GridRules).goal == "escape":
            self.victories = ("player", "escaped")
            heroes = (unit.id for unit in scenario.units if unit.side == "player" and not unit.npc)
            self.aims += [("player", (conditions.Escaped((hero,)),)) for hero in heroes]
        self._starts = {
            unit: part_of(parts, GridPos).at
            for unit, parts in self.parts.items()
            if part_of(parts, Presence).state in ON_FIELD
        }

    def _add(self, parts: Sequence[Any]) -> None:
        super()._add(parts)
        unit = part_of(parts, Identity).id
        self._sheets[unit] = part_of(parts, GridSheet)
        self._ids[unit] = {name: key for key, name in self.abilities[unit].items()}
        self._under.cache_clear()

    def known(self, parts: Sequence[Struct]) -> Iterator[tuple[str, str]]:
        # Events tell these apart by name alone, so those that share one are counted as one.
        ids: dict[str, str] = {}
        if part_of(parts, Identity).side == "neutral":
            # It gives no orders, so only a skill that fires by itself can ever be used.
            skills = (each for sheet in _forms(parts, GridSheet) for each in sheet.abilities if each.every)
            return ((each.id, each.name) for each in skills)
        for sheet in _forms(parts, GridSheet):
            weapon = sheet.weapon
            ids.setdefault(weapon.attack.name, f"attack:{fold(weapon.attack.name)}" if ids else "attack")
            ids |= {
                special.attack.name: f"special:{fold(special.attack.name)}" for special in weapon.specials
            }
            for ability in sheet.abilities:
                ids.setdefault(ability.name, ability.id if ability.id != "attack" else "use:attack")
            if sheet.combo:
                ids.setdefault(sheet.combo.name, "combo")
        return ((key, name) for name, key in ids.items())

    def held(self, parts: Sequence[Struct]) -> Iterator[Passive]:
        return (each for form in _forms(parts, Passives) for each in form.own)

    def phases(self, unit: str) -> range:
        return range(2, len(_later(self.parts[unit])) + 2)

    def read(self, battle: Battle) -> Reading:
        reading, step = Reading(), 0
        # What each unit on the grid adds to the map of where units stand, at each step.
        under = {unit: self._under(unit, at) for unit, at in self._starts.items()}
        first_turns = dict.fromkeys(under, 1)
        heat: list[Heat] = []
        used: list[tuple[str, str]] = []
        sat_out: list[tuple[str, int]] = []
        special_moves: list[tuple[str, int, int]] = []
        # The turn in which each spawned unit left the grid, or 0.
        spawned: dict[str, int] = {}
        # Not `match`, which takes three times as long over these thousands of events.
        for event in battle.events:
            if type(event) is Attacked or type(event) is Triggered:
                used.append((event.unit, event.name))
            elif type(event) is Moved:
                under[event.unit] = self._under(event.unit, event.to)
                if event.manner in ("dash", "leap"):
                    special_moves.append((event.unit, reading.rounds, step))
            elif type(event) is StepBegan or type(event) is StepsEnded:
                step = event.step if type(event) is StepBegan else 0
                heat += chain.from_iterable(under.values())
            elif type(event) is Damaged and event.amount > 0:
                heat += [("hit", side, square) for _, side, square in under.get(event.unit, ())]
            elif type(event) is TurnBegan:
                reading.rounds = event.turn
            elif type(event) is Fell or type(event) is Escaped:
                squares = under.pop(event.unit, ())
                heat += [("die", side, square) for _, side, square in squares if type(event) is Fell]
                if event.unit in spawned:
                    spawned[event.unit] = reading.rounds
            elif type(event) is SatOut:
                sat_out.append((event.unit, reading.rounds))
            elif type(event) is Spawned:
                spawned[event.unit] = 0
            elif type(event) is MomentumSpent and (combo := self._sheets[event.unit].combo):
                used.append((event.unit, combo.name))
            elif type(event) is Arrived:
                under[event.unit], first_turns[event.unit] = self._under(event.unit, event.at), reading.rounds
        reading.heat.update(heat)
        for unit, turn, step in special_moves:
            orders = [
                answer.order for answer in battle.answers if answer.unit == unit and answer.kind == "turn"
            ]
            first, missed = first_turns[unit], [when for who, when in sat_out if who == unit]
            # One that was spawned after a turn's orders were given has none for that turn.
            if unit in spawned and len(orders) + len(missed) <= (spawned[unit] or reading.rounds) - first:
                first += 1
            used.append(
                (unit, self._move(unit, orders[turn - first - sum(when < turn for when in missed)], step))
            )
        for (unit, name), times in Counter(used).items():
            if key := self._ids[unit].get(name):
                reading.uses[unit, key, name] += times
        return reading

    def _standing_on(self, unit: str, at: Square) -> tuple[Heat, ...]:
        return tuple(("stand", self.sides[unit], square) for square in body(at, self._sheets[unit].size))

    def _move(self, unit: str, order: str, step: int) -> str:
        """A special move's name is not in its event, but in the unit's orders for that step."""
        abilities = [ability for sheet in _forms(self.parts[unit], GridSheet) for ability in sheet.abilities]
        paced = {ability.id: ability.name for ability in abilities if ability.kind != "skill"}
        steps = [one for one in parse(order).steps if one.ability is None or one.ability in paced]
        return paced[steps[step - 1].ability or ""]
