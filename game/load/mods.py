"""What a fight's mods add to its file: keys to check, and the components that those fill in."""

from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import lru_cache, reduce
from operator import or_
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from pydantic import BaseModel, create_model

from components.gauges import Gauges
from game.errors import Mistake
from game.mods.errors import ModError, blaming
from game.mods.files import find_mod, mod_id, mod_ids
from game.mods.gauges import read_gauges
from game.mods.mod import KeyedClass, Mod
from game.mods.weaving import guard_classes, weave
from game.platform.files import user_folder
from game.registry import rule_format, rule_names, rule_set
from game.scenario.formats import Checked, RuleFormat
from game.scenario.read.source import Origin, Source, Table, tabulate
from game.scenario.validate.checks import Checker
from game.scenario.validate.conditions import ConditionModel, condition_model
from game.scenario.validate.effects import EffectModel, effect_model
from game.scenario.validate.fields import keys_of
from game.scenario.validate.keys import key_fields, key_values
from game.scenario.validate.models import MAX_MODS, OptionsModel
from game.scenario.validate.validation import show
from systems.core.keys import REQUIRED
from systems.core.pauses import may_pause
from systems.core.text import closest, suggest


def mods_of(table: Table, rules: str) -> tuple[Mod, ...]:
    """Those that a file asks for. Raises ModError, as nothing else in it can be checked without them."""
    names = table.get("mods", [])
    if not (isinstance(names, list) and len(names) <= MAX_MODS and all(type(name) is str for name in names)):
        hint = f'; did you mean ["{mod_id(names[:40])}"]?' if isinstance(names, str) else ""
        raise ModError([table.origins["mods"].mistake(f"mods is a list of up to {MAX_MODS} ids{hint}")])
    mods: list[Mod] = []
    mistakes: list[Mistake] = []
    for index, name in enumerate(names):
        origin = table.locate(("mods", index))
        if (mod := find_mod(name[:100])) is None:
            close = closest(mod_id(name[:100]).removesuffix(".py"), mod_ids())
            where = f"put its .py file in {user_folder() / 'mods'}, or name that with --mod FILE"
            hint = f"did you mean '{close}'? If not, {where}" if close else where
            mistakes.append(origin.mistake(f"the mod {show(name)} is not installed; {hint}"))
        elif unknown := _unknown_rules(mod):
            mistakes += unknown
        elif not mod.is_for(rules):
            mistakes.append(origin.mistake(f"the mod '{mod.id}' is only for {' and '.join(mod.rules)}"))
        elif mod not in mods:
            mods.append(mod)
    if mistakes:
        raise ModError(mistakes)
    return tuple(mods)


def _unknown_rules(mod: Mod) -> list[Mistake]:
    named = dict.fromkeys((*mod.rules, *(name for each in mod.placements for name in each.rules)))
    return [
        Mistake(str(mod.file), None, f"{show(name)} is not a rule set{suggest(str(name), rule_names())}")
        for name in named
        if name not in rule_names()
    ]


def check_mod(mod: Mod) -> None:
    """All that shows without a fight, in each rule set that it is for. Raises ModError."""
    if unknown := _unknown_rules(mod):
        raise ModError(unknown)
    for rules in filter(mod.is_for, rule_names()):
        modded_format(rules, (mod,))
        weave(rule_set(rules), (mod,))


def usable_mods(names: Any, rules: str) -> tuple[Mod, ...]:
    """Those of a list that are installed, for this rule set, and work together."""
    mods: tuple[Mod, ...] = ()
    for name in names[:MAX_MODS] if isinstance(names, list) else ():
        with suppress(ModError):
            if (mod := find_mod(str(name)[:100])) and mod.is_for(rules) and mod not in mods:
                modded_format(rules, (*mods, mod))
                mods += (mod,)
    return mods


@lru_cache(maxsize=64)
def modded_format(rules: str, mods: tuple[Mod, ...]) -> RuleFormat:
    """Raises ModError."""
    if not mods:
        return rule_format(rules)
    form, mod = modded_format(rules, mods[:-1]), mods[-1]
    with blaming(mod.file):
        guard_classes(mod)
        extend = _Extender(form, mod).model
        for gauge in mod.gauges:
            if gauge.field in form.unit_result_keys:
                raise ValueError(f"a unit's result already has `{gauge.field}`; rename that field")
        return replace(
            form,
            header=extend(form.header),
            units={side: (kind, extend(model)) for side, (kind, model) in form.units.items()},
            entries={kind: extend(model) for kind, model in form.entries.items()},
            unit_result_keys=(*form.unit_result_keys, *(gauge.field for gauge in mod.gauges)),
        )


