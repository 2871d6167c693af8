"""How the fight ended, what each of one team did, and where to go next."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from pygame import FRect

from components.units import Side
from game.battle import Battle
from game.history.branch import Branch
from game.ui import sound
from game.ui.battle.scene import leave
from game.ui.battle.scene.briefing import goals_of
from game.ui.battle.scene.last_falls import LastFalls
from game.ui.battle.scene.verdict import Remark, Verdict, paint_remark
from game.ui.battle.shared.view import BattleView
from game.ui.fight import Fight, side_name, who_plays
from game.ui.host import AppHost, AppScene
from game.ui.kit.canvas import Canvas
from game.ui.kit.figures import Pose
from game.ui.kit.palette import ALARM, ALLY, DIM, EDGE, FAINT, GOLD, MADNESS, PANEL, TEXT, mix, side_color
from game.ui.kit.posing import playing
from game.ui.kit.widgets import Command, button, shadow
from systems.core.events import Damaged, Ended, credited

MOST_SHOWN = 6
_RECORDED = 30
_STATES = {
    "ok": ("Standing", ALLY),
    "dead": ("Fallen", ALARM),
    "dazed": ("Dazed", ALARM),
    "insane": ("Insane", MADNESS),
    "escaped": ("Escaped", ALLY),
    "waiting": ("Never arrived", DIM),
}


def _outcome(winner: str | None, you: Side | None) -> tuple[str, str, str]:
    """The headline, its icon and its colour. `you` is None unless one side alone was a person's."""
    if winner is None:
        return "THE RECORDING ENDS", "log", DIM
    if winner == "draw":
        return "DRAW", "delay", DIM
    if winner == "escaped":
        return (
            "ESCAPED" if you == "player" else "THE HEROES ESCAPE",
            "escape",
            ALARM if you == "enemy" else ALLY,
        )
    if you is None:
        return f"{side_name(winner).upper()} WINS", "trophy", side_color(winner)
    return ("VICTORY", "trophy", GOLD) if winner == you else ("DEFEAT", "skull", ALARM)


