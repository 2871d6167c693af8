"""How every screen shows who a unit is. Sides, copies and harm differ in shape as well as in colour."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Protocol

from pygame import FRect

from game.ui.kit import raster
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, ALLY, EDGE, ENEMY, INK, TEXT
from game.ui.kit.widgets import portrait

# Of a name inside a heading.
MOST_LETTERS = 10
# Light enough to stand out in grey.
_WEDGE = "#ffb489"


class Somebody(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def side(self) -> str: ...
    @property
    def figure(self) -> str: ...


@lru_cache(maxsize=500)
def _copy_number(key: str, name: str) -> str:
    stem, _, number = name.rpartition(" ")
    if not (stem and number.isdecimal()):
        stem = key.rstrip("0123456789")
        number = key[len(stem) :] if stem.strip("-_") in name.casefold().split() else ""
    # A spawner's copies run into the hundreds, and have the number in their ids too. "Room 101" is no copy.
    return number if len(number) < 3 or key.endswith(f"-{number}") else ""


def copy_number(who: Somebody) -> str:
    """The 2 of "Kiln Hound 2", or of a "Kiln Hound" whose id is `hound-2`. Most units have none."""
    return _copy_number(who.id, who.name)


def tags_of(units: Iterable[Somebody]) -> Mapping[str, str]:
    """A short tag for each unit, by id. Those who share a figure get different ones, out of their names."""
    return _tags(tuple((unit.id, unit.name, unit.figure) for unit in units))


@lru_cache(maxsize=16)
def _tags(units: tuple[tuple[str, str, str], ...]) -> dict[str, str]:
    tags = {key: _copy_number(key, name) for key, name, _ in units}
    alike: dict[str, dict[str, str]] = defaultdict(dict)
    for key, name, figure in units:
        alike[figure][key] = name
    for names in alike.values():
        numbers = [tags[key] for key in names]
        # Beside the Slime 1 that has been spawned, the fight's own Slime needs no tag.
        is_original = any(f"{name} 1" in names.values() for key, name in names.items() if not tags[key])
        if len(names) > 1 and (len(set(numbers)) < len(names) or not (all(numbers) or is_original)):
            tags.update(zip(names, _initials(list(names.values()), numbers), strict=True))
    return tags


def _initials(names: Sequence[str], numbers: Sequence[str]) -> list[str]:
    """Of the first word that the names do not all share: T and S, or Tr, Te and Se, or E1, E2 and G1."""
    stems = [name.removesuffix(f" {number}").split() for name, number in zip(names, numbers, strict=True)]
    while all(len(stem) > 1 and stem[0] == stems[0][0] for stem in stems):
        stems = [stem[1:] for stem in stems]
    words = ["".join(filter(str.isalnum, "".join(stem))).capitalize() for stem in stems]
    tags = [word[:1] + number for word, number in zip(words, numbers, strict=True)]
    if len(set(tags)) == len(tags) and all(tags):
        return tags
    tags = []
    for word, number in zip(words, numbers, strict=True):
        endings = [number, *word[1:], *map(str, range(1, len(names) + 1))]
        tags.append(next(word[:1] + end for end in endings if end and word[:1] + end not in tags))
    return tags


def brief(name: str) -> str:
    """For a heading, whose last words a very long name must not push out. A copy keeps its number."""
    if len(name) <= MOST_LETTERS + 4:
        return name
    return f"{name[:MOST_LETTERS].rstrip()}… {_copy_number('', name)}".rstrip()


def paint_name(
    canvas: Canvas, name: str, x: float, y: float, size: float, color: str, room: float, align: float = 0
) -> float:
    """In capitals where they fit, and else in the narrower face. Returns its width."""
    if capitals := canvas.fitting((name.upper(),), room, size, "display"):
        return canvas.text(capitals, x, y, size, color, "display", align, room)
    return canvas.text(name, x, y, size, color, "medium", align, room)


def paint_face(
    canvas: Canvas, who: Somebody, rect: FRect, edge: str = EDGE, faded: bool = False, tag: str = ""
) -> None:
    """A portrait, with a foe's corner marked, and its tag or else a copy's number."""
    canvas.stamp(_paint_face, rect.inflate(4, 4), who.figure, who.side, tag or copy_number(who), edge, faded)


def _paint_face(
    canvas: Canvas, whole: FRect, figure: str, side: str, number: str, edge: str, faded: bool
) -> None:
    rect = whole.inflate(-4, -4)
    portrait(canvas, figure, side, rect, edge, faded)
    if side == "enemy":
        far = round(min(16, rect.width * 0.42))
        canvas.shape(raster.filled(f"M1 1H{far + 1}L1 {far + 1}Z", EDGE if faded else _WEDGE, INK), whole)
    # Three digits would cover a small face.
    if number and (len(number) < 3 or rect.width >= 40):
        size = 12 if rect.width > 24 else 10
        tag = FRect(0, 0, round(canvas.measure(number, size, "display")) + 4, size)
        tag.topright = rect.topright
        canvas.box(tag, TEXT, radius=2)
        canvas.text(number, *tag.center, size, INK, "display", 0.5)


def paint_side_sign(canvas: Canvas, side: str, x: float, y: float) -> None:
    """A disc for the player's side, and a triangle for the enemy's."""
    if side == "enemy":
        canvas.icon("play", x, y + 1, 12, ENEMY, 270)
    else:
        canvas.disc(x, y, 4.5, ALLY, INK, 1)


def paint_status(canvas: Canvas, icon: str, harms: bool, x: float, y: float) -> None:
    """What harms is dark on a light square, and what helps is light on a dark disc."""
    rect = FRect(x - 8, y - 8, 16, 16)
    canvas.box(rect, ALARM if harms else INK, INK if harms else ALLY, 2 if harms else 8)
    canvas.icon(icon, x, y, 11, INK if harms else ALLY)
