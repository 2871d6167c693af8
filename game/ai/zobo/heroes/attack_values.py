"""What a hero's attack from a square is worth, step by step."""

from components.grid import Attack, Direction, Square
from game.ai.zobo.heroes.outlook import Outlook
from game.ai.zobo.sights import Aims, Sights, firing_squares
from systems.mechanics.sanity import cures
from systems.zobo.board import GridUnit
from systems.zobo.targeting import targets_from

FLANKING = 1.08
FRIENDLY_FIRE = 1.5
Target = GridUnit | Square
Aim = tuple[float, Direction]


class AttackValues:
    """`worth` is the value of a point of damage to each target: a unit by id, debris by square."""

    def __init__(self, outlook: Outlook, worth: dict[str | Square, float]) -> None:
        self._outlook, self._rows = outlook, outlook.observation.rows
        self.worth = worth
        # The same, by colour, for attacks that are not the weapon's colour.
        self.worth_in: dict[str, dict[str | Square, float]] = {}
        self.sides_taken: set[tuple[str, Direction]] = set()
        # The first step in which an ally's planned hit should have left momentum for the hero's combo.
        self.combo_from: int | None = None
        self._targets: dict[int, list[tuple[Target, Sights, list[Square]]]] = {}

    def struck(
        self, hero: GridUnit, at: Square, step: int, attack: Attack, direction: Direction
    ) -> tuple[list[GridUnit], tuple[Square, ...]]:
        """The units and the terrain that an attack is expected to hit."""
        return targets_from(self._rows, hero, at, attack, direction, *self._outlook.standing(step))[1:]

    def sights(self, step: int, attack: Attack) -> list[tuple[Target, Aims]]:
        """All that an attack might meet in a step, each with the squares from which it would."""
        if (found := self._targets.get(id(attack))) is None:
            outlook, rows, reach = self._outlook, self._rows, attack.reach
            allies = [ally for ally in outlook.allies if reach.friendly_fire or ally.presence.state != "ok"]
            found = self._targets[id(attack)] = [
                (unit, firing_squares(rows, unit.sheet.size, reach), outlook.tracks[unit.id])
                for unit in (*outlook.monsters, *outlook.things, *allies)
            ]
            found += [
                (at, firing_squares(rows, (1, 1), reach), [at]) for at in self.worth if isinstance(at, tuple)
            ]
        return [(target, table[way[step] if step < len(way) else way[-1]]) for target, table, way in found]

    def value(self, at: Square, step: int, attack: Attack, direction: Direction, met: list[Target]) -> float:
        """`met` is all that lies in the attack's way. A lone monster leaves nothing to ask the rules."""
        worth, total, outlook = self.worth_in.get(attack.color, self.worth), 0.0, self._outlook
        if len(met) == 1 and isinstance(met[0], GridUnit) and met[0].side == "enemy":
            units = [met[0]]
        else:
            units, walls = self.struck(outlook.hero, at, step, attack, direction)
            for wall in walls:
                total += self.worth.get(wall, 0)
        for target in units:
            if target.side != "player" or cures(outlook.hero, target, attack.color):
                value = worth.get(target.id, 0) * outlook.certainty(target, step)
                total += value * (1 if (target.id, direction) in self.sides_taken else FLANKING)
            else:
                total -= FRIENDLY_FIRE
        return total


class AimTable(dict[Square, Aim | None]):
    """By square: the value of each point of one attack's damage and the way to face, if it has any."""

    def __init__(self, values: AttackValues, step: int, attack: Attack) -> None:
        self._values, self._step, self._attack = values, step, attack
        self._sights = values.sights(step, attack)

    def __missing__(self, at: Square) -> Aim | None:
        best: Aim | None = None
        ahead: dict[Direction, list[Target]] = {}
        for target, sight in self._sights:
            if at in sight:
                for direction in sight[at]:
                    ahead.setdefault(direction, []).append(target)
        for direction, met in ahead.items():
            value = self._values.value(at, self._step, self._attack, direction, met)
            if value > (best[0] if best else 0):
                best = value, direction
        self[at] = best
        return best
