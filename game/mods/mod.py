"""What a mod is: a list of things to add to a fight."""

import dataclasses
import json
import re
from collections import defaultdict
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, dataclass_transform, overload

import assets
from game.mods.declarations import check_keys, check_method, check_processor, check_takes
from systems.core.events import event_kinds
from systems.core.keys import REQUIRED, Key, keys_in
from systems.core.text import fold, suggest
from systems.core.world import Hook, Processor
from systems.effects.base import Effect
from systems.objectives.base import Condition

C = TypeVar("C")
P = TypeVar("P", bound=type[Processor])
E = TypeVar("E", bound=type[Effect])
K = TypeVar("K", bound=type[Condition])
H = TypeVar("H", bound=Hook)
Names = str | Collection[str]


class Placement(NamedTuple):
    processor: Processor
    # The name of a Processor in the rule set's list, or of one of its `places`.
    anchor: str
    is_before: bool
    # Empty for all that the mod is for.
    rules: tuple[str, ...]


class KeyedClass(NamedTuple):
    """A component whose `keys` are filled in from a scenario file."""

    kind: type
    keys: dict[str, Key]
    only_if_set: bool = False


class GaugeSource(NamedTuple):
    component: type
    field: str
    label: str
    # A number or a field's name. None for a badge.
    most: int | str | None
    color: str
    icon: str


def as_names(names: Names) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)


def _as_dataclass(kind: type, frozen: bool) -> dict[str, Key]:
    """Returns the fields that were declared with `key`."""
    declared = {
        name for name, value in vars(kind).items() if isinstance(getattr(value, "default_factory", 0), Key)
    }
    keys = {name: key for name, key in keys_in(kind).items() if name in declared} if declared else {}
    check_keys(kind, keys)
    for name, key in keys.items():
        setattr(kind, name, dataclasses.field(default_factory=key, kw_only=key.default is REQUIRED))
        if name != name.lower():
            raise ValueError(f"the key `{name}` must be in lower case, as files are read in it")
    dataclasses.dataclass(kind, frozen=frozen)
    return keys


