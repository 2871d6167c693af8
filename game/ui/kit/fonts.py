"""Type: rendering, measuring, shortening and wrapping. Sizes here are in pixels."""

from pathlib import Path

import pygame

from game.ui.kit.palette import INK
from game.ui.kit.raster import remembered
from game.ui.kit.store import kept
from game.ui.kit.typefaces import OWN, Face, runs

__all__ = ["Face", "fits", "fitted", "lettering", "width", "wrapped"]


@remembered(120)
def _load(file: Path, size: int, script: str = "") -> pygame.Font:
    font = pygame.Font(file, max(1, size))
    if script:
        font.set_script(script)
        font.set_direction(pygame.DIRECTION_RTL)
    return font


def _parts(text: str, face: Face, size: int) -> list[tuple[str, pygame.Font]]:
    if text.isascii() and text.isprintable():
        return [(text, _load(OWN[face][0], size))]
    return [(run.text, _load(run.file, size, run.script)) for run in runs(text, face)]


@remembered(4000)
def width(text: str, face: Face, size: int) -> int:
    return sum(font.size(part)[0] for part, font in _parts(text, face, size))


def _rendered(text: str, face: Face, size: int, color: str) -> pygame.Surface:
    parts, own = _parts(text, face, size), _load(OWN[face][0], size)
    if parts == [(text, own)]:
        return own.render(text, True, color)
    # Borrowed letters stand on the face's own baseline, in a line of its own height.
    line, x = pygame.Surface((width(text, face, size), own.get_height()), pygame.SRCALPHA), 0
    for part, font in parts:
        if font.size(part)[0]:
            x += line.blit(font.render(part, True, color), (x, own.get_ascent() - font.get_ascent())).width
    return line


@kept
def lettering(text: str, face: Face, size: int, color: str, outlined: bool = False) -> pygame.Surface:
    if not width(text, face, size):
        return pygame.Surface((0, 0))
    letters = _rendered(text, face, size, color)
    if not outlined:
        return letters
    rim, ink = max(1, size // 11), lettering(text, face, size, INK)
    surface = pygame.Surface((letters.width + 2 * rim, letters.height + 2 * rim), pygame.SRCALPHA)
    surface.fblits([(ink, (x, y)) for x in (0, rim, 2 * rim) for y in (0, rim, 2 * rim)])
    surface.blit(letters, (rim, rim))
    return surface


def _least(size: int) -> int:
    return round(size * 0.85)


def fits(text: str, face: Face, size: int, room: int) -> bool:
    """Whether it can be shown whole."""
    return width(text, face, size) <= room or width(text, face, _least(size)) <= room


@remembered(2000)
def fitted(text: str, face: Face, size: int, room: int) -> tuple[str, int]:
    """The text and size that fit: a little smaller if that is enough, else cut with an ellipsis."""
    for smaller in (size, round(size * 0.92), _least(size)):
        if width(text, face, smaller) <= room:
            return text, smaller
    # A copy's number is what tells it from the others, so that stays.
    number = text.rpartition(" ")[2]
    ending = f"… {number}" if number.isdecimal() and len(number) < 3 else "…"
    most = min(len(text), len(text) * max(0, room) // max(1, width(text, face, smaller)) + 1)
    while most and width(text[:most].rstrip() + ending, face, smaller) > room:
        most -= 1
    return text[:most].rstrip() + ending, smaller


def _pieces(word: str, face: Face, size: int, room: int) -> list[str]:
    """A word that no line could hold, such as a path, in parts that each nearly fill one."""
    pieces = []
    while len(word) > 1 and (length := width(word, face, size)) > room:
        most = max(1, len(word) * room // length)
        while most > 1 and width(word[:most], face, size) > room:
            most -= 1
        # After a hyphen or a slash, if one comes in time.
        most = max(word.rfind("-", most // 2, most), word.rfind("/", most // 2, most)) + 1 or most
        pieces.append(word[:most])
        word = word[most:]
    return [*pieces, word]


@remembered(3000)
def wrapped(text: str, face: Face, size: int, room: int) -> tuple[str, ...]:
    # Word by word, since words recur and are measured only once.
    lines, used, space = [""], 0, width(" ", face, size)
    for whole in text.split(" "):
        for number, word in enumerate(_pieces(whole, face, size, room)):
            length = width(word, face, size)
            if lines[-1] and (number or used + space + length > room):
                lines.append(word)
                used = length
            else:
                used += length + (space if lines[-1] else 0)
                lines[-1] = f"{lines[-1]} {word}".lstrip()
    return tuple(lines)
