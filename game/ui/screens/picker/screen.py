"""Choosing a fight or a puzzle: a shipped one, or a file of the user's."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.ai import LEVELS
from game.errors import ScenarioError
from game.load.shelf import fights
from game.load.shipped import puzzle_listings
from game.scenario.scenario import Scenario
from game.ui.fight import Fight
from game.ui.host import AppHost, AppScene
from game.ui.kit.allow_folder import offer_folder
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.disk import legible
from game.ui.kit.page import Passage
from game.ui.kit.palette import DIM, ENEMY
from game.ui.kit.scene import ARROWS
from game.ui.kit.toggles import card_panel
from game.ui.kit.widgets import Command, Scroll, button
from game.ui.screens.picker import wins
from game.ui.screens.picker.broken import paint_broken_detail, paint_broken_row
from game.ui.screens.picker.entries import PUZZLES, Entry, first_unwon, own_on, shipped_on
from game.ui.screens.picker.own_fights import own_fights
from game.ui.screens.shared import poster
from game.ui.screens.shared.controllers import paint_controllers
from game.ui.screens.shared.heading import WIDTH, paint_heading, paint_tabs

ROW, _LIST_TOP, _GRADE_WIDTH = 59, 112, 80
# Seconds between looks at the user's files.
LOOK_AGAIN = 0.7


class PickerScene(AppScene):
    is_menu = True

    def __init__(
        self, app: AppHost, chosen: int | None = None, enemy: str = "normal", puzzles: bool = False
    ) -> None:
        """`chosen` is a shipped fight's number, or a puzzle's. None is the first that is not yet won."""
        super().__init__(app)
        app.progress.refresh()
        if chosen is None:
            listings = puzzle_listings() if puzzles else fights()
            chosen = first_unwon([listing.name for listing in listings], app.progress.now)
        # A fight started from here is always a person's against the computer.
        self._enemy = enemy if enemy in LEVELS else "normal"
        self._rules = fights()[0 if puzzles else chosen].rules
        # What is listed: that rule set, or the puzzles.
        self._shelf = PUZZLES if puzzles else self._rules
        self._own = own_fights()
        self._scroll, self._looked, self._to_reveal = Scroll(), 0.0, True
        wanted = f"puzzle:{chosen}" if puzzles else f"fight:{chosen}"
        self._chosen = next(entry for entry in self._listed() if entry.id == wanted)
        self.focus = wanted

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.age - self._looked > LOOK_AGAIN:
            self._look_again()

    def _look_again(self, afresh: bool = False) -> None:
        before = self._chosen
        self._own, self._looked = own_fights(() if afresh else self._own), self.age
        if before.file:
            same = (each for each in self._yours() if each.file and each.file.path == before.file.path)
            self._chosen = next(same, self._listed()[0])
            self._to_reveal = self._chosen.id != before.id
            self.focus = self._chosen.id if self.focus == before.id else self.focus

    def _yours(self) -> list[Entry]:
        return own_on(self._shelf, self._own)

    def _listed(self) -> list[Entry]:
        return shipped_on(self._shelf) + self._yours()

    @property
    def _place(self) -> int:
        return [entry.id for entry in self._listed()].index(self._chosen.id)

    def paint(self, canvas: Canvas) -> None:
        title = "CHOOSE A PUZZLE" if self._shelf == PUZZLES else "CHOOSE A FIGHT"
        heading = partial(paint_heading, title=title, go_back=self.app.router.title)
        canvas.baked(self.regions, "backdrop", canvas.rect, title, heading)
        left, listed = canvas.rect.centerx - WIDTH / 2, self._listed()
        room = int((canvas.rect.height - _LIST_TOP - 14) // ROW)
        rows = FRect(left, _LIST_TOP, 372, room * ROW - 3)
        self._scroll.fit(room, len(listed))
        if self._to_reveal:
            # With its neighbours, so that the list shows what comes next.
            for place in (self._place - 1, self._place + 1, self._place):
                self._scroll.reveal(place)
            self._to_reveal = False
        for index, rect in self._scroll.rows(
            FRect(rows.topleft, (rows.width, room * ROW)), ROW, len(listed), 3
        ):
            self._paint_row(canvas, rect, listed[index])
        self._paint_shelves(canvas, FRect(left, 72, rows.width, 34))
        paint_tabs(canvas, FRect(rows.right + 16, 21, 722, 34), self._shelf, self._show)
        self._scroll.draw(canvas, "scroll", FRect(rows.right + 4, rows.y, 4, rows.height))
        detail = FRect(rows.right + 16, 72, 844, rows.bottom - 72)
        key = self._chosen.load(), self._enemy
        paint = partial(self._paint_detail, rect=detail)
        canvas.baked(self.regions, "detail", detail, key, paint, floating=True)

    def _paint_shelves(self, canvas: Canvas, strip: FRect) -> None:
        x = strip.x
        for name, shelf, key, tip in (
            ("Fights", self._rules, "f", "Fights won, under this rule set"),
            ("Puzzles", PUZZLES, "p", "Puzzles solved. Each is a turn or two, with every order shown"),
        ):
            shipped = shipped_on(shelf)
            won = sum(self.app.progress.now.has_won(entry.key) for entry in shipped)
            label = f"{name} {won}/{len(shipped)}"
            command = Command(name.lower(), label, partial(self._show, shelf), (key,), tip=tip)
            width = 142 if shelf == PUZZLES else 126
            button(canvas, FRect(x, strip.y, width, strip.height), command, shelf == self._shelf)
            x += width + 4
        button(canvas, FRect(x, strip.y, strip.right - x, strip.height), self._to_yours())

    def _to_yours(self) -> Command:
        yours = self._yours()
        tip = "Your own scenarios, which follow the shipped ones"
        where = "among the puzzles" if self._shelf == PUZZLES else "under this rule set"
        refusal = "" if yours else f"you have none {where}; drop a scenario on the window to add it"
        return Command("yours", f"Yours: {len(yours)}", self._show_yours, ("y",), "", tip, refusal)

    def _show_yours(self) -> None:
        self._scroll.first = len(shipped_on(self._shelf))
        self._choose(next(iter(self._yours()), self._chosen))

    def _paint_row(self, canvas: Canvas, rect: FRect, entry: Entry) -> None:
        fight, file, chosen = entry.load(), entry.file, entry.id == self._chosen.id
        pick = partial(self._pick, entry.id)
        canvas.targets.append(Target(entry.id, rect, pick))
        card_panel(canvas, rect, chosen)
        if isinstance(fight, ScenarioError):
            assert file
            paint_broken_row(canvas, rect, file.path, fight, chosen)
            return
        record = self.app.progress.now.record(entry.key)
        line = legible(file.path.name) if file else poster.facts(fight)
        poster.paint_row(canvas, rect, fight, "" if record.best else line, bool(file), chosen)
        if record.best:
            wins.paint_brief(canvas, rect, fight, record)
        if not file and (tip := poster.grade_tip(fight)):
            grade = FRect(rect.right - _GRADE_WIDTH, rect.y, _GRADE_WIDTH, rect.height)
            canvas.targets.append(Target(f"grade:{entry.id}", grade, pick, tip=tip, focusable=False))

    def _paint_detail(self, canvas: Canvas, rect: FRect) -> None:
        fight, file = self._chosen.load(), self._chosen.file
        canvas.panel(rect, cut=0)
        if isinstance(fight, ScenarioError):
            assert file
            paint_broken_detail(
                self.app, canvas, rect, file.path, fight, partial(self._look_again, afresh=True)
            )
            return
        record = FRect(rect.x + 20, 0, 804, wins.height_of(fight))
        record.bottom = rect.bottom - 120
        x, y = record.x, record.y - 76
        poster.paint_heading(canvas, fight, rect, y)
        text = fight.header.text or (legible(file.path) if file else "")
        canvas.paragraph(text, x, y + 32, 804, 15, DIM, most=2)
        wins.paint_in_full(canvas, record, fight, self.app.progress.now.record(self._chosen.key))
        poster.paint_teams(canvas, fight, x, rect.bottom - 112)
        self._paint_buttons(canvas, rect, fight)

    def _paint_buttons(self, canvas: Canvas, rect: FRect, fight: Scenario) -> None:
        x, y = rect.x + 20, rect.bottom - 53
        if not fight.is_puzzle:
            canvas.text("Opponent", x, y + 17, 15, ENEMY, "medium")
            levels = FRect(x + 76, y, 360, 34)
            paint_controllers(
                canvas, levels, fight.rules, "enemy", self._enemy, self._oppose, only_levels=True
            )
            tip = "Change the teams, who controls them, the options and the seed"
            change = Command("setup", "Set up", self._set_up, ("s",), "sliders", tip)
            button(canvas, FRect(rect.right - 362, y, 134, 34), change)
        tip = "Open it in the editor" if self._chosen.file else "Open a copy of it in the editor"
        edit = Command("edit", "Edit", partial(self._take_to, self.app.router.editor), ("e",), "pencil", tip)
        button(canvas, FRect(rect.right - 154, y - 55, 134, 34), edit)
        start = Command(
            "start", "SOLVE" if fight.is_puzzle else "FIGHT", self._start, icon="attack", hint="Enter"
        )
        button(canvas, FRect(rect.right - 216, y - 7, 196, 48), start, True, 20)

    def _show(self, shelf: str) -> None:
        self._shelf, self._rules = shelf, self._rules if shelf == PUZZLES else shelf
        shipped = shipped_on(shelf)
        self._choose(shipped[first_unwon([entry.key for entry in shipped], self.app.progress.now)])

    def _choose(self, entry: Entry) -> None:
        self._chosen, self.focus, self._to_reveal = entry, entry.id, True

    def _pick(self, wanted: str) -> None:
        if wanted == self._chosen.id:
            self._start()
        elif entry := next((entry for entry in self._listed() if entry.id == wanted), None):
            # The list stays still under the pointer, so that a second click is on the same row.
            self._chosen, self.focus = entry, entry.id

    def _oppose(self, level: str) -> None:
        self._enemy = level

    def _take_to(self, screen: Callable[[Fight], object]) -> None:
        if isinstance(loaded := self._chosen.load(), Scenario):
            screen(Fight(loaded) if loaded.is_puzzle else Fight(loaded, enemy=self._enemy))
        elif not offer_folder(self.app, loaded.mistakes, partial(self._look_again, afresh=True)):
            self.toast("this file cannot be played until its mistakes are mended")

    def _start(self) -> None:
        self._take_to(self.app.router.fight)

    def _set_up(self) -> None:
        self._take_to(partial(self.app.router.setup, from_picker=True))

    def controls(self) -> Sequence[Passage]:
        return (
            Passage("Choose a fight", lead="↑ ↓"),
            Passage("Go a page, or to either end", lead="PgUp PgDn Home End"),
            Passage("Play it", lead="Enter, or click it again"),
        )

    def on_key(self, key: str) -> None:
        listed, place, page = self._listed(), self._place, max(1, self._scroll.shown - 1)
        jumps = {"page up": place - page, "page down": place + page, "home": 0, "end": len(listed)}
        if key in ("up", "down") and self.focus == self._chosen.id:
            self._choose(listed[(place + ARROWS[key][1]) % len(listed)])
        elif key in jumps:
            self._choose(listed[max(0, min(jumps[key], len(listed) - 1))])
        elif key == "left" and self.focus == LEVELS[0]:
            self._choose(self._chosen)
        else:
            super().on_key(key)
            if focused := next((entry for entry in self._listed() if entry.id == self.focus), None):
                self._choose(focused)

    def on_wheel(self, across: int, down: int) -> None:
        self._scroll.by(down)
