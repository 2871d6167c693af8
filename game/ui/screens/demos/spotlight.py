"""Darkens the battle screen round the part that a caption is about."""

from collections.abc import Mapping, Sequence

from pygame import FRect

from components.units import Identity
from game.ui.kit.canvas import Canvas, without
from game.ui.kit.palette import GOLD

SHADE, MARGIN, HEADROOM = 0.34, 5, 24


def lit_areas(
    canvas: Canvas, point: str, spots: Mapping[str, FRect], units: Sequence[Identity]
) -> list[FRect]:
    """A unit is lit wherever it has just been painted: its figure, its plate and its card."""
    about = {unit.id for unit in units if unit.id == point}
    if not about and point in spots:
        return [spots[point]]
    about = about or {unit.id for unit in units if point == "enemies" and unit.side == "enemy"}
    areas: list[FRect] = []
    for name, rect in (*spots.items(), *((target.id, target.rect) for target in canvas.targets)):
        kind, _, unit = name.partition(":")
        is_goal = kind == "goal" and point == "objectives"
        if rect and (is_goal or (kind in ("unit", "plate", "card") and unit in about)):
            touching = rect.inflate(4 * MARGIN, 4 * MARGIN).collideobjectsall(areas)
            areas = [*(area for area in areas if area not in touching), rect.unionall(touching)]
    return areas


def with_headroom(spots: Mapping[str, FRect], unit: str) -> Mapping[str, FRect]:
    """So that the frame does not cut through the number that has risen from a unit."""
    if (body := spots.get(f"unit:{unit}")) is None:
        return spots
    return {**spots, f"unit:{unit}": body.union(body.move(0, -HEADROOM).clip(spots["field"]) or body)}


def paint_spotlight(canvas: Canvas, areas: Sequence[FRect], spared: Sequence[FRect]) -> None:
    """What is `spared` is neither darkened nor framed."""
    lit = [area.inflate(2 * MARGIN, 2 * MARGIN).clip(canvas.rect) for area in areas]
    dark = [canvas.rect] if lit else []
    for area in (*lit, *spared):
        dark = [part for rect in dark for part in without(rect, area)]
    for rect in dark:
        canvas.fill(rect, "#05060c", SHADE)
    for area in lit:
        for side in without(area, area.inflate(-5, -5)):
            canvas.fill(side, GOLD)
