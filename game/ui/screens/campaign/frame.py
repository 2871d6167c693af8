"""What surrounds every step of a run: the act's scenery, the header, and the party's cards."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Generic, TypeVar, cast

from pygame import FRect

import assets
from game.campaign.heroes.sheets import hero_unit, sheet_number
from game.campaign.heroes.wounds import points
from game.campaign.model.common import Named
from game.campaign.model.state import BARS, Hero, Step
from game.campaign.run.situation import Option
from game.ui.battle.scene.pause import PauseScene
from game.ui.battle.views import view_module
from game.ui.host import AppScene
from game.ui.kit.campaign_art import paint_art, paint_scenery, paint_thing, paint_vignette, stage_of
from game.ui.kit.campaign_looks import numbers_of
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.page import Passage
from game.ui.kit.palette import ALARM, BUTTON, DIM, EDGE, GOLD, PANEL, TEXT, WOUND
from game.ui.kit.widgets import Command, bar, button, icon_button, keycap, pill, portrait
from game.ui.screens.campaign import words
from game.ui.screens.campaign.effect_panel import paint_effects, read_all
from game.ui.screens.campaign.effects import Effects, rule_sets_of
from game.ui.screens.campaign.panels import (
    paint_aside,
    paint_bar,
    paint_heading,
    paint_lanterns,
    suit_tip,
)
from game.ui.screens.campaign.run import OpenRun
from game.ui.screens.campaign.sheet import SheetScene

S = TypeVar("S", bound=Step)
VIGNETTE = 360
# Of the story's text, where there is room for it.
STORY_SIZE = 19


class RunScene(AppScene, Generic[S]):
    """The whole screen is one cached picture, which a choice clears."""

    def __init__(self, open_run: OpenRun) -> None:
        super().__init__(open_run.app)
        self.open_run, self.journey, self.step = open_run, open_run.journey, cast(S, open_run.journey.step)
        self.campaign, self.heroes = open_run.journey.campaign, open_run.journey.run.heroes
        if (backdrop := self.journey.act.backdrop) in assets.names("themes"):
            self.tune = backdrop
        self.menu = Command("menu", "Menu", self._pause, ("escape",), "more")
        self.ignore_a_late_skip()

    def update_always(self, seconds: float) -> None:
        self.open_run.count_time(seconds)

    def move_focus(self, dx: int, dy: int) -> None:
        """The first arrow key goes to the first thing that can be chosen."""
        open_ids = {option.id for option in self.journey.options() if not option.refusal}
        if not self.focused and (first := next((each for each in self.targets if each.id in open_ids), None)):
            self.focus = first.id
        else:
            super().move_focus(dx, dy)

    def on_shortcut(self, key: str) -> bool:
        is_used = super().on_shortcut(key)
        if key == "return" and not is_used:
            self.toast("Choose first: click one, or use the arrow keys and then Enter")
        return is_used

    def controls(self) -> Sequence[Passage]:
        bars = (Passage(tip, lead=name.upper()) for name, tip in words.BAR_TIPS.items())
        return [*bars, Passage(words.lantern_rule(self.journey.house), lead="Lanterns")]

    def _pause(self) -> None:
        self.app.open(PauseScene(self.app, self.open_run.facts, (), self.open_run.ways_out()))

    @property
    def shown(self) -> object:
        """Whatever else the picture depends on."""
        return None

    def paint(self, canvas: Canvas) -> None:
        canvas.baked(
            self.regions, "screen", canvas.rect, (self.shown, self.open_run.is_saved), self.paint_all
        )

    def paint_all(self, canvas: Canvas) -> None:
        stage = stage_of(canvas)
        paint_scenery(canvas, self.journey.act.backdrop)
        self.paint_step(canvas, self.area(canvas))
        for number in self.journey.party:
            self._paint_card(canvas, FRect(stage.x + 12, stage.y + 54 + number * 165, 252, 159), number)
        self._paint_header(canvas, FRect(stage.x + 12, stage.y + 6, 1256, 40))

    def area(self, canvas: Canvas) -> FRect:
        return FRect(stage_of(canvas).x + 274, stage_of(canvas).y + 54, 994, 654)

    def paint_step(self, canvas: Canvas, area: FRect) -> None:
        raise NotImplementedError

    def _paint_header(self, canvas: Canvas, rect: FRect) -> None:
        journey, y = self.journey, rect.centery
        canvas.panel(rect)
        x = rect.x + 14
        x += canvas.text(journey.act.title.upper(), x, y, 20, TEXT, "display", room=280)
        floors = len(journey.act.floors)
        act, walked = journey.act_number + 1, len(journey.run.trail[-1])
        place = f"Act {act} of {len(journey.acts)} · {walked} of {floors} floors"
        x += 14 + canvas.text(place, x + 14, y + 1, 14, DIM)
        if not self.open_run.is_saved:
            pill(canvas, "NOT SAVED", x + 70, y, WOUND, ALARM, icon="warning")
        keycap(canvas, "Esc", rect.right - 44, y)
        icon_button(canvas, FRect(rect.right - 38, y - 13, 28, 26), self.menu)
        x = rect.right - 92 - paint_lanterns(canvas, journey, rect.right - 92, y)
        paint_art(canvas, "gold", x - 78, y, 28)
        canvas.text(str(journey.run.gold), x - 60, y, 20, GOLD, "display", room=52)
        canvas.tip("purse", FRect(x - 92, y - 14, 84, 28), "Gold\nFor shops, and for some choices.")
        level, cost = journey.profile(0).level, journey.house.exp_a_level
        canvas.text(f"LEVEL {level}", x - 186, y, 17, TEXT, "display", 1)
        bar(canvas, FRect(x - 178, y - 4, 70, 9), self.heroes[0].exp % cost, cost, GOLD)
        tip = f"Level {level}\nThe party shares its EXP, {cost} to a level. Levels bring skills and force."
        canvas.tip("level", FRect(x - 270, y - 14, 164, 28), tip)

    def _paint_card(self, canvas: Canvas, rect: FRect, number: int) -> None:
        hero, profile = self.heroes[number], self.journey.profile(number)
        canvas.panel(rect, EDGE if hero.shares["hp"] else ALARM)
        tip = f"{hero.name}\nOpens the sheet: gear, Tolls, and healing between fights."
        open_sheet = partial(self._open_sheet, number)
        sheet = Command(f"hero:{number}", f"{hero.name}'s sheet", open_sheet, (str(number + 1),), tip=tip)
        canvas.targets.append(sheet.target(rect))
        face = FRect(rect.x + 10, rect.y + 10, 64, 64)
        portrait(canvas, hero.figure, "player", face, faded=not hero.shares["hp"])
        x = rect.x + 84
        canvas.text(hero.name.upper(), x, rect.y + 19, 17, TEXT, "display", room=132)
        keycap(canvas, sheet.key_name, rect.right - 10, rect.y + 19)
        conditions = [profile.file.condition[key] for key in hero.conditions]
        states = ([] if hero.shares["hp"] else ["Dead"]) + [each.name for each in conditions]
        if states:
            canvas.icon("warning", x + 6, rect.y + 38, 13, ALARM)
            text = states[0] + (f" and {len(states) - 1} more" if len(states) > 1 else "")
            canvas.text(text, x + 16, rect.y + 38, 13, ALARM, "medium", room=144)
            if conditions:
                told = (f"{each.name}: {numbers_of(each) or each.text}" for each in conditions)
                tip, at = words.lines("Conditions", *told, words.CURE_RULE), FRect(x, rect.y + 29, 160, 18)
                canvas.targets.append(Target(f"ills:{number}", at, sheet.run, tip=tip, focusable=False))
        else:
            canvas.text(f"{profile.race.name} {profile.calling.name}", x, rect.y + 38, 13, DIM, room=160)
        things = (hero.weapon, hero.suit, *hero.worn.values(), *hero.items[:4])
        for column, key in enumerate(things):
            at = FRect(x + column * min(26, 136 / (len(things) - 1)), rect.y + 49, 25, 25)
            paint_thing(canvas, self.campaign, key, *at.center, 25)
            tip = words.thing_tip(self.campaign, key) if column != 1 else suit_tip(self.journey, hero)
            canvas.targets.append(Target(f"has:{number}:{column}", at, sheet.run, tip=tip, focusable=False))
        maxima, bars = self.bar_sizes(number), self.journey.bars(number)
        for row, name in enumerate(BARS):
            at = FRect(rect.x + 10, rect.y + 81 + row * 18, rect.width - 20, 18)
            most, is_idle = maxima.get(name, bars.maximum(name)), name not in maxima
            paint_bar(canvas, at, name, points(hero.shares[name], most), most, is_idle)
            title = name.upper() + (": not used in this fight" if is_idle else "")
            tip = words.lines(title, words.BAR_TIPS[name], *self._hp_elsewhere(number, name))
            canvas.targets.append(Target(f"{name}:{number}", at, sheet.run, tip=tip, focusable=False))

    def bar_sizes(self, number: int) -> dict[str, int]:
        """Of the bars that count just now. A hero's card dims the others."""
        bars = self.journey.bars(number)
        return {name: bars.maximum(name) for name in BARS}

    def _hp_elsewhere(self, number: int, bar: str) -> Iterator[str]:
        profile = self.journey.profile(number)
        for rules in rule_sets_of(self.journey) if bar == "hp" else ():
            most = sheet_number(hero_unit(profile, rules), rules, "hp")
            yield f"{view_module(rules).TITLE}: {points(profile.hero.shares['hp'], most)}/{most}"

    def _open_sheet(self, number: int) -> None:
        self.app.open(SheetScene(self.open_run, number))

    def option(self, verb: str) -> Option:
        return next(option for option in self.journey.options() if option.verb == verb)

    def paint_place(
        self, canvas: Canvas, area: FRect, picture: str, heroes: Sequence[Hero], other: str | None = None,
        height: float = VIGNETTE,
    ) -> tuple[FRect, FRect]:  # fmt: skip
        """Draws the vignette and two panels. Returns the insides of the one below and the one beside."""
        paint_vignette(canvas, FRect(area.x, area.y, VIGNETTE, height), picture, self.campaign, heroes, other)
        below = FRect(area.x, area.y + height + 8, VIGNETTE, area.height - height - 8)
        beside = FRect(area.x + VIGNETTE + 8, area.y, area.width - VIGNETTE - 8, area.height)
        canvas.panel(below)
        canvas.panel(beside)
        return below.inflate(-32, -24), beside.inflate(-36, -28)

    def paint_outcome(
        self, canvas: Canvas, inside: FRect, title: str, about: Named, effects: Effects
    ) -> None:
        """What something would do, in the panel below the vignette."""
        paint_aside(canvas, inside, title)
        more = read_all(self.app, "effects", about.name, about.text, effects, "i")
        paint_effects(canvas, FRect(inside.x, inside.y + 28, inside.width, inside.height - 28), effects, more)

    def paint_stop_heading(
        self, canvas: Canvas, inside: FRect, key: str, most: int = 4, size: int = 16
    ) -> float:
        """The kind, the title and the text of a stop. Returns where they end."""
        stop, look = self.campaign.stop(key), words.stop_look(self.campaign, key)
        return paint_heading(canvas, inside, *look, stop.title, stop.text, most, size)

    def paint_option(self, canvas: Canvas, rect: FRect, option: Option, tip: str) -> None:
        """The ground of a card that chooses it."""
        canvas.panel(rect, EDGE, PANEL if option.refusal else BUTTON, PANEL, 7)
        canvas.targets.append(self.open_run.target(option, rect, tip))

    def paint_onward(self, canvas: Canvas, inside: FRect, option: Option, primary: bool = True) -> None:
        keys, icon, size = (("return",), "stairs", 17) if primary else ((), "", 16)
        command = self.open_run.command(option, *keys, icon=icon, tip=option.text)
        button(canvas, FRect(inside.right - 260, inside.bottom - 42, 260, 42), command, primary, size)
