"""What can be set about a fight, read from its rule set's header model."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, get_args, get_origin

from pydantic.fields import FieldInfo

import assets
from game.registry import rule_format

Value = str | bool | int | list[str]
Key = tuple[str, ...]
# The header's keys that are a matter of taste. The others, such as a map and its goal, make the fight.
_OFFERED = ("initiative", "stage", "theme", "choose_rows")
_SCENERY = {"stage": ("stages", ".svg"), "theme": ("themes",)}
MAX_ROUNDS, MIX = ("max_rounds",), ("mix",)


class Setting(NamedTuple):
    key: Key
    # Empty for a whole number, which is typed.
    choices: tuple[Value, ...]
    # The model's own description of the field, if it has one.
    about: str = ""


def settings(rules: str) -> list[Setting]:
    fields = rule_format(rules).header.model_fields
    options: Any = fields["options"].annotation
    offered: dict[Key, FieldInfo] = {(name,): fields[name] for name in _OFFERED if name in fields}
    offered |= {("options", name): field for name, field in options.model_fields.items()}
    # A file may put this in either place. A set-up keeps it at the top.
    del offered["options", *MAX_ROUNDS]
    offered[MAX_ROUNDS] = fields["max_rounds"]
    return [
        Setting(key, tuple(_choices(key[-1], field.annotation)), field.description or "")
        for key, field in offered.items()
    ]


def _choices(name: str, annotation: Any) -> Iterator[Value]:
    if name in _SCENERY:
        yield from assets.names(*_SCENERY[name])
    elif annotation is bool:
        yield from (False, True)
    elif get_origin(annotation) is Literal:
        yield from get_args(annotation)
    else:
        for part in get_args(annotation):
            yield from _choices(name, part)
