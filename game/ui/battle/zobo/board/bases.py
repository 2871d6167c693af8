"""What a figure stands on. Its shape says whose it is, and a part's is joined to its owner's."""

from pygame import FRect, Vector2

from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.board.poses import Actor
from game.ui.kit import raster
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ENEMY, INK, mix, side_color
from game.ui.kit.widgets import shadow

_MONSTER_FLOOR = "#2a0f1e"


def footprint_of(camera: Camera, actor: Actor) -> FRect:
    x, y = actor.feet
    whole = camera.tile((0, 0), actor.unit.sheet.size).inflate(-4, -4)
    return whole.move_to(midbottom=(x, y + 10 * camera.zoom))


def paint_base(canvas: Canvas, camera: Camera, actor: Actor, is_joined: bool) -> None:
    """`is_joined` is for a part, and for a unit that has parts."""
    unit, (x, y) = actor.unit, actor.feet
    ring, radius = actor.pose.halo or side_color(unit.side), actor.height * 0.27
    if unit.sheet.size != (1, 1) or is_joined:
        footprint = footprint_of(camera, actor)
        canvas.box(
            footprint, INK if unit.side == "neutral" else _MONSTER_FLOOR, ring, 8 * camera.zoom, 2, 0.4
        )
        shadow(canvas, x, y, min(actor.height * 0.33, footprint.width * 0.45))
    elif unit.side == "player":
        shadow(canvas, x, y, radius, ring)
    elif unit.side == "neutral":
        plate = FRect(x - radius * 1.15, y - radius * 0.45, radius * 2.3, radius * 0.85)
        canvas.box(plate, "#05060c", ring, 2, 1.5, 0.45)
    else:
        base = FRect(x - radius * 1.45, y - radius * 0.6, radius * 2.9, radius * 1.2)
        canvas.stamp(_paint_spiked_base, base, ring)


def _paint_spiked_base(canvas: Canvas, rect: FRect, ring: str) -> None:
    """A monster's base has points and a hero's is round, so that sides differ by more than colour."""
    middle = Vector2(rect.center)
    spokes = (Vector2(0.72 if n % 2 else 1, 0).rotate(n * 22.5) for n in range(16))
    points = (middle + spoke.elementwise() * (middle - (2, 2)) for spoke in spokes)
    path = "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points) + "Z"
    canvas.shape(raster.filled(path, "#05060c", ring, 2, 0.45), rect)


def paint_joint(canvas: Canvas, camera: Camera, part: Actor, owner: Actor) -> None:
    """A riveted bar between the nearest points of their bases."""
    zoom = camera.zoom
    mine, its = (footprint_of(camera, actor).inflate(-34 * zoom, -34 * zoom) for actor in (part, owner))
    end = Vector2(FRect(mine.center, (0, 0)).clamp(its).topleft)
    start = Vector2(FRect(end, (0, 0)).clamp(mine).topleft)
    way, margin = (round(end.x - start.x), round(end.y - start.y)), 12 * zoom
    rect = FRect(min(start.x, end.x), min(start.y, end.y), abs(way[0]), abs(way[1]))
    canvas.stamp(_paint_joint, rect.inflate(2 * margin, 2 * margin), way, zoom)


def _paint_joint(canvas: Canvas, rect: FRect, way: tuple[int, int], zoom: float) -> None:
    (x0, y0), (x1, y1) = rect.center - Vector2(way) / 2, rect.center + Vector2(way) / 2
    line, rivets = f"M{x0} {y0}L{x1} {y1}", f"M{x0} {y0}h0.1M{x1} {y1}h0.1"
    layers = ((line, INK, 20), (line, ENEMY, 16), (line, mix(ENEMY, INK, 0.6), 11), (rivets, ENEMY, 6))
    canvas.shape("".join(raster.stroke(path, color, width * zoom) for path, color, width in layers), rect)