class ResultScene(AppScene):
    backdrop = "dimmed"

    def __init__(
        self,
        app: AppHost,
        fight: Fight,
        battle: Battle,
        branch: Branch,
        view: BattleView[Any],
        more: Sequence[Command],
        recorded: Remark | None = None,
    ) -> None:
        super().__init__(app)
        self.recorded = recorded
        # Enter also skips playback, so as the first key here it presses no button.
        self._takes_enter = self._was_enter_spare = False
        events = branch.events if branch.has_recorded_tail else battle.events
        self.winner = next((event.winner for event in events if isinstance(event, Ended)), battle.winner)
        you = fight.humans[0] if len(fight.humans) == 1 else None
        self.headline, self._icon, self._color = _outcome(self.winner, you)
        is_puzzle = fight.scenario.is_puzzle
        if is_puzzle and self.winner == you == "player":
            self.headline = "SOLVED"
        if self.winner not in (None, "draw"):
            sound.play("loss" if you and self._color == ALARM else "win")
        who = () if you == "player" else (who_plays(fight),)
        self._summary = " · ".join((fight.scenario.title, *who, view.summary))
        self.result_notes = view.result_notes()
        self._states = battle.states() | branch.recorded_states
        heroes = (unit.id for unit in branch.units.values() if unit.side == "player" and not unit.npc)
        heroes_stand = any(self._states.get(hero) == "ok" for hero in heroes)
        self.verdict = Verdict(goals_of(fight.scenario), events, self.winner, heroes_stand)
        self.last_falls = LastFalls(view, 180 - self.verdict.height)
        self._dealt: Counter[str] = Counter()
        self._taken: Counter[str] = Counter()
        sides = {unit.id: unit.side for unit in branch.units.values()}
        for event in events:
            if isinstance(event, Damaged) and event.amount > 0:
                lost = -event.hp_change - event.sp_change
                self._taken[event.unit] += lost
                if sides[credited(event)] != sides[event.unit]:
                    self._dealt[credited(event)] += lost
        shown = you or ("enemy" if self.winner == "enemy" else "player")
        team = [unit for unit in branch.units.values() if unit.side == shown and unit.id in self._states]
        # An exported GIF ends on this screen, and must not give away a reinforcement that never came.
        self.team = [unit for unit in team if you or self._states[unit.id] != "waiting"][:MOST_SHOWN] or team[
            :1
        ]
        onward = leave.next_puzzle(app, fight) if is_puzzle else leave.next_fight(app, fight)
        change = () if is_puzzle else (leave.change_setup(app, fight),)
        self._commands = (leave.retry(app, fight), onward, *change, leave.choose_another(app, fight))
        self._more = more
        survived = you is None or you == {"escaped": "player"}.get(self.winner or "", self.winner)
        self._best = self.focus = ("choose" if onward.refusal else "next") if survived else "retry"

    def on_key(self, key: str) -> None:
        is_spare = key == "return" and not self._takes_enter
        self._takes_enter, self._was_enter_spare = True, is_spare
        if not is_spare:
            super().on_key(key)

    def paint(self, canvas: Canvas) -> None:
        word, icon, color = self.headline, self._icon, self._color
        rect = FRect(0, 0, 980, 500 + self.verdict.height + (_RECORDED if self.recorded else 0))
        rect.height += self.last_falls.height
        rect.center = canvas.rect.center
        canvas.panel(rect, color, mix(color, PANEL, 0.8), cut=18, line=2)
        canvas.glow(rect.centerx, rect.y + 58, 150, color, 0.16)
        width = canvas.text(word, rect.centerx + 28, rect.y + 56, 52, color, "display", 0.5, outlined=True)
        canvas.icon(icon, rect.centerx - width / 2 - 6, rect.y + 56, 44, color)
        canvas.text(self._summary, rect.centerx, rect.y + 104, 17, TEXT, align=0.5, room=920)
        self.verdict.paint(canvas, FRect(rect.x + 24, rect.y + 119, rect.width - 48, self.verdict.height))
        if self.recorded:
            line = FRect(rect.x + 24, rect.y + 121 + self.verdict.height, rect.width - 48, _RECORDED - 4)
            paint_remark(canvas, line, self.recorded, 16, True)
        rect = FRect(rect.x, rect.bottom - 500, rect.width, 500)
        self.last_falls.paint(canvas, rect.x + 24, rect.y + 122 - self.last_falls.height, rect.width - 48)
        pitch = min(170, 920 / len(self.team))
        for column, hero in enumerate(self.team):
            x = rect.centerx + (column - (len(self.team) - 1) / 2) * pitch
            state = self._states[hero.id]
            shadow(canvas, x, rect.y + 264, 38)
            pose = Pose(halo=MADNESS if state == "insane" else "")
            if state in ("dead", "dazed"):
                pose = playing(Pose(paint=FAINT, wash=True), "fall", 9)
            elif state == "insane" or hero.side == self.winner:
                pose = playing(pose, "madness" if state == "insane" else "victory", self.age + column * 0.2)
            canvas.figure(hero.figure, x, rect.y + 264, 140, pose)
            canvas.text(hero.name.upper(), x, rect.y + 292, 17, TEXT, "display", 0.5, room=pitch - 8)
            fate, tint = _STATES[state]
            canvas.text(
                self.result_notes.get(hero.id, fate), x, rect.y + 313, 14, tint, "medium", 0.5, pitch - 8
            )
            for row, (label, totals) in enumerate((("Dealt", self._dealt), ("Taken", self._taken))):
                canvas.text(label, x - 42, rect.y + 339 + row * 20, 14, DIM)
                canvas.text(
                    str(totals[hero.id]), x + 42, rect.y + 339 + row * 20, 16, TEXT, "medium", 1, room=50
                )
        canvas.fill(FRect(rect.x + 24, rect.bottom - 120, rect.width - 48, 1), EDGE)
        for column, command in enumerate(self._commands):
            at = FRect(
                rect.centerx + (column - len(self._commands) / 2) * 235 + 4, rect.bottom - 106, 227, 44
            )
            button(canvas, at, command, command.id == self._best, 16)
        if self._was_enter_spare:
            hint = "Press Enter again to go on."
            canvas.text(hint, rect.centerx, rect.bottom - 131, 14, GOLD, "medium", 0.5)
        for column, command in enumerate(self._more):
            x = rect.centerx + (column - len(self._more) / 2) * 188 + 4
            button(canvas, FRect(x, rect.bottom - 52, 180, 34), command)
