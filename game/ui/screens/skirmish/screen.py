"""Choosing a skirmish's rules and grade, with the fight that is ready on show."""

from collections.abc import Sequence
from datetime import date
from functools import partial

from pygame import FRect

from game.generate.grades import GRADES
from game.generate.stock import Skirmish, is_skirmish, of_the_day
from game.progress.keys import fight_key
from game.ui.fight import Fight
from game.ui.host import AppHost, AppScene
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.page import Passage
from game.ui.kit.palette import ALARM, DIM, GOLD, TEXT
from game.ui.kit.scene import ARROWS
from game.ui.kit.toggles import card_panel
from game.ui.kit.widgets import Command, bar, button
from game.ui.screens.shared import poster
from game.ui.screens.shared.heading import WIDTH, paint_heading, paint_tabs
from systems.core.text import capitalized

_TOP, _LIST_WIDTH, _ROW = 72, 372, 98
_DAILY = "daily"
_ROWS = (*(f"grade:{grade}" for grade in GRADES), _DAILY)
_WAITING_RATE = 10
_ABOUT = (
    "Room to try things out. The casual AI, which plays like a newcomer, nearly always wins.",
    "Mistakes cost you. The casual AI wins about three times in four.",
    "It takes a plan. The casual AI wins about half of the time.",
    "The casual AI seldom wins. The normal AI, which plays soundly, usually does.",
    "Even the normal AI usually loses. It has been won, though.",
)


def open_skirmish(app: AppHost, after: Fight | None = None, play: bool = False) -> None:
    """`after` is a skirmish, whose rules and grade are kept. With `play`, the next starts when ready."""
    if after and is_skirmish(after.scenario):
        app.skirmishes.choose(after.scenario.rules, after.scenario.header.difficulty or 1)
    scene = SkirmishScene(app, after.enemy if after else "normal")
    if play:
        scene.start()
    if scene.is_waiting or not play:
        app.show(scene)


