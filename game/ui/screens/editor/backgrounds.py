"""Choosing the picture under the grid."""

import os
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path

from platformdirs import user_downloads_path, user_pictures_path

from game.edit import alignment, background
from game.edit.revision import Revision
from game.errors import ScenarioError
from game.scenario.art.backgrounds import SUFFIXES, check_ending
from game.ui.kit.disk import legible
from game.ui.kit.prompt import Prompt
from game.ui.screens.editor.aligning import LiningUp
from game.ui.screens.editor.state import EditorState
from game.ui.screens.shared.gallery import Card, Gallery

_MOST_LISTED, _MOST_LOOKED_AT = 20, 5000


def open_background(scene: EditorState) -> None:
    """Line up the fight's picture, or choose one if it has none."""
    if start := background.lining_of(scene.now):
        scene.app.open(LiningUp(scene, start, partial(_choose, scene)))
    else:
        _choose(scene)


def take_picture(scene: EditorState, file: Path) -> None:
    try:
        name = background.brought(file, scene.now.folder)
    except ScenarioError as error:
        scene.app.scene.toast(legible(error.mistakes[0].message))
        return

    def edit(fight: Revision) -> Revision:
        new = background.with_picture(fight, name)
        if new.background and background.is_bare(fight) and not fight.background:
            return background.lined(new, alignment.guessed(new.background.size, file.stem))
        return new

    for dialog in scene.app.scenes[1:]:
        scene.app.close(dialog)
    scene.change(edit)
    if scene.now.background:
        open_background(scene)


def _newest_in(folder: Path) -> list[tuple[Path, int]]:
    """Its pictures, each with its size in bytes."""
    found = []
    with suppress(OSError):
        for path in islice(folder.iterdir(), _MOST_LOOKED_AT):
            if path.suffix.lower() in SUFFIXES and path.is_file():
                found.append((path, path.stat()))
    found.sort(key=lambda each: -each[1].st_mtime)
    return [(path, status.st_size) for path, status in found[:_MOST_LISTED]]


def _choose(scene: EditorState) -> None:
    folders = {user_pictures_path(): "In your pictures", user_downloads_path(): "In your downloads"}
    folders[scene.now.folder] = "Beside this fight"
    cards = [Card("path", "Type a path", "Of a PNG, JPEG or WebP picture.", partial(_type_path, scene))]
    for folder, where in reversed(folders.items()):
        for path, size in _newest_in(folder):
            text, take = f"{where}, {max(0.1, size / 1e6):.1f} MB.", partial(take_picture, scene, path)
            cards.append(Card(f"picture:{len(cards)}", legible(path.name), text, take))
    scene.app.open(Gallery(scene.app, "A battle map", lambda: cards, "Or drop one on the window."))


def _type_path(scene: EditorState) -> None:
    def path_of(typed: str) -> Path:
        # A file manager copies a path with quotes round it.
        return scene.now.folder / os.path.expanduser(typed.strip().strip("\"'"))  # noqa: PTH111 (never raises)

    def why_not(typed: str) -> str:
        try:
            check_ending(path_of(typed).name)
        except ValueError as problem:
            return f"it {problem}".partition(";")[0]
        return "" if os.path.isfile(path_of(typed)) else "there is no such file"  # noqa: PTH113

    def accept(typed: str) -> None:
        take_picture(scene, path_of(typed))

    example = "Its whole path, or its path from the fight's folder"
    scene.app.open(Prompt(scene.app, "A battle map", example, "", why_not, accept, fine="Found"))
