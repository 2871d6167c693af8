"""Which font file draws which part of a text: the game's own where it has the letters, else the system's."""

import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

import fontpkg_chakra_petch
import fontpkg_fira_sans_condensed
import pygame
import pygame.freetype

Face = Literal["body", "medium", "display"]
_FIRA = fontpkg_fira_sans_condensed.ROOT / "files"
# The display face has no Cyrillic and little Greek, so a bold cut of the body's stands in for it.
OWN: dict[Face, tuple[Path, ...]] = {
    "body": (_FIRA / "FiraSansCondensed-Regular.ttf",),
    "medium": (_FIRA / "FiraSansCondensed-Medium.ttf",),
    "display": (
        fontpkg_chakra_petch.ROOT / "files/ChakraPetch-Bold.ttf",
        _FIRA / "FiraSansCondensed-SemiBold.ttf",
    ),
}
# What Linux, Windows and macOS have for Chinese, Japanese and Korean, and then for other scripts.
SYSTEM = (
    *("notosanscjksc", "notosanscjkjp", "wenquanyimicrohei", "droidsansfallback", "nanumgothic"),
    *("microsoftyahei", "yugothic", "msgothic", "malgungothic"),
    *("pingfangsc", "hiraginosans", "hiraginosansgb", "applesdgothicneo"),
    *("dejavusans", "segoeui", "nirmalaui", "leelawadeeui", "segoeuisymbol", "arialunicodems"),
    *("notosansarabic", "notosanshebrew", "notosansdevanagari", "notosansthai", "freesans"),
)
# A font's own box for a missing letter is taller than a line, and would run into the next.
MISSING = "▯"
_RIGHT_TO_LEFT = {"AL": "Arab", "R": "Hebr"}


class Run(NamedTuple):
    text: str
    file: Path
    # The tag of a script that runs from right to left.
    script: str = ""


@cache
def _system_file(name: str) -> Path | None:
    found = pygame.font.match_font(name)
    return Path(found) if found else None


@cache
def _glyphs(file: Path) -> pygame.freetype.Font | None:
    pygame.freetype.init()
    with suppress(OSError, pygame.error):
        return pygame.freetype.Font(file, 12)
    return None


@lru_cache(maxsize=20_000)
def has_letter(file: Path, letter: str) -> bool:
    # `pygame.Font` cannot tell: it measures the box that it would draw.
    glyphs = _glyphs(file)
    return glyphs is not None and glyphs.get_metrics(letter)[0] is not None


def _files(face: Face) -> Iterator[Path]:
    yield from OWN[face]
    yield from filter(None, map(_system_file, SYSTEM))


@lru_cache(maxsize=2000)
def runs(text: str, face: Face) -> tuple[Run, ...]:
    """From left to right. A letter that no font has is drawn as a box."""
    text = unicodedata.normalize("NFC", text.encode(errors="replace").decode().replace("\0", "?"))
    for file in OWN[face]:
        if all(has_letter(file, letter) for letter in text):
            return (Run(text, file),)
    found: list[Run] = []
    for place, letter in enumerate(text):
        script = _RIGHT_TO_LEFT.get(unicodedata.bidirectional(letter), "")
        if found and _carries_on(found[-1], letter, text[place:]):
            file, script = found[-1].file, found[-1].script
        else:
            choices = ((file, each) for each in (letter, MISSING) for file in _files(face))
            file, letter = next(choice for choice in choices if has_letter(*choice))
        if found and found[-1][1:] == (file, script):
            letter = found.pop().text + letter
        found.append(Run(letter, file, script))
    return tuple(found)


def _carries_on(run: Run, letter: str, rest: str) -> bool:
    """An accent stays with its letter, and a space between two right-to-left words keeps them in order."""
    if unicodedata.category(letter) in ("Mn", "Mc"):
        return has_letter(run.file, letter)
    following = rest.lstrip()[:1] or " "
    return letter == " " and _RIGHT_TO_LEFT.get(unicodedata.bidirectional(following)) == run.script
