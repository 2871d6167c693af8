"""The set-up screen: its layout, and what can be done with a finished set-up."""

from dataclasses import replace
from functools import partial

from pygame import FRect

from game.edit.roster import is_fighter
from game.errors import ScenarioError
from game.load.shelf import even_fight, number_of, numbers_under, rules_in_order
from game.ui.fight import HUMAN, Fight, has_desk
from game.ui.host import AppHost, AppScene
from game.ui.kit.canvas import Canvas
from game.ui.kit.disk import legible
from game.ui.kit.palette import ALARM, ALLY, DIM, GOLD
from game.ui.kit.widgets import Command, button
from game.ui.screens.setup import mixes, options
from game.ui.screens.setup.draft import Draft
from game.ui.screens.setup.preview import Preview
from game.ui.screens.setup.saving import save
from game.ui.screens.setup.team import TeamColumn
from game.ui.screens.shared.heading import WIDTH, paint_heading, paint_tabs
from systems.core.text import capitalized

TOP, GAP, COLUMN, FOOTER = 66, 8, 312, 60
# An icon, a colour and the words.
Status = tuple[str, str, str]


class SetupScene(AppScene):
    is_menu = True

    def __init__(self, app: AppHost, fight: Fight | None, from_picker: bool = False) -> None:
        super().__init__(app)
        self.draft = Draft(fight or Fight(even_fight(rules_in_order()[0])))
        self._from_picker = from_picker
        self._players = TeamColumn(self, self.draft, "player")
        self._enemies = TeamColumn(self, self.draft, "enemy")
        self._preview, self._options = Preview(self, self.draft), options.Options(self, self.draft)
        self._scrolling = (self._players, self._options, self._enemies)
        # What was last saved, and how that went.
        self._saved: tuple[Fight | None, Status] | None = None
        self._painted: object = None
        self.focus = "start"

    def paint(self, canvas: Canvas) -> None:
        if self._painted is not self.draft.lineup:
            # A region may wait for a quiet frame, and its old buttons would act on what is no longer there.
            self._painted = self.draft.lineup
            for name in self.regions.keys() - {"backdrop"}:
                del self.regions[name]
        heading = partial(paint_heading, title="SET UP A FIGHT", go_back=self._back)
        canvas.baked(self.regions, "backdrop", canvas.rect, None, heading)
        left = canvas.rect.centerx - WIDTH / 2
        footer = FRect(left, canvas.rect.bottom - 12 - FOOTER, WIDTH, FOOTER)
        side = FRect(left, TOP, COLUMN, footer.y - GAP - TOP)
        middle = FRect(side.right + GAP, TOP, WIDTH - 2 * (COLUMN + GAP), side.height - options.HEIGHT - GAP)
        paint_tabs(canvas, FRect(middle.x, 21, 790, 34), self.draft.rules, self.draft.show_rules)
        self._players.paint(canvas, side)
        strip = FRect(middle.x, middle.bottom - mixes.HEIGHT, middle.width, mixes.HEIGHT)
        self._preview.paint(canvas, FRect(middle.topleft, (middle.width, strip.y - GAP - TOP)))
        ticks = partial(mixes.paint_mixes, rect=strip, draft=self.draft)
        canvas.baked(self.regions, "mixes", strip, self.draft.lineup, ticks, floating=True)
        self._options.paint(canvas, FRect(middle.x, middle.bottom + GAP, middle.width, options.HEIGHT))
        self._enemies.paint(canvas, side.move(WIDTH - COLUMN, 0))
        key = self.status(), self.draft.can_undo
        canvas.baked(self.regions, "footer", footer, key, partial(self._paint_footer, footer), floating=True)

    def status(self) -> Status:
        lineup = self.draft.lineup
        if lineup.problem:
            return "warning", ALARM, capitalized(lineup.problem)
        if self._saved and self._saved[0] == self.draft.fight():
            return self._saved[1]
        base = lineup.base
        extras = {"guide": base.header.guide, "scripts": base.scripts, "forced rolls": base.header.rolls}
        lost = " and ".join(name for name, held in extras.items() if held)
        if lineup.changed and lineup.has_lost_rules:
            return "check", GOLD, "Ready. The objectives and triggers no longer name whoever was removed."
        if lost and lineup.changed:
            return "check", DIM, f"Ready. Now that it is changed, the fight goes without its {lost}."
        if lost:
            return "check", DIM, f"Ready. Changing the teams or the options drops this fight's {lost}."
        sides = [unit["side"] for unit in lineup.units if is_fighter(unit)]
        return "check", DIM, f"Ready: {sides.count('player')} against {sides.count('enemy')}."

    def _paint_footer(self, rect: FRect, canvas: Canvas) -> None:
        canvas.panel(rect, cut=0)
        icon, color, words = self.status()
        canvas.icon(icon, rect.x + 24, rect.centery, 18, color)
        at_desk = has_desk(self.draft.lineup.base)
        room = rect.width - (890 if at_desk else 730)
        canvas.centred_paragraph(words, rect.x + 44, rect.centery, room, 15, color, 2)
        if len(canvas.wrap(words, room, 15)) > 2:
            canvas.tip("status", FRect(rect.topleft, (room, 44)), words)
        problem = self.draft.lineup.problem
        nothing = "" if self.draft.can_undo else "nothing has been changed"
        undo = Command("undo", "Undo", self.draft.undo, ("z", "ctrl+z"), "undo", refusal=nothing)
        tip = "Keep this set-up as a new scenario file"
        keep = Command("save", "Save as a file", self._save, ("s", "ctrl+s"), "save", tip, problem)
        start = Command("start", "FIGHT", self._start, ("f",), "attack", refusal=problem)
        edit = Command("edit", "Edit", self._edit, ("f5",), "pencil", "Change any number or square", problem)
        if at_desk:
            tip = "Run this fight by post from the Mastermind's desk: paste orders, rule, and make each post"
            desk = Command("desk", "Run by post", self._open_desk, ("ctrl+m",), "", tip, problem)
            button(canvas, FRect(rect.right - 836, rect.y + 13, 162, 34), desk)
        button(canvas, FRect(rect.right - 666, rect.y + 13, 112, 34), undo)
        button(canvas, FRect(rect.right - 546, rect.y + 13, 102, 34), edit)
        button(canvas, FRect(rect.right - 436, rect.y + 13, 164, 34), keep)
        button(canvas, FRect(rect.right - 252, rect.y + 8, 240, 44), start, True, 20)

    def _start(self) -> None:
        if fight := self.draft.fight():
            self.app.router.fight(fight)

    def _open_desk(self) -> None:
        if fight := self.draft.fight():
            self.app.router.fight(replace(fight, player=HUMAN, enemy=HUMAN, at_desk=True))

    def _edit(self) -> None:
        if fight := self.draft.fight():
            self.app.router.editor(fight)

    def _save(self) -> None:
        if fight := self.draft.fight():
            try:
                self._saved = fight, ("save", ALLY, f"Saved as {legible(save(fight))}")
            except ScenarioError as error:
                self._saved = fight, ("warning", ALARM, f"Not saved. {legible(error)}")

    def _back(self) -> None:
        if self._from_picker:
            number = number_of(self.draft.lineup.base) or numbers_under(self.draft.rules)[0]
            self.app.router.picker(number, self.draft.controllers["enemy"])
        else:
            self.app.router.title()

    def on_key(self, key: str) -> None:
        # What had the focus may have gone with an undo or another fight.
        if self.focused is None and key in ("return", "space"):
            self.focus = "start"
        else:
            super().on_key(key)

    def move_focus(self, dx: int, dy: int) -> None:
        if not (dy and any(part.step_focus(dy) for part in self._scrolling)):
            super().move_focus(dx, dy)

    def on_wheel(self, across: int, down: int) -> None:
        for part in self._scrolling:
            if part.rect.collidepoint(self.pointer):
                part.scroll.by(down)
