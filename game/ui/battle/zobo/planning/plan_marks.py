"""What the planner draws on the board for the drafts, and for the click that might come next."""

from collections.abc import Hashable
from contextlib import suppress
from itertools import accumulate, takewhile

from components.grid import Square
from game.ui.battle.zobo.board import marks
from game.ui.battle.zobo.board.actors import Ghost
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.planning.drafts import Drafts
from game.ui.battle.zobo.planning.edits import Editor
from game.ui.battle.zobo.planning.plan_editor import PlanEditor
from game.ui.battle.zobo.planning.routing import diverting
from game.ui.battle.zobo.prediction.preview import Preview
from game.ui.battle.zobo.sides import GUESS
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALLY, ENEMY, GOLD, INK, TEXT, side_color
from game.ui.kit.widgets import pill
from systems.core.narration import count
from systems.core.orders import OrderRefused
from systems.zobo.board import GridUnit
from systems.zobo.bounds.turn import END_OF_TURN
from systems.zobo.geometry import ahead, body, open_ground, routes
from systems.zobo.legality import left
from systems.zobo.terrain import tile_at


def ghosts(drafts: Drafts, preview: Preview) -> list[Ghost]:
    """Where each known plan and each push ends, and where each monster will stand for its tells."""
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
    ends += [
        Ghost(picture.units[unit], at, ENEMY, 0.55) for unit, at in origins if at != picture.units[unit].at
    ]
    drawn = {(ghost.unit.id, ghost.at) for ghost in ends}
    flown = {move.unit for _, move in preview.flights}
    for unit in picture.on_field():
        at = preview.square(unit.id, END_OF_TURN)
        is_known = unit.plan or unit.id in flown or unit.sheet.part_of in flown
        if is_known and at != unit.at and (unit.id, at) not in drawn:
            ends.append(Ghost(unit, at, side_color(unit.side), 0.55))
    return ends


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
    ground, end = open_ground(drafts.observation.rows, size, unit.sheet.footing), preview.tracks[unit.id][-1]
    near = {square for at, _ in routes(end, ground.__contains__, moves) for square in body(at, size)}
    marks.paint_area(canvas, camera, sorted(near - set(body(end, size))), "#bfe8ff", 0.07)
    marks.paint_brackets(canvas, camera, unit.at, size=size)
    for monster in drafts.observation.on_field("enemy"):
        if (
            monster.tells
            and monster.id not in preview.guessed
            and not (monster.plan or monster.sheet.part_of)
        ):
            for walk in preview.walks.get(monster.id, ()):
                marks.paint_dotted_way(canvas, camera, marks.centred(monster, walk), ENEMY)


def _crossed(drafts: PlanEditor, way: list[Square]) -> list[str]:
    """The names of the first tiles that a walk would set off."""
    unit, terrain = drafts.unit, drafts.observation.terrain
    squares = () if unit.sheet.flies else (square for at in way[1:] for square in body(at, unit.sheet.size))
    tiles = (tile_at(terrain, square) for square in squares)
    acting = (tile for tile in tiles if tile and any(passive.when == "enter" for passive in tile.passives))
    return list(dict.fromkeys(tile.name.upper() for tile in acting))[:2]


def describe_walk(drafts: PlanEditor, goal: Square) -> tuple[list[Square], str]:
    """The squares that a click would add to the path, and a label for it."""
    rows, unit = drafts.observation.rows, drafts.unit
    with suppress(OrderRefused):
        if goal in open_ground(rows, (1, 1), unit.sheet.footing):
            plan, arrives = drafts.walking(goal)
            pairs = zip(plan.steps, drafts.plan.steps, strict=False)
            kept = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
            # It goes on from wherever a push or a portal has left it.
            turns = [action.direction or "up" for action in plan.steps[kept:] if action.kind == "move"]
            way = list(accumulate(turns, ahead, initial=drafts.preview.square(unit.id, kept)))
            moves = count(len(way) - 1, "MOVE").upper() if len(way) > 1 else ""
            crossed = _crossed(drafts, way)
            is_diverted = way[-1] in diverting(drafts.observation.terrain, unit)
            return way, " · ".join(filter(None, (moves if arrives or is_diverted else "TOO FAR", *crossed)))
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
