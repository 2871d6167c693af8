"""Notes the text that is drawn on a surface, for whoever wants to read it back."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple
from weakref import WeakKeyDictionary

import pygame


class Written(NamedTuple):
    text: str
    # In pixels.
    area: pygame.Rect
    # The area is then the whole pill's.
    is_pill: bool = False


# The surfaces that are being noted. Only the last one hears.
readers: list[tuple[pygame.Surface, list[Written]]] = []
# What each was last noted to say, for when it is drawn on another.
said = WeakKeyDictionary[pygame.Surface, list[Written]]()


@contextmanager
def noting(surface: pygame.Surface) -> Iterator[list[Written]]:
    """What is written on it meanwhile, or on a part of it, in order."""
    said[surface] = []
    readers.append(reader := (surface, said[surface]))
    try:
        yield said[surface]
    finally:
        # Not always the last, if a task paused while it was drawing.
        readers[:] = [each for each in readers if each is not reader]


def note(surface: pygame.Surface, writing: Iterable[Written], at: tuple[int, int] = (0, 0)) -> None:
    """`writing` is measured from `at`."""
    if readers and surface.get_abs_parent() is (reader := readers[-1])[0].get_abs_parent():
        (x, y), (left, top) = surface.get_abs_offset(), reader[0].get_abs_offset()
        reader[1].extend(each._replace(area=each.area.move(at).move(x - left, y - top)) for each in writing)
