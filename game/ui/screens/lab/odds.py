"""The win rate from a run of fights in the background, its reasons, and the overlays."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from pygame import FRect

from game.errors import ScenarioError
from game.lab.batches import Players
from game.lab.contenders import Contender
from game.lab.estimates import quantile, wilson
from game.lab.simulation import MatchupRun, Simulation
from game.lab.skill import HARD_BATTLES, SKILLS, with_skill
from game.lab.tally import Tally
from game.platform.executor import Workers, cores
from game.ui.battle.shared.view import Overlay
from game.ui.battle.views import view_module
from game.ui.fight import HUMAN
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import ALARM, ALLY, BACKGROUND, DIM, EDGE, ENEMY, FAINT, GOLD, INK, TEXT, mix
from game.ui.kit.toggles import chip, tick_box
from game.ui.kit.widgets import Command, button
from game.ui.screens.lab.comparison import ROW, paint_version
from game.ui.screens.lab.reasons import PITCH, Reason, paint_reason, reasons
from game.ui.screens.lab.skills import paint_skills
from game.ui.screens.lab.tabs import Lab, Tab, paint_heading
from game.ui.screens.lab.versions import Version
from game.ui.screens.lab.words import outcome
from systems.core.text import count

FIGHTS = 200
PANES = ("Why", "Skill", "Versions")
# Always the same one, since the overlay works its marks out again for each new one.
_NO_HEAT = Tally().heat


class OddsTab(Tab):
    name, icon = "Odds", "luck"

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._running: Simulation | None = None
        # The version and the AIs that are shown.
        self._of: tuple[Version, Players] | None = None
        self._problem = ""
        self._pane = PANES[0]
        # Kept for scrolling, with the tally that they are of.
        self._reasons: tuple[Tally | None, list[Reason]] = None, []

    @property
    def _players(self) -> Players:
        fight = self.lab.fight.fight
        player, enemy = (Contender("normal" if who == HUMAN else who) for who in (fight.player, fight.enemy))
        return Players(player, enemy, fight.nodes)

    @property
    def _version(self) -> Version:
        return self.lab.lab_notes.version_of(self.lab.fight.fight.scenario)

    @property
    def trial(self) -> MatchupRun | None:
        return self._version.trials.get(self._players)

    def _unrun(self) -> list[Version]:
        """A change means little without the first version's rate beside it."""
        wanted = dict.fromkeys((self._version, self.lab.lab_notes.versions[0]))
        trials = ((version, version.trials.get(self._players)) for version in wanted)
        return [version for version, trial in trials if not trial or trial.played < FIGHTS]

    @property
    def _skills(self) -> dict[str, MatchupRun]:
        trials = {level: self._version.trials.get(with_skill(self._players, level)) for level in SKILLS}
        return {level: trial for level, trial in trials.items() if trial}

    def _unrun_skills(self) -> list[str]:
        done = {level for level, trial in self._skills.items() if trial.played == trial.wanted}
        return [level for level in SKILLS if level not in done]

    def _start(self) -> None:
        self._run([(version, self._players, FIGHTS) for version in self._unrun()])

    def _compare_skills(self) -> None:
        runs = []
        for level in self._unrun_skills():
            players = with_skill(self._players, level)
            is_short = level == "hard" and players != self._players
            runs.append((self._version, players, HARD_BATTLES if is_short else FIGHTS))
        self._run(runs)

    def _run(self, runs: Sequence[tuple[Version, Players, int]]) -> None:
        self.close()
        if runs:
            # One core is left to the window.
            self._running = Simulation([], range(FIGHTS), Workers(max(1, min(8, cores() - 1))))
            for version, players, fights in runs:
                version.trials[players] = self._running.add(replace(version.matchup, players=players), fights)
        self._of, self._problem = (self._version, self._players), ""

    @property
    def is_busy(self) -> bool:
        return self._running is not None

    def close(self) -> None:
        if self._running:
            self._running.close()
        self._running = None

    def update(self) -> None:
        if self._of != (shown := (self._version, self._players)):
            mods_changed = self._of is not None and self._of[0].scenario.mods != shown[0].scenario.mods
            was_wanted = bool(self._running or self._problem)
            is_new = self._of is None or self._of[0] is not shown[0]
            self._of, self._problem = shown, ""
            if is_new and len(self.lab.lab_notes.versions) > 1:
                self._show("Versions")
            if self._running and not any(trial is self.trial for trial in self._running.trials):
                self.close()
            if mods_changed and was_wanted:
                self._start()
        if self._running:
            try:
                self._running.poll(0)
            except ScenarioError as error:
                first = error.mistakes[0]
                in_a_mod = first.file.endswith(".py")
                self._problem = str(first._replace(file=Path(first.file).name)) if in_a_mod else first.message
            if self._problem or self._running.finished:
                self.close()
        self.lab.fight.heat = trial.tally.heat if (trial := self.trial) else _NO_HEAT

    def _show(self, pane: str) -> None:
        later = len(self.lab.lab_notes.versions) - self._version.number
        self._pane, self.scroll.first = pane, later - 1 if pane == "Versions" else 0

    def key(self) -> Hashable:
        progress = self._running and self._running.progress
        return self._of, progress, self._problem, self._pane, self.lab.fight.overlays

    def _run_button(self) -> Command:
        if self._running:
            return Command("stop", "Stop", self.close, icon="close")
        unrun = self._unrun()
        label = "Run this and version 1" if len(unrun) > 1 else f"Run {FIGHTS} fights"
        tip = f"The AIs below play this fight from its start, on {FIGHTS} seeds. Normal plays for a person."
        refusal = "" if unrun else "the same seeds would give the same result; change the fight or an AI"
        return Command("run-many", label, self._start, icon="dice", tip=tip, refusal=refusal)

    def paint(self, canvas: Canvas, rect: FRect) -> None:
        button(canvas, FRect(rect.x, rect.y + 2, rect.width, 36), self._run_button(), not self._running, 16)
        area = FRect(rect.x, rect.y + 50, rect.width, 204)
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
        overlays = view_module(self.lab.fight.fight.scenario.rules).OVERLAYS
        foot = rect.bottom - 28 * -(-len(overlays) // 2)
        pitch = (rect.width + 4) / len(PANES)
        for number, name in enumerate(PANES):
            cell = FRect(rect.x + number * pitch, area.bottom + 4, pitch - 4, 24)
            chip(canvas, Target(f"pane:{name}", cell, partial(self._show, name)), name, name == self._pane)
        painters = self._paint_why, self._paint_skills, self._paint_versions
        pane = FRect(rect.x, area.bottom + 34, rect.width, foot - area.bottom - (56 if overlays else 34))
        painters[PANES.index(self._pane)](canvas, pane)
        self._paint_overlays(canvas, FRect(rect.x, foot, rect.width, rect.bottom - foot), overlays)

    def _paint_why(self, canvas: Canvas, rect: FRect) -> None:
        if not (trial := self.trial) or not trial.played:
            note = "A run shows here what ended the fights, what came about in them, and what did the damage."
            canvas.paragraph(note, rect.x, rect.y + 2, rect.width, 14, DIM)
            return
        if self._reasons[0] is not trial.tally:
            self._reasons = trial.tally, reasons(trial)
        listed = self._reasons[1]
        for number, row in self.scroll.rows(rect, PITCH, len(listed), 2):
            paint_reason(canvas, row, number, listed[number])
        self.paint_scroll(canvas, rect)

    def _paint_skills(self, canvas: Canvas, rect: FRect) -> None:
        paint_skills(canvas, rect, self._skills)
        if self._unrun_skills() and not self._running:
            tip = f"Hard is slow, so it plays only {HARD_BATTLES} of the {FIGHTS} seeds."
            compare = Command(
                "compare-skills", "Compare the levels", self._compare_skills, icon="dice", tip=tip
            )
            button(canvas, FRect(rect.x, rect.bottom - 30, rect.width, 30), compare)

    def _paint_versions(self, canvas: Canvas, rect: FRect) -> None:
        versions = self.lab.lab_notes.versions
        if len(versions) == 1:
            note = "Change the fight in the editor (F5) and run it again. The win rates are compared here."
            canvas.paragraph(note, rect.x, rect.y + 2, rect.width, 14, DIM)
            return
        for place, number in enumerate(self.scroll.fit(int((rect.height + 4) // ROW), len(versions))):
            version, row = versions[-1 - number], FRect(rect.x, rect.y + place * ROW, rect.width, ROW - 4)
            lit = version is self._version
            paint_version(canvas, row, version, versions[0], self._players, FIGHTS, lit, self._switch_to)
        self.paint_scroll(canvas, rect)

    def _switch_to(self, version: Version) -> None:
        scene, version_of = self.lab.fight, self.lab.lab_notes.version_of
        branches = [branch for branch in scene.tree.branches if version_of(branch.scenario) is version]
        if branches and version is not self._version:
            scene.replay.switch_to(branches[-1])

    def _paint_overlays(self, canvas: Canvas, rect: FRect, overlays: Sequence[Overlay]) -> None:
        paint_heading(canvas, "Overlays", rect, rect.y - 10)
        for number, overlay in enumerate(overlays):
            column, line = divmod(number, round(rect.height / 28))
            row = FRect(rect.x + column * rect.width / 2, rect.y + 2 + line * 28, rect.width / 2, 26)
            lit = overlay.id in self.lab.fight.overlays
            tick_box(canvas, row.x + 11, row.centery, lit, radius=9 if overlay.group else 3)
            canvas.text(overlay.label, row.x + 27, row.centery, 15, TEXT, "medium", room=row.width - 29)
            canvas.targets.append(
                Target(f"overlay:{overlay.id}", row, partial(self._toggle, overlay), tip=overlay.tip)
            )

    def _toggle(self, overlay: Overlay) -> None:
        scene = self.lab.fight
        overlays = view_module(scene.fight.scenario.rules).OVERLAYS
        rivals = {each.id for each in overlays if each.group and each.group == overlay.group}
        scene.overlays = (scene.overlays - (rivals - {overlay.id})) ^ {overlay.id}
        if overlay.needs_run and overlay.id in scene.overlays and self.trial is None:
            self._start()


def _paint_rate(canvas: Canvas, area: FRect, rate: str, margin: str, color: str) -> None:
    x = area.x + canvas.text(rate, area.x, area.y + 20, 40, color, "display") + 10
    canvas.text("player side wins", x, area.y + (12 if margin else 21), 15, TEXT, "medium")
    canvas.text(margin, x, area.y + 30, 14, DIM, room=area.right - x)


def _paint_result(canvas: Canvas, area: FRect, trial: MatchupRun) -> None:
    tally, rate, players = trial.tally, trial.win_rate, trial.matchup.players
    low, high = wilson(rate, tally.battles)
    _paint_rate(canvas, area, f"{rate:.0%}", f"likely {low:.0%} to {high:.0%}", ALLY)
    scale = FRect(area.x, area.y + 52, area.width, 16)
    canvas.box(scale, mix(ENEMY, INK, 0.6), ENEMY, 0)
    canvas.fill(FRect(scale.x, scale.y, scale.width * rate, scale.height), ALLY)
    canvas.box(
        FRect(scale.x + scale.width * low, scale.centery - 3, scale.width * (high - low), 6), INK, TEXT
    )
    canvas.fill(FRect(scale.centerx - 1, scale.y - 3, 2, scale.height + 6), TEXT)
    rows = [(outcome(winner)[0], str(fights)) for winner, fights in tally.wins.most_common()]
    word = trial.matchup.reader.round_word
    decided = f"; decided in {word} {quantile(tally.decided, 0.5)}" if tally.decided else ""
    rows.append(("Median", count(quantile(tally.lengths, 0.5), word) + decided))
    for number, (name, value) in enumerate(rows):
        canvas.text(name, area.x, area.y + 85 + number * 18, 14, DIM)
        canvas.text(value, area.right, area.y + 85 + number * 18, 14, TEXT, "medium", 1)
    line = FRect(area.x, area.y + 76 + (len(rows) - 1) * 18, area.width, 18)
    canvas.tip("decided", line, "A fight is decided once its winner leads for good, in HP or in objectives.")
    progress = FRect(area.x, area.bottom - 24, area.width, 3)
    canvas.fill(progress, EDGE)
    canvas.fill(FRect(progress.topleft, (area.width * trial.played / FIGHTS, 3)), GOLD)
    who = f"{trial.played} of {FIGHTS}: {players.player.name} AI against {players.enemy.name} AI"
    canvas.text(who, area.x, area.bottom - 10, 14, DIM, room=area.width)