class _Extender:
    """Makes subclasses of a format's models that also take one mod's keys, effects and conditions."""

    def __init__(self, form: RuleFormat, mod: Mod) -> None:
        self._mod = mod
        self._unit_models = {
            each for kind, unit in form.units.values() for each in (unit, form.entries[kind])
        }
        self._made: dict[type[BaseModel], Any] = {}

    def model(self, model: Any) -> Any:
        if model not in self._made:
            may_pause()
            self._made[model] = self._extended(model)
        return self._made[model]

    def _extended(self, model: type[BaseModel]) -> type[BaseModel]:
        if issubclass(model, EffectModel):
            effects = self._mod.effects
            return effect_model([*model.effect_classes.values(), *effects], model) if effects else model
        if issubclass(model, ConditionModel):
            conditions = self._mod.conditions
            return condition_model(conditions, model, model.__name__) if conditions else model
        fields: dict[str, Any] = {}
        for name, field in model.model_fields.items():
            if (annotation := self._annotation(field.annotation)) != field.annotation:
                fields[name] = annotation, copy(field)
                if field.default_factory is field.annotation:
                    fields[name][1].default_factory = annotation
        own = self._mod.components if model in self._unit_models else []
        for each in self._mod.option_classes if issubclass(model, OptionsModel) else own:
            if taken := each.keys.keys() & {"from", *keys_of(model), *fields}:
                raise ValueError(
                    f"{each.kind.__name__} has the key `{min(taken)}`, which is taken; rename it"
                )
            # Whether a key with no default is missing shows only once a unit is whole.
            keys = {
                n: replace(key, default=None) if key.default is REQUIRED else key
                for n, key in each.keys.items()
            }
            fields |= key_fields(keys)
        if not fields:
            return model
        return create_model(model.__name__, __base__=model, __doc__=model.__doc__, **fields)

    def _annotation(self, kind: Any) -> Any:
        if isinstance(kind, type) and issubclass(kind, BaseModel):
            return self.model(kind)
        origin, parts = get_origin(kind), get_args(kind)
        if origin is Annotated:
            return Annotated[(self._annotation(parts[0]), *parts[1:])]
        if origin not in (list, dict, Union, UnionType):
            return kind
        changed = tuple(map(self._annotation, parts))
        return origin[changed] if origin in (list, dict) else reduce(or_, changed)


def _instances(mod: Mod, classes: Sequence[KeyedClass], checked: Checked[Any], *path: str) -> list[Any]:
    written, made = getattr(checked.value, path[0]) if path else checked.value, []
    for kind, keys, only_if_set in classes:
        given, checker = keys.keys() & written.model_fields_set, Checker(checked.subject, bool)
        if only_if_set and not given:
            continue
        if missing := [name for name, key in keys.items() if key.default is REQUIRED and name not in given]:
            if checked.subject.whole:
                checker.flag((*path, missing[0]), f"is missing; the mod '{mod.id}' needs it")
            continue
        checker.check_names(path, keys, written)
        with blaming(mod.file):
            made.append(kind(**key_values(keys, written)))
    return made


def unit_components(mods: Sequence[Mod], unit: Checked[Any]) -> list[Any]:
    parts = [part for mod in mods for part in _instances(mod, mod.components, unit)]
    return [*parts, Gauges(read_gauges(mods, parts))] if any(mod.gauges for mod in mods) else parts


def tile_catalog(mod: Mod) -> Table:
    """A mod's own tiles, as a catalog file would have them."""
    own = {key: entry for key, entry in mod.tiles.items() if entry}
    found: Table = tabulate({"tile": own}, Origin(Source(str(mod.file or mod.id)), ()))
    return found


def option_components(mods: Sequence[Mod], file: Checked[Any]) -> list[Any]:
    return [part for mod in mods for part in _instances(mod, mod.option_classes, file, "options")]
