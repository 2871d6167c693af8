"""The model of a condition in a file, made from the condition classes of a rule set."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar

from pydantic import create_model

from game.scenario.read.lines import Path
from game.scenario.validate.fields import Model, about, keys_of
from game.scenario.validate.keys import key_fields, key_values
from systems.core.keys import Key
from systems.objectives.base import Condition

# The name of a condition's only field, if its key takes that directly.
VALUE = "value"


class ConditionModel(Model):
    """A table whose keys must all hold."""

    # By their keys.
    condition_classes: ClassVar[Mapping[str, type[Condition]]] = {}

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


def condition_model(
    classes: Sequence[type[Condition]], base: type[ConditionModel] = ConditionModel, name: str = "Condition"
) -> type[ConditionModel]:
    """`base` with a key for each of some more conditions. Raises TypeError for one that cannot be a key."""
    fields: dict[str, Any] = {}
    for kind in classes:
        if kind.keyword in fields or kind.keyword in (*keys_of(base), "id", "text"):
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
