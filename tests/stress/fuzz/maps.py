"""Fuzz target: Tiled maps, with their tilesets and templates."""

import base64
import json
import re
import shutil
from functools import cache

from PIL import Image

from game.api import ScenarioError
from game.edit.revision import Revision
from game.edit.tiled.importing import import_map
from tests.stress.fuzz.mutations import as_bytes, as_json, damaged, garbled
from tests.stress.fuzz.target import Target
from tests.support.tiled import PACKERS, PROJECT, SHEET, layer, map_text, objects, packed, save_sheet

VALUES = ["", "0", "-1", "1", "7", "0.5", "nan", "inf", "1e300", "4294967295", "99999", "../x", "é", "hound"]


@cache
def _text(name):
    return (PROJECT / "maps" / name).read_text("utf-8").replace("\\/", "/").replace("../tilesets/", "")


def _mutate(rng):
    text = _text(name := rng.choice(["crypt.tmx", "crypt.tmj", "endless.tmx", "endless.tmj"]))
    if name.endswith("j"):
        return damaged(text, json.loads(text), as_json, rng)
    if rng.random() < 0.2:
        return as_bytes(garbled(text, rng))
    found = rng.choice(list(re.finditer(r'(\w+)="[^"]*"', text)))
    changed = f'{found[1]}="{rng.choice(VALUES)}"' if rng.random() < 0.8 else ""
    return as_bytes(text[: found.start()] + changed + text[found.end() :])


def _import(path):
    """What it writes must at least open in the editor."""
    for file in (*(PROJECT / "tilesets").iterdir(), PROJECT / "maps" / "rug.png"):
        shutil.copy(file, path.parent)
    save_sheet(path.parent)
    made = import_map(path, path.with_name("made.toml"))
    text = made.path.read_text("utf-8")
    for file in filter(None, (made.path, made.picture)):
        file.unlink()
    assert Revision(text, "made").written["map"]


def _bomb(compression):
    data = base64.b64encode(PACKERS[compression](bytes(50_000_000))).decode()
    body = f'<data encoding="base64" compression="{compression}">{data}</data>'
    return map_text(f'<layer width="3" height="2">{body}</layer>')


def _full(layers, sheet=SHEET):
    data = f'<data encoding="base64" compression="zlib">{packed([1] * 10_000, "zlib")}</data>'
    return map_text(f'<layer width="100" height="100">{data}</layer>' * layers, sheet, width=100, height=100)


def _giant_tiles(folder):
    Image.new("RGB", (2000, 2000), "red").save(folder / "giant.png")
    return _full(1, SHEET.replace("sheet.png", "giant.png").replace('="8"', '="2000"'))


def _repeated_dot(folder):
    Image.new("RGB", (1, 1), "red").save(folder / "dot.png")
    body = '<imagelayer repeatx="1" repeaty="1"><image source="dot.png"/></imagelayer>'
    return map_text(body, tilewidth=1000, tileheight=1000)


def _wide(*things):
    return map_text(objects(*things), width=100, height=100)


_CHUNK = '<chunk x="{0}" y="{0}" width="1" height="1">1</chunk>'
_FAR = f'<data encoding="csv">{_CHUNK.format(-(10**9))}{_CHUNK.format(10**9)}</data>'
_ZIGZAG = " ".join(f"{n / 12},{n % 2 * 800}" for n in range(9000))
_TEXTS = {
    "zlib bomb": lambda folder: _bomb("zlib"),
    "zstd bomb": lambda folder: _bomb("zstd"),
    "as many tiles as may be": lambda folder: _full(30),
    "too many tiles": lambda folder: _full(400),
    "giant tiles": _giant_tiles,
    "a repeated dot": _repeated_dot,
    "far chunks": lambda folder: map_text(f'<layer width="1" height="1">{_FAR}</layer>', infinite=1),
    "deep groups": lambda folder: map_text("<group>" * 50_000 + "</group>" * 50_000),
    "deep JSON": lambda folder: "[" * 400_000,
    "a huge layer": lambda folder: map_text(layer("", [1], size=(10**9, 10**9))),
    "a huge tile object": lambda folder: _wide('<object gid="1" width="1e6" height="1e6"/>'),
    "many units": lambda folder: _wide(
        *(f'<object name="imp" x="{n % 100 * 8}" y="{n // 100 * 8}"/>' for n in range(2000))
    ),
    "many zones": lambda folder: _wide(
        *(f'<object name="z{n}" width="800" height="800"><ellipse/></object>' for n in range(2000))
    ),
    "a zigzag": lambda folder: _wide(f'<object name="z"><polygon points="{_ZIGZAG}"/></object>'),
}
EXTREMES = {name: lambda folder, text=text: text(folder).encode() for name, text in _TEXTS.items()}


def _grace(path):
    """Each full layer is 10,000 tiles to draw."""
    return min(30, path.read_bytes().count(b'<layer width="100"')) * 0.15


TARGETS = {"map": Target(_mutate, _import, ScenarioError, EXTREMES, _grace)}
