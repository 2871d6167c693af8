"""Turns the keys that a class declares with `key` into the fields of a file's model."""

from collections.abc import Mapping
from functools import partial
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel, BeforeValidator, Field

from components.effects import Amount
from game.scenario.validate.fields import MAX_NUMBER, MAX_UNITS, Folded, Id, Text, read_amount
from systems.core.amounts import dice_range
from systems.core.dice_notation import whole_number
from systems.core.keys import REQUIRED, ById, Ids, Key
from systems.core.text import fold


def key_fields(keys: Mapping[str, Key]) -> dict[str, Any]:
    """For `create_model(name, __base__=..., **key_fields(keys_in(cls)))`. Raises TypeError for a bad key."""
    return {name: (Annotated[_annotation(key), key], _field(key)) for name, key in keys.items()}


def key_values(keys: Mapping[str, Key], written: BaseModel) -> dict[str, Any]:
    """The keys' values in a validated model, with dice read into Amounts."""
    values = {}
    for name, key in keys.items():
        value = getattr(written, name)
        is_amount = _base_type(key) is Amount and value is not None and value not in key.words
        if isinstance(value, list | dict):
            value = tuple(value.items() if isinstance(value, dict) else dict.fromkeys(value))
        values[name] = _amount(key, value) if is_amount else value
    return values


def _field(key: Key) -> Any:
    default = {} if key.default is REQUIRED else {"default": key.default}
    return Field(**default, description=key.description or None)


def _base_type(key: Key) -> Any:
    """Without any `| None`."""
    if get_origin(key.type) not in (Union, UnionType):
        return key.type
    given = [part for part in get_args(key.type) if part is not NoneType]
    return given[0] if len(given) == 1 else key.type


def _annotation(key: Key) -> Any:
    kind = _base_type(key)
    found: Any
    limits = Field(
        ge=-MAX_NUMBER if key.least is None else key.least, le=MAX_NUMBER if key.most is None else key.most
    )
    if kind in (int, float):
        found = Annotated[kind, limits]
    elif kind in (Ids, ById):
        found = Annotated[
            list[Id] if kind == Ids else dict[Id, Annotated[int, limits]],
            Field(min_length=1, max_length=MAX_UNITS),
        ]
    elif kind is bool:
        found = bool
    elif kind is str:
        found = Id if key.names else Text
    elif kind is Amount:
        found = Annotated[int | str, BeforeValidator(partial(_check_amount, key))]
    elif get_origin(kind) is Literal:
        found = Annotated[kind, BeforeValidator(partial(_choice, get_args(kind)))]
    else:
        raise TypeError(
            f"the key `{key.name}` must be an int, float, bool, str, Literal, Amount, Ids or ById"
        )
    return found if kind is key.type else found | None


def _choice(choices: tuple[Any, ...], value: Any) -> Any:
    """The choice that was meant, in whatever case either is written."""
    folded = Folded.func(value)  # type: ignore[call-arg]
    return next((each for each in choices if isinstance(each, str) and fold(each) == folded), folded)


def _amount(key: Key, value: Any) -> Amount:
    number = whole_number(value)
    if number is not None and (key.least or 0) <= number < 0:
        return Amount(number)
    return read_amount(value)


def _check_amount(key: Key, value: Any) -> Any:
    if key.words and (word := _choice(key.words, value)) in key.words:
        return word
    amount = _amount(key, value)
    if amount.pools and not key.dice:
        raise ValueError("must be a whole number, not dice")
    low, high = (amount.flat + end for end in dice_range(amount))
    if key.most is not None and high > key.most:
        raise ValueError(f"is over the limit; use {key.most} or less")
    if key.least is not None and low < key.least:
        raise ValueError(f"is under the limit; use {key.least} or more")
    return value if amount.pools else amount.flat
