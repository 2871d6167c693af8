"""What the planner draws on the board for the drafts, and for the click that might come next."""

from collections.abc import Hashable
from contextlib import suppress
from itertools import groupby

from components.grid import Square
from game.ui.battle.zobo.board import marks
from game.ui.battle.zobo.board.actors import Ghost
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.planning.drafts import Drafts, PlanEditor
from game.ui.battle.zobo.planning.edits import Editor
from game.ui.battle.zobo.prediction.preview import Preview
from game.ui.battle.zobo.sides import GUESS
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALLY, ENEMY, GOLD, INK, TEXT, side_color
from game.ui.kit.widgets import pill
from systems.core.narration import count
from systems.core.orders import OrderRefused
from systems.zobo.board import GridUnit
from systems.zobo.geometry import body, open_ground, routes
from systems.zobo.legality import left
from systems.zobo.walking import track


def ghosts(drafts: Drafts, preview: Preview) -> list[Ghost]:
    """Where each plan ends, and where each monster will stand for its tells."""
    picture = drafts.observation
    ends = [
        Ghost(picture.units[unit], squares[-1], *((GOLD, 1.0) if unit == drafts.selected else (ALLY, 0.6)))
        for unit in drafts.units
        if (squares := preview.tracks[unit])[-1] != squares[0]
    ]
    ends += [
        Ghost(picture.units[unit], squares[-1], GUESS, 0.8)
        for unit in preview.guessed
        if (squares := preview.tracks[unit])[-1] != squares[0]
    ]
    origins = dict.fromkeys((t.unit, t.origin) for t in picture.tells if t.unit not in preview.guessed)
    return ends + [
        Ghost(picture.units[unit], at, ENEMY, 0.55) for unit, at in origins if at != picture.units[unit].at
    ]


def paint_whereabouts(canvas: Canvas, camera: Camera, drafts: Drafts, step: int) -> None:
    """An outline around every square that each of the other side could have reached."""
    for foe in drafts.predictor.unguessed(drafts.preview):
        if len(places := drafts.predictor.whereabouts(foe, step)) > 1:
            squares = {square for at in places for square in body(at, foe.sheet.size)}
            marks.paint_outline(canvas, camera, squares, side_color(foe.side), 1)


def paint_options(canvas: Canvas, camera: Camera, drafts: PlanEditor, preview: Preview) -> None:
    """Where the selected unit can still walk, and the ways that the tells imply."""
    unit, size = drafts.unit, drafts.unit.sheet.size
    moves = 0 if unit.held else left(unit.sheet, drafts.plan.steps)[1]
    ground, end = open_ground(drafts.observation.rows, size), preview.tracks[unit.id][-1]
    near = {square for at, _ in routes(end, ground.__contains__, moves) for square in body(at, size)}
    marks.paint_area(canvas, camera, sorted(near - set(body(end, size))), "#bfe8ff", 0.07)
    marks.paint_brackets(canvas, camera, unit.at, size=size)
    for monster in drafts.observation.on_field("enemy"):
        if monster.tells and monster.id not in preview.guessed:
            marks.paint_dotted_way(canvas, camera, marks.centred(monster, preview.tracks[monster.id]), ENEMY)


def describe_walk(drafts: PlanEditor, goal: Square) -> tuple[list[Square], str]:
    """The squares that a click would add to the path, and a label for it."""
    rows, unit = drafts.observation.rows, drafts.unit
    with suppress(OrderRefused):
        if goal in open_ground(rows, (1, 1)):
            plan, arrives = drafts.walking(goal)
            walked = len(list(groupby(track(rows, unit, drafts.plan.steps))))
            way = [at for at, _ in groupby(track(rows, unit, plan.steps))][walked - 1 :]
            moves = count(len(way) - 1, "MOVE").upper() if len(way) > 1 else ""
            return way, moves if arrives else "TOO FAR"
    return [], ""


class Pointer:
    """Shows what a click would do, and works that out again only when something has changed."""

    def __init__(self, drafts: PlanEditor, editor: Editor) -> None:
        self._drafts, self._editor = drafts, editor
        self._described: tuple[Hashable, list[Square], str] = (None, [], "")

    def paint(
        self, canvas: Canvas, camera: Camera, square: Square, pointed: GridUnit | None, seen: Hashable
    ) -> None:
        unit = self._drafts.unit
        # A large unit's figure covers squares that it may want to walk to.
        pointed = None if pointed and pointed.id == unit.id else pointed
        key = seen, square, pointed and pointed.id
        if self._described[0] != key:
            self._described = (key, *self._describe(square, pointed))
        _, way, label = self._described
        marks.paint_dotted_way(canvas, camera, marks.centred(unit, way), TEXT)
        if len(way) > 1 and unit.sheet.size != (1, 1):
            marks.paint_outline(canvas, camera, body(way[-1], unit.sheet.size), TEXT, 1)
        if label:
            x, y = (camera.tile(pointed.at, pointed.sheet.size) if pointed else camera.tile(square)).midbottom
            pill(canvas, label, x, min(y + 12, camera.viewport.bottom - 10), INK, TEXT, 12)

    def _describe(self, square: Square, unit: GridUnit | None) -> tuple[list[Square], str]:
        if unit:
            label = "CURE" if unit.side == self._drafts.side else "ATTACK"
            return [], label if self._editor.can_target(unit) else ""
        if self._editor.is_breakable(square):
            return [], "ATTACK"
        return describe_walk(self._drafts, square)
