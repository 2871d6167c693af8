"""The desk's tab for the turn's post: its options, making it, and a button to copy each piece."""

from collections.abc import Hashable
from functools import partial
from pathlib import Path
from typing import Any

from pygame import FRect

from game.desk.post import Post, PostOptions, post_of
from game.desk.post_view import last_turn, note_posted
from game.errors import ScenarioError
from game.history.markup import STYLES
from game.history.saved_fights import new_file, write_branches
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.disk import legible
from game.ui.kit.keys import reworded
from game.ui.kit.notice import Notice
from game.ui.kit.page import Passage
from game.ui.kit.palette import ALARM, ALLY, DIM, GOLD, TEXT
from game.ui.kit.toggles import card_panel, chip
from game.ui.kit.widgets import Command, bar, button, icon_button
from game.ui.screens.desk.entries import copy, desk_notes
from game.ui.screens.desk.orders import paint_tick
from game.ui.screens.lab.tabs import Lab, Tab, paint_heading
from game.ui.window.filming import Filming, Request
from systems.core.text import capitalized

_LIMITS = 2000, 4000, 10_000


class PostTab(Tab):
    name, icon = "Post", "scroll"

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._job: Filming | None = None
        # The folder that was last made, or why it was not.
        self.made: Path | None = None
        self._error = ""
        self._post: tuple[Hashable, Post] | None = None
        self._making: Post | None = None
        self._copied: set[str] = set()
        self._answered = 0

    @property
    def _options(self) -> PostOptions:
        return desk_notes(self.lab.fight.tree).options

    def _set(self, **changes: Any) -> None:
        desk_notes(self.lab.fight.tree).options = self._options._replace(**changes)

    @property
    def _state(self) -> Hashable:
        branch = self.lab.fight.tree.branch
        return branch, len(branch.answers), len(branch.events), self._options

    @property
    def post(self) -> Post:
        if self._post is None or self._post[0] != self._state:
            self._post = self._state, post_of(self.lab.fight.tree.branch, self._options)
        return self._post[1]

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    def command(self) -> Command:
        filming = self.lab.app.filming
        refusal = "it is still being made" if filming and filming.is_running else ""
        tip = "The board as a picture, the turn as a GIF and the log, with only what the players may know"
        return Command("post", "Make the post", self._ask_first, ("ctrl+p",), "scroll", tip, refusal)

    def _ask_first(self) -> None:
        app, self.lab.tab = self.lab.app, self
        if not self.post.awaits_monsters:
            self._make()
        elif not isinstance(app.scene, Notice):
            told = Passage(
                "Their orders for the next turn are not committed, so the post would have no tells."
            )
            back = Command("plan", "Plan them first", lambda: None, ("escape",), "back", hint="Enter")
            go_on = Command("anyway", "Post anyway", self._make, ("y",), "scroll")
            app.open(Notice(app, "The monsters have not queued", [told], (back, go_on)))

    def _make(self) -> None:
        scene, app = self.lab.fight, self.lab.app
        assert app.start_export
        self.made, self._error, self._making = None, "", self.post
        try:
            out = new_file("exports", f"{scene.tree.branch.scenario.name}-post", "")
            recording = write_branches(scene.tree, out.with_name(f".{out.name}.json"), scene.fight.players)
            request = Request(recording, out, is_scratch=True, post=self._options)
            app.filming = self._job = Filming(app.start_export, request)
        except ScenarioError as error:
            self._error = str(error)

    def update(self) -> None:
        if self._job and not self._job.is_running:
            self.made, self._error, self._job = self._job.state.written, self._job.state.error, None
            if self.made and self._making:
                note_posted(self.lab.fight.tree.branch, self._making.view)
        # A folder that is out of date must not pass for the new post's.
        if self._answered != (answered := len(self.lab.fight.tree.branch.answers)):
            self._answered, self.made = answered, None
            self._set(turn=None)

    def key(self) -> Hashable:
        progress = self._job and round(self._job.state.progress * 100)
        return self._state, progress, self.made, self._error, len(self._copied)

    def _copy(self, text: str, what: str) -> None:
        if copy(self.lab, text, what):
            self._copied.add(text)
            note_posted(self.lab.fight.tree.branch, self.post.view)

    def paint(self, canvas: Canvas, rect: FRect) -> None:
        options, row = self._options, FRect(rect.x, rect.y + 2, rect.width, 28)
        styles = [(name, style.title) for name, style in STYLES.items()]
        self._paint_choices(canvas, row, "style", styles, "")
        canvas.text("Piece size", rect.x, row.centery + 34, 14, TEXT)
        limits = [(limit, f"{limit:,}") for limit in _LIMITS]
        about = "The most characters in one message"
        self._paint_choices(
            canvas, FRect(rect.x + 78, row.y + 34, rect.width - 78, 28), "limit", limits, about
        )
        tell = Target("numbers", row.move(0, 68), partial(self._set, numbers=not options.numbers))
        paint_tick(canvas, tell, "Tell monsters' HP and resistances", options.numbers)
        self._paint_turn(canvas, row.move(0, 100))
        paint_heading(canvas, "Picture and GIF", rect, row.y + 148)
        self._paint_files(canvas, FRect(rect.x, row.y + 162, rect.width, 84))
        paint_heading(canvas, "Text", rect, row.y + 260)
        area, pieces = FRect(rect.x, row.y + 274, rect.width, rect.bottom - row.y - 274), self.post.pieces
        for number, place in self.scroll.rows(area, 84, len(pieces), 5):
            self._paint_piece(canvas, place, pieces[number], f"{number + 1} of {len(pieces)}", number)
        self.paint_scroll(canvas, area)

    def _paint_choices(
        self, canvas: Canvas, rect: FRect, option: str, choices: list[tuple[Any, str]], tip: str
    ) -> None:
        pitch = (rect.width + 3) / len(choices)
        for number, (value, label) in enumerate(choices):
            cell = FRect(rect.x + number * pitch, rect.y, pitch - 3, rect.height)
            target = Target(f"{option}:{value}", cell, partial(self._set, **{option: value}), tip=tip)
            chip(canvas, target, label, value == getattr(self._options, option))

    def _paint_turn(self, canvas: Canvas, row: FRect) -> None:
        last = last_turn(self.lab.fight.tree.branch)
        turn = self.post.view.turn
        canvas.text(f"The post of turn {turn}" if turn else "The opening post", row.x, row.centery, 14, TEXT)
        for way, label, icon, inset in (
            (-1, "An earlier turn", "minus", 60),
            (1, "A later turn", "plus", 28),
        ):
            refusal = "" if 0 <= turn + way <= last else "there is no such turn"
            move = Command(f"turn{way:+}", label, partial(self._set, turn=turn + way), (), icon, "", refusal)
            icon_button(canvas, FRect(row.right - inset, row.y, 28, 28), move)

    def _paint_files(self, canvas: Canvas, rect: FRect) -> None:
        low = FRect(rect.x, rect.bottom - 30, rect.width, 30)
        if self._job:
            share = round(self._job.state.progress * 100)
            canvas.text("Making the post", rect.x, rect.y + 12, 14, TEXT)
            canvas.text(f"{share}%", rect.right, rect.y + 12, 15, GOLD, "display", 1)
            bar(canvas, FRect(rect.x, rect.y + 28, rect.width, 8), share, 100, GOLD)
            button(canvas, low, Command("cancel", "Cancel", self._job.stop, icon="close"))
        elif self.made:
            canvas.paragraph(f"Made in {legible(self.made)}", rect.x, rect.y, rect.width, 13, ALLY, 3)
            path = partial(copy, self.lab, str(self.made), "the folder's path")
            button(canvas, low, Command("folder", "Copy the folder's path", path, icon="save"))
        else:
            words = (
                capitalized(self._error) or "Make the post (Ctrl+P) puts them in a new folder, with the text."
            )
            canvas.paragraph(
                reworded(words), rect.x, rect.y, rect.width, 14, ALARM if self._error else DIM, 4
            )

    def _paint_piece(self, canvas: Canvas, row: FRect, text: str, label: str, number: int) -> None:
        card_panel(canvas, row, False, 7)
        canvas.text(f"Piece {label}", row.x + 10, row.y + 18, 14, TEXT, "medium")
        word, icon = ("Copied", "check") if text in self._copied else ("Copy", "log")
        run = partial(self._copy, text, f"piece {label}")
        command = Command(f"copy:{number}", word, run, icon=icon, tip=f"{len(text):,} characters")
        button(canvas, FRect(row.right - 98, row.y + 5, 92, 26), command)
        for place, line in enumerate([*filter(str.strip, text.splitlines())][:2]):
            canvas.text(line[:80], row.x + 10, row.y + 46 + place * 17, 13, DIM, room=row.width - 20)
