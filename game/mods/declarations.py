"""Slips in what a mod declares. Each is refused at once, before it can fail in a fight or do nothing."""

import inspect
from collections.abc import Callable, Mapping

from systems.core.keys import REQUIRED, Key
from systems.core.world import Processor

_PLAIN: dict[object, type | tuple[type, ...]] = {int: int, float: (int, float), bool: bool, str: str}


def check_takes(function: Callable[..., object], count: int, form: str) -> None:
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        raise TypeError(f"write it as `def {form}`") from None


def check_method(kind: type, base: type, name: str, *parameters: str) -> None:
    form = f"{name}({', '.join(('self', *parameters))})"
    if getattr(kind, name) is getattr(base, name):
        raise TypeError(f"{kind.__name__} needs a method `{form}`")
    check_takes(getattr(kind, name), 1 + len(parameters), form)


def check_processor(processor: object) -> None:
    if not isinstance(processor, Processor):
        raise TypeError("add_processor takes an instance of a game.api.Processor, as in MyRule()")
    check_method(type(processor), Processor, "process", "world")


def check_keys(kind: type, keys: Mapping[str, Key]) -> None:
    for name, value in vars(kind).items():
        if isinstance(getattr(value, "default_factory", 0), Key) and name not in keys:
            raise TypeError(f"the key `{name}` needs a type, as in `{name}: int = key(...)`")
    for name, key in keys.items():
        number = (int, float) if key.type in (float, float | None) else int
        if any(each is not None and not isinstance(each, number) for each in (key.least, key.most)):
            raise TypeError(f"`least` and `most` of `{name}` must be numbers of its own type")
        if not (isinstance(key.description, str) and isinstance(key.names, str)):
            raise TypeError(f"the description and `names` of `{name}` must be text")
        if key.default not in (None, REQUIRED) and not isinstance(key.default, _PLAIN.get(key.type, object)):
            raise TypeError(
                f"the default of `{name}` is {key.default!r}, which is no {key.type.__name__};"
                " write key(default, description)"
            )
