"""The class that every condition is a subclass of, whether it is shipped or a mod's."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from inspect import cleandoc
from typing import Any, ClassVar, NamedTuple

from msgspec.structs import replace

from components import effects
from components.effects import Conditions
from systems.core.keys import Key, keys_in
from systems.core.text import listed, titled
from systems.core.units import Unit
from systems.effects.passives import unmet

# In place of a unit's id, in the condition of a passive or an ability: whoever has it.
HOLDER = "self"
# What `progress` says of a condition that can never hold again.
TOO_LATE, FAILED = "too late", "failed"


class Words(NamedTuple):
    """What a fight calls things."""

    # Of units, by id.
    names: Mapping[str, str] = {}
    turn: str = "turn"

    def name(self, unit: str) -> str:
        return self.names.get(unit) or ("its holder" if unit == HOLDER else titled(None, unit))

    def listed(self, units: Iterable[str]) -> str:
        return listed([self.name(unit) for unit in units])


class Condition(effects.Condition, frozen=True):
    """One key of a goal or an `if`. A subclass's docstring describes it to designers.

        class Outnumbered(Condition):
            "The monsters outnumber the heroes by at least this many."

            value: int = key(description="How many more")

            def holds(self, world): ...

    Its key in a file is the class's name in snake case, or `keyword`. If its only field is `value`, the key
    takes that directly: `outnumbered = 2`. Otherwise it takes a table of the fields.
    """

    keyword: ClassVar[str]

    def __init_subclass__(cls) -> None:
        if "keyword" not in vars(cls):
            cls.keyword = re.sub(r"(?<=[a-z\d])(?=[A-Z])", "_", cls.__name__.strip("_")).lower()

    @classmethod
    def description(cls) -> str:
        return " ".join(cleandoc(cls.__doc__ or "").partition("\n\n")[0].split())

    @classmethod
    @lru_cache(maxsize=256)
    def own_keys(cls) -> dict[str, Key]:
        return keys_in(cls)

    def for_holder(self, holder: str) -> "Condition":
        """With a unit's id wherever it says "self"."""
        return _for_holder(self, holder)

    def units_named(self) -> tuple[str, ...]:
        values = [getattr(self, name) for name, key in self.own_keys().items() if key.names == "unit"]
        items = [
            item for value in values if value for item in ((value,) if isinstance(value, str) else value)
        ]
        return tuple([item if isinstance(item, str) else item[0] for item in items])

    def describe(self, words: Words) -> str:
        """A clause that can follow "if"."""
        given = {name: getattr(self, name) for name in self.own_keys()}
        if type(given.get("value")) is bool:
            return f"{'' if given['value'] else 'not '}{self.keyword}".replace("_", " ")
        values = (f"{'' if name == 'value' else name} {_plain(value)}" for name, value in given.items())
        return " ".join(f"{self.keyword} {', '.join(values)}".replace("_", " ").split())

    def demand(self, words: Words) -> str:
        """The same as something for the player to do."""
        return self.describe(words)

    def progress(self, world: Any) -> str:
        """How near it is to holding, in a few characters."""
        return ""


def _plain(value: object) -> str:
    return " ".join(map(_plain, value)) if isinstance(value, tuple) else str(value)


@lru_cache(maxsize=4096)
def _for_holder(condition: Condition, holder: str) -> Condition:
    def named(value: Any) -> Any:
        return tuple(map(named, value)) if isinstance(value, tuple) else holder if value == HOLDER else value

    keys = condition.own_keys()
    return replace(condition, **{n: named(getattr(condition, n)) for n in keys if HOLDER in keys[n].words})


def clause(conditions: Conditions, words: Words) -> str:
    return listed([condition.describe(words) for condition in conditions])


def demands(conditions: Conditions, words: Words) -> str:
    return listed([condition.demand(words) for condition in conditions])


def why_unmet(unit: Unit, conditions: Conditions, turn: str = "round") -> str:
    """Why a unit may not use an ability that has these conditions. Empty if it may."""
    lacking = unmet(unit, conditions)
    return (
        f"can be used only if {clause(lacking, Words({HOLDER: unit.identity.name}, turn))}" if lacking else ""
    )
