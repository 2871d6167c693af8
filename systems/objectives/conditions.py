"""The conditions that need no squares."""

from collections.abc import Iterable
from typing import ClassVar

from components.objectives import Progress
from components.units import ON_FIELD, Health, State
from systems.core.keys import REQUIRED, ById, Ids, key
from systems.core.text import count, listed, titled
from systems.core.units import Unit, can_fight, units_by_id
from systems.core.world import World
from systems.objectives.base import FAILED, HOLDER, TOO_LATE, Condition, Words
from systems.objectives.effects import Count

# For `remaining`, in HP: to finish a unit off, to add 1 to a counter, to last a turn, and the impossible.
LAST_BLOW, A_COUNT, A_TURN, OUT_OF_REACH = 10, 25, 15, 200


class Cleared(Condition, frozen=True):
    """No monster can fight."""

    value: bool = key(REQUIRED, "With false, some monster can")

    def holds(self, world: World) -> bool:
        return can_fight(world, "enemy") != self.value

    def describe(self, words: Words) -> str:
        return "no monster is left" if self.value else "a monster is left"

    def demand(self, words: Words) -> str:
        return "defeat every monster" if self.value else "leave a monster standing"

    def progress(self, world: World) -> str:
        left = sum(u.identity.side == "enemy" and u.presence.state == "ok" for u in world.select(Unit))
        return f"{left} left" if self.value else ""

    def remaining(self, world: World) -> float:
        if not self.value:
            return super().remaining(world)
        return sum([_to_fell(unit) for unit in world.select(Unit) if unit.identity.side == "enemy"])


def _to_fell(unit: Unit) -> int:
    return unit.health.hp + LAST_BLOW if unit.presence.state in ON_FIELD else 0


class InState(Condition, frozen=True):
    """A condition on every unit of a list. One that has yet to be spawned is in no state."""

    states: ClassVar[tuple[State, ...]]
    # What is said of one unit and of several, and the demand.
    phrases: ClassVar[tuple[str, str, str]]

    value: Ids = key(REQUIRED, "The units", names="unit", words=(HOLDER,))

    def _counted(self, world: World) -> int:
        units = world.index(units_by_id)
        return sum(name in units and units[name].presence.state in self.states for name in self.value)

    def holds(self, world: World) -> bool:
        return self._counted(world) == len(self.value)

    def describe(self, words: Words) -> str:
        return self.phrases[0 if len(self.value) == 1 else 1].format(words.listed(self.value))

    def demand(self, words: Words) -> str:
        return self.phrases[2].format(words.listed(self.value))

    def progress(self, world: World) -> str:
        if "dead" not in self.states and _any_gone(world, self.value):
            return FAILED
        if len(self.value) > 1:
            return f"{self._counted(world)}/{len(self.value)}"
        unit = world.index(units_by_id).get(self.value[0])
        return _hp_of(unit.health) if unit and unit.presence.state in ("ok", "insane") else ""


def _any_gone(world: World, names: Iterable[str]) -> bool:
    """For good. In rows a Dazed monster leaves, and a Dazed hero may be revived."""
    units = world.index(units_by_id)
    found = [(units[name].presence.state, units[name].identity.side) for name in names if name in units]
    return any(state == "dead" or (state, side) == ("dazed", "enemy") for state, side in found)


def _hp_of(health: Health) -> str:
    return f"{health.hp}/{health.maximum} HP"


class Fallen(InState, frozen=True):
    """Every one of these units has fallen."""

    states, phrases = ("dead", "dazed"), ("{} falls", "{} have fallen", "bring down {}")

    def remaining(self, world: World) -> float:
        units = world.index(units_by_id)
        return sum(
            (_to_fell(units[name]) or OUT_OF_REACH) if name in units else OUT_OF_REACH
            for name in self.value
            if name not in units or units[name].presence.state not in self.states
        )


class Standing(InState, frozen=True):
    """Every one of these units is sane and on the field."""

    states, phrases = ("ok",), ("{} is standing", "{} are standing", "keep {} standing")

    def remaining(self, world: World) -> float:
        """Wounds count too, as they bring it nearer to failing."""
        units = [unit for name in self.value if (unit := world.index(units_by_id).get(name))]
        wounds = sum(unit.health.maximum - unit.health.hp for unit in units)
        return wounds + OUT_OF_REACH * (len(self.value) - self._counted(world))


