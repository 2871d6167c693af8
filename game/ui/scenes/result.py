"""How the fight ended, what each hero did, and where to go next."""

from collections import Counter

from pygame import FRect

from game.battle import Battle
from game.ui.app import App
from game.ui.battle_view import BattleView
from game.ui.fight import Fight
from game.ui.kit.canvas import Canvas
from game.ui.kit.figures import Pose
from game.ui.kit.palette import ALARM, ALLY, DIM, EDGE, FAINT, GOLD, MADNESS, PANEL, TEXT, mix
from game.ui.kit.scene import Scene
from game.ui.kit.widgets import Command, button, shadow
from game.ui.scenes import leave
from systems.core.events import Damaged

MOST_SHOWN = 6
_OUTCOMES = {
    "player": ("VICTORY", "trophy", GOLD),
    "enemy": ("DEFEAT", "skull", ALARM),
    "escaped": ("ESCAPED", "escape", ALLY),
    "draw": ("DRAW", "delay", DIM),
    None: ("THE RECORDING ENDS", "log", DIM),
}
_STATES = {
    "ok": ("Standing", ALLY),
    "dead": ("Fallen", ALARM),
    "dazed": ("Dazed", ALARM),
    "insane": ("Insane", MADNESS),
    "escaped": ("Escaped", ALLY),
    "waiting": ("Never arrived", DIM),
}


class ResultScene(Scene):
    backdrop = "dimmed"

    def __init__(self, app: App, fight: Fight, battle: Battle, view: BattleView, log: Command) -> None:
        super().__init__(app)
        self.ignore_a_late_skip()
        self.winner = battle.winner
        self._summary = f"{fight.scenario.title} · {view.summary}"
        self.epilogues = view.epilogues()
        self._states = battle.states()
        self._dealt: Counter[str] = Counter()
        self._taken: Counter[str] = Counter()
        sides = {unit.id: unit.side for unit in fight.scenario.units}
        for event in battle.events:
            if isinstance(event, Damaged) and event.amount > 0:
                lost = -event.hp_change - event.sp_change
                self._taken[event.unit] += lost
                self._dealt[event.source] += lost if sides[event.source] != sides[event.unit] else 0
        self._heroes = [unit for unit in fight.scenario.units if unit.side == "player"][:MOST_SHOWN]
        onward = leave.next_fight(app, fight)
        self._commands = (leave.retry(app, fight), onward, leave.choose_another(app, fight), log)
        survived = self.winner in ("player", "escaped")
        self._best = self.focus = ("choose" if onward.refusal else "next") if survived else "retry"

    def paint(self, canvas: Canvas) -> None:
        word, icon, color = _OUTCOMES[self.winner]
        rect = FRect(0, 0, 820, 460)
        rect.center = canvas.rect.center
        canvas.panel(rect, color, mix(color, PANEL, 0.8), cut=18, line=2)
        canvas.glow(rect.centerx, rect.y + 58, 150, color, 0.16)
        width = canvas.text(word, rect.centerx + 28, rect.y + 56, 52, color, "display", 0.5, outlined=True)
        canvas.icon(icon, rect.centerx - width / 2 - 6, rect.y + 56, 44, color)
        canvas.text(self._summary, rect.centerx, rect.y + 104, 17, TEXT, align=0.5, room=760)
        pitch = min(170, 780 / len(self._heroes))
        for column, hero in enumerate(self._heroes):
            x = rect.centerx + (column - (len(self._heroes) - 1) / 2) * pitch
            state = self._states[hero.id]
            shadow(canvas, x, rect.y + 264, 38)
            pose = (
                Pose(paint=FAINT, wash=True)
                if state in ("dead", "dazed")
                else Pose(halo=MADNESS if state == "insane" else "")
            )
            canvas.figure(hero.figure, x, rect.y + 264, 140, pose)
            canvas.text(hero.name.upper(), x, rect.y + 292, 17, TEXT, "display", 0.5, room=pitch - 8)
            fate, tint = _STATES[state]
            canvas.text(
                self.epilogues.get(hero.id, fate), x, rect.y + 313, 14, tint, "medium", 0.5, pitch - 8
            )
            for row, (label, totals) in enumerate((("Dealt", self._dealt), ("Taken", self._taken))):
                canvas.text(label, x - 42, rect.y + 339 + row * 20, 14, DIM)
                canvas.text(
                    str(totals[hero.id]), x + 42, rect.y + 339 + row * 20, 16, TEXT, "medium", 1, room=50
                )
        canvas.fill(FRect(rect.x + 24, rect.bottom - 80, rect.width - 48, 1), EDGE)
        for column, command in enumerate(self._commands):
            at = FRect(rect.x + 24 + column * 195, rect.bottom - 64, 187, 44)
            button(canvas, at, command, command.id == self._best, 16)
