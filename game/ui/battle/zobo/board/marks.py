"""What is drawn on the board to plan by: areas, paths, aims and arrivals."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

from pygame import FRect, Vector2

from components.grid import Size, Square
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.playback.chips import ARROW_TURNS
from game.ui.battle.zobo.prediction.preview import Hit, Preview, loss_text
from game.ui.battle.zobo.sides import GUESS
from game.ui.kit import raster
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, ALLY, DAMAGE, GOLD, INK, WOUND, side_color
from game.ui.kit.widgets import pill
from systems.zobo.board import GridUnit
from systems.zobo.geometry import VECTORS
from systems.zobo.observation import GridObservation


def _scaled(camera: Camera, body: str) -> str:
    return f'<g transform="scale({camera.zoom:.4f})">{body}</g>'


def label_size(camera: Camera) -> float:
    return round(14 * max(0.75, min(1.15, camera.zoom)))


def paint_outline(
    canvas: Canvas, camera: Camera, squares: Iterable[Square], color: str, line: float = 2
) -> None:
    area = set(squares)
    for square in area:
        (x, y), rect = square, camera.tile(square)
        if (x, y - 1) not in area:
            canvas.fill(FRect(rect.x, rect.y, rect.width, line), color)
        if (x, y + 1) not in area:
            canvas.fill(FRect(rect.x, rect.bottom - line, rect.width, line), color)
        if (x - 1, y) not in area:
            canvas.fill(FRect(rect.x, rect.y, line, rect.height), color)
        if (x + 1, y) not in area:
            canvas.fill(FRect(rect.right - line, rect.y, line, rect.height), color)


def paint_area(canvas: Canvas, camera: Camera, squares: Sequence[Square], color: str, opacity: float) -> None:
    for square in squares:
        canvas.fill(camera.tile(square).inflate(-3, -3), color, opacity)


def paint_arrival(canvas: Canvas, camera: Camera, unit: GridUnit) -> None:
    rect, color = camera.tile(unit.at, unit.sheet.size), side_color(unit.side)
    canvas.box(rect.inflate(-6, -6), INK, color, 8, 2, 0.45, dashed=True)
    labelled = camera.zoom >= 0.9
    canvas.icon("arrive", rect.centerx, rect.centery - (7 if labelled else 0), 24 * camera.zoom, color)
    if labelled:
        canvas.text(
            "Next turn", rect.centerx, rect.centery + 12, 12, color, "medium", 0.5, room=rect.width - 14
        )


def _way_point(camera: Camera, square: tuple[float, float]) -> Vector2:
    return Vector2(camera.middle(square)) + Vector2(0, 6 * camera.zoom)


def _line(canvas: Canvas, a: Vector2, b: Vector2, color: str, width: float) -> None:
    canvas.fill(
        FRect(min(a.x, b.x), min(a.y, b.y), abs(a.x - b.x), abs(a.y - b.y)).inflate(width, width), color
    )


def _dots(canvas: Canvas, a: Vector2, b: Vector2, color: str, size: float = 3) -> None:
    way = round(b.x - a.x), round(b.y - a.y)
    rect = FRect(min(a.x, b.x) - size / 2, min(a.y, b.y) - size / 2, abs(way[0]) + size, abs(way[1]) + size)
    canvas.stamp(_paint_dots, rect, way, color, size)


def _paint_dots(canvas: Canvas, _: FRect, way: tuple[int, int], color: str, size: float) -> None:
    start, count = Vector2(max(0, -way[0]), max(0, -way[1])), max(1, round(Vector2(way).length() / 9))
    for number in range(1, count + 1):
        canvas.fill(FRect(start + Vector2(way) * number / count, (size, size)), color)


def paint_dotted_way(
    canvas: Canvas, camera: Camera, squares: Sequence[tuple[float, float]], color: str
) -> None:
    for a, b in pairwise(squares):
        _dots(canvas, _way_point(camera, a), _way_point(camera, b), color)


def centred(unit: GridUnit, squares: Iterable[Square]) -> list[tuple[float, float]]:
    """The middle of a unit's body at each square, less repeats."""
    dx, dy = ((side - 1) / 2 for side in unit.sheet.size)
    return [(x + dx, y + dy) for (x, y), _ in groupby(squares)]


def body_point(camera: Camera, unit: GridUnit, at: Square) -> Vector2:
    return _way_point(camera, centred(unit, (at,))[0])


def paint_way(
    canvas: Canvas, camera: Camera, way: Sequence[tuple[float, float]], color: str, width: float
) -> None:
    for tint, thickness in ((INK, width + 4.5), (color, width)):
        for a, b in pairwise(_way_point(camera, at) for at in way):
            _line(canvas, a, b, tint, thickness * max(0.6, camera.zoom))


