"""The JSON Schema of scenario and catalog files, for editors, made from the models that check them."""

from collections.abc import Sequence
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from game.load.catalog import BASE
from game.load.mods import modded_format
from game.mods.mod import Mod
from game.registry import rule_names
from game.scenario.art.pictures import KEY as PICTURES
from game.scenario.validate.fields import description_of
from game.scenario.validate.models import LOADER_KEYS, OWN_ENTRIES


class _ForToml(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def model_schema(self, schema: Any) -> dict[str, Any]:
        found, model = super().model_schema(schema), schema["cls"]
        for name, field in model.model_fields.items():
            text, meanings = description_of(model, name)
            written = found["properties"][field.alias or name]
            written.pop("meanings", None)
            written["description"] = ". ".join((text, *map(": ".join, meanings.items())))
        return found

    def nullable_schema(self, schema: Any) -> dict[str, Any]:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: Any) -> dict[str, Any]:
        found = super().default_schema(schema)
        return {key: value for key, value in found.items() if key != "default" or value is not None}


def json_schema(mods: Sequence[Mod] = ()) -> dict[str, Any]:
    definitions: dict[str, Any] = {}
    files = [_file_schema(rules, mods, definitions) for rules in rule_names()]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Fivefold scenario or catalog",
        "anyOf": files,
        "$defs": definitions,
    }


def _file_schema(rules: str, mods: Sequence[Mod], definitions: dict[str, Any]) -> dict[str, Any]:
    form = modded_format(rules, tuple(mod for mod in mods if mod.is_for(rules)))
    buildable = [*form.entries.values(), *(model for _, model in form.units.values())]
    models = [(model, "validation") for model in (form.header, *buildable)]
    template = f"#/$defs/{rules}.{{model}}"
    own = models_json_schema(models, ref_template=template, schema_generator=_ForToml)[1]["$defs"]  # type: ignore[arg-type]

    def refer(model: type) -> dict[str, str]:
        return {"$ref": template.format(model=model.__name__)}

    for definition in own.values():
        # Any other key may come from a catalog entry.
        definition["required"] = [
            key for key in definition.get("required", ()) if key in ("id", "side", "do")
        ]
        for key in definition["properties"].keys() & form.references.keys():
            field = definition["properties"][key]
            either = {"anyOf": [{"type": "string"}, refer(form.entries[form.references[key]])]}
            if "items" in field:
                field["items"] = either
            else:
                definition["properties"][key] = either | {"description": field["description"]}
    for model in form.entries.values():
        # An entry's id is its key in the catalog.
        own[model.__name__]["required"] = [key for key in own[model.__name__]["required"] if key != "id"]
    for model in buildable:
        own[model.__name__]["properties"][BASE] = {"type": "string", "description": LOADER_KEYS[BASE]}
    for _, model in form.units.values():
        sides = [side for side, (_, other) in form.units.items() if other is model]
        own[model.__name__]["properties"]["side"]["enum"] = sides
    top: dict[str, Any] = own.pop(form.header.__name__)
    top["properties"]["rules"]["const"] = rules
    top["properties"]["unit"] = {
        "type": "array",
        "description": LOADER_KEYS["unit"],
        "items": {"anyOf": [refer(m) for _, m in form.units.values()]},
    }
    top["properties"][PICTURES] = {
        "type": "object",
        "additionalProperties": {"type": "string"},
        "description": LOADER_KEYS[PICTURES],
    }
    top["dependentRequired"] = {"unit": ["rules"]}
    for kind, model in form.entries.items():
        top["properties"][kind] = {
            "type": "object",
            "additionalProperties": refer(model),
            "description": OWN_ENTRIES,
        }
    definitions.update({f"{rules}.{name}": definition for name, definition in own.items()})
    return top
