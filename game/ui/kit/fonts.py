"""Type: rendering, measuring, shortening and wrapping. Sizes here are in pixels."""

from functools import cache
from pathlib import Path
from typing import Literal

import fontpkg_chakra_petch
import fontpkg_fira_sans_condensed
import pygame

from game.ui.kit.palette import INK
from game.ui.kit.raster import remembered

Face = Literal["body", "medium", "display"]
_FILES: dict[Face, Path] = {
    "body": fontpkg_fira_sans_condensed.ROOT / "files/FiraSansCondensed-Regular.ttf",
    "medium": fontpkg_fira_sans_condensed.ROOT / "files/FiraSansCondensed-Medium.ttf",
    "display": fontpkg_chakra_petch.ROOT / "files/ChakraPetch-Bold.ttf",
}
_CJK_FONTS = (
    "notosanscjksc,notosanscjkjp,microsoftyahei,pingfangsc,hiraginosans,wenquanyimicrohei,arialunicodems"
)


@cache
def _cjk_file() -> Path | None:
    found = pygame.font.match_font(_CJK_FONTS)
    return Path(found) if found else None


@remembered(120)
def _load(file: Path, size: int) -> pygame.Font:
    return pygame.Font(file, max(1, size))


def _font(text: str, face: Face, size: int) -> pygame.Font:
    if not text.isascii():
        if any("\u2e80" <= letter <= "\ud7af" for letter in text) and (file := _cjk_file()):
            return _load(file, size)
        # The display face has no Greek or Cyrillic.
        if face == "display" and any("\u0370" <= letter <= "\u052f" for letter in text):
            face = "medium"
    return _load(_FILES[face], size)


@remembered(4000)
def width(text: str, face: Face, size: int) -> int:
    return _font(text, face, size).size(text)[0]


@remembered(2000)
def lettering(text: str, face: Face, size: int, color: str, outlined: bool = False) -> pygame.Surface:
    if not width(text, face, size):
        return pygame.Surface((0, 0))
    letters = _font(text, face, size).render(text, True, color)
    if not outlined:
        return letters
    rim, ink = max(1, size // 11), lettering(text, face, size, INK)
    surface = pygame.Surface((letters.width + 2 * rim, letters.height + 2 * rim), pygame.SRCALPHA)
    surface.fblits([(ink, (x, y)) for x in (0, rim, 2 * rim) for y in (0, rim, 2 * rim)])
    surface.blit(letters, (rim, rim))
    return surface


@remembered(2000)
def fitted(text: str, face: Face, size: int, room: int) -> tuple[str, int]:
    """The text and size that fit: a little smaller if that is enough, else cut with an ellipsis."""
    for smaller in (size, round(size * 0.92), round(size * 0.85)):
        if width(text, face, smaller) <= room:
            return text, smaller
    kept = min(len(text), len(text) * max(0, room) // max(1, width(text, face, smaller)) + 1)
    while kept and width(text[:kept].rstrip() + "…", face, smaller) > room:
        kept -= 1
    return text[:kept].rstrip() + "…", smaller


def _pieces(word: str, face: Face, size: int, room: int) -> list[str]:
    """A word that no line could hold, such as a path, in parts that each nearly fill one."""
    if (length := width(word, face, size)) <= room:
        return [word]
    most = max(1, len(word) * room * 9 // (length * 10))
    return [word[start : start + most] for start in range(0, len(word), most)]


@remembered(3000)
def wrapped(text: str, face: Face, size: int, room: int) -> tuple[str, ...]:
    # Word by word, since words recur and are measured only once.
    lines, used, space = [""], 0, width(" ", face, size)
    for word in (piece for whole in text.split(" ") for piece in _pieces(whole, face, size, room)):
        length = width(word, face, size)
        if lines[-1] and used + space + length > room:
            lines.append(word)
            used = length
        else:
            used += length + (space if lines[-1] else 0)
            lines[-1] = f"{lines[-1]} {word}".lstrip()
    return tuple(lines)
