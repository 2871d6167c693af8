"""What the loader needs to know about one rule set's files."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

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


@dataclass(frozen=True)
class Statuses:
    by_id: Mapping[str, Checked[Any]]
    # The ids that an effect may name, or None if a catalog that could hold more was not read.
    ids: Collection[str] | None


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
    check_entry: Callable[[str, Checked[Any], Statuses], None]
    # Reports the remaining mistakes, and makes the fight's entities.
    build: Callable[[Checked[Any], Sequence[Checked[Any]], Statuses], Entities]
    # The components of a unit that may be spawned.
    template: Callable[[Checked[Any], Checked[Any], Statuses], Sequence[Any]]
    # The mechanics that the rule set has without a `mix`.
    owns: Sequence[str] = ()


def check_rolls(file: Checked[Header], dice: Mapping[str, int]) -> None:
    """`dice` gives the sides for each purpose whose die is always the same."""
    for purpose, sides in dice.items():
        for index, value in enumerate(file.value.rolls.get(purpose, ())):
            if value > sides:
                file.subject.flag(("rolls", purpose, index), str(ImpossibleRoll(purpose, value, sides)))
