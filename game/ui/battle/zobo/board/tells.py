"""The tells on the board: each colour's hatch, and the steps at which they fall."""

from collections import Counter, defaultdict
from collections.abc import Collection, Container, Sequence

from pygame import FRect, Vector2

from components.grid import Direction, Square, Tell, Terrain
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.board.marks import label_size, paint_outline
from game.ui.battle.zobo.board.scenery import has_art
from game.ui.battle.zobo.playback.chips import ARROW_TURNS
from game.ui.kit import raster
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import DAMAGE, INK, mix
from game.ui.kit.widgets import pill
from systems.zobo.geometry import VECTORS
from systems.zobo.legality import is_move
from systems.zobo.observation import GridObservation

LARGE_AREA = 10
# Red fades the most in grey, so its lines are lighter than its fill.
_LINES = {**DAMAGE, "red": "#ff9a8c"}
_RISING = "".join(f"M{x} 64L{x + 64} 0" for x in range(-64, 72, 16))
_FALLING = "".join(f"M{x} 0L{x + 64} 64" for x in range(-64, 72, 16))
# Each colour has its own hatch, so that they can be told apart without colour.
_HATCHES = {
    "red": (_RISING, 4.5),
    "white": (_FALLING, 4.5),
    "black": (_RISING + _FALLING, 2),
    "pale": ("".join(f"M0 {y}H64" for y in range(7, 56, 14)), 4),
}


def _paint_hatch(canvas: Canvas, rect: FRect, color: str, signed: bool, light: bool) -> None:
    (hatch, width), zoom = _HATCHES[color], rect.width / 64
    tint, faint = DAMAGE[color], color == "white"
    ground = raster.filled(
        "M0 0H64V56H0Z", mix(tint, INK, 0.3 if faint else 0.55), opacity=0.25 if faint else 0.5
    )
    body = ground + raster.stroke(hatch, _LINES[color], width, 0.3 if faint else 0.42)
    if light:
        wash = raster.filled("M0 0H64V56H0Z", tint, opacity=0.12)
        body = wash + raster.stroke(hatch, INK, 3.4, 0.3) + raster.stroke(hatch, _LINES[color], 1.8, 0.8)
    corner = raster.filled("M0 0H25L0 25Z", _LINES[color]) if signed else ""
    canvas.shape(f'<g transform="scale({zoom:.4f})">{body}{corner}</g>', rect)
    if signed:
        canvas.icon(color, 8 * zoom, 8 * zoom, 11 * zoom, INK)


def _signed(tells: Sequence[Tell]) -> set[Square]:
    """The squares that carry an icon and a number. On a large area, every square would be noise."""
    layers = Counter(square for tell in tells for square in tell.squares)
    return {
        (x, y)
        for tell in tells
        for x, y in tell.squares
        if len(tell.squares) <= LARGE_AREA or layers[x, y] > 1 or (x + y) % 3 == 0
    }


def paint_tells(
    canvas: Canvas, camera: Camera, tells: Sequence[Tell], terrain: Terrain, hatched: bool
) -> None:
    """The hatch is lighter over a tile's art, so that both can be read."""
    signed = _signed(tells)
    # The earliest goes on top, as it does in the numbers.
    for tell in sorted(tells if hatched else (), key=lambda tell: -tell.step):
        for square in tell.squares:
            light = has_art(terrain, square)
            canvas.stamp(_paint_hatch, camera.tile(square), tell.color, square in signed, light)
    for tell in tells:
        paint_outline(canvas, camera, tell.squares, _LINES[tell.color])


def paint_charges(canvas: Canvas, camera: Camera, tells: Sequence[Tell], picture: GridObservation) -> None:
    """An arrow down the lane of each tell that is a charge."""
    for tell in tells:
        sheet, direction = picture.units[tell.unit].sheet, tell.action.direction
        if direction and tell.squares and is_move(sheet, tell.action):
            lane = camera.tile(tell.squares[0]).unionall([camera.tile(square) for square in tell.squares])
            canvas.stamp(_paint_arrow, lane, direction, _LINES[tell.color], camera.zoom)


def _paint_arrow(canvas: Canvas, rect: FRect, direction: Direction, color: str, zoom: float) -> None:
    way = Vector2(VECTORS[direction])
    half = abs(way.dot(rect.size)) / 2 / zoom
    tip, neck = half - 5, half - 27
    path = f"M{2 - half} -5H{neck}V-16L{tip} 0L{neck} 16V5H{2 - half}Z"
    place = f"translate({rect.centerx} {rect.centery}) rotate({-ARROW_TURNS[direction]}) scale({zoom:.4f})"
    canvas.shape(f'<g transform="{place}">{raster.filled(path, color, INK, 2)}</g>', rect)


def steps_text(steps: Sequence[int]) -> str:
    in_a_run = len(steps) > 2 and steps[-1] - steps[0] == len(steps) - 1
    return f"{steps[0]}–{steps[-1]}" if in_a_run else "·".join(map(str, steps))


def _steps_by_square(tells: Sequence[Tell], squares: Container[Square]) -> dict[Square, dict[int, str]]:
    steps: dict[Square, dict[int, str]] = defaultdict(dict)
    for tell in sorted(tells, key=lambda tell: tell.step):
        for square in tell.squares:
            if square in squares:
                steps[square][tell.step] = tell.color
    return steps


def paint_steps(
    canvas: Canvas, camera: Camera, tells: Sequence[Tell], busy: Collection[Square], taken: Container[Square]
) -> None:  # fmt: skip
    """On the floor. A `taken` square, behind a figure or under a path, has them only if no other would."""
    steps = _steps_by_square(tells, _signed(tells).difference(busy))
    in_the_open = {tuple(colors) for square, colors in steps.items() if square not in taken}
    # Each tell spells the word out once, where there is room.
    lone = (square for square in steps if len(steps[square]) == 1 and camera.zoom > 0.85)
    # A figure's badges reach into the squares beside it.
    roomy = {(x, y) for x, y in lone if not any((x + dx, y) in taken for dx in (-1, 0, 1))}
    spelt = {next((square for square in tell.squares if square in roomy), None) for tell in tells}
    for square, colors in steps.items():
        rect, (step, color) = camera.tile(square), next(iter(colors.items()))
        if square in spelt:
            pill(canvas, f"STEP {step}", rect.centerx, rect.centery + 2, INK, DAMAGE[color], 13)
        elif square not in taken or tuple(colors) not in in_the_open:
            size = label_size(camera)
            _paint_number(canvas, colors, rect.right - 2, rect.y + size * 0.75 + 2, size)


def paint_steps_over(canvas: Canvas, camera: Camera, tells: Sequence[Tell], busy: Container[Square]) -> None:
    """Small, and over the figure that stands there."""
    for square, colors in _steps_by_square(tells, busy).items():
        rect = camera.tile(square)
        _paint_number(canvas, colors, rect.right - 2, rect.y + 9, label_size(camera) - 2)


def _paint_number(canvas: Canvas, colors: dict[int, str], right: float, y: float, size: float) -> None:
    text = steps_text(list(colors))
    half = max(size * 0.75, canvas.measure(text, size, "display") / 2 + size * 0.45)
    pill(canvas, text, right - half, y, INK, DAMAGE[next(iter(colors.values()))], size)
