"""The full-screen pages of a run: the top of an act, and the ending with the run's statistics."""

from dataclasses import replace
from functools import partial
from math import ceil

from pygame import FRect

from game.campaign.model.state import Arrival, Ending
from game.ui import sound
from game.ui.kit.campaign_art import GHOST, paint_hero, paint_scenery, stage_of
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, DIM, EDGE, GOLD, INK, TEXT
from game.ui.kit.widgets import Command, button, icon_button, portrait
from game.ui.screens.campaign import words
from game.ui.screens.campaign.frame import RunScene
from game.ui.screens.campaign.past_runs import campaign_today, kind_of, remember, still_locked, unlocked_by
from game.ui.screens.campaign.run import OpenRun
from systems.core.text import capitalized, count


def _paint_centred(canvas: Canvas, text: str, x: float, y: float, room: float, size: int) -> None:
    for row, line in enumerate(canvas.wrap(text, room, size)[:6]):
        canvas.text(line, x, y + row * size * 1.4, size, TEXT, align=0.5, outlined=True)


class ArrivalScene(RunScene[Arrival]):
    def paint_all(self, canvas: Canvas) -> None:
        stage, act = stage_of(canvas), self.journey.acts[self.step.act]
        paint_scenery(canvas, act.backdrop)
        canvas.text(
            f"ACT {self.step.act + 1}", stage.centerx, stage.y + 96, 22, GOLD, "display", 0.5, outlined=True
        )
        canvas.text(
            act.title.upper(), stage.centerx, stage.y + 152, 68, TEXT, "display", 0.5, 1100, outlined=True
        )
        _paint_centred(canvas, act.text, stage.centerx, stage.y + 226, 820, 20)
        for number, hero in enumerate(self.heroes):
            x = stage.centerx + (number - (len(self.heroes) - 1) / 2) * 170
            paint_hero(canvas, self.campaign, hero, x, stage.y + 580, 210)
        lanterns = count(self.journey.run.lanterns, "lantern")
        note = (
            "Every wound and Condition is left on the floor above."
            if self.step.act
            else f"You carry {lanterns}. {words.lantern_rule(self.journey.house)}"
        )
        canvas.text(note, stage.centerx, stage.y + 618, 17, GOLD, align=0.5, room=1240, outlined=True)
        onward = self.open_run.command(self.option("onward"), "return", icon="stairs")
        button(canvas, FRect(stage.centerx - 130, stage.y + 646, 260, 46), onward, True, 18)
        icon_button(canvas, FRect(stage.right - 50, stage.y + 13, 28, 26), self.menu)


