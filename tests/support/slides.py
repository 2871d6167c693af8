"""Draws a slide's picture for tests."""

import pygame
from pygame import FRect

from game.ui.kit.canvas import Canvas
from game.ui.slides.page import PicturePainter

WHOLE, HALF = FRect(0, 0, 1280, 542), FRect(0, 0, 638, 484)


def paint(slides, rect=WHOLE):
    canvas = Canvas(pygame.Surface((640, 360)))
    PicturePainter(slides).paint(canvas, rect)
    return pygame.image.tobytes(canvas.surface, "RGB")
