"""Reads a grid fight, following each unit's square through the events."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from components.grid import Arena, GridPos, Sheet, Square, Terrain
from components.units import ON_FIELD, Presence
from game.battle import Battle
from game.lab.readers import Reader, Reading, part_of
from game.scenario.scenario import Scenario
from systems.core.events import Damaged, Fell, Triggered
from systems.core.orders import fold
from systems.zobo.events import Arrived, Attacked, Escaped, Moved, StepBegan, StepsEnded, TurnBegan
from systems.zobo.geometry import body
from systems.zobo.notation import parse


class GridReader(Reader):
    round_word = "turn"

    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        everything = [part for entity in scenario.entities for part in entity]
        self.grid = part_of(everything, Terrain).rows
        if part_of(everything, Arena).goal == "escape":
            self.victories = ("player", "escaped")
        self._sides = {unit.id: unit.side for unit in scenario.units}
        self._sheets = {unit: part_of(parts, Sheet) for unit, parts in self.parts.items()}
        self._ids = {(unit, name): key for unit, own in self.abilities.items() for key, name in own.items()}
        self._starts = {
            unit: part_of(parts, GridPos).at
            for unit, parts in self.parts.items()
            if part_of(parts, Presence).state in ON_FIELD
        }

    def known(self, parts: Sequence[Struct]) -> Iterator[tuple[str, str]]:
        sheet = part_of(parts, Sheet)
        specials = (special.attack.name for special in sheet.weapon.specials)
        # Events tell these apart by name alone, so those that share one are counted as one.
        ids = {sheet.weapon.attack.name: "attack"} | {name: f"special:{fold(name)}" for name in specials}
        for ability in sheet.abilities:
            ids.setdefault(ability.name, ability.id if ability.id != "attack" else "use:attack")
        return ((key, name) for name, key in ids.items())

    def read(self, battle: Battle) -> Reading:
        reading, at, step = Reading(), dict(self._starts), 0
        first_turns = dict.fromkeys(at, 1)
        for event in battle.events:
            match event:
                case Moved():
                    at[event.unit] = event.to
                    if event.manner in ("dash", "leap"):
                        turn = reading.rounds - first_turns[event.unit]
                        self._use(reading, event.unit, self._move(battle, event.unit, turn, step))
                case StepBegan() | StepsEnded():
                    step = event.step if isinstance(event, StepBegan) else 0
                    for unit, square in at.items():
                        self._warm(reading, "stand", unit, square)
                case Attacked() | Triggered():
                    self._use(reading, event.unit, event.name)
                case Damaged() if event.amount > 0 and event.unit in at:
                    self._warm(reading, "hit", event.unit, at[event.unit])
                case TurnBegan():
                    reading.rounds = event.turn
                case Fell():
                    self._warm(reading, "die", event.unit, at.pop(event.unit))
                case Escaped():
                    del at[event.unit]
                case Arrived():
                    at[event.unit], first_turns[event.unit] = event.at, reading.rounds
        return reading

    def _use(self, reading: Reading, unit: str, name: str) -> None:
        if key := self._ids.get((unit, name)):
            reading.uses[unit, key, name] += 1

    def _warm(self, reading: Reading, kind: str, unit: str, at: Square) -> None:
        for square in body(at, self._sheets[unit].size):
            reading.heat[kind, self._sides[unit], square] += 1

    def _move(self, battle: Battle, unit: str, turn: int, step: int) -> str:
        """A special move's name is not in its event, but in the unit's orders for that step."""
        orders = [answer.order for answer in battle.answers if answer.unit == unit and answer.kind == "turn"]
        sheet = self._sheets[unit]
        paced = {ability.id: ability.name for ability in sheet.abilities if ability.kind != "skill"}
        steps = [one for one in parse(orders[turn]).steps if one.ability is None or one.ability in paced]
        return paced[steps[step - 1].ability or ""]


READER = GridReader