class EndingScene(RunScene[Ending]):
    def __init__(self, open_run: OpenRun) -> None:
        super().__init__(open_run)
        sound.play("win" if self.step.won else "loss")
        slot_file = open_run.slot.path.name
        self.app.progress.change(lambda progress: remember(progress, self.journey, slot_file))
        self.unlocked = unlocked_by(self.app.progress.now, self.journey)

    def update_always(self, seconds: float) -> None:
        """The run's clock has stopped."""

    def paint_all(self, canvas: Canvas) -> None:
        stage, file, won = stage_of(canvas), self.journey.file, self.step.won
        paint_scenery(canvas, "dawn" if won else "snuffed")
        story = file.won if won else file.lost
        told = FRect(stage.x + 656, stage.y + 24, 600, 108 + 22 * len(canvas.wrap(story, 552, 17)))
        canvas.box(told, INK, radius=8, opacity=0.8)
        title, color = ("THE WAY OUT", GOLD) if won else ("THE LAST LANTERN", ALARM)
        canvas.text(title, told.centerx, told.y + 46, 48, color, "display", 0.5, outlined=True)
        canvas.paragraph(story, told.x + 24, told.y + 88, told.width - 48, 17)
        self._paint_unlocks(canvas, FRect(told.x, told.bottom + 8, told.width, stage.y + 520 - told.bottom))
        for number, hero in enumerate(self.heroes):
            x = told.centerx + (number - (len(self.heroes) - 1) / 2) * 140
            if won:
                paint_hero(canvas, self.campaign, hero, x, stage.y + 690, 170, alive=True)
            else:
                canvas.figure(hero.figure, x, stage.y + 690, 170, GHOST)
        panel = FRect(stage.x + 24, stage.y + 24, 608, 672)
        canvas.panel(panel, color, cut=14)
        inside = panel.inflate(-44, -32)
        self._paint_totals(canvas, inside)
        self._paint_deeds(canvas, FRect(inside.x, inside.y + 262, inside.width, 300))
        start_again = partial(self.app.router.next_run, self.journey, self.open_run.slot)
        again = Command("again", "Descend again", start_again, ("return",), "repeat")
        button(canvas, FRect(inside.right - 260, inside.bottom - 44, 260, 44), again, True, 18)
        back = next(command for command in self.open_run.ways_out() if command.id == "title")
        button(canvas, FRect(inside.x, inside.bottom - 44, 200, 44), replace(back, keys=("escape",)), size=16)

    def _paint_unlocks(self, canvas: Canvas, area: FRect) -> None:
        """What this run has unlocked, or else the next thing to aim for."""
        rows = [(each, f"{kind_of(each)} unlocked", "star", GOLD) for each in self.unlocked] or [
            (each, lack, "lock", DIM)
            for each, lack in still_locked(self.app.progress.now, campaign_today(self.journey))[:1]
        ]
        columns = 1 if len(rows) * 48 <= area.height else 2
        pitch, width = min(48, area.height / max(1, ceil(len(rows) / columns))), (area.width + 6) / columns
        for number, (each, note, icon, color) in enumerate(rows):
            at = FRect(
                area.x + number % columns * width, area.y + number // columns * pitch, width - 6, pitch - 6
            )
            canvas.panel(at, color)
            canvas.icon(icon, at.x + 22, at.centery, 20, color)
            used = canvas.text(
                capitalized(note), at.right - 14, at.centery, 14, color, align=1, room=at.width / 2
            )
            canvas.text(each.name, at.x + 42, at.centery, 18, TEXT, "display", room=at.width - 64 - used)
            canvas.tip(f"unlock:{number}", at, words.lines(each.name, each.text))

    def _paint_totals(self, canvas: Canvas, inside: FRect) -> None:
        journey, totals = self.journey, self.journey.run.totals
        canvas.text(journey.file.title.upper(), inside.x, inside.y + 12, 20, TEXT, "display", room=200)
        canvas.text(self.open_run.facts[1], inside.right, inside.y + 13, 15, DIM, align=1, room=356)
        floors = sum(map(len, journey.run.trail)), sum(map(len, journey.run.map))
        known = sum(hero.uncovered for hero in self.heroes)
        tiles = (
            ("stairs", "Floors", f"{floors[0]} of {floors[1]}"),
            ("star", "Level", journey.profile(0).level),
            ("clock", "Time", words.duration(totals.seconds)),
            ("trophy", "Fights won", f"{totals.won} of {totals.won + totals.lost + totals.escaped}"),
            ("lantern", "Lanterns left", journey.run.lanterns),
            ("coin", "Gold earned", totals.gold),
            ("bell", "Tolls paid", sum(len(hero.tolls) for hero in self.heroes)),
            ("gift", "Gifts", totals.gifts),
            ("eye", "First deaths known", f"{known} of {len(self.heroes)}"),
        )
        for number, (icon, label, value) in enumerate(tiles):
            at = FRect(inside.x + number % 3 * 190, inside.y + 38 + number // 3 * 72, 184, 66)
            canvas.box(at, INK, EDGE, 5, opacity=0.6)
            canvas.icon(icon, at.x + 26, at.centery, 26, GOLD)
            canvas.text(str(value), at.x + 52, at.y + 24, 22, TEXT, "display", room=126)
            canvas.text(label, at.x + 52, at.y + 48, 14, DIM, room=126)

    def _paint_deeds(self, canvas: Canvas, rect: FRect) -> None:
        for column, label in enumerate(("Dealt", "Taken", "Best hit", "Checks", "Deaths")):
            canvas.text(label, rect.x + 262 + column * 75, rect.y + 14, 14, DIM, "medium", 1)
        for row, hero in enumerate(self.heroes):
            y, deeds = rect.y + 60 + row * 64, hero.deeds
            canvas.fill(FRect(rect.x, y - 32, rect.width, 1), EDGE)
            portrait(canvas, hero.figure, "player", FRect(rect.x, y - 24, 48, 48))
            canvas.text(hero.name.upper(), rect.x + 60, y, 17, TEXT, "display", room=140)
            checks = f"{deeds.checks_passed}/{deeds.checks_passed + deeds.checks_failed}"
            for column, value in enumerate((deeds.dealt, deeds.taken, deeds.best_hit, checks, deeds.deaths)):
                canvas.text(str(value), rect.x + 262 + column * 75, y, 18, TEXT, "medium", 1, 58)
            tip = words.lines(hero.name, *(toll.name for toll in self.journey.profile(row).tolls))
            canvas.tip(f"deeds:{row}", FRect(rect.x, y - 24, 200, 48), tip)
