"""Hangs a demo's captions on the events of one run, and fills in their numbers."""

import re
from abc import ABC, abstractmethod
from collections.abc import Container, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from game.battle import Battle
from game.demos.knobs import Setting, value_names
from game.demos.wording import alike, fits, in_words
from game.errors import Mistake, ScenarioError
from game.lab.fields import Fields
from game.lab.values import BadValue
from game.registry import rule_set
from game.scenario.read.source import Table
from game.scenario.scenario import Scenario
from game.scenario.validate.models import Caption, Knob
from systems.core.events import BarsChanged, Event, event_kinds
from systems.core.narration import Line
from systems.core.text import fold, shorten, suggest

ENDS = ("start", "end")
# Words for a fall, whose nearest spelling is some other event.
_EVERYDAY = dict.fromkeys(("died", "dies", "dead", "death", "killed", "defeated"), "fell")
PARTS = ("none", "field", "party", "enemies", "order", "phases", "momentum", "signature", "objectives")
# The parts that stand for a whole side.
SIDES = {"party": "player", "enemies": "enemy"}
# What a side view adds to the units that are pointed at: a bar, a defence, or the rows.
DETAILS = (
    "drive", "morale", "sp", "mp", "lp", "ammo", "gauges", "armor", "shield", "weak", "resist", "protects",
    "weight", "scratch", "passives", "recovery", "rows",
)  # fmt: skip
STYLES = ("abs", "title")
_PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
_BEFORE = ("hp", "sp")
# Where some words start and end in a text.
Span = tuple[int, int]


class Step(NamedTuple):
    """A caption as one run shows it."""

    # Its place among the file's captions, and how many events come before it is read.
    caption: int
    position: int
    text: str
    points: tuple[str, ...]
    event: Event | None = None
    # The event as the log tells it.
    line: Line | None = None
    stress: tuple[Span, ...] = ()
    # It tells of a whole turn, and `event` is only where that ends.
    is_summary: bool = False
    # Those of DETAILS that it points at. They are not among its `points`.
    details: tuple[str, ...] = ()

    def mentions(self, name: str) -> bool:
        """Whether its text has this name, or its plural. A summary is about no one thing."""
        found = name and re.search(rf"(?<!\w){re.escape(name)}s?(?!\w)", self.text, re.IGNORECASE)
        return bool(found) and not self.is_summary


def _each(written: str | Sequence[str]) -> tuple[str, ...]:
    return tuple(filter(None, [written] if isinstance(written, str) else written))


def _place_of(words: str, text: str) -> int:
    """Where they first stand as whole words, or else at all, or else -1."""
    whole = re.search(rf"(?<![\w{{]){re.escape(words)}(?![\w}}])", text)
    return whole.start() if whole else text.find(words)


def _event_fields(rules: str) -> dict[str, set[str]]:
    rule_set(rules)
    found: dict[str, set[str]] = {end: set() for end in ENDS}
    for kind in event_kinds():
        if kind is not BarsChanged:
            fields = found.setdefault(str(kind.__struct_config__.tag), set())
            fields.update(kind.__struct_fields__)
            fields.update(f"{bar}_before" for bar in _BEFORE if f"{bar}_change" in fields)
    return found


def mistakes_in(scenario: Scenario) -> Iterator[Mistake]:
    """What is wrong with the captions whatever happens in the fight."""
    header, points = scenario.header, [*scenario.names, *PARTS, *DETAILS]
    kinds = _event_fields(scenario.rules)
    return caption_mistakes(scenario.document, header.caption, header.knob, kinds, points)


def about_caption(document: Table, number: int, key: str, problem: str) -> Mistake:
    return document.locate(("caption", number, key)).mistake(f"caption {number + 1}: {problem}")


