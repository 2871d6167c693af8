"""Zones on the floor: a thin line and a wash, quiet enough to lie under everything else."""

from components.grid import Zone
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.board.goals import goals_naming
from game.ui.battle.zobo.board.labels import Labels
from game.ui.battle.zobo.board.marks import paint_outline
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, ALLY, DIM, GOLD, INK, mix
from systems.zobo.observation import GridObservation

_FLOOR = "#454f6b"
GOAL_LOOKS = {"win": (ALLY, "objective"), "lose": (ALARM, "warning"), "bonus": (GOLD, "star")}


def look_of_zone(picture: GridObservation, zone: Zone) -> tuple[str, str]:
    """Its colour and icon: of the weightiest objective that uses it, if any does."""
    goals = goals_naming(picture, "zone", zone.id)
    return GOAL_LOOKS[goals[0].kind] if goals else (DIM, "zone")


def paint_zones(canvas: Canvas, camera: Camera, picture: GridObservation) -> None:
    for zone in picture.rules.zones:
        color, icon = look_of_zone(picture, zone)
        for square in zone.squares:
            tile = camera.tile(square)
            if camera.viewport.colliderect(tile):
                canvas.fill(tile, color, 0.07 if color == DIM else 0.12)
                if color != DIM:
                    canvas.icon(icon, *tile.center, 22 * camera.zoom, mix(color, _FLOOR, 0.5))
        # An objective's has a double line, which no tell has.
        line = mix(color, _FLOOR, 0.2)
        for tint, width in (
            ((line, 1),) if color == DIM else ((line, 4), (mix(color, INK, 0.75), 3), (line, 1))
        ):
            paint_outline(canvas, camera, zone.squares, tint, width)


def name_zones(labels: Labels, picture: GridObservation) -> None:
    for zone in picture.rules.zones:
        color, icon = look_of_zone(picture, zone)
        labels.add(zone.squares, zone.name, icon, color)
