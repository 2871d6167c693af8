"""What is exported: a demo, a talk, a comparison or a played fight, as chapters of slides."""

import itertools
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from game.demos.knobs import Setting
from game.errors import refuse
from game.ui.host import AppHost
from game.ui.slides.choosing import DemoRun
from game.ui.slides.comparison import ComparisonPage
from game.ui.slides.recorded import RecordedFight
from game.ui.slides.talk_pages import Page, Section, open_talk
from systems.core.text import count


class Chapter(NamedTuple):
    section: Section
    # To show side by side, where they may differ in more than a knob.
    runs: tuple[DemoRun, DemoRun] | None = None

    def free_knobs(self) -> list[int]:
        """Those that are not being compared or tabled."""
        section = self.section
        left, right = self.runs or (
            DemoRun(section.demo, section.setting),
            DemoRun(section.demo, section.against or section.setting),
        )
        return [
            n
            for n, knob in enumerate(left.demo.knobs)
            if (knob, left.setting[n]) == (right.demo.knobs[n], right.setting[n]) and n != section.outcomes
        ]

    def places(self) -> Setting:
        """Where the free knobs stand."""
        return tuple(self.section.setting[n] for n in self.free_knobs())

    def all_places(self) -> list[Setting]:
        """Its own come first."""
        ranges = (range(len(self.section.demo.knobs[n].values)) for n in self.free_knobs())
        return sorted(itertools.product(*ranges), key=lambda places: places != self.places())

    def page(self, app: AppHost, places: Setting | None = None) -> Page:
        """Whoever asks closes its `slides`. Raises ScenarioError."""
        section, turned = self.section, dict(zip(self.free_knobs(), places or self.places(), strict=True))

        def moved(setting: Setting) -> Setting:
            return tuple(turned.get(n, place) for n, place in enumerate(setting))

        if self.runs:
            left, right = (run._replace(setting=moved(run.setting)) for run in self.runs)
            return ComparisonPage(app, left, right)
        against = section.against and moved(section.against)
        return section._replace(setting=moved(section.setting), against=against).page(app)


class Deck(NamedTuple):
    name: str
    title: str
    chapters: Sequence[Chapter]
    # The slides to show, counted from 1 through all the chapters.
    first: int | None = None
    last: int | None = None

    @property
    def is_by_turn(self) -> bool:
        """Then `first` and `last` count turns, and a slide of the start comes before the first."""
        return isinstance(self.chapters[0].section.demo, RecordedFight)

    def cut(self, app: AppHost) -> list[tuple[Chapter, int]]:
        """The chapters of the stretch, each with its number of slides. Raises ScenarioError."""
        first, last = self.first or 1, self.last
        if self.is_by_turn:
            first, last = 1 if first == 1 else first + 1, last and last + 1
        kept, before = [], 0
        for chapter in self.chapters:
            slides = chapter.page(app).slides
            own = chapter.section.captions(len(slides.steps))
            slides.close()
            if shown := own[max(0, first - 1 - before) : last and max(0, last - before)]:
                # With another setting of its knobs, a whole demo may have more captions.
                end = chapter.section.last if shown.stop == own.stop else shown.stop
                section = chapter.section._replace(first=shown.start + 1, last=end)
                kept.append((chapter._replace(section=section), len(shown)))
            before += len(own)
        if not kept and self.is_by_turn:
            turns = before - (2 if self.chapters[0].runs else 1)
            raise refuse(self.name, f"the stretch starts at turn {self.first}, but the last turn is {turns}")
        if not kept:
            raise refuse(self.name, f"there is no caption {first}; it shows {count(before, 'caption')}")
        return kept


def deck_of(run: DemoRun, beside: DemoRun | None = None) -> Deck:
    chapter = Chapter(Section(run.demo, run.setting), beside and (run, beside))
    return Deck(run.demo.name, run.demo.title, [chapter])


def talk_deck(source: str | Path, seed: int | None = None) -> Deck:
    """Raises ScenarioError."""
    talk, sections = open_talk(source, seed)
    return Deck(Path(source).stem, talk.title, [Chapter(section) for section in sections])
