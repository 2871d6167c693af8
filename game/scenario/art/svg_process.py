"""A program that reads an SVG on standard input and writes a PNG, or says why not and exits with REFUSED.

resvg can be neither interrupted nor limited, and a few lines of SVG can keep it busy for hours or crash it,
so it runs apart from the game. This imports next to nothing of the game, and so starts quickly.
With CUT, it writes the drawing's named parts instead, as the JSON of `rigs.Cuttings`.
"""

import ctypes
import faulthandler
import json
import re
import struct
import sys
from base64 import b64encode
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import fontpkg_chakra_petch
import fontpkg_fira_sans_condensed
import resvg_py

if __name__ == "__main__":
    # The game may be run from its folder, without being installed.
    sys.path.append(str(Path(__file__).parents[3]))

from game.scenario.art import parts

MAX_SECONDS, MAX_MEMORY = 5, 1_000_000_000
# Exit statuses. FRAMED comes with a PNG too: of a drawing in the shipped figures' own frame.
FRAMED, REFUSED = 10, 11
# A flag; and what follows the PNG of a drawing that has named parts.
CUT, HAS_PARTS = "--cut", b"parts"
_SIDE = 768
_PIXELS_IN = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_SVG = "http://www.w3.org/2000/svg"
_SHIPPED_FRAME = [-16, -12, 132, 136]
_FONT = "Fira Sans Condensed"
_FONT_FOLDERS = [str(fonts.ROOT / "files") for fonts in (fontpkg_fira_sans_condensed, fontpkg_chakra_petch)]
# Not Latin, Greek, Cyrillic or punctuation, which those fonts have.
_OTHER_LETTER = re.compile("[^\0-\u052f\u1e00-\u206f\u20ac\u2212]")
# resvg takes any other link for a file's path, even one that starts with "#" or "data:".
_OWN_LINK = re.compile(r"#[\w.-]*\Z| *data:(?:[\w+.-]+/[\w+.-]+)?(?:; ?[\w=.-]+)*,")
# Stands in for a linked picture, to find whether it would show.
_BLOT = f"data:image/svg+xml,<svg xmlns='{_SVG}' viewBox='0 0 99 99'><circle r='999' fill='lime'/></svg>"

# resvg draws newer CSS colours black. Each is rewritten as the older form or the fallback that comes with it.
_VALUE = r"((?:[^(),]|\([^()]*\))*)"
_OLDER_COLOURS = (
    (rf"var\([^(),]*,\s*{_VALUE}\)", r"\1"),
    (rf"light-dark\(\s*{_VALUE},{_VALUE}\)", r"\1"),
    (r"([\w-]+)(\s*:[^;{}]*);\s*\1\s*:\s*(?:color|oklch|oklab|lch|lab)\([^()]*\)", r"\1\2"),
    (r"(rgb|hsl)a?\(\s*([\d.%]+)\s+([\d.%]+)\s+([\d.%]+)\s*/\s*([\d.]+)%\s*\)", r"\1a(\2,\3,\4,\5e-2)"),
    (r"(rgb|hsl)a?\(\s*([\d.%]+)\s+([\d.%]+)\s+([\d.%]+)\s*/\s*([\d.]+)\s*\)", r"\1a(\2,\3,\4,\5)"),
    (r"\brebeccapurple\b", "#663399"),
)
_PAINTS = ("fill", "stroke", "color", "stop-color", "flood-color")
_NEWER_COLOUR = re.compile(
    rf"(?<![\w-])(?:{'|'.join(_PAINTS)})\s*:\s*((?:var|color|color-mix|oklch|oklab|lch|lab|hwb)\([^;}}]*)"
)


class _Refusal(Exception):
    """Its text follows the picture's name in a message."""


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _parse(data: bytes) -> Element:
    try:
        root = ElementTree.fromstring(data.lstrip(b" \t\r\n"))
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise _Refusal(f"is not an SVG picture ({error})") from None
    if _local(root.tag) != "svg":
        raise _Refusal("is not an SVG picture (it does not start with <svg>)")
    if root.tag == "svg":
        root.set("xmlns", _SVG)
    return root


def _older_colours(css: str, key: str = "") -> str:
    for newer, older in _OLDER_COLOURS:
        css = re.sub(newer, older, css)
    if found := _NEWER_COLOUR.search(f"{key}:{css}"):
        raise _Refusal(f"has the colour {found[1][:60]}, which cannot be drawn; write it as #rrggbb")
    return css


def _rewrite_colours(root: Element) -> None:
    for element in root.iter():
        if _local(element.tag) == "style":
            element.text = _older_colours(element.text or "")
        for key in element.attrib.keys() & {"style", *_PAINTS}:
            element.set(key, _older_colours(element.attrib[key], key))


def _is_framed(root: Element) -> bool:
    with suppress(ValueError):
        return [float(n) for n in root.get("viewBox", "").replace(",", " ").split()] == _SHIPPED_FRAME
    return False


def _render(root: Element) -> bytes:
    words = "".join("".join(each.itertext()) for each in root.iter() if _local(each.tag) == "text")
    try:
        return resvg_py.svg_to_bytes(
            ElementTree.tostring(root, encoding="unicode"), width=_SIDE, height=_SIDE, dpi=96,
            # No folder, so a link such as "#a.png" leads to no file.
            resources_dir=__file__, languages=["en"],
            skip_system_fonts=not _OTHER_LETTER.search(words), font_dirs=_FONT_FOLDERS, font_family=_FONT,
            serif_family=_FONT, sans_serif_family=_FONT, cursive_family=_FONT, fantasy_family=_FONT,
            monospace_family=_FONT,
        )  # fmt: skip
    except RecursionError:
        raise _Refusal("has groups nested too deeply; ungroup it, or export it as a PNG") from None
    except ValueError as error:
        raise _Refusal(f"cannot be drawn ({error}); export it as a PNG") from None


