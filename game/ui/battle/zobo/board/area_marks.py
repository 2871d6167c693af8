"""Areas on the floor. They are dotted and dashed, where a tell is hatched and has a whole line."""

from collections.abc import Sequence
from itertools import product

from pygame import FRect

from components.objectives import Trigger
from game.ui.battle.zobo.area_looks import is_friendly, look_of
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.board.labels import Labels
from game.ui.kit import raster
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import INK, TEXT, mix
from systems.objectives.countdowns import countdown_text
from systems.zobo.areas import Area
from systems.zobo.geometry import VECTORS

# With more than these, names give way to icons, and those that are not yet due to their holders' badges.
MOST_NAMED, MOST_WAITING = 5, 8
_DOTS = "".join(f"M{x + y % 28 // 2} {y}h0.1" for x, y in product(range(5, 60, 16), range(7, 56, 14)))


def to_show(areas: Sequence[Area], pointed: Sequence[Area], selected: str) -> tuple[tuple[Area, bool], ...]:
    """Each with whether it is filled in: if it acts this turn, or is pointed at.

    A hero's help to the others is no danger, so it shows only while that hero is selected.
    """
    others = [a for a in areas if a not in pointed and (a.owner == selected or not is_friendly(a))]
    filled = [area for area in others if area.due == 0]
    waiting = [a for a in others if a not in filled and (a.due is not None or a.is_bomb or not a.owner)]
    if len(waiting) > MOST_WAITING:
        waiting = [area for area in waiting if area.due == 0 or not area.owner]
    return (*((area, False) for area in waiting), *((area, True) for area in (*filled, *pointed)))


def paint_areas(canvas: Canvas, camera: Camera, shown: Sequence[tuple[Area, bool]]) -> None:
    # Areas of one colour make one shape, so that a crowd of them is no busier than one.
    shapes: dict[tuple[str, bool], set[tuple[int, int]]] = {}
    for area, filled in shown:
        shapes.setdefault((look_of(area).color, filled), set()).update(area.squares)
    for number, ((color, filled), squares) in enumerate(shapes.items()):
        for x, y in squares:
            edges = tuple((x + dx, y + dy) not in squares for dx, dy in VECTORS.values())
            if (filled or any(edges)) and camera.viewport.colliderect(tile := camera.tile((x, y))):
                canvas.stamp(_paint_square, tile, color, filled, edges, 4 + number % 2 * 3)


def _paint_square(
    canvas: Canvas, rect: FRect, color: str, filled: bool, edges: tuple[bool, ...], inset: int
) -> None:
    up, down, left, right = edges
    x0, y0 = inset if left else -1, inset if up else -1
    x1, y1 = 64 - inset if right else 65, 56 - inset if down else 57
    long, light = 8 if filled else 5, mix(color, TEXT, 0.25)
    across = [x for x in range(4, 64, 16) if x0 <= x + 3 <= x1 - 3]
    along = [y for y in range(3, 56, 14) if y0 <= y + 4 <= y1 - 3]
    dashes = "".join(f"M{x} {y}h{long}" for y, has in ((y0, up), (y1, down)) if has for x in across)
    dashes += "".join(f"M{x} {y}v{long}" for x, has in ((x0, left), (x1, right)) if has for y in along)
    body = ""
    if filled:
        body = raster.filled(f"M{x0} {y0}H{x1}V{y1}H{x0}Z", color, opacity=0.17)
        body += raster.stroke(_DOTS, light, 3.2, 0.55)
    if dashes:
        width = 2.8 if filled else 1.7
        body += raster.stroke(dashes, INK, width + 2, 0.5) + raster.stroke(dashes, light, width, 0.95)
    canvas.shape(f'<g transform="scale({rect.width / 64:.4f})">{body}</g>', rect)


def countdown(area: Area) -> str:
    """Empty if it is on no timer."""
    if area.due is None or not area.is_timed:
        return ""
    return countdown_text(area.due, area.source if isinstance(area.source, Trigger) else None)


def name_areas(labels: Labels, shown: Sequence[tuple[Area, bool]]) -> None:
    """A unit's that is not filled in has its badge to say what it is."""
    named = [area for area, filled in reversed(shown) if filled or not area.owner]
    for number, area in enumerate(named):
        text = " ".join(filter(None, (area.name if number < MOST_NAMED else "", countdown(area))))
        if number < MOST_NAMED or not area.owner:
            labels.add(
                area.squares,
                text,
                look_of(area).icon,
                look_of(area).color,
                loud=area.due == 0 and area.is_timed,
            )
