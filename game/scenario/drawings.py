"""Checks a user's SVG, and rewrites it in the plain form that the window's renderer draws rightly."""

import math
import re
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from PIL import ImageColor

from systems.core.orders import shorten

MAX_BYTES = 500_000
MAX_DEPTH = 60
# Of the file as it comes, with whatever a drawing program has left in it.
MAX_FILE_BYTES, MAX_PARTS = 2_000_000, 50_000
_SVG = "{http://www.w3.org/2000/svg}"
_SHAPES = {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon"}
_GRADIENTS = {"linearGradient", "radialGradient"}
_DRAWN = {"g", "a", "defs", "stop", *_SHAPES, *_GRADIENTS}
# These draw nothing themselves. Whatever uses one is refused instead.
_UNSEEN = {"title", "desc", "metadata", "clipPath", "mask", "filter", "pattern", "marker", "symbol"}
_DROPPED = ("clip-path", "mask", "filter", "marker", "marker-start", "marker-mid", "marker-end")
_PAINTS = ("fill", "stroke", "stop-color")
_OF_THE_PAGE = ("viewBox", "width", "height", "x", "y", "version", "preserveAspectRatio")
_PIXELS_IN = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_INSTEAD = "or export the picture as a PNG"


class BadPicture(ValueError):
    """Its text follows the picture's name in a message."""


def plain_svg(data: bytes) -> bytes:
    """Gives its own result back unchanged. Raises BadPicture."""
    root = _parse(data)
    box = _view_box(root)
    tidier = _Tidier(root, max(box[2:]))
    group = tidier.copy(root, "g", 0)
    if not any(element.tag in _SHAPES for element in group.iter()):
        raise BadPicture("has no shapes to draw")
    for key in _OF_THE_PAGE:
        group.attrib.pop(key, None)
    page = Element("svg", {"viewBox": " ".join(f"{n:.9g}" for n in box)})
    page.set("xmlns:xlink", "http://www.w3.org/1999/xlink")
    page.extend([group] if group.attrib else list(group))
    plain = ElementTree.tostring(page, encoding="unicode").encode()
    if len(plain) > MAX_BYTES:
        raise BadPicture(f"has over {MAX_BYTES // 1000} KB of shapes; simplify it, {_INSTEAD}")
    return plain


def _parse(data: bytes) -> Element:
    if len(data) > MAX_FILE_BYTES:
        raise BadPicture(
            f"is over the limit of {MAX_FILE_BYTES // 1_000_000} MB for an SVG; simplify it, {_INSTEAD}"
        )
    if sum(map(data.count, b"<={")) > MAX_PARTS:
        raise _too_detailed()
    if b"<!ENTITY" in data.replace(b"\0", b""):
        raise BadPicture(f"declares XML entities; save it as a plain SVG, {_INSTEAD}")
    try:
        root = ElementTree.fromstring(data)
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise BadPicture(f"is not an SVG picture ({shorten(str(error), 80)})") from None
    if _tag(root) != "svg":
        raise BadPicture("is not an SVG picture (it does not start with <svg>)")
    return root


def _tag(element: Element) -> str:
    return element.tag.removeprefix(_SVG)


def _view_box(root: Element) -> list[float]:
    box = [float(n) for n in re.findall(_NUMBER, root.get("viewBox", ""))]
    if not box:
        sides = (re.fullmatch(rf"({_NUMBER})(\w*)", root.get(key, "").strip()) for key in ("width", "height"))
        box = [0, 0, *(float(side[1]) * _PIXELS_IN.get(side[2], 0) for side in sides if side)]
    if len(box) != 4 or not all(abs(n) < 1e7 for n in box) or min(box[2:]) < 0.01:
        raise BadPicture('has no usable size; give its <svg> a viewBox, such as viewBox="0 0 100 100"')
    return box


def _declarations(text: str) -> dict[str, str]:
    pairs = (part.partition(":") for part in text.split(";"))
    return {key.strip(): value.strip() for key, _, value in pairs if re.fullmatch(r"\s*[a-z][a-z-]*\s*", key)}


class _Tidier:
    """Turns classes and styles into attributes, and colours into the one spelling that is understood."""

    def __init__(self, root: Element, extent: float) -> None:
        self._extent, self._parts = extent, 0
        self._gradients = {each.get("id") for each in root.iter() if _tag(each) in _GRADIENTS}
        self._classes: dict[str, dict[str, str]] = {}
        for sheet in (each.text or "" for each in root.iter() if _tag(each) == "style"):
            self._read_sheet(sheet)

    def _read_sheet(self, sheet: str) -> None:
        if "@import" in sheet:
            raise BadPicture("refers to another file with @import; a figure must be one file")
        for rule in re.sub(r"/\*.*?(\*/|\Z)", "", sheet, flags=re.DOTALL).split("}"):
            selectors, _, body = rule.partition("{")
            declared = self._counted(_declarations(body))
            for selector in filter(None, map(str.strip, selectors.split(","))):
                if not re.fullmatch(r"\.[\w-]+", selector):
                    raise _undrawable(f"the style rule '{shorten(selector)}'", "style by class")
                self._classes.setdefault(selector[1:], {}).update(self._counted(declared))

    def _counted(self, style: dict[str, str]) -> dict[str, str]:
        """A class is short to name, however much it says. Each element's style is worked out twice."""
        self._parts += 1 + len(style) + sum(map(len, (*style, *style.values()))) // 20
        if self._parts > 4 * MAX_PARTS:
            raise _too_detailed()
        return style

    def copy(self, element: Element, tag: str, depth: int) -> Element:
        if depth > MAX_DEPTH:
            raise BadPicture(f"has groups nested more than {MAX_DEPTH} deep; ungroup it, {_INSTEAD}")
        copied = Element("g" if tag == "a" else tag, self._attributes(element))
        for child in element:
            name = _tag(child)
            # A drawing program keeps its own notes in its own namespace.
            if name.startswith("{") or name in (*_UNSEEN, "style") or self._is_hidden(child):
                continue
            if name not in _DRAWN:
                self._attributes(child)
                raise _undrawable(f"<{shorten(name)}>", "convert it to paths")
            copied.append(self.copy(child, name, depth + 1))
        return copied

    def _styled(self, element: Element) -> dict[str, str]:
        found = dict(element.attrib)
        for name in found.pop("class", "").split():
            found |= self._counted(self._classes.get(name, {}))
        return found | _declarations(found.get("style", ""))

    def _is_hidden(self, element: Element) -> bool:
        found = self._styled(element)
        return found.get("display") == "none" or found.get("visibility") == "hidden"

    def _attributes(self, element: Element) -> dict[str, str]:
        found = {}
        for key, written in self._styled(element).items():
            value = " ".join(written.split())
            if key.rpartition("}")[2] == "href":
                if _tag(element) != "a":
                    found["xlink:href"] = f"#{self._own(value)}"
            elif key in _DROPPED and value != "none":
                raise _undrawable(key, "remove it")
            elif key in _PAINTS:
                found[key] = self._paint(value)
            elif key == "stroke-dasharray" and 0 < _length(value) < self._extent / 2000:
                raise _undrawable("dashes too fine to see", "remove them")
            elif key != "style" and not key.startswith(("{", "xmlns")):
                found[key] = value
        return found

    def _own(self, link: str) -> str:
        if link.startswith("data:"):
            raise _undrawable("a picture inside it", "remove it")
        if not link.startswith("#"):
            raise BadPicture(f"refers to another file, '{shorten(link)}'; a figure must be one file")
        return link[1:]

    def _paint(self, value: str) -> str:
        if value in ("none", "transparent"):
            return "none"
        if value.startswith("url("):
            name = self._own(value[4:].partition(")")[0].strip("'\" "))
            if name not in self._gradients:
                raise _undrawable(f"the paint '#{shorten(name)}', which is not a gradient", "use a colour")
            return f"url(#{name})"
        try:
            color = ImageColor.getrgb("black" if value == "currentColor" else value)
        except ValueError:
            color = None
        if color is None or len(color) > 3 or max(color) > 255:
            raise _undrawable(f"the colour '{shorten(value)}'", "write #rrggbb with fill-opacity")
        return f"#{bytes(color).hex()}"


def _length(dashes: str) -> float:
    return math.fsum(min(1e9, abs(float(n))) for n in re.findall(_NUMBER, dashes))


def _too_detailed() -> BadPicture:
    return BadPicture(f"has over {MAX_PARTS:,} elements, attributes and styles; simplify it, {_INSTEAD}")


def _undrawable(what: str, remedy: str) -> BadPicture:
    return BadPicture(f"has {what}, which the game cannot draw; {remedy}, {_INSTEAD}")
