"""What sort of value each key takes, read from a rule set's models."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel, create_model
from pydantic.fields import FieldInfo

import assets
from game.scenario.validate.effects import EffectModel
from game.scenario.validate.fields import MAX_NUMBER, Model, description_of
from game.scenario.validate.keys import key_fields
from systems.core.keys import Key

Sort = Literal["number", "switch", "choice", "text", "amount", "pair", "table", "list", "named"]
_EXAMPLES = {"pair": "Two numbers, as in 2, 3", "amount": "A number, or dice as in 2d6+3"}
# The keys that name shipped art, and where that is.
SCENERY = {"stage": ("stages", ".svg"), "theme": ("themes",)}


def scenery(key: str) -> tuple[str, ...]:
    return tuple(assets.names(*SCENERY[key]))


@dataclass(frozen=True)
class Kind:
    sort: Sort
    optional: bool = False
    required: bool = False
    default: Any = None
    about: str = ""
    whole: bool = True
    least: float = -1e18
    most: float = 1e18
    choices: tuple[str, ...] = ()
    # What some of the choices do.
    meanings: tuple[tuple[str, str], ...] = ()
    # What a text is the id of, such as "status".
    names: str = ""
    # What it may be instead of such an id.
    words: tuple[str, ...] = ()
    model: type[Model] | None = None
    # Of a list's items, or the values of a table of named things, whose names `choices` may limit.
    item: "Kind | None" = None

    @property
    def innermost(self) -> "Kind":
        return self.item.innermost if self.item else self

    def is_a(self, model: type) -> bool:
        return self.model is not None and issubclass(self.model, model)

    @property
    def limits(self) -> str:
        """Of a number, as in "1 to 99"."""
        if self.sort not in ("number", "pair"):
            return ""
        least, most = (f"{end:,g}".replace("-", "−") for end in (self.least, self.most))
        if self.least <= -MAX_NUMBER:
            return f"Up to {most}" if self.most < MAX_NUMBER else "Any number"
        return f"{least} to {most}" if self.most < MAX_NUMBER else f"{least} or more"

    @property
    def hint(self) -> str:
        """What may be typed."""
        parts = _EXAMPLES.get(self.sort, self.limits), "Empty for none" if self.optional else ""
        return ". ".join(filter(None, parts))

    def starter(self, name: str = "new") -> Any:
        """A value to begin from."""
        if self.model:
            # The first keys may choose a model that needs more, as an effect's `do` does.
            return _needed(self.model.for_table(_needed(self.model, name)), name)
        if self.default is not None:
            return self.default
        number = int(max(self.least, min(1, self.most)))
        starters: dict[Sort, Any] = {"switch": True, "text": name, "list": [], "named": {}}
        starters |= {"choice": next(iter(self.choices), ""), "pair": [number, number]}
        return starters.get(self.sort, number)

    def stepped(self, value: float, steps: int) -> int | float:
        moved = max(self.least, min(self.most, value + steps * (1 if self.whole else 0.1)))
        return int(moved) if self.whole else round(moved, 6)

    def read(self, typed: str) -> Any:
        """What was typed, as a value. The loader refuses, in its own words, any that stays text wrongly."""
        typed = typed.strip()
        number = typed.replace("−", "-")
        if self.sort == "pair" and (found := re.fullmatch(r"\W*?(-?\d{1,9})\D+?(-?\d{1,9})\W*", number)):
            return [int(found[1]), int(found[2])]
        if self.sort in ("number", "amount") and re.fullmatch(r"[-+]?\d{1,19}", number):
            return int(number)
        if self.sort == "number" and re.fullmatch(r"[-+]?\d{0,9}(\.\d{1,9}|,\d{1,2})", number):
            return float(number.replace(",", "."))
        return typed


def _needed(model: type[Model], name: str) -> dict[str, Any]:
    """An id is left out, as only the designer can choose it."""
    kinds = kinds_in(model).items()
    return {key: kind.starter(name) for key, kind in kinds if kind.required and not kind.names}


def kinds_in(model: type[BaseModel]) -> dict[str, Kind]:
    """By key, as files spell them."""
    return _kinds_in(model)


def kinds_of(keys: Mapping[str, Key]) -> dict[str, Kind]:
    """Of the keys that a mod's class declares."""
    return kinds_in(create_model("Keys", __base__=Model, **key_fields(keys)))


@cache
def _kinds_in(model: type[BaseModel]) -> dict[str, Kind]:
    kinds = {}
    for name, field in model.model_fields.items():
        about, meanings = description_of(model, name)
        if name == "do" and issubclass(model, EffectModel):
            meanings = {do: effect.description() for do, effect in model.effect_classes.items()}
        kind = _kind(field.annotation, field.metadata)
        key = next((each for each in field.metadata if isinstance(each, Key)), Key())
        if kind.sort == "amount" and not (key.dice or key.words):
            most = MAX_NUMBER if key.most is None else key.most
            kind = replace(kind, sort="number", least=key.least or 0, most=most)
        if kind.sort == "list" and kind.item and key.names:
            kind = replace(kind, item=replace(kind.item, names=key.names, words=key.words))
        kinds[field.alias or name] = replace(
            kind,
            required=field.is_required(),
            default=_default(field),
            about=about,
            meanings=tuple(meanings.items()),
            names=key.names,
            words=key.words if key.names else (),
        )
    return kinds


def _default(field: FieldInfo) -> Any:
    if field.is_required():
        return None
    value = field.get_default(call_default_factory=True, validated_data={})
    return {} if isinstance(value, BaseModel) else value


def _kind(annotation: Any, limits: list[Any]) -> Kind:
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        inner = [each for part in parts[1:] for each in getattr(part, "metadata", [part])]
        return _kind(parts[0], [*inner, *limits])
    if origin in (Union, UnionType):
        given = [part for part in parts if part is not NoneType]
        kinds = [_kind(part, limits) for part in given]
        # One thing or a list of them counts as the list.
        kind = kinds[-1] if len(kinds) == 1 or kinds[-1].item == kinds[0] else Kind("amount")
        return replace(kind, optional=NoneType in parts)

    def limit(name: str, otherwise: float) -> float:
        return next((getattr(each, name) for each in reversed(limits) if hasattr(each, name)), otherwise)

    if origin is Literal:
        return Kind("choice", choices=parts)
    if origin is list:
        item = _kind(parts[0], [])
        if item.sort == "number" and limit("min_length", 0) == limit("max_length", 0) == 2:
            return replace(item, sort="pair")
        return Kind("list", item=item, most=limit("max_length", 1e18))
    if origin is dict:
        return Kind("named", item=_kind(parts[1], []), choices=_kind(parts[0], []).choices)
    if annotation in (int, float):
        return Kind("number", whole=annotation is int, least=limit("ge", -1e18), most=limit("le", 1e18))
    if isinstance(annotation, type) and issubclass(annotation, Model):
        return Kind("table", model=annotation)
    return Kind("switch" if annotation is bool else "text" if annotation is str else "amount")
