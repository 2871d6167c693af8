"""Choosing one of the shipped fights."""

from functools import cache, partial

from pygame import FRect

from game.ai import LEVELS
from game.scenario.load import load_scenario
from game.scenario.scenario import Scenario
from game.scenario.shipped import listings
from game.ui.app import App
from game.ui.battle_view import view_module
from game.ui.fight import Fight
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import DIM, EDGE, ENEMY, GOLD, PANEL, TEXT, side_color
from game.ui.kit.scene import ARROWS, Scene
from game.ui.kit.widgets import Command, Scroll, button, portrait
from game.ui.scenes.backdrop import paint_backdrop
from game.ui.scenes.battle import BattleScene
from game.ui.scenes.title import TitleScene

ROW = 62


@cache
def fight_names() -> list[str]:
    return [listing.name for listing in listings() if listing.kind == "fight"]


@cache
def shipped_fight(number: int) -> Scenario:
    return load_scenario(fight_names()[number])


def open_shipped(app: App, number: int, enemy: str = "normal") -> None:
    app.show(BattleScene(app, Fight(shipped_fight(number), enemy=enemy)))


def number_of(scenario: Scenario) -> int | None:
    """Where a fight is among the shipped ones. A user's file of the same name is not."""
    is_shipped = scenario.name in fight_names() and scenario.document.origin.source.name == scenario.name
    return fight_names().index(scenario.name) if is_shipped else None


class PickerScene(Scene):
    def __init__(self, app: App, chosen: int = 0, enemy: str = "normal") -> None:
        super().__init__(app)
        self._fights = [shipped_fight(number) for number in range(len(fight_names()))]
        self._chosen, self._enemy = chosen, enemy
        self._scroll = Scroll()
        self.focus = f"fight:{chosen}"

    def paint(self, canvas: Canvas) -> None:
        canvas.baked(self.regions, "backdrop", canvas.rect, None, self._paint_backdrop)
        left = canvas.rect.centerx - 616
        rows = FRect(left, 72, 372, canvas.rect.height - 92)
        listed = self._listed()
        shown = self._scroll.fit(int(rows.height // ROW), len(listed))
        for place, index in enumerate(shown):
            self._paint_row(canvas, FRect(rows.x, rows.y + place * ROW, rows.width, ROW - 6), listed[index])
        for column, rules in enumerate(dict.fromkeys(fight.rules for fight in self._fights)):
            tab = FRect(rows.right + 16 + column * 166, 21, 160, 34)
            command = Command(
                f"rules:{rules}",
                view_module(rules).TITLE,
                partial(self._show_rules, rules),
                (str(column + 1),),
            )
            button(canvas, tab, command, primary=rules == self._fights[self._chosen].rules, size=16)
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

    def _paint_backdrop(self, canvas: Canvas) -> None:
        paint_backdrop(canvas)
        canvas.fill(canvas.rect, "#05060c", 0.66)
        canvas.text("CHOOSE A FIGHT", canvas.rect.centerx - 614, 38, 28, TEXT, "display")
        back = Command("back", "Back", lambda: self.app.show(TitleScene(self.app)), ("escape",))
        button(canvas, FRect(canvas.rect.centerx + 506, 21, 110, 34), back)

    def _paint_row(self, canvas: Canvas, rect: FRect, number: int) -> None:
        fight, chosen = self._fights[number], number == self._chosen
        if chosen:
            canvas.panel(rect, GOLD, "#3b3a3c", PANEL, line=2)
        else:
            canvas.panel(rect)
        foes = [unit for unit in fight.units if unit.side == "enemy"]
        face = max(foes, key=lambda unit: unit.level).figure
        portrait(canvas, face, "enemy", FRect(rect.x + 10, rect.y + 8, 40, 40), GOLD if chosen else EDGE)
        canvas.text(
            fight.title.upper(), rect.x + 62, rect.y + 19, 17, GOLD if chosen else TEXT, "display", room=270
        )
        teams = f"{len(fight.units) - len(foes)} against {len(foes)}"
        facts = (fight.header.place, teams, "Guided" if fight.header.guide else "")
        canvas.text(" · ".join(filter(None, facts)), rect.x + 62, rect.y + 39, 14, DIM, room=290)
        canvas.targets.append(Target(f"fight:{number}", rect, partial(self._pick, number)))

    def _paint_detail(self, canvas: Canvas, rect: FRect) -> None:
        fight = self._fights[self._chosen]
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
        for column, level in enumerate(LEVELS):
            mark = "check" if level == self._enemy else ""
            command = Command(
                level,
                level.title(),
                partial(self._oppose, level),
                (),
                mark,
                view_module(fight.rules).OPPONENTS.get(level, "Monsters act at random."),
            )
            at = FRect(x + 76 + column * 106, rect.bottom - 53, 100, 34)
            button(canvas, at, command)
            if mark:
                canvas.box(at, edge=GOLD, line=2)
        start = Command("start", "FIGHT", self._start, icon="attack", hint="Enter")
        button(canvas, FRect(rect.right - 260, rect.bottom - 62, 240, 48), start, True, 20)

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
        rules = self._fights[self._chosen].rules
        return [number for number, fight in enumerate(self._fights) if fight.rules == rules]

    def _show_rules(self, rules: str) -> None:
        self._chosen = next(number for number, fight in enumerate(self._fights) if fight.rules == rules)
        self.focus, self._scroll.first = f"fight:{self._chosen}", 0

    def _pick(self, number: int) -> None:
        if number == self._chosen:
            self._start()
        self._chosen, self.focus = number, f"fight:{number}"

    def _oppose(self, level: str) -> None:
        self._enemy = level

    def _start(self) -> None:
        open_shipped(self.app, self._chosen, self._enemy)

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
