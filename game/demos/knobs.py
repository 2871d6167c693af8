"""A demo's knobs: which value each starts at, and the fight that other values make."""

import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from game.demos.wording import alike, in_words
from game.errors import Mistake, ScenarioError
from game.lab.batches import Players
from game.lab.sweeps import Sweep
from game.lab.values import BadValue
from game.load.scenario import load_document
from game.scenario.read.source import Table
from game.scenario.scenario import Scenario
from game.scenario.validate.models import Knob
from game.scenario.validate.validation import plain
from systems.core.text import shorten

# For each knob, the place of its value among its `values`.
Setting = tuple[int, ...]
_SCRIPT = re.compile(r"(.+)\.script(?:\.(\d{1,4})|\[(\d{1,4})\])?")


def value_names(knob: Knob) -> Sequence[str]:
    return knob.names or [in_words(value) for value in knob.values]


def settings_of(knobs: Sequence[Knob]) -> list[Setting]:
    return list(itertools.product(*(range(len(knob.values)) for knob in knobs)))


def described(knobs: Sequence[Knob], setting: Setting) -> str:
    return " and ".join(
        f"{knob.label} at {shorten(value_names(knob)[place])}"
        for knob, place in zip(knobs, setting, strict=True)
    )


def blaming_a_knob(
    error: ScenarioError, document: Table, knobs: Sequence[Knob], setting: Setting, defaults: Setting
) -> ScenarioError:
    """For a demo that plays as written, but not at this setting."""
    knob = next(n for n, place in enumerate(setting) if place != defaults[n])
    problem = f"with {described(knobs, setting)}: {error.mistakes[0].message}"
    return ScenarioError([document.locate(("knob", knob, "values")).mistake(problem)])


def defaults_of(document: Table, knobs: Sequence[Knob], written: Callable[[str], Iterator[Any]]) -> Setting:
    """`written` gives the spellings of what the file has in a field. Raises ScenarioError."""
    mistakes, defaults = [], []
    for number, knob in enumerate(knobs):
        try:
            defaults.append(_default(knob, written(knob.field)))
        except BadValue as problem:
            mistakes.append(
                document.locate(("knob", number, "field")).mistake(f"knob {number + 1}: {problem}")
            )
    if mistakes:
        raise ScenarioError(mistakes)
    return tuple(defaults)


def _default(knob: Knob, spellings: Iterator[Any]) -> int:
    if knob.names and len(knob.names) != len(knob.values):
        raise BadValue(f"it has {len(knob.values)} values but {len(knob.names)} names; give one for each")
    written = list(spellings)
    for place, value in enumerate(knob.values):
        if any(alike(value, each) for each in written):
            return place
    raise BadValue(
        f"{knob.field} is {shorten(in_words(written[0]))} in this file, which is where the knob starts; "
        "set it to one of the values"
    )


class Knobs:
    """Raises ScenarioError."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario, self.all = scenario, scenario.header.knob
        self._sweep = Sweep(scenario, Players())
        # A sweep plays no scripts, so these are changed here: by field, the unit's place and the line's.
        self._scripts: dict[str, tuple[int, int | None]] = {}
        self.defaults = defaults_of(scenario.document, self.all, self._written)

    def _written(self, field: str) -> Iterator[Any]:
        """The ways in which a knob's value could spell what the file has."""
        found, scenario = _SCRIPT.fullmatch(field), self._scenario
        if found and found[1] in scenario.names:
            lines, line = scenario.scripts.get(found[1], ()), found[2] or found[3]
            unit = list(scenario.names).index(found[1])
            if line and not 1 <= int(line) <= len(lines):
                raise BadValue(f"the script of '{found[1]}' has no line {line}")
            if any(unit == other for other, at in self._scripts.values() if at is None or not line):
                raise BadValue("the other knob changes this script already; keep one of them")
            if field in self._scripts:
                raise BadValue("the other knob changes this line already; keep one of them")
            self._scripts[field] = unit, int(line) - 1 if line else None
            yield lines[int(line) - 1] if line else list(lines)
        else:
            yield self._sweep.claim(field)[0].value
            yield "100%"

    def turned(self, setting: Setting) -> Scenario:
        """Raises ScenarioError, with no line numbers."""
        scenario = self._scenario
        if setting == self.defaults:
            return scenario
        document = plain(scenario.portable())
        for knob, place, default in zip(self.all, setting, self.defaults, strict=True):
            if place != default:
                self._put(document, knob.field, plain(knob.values[place]))
        return load_document(document, scenario.name, scenario.name)

    def _put(self, document: dict[str, Any], field: str, value: Any) -> None:
        if field not in self._scripts:
            try:
                self._sweep.put(document, field, value)
            except BadValue as problem:
                raise ScenarioError([Mistake(self._scenario.name, None, str(problem))]) from None
            return
        unit, line = self._scripts[field]
        if line is None:
            document["unit"][unit]["script"] = value
        else:
            document["unit"][unit]["script"][line] = value
