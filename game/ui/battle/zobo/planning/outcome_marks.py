"""What comes of the planned turn, on the board: pushes, impacts, new tiles, spawns and the like."""

from collections import defaultdict

from pygame import FRect, Vector2

from components.grid import Square
from game.ui.battle.zobo.board import marks
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.prediction.preview import FORCED, Preview
from game.ui.kit import raster
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, GOLD, INK, NEUTRAL, SP, TEXT, side_color
from game.ui.kit.tiles import paint_tile
from systems.core.events import Spawned, StatusGained
from systems.zobo import events as grid
from systems.zobo.geometry import VECTORS
from systems.zobo.observation import GridObservation
from systems.zobo.terrain import FLOOR_TILE, tile_named


def _paint_arrow(
    canvas: Canvas, start: Vector2, end: Vector2, color: str, zoom: float, is_jump: bool
) -> None:
    """A jump, which crosses no squares, is dotted."""
    size, way = 13 * max(0.6, zoom), (end - start).normalize()
    frame = FRect(min(start.x, end.x), min(start.y, end.y), abs(end.x - start.x), abs(end.y - start.y))
    frame.inflate_ip(3 * size, 3 * size)
    a, tip = start - frame.topleft, end - frame.topleft
    b, side = tip - way * size, way.rotate(90) * size * 0.7
    if is_jump:
        many = max(1, round((b - a).length() / 10))
        dots = [a.lerp(b, n / many) for n in range(many + 1)]
        shaft = "".join(f"M{dot.x:.1f} {dot.y:.1f}h0.1" for dot in dots)
    else:
        shaft = f"M{a.x:.1f} {a.y:.1f}L{b.x:.1f} {b.y:.1f}"
    head = "M" + "L".join(f"{at.x:.1f} {at.y:.1f}" for at in (tip, b + side, b - side)) + "Z"
    body = raster.stroke(shaft, INK, size * 0.6) + raster.filled(head, color, INK, 2)
    canvas.shape(body + raster.stroke(shaft, color, size * 0.33), frame)


def _paint_badge(canvas: Canvas, at: Vector2, icon: str, color: str, size: float) -> None:
    canvas.disc(at.x, at.y, size * 0.85, INK, color)
    canvas.icon(icon, at.x, at.y, size * 1.15, color)


def paint_new_ground(
    canvas: Canvas, camera: Camera, preview: Preview, picture: GridObservation, theme: str
) -> None:
    """On the floor: the tiles that are laid, and where units appear."""
    for each in preview.happenings:
        event = each.event
        if isinstance(event, grid.TilesChanged) and event.tile != FLOOR_TILE:
            for square in event.squares:
                # Small and framed, so that it is not taken for a tile that is there now.
                rect = camera.tile(square).scale_by(0.56)
                paint_tile(canvas, rect, theme, tile_named(picture.terrain, event.tile))
                canvas.box(rect.inflate(4, 4), "none", NEUTRAL, 3, 1.5, dashed=True)
        elif isinstance(event, Spawned) and each.at:
            rect, color = camera.tile(each.at, picture.units[event.unit].sheet.size), side_color(event.side)
            canvas.box(rect.inflate(-8, -8), INK, color, 8, 2, 0.45, dashed=True)
            canvas.icon("spawn", rect.centerx, rect.centery, 24 * camera.zoom, color)


def paint_outcomes(canvas: Canvas, camera: Camera, preview: Preview, picture: GridObservation) -> None:
    """Over the figures."""
    size, badges = marks.label_size(camera), defaultdict[Square, dict[str, str]](dict)
    # A told charge has an arrow along its lane already.
    told = {(tell.step, tell.unit) for tell in preview.tells}
    for step, move in preview.flights:
        unit, is_jump = picture.units[move.unit], move.manner in ("teleported", "swapped")
        start, end = (marks.body_point(camera, unit, at) for at in (move.start, move.to))
        color = SP if is_jump else TEXT if move.manner in ("pushed", "pulled") else side_color(unit.side)
        if start != end and (move.manner in FORCED or (step, move.unit) not in told):
            _paint_arrow(canvas, start.move_towards(end, 12 * camera.zoom), end, color, camera.zoom, is_jump)
    for each in preview.happenings:
        match event := each.event:
            case grid.Collided():
                (dx, dy), rect = VECTORS[event.direction], camera.tile(event.squares[0])
                edge = Vector2(rect.center) - Vector2(dx * rect.width, dy * rect.height) / 2
                _paint_badge(canvas, edge, "impact", ALARM, size)
            case grid.PhaseBegan() | StatusGained() if each.at:
                badges[each.at]["dazed" if isinstance(event, StatusGained) else "phase"] = GOLD
    for hit in preview.hits:
        if not hit.event.hp and hit.is_remarkable(picture.units):
            badges[hit.at]["skull"] = ALARM
    for square, icons in badges.items():
        for number, (icon, color) in enumerate(icons.items()):
            corner = Vector2(camera.tile(square).topleft) + Vector2(size * (0.8 + 1.8 * number), size * 0.8)
            _paint_badge(canvas, corner, icon, color, size * 0.85)
