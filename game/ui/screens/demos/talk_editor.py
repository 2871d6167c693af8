"""Edits a talk: its parts in a list, and the chosen one's slide and form. Each change is saved."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import pygame
from pygame import FRect

from game.demos.talk import Part, Talk
from game.demos.talk_file import TalkFile, demo_as_written
from game.errors import Mistake, ScenarioError
from game.load.shipped import every_demo
from game.ui.host import AppHost, AppScene
from game.ui.kit.allow_folder import offer_folder
from game.ui.kit.canvas import DESIGN_SIZE, Canvas, Target
from game.ui.kit.disk import legible
from game.ui.kit.page import Passage
from game.ui.kit.palette import ALARM, ALLY, BACKGROUND, DIM, EDGE, GOLD, TEXT
from game.ui.kit.toggles import card_panel
from game.ui.kit.widgets import Command, Scroll, button, icon_button
from game.ui.screens.demos.browser import Browser
from game.ui.screens.demos.cards import Card, TalkCard, all_cards, tab_titles
from game.ui.screens.demos.talk_form import PartForm, ask_title
from game.ui.screens.shared.heading import WIDTH, paint_heading
from game.ui.slides.pacing import settle
from game.ui.slides.talk_pages import Page, Section, section_of

_LIST, _PITCH, _FORM, _LOOK_EVERY = 380, 50, 190, 0.5


class DemoChooser(Browser):
    def __init__(self, app: AppHost, editor: AppScene, add: Callable[[Card], object]) -> None:
        cards = [card for card in all_cards() if not isinstance(card, TalkCard)]
        super().__init__(app, "ADD A DEMO", tab_titles(), cards, "", partial(app.show, editor))
        self._add = add
        self._start_typing()

    def _back(self) -> None:
        # It opens ready for a name, so an empty search is nothing to back out of.
        self.takes_text = False
        super()._back()

    def choose(self, card: Card) -> None:
        self._go_back()
        self._add(card)


class TalkEditor(AppScene):
    def __init__(
        self, app: AppHost, file: TalkFile, place: int, go_back: Callable[[Talk], object],
        present: Callable[[Talk, int], object],
    ) -> None:  # fmt: skip
        super().__init__(app)
        self.file, self._go_back, self._present = file, go_back, present
        self._scroll, self._looked_at = Scroll(), 0.0
        self._titles = {demo.name: demo.title for demo in every_demo()}
        self._section: Section | None = None
        self._page: Page | None = None
        # Mistakes that allowing a folder may mend.
        self._to_offer: Sequence[Mistake] = ()
        self.select(place)

    @property
    def _parts(self) -> Sequence[Part]:
        return self.file.talk.parts

    def select(self, place: int, at_end: bool = False) -> None:
        """Its slide shows its first caption, or its last."""
        self.place = max(0, min(place, len(self._parts) - 1))
        self._section, self._page, self._problem = None, None, "Add a demo or a title card."
        if self._scroll.shown:
            self._scroll.reveal(self.place)
        if not self._parts:
            return
        try:
            self._section = section_of(self.file.talk, self.place)
            self._page = self._section.page(self.app)
        except ScenarioError as error:
            self._section, self._problem = None, legible(error.mistakes[0].message)
            self._to_offer = error.mistakes
            return
        slides = self._page.slides
        settle(slides, self._section.captions(len(slides.steps))[-1 if at_end else 0])

    def _attempt(self, edit: Callable[[], object], place: int | None = None, at_end: bool = False) -> None:
        try:
            edit()
        except ScenarioError as error:
            self.toast(legible(f"not saved: {error.mistakes[0].message}"))
        else:
            self.select(self.place if place is None else place, at_end)

    def _change(self, keys: Mapping[str, Any]) -> None:
        is_the_end = "to" in keys and keys["to"] != self._parts[self.place].last
        self._attempt(partial(self.file.change, self.place, keys), at_end=is_the_end)
        part, total = self._parts[self.place], len(self._page.slides.steps) if self._page else 0
        # Other knobs may leave it fewer captions.
        if 0 < total < max(part.first, part.last or 0):
            keys = {"from": min(part.first, total), "to": None}
            self._attempt(partial(self.file.change, self.place, keys, is_part_of_last=True))

    def _change_talk(self, key: str, value: object) -> None:
        self._attempt(partial(self.file.change, None, {key: value or None}))

    def _insert(self, key: str, value: str) -> None:
        place = min(self.place + 1, len(self._parts))
        self._attempt(partial(self.file.insert, place, {key: value}), place)

    def _add_demo(self) -> None:
        def add(card: Card) -> None:
            self._insert("demo", demo_as_written(card.source, self.file.folder))

        self.app.show(DemoChooser(self.app, self, add))

    def _move(self, way: int) -> None:
        if 0 <= (to := self.place + way) < len(self._parts):
            self._attempt(partial(self.file.move, self.place, to), to)

    def key_commands(self) -> Sequence[Command]:
        talk, file, app = self.file.talk, self.file, self.app
        empty, head = "" if talk.parts else "the talk is empty", talk.header
        rename = partial(ask_title, app, "The talk's name", talk.title, partial(self._change_talk, "title"))
        card = partial(ask_title, app, "Title", "", partial(self._insert, "title"))
        remove = partial(self._attempt, partial(file.remove, self.place))
        from_here, undo = partial(self._present, talk, self.place), partial(self._attempt, file.undo)
        nothing = "" if file.can_undo else "there is nothing to undo"
        return (
            Command("rename", "Rename", rename, ("f2",), "pencil"),
            Command("auto", "Auto", partial(self._change_talk, "auto", not head.auto), ("a",), "play",
                    "It moves on by itself, without waiting for the speaker"),
            Command("loop", "Loop", partial(self._change_talk, "loop", not head.loop), ("o",), "repeat",
                    "It starts again at the end"),
            Command("present", "Present", partial(self._present, talk, 0), ("p",), "fit", refusal=empty),
            Command("here", "From here", from_here, ("shift+p",), refusal=empty),
            Command("add", "Add a demo", self._add_demo, ("d",), "plus"),
            Command("card", "Add a title card", card, ("t",), "plus"),
            Command("earlier", "Move it up", partial(self._move, -1), ("shift+up",), "arrow", turn=90),
            Command("later", "Move it down", partial(self._move, 1), ("shift+down",), "arrow", turn=270),
            Command("remove", "Remove it", remove, ("delete",), "trash", refusal=empty),
            Command("undo", "Undo", undo, ("ctrl+z", "z"), "undo", refusal=nothing),
        )  # fmt: skip

    def paint(self, canvas: Canvas) -> None:
        talk, commands = self.file.talk, {each.id: each for each in self.key_commands()}
        heading = partial(paint_heading, title="TALK", go_back=lambda: self._go_back(self.file.talk))
        canvas.baked(self.regions, "backdrop", canvas.rect, None, heading)
        left, bottom = canvas.rect.centerx - WIDTH / 2, canvas.rect.bottom - 34
        used = canvas.text(talk.title, left + 96, 38, 22, GOLD, "medium", room=430)
        icon_button(canvas, FRect(left + 108 + used, 24, 28, 28), commands["rename"])
        lit = {"auto": talk.header.auto, "loop": talk.header.loop, "present": True}
        for x, width, name in (
            (600, 104, "auto"),
            (710, 104, "loop"),
            (828, 150, "here"),
            (984, 132, "present"),
        ):
            button(canvas, FRect(left + x, 21, width, 34), commands[name], lit.get(name, False))
        is_own = talk.file and talk.file.suffix != ".json"
        where = (
            f"Each change is saved to {talk.file}" if is_own else "A change saves it as a talk of your own."
        )
        canvas.text(legible(where), left, bottom + 17, 14, DIM, room=WIDTH)
        self._paint_list(canvas, FRect(left, 68, _LIST, bottom - 68), commands)
        side = FRect(left + _LIST + 12, 68, WIDTH - _LIST - 12, bottom - 68)
        canvas.panel(side)
        room = FRect(side.x + 12, side.y + 10, side.width - 24, side.height - _FORM - 14)
        slide = FRect((0, 0), DESIGN_SIZE).fit(room)
        canvas.baked(
            self.regions, "slide", slide, (self._page, self._problem), partial(self._paint_slide, slide), True
        )
        canvas.box(slide.inflate(2, 2), edge=EDGE, radius=1)
        if self._parts:
            total = len(self._page.slides.steps) if self._page else 0
            form = PartForm(self.app, self._parts[self.place], self._section, total, self._change)
            form.paint(canvas, FRect(side.x + 16, side.bottom - _FORM + 12, side.width - 32, _FORM))

    def _paint_slide(self, rect: FRect, canvas: Canvas) -> None:
        if self._page is None:
            canvas.fill(rect, BACKGROUND)
            color = ALARM if self._parts else DIM
            canvas.centred_paragraph(self._problem, rect.x + 40, rect.centery, rect.width - 80, 20, color, 8)
            return
        inner = Canvas(pygame.Surface(canvas.pixels(rect).size))
        self._page.paint(inner, inner.rect)
        canvas.put(inner.surface, *rect.topleft)

    def _paint_list(self, canvas: Canvas, rect: FRect, commands: Mapping[str, Command]) -> None:
        canvas.panel(rect)
        area, is_new = (
            FRect(rect.x + 10, rect.y + 10, rect.width - 26, rect.height - 96),
            not self._scroll.shown,
        )
        if is_new:
            self._scroll.rows(area, _PITCH, len(self._parts))
            self._scroll.reveal(self.place)
        for number, row in self._scroll.rows(area, _PITCH, len(self._parts), 4):
            part = self._parts[number]
            title = part.title or self._titles.get(part.demo) or legible(Path(part.demo).name)
            card_panel(canvas, row, number == self.place, 6)
            canvas.text(str(number + 1), row.x + 20, row.centery, 16, DIM, "display", 0.5)
            color, room = TEXT if part.demo else GOLD, row.width - 76
            canvas.text(title, row.x + 40, row.y + 15, 16, color, "medium", room=room)
            canvas.text(_summary(part), row.x + 40, row.y + 33, 14, DIM, room=room)
            if part.notes:
                canvas.icon("speech", row.right - 20, row.centery, 16, ALLY)
            canvas.targets.append(
                Target(f"part:{number}", row, partial(self.select, number), focusable=False)
            )
        self._scroll.draw(canvas, "scroll", FRect(area.right + 5, area.y, 5, area.height))
        for number, name in enumerate(("earlier", "later", "remove", "undo")):
            icon_button(canvas, FRect(area.x + number * 91, rect.bottom - 80, 87, 30), commands[name])
        for number, name in enumerate(("add", "card")):
            button(canvas, FRect(area.x + number * 182, rect.bottom - 44, 178, 34), commands[name])

    def controls(self) -> Sequence[Passage]:
        return (Passage("Choose a part", lead="↑ ↓"),)

    def on_shortcut(self, key: str) -> bool:
        if key in ("up", "down") and not self.focused:
            self.select(self.place + (1 if key == "down" else -1))
        elif key == "escape" and self.focused:
            self.focus = None
        else:
            return super().on_shortcut(key)
        return True

    def on_wheel(self, across: int, down: int) -> None:
        self._scroll.by(down)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        mistakes, self._to_offer = self._to_offer, ()
        offer_folder(self.app, mistakes, partial(self.select, self.place))
        if self.is_on_top and self.age - self._looked_at > _LOOK_EVERY:
            self._looked_at = self.age
            # A file that is spoilt for now is left alone: a change made here is saved beside it.
            with suppress(ScenarioError):
                if self.file.follow_disk():
                    self.select(self.place)


def _summary(part: Part) -> str:
    if not part.demo:
        return "Title card"
    if part.outcomes:
        return "A table of outcomes"
    is_whole = part.first == 1 and not part.last
    captions = "Every caption" if is_whole else f"Captions {part.first} to {part.last or 'the end'}"
    return captions + (", side by side" if part.against else ", knobs turned" if part.set else "")
