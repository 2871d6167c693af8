"""Tiled maps for tests: a project that Tiled 1.8 saved, and small maps written on the spot."""

import base64
import gzip
import shutil
import struct
import zlib

import zstandard
from PIL import Image

from tests.support.files import ROOT

PROJECT = ROOT / "tests" / "game" / "edit" / "tiled" / "project"
PACKERS = {"": bytes, "gzip": gzip.compress, "zlib": zlib.compress, "zstd": zstandard.compress}
# Tile 1 is red, 2 is a green structure and 3 is blue, with a class that is not ours.
SHEET = """<tileset firstgid="1" name="s" tilewidth="8" tileheight="8" tilecount="3" columns="3">
<image source="sheet.png" width="24" height="8"/><tile id="1" type="structure"/><tile id="2" class="wall"/>
</tileset>"""


def project(folder):
    """A copy of it. Returns the folder of its maps."""
    return shutil.copytree(PROJECT, folder / "project") / "maps"


def packed(gids, compression):
    return base64.b64encode(PACKERS[compression](struct.pack(f"<{len(gids)}I", *gids))).decode()


def layer(name, gids, keys="", size=(3, 2)):
    data = f'<data encoding="csv">{",".join(map(str, gids))}</data>'
    return f'<layer name="{name}" width="{size[0]}" height="{size[1]}" {keys}>{data}</layer>'


def objects(*each, name="Objects"):
    return f'<objectgroup name="{name}">{"".join(each)}</objectgroup>'


def map_text(body, sheet=SHEET, **header):
    header = {"orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 8, "tileheight": 8} | header
    keys = " ".join(f'{key}="{value}"' for key, value in header.items())
    return f"<map {keys}>{sheet}{body}</map>"


def save_sheet(folder):
    sheet = Image.new("RGB", (3, 1))
    sheet.putdata([(255, 0, 0), (0, 255, 0), (0, 0, 255)])
    sheet.resize((24, 8), Image.Resampling.NEAREST).save(folder / "sheet.png")


def save_map(folder, body, sheet=SHEET, **header):
    save_sheet(folder)
    (folder / "map.tmx").write_text(map_text(body, sheet, **header), "utf-8")
    return folder / "map.tmx"
