"""A check, die by die."""

from pygame import FRect

from game import settings
from game.campaign.heroes.checks import SIDES, score
from game.campaign.model.state import Rolled
from game.campaign.run.visits import attempt
from game.ui import sound
from game.ui.battle.shared.dice import TUMBLE_TIME, paint_bands, paint_die, read_faces
from game.ui.kit.campaign_looks import CHECK_ICONS, VERDICTS, die_color, signed
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, ALLY, DAMAGE, DIM, EDGE, INK, TEXT
from game.ui.kit.widgets import Command, button
from game.ui.screens.campaign.frame import VIGNETTE, RunScene
from game.ui.screens.campaign.panels import paint_bar, paint_heading
from game.ui.screens.campaign.run import OpenRun
from game.ui.screens.campaign.visit import paint_odds
from game.ui.window.frame_rate import FPS

BEAT, IN_A_ROW = 1.0, 8


class CheckScene(RunScene[Rolled]):
    def __init__(self, open_run: OpenRun) -> None:
        super().__init__(open_run)
        self._place = self.campaign.encounter(self.step.stop)
        self._tried = attempt(self.journey, self.step.stop, self.step.choice, self.step.hero)
        self._time = -0.3

    @property
    def landed(self) -> int:
        return max(0, min(len(self.step.dice), int((self._time - TUMBLE_TIME) // BEAT) + 1))

    @property
    def is_over(self) -> bool:
        return self.landed == len(self.step.dice)

    @property
    def shown(self) -> object:
        return self.landed

    @property
    def frame_rate(self) -> int:
        return 0 if self.is_over else FPS

    def update(self, seconds: float) -> None:
        super().update(seconds)
        thrown, landed = self._time // BEAT, self.landed
        self._time += seconds * settings.current.animation_speed
        if self.landed > landed:
            sound.play("success" if self.step.dice[self.landed - 1].passed else "failure")
            self.regions.clear()
            self.ignore_a_late_skip()
        elif self._time // BEAT > thrown and not self.is_over:
            sound.play("roll")

    def _skip(self) -> None:
        self._time = len(self.step.dice) * BEAT
        self.regions.clear()

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        if not self.is_over and self._time >= 0:
            number, since = divmod(self._time, BEAT)
            die, area = self.step.dice[int(number)], self.area(canvas)
            at = (area.x + VIGNETTE + area.right) / 2, area.bottom - 116
            paint_die(canvas, at, 104, SIDES, str(die.face), die_color(die), since)

    def paint_step(self, canvas: Canvas, area: FRect) -> None:
        place, tried, hero = self._place, self._tried, self.heroes[self.step.hero]
        below, beside = self.paint_place(canvas, area, place.picture, [hero], place.figure)
        paint_odds(canvas, below, hero.name, tried)
        kind, dice = tried.check.kind, self.step.dice[: self.landed]
        label = place.choices[self.step.choice].label
        paint_heading(canvas, beside, f"{kind} check", CHECK_ICONS[kind], DIM, label, "")
        reading = read_faces(
            "", SIDES, lambda face: ("Passes", ALLY) if face >= tried.needed else ("Fails", ALARM)
        )
        face = dice[-1].face if dice else None
        paint_bands(canvas, FRect(beside.x, beside.y + 64, beside.width, 40), reading.bands, face)
        passes, fails = score(dice)
        _paint_track(canvas, beside.x, beside.y + 138, "Passed", passes, tried.check.successes, "check", ALLY)
        _paint_track(canvas, beside.x, beside.y + 182, "Failed", fails, tried.check.failures, "close", ALARM)
        tray = FRect(beside.x, beside.y + 214, beside.width, 200)
        canvas.box(tray, INK, EDGE, 8, opacity=0.6)
        for number, die in enumerate(dice):
            x, color = tray.x + (number % IN_A_ROW + 0.5) * tray.width / IN_A_ROW, die_color(die)
            y = tray.y + 42 + number // IN_A_ROW * 98
            paint_die(canvas, (x, y), 68, SIDES, str(die.face), color)
            working = f"{die.face + tried.bonus} {'>' if die.passed else '≤'} {tried.check.difficulty}"
            canvas.text("Again" if die.void else working, x, y + 44, 14, color, "medium", 0.5, 70)
        for row, (name, value) in enumerate(zip(("hp", "sp"), tried.bars_after(fails), strict=True)):
            at = FRect(beside.x, beside.y + 428 + row * 22, beside.width, 20)
            paint_bar(canvas, at, name, value, tried.maxima[row])
        if tried.danger and dice and not (dice[-1].passed or dice[-1].void):
            x, y, color = area.x + VIGNETTE * 0.29, area.y + VIGNETTE * 0.38, DAMAGE[tried.danger.color]
            canvas.text(signed(-tried.harm), x, y, 36, color, "display", 0.5, outlined=True)
        if verdict := tried.verdict(dice):
            word, icon, color = VERDICTS[verdict]
            width = canvas.text(
                word.upper(), beside.centerx + 24, beside.y + 524, 44, color, "display", 0.5, outlined=True
            )
            canvas.icon(icon, beside.centerx - width / 2 - 6, beside.y + 524, 38, color)
            self.paint_onward(canvas, beside, self.option("onward"))
        else:
            skip = Command("skip", "Show every die", self._skip, ("return",), "skip")
            button(canvas, FRect(beside.right - 260, beside.bottom - 42, 260, 42), skip, size=16)


def _paint_track(
    canvas: Canvas, x: float, y: float, label: str, count: int, needed: int, icon: str, color: str
) -> None:
    canvas.text(f"{label} {count} of {needed}", x, y, 18, TEXT, "display")
    for pip in range(needed):
        canvas.disc(x + 170 + pip * 42, y, 17, color if pip < count else INK, color, 2)
        if pip < count:
            canvas.icon(icon, x + 170 + pip * 42, y, 20, INK)
