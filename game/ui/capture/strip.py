"""The frames of figures' clips side by side, a row for each clip."""

import io
from collections.abc import Sequence
from typing import NamedTuple

import pygame

from game.ui.app import App
from game.ui.kit import figures, fonts
from game.ui.kit.clips import clip
from game.ui.kit.figures import Pose
from game.ui.kit.palette import TEXT

_FLOORS = ("#454f6b", "#535e7b")
MOST_PIXELS = 60_000_000


class Row(NamedTuple):
    label: str
    figure: str
    clip: str


def _cell(height: int) -> tuple[int, int]:
    return round(height * 1.1) + 1, round(height * 1.15) + 14


def strip_size(rows: Sequence[Row], height: int) -> tuple[int, int]:
    wide, tall = _cell(height)
    return wide * (1 + max(len(clip(row.clip).frames) for row in rows)), tall * len(rows)


def strip_png(rows: Sequence[Row], height: int) -> bytes:
    """Each row starts with its figure at rest."""
    app = App((640, 360), headless=True, paced=False)
    sheet, (wide, tall) = pygame.Surface(strip_size(rows, height)), _cell(height)
    for number, row in enumerate(rows):
        top = number * tall
        sheet.fill(_FLOORS[number % 2], (0, top, sheet.width, tall))
        poses = [Pose(clip=row.clip, frame=frame) for frame in range(len(clip(row.clip).frames))]
        for column, pose in enumerate([Pose(), *poses]):
            surface, feet = figures.sprite(row.figure, height, pose)
            sheet.blit(surface, ((column + 0.5) * wide, top + tall - height * 0.1) - feet)
        sheet.blit(fonts.lettering(f"{row.label}: {row.clip}", "medium", 14, TEXT, True), (4, top + 2))
    app.shut()
    written = io.BytesIO()
    pygame.image.save(sheet, written, "png")
    return written.getvalue()
