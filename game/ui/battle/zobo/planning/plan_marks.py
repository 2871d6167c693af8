"""What the planner draws on the board of the drafts: the selected unit's path, and where it could go."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate, pairwise, takewhile

from pygame import Vector2

from components.grid import Direction, Square, Tell
from game.ai.zobo.heroes.strike import diverting
from game.ui.battle.zobo.board import marks
from game.ui.battle.zobo.board.arrows import paint_arrow
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.board.legend import Key
from game.ui.battle.zobo.planning.drafts import Drafts
from game.ui.battle.zobo.planning.moment import Moment
from game.ui.battle.zobo.planning.plan_editor import PlanEditor
from game.ui.battle.zobo.prediction.preview import Preview
from game.ui.battle.zobo.sides import GUESS
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, DAMAGE, DIM, GOLD, INK, TEXT, mix, side_color
from systems.core.orders import OrderRefused
from systems.core.text import count
from systems.zobo.board import GridUnit
from systems.zobo.geometry import VECTORS, ahead, body, open_ground, routes
from systems.zobo.legality import left
from systems.zobo.terrain import tile_at


def paint_path(canvas: Canvas, camera: Camera, preview: Preview, unit: GridUnit, step: int) -> None:
    """The selected unit's: solid as far as a step, and dotted beyond. Other steps' attacks are darts."""
    color, track = GUESS if unit.id in preview.guessed else GOLD, preview.tracks[unit.id]
    for when, (start, end) in enumerate(pairwise(track), start=1):
        way = marks.centred(unit, (start, end))
        # A step that ends off its row and its column had a jump or a push in it.
        if start != end and (when > step or (start[0] != end[0] and start[1] != end[1])):
            marks.paint_dotted_way(canvas, camera, way, color)
        elif start != end:
            marks.paint_way(canvas, camera, way, color, 4.5)
    if len(set(track)) > 1:
        marks.paint_ring(canvas, camera, unit, track[0], color)
        marks.paint_brackets(canvas, camera, track[-1], color, unit.sheet.size)
    # Among the arrows of a step with blows in it, a dart would be taken for one.
    is_quiet = all(hit.step != step for hit in preview.hits)
    for when, swing in preview.swings:
        if swing.unit == unit.id and when == step:
            marks.paint_area(canvas, camera, swing.squares, color, 0.2)
        elif swing.unit == unit.id and is_quiet:
            marks.paint_area(canvas, camera, swing.squares, color, 0.05)
            paint_dart(canvas, camera, unit, preview.square(unit.id, when), swing.direction, color)


def paint_dart(
    canvas: Canvas, camera: Camera, unit: GridUnit, at: Square, direction: Direction, color: str
) -> None:
    body, way = camera.tile(at, unit.sheet.size), Vector2(VECTORS[direction])
    tip = marks.body_point(camera, unit, at) + way.elementwise() * Vector2(body.size) * 0.68
    paint_arrow(canvas, tip - way * 20 * camera.zoom, tip, color, 12 * max(0.7, camera.zoom))


def paint_starts(canvas: Canvas, camera: Camera, moment: Moment, selected: str) -> None:
    """Where each of the others stands now, if the first step has it drawn elsewhere."""
    for name, at in moment.first_moves().items():
        unit = moment.start.units[name]
        if name != selected and not unit.sheet.part_of:
            color = GUESS if name in moment.preview.guessed else side_color(unit.side)
            marks.paint_dotted_way(canvas, camera, marks.centred(unit, (unit.at, at)), color)
            marks.paint_ring(canvas, camera, unit, unit.at, color)


def step_key(step: int, tells: Sequence[Tell], last_step: int, has_danger: bool, has_starts: bool) -> Key:
    """Says which step the board shows, and what the marks on its floor mean."""
    steps = {tell.step for tell in tells if tell.step <= last_step}
    signs = (
        (step in steps, ("hatch", ALARM, "struck in this step")),
        (bool(steps - {step}), ("frame", ALARM, "struck later")),
        (
            any(tell.step > last_step for tell in tells),
            ("frame", DIM, f"the turn ends at step {last_step + 1}"),
        ),
        (has_danger, ("wash", DAMAGE["red"], "might be struck")),
        (has_starts, ("ring", TEXT, "stands now")),
        (True, ("", DIM, "Wheel: other steps")),
    )
    return Key(f"STEP {step}", GOLD, tuple(sign for is_shown, sign in signs if is_shown), is_loud=True)


def paint_whereabouts(canvas: Canvas, camera: Camera, drafts: Drafts, step: int) -> None:
    """An outline around every square that each of the other side could have reached."""
    for foe in drafts.predictor.unguessed(drafts.preview):
        if len(places := drafts.predictor.whereabouts(foe, step)) > 1:
            squares = {square for at in places for square in body(at, foe.sheet.size)}
            marks.paint_outline(canvas, camera, squares, side_color(foe.side), 1)


def paint_options(canvas: Canvas, camera: Camera, drafts: PlanEditor, moment: Moment) -> None:
    """Where the selected unit can still walk."""
    unit, size = drafts.unit, drafts.unit.sheet.size
    moves = 0 if unit.held else left(unit.sheet, drafts.plan.steps[: moment.step - 1])[1]
    ground = open_ground(drafts.observation.rows, size, unit.sheet.footing)
    start = moment.preview.square(unit.id, moment.step - 1)
    near = {square for at, _ in routes(start, ground.__contains__, moves) for square in body(at, size)}
    for square in near - set(body(start, size)):
        x, y = marks.way_point(camera, square)
        canvas.disc(x, y, 2, mix(TEXT, INK, 0.35))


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
            kept = min(drafts.cursor - 1, len(list(takewhile(lambda pair: pair[0] == pair[1], pairs))))
            # It goes on from wherever a push or a portal has left it.
            turns = [action.direction or "up" for action in plan.steps[kept:] if action.kind == "move"]
            way = list(accumulate(turns, ahead, initial=drafts.preview.square(unit.id, kept)))
            moves = count(len(way) - 1, "MOVE").upper() if len(way) > 1 else ""
            crossed = _crossed(drafts, way)
            is_diverted = way[-1] in diverting(drafts.observation.terrain, unit)
            return way, " · ".join(filter(None, (moves if arrives or is_diverted else "TOO FAR", *crossed)))
    return [], ""
