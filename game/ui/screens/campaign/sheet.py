"""A hero's character sheet: the figure in its gear, the stats, and healing between fights."""

from functools import partial
from typing import get_args

from pygame import FRect

from game.campaign.model.perks import Perk
from game.campaign.model.state import BARS
from game.scenario.zobo.models import Slot
from game.ui.host import AppScene
from game.ui.kit.campaign_art import paint_hero, paint_scenery, paint_thing, stage_of
from game.ui.kit.campaign_looks import STAT_ICONS, signed, slot_name
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import ALLY, BUTTON, DIM, EDGE, FAINT, GOLD, INK, PANEL, TEXT
from game.ui.kit.scrolling import ScrollingScene
from game.ui.kit.widgets import Command, button, portrait
from game.ui.screens.campaign import sheet_tabs, words
from game.ui.screens.campaign.effect_panel import EffectsPage
from game.ui.screens.campaign.effects import effects_of_perk
from game.ui.screens.campaign.panels import paint_aside, paint_bar
from game.ui.screens.campaign.run import OpenRun
from systems.zobo.stats import EX_ABOVE, stat_level

_FIELD_ICONS = {"endure": "luck", "field": "recovery", "use": "bag", "carry": "swap"}
_FIELD_ROWS = 10


class SheetScene(ScrollingScene, AppScene):
    def __init__(self, open_run: OpenRun, hero: int) -> None:
        super().__init__(open_run.app)
        self._open_run, self._journey = open_run, open_run.journey
        self.hero, self.tab = hero, next(iter(sheet_tabs.TABS))

    def paint(self, canvas: Canvas) -> None:
        canvas.baked(self.regions, "screen", canvas.rect, self._scroll.first, self._paint_all)

    def _turn_to(self, field: str, value: object) -> None:
        setattr(self, field, value)
        self.regions.clear()

    def _paint_all(self, canvas: Canvas) -> None:
        stage, profile = stage_of(canvas), self._journey.profile(self.hero)
        paint_scenery(canvas, self._journey.act.backdrop)
        head = FRect(stage.x + 12, stage.y + 6, 1256, 56)
        canvas.panel(head)
        x = head.x + 16
        x += canvas.text(profile.hero.name.upper(), x, head.centery, 28, TEXT, "display", room=480)
        who = f"Level {profile.level} {profile.race.name} {profile.calling.name}"
        canvas.text(who, x + 16, head.centery + 2, 17, GOLD, room=340)
        for number, hero in enumerate(self._journey.run.heroes):
            at = FRect(head.right - 346 + number * 50, head.y + 7, 42, 42)
            portrait(canvas, hero.figure, "player", at, GOLD if number == self.hero else EDGE)
            canvas.fill(at, INK, 0.45 if number != self.hero else 0)
            show = partial(self._turn_to, "hero", number)
            turn = Command(f"hero:{number}", hero.name, show, (str(number + 1),), tip=hero.name)
            canvas.targets.append(turn.target(at))
        close = Command("close", "Close", partial(self.app.close, self), ("escape",), "close")
        button(canvas, FRect(head.right - 134, head.y + 11, 122, 34), close)
        self._paint_equipment(canvas, FRect(head.x, head.bottom + 8, 420, 638))
        middle = FRect(head.x + 428, head.bottom + 8, 520, 638)
        canvas.panel(middle)
        self._paint_stats(canvas, middle.inflate(-28, -24))
        for column, (tab, (label, icon, _)) in enumerate(sheet_tabs.TABS.items()):
            command = Command(f"tab:{tab}", label, partial(self._turn_to, "tab", tab), icon=icon)
            button(
                canvas, FRect(middle.x + 14 + column * 124, middle.y + 124, 120, 32), command, tab == self.tab
            )
        sheet_tabs.TABS[self.tab][2](
            canvas, FRect(middle.x + 14, middle.y + 166, 492, 460), self._journey, self.hero, self._explain
        )
        self._paint_field(canvas, FRect(middle.right + 8, middle.y, 300, 638))

    def _explain(self, name: str, rect: FRect, perk: Perk, tip: str) -> Target:
        def show() -> None:
            effects = effects_of_perk(self._journey, self.hero, perk)
            self.app.open(EffectsPage(self.app, perk.name, perk.text, effects))

        return Target(
            name, rect, show, tip=words.lines(tip, "Choose it to see what it does in each rule set.")
        )

    def _gift_target(self, name: str, rect: FRect, key: str) -> Target:
        return self._explain(
            name, rect, self._journey.file.gift[key], words.thing_tip(self._journey.campaign, key)
        )

    def _paint_equipment(self, canvas: Canvas, rect: FRect) -> None:
        campaign, hero = self._journey.campaign, self._journey.run.heroes[self.hero]
        canvas.panel(rect)
        canvas.glow(rect.centerx, rect.y + 290, 170, ALLY, 0.16)
        paint_hero(canvas, campaign, hero, rect.centerx, rect.y + 430, 310)
        for number, slot in enumerate(get_args(Slot)):
            at = FRect(rect.right - 84 if number % 2 else rect.x + 22, rect.y + 14 + number // 2 * 86, 62, 62)
            key = hero.worn.get(slot)
            canvas.box(at, INK, GOLD if key else EDGE, 6, opacity=0.7)
            canvas.text(slot_name(slot), at.centerx, at.bottom + 11, 12, DIM if key else FAINT, align=0.5)
            if key:
                paint_thing(canvas, campaign, key, *at.center, 52)
                canvas.targets.append(self._gift_target(f"worn:{slot}", at, key))
        canvas.text("STORED GIFTS", rect.x + 22, rect.y + 554, 13, GOLD, "display")
        canvas.text("Changed only on receipt or revival", rect.right - 22, rect.y + 554, 13, DIM, align=1)
        canvas.text("" if hero.stored else "None", rect.x + 22, rect.y + 592, 15, FAINT)
        for number, key in enumerate(hero.stored):
            at = FRect(rect.x + 22 + number * min(50, 330 / len(hero.stored)), rect.y + 570, 46, 46)
            paint_thing(canvas, campaign, key, *at.center, 44)
            canvas.targets.append(self._gift_target(f"stored:{key}", at, key))

    def _paint_stats(self, canvas: Canvas, inside: FRect) -> None:
        profile = self._journey.profile(self.hero)
        for column, (stat, what) in enumerate(words.STAT_TIPS.items()):
            at, value = FRect(inside.x + column * 124, inside.y, 120, 76), profile.stat(stat)
            canvas.box(at, INK, EDGE, 5, opacity=0.6)
            canvas.icon(STAT_ICONS[stat], at.x + 16, at.y + 17, 15, GOLD)
            canvas.text(stat.title(), at.x + 30, at.y + 17, 15, TEXT, "medium")
            canvas.text(str(value), at.x + 10, at.y + 50, 28, TEXT, "display", room=58)
            level = "EX" if value > EX_ABOVE else f"Level {stat_level(value)}"
            canvas.text(level, at.right - 8, at.y + 53, 13, DIM, align=1)
            parts = (
                f"{signed(getattr(perk, stat))} {perk.name}" for perk in profile.perks if getattr(perk, stat)
            )
            tip = words.lines(stat.title(), what, f"{profile.hero.stats[stat]} at the start", *parts)
            canvas.targets.append(Target(stat, at, tip=tip))
        figures, line = profile.figures, FRect(inside.x, inside.y + 82, inside.width, 22)
        for column, (key, icon) in enumerate((("might", "sword"), ("guard", "shield"), ("weight", "weight"))):
            canvas.icon(icon, line.x + 16 + column * 124, line.centery, 15, GOLD)
            canvas.text(f"{key.title()} {figures[key]}", line.x + 30 + column * 124, line.centery, 15)
        canvas.targets.append(Target("numbers", line, tip=words.NUMBERS_TIP))

    def _paint_field(self, canvas: Canvas, rect: FRect) -> None:
        canvas.panel(rect)
        inside, bars = rect.inflate(-28, -24), self._journey.bars(self.hero)
        for row, name in enumerate(BARS):
            at = FRect(inside.x, inside.y + row * 24, inside.width, 22)
            paint_bar(canvas, at, name, bars.value(name), bars.maximum(name))
        options, top = self._journey.field_options(self.hero), inside.y + 134
        closed = "" if options else "Nothing can be done for this hero just now."
        paint_aside(canvas, FRect(inside.x, top - 28, inside.width, 100), "Between fights", closed)
        for row, number in enumerate(self._scroll.fit(_FIELD_ROWS, len(options))):
            option, at = options[number], FRect(inside.x, top + row * 48, inside.width, 44)
            color = FAINT if option.refusal else TEXT
            canvas.panel(at, EDGE, PANEL if option.refusal else BUTTON, PANEL, 6)
            if option.verb in ("use", "carry"):
                paint_thing(canvas, self._journey.campaign, option.subject, at.x + 22, at.centery, 30)
            else:
                canvas.icon(
                    _FIELD_ICONS[option.verb], at.x + 22, at.centery, 20, FAINT if option.refusal else ALLY
                )
            canvas.text(option.label, at.x + 44, at.y + 14, 15, color, "medium", room=at.width - 52)
            canvas.text(
                option.text, at.x + 44, at.y + 31, 13, FAINT if option.refusal else DIM, room=at.width - 52
            )
            canvas.targets.append(self._open_run.target(option, at, words.lines(option.label, option.text)))
        self._scroll.draw(canvas, "field", FRect(inside.right + 4, top, 5, _FIELD_ROWS * 48 - 4))
