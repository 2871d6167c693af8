"""A demo between fights, played at any setting of its knobs."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from game.campaign.model.campaign import Campaign
from game.demos.between.file import BetweenFile, read_file, set_out
from game.demos.between.moments import EVENT_FIELDS, LABELS, PARTS, HeroState, Moment
from game.demos.between.script import Rehearsal
from game.demos.captions import ENDS, Captioner, Step, caption_mistakes, within
from game.demos.demo import checked
from game.demos.knobs import Setting, blaming_a_knob, defaults_of, settings_of
from game.errors import ScenarioError
from game.lab.values import BadValue
from game.load.finding import find
from game.scenario.read.source import Table, tabulate
from game.scenario.validate.validation import plain
from systems.core.narration import Line
from systems.core.text import shorten, suggest, titled

_TURNED = ("hero", "house", "options", "rolls", "script")


class BetweenTake(NamedTuple):
    """One run. A step's `position` counts its moments."""

    campaign: Campaign
    ids: Sequence[str]
    start: Sequence[HeroState]
    moments: Sequence[Moment]
    end: Sequence[HeroState]
    steps: Sequence[Step] = ()

    @property
    def events(self) -> list[dict[str, Any]]:
        return [moment.as_event(self.ids) for moment in self.moments]

    def facts(self, party: Sequence[HeroState]) -> dict[str, dict[str, Any]]:
        return {key: each.facts for key, each in zip(self.ids, party, strict=True)}

    def lines(self, start: int = 0, end: int | None = None) -> list[Line]:
        return [moment.line for moment in self.moments[start:end] if moment.line]


class _Captioner(Captioner):
    def __init__(self, take: BetweenTake, file: BetweenFile, setting: Setting) -> None:
        heroes, house = take.facts(take.start), take.campaign.file.house.model_dump()
        super().__init__(file.knob, setting, take.events, {key: each["name"] for key, each in heroes.items()})
        self._moments, self._roots = take.moments, {**heroes, "house": house, "result": take.facts(take.end)}

    def _told(self, index: int) -> tuple[None, Line | None]:
        return None, self._moments[index].line

    def _beyond_event(self, name: str) -> Any:
        root, *keys = name.split(".")
        if root not in self._roots:
            raise BadValue(f"this caption has no '{shorten(root)}'{suggest(root, self._roots)}")
        return within(self._roots[root], root, keys)


def _place_of(document: Mapping[str, Any], field: str) -> tuple[Any, str | int]:
    """The table or list that holds a knob's field, and its key there. Raises BadValue."""
    *path, last = field.replace("[", ".").replace("]", "").split(".")
    roots = {key: document[key] for key in _TURNED if key in document}
    if not path and last in ("rolls", "script") and last in roots:
        return document, last
    try:
        holder = within({**document["hero"], **roots}, "the file", path)
        within(holder, ".".join(path) or "the file", [last])
    except BadValue as problem:
        raise BadValue(f"{problem} (a knob turns a value that the file states)") from None
    if not path:
        raise BadValue(f"{last} is a whole table; name one of its keys")
    return holder, int(last) - 1 if isinstance(holder, list) else last


class Between:
    """By a shipped name or a file's path. This and every method raise ScenarioError."""

    def __init__(self, source: str | Path, seed: int | None = None) -> None:
        self.name, self._document, path = find(source)
        self.file, self.files, self._seed = read_file(self._document), [path] if path else [], seed
        self.title, self.knobs = self.file.title or titled(None, self.name), self.file.knob
        kinds, points = EVENT_FIELDS | {end: set[str]() for end in ENDS}, [*self.file.hero, *PARTS]
        mistakes = list(caption_mistakes(self._document, self.file.caption, self.knobs, kinds, points))
        try:
            self.defaults = defaults_of(self._document, self.knobs, self._written)
        except ScenarioError as error:
            mistakes += error.mistakes
        if mistakes:
            raise ScenarioError(mistakes)

    def _written(self, field: str) -> Iterator[Any]:
        if sum(f"{field}.".startswith(f"{knob.field}.") for knob in self.knobs) > 1:
            raise BadValue("the other knob changes this already; keep one of them")
        holder, key = _place_of(self._document, field)
        yield holder[key]

    def _turned(self, setting: Setting) -> Table:
        document = plain(self._document)
        places = [_place_of(document, knob.field) for knob in self.knobs]
        for (holder, key), knob, place in zip(places, self.knobs, setting, strict=True):
            holder[key] = plain(knob.values[place])
        turned: Table = tabulate(document, self._document.origin)
        return turned

    def take(self, setting: Setting | None = None) -> BetweenTake:
        setting = setting or self.defaults
        try:
            file = self.file if setting == self.defaults else read_file(self._turned(setting))
            take = self._played(file)
        except ScenarioError as error:
            if setting == self.defaults:
                raise
            raise blaming_a_knob(error, self._document, self.knobs, setting, self.defaults) from None
        return take._replace(steps=_Captioner(take, file, setting).steps(self._document, file.caption))

    def _played(self, file: BetweenFile) -> BetweenTake:
        journey, ids = set_out(file, self._seed), list(file.hero)
        played = Rehearsal(journey, ids, file.rolls)
        for number, line in enumerate(file.script):
            try:
                played.play(line)
            except BadValue as problem:
                origin = self._document.locate(("script", number))
                raise ScenarioError([origin.mistake(f"script line {number + 1}: {problem}")]) from None
        return BetweenTake(journey.campaign, ids, played.start, played.moments, played.party)

    def check(self) -> list[BetweenTake]:
        return checked(self._document, self.file.caption, settings_of(self.knobs), self.take)

    def outcome(self, setting: Setting) -> dict[str, float | str]:
        """The last check, and the heroes' numbers that any setting changes."""
        ends = _numbers(self.take(setting))
        return {label: ends.get(label, "none") for label in self._labels}

    @cached_property
    def _labels(self) -> list[str]:
        takes = [self.take(setting) for setting in settings_of(self.knobs)]
        pairs = [(_numbers(take._replace(moments=(), end=take.start)), _numbers(take)) for take in takes]
        changed = {label for old, new in pairs for label in new if new[label] != old.get(label)}
        return [label for label in dict.fromkeys(key for _, new in pairs for key in new) if label in changed]


def _numbers(take: BetweenTake) -> dict[str, float | str]:
    """A check comes first only in a demo that is about nothing else."""
    check: dict[str, float | str] = {}
    for moment in take.moments:
        if moment.attempt and moment.type == "settled":
            check = {
                "Chance of success, %": round(float(moment.attempt.odds()["success"]) * 100, 1),
                "Harm of a failed die": moment.attempt.harm,
                "Verdict": moment.fields["verdict"],
            }
    party = {
        f"{hero.name}'s {label}": facts[key] for key, label in LABELS.items() for hero, facts in take.end
    }
    return party | check if any(moment.subject for moment in take.moments) else check | party
