"""The question to a unit that ends the turn on an ESCAPE square."""

from collections.abc import Hashable, Sequence
from functools import partial

from pygame import FRect

from components.grid import Square
from game.battle import View
from game.ui.battle.shared.view import BattleHost
from game.ui.battle.zobo.board import marks
from game.ui.battle.zobo.board.actors import Emphasis
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.board.mode import Mode
from game.ui.battle.zobo.layout import Layout
from game.ui.battle.zobo.modes import Watching
from game.ui.battle.zobo.panels.lanes import Lane
from game.ui.battle.zobo.sides import MANY
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import DIM, GOLD, PANEL, TEXT, mix, side_color
from game.ui.kit.units import paint_face, paint_name
from game.ui.kit.widgets import Command, button


class Escaping(Mode):
    """Two people may be watching, so it shows only the orders that have just been played."""

    def __init__(self, scene: BattleHost, view: View, interrupted: Watching | None) -> None:
        """`interrupted` is the playback that goes on once everyone has answered."""
        assert view.decision
        super().__init__(view.observation, view.side)
        self._scene, self.interrupted = scene, interrupted
        self._unit = self.stage.observation.units[view.decision.unit]
        self.stage.step = None

    @property
    def phase(self) -> str:
        return "ESCAPE?"

    @property
    def selected(self) -> str:
        return self._unit.id

    @property
    def floor_key(self) -> Hashable:
        return self._unit.id

    @property
    def follow(self) -> Square | None:
        return self._unit.at

    def emphasis(self) -> Emphasis:
        return Emphasis({self._unit.id: GOLD})

    def lanes(self) -> Sequence[Lane]:
        return self.interrupted.lanes() if self.interrupted else ()

    def answer(self, order: str) -> None:
        # A button may outlive its question by a few frames.
        if (asked := self._scene.battle.pending) and (asked.kind, asked.unit) == ("escape", self._unit.id):
            self._scene.commit({self._unit.id: order})

    def shortcuts(self) -> Sequence[Command]:
        leave, stay = partial(self.answer, "Escape"), partial(self.answer, "")
        return [
            Command("leave", "ESCAPE", leave, ("y", "b"), "escape"),
            Command("stay", "STAY", stay, ("n", "return"), "pin"),
        ]

    def paint_floor(self, canvas: Canvas, camera: Camera) -> None:
        marks.paint_brackets(canvas, camera, self._unit.at)

    def paint_panel(self, canvas: Canvas, camera: Camera, layout: Layout) -> None:
        marks.paint_leader(canvas, camera, self._unit.at, layout.forecast, GOLD)
        paint = partial(self._paint_question, rect=layout.forecast)
        canvas.baked(self._scene.regions, "panel", layout.forecast, self, paint, at_once=True)

    def _paint_question(self, canvas: Canvas, rect: FRect) -> None:
        unit, x = self._unit, rect.x + 12
        canvas.panel(rect, GOLD, mix(GOLD, PANEL, 0.8), line=2)
        paint_face(canvas, unit, FRect(x, rect.y + 12, 40, 40), side_color(unit.side))
        paint_name(canvas, unit.name, x + 50, rect.y + 22, 17, GOLD, rect.width - 74)
        canvas.text("is on an ESCAPE square.", x + 50, rect.y + 43, 14, TEXT, room=rect.width - 74)
        others = [other for other in self.stage.observation.on_field(unit.side) if other is not unit]
        is_last = not any(other.state == "ok" and not other.identity.npc for other in others)
        text = f"None of the other {MANY[unit.side]} can fight on." if is_last else "The others fight on."
        canvas.paragraph(
            f"Whoever escapes is out of the fight for good. {text}", x, rect.y + 62, 216, 14, DIM, 3
        )
        for row, command in enumerate(self.shortcuts()):
            button(canvas, FRect(x, rect.bottom - 98 + row * 46, rect.width - 24, 40), command, size=17)