class Below(Condition, frozen=True):
    """Each of these units has at most this percentage of its HP."""

    value: ById = key(REQUIRED, "Percentages of HP", least=0, most=100, names="unit", words=(HOLDER,))

    def _bars(self, world: World) -> list[tuple[Health, int]]:
        units = world.index(units_by_id)
        return [(units[name].health, percent) for name, percent in self.value if name in units]

    def _fits(self, health: Health, percent: int) -> bool:
        return health.hp * 100 <= percent * health.maximum

    def holds(self, world: World) -> bool:
        return sum(self._fits(*bar) for bar in self._bars(world)) == len(self.value)

    def describe(self, words: Words) -> str:
        return listed([f"{words.name(name)} is down to {percent}% HP" for name, percent in self.value])

    def demand(self, words: Words) -> str:
        return listed([f"bring {words.name(name)} down to {percent}% HP" for name, percent in self.value])

    def progress(self, world: World) -> str:
        # Rounded up, so that it shows the threshold only once that is reached.
        return " ".join(f"{-(-health.hp * 100 // health.maximum)}%" for health, _ in self._bars(world))

    def remaining(self, world: World) -> float:
        return sum(
            max(0, health.hp - percent * health.maximum // 100) for health, percent in self._bars(world)
        )


class Above(Below, frozen=True):
    """Each of these units has more than this percentage of its HP."""

    def _fits(self, health: Health, percent: int) -> bool:
        return not super()._fits(health, percent)

    def describe(self, words: Words) -> str:
        return listed([f"{words.name(name)} is above {percent}% HP" for name, percent in self.value])

    def demand(self, words: Words) -> str:
        return listed([f"keep {words.name(name)} above {percent}% HP" for name, percent in self.value])

    def progress(self, world: World) -> str:
        return FAILED if _any_gone(world, dict(self.value)) else super().progress(world)

    def remaining(self, world: World) -> float:
        wounds = sum(health.maximum - health.hp for health, _ in self._bars(world))
        return wounds + (0 if self.holds(world) else 3 * LAST_BLOW)


class Counters(Condition, frozen=True):
    """Each of these counters is at least this number. They start at 0."""

    value: ById = key(REQUIRED, "The least that each must be", names="counter")

    def holds(self, world: World) -> bool:
        counters = dict(world.only(Progress).counters)
        return all(counters.get(name, 0) >= least for name, least in self.value)

    def is_spent(self, world: World) -> bool:
        left = dict(world.only(Progress).counters)
        for task in world.flow.agenda:
            if isinstance(effect := task.effect, Count) and effect.spends:
                left[effect.name] = left.get(effect.name, 0) + effect.amount.flat
        return any(left.get(name, 0) < least for name, least in self.value)

    def describe(self, words: Words) -> str:
        return listed([f"{titled(None, name)} reaches {least}" for name, least in self.value])

    def demand(self, words: Words) -> str:
        return listed([f"bring {titled(None, name)} to {least}" for name, least in self.value])

    def progress(self, world: World) -> str:
        counters = dict(world.only(Progress).counters)
        return " ".join(f"{counters.get(name, 0)}/{least}" for name, least in self.value)

    def remaining(self, world: World) -> float:
        counters = dict(world.only(Progress).counters)
        return sum(A_COUNT * max(0, least - counters.get(name, 0)) for name, least in self.value)


class AfterTurn(Condition, frozen=True):
    """This turn has ended, with all that happens as it does. Off the grid, this round has."""

    value: int = key(REQUIRED, "The turn's number", least=1, most=10_000)

    def holds(self, world: World) -> bool:
        return world.only(Progress).turns_ended >= self.value

    def describe(self, words: Words) -> str:
        return f"{words.turn} {self.value} has ended"

    def demand(self, words: Words) -> str:
        return f"last {count(self.value, words.turn)}"

    def progress(self, world: World) -> str:
        return f"{min(self.value, world.only(Progress).turns_ended)}/{self.value}"

    def remaining(self, world: World) -> float:
        return A_TURN * max(0, self.value - world.only(Progress).turns_ended)


class ByTurn(Condition, frozen=True):
    """The turn after this one has not begun. Off the grid, the round after it has not."""

    value: int = key(REQUIRED, "The last turn in which it holds", least=1, most=10_000)

    def holds(self, world: World) -> bool:
        return world.rules.round_number(world) <= self.value

    def describe(self, words: Words) -> str:
        return f"it is {words.turn} {self.value} or earlier"

    def demand(self, words: Words) -> str:
        return f"finish by {words.turn} {self.value}"

    def progress(self, world: World) -> str:
        return f"{max(1, world.rules.round_number(world))}/{self.value}" if self.holds(world) else TOO_LATE

    def remaining(self, world: World) -> float:
        return 0 if self.holds(world) else 10 * OUT_OF_REACH


CONDITIONS: tuple[type[Condition], ...] = (
    Cleared, Fallen, Standing, Below, Above, Counters, AfterTurn, ByTurn
)  # fmt: skip
