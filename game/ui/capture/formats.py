"""Writes a deck in the format that a file's ending names. Each function raises ScenarioError."""

import io
from collections.abc import Sequence
from pathlib import Path

import pygame

from game.errors import refuse
from game.lab.optional_libraries import require
from game.platform.files import file_stem, make_folder, write_safely
from game.platform.workers import uninterrupted
from game.ui.capture import film
from game.ui.capture.deck import Deck
from game.ui.capture.gif import Gif, Swatches
from game.ui.capture.projector import Projector, ReportProgress, image_of, projecting
from game.ui.capture.web_page import page_of

# The usual size of each.
SIZES = {".html": (1280, 720), ".mp4": (1280, 720), ".gif": film.SIZE}
PICTURE_SIZE = (1920, 1080)


def check_format(out: Path, size: tuple[int, int] | None = None) -> None:
    if out.suffix.lower() not in SIZES:
        problem = "give it a name that ends in .gif, in .html for a web page, or in .mp4 for a video"
        raise refuse(str(out), f"{problem}; `shot` makes pictures")
    if out.suffix.lower() == ".mp4":
        require("av", "video", "MP4")
        if size and (size[0] % 2 or size[1] % 2):
            raise refuse("--size", "a video's width and height must be even numbers, as in 1280x720")


def export_deck(deck: Deck, out: Path, size: tuple[int, int] | None, progress: ReportProgress) -> Path:
    """Returns where the file went."""
    check_format(out, size)
    with projecting(deck, size or SIZES[out.suffix.lower()]) as projector:
        match out.suffix.lower():
            case ".html":
                data = page_of(projector, progress)
            case ".mp4":
                from game.ui.capture.video import video_of

                data = video_of(projector, progress)
            case _:
                data = _gif_of(projector, out, progress)
    with uninterrupted():
        return write_safely(out, data)


def _gif_of(projector: Projector, out: Path, progress: ReportProgress) -> bytes:
    swatches = Swatches()
    for still in projector.stills(lambda share: progress(share / 10)):
        swatches.add(image_of(still))
    gif = Gif(projector.size, swatches.palette())
    for surface, pause in projector.frames(film.FRAME / 1000, lambda share: progress(0.1 + 0.9 * share)):
        gif.add(image_of(surface))
        gif.hold(film.FRAME + round(100 * pause) * 10)
        if gif.size > film.MAX_BYTES:
            problem = f"the animation would be over {film.MAX_BYTES // 1_000_000} MB"
            raise refuse(str(out), f"{problem}; use a smaller --size, or --from and --to")
    return gif.finish()


def pngs_of(projector: Projector, progress: ReportProgress) -> list[bytes]:
    pictures = []
    for still in projector.stills(progress):
        pygame.image.save(still, picture := io.BytesIO(), "png")
        pictures.append(picture.getvalue())
    return pictures


def numbered_paths(projector: Projector, out: Path) -> list[Path]:
    """Beside `out` if it is a picture's name, and otherwise in it. A fight's start is number 0."""
    deck, is_picture = projector.deck, out.suffix.lower() == ".png"
    folder, stem = (out.parent, out.stem) if is_picture else (out, file_stem(deck.name))
    first = 0 if deck.is_by_turn and (deck.first or 1) == 1 else deck.first or 1
    numbers = range(first, first + projector.total)
    return [folder / f"{stem}-{number:0{max(2, len(str(numbers[-1])))}}.png" for number in numbers]


def write_pictures(paths: Sequence[Path], pictures: Sequence[bytes]) -> list[Path]:
    """Returns where each went."""
    with uninterrupted():
        make_folder(paths[0].parent)
        return [write_safely(path, picture) for path, picture in zip(paths, pictures, strict=True)]
