"""The attack builder in a fight, for a Free attack."""

from collections.abc import Callable

from pygame import FRect

from components.finisher import Attack
from game.ui.battle.finisher.builder import CONTROLS_WIDTH, HEIGHT, READOUT_WIDTH, Builder
from game.ui.battle.shared.numbers import span
from game.ui.kit.canvas import Canvas
from game.ui.kit.keys import relabelled
from game.ui.kit.page import Passage
from game.ui.kit.palette import DIM, GOLD
from game.ui.kit.scene import Scene, SceneStack
from game.ui.kit.widgets import Command, button
from systems.finisher import orders
from systems.finisher.state import Blow, FinisherState, FinisherUnit


class ImproviseScene(Scene):
    backdrop = "dimmed"

    def __init__(
        self,
        app: SceneStack,
        duel: FinisherState,
        attack: Attack,
        target: FinisherUnit,
        use: Callable[[Attack], object],
    ) -> None:
        super().__init__(app)
        self.builder = Builder(attack, duel.actor.house)
        self._duel, self._target, self._use = duel, target, use

    @property
    def problem(self) -> str:
        return self.builder.problem or orders.why_not(self._duel, self.builder.attack) or ""

    def paint(self, canvas: Canvas) -> None:
        rect = FRect(0, 0, CONTROLS_WIDTH + READOUT_WIDTH + 60, HEIGHT + 118)
        rect.center = canvas.rect.center
        canvas.baked(
            self.regions, "all", rect, self.builder.attack, lambda inner: self._paint(inner, rect), True
        )

    def _paint(self, canvas: Canvas, rect: FRect) -> None:
        actor, x, y = self._duel.actor, rect.x + 20, rect.y + 54
        canvas.panel(rect, GOLD, line=1.5)
        canvas.text("IMPROVISE A FREE ATTACK", x, rect.y + 28, 22, GOLD, "display")
        held = f"{actor.name} has {actor.mana.value} Mana"
        canvas.text(held, rect.right - 20, rect.y + 28, 16, DIM, align=1, room=500)
        self.builder.paint_controls(canvas, x, y)
        seen = Blow(actor, self.builder.attack, self._target).forecast()
        blow = (
            f"On {self._target.name}",
            span(seen.low[0], seen.high[0]),
            f"Damage, with {seen.chance}% to hit if it is Accepted. A Free attack cannot KO.",
        )
        self.builder.paint_readout(canvas, x + CONTROLS_WIDTH + 20, y, blow, self.problem)
        cancel = Command("cancel", "Cancel", lambda: self.app.close(self), ("escape",))
        button(canvas, FRect(rect.right - 320, rect.bottom - 54, 124, 38), cancel)
        use = Command("use", "USE IT", self._finish, ("return",), refusal=self.problem)
        button(canvas, FRect(rect.right - 188, rect.bottom - 54, 168, 38), use, True, 17)
        keys = relabelled("Arrows and Space work the controls; − and + change the level.")
        canvas.text(keys, x, rect.bottom - 34, 14, DIM)

    def controls(self) -> list[Passage]:
        return [Passage("Work the control that has the focus", lead="Space")]

    def on_key(self, key: str) -> None:
        # Space works the focused control, which leaves Enter to use the attack.
        if key == "return" and self.focus != "cancel":
            self._finish()
        else:
            super().on_key(key)

    def _finish(self) -> None:
        if self.problem:
            self.toast(self.problem)
        else:
            self.app.close(self)
            self._use(self.builder.attack)
