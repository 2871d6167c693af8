"""What the loader needs to know about one rule set's files."""

import pkgutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any, Generic, TypeVar

import game.scenario
from components.units import Side
from game.scenario.common import Header
from game.scenario.fields import Model
from game.scenario.validation import Subject
from systems.core.world import Entities

M = TypeVar("M", covariant=True)


@dataclass(frozen=True)
class Checked(Generic[M]):
    """A validated value with the table it came from, to report further mistakes against."""

    value: M
    subject: Subject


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
    # Reports the remaining mistakes, and makes the fight's entities. The last argument is the statuses.
    build: Callable[[Checked[Any], Sequence[Checked[Any]], Mapping[str, Checked[Any]]], Entities]


@cache
def rule_names() -> list[str]:
    return sorted(module.name for module in pkgutil.iter_modules(game.scenario.__path__) if module.ispkg)


def rule_format(rules: str) -> RuleFormat:
    found: RuleFormat = import_module(f"game.scenario.{rules}.format").FORMAT
    return found
