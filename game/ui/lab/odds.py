"""The win rate from a run of fights in the background, and the overlays."""

from collections.abc import Hashable
from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect

from game.lab.batches import Matchup, Players
from game.lab.contenders import Contender
from game.lab.crews import Workers, cores
from game.lab.estimates import quantile, wilson
from game.lab.simulation import Simulation, Trial
from game.scenario.mistakes import ScenarioError
from game.ui.battle_view import Overlay, view_module
from game.ui.fight import HUMAN
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import ALARM, ALLY, BACKGROUND, DIM, EDGE, ENEMY, FAINT, GOLD, INK, TEXT, mix
from game.ui.kit.toggles import tick_box
from game.ui.kit.widgets import Command, button
from game.ui.lab.tabs import Tab, paint_heading
from game.ui.lab.words import outcome

if TYPE_CHECKING:
    from game.ui.lab.dock import LabDock

FIGHTS = 200


class OddsTab(Tab):
    name, icon = "Odds", "luck"

    def __init__(self, dock: "LabDock") -> None:
        super().__init__(dock)
        self.trial: Trial | None = None
        self._running: Simulation | None = None
        self._of: object = None
        self._problem = ""

    def _start(self) -> None:
        fight = self.dock.fight.fight
        levels = (Contender("normal" if who == HUMAN else who) for who in (fight.player, fight.enemy))
        matchup = Matchup.of(fight.scenario, Players(next(levels), next(levels), fight.nodes))
        # One core is left to the window.
        self._running = Simulation([matchup], range(FIGHTS), Workers(max(1, min(8, cores() - 1))))
        self.trial, self._of, self._problem = self._running.trials[0], fight.scenario, ""

    @property
    def is_busy(self) -> bool:
        return self._running is not None

    def close(self) -> None:
        if self._running:
            self._running.close()
        self._running = None

    def update(self) -> None:
        scene = self.dock.fight
        if self.trial and self._of is not scene.fight.scenario:
            self.close()
            self.trial, scene.heat = None, {}
        if self._running and self.trial:
            try:
                self._running.poll(0)
            except ScenarioError as error:
                self._problem = error.mistakes[0].message
            scene.heat = self.trial.tally.heat
            if self._problem or self._running.finished:
                self.close()

    def key(self) -> Hashable:
        scene = self.dock.fight
        return self.trial and self.trial.played, self._running is None, scene.overlays, scene.fight.scenario

    def paint(self, canvas: Canvas, rect: FRect) -> None:
        if self._running:
            command = Command("stop", "Stop", self.close, icon="close")
        else:
            tip = "The AIs below play this fight from its start, on many seeds. Normal plays for a person."
            command = Command("run-many", f"Run {FIGHTS} fights", self._start, icon="dice", tip=tip)
        button(canvas, FRect(rect.x, rect.y + 2, rect.width, 36), command, not self._running, 16)
        area = FRect(rect.x, rect.y + 50, rect.width, 214)
        if self._problem:
            canvas.paragraph(self._problem, area.x, area.y, area.width, 14, ALARM, most=8)
        elif self.trial and self.trial.played:
            _paint_result(canvas, area, self.trial)
        else:
            note = (
                "Starting…"
                if self._running
                else "Is it fair? The win rate fills in here while you go on watching."
            )
            _paint_rate(canvas, area, "?%", "", FAINT)
            canvas.box(FRect(area.x, area.y + 52, area.width, 16), BACKGROUND, FAINT, dashed=True)
            canvas.paragraph(note, area.x, area.y + 82, area.width, 15, DIM)
        paint_heading(canvas, "Overlays", rect, area.bottom + 16)
        for number, overlay in enumerate(view_module(self.dock.fight.fight.scenario.rules).OVERLAYS):
            row, lit = (
                FRect(rect.x, area.bottom + 30 + number * 30, rect.width, 28),
                overlay.id in self.dock.fight.overlays,
            )
            tick_box(canvas, row.x + 11, row.centery, lit, radius=9 if overlay.group else 3)
            canvas.text(overlay.label, row.x + 30, row.centery, 15, TEXT, "medium", room=row.width - 32)
            canvas.targets.append(
                Target(f"overlay:{overlay.id}", row, partial(self._toggle, overlay), tip=overlay.tip)
            )

    def _toggle(self, overlay: Overlay) -> None:
        scene = self.dock.fight
        rivals = {
            o.id
            for o in view_module(scene.fight.scenario.rules).OVERLAYS
            if o.group and o.group == overlay.group
        }
        scene.overlays = (scene.overlays - (rivals - {overlay.id})) ^ {overlay.id}
        if overlay.needs_run and overlay.id in scene.overlays and self.trial is None:
            self._start()


def _paint_rate(canvas: Canvas, area: FRect, rate: str, margin: str, color: str) -> None:
    x = area.x + canvas.text(rate, area.x, area.y + 20, 40, color, "display") + 10
    canvas.text("player side wins", x, area.y + (12 if margin else 21), 15, TEXT, "medium")
    canvas.text(margin, x, area.y + 30, 14, DIM, room=area.right - x)


def _paint_result(canvas: Canvas, area: FRect, trial: Trial) -> None:
    tally, rate, players = trial.tally, trial.win_rate, trial.matchup.players
    low, high = wilson(rate, tally.battles)
    _paint_rate(canvas, area, f"{rate:.0%}", f"{low:.0%} to {high:.0%}, 19 times in 20", ALLY)
    scale = FRect(area.x, area.y + 52, area.width, 16)
    canvas.box(scale, mix(ENEMY, INK, 0.6), ENEMY, 0)
    canvas.fill(FRect(scale.x, scale.y, scale.width * rate, scale.height), ALLY)
    canvas.box(
        FRect(scale.x + scale.width * low, scale.centery - 3, scale.width * (high - low), 6), INK, TEXT
    )
    canvas.fill(FRect(scale.centerx - 1, scale.y - 3, 2, scale.height + 6), TEXT)
    rows = [(outcome(winner)[0], str(count)) for winner, count in tally.wins.most_common()]
    rows.append(("Median length", f"{quantile(tally.lengths, 0.5)} {trial.matchup.reader.round_word}s"))
    for number, (name, value) in enumerate(rows):
        canvas.text(name, area.x, area.y + 88 + number * 19, 14, DIM)
        canvas.text(value, area.right, area.y + 88 + number * 19, 14, TEXT, "medium", 1)
    progress = FRect(area.x, area.bottom - 24, area.width, 3)
    canvas.fill(progress, EDGE)
    canvas.fill(FRect(progress.topleft, (area.width * trial.played / FIGHTS, 3)), GOLD)
    who = f"{trial.played} of {FIGHTS}: {players.player.name} AI against {players.enemy.name} AI"
    canvas.text(who, area.x, area.bottom - 10, 14, DIM, room=area.width)
