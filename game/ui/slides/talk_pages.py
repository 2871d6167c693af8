"""A talk's parts, with their demos opened, as pages to draw."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from game.demos.comparing import aligned
from game.demos.knobs import Setting
from game.demos.talk import Talk, load_talk
from game.demos.talk_knobs import knob_of, setting_from, values_of
from game.errors import Mistake, ScenarioError
from game.lab.values import BadValue
from game.scenario.read.access import is_unrelated
from game.scenario.validate.validation import show_path
from game.ui.host import AppHost
from game.ui.slides.choosing import DemoRun
from game.ui.slides.comparison import ComparisonPage
from game.ui.slides.opening import open_presentable
from game.ui.slides.outcome_page import OutcomePage
from game.ui.slides.page import SlidePage, setting_words
from game.ui.slides.slide import Presentable
from game.ui.slides.title_card import CardPage, TitleCard
from systems.core.text import count

Page = SlidePage | ComparisonPage | OutcomePage


class Section(NamedTuple):
    """One part of a talk. A title card is a `TitleCard`."""

    demo: Presentable
    setting: Setting
    # The setting to show beside it.
    against: Setting | None = None
    # The knob whose outcomes it shows, in place of the captions.
    outcomes: int | None = None
    # Captions, counted from 1.
    first: int = 1
    last: int | None = None
    notes: str = ""

    def captions(self, total: int) -> range:
        """Which of a run's captions it shows, counted from 0. There is always one."""
        return range(min(self.first, total) - 1, min(self.last or total, total))

    def page(self, app: AppHost) -> Page:
        """Whoever asks closes its `slides`. Raises ScenarioError."""
        if self.outcomes is not None:
            return OutcomePage(self.demo, self.setting, self.outcomes)
        if self.against is not None:
            return ComparisonPage(
                app, self._run(self.setting, self.against), self._run(self.against, self.setting)
            )
        kind = CardPage if isinstance(self.demo, TitleCard) else SlidePage
        return kind(self.demo.slides(app, self.setting), self.demo, self.setting)

    def _run(self, setting: Setting, other: Setting) -> DemoRun:
        words = zip(setting_words(self.demo, setting), setting, other, strict=True)
        return DemoRun(self.demo, setting, " · ".join(each for each, ours, theirs in words if ours != theirs))


def open_part(talk: Talk, number: int, seed: int | None = None) -> Presentable:
    """Raises ScenarioError."""
    part = talk.parts[number]
    if not part.demo:
        return TitleCard(part.title, part.text, talk.title)
    source = talk.source_of(number)
    if isinstance(source, Path) and is_unrelated(source, ("rules", "unit", "caption")):
        raise ScenarioError([talk.mistake(number, ("demo",), f"{show_path(part.demo)} is not a demo")])
    return open_presentable(source, seed)


def knob_keys(section: Section) -> dict[str, Any]:
    """Its knobs, as a part's keys."""
    knobs, setting, table = section.demo.knobs, section.setting, section.outcomes
    return {
        "set": values_of(knobs, section.demo.defaults, setting),
        "against": values_of(knobs, setting, section.against) if section.against and table is None else {},
        "outcomes": "" if table is None else knobs[table].field,
    }


def section_of(talk: Talk, number: int, seed: int | None = None) -> Section:
    """Raises ScenarioError."""
    part, demo = talk.parts[number], open_part(talk, number, seed)
    with _about(talk, number, "set"):
        setting = setting_from(demo.knobs, demo.defaults, part.set)
    with _about(talk, number, "against"):
        against = setting_from(demo.knobs, setting, part.against) if part.against else None
        if against == setting:
            raise BadValue("against is the same as what it would stand beside; give it another value")
    with _about(talk, number, "outcomes"):
        outcomes = knob_of(demo.knobs, part.outcomes) if part.outcomes else None
    return Section(demo, setting, against, outcomes, part.first, part.last, part.notes)


@contextmanager
def _about(talk: Talk, number: int, key: str) -> Iterator[None]:
    try:
        yield
    except BadValue as problem:
        raise ScenarioError([talk.mistake(number, (key,), str(problem))]) from None


def _played(talk: Talk, number: int, seed: int | None) -> Section:
    section = section_of(talk, number, seed)
    steps = section.demo.steps(section.setting)
    # A comparison ends on a table.
    total = len(aligned(steps, section.demo.steps(section.against))) + 1 if section.against else len(steps)
    for key, caption in (("from", section.first), ("to", section.last or 1)):
        if caption > total:
            problem = f"{key} is {caption}, but with these knobs it shows only {count(total, 'caption')}"
            raise ScenarioError([talk.mistake(number, (key,), problem)])
    return section


def open_talk(source: str | Path, seed: int | None = None) -> tuple[Talk, list[Section]]:
    """A talk with every part played through. Raises ScenarioError, with the mistakes of them all."""
    talk, sections = load_talk(source), []
    mistakes: list[Mistake] = []
    if not talk.parts:
        mistakes.append(
            talk.table.origin.mistake("this talk is empty; add a [[part]] with a demo or a title")
        )
    for number in range(len(talk.parts)):
        try:
            sections.append(_played(talk, number, seed))
        except ScenarioError as error:
            mistakes += error.mistakes
    if mistakes:
        raise ScenarioError(mistakes)
    return talk, sections
