"""Where a talk stands: its part, its caption and its knobs. One demo alone is a talk too."""

from collections.abc import Iterable
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from game.demos.captions import Step
from game.demos.talk import Talk, load_talk
from game.errors import ScenarioError, refuse
from game.ui.host import AppHost
from game.ui.kit.disk import stamp
from game.ui.slides.comparison import PairedSlides
from game.ui.slides.fight_slides import FightDemo
from game.ui.slides.pacing import reading_time
from game.ui.slides.slide import Slides
from game.ui.slides.talk_pages import Page, Section, knob_keys, section_of


class Playback:
    """Every method that opens a page raises ScenarioError, and then leaves the old page up."""

    section: Section
    page: Page

    def __init__(self, app: AppHost, talk: Talk, first: int = 0, seed: int | None = None) -> None:
        self._app, self.talk, self.place, self.seed = app, talk, first, seed
        self.advances, self.loops = talk.header.auto, talk.header.loop
        # By part: the knobs as the speaker left them, written as the file would.
        self._turned: dict[int, dict[str, Any]] = {}
        # The caption that a table of outcomes stands in for.
        self._mark: tuple[int, Step] | None = None
        self._stamps = {talk.file: stamp(talk.file)} if talk.file else {}
        # Why the last move passed over a part.
        self.passed_over: ScenarioError | None = None
        if not self._open_first_of(range(first, len(talk.parts))):
            raise self.passed_over or refuse(talk.title, "this talk is empty")

    @property
    def slides(self) -> Slides:
        return self.page.slides

    @property
    def run(self) -> Slides:
        """Of a comparison, the left one."""
        slides = self.slides
        return slides.sides[0] if isinstance(slides, PairedSlides) else slides

    @property
    def step(self) -> Step:
        return self.slides.steps[self.slides.at]

    @property
    def captions(self) -> range:
        return self.section.captions(len(self.slides.steps))

    @property
    def is_aside(self) -> bool:
        """At a table that the speaker called up, which the talk itself does not have."""
        return self.section.outcomes is not None and not self.talk.parts[self.place].outcomes

    def _section(self, talk: Talk, place: int, turned: dict[str, Any] | None) -> Section:
        if turned:
            parts = [
                part.model_copy(update=turned) if n == place else part for n, part in enumerate(talk.parts)
            ]
            # The file may have lost the knob, or its value.
            with suppress(ScenarioError):
                return section_of(talk._replace(parts=parts), place, self.seed)
        return section_of(talk, place, self.seed)

    def _put_up(self, section: Section) -> None:
        page = section.page(self._app)
        if hasattr(self, "page"):
            self.slides.close()
        self.section, self.page = section, page

    def _watch(self, files: Iterable[Path]) -> None:
        self._stamps = {file: stamp(file) for file in files} | self._stamps

    def _watch_the_demo(self) -> None:
        if self.talk.parts[self.place].demo and isinstance(source := self.talk.source_of(self.place), Path):
            self._watch([source])
        if isinstance(demo := self.section.demo, FightDemo):
            scenario = demo.demo.scenario
            self._watch([*scenario.files, *(mod.file for mod in scenario.mods if mod.file)])

    def _open_first_of(self, places: Iterable[int], at_end: bool = False) -> bool:
        """A file that has been spoilt since the talk began is passed over."""
        self.passed_over = None
        for place in places:
            try:
                self._put_up(self._section(self.talk, place, self._turned.get(place)))
            except ScenarioError as error:
                self.passed_over = self.passed_over or error
                continue
            self.place, self._mark = place, None
            self._watch_the_demo()
            self.slides.jump_to(self.captions[-1 if at_end else 0])
            return True
        return False

    def change_part(self, way: int, at_end: bool = False) -> bool:
        """False if there is none that way."""
        count = len(self.talk.parts)
        places = (self.place + way * distance for distance in range(1, count + 1))
        return self._open_first_of((n % count for n in places if self.loops or 0 <= n < count), at_end)

    def go_on(self) -> bool:
        """False at the very end."""
        if self.is_aside:
            self.turn(self.section._replace(outcomes=None))
        elif self.slides.at < self.captions[-1]:
            self.slides.play_to_next()
        elif self.slides.held is None:
            self.slides.catch_up()
        else:
            return self.change_part(1)
        return True

    def go_back(self) -> None:
        if self.is_aside:
            self.turn(self.section._replace(outcomes=None))
        elif self.slides.at > self.captions[0]:
            self.go_to(self.slides.at - 1)
        else:
            self.change_part(-1, at_end=True)

    def go_to(self, caption: int) -> None:
        self.slides.jump_to(max(self.captions[0], min(caption, self.captions[-1])))

    def replay(self) -> None:
        """The animation that led to this caption."""
        if self.slides.at:
            self.slides.jump_to(self.slides.at - 1)
            self.slides.play_to_next()

    def update(self, seconds: float) -> None:
        self.slides.update(seconds)
        if self.advances and (self.slides.held or 0) > reading_time(self.step):
            self.advances = self.go_on()

    def turn(self, section: Section) -> None:
        """The same part with other knobs, at the same caption."""
        self.redraw(section)
        self._turned[self.place] = knob_keys(section._replace(outcomes=None) if self.is_aside else section)

    def redraw(self, section: Section) -> None:
        old = self.slides
        is_ending = isinstance(old, PairedSlides) and old.at == len(old.steps) - 1
        at, step = self._mark or (self.run.at, self.run.steps[self.run.at])
        self._put_up(section)
        steps, self._mark = self.run.steps, None if section.outcomes is None else (at, step)

        def unlikeness(n: int) -> tuple[bool, bool, int]:
            return steps[n].text != step.text, steps[n].caption != step.caption, abs(n - at)

        same = min(range(len(steps)), key=unlikeness)
        if isinstance(new := self.slides, PairedSlides):
            same = len(new.steps) if is_ending else new.pair_of(0, same)
        self.go_to(same)

    def files_changed(self) -> bool:
        """Since this was last asked."""
        old, self._stamps = self._stamps, {file: stamp(file) for file in self._stamps}
        return old != self._stamps

    def reload(self, talk: Talk | None = None) -> None:
        """Read the files again, and keep the part, its caption and the knobs that were turned."""
        try:
            talk = talk or (load_talk(self.talk.file) if self.talk.file else self.talk)
            if not talk.parts:
                raise ScenarioError([talk.table.origin.mistake("this talk is empty")])
            moved = _moves(self.talk, talk)
            turned = {
                moved[n]: keys
                for n, keys in self._turned.items()
                if n in moved
                and all(getattr(self.talk.parts[n], k) == getattr(talk.parts[moved[n]], k) for k in keys)
            }
            place = moved.get(self.place, min(self.place, len(talk.parts) - 1))
            self.redraw(self._section(talk, place, turned.get(place)))
        except ScenarioError as error:
            # The mistake may be in a catalog that the last good demo did not name.
            self._watch(Path(each.file) for each in error.mistakes)
            raise
        if talk.header.auto != self.talk.header.auto:
            self.advances = talk.header.auto
        if talk.header.loop != self.talk.header.loop:
            self.loops = talk.header.loop
        self.talk, self.place, self._turned = talk, place, turned
        self._watch(filter(None, [talk.file]))
        self._watch_the_demo()


def _moves(old: Talk, new: Talk) -> dict[int, int]:
    """The new place of each part that is still there."""
    before, after = ([(part.demo, part.title) for part in talk.parts] for talk in (old, new))
    blocks = SequenceMatcher(None, before, after, autojunk=False).get_matching_blocks()
    moves = {a + n: b + n for a, b, size in blocks for n in range(size)}
    for a, name in enumerate(before):
        free = [b for b, other in enumerate(after) if other == name and b not in moves.values()]
        if a not in moves and free:
            moves[a] = free[0]
    return moves
