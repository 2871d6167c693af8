"""The controls for planning a turn."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from components.grid import Square
from game.ui.battle.shared.view import BattleHost
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.panels.timeline import Hooks
from game.ui.battle.zobo.planning import closing
from game.ui.battle.zobo.planning.drafts import Drafts
from game.ui.battle.zobo.planning.guesses import Guesses
from game.ui.battle.zobo.planning.orders import Orders
from game.ui.battle.zobo.planning.plan_editor import PlanEditor
from game.ui.battle.zobo.planning.pointer import Pointer
from game.ui.battle.zobo.planning.preview_mode import PreviewMode
from game.ui.battle.zobo.sides import can_order
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.tasks import hold_input
from game.ui.kit.widgets import Command
from systems.zobo.board import GridUnit


class Planning(PreviewMode):
    def __init__(
        self,
        scene: BattleHost,
        drafts: Drafts,
        corner: Callable[[], Point],
        inspect: Callable[[GridUnit], object],
        guesses: Guesses,
    ) -> None:
        super().__init__(scene, drafts, guesses)
        self._corner, self._inspect = corner, inspect
        # Who was last sent to attack whom, and where the pointer then was.
        self._clicked: tuple[str, str, Point] | None = None
        self._edit(drafts)
        self._pointer = Pointer(drafts, self.orders, self.trial)

    def _edit(self, plans: PlanEditor) -> None:
        """Turn the controls to the side's own drafts, or to its guesses."""
        self.editing, self.orders = plans, Orders(self._scene, plans, self._corner, self._guess_commands)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._pointer.follow(
            self.editing, self.orders, (self.drafts.version, self.selected, self.editing.cursor)
        )

    def stop_guessing(self) -> None:
        self._select(self.drafts.selected)

    @property
    def phase(self) -> str:
        if self.playback or self.is_guessing:
            return "PREVIEW" if self.playback else "GUESSING"
        return "PLANNING" if self.side == "player" else "MASTERMIND"

    @property
    def _verb(self) -> str:
        """With people still to plan after the Mastermind, nothing is executed yet."""
        follow = "player" in self._scene.fight.humans and can_order(self.drafts.observation, "player")
        return "Commit" if self.side == "enemy" and follow else "Execute"

    def hooks(self) -> Hooks:
        return Hooks(self.editing.units, self._select, self._edit_step, self._go_to)

    def buttons(self) -> Sequence[Command]:
        execute = Command("execute", self._verb.upper(), self._execute, ("return",))
        if self.is_guessing:
            execute = Command("guessed", "DONE GUESSING", self._done_guessing, ("return", "escape"))
        if (playback := self.playback) is None:
            tip = "Play the turn against what you know, and scrub through it."
            return [
                *self.orders.buttons(),
                Command("preview", "Preview", self._enter_preview, ("space",), tip=tip),
                execute,
            ]
        close = Command("preview", "Close", self._leave_preview, ("space", "escape"))
        return [*closing.scrub_commands(playback), close, execute]

    def shortcuts(self) -> Sequence[Command]:
        units = self.editing.units
        before, after = (units[(units.index(self.selected) + step) % len(units)] for step in (-1, 1))
        return [
            Command("before", "", partial(self._select, before), ("q",)),
            Command("after", "", partial(self._select, after), ("e",)),
            self._pager(),
            *self.cursor_commands(),
            *self.orders.buttons(),
            *self.orders.shortcuts(),
            *self._guess_commands(),
        ]

    def _guess_commands(self) -> Iterator[Command]:
        return self.guesses.commands(self.is_guessing, self._select)

    def _about(self, unit: GridUnit) -> Iterator[Command]:
        if unit.id in self.guesses.units:
            guess = partial(self._select, unit.id)
            yield Command(f"guess:{unit.id}", f"Guess {unit.name}'s orders", guess, icon="question")
        yield Command(f"sheet:{unit.id}", f"About {unit.name}", partial(self._inspect, unit), icon="eye")

    def _select(self, unit: str) -> None:
        for plans in (self.drafts, self.guesses):
            if unit in plans.units:
                plans.selected = unit
                if plans is not self.editing:
                    self._edit(plans)

    def _edit_step(self, unit: str, index: int, at: Point) -> None:
        if self._scene.asking:
            self._select(unit)
            self.orders.open_step(index, at)

    def _done_guessing(self) -> None:
        self.stop_guessing()
        # The same key executes the turn, which a double press must not do.
        self._scene.ignore_a_late_skip()

    def _execute(self) -> None:
        closing.execute(self._scene, self.drafts, self._verb, self._commit)

    def _commit(self) -> None:
        self._scene.commit(self.drafts.orders())

    def pick(self, unit: GridUnit, shifted: bool = False) -> bool:
        if unit.id in self.editing.units:
            self._select(unit.id)
        elif unit.present and self.orders.can_target(unit):
            self.orders.attack(unit.id, "clear" if shifted else "careful")
            self._clicked = self.selected, unit.id, self._scene.pointer
        else:
            return False
        return True

    def click(self, square: Square) -> None:
        if self.orders.is_breakable(square):
            self.orders.attack(square)
        else:
            self.orders.walk(square)

    def ask_about(self, square: Square, unit: GridUnit | None, point: Point) -> bool:
        # Those who are drawn there, at the step on show, and not those who stand there now.
        drawn = self.shown.observation.on_field()
        ids = [each.id for each in drawn if square in each.squares or (unit and each.id == unit.id)]
        self.orders.open_square(square, ids, (point[0] + 300, point[1]), self._about)
        return True

    def paint_pointer(self, canvas: Canvas, camera: Camera, square: Square, unit: GridUnit | None) -> None:
        """What a click here would do. A foe that walks out from under its own click leaves no offer."""
        if self._clicked:
            attacker, foe, point = self._clicked
            if (attacker, camera.square_at(point)) != (self.selected, square):
                self._clicked = None
            elif not (unit and unit.id == foe):
                return
        if not (self.playback or self.is_behind or hold_input()):
            self._pointer.paint(canvas, self.captions(canvas, camera), square, unit)

    def has_done(self, lesson: str) -> bool:
        kinds = {action.kind for plan in self.drafts.plans.values() for action in plan.steps}
        if self.is_behind:
            return False
        preview = self._preview
        return {
            "move": "move" in kinds,
            "attack": any(swing.targets for _, swing in preview.swings),
            "wind-up": "wind" in kinds,
            "safe": bool(kinds) and not any(hit.event.unit in preview.own for hit in preview.hits),
            "preview": self.has_previewed and not self.playback,
        }.get(lesson, False)
