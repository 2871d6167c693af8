"""Choosing a fight: a shipped one, or a file of the user's."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.ai import LEVELS
from game.errors import ScenarioError
from game.load.shelf import fights, numbers_under, shipped_fight
from game.scenario.scenario import Scenario
from game.ui.battle.views import view_module
from game.ui.fight import Fight
from game.ui.host import AppHost, AppScene
from game.ui.kit.allow_folder import offer_folder
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.disk import legible
from game.ui.kit.page import Passage
from game.ui.kit.palette import DIM, ENEMY, GOLD, TEXT
from game.ui.kit.scene import ARROWS
from game.ui.kit.toggles import card_panel
from game.ui.kit.widgets import Command, Scroll, button
from game.ui.screens.picker.broken import paint_broken_detail, paint_broken_row
from game.ui.screens.picker.own_fights import OwnFight, own_fights
from game.ui.screens.shared import poster
from game.ui.screens.shared.controllers import paint_controllers
from game.ui.screens.shared.heading import WIDTH, paint_heading, paint_tabs

ROW = 62
# Seconds between looks at the user's files.
LOOK_AGAIN = 0.7


class PickerScene(AppScene):
    def __init__(self, app: AppHost, chosen: int = 0, enemy: str = "normal") -> None:
        super().__init__(app)
        # A fight started from here is always a person's against the computer.
        self._chosen, self._enemy = chosen, enemy if enemy in LEVELS else "normal"
        self._scroll = Scroll()
        self.focus = f"fight:{chosen}"
        self._rules = fights()[chosen].rules
        # They are numbered on from the shipped fights.
        self._own = own_fights()
        self._looked = 0.0
        self._to_reveal = True

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.age - self._looked > LOOK_AGAIN:
            self._look_again()

    def _look_again(self, afresh: bool = False) -> None:
        before = self._file(self._chosen)
        self._own, self._looked = own_fights(() if afresh else self._own), self.age
        if before:
            same = (n for n in self._yours() if self._own[n - len(fights())].path == before.path)
            number, was_focused = next(same, self._listed()[0]), self.focus == f"fight:{self._chosen}"
            self._to_reveal, self._chosen = number != self._chosen, number
            self.focus = f"fight:{number}" if was_focused else self.focus

    def _file(self, number: int) -> OwnFight | None:
        return self._own[number - len(fights())] if number >= len(fights()) else None

    def _loaded(self, number: int) -> Scenario | ScenarioError:
        return file.loaded if (file := self._file(number)) else shipped_fight(number)

    def paint(self, canvas: Canvas) -> None:
        heading = partial(paint_heading, title="CHOOSE A FIGHT", go_back=self.app.router.title)
        canvas.baked(self.regions, "backdrop", canvas.rect, None, heading)
        left = canvas.rect.centerx - WIDTH / 2
        rows = FRect(left, 72, 372, canvas.rect.height - 92)
        listed = self._listed()
        shown = self._scroll.fit(int(rows.height // ROW), len(listed))
        if self._to_reveal:
            self._scroll.reveal(listed.index(self._chosen))
            shown, self._to_reveal = self._scroll.fit(self._scroll.shown, len(listed)), False
        for place, index in enumerate(shown):
            self._paint_row(canvas, FRect(rows.x, rows.y + place * ROW, rows.width, ROW - 6), listed[index])
        button(canvas, FRect(rows.right - 116, 21, 116, 34), self._to_yours())
        paint_tabs(canvas, FRect(rows.right + 16, 21, 722, 34), self._rules, self._show_rules)
        self._scroll.draw(canvas, "scroll", FRect(rows.right + 4, rows.y, 4, len(shown) * ROW - 6))
        detail = FRect(rows.right + 16, rows.y, 844, rows.height // ROW * ROW - 6)
        key = self._loaded(self._chosen), self._enemy
        paint = partial(self._paint_detail, rect=detail)
        canvas.baked(self.regions, "detail", detail, key, paint, floating=True)

    def _to_yours(self) -> Command:
        yours = self._yours()
        tip = "Your own scenarios, which follow the shipped ones"
        refusal = (
            "" if yours else "you have none under this rule set; drop a scenario on the window to add it"
        )
        return Command("yours", f"Yours: {len(yours)}", self._show_yours, ("y",), "", tip, refusal)

    def _show_yours(self) -> None:
        self._scroll.first = len(numbers_under(self._rules))
        self._choose(min(self._yours(), default=self._chosen))

    def _paint_row(self, canvas: Canvas, rect: FRect, number: int) -> None:
        fight, file, chosen = self._loaded(number), self._file(number), number == self._chosen
        canvas.targets.append(Target(f"fight:{number}", rect, partial(self._pick, number)))
        card_panel(canvas, rect, chosen)
        if isinstance(fight, ScenarioError):
            assert file
            paint_broken_row(canvas, rect, file.path, fight, chosen)
        else:
            poster.paint_row(canvas, rect, fight, file.path if file else None, chosen)

    def _paint_detail(self, canvas: Canvas, rect: FRect) -> None:
        fight, file = self._loaded(self._chosen), self._file(self._chosen)
        canvas.panel(rect, cut=0)
        if isinstance(fight, ScenarioError):
            assert file
            paint_broken_detail(
                self.app, canvas, rect, file.path, fight, partial(self._look_again, afresh=True)
            )
            return
        view_module(fight.rules).paint_thumbnail(
            canvas, FRect(rect.x + 12, rect.y + 12, 820, rect.height - 216), fight
        )
        x, y = rect.x + 20, rect.bottom - 196
        width = canvas.text(fight.title.upper(), x, y + 14, 24, TEXT, "display", room=480)
        used = canvas.text(
            poster.objective(fight), rect.right - 20, y + 15, 16, GOLD, "medium", 1, 780 - width
        )
        if goals := poster.goal_lines(fight):
            canvas.tip("objective", FRect(rect.right - 20 - used, y + 4, used, 22), goals)
        text = fight.header.text or (legible(file.path) if file else "")
        canvas.paragraph(text, x, y + 34, 804, 15, DIM, most=2)
        poster.paint_teams(canvas, fight, x, y + 82)
        canvas.text("Opponent", x, rect.bottom - 36, 15, ENEMY, "medium")
        levels = FRect(x + 76, rect.bottom - 53, 360, 34)
        paint_controllers(canvas, levels, fight.rules, "enemy", self._enemy, self._oppose, only_levels=True)
        start = Command("start", "FIGHT", self._start, icon="attack", hint="Enter")
        tip = "Change the teams, who controls them, the options and the seed"
        change = Command("setup", "Set up", self._set_up, ("s",), "sliders", tip)
        button(canvas, FRect(rect.right - 362, rect.bottom - 53, 134, 34), change)
        tip = "Open it in the editor" if file else "Open a copy of it in the editor"
        edit = Command("edit", "Edit", partial(self._take_to, self.app.router.editor), ("e",), "pencil", tip)
        button(canvas, FRect(rect.right - 154, y + 86, 134, 34), edit)
        button(canvas, FRect(rect.right - 216, rect.bottom - 60, 196, 48), start, True, 20)

    def _yours(self) -> list[int]:
        files = enumerate(self._own, len(fights()))
        return [n for n, file in files if file.belongs_under(self._rules) and not file.is_demo]

    def _listed(self) -> list[int]:
        return numbers_under(self._rules) + self._yours()

    def _show_rules(self, rules: str) -> None:
        self._rules = rules
        self._choose(numbers_under(rules)[0])

    def _choose(self, number: int) -> None:
        self._chosen, self.focus, self._to_reveal = number, f"fight:{number}", True

    def _pick(self, number: int) -> None:
        if number == self._chosen:
            self._start()
        elif number in self._listed():
            self._choose(number)

    def _oppose(self, level: str) -> None:
        self._enemy = level

    def _take_to(self, screen: Callable[[Fight], object]) -> None:
        if isinstance(loaded := self._loaded(self._chosen), Scenario):
            screen(Fight(loaded, enemy=self._enemy))
        elif not offer_folder(self.app, loaded.mistakes, partial(self._look_again, afresh=True)):
            self.toast("this file cannot be played until its mistakes are mended")

    def _start(self) -> None:
        self._take_to(self.app.router.fight)

    def _set_up(self) -> None:
        self._take_to(partial(self.app.router.setup, from_picker=True))

    def controls(self) -> Sequence[Passage]:
        return Passage("Choose a fight", lead="↑ ↓"), Passage("Play it", lead="Enter, or click it again")

    def on_key(self, key: str) -> None:
        if key in ("up", "down") and self.focus == f"fight:{self._chosen}":
            listed = self._listed()
            self.focus = f"fight:{listed[(listed.index(self._chosen) + ARROWS[key][1]) % len(listed)]}"
        elif key == "left" and self.focus == LEVELS[0]:
            self.focus = f"fight:{self._chosen}"
        else:
            super().on_key(key)
        if self.focus and self.focus.startswith("fight:"):
            number = int(self.focus.partition(":")[2])
            self._choose(number if number in self._listed() else self._chosen)

    def on_wheel(self, across: int, down: int) -> None:
        self._scroll.by(down)
