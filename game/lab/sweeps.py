"""Variants of a fight, each with some fields changed."""

import itertools
import math
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from decimal import ROUND_HALF_UP, Decimal
from functools import cached_property
from pathlib import Path
from typing import Any

from game.errors import refuse
from game.lab.batches import Matchup, Players, unscripted, values_text
from game.lab.fields import FieldPlace, Fields
from game.lab.values import MAX_VALUES, BadValue, percentage, read_values
from game.load.catalog import Catalog, shipped
from game.load.scenario import load_document
from game.scenario.read.source import read_table, tabulate
from game.scenario.scenario import Scenario
from game.scenario.validate.validation import Report, plain, show
from systems.core.text import fold, shorten, suggest

_ROUND_LIMITS = (("max_rounds",), ("options", "max_rounds"))


@contextmanager
def about(flag: str, text: str) -> Iterator[None]:
    try:
        yield
    except BadValue as problem:
        raise refuse(f"{flag} {shorten(text, 100)}", str(problem)) from None


def is_number(value: Any) -> bool:
    return type(value) in (int, float)


class Sweep:
    """`variations` are written `FIELD=VALUES`. Raises ScenarioError."""

    def __init__(self, scenario: Scenario, players: Players, variations: Sequence[str] = ()) -> None:
        self.scenario, self._players = scenario, players
        self._places: dict[str, list[FieldPlace]] = {}
        self.values: dict[str, list[Any]] = {}
        for text in variations:
            name, equals, values = text.partition("=")
            with about("--vary", text):
                if not equals:
                    raise BadValue("write FIELD=VALUES, as in sexton.hp=150:300:50 or sexton.level=2,3")
                self.claim(fold(name))
                self.values[fold(name)] = read_values(values)
        if (count := math.prod(map(len, self.values.values()))) > MAX_VALUES:
            raise refuse(
                "--vary", f"{count} combinations are over the limit of {MAX_VALUES}; use fewer values"
            )

    def claim(self, name: str) -> list[FieldPlace]:
        """Make a field one that `matchup` can change. Raises BadValue."""
        places = self._fields.find(name)
        for other, taken in self._places.items():
            for ours, theirs in itertools.product(places, taken):
                if all(a == b for a, b in zip(ours.path, theirs.path, strict=False)):
                    raise BadValue(f"{other} changes this already; keep one of them")
        self._places[name] = places
        return places

    def matchups(self) -> list[Matchup]:
        rows = itertools.product(*self.values.values())
        return [self.matchup(dict(zip(self.values, row, strict=True))) for row in rows]

    def matchup(self, values: Mapping[str, Any]) -> Matchup:
        """Raises ScenarioError, with the loader's reasons, if these values do not make a fight."""
        if not values:
            return Matchup.of(self.scenario, self._players)
        document, label = unscripted(self.scenario), shorten(values_text(dict(values)), 200)
        for name, value in values.items():
            with about("with", label):
                self.put(document, name, value)
        changed = load_document(document, self.scenario.name, f"with {label}")
        return Matchup.of(changed, self._players, dict(values))

    def put(self, document: dict[str, Any], name: str, value: Any) -> None:
        """Change a claimed field in a copy of the fight's document. Raises BadValue."""
        for place in self._places[name]:
            _put(document, place, self._expanded(place, _scaled(place, value)))

    @cached_property
    def _fields(self) -> Fields:
        return Fields(self.scenario)

    @cached_property
    def _catalog(self) -> Catalog:
        """Everything that the file could name. Its document keeps only what it did name."""
        form, source = self.scenario.format, self.scenario.document.origin.source
        catalog, file = Catalog(form.entries, form.references, Report()), Path(source.name)
        own = [file.parent / name.strip().replace("\\", "/") for name in self.scenario.header.catalogs]
        own += [file] if os.path.isfile(file) else []  # noqa: PTH113 (never raises, unlike Path.is_file)
        for table in (*shipped(self.scenario.rules), *(read_table(path, str(path)) for path in own)):
            list(catalog.add(table))
        return catalog

    def _expanded(self, place: FieldPlace, value: Any) -> Any:
        """A name, where the file could have had one, stands for its catalog entry."""
        holder = str(place.path[-2 if isinstance(place.path[-1], int) else -1])
        kind = self.scenario.format.references.get(holder)
        if kind is None or place.path[0] != "unit":
            return value
        if isinstance(value, list):
            return [self._expanded(place, item) for item in value]
        origin = self.scenario.document.origin
        if isinstance(value, str) and fold(value) not in self._catalog.ids(kind):
            raise BadValue(
                f"no catalog has the {kind} {show(value)}{suggest(value, self._catalog.ids(kind))}"
            )
        return plain(self._catalog.expand(kind, tabulate(value, origin), origin, kind)) or value


def _scaled(place: FieldPlace, value: Any) -> Any:
    if (percent := percentage(value)) is None:
        return value
    if not is_number(place.value):
        has = "it is not set" if place.value is None else "it is not a number"
        raise BadValue(f"a percentage scales the number that the fight has, and {has}")
    scaled = Decimal(str(place.value)) * percent / 100
    return int(scaled.to_integral_value(ROUND_HALF_UP)) if type(place.value) is int else float(scaled)


def _put(document: dict[str, Any], place: FieldPlace, value: Any) -> None:
    if place.path in _ROUND_LIMITS:
        document.pop("max_rounds", None)
        document.get("options", {}).pop("max_rounds", None)
    node: Any = document
    for key, following in itertools.pairwise(place.path):
        if isinstance(key, str) and key not in node:
            if isinstance(following, int):
                raise BadValue(f"the file leaves {key} out, so give it whole, as in {key}=[2,2]")
            node[key] = {}
        node = node[key]
    node[place.path[-1]] = value
