"""The model of an effect in a file, made from the effect classes of a rule set."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import ConfigDict, Field, create_model, model_validator
from pydantic.functional_validators import ModelWrapValidatorHandler

from components.effects import Recipient
from game.scenario.validate.fields import (
    MAX_UNITS,
    NEEDS_SQUARES,
    Folded,
    Id,
    Model,
    Percent,
    about,
    keys_of,
    naming,
    read_amount,
)
from game.scenario.validate.keys import key_fields, key_values
from systems.core.keys import Key
from systems.core.text import fold
from systems.effects.base import Effect

# The description of a key that an effect accepts and does not read. Forms and the schema do not offer it.
IGNORED = "This effect ignores it"
WHO = "Who receives it. Allies includes the user; others and everyone do not"
Whom = Literal["target", "self", "allies", "others", "foes", "everyone", "heroes", "monsters"]


def _describe_effects(schema: dict[str, Any], model: "type[EffectModel]") -> None:
    """Add each effect's description and keys to the JSON Schema."""
    schema.pop("description", None)
    for name, effect in model.effect_classes.items():
        own = create_model(name, **key_fields(effect.own_keys())).model_json_schema()
        properties = {
            key: {word: value for word, value in found.items() if word != "title" and value is not None}
            for key, found in own["properties"].items()
        }
        keys = list(keys_of(_variant(model, name)))
        then = {
            "description": effect.description(),
            "properties": properties,
            "propertyNames": {"enum": keys},
        }
        if "required" in own:
            then["required"] = own["required"]
        schema.setdefault("allOf", []).append({"if": {"properties": {"do": {"const": name}}}, "then": then})
        schema["properties"] = dict.fromkeys(keys, True) | schema["properties"]


class EffectModel(Model):
    """The keys that all effects have. A table is validated by a subclass with the keys of its own effect."""

    model_config = ConfigDict(json_schema_extra=_describe_effects)

    # By `do`: every effect that may be chosen, and the fields that it accepts without reading them.
    effect_classes: ClassVar[Mapping[str, type[Effect]]] = {}
    ignored_fields: ClassVar[Mapping[str, Mapping[str, Any]]] = {}
    # Only in the model of one effect.
    effect_class: ClassVar[type[Effect] | None] = None
    effect_keys: ClassVar[Mapping[str, Key]] = {}

    do: str = about("What the effect does")
    on: Annotated[Whom, Folded] = about(WHO, "target")
    units: Annotated[list[Id] | None, Field(min_length=1, max_length=MAX_UNITS), naming("unit")] = about(
        "It goes to these units", None
    )
    chance: Percent = about("The percentage of times that it happens", 100)

    @classmethod
    def for_table(cls, table: Any) -> type[Model]:
        name = table.get("do") if isinstance(table, dict) else None
        if cls.effect_class or not isinstance(name, str) or fold(name[:100]) not in cls.effect_classes:
            return cls
        return _variant(cls, fold(name[:100]))

    @classmethod
    def why_unknown(cls, key: str) -> str | None:
        if cls.effect_class and key in cls._every_key():
            return f"means nothing to {cls.effect_class.do}; remove it"
        return NEEDS_SQUARES if key in ("zone", "radius") else None

    @classmethod
    def why_needed(cls) -> str:
        return f"a {cls.effect_class.do} effect needs it" if cls.effect_class else super().why_needed()

    @classmethod
    def _every_key(cls) -> set[str]:
        return {key for effect in cls.effect_classes.values() for key in effect.own_keys()}

    @model_validator(mode="wrap")
    @classmethod
    def _choose_effect(cls, table: Any, validate: ModelWrapValidatorHandler[Self]) -> Any:
        if (model := cls.for_table(table)) is not cls:
            return model.model_validate(table)
        if isinstance(table, dict) and not cls.effect_class:
            # The mistake is in `do`, and not in the keys that the effect would have.
            keys = cls._every_key()
            table = {key: value for key, value in table.items() if key not in keys}
        return validate(table)

    def compile_effect(self) -> Effect:
        assert self.effect_class
        values: dict[str, Any] = {
            name: tuple(value) if isinstance(value, list) else value
            for name, value in self
            if name in ("on", "chance", "radius", "units", "zone") and value is not None
        }
        if "amount" in self.model_fields_set and "amount" not in self.effect_keys:
            # An amount that is ignored is still rolled, and recordings depend on that.
            values["amount"] = read_amount(getattr(self, "amount"))  # noqa: B009
        return self.effect_class(**values | key_values(self.effect_keys, self))


def effect_model(
    classes: Sequence[type[Effect]],
    base: type[EffectModel] = EffectModel,
    ignored: Mapping[str, Any] = {},
    are_shipped: bool = False,
) -> type[EffectModel]:
    """`base` has the keys common to a rule set's effects, and may be an earlier result, to add mods' effects.

    `ignored` has the types of the keys that the effects new to `base` accept even if they do not use them.
    Raises TypeError for a class that cannot be an effect of a file.
    """
    by_name: dict[str, type[Effect]] = {}
    for effect in classes:
        if by_name.setdefault(effect.do, effect) is not effect:
            raise TypeError(f"two effects are called '{effect.do}'; give {effect.__name__} another `do`")
    model = create_model("Effect", __base__=base, do=(_choice_of(by_name), ...))
    model.effect_classes = by_name
    model.ignored_fields = {name: base.ignored_fields.get(name, ignored) for name in by_name}
    if base.effect_classes and not are_shipped:
        # A mod's mistakes should show as it is added, and not when a file first uses the effect.
        for name in by_name.keys() - base.effect_classes.keys():
            _variant(model, name)
    return model


def _choice_of(names: Iterable[str]) -> Any:
    return Annotated[Literal[tuple(names)], Folded]


@lru_cache(maxsize=1024)
def _variant(model: type[EffectModel], name: str) -> type[EffectModel]:
    """Made on first use, since a fight uses few of the effects."""
    effect = model.effect_classes[name]
    keys, ignored = effect.own_keys(), dict(model.ignored_fields[name])
    if isinstance(effect.on, str):
        ignored["on"] = Annotated[Recipient, Folded]
    fields: dict[str, Any] = {key: (kind, Field(None, description=IGNORED)) for key, kind in ignored.items()}
    fields["do"] = _choice_of(model.effect_classes), Field(description=effect.description())
    variant: type[EffectModel] = create_model("Effect", __base__=model, **fields | key_fields(keys))
    variant.effect_class, variant.effect_keys = effect, keys
    return variant
