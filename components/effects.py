"""What all content compiles to: effects, and passives that fire or modify them."""

from collections.abc import Container, Mapping
from typing import Any, ClassVar, Literal

from msgspec import Struct

# Numerator and denominator: exact, and far cheaper to hash than a Fraction.
Ratio = tuple[int, int]
ONE: Ratio = (1, 1)

Moment = Literal[
    "fight-start", "round-start", "turn-start", "declare", "hit", "hurt", "fall", "turn-end", "enter"
]
Recipient = Literal["target", "self", "allies", "others", "foes", "another", "everyone", "heroes", "monsters"]
# What did something, if no unit did it of its own will. The unit that it reaches stands in as its source.
Cause = Literal["", "tile", "trigger", "impact", "reflect", "part"]
Aspect = Literal["front", "flank", "back"]


class Pool(Struct, frozen=True):
    """Dice of one size, of which the `kept` highest or lowest count."""

    number: int
    sides: int
    kept: int
    keeps_lowest: bool = False
    # What they are multiplied by: -1 for dice that are subtracted, and more for a status's stacks.
    sign: int = 1


class Amount(Struct, frozen=True, cache_hash=True):
    """A whole number plus any dice. `systems.core.amounts` has its arithmetic."""

    flat: int = 0
    pools: tuple[Pool, ...] = ()

    @property
    def dice(self) -> int:
        """How many are rolled."""
        return sum([pool.number for pool in self.pools])


class Condition(Struct, frozen=True):
    """To write one, subclass `systems.objectives.base.Condition`, which explains these."""

    def holds(self, world: Any) -> bool:
        raise NotImplementedError(f"the condition {type(self).__name__} has no `holds` method")

    def is_spent(self, world: Any) -> bool:
        """Whether effects that are still waiting use up what it needs."""
        return False

    def for_holder(self, holder: str) -> "Condition":
        return self

    def units_named(self) -> tuple[str, ...]:
        return ()

    def end_turn(self, world: Any) -> None:
        """For one that has to remember how turns ended."""

    def describe(self, words: Any) -> str:
        raise NotImplementedError

    def demand(self, words: Any) -> str:
        raise NotImplementedError

    def progress(self, world: Any) -> str:
        return ""

    def remaining(self, world: Any) -> float:
        """For the AI: about how much is left to do before it holds, counted as HP. 0 if it holds."""
        return 0 if self.holds(world) else 30


# All must hold.
Conditions = tuple[Condition, ...]


class Watched(Struct, frozen=True):
    """Every condition of a passive or an ability, in a fight that has any."""

    conditions: Conditions


class Gate(Struct, frozen=True):
    """A mechanic's condition on using an ability."""

    def why_not(self, unit: Any, round_number: int) -> str | None:
        raise NotImplementedError


class Effect(Struct, frozen=True, kw_only=True):
    """What every effect has. To write one, subclass `systems.effects.base.Effect`, which explains these."""

    do: ClassVar[str]
    changes_hp: ClassVar[bool] = True
    reaches_fallen: ClassVar[bool] = False
    # On the grid, nothing later in the same turn depends on it, so a turn's bounds pass it over.
    is_for_later: ClassVar[bool] = False
    needs_user: ClassVar[bool] = False
    needs_one_of: ClassVar[tuple[str, ...]] = ()

    amount: Amount = Amount()
    on: Recipient = "target"
    radius: int | None = None
    chance: int = 100
    units: tuple[str, ...] = ()
    zone: str = ""

    @classmethod
    def own_keys(cls) -> Mapping[str, Any]:
        return {}

    def worth_to(self, unit: Any, amount: float) -> float:
        """`worth`, for an effect that can tell it better from its recipient and its likely amount."""
        return self.worth()

    def spreads_to(self, side: str, users_side: str, is_user: bool) -> bool:
        """Whether an effect on a group is for a unit of some side, if it is within reach."""
        match self.on:
            case "allies" | "others" | "foes":
                return (side == users_side) != (self.on == "foes") and not (is_user and self.on == "others")
            case "heroes" | "monsters":
                return side == ("player" if self.on == "heroes" else "enemy")
        return not (is_user and self.on == "everyone")

    def lacks_without_user(self) -> str | None:
        """What else it must be given in a trigger, in words for a designer."""
        return None

    def apply(self, world: Any, cast: Any) -> None:
        raise NotImplementedError(f"the effect '{self.do}' has no `apply` method")

    def describe(self) -> str:
        raise NotImplementedError

    def worth(self) -> float:
        raise NotImplementedError

    def is_hostile(self, harmful_statuses: Container[str]) -> bool:
        """Whether an ability that has it, and names no aim, is for a foe."""
        return self.worth() < 0


class Passive(Struct, frozen=True, cache_hash=True):
    """Fires `effects` at a moment, changes damage while it is held, or both."""

    key: str
    name: str
    text: str = ""
    when: Moment | None = None
    every: int = 1
    once: bool = False
    # Only while HP is at or under this percentage.
    below: int = 100
    effects: tuple[Effect, ...] = ()
    dealt: int = 0
    taken: Ratio = ONE
    # Limits `dealt` and `taken` to one type of damage.
    damage: str | None = None
    holds: bool = False
    # Named numbers that a rule set adds to its own calculations.
    bonuses: tuple[tuple[str, int], ...] = ()
    # The kind of action that it is limited to.
    applies: str | None = None
    # Limits `taken` to the hits of these units.
    against: tuple[str, ...] | None = None
    hit_from: Aspect | None = None
    conditions: Conditions = ()
    actions: int = 0
    stuns: bool = False
    reflects: int = 0


class Status(Struct, frozen=True, cache_hash=True):
    id: str
    harmful: bool
    passive: Passive
    power: int = 1
    # How many it has, and may have. `passive` is already multiplied.
    stacks: int = 1
    most_stacks: int = 1


class StatusBook(Struct, frozen=True, cache_hash=True):
    statuses: tuple[Status, ...] = ()


class Applied(Struct, frozen=True, gc=False):
    status: Status
    turns: int


class Passives(Struct):
    own: tuple[Passive, ...] = ()
    statuses: tuple[Applied, ...] = ()
    # How often each counted passive's moment has come, by key.
    counts: tuple[tuple[str, int], ...] = ()
    # Who last gave it each status, by the key and name of the status's passive.
    givers: tuple[tuple[tuple[str, str], str], ...] = ()
    # Those of the watched conditions that do not hold for it now.
    unmet: Conditions = ()


class Task(Struct, frozen=True, gc=False):
    """An effect in progress. It keeps the dice rolled so far, so it can stop between any two."""

    effect: Effect
    label: str
    source: int
    target: int | None = None
    rolled: tuple[int, ...] = ()
    # Who gave the status that it comes from, if it comes from one.
    giver: str = ""
    # With a cause, `source` only rolls its dice.
    cause: Cause = ""
    # The square of the tile that it comes from.
    at: tuple[int, int] | None = None