def caption_mistakes(
    document: Table, captions: Sequence[Caption], knobs: Sequence[Knob], kinds: Mapping[str, set[str]],
    points: Sequence[str],
) -> Iterator[Mistake]:  # fmt: skip
    """`kinds` has each event's fields, and `points` is what may be pointed at."""
    by_name = {f"knob{number}": knob for number, knob in enumerate(knobs, 1)}
    for number, caption in enumerate(captions):
        for key, problem in _problems(caption, by_name, kinds, points, document.get("spawns", ())):
            yield about_caption(document, number, key, problem)


def _problems(
    caption: Caption, knobs: Mapping[str, Knob], kinds: Mapping[str, set[str]], points: Sequence[str],
    spawns: Container[str],
) -> Iterator[tuple[str, str]]:  # fmt: skip
    for point in _each(caption.point):
        template, _, number = point.rpartition("-")
        is_spawned = number.isdecimal() and template in spawns
        if not is_spawned and point not in points:
            yield "point", f"'{point}' is not a unit or a part of the screen{suggest(point, points)}"
    for words in _each(caption.stress):
        if words not in caption.text:
            yield "stress", f"'{shorten(words)}' is not in its text; write it as it stands there"
    if caption.nth == 0:
        yield "nth", "nth counts from 1, or back from -1"
    for key, wanted in caption.when.items():
        if key not in knobs:
            yield "when", f"when takes knob1 or knob2, and this demo has no '{shorten(key)}'"
        elif not any(fits(wanted, value) for value in knobs[key].values):
            yield "when", f"{shorten(in_words(wanted))} is not among the values of {key}"
    if caption.on not in kinds:
        meant = _EVERYDAY.get(caption.on, caption.on)
        yield "on", f"'{caption.on}' is not an event{suggest(meant, sorted(kinds))}"
        return
    fields = sorted(kinds[caption.on])
    for key in caption.where:
        if key not in fields:
            yield "where", f"'{caption.on}' has no field '{shorten(key)}'{suggest(key, fields)}"
    if re.search("[{}]", _PLACEHOLDER.sub("", caption.text)):
        yield "text", "a brace has no partner; write a placeholder as {amount}"
    for written in _PLACEHOLDER.findall(caption.text):
        name, _, style = fold(written).partition(":")
        if style and style not in STYLES:
            yield "text", f"'{shorten(style)}' is not a style{suggest(style, STYLES)}"
        if "." not in name and name not in (known := [*fields, *knobs]):
            problem = f"{{{shorten(name)}}} is not a knob or a field of '{caption.on}'"
            yield "text", problem + suggest(name, known)


