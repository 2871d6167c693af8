"""What the loader needs to know about one rule set's files."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, Protocol, TypeVar

from components.effects import Effect
from components.units import Side
from game.scenario.validate.fields import Model
from game.scenario.validate.models import Header
from game.scenario.validate.validation import Subject
from systems.core.dice import ImpossibleRoll
from systems.core.snapshots import Entities

M = TypeVar("M", covariant=True)


@dataclass(frozen=True)
class Checked(Generic[M]):
    """A validated value with the table it came from, to report further mistakes against."""

    value: M
    subject: Subject


class Entries(Protocol):
    """The catalog entries of a kind that a fight has only if it uses them, such as tiles."""

    def peek(self, kind: str, key: str) -> Mapping[str, Any]:
        """One key of every entry, unchecked, by their ids. The file's own come last."""

    def use(self, kind: str, name: str) -> Any:
        """Check an entry and compile it. None if it is too broken."""


@dataclass(frozen=True)
class FightFile(Checked[M]):
    entries: Entries


@dataclass(frozen=True)
class Statuses:
    by_id: Mapping[str, Checked[Any]]
    # The ids that an effect may name, or None if a catalog that could hold more was not read.
    ids: Collection[str] | None

    def aim_of(self, effects: Sequence[Effect]) -> Literal["foe", "ally", "self"]:
        """Whom an ability is meant for, going by its effects alone."""
        aimed = [effect for effect in effects if effect.on == "target" and not effect.units]
        harmful = {key for key, status in self.by_id.items() if status.value.harmful}
        if any(effect.is_hostile(harmful) for effect in aimed):
            return "foe"
        return "ally" if aimed else "self"


@dataclass(frozen=True)
class FightDraft:
    """The components of which a fight has just one, by class, for the mechanics to add to or change."""

    file: Any
    parts: dict[type, Any]


@dataclass(frozen=True)
class UnitDraft:
    """The same of a unit. A catalog entry, which is only being checked, has no `file` or `fight_units`."""

    file: Any
    unit: Checked[Any]
    fight_units: Sequence[Checked[Any]] | None
    statuses: Statuses
    parts: dict[type, Any]

    @property
    def mix(self) -> Collection[str]:
        return self.file.mix if self.file else ()

    def add(self, *components: object) -> None:
        """Each takes the place of any other of its class."""
        self.parts.update({type(component): component for component in components})


@dataclass(frozen=True)
class RuleFormat:
    header: type[Header]
    # For each side, the kind of catalog entry that its units build on, and their model.
    units: Mapping[Side, tuple[str, type[Any]]]
    entries: Mapping[str, type[Model]]
    # The keys whose values may name an entry, and of which kind.
    references: Mapping[str, str]
    roll_purposes: Sequence[str]
    result_keys: Sequence[str]
    unit_result_keys: Sequence[str]
    # Reports what is wrong with a catalog entry of some kind, whether or not a unit uses it.
    # Returns any components that it made of it, for the mechanics to check their keys against.
    check_entry: Callable[[str, Checked[Any], Statuses], Sequence[Any] | None]
    # Reports the remaining mistakes, and makes the fight's entities.
    build: Callable[[FightFile[Any], Sequence[Checked[Any]], Statuses], Entities]
    # The components of a unit that may be spawned.
    template: Callable[[Checked[Any], Checked[Any], Statuses], Sequence[Any]]
    # The mechanics that the rule set has without a `mix`.
    owns: Sequence[str] = ()
    # What has to wait until the mechanics have added to a unit.
    finish_unit: Callable[[UnitDraft], None] | None = None
    # How to compile each kind of entry that a fight has only if it uses it.
    compilers: Mapping[str, Callable[[Checked[Any], str, Checked[Any], Statuses], Any]] = field(
        default_factory=dict
    )
    # Adds those, by kind and id, to the fight's own components, once all that is used is known.
    finish_fight: Callable[[FightDraft, Mapping[str, Mapping[str, Any]]], None] | None = None
    # What its rules call a round.
    turn_word: str = "round"


def check_rolls(file: Checked[Header], dice: Mapping[str, int]) -> None:
    """`dice` gives the sides for each purpose whose die is always the same."""
    for purpose, sides in dice.items():
        for index, value in enumerate(file.value.rolls.get(purpose, ())):
            if value > sides:
                file.subject.flag(("rolls", purpose, index), str(ImpossibleRoll(purpose, value, sides)))
