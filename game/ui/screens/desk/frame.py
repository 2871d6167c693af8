"""The desk's frame: the lab's column of tabs, and beneath the fight what is to be done next."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import cast

from pygame import FRect

from game.desk.undo import last_step, take_back
from game.errors import ScenarioError
from game.platform.reading import decode, read_bytes
from game.ui.host import AppHost
from game.ui.kit.canvas import Canvas
from game.ui.kit.disk import legible
from game.ui.kit.palette import ALARM, DIM, EDGE, GOLD, PANEL, TEXT
from game.ui.kit.widgets import Command, button, icon_button
from game.ui.screens.desk.entries import Entries, desk_notes
from game.ui.screens.desk.orders import OrdersTab
from game.ui.screens.desk.pointing import RulingMode
from game.ui.screens.desk.post import PostTab
from game.ui.screens.desk.rulings import RulingsTab
from game.ui.screens.lab.frame import SIDE, LabFrame
from game.ui.screens.lab.tabs import Tab
from systems.core.text import capitalized

FOOT = 58
_TEXT_FILES, _MOST_BYTES = ("", ".txt", ".text", ".md", ".log"), 1_000_000
_NEXT: dict[object, str] = {
    ("enemy", "turn"): "Plan the monsters and commit them. The post then has their tells.",
    ("player", "turn"): "Post, paste the players' orders as they come, and resolve the turn.",
    ("player", "place"): "Paste where the heroes start, or place them on the board.",
    ("player", "escape"): "A hero is on an exit. Paste the answer, or give it on the board.",
}


class DeskFrame(LabFrame):
    kinds = OrdersTab, RulingsTab, PostTab

    def __init__(self, app: AppHost) -> None:
        super().__init__(app)
        self._orders, self._post = cast(OrdersTab, self.tabs["Orders"]), cast(PostTab, self.tabs["Post"])
        self._tab: Tab = self._orders

    @property
    def tab(self) -> Tab:
        return self._tab

    @tab.setter
    def tab(self, tab: Tab) -> None:
        self._tab = tab

    @property
    def fold(self) -> Command:
        fold = super().fold
        return replace(fold, label=fold.label.replace("lab", "desk"))

    def opening(self, screen: FRect) -> FRect:
        return FRect(0, 0, screen.width - (0 if self.is_folded else SIDE), screen.height - FOOT)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        entries = Entries(self.fight)
        is_queued = entries.asked == ("player", "turn") and not isinstance(entries.view.mode, RulingMode)
        is_shown = is_queued and desk_notes(self.fight.tree).shows_monsters
        self.fight.overlays = frozenset(["orders"] if is_shown else [])

    def commands(self) -> Sequence[Command]:
        paste = Command("paste", "Paste messages", self._orders.paste, ("ctrl+v",))
        return self._undo_command(), self._post.command(), paste, self.fold

    def in_place_of(self, commands: Sequence[Command]) -> Sequence[Command]:
        """A player may well pass or walk into harm, so the only question is whether everyone has sent."""
        entries = Entries(self.fight)
        labels = (
            {"execute": "RESOLVE", "begin": "BEGIN"} if entries.asked and entries.asked[0] == "player" else {}
        )
        return [
            replace(c, label=labels[c.id], run=entries.resolve) if c.id in labels else c for c in commands
        ]

    def takes_file(self, file: Path) -> bool:
        if file.suffix.lower() not in _TEXT_FILES or ".toml" in file.name.lower() or not file.is_file():
            return False
        try:
            self._orders.take(decode(read_bytes(file, file.name, _MOST_BYTES), file.name))
        except ScenarioError as error:
            self.toast(str(error))
        return True

    def _undo_command(self) -> Command:
        step = last_step(self.fight.tree.branch, self.fight.fight.humans)
        tip, refusal = (f"Take back {step.what}", "") if step else ("", "there is nothing to take back")
        return Command("take-back", "Undo", self._undo, ("ctrl+u",), "undo", tip, refusal)

    def _undo(self) -> None:
        scene = self.fight
        scene.note_plans()
        if step := last_step(scene.tree.branch, scene.fight.humans):
            take_back(scene.tree, step)
            scene.seek(len(scene.tree.branch.events), paused=False)
            scene.toast(f"Took back {step.what}", good=True)

    def paint_frame(self, canvas: Canvas, viewport: FRect) -> None:
        scene, rect = self.fight, FRect(0, viewport.bottom, viewport.width, FOOT)
        entries, file = Entries(scene), scene.tree.desk_file
        advice = _NEXT.get(entries.asked, f"{capitalized(entries.why_not_now or 'answer on the board')}.")
        if isinstance(mode := entries.view.mode, RulingMode):
            advice = f"{mode.ask.words}. Esc cancels."
        saved = (
            f"Saved as you go, in {file.path.name}" if file else "Everything that you enter is saved at once"
        )
        commands = [self._undo_command(), self._post.command()]
        if entries.asked == ("player", "escape"):
            commands[0] = Command("resolve", "Resolve", entries.resolve, icon="play")
        lines = advice, scene.auto_save.trouble or saved, str(file.path) if file else ""
        key = lines, self.is_folded, tuple((each.id, each.tip, each.refusal) for each in commands)
        canvas.baked(self.regions, "foot", rect, key, partial(self._paint_foot, rect, lines, commands))
        if not self.is_folded:
            self.paint_column(canvas, viewport)

    def _paint_foot(
        self, rect: FRect, lines: tuple[str, str, str], commands: Sequence[Command], canvas: Canvas
    ) -> None:
        canvas.fill(rect, PANEL)
        canvas.fill(FRect(rect.x, rect.y, rect.width, 2), EDGE)
        right = rect.right - (48 if self.is_folded else 12)
        room, color = right - 380, ALARM if self.fight.auto_save.trouble else DIM
        canvas.text(lines[0], 14, rect.y + 20, 15, TEXT, "medium", room=room)
        canvas.icon("save", 20, rect.y + 42, 12, color)
        canvas.text(legible(lines[1]), 32, rect.y + 42, 13, color, room=room - 18)
        if lines[2]:
            canvas.tip("file", FRect(14, rect.y + 32, room, 20), legible(lines[2]))
        button(canvas, FRect(right - 354, rect.y + 12, 142, 36), commands[0])
        button(canvas, FRect(right - 204, rect.y + 12, 204, 36), commands[1])
        if self.is_folded:
            icon_button(canvas, FRect(right + 8, rect.y + 16, 28, 28), self.fold)

    def paint_title(self, canvas: Canvas, rect: FRect) -> None:
        canvas.text("MASTERMIND'S DESK", rect.x + 14, 22, 18, GOLD, "display", room=rect.width - 90)
        icon_button(canvas, FRect(rect.right - 69, 8, 28, 28), self.fold)
        close = Command(
            "close", "Close the desk", lambda: self.fight.toggle_desk(), (), "close", hint="Ctrl+M"
        )
        icon_button(canvas, FRect(rect.right - 36, 8, 28, 28), close)

    def on_wheel(self, across: int, down: int) -> None:
        self.tab.wheel(down)
