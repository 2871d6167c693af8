"""The pictures under grids. A fight carries a small copy; the file itself is drawn while it is there."""

import io
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from game.errors import ScenarioError
from game.platform.reading import read_bytes
from game.scenario.read.foreign import why_unread

if TYPE_CHECKING:
    from game.scenario.art.pyramid import Pyramid

KEY, SQUARE, OFFSET = "background", "background_square", "background_offset"
SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
MAX_FILE_BYTES = 60_000_000
# Of the copy. As base64 it fits in a scenario file, so a recording's fight can be edited and saved.
COPY_BYTES, COPY_SIDE = 600_000, 3072
# A name holds the size of the original, in whose pixels the grid is given.
_NAME = re.compile(r"map-([1-9]\d{0,4})x([1-9]\d{0,4})-[0-9a-f]{12}\.webp")


class _File(NamedTuple):
    path: Path
    # Changes with its contents. An editor loads a fight at every stroke, and must not read it each time.
    stamp: tuple[int, ...]

    @property
    def is_there(self) -> bool:
        with suppress(ValueError):
            return _stamped(self.path) == self
        return False


@dataclass(eq=False)
class Background:
    name: str
    size: tuple[int, int]
    copy: bytes
    copy_width: int
    file: _File | None = None

    def pyramid(self, width: float) -> "Pyramid":
        """To draw from, when the whole picture would be so many pixels wide."""
        if self.file and width > self.copy_width / 2:
            with suppress(ValueError):
                return _pyramid(self.file)
            self.file = None
        return _pyramid(self.copy)

    @cached_property
    def brightness(self) -> int:
        """From 0 to 255: all but a tenth of it is no lighter."""
        levels = sorted(self.pyramid(0).within(64).convert("L").tobytes())
        return levels[len(levels) * 9 // 10]


_known: dict[str, Background] = {}
# What each file that has been read holds, or why it was refused.
_results: dict[_File, Background | str] = {}


def background_named(name: str) -> Background | None:
    return _known.get(name)


def check_ending(written: str) -> None:
    """This and the next two raise ValueError, with words that follow the picture's name."""
    if not written.lower().endswith(SUFFIXES):
        raise ValueError(why_unread(written) or f"must be a file that ends in one of {', '.join(SUFFIXES)}")


def from_file(path: Path) -> Background:
    """The caller has decided that it may be read."""
    file = _stamped(path)
    if file not in _results:
        try:
            pyramid = _pyramid(file)
            _results[file] = _registered(pyramid.size, *_small_copy(pyramid))
        except ValueError as problem:
            _results[file] = str(problem)
    if isinstance(found := _results[file], str):
        # It may be readable the next time, with the same stamp.
        raise ValueError(_results.pop(file) if found.startswith("cannot be read") else found)
    if not (found.file and found.file.is_there):
        found.file = file
    return found


def note_copy(original: Path, copy: Path) -> None:
    """Saves reading it all again."""
    with suppress(ValueError, KeyError):
        _results[_stamped(copy)] = _results[_stamped(original)]


def from_copy(name: str, data: bytes) -> Background:
    if (known := _known.get(name)) and known.copy == data:
        return known
    if not (sized := _NAME.fullmatch(name)) or len(data) > COPY_BYTES:
        raise ValueError("is not a copy that Fivefold made; name a file beside this one")
    return _registered((int(sized[1]), int(sized[2])), data, _pyramid(data).size[0])


def _registered(size: tuple[int, int], copy: bytes, copy_width: int) -> Background:
    name = f"map-{size[0]}x{size[1]}-{sha256(copy).hexdigest()[:12]}.webp"
    return _known.setdefault(name, Background(name, size, copy, copy_width))


def _stamped(path: Path) -> _File:
    try:
        status = path.stat()
    except OSError as error:
        raise ValueError(f"cannot be read: {error.strerror}") from None
    return _File(path, (status.st_size, status.st_mtime_ns, status.st_ino))


@lru_cache(maxsize=4)
def _pyramid(source: _File | bytes) -> "Pyramid":
    # Most fights have no pictures, and start sooner without Pillow.
    from game.scenario.art.pyramid import Pyramid

    if isinstance(source, bytes):
        return Pyramid(source, COPY_SIDE)
    if not source.is_there:
        raise ValueError("cannot be read: it is being changed")
    if source.stamp[0] > MAX_FILE_BYTES:
        raise ValueError(f"is over the limit of {MAX_FILE_BYTES // 1_000_000} MB; save it as a JPEG")
    try:
        return Pyramid(read_bytes(source.path, "", MAX_FILE_BYTES))
    except ScenarioError as error:
        raise ValueError(error.mistakes[0].message.removeprefix("the file ")) from None


def _small_copy(pyramid: "Pyramid") -> tuple[bytes, int]:
    """And its width. Art made of tiles has few colours, and is kept exactly if that fits."""
    image = pyramid.within(COPY_SIDE)
    is_exact = pyramid.is_exact and image.getcolors(4096) is not None
    while True:
        image.save(copy := io.BytesIO(), "WEBP", lossless=is_exact, quality=70, method=1)
        if copy.tell() <= COPY_BYTES:
            return copy.getvalue(), image.width
        if not is_exact:
            image = pyramid.within(max(image.size) * 0.95 * (COPY_BYTES / copy.tell()) ** 0.5)
        is_exact = False
