"""Finds the places in a fight that a name such as `sexton.weapon.damage` stands for."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from pydantic import BaseModel

from game.lab.values import BadValue
from game.load.catalog import Catalog
from game.scenario.read.lines import Path
from game.scenario.read.source import tabulate
from game.scenario.scenario import Scenario
from game.scenario.validate.models import Entry
from game.scenario.validate.validation import Report, plain
from systems.core.text import closest, fold, shorten, suggest

_FIXED = {
    "seed": "every row plays the same seeds; choose the first with --seed",
    "id": "it only names a thing",
    "script": "the AI plays every unit here",
    **dict.fromkeys(("rules", "format", "catalogs"), "it says how to read the file"),
    **dict.fromkeys(("expect", "guide", "teaches", "caption", "knob"), "it has no part in the fight"),
}


class FieldPlace(NamedTuple):
    # In the scenario's document, which leaves defaults out.
    path: Path
    # As the loader reads it, defaults included.
    value: Any


def _children(place: FieldPlace) -> dict[str, FieldPlace]:
    path, value = place
    if isinstance(value, BaseModel):
        keys = {field.alias or name: name for name, field in type(value).model_fields.items()}
        return {key: FieldPlace((*path, key), getattr(value, name)) for key, name in keys.items()}
    if isinstance(value, dict):
        return {key: FieldPlace((*path, key), item) for key, item in value.items()}
    if not isinstance(value, list):
        return {}
    # An item goes by its id, or else by its place, counting from 1 as the loader's messages do.
    named: dict[str, FieldPlace] = {}
    for index, item in enumerate(value):
        key = getattr(item, "id", None)
        named[key if key and key not in named else str(index + 1)] = FieldPlace((*path, index), item)
    return named


def _below(place: FieldPlace, name: str) -> Iterator[tuple[str, FieldPlace]]:
    """What the file states comes before defaults, as the likelier to be meant."""
    stated = getattr(place.value, "model_fields_set", ())
    for key, child in sorted(_children(place).items(), key=lambda pair: pair[0] not in stated):
        yield f"{name}.{key}", child
        yield from _below(child, f"{name}.{key}")


def _take(words: list[str], keys: Any) -> tuple[str, list[str]] | None:
    """The key that some first words spell, since an id may hold dots, and the words after it."""
    spellings = ((".".join(words[:count]), words[count:]) for count in range(len(words), 0, -1))
    return next(((key, rest) for key, rest in spellings if key in keys), None)


def _with_id(model: type[BaseModel], key: str, table: Any) -> Any:
    return {**table, "id": key} if "id" in model.model_fields else table


class Fields:
    def __init__(self, scenario: Scenario) -> None:
        form, document = scenario.format, plain(scenario.document)
        catalog, origin = Catalog(form.entries, {}, Report()), scenario.document.origin

        def read(kind: str, model: type[BaseModel], table: Any) -> Any:
            """The catalog makes whole sheets of any phases."""
            return model.model_validate(catalog.expand(kind, tabulate(table, origin), origin, ""))

        self.units = units = {
            unit.id: FieldPlace(("unit", n), read(*form.units[unit.side], document["unit"][n]))
            for n, unit in enumerate(scenario.units)
        }
        # The statuses, the tiles, and what can be spawned.
        kinds = {
            kind: FieldPlace(
                (kind,),
                {key: read(kind, model, _with_id(model, key, each)) for key, each in document[kind].items()},
            )
            for kind, model in form.entries.items()
            if kind in document
        }
        self.header, self.statuses = FieldPlace((), scenario.header), kinds["status"]
        # What a name can start with. A unit's id hides anything else that is spelt alike.
        self._roots: dict[str, list[FieldPlace]] = {unit: [place] for unit, place in units.items()}
        for side in dict.fromkeys(unit.side for unit in scenario.units):
            self._roots.setdefault(side, [units[unit.id] for unit in scenario.units if unit.side == side])
        for key, place in _children(self.header).items():
            self._roots.setdefault(key, [place])
        for kind, place in kinds.items():
            self._roots.setdefault(kind, [place])
        self._entries = _entries(list(units.values()), form.references)

    def find(self, name: str) -> list[FieldPlace]:
        """Raises BadValue."""
        words = re.sub(r"\[(\d+)\]", r".\1", fold(name)).split(".")
        roots = self._entries | self._roots
        if words[0].endswith("*") and (alike := self._starting(words[0][:-1])):
            roots[words[0]] = [self.units[unit] for unit in alike]
        if not (taken := _take(words, roots)):
            raise BadValue(self._unknown(words))
        root, rest = taken
        found = [place for start in roots[root] for place in _walk(start, root, rest, len(roots[root]) > 1)]
        if not found:
            # No unit of the side has it: say why not of the first.
            list(_walk(roots[root][0], root, rest, False))
        for place in found:
            _check_open(place, root)
        return found

    def _starting(self, start: str) -> list[str]:
        return [unit for unit in self.units if unit.startswith(start)]

    def _unknown(self, words: list[str]) -> str:
        if words[0] and len(alike := self._starting(words[0])) > 1:
            every = shorten(".".join((f"{words[0]}*", *words[1:])), 100)
            return f"name one of {shorten(', '.join(alike), 200)}; or for them all, write '{every}'"
        kind = [entry for entry in self._entries if entry.startswith(f"{words[0]}.")]
        if kind:
            name = ".".join(words[:2])
            return f"no unit in this fight has '{shorten(name)}'{suggest(name, kind)}"
        roots = [root for root in self._roots if root not in _FIXED]
        problem = f"'{shorten(words[0])}' is not a unit, a side or a key of this fight"
        everywhere = (name for root in roots for name, _ in _below(self._roots[root][0], root))
        if meant := _elsewhere(words, everywhere):
            return f"{problem}; did you mean '{meant}'?"
        kinds = dict.fromkeys(entry.partition(".")[0] for entry in self._entries)
        # More words follow, so only something with fields of its own can be meant.
        roots = [root for root in roots if len(words) == 1 or open_children(self._roots[root][0])]
        return problem + suggest(words[0], [*roots, *kinds])


def _entries(units: list[FieldPlace], kinds: Mapping[str, str]) -> dict[str, list[FieldPlace]]:
    """Every copy of each catalog entry that a unit holds, as `ability.lunge`. One with no id goes by name."""
    found: dict[str, list[FieldPlace]] = {}
    for place in (place for unit in units for _, place in _below(unit, "")):
        holder = str(place.path[-2 if isinstance(place.path[-1], int) else -1])
        if holder in kinds and isinstance(place.value, Entry):
            key = getattr(place.value, "id", None) or fold(place.value.name or "").replace(" ", "-")
            if key:
                found.setdefault(f"{kinds[holder]}.{key}", []).append(place)
    return found


def open_children(place: FieldPlace) -> dict[str, FieldPlace]:
    """Those that have a part in the fight."""
    return {key: child for key, child in _children(place).items() if key not in _FIXED}


def _check_open(place: FieldPlace, name: str) -> None:
    path = place.path[2:] if place.path[0] == "unit" else place.path
    if path and path[0] in _FIXED:
        raise BadValue(f"{path[0]} cannot be varied: {_FIXED[str(path[0])]}")
    if not path or (len(place.path) == 1 and isinstance(place.value, BaseModel | dict)):
        raise BadValue(f"name a field of {name}{suggest('', list(open_children(place)))}")


def _elsewhere(words: list[str], names: Iterable[str]) -> str | None:
    """The shortest name that has these words, as when an ability is listed under a class."""
    fitting = (name for name in names if name.endswith(f".{words[0]}") and not words[0].isdecimal())
    best = min(fitting, key=lambda name: name.count("."), default=None)
    return best and ".".join((best, *words[1:]))


def _walk(place: FieldPlace, name: str, words: list[str], lenient: bool) -> Iterator[FieldPlace]:
    """With `lenient`, a way that leads nowhere gives nothing."""
    start, root, siblings = place, name, {}
    while words:
        children = _children(place)
        if taken := _take(words, children):
            place, name, words, siblings = children[taken[0]], f"{name}.{taken[0]}", taken[1], children
        elif lenient:
            return
        elif place.value is None or (isinstance(place.value, dict) and ".".join(words) in siblings):
            # A table that the file leaves out, or a missing pair of a chart. The loader judges these.
            place, words = FieldPlace((*place.path, *words), None), []
        else:
            raise BadValue(_no_such(place, name, words, dict(_below(start, root))))
    yield place


def _no_such(place: FieldPlace, name: str, words: list[str], everywhere: Iterable[str]) -> str:
    problem, keys = f"{name} has no '{shorten(words[0])}'", list(open_children(place))
    if meant := _elsewhere(words, everywhere):
        return f"{problem}; did you mean '{meant}'?"
    if close := closest(words[0], keys):
        return f"{problem}; did you mean '{'.'.join((name, close, *words[1:]))}'?"
    return problem + suggest(words[0], keys)