def paint_plan(canvas: Canvas, camera: Camera, preview: Preview, unit: GridUnit, selected: bool) -> None:
    """A unit's path, and a dotted line for each attack."""
    color = GUESS if unit.id in preview.guessed else GOLD if selected else ALLY
    if not (unit.id in preview.own or unit.id in preview.guessed):
        color = side_color(unit.side)
    for walk in preview.walks.get(unit.id, ()):
        if selected:
            paint_way(canvas, camera, centred(unit, walk), color, 4.5)
        else:
            paint_dotted_way(canvas, camera, centred(unit, walk), color)
    swings = {
        (preview.square(unit.id, step), swing.direction, swing.squares)
        for step, swing in preview.swings
        if swing.unit == unit.id
    }
    for at, direction, reached in sorted(swings):
        (x, y), (dx, dy) = centred(unit, (at,))[0], VECTORS[direction]
        far = max([1, *((s[0] - x) * dx + (s[1] - y) * dy for s in reached)]) - 0.35
        start, end = _way_point(camera, (x, y)), _way_point(camera, (x + dx * far, y + dy * far))
        if selected:
            paint_area(canvas, camera, reached, color, 0.14)
        _dots(canvas, start, end, color, 4 if selected else 3)
        canvas.icon("play", end.x, end.y, 16 * max(0.7, camera.zoom), color, ARROW_TURNS[direction])


def paint_plan_steps(canvas: Canvas, camera: Camera, preview: Preview, unit: GridUnit) -> None:
    """The step at which the selected unit reaches each square of its path."""
    squares, size = preview.tracks[unit.id], label_size(camera)
    fill = GUESS if unit.id in preview.guessed else GOLD
    arrivals: dict[Square, list[int]] = defaultdict(list)
    for step, (before, at) in enumerate(pairwise(squares), start=1):
        if at != before:
            arrivals[at].append(step)
    for square, steps in arrivals.items():
        x, y = body_point(camera, unit, square)
        x -= 22 * camera.zoom if square in (squares[0], squares[-1]) else 0
        pill(canvas, "·".join(map(str, steps)), x, y, fill, INK, size, color=INK)


def paint_warnings(
    canvas: Canvas, camera: Camera, preview: Preview, picture: GridObservation, selected: str
) -> None:
    size = label_size(camera)
    for step, block in preview.blocks:
        unit, (dx, dy) = picture.units[block.unit], VECTORS[block.direction]
        edge = camera.tile(unit.at, unit.sheet.size)
        x, y = body_point(camera, unit, preview.square(unit.id, step)) + Vector2(
            dx * edge.width / 2, dy * edge.height / 2
        )
        # Clear of the tells' numbers at the top right of a square, and of the badges at a figure's feet.
        x, y = x - (16 * camera.zoom if dy < 0 else 0), y + (7 if dy < 0 else -10) * camera.zoom
        canvas.disc(x, y, size * 0.8, INK, ALARM)
        canvas.icon("blocked", x, y, size * 1.1, ALARM)
    _paint_losses(canvas, camera, preview, picture, selected)


def _paint_losses(
    canvas: Canvas, camera: Camera, preview: Preview, picture: GridObservation, selected: str
) -> None:
    """The selected unit's where they happen, and at their own feet the odd ones of heroes and the pushed.

    The rest are on the cards and lanes: here they would bury the figures.
    """
    size, pushed = label_size(camera), {move.unit for _, move in preview.flights}
    blows: dict[tuple[float, float], dict[str, list[Hit]]] = defaultdict(lambda: defaultdict(list))
    # A fall that no blow brings about has a mark of its own.
    marked = {hit.event.unit: bool(hit.event.hp) for hit in preview.hits if hit.is_remarkable(picture.units)}
    for hit in (hit for hit in preview.hits if hit.amount.most > 0):
        unit = picture.units[hit.event.unit]
        if unit.id == selected:
            blows[camera.tile(hit.at).midbottom][hit.color].append(hit)
        elif marked.get(unit.id) and (unit.side == "player" or unit.id in pushed):
            blows[camera.tile(unit.at, unit.sheet.size).midbottom][hit.color].append(hit)
    for (x, y), by_color in blows.items():
        # The board's edge must not cut the last one off.
        if y <= camera.viewport.bottom:
            y = min(y, camera.viewport.bottom - 22 - (len(by_color) - 1) * size * 1.6)
        for number, (color, hits) in enumerate(by_color.items()):
            text, certain = loss_text(hits)
            fill = WOUND if certain else INK
            pill(canvas, text, x, y + 11 + number * size * 1.6, fill, DAMAGE[color], size + 1, color)


def paint_brackets(
    canvas: Canvas, camera: Camera, square: Square, color: str = GOLD, size: Size = (1, 1)
) -> None:
    x, y = 64 * size[0] - 2, 56 * size[1] - 2
    corners = f"M2 13V2H14M{x - 12} 2H{x}V13M{x} {y - 11}V{y}H{x - 12}M14 {y}H2V{y - 11}"
    canvas.shape(_scaled(camera, raster.stroke(corners, color, 3)), camera.tile(square, size))


def paint_leader(canvas: Canvas, camera: Camera, square: Square, panel: FRect, color: str) -> None:
    """From the square that the forecast is about to the forecast, along the grid's lines."""
    rect = camera.tile(square)
    if not camera.viewport.collidepoint(rect.midbottom):
        return
    start = Vector2(rect.right, rect.bottom)
    end = Vector2(panel.x + 4, max(panel.y + 20, min(start.y, panel.bottom - 20)))
    elbow = camera.viewport.right - 8
    for tint, width in ((INK, 4), (color, 1.5)):
        for a, b in pairwise((start, Vector2(elbow, start.y), Vector2(elbow, end.y), end)):
            _line(canvas, a, b, tint, width)
    canvas.disc(start.x, start.y, 4, color, INK, 1)
    canvas.icon("play", panel.x - 3, end.y, 13, color, 180)
