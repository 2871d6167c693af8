"""The tells on the board: hatched in the step that is shown, and outlined if they fall later."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pygame import FRect, Vector2

from components.grid import DEBRIS, Direction, Square, Tell, Terrain
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.board.marks import label_size, paint_outline
from game.ui.battle.zobo.board.scenery import has_art
from game.ui.battle.zobo.playback.chips import ARROW_TURNS
from game.ui.kit import raster
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import DAMAGE, INK, mix
from systems.zobo.geometry import VECTORS, squares_of
from systems.zobo.legality import is_move
from systems.zobo.observation import GridObservation

LARGE_AREA = 10
# The outline of a later tell: beside a hatched one, by itself, and when its monster is pointed at.
THIN, PLAIN, BOLD = 1, 2, 3.5
# Red fades the most in grey, so its lines are lighter than its fill.
LINES = {**DAMAGE, "red": "#ff9a8c"}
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
    body = ground + raster.stroke(hatch, LINES[color], width, 0.3 if faint else 0.42)
    if light:
        wash = raster.filled("M0 0H64V56H0Z", tint, opacity=0.12)
        body = wash + raster.stroke(hatch, INK, 3.4, 0.3) + raster.stroke(hatch, LINES[color], 1.8, 0.8)
    corner = raster.filled("M0 0H25L0 25Z", LINES[color]) if signed else ""
    canvas.shape(f'<g transform="scale({zoom:.4f})">{body}{corner}</g>', rect)
    if signed:
        canvas.icon(color, 8 * zoom, 8 * zoom, 11 * zoom, INK)


def _signed(tells: Sequence[Tell]) -> set[Square]:
    """The squares that carry an icon. On a large area, every square would be noise."""
    layers = Counter(square for tell in tells for square in tell.squares)
    return {
        (x, y)
        for tell in tells
        for x, y in tell.squares
        if len(tell.squares) <= LARGE_AREA or layers[x, y] > 1 or (x + y) % 3 == 0
    }


def shade_tells(canvas: Canvas, camera: Camera, tells: Sequence[Tell], terrain: Terrain) -> None:
    """A dark ground for them on a user's picture, which may be bright, busy, or of their own colour."""
    for square in {square for tell in tells for square in tell.squares} if terrain.backdrop else ():
        canvas.fill(camera.tile(square), INK, 0.5)


def paint_tells(
    canvas: Canvas, camera: Camera, tells: Sequence[Tell], terrain: Terrain, hatched: bool
) -> None:
    """The hatch is lighter over a tile's art, so that both can be read."""
    signed = _signed(tells)
    for tell in tells if hatched else ():
        for square in tell.squares:
            light = has_art(terrain, square)
            canvas.stamp(_paint_hatch, camera.tile(square), tell.color, square in signed, light)
    for tell in tells:
        paint_outline(canvas, camera, tell.squares, LINES[tell.color])


def paint_charges(canvas: Canvas, camera: Camera, tells: Sequence[Tell], picture: GridObservation) -> None:
    """An arrow down the lane of each tell that is a charge."""
    for tell in tells:
        sheet, direction = picture.units[tell.unit].sheet, tell.action.direction
        if direction and tell.squares and is_move(sheet, tell.action):
            lane = camera.tile(tell.squares[0]).unionall([camera.tile(square) for square in tell.squares])
            canvas.stamp(_paint_arrow, lane, direction, LINES[tell.color], camera.zoom)


def _paint_arrow(canvas: Canvas, rect: FRect, direction: Direction, color: str, zoom: float) -> None:
    way = Vector2(VECTORS[direction])
    half = abs(way.dot(rect.size)) / 2 / zoom
    tip, neck = half - 5, half - 27
    path = f"M{2 - half} -5H{neck}V-16L{tip} 0L{neck} 16V5H{2 - half}Z"
    place = f"translate({rect.centerx} {rect.centery}) rotate({-ARROW_TURNS[direction]}) scale({zoom:.4f})"
    canvas.shape(f'<g transform="{place}">{raster.filled(path, color, INK, 2)}</g>', rect)


def _by_first_strike(tells: Sequence[Tell]) -> dict[tuple[int, str], list[Square]]:
    """Each square goes to the earliest tell on it, so that no two outlines cross."""
    first = {
        at: (tell.step, tell.color) for tell in sorted(tells, key=lambda t: -t.step) for at in tell.squares
    }
    areas: dict[tuple[int, str], list[Square]] = defaultdict(list)
    for square, strike in first.items():
        areas[strike].append(square)
    return areas


def _paint_frame(canvas: Canvas, rect: FRect, color: str, line: float) -> None:
    frame, size = rect.inflate(-4, -4), rect.width * 0.19
    if line > THIN:
        canvas.box(frame.inflate(2, 2), "none", INK, 4, line + 2)
        canvas.icon(color, frame.x + size * 0.85, frame.bottom - size * 0.85, size, LINES[color])
    canvas.box(frame, "none", LINES[color], 3, line)


def behind_figures(picture: GridObservation) -> set[Square]:
    """A figure hides its own squares and those just behind it."""
    return {(x, y - up) for unit in picture.on_field() for x, y in unit.squares for up in (0, 1)}


class StepLabel(NamedTuple):
    rect: FRect
    text: str
    color: str


def step_labels(
    camera: Camera,
    picture: GridObservation,
    tells: Sequence[Tell],
    falling: Sequence[Tell],
    paths: Iterable[Square],
    headroom: float = 0,
) -> list[StepLabel]:
    """Each area that is not `falling` now says its step once, on a square where nothing hides it."""
    hidden = {*behind_figures(picture), *paths, *squares_of(picture.rows, DEBRIS)}
    hidden.update(square for tell in falling for square in tell.squares)
    size, labels = label_size(camera), []
    for (step, color), area in _by_first_strike([tell for tell in tells if tell not in falling]).items():
        if free := [square for square in area if square not in hidden]:
            tile = camera.tile(free[len(free) // 2])
            rect = FRect(tile.x + 6, tile.y + 5 + headroom, tile.width - 12, size)
            labels.append(StepLabel(rect, f"STEP {step}" if camera.zoom > 0.8 else str(step), LINES[color]))
    return labels


def paint_later_tells(
    canvas: Canvas,
    camera: Camera,
    tells: Sequence[Tell],
    labels: Sequence[StepLabel],
    picked: str,
    line: float,
) -> None:
    """Those of the `picked` unit are bold."""
    bold = [tell for tell in tells if tell.unit == picked]
    covered = {square for tell in bold for square in tell.squares}
    for is_bold, some in ((False, tells), (True, bold)):
        for (_, color), area in _by_first_strike(some).items():
            for square in (square for square in area if is_bold or square not in covered):
                canvas.stamp(_paint_frame, camera.tile(square), color, BOLD if is_bold else line)
    for rect, text, color in labels:
        canvas.text(text, *rect.center, label_size(camera), color, "display", 0.5, outlined=True)