class Mod:
    """A mod's file makes one, and adds to it with its decorators."""

    def __init__(self, rules: Names = ()) -> None:
        """`rules` limits it to some rule sets."""
        self.rules = as_names(rules)
        # From its file's name and docstring. A shipped mechanic has no file.
        self.id, self.description = "", ""
        self.file: Path | None = None
        self.placements: list[Placement] = []
        self.components: list[KeyedClass] = []
        self.option_classes: list[KeyedClass] = []
        self.effects: list[type[Effect]] = []
        self.conditions: list[type[Condition]] = []
        # Catalog entries by id. An empty one only asks for the catalog's own.
        self.tiles: dict[str, dict[str, Any]] = {}
        self.gauges: list[GaugeSource] = []
        # Listeners wait until the Processor that is running has finished. Hooks are called at once.
        self.listeners: dict[type, list[Hook]] = defaultdict(list)
        self.hooks: dict[type, list[Hook]] = defaultdict(list)

    def is_for(self, rules: str) -> bool:
        return not self.rules or rules in self.rules

    @overload
    def component(self, kind: type[C], /) -> type[C]: ...

    @overload
    def component(self, /, *, only_if_set: bool) -> Callable[[type[C]], type[C]]: ...

    @dataclass_transform()
    def component(self, kind: Any = None, /, *, only_if_set: bool = False) -> Any:
        """Makes a dataclass. Its `key` fields become keys on units, and then every unit starts with one.

        With `only_if_set`, only the units that write one of those keys do.
        """

        def add(kind: type) -> type:
            if keys := _as_dataclass(kind, frozen=False):
                self.components.append(KeyedClass(kind, keys, only_if_set))
            return kind

        return add(kind) if kind else add

    @dataclass_transform(frozen_default=True)
    def options(self, kind: type[C]) -> type[C]:
        """Its `key` fields go under `[options]`. Read them with `world.only(TheClass)`."""
        self.option_classes.append(KeyedClass(kind, _as_dataclass(kind, frozen=True)))
        return kind

    def effect(self, kind: E) -> E:
        if not (isinstance(kind, type) and issubclass(kind, Effect)):
            raise TypeError("@mod.effect goes above a subclass of Effect")
        check_method(kind, Effect, "apply", "world", "cast")
        check_keys(kind, kind.own_keys())
        self.effects.append(kind)
        return kind

    def condition(self, kind: K) -> K:
        if not (isinstance(kind, type) and issubclass(kind, Condition)):
            raise TypeError("@mod.condition goes above a subclass of Condition")
        check_method(kind, Condition, "holds", "world")
        check_keys(kind, kind.own_keys())
        if not kind.own_keys():
            raise TypeError(f"{kind.__name__} needs a field for a file to set, such as `value: bool`")
        self.conditions.append(kind)
        return kind

    def tile(self, name: str, /, **keys: Any) -> None:
        """A catalog entry with the keys of `[tile.ID]`, which every grid fight with this mod has.

        With no keys it is the catalog's own, for the mod to lay.
        """
        try:
            self.tiles[fold(name)] = json.loads(json.dumps(keys))
        except TypeError:
            raise TypeError(
                'a tile is plain data, as in a file; write an effect as in {"do": "damage", "amount": 5}'
            ) from None

    def processor(
        self, bare: None = None, /, *, before: str = "", after: str = "", rules: Names = ()
    ) -> Callable[[P], P]:
        """Runs it next to a named Processor, and in that one's phase unless it sets its own."""
        if bare is not None:
            raise TypeError('give it a place, as in @mod.processor(after="turn-end")')

        def add(kind: P) -> P:
            if not (isinstance(kind, type) and issubclass(kind, Processor)):
                raise TypeError("@mod.processor(...) goes above a subclass of game.api.Processor")
            self.add_processor(kind(), before=before, after=after, rules=rules)
            return kind

        return add

    def add_processor(
        self, processor: Processor, *, before: str = "", after: str = "", rules: Names = ()
    ) -> None:
        check_processor(processor)
        if bool(before) == bool(after):
            raise ValueError('give a Processor one place, as in after="turn-end" or before="PlayersMove"')
        self.placements.append(Placement(processor, before or after, bool(before), as_names(rules)))

    def on(self, *types: str) -> Callable[[H], H]:
        """Calls `listener(world, event)` after each event of these types, as the result names them."""
        if not types or not all(isinstance(name, str) for name in types):
            raise TypeError('name the events, as in @mod.on("damaged")')
        kinds = {str(kind.__struct_config__.tag): kind for kind in event_kinds()}

        def add(listener: H) -> H:
            check_takes(listener, 2, "listener(world, event)")
            for name in types:
                if name not in kinds:
                    raise ValueError(f"there is no event {name!r}{suggest(name, kinds)}")
                self.listeners[kinds[name]].append(listener)
            return listener

        return add

    def add_hook(self, kind: type, hook: Hook) -> None:
        """Calls `hook(world, notice)` in the middle of a rule, for each notice or event of this class."""
        self.hooks[kind].append(hook)

    def bar(
        self, component: type, field: str, most: int | str, *, label: str = "", color: str = "#f0a04b"
    ) -> None:
        """Shows a field on every unit that has the component. `most` is a number, or another field."""
        if not isinstance(most, str) and not (isinstance(most, int) and most > 0):
            raise ValueError(f"a bar's `most` is a whole number above 0 or a field's name, not {most!r}")
        self._add_gauge(GaugeSource(component, field, label, most, color, ""))

    def badge(
        self, component: type, field: str, *, label: str = "", color: str = "#9bd36a", icon: str = "warning"
    ) -> None:
        """Shows a field, while it is not 0, on every unit that has the component."""
        self._add_gauge(GaugeSource(component, field, label, None, color, icon))

    def _add_gauge(self, source: GaugeSource) -> None:
        fields = list(keys_in(source.component))
        for name in (source.field, source.most):
            if isinstance(name, str) and name not in fields:
                raise ValueError(f"{source.component.__name__} has no field '{name}'{suggest(name, fields)}")
        if not re.fullmatch("#[0-9a-fA-F]{6}", str(source.color)):
            raise ValueError(f"a colour is written as in '#f0a04b', not {source.color!r}")
        if source.icon and source.icon not in (icons := assets.names("icons", ".svg")):
            raise ValueError(f"there is no icon '{source.icon}'{suggest(source.icon, icons)}")
        self.gauges.append(source._replace(label=source.label or source.field.replace("_", " ").title()))
