"""What a click on the board would do, shown before it is made."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import NamedTuple

import pygame

from components.grid import Direction, Plan, Square
from game.ui.battle.zobo.board import marks
from game.ui.battle.zobo.board.captions import Captions
from game.ui.battle.zobo.planning.edits import Editor
from game.ui.battle.zobo.planning.plan_editor import PlanEditor
from game.ui.battle.zobo.planning.plan_marks import describe_walk, paint_dart
from game.ui.battle.zobo.prediction.preview import Preview, summed
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, INK, TEXT
from game.ui.kit.tasks import Task
from game.ui.kit.widgets import pill
from systems.core.orders import OrderRefused
from systems.core.text import count
from systems.zobo.board import GridUnit
from systems.zobo.geometry import body

# An attack is slow to plan, so a pointer that only passes over a foe plans none.
_FRAMES_AT_REST = 3


class Offer(NamedTuple):
    label: str
    way: Sequence[Square] = ()
    # The square and the direction of each attack.
    swings: Sequence[tuple[Square, Direction]] = ()
    color: str = TEXT


class Pointer:
    """Each offer is worked out once, and kept until a plan, the selection or the cursor changes."""

    def __init__(self, drafts: PlanEditor, editor: Editor, trial: Callable[[Plan], Preview]) -> None:
        self._drafts, self._editor, self._trial = drafts, editor, trial
        self._offers: dict[str | Square, Offer] = {}
        # The attack that is being planned, and on what.
        self._planning: tuple[str | Square, Task[Offer]] | None = None
        self._seen: Hashable = None
        self._is_shifted = False
        self._resting: tuple[str | Square, int] = "", 0
        self.offer = Offer("")

    def follow(self, drafts: PlanEditor, editor: Editor, seen: Hashable) -> None:
        is_shifted = bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)
        if (seen, is_shifted) != (self._seen, self._is_shifted):
            self._drop_unfinished()
            self._drafts, self._editor = drafts, editor
            self._seen, self._is_shifted, self._offers = seen, is_shifted, {}

    def _drop_unfinished(self) -> None:
        if self._planning:
            self._planning[1].cancel()
        self._planning = None

    def paint(self, canvas: Canvas, captions: Captions, square: Square, pointed: GridUnit | None) -> None:
        unit, camera = self._drafts.unit, captions.camera
        # A large unit's figure covers squares that it may want to walk to.
        pointed = None if pointed and pointed.id == unit.id else pointed
        label, way, swings, color = self.offer = self._offer(square, pointed)
        marks.paint_dotted_way(canvas, camera, marks.centred(unit, way), TEXT, 4.5)
        if len(set(way)) > 1:
            marks.paint_outline(canvas, camera, body(way[-1], unit.sheet.size), TEXT)
        for at, direction in swings:
            paint_dart(canvas, camera, unit, at, direction, TEXT)
        if label:
            x, y = (camera.tile(pointed.at, pointed.sheet.size) if pointed else camera.tile(square)).midbottom
            if place := captions.room_for((x, y + 10), label, 13, stays=True):
                pill(canvas, label, *place.center, INK, color, 13, color=color)

    def _offer(self, square: Square, unit: GridUnit | None) -> Offer:
        target = unit.id if unit else square
        self._resting = target, self._resting[1] + 1 if self._resting[0] == target else 1
        if target not in self._offers:
            if unit and not self._editor.can_target(unit):
                return Offer("")
            if not (unit or self._editor.is_breakable(square)):
                way, label = describe_walk(self._drafts, square)
                self._offers[target] = Offer(label, way)
            elif self._resting[1] < _FRAMES_AT_REST:
                return Offer("")
            else:
                verb = "CURE" if unit and unit.side == self._drafts.side else "ATTACK"
                if not self._planning or self._planning[0] != target:
                    self._drop_unfinished()
                    self._planning = target, Task(partial(self._attack, target, verb))
                if not self._planning[1].done:
                    return Offer("")
                self._offers[target] = self._planning[1].result()
        return self._offers[target]

    def _attack(self, target: str | Square, verb: str) -> Offer:
        drafts, name = self._drafts, self._drafts.selected
        try:
            plan = drafts.attacking(target, manner="clear" if self._is_shifted else "careful")
        except OrderRefused:
            is_done = drafts.reaches(drafts.plan, target)
            return Offer("PLANNED") if is_done else Offer("OUT OF REACH", color=ALARM)
        if drafts.why_not(lambda: plan):
            return Offer("CANNOT ATTACK", color=ALARM)
        trial = self._trial(plan)
        swings = [(step, swing) for step, swing in trial.swings if swing.unit == name]
        hits = sum(swing.hits for _, swing in swings if target in (*swing.targets, *swing.squares))
        label = (
            f"{verb}: {count(hits, 'hit').upper()}"
            if hits
            else verb
            if drafts.reaches(plan, target)
            else "OUT OF REACH"
        )
        if taken := summed([hit for hit in trial.hits if hit.event.unit == name]).most:
            label += f" · TAKES {taken}"
        darts = dict.fromkeys((trial.square(name, step), swing.direction) for step, swing in swings)
        return Offer(label, trial.tracks[name], list(darts), TEXT if hits and not taken else ALARM)
