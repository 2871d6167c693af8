"""The model of a condition in a file, made from the condition classes of a rule set."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar

from pydantic import create_model

from game.scenario.read.lines import Path
from game.scenario.validate.fields import NEEDS_SQUARES, Model, about, keys_of
from game.scenario.validate.keys import key_fields, key_values
from game.scenario.validate.validation import word_of
from systems.core.keys import REQUIRED, ById, Ids, Key
from systems.core.text import closest
from systems.objectives.base import Condition

# The name of a condition's only field, if its key takes that directly.
VALUE = "value"
_ON_SQUARES = ("inside", "escaped")


class ConditionModel(Model):
    """A table whose keys must all hold."""

    # By their keys.
    condition_classes: ClassVar[Mapping[str, type[Condition]]] = {}

    @classmethod
    def why_unknown(cls, key: str) -> str | None:
        if key in ("if", "when"):
            return "is not needed here; write the condition's own keys, such as after_turn = 5"
        if key in _ON_SQUARES:
            return NEEDS_SQUARES
        # Off the grid they are rounds, but the keys are the same.
        meant = key.replace("round", "turn")
        return f"is not a known key; did you mean '{meant}'?" if meant in cls.condition_classes else None

    @classmethod
    def how_to_write(cls, key: str, value: Any) -> str | None:
        if key == "if":
            if isinstance(value, list):
                return "put all its keys in one table, as in if = { cleared = true, after_turn = 3 }"
            meant = (closest(word, cls.condition_classes) for word in re.findall(r"\w+", word_of(value)))
            kind = cls.condition_classes[next(filter(None, meant), "after_turn")]
            return f"write it as in if = {{ {_example(kind)} }}"
        if key not in cls.condition_classes or (
            isinstance(value, str) and _is_list(cls.condition_classes[key])
        ):
            return None
        return f"write it as in {_example(cls.condition_classes[key], value)}"

    def written(self) -> Iterator[tuple[Path, Mapping[str, Key], Model]]:
        """For each condition that is set: where its keys are, what they are, and the table that has them."""
        for name, kind in self.condition_classes.items():
            if (value := getattr(self, name)) is not None:
                keys = kind.own_keys()
                yield ((), {name: keys[VALUE]}, self) if _is_bare(kind) else ((name,), keys, value)

    def compile_conditions(self) -> tuple[Condition, ...]:
        found = []
        for path, keys, table in self.written():
            values = key_values(keys, table)
            kind = self.condition_classes[str((path or tuple(keys))[0])]
            found.append(kind(**values if path else {VALUE: values[kind.keyword]}))
        return tuple(found)


def _is_bare(kind: type[Condition]) -> bool:
    return list(kind.own_keys()) == [VALUE]


def _is_list(kind: type[Condition]) -> bool:
    return _is_bare(kind) and kind.own_keys()[VALUE].type == Ids


def _example(kind: type[Condition], given: Any = None) -> str:
    """The key with a value of the right kind, made from the wrong one if that can be."""

    def sample(key: Key) -> str:
        name = key.names.upper() or "TEXT"
        number = given if type(given) is int and abs(given) < 1000 else 50 if key.most == 100 else 3
        samples: dict[Any, str] = {bool: "true", str: f'"{name}"', Ids: f'["{name}"]'}
        return f"{{ {name} = {number} }}" if key.type == ById else samples.get(key.type, str(number))

    keys = kind.own_keys()
    if _is_bare(kind):
        return f"{kind.keyword} = {sample(keys[VALUE])}"
    needed = ", ".join(f"{name} = {sample(key)}" for name, key in keys.items() if key.default is REQUIRED)
    return f"{kind.keyword} = {{ {needed} }}"


def condition_model(
    classes: Sequence[type[Condition]], base: type[ConditionModel] = ConditionModel, name: str = "Condition"
) -> type[ConditionModel]:
    """`base` with a key for each of some more conditions. Raises TypeError for one that cannot be a key."""
    fields: dict[str, Any] = {}
    for kind in classes:
        if (
            kind.keyword in fields
            or kind.keyword in (*keys_of(base), "id", "text")
            or hasattr(base, kind.keyword)
        ):
            raise TypeError(f"the key `{kind.keyword}` is taken; give {kind.__name__} another `keyword`")
        keys = kind.own_keys()
        if _is_bare(kind):
            optional = replace(
                keys[VALUE], type=keys[VALUE].type | None, default=None, description=kind.description()
            )
            fields |= key_fields({kind.keyword: optional})
        else:
            table = create_model(kind.__name__, __base__=Model, **key_fields(keys))
            fields[kind.keyword] = table | None, about(kind.description(), None)
    model = create_model(name, __base__=base, **fields)
    model.condition_classes = {**base.condition_classes, **{kind.keyword: kind for kind in classes}}
    return model
