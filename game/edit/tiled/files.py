"""Opens a map and the files that it names, within the limits and the rule on what a file may read."""

import io
import json
import os
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from PIL import Image

from game.errors import ScenarioError, refuse
from game.platform.reading import decode, read_bytes, values_in
from game.scenario.read.access import AccessMistake, OutsideError, permitted_path
from game.scenario.validate.validation import show_path
from systems.core.text import shorten

# A part of a file, in either of Tiled's formats.
Raw = ElementTree.Element | dict[str, Any]
MOST_BYTES, MOST_VALUES, MOST_FILES = 8_000_000, 500_000, 1000
MOST_PICTURE_BYTES, MOST_PIXELS = 40_000_000, 40_000_000
# The parser checks nothing, so damage comes out of it, or of what it returns, as any of these.
_DAMAGE = (ArithmeticError, AssertionError, AttributeError, LookupError, RuntimeError, TypeError, ValueError)


@contextmanager
def naming_damage(file: Path, part: str) -> Iterator[None]:
    try:
        yield
    except ScenarioError:
        raise
    except _DAMAGE as error:
        lack = f": it has no {shorten(str(error))}" if isinstance(error, KeyError) else ""
        raise refuse(str(file), f"{part} is damaged{lack}; open it in Tiled and save it again") from None


class Files:
    """The limits are for a map and all that it names together."""

    def __init__(self, map_file: Path) -> None:
        self.map = map_file
        self._bytes = self._values = self._pixels = 0
        self._pictures: dict[Path, Image.Image] = {}
        self._found: dict[tuple[Path, str], Path] = {}

    def find(self, owner: Path, written: str, kind: str) -> Path:
        """The file that `owner` names."""
        if (owner, written) in self._found:
            return self._found[owner, written]
        subject = f"the {kind} {show_path(written)}"
        if len(self._found) >= MOST_FILES:
            raise refuse(str(self.map), f"the map names over {MOST_FILES:,} files, which is the limit")
        try:
            path = permitted_path(owner.parent, written, [self.map.parent])
        except OutsideError as error:
            mistake = AccessMistake(str(owner), None, f"{subject} {error}")
            mistake.folder = error.folder
            raise ScenarioError([mistake]) from None
        if not os.path.isfile(path):  # noqa: PTH113 (never raises)
            raise refuse(str(owner), f"{subject} is missing; put it back, or locate it in Tiled and save")
        self._found[owner, written] = path
        return path

    def document(self, path: Path, kind: str) -> Raw:
        """`kind` is map, tileset or template."""
        name = str(path)
        data = read_bytes(path, name, MOST_BYTES)
        self._bytes += len(data)
        self._values += values_in(data) + data.count(b"<")
        if self._bytes > MOST_BYTES or self._values > MOST_VALUES:
            limit = f"{MOST_BYTES // 1_000_000} MB or {MOST_VALUES:,} values"
            raise refuse(str(self.map), f"with its tilesets, the map is over the limit of {limit}")
        text = decode(data, name).lstrip("\ufeff \t\r\n")
        if "<!ENTITY" in text:
            raise refuse(name, f"this is not a Tiled {kind}: it declares XML entities")
        damaged = f"this {kind} is cut short or damaged, or is not from Tiled"
        try:
            raw = ElementTree.fromstring(text) if text.startswith("<") else json.loads(text)
        except ElementTree.ParseError as error:
            raise refuse(name, damaged, error.position[0]) from None
        except (ValueError, RecursionError) as error:
            raise refuse(name, damaged, getattr(error, "lineno", None)) from None
        found = raw.get("type", kind) if isinstance(raw, dict) else getattr(raw, "tag", "")
        if found != kind:
            known = found in ("map", "tileset", "template")
            raise refuse(name, f"this is {f'a Tiled {found}, and ' if known else ''}not a Tiled {kind}")
        document: Raw = raw
        return document

    def picture(self, owner: Path, written: str) -> Image.Image:
        path = self.find(owner, written, "picture")
        if path not in self._pictures:
            self._pictures[path] = self._read_picture(path)
        return self._pictures[path]

    def _read_picture(self, path: Path) -> Image.Image:
        data = read_bytes(path, str(path), MOST_PICTURE_BYTES)
        too_many = f"the map's pictures are over the limit of {MOST_PIXELS:,} pixels in all; scale them down"
        try:
            with warnings.catch_warnings(action="ignore"):
                image = Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "WEBP", "GIF", "BMP"])
                self._pixels += image.width * image.height
                if self._pixels <= MOST_PIXELS:
                    return image.convert("RGBA")
        except Image.DecompressionBombError:
            pass
        except (SyntaxError, OSError, ValueError, EOFError, struct.error):
            raise refuse(str(path), "this is damaged, or not a PNG, JPEG, WebP, GIF or BMP picture") from None
        raise refuse(str(path), too_many)
