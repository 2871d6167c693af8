"""Readies the parts of a file for pytiled-parser.

Left alone, it opens any path that it meets, unpacks without a limit, and fails on some of what Tiled writes:
layers stored as XML, empty layers, nested properties, and keys that are left out at their defaults.
"""

import base64
import zlib
from typing import Any
from xml.etree.ElementTree import Element

import zstandard

from game.edit.tiled.files import Raw

LAYER_TAGS = ("layer", "objectgroup", "imagelayer", "group")
_BYTES_A_TILE = 4
# Takes a zlib or a gzip header.
_EITHER_HEADER = zlib.MAX_WBITS + 32


def keys(raw: Raw) -> dict[str, Any]:
    return raw.attrib if isinstance(raw, Element) else raw


def parts(raw: Raw, key: str, *tags: str) -> list[Raw]:
    """What JSON lists under a key, and XML under some tags."""
    if isinstance(raw, Element):
        return [part for part in raw if part.tag in tags]
    found = raw.get(key) or []
    return [found] if isinstance(found, dict) else list(found)


def take(raw: Raw, key: str, *tags: str) -> list[Raw]:
    """Its parts, which the parser will then not see."""
    taken = parts(raw, key, *tags)
    if isinstance(raw, Element):
        raw[:] = [part for part in raw if part.tag not in tags]
    elif key in raw:
        raw[key] = []
    return taken


def fill(raw: Raw, **defaults: Any) -> None:
    for key, value in defaults.items():
        keys(raw).setdefault(key, str(int(value)) if isinstance(raw, Element) and value != "" else value)


def tidy_properties(raw: Raw) -> None:
    """Without the empty ones, and with a nested one under a dotted name."""
    if isinstance(raw, Element):
        if (found := raw.find("properties")) is not None:
            found[:] = _flat(found, "")
    elif isinstance(listed := raw.get("properties"), list):
        raw["properties"] = [{"type": "string"} | each for each in listed if each.get("value") != ""]


def _flat(properties: Element, prefix: str) -> list[Element]:
    flat = []
    for each in properties.findall("property"):
        each.set("name", name := prefix + each.attrib["name"][:100])
        if (inner := each.find("properties")) is not None:
            flat += _flat(inner, f"{name}.")
        elif each.get("value", each.text):
            flat.append(each)
    return flat


def tidy_tileset(raw: Raw) -> None:
    fill(raw, name="", tilecount=0, columns=0, spacing=0, margin=0)
    for unused in ("wangsets", "properties"):
        take(raw, unused, unused)
    if isinstance(raw, Element):
        for image in raw.iter("image"):
            fill(image, width=0, height=0)
    # Before Tiled 1.2, JSON kept tiles by their number.
    numbered = keys(raw).get("tiles")
    for tile in numbered.values() if isinstance(numbered, dict) else parts(raw, "tiles", "tile"):
        # Collision shapes, which may name templates.
        take(tile, "objectgroup", "objectgroup")
        keys(tile).pop("objectgroup", None)
        tidy_properties(tile)


def blocks_of(layer: Raw) -> list[Raw]:
    """A tile layer's chunks, or else the layer itself. Each has a width and a height."""
    if isinstance(layer, Element):
        return [*layer.findall("data/chunk")] or [layer]
    return list(layer["chunks"]) if "chunks" in layer else [layer]


def unpack(layer: Raw) -> None:
    """Leaves its tiles uncompressed, and no more of them than it says that it has."""
    header = layer.find("data") if isinstance(layer, Element) else layer
    if header is None:
        return
    encoding, compression = keys(header).get("encoding"), keys(header).get("compression")
    keys(header)["compression"] = ""
    for block in blocks_of(layer):
        count = int(keys(block)["width"]) * int(keys(block)["height"])
        holder = header if block is layer else block
        if isinstance(holder, dict):
            if encoding == "base64":
                holder["data"] = _inflated(holder["data"], compression, count)
        elif encoding == "base64":
            holder.text = _inflated(holder.text or "", compression, count)
        elif not encoding:
            holder.text = ",".join(tile.get("gid", "0") for tile in holder.findall("tile"))
    if isinstance(layer, dict):
        if encoding != "base64":
            layer.pop("encoding", None)
    elif isinstance(header, Element) and not len(header) and not (header.text or "").strip():
        layer.remove(header)


def _inflated(text: str, compression: str | None, count: int) -> str:
    data, most = base64.b64decode(text), count * _BYTES_A_TILE
    try:
        if data and compression == "zstd":
            data = zstandard.ZstdDecompressor().stream_reader(data).read(most + 1)
        elif data and compression:
            data = zlib.decompressobj(_EITHER_HEADER).decompress(data, most + 1)
    except (zlib.error, zstandard.ZstdError) as error:
        raise ValueError(error) from None
    if text.strip() and len(data) != most:
        raise ValueError("not the size that it states")
    return base64.b64encode(data).decode()
