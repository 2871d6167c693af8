"""Formats of maps and pictures that Fivefold does not read, so that a message can say what a file is."""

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
    return ""
