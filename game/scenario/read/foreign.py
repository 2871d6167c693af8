"""Formats of maps and pictures that Fivefold does not read, so that a message can say what a file is."""

import os
import re
from pathlib import Path

_TILED = (".tmx", ".tmj")
# How Tiled starts a map in XML, or in JSON, whose keys it sorts.
_TILED_OPENING = re.compile(
    rb'<map\s|^\W*\{\s*"(?:backgroundcolor|class|compressionlevel|editorsettings|height)"\s*:'
)
A_TILED_MAP = "is a Tiled map; make a fight from it with `fivefold new MAP my.toml`"
_ITS_MAP = "use the map (.tmx or .tmj) that goes with it"
_PICTURE = "export it as a PNG, JPEG or WebP picture"
_FROM_ITS_MAKER = "export the map from the program that made it as a PNG, JPEG or WebP picture"
# By their endings: what they are, and what to do.
_FORMATS = {
    ".dd2vtt .df2vtt .uvtt": ("a Universal VTT map", _FROM_ITS_MAKER),
    ".dungeondraft_map": ("a Dungeondraft map", _PICTURE),
    ".wonderdraft_map": ("a Wonderdraft map", _PICTURE),
    ".dam": ("a Dungeon Alchemist map", _PICTURE),
    ".ds": ("a Dungeon Scrawl map", _PICTURE),
    ".rpmap": ("a MapTool map", _PICTURE),
    ".ldtk": ("an LDtk project", "export it as a Tiled map or a PNG picture"),
    ".ldtkl": ("an LDtk level", "export its project as a Tiled map or a PNG picture"),
    ".map": ("a Wesnoth map, or another game's", "draw it in Tiled, or use a picture of it"),
    ".ogmo .oel": ("an Ogmo Editor file", _PICTURE),
    ".tscn": ("a Godot scene", _PICTURE),
    ".tsx .tsj": ("a Tiled tileset with no map", _ITS_MAP),
    ".tx .tj": ("a Tiled template with no map", _ITS_MAP),
    ".world": ("a Tiled world", "use one of its maps (.tmx or .tmj)"),
    ".tiled-project .tiled-session": ("a Tiled project", "use one of its maps (.tmx or .tmj)"),
    ".psd .psb": ("a Photoshop document", _PICTURE),
    ".xcf": ("a GIMP document", _PICTURE),
    ".kra": ("a Krita document", _PICTURE),
    ".ase .aseprite": ("an Aseprite document", _PICTURE),
    ".pdf": ("a PDF document", "export the map's page as a PNG, JPEG or WebP picture"),
    ".gif": ("a GIF picture", _PICTURE),
    ".bmp": ("a BMP picture", _PICTURE),
    ".tif .tiff": ("a TIFF picture", _PICTURE),
    ".heic .heif": ("a HEIF photo", _PICTURE),
    ".avif": ("an AVIF picture", _PICTURE),
    ".jxl": ("a JPEG XL picture", _PICTURE),
    ".webm .mp4 .m4v": ("a video", "save one frame as a PNG, JPEG or WebP picture"),
    ".zip .rar .7z": ("an archive", "unpack it first"),
}


def why_unread(name: str) -> str:
    """Words that follow a file's name. Empty unless its ending is one of these formats'."""
    for endings, (what, advice) in _FORMATS.items():
        if name.strip().lower().endswith(tuple(endings.split())):
            return f"is {what}, which Fivefold does not read; {advice}"
    if name.strip().lower().endswith(_TILED):
        return A_TILED_MAP
    return ""


def is_tiled_map(path: Path) -> bool:
    """By its ending, or by how it starts if it has the plain ending that Tiled also offers."""
    if path.suffix.lower() not in (".json", ".xml") or not os.path.isfile(path):  # noqa: PTH113 (never raises)
        return path.suffix.lower() in _TILED
    try:
        with path.open("rb") as stream:
            return bool(_TILED_OPENING.search(stream.read(300)))
    except OSError:
        return False
