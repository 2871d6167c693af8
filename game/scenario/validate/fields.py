"""The kinds of value that scenario files of every rule set are made of."""

import re
import unicodedata
from collections.abc import Mapping
from fractions import Fraction
from functools import cache, lru_cache
from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from components.effects import Amount, Ratio
from systems.core.dice_notation import problem_with, read_dice, whole_number
from systems.core.keys import Key
from systems.core.text import fold, shorten

MAX_NUMBER = 1_000_000
MAX_DICE = 100
MAX_UNITS = 200
NEEDS_SQUARES = 'needs squares, and only rules = "zobo" has them; remove it'
_keys: dict[type[BaseModel], Mapping[str, Any]] = {}


def _fold(value: Any) -> Any:
    # A longer one is refused whatever it folds to.
    return fold(value) if isinstance(value, str) and len(value) < 1000 else value


def _check_id(value: str) -> str:
    if not re.fullmatch(r"[\w][\w .'’-]{0,39}", value):
        raise ValueError("must be 1 to 40 letters, digits, spaces or hyphens, such as 'kiln-hound'")
    return value


def _tidy(text: str) -> str:
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    words = unicodedata.normalize("NFC", text).split()
    return " ".join("".join(c for c in word if unicodedata.category(c) not in ("Cc", "Cs")) for word in words)


def read_amount(value: Any) -> Amount:
    """A whole number, or dice such as `2d6+3`."""
    if (number := whole_number(value)) is not None and 0 <= number <= MAX_NUMBER:
        return Amount(number)
    amount = read_dice(value)
    if amount is None or not 1 <= amount.dice <= MAX_DICE or abs(amount.flat) > MAX_NUMBER:
        raise ValueError(
            f'must be a whole number from 0 to {MAX_NUMBER} or up to {MAX_DICE} dice, such as "2d6+3", '
            f"not {shorten(repr(value))}"
        )
    if problem := problem_with(amount):
        raise ValueError(f"cannot be {shorten(repr(value))}: {problem}")
    return amount


def _check_amount(value: Any) -> Any:
    amount = read_amount(value)
    return value if amount.pools else amount.flat


@lru_cache(maxsize=256)
def ratio(value: float) -> Ratio:
    """The decimal that the user wrote, not the binary fraction nearest to it."""
    return Fraction(repr(value)).as_integer_ratio()


Folded = BeforeValidator(_fold)
Keyword = Annotated[str, Field(max_length=80), Folded]
Id = Annotated[str, Folded, AfterValidator(_check_id)]
Name = Annotated[str, Field(max_length=80), AfterValidator(_tidy)]
Text = Annotated[str, Field(max_length=600), AfterValidator(_tidy)]
Count = Annotated[int, Field(ge=0, le=MAX_NUMBER)]
Positive = Annotated[int, Field(ge=1, le=MAX_NUMBER)]
Small = Annotated[int, Field(ge=1, le=100)]
Change = Annotated[int, Field(ge=-1000, le=1000)]
Percent = Annotated[int, Field(ge=0, le=100)]
DiceText = Annotated[int | str, BeforeValidator(_check_amount)]
# Of a list, and of a table.
Few: Any = Field(max_length=40, default_factory=list)
FewNamed: Any = Field(max_length=60, default_factory=dict)


def naming(kind: str) -> Key:
    """Marks a key whose value is an id, or a list of them: `Annotated[Id | None, naming("zone")]`."""
    return Key(names=kind)


def about(
    description: str, default: Any = ..., meanings: Mapping[str, str] | None = None, **settings: Any
) -> Any:
    """A key's one description, for the schema, the editor, the set-up screen and the manual.

    `meanings` says what each of its choices does. `settings` are pydantic's, such as `default_factory`.
    """
    if default is not ...:
        settings["default"] = default
    if meanings:
        settings["json_schema_extra"] = {"meanings": meanings}
    return Field(description=description, **settings)


class Model(BaseModel):
    # Strict, or `hp = true` would pass for 1.
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)
    # Keys that people write here by mistake, each with where it belongs.
    misplaced: ClassVar[Mapping[str, str]] = {}

    @classmethod
    def for_table(cls, table: Any) -> "type[Model]":
        """The model that validates this table, for a model whose keys depend on what is written."""
        return cls

    @classmethod
    def why_unknown(cls, key: str) -> str | None:
        """A better message than that the key is not known."""
        return cls.misplaced.get(key)

    @classmethod
    def how_to_write(cls, key: str, value: Any) -> str | None:
        """A way out, for a key that was given the wrong kind of value."""
        return None

    @classmethod
    def why_needed(cls) -> str:
        return "add it"


def description_of(model: type[BaseModel], name: str) -> tuple[str, Mapping[str, str]]:
    """A field's description and its choices' meanings. One that is declared again keeps its base's."""
    for base in model.__mro__[: model.__mro__.index(BaseModel)]:
        if (field := getattr(base, "model_fields", {}).get(name)) and field.description:
            return field.description, (field.json_schema_extra or {}).get("meanings", {})
    return "", {}


@cache
def marked_keys(model: type[BaseModel]) -> Mapping[str, Key]:
    """Those of a model's fields that were declared with `key` or `naming`."""
    fields = model.model_fields.items()
    return {name: mark for name, field in fields for mark in field.metadata if isinstance(mark, Key)}


def keys_of(model: type[BaseModel]) -> Mapping[str, Any]:
    """A model's keys as files spell them, each with its type."""
    if model not in _keys:
        _keys[model] = {field.alias or name: field.annotation for name, field in model.model_fields.items()}
    return _keys[model]
