"""Choosing one of the shipped fights."""

from functools import partial

from pygame import FRect

from game.ai import LEVELS
from game.scenario.scenario import Scenario
from game.scenario.shelf import fights, numbers_under, shipped_fight
from game.ui.app import App
from game.ui.battle_view import view_module
from game.ui.fight import Fight
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import ALARM, ALLY, DIM, EDGE, ENEMY, GOLD, HP, PANEL, TEXT, side_color
from game.ui.kit.scene import ARROWS, Scene
from game.ui.kit.widgets import Command, Scroll, button, portrait
from game.ui.scenes.battle import BattleScene
from game.ui.scenes.title import TitleScene
from game.ui.setup.frame import WIDTH, paint_heading, paint_tabs
from game.ui.setup.preview import chief_foe, facts
from game.ui.setup.screen import SetupScene
from game.ui.setup.words import controller_text

ROW = 62
_GRADES = (("Gentle", HP), ("Fair", ALLY), ("Stiff", GOLD), ("Even", ENEMY), ("Deadly", ALARM))


class PickerScene(Scene):
    def __init__(self, app: App, chosen: int = 0, enemy: str = "normal") -> None:
        super().__init__(app)
        # A fight started from here is always a person's against the computer.
        self._chosen, self._enemy = chosen, enemy if enemy in LEVELS else "normal"
        self._scroll = Scroll()
        self.focus = f"fight:{chosen}"

    def paint(self, canvas: Canvas) -> None:
        heading = partial(paint_heading, title="CHOOSE A FIGHT", go_back=self._back)
        canvas.baked(self.regions, "backdrop", canvas.rect, None, heading)
        left = canvas.rect.centerx - WIDTH / 2
        rows = FRect(left, 72, 372, canvas.rect.height - 92)
        listed = self._listed()
        shown = self._scroll.fit(int(rows.height // ROW), len(listed))
        for place, index in enumerate(shown):
            self._paint_row(canvas, FRect(rows.x, rows.y + place * ROW, rows.width, ROW - 6), listed[index])
        paint_tabs(
            canvas, FRect(rows.right + 16, 21, 722, 34), fights()[self._chosen].rules, self._show_rules
        )
        self._scroll.draw(canvas, "scroll", FRect(rows.right + 4, rows.y, 4, len(shown) * ROW - 6))
        detail = FRect(rows.right + 16, rows.y, 844, rows.height // ROW * ROW - 6)
        key = self._chosen, self._enemy
        canvas.baked(
            self.regions,
            "detail",
            detail,
            key,
            lambda inner: self._paint_detail(inner, detail),
            floating=True,
        )

    def _paint_row(self, canvas: Canvas, rect: FRect, number: int) -> None:
        fight, chosen = shipped_fight(number), number == self._chosen
        if chosen:
            canvas.panel(rect, GOLD, "#3b3a3c", PANEL, line=2)
        else:
            canvas.panel(rect)
        face = chief_foe(fight)
        portrait(canvas, face, "enemy", FRect(rect.x + 10, rect.y + 8, 40, 40), GOLD if chosen else EDGE)
        canvas.text(
            fight.title.upper(), rect.x + 62, rect.y + 19, 17, GOLD if chosen else TEXT, "display", room=228
        )
        canvas.text(facts(fight), rect.x + 62, rect.y + 39, 14, DIM, room=224)
        if grade := fight.header.difficulty:
            word, color = _GRADES[grade - 1]
            for pip in range(len(_GRADES)):
                at = FRect(rect.right - 72 + pip * 12, rect.y + 13, 9, 12)
                canvas.box(at, color if pip < grade else PANEL, color if pip < grade else EDGE, 2)
            canvas.text(word, rect.right - 43, rect.y + 39, 14, color, "medium", 0.5)
        canvas.targets.append(Target(f"fight:{number}", rect, partial(self._pick, number)))

    def _paint_detail(self, canvas: Canvas, rect: FRect) -> None:
        fight = shipped_fight(self._chosen)
        canvas.panel(rect, cut=0)
        view_module(fight.rules).paint_thumbnail(
            canvas, FRect(rect.x + 12, rect.y + 12, 820, rect.height - 216), fight
        )
        x, y = rect.x + 20, rect.bottom - 196
        width = canvas.text(fight.title.upper(), x, y + 14, 24, TEXT, "display", room=480)
        canvas.text(fight.header.objective, rect.right - 20, y + 15, 16, GOLD, "medium", 1, room=780 - width)
        canvas.paragraph(fight.header.text, x, y + 34, 804, 15, DIM, most=2)
        self._paint_teams(canvas, fight, x, y + 82)
        canvas.text("Opponent", x, rect.bottom - 36, 15, ENEMY, "medium")
        pitch = min(106, 376 / len(LEVELS))
        for column, level in enumerate(LEVELS):
            mark = "check" if level == self._enemy else ""
            command = Command(
                level,
                level.title(),
                partial(self._oppose, level),
                (),
                mark,
                controller_text(fight.rules, "enemy", level),
            )
            at = FRect(x + 72 + column * pitch, rect.bottom - 53, pitch - 6, 34)
            button(canvas, at, command)
            if mark:
                canvas.box(at, edge=GOLD, line=2)
        start = Command("start", "FIGHT", self._start, icon="attack", hint="Enter")
        tip = "Change the teams, who controls them, the options and the seed"
        change = Command("setup", "Set up", self._set_up, ("s",), "sliders", tip)
        button(canvas, FRect(rect.right - 362, rect.bottom - 53, 134, 34), change)
        button(canvas, FRect(rect.right - 216, rect.bottom - 60, 196, 48), start, True, 20)

    def _paint_teams(self, canvas: Canvas, fight: Scenario, x: float, y: float) -> None:
        pitch = min(48, 750 / len(fight.units))
        for side in ("player", "enemy"):
            for unit in (unit for unit in fight.units if unit.side == side):
                at = FRect(x, y, pitch - 7, pitch - 7)
                portrait(canvas, unit.figure, side, at, side_color(side))
                canvas.targets.append(
                    Target(unit.id, at, tip=f"{unit.name}, level {unit.level}", focusable=False)
                )
                x += pitch
            if side == "player":
                canvas.text("VS", x + 20, y + pitch / 2 - 3, 17, DIM, "display", 0.5)
                x += 47

    def _listed(self) -> list[int]:
        return numbers_under(fights()[self._chosen].rules)

    def _show_rules(self, rules: str) -> None:
        self._chosen = numbers_under(rules)[0]
        self.focus, self._scroll.first = f"fight:{self._chosen}", 0

    def _pick(self, number: int) -> None:
        if number == self._chosen:
            self._start()
        self._chosen, self.focus = number, f"fight:{number}"

    def _oppose(self, level: str) -> None:
        self._enemy = level

    def _start(self) -> None:
        self.app.show(BattleScene(self.app, self._fight()))

    def _set_up(self) -> None:
        self.app.show(SetupScene(self.app, self._fight(), from_picker=True))

    def _fight(self) -> Fight:
        return Fight(shipped_fight(self._chosen), enemy=self._enemy)

    def _back(self) -> None:
        self.app.show(TitleScene(self.app))

    def on_key(self, key: str) -> None:
        if key in ("up", "down") and self.focus == f"fight:{self._chosen}":
            listed = self._listed()
            self.focus = f"fight:{listed[(listed.index(self._chosen) + ARROWS[key][1]) % len(listed)]}"
        elif key == "left" and self.focus == LEVELS[0]:
            self.focus = f"fight:{self._chosen}"
        else:
            super().on_key(key)
        if self.focus and self.focus.startswith("fight:"):
            self._chosen = int(self.focus.partition(":")[2])
            self._scroll.reveal(self._listed().index(self._chosen))

    def on_wheel(self, across: int, down: int) -> None:
        self._scroll.by(down)
