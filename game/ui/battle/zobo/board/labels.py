"""Names on the edges of zones and areas, each put where it hides the least and is least hidden."""

from collections.abc import Sequence
from functools import cached_property

from pygame import FRect

from components.grid import Square
from game.ui.battle.zobo.board.camera import Camera
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import INK, TEXT, mix
from systems.zobo.observation import GridObservation

_WIDEST = 190


class Labels:
    def __init__(
        self, canvas: Canvas, camera: Camera, picture: GridObservation, taken: Sequence[FRect] = ()
    ) -> None:
        self._canvas, self._camera, self._picture = canvas, camera, picture
        self._size = 12 if camera.zoom >= 0.7 else 11
        self.placed = list(taken)

    @cached_property
    def _figures(self) -> list[FRect]:
        camera = self._camera
        bodies = (camera.tile(unit.at, unit.sheet.size) for unit in self._picture.on_field())
        return [body.union(body.move(0, -camera.height * 0.5)).inflate(0, 6) for body in bodies]

    def add(self, squares: Sequence[Square], text: str, icon: str, color: str, loud: bool = False) -> None:
        """It is left out if every place has a label already."""
        canvas, camera, inside = self._canvas, self._camera, set(squares)
        width = min(_WIDEST, round(canvas.measure(text, self._size, "medium")) + 23) if text else 18
        places, outside = [], []
        for x, y in squares:
            tile = camera.tile((x, y))
            for edge, beyond in ((tile.bottom - 3, y + 1), (tile.top + 1, y - 1)):
                if (x, beyond) not in inside and camera.viewport.colliderect(tile):
                    rect = FRect(0, 0, width, self._size + 5).move_to(center=(tile.centerx, edge))
                    places.append(rect.clamp(camera.viewport))
                    clear = rect.height if beyond > y else -camera.height * 0.5 - rect.height
                    outside.append(rect.move(0, clear).clamp(camera.viewport))
        free = [rect for rect in places if rect.collidelist(self.placed) < 0]
        if all(map(self._hidden, free)):
            free += [rect for rect in outside if rect.collidelist(self.placed) < 0 and not self._hidden(rect)]
        if free:
            middle = sum(rect.centerx for rect in places) / len(places)
            best = min(free, key=lambda rect: (self._hidden(rect), round(abs(rect.centerx - middle))))
            self.placed.append(best)
            canvas.stamp(_paint_label, best, text, icon, color, loud, self._size)

    def _hidden(self, rect: FRect) -> int:
        parts = (rect.clip(self._figures[number]) for number in rect.collidelistall(self._figures))
        return round(sum(part.width * part.height for part in parts))


def _paint_label(
    canvas: Canvas, rect: FRect, text: str, icon: str, color: str, loud: bool, size: int
) -> None:
    canvas.box(rect, color if loud else INK, INK if loud else mix(color, INK, 0.3), 3, 1, 0.94)
    canvas.icon(icon, 9.5, rect.centery, size - 1, INK if loud else color)
    if text:
        ink = INK if loud else mix(color, TEXT, 0.45)
        canvas.text(text, 18, rect.centery, size, ink, "medium", room=rect.width - 19)
