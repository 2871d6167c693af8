"""Draws a shipped figure with its pieces moved. It is rasterised anew, and so stays sharp at any angle."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple
from xml.etree import ElementTree

import pygame

import assets
from game.scenario.art.parts import cut
from game.ui.kit.raster import render
from game.ui.kit.rig import Matrix, Rig


class Cutout(NamedTuple):
    rig: Rig
    # Takes the way from the frame to pixels, where each piece goes in the frame, and the picture's size.
    draw: Callable[[Matrix, Sequence[Matrix], tuple[int, int]], pygame.Surface]


def _opening(element: ElementTree.Element) -> str:
    keys = "".join(f' {key}="{value}"' for key, value in element.items())
    return f"<{element.tag.rpartition('}')[2]}{keys}"


def _markup(shape: Sequence[ElementTree.Element]) -> str:
    groups = [
        group for group in shape[:-1] if any(not key.startswith(("id", "data-")) for key in group.attrib)
    ]
    return (
        "".join(f"{_opening(group)}>" for group in groups) + f"{_opening(shape[-1])}/>{'</g>' * len(groups)}"
    )


@cache
def shipped_cutout(name: str, faces: str) -> Cutout | None:
    text = assets.asset("figures", f"{name}.svg").read_text("utf-8")
    pieces, runs, _ = cut(ElementTree.fromstring(text))
    if len(pieces) == 1:
        return None
    shared = "".join(part.partition("</defs>")[0] for part in text.split("<defs>")[1:])
    layers = [(run.piece, "".join(map(_markup, run.shapes))) for run in runs]

    def draw(view: Matrix, placed: Sequence[Matrix], size: tuple[int, int]) -> pygame.Surface:
        body = "".join(
            f'<g transform="matrix({" ".join(f"{n:.4f}" for n in view.after(placed[piece]))})">{shapes}</g>'
            for piece, shapes in layers
        )
        return render(f"<defs>{shared}</defs>{body}", f"0 0 {size[0]} {size[1]}", *size)

    return Cutout(Rig(pieces, faces), draw)