class Captioner(ABC):
    """For a run that has been played, with its knobs at `setting`. An event is its `type` and its fields."""

    details: Container[str] = ()

    def __init__(
        self, knobs: Sequence[Knob], setting: Setting, events: Sequence[Mapping[str, Any]],
        names: Mapping[str, str],
    ) -> None:  # fmt: skip
        self._events, self._names = events, names
        turned = list(enumerate(zip(knobs, setting, strict=True), 1))
        self._values = {f"knob{n}": knob.values[place] for n, (knob, place) in turned}
        self._knob_names = {f"knob{n}": value_names(knob)[place] for n, (knob, place) in turned}

    @abstractmethod
    def _told(self, index: int) -> tuple[Event | None, Line | None]: ...

    @abstractmethod
    def _beyond_event(self, name: str) -> Any:
        """The value of a dotted placeholder that is not the event's. Raises BadValue."""

    def steps(self, document: Table, captions: Sequence[Caption]) -> list[Step]:
        """In the order of their events. Raises ScenarioError."""
        steps, mistakes = [], []
        for number, caption in enumerate(captions):
            try:
                if step := self.step(number, caption):
                    steps.append(step)
            except BadValue as problem:
                mistakes.append(about_caption(document, number, "text", str(problem)))
        if mistakes:
            raise ScenarioError(mistakes)
        return sorted(steps, key=lambda step: step.position)

    def step(self, number: int, caption: Caption) -> Step | None:
        """None if this run gives it no occasion. Raises BadValue."""
        if not all(fits(wanted, self._values[key]) for key, wanted in caption.when.items()):
            return None
        pointed = _each(caption.point)
        details = tuple(each for each in pointed if each in self.details and each not in self._names)
        points = tuple(each for each in pointed if each not in details)
        if caption.on in ENDS:
            position = len(self._events) if caption.on == "end" else 0
            text, stress = self._filled(caption.text, {}), self._stress(caption, {})
            return Step(number, position, text, points, stress=stress, details=details)
        found = [
            index
            for index, event in enumerate(self._events)
            if alike(caption.on, event["type"])
            and all(fits(wanted, event.get(key)) for key, wanted in caption.where.items())
        ]
        if len(found) < abs(caption.nth):
            return None
        index = found[caption.nth - 1 if caption.nth > 0 else caption.nth]
        fields, (event, line) = self._events[index], self._told(index)
        text, points = self._filled(caption.text, fields), points or _each(fields.get("unit", ""))
        return Step(
            number, index + 1, text, points, event, line, self._stress(caption, fields), details=details
        )

    def _stress(self, caption: Caption, event: Mapping[str, Any]) -> tuple[Span, ...]:
        def filled_length(end: int) -> int:
            return len(self._filled(caption.text[:end], event))

        starts = ((_place_of(words, caption.text), len(words)) for words in _each(caption.stress))
        return tuple((filled_length(start), filled_length(start + length)) for start, length in starts)

    def _filled(self, text: str, event: Mapping[str, Any]) -> str:
        def fill(found: re.Match[str]) -> str:
            name, _, style = fold(found[1]).partition(":")
            value = self._value(name, event)
            if style == "abs" and type(value) in (int, float):
                value = abs(value)
            words = in_words(value, self._names)
            return words.replace("-", " ").title() if style == "title" else words

        return _PLACEHOLDER.sub(fill, text)

    def _value(self, name: str, event: Mapping[str, Any]) -> Any:
        if "." not in name:
            return self._knob_names[name] if name in self._knob_names else event.get(name)
        root, *keys = name.split(".")
        try:
            # A plain field of the event, such as `status`, must not hide the file's table of that name.
            if isinstance(event.get(root), dict | list) and root not in (*self._names, "result"):
                return within(event[root], root, keys)
            return self._beyond_event(name)
        except BadValue as problem:
            raise BadValue(f"{{{shorten(name)}}}: {problem}") from None


class FightCaptioner(Captioner):
    details = DETAILS

    def __init__(self, battle: Battle, setting: Setting) -> None:
        self._battle, self._scenario, self._result = battle, battle.scenario, battle.result()
        for event in self._result["events"]:
            for bar in _BEFORE:
                if f"{bar}_change" in event:
                    event[f"{bar}_before"] = (event.get(bar) or 0) - event[f"{bar}_change"]
        super().__init__(self._scenario.header.knob, setting, self._result["events"], battle.names)

    def _told(self, index: int) -> tuple[Event, Line | None]:
        event = self._battle.events[index]
        return event, rule_set(self._scenario.rules).narrate(event, self._names)

    def _beyond_event(self, name: str) -> Any:
        root, *keys = name.split(".")
        if root == "result":
            return within({**self._result["units"], **self._result}, root, keys)
        return self._fields.find(name)[0].value

    @cached_property
    def _fields(self) -> Fields:
        return Fields(self._scenario)


def within(value: Any, name: str, keys: Sequence[str]) -> Any:
    for key in keys:
        parts = {str(n): item for n, item in enumerate(value, 1)} if isinstance(value, list) else value
        if not isinstance(parts, dict) or key not in parts:
            hint = suggest(key, parts) if isinstance(parts, dict) and parts else ""
            raise BadValue(f"{name} has no '{shorten(key)}'{hint}")
        value, name = parts[key], f"{name}.{key}"
    return value