class SkirmishScene(AppScene):
    is_menu = True

    def __init__(self, app: AppHost, enemy: str = "normal") -> None:
        super().__init__(app)
        app.progress.refresh()
        self._stock, self._enemy = app.skirmishes, enemy
        self._today = date.today()
        self._is_daily = False
        # Whether the fight starts as soon as it has been made.
        self.is_waiting = False
        self._choose(*self._stock.choice)

    @property
    def shown(self) -> Skirmish | None:
        return self._stock.daily(self._today) if self._is_daily else self._stock.offered()

    @property
    def _row(self) -> str:
        return _DAILY if self._is_daily else f"grade:{self._stock.choice[1]}"

    @property
    def frame_rate(self) -> int:
        return 0 if self.shown else _WAITING_RATE

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._today = date.today()
        if self.is_waiting:
            self.start()

    def start(self) -> None:
        skirmish = self.shown
        self.is_waiting = skirmish is None
        if skirmish:
            self._stock.take(skirmish)
            self.app.router.fight(Fight(skirmish.scenario, enemy=self._enemy))

    def _edit(self) -> None:
        if skirmish := self.shown:
            self.app.router.editor(Fight(skirmish.scenario))

    def _turn_down(self) -> None:
        if skirmish := self.shown:
            self._stock.take(skirmish)

    def _choose(self, rules: str, grade: int) -> None:
        self._stock.choose(rules, grade)
        self._is_daily = self.is_waiting = False
        self.focus = self._row

    def _choose_row(self, row: str) -> None:
        rules, grade = self._stock.choice
        self._choose(rules, grade if row == _DAILY else GRADES[_ROWS.index(row)])
        self._is_daily, self.focus = row == _DAILY, row

    def _pick(self, row: str) -> None:
        if row == self._row:
            self.start()
        else:
            self._choose_row(row)

    def on_key(self, key: str) -> None:
        if key in ("up", "down") and self.focus == self._row:
            self._choose_row(_ROWS[(_ROWS.index(self._row) + ARROWS[key][1]) % len(_ROWS)])
        elif key == "left" and self.focus == "another":
            self.focus = self._row
        else:
            super().on_key(key)

    def controls(self) -> Sequence[Passage]:
        return (
            Passage("Choose a grade, or the fight of the day", lead="↑ ↓"),
            Passage("Play it", lead="Enter, or click it again"),
        )

    def paint(self, canvas: Canvas) -> None:
        heading = partial(paint_heading, title="SKIRMISH", go_back=self.app.router.title)
        canvas.baked(self.regions, "backdrop", canvas.rect, None, heading)
        left, (rules, grade) = canvas.rect.centerx - WIDTH / 2, self._stock.choice
        detail = FRect(left + _LIST_WIDTH + 16, _TOP, 844, canvas.rect.height - _TOP - 18)
        lit = of_the_day(self._today).rules if self._is_daily else rules
        paint_tabs(canvas, FRect(detail.x, 21, 722, 34), lit, partial(self._choose, grade=grade))
        for place, row in enumerate(_ROWS):
            rect = FRect(left, _TOP + place * _ROW, _LIST_WIDTH, _ROW - 6)
            if row == _DAILY:
                rect.bottom = detail.bottom
            canvas.targets.append(Target(row, rect, partial(self._pick, row)))
            card_panel(canvas, rect, row == self._row)
            if row == _DAILY:
                self._paint_daily(canvas, rect)
            else:
                self._paint_grade(canvas, rect, GRADES[place])
        skirmish, stock = self.shown, self._stock
        key = skirmish or (round(stock.progress * 100), stock.trouble, self.is_waiting), self._is_daily
        paint = partial(self._paint_detail, rect=detail, skirmish=skirmish)
        canvas.baked(self.regions, "detail", detail, key, paint, floating=True)

    def _paint_grade(self, canvas: Canvas, rect: FRect, grade: int) -> None:
        color = GOLD if self._row == f"grade:{grade}" else TEXT
        canvas.text(poster.grade_name(grade).upper(), rect.x + 16, rect.y + 23, 20, color, "display")
        poster.paint_pips(canvas, rect.right - 73, rect.y + 17, grade)
        canvas.paragraph(_ABOUT[grade - 1], rect.x + 16, rect.y + 40, rect.width - 32, 14, DIM, most=2)

    def _paint_daily(self, canvas: Canvas, rect: FRect) -> None:
        today = self._today
        canvas.text(
            "FIGHT OF THE DAY", rect.x + 16, rect.y + 23, 20, GOLD if self._is_daily else TEXT, "display"
        )
        poster.paint_pips(canvas, rect.right - 73, rect.y + 17, of_the_day(today).grade)
        words = f"{today.day} {today:%B %Y}. The same for everyone. Try it as often as you like."
        canvas.paragraph(words, rect.x + 16, rect.y + 40, rect.width - 32, 14, DIM, most=2)

    def _paint_detail(self, canvas: Canvas, rect: FRect, skirmish: Skirmish | None) -> None:
        canvas.panel(rect, cut=0)
        if skirmish:
            self._paint_fight(canvas, rect, skirmish)
        else:
            self._paint_progress(canvas, rect)
        y, unready = rect.bottom - 53, "" if skirmish else "it is still being made"
        only_one = "a day has only one" if self._is_daily else unready
        another = Command("another", "Another", self._turn_down, ("n",), "repeat", refusal=only_one)
        button(canvas, FRect(rect.right - 508, y, 134, 34), another)
        tip = "Open it in the editor, where it can be changed and saved"
        edit = Command("edit", "Edit", self._edit, ("e",), "pencil", tip, unready)
        button(canvas, FRect(rect.right - 366, y, 134, 34), edit)
        start = Command("start", "FIGHT", self.start, icon="attack", hint="Enter")
        button(canvas, FRect(rect.right - 216, y - 7, 196, 48), start, True, 20)

    def _paint_fight(self, canvas: Canvas, rect: FRect, skirmish: Skirmish) -> None:
        fight, x, y = skirmish.scenario, rect.x + 20, rect.bottom - 212
        poster.paint_heading(canvas, fight, rect, y)
        canvas.paragraph(fight.header.text, x, y + 32, 804, 15, DIM, most=3)
        poster.paint_teams(canvas, fight, x, rect.bottom - 112)
        if self.app.progress.now.has_won(fight_key(fight)):
            used = canvas.text("Won", rect.right - 20, rect.bottom - 91, 16, GOLD, "medium", 1)
            canvas.icon("trophy", rect.right - 36 - used, rect.bottom - 91, 18, GOLD)
        used = canvas.text(f"Seed {skirmish.request.seed}", x, rect.bottom - 36, 16, TEXT, "medium")
        tip = f"To make this fight again\n{skirmish.request.command}"
        canvas.tip("seed", FRect(x, rect.bottom - 47, used, 22), tip)

    def _paint_progress(self, canvas: Canvas, rect: FRect) -> None:
        x, y = rect.centerx, rect.centery - 60
        if trouble := self._stock.trouble:
            canvas.icon("warning", x, y - 56, 44, ALARM)
            canvas.text("NO FIGHT COULD BE MADE", x, y, 24, TEXT, "display", 0.5)
            words = f"{capitalized(trouble)}. Choose a grade to try again."
            canvas.paragraph(words, x - 280, y + 28, 560, 15, DIM, most=5)
            return
        canvas.icon("robot", x, y - 56, 44, GOLD)
        canvas.text("MAKING A FIGHT", x, y, 24, TEXT, "display", 0.5)
        bar(canvas, FRect(x - 180, y + 28, 360, 12), round(self._stock.progress * 100), 100, GOLD)
        words = "It will start as soon as it is ready." if self.is_waiting else "It takes a few seconds."
        canvas.text(f"The AI is playing it, to fit it to its grade. {words}", x, y + 68, 15, DIM, align=0.5)