def _draw(root: Element) -> bytes:
    """Without its links to other files. One is refused only if it would show, as a tracing layer does not."""
    links = [
        (element, key, link)
        for element in root.iter()
        for key, link in element.items()
        if _local(key) == "href" and _local(element.tag) != "a" and not _OWN_LINK.match(link)
        if _local(element.tag) in ("image", "feImage") or not link.strip().startswith("#")
    ]
    for element, key, _ in links:
        del element.attrib[key]
    picture = _render(root)
    for element, key, _ in links:
        element.tag = (
            element.tag.removesuffix("use") + "image" if _local(element.tag) == "use" else element.tag
        )
        element.set(key, _BLOT)
    would_show = links and _render(root) != picture
    for element, key, _ in links:
        del element.attrib[key]
    if would_show:
        raise _Refusal(
            f"refers to another file, '{links[0][2][:60]}'; embed it, as a figure must be one file"
        )
    return picture


def _alone(root: Element, run: parts.Run) -> Element:
    """The page with only these shapes on it. All else is kept out of sight, for its styles and clones."""
    page = Element(root.tag, root.attrib)
    ElementTree.SubElement(page, root.tag.removesuffix("svg") + "defs").extend(root)
    copies = {root: page}
    for *groups, shape in run.shapes:
        for outer, group in zip((root, *groups), groups, strict=False):
            if group not in copies:
                copies[group] = ElementTree.SubElement(copies[outer], group.tag, group.attrib)
        copies[groups[-1] if groups else root].append(shape)
    # A clone is of the last element with its id, which must be the whole one.
    page[:] = [*page[1:], page[0]]
    return page


def _to_pixels(root: Element, width: int, height: int) -> tuple[float, float, float]:
    """The scale of the page's own coordinates, and where their origin is drawn."""
    if box := parts.numbers(root, "viewBox", 4):
        scale = min(width / box[2], height / box[3])
        return scale, width / 2 - scale * (box[0] + box[2] / 2), height / 2 - scale * (box[1] + box[3] / 2)
    found = re.fullmatch(r"\s*(\d+\.?\d*)\s*([a-z]*)\s*", root.get("width", ""))
    if not (found and found[2] in _PIXELS_IN):
        raise ValueError("has no viewBox to measure its pivots in; give it one")
    return width / (float(found[1]) * _PIXELS_IN[found[2]]), 0, 0


def _cut(root: Element) -> bytes:
    pieces, runs, elements = parts.cut(root)
    if max(len(runs), len(pieces) / 2) > parts.MOST_LAYERS:
        raise ValueError(f"has its parts in over {parts.MOST_LAYERS} layers; join some of its groups")
    if (faces := root.get("data-faces", "").strip().lower()) not in ("", "left", "right", "front"):
        raise _Refusal(f'has data-faces="{faces[:30]}"; write left, right or front')
    pages = [_render(_alone(root, run)) for run in runs]
    scale, left, top = _to_pixels(root, *struct.unpack(">II", pages[0][16:24]))
    centres = {}
    for number, (piece, element) in enumerate(zip(pieces, elements, strict=True)):
        x, y = (parts.numbers(element, f"{parts.INKSCAPE}transform-center-{axis}", 1) for axis in "xy")
        if piece.pivot:
            pieces[number] = piece._replace(
                pivot=(left + piece.pivot[0] * scale, top + piece.pivot[1] * scale)
            )
        elif x or y:
            centres[number] = sum(x) * scale, -sum(y) * scale
    layers = [
        {"piece": run.piece, "x": 0, "y": 0, "png": b64encode(png).decode()}
        for run, png in zip(runs, pages, strict=True)
    ]
    return json.dumps(
        {"rig": {"faces": faces, "pieces": pieces, "layers": layers}, "centres": centres}
    ).encode()


def _limit_this_process() -> None:
    # This timer needs no turn from Python, and ends the process even if the game has been killed.
    faulthandler.dump_traceback_later(MAX_SECONDS, exit=True)
    if sys.platform == "win32":
        # A JOBOBJECT_EXTENDED_LIMIT_INFORMATION, whose flags limit memory and hide the dialog for a crash.
        limits = struct.pack("qqINNINII6QNNNN", 0, 0, 0x100 | 0x400, *[0] * 12, MAX_MEMORY, 0, 0, 0)
        kernel, extended_limits = ctypes.windll.kernel32, 9
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        kernel.SetInformationJobObject(job, extended_limits, limits, len(limits))
        kernel.AssignProcessToJobObject(job, ctypes.c_void_p(kernel.GetCurrentProcess()))
    else:
        import resource

        for kind, most in ((resource.RLIMIT_AS, MAX_MEMORY), (resource.RLIMIT_CORE, 0)):
            with suppress(ValueError, OSError):
                resource.setrlimit(kind, (most, most))


def main() -> int:
    _limit_this_process()
    try:
        root = _parse(sys.stdin.buffer.read())
        _rewrite_colours(root)
        if is_framed := _is_framed(root):
            root.attrib.update(width="132", height="136")
        # Drawing it whole also takes out its links to other files, which no part may follow either.
        picture = _draw(root)
        if CUT in sys.argv:
            picture = _cut(root)
        elif any(map(parts.part_of, root.iterfind(".//*"))):
            picture += HAS_PARTS
        sys.stdout.buffer.write(picture)
    except (_Refusal, ValueError) as refusal:
        sys.stdout.buffer.write(str(refusal)[:200].encode(errors="replace"))
        return REFUSED
    return FRAMED if is_framed else 0


if __name__ == "__main__":
    sys.exit(main())
