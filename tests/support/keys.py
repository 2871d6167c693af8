"""Modifier keys that are held while the mouse is used."""

from contextlib import contextmanager

import pygame


@contextmanager
def holding(modifiers):
    pygame.key.set_mods(modifiers)
    try:
        yield
    finally:
        pygame.key.set_mods(0)
