"""The frames of figures' clips side by side, a row for each clip."""

import io
from collections.abc import Sequence
from typing import NamedTuple

import pygame

from game.scenario.art.parts import PARTS
from game.ui.kit import clips, figures, fonts
from game.ui.kit.figures import Pose
from game.ui.kit.palette import TEXT

_FLOORS = ("#454f6b", "#535e7b")
MOST_PIXELS = 60_000_000


class ClipRow(NamedTuple):
    label: str
    figure: str
    clip: str


class StripMaker:
    """Use it inside `headless_app`."""

    def __init__(self, height: int) -> None:
        self._height, self._wide, self._tall = height, round(height * 1.25) + 1, round(height * 1.15) + 14

    def parts_of(self, figure: str) -> list[str]:
        cutout = figures.cutout_of(figure)
        return [part for part in PARTS if cutout and part in cutout.rig.parts]

    def clips_of(self, figure: str) -> list[str]:
        """The shared ones, and its own move."""
        return [
            name for name in clips.names() if name not in figures.moves() - {figures.fact(figure, "move")}
        ]

    def size(self, rows: Sequence[ClipRow]) -> tuple[int, int]:
        return self._wide * (1 + max(len(clips.clip(row.clip).frames) for row in rows)), self._tall * len(
            rows
        )

    def png(self, rows: Sequence[ClipRow]) -> bytes:
        """Each row starts with its figure at rest."""
        sheet, height = pygame.Surface(self.size(rows)), self._height
        for number, row in enumerate(rows):
            top = number * self._tall
            sheet.fill(_FLOORS[number % 2], (0, top, sheet.width, self._tall))
            poses = [Pose(clip=row.clip, frame=frame) for frame in range(len(clips.clip(row.clip).frames))]
            for column, pose in enumerate([Pose(), *poses]):
                surface, feet = figures.sprite(row.figure, height, pose)
                sheet.blit(surface, ((column + 0.5) * self._wide, top + self._tall - height * 0.1) - feet)
            sheet.blit(fonts.lettering(f"{row.label}: {row.clip}", "medium", 14, TEXT, True), (4, top + 2))
        written = io.BytesIO()
        pygame.image.save(sheet, written, "png")
        return written.getvalue()
