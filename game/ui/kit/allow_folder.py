"""Asks whether files may read a folder that one of them has named."""

import os
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from game.errors import Mistake, ScenarioError
from game.platform.name_lists import change_names
from game.scenario.read.access import ALLOWED_FILE, folder_wanted
from game.ui.kit.disk import legible
from game.ui.kit.notice import Notice
from game.ui.kit.page import Passage
from game.ui.kit.palette import ALARM, DIM, GOLD
from game.ui.kit.scene import SceneStack
from game.ui.kit.widgets import Command


class Offer(Notice):
    """The question about a folder. Its first answer, which Enter gives, is to refuse."""


def offer_folder(
    app: SceneStack,
    mistakes: Iterable[Mistake],
    allowed: Callable[[], object],
    refused: Callable[[], object] = lambda: None,
) -> bool:
    """Ask about the first folder that these mistakes want. False, with nothing asked, if they want none.

    `allowed` should load the file again, and call this again if that fails.
    """
    mistake = next((each for each in mistakes if folder_wanted([each])), None)
    if mistake is None or (folder := folder_wanted([mistake])) is None:
        return False
    passages = [
        Passage(f"{Path(mistake.file).name} wants to read a file outside its own folder, in:"),
        Passage(str(folder), GOLD, "medium"),
        Passage(
            "If you allow it, any fight or campaign that you open may read the pictures and catalogs in "
            "that folder and those under it, and a recording carries them to whoever you send it to."
        ),
        Passage("If this file came from someone else, do not allow it.", DIM),
    ]
    if Path(os.path.realpath(os.path.expanduser("~"))).is_relative_to(folder):  # noqa: PTH111 (never raises)
        passages.insert(2, Passage("That folder holds all of your own files.", ALARM))
    answers = (
        Command("refuse", "Do not allow", refused, ("escape",)),
        Command("allow", "Allow for good", partial(_allow, app, folder, allowed)),
    )
    if isinstance(app.scene, Offer):
        app.close(app.scene)
    app.open(Offer(app, "Allow this folder?", passages, answers))
    return True


def _allow(app: SceneStack, folder: Path, allowed: Callable[[], object]) -> None:
    try:
        change_names(ALLOWED_FILE, lambda old: list(dict.fromkeys((*old, str(folder)))))
    except ScenarioError as error:
        app.scene.toast(legible(f"the folder is not allowed: {error}"))
    else:
        allowed()
